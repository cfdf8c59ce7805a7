//! The JSON beside an exported file, which is enough to read it and to make it again.

use isoterra_core::{
    Grid, Layer, Recipe, World,
    image::Georeference,
    world::file::{EditInMetres, METADATA_VERSION, RecipeKeys, edits_in_metres},
};
use serde::Serialize;

use crate::chart::Chart;

/// A file has the least version that can hold it: without edits, with those of version 1, or with today's, a recipe or the
/// name of a world file.
const VERSIONS: [u32; 3] = [1, 2, METADATA_VERSION];

/// A file's name as one word of a command line, which cannot pass for a flag.
fn as_argument(name: &str) -> String {
    let is_plain = name.chars().all(|character| character.is_alphanumeric() || "._+-".contains(character));
    if is_plain && !name.starts_with('-') { name.into() } else { format!("'./{}'", name.replace('\'', r"'\''")) }
}

/// One file's place among the tiles of an export.
#[derive(Clone, Copy, Debug)]
pub struct TilePlace {
    /// The grid that was split.
    pub whole: Grid,
    pub tiles_per_side: u32,
    pub column: u32,
    pub row: u32,
}

/// How an engine's level places its objects and rivers.
#[derive(Clone, Debug, Serialize)]
pub struct LevelAxes {
    pub origin_m: (f64, f64),
    pub axes: [&'static str; 3],
    pub units_per_metre: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<PointKeys>,
}

/// A point as an object, since Unity and Unreal cannot read an array of arrays into a struct.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PointKeys {
    x: f64,
    y: f64,
    z: f64,
}

impl From<[f64; 3]> for PointKeys {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

#[derive(Serialize)]
struct TileKeys {
    tiles: u32,
    column: u32,
    row: u32,
    whole_size: [u32; 2],
    whole_region_m: [f64; 4],
}

#[derive(Serialize)]
struct BiomeKeys<'a> {
    id: u8,
    name: &'a str,
    colour: [u8; 3],
}

/// The file's keys, which `docs/export.md` explains.
#[derive(Serialize)]
struct Keys<'a> {
    format_version: u32,
    code: String,
    seed: u32,
    layer: &'a str,
    size: [u32; 2],
    region_m: [f64; 4],
    spacing_m: [f64; 2],
    /// A whole number, unless the heights have a range of their own.
    sea_level_u16: serde_json::Value,
    metres_per_u16: f64,
    first_row: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    georeference: Option<Georeference>,
    engine: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<LevelAxes>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    extras: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    own_biomes: Vec<BiomeKeys<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    starts: Vec<PointKeys>,
    tile: Option<TileKeys>,
    flags: String,
    #[serde(flatten)]
    recipe: Option<RecipeKeys<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<EditInMetres>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Metadata<'a> {
    pub world: &'a World,
    /// This file's own samples.
    pub grid: Grid,
    /// The value of `--layer`.
    pub layer: &'a str,
    /// The metres of the 16-bit values 0 and 65,535, if they are not those of the world's own scale.
    pub range: Option<[f64; 2]>,
    pub south_first: bool,
    /// The value of `--for`.
    pub engine: Option<&'static str>,
    /// The axes of that engine's objects and rivers.
    pub level: Option<LevelAxes>,
    /// What a recipe adds to that engine's level.
    pub extras: &'a [String],
    pub tile: Option<TilePlace>,
    /// Flags that were given, and that the other fields do not imply.
    pub other_flags: Vec<String>,
    /// The name of a world file beside it, which has the recipe and the edits in its place.
    pub world_file: Option<String>,
}

impl<'a> Metadata<'a> {
    /// The metadata of a single file for no particular engine.
    pub fn of_file(world: &'a World, grid: Grid, layer: Layer) -> Self {
        Self {
            world,
            grid,
            layer: world.layer_name(layer),
            range: None,
            south_first: false,
            engine: None,
            level: None,
            extras: &[],
            tile: None,
            other_flags: Vec::new(),
            world_file: None,
        }
    }

