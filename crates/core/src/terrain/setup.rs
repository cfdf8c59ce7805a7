//! Works out a world's `TerrainConfig` from its seed and parameters.
//!
//! Every division of the generator happens here, once.

use super::{
    config::{
        BAYS, CLIMATE, CONTINENT, FBM, Field, GULLIES, HEADLANDS, MASSIFS, MOISTURE, PATCHES, RANGES, ROUGHNESS,
        SHORELINE, TERRAIN_SALT, TerrainConfig,
    },
    gully::{AMPLITUDES, TURNS},
    lattice::Octave,
    scale::HeightScale,
};
use crate::{
    fold::sector::Fold,
    input::{
        param::{Param, SHAPE_ENDLESS, SHAPE_OPEN},
        params::Params,
    },
    math::{
        fixed::{ONE, height_mm, metres, milli, mul},
        hash::hash2,
    },
};

/// The survey has this many points a side.
const SURVEY_SIDE: i32 = 128;
/// Position steps between survey points in a world with no edge: about 10 km.
const ENDLESS_STRIDE: i32 = 1_299_709;
/// Finer shoreline octaves hardly move the quantile, so the survey leaves them out.
const SURVEYED_SHORELINE: u32 = 3;

/// Where its coast field nears 0, the generator drops to the sea in shafts too narrow for the nodes of erosion.
/// So eroded ground is kept within this of the nodes' own.
const DEEPEST_DIP: i32 = height_mm(1_200);

/// The columns of a survey, which are also its rows: the middles of as many strips across a width, or far apart if there is none.
pub(crate) fn survey_lines(width: Option<u32>) -> Vec<i32> {
    let stride = width.map_or(ENDLESS_STRIDE, |width| width as i32 / SURVEY_SIDE);
    (0..SURVEY_SIDE).map(|k| (2 * k + 1 - SURVEY_SIDE) * stride / 2).collect()
}

/// The level that leaves `land` percent of some levels above it, and those.
pub(crate) fn sea_level(levels: &mut [i32], land: u32) -> (i32, &mut [i32]) {
    let (_, level, above) = levels.select_nth_unstable(levels.len() * (100 - land as usize) / 100);
    (*level, above)
}

/// Lays out a noise. `frequency` is in cells per 2²⁴ position steps (131 km), and each octave has
/// `lacunarity` percent of the last one's.
fn lay_out(octaves: &mut [Octave], field: Field, seed: u32, mut frequency: i32, lacunarity: i32) {
    for (rank, index) in field.enumerate() {
        let mut shift = 24;
        while frequency >> (24 - shift) >= 127 {
            shift -= 1;
        }
        let cells = frequency >> (24 - shift);
        let draw = |n: usize| hash2(seed as i32, (3 * index + n) as i32, TERRAIN_SALT);
        octaves[index] = Octave {
            seed: draw(0),
            cells,
            shift,
            offset_x: (draw(1) >> (32 - shift)) as i32,
            offset_y: (draw(2) >> (32 - shift)) as i32,
            // Cells per 1,024 m, halved for each octave before. Only wide octaves and gullies use it.
            slope_gain: ((i64::from(cells) << (41 - shift)) >> rank).min(64 * i64::from(ONE)) as i32,
            amplitude: 0,
            turn: 0,
        };
        frequency = frequency * lacunarity / 100;
    }
}

fn weigh_gullies(gullies: &mut [Octave]) {
    for (rank, octave) in gullies.iter_mut().enumerate() {
        octave.amplitude = milli(AMPLITUDES[rank]);
        octave.turn = milli(TURNS[rank]);
        // A triangle wave climbs four amplitudes a cell.
        octave.slope_gain = 4 * mul(octave.slope_gain, octave.amplitude << rank);
    }
}

/// Gives [`Coast::inland`](super::coast::Coast::inland) on a square grid whose columns and rows are at some positions.
pub(crate) type CoastLevels = fn(&TerrainConfig, &[i32]) -> Vec<i32>;

