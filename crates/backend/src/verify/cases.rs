//! The grids that `verify` checks, with the digests that pin them for ever.

use isoterra_core::{
    Code, Definition, Digest, Grid, Image, Layer, Position, Preset, Recipe, Region, Seed, WorldFile, hash2,
    world::trial::EVERY_OPERATION,
};

use super::awkward::AwkwardGrid;

#[derive(Clone, Debug)]
pub(super) enum Case {
    /// One grid to fill, and the digest of all of its bytes.
    Fill { world: Definition, grid: Grid, layer: Layer, digest: Digest },
    /// A region to scatter, and the digest of its objects.
    Objects { world: Definition, region: Region, digest: Digest },
    /// A [`Trial`](isoterra_core::world::trial::Trial) of this many cells, and the digest of its results.
    Trial { size: [usize; 2], digest: Digest },
    /// A grid to drain. The trial pins the reference's drainage.
    Drain(AwkwardGrid),
    /// A world whose watershed each backend is to make.
    Watershed(Definition),
    /// An island that is to live, and the digests of the trials of its rules and of its life.
    Life { code: Code, digests: [Digest; 2] },
}

/// The digests of seed 1234 over the whole island in one preset.
struct Island {
    height: u64,
    map: u64,
    biome: u64,
    moisture: u64,
    normal: u64,
    splat: u64,
    samples: u64,
    water: u64,
    flow: u64,
    paint: u64,
    forest: u64,
    slope: u64,
    temperature: u64,
}

/// The `fbm` layer depends on the seed alone, so it is the same in every preset.
const ISLAND_FBM: u64 = 0x8e841179e0beeecb;

/// Every test of `verify` fails until a new preset is pinned here.
#[rustfmt::skip]
fn island(preset: Preset) -> Island {
    match preset {
        Preset::Island => Island {
            height: 0x4b9be961d8e0bbf2, map: 0x7134031aa2aa0233, biome: 0xb4fcf59e69cbbd33, moisture: 0xa34818451d9d5be7,
            normal: 0x5d2d538c07e0a41f, splat: 0xf1da240da0b2af40, samples: 0x32bd83f821ab5513,
            water: 0x9e6a94ff08c4e02d, flow: 0x4ec4415870aeb5df,
            paint: 0xec719dcd2b3a271a, forest: 0x94f246d6fb21ebe7, slope: 0x40c391d37671a46a, temperature: 0xf811b15bd393adc9,
        },
        Preset::Classic => Island {
            height: 0x87938ab7b74b955c, map: 0xb5a0e7ede3852440, biome: 0x84b8b5e0c31de1d0, moisture: 0xa39529dac4be2ed4,
            normal: 0x6a4ac8f3b83d4443, splat: 0x70efc79f33e43862, samples: 0xa27df8b71ff53bfc,
            water: 0x17e37648bec1248d, flow: 0x4ec4415870aeb5df,
            paint: 0x62d51b4be2139b44, forest: 0xfb423acb3bd8ba88, slope: 0x15423d14f2c0c0dd, temperature: 0x63955aae93f315d2,
        },
        Preset::Archipelago => Island {
            height: 0xd3a3a043aec5c834, map: 0xc2086a229e7dbc7e, biome: 0x09d80bff480a33e3, moisture: 0x3ae729e6474ffddc,
            normal: 0x648ffe2cc0708994, splat: 0x5a61b9312a8a46b6, samples: 0xfa08f68d533bb582,
            water: 0x3f85bae34adcde6d, flow: 0x4ec4415870aeb5df,
            paint: 0xed1bfca4719e4286, forest: 0x02d82104657589fe, slope: 0xd57ae66c645adf9a, temperature: 0xdbae6d1859cd4bea,
        },
        Preset::Alpine => Island {
            height: 0x27847885f21abe0e, map: 0xe65024217c648abb, biome: 0x97aae8d87339e29d, moisture: 0xd5f0be222b2bde8e,
            normal: 0x30ea39e04d5e1f9e, splat: 0xa5f7cb2565471bea, samples: 0x787b747c8808e95c,
            water: 0x8308f0a8f820408d, flow: 0x4ec4415870aeb5df,
            paint: 0xf0ff8dc76a857b04, forest: 0x68048d7671565fdc, slope: 0xb5948e97c81fa619, temperature: 0x6506b66e770b00f0,
        },
        Preset::Endless => Island {
            height: 0x7d7164e6eddc5ccf, map: 0x40119dea719f420d, biome: 0xa89c8bbf740d7b31, moisture: 0x59c2cbc6ad3e4657,
            normal: 0x57b91e5878769074, splat: 0x260c05a9973f674c, samples: 0x3aaf3d81ded203ce,
            water: 0x73d5cc92b65f44ad, flow: 0x4ec4415870aeb5df,
            paint: 0xb3c7647a74c19db8, forest: 0x2516b45a57ac7b46, slope: 0x96695de21353856d, temperature: 0x0f33e831d584d8d2,
        },
        Preset::Wild => Island {
            height: 0x56fe845a4f28bb6d, map: 0x483ebd7f267e86fd, biome: 0x1eb557ca6ec51535, moisture: 0x0e481cc0ef90ee73,
            normal: 0xce80b4e2eeb37a4c, splat: 0x394a44f7dcd449ce, samples: 0x8fc8e8a9aedf70da,
            water: 0x4ba53707159f0423, flow: 0x4d891ea16639d5a9,
            paint: 0x980fa78ced600692, forest: 0x6dbc07429cc9e032, slope: 0x496959af2268754d, temperature: 0x7c8bc8c19b870691,
        },
        _ => unreachable!("the preset {preset:?} is not pinned"),
    }
}

