//! What reaches the event loop from outside the window.

use isoterra_core::search::Facts;
use isoterra_formats::ExportError;

use super::{
    jobs::File,
    opening::Opened,
    screen::Screen,
    tending::visit_job::Return,
    thumbnails::{Key, Thumbnail},
};
use crate::{Definition, Digest, FillError, GpuError, WorldId, saves::SaveError};

pub(crate) enum Event {
    /// One of the page's controls was used.
    #[cfg(target_arch = "wasm32")]
    Command(super::shell::Command),
    /// A task can go on, or has ended.
    #[cfg(not(target_arch = "wasm32"))]
    Wake,
    /// The recipe's file that the window follows has changed.
    #[cfg(not(target_arch = "wasm32"))]
    RecipeSaved(Result<crate::Recipe, String>),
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
    /// The finished facts of the world with this id.
    Surveyed(WorldId, Facts),
    Thumbnail(Key, Box<Thumbnail>),
    /// The name and the world of each stored life that My worlds did not have.
    LivesFound(Vec<(String, Definition)>),
    /// A file of this name has been read, or has been refused.
    FileRead(String, Result<Box<Opened>, String>),
    /// A life's file has been stored under a name, or has been refused. The other text is the file's own name.
    LifeStored(String, Box<Result<(String, Definition), SaveError>>),
    /// A file is ready to be saved.
    Made(Result<File, ExportError>),
    /// A visit to the open life is back.
    Visited(Box<Return>),
    /// A check has finished, with this to say.
    Checked(Result<String, String>),
}
