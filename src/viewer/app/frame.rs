//! Draws one frame, and decides when the next is due.

use isoterra_render::Stats;
use web_time::{Duration, Instant};
use winit::window::Window;

use super::App;
use crate::viewer::{
    area::Area, input::Held, pace::Detail, painter::Pace, screen::Unavailable, shell::Shell, tending::session::Session,
};

/// The view is at rest this many seconds after its last change.
const REST_SECONDS: f64 = 0.35;
/// Waves move for this long after the last change, and then drawing stops, unless something is on fire.
const WAVE_SECONDS: f64 = 8.0;
/// A key that is only tapped moves the view as far as if it were held this long.
const TAP_SECONDS: f64 = 0.05;
/// A walker keeps its speed down to frames of this many seconds, and does not leap after a longer one.
const LONGEST_WALK_FRAME: f64 = 0.5;
/// The wait for a surface that is not ready, or for a browser to show the frame that was just drawn.
const SHORT_WAIT: Duration = Duration::from_millis(40);

impl<S: Shell> App<S> {
    pub(super) fn pace(&self, resting: bool) -> Pace {
        // The first picture is the one that comes soonest.
        let resting = resting && self.model.devices.gpu_has_drawn;
        let automatic = if resting { self.governor.resting() } else { self.governor.moving() };
        Pace { detail: self.model.state.quality.map_or(automatic, Detail::full), resting, time: self.time }
    }

    pub(super) fn frame(&mut self, window: &Window) {
        let (start, last) = (Instant::now(), self.running_since.take());
        let has_nowhere_to_draw = self.screen.is_none() && !S::HAS_CPU_MAP;
        if self.hidden || self.closing || has_nowhere_to_draw || !self.check_device() {
            return;
        }
        // A browser queues frames without limit. A software driver would fall seconds behind, and
        // a digest would wait behind them all.
        if self.screen.as_ref().is_some_and(|(screen, _)| screen.is_behind(self.digesting)) {
            self.running_since = last;
            return window.request_redraw();
        }
        let seconds = last.map_or(0.0, |last| (start - last).as_secs_f64());
        let size = self.shell.size(window);
        let size = self.screen.as_ref().map_or(size, |(screen, _)| screen.fit(size));
        self.take_input(window, size, seconds);

        let still_for = self.changed_at.elapsed().as_secs_f64();
        let pace = self.pace(still_for >= REST_SECONDS);
        match self.draw(window, size, pace) {
            Ok(stats) => self.model.stats = stats,
            Err(Unavailable::Hidden) => return,
            Err(Unavailable::TryAgain) => {
                self.wake_at = Some(start + SHORT_WAIT);
                return;
            }
            Err(Unavailable::Lost) => return self.restart_screen(),
        }
        if !self.check_device() {
            return;
        }
        self.model.frame_seconds = if last.is_some() { seconds } else { start.elapsed().as_secs_f64() };
        if self.model.stats.settled {
            self.open_at = self.open_at.map(|due| due.min(start + SHORT_WAIT));
            self.attempts = if self.model.devices.gpu_has_drawn { 0 } else { self.attempts };
        }
        self.schedule(start, seconds, still_for, pace);
        self.wake_at = self.wake_at.into_iter().chain(self.shell.wake_at()).min();
    }

    /// Runs the controls and the held keys, `seconds` after the last frame.
    fn take_input(&mut self, window: &Window, size: [u32; 2], seconds: f64) {
        // The controls must show whatever has arrived since the last frame.
        self.model.refresh();
        let mut area = Area { origin: [0; 2], size };
        for command in self.shell.lay_out(window, &self.model, self.input.aim, &mut area) {
            self.command(command);
        }
        self.model.area = area;
        let held = self.input.held();
        // The first frame after a rest has no time of its own.
        let seconds = if seconds > 0.0 { seconds } else { 1.0 / 120.0 };
        let held_for = if self.input.take_taps() { seconds.max(TAP_SECONDS) } else { seconds };
        if held != Held::default() {
            self.model.hold(held, held_for.min(0.1));
            self.mark_changed();
        }
        // A walker gets only the time that has passed, since a referee holds its steps to the clock.
        if self.model.walk_on(held, seconds.min(LONGEST_WALK_FRAME)) {
            self.mark_changed();
        }
        self.refresh();
    }

    fn draw(&mut self, window: &Window, size: [u32; 2], pace: Pace) -> Result<Stats, Unavailable> {
        let Some((screen, painter)) = &mut self.screen else { return Ok(self.shell.draw_without_gpu(&self.model)) };
        let (frame, view) = screen.acquire(size)?;
        let mut stats = painter.draw(&self.model, pace, &view);
        self.shell.decorate(&view);
        window.pre_present_notify();
        screen.present(frame);
        self.model.devices.gpu_has_drawn = screen.has_drawn();
        stats.settled &= screen.has_drawn();
        Ok(stats)
    }

    /// Decides when the next frame is due, if one is.
    fn schedule(&mut self, start: Instant, seconds: f64, still_for: f64, pace: Pace) {
        let (model, keeps_up) = (&self.model, self.governor.moving() == self.governor.resting());
        let is_burning = model.session.as_ref().and_then(Session::board).is_some_and(|board| board.is_burning);
        let waves = !model.is_map() && keeps_up && model.busy.is_none() && (still_for < WAVE_SECONDS || is_burning);
        if !model.is_map() && seconds > 0.0 && (!pace.resting || keeps_up) {
            self.governor.observe(seconds);
        }
        if waves || !model.stats.settled || self.input.held() != Held::default() || still_for < 0.1 {
            self.time += seconds.clamp(1.0 / 240.0, 0.5);
            self.running_since = Some(start);
            self.redraw();
        } else if !pace.resting {
            self.wake_at = Some(self.changed_at + Duration::from_secs_f64(REST_SECONDS));
        }
    }
}
