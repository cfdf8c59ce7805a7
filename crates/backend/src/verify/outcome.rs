//! The record of what a check found on one backend.

use isoterra_core::Digest;

use crate::{Backend, FillError};

/// How one backend fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The backend's name.
    pub name: String,
    /// Whether it runs compute shaders.
    pub is_gpu: bool,
    /// The samples that were compared.
    pub samples: u64,
    /// Those that differed. For the reference, every sample of a grid whose digest is wrong.
    pub mismatches: u64,
    /// The first thing that went wrong: the world, the position and both values, or an error.
    pub fault: Option<String>,
}

impl Outcome {
    /// The outcome of an adapter that could not be opened.
    #[doc(hidden)]
    pub fn of_unusable_gpu(name: String, fault: String) -> Self {
        Self { name, is_gpu: true, samples: 0, mismatches: 0, fault: Some(fault) }
    }

    pub(super) fn new(backend: &Backend) -> Self {
        Self { name: backend.to_string(), is_gpu: backend.is_gpu(), samples: 0, mismatches: 0, fault: None }
    }

    /// Counts values that differ, and describes them if they are the first.
    pub(super) fn mismatch(&mut self, count: u64, describe: impl FnOnce() -> String) {
        self.mismatches += count;
        self.fault.get_or_insert_with(describe);
    }

    /// Compares the digest of some samples with the built-in one.
    pub(super) fn check_pin(&mut self, what: &str, samples: u64, found: Digest, pinned: Digest) {
        self.samples += samples;
        if found != pinned {
            self.mismatch(samples, || format!("{what} has digest {found}, and the built-in one is {pinned}"));
        }
    }

    pub(super) fn note_failure(&mut self, checked: Result<(), FillError>) {
        if let Err(error) = checked {
            self.fault.get_or_insert_with(|| error.to_string());
        }
    }
}
