//! One visit of the viewer to its life, which runs beside the frames.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use isoterra_play::ecosystem::weather::HOUR;

use crate::{
    Backend, Life, World,
    saves::{
        SaveError, Store,
        keep::{Held, keep, load},
        visit::{News, Visit},
    },
    viewer::tasks::yield_to_frame,
};

/// A sped-up life falls behind rather than take more ticks than this at once. More are a time away, and show their progress.
pub(super) const LONGEST_STEP_TICKS: u32 = 2 * HOUR;

/// How far a visit has come, in thousandths. It is 0 unless the visit is a long one.
#[derive(Debug, Default)]
pub(super) struct Progress(AtomicU32);

impl Progress {
    pub fn percent(&self) -> Option<u32> {
        Some(self.0.load(Ordering::Relaxed)).filter(|done| *done > 0).map(|done| done / 10)
    }

    /// Clears it, and says whether it had begun.
    pub fn finish(&self) -> bool {
        self.0.swap(0, Ordering::Relaxed) > 0
    }
}

/// What a visit brings back, with the progress of the session that sent it.
pub(crate) struct Return {
    pub(super) progress: Arc<Progress>,
    pub(super) outcome: Result<(Held, News), SaveError>,
}

/// A visit with all that it needs, so that it can run on another thread.
pub(crate) struct VisitJob {
    pub(super) world: World,
    pub(super) store: Store,
    pub(super) is_copy: bool,
    pub(super) gardener: bool,
    pub(super) held: Option<Arc<Held>>,
    pub(super) visit: Visit,
    pub(super) progress: Arc<Progress>,
}

impl VisitJob {
    pub async fn make(self, backend: Backend) -> Return {
        Return { outcome: self.outcome(&backend).await, progress: self.progress }
    }

    async fn outcome(&self, backend: &Backend) -> Result<(Held, News), SaveError> {
        let progress = async |done: u32, due: u32| {
            if due > LONGEST_STEP_TICKS {
                self.progress.0.store((1000 * u64::from(done)).div_ceil(due.into()) as u32, Ordering::Relaxed);
            }
            yield_to_frame().await;
            // Once the session has gone, only a request is worth finishing.
            Arc::strong_count(&self.progress) > 1 || !self.visit.requests.is_empty()
        };
        // The first visit only reads the save, so that it is on screen while its time away passes.
        let Some(held) = &self.held else {
            let fresh = Held { life: Life::new(&self.world, self.visit.now)?, stored: None };
            return Ok((load(&self.store, Some(&fresh)).await?, News::default()));
        };
        if !self.is_copy {
            return keep(&self.store, Some(held), &self.visit, backend, &progress).await;
        }
        let mut life = held.life.clone();
        let news = self.visit.catch_up_and_apply(&mut life, backend, &progress).await?;
        while let Some((care, at)) = self.gardener.then(|| life.advice().ok()).flatten() {
            life.act(care, at)?;
        }
        Ok((Held { life, stored: None }, news))
    }
}
