//! Seeds, share codes, days, parameters, links and lengths, as people type and paste them.

pub(crate) mod code;
pub(crate) mod day;
pub(crate) mod error;
pub(crate) mod json;
mod locale;
pub(crate) mod measure;
pub(crate) mod names;
pub(crate) mod param;
pub(crate) mod params;
pub(crate) mod pasted;
pub(crate) mod request;
pub(crate) mod seed;
#[cfg(feature = "cli")]
pub(crate) mod shard;