/// The samples a side and the digest of one layer. A new layer must be pinned here too.
fn pinned(island: &Island, layer: Layer) -> (u32, u64) {
    match layer {
        Layer::Height => (65, island.height),
        Layer::Map => (65, island.map),
        Layer::Biome => (65, island.biome),
        Layer::Moisture => (65, island.moisture),
        Layer::Normal => (65, island.normal),
        Layer::Splat => (65, island.splat),
        Layer::Water => (65, island.water),
        Layer::Flow => (65, island.flow),
        Layer::Paint => (65, island.paint),
        Layer::Forest => (65, island.forest),
        Layer::Slope => (65, island.slope),
        Layer::Temperature => (65, island.temperature),
        Layer::Fbm => (65, ISLAND_FBM),
        // This is the grid of the world's own digest, which covers six of each sample's eight bytes.
        Layer::Samples => (Digest::SIDE, island.samples),
        _ => unreachable!("the layer {layer:?} is not pinned"),
    }
}

type CloseUp = (u32, Preset, [i32; 2], u32, [u64; 3]);

/// Close views of 67 by 45 samples: seed, preset, north-west corner, width in steps, and the
/// digests of `samples`, `map` and `fbm`.
#[rustfmt::skip]
const CLOSE_UPS: [CloseUp; 4] = [
    (0, Preset::Alpine, [-2_001, -1_003], 4_224,
     [0x598983b8ab5f71b8, 0xac46b08ec6256ff7, 0x791f609c48dbfb62]),
    (1234, Preset::Island, [400_000, 150_000], 97,
     [0x74b56f7cb6a6de73, 0xd8043df2696de8fd, 0x0edfeae96d855b61]),
    (u32::MAX, Preset::Endless, [1_280_000_000, -1_280_000_000], 3_000_001,
     [0x53cb27f2b233dba8, 0x61e1ec10fb7b1e1a, 0xc6194ba26945880a]),
    (20_261_002, Preset::Endless, [-Position::LIMIT, 2_040_000_000], 7_000_003,
     [0xc74794f646aaf364, 0x293f28dadedf04e6, 0x39d0aed98a681d63]),
];

