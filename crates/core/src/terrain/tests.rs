//! The fixed-point arithmetic against the same formulas in f64.

use super::{
    config::{CONTINENT, FBM, TerrainConfig},
    landform::{landform, landform_slope},
    lattice::Octave,
    noise::{fade, fbm, fbm_u16},
};
use crate::{
    input::params::Params,
    math::{
        fixed::{ONE, inverse_sqrt, mul},
        hash::{Stream, hash2},
    },
};

fn quintic(t: f64) -> f64 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// Textbook gradient noise on the octaves' lattices.
fn float_fbm(octaves: &[Octave], x: f64, y: f64) -> f64 {
    let octave = |octave: &Octave| {
        let cell =
            |at: f64, offset: i32| (at * f64::from(octave.cells) + f64::from(offset)) / f64::from(1 << octave.shift);
        let (x, y) = (cell(x, octave.offset_x), cell(y, octave.offset_y));
        let corner = |di: f64, dj: f64| {
            let (i, j) = (x.floor() + di, y.floor() + dj);
            let hash = hash2(i as i32, j as i32, octave.seed);
            let dot = f64::from(hash as i16) * (x - i) + f64::from((hash >> 16) as i16) * (y - j);
            dot / 32768.0 * quintic(1.0 - (x - i).abs()) * quintic(1.0 - (y - j).abs())
        };
        corner(0.0, 0.0) + corner(1.0, 0.0) + corner(0.0, 1.0) + corner(1.0, 1.0)
    };
    octaves.iter().rev().fold(0.0, |sum, each| sum / 2.0 + octave(each))
}

#[test]
fn the_fade_is_within_its_stated_error_and_range() {
    for t in 0..32768 {
        assert!((f64::from(fade(t)) - 32768.0 * quintic(f64::from(t) / 32768.0)).abs() < 0.61, "at {t}");
        assert!((0..=32768).contains(&fade(t)));
    }
}

#[test]
fn products_and_roots_are_within_their_stated_errors() {
    let (mut random, one) = (Stream::from_state(1), f64::from(ONE));
    for _ in 0..200_000 {
        let (a, b) = (random.next_u32() as i32 >> 4, random.next_u32() as i32 >> 4);
        assert!((f64::from(mul(a, b)) - f64::from(a) * f64::from(b) / one).abs() <= 1.5, "{a} × {b}");
        let x = ((random.next_u32() >> (2 + random.below(18))) as i32).max(ONE >> 12);
        assert!((f64::from(inverse_sqrt(x)) / one * (f64::from(x) / one).sqrt() - 1.0).abs() < 8e-6, "root of {x}");
    }
}

#[test]
fn fbm_is_within_two_and_a_half_steps_of_f64() {
    let (mut random, mut worst) = (Stream::from_state(2), 0.0_f64);
    for seed in [0, 1, 1234, u32::MAX] {
        let config = TerrainConfig::new(seed, &Params::default(), crate::simd::survey::coast_levels);
        let octaves = &config.octaves[FBM];
        for _ in 0..100_000 {
            let (x, y) = (random.next_u32() as i32, random.next_u32() as i32);
            let exact = 32768.0 + 16384.0 * float_fbm(octaves, x.into(), y.into());
            worst = worst.max((f64::from(fbm_u16(fbm(octaves, x, y))) - exact).abs());
        }
    }
    println!("worst error: {worst:.2} steps");
    assert!(worst < 2.5, "{worst}");
}

#[test]
fn landforms_and_their_slopes_match_f64() {
    let (mut random, config, one) = (
        Stream::from_state(3),
        TerrainConfig::new(1234, &Params::default(), crate::simd::survey::coast_levels),
        f64::from(ONE),
    );
    // The recipe damps the last octave's slope on purpose.
    let octaves = &config.octaves[CONTINENT.start..CONTINENT.end - 1];
    for _ in 0..20_000 {
        let (x, y) = (random.next_u32() as i32, random.next_u32() as i32);
        let at = |dx: f64, dy: f64| float_fbm(octaves, f64::from(x) + dx, f64::from(y) + dy);
        assert!((f64::from(landform(octaves, x, y)) / one - at(0.0, 0.0)).abs() < 3e-6);
        let (dx, dy) = landform_slope(octaves, x, y);
        // 1,024 m is 2¹⁷ steps.
        assert!((f64::from(dx) / one - (at(8.0, 0.0) - at(-8.0, 0.0)) * 8192.0).abs() < 1e-5);
        assert!((f64::from(dy) / one - (at(0.0, 8.0) - at(0.0, -8.0)) * 8192.0).abs() < 1e-5);
    }
}
