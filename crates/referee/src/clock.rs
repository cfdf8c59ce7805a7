//! The server's clock and its days. No client's time is ever used.

use isoterra::{Day, InputError, Zone};
use jiff::{SignedDuration, Timestamp};

#[derive(Debug)]
pub struct Clock {
    pub zone: Zone,
    /// How far it is ahead of the system's clock.
    lead: SignedDuration,
}

impl Clock {
    /// A clock that reads `start` now, or else the system's time.
    pub fn new(zone: Zone, start: Option<Timestamp>) -> Self {
        Self { zone, lead: start.map_or(SignedDuration::ZERO, |start| start.duration_since(Timestamp::now())) }
    }

    /// The time in whole milliseconds, as the database keeps it.
    pub fn now(&self) -> Timestamp {
        let now = Timestamp::now() + self.lead;
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }

    pub fn day_at(&self, instant: Timestamp) -> Result<Day, InputError> {
        self.zone.day_at(instant.as_second())
    }

    /// When the day after that of an instant begins.
    pub fn rollover_after(&self, instant: Timestamp) -> Result<Timestamp, InputError> {
        Ok(Timestamp::from_second(self.zone.next_rollover(instant.as_second())?).unwrap_or(Timestamp::MAX))
    }
}
