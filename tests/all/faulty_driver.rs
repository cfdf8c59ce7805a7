//! The program on a driver that loses its device or runs out of memory: `tests/faulty_driver.c`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use isoterra::{Preset, Seed, World};

use crate::{
    desktop::{Desktop, WHOLE_ISLAND},
    support::{
        Folder,
        Need::{self, Lavapipe, Linux, Program},
        flag, refusal, repository, succeed,
    },
};

const DRIVER: [Need; 3] = [Linux, Lavapipe, Program("cc")];
const WINDOW: [Need; 6] = [Linux, Lavapipe, Program("cc"), Program("Xvfb"), Program("xdotool"), Program("import")];

crate::tests![
    gpu_fails_an_export_in_one_line: DRIVER,
    auto_finishes_an_export_on_the_cpu: DRIVER,
    #[slow]
    render_opens_a_lost_device_again: DRIVER,
    a_lack_of_memory_is_named_in_one_line: DRIVER,
    small_jobs_load_no_driver: DRIVER,
    #[slow]
    the_window_opens_whenever_the_device_is_lost: WINDOW,
    #[slow]
    the_window_keeps_its_world_and_camera_through_each_loss: WINDOW,
];

/// What the driver prints when it loses its device.
const LOST: &str = "faulty driver: lost";

/// A drag of the map, and the metres east that it moves the view.
const DRAG_WEST: &str = "mousemove 840 400 mousedown 1 mousemove 810 400 mouseup 1";
const DRAGGED: f64 = 30.0 * WHOLE_ISLAND;

/// Makes the faulty driver the only one, with one of its settings.
fn on_driver<'a>(command: &'a mut Command, setting: &str, value: impl ToString) -> &'a mut Command {
    static MANIFEST: LazyLock<PathBuf> = LazyLock::new(|| {
        let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faulty_driver.so");
        let flags = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-ldl", "-o"];
        succeed(Command::new("cc").arg(repository("tests/faulty_driver.c")).args(flags).arg(&library));
        let manifest = serde_json::json!({ "file_format_version": "1.0.0", "ICD": { "library_path": library, "api_version": "1.3.0" } });
        fs::write(library.with_extension("json"), manifest.to_string()).unwrap();
        library.with_extension("json")
    });
    command.env("VK_ICD_FILENAMES", &*MANIFEST).env_remove("VK_ADD_DRIVER_FILES").env("WGPU_BACKEND", "vulkan");
    command.env(setting, value.to_string())
}

/// Each of the first 30 waits and submits, or only `some` of them in a quick run.
fn faults(some: &[u32]) -> Vec<(&'static str, u32)> {
    let counts: Vec<u32> = if flag("ISOTERRA_FULL") { (1..=30).collect() } else { some.into() };
    counts.into_iter().flat_map(|count| [("FAULT_WAIT", count), ("FAULT_SUBMIT", count)]).collect()
}

/// The exit code of a run in which the device is lost, and the program's own lines of standard error.
fn run_until_lost(command: &mut Command) -> (Option<i32>, Vec<String>) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains(LOST), "{command:?} ended before its fault: {said}");
    (output.status.code(), said.lines().filter(|line| *line != LOST).map(String::from).collect())
}

fn gpu_fails_an_export_in_one_line() {
    // Four tiles of nine bands each, so that a loss can fall before, within or between fills.
    let export = "export -o a.r16 --region 0,-8192,1,16384 --size 9x131073 --tiles 2 --backend gpu";
    for (setting, count) in faults(&[1, 8, 13]) {
        let (code, said) = run_until_lost(on_driver(&mut Folder::new().command(export), setting, count));
        assert!(
            code == Some(1) && matches!(&said[..], [line] if line.starts_with("error: ") && line.contains("lost")),
            "{setting}={count}: {said:?}"
        );
    }
}

