//! A screen of its own under Xvfb, on which to run the real window and look at it.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use isoterra::{Cpu, Grid, Layer, World};

use crate::support::{Folder, Picture, succeed};

/// The window is 1280 by 800 with a panel of 340, so this is the middle of the view.
const MIDDLE: [f64; 2] = [810.0, 400.0];

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    pub folder: Folder,
    display: String,
    _server: Running,
}

impl Desktop {
    pub fn new() -> Self {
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

    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = self.folder.program(program, line);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        // SwiftShader, which the other tests add, crashes when it is asked about an Xlib window.
        command.env_remove("VK_ADD_DRIVER_FILES");
        command
    }

    pub fn viewer(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_isoterra"), line)
    }

    pub fn open(&self, line: &str) -> Running {
        self.launch(&mut self.viewer(line))
    }

    /// Runs a viewer with its standard error going to the log, and waits for its window.
    pub fn launch(&self, viewer: &mut Command) -> Running {
        let log = fs::File::create(self.folder.path("log")).unwrap();
        let viewer = Running(viewer.stderr(log).spawn().unwrap());
        // The title has the seed once the first frame is laid out.
        self.until("a window", |_| {
            self.command("xdotool", "search --name isoterra.[0-9]").output().unwrap().status.success()
        });
        self.xdotool("search --name isoterra windowfocus");
        viewer
    }

    pub fn xdotool(&self, line: &str) -> String {
        succeed(&mut self.command("xdotool", line))
    }

    /// Waits for the screen to show something. The limit only ends a run that has failed.
    pub fn until(&self, what: &str, shows: impl Fn(&Picture) -> bool) {
        for _ in 0..400 {
            succeed(
                &mut self.command("import", "-window root -depth 8 -define png:compression-level=1 PNG24:screen.png"),
            );
            if shows(&Picture::decode(&self.folder.read("screen.png"))) {
                return;
            }
            assert!(!self.log().contains("panicked"), "{}", self.log());
            sleep(Duration::from_millis(300));
        }
        let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
        fs::copy(self.folder.path("screen.png"), &kept).unwrap();
        panic!("{what} never showed; see {kept:?}\n{}", self.log());
    }

    /// Waits for the map of `world`, with `centre` in the middle and so many metres to a pixel.
    pub fn until_map(&self, what: &str, world: &World, centre: [f64; 2], metres: f64) {
        let corner = |axis: usize, pixel: f64| centre[axis] + (pixel + 0.5 - MIDDLE[axis]) * metres;
        let region = world.region(corner(0, 400.0), corner(1, 110.0), 779.0 * metres, 599.0 * metres).unwrap();
        let expected = Cpu::new().fill(world, &Grid::new(region, 780, 600).unwrap(), Layer::Map);
        let (east, south) = world.position_metres(world.spawn().unwrap());
        let is_under_the_spawns_mark = |index: usize| {
            let [x, y] = [(0, east, 400 + index % 780), (1, south, 110 + index / 780)]
                .map(|(axis, place, pixel)| (corner(axis, pixel as f64) - place) / metres);
            (-9.0..57.0).contains(&x) && y.abs() < 10.0
        };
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
            let pixels = expected.bytes().chunks(4).enumerate().filter(|(index, _)| !is_under_the_spawns_mark(*index));
            pixels.map(error).sum::<u32>() < 780 * 600 * 3 * 2
        });
    }

    /// Waits until a viewer has finished its picture. Drawing uses the CPU on a software driver, so a view that rests uses none.
    pub fn until_at_rest(&self, viewer: &Running) {
        let ticks = || {
            let status = fs::read_to_string(format!("/proc/{}/stat", viewer.0.id())).unwrap();
            status.split(' ').skip(13).take(2).collect::<String>()
        };
        self.until("a rest", |_| {
            let before = ticks();
            sleep(Duration::from_secs(2));
            ticks() == before
        });
    }

    pub fn log(&self) -> String {
        String::from_utf8(self.folder.read("log")).unwrap()
    }

    pub fn assert_quiet(&self) {
        let log = self.log();
        assert!(!log.contains("warning: the GPU") && !log.contains("panicked"), "{log}");
    }

    /// Asks the window to close, as its close button does. There is no window manager to do that.
    pub fn close(&self) {
        #[cfg(target_os = "linux")]
        {
            use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
            let window: u32 = self.xdotool("search --name isoterra").trim().parse().unwrap();
            let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
            let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
            let event =
                ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
            server.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
        }
    }
}

/// The metres in a pixel of the map at the start.
pub const WHOLE_ISLAND: f64 = 16_384.0 / 800.0;

/// Whether there is green land in the middle of the view, and sea in its corner.
pub fn shows_island(screen: &Picture, [width, height]: [usize; 2]) -> bool {
    let spots =
        (0..400).map(|index| screen.rgb(340 + (width - 340) * (10 + index % 20) / 40, height * (10 + index / 20) / 40));
    let [red, _, blue] = screen.rgb(width - 5, height - 5);
    spots.filter(|[_, green, blue]| green > blue).count() > 100 && blue > red.saturating_add(30)
}
