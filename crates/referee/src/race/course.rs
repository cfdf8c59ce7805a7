//! `Course`: a start and its flags.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::place::Place;

/// A walker starts at `start`, and comes within `radius` metres of each flag in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Course {
    pub start: Place,
    pub flags: Vec<Place>,
    pub radius: f64,
    /// The ticks of the run that proves it can be walked. A good player is quicker.
    pub par_ticks: u32,
}
