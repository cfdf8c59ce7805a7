//! What reaches the event loop from outside the window.

use isoterra_core::search::Facts;
use isoterra_formats::ExportError;

use super::{jobs::File, screen::Screen, tending::visit_job::Return};
use crate::{Digest, FillError, GpuError, WorldId};

pub(crate) enum Event {
    /// One of the page's controls was used.
    #[cfg(target_arch = "wasm32")]
    Command(super::shell::Command),
    /// A task can go on.
    #[cfg(not(target_arch = "wasm32"))]
    Wake,
    Opened(Box<Result<Screen, GpuError>>),
    /// Some device was lost. It may be one that has been replaced already.
    DeviceLost,
    /// Some world's rivers and erosion have been made.
    Prepared,
    Digest {
        world: WorldId,
        on_gpu: bool,
        digest: Result<Digest, FillError>,
    },
    /// The facts of the world with this code.
    Surveyed(WorldId, Facts),
    /// A file is ready to be saved.
    Made(Result<File, ExportError>),
    /// A visit to the open life is back.
    Visited(Box<Return>),
    /// A check has finished, with this to say.
    Checked(Result<String, String>),
}
