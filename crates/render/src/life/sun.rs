//! The path of the sun, and of the moon, through a living island's day.

use std::f64::consts::PI;

use isoterra_play::ecosystem::weather::{DAWN, DAY, DUSK};

use super::Living;
use crate::scene::Sun;

impl Living<'_> {
    /// The sun at the island's hour. It sets into the moon, which goes back round by the north.
    pub fn sun(&self) -> Sun {
        let since_dawn = f64::from((self.ecosystem.weather().minute + DAY - DAWN) % DAY);
        let (day, night) = (f64::from(DUSK - DAWN), f64::from(DAY - DUSK + DAWN));
        let (share, rises_at, turn, highest) = if since_dawn < day {
            (since_dawn / day, 70.0, 220.0, 42.0)
        } else {
            ((since_dawn - day) / night, 290.0, 140.0, 30.0)
        };
        // Each new height has its sky worked out, so heights are whole degrees.
        Sun::new((rises_at + turn * share) % 360.0, (3.0 + highest * (PI * share).sin().powf(0.8)).round())
    }
}
