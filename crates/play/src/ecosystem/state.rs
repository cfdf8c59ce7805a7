//! `Ecosystem`: the state of every cell at one tick, and the ways to read it and to move it on.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use isoterra_core::{Cpu, Digest, InputError, Position, World};

use super::{
    care::Care,
    cell::{Cell, PLANES},
    census::{Census, Events},
    habitat::Habitat,
    layout::{self, PLANE, SIDE},
    parcel::Parcel,
    rules,
    sky::Sky,
    sweep,
    weather::Weather,
};

/// The water in the soil at tick 0.
const FIRST_SOIL: i32 = 3_000;

/// An island's soil, streams, snow, plants and fires, which are the same on every machine after any ticks.
///
/// It has no clock, budget or goal. [`Life`](crate::Life) is the game that adds those.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Care, Ecosystem, Vegetation, World};
///
/// let world = World::default();
/// let mut island = Ecosystem::new(&world)?;
/// let wood = world.position(1900.0, -4700.0)?;
/// island.tend(Care::Plant, wood)?;
///
/// let mut by_steps = island.clone();
/// (0..120).for_each(|_| _ = by_steps.advance(1));
/// island.advance(120);
/// assert_eq!(island.digest(), by_steps.digest());
/// assert_eq!(island.parcel(wood).map(|parcel| parcel.vegetation), Some(Vegetation::Grass));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct Ecosystem {
    #[doc(hidden)]
    pub habitat: Arc<Habitat>,
    tick: u32,
    /// The planes of words, one after another.
    #[doc(hidden)]
    pub cells: Vec<i32>,
    /// Where the next tick is written. It is empty until there has been one.
    next: Vec<i32>,
    /// A number that no other state in this program has, for the caches of what is drawn from it.
    #[doc(hidden)]
    pub revision: usize,
}

