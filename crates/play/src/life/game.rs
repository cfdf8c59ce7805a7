//! `Life`: an ecosystem that is tied to a clock, tended within a budget, and can be rebuilt from its log.

use std::fmt;

use isoterra_core::{CostError, Digest, InputError, Position, World};

use super::{
    ledger::{EFFORT_TICKS, Ledger, MOST_ACTIONS},
    record::Record,
    stage::{ForestKind, Stage},
    ticker::Ticker,
};
use crate::ecosystem::{
    care::Care,
    state::Ecosystem,
    weather::{DAY, HOUR},
};

/// One action in a life's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Deed {
    /// The ticks that had passed when it was done.
    pub tick: u32,
    /// What was done.
    pub care: Care,
    /// Where.
    pub at: Position,
}

/// One generation of a tended island. The clock is an argument, in whole seconds since 1970.
///
/// ```
/// # mod isoterra { pub use {isoterra_backend::*, isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Backend, Care, Cpu, Life, Stage, World};
///
/// # pollster::block_on(async {
/// let (world, backend, noon) = (World::default(), Backend::Cpu(Cpu::new()), 1_800_014_400);
/// let mut life = Life::new(&world, noon)?;
/// while let Some(place) = life.best_place(Care::Plant).filter(|_| life.actions() > 0) {
///     life.act(Care::Plant, place)?;
/// }
/// let sent = life.to_bytes();
///
/// // Four hours later, on a server.
/// let mut life = Life::from_bytes(&sent)?;
/// assert_eq!(life.catch_up(&backend, noon + 4 * 3600).await?.ticks, 240);
/// assert_eq!((life.stage(), life.actions()), (Stage::Meadow, 3));
/// life.check(&backend).await?;
/// # Ok::<(), isoterra::FillError>(()) }).unwrap();
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Life {
    pub(super) ecosystem: Ecosystem,
    pub(super) generation: u32,
    /// The instant that the ecosystem's tick belongs to.
    pub(super) instant: i64,
    pub(super) ledger: Ledger,
    pub(super) log: Vec<Deed>,
}

const TICK_SECONDS: i64 = Ecosystem::TICK_SECONDS as i64;

/// Refuses an instant so far out that arithmetic on it could overflow. Real clocks are far inside this.
pub(super) fn sound_instant(seconds: i64) -> Result<i64, InputError> {
    if seconds.unsigned_abs() < 1 << 48 { Ok(seconds) } else { Err(InputError::Instant) }
}

impl Life {
    /// The most actions that can be saved up.
    pub const MOST_ACTIONS: u32 = MOST_ACTIONS;
    /// [`Life::catch_up`] takes a longer absence than this many days for a clock that is wrong.
    pub const LONGEST_ABSENCE_DAYS: u32 = 90;

    /// [`Life::check`] refuses a life that claims more days than this, which is ten years.
    pub const LONGEST_CHECK_DAYS: u32 = 3_653;

    /// The first generation, bare, with a store of seed and a full budget.
    pub fn new(world: &World, now: i64) -> Result<Self, InputError> {
        Self::begin(Ecosystem::new(world)?, 1, now)
    }

    #[doc(hidden)]
    pub fn begin(ecosystem: Ecosystem, generation: u32, now: i64) -> Result<Self, InputError> {
        Ok(Self { ecosystem, generation, instant: sound_instant(now)?, ledger: Ledger::new(), log: Vec::new() })
    }

    fn reborn(&self, generation: u32, now: i64) -> Result<Self, InputError> {
        Self::begin(Ecosystem::bare(self.ecosystem.habitat.clone()), generation, now)
    }

    /// Begins the next generation at `now`. Nothing else is kept, and no time before `now` is owed to it.
    pub fn reset(&mut self, now: i64) -> Result<(), InputError> {
        *self = self.reborn(self.generation.saturating_add(1), now)?;
        Ok(())
    }

