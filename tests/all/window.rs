//! The real window, under Xvfb, driven as a person would.

use std::{fs, process::Command};

use isoterra::{
    Code, Cpu, Grid, Layer, Life, Preset, Seed, World,
    wgpu::Backend::{Gl, Vulkan},
};

use crate::{
    desktop::{Desktop, Running, WHOLE_ISLAND, shows_island},
    support::{
        Need::{self, Adapter, Api, Linux, Program},
        Picture, succeed, sweep, without_gpu,
    },
};

const fn window_on(adapter: Need) -> [Need; 5] {
    [Linux, adapter, Program("Xvfb"), Program("xdotool"), Program("import")]
}

const WINDOW: [Need; 5] = window_on(Adapter);
const ON_VULKAN: [Need; 5] = window_on(Api(Vulkan));
const ON_OPENGL: [Need; 5] = window_on(Api(Gl));

crate::tests![
    #[slow]
    every_launch_draws_on_a_busy_machine_with_vulkan: ON_VULKAN,
    #[slow]
    every_launch_draws_on_a_busy_machine_with_opengl: ON_OPENGL,
    #[slow]
    a_heightmap_is_saved_through_resizing_and_closing: WINDOW,
    settings_from_a_newer_release_are_left_alone: WINDOW,
    #[slow]
    the_map_follows_a_drag_and_a_zoom_on_gpu_and_cpu_tiles: WINDOW,
    #[slow]
    the_landscape_survives_resizing_and_hiding_and_then_rests: WINDOW,
    #[slow]
    the_switch_adds_rivers_and_takes_them_away: WINDOW,
    #[slow]
    the_map_follows_a_walk_from_a_camera_flag: WINDOW,
    a_life_is_tended_in_the_window_beside_a_command_and_a_copy_saves_nothing: WINDOW,
    a_stroke_is_undone_and_redone_and_survives_a_restart: WINDOW,
    compare_shows_its_verdict: WINDOW,
    #[slow]
    a_pinned_seed_survives_a_restart_and_damage_does_not_stop_it: WINDOW,
    the_window_follows_a_recipe_and_keeps_the_last_good_world: WINDOW,
    with_no_driver_the_bare_command_writes_the_map: [Program("Xvfb")],
];

/// Where the panel has its controls, each under the tab before it. The first tab is open at the start.
const SEED_FIELD: &str = "150 160";
const PIN_BUTTON: &str = "135 191";
const SAVE_HEIGHTMAP: [usize; 2] = [117, 241];
const TERRAIN_TAB: &str = "88 56";
const RIVERS_SWITCH: &str = "60 157";
const SHAPE_TAB: &str = "140 56";
const RAISE_BUTTON: &str = "38 98";
/// The colour of a button under the pointer.
const HOVERED: [u8; 3] = [0x33, 0x41, 0x52];
const SETTINGS: &str = ".config/isoterra/settings.json";

fn launch_on_a_busy_machine(api: &str) {
    let spin = |_| Running(Command::new("sh").args(["-c", "while :; do :; done"]).spawn().unwrap());
    let _busy: Vec<Running> = (0..std::thread::available_parallelism().unwrap().get()).map(spin).collect();
    let launches = sweep(3, 50);
    for _ in 0..launches {
        let desktop = Desktop::new();
        let mut viewer = desktop.launch(desktop.viewer("").env("WGPU_BACKEND", api));
        desktop.until("the island at launch", |screen| shows_island(screen, [1280, 800]));
        desktop.close();
        assert!(viewer.0.wait().unwrap().success(), "{}", desktop.log());
        desktop.assert_quiet();
    }
    println!("{launches} launches of {launches} drew on {api}");
}

fn every_launch_draws_on_a_busy_machine_with_vulkan() {
    launch_on_a_busy_machine("vulkan");
}

fn every_launch_draws_on_a_busy_machine_with_opengl() {
    launch_on_a_busy_machine("gl");
}