fn new_revision() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Ecosystem {
    /// The cells along each side of the grid, which spans the island's square.
    pub const SIDE: u32 = SIDE as u32;
    /// The seconds that a tick stands for.
    pub const TICK_SECONDS: u32 = 60;

    /// A bare island at tick 0. Surveying the world takes some hundredths of a second, and clones share that work.
    ///
    /// It refuses an endless world, and one in which nothing could grow.
    pub fn new(world: &World) -> Result<Self, InputError> {
        Ok(Self::bare(Habitat::new(world)?.into()))
    }

    pub(crate) fn bare(habitat: Arc<Habitat>) -> Self {
        let words = Cell { soil: FIRST_SOIL, ..Cell::unpack([0; PLANES]) }.pack();
        Self::from_words(habitat.clone(), 0, words.into_iter().flat_map(|word| habitat.land.iter().map(move |_| word)))
    }

    /// The state at a tick, from what [`Ecosystem::words`] gave.
    pub(super) fn from_words(habitat: Arc<Habitat>, tick: u32, words: impl Iterator<Item = i32>) -> Self {
        let mut cells = vec![0; PLANES * PLANE];
        let places = (0..PLANES).flat_map(|plane| habitat.land.iter().map(move |index| plane * PLANE + index));
        places.zip(words).for_each(|(place, word)| cells[place] = word);
        Self { habitat, tick, cells, next: Vec::new(), revision: new_revision() }
    }

    /// The words of the land, plane by plane.
    pub(crate) fn words(&self) -> Vec<i32> {
        let of_plane = |plane: usize| self.habitat.land.iter().map(move |index| self.cells[plane * PLANE + index]);
        (0..PLANES).flat_map(of_plane).collect()
    }

    /// The world that it lives on.
    pub fn world(&self) -> &World {
        &self.habitat.world
    }

    /// How many ticks it has been through.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Goes through some ticks on the caller's thread, and says what happened in them. Time stops at
    /// tick 2³² − 1, after 8,000 years. [`Backend::advance`](isoterra_backend::Backend::advance) gives the same on any backend.
    pub fn advance(&mut self, ticks: u32) -> Events {
        self.advance_on(&Cpu::new(), ticks)
    }

    #[doc(hidden)]
    pub fn advance_on(&mut self, cpu: &Cpu, ticks: u32) -> Events {
        self.run(ticks, |habitat, sky, cells, next, events| {
            sweep::by_vectors(cpu.level(), habitat, sky, cells, next, events)
        })
    }

    #[doc(hidden)]
    pub fn advance_by_reference(&mut self, ticks: u32) -> Events {
        self.run(ticks, sweep::by_cells)
    }

    fn run(&mut self, ticks: u32, sweep: impl Fn(&Habitat, &Sky, &[i32], &mut [i32], &mut Events)) -> Events {
        let mut events = Events::default();
        self.next.resize(self.cells.len(), 0);
        for _ in 0..self.ticks_left().min(ticks) {
            sweep(&self.habitat, &self.sky(0), &self.cells, &mut self.next, &mut events);
            std::mem::swap(&mut self.cells, &mut self.next);
            self.count_ticks(1);
        }
        events
    }

    pub(crate) fn ticks_left(&self) -> u32 {
        u32::MAX - self.tick
    }

    /// Notes that the cells have been taken through some ticks.
    #[doc(hidden)]
    pub fn count_ticks(&mut self, ticks: u32) {
        (self.tick, self.revision) = (self.tick + ticks, new_revision());
    }

    /// The sky of the tick that comes after so many more.
    #[doc(hidden)]
    pub fn sky(&self, ahead: u32) -> Sky {
        Sky::at(self.habitat.seed, self.tick + ahead)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn cell(&self, index: usize) -> Cell<i32> {
        Cell::unpack([self.cells[index], self.cells[PLANE + index], self.cells[2 * PLANE + index]])
    }

    pub(super) fn set_cell(&mut self, index: usize, cell: Cell<i32>) {
        cell.pack().into_iter().enumerate().for_each(|(plane, word)| self.cells[plane * PLANE + index] = word);
        self.revision = new_revision();
    }

    /// Tends the cells within [`Care::reach`] of a place, and returns how many had need of it. If none
    /// has, nothing is changed.
    pub fn tend(&mut self, care: Care, at: Position) -> Result<u32, InputError> {
        let habitat = self.habitat.clone();
        let disc =
            layout::index_at(self.world(), at).into_iter().flat_map(|centre| layout::disc(centre, care.radius()));
        let land: Vec<usize> = disc.filter(|index| habitat.niche(*index).is_land()).collect();
        let helped = land.iter().filter(|index| care.is_of_use(self.cell(**index), habitat.niche(**index))).count();
        if helped == 0 {
            return Err(care.refusal());
        }
        for index in land {
            self.set_cell(index, care.apply(self.cell(index), habitat.niche(index)));
        }
        Ok(helped as u32)
    }

    /// The time and the weather.
    pub fn weather(&self) -> Weather {
        Weather::at(self.habitat.seed, self.tick)
    }

    fn parcel_under(&self, sky: &Sky, index: usize) -> Parcel {
        let [column, row] = layout::place(index);
        let rain = rules::rain(sky, self.habitat.clouds[sky.cloud_index(column, row)]);
        Parcel::new(layout::position(self.world(), index), self.cell(index), self.habitat.niche(index), rain)
    }

    /// The cell that holds a position. `None` at sea.
    pub fn parcel(&self, at: Position) -> Option<Parcel> {
        let index = layout::index_at(self.world(), at).filter(|index| self.habitat.niche(*index).is_land())?;
        Some(self.parcel_under(&self.sky(0), index))
    }

    /// Every cell of land, by rows from the north-west.
    pub fn parcels(&self) -> impl ExactSizeIterator<Item = Parcel> {
        let sky = self.sky(0);
        self.habitat.land.iter().map(move |index| self.parcel_under(&sky, *index))
    }

    /// Counts the cells in each condition.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        for index in self.habitat.land.iter() {
            census.add(self.cell(*index), self.habitat.niche(*index));
        }
        census
    }

    /// The fingerprint of its tick and of every cell.
    pub fn digest(&self) -> Digest {
        Digest::of_bytes(&self.tick.to_le_bytes()).then(bytemuck::cast_slice(&self.words()))
    }
}

impl PartialEq for Ecosystem {
    fn eq(&self, other: &Self) -> bool {
        self.world() == other.world() && self.tick == other.tick && self.cells == other.cells
    }
}

impl Eq for Ecosystem {}

impl fmt::Debug for Ecosystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ecosystem({}, tick {}, {})", self.world().code(), self.tick, self.digest())
    }
}
