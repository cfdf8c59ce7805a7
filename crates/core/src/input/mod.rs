//! Seeds, share codes, days, parameters, links and lengths, as people type and paste them.

pub mod code;
pub mod day;
pub mod error;
pub(crate) mod excerpt;
pub mod json;
mod locale;
pub mod measure;
pub mod names;
pub mod param;
pub mod params;
pub mod pasted;
pub mod request;
pub mod seed;
pub mod shard;
