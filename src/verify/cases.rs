//! The grids that `verify` checks, with the digests that pin them for ever.

use crate::world::{
    code::Code,
    digest::Digest,
    grid::{Grid, Region},
    layer::Layer,
    params::Preset,
    seed::Seed,
    units::Position,
};

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub code: Code,
    pub grid: Grid,
    pub layer: Layer,
    pub digest: Digest,
}

/// Seed 1234 in each preset and each layer, both in their own order. `samples` is filled at 129²,
/// so it is the world's digest, and the others at 65².
#[rustfmt::skip]
const ISLANDS: [[u64; 8]; 5] = [
    [0x4b9be961d8e0bbf2, 0x7134031aa2aa0233, 0xb4fcf59e69cbbd33, 0xa34818451d9d5be7,
     0x5d2d538c07e0a41f, 0xf1da240da0b2af40, 0x8e841179e0beeecb, 0x98a4c47145c105a7],
    [0x87938ab7b74b955c, 0xb5a0e7ede3852440, 0x84b8b5e0c31de1d0, 0xa39529dac4be2ed4,
     0x6a4ac8f3b83d4443, 0x70efc79f33e43862, 0x8e841179e0beeecb, 0xee2d7f6655b6646a],
    [0xd3a3a043aec5c834, 0xc2086a229e7dbc7e, 0x09d80bff480a33e3, 0x3ae729e6474ffddc,
     0x648ffe2cc0708994, 0x5a61b9312a8a46b6, 0x8e841179e0beeecb, 0x1ed4a06b0e971ef5],
    [0x27847885f21abe0e, 0xe65024217c648abb, 0x97aae8d87339e29d, 0xd5f0be222b2bde8e,
     0x30ea39e04d5e1f9e, 0xa5f7cb2565471bea, 0x8e841179e0beeecb, 0x4ec3316f97698398],
    [0x7d7164e6eddc5ccf, 0x40119dea719f420d, 0xa89c8bbf740d7b31, 0x59c2cbc6ad3e4657,
     0x57b91e5878769074, 0x260c05a9973f674c, 0x8e841179e0beeecb, 0x814a81710a8d225f],
];

type CloseUp = (u32, Preset, [i32; 2], u32, [u64; 3]);

/// Close views of 67 by 45 samples: seed, preset, north-west corner, width in steps, and the
/// digests of `samples`, `map` and `fbm`.
#[rustfmt::skip]
const CLOSE_UPS: [CloseUp; 4] = [
    (0, Preset::Alpine, [-2_001, -1_003], 4_224,
     [0xa3e6e4f47092accb, 0xac46b08ec6256ff7, 0x791f609c48dbfb62]),
    (1234, Preset::Island, [400_000, 150_000], 97,
     [0x19ecfcda99c7fa93, 0xd8043df2696de8fd, 0x0edfeae96d855b61]),
    (u32::MAX, Preset::Endless, [1_280_000_000, -1_280_000_000], 3_000_001,
     [0xe28f028cc553dd48, 0x61e1ec10fb7b1e1a, 0xc6194ba26945880a]),
    (20_261_002, Preset::Endless, [-Position::LIMIT, 2_040_000_000], 7_000_003,
     [0x3a99144464fa3261, 0x293f28dadedf04e6, 0x39d0aed98a681d63]),
];

pub(super) fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (preset, digests) in Preset::all().zip(ISLANDS) {
        for (layer, digest) in Layer::all().zip(digests) {
            let side = if layer == Layer::Samples { Digest::SIDE } else { 65 };
            let grid = Grid::island(side, side).expect("the island holds the grid");
            cases.push(Case { code: Code::new(Seed(1234), preset), grid, layer, digest: Digest(digest) });
        }
    }
    for (seed, preset, [x, y], width, digests) in CLOSE_UPS {
        let grid = Grid::new(Region { corner: Position { x, y }, width, height: width }, 67, 45)
            .expect("the region holds the grid");
        for (layer, digest) in [Layer::Samples, Layer::Map, Layer::Fbm].into_iter().zip(digests) {
            cases.push(Case { code: Code::new(Seed(seed), preset), grid, layer, digest: Digest(digest) });
        }
    }
    cases
}
