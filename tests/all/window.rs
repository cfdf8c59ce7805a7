//! The real window, under Xvfb, driven as a person would.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use isoterra::{Code, Cpu, Grid, Layer, Preset, Seed, World};

use crate::support::{
    Folder,
    Need::{self, Adapter, Program},
    Picture, succeed, without_gpu,
};

const WINDOW: [Need; 4] = [Adapter, Program("Xvfb"), Program("xdotool"), Program("import")];

crate::tests![
    the_map_follows_a_drag_and_a_zoom_on_gpu_and_cpu_tiles: WINDOW,
    the_landscape_survives_resizing_and_hiding_and_then_rests: WINDOW,
    compare_shows_its_verdict: WINDOW,
    a_pinned_seed_survives_a_restart_and_damage_does_not_stop_it: WINDOW,
    with_no_driver_the_bare_command_writes_the_map: [Program("Xvfb")],
];

/// The window is 1280 by 800 with a panel of 300, so this is the middle of the view.
const MIDDLE: [f64; 2] = [790.0, 400.0];
/// Where the panel has its seed field and its pin button.
const SEED_FIELD: &str = "150 118";
const PIN_BUTTON: &str = "125 150";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    folder: Folder,
    display: String,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -screen 0 1280x800x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .unwrap();
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder: Folder::new(), display: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = self.folder.program(program, line);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        // SwiftShader, which the other tests add, crashes when it is asked about an Xlib window.
        command.env_remove("VK_ADD_DRIVER_FILES");
        command
    }

    fn open(&self, line: &str) -> Running {
        let log = fs::File::create(self.folder.path("log")).unwrap();
        let viewer = Running(self.command(env!("CARGO_BIN_EXE_isoterra"), line).stderr(log).spawn().unwrap());
        // The title has the seed once the first frame is laid out.
        self.until("a window", |_| {
            self.command("xdotool", "search --name isoterra.[0-9]").output().unwrap().status.success()
        });
        self.xdotool("search --name isoterra windowfocus");
        viewer
    }

    fn xdotool(&self, line: &str) -> String {
        succeed(&mut self.command("xdotool", line))
    }

    /// Waits for the screen to show something. The limit only ends a run that has failed.
    fn until(&self, what: &str, shows: impl Fn(&Picture) -> bool) {
        for _ in 0..400 {
            succeed(
                &mut self.command("import", "-window root -depth 8 -define png:compression-level=1 PNG24:screen.png"),
            );
            if shows(&Picture::decode(&self.folder.read("screen.png"))) {
                return;
            }
            sleep(Duration::from_millis(300));
        }
        let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
        fs::copy(self.folder.path("screen.png"), &kept).unwrap();
        panic!("{what} never showed; see {kept:?}\n{}", String::from_utf8_lossy(&self.folder.read("log")));
    }

    /// Waits for the map of `world`, with `centre` in the middle and so many metres to a pixel.
    fn until_map(&self, what: &str, world: &World, centre: [f64; 2], metres: f64) {
        let corner = |axis: usize, pixel: f64| centre[axis] + (pixel + 0.5 - MIDDLE[axis]) * metres;
        let region = world.region(corner(0, 400.0), corner(1, 110.0), 779.0 * metres, 599.0 * metres).unwrap();
        let expected = Cpu::new().fill(world, &Grid::new(region, 780, 600).unwrap(), Layer::Map);
        self.until(what, |screen| {
            let error = |(index, pixel): (usize, &[u8])| {
                screen
                    .rgb(400 + index % 780, 110 + index / 780)
                    .iter()
                    .zip(pixel)
                    .map(|(a, b)| u32::from(a.abs_diff(*b)))
                    .sum::<u32>()
            };
            // The tiles lie on another grid and are filtered, so the match is close and not exact.
            expected.bytes().chunks(4).enumerate().map(error).sum::<u32>() < 780 * 600 * 3 * 2
        });
    }

    fn assert_quiet(&self) {
        let log = String::from_utf8(self.folder.read("log")).unwrap();
        assert!(!log.contains("GPU error") && !log.contains("panicked"), "{log}");
    }
}

const WHOLE_ISLAND: f64 = 16_384.0 / 800.0;

fn the_map_follows_a_drag_and_a_zoom_on_gpu_and_cpu_tiles() {
    for backend in ["gpu", "cpu"] {
        let (desktop, world) = (Desktop::new(), World::new(Seed(7), Preset::Island));
        let _viewer = desktop.open(&format!("view --map --seed 7 --backend {backend}"));
        desktop.until_map("the whole map", &world, [0.0; 2], WHOLE_ISLAND);

        desktop.xdotool("mousemove 890 340 sleep 0.3 mousedown 1 mousemove 850 380 mousemove 790 400 mouseup 1");
        let centre = [100.0 * WHOLE_ISLAND, -60.0 * WHOLE_ISLAND];
        desktop.until_map("the dragged map", &world, centre, WHOLE_ISLAND);

        // winit counts both the press and the release of a simulated wheel, so this is four notches.
        desktop.xdotool("click --repeat 2 4");
        desktop.until_map("the zoomed map", &world, centre, WHOLE_ISLAND * 0.82_f64.powi(4));
        desktop.assert_quiet();
    }
}

