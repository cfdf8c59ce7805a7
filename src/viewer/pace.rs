//! How much work a frame may do: the automatic quality, and the tiles to make.

use crate::render::Quality;

/// A quality, and the share of the window's resolution that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detail {
    pub quality: Quality,
    pub scale: f64,
}

impl Detail {
    pub const fn full(quality: Quality) -> Self {
        Self { quality, scale: 1.0 }
    }
}

const LADDER: [Detail; 7] = [
    Detail { quality: Quality::Low, scale: 0.4 },
    Detail { quality: Quality::Low, scale: 0.6 },
    Detail { quality: Quality::Low, scale: 0.85 },
    Detail { quality: Quality::Medium, scale: 0.65 },
    Detail { quality: Quality::Medium, scale: 0.8 },
    Detail::full(Quality::Medium),
    Detail::full(Quality::High),
];
/// Where hardware starts, and the least that a still view is drawn at.
const DEFAULT_RUNG: usize = 5;
/// Frames are judged by the median of this many, or of half a second's worth.
const WINDOW: usize = 15;
/// A frame this long has missed 60 fps.
const SLOW_SECONDS: f64 = 0.0195;
/// Vertical sync hides spare time, so a rung is tried after this many good windows.
const FIRST_PATIENCE: u32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Governor {
    rung: usize,
    frames: Vec<f64>,
    good_windows: u32,
    /// It doubles each time a rung proves too slow, so the picture does not pulse.
    patience: u32,
}

impl Governor {
    pub fn new(is_software: bool) -> Self {
        Self {
            rung: if is_software { 0 } else { DEFAULT_RUNG },
            frames: Vec::new(),
            good_windows: 0,
            patience: FIRST_PATIENCE,
        }
    }

    /// For a view that is moving.
    pub fn moving(&self) -> Detail {
        LADDER[self.rung]
    }

    /// For a view that has come to rest, and is drawn only once.
    pub fn resting(&self) -> Detail {
        LADDER[self.rung.max(DEFAULT_RUNG)]
    }

    /// Notes the time between two frames that were drawn with [`Governor::moving`].
    pub fn observe(&mut self, seconds: f64) {
        self.frames.push(seconds);
        if self.frames.len() < WINDOW && (self.frames.len() < 3 || self.frames.iter().sum::<f64>() < 0.5) {
            return;
        }
        self.frames.sort_by(f64::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.good_windows += 1;
        if median > SLOW_SECONDS {
            if self.rung > 0 {
                self.patience = (2 * self.patience).min(32 * FIRST_PATIENCE);
            }
            self.rung = self.rung.saturating_sub(if median > 3.0 * SLOW_SECONDS { 2 } else { 1 });
            self.good_windows = 0;
        } else if self.good_windows >= self.patience {
            (self.rung, self.good_windows) = ((self.rung + 1).min(LADDER.len() - 1), 0);
        }
    }
}

/// The tiles to make for one view of one frame.
pub(crate) fn tile_budget(on_gpu: bool, is_software: bool, resting: bool) -> u32 {
    match (on_gpu, is_software, resting) {
        (true, false, false) => 6,
        (true, false, true) => 16,
        // A software frame is slow in itself, so at rest it is better to draw few of them.
        (_, true, true) => 32,
        (false, false, true) => 3,
        _ => 1,
    }
}
