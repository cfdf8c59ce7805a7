//! Single functions of the generator on tables of inputs, so that a test can tell which one a
//! backend gets wrong.

use std::ops::RangeInclusive;

use fearless_simd::{Simd, dispatch};
use isoterra::{Cpu, World};
use isoterra_core::{
    math::{
        fixed::{ONE, ease_out, inverse_sqrt, milli, mul, mul_coarse, smoothstep},
        hash::hash_lanes,
        lane::Lane,
    },
    simd::vector::{Vector, padded},
    surface::shade::{normal_colour, slope},
    terrain::{
        config::{SHORELINE, TerrainConfig},
        gully::{erode, uncarved},
        landform::wide_axis,
        lattice::locate,
        noise::{fade, weights},
    },
};

const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const UNIT: RangeInclusive<i32> = 0..=ONE - 1;
const fn within(bound: i32) -> RangeInclusive<i32> {
    -bound..=bound
}

/// A function of `a` and `b`.
#[derive(Clone, Debug)]
pub struct Probe {
    id: usize,
    /// The function as a WGSL expression of type i32.
    pub wgsl: &'static str,
    /// The ranges that the function is stated to take.
    pub ranges: [RangeInclusive<i32>; 2],
}

/// Every probe.
pub fn all() -> Vec<Probe> {
    let table = [
        ("bitcast<i32>(iso_hash2(a, b, 0xdeadbeefu))", [ANY, ANY]),
        ("iso_mul(a, b)", [within(31 * ONE), within(4 * ONE)]),
        ("iso_mul_coarse(a, b)", [within(milli(1990)), within(milli(1990))]),
        ("iso_ease_out(a) ^ iso_smoothstep(b)", [within(2 * ONE), within(2 * ONE)]),
        ("iso_inverse_sqrt(a) ^ iso_inverse_sqrt(b)", [ONE >> 12..=ONE, ONE..=64 * ONE - 1]),
        ("iso_fade(a) ^ iso_weights(b).near_ramp", [0..=32767, UNIT]),
        ("iso_wide_axis(a).weights.z ^ iso_wide_axis(b).rates.y", [UNIT, UNIT]),
        (
            "iso_locate(a, iso_world.octaves[15], 77).index ^ iso_locate(b, iso_world.octaves[15], 77).fraction",
            [ANY, ANY],
        ),
        ("iso_erode(vec2i(a, -12345), vec2i(b, 1 << 22), 0).relief.x", [ANY, within(5 * ONE)]),
        ("iso_slope(a, b, 0x1ebeb846)", [within(1 << 12), within(1 << 23)]),
        ("bitcast<i32>(iso_normal_colour(a, b))", [within(5 * ONE), within(5 * ONE)]),
    ];
    table.into_iter().enumerate().map(|(id, (wgsl, ranges))| Probe { id, wgsl, ranges }).collect()
}

struct Bound<'a>(usize, &'a TerrainConfig);

impl Bound<'_> {
    #[inline(always)]
    fn apply<L: Lane>(&self, a: L, b: L) -> L {
        let Self(id, config) = *self;
        let finest = &config.octaves[SHORELINE.end - 1];
        match id {
            0 => hash_lanes(a, b, 0xdead_beef),
            1 => mul(a, b),
            2 => mul_coarse(a, b),
            3 => ease_out(a) ^ smoothstep(b),
            4 => inverse_sqrt(a) ^ inverse_sqrt(b),
            5 => fade(a) ^ weights(b).near_ramp,
            6 => wide_axis(a).weights.far_ramp ^ wide_axis(b).rates.near_ramp,
            7 => locate(a, finest, 77).index ^ locate(b, finest, 77).fraction,
            8 => erode(config, a, -12345, uncarved((b, b.splat(1 << 22)), b.splat(0))).relief,
            9 => slope(a, b, a.splat(0x1ebe_b846)),
            _ => normal_colour(a, b),
        }
    }
}

/// Applies a formula to each pair of values.
#[inline(always)]
fn on_vectors<S: Simd>(simd: S, formula: &Bound<'_>, a: &[i32], b: &[i32]) -> Vec<i32> {
    let lanes = Vector::<S>::LANES;
    let [mut values, others] = [a, b].map(|values| padded(values.iter().copied(), lanes));
    for (values, others) in values.chunks_exact_mut(lanes).zip(others.chunks_exact(lanes)) {
        formula.apply(Vector::load(simd, values), Vector::load(simd, others)).store(values);
    }
    values.truncate(a.len());
    values
}

impl Probe {
    /// The results on a SIMD level, or in the reference if there is none.
    pub fn run(&self, cpu: Option<&Cpu>, world: &World, a: &[i32], b: &[i32]) -> Vec<i32> {
        let formula = Bound(self.id, &world.stages.source.config);
        match cpu {
            Some(cpu) => dispatch!(cpu.level(), simd => on_vectors(simd, &formula, a, b)),
            None => a.iter().zip(b).map(|(a, b)| formula.apply(*a, *b)).collect(),
        }
    }
}
