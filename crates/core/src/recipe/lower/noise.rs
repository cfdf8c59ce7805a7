//! The steps of the primitives that read a lattice: fractals, white and cellular noise, cycles and gullies.

use super::{
    arithmetic::Outcome,
    value::{Coordinate, Quantity, Slope, Value},
};
use crate::{
    math::fixed::{ONE, milli, mul},
    recipe::{
        formula::{coordinate::MOST_FREQUENCY, op::Op},
        graph::{Action, Builder, SEED, Word, ZERO},
        syntax::literal::{Kind, METRE},
    },
    terrain::gully::{AMPLITUDES, TURNS},
};

/// The narrowest cell, in height steps.
pub const LEAST_CELL: i32 = METRE / 4;
/// Each octave of gullies has this many cells for one of the last.
const GULLY_LACUNARITY: i32 = milli(1980);
pub const MOST_GULLY_OCTAVES: usize = AMPLITUDES.len();

/// A noise's lattice, and the position at which it is read.
pub struct Lattice {
    at: [Coordinate; 2],
    /// The cells in 2³² position steps.
    pub frequency: Word,
    seed: Word,
}

/// What is asked of the nearest two points of cellular noise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cellular {
    Distance,
    Edge,
    Value,
    Centre,
}

impl Builder {
    /// The hash of the world's seed with a salt.
    pub(super) fn salted(&mut self, salt: u32) -> Word {
        let salt = self.constant(salt as i32);
        self.one(Op::Hash, &[salt, ZERO, SEED])
    }

    /// A hash as a number from 0 to just under 1.
    pub(super) fn chance(&mut self, hash: Word) -> Value {
        Value::level(Kind::Number, self.one(Op::TopBits(24), &[hash]))
    }

    pub(super) fn lattice(&mut self, at: [Coordinate; 2], cell: Word, salt: u32) -> Lattice {
        let (cell, whole) = (self.clamped(cell, LEAST_CELL, i32::MAX), self.constant(1 << 13));
        Lattice { at, frequency: self.quotient(whole, cell, 24), seed: self.salted(salt) }
    }

    /// The hash of a lattice's seed that is for one purpose in one octave.
    fn draw(&mut self, lattice: &Lattice, rank: usize, purpose: i32) -> Word {
        let (rank, purpose) = (self.constant(rank as i32), self.constant(purpose));
        self.one(Op::Hash, &[rank, purpose, lattice.seed])
    }

    /// The index and the place within its cell on each axis of an octave, and last the octave's seed.
    fn located(&mut self, lattice: &Lattice, rank: usize, frequency: Word) -> [Word; 5] {
        let [[i, u], [j, v]] = [0, 1].map(|axis| {
            let (draw, [steps, fine]) = (self.draw(lattice, rank, 1 + axis as i32), lattice.at[axis].words);
            let offset = self.one(Op::TopBits(26), &[draw]);
            self.apply(Op::Locate, &[steps, fine, frequency, offset])
        });
        [i, u, j, v, self.draw(lattice, rank, 0)]
    }

    /// The slope on the ground of something that has a slope on a lattice, whose position may be warped.
    fn through(&mut self, lattice: &Lattice, [along, down]: Slope) -> Slope {
        let (by_x, by_y) =
            (self.slope_times(lattice.at[0].slope, along, 24), self.slope_times(lattice.at[1].slope, down, 24));
        self.slopes(Op::Sum, by_x, by_y)
    }

    /// A slope per cell as one per 256 m.
    fn per_256_metres(&mut self, lattice: &Lattice, slope: Slope) -> Slope {
        self.slope_times(slope, lattice.frequency, 17)
    }

    /// `shape` is the count of octaves, the gain and the lacunarity.
    pub(super) fn fractal(&mut self, lattice: &Lattice, is_folded: bool, shape: [Word; 3]) -> Value {
        let [x, y] = lattice.at.map(|coordinate| coordinate.words);
        let inputs =
            [&x[..], &y, &[lattice.seed, lattice.frequency], &shape, &[self.constant(MOST_FREQUENCY)]].concat();
        let value = self.step(Action::Fractal { is_folded }, &inputs, 3);
        Quantity { kind: Kind::Number, value, slope: self.through(lattice, [value + 1, value + 2]) }.into()
    }

