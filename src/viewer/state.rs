//! What the viewer shows, and every action that changes it. No I/O, clock or GPU is used here.

use super::request::Resolved;
use crate::{
    Code, Day, InputError, Param, Params, Preset, Seed, Zone,
    render::{Quality, Sun},
};

/// The worlds that are kept, so that going back generates nothing.
pub(crate) const RECENT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    A,
    B,
}

/// One of the worlds on screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub code: Code,
    /// The seed as it was typed, or its digits.
    pub text: String,
    /// The day, if this is a day's world.
    pub day: Option<Day>,
    /// Whether the GPU should make it, where there is one.
    pub prefers_gpu: bool,
}

impl Side {
    pub fn new(Resolved { code, day }: Resolved, typed: Option<&str>, prefers_gpu: bool) -> Self {
        // Numbers and share codes are shown as digits. Other text stays as it was typed.
        let words = typed.map(str::trim).filter(|text| text.parse::<Seed>().is_ok() && text.parse::<i64>().is_err());
        Self { code, text: words.map_or_else(|| code.seed.to_string(), str::to_owned), day, prefers_gpu }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// A number, any text or a share code.
    Type(Which, String),
    /// Turns the dial that is so many places from the right, up or down.
    Roll {
        side: Which,
        place: u32,
        up: bool,
    },
    /// Any random number. The seed is its last four digits.
    Dice(Which, u32),
    /// Today's world in a zone, at an instant.
    Today {
        zone: String,
        now: i64,
    },
    Revisit(Code),
    Preset(Preset),
    Param(Param, u32),
    ShowBefore(bool),
    Compare(bool),
    PreferGpu(Which, bool),
    ShowDifference(bool),
    ShowMap(bool),
    Fly(bool),
    Sun(Sun),
    /// `None` is automatic.
    Quality(Option<Quality>),
    ShowLevels(bool),
    ShowOverlay(bool),
    Pin(bool),
    Dismiss,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub a: Side,
    pub b: Option<Side>,
    pub zone: Zone,
    /// The parameters from before the sliders moved.
    pub baseline: Params,
    pub before: bool,
    pub difference: bool,
    pub map: bool,
    pub flying: bool,
    pub sun: Sun,
    pub quality: Option<Quality>,
    pub levels: bool,
    pub overlay: bool,
    pub pinned: Option<Code>,
    /// The latest first.
    pub recent: Vec<Code>,
    pub notice: Option<Notice>,
    /// The slider that the last action moved. One drag leaves one recent world.
    sliding: Option<Param>,
}

impl State {
    pub fn new(a: Side) -> Self {
        Self {
            baseline: a.code.params,
            recent: vec![a.code],
            a,
            b: None,
            zone: Zone::default(),
            before: false,
            difference: false,
            map: false,
            flying: false,
            sun: Sun::default(),
            quality: None,
            levels: false,
            overlay: false,
            pinned: None,
            notice: None,
            sliding: None,
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.a).chain(&self.b)
    }

    /// The world that a side has on screen.
    pub fn shown(&self, side: &Side) -> Code {
        if self.before { Code::new(side.code.seed, self.baseline) } else { side.code }
    }

    pub fn report(&mut self, outcome: Result<String, String>) {
        self.notice = Some(Notice { is_error: outcome.is_err(), text: outcome.unwrap_or_else(|text| text) });
    }

    /// Input that is refused changes nothing but the notice.
    pub fn apply(&mut self, action: Action) {
        let sliding = if let Action::Param(param, _) = action { Some(param) } else { None };
        let last = self.a.code;
        if let Err(error) = self.change(action) {
            return self.report(Err(error.to_string()));
        }
        if sliding.is_some() && sliding == self.sliding {
            self.recent.retain(|code| *code != last);
        }
        self.sliding = sliding;
        self.remember();
    }

    pub fn remember(&mut self) {
        self.recent.retain(|code| *code != self.a.code);
        self.recent.insert(0, self.a.code);
        self.recent.truncate(RECENT);
    }

    fn side(&self, which: Which) -> &Side {
        self.b.as_ref().filter(|_| which == Which::B).unwrap_or(&self.a)
    }

