//! Each day's island, which both games share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use isoterra::{Cpu, Day, Ground, Preset, World};
use tokio::sync::OnceCell;

use crate::{
    panorama::Relief,
    race::{Barriers, Course},
    refusal::Error,
};

/// Today's is kept, and yesterday's for the games that began before midnight.
const DAYS_KEPT: usize = 2;
/// Over a square kilometre of the ground that runs are replayed on, which holds a course.
const GROUND_BYTES: usize = 16 << 20;

pub struct Island {
    pub day: Day,
    pub world: World,
    /// What runs are replayed on.
    pub ground: Ground,
    /// The course as the database has it.
    pub course: OnceCell<Course>,
    pub barriers: OnceCell<Barriers>,
    relief: OnceLock<Relief>,
}

impl Island {
    pub fn new(day: Day) -> Self {
        let world = World::new(day.seed(), Preset::Wild);
        let ground = Ground::for_walkers(&world).with_cache_bytes(GROUND_BYTES);
        Self { day, ground, world, course: OnceCell::new(), barriers: OnceCell::new(), relief: OnceLock::new() }
    }

    /// The grid that panoramas are painted from. The first call takes seconds.
    pub fn relief(&self) -> &Relief {
        self.relief.get_or_init(|| Relief::of_island(&self.world))
    }
}

/// The islands in use. The oldest makes way for a new one, so no request can push out today's.
#[derive(Default)]
pub struct Islands(Mutex<BTreeMap<Day, Arc<Island>>>);

impl Islands {
    /// A day's island with its rivers made, so that asking about a place is quick.
    pub async fn get(&self, day: Day) -> Result<Arc<Island>, Error> {
        let island = self.find_or_add(day);
        if !island.world.is_prepared() {
            let world = island.world.clone();
            // A world makes its rivers once, however many threads ask.
            tokio::task::spawn_blocking(move || Cpu::new().prepare(&world)).await?;
        }
        Ok(island)
    }

    fn find_or_add(&self, day: Day) -> Arc<Island> {
        let mut islands = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if islands.len() == DAYS_KEPT && !islands.contains_key(&day) {
            islands.pop_first();
        }
        islands.entry(day).or_insert_with(|| Island::new(day).into()).clone()
    }
}