fn a_heightmap_is_saved_through_resizing_and_closing() {
    let (desktop, world) = (Desktop::new(), World::default());
    let mut viewer = desktop.open("view --map --backend gpu");
    desktop.until_map("the map", &world, [0.0; 2], WHOLE_ISLAND);
    let is_lit = |screen: &Picture| screen.rgb(SAVE_HEIGHTMAP[0], SAVE_HEIGHTMAP[1]) == HOVERED;
    desktop.xdotool(&format!("mousemove {} {}", SAVE_HEIGHTMAP[0], SAVE_HEIGHTMAP[1]));
    desktop.until("the button", is_lit);
    desktop.xdotool("click 1");
    desktop.until("the job", |screen| !is_lit(screen));
    desktop.xdotool(
        "search --name isoterra windowsize 900 500 sleep 0.1 windowsize 1100 700 sleep 0.1 windowsize 700 600",
    );
    desktop.close();
    assert!(viewer.0.wait().unwrap().success());
    desktop.assert_quiet();

    let name = format!("isoterra-{}-height_-8192_-8192.png", world.code());
    let expected = Cpu::new().fill(&world, &Grid::island(2049, 2049).unwrap(), Layer::Height);
    assert!(Picture::decode(&desktop.folder.read(&name)).grey16() == expected.as_u16().unwrap());
    let metadata = desktop.folder.read_json(&format!("{name}.json"));
    assert_eq!((&metadata["metres_per_u16"], &metadata["region_m"][2]), (&0.0625.into(), &16384.0.into()));
}

