//! How much work a frame may do: the automatic quality, and the tiles to make.

use isoterra_core::math::sorting::{rank_of, sort_by_rank};
use isoterra_render::Quality;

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
/// The frame time that is aimed for: 60 fps.
const TARGET_SECONDS: f64 = 1.0 / 60.0;
/// Frame times within this factor of each other count as the same.
const TOLERANCE: f64 = 1.17;
/// No display is slower than this, even in a low-power mode.
const SLOWEST_DISPLAY_SECONDS: f64 = 1.0 / 20.0;
/// A display that was found slow is tried again after this many windows, since low-power modes end.
const DISPLAY_PATIENCE: u32 = 480;
/// Vertical sync hides spare time, so a rung is tried after this many good windows.
const FIRST_PATIENCE: u32 = 8;

/// Chooses the most detail at which the device keeps up with its display.
#[derive(Clone, Debug)]
pub(crate) struct Governor {
    rung: usize,
    frames: Vec<f64>,
    good_windows: u32,
    /// It doubles each time a rung proves too slow, so the picture does not pulse.
    patience: u32,
    /// The shortest frame that the display is known to allow, and no less than the target.
    period: f64,
    /// While frames are slow: the highest rung at which they took as long as they do now, and how long that is.
    plateau: Option<(usize, f64)>,
    /// The windows since the display was found to be slower than the target.
    slow_display_windows: u32,
}

impl Governor {
    pub fn new(is_software: bool) -> Self {
        Self {
            rung: if is_software { 0 } else { DEFAULT_RUNG },
            frames: Vec::new(),
            good_windows: 0,
            patience: FIRST_PATIENCE,
            period: TARGET_SECONDS,
            plateau: None,
            slow_display_windows: 0,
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
        sort_by_rank(&mut self.frames, |seconds| [rank_of(*seconds), 0]);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.judge(median);
    }

    /// Moves on the ladder, given the median of a window of frames.
    fn judge(&mut self, median: f64) {
        // A frame cannot be shorter than the display's period, so a short one means that the display has sped up.
        if median * TOLERANCE < self.period {
            self.period = median.max(TARGET_SECONDS);
        }
        self.slow_display_windows += u32::from(self.period > TARGET_SECONDS * TOLERANCE);
        if self.slow_display_windows > DISPLAY_PATIENCE {
            // One window with the least work shows whether it is still so. If it is, the rung comes back.
            *self = Self { rung: 0, plateau: Some((self.rung, self.period)), ..Self::new(false) };
            return;
        }
        if median <= self.period * TOLERANCE {
            self.plateau = None;
            return self.climb_patiently();
        }
        let is_level = |(_, seconds): &(usize, f64)| median * TOLERANCE > *seconds && median < seconds * TOLERANCE;
        let (top, _) = *self.plateau.insert(self.plateau.filter(is_level).unwrap_or((self.rung, median)));
        if self.rung > 0 {
            self.rung = self.rung.saturating_sub(if median > 3.0 * self.period * TOLERANCE { 2 } else { 1 });
            self.patience = (2 * self.patience).min(32 * FIRST_PATIENCE);
            self.good_windows = 0;
        } else if median > SLOWEST_DISPLAY_SECONDS * TOLERANCE {
            self.good_windows = 0;
        } else if top > 0 {
            // Less work made frames no shorter, so it is the display that sets their pace.
            *self = Self { rung: top, period: median, ..Self::new(false) };
        } else {
            // Only a try at more work can tell a slow display from a slow GPU.
            self.plateau = None;
            self.climb_patiently();
        }
    }

    fn climb_patiently(&mut self) {
        self.good_windows += 1;
        if self.good_windows >= self.patience {
            self.rung = (self.rung + 1).min(LADDER.len() - 1);
            self.good_windows = 0;
        }
    }
}

/// The tiles to make for one view of one frame.
pub(crate) fn tile_budget(quality: Quality, on_gpu: bool, is_software: bool, resting: bool) -> u32 {
    match (on_gpu, is_software, resting) {
        // A tile takes an integrated GPU about half a millisecond.
        (true, false, false) if quality < Quality::High => 2,
        (true, false, false) => 6,
        (true, false, true) => 16,
        // A software frame is slow in itself, so at rest it is better to draw few of them.
        (_, true, true) => 32,
        (false, false, true) => 3,
        _ => 1,
    }
}