    fn metres(&self, steps: f64) -> f64 {
        steps * self.world.metres_per_step()
    }

    /// A grid's north-west corner and extent, in metres.
    fn region(&self, grid: &Grid) -> [f64; 4] {
        let region = grid.region();
        [region.corner.x.into(), region.corner.y.into(), region.width.into(), region.height.into()]
            .map(|steps| self.metres(steps))
    }

    /// The flags of `export` that make this file and no other tile.
    fn flags(&self, own_name: &str) -> String {
        let whole = self.tile.map_or(self.grid, |tile| tile.whole);
        let (layer, [x, y, width, height]) = (self.layer, self.region(&whole));
        let world = match self.world.checked_code() {
            Ok(code) => format!("--code {code}"),
            Err(_) => format!("--world {}", as_argument(self.world_file.as_deref().unwrap_or(own_name))),
        };
        let shard = |TilePlace { tiles_per_side: side, column, row, .. }| {
            format!("--tiles {side} --shard {}/{}", row * side + column + 1, side * side)
        };
        let flags = [
            Some(format!("{world} --layer {layer} --region {x},{y},{width},{height}")),
            Some(format!("--size {}x{}", whole.width(), whole.height())),
            self.engine.map(|engine| format!("--for {engine}")),
            self.range.map(|[low, high]| format!("--height-range {low},{high}")),
            self.tile.map(shard),
        ];
        flags.into_iter().flatten().chain(self.other_flags.clone()).collect::<Vec<_>>().join(" ")
    }

    /// `own_name` is the name of the JSON file, by which the flags of a world that has no share code refer to it.
    pub fn to_json(&self, own_name: &str) -> String {
        let Self { world, grid, .. } = *self;
        let tile = |TilePlace { whole, tiles_per_side, column, row }| TileKeys {
            tiles: tiles_per_side,
            column,
            row,
            whole_size: [whole.width(), whole.height()],
            whole_region_m: self.region(&whole),
        };
        let (sea_level_u16, metres_per_u16) = match self.range {
            Some([low, high]) => {
                let step = (high - low) / f64::from(u16::MAX);
                (((0.0 - low) / step).into(), step)
            }
            None => (world.sea_level_u16().into(), world.metres_per_u16()),
        };
        let keys = Keys {
            format_version: VERSIONS[if self.world_file.is_some() || world.definition().needs_version_2() {
                2
            } else {
                usize::from(world.is_edited())
            }],
            code: world.definition().origin.to_string(),
            seed: world.seed().0,
            layer: self.layer,
            size: [grid.width(), grid.height()],
            region_m: self.region(&grid),
            spacing_m: [self.metres(grid.spacing().0), self.metres(grid.spacing().1)],
            sea_level_u16,
            metres_per_u16,
            first_row: if self.south_first { "south" } else { "north" },
            georeference: world.recipe().and_then(Recipe::georeference).map(|_| Chart::of(world).of_grid(&grid)),
            engine: self.engine,
            level: self.level.clone(),
            extras: self.extras,
            own_biomes: (world.recipe().iter().flat_map(|recipe| recipe.biomes()))
                .map(|biome| BiomeKeys { id: biome.id, name: &biome.name, colour: biome.colour })
                .collect(),
            starts: world.starts().into_iter().map(|start| world.point_metres(start).into()).collect(),
            tile: self.tile.map(tile),
            flags: self.flags(own_name),
            recipe: world.recipe().filter(|_| self.world_file.is_none()).map(RecipeKeys::of),
            edits: if self.world_file.is_some() {
                Vec::new()
            } else {
                edits_in_metres(&world.params(), world.definition().edits.iter())
            },
            world: self.world_file.clone(),
        };
        serde_json::to_string_pretty(&keys).expect("memory takes any JSON") + "\n"
    }
}
