//! `Devices`: what makes the viewer's worlds, and what draws them.

use crate::Backend;

/// What the picture is drawn with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    /// A GPU is being opened, so it is not yet known which backend will make the world.
    Opening,
    /// The adapter of this name.
    Gpu(String),
    /// There is no GPU, and so only the map.
    MapOnly,
}

#[derive(Debug)]
pub(crate) struct Devices {
    /// The CPU backend or the reference.
    pub cpu: Backend,
    /// The GPU, unless it has failed a self-check.
    pub gpu: Option<Backend>,
    pub display: Display,
    /// Whether the GPU has finished a frame since it was opened.
    pub gpu_has_drawn: bool,
}

impl Devices {
    pub fn new(cpu: Backend) -> Self {
        Self { cpu, gpu: None, display: Display::Opening, gpu_has_drawn: false }
    }

    /// The GPU if it is wanted and there is one, or else the CPU.
    pub fn backend(&self, prefers_gpu: bool) -> &Backend {
        self.gpu.as_ref().filter(|_| prefers_gpu).unwrap_or(&self.cpu)
    }

    pub fn backends(&self) -> impl Iterator<Item = Backend> {
        std::iter::once(&self.cpu).chain(&self.gpu).cloned()
    }
}