fn settings_from_a_newer_release_are_left_alone() {
    let (desktop, newer) = (Desktop::new(), r#"{"version":2,"pins":["iso-2-abcdefgh"]}"#);
    fs::create_dir_all(desktop.folder.path(".config/isoterra")).unwrap();
    fs::write(desktop.folder.path(SETTINGS), newer).unwrap();
    let _viewer = desktop.open("view --map --backend cpu");
    let shows_error = |screen: &Picture| screen.rgb(810, 56) == [0x6b, 0x22, 0x29];
    desktop.until("the first notice", shows_error);
    desktop.xdotool("mousemove 810 400 sleep 0.3 key r");
    desktop.until("no notice", |screen| !shows_error(screen));
    desktop.xdotool(&format!("mousemove {PIN_BUTTON} sleep 0.5 click 1"));
    desktop.until("the refusal", shows_error);
    assert_eq!(desktop.folder.read(SETTINGS), newer.as_bytes());
}

fn the_map_follows_a_drag_and_a_zoom_on_gpu_and_cpu_tiles() {
    for backend in ["gpu", "cpu"] {
        let (desktop, world) = (Desktop::new(), World::new(Seed(7), Preset::Island));
        let _viewer = desktop.open(&format!("view --map --seed 7 --backend {backend}"));
        desktop.until_map("the whole map", &world, [0.0; 2], WHOLE_ISLAND);

        // The press comes before any frame has seen the pointer leave the panel.
        desktop.xdotool(
            "mousemove 200 20 sleep 1 mousemove 910 340 mousedown 1 mousemove 870 380 mousemove 810 400 mouseup 1",
        );
        let centre = [100.0 * WHOLE_ISLAND, -60.0 * WHOLE_ISLAND];
        desktop.until_map("the dragged map", &world, centre, WHOLE_ISLAND);

        // winit counts both the press and the release of a simulated wheel, so this is four notches.
        desktop.xdotool("click --repeat 2 4");
        desktop.until_map("the zoomed map", &world, centre, WHOLE_ISLAND * 0.82_f64.powi(4));
        desktop.assert_quiet();
    }
}

fn the_landscape_survives_resizing_and_hiding_and_then_rests() {
    let desktop = Desktop::new();
    let viewer = desktop.open("--backend cpu");
    desktop.until("the island", |screen| shows_island(screen, [1280, 800]));
    for change in ["windowsize 1 1", "windowunmap", "windowmap", "windowsize 350 2", "windowsize 900 500"] {
        desktop.xdotool(&format!("search --name isoterra {change} sleep 0.5"));
    }
    desktop.until("the smaller island", |screen| shows_island(screen, [900, 500]) && screen.rgb(1000, 600) == [0; 3]);

    desktop.until_at_rest(&viewer);
    desktop.xdotool("search --name isoterra windowsize 1280 800 windowfocus mousemove 810 400 sleep 0.5 key m");
    desktop.until_map("the map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    desktop.assert_quiet();
}

fn the_switch_adds_rivers_and_takes_them_away() {
    let desktop = Desktop::new();
    let _viewer = desktop.open("view --map --backend cpu");
    let until_bare = || desktop.until_map("the bare map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    let flip_switch = || desktop.xdotool(&format!("mousemove {RIVERS_SWITCH} sleep 0.5 click 1"));
    until_bare();
    desktop.xdotool(&format!("mousemove {TERRAIN_TAB} sleep 0.5 click 1 sleep 1"));
    flip_switch();
    desktop.until("a lake in the middle", |screen| matches!(screen.rgb(815, 400), [_, green, blue] if blue > green));
    flip_switch();
    until_bare();
    desktop.assert_quiet();
}

fn the_map_follows_a_walk_from_a_camera_flag() {
    let (desktop, world) = (Desktop::new(), World::default());
    let (x, y) = world.position_metres(world.spawn().unwrap());
    let _viewer = desktop.open(&format!("view --map --backend cpu --camera walk_{}_{y}_0_0", x - 20.0));
    // The walker stays in the middle, and the spawn's mark starts 100 pixels east of it.
    let mark = |screen: &Picture| (340..1280).find(|x| (370..430).any(|y| screen.rgb(*x, y) == [0xe2, 0x4a, 0x3b]));
    desktop.until("the marks", |screen| screen.rgb(810, 400) == [0xff, 0xd2, 0x4a] && mark(screen) > Some(895));
    desktop.xdotool("mousemove 810 600 keydown a");
    desktop.until("a walk west", |screen| mark(screen) > Some(940));
    desktop.xdotool("keyup a key h mousemove 810 610");
    desktop.until_map("home", &world, [0.0; 2], WHOLE_ISLAND);
    desktop.assert_quiet();
}

fn a_stroke_is_undone_and_redone_and_survives_a_restart() {
    let desktop = Desktop::new();
    let viewer = desktop.open("view --map --backend gpu");
    desktop.until_map("the map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    desktop.xdotool(&format!(
        "mousemove {SHAPE_TAB} sleep 0.5 click 1 sleep 1 mousemove {RAISE_BUTTON} sleep 0.5 click 1"
    ));
    // The stroke is on the shelf in the south-east, which it brings above the sea.
    let shows_land = |screen: &Picture| matches!(screen.rgb(1060, 560), [_, green, blue] if green > blue);
    desktop.xdotool("sleep 1 mousemove 1040 560 sleep 0.5 mousedown 1 mousemove 1080 560 mousemove 1040 562");
    desktop.until("new land under the brush", shows_land);
    desktop.xdotool("mouseup 1 sleep 0.5 key ctrl+z");
    desktop.until("the sea again", |screen| !shows_land(screen));
    desktop.xdotool("key ctrl+y");
    let is_stored = || {
        let files = fs::read_dir(desktop.folder.path(".config/isoterra")).unwrap();
        let mut texts = files.filter_map(|file| fs::read_to_string(file.ok()?.path()).ok());
        texts.any(|text| serde_json::from_str(&text).is_ok_and(|world: serde_json::Value| world["done"] == 1))
    };
    desktop.until("the land again", |screen| shows_land(screen) && is_stored());
    drop(viewer);

    let _viewer = desktop.open("view --map --backend cpu");
    desktop.until("the land after a restart", shows_land);
    desktop.assert_quiet();
}

fn compare_shows_its_verdict() {
    for (other, equal) in [("1234", true), ("1235", false)] {
        let desktop = Desktop::new();
        let _viewer = desktop.open(&format!("view --compare {other} --backend cpu"));
        desktop.until("a verdict", |screen| {
            let is_under_the_spawns_mark = |x: usize, y: usize| (184..251).contains(&x) && (249..270).contains(&y);
            let matches = |x, y| is_under_the_spawns_mark(x, y) || screen.rgb(340 + x, y) == screen.rgb(811 + x, y);
            let halves_match = (100..600).all(|y| (0..469).all(|x| matches(x, y)));
            screen.rgb(783, 710) == if equal { [0x1f, 0x9d, 0x63] } else { [0xd1, 0x43, 0x4b] } && halves_match == equal
        });
    }
}

fn a_pinned_seed_survives_a_restart_and_damage_does_not_stop_it() {
    let desktop = Desktop::new();
    let world = World::from(Code::from_seed_or_code("atoll", Preset::Island).unwrap());
    let viewer = desktop.open("view --map --backend cpu");
    desktop.until_map("the default map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    desktop.xdotool(&format!("mousemove {SEED_FIELD} sleep 0.5 click 1 sleep 1 type Atoll"));
    desktop.xdotool("sleep 0.5 key Return");
    desktop.until_map("the typed seed", &world, [0.0; 2], WHOLE_ISLAND);
    desktop.xdotool(&format!("mousemove {PIN_BUTTON} sleep 0.5 click 1"));
    desktop.until("stored settings", |_| desktop.folder.path(SETTINGS).exists());
    drop(viewer);

    let viewer = desktop.open("view --map --backend cpu");
    desktop.until_map("the pinned seed", &world, [0.0; 2], WHOLE_ISLAND);
    drop(viewer);

    fs::write(desktop.folder.path(SETTINGS), b"{\xff").unwrap();
    let _viewer = desktop.open("view --map --backend cpu");
    desktop.xdotool("search --name isoterra.1234");
    assert!(desktop.log().contains("damaged"));
}

fn the_window_follows_a_recipe_and_keeps_the_last_good_world() {
    let desktop = Desktop::new();
    // An editor saves by renaming another file.
    let save = |text: &str| {
        fs::write(desktop.folder.path("new"), text).unwrap();
        fs::rename(desktop.folder.path("new"), desktop.folder.path("mine.iso")).unwrap();
    };
    let texts = ["fbm", "billow"]
        .map(|noise| format!("size = 16384 m; height = 200 m * {noise}(cell: 6 km, octaves: 2) - 30 m"));
    let [first, second] = texts.each_ref().map(|text| World::from_recipe(Seed(3), &text.parse().unwrap()).unwrap());
    save(&texts[0]);
    let _viewer = desktop.open("view --map --recipe mine.iso --seed 3");
    desktop.until_map("the first version", &first, [0.0; 2], WHOLE_ISLAND);
    save("height = 200 m * bilow()");
    desktop.until("the fault", |_| desktop.log().contains("did you mean `billow`"));
    desktop.until_map("the last good version", &first, [0.0; 2], WHOLE_ISLAND);
    save(&texts[1]);
    desktop.until_map("the mended version", &second, [0.0; 2], WHOLE_ISLAND);
}

fn with_no_driver_the_bare_command_writes_the_map() {
    let desktop = Desktop::new();
    let name = succeed(without_gpu(&mut desktop.viewer("")));
    assert_eq!(Picture::decode(&desktop.folder.read(name.trim())).width, 2049);
    assert_eq!(without_gpu(&mut desktop.viewer("view")).output().unwrap().status.code(), Some(1));
}

fn a_life_is_tended_in_the_window_beside_a_command_and_a_copy_saves_nothing() {
    let desktop = Desktop::new();
    desktop.folder.run("life new a");
    let deeds = || Life::from_bytes(&desktop.folder.read("a")).unwrap().log().len();
    // The colour a little east of a place, where no mark is.
    let beside = |screen: &Picture, [east, south]: [f64; 2]| {
        screen.rgb((810.0 + (east + 330.0) / WHOLE_ISLAND) as usize, (400.0 + south / WHOLE_ISLAND) as usize)
    };
    let is_green =
        |screen: &Picture, place| matches!(beside(screen, place), [red, green, blue] if green > red.max(blue));
    let (clicked, commanded) = ([-900.0, 5400.0], [3000.0, 4300.0]);
    let click =
        format!("mousemove {:.0} {:.0} click 1", 810.0 + clicked[0] / WHOLE_ISLAND, 400.0 + clicked[1] / WHOLE_ISLAND);

    let mut viewer = desktop.open("view --life a --map");
    desktop.until(
        "bare earth",
        |screen| matches!(beside(screen, commanded), [red, green, blue] if red > green && green > blue),
    );
    desktop.xdotool(&click);
    desktop.folder.run(&format!("life act a plant {} {}", commanded[0], commanded[1]));
    desktop.until("both plantings", |screen| is_green(screen, clicked) && is_green(screen, commanded));
    // An action that the closing overtakes is saved too.
    desktop.xdotool("mousemove 920 340 click 1");
    desktop.close();
    assert!(viewer.0.wait().unwrap().success() && deeds() == 3, "{}", desktop.log());

    let saved = desktop.folder.read("a");
    let mut viewer = desktop.open("view --life a --map --speed 20000");
    desktop
        .until("a wood", |screen| matches!(beside(screen, clicked), [red, green, _] if green > red.saturating_add(35)));
    desktop.xdotool("mousemove 920 560 click 1");
    desktop.close();
    assert!(viewer.0.wait().unwrap().success() && desktop.folder.read("a") == saved);
    desktop.assert_quiet();
}
