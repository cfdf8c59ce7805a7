//! The state that the routes share.

use std::sync::Arc;

use super::limits::Limiters;
use crate::referee::Referee;

/// What every handler is given.
#[derive(Clone)]
pub(super) struct App {
    pub referee: Arc<Referee>,
    pub limiters: Arc<Limiters>,
}
