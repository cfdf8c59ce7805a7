//! Runs heavy work off the async runtime, a bounded amount at a time.

use std::{sync::Arc, thread};

use tokio::sync::Semaphore;

use crate::refusal::{Error, Refusal};

/// One kind of work. Each kind has its own, so a flood of one cannot hold up another.
#[derive(Debug)]
pub struct Workers {
    running: Arc<Semaphore>,
    /// One permit for each job that is running or waiting to.
    admitted: Semaphore,
}

impl Workers {
    /// Workers on half of the cores, with room for so many jobs to wait for each.
    pub fn new(waiting_per_thread: usize) -> Self {
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        Self { running: Semaphore::new(threads).into(), admitted: Semaphore::new(threads * (1 + waiting_per_thread)) }
    }

    /// Does a job in its turn, or refuses at once if too many are waiting.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
        let _admitted = self.admitted.try_acquire().map_err(|_| Refusal::Busy)?;
        let running = self.running.clone().acquire_owned().await.map_err(|_| Refusal::Busy)?;
        // The job holds its own permit, since it goes on even if the client hangs up.
        Ok(tokio::task::spawn_blocking(move || (job(), running)).await?.0)
    }
}