    pub(super) fn white(&mut self, lattice: &Lattice) -> Value {
        let [i, _, j, _, seed] = self.located(lattice, 0, lattice.frequency);
        let hash = self.one(Op::Hash, &[i, j, seed]);
        self.chance(hash)
    }

    /// How far the lattice's first coordinate is through a cell, counted from 0.
    pub(super) fn cycle(&mut self, lattice: &Lattice) -> Value {
        let Coordinate { words: [steps, fine], slope } = lattice.at[0];
        let [_, centred] = self.apply(Op::Locate, &[steps, fine, lattice.frequency, ZERO]);
        let value = self.one(Op::Fraction, &[centred]);
        Quantity { kind: Kind::Number, value, slope: self.per_256_metres(lattice, slope) }.into()
    }

    pub(super) fn cellular(&mut self, lattice: &Lattice, wanted: Cellular) -> Outcome {
        let [i, u, j, v, seed] = self.located(lattice, 0, lattice.frequency);
        let place = [seed, i, u, j, v];
        let distances: [Word; 2] = self.apply(Op::CellDistances, &place);
        let [near_x, near_y, far_x, far_y, hash] = self.apply(Op::CellPoints, &place);
        let [near, far] = [(distances[0], [near_x, near_y]), (distances[1], [far_x, far_y])].map(|(value, offsets)| {
            let towards = offsets.map(|offset| self.quotient(offset, value, 24));
            let away = self.slopes(Op::Difference, [ZERO; 2], towards);
            let slope = self.per_256_metres(lattice, away);
            Value::from(Quantity { kind: Kind::Number, value, slope: self.through(lattice, slope) })
        });
        let one = self.fixed(Kind::Number, ONE);
        match wanted {
            Cellular::Distance => self.extreme(Op::Least, &near, &one),
            Cellular::Edge => {
                let gap = self.add(Op::Difference, &far, &near)?;
                let gap = self.extreme(Op::Greatest, &gap, &Value::level(Kind::Number, ZERO))?;
                self.extreme(Op::Least, &gap, &one)
            }
            Cellular::Value => {
                // The hash's own bits place the point.
                let hash = self.one(Op::Hash, &[hash, ZERO, lattice.seed]);
                Ok(self.chance(hash))
            }
            Cellular::Centre => {
                // The lattice's own cell, since the one that was asked for has been rounded.
                let whole = self.constant(1 << 13);
                let cell = self.quotient(whole, lattice.frequency, 24);
                let [x, y] = [(lattice.at[0], near_x), (lattice.at[1], near_y)].map(|(at, offset)| {
                    let offset = self.product(offset, cell, 24);
                    let offset: [Word; 2] = self.apply(Op::ToCoordinate, &[offset]);
                    let words = self.apply(Op::CoordinateSum, [at.words, offset].as_flattened());
                    Value::Coordinate(Coordinate { words, slope: [ZERO; 2] })
                });
                Ok(Value::pair(x, y))
            }
        }
    }

    /// The relief of gullies that run down a slope: about −2 on their floors, and 2 on the ridges between them.
    pub(super) fn gullies(&mut self, lattice: &Lattice, ground: Slope, octaves: usize) -> Value {
        let mut state: [Word; 8] = self.apply(Op::Uncarved, &ground);
        let mut cells = ONE;
        for rank in 0..octaves {
            let (factor, amplitude) = (self.constant(cells), milli(AMPLITUDES[rank]));
            let frequency = self.product(lattice.frequency, factor, 24);
            let frequency = self.clamped(frequency, 1, MOST_FREQUENCY);
            let place = self.located(lattice, rank, frequency);
            // A triangle wave climbs four amplitudes a cell.
            let strength = [amplitude, milli(TURNS[rank]), 4 * mul(cells, amplitude)].map(|value| self.constant(value));
            state = self.apply(Op::Carve, &[&state[..], &place, &strength].concat());
            cells = mul(cells, GULLY_LACUNARITY);
        }
        let [value, dx, dy, ..] = state;
        Quantity { kind: Kind::Number, value, slope: self.per_256_metres(lattice, [dx, dy]) }.into()
    }
}
