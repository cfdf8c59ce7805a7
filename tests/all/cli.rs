//! The program's commands, keys, messages and exit codes.

use isoterra::{Cpu, Grid, Layer, Param, Preset, Seed, World};

use crate::support::{Folder, GPU, Need, Picture, gpus, refusal, without_gpu};

crate::tests![
    info_and_sample_print_what_the_library_gives,
    typed_variants_name_one_world,
    lengths_take_units,
    threads_stop_at_what_the_machine_runs,
    bad_input_gets_one_line_and_leaves_no_file,
    verify_reports_every_backend: GPU,
    with_no_adapter_only_the_cpu_passes,
    #[slow]
    with_no_adapter_verify_passes_only_for_the_cpu,
    an_opengl_that_is_too_old_is_no_adapter: [Need::Lavapipe, Need::Api(isoterra::wgpu::Backend::Gl)],
    bench_checks_one_digest_on_every_backend: GPU,
    with_no_display_the_bare_command_writes_the_map: [Need::Linux],
    with_no_session_a_driver_prints_nothing: [Need::Lavapipe],
    a_pictures_limit_is_the_one_that_is_named,
    bench_times_rays_and_watches_a_walks_memory,
    help_has_examples_and_completions_have_flags,
];

fn info_and_sample_print_what_the_library_gives() {
    let (folder, world) = (Folder::new(), World::new(Seed(7), Preset::Alpine.params().with(Param::Land, 50).unwrap()));
    let info = folder.json("info --seed 7 --preset alpine --land 50");
    assert_eq!(info["digest"], Cpu::new().digest(&world).to_string());
    assert_eq!(info["code"], world.code().to_string());
    assert_eq!([&info["seed"], &info["land_percent"], &info["sea_level_u16"]], [7, 50, 8192]);
    assert_eq!(info["metres_per_u16"], 0.0625);
    assert!(folder.run("info --seed 7").contains("0007"));

    let expected = world.sample(world.position(-250.5, 1200.0).unwrap());
    for backend in ["cpu", "reference"] {
        let sample = folder.json(&format!("sample -250.5 1200 --code {} --backend {backend}", world.code()));
        assert_eq!(sample["height_m"], world.metres(expected.height()));
        assert_eq!(sample["height_u16"], expected.height().to_u16());
        assert_eq!(
            (&sample["biome"], &sample["moisture"]),
            (&expected.biome().name().into(), &expected.moisture().into())
        );
    }
}

fn typed_variants_name_one_world() {
    let folder = Folder::new();
    let code = |flags: &str| folder.json(&format!("info --backend CPU {flags}"))["code"].as_str().unwrap().to_owned();
    let alpine = code("--seed 42 --preset alpine");
    for (one, other) in [
        ("", "--seed 1234 --preset island".to_owned()),
        ("--seed -1", "--seed 4294967295".into()),
        ("--seed ~0042~ --preset ~Alpine", format!("--seed {}", alpine.to_uppercase())),
        ("--seed 42 --preset alpine --land 20", format!("--code {alpine} --land 20%")),
        ("--daily Today --tz Etc/GMT+12 --land 9", "--daily --tz Etc/GMT+12 --land 9".into()),
        ("--daily 2026/10/2", "--seed 2026-10-02".into()),
        ("--daily 20261002 --tz asia/seoul", "--daily 2026.10.02".into()),
    ] {
        assert_eq!(code(one), code(&other), "{one}");
    }
    assert_eq!(folder.json("info --daily 20261002")["day"], "2026-10-02");
    assert_eq!(folder.json("sample -.5 -1e-3"), folder.json("sample -0.5 -0.001"));
    // These zones are 25 hours apart, so they never share a day.
    assert_ne!(code("--daily --tz Pacific/Kiritimati"), code("--daily --tz Pacific/Pago_Pago"));
}

fn lengths_take_units() {
    let folder = Folder::new();
    assert_eq!(folder.json("sample 1.5km −250~m --extent 1.024KM"), folder.json("sample 1500 -250 --extent 1024"));
    folder.run("export -o a.r16 --spacing 1km --region 0,0,4km,200000cm");
    assert_eq!(folder.read_json("a.r16.json")["size"], serde_json::json!([5, 3]));
    assert!(refusal(&mut folder.command("export -o a.r16 --spacing 1mile"), 2).contains("\"1mile\""));
}