impl TerrainConfig {
    pub fn new(seed: u32, params: &Params, coast_levels: CoastLevels) -> Self {
        // A parameter of 0 to 100, spread from `low` to `high`.
        let spread =
            |param, low: i32, high: i32| low + (i64::from(high - low) * i64::from(params.get(param)) / 100) as i32;
        let shape = params.get(Param::Shape);
        let frequency = spread(Param::Breakup, 18, 80);

        let mut octaves = [Octave::default(); GULLIES.end];
        for (field, frequency, lacunarity) in [
            (CONTINENT, if shape == SHAPE_ENDLESS { frequency / 2 } else { frequency }, 200),
            (RANGES, 19, 230),
            (MASSIFS, 15, 220),
            (HEADLANDS, 47, 190),
            (SHORELINE, if shape == SHAPE_ENDLESS { frequency * 4 } else { frequency * 8 }, 205),
            (BAYS, frequency * 23 / 10, 200),
            (ROUGHNESS, 2300, 220),
            (MOISTURE, frequency * 8 / 10, 200),
            (PATCHES, 300, 260),
            (CLIMATE, 5, 200),
            (FBM, 128, 200),
            (GULLIES, 126, 198),
        ] {
            lay_out(&mut octaves, field, seed, frequency, lacunarity);
        }
        weigh_gullies(&mut octaves[GULLIES]);
        // The continent's last octave is as small as the first gullies, and would make them swirl.
        octaves[CONTINENT.end - 1].slope_gain /= 2;

        let (bowl, rim) = match shape {
            SHAPE_ENDLESS => (0, 0),
            SHAPE_OPEN => (milli(1240), 0),
            _ => (spread(Param::Breakup, milli(750), milli(0)), milli(2900)),
        };
        let mountains = spread(Param::Mountains, 0, metres(1950));
        let count = params.get(Param::Octaves);
        let wide = count.min(CONTINENT.len() as u32);
        let mut config = Self {
            scale: HeightScale::USUAL,
            fold: Fold::NONE,
            continent_end: wide,
            shoreline_end: SHORELINE.start as u32 + count - wide,
            bays_end: if shape == SHAPE_OPEN { BAYS.end } else { BAYS.start } as u32,
            shoreline: spread(Param::Roughness, milli(75), milli(275)),
            bowl,
            rim,
            sea_level: 0,
            rise: 0,
            massif_cover: spread(Param::Mountains, milli(450), milli(950)),
            cliff_cover: spread(Param::Cliffs, milli(-1300), milli(2100)),
            mountains,
            hills: spread(Param::Hills, 0, metres(450)),
            roughness: spread(Param::Roughness, 0, metres(11)),
            erosion: spread(Param::Erosion, 0, milli(1600)),
            moisture: spread(Param::Moisture, milli(50), milli(950)),
            temperature: spread(Param::Temperature, milli(50), milli(1050)),
            lumps: mul(spread(Param::Hills, 0, metres(900)), spread(Param::Erosion, ONE, -ONE).max(0)),
            // Tall ranges and small islands have narrow tops already, which full horns would make needles.
            horns: mul(mountains.min(metres(1200)), spread(Param::Breakup, milli(900), 0)),
            deepest_dip: DEEPEST_DIP,
            wading: 0,
            octaves,
        };
        let (sea_level, heartland) =
            config.survey(&survey_lines(params.width()), params.get(Param::Land), coast_levels);
        // Every seed's interior rises about as far, so every seed has its mountains.
        let target = if shape == SHAPE_ENDLESS { milli(680) } else { spread(Param::Breakup, milli(480), milli(300)) };
        let depth = (heartland - sea_level).clamp(milli(350), 4 * ONE);
        config.rise = ((i64::from(target) << 24) / i64::from(depth)) as i32;
        config.sea_level = sea_level;
        config
    }

    /// The levels of the coast field that leave above them `land` percent of the survey points,
    /// and a sixteenth of those.
    fn survey(mut self, lines: &[i32], land: u32, coast_levels: CoastLevels) -> (i32, i32) {
        self.shoreline_end = self.shoreline_end.min(SHORELINE.start as u32 + SURVEYED_SHORELINE);
        let mut levels = coast_levels(&self, lines);
        let (sea_level, above) = sea_level(&mut levels, land);
        let rank = above.len() * 15 / 16;
        (sea_level, *above.select_nth_unstable(rank).1)
    }
}