    /// The whole ticks between its instant and `now`. None is due to a dead island, or from a clock that has gone back.
    pub fn ticks_due(&self, now: i64) -> u32 {
        let ticks = now.saturating_sub(self.instant) / TICK_SECONDS;
        if self.is_alive() { ticks.clamp(0, self.ecosystem.ticks_left().into()) as u32 } else { 0 }
    }

    /// [`Life::ticks_due`], unless they are more than [`Life::LONGEST_ABSENCE_DAYS`].
    #[doc(hidden)]
    pub fn likely_ticks_due(&self, now: i64) -> Result<u32, InputError> {
        let ticks = self.ticks_due(now);
        if ticks > Self::LONGEST_ABSENCE_DAYS * DAY { Err(InputError::long_absence(ticks / DAY)) } else { Ok(ticks) }
    }

    /// Lives through the ticks that are due, and returns what happened in them.
    ///
    /// After more than [`Life::LONGEST_ABSENCE_DAYS`] it does nothing and returns [`InputError::LongAbsence`].
    /// Ask the player then, and call [`Life::live`] or [`Life::skip_to`].
    pub async fn catch_up<B: Ticker>(&mut self, backend: &B, now: i64) -> Result<Record, B::Error> {
        self.live(backend, self.likely_ticks_due(now)?).await
    }

    /// Lives through some ticks, or until it dies, and moves its instant on by as many. Any split of
    /// them gives the same life, so call it a part at a time to show progress.
    pub async fn live<B: Ticker>(&mut self, backend: &B, ticks: u32) -> Result<Record, B::Error> {
        let (before, mut left) = (self.ledger.lifetime, ticks.min(self.ecosystem.ticks_left()));
        while left > 0 && self.is_alive() {
            let leg = left.min(HOUR - self.tick() % HOUR);
            let events = backend.run_ticks(&mut self.ecosystem, leg).await?;
            self.ledger.pass(leg, events);
            self.instant += TICK_SECONDS * i64::from(leg);
            left -= leg;
            if self.tick().is_multiple_of(HOUR) {
                self.ledger.strike_hour(&self.ecosystem.census());
            }
        }
        Ok(self.ledger.lifetime.since(&before))
    }

    /// Moves its instant on to `now` as if it had slept, with no tick and no effort. It moves it back only
    /// if [`Life::is_far_ahead_of`] that, which frees a life from a wrong clock that it was once left with.
    pub fn skip_to(&mut self, now: i64) -> Result<(), InputError> {
        if sound_instant(now)? > self.instant || self.is_far_ahead_of(now) {
            self.instant = now;
        }
        Ok(())
    }

    /// The same life with its tick at `now`, for a sped-up copy that has run ahead of the clock.
    #[doc(hidden)]
    pub fn at_instant(&self, now: i64) -> Self {
        Self { instant: now, ..self.clone() }
    }

    /// Whether its instant is more than [`Life::LONGEST_ABSENCE_DAYS`] after `now`.
    pub fn is_far_ahead_of(&self, now: i64) -> bool {
        self.instant.saturating_sub(now) > i64::from(Self::LONGEST_ABSENCE_DAYS * DAY) * TICK_SECONDS
    }

    /// Tends the island at its present tick, and returns how many cells had need of it. An action that
    /// is refused costs nothing.
    pub fn act(&mut self, care: Care, at: Position) -> Result<u32, InputError> {
        self.ledger.allow(care)?;
        let helped = self.ecosystem.tend(care, at)?;
        self.ledger.spend(care);
        self.log.push(Deed { tick: self.tick(), care, at });
        Ok(helped)
    }

    /// Rebuilds it from its log alone, and returns [`InputError::EditedSave`] if that gives anything else.
    /// It takes as long as living through [`Life::tick`] ticks does, and refuses more than [`Life::LONGEST_CHECK_DAYS`].
    pub async fn check<B: Ticker>(&self, backend: &B) -> Result<(), B::Error> {
        self.check_within(backend, Self::LONGEST_CHECK_DAYS).await
    }

