//! The table of the operations that take a few words and give a few, each with its formula.

use super::{
    cells,
    coordinate::{self, Place},
    gullies, scalar, surface,
};
use crate::{
    math::{hash::hash_each, lane::Arithmetic},
    terrain::gully::Strength,
};

/// An evaluator. It is handed an operation's formula, and runs or records it.
pub trait Visitor<L: Copy>: Sized {
    fn visit<const IN: usize, const OUT: usize>(self, formula: impl Fn([L; IN]) -> [L; OUT]);

    /// The same for a formula in two stages. What `prepare` gives can be kept while no input but the last changes.
    #[inline(always)]
    fn visit_stages<T, const IN: usize, const OUT: usize>(
        self,
        prepare: impl Fn([L; IN]) -> T,
        finish: impl Fn(&T, L) -> [L; OUT],
    ) {
        self.visit(
            #[inline(always)]
            |inputs| finish(&prepare(inputs), inputs[IN - 1]),
        );
    }
}

/// Each row is an operation, about how many vector instructions it takes, its inputs, and its outputs.
/// A formula in two stages is followed by `=>` and the function of its second.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident $(($shift:ident))?, $cost:literal, [$($input:ident),*] -> $outputs:literal $formula:block $(=> $finish:path;)?)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name $((operations!(@shift $shift)))?,)*
        }

        impl Op {
            /// Hands its formula to an evaluator.
            #[inline(always)]
            pub fn accept<L: Arithmetic>(self, visitor: impl Visitor<L>) {
                match self {
                    $(Self::$name $(($shift))? => operations!(@visit visitor, $outputs, [$($input),*], $formula $(, $finish)?),)*
                }
            }

            pub fn outputs(self) -> usize {
                match self {
                    $(Self::$name { .. } => $outputs,)*
                }
            }

            pub fn cost(self) -> u32 {
                match self {
                    $(Self::$name { .. } => $cost,)*
                }
            }
        }
    };
    (@visit $visitor:ident, $outputs:literal, $inputs:tt, $formula:block) => {
        $visitor.visit::<_, $outputs>(#[inline(always)] move |$inputs: [L; _]| $formula)
    };
    (@visit $visitor:ident, $outputs:literal, $inputs:tt, $formula:block, $finish:path) => {
        $visitor.visit_stages::<_, _, $outputs>(
            #[inline(always)] |$inputs: [L; _]| $formula,
            #[inline(always)] |kept, last| $finish(kept, last),
        )
    };
    (@shift $shift:ident) => { u32 };
}

#[inline(always)]
fn place<L>(index: L, centred: L) -> Place<L> {
    Place { index, centred }
}

