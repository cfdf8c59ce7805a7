//! Checks the living island: trials that meet every rule, and one pinned life, whole and in parts.

use isoterra_core::{Digest, Position, Stream};
use isoterra_play::{
    Care, Ecosystem, Life,
    ecosystem::{
        trial,
        weather::{DAY, HOUR},
    },
};

use super::outcome::Outcome;
use crate::{Backend, FillError};

/// The pinned life lasts two days.
const TICKS: u32 = 2 * DAY;
/// What is done to it, and where in metres.
const DEEDS: [(u32, Care, [i32; 2]); 6] = [
    (0, Care::Plant, [4352, -1792]),
    (0, Care::Plant, [-1280, 3840]),
    (0, Care::Plant, [5376, -1792]),
    (7, Care::Water, [4352, -1792]),
    (DAY, Care::Fell, [4352, -1792]),
    (1781, Care::Douse, [4352, -2304]),
];

/// The ticks that a life goes through at a time.
#[derive(Clone, Copy, Debug)]
enum Steps {
    /// All that lie between two actions.
    Jumps,
    /// Parts of any length, with a save after each.
    Saved,
    Single,
}

async fn live(island: &Ecosystem, backend: &Backend, steps: Steps, pause: &impl AsyncFn()) -> Result<Life, FillError> {
    let (mut life, mut random) = (Life::begin(island.clone(), 1, 0)?, Stream::from_state(1));
    for (tick, deed) in DEEDS.map(|(tick, care, at)| (tick, Some((care, at)))).into_iter().chain([(TICKS, None)]) {
        while life.tick() < tick && life.is_alive() {
            let part = match steps {
                Steps::Jumps => TICKS,
                Steps::Saved => 1 + random.below(8 * HOUR),
                Steps::Single => 1,
            };
            life.live(backend, part.min(tick - life.tick())).await?;
            if matches!(steps, Steps::Saved) {
                life = Life::read(&life.to_bytes(), Some(island))?;
                pause().await;
            }
        }
        if let Some((care, [x, y])) = deed {
            life.act(care, Position { x: 128 * x, y: 128 * y })?;
        }
        pause().await;
    }
    Ok(life)
}

/// Runs the trials on a backend, and gives the digest of their results.
async fn trials(island: &Ecosystem, backend: &Backend) -> Result<Digest, FillError> {
    let mut digest = Digest::EMPTY;
    for start in trial::STARTS {
        let mut state = trial::scrambled(island, start);
        let events = backend.advance(&mut state, trial::TICKS).await?;
        digest = digest.then(bytemuck::bytes_of(&[state.digest().0, events.fires, events.burnt, events.withered]));
    }
    Ok(digest)
}

/// Holds a backend to the pinned digests of the trials and of the life. The reference jumps, the
/// others go in parts with saves between, and the CPU also takes one tick at a time.
pub(super) async fn check(
    island: &Ecosystem,
    [pinned_trials, pinned_life]: [Digest; 2],
    backend: &Backend,
    outcome: &mut Outcome,
    pause: &impl AsyncFn(),
) -> Result<(), FillError> {
    let cells = island.parcels().len() as u64;
    outcome.check_pin("the trial of the living island's rules", cells, trials(island, backend).await?, pinned_trials);
    let found =
        live(island, backend, if matches!(backend, Backend::Reference) { Steps::Jumps } else { Steps::Saved }, pause);
    outcome.check_pin("a life of 48 hours", cells, found.await?.digest(), pinned_life);
    if matches!(backend, Backend::Cpu(_)) {
        // Every backend counts the same samples.
        let found = live(island, backend, Steps::Single, pause).await?.digest();
        if found != pinned_life {
            outcome.mismatch(cells, || format!("2,880 single ticks have digest {found}, and a jump has {pinned_life}"));
        }
    }
    Ok(())
}