/// Close views of seed 1234 in `wild`: the north-west corner, the width in steps, and the digests of
/// `samples`, `map` and `water`. They show a fall, a lake's shore with an inflow, and a delta.
#[rustfmt::skip]
const WATERSIDES: [([i32; 2], u32, [u64; 3]); 3] = [
    ([556_501, -205_003], 9_001, [0x88b9369d866e55cc, 0xca9a3a540dd8fbe3, 0xbac632b3e18111d3]),
    ([110_001, 8_003], 30_007, [0xe2c49de4ac285cc5, 0x488e485a922125dd, 0x35e21f70b6bb8378]),
    ([-290_001, -360_003], 50_021, [0xa0f6cdebcab1d744, 0x7c59e88f6c384c7c, 0xa2a3e68ba07929a8]),
];

/// Squares of objects: seed, preset, north-west corner, width in steps, and digest. Between them they have every kind that a preset has.
const WOODS: [(u32, Preset, [i32; 2], u32, u64); 4] = [
    (1234, Preset::Wild, [560_001, -280_003], 40_000, 0x490f3ac33c6756e6),
    (1234, Preset::Island, [240_000, -560_000], 40_000, 0x2347b5d01d368c8b),
    (5, Preset::Archipelago, [-360_000, -200_000], 40_000, 0x7c3ee748f5d45876),
    (20_261_002, Preset::Endless, [-Position::LIMIT, 2_040_000_000], 40_000, 0xf9de6d25baeeead3),
];

/// Seed 1234 in `wild`, with every kind of edit in one valley. The pad dams its river.
const EDITED: &str = r#"{ "format_version": 1, "code": "iso-1-2kx6ek5fk54e73", "edits": [
    { "kind": "flatten", "at": [1900, -4700], "radius": 80, "height": 30 },
    { "kind": "raise", "at": [1740, -4820], "radius": 90, "by": 25.5 },
    { "kind": "raise", "at": [2070, -4560], "radius": 60, "by": -8 },
    { "kind": "path", "points": [[1900, -4700], [1930, -4560], [1760, -4520, 24]], "width": 6 } ] }"#;
/// A close view of that valley, and its digests in `samples`, `map`, `water` and `paint`, and of its objects.
const EDITED_VALLEY: ([i32; 2], u32, [u64; 4], u64) = (
    [220_001, -624_003],
    48_017,
    [0x1185b4dfc2c68054, 0x3c16a3c8ed1f2f7a, 0xe307b131356359e7, 0x2ad75f7f8a71960c],
    0x05fc281bb115ca6a,
);

/// The same valley under today's rules, with every kind of edit and every option.
const WORKS: &str = r#"{ "format_version": 2, "code": "iso-1-2kx6ek5fk54e73", "edits": [
    { "kind": "flatten", "outline": [[1760, -4790], [1850, -4830], [1830, -4770], [1860, -4720]], "height": 33, "edge": 9 },
    { "kind": "raise", "at": [2020, -4780], "radius": 40, "by": 6, "edge": 12, "keep": true },
    { "kind": "path", "points": [[1800, -4600], [1990, -4540, 14], [1850, -4510]], "width": 6 },
    { "kind": "road", "from": [1820, -4780], "to": [2050, -4520], "width": 5, "grade": 10 },
    { "kind": "dig", "at": [1930, -4600], "radius": 30, "by": -4 },
    { "kind": "dig", "at": [1941.5, -4610], "radius": 17, "by": 1.25 } ] }"#;
/// Its digests. The last two layers are pinned nowhere else.
const WORKS_LAYERS: [(Layer, u64); 4] = [
    (Layer::Samples, 0x9a238e7ab1f63209),
    (Layer::Water, 0x606e61f8c650110d),
    (Layer::Road, 0xfc708bcf957c2eee),
    (Layer::Passable, 0x012eb55717a982e6),
];

/// Views of seed 1234 in recipes: the recipe, some values, the north-west corner, the width in steps, a layer and its digest.
/// Only the isle has its water, for which the reference would otherwise take long.
type RecipeView = (&'static str, &'static [(&'static str, &'static str)], [i32; 2], u32, Layer, u64);

const FOLDED: &str = "size = 250 m; moisture = 0.5; temperature = 0.5; start base at (70 m, 30 m), radius: 12 m
    height = 9 m + 30 m * fbm(cell: 90 m, octaves: 3, at: copy(1)) - 0.1 * distance(nearest(base))";