operations! {
    Sum, 8, [a, b] -> 1 { [scalar::sum(a, b)] }
    Difference, 8, [a, b] -> 1 { [scalar::sum(a, -b)] }
    Product(shift), 20, [a, b] -> 1 { [scalar::product::<L, true>(a, b, shift)] }
    /// The optimiser puts these three in place of those above, where it has shown that nothing saturates.
    FittingSum, 2, [a, b] -> 1 { [a + b] }
    FittingDifference, 2, [a, b] -> 1 { [a - b] }
    FittingProduct(shift), 12, [a, b] -> 1 { [scalar::product::<L, false>(a, b, shift)] }
    /// And this in place of the last, where a factor can be raised until only the upper word counts.
    UpperProduct, 8, [a, b] -> 1 { [scalar::product::<L, false>(a, b, UPPER_SHIFT)] }
    Reciprocal, 200, [b] -> 2 { scalar::reciprocal(b) }
    Quotient(scale), 60, [a, inverse, top] -> 1 { [scalar::quotient(a, [inverse, top], scale)] }
    Remainder, 8, [a, step, count] -> 1 { [scalar::remainder(a, step, count)] }
    Least, 2, [a, b] -> 1 { [a.smaller(b)] }
    Greatest, 2, [a, b] -> 1 { [a.larger(b)] }
    /// `then` where a < b, and `otherwise` elsewhere.
    IfLess, 4, [a, b, then, otherwise] -> 1 { [a.if_less(b, then, otherwise)] }
    Mix, 24, [a, b, t] -> 1 { [scalar::mix(a, b, t)] }
    MixSlope(shift), 32, [a, b, t, rate] -> 1 { [scalar::mix_slope([a, b, t, rate], shift)] }
    Root, 60, [a] -> 1 { [scalar::root(a)] }
    Hypotenuse, 120, [a, b] -> 1 { [scalar::hypotenuse(a, b)] }
    Sine, 50, [turns] -> 1 { [scalar::sine(turns)] }
    Exp2, 60, [a] -> 1 { [scalar::exp2(a)] }
    Log2, 90, [a] -> 1 { [scalar::log2(a)] }
    ToCoordinate, 4, [length] -> 2 { coordinate::of_length(length) }
    ToLength, 8, [steps, fine] -> 1 { [coordinate::to_length([steps, fine])] }
    CoordinateSum, 8, [a, fine_a, b, fine_b] -> 2 { coordinate::sum([a, fine_a], [b, fine_b]) }
    CoordinateDifference, 8, [a, fine_a, b, fine_b] -> 2 { coordinate::difference([a, fine_a], [b, fine_b]) }
    Stretch, 24, [steps, fine, factor] -> 2 { coordinate::stretched([steps, fine], factor) }
    Locate, 14, [steps, fine, frequency, offset] -> 2 {
        let Place { index, centred } = coordinate::locate([steps, fine], frequency, offset);
        [index, centred]
    }
    Hash, 14, [i, j, seed] -> 1 { [hash_each(i, j, seed)] }
    /// The top bits of any word, such as a hash, as a value that is not negative.
    TopBits(count), 2, [word] -> 1 { [word.shr_unsigned(32 - count)] }
    /// A Q24 fraction from 0 to 1, from the `centred` of a place.
    Fraction, 2, [centred] -> 1 { [(centred >> 8) + (1 << 23)] }
    CellDistances, 380, [seed, i, u, j, _v] -> 2 { cells::around(place(i, u), j, seed) } => cells::distances;
    CellPoints, 380, [seed, i, u, j, _v] -> 5 { cells::around(place(i, u), j, seed) } => cells::nearest;
    Uncarved, 200, [dx, dy] -> 8 { gullies::start(dx, dy) }
    Carve, 400, [relief, dx, dy, slack, flow_x, flow_y, mask, profile, i, u, j, v, seed, amplitude, turn, slope_gain] -> 8 {
        let state = [relief, dx, dy, slack, flow_x, flow_y, mask, profile];
        gullies::octave(state, place(i, u), place(j, v), seed, Strength { amplitude, turn, slope_gain })
    }
    Share(shift), 6, [word] -> 1 { [surface::share(word, shift)] }
    Byte, 6, [share] -> 1 { [surface::byte(share)] }
    Packed, 6, [a, b, c, d] -> 1 { [surface::packed([a, b, c, d])] }
    Cover, 60, [rock, sand, snow, forest, cleared] -> 1 { [surface::cover([rock, sand, snow, forest], cleared)] }
    IsOpenLand, 6, [packed] -> 1 { [surface::is_open_land(packed)] }
    WithBiome, 50, [packed, usual, cover, own] -> 1 { [surface::with_biome([packed, usual, cover, own])] }
    Form, 16, [chance, luck, looks, kind, least, spread] -> 1 {
        [surface::form([chance, luck, looks, kind, least, spread])]
    }
}

/// The least shift at which a product needs only its upper word.
pub const UPPER_SHIFT: u32 = 33;

/// The most outputs of any operation.
pub const MOST_OUTPUTS: usize = 8;

/// The evaluator of one step at one position.
struct OneSample<'a> {
    values: &'a mut [i32],
    inputs: &'a [u32],
    outputs: &'a [u32],
}

impl Visitor<i32> for OneSample<'_> {
    #[inline(always)]
    fn visit<const IN: usize, const OUT: usize>(self, formula: impl Fn([i32; IN]) -> [i32; OUT]) {
        let results = formula(std::array::from_fn(|index| self.values[self.inputs[index] as usize]));
        for (output, result) in self.outputs[..OUT].iter().zip(results) {
            self.values[*output as usize] = result;
        }
    }
}

impl Op {
    /// Works it out at one position. Its inputs and outputs are among some `values`, by their indices.
    #[inline(never)]
    pub fn run(self, values: &mut [i32], inputs: &[u32], outputs: &[u32]) {
        self.accept(OneSample { values, inputs, outputs });
    }
}