/// Whether there is green land in the middle of the view, and sea in its corner.
fn shows_island(screen: &Picture, [width, height]: [usize; 2]) -> bool {
    let spots =
        (0..400).map(|index| screen.rgb(300 + (width - 300) * (10 + index % 20) / 40, height * (10 + index / 20) / 40));
    let [red, _, blue] = screen.rgb(width - 5, height - 5);
    spots.filter(|[_, green, blue]| green > blue).count() > 100 && blue > red.saturating_add(30)
}

fn the_landscape_survives_resizing_and_hiding_and_then_rests() {
    let desktop = Desktop::new();
    let viewer = desktop.open("--backend cpu");
    desktop.until("the island", |screen| shows_island(screen, [1280, 800]));
    for change in ["windowsize 1 1", "windowunmap", "windowmap", "windowsize 310 2", "windowsize 900 500"] {
        desktop.xdotool(&format!("search --name isoterra {change} sleep 0.5"));
    }
    desktop.until("the smaller island", |screen| shows_island(screen, [900, 500]) && screen.rgb(1000, 600) == [0; 3]);

    // Drawing uses the CPU on a software driver, so a view that rests uses none.
    let ticks = || {
        fs::read_to_string(format!("/proc/{}/stat", viewer.0.id()))
            .unwrap()
            .split(' ')
            .skip(13)
            .take(2)
            .collect::<String>()
    };
    desktop.until("a rest", |_| {
        let before = ticks();
        sleep(Duration::from_secs(2));
        ticks() == before
    });
    desktop.xdotool("search --name isoterra windowsize 1280 800 windowfocus mousemove 790 400 sleep 0.5 key m");
    desktop.until_map("the map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    desktop.assert_quiet();
}

fn compare_shows_its_verdict() {
    for (other, equal) in [("1234", true), ("1235", false)] {
        let desktop = Desktop::new();
        let _viewer = desktop.open(&format!("view --compare {other} --backend cpu"));
        desktop.until("a verdict", |screen| {
            let halves_match = (100..600).all(|y| (0..489).all(|x| screen.rgb(300 + x, y) == screen.rgb(791 + x, y)));
            screen.rgb(763, 710) == if equal { [0x1f, 0x9d, 0x63] } else { [0xd1, 0x43, 0x4b] } && halves_match == equal
        });
    }
}

fn a_pinned_seed_survives_a_restart_and_damage_does_not_stop_it() {
    let (desktop, settings) = (Desktop::new(), ".config/isoterra/settings.json");
    let world = World::from(Code::from_seed_or_code("atoll", Preset::Island).unwrap());
    let viewer = desktop.open("view --map --backend cpu");
    desktop.until_map("the default map", &World::default(), [0.0; 2], WHOLE_ISLAND);
    desktop.xdotool(&format!("mousemove {SEED_FIELD} sleep 0.5 click 1 sleep 1 type Atoll"));
    desktop.xdotool("sleep 0.5 key Return");
    desktop.until_map("the typed seed", &world, [0.0; 2], WHOLE_ISLAND);
    desktop.xdotool(&format!("mousemove {PIN_BUTTON} sleep 0.5 click 1"));
    desktop.until("stored settings", |_| desktop.folder.path(settings).exists());
    drop(viewer);

    let viewer = desktop.open("view --map --backend cpu");
    desktop.until_map("the pinned seed", &world, [0.0; 2], WHOLE_ISLAND);
    drop(viewer);

    fs::write(desktop.folder.path(settings), b"{\xff").unwrap();
    let _viewer = desktop.open("view --map --backend cpu");
    desktop.xdotool("search --name isoterra.1234");
    assert!(String::from_utf8(desktop.folder.read("log")).unwrap().contains("damaged"));
}

fn with_no_driver_the_bare_command_writes_the_map() {
    let desktop = Desktop::new();
    let name = succeed(without_gpu(&mut desktop.command(env!("CARGO_BIN_EXE_isoterra"), "")));
    assert_eq!(Picture::decode(&desktop.folder.read(name.trim())).width, 2049);
    assert_eq!(
        without_gpu(&mut desktop.command(env!("CARGO_BIN_EXE_isoterra"), "view")).output().unwrap().status.code(),
        Some(1)
    );
}
