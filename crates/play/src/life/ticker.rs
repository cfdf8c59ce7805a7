//! `Ticker`: what runs the ticks of a life.

use std::ops::Deref;

use isoterra_core::InputError;

use crate::ecosystem::{census::Events, state::Ecosystem};

/// Runs an ecosystem's ticks for a [`Life`](crate::Life). A `Backend` is one, and so is any pointer to one.
pub trait Ticker {
    /// Why it can fail.
    type Error: From<InputError>;

    /// Moves an ecosystem on by some ticks. If it fails, the ecosystem is whole, and at some tick on the way.
    fn run_ticks(&self, ecosystem: &mut Ecosystem, ticks: u32) -> impl Future<Output = Result<Events, Self::Error>>;
}

impl<P: Deref<Target: Ticker>> Ticker for P {
    type Error = <P::Target as Ticker>::Error;

    async fn run_ticks(&self, ecosystem: &mut Ecosystem, ticks: u32) -> Result<Events, Self::Error> {
        self.deref().run_ticks(ecosystem, ticks).await
    }
}
