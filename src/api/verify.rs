//! Checks backends against the reference, and the reference against the built-in digests.
//!
//! ```no_run
//! use isoterra::{Backend, Cpu, verify::Verifier};
//!
//! let report = pollster::block_on(Verifier::new([Backend::Cpu(Cpu::new())]).run());
//! assert!(report.is_ok());
//! ```

pub use isoterra_backend::verify::{Outcome, Report, Verifier};