fn auto_finishes_an_export_on_the_cpu() {
    // All land, and seconds of work for one thread, so that a GPU is worth opening.
    let export = "export -o a.png --layer forest --region 0,0,2000,2000 --size 7169 --threads 1";
    let folder = Folder::new();
    let (code, said) = run_until_lost(on_driver(&mut folder.command(export), "FAULT_SUBMIT", 4));
    assert!(code == Some(0) && matches!(&said[..], [line] if line.starts_with("warning: ")), "{said:?}");
    let found = folder.read("a.png");
    folder.run(&export.replace("--threads 1", "--backend cpu --overwrite"));
    assert!(found == folder.read("a.png"));
}

fn render_opens_a_lost_device_again() {
    let folder = Folder::new();
    let render = |name: &str| folder.command(&format!("render -o {name} --size 64x40 --quality low"));
    succeed(on_driver(&mut render("sound.png"), "FAULT_SUBMIT", 0));
    let (code, said) = run_until_lost(on_driver(&mut render("lost.png"), "FAULT_SUBMIT", 5));
    assert!(code == Some(0) && said.len() == 1, "{said:?}");
    assert!(folder.read("sound.png") == folder.read("lost.png"));
}

fn a_lack_of_memory_is_named_in_one_line() {
    // The first has no room for its picture, and the second none for the atlases.
    for (size, limit) in [(8192, 200 << 20), (64, 20 << 20)] {
        let folder = Folder::new();
        let message = refusal(
            on_driver(&mut folder.command(&format!("render -o a.png --size {size}")), "FAULT_MEMORY", limit),
            1,
        );
        assert!(message.contains("out of memory") && folder.names().is_empty(), "{message}");
    }
}

fn small_jobs_load_no_driver() {
    let folder = Folder::new();
    for (line, loads) in [
        ("sample 0 0", false),
        ("info", false),
        ("export -o a.r16 --size 1025", false),
        ("sample 0 0 --backend gpu", true),
    ] {
        let output = on_driver(&mut folder.command(line), "VK_LOADER_DEBUG", "driver").output().unwrap();
        assert_eq!((output.status.success(), !output.stderr.is_empty()), (true, loads), "{line}");
    }
}

fn the_window_opens_whenever_the_device_is_lost() {
    let world = World::new(Seed(7), Preset::Island);
    for (setting, count) in faults(&[2, 7]) {
        let desktop = Desktop::new();
        let mut viewer = desktop.launch(on_driver(&mut desktop.viewer("view --map --seed 7"), setting, count));
        // Moving the pointer makes frames, until there have been enough for the fault.
        desktop.until("the fault", |_| {
            desktop.xdotool("mousemove 200 20 sleep 0.1 mousemove 210 20");
            desktop.log().contains(LOST)
        });
        // Only a device that works can show the drag.
        desktop.xdotool(DRAG_WEST);
        desktop.until_map(&format!("the map after {setting}={count}"), &world, [DRAGGED, 0.0], WHOLE_ISLAND);
        desktop.close();
        assert!(
            viewer.0.wait().unwrap().success() && !desktop.log().contains("panicked"),
            "{setting}={count}: {}",
            desktop.log()
        );
    }
}

fn the_window_keeps_its_world_and_camera_through_each_loss() {
    let (desktop, world) = (Desktop::new(), World::new(Seed(7), Preset::Island));
    let trigger = desktop.folder.path("lose");
    let viewer = desktop.launch(on_driver(&mut desktop.viewer("view --map --seed 7"), "FAULT_FILE", trigger.display()));
    desktop.until_map("the whole map", &world, [0.0; 2], WHOLE_ISLAND);
    // One more loss than the viewer would put up with in a row.
    for losses in 1..=4 {
        // Only a finished picture ends a row of losses.
        desktop.until_at_rest(&viewer);
        fs::write(&trigger, "").unwrap();
        desktop.xdotool("mousemove 800 400");
        desktop.until("a new device", |_| desktop.log().matches("opening it again").count() == losses);
        desktop.xdotool(DRAG_WEST);
        desktop.until_map("the map after a loss", &world, [losses as f64 * DRAGGED, 0.0], WHOLE_ISLAND);
    }
}