const DRY: &[(&str, &str)] = &[("rivers", "0"), ("age", "0")];
#[rustfmt::skip]
const RECIPES: [RecipeView; 10] = [
    ("height = 90 m * ridged(octaves: 7); moisture = 0.5; temperature = 0.5", &[], [-90_001, 7], 180_017, Layer::Samples, 0xa7e380c19baf591d),
    (EVERY_OPERATION, &[], [-190_001, -170_003], 380_017, Layer::Samples, 0x5f5c50c0fe0e3d48),
    (EVERY_OPERATION, &[], [-190_001, -170_003], 380_017, Layer::Map, 0x4d526dc257a28be3),
    (EVERY_OPERATION, &[("size", "endless")], [-Position::LIMIT, 2_040_000_000], 70_003, Layer::Samples, 0xa372bc7e6c251a7e),
    ("image a; height = read(a, at: warp(octaves: 1)) + 0.2 * inside(a, 90 m); moisture = 0.5; temperature = 0.5", &[], [-290_001, -200_003], 580_017, Layer::Samples, 0xde19bf7838534d60),
    (FOLDED, &[("symmetry", "turn4"), ("wrap", "xy")], [-70_001, -50_003], 140_017, Layer::Samples, 0x3e69a8c07da4f2f7),
    (FOLDED, &[("symmetry", "mirror"), ("rivers", "100"), ("age", "30")], [-15_001, -15_003], 30_017, Layer::Samples, 0x87b10988927f7c10),
    ("canyon", DRY, [-300_001, -200_003], 600_011, Layer::Samples, 0x266cbd898545ad48),
    ("volcano", DRY, [-400_001, -400_003], 800_011, Layer::Samples, 0x5c297b3a453633b7),
    ("isle", &[("size", "500 m")], [-30_001, -30_003], 60_013, Layer::Samples, 0xe3c3aa65928c97e2),
];

/// A small island, on which the reference lives two days in a moment, and its digests.
const LIFE: (&str, [u64; 2]) = ("iso-1-2c264u2w", [0x4ff55ad6e5d71837, 0xcb3bee2c4073c078]);

const TRIAL: u64 = 0xee2bb4ef737e6d0a;

fn close_up([x, y]: [i32; 2], width: u32) -> Grid {
    Grid::new(Region { corner: Position { x, y }, width, height: width }, 67, 45).expect("the region holds the grid")
}

fn edited_cases() -> Vec<Case> {
    let world: Definition = EDITED.parse::<WorldFile>().expect("it is a world file").into();
    let (corner, width, digests, of_objects) = EDITED_VALLEY;
    let (grid, layers) = (close_up(corner, width), [Layer::Samples, Layer::Map, Layer::Water, Layer::Paint]);
    let fill = |(layer, digest)| Case::Fill { world: world.clone(), grid, layer, digest: Digest(digest) };
    let objects = Case::Objects { world: world.clone(), region: grid.region(), digest: Digest(of_objects) };
    let works: Definition = WORKS.parse::<WorldFile>().expect("it is a world file").into();
    let of_works =
        WORKS_LAYERS.map(|(layer, digest)| Case::Fill { world: works.clone(), grid, layer, digest: Digest(digest) });
    layers.into_iter().zip(digests).map(fill).chain([objects]).chain(of_works).collect()
}

fn uneven_image() -> Image {
    let heights = (0..23 * 17).map(|index| f64::from(hash2(index, 0, 0) % 4000) / 16.0 - 50.0);
    Image::from_metres(23, 17, heights).expect("it is an image")
}

fn recipe_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (recipe, values, corner, width, layer, digest) in RECIPES {
        let recipe = recipe.parse().and_then(|it: Recipe| it.with(values.iter().copied())).expect("it is a recipe");
        let recipe = if recipe.has_images() {
            recipe.with_image("a", &uneven_image()).expect("it has that image")
        } else {
            recipe
        };
        let world = Definition::from_recipe(Seed(1234), &recipe).expect("it costs little");
        let watershed = world.params().has_drainage().then(|| Case::Watershed(world.clone()));
        cases.push(Case::Fill { world, grid: close_up(corner, width), layer, digest: Digest(digest) });
        cases.extend(watershed);
    }
    cases
}

