//! Chooses a backend and opens it.

use std::fmt;

use isoterra_core::{Cpu, InputError, input::names::by_name};
use isoterra_gpu::{Gpu, GpuError, adapters::is_software, contest::Contest, sources::Sources};

use crate::Backend;

/// Which kind of backend to open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A GPU that passes the self-check, or else the CPU. Each fill goes to whichever of the two would finish it
    /// sooner. If the GPU fails later, the CPU finishes its work, and [`Gpu::fault`] says why.
    #[default]
    Auto,
    /// A GPU, even a software one, or an error.
    Gpu,
    /// SIMD and threads.
    Cpu,
    /// The slow scalar code that defines the results.
    Reference,
}

impl BackendChoice {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
        }
    }

    #[doc(hidden)]
    pub fn prefers_gpu(self) -> bool {
        matches!(self, Self::Auto | Self::Gpu)
    }
}

impl std::str::FromStr for BackendChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("backend", text, [Self::Auto, Self::Gpu, Self::Cpu, Self::Reference].into_iter(), Self::name)
    }
}

/// How [`Backend::open`] chooses.
#[derive(Clone)]
#[non_exhaustive]
pub struct BackendOptions {
    /// The kind that is wanted.
    pub choice: BackendChoice,
    /// The CPU backend, if it comes to that.
    pub cpu: Cpu,
    /// Whether [`BackendChoice::Auto`] takes a software adapter, which is slower than the CPU.
    pub software: bool,
}

impl From<BackendChoice> for BackendOptions {
    fn from(choice: BackendChoice) -> Self {
        Self { choice, cpu: Cpu::new(), software: false }
    }
}

impl Default for BackendOptions {
    fn default() -> Self {
        BackendChoice::default().into()
    }
}

impl fmt::Debug for BackendOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choice, cpu, software } = self;
        write!(f, "BackendOptions({choice:?}, {cpu:?}, software: {software})")
    }
}

impl BackendOptions {
    /// The backend to use where there is no GPU: the reference if it was chosen, or else the CPU.
    #[doc(hidden)]
    pub fn without_gpu(&self) -> Backend {
        if self.choice == BackendChoice::Reference { Backend::Reference } else { Backend::Cpu(self.cpu.clone()) }
    }

    fn with_gpu(&self, mut gpu: Gpu) -> Backend {
        if self.choice == BackendChoice::Auto {
            (gpu.fallback, gpu.contest) = (Some(self.cpu.clone()), Some(Contest::against(&self.cpu).into()));
        }
        Backend::Gpu(gpu)
    }
}

impl Backend {
    /// Opens a backend. `warn` hears of each adapter that is passed over because it is faulty.
    pub async fn open(options: impl Into<BackendOptions>, warn: impl FnMut(&GpuError)) -> Result<Self, GpuError> {
        Self::open_with(options.into(), &Sources::default(), warn).await
    }

    /// [`Backend::open`], with the shaders that a GPU is to compile.
    #[doc(hidden)]
    pub async fn open_with(
        options: BackendOptions,
        sources: &Sources,
        mut warn: impl FnMut(&GpuError),
    ) -> Result<Self, GpuError> {
        if !options.choice.prefers_gpu() {
            return Ok(options.without_gpu());
        }
        let is_auto = options.choice == BackendChoice::Auto;
        let mut adapters = Gpu::adapters().await;
        adapters.retain(|adapter| options.software || !is_auto || !is_software(&adapter.get_info()));
        match Gpu::first_sound(&adapters, sources, &mut warn).await {
            Ok(gpu) => Ok(options.with_gpu(gpu)),
            Err(error) if !is_auto => Err(error),
            Err(error) => {
                if error != GpuError::NoAdapter {
                    warn(&error);
                }
                Ok(options.without_gpu())
            }
        }
    }

    /// The value of `--backend` that names its kind.
    #[doc(hidden)]
    pub fn kind(&self) -> BackendChoice {
        match self {
            Self::Reference => BackendChoice::Reference,
            Self::Cpu(_) => BackendChoice::Cpu,
            Self::Gpu(_) => BackendChoice::Gpu,
        }
    }
}
