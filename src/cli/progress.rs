//! A progress bar for long work, and Ctrl-C as a request to stop.

use std::{
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) struct Progress(ProgressBar);

impl Progress {
    /// From now on, Ctrl-C makes [`Progress::set`] return false.
    pub fn new(label: String, total: u64) -> Self {
        static HANDLER: Once = Once::new();
        // This declines if a signal is ignored, as under nohup. Without a handler a signal still
        // ends the program, and no finished file is harmed.
        HANDLER.call_once(|| _ = ctrlc::try_set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)));
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta} left").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(label).with_finish(ProgressFinish::AndClear))
    }

    /// Whether to go on.
    pub fn set(&self, done: u64) -> bool {
        if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.set_position(done);
        !INTERRUPTED.load(Ordering::Relaxed)
    }

    /// Keeps the bar out of the way while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
