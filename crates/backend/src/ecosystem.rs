//! The ticks of an ecosystem, on any backend.

use isoterra_play::{Ecosystem, Events, Ticker};

use crate::{Backend, FillError};

impl Backend {
    /// [`Ecosystem::advance`] on this backend. If it fails, the ecosystem is whole, and at some tick on the way.
    pub async fn advance(&self, ecosystem: &mut Ecosystem, ticks: u32) -> Result<Events, FillError> {
        Ok(match self {
            Self::Reference => ecosystem.advance_by_reference(ticks),
            Self::Cpu(cpu) => ecosystem.advance_on(cpu, ticks),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => {
                let (end, mut events) = (ecosystem.tick().saturating_add(ticks), Events::default());
                if let Err(error) = gpu.advance(ecosystem, end, &mut events).await {
                    events += ecosystem.advance_on(gpu.fallback_for(error)?, end - ecosystem.tick());
                }
                events
            }
        })
    }
}

impl Ticker for Backend {
    type Error = FillError;

    async fn run_ticks(&self, ecosystem: &mut Ecosystem, ticks: u32) -> Result<Events, FillError> {
        self.advance(ecosystem, ticks).await
    }
}