fn threads_stop_at_what_the_machine_runs() {
    let results = Folder::new().json("bench --workload fbm --size 9 --backend cpu --threads 1024");
    assert_eq!(results["results"][0]["threads"], std::thread::available_parallelism().unwrap().get().min(1024));
}

fn bad_input_gets_one_line_and_leaves_no_file() {
    let folder = Folder::new();
    let long = format!("info --seed {}", "a".repeat(1025));
    for (line, cause) in [
        ("export -o a.png --seed ''", "empty"),
        ("export -o a.png --daily 2026-02-30", "not a date"),
        ("info --daily 02/10/2026", "ambiguous"),
        ("export -o a.png --daily --tz Mars/Olympus", "time zone"),
        ("export -o a.png --land 150", "1 to 99"),
        ("export -o a.png --size 0", "131,073"),
        ("export -o a.png --size 1000000000", "131,073"),
        ("export -o a.png --size big", "WxH"),
        ("export -o a.png --spacing 0.01", "131,073"),
        ("export -o a.png --spacing -1", "greater than zero"),
        ("export -o a.png --region 0,0,99999999,10", "out of range"),
        ("export -o a.png --region 0,0,-5,10", "greater than zero"),
        ("export -o a.png --region 0,0,5", "4 numbers"),
        ("export -o a.png --region 0,0,1,1", "too small"),
        ("export -o here/ --for unity", "is a folder"),
        ("export -o a --for terrain3d --size 256 --region 0,0,1000,500", "one vertex spacing"),
        ("export -o a.bmp", "extension"),
        ("export -o missing/a.png", "cannot write"),
        ("export -o a.r16 --layer map", "cannot hold"),
        ("export -o a.png --layer relief", "unknown layer"),
        ("export -o a.glb --size 131073", "4097x4097"),
        ("export -o a.tmj --size 5000", "1025x1025"),
        ("export -o a.png --size 5 --tiles 9", "1 to 4 tiles"),
        ("export -o a.png --tiles 2 --shard 0/2", "K from 1"),
        ("export -o a.png --shard 1/2", "--tiles"),
        ("sample NaN 0", "not a number"),
        ("sample 0 2e7", "out of range"),
        ("info --seed 4294967296", "4294967295"),
        ("info --seed 1 --daily", "cannot be used with"),
        ("info --code iso-1-2kx667pv", "mistyped"),
        ("info --seed iso-9-2kx667pw", "newer"),
        ("info --code iso-1-2kx667pw --preset alpine", "already holds"),
        ("info --threads 0", "1..=1024"),
        ("info --sede 1", "--seed"),
        ("export a.png", "-o a.png"),
        ("info --seed treasure island", "'two words'"),
        ("--seed 7 export -o a.png", "comes before"),
        ("bench --size 0", "131,073"),
        ("render -o a.jpg", ".png"),
        ("render -o a.png --size 20000", "8,192"),
        (&long, "1,024"),
    ] {
        let message = refusal(&mut folder.command(line), 2);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(folder.names(), [""; 0]);
}

fn verify_reports_every_backend() {
    let report = Folder::new().json("verify");
    let backends = report["backends"].as_array().unwrap();
    assert_eq!(report["ok"], true);
    assert_eq!(backends.iter().filter(|backend| backend["kind"] == "gpu").count(), gpus().len());
    assert_eq!(backends.iter().filter(|backend| backend["kind"] == "cpu").count(), Cpu::new().variants().len() + 1);
    assert!(backends.iter().all(|backend| backend["mismatches"] == 0 && backend["samples"].as_u64() > Some(0)));
}

fn with_no_adapter_only_the_cpu_passes() {
    let folder = Folder::new();
    for line in ["info --backend gpu", "render -o a.png", "bench --backend gpu"] {
        assert!(refusal(without_gpu(&mut folder.command(line)), 1).contains("no GPU adapter"), "{line}");
    }
    for line in ["info", "export -o a.r16 --size 600"] {
        assert!(without_gpu(&mut folder.command(line)).output().unwrap().status.success(), "{line}");
    }
}

fn with_no_adapter_verify_passes_only_for_the_cpu() {
    let folder = Folder::new();
    assert!(refusal(without_gpu(&mut folder.command("verify")), 1).contains("no GPU adapter"));
    assert!(without_gpu(&mut folder.command("verify --backend cpu")).output().unwrap().status.success());
}

/// Mesa is told to offer what NVIDIA's driver does.
fn an_opengl_that_is_too_old_is_no_adapter() {
    let folder = Folder::new();
    let info = || folder.command("info --backend gpu");
    let old = [("WGPU_BACKEND", "gl"), ("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
    assert_eq!(refusal(info().envs(old), 1), refusal(without_gpu(&mut info()), 1));
}

fn bench_checks_one_digest_on_every_backend() {
    let results = Folder::new().json("bench --size 70x33 --threads 2")["results"].as_array().unwrap().clone();
    assert_eq!(results.len(), 2 * (2 + gpus().len()));
    for (workload, results) in ["fbm", "terrain"].into_iter().zip(results.chunks(results.len() / 2)) {
        for result in results {
            assert!(result["workload"] == workload && result["digest"] == results[0]["digest"], "{result}");
            assert!(result["samples_per_second"].as_f64() > Some(0.0) && result["device"].is_string());
        }
    }
    assert_ne!(results[0]["digest"], results[results.len() - 1]["digest"]);
}

fn bench_times_rays_and_watches_a_walks_memory() {
    let folder = Folder::new();
    let result = &folder.json("bench --workload rays --walk-km 2")["results"][0];
    let rates = ["world_heights", "heights", "rays", "cold_rays"].map(|name| &result[format!("{name}_per_second")]);
    assert!(rates.iter().all(|rate| rate.as_f64() > Some(0.0)) && result["replay_metres"].as_f64() > Some(1000.0));
    let last = &result["long_walk"][9];
    assert!(last["km"].as_f64() >= Some(2.0) && last["resident_bytes"].as_u64() > last["cache_bytes"].as_u64());
    assert!(refusal(&mut folder.command("bench --workload rays --backend gpu"), 2).contains("only on the CPU"));
}

fn with_no_session_a_driver_prints_nothing() {
    let folder = Folder::new();
    let mut command = folder.command("export -o a.r16 --size 9 --backend gpu");
    let output = command.env_remove("DISPLAY").env_remove("XDG_RUNTIME_DIR").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

fn a_pictures_limit_is_the_one_that_is_named() {
    for size in ["99999x1", "999999x100", "9000"] {
        assert!(refusal(&mut Folder::new().command(&format!("render -o a.png --size {size}")), 2).contains("8,192"));
    }
}

fn with_no_display_the_bare_command_writes_the_map() {
    let folder = Folder::new();
    let headless = |line| {
        let mut command = folder.command(line);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    assert!(refusal(&mut headless("view"), 1).contains("display"));
    // A second run must not overwrite the first.
    let names = [(); 2].map(|()| crate::support::succeed(&mut headless("--seed 7")).trim().to_owned());
    assert_eq!(folder.names().len(), 2);
    let picture = Picture::decode(&folder.read(&names[1]));
    let side = picture.width as u32;
    let map = Cpu::new().fill(&World::new(Seed(7), Preset::Island), &Grid::island(side, side).unwrap(), Layer::Map);
    assert!(picture.bytes.chunks(3).eq(map.bytes().chunks(4).map(|pixel| &pixel[..3])));
}

fn help_has_examples_and_completions_have_flags() {
    let folder = Folder::new();
    for command in ["", "view", "info", "sample", "export", "render", "verify", "bench", "completions"] {
        assert!(folder.run(&format!("{command} --help")).contains("Example"), "{command}");
    }
    for shell in ["bash", "ZSH", "fish", "powershell"] {
        assert!(shell == "powershell" || folder.run(&format!("completions {shell}")).contains("archipelago"));
        assert!(folder.run(&format!("completions {shell}")).contains("erosion"), "{shell}");
    }
}