    fn open(&mut self, which: Which, code: Code, day: Option<Day>, typed: Option<&str>) {
        let side = Side::new(Resolved { code, day }, typed, self.side(which).prefers_gpu);
        self.notice = None;
        if which == Which::B {
            self.map |= self.b.is_none();
            self.b = Some(side);
        } else {
            if code.params != self.a.code.params {
                (self.baseline, self.before) = (code.params, false);
            }
            self.a = side;
        }
    }

    fn open_seed(&mut self, which: Which, seed: Seed) {
        self.open(which, Code::new(seed, self.side(which).code.params), None, None);
    }

    /// Parameters change on both sides, so that a comparison stays one of seeds.
    fn change_params(&mut self, change: impl Fn(Params) -> Result<Params, InputError>) -> Result<(), InputError> {
        for side in std::iter::once(&mut self.a).chain(&mut self.b) {
            side.code.params = change(side.code.params)?;
        }
        self.before = false;
        Ok(())
    }

    fn change(&mut self, action: Action) -> Result<(), InputError> {
        match action {
            Action::Type(Which::B, text) if text.trim().is_empty() => return self.change(Action::Compare(false)),
            Action::Type(which, text) => {
                self.open(which, Code::from_seed_or_code(&text, self.a.code.params)?, None, Some(&text))
            }
            Action::Roll { side, place, up } => {
                let (seed, unit) = (u64::from(self.side(side).code.seed.0), 10_u64.pow(place.min(9)));
                let digit = seed / unit % 10;
                let rolled = seed - digit * unit + (digit + if up { 1 } else { 9 }) % 10 * unit;
                self.open_seed(side, Seed(rolled.try_into().map_err(|_| InputError::SeedOutOfRange)?));
            }
            Action::Dice(which, random) => {
                // The dice never land on the seed that is showing.
                let seed = random % 10_000;
                self.open_seed(
                    which,
                    Seed(if seed == self.side(which).code.seed.0 { (seed + 1) % 10_000 } else { seed }),
                );
            }
            Action::Today { zone, now } => {
                let zone: Zone = if zone.trim().is_empty() { Zone::default() } else { zone.parse()? };
                let day = zone.day_at(now)?;
                self.zone = zone;
                self.open(Which::A, Code::new(day.seed(), self.a.code.params), Some(day), None);
            }
            Action::Revisit(code) => self.open(Which::A, code, None, None),
            Action::Preset(preset) => {
                self.change_params(|_| Ok(preset.params()))?;
                self.baseline = preset.params();
            }
            Action::Param(param, value) => self.change_params(|params| params.with(param, value))?,
            Action::ShowBefore(before) => self.before = before,
            Action::Compare(true) if self.b.is_none() => (self.b, self.map) = (Some(self.a.clone()), true),
            Action::Compare(true) => {}
            Action::Compare(false) => (self.b, self.difference) = (None, false),
            Action::PreferGpu(Which::A, gpu) => self.a.prefers_gpu = gpu,
            Action::PreferGpu(Which::B, gpu) => self.b.iter_mut().for_each(|side| side.prefers_gpu = gpu),
            Action::ShowDifference(shown) => {
                self.difference = shown && self.b.is_some();
                self.map |= self.difference;
            }
            Action::ShowMap(map) => (self.map, self.difference) = (map, self.difference && map),
            Action::Fly(flying) => (self.flying, self.map, self.difference) = (flying, false, false),
            Action::Sun(sun) => {
                self.sun = Sun { azimuth: sun.azimuth.rem_euclid(360.0), elevation: sun.elevation.clamp(1.0, 89.0) }
            }
            Action::Quality(quality) => self.quality = quality,
            Action::ShowLevels(shown) => self.levels = shown,
            Action::ShowOverlay(shown) => self.overlay = shown,
            Action::Pin(pinned) => self.pinned = pinned.then(|| self.shown(&self.a)),
            Action::Dismiss => self.notice = None,
        }
        self.flying &= !self.map;
        Ok(())
    }
}

/// Reads `auto` or a quality's name.
pub(crate) fn parse_quality(text: &str) -> Result<Option<Quality>, InputError> {
    let choices = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
    crate::world::params::by_name("quality", text, choices.into_iter(), quality_name)
}

pub(crate) fn quality_name(quality: Option<Quality>) -> &'static str {
    quality.map_or("auto", Quality::name)
}