    /// [`Life::check`] with another limit. A server gives the days since it saw this life begin.
    pub async fn check_within<B: Ticker>(&self, backend: &B, most_days: u32) -> Result<(), B::Error> {
        self.check_in_slices(backend, most_days, |_| Ok::<_, B::Error>(())).await
    }

    /// [`Life::check_within`], which tells `progress` of the ticks that are done, and stops if that fails.
    #[doc(hidden)]
    pub async fn check_in_slices<B: Ticker, E: From<B::Error>>(
        &self,
        backend: &B,
        most_days: u32,
        progress: impl Fn(u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let edited = || E::from(B::Error::from(InputError::EditedSave));
        let days = self.tick().div_ceil(DAY);
        if days > most_days {
            return Err(B::Error::from(CostError::Replay { days, limit: most_days }.into()).into());
        }
        let mut rebuilt = self.reborn(self.generation, 0).map_err(B::Error::from)?;
        let stops = self.log.iter().map(|deed| (deed.tick, Some(deed))).chain([(self.tick(), None)]);
        for (tick, deed) in stops {
            while rebuilt.tick() < tick.min(self.tick()) && rebuilt.is_alive() {
                rebuilt.live(backend, (tick - rebuilt.tick()).min(HOUR)).await?;
                progress(rebuilt.tick())?;
            }
            if let Some(deed) = deed {
                rebuilt.act(deed.care, deed.at).map_err(|_| edited())?;
            }
        }
        rebuilt.instant = self.instant;
        if rebuilt == *self { Ok(()) } else { Err(edited()) }
    }

    /// The fingerprint of its cells, stage, budget and counters. It leaves out the instant and the generation.
    pub fn digest(&self) -> Digest {
        self.ecosystem.digest().then(&self.ledger.to_bytes())
    }

    /// The island itself.
    pub fn ecosystem(&self) -> &Ecosystem {
        &self.ecosystem
    }

    /// The ticks that this generation has lived.
    pub fn tick(&self) -> u32 {
        self.ecosystem.tick()
    }

    /// The instant that its tick belongs to. That of a dead island is when it died.
    pub fn instant(&self) -> i64 {
        self.instant
    }

    /// 1, and one more for each reset.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// False once it has had neither living cover nor seed for a whole day. It then keeps its record, and time stops.
    pub fn is_alive(&self) -> bool {
        self.ledger.is_alive()
    }

    /// The hours until it dies, if it has neither living cover nor seed.
    pub fn hours_to_live(&self) -> Option<u32> {
        (self.ledger.barren_counts > 0).then(|| Ledger::FATAL_COUNTS - self.ledger.barren_counts)
    }

    /// The furthest stage that it has reached.
    pub fn stage(&self) -> Stage {
        self.ledger.stage
    }

    /// What it has become, once it is an old forest.
    pub fn kind(&self) -> Option<ForestKind> {
        self.ledger.kind
    }

    /// The actions that the budget allows now. One comes back every 80 ticks.
    pub fn actions(&self) -> u32 {
        self.ledger.effort / EFFORT_TICKS
    }

    /// The ticks until the budget allows one more, unless it is full.
    pub fn next_action_in(&self) -> Option<u32> {
        (self.actions() < MOST_ACTIONS).then(|| EFFORT_TICKS - self.ledger.effort % EFFORT_TICKS)
    }

    /// The bags of seed in store.
    pub fn seed(&self) -> u32 {
        self.ledger.seed
    }

    /// The counters since it entered its stage.
    pub fn this_stage(&self) -> Record {
        self.ledger.this_stage
    }

    /// The totals of this generation.
    pub fn lifetime(&self) -> Record {
        self.ledger.lifetime
    }

    /// Every action of this generation, in order.
    pub fn log(&self) -> &[Deed] {
        &self.log
    }
}

impl fmt::Debug for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Life(generation {}, at {}, {:?}, {:?})", self.generation, self.instant, self.ledger, self.ecosystem)
    }
}