pub(super) fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for preset in Preset::all() {
        for layer in Layer::all().filter(|layer| !WORKS_LAYERS.iter().skip(2).any(|(own, _)| own == layer)) {
            let (side, digest) = pinned(&island(preset), layer);
            let grid = Grid::island(side, side).expect("the island holds the grid");
            cases.push(Case::Fill { world: Code::new(Seed(1234), preset).into(), grid, layer, digest: Digest(digest) });
        }
    }
    // The last preset's world is still at hand for these.
    let wild = Code::new(Seed(1234), Preset::Wild);
    for (corner, width, digests) in WATERSIDES {
        let grid = close_up(corner, width);
        for (layer, digest) in [Layer::Samples, Layer::Map, Layer::Water].into_iter().zip(digests) {
            cases.push(Case::Fill { world: wild.into(), grid, layer, digest: Digest(digest) });
        }
    }
    cases.extend([Case::Watershed(wild.into()), Case::Trial { size: [131, 67], digest: Digest(TRIAL) }]);
    cases.extend(edited_cases());
    cases.extend(recipe_cases());
    cases.extend(WOODS.map(|(seed, preset, [x, y], width, digest)| {
        let region = Region { corner: Position { x, y }, width, height: width };
        Case::Objects { world: Code::new(Seed(seed), preset).into(), region, digest: Digest(digest) }
    }));
    cases.extend(AwkwardGrid::all().into_iter().map(Case::Drain));
    for (seed, preset, corner, width, digests) in CLOSE_UPS {
        let grid = close_up(corner, width);
        for (layer, digest) in [Layer::Samples, Layer::Map, Layer::Fbm].into_iter().zip(digests) {
            cases.push(Case::Fill { world: Code::new(Seed(seed), preset).into(), grid, layer, digest: Digest(digest) });
        }
    }
    cases.push(Case::Life { code: LIFE.0.parse().expect("it is a share code"), digests: LIFE.1.map(Digest) });
    cases
}

#[test]
fn the_woods_have_every_kind() {
    let mut kinds = std::collections::HashSet::new();
    for case in all() {
        if let Case::Objects { world, region, .. } = case {
            kinds.extend(isoterra_core::World::from(&world).objects(region).map(|object| object.kind));
        }
    }
    assert_eq!(kinds.len(), isoterra_core::Kind::Cactus as usize, "{kinds:?}");
}

#[test]
fn the_watersides_show_what_they_say() {
    use isoterra_core::{Biome, Cpu, World};

    let world = World::new(Seed(1234), Preset::Wild);
    let [fall, shore, delta] =
        WATERSIDES.map(|(corner, width, _)| Cpu::new().fill(&world, &close_up(corner, width), Layer::Samples));
    let heights = |raster: &isoterra_core::Raster, biome: Biome| -> Vec<i32> {
        let samples = raster.as_samples().unwrap().iter().filter(|sample| sample.biome() == biome);
        samples.map(|sample| sample.height().0).collect()
    };
    let bed = heights(&fall, Biome::River);
    assert!(bed.iter().max().unwrap() - bed.iter().min().unwrap() > 10 * 4096);
    for (raster, biome) in [(&shore, Biome::Lake), (&delta, Biome::Shallows)] {
        assert!(heights(raster, biome).len() > 20 && heights(raster, Biome::River).len() > 20, "{biome}");
    }
}

#[test]
fn the_edited_valley_has_bare_earth_a_lake_and_a_river() {
    use isoterra_core::{Biome, Cpu, World};

    let (world, grid) = (World::from_file(EDITED).unwrap(), close_up(EDITED_VALLEY.0, EDITED_VALLEY.1));
    let [before, after] = [&world.without_edits(), &world].map(|world| Cpu::new().fill(world, &grid, Layer::Biome));
    assert!(!before.bytes().contains(&Biome::Lake.id()));
    assert!([Biome::Earth, Biome::Lake, Biome::River].iter().all(|biome| after.bytes().contains(&biome.id())));
}
