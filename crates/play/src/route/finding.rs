//! One route, over a region that is chosen for it.

use isoterra_core::{Cpu, InputError, Position, Region};

use super::{line::Route, mover::Mover, passability::Passability};
use crate::{
    ground::Ground,
    walker::{LifeSize, METRE},
};

/// The first region reaches at least this far beyond the ends.
const LEAST_MARGIN: i64 = 200 * METRE;

impl Ground {
    /// The rectangle around two positions, with a margin that stops at the limit of positions.
    #[doc(hidden)]
    pub fn region_around(ends: [Position; 2], margin: i64) -> Region {
        let [low, high] = [(i64::min as fn(i64, i64) -> i64, -margin), (i64::max, margin)].map(|(outer, margin)| {
            let limit = i64::from(Position::LIMIT);
            [0, 1].map(|axis| (outer(ends[0].wide()[axis], ends[1].wide()[axis]) + margin).clamp(-limit, limit) as i32)
        });
        Region {
            corner: Position { x: low[0], y: low[1] },
            width: high[0].abs_diff(low[0]),
            height: high[1].abs_diff(low[1]),
        }
    }

    /// The cheapest route near two positions, with the finest cells that fit. It looks a quarter of
    /// their distance beyond them, and failing that three times as far each time, up to the whole world.
    ///
    /// Each call works out its grid afresh. Keep a [`Passability`] for more than one.
    pub fn route(&self, from: Position, to: Position, mover: Mover) -> Result<Option<Route>, InputError> {
        self.route_on(&Cpu::new(), [from, to], mover, None)
    }

    /// The same on the threads of a CPU backend, with cells of some metres if they are given.
    #[doc(hidden)]
    pub fn route_on(
        &self,
        cpu: &Cpu,
        [from, to]: [Position; 2],
        mover: Mover,
        spacing: Option<f64>,
    ) -> Result<Option<Route>, InputError> {
        let (whole, apart) = (self.world().whole_region(), from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
        let mut margin = LifeSize::of(self.world()).whole_steps(LEAST_MARGIN).max(i64::from(apart / 4));
        for round in 0.. {
            let near = Self::region_around([from, to], margin);
            let is_last = u64::from(near.width) * u64::from(near.height) >= u64::from(whole.width).pow(2) / 2;
            let holds_both = !self.world().params().is_endless() && whole.holds(from) && whole.holds(to);
            let region = if is_last && holds_both { whole } else { near };
            let grid = match Passability::on(cpu, self, region, mover, spacing) {
                Err(_) if round > 0 => break,
                grid => grid?,
            };
            if let Some(route) = grid.route(from, to)? {
                return Ok(Some(route));
            } else if is_last || (round == 0 && [from, to].iter().any(|end| grid.is_shut_in(*end))) {
                break;
            }
            margin *= 3;
        }
        Ok(None)
    }
}

impl Passability {
    /// Whether no wider region could lead anywhere else from a position, since its part reaches none of the grid's edges.
    fn is_shut_in(&self, at: Position) -> bool {
        let Ok(Some(cell)) = self.outset(at, at) else { return true };
        let (parts, width) = (self.parts(), self.0.layout.size[0]);
        let sides = parts.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
        parts[..width].iter().chain(&parts[parts.len() - width..]).chain(sides).all(|part| *part != parts[cell])
    }
}
