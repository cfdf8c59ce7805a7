//! What can go wrong with a GPU. Each message says what to do about it.

use std::fmt::Display;

use isoterra_core::Mismatch;

/// Why a GPU cannot be used, or stopped working.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine offers no adapter that runs compute shaders.
    #[error(
        "no GPU adapter was found: install a Vulkan, Metal, Direct3D 12 or OpenGL driver that WGPU_BACKEND allows, or use the CPU backend for all but drawing"
    )]
    NoAdapter,
    /// An adapter refused a device or a shader.
    #[error("{adapter} cannot run the shaders: {reason}")]
    #[non_exhaustive]
    Refused {
        /// The adapter's name.
        adapter: String,
        /// What its driver said.
        reason: String,
    },
    /// An adapter's results differ from the reference.
    #[error("{adapter} failed the self-check: {mismatch}")]
    #[non_exhaustive]
    SelfCheck {
        /// The adapter's name.
        adapter: String,
        /// The first difference.
        mismatch: Mismatch,
    },
    /// An adapter's trees, shrubs and boulders differ from the reference's.
    #[error("{adapter} failed the self-check: its objects differ from the reference's")]
    #[non_exhaustive]
    WrongObjects {
        /// The adapter's name.
        adapter: String,
    },
    /// An adapter's ticks of an ecosystem differ from the reference's.
    #[error("{adapter} failed the self-check: its ticks of a living island differ from the reference's")]
    #[non_exhaustive]
    WrongTicks {
        /// The adapter's name.
        adapter: String,
    },
    /// A job did not finish, as when the device is lost or the system times it out.
    #[error("the GPU did not finish its work (the device was lost or timed out): try again, or use the CPU backend")]
    Unfinished,
    /// A picture cannot be read back as four bytes a pixel.
    #[error("only a picture with four 8-bit channels can be read back: copy others from the target's texture")]
    Unreadable,
    /// A caller's buffer or texture cannot take a fill. Nothing was recorded.
    #[error("the fill was not recorded: {reason}")]
    #[non_exhaustive]
    Destination {
        /// What is wrong with it.
        reason: String,
    },
    /// The GPU had no room for a texture or a buffer.
    #[error("the GPU ran out of memory: use a smaller size, or close other programs")]
    OutOfMemory,
    /// The device refused a command.
    #[error("the GPU refused a command: {reason}")]
    #[non_exhaustive]
    Rejected {
        /// What wgpu or the driver said.
        reason: String,
    },
}

impl GpuError {
    pub(super) fn refused(adapter: String, reason: &dyn Display) -> Self {
        Self::Refused { adapter, reason: one_line(reason) }
    }

    pub(super) fn rejected(reason: &dyn Display) -> Self {
        Self::Rejected { reason: one_line(reason) }
    }

    pub(super) fn from_wgpu(error: &wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::OutOfMemory,
            wgpu::Error::Validation { .. } | wgpu::Error::Internal { .. } => Self::rejected(error),
        }
    }
}

fn one_line(text: &dyn Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
