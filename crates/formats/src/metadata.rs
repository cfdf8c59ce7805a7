//! The JSON beside an exported file, which is enough to read it and to make it again.

use isoterra_core::{Grid, Height, Layer, World, world::file::METADATA_VERSION};
use serde_json::json;

/// The version of the keys of a world without edits. With them it is [`METADATA_VERSION`].
const PLAIN_VERSION: u32 = 1;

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

#[derive(Clone, Debug)]
pub struct Metadata<'a> {
    pub world: &'a World,
    /// This file's own samples.
    pub grid: Grid,
    /// The value of `--layer`.
    pub layer: &'static str,
    /// The metres of the 16-bit values 0 and 65,535, if they are not those of the world's own scale.
    pub range: Option<[f64; 2]>,
    pub south_first: bool,
    /// The value of `--for`.
    pub engine: Option<&'static str>,
    /// The axes of that engine's objects and rivers.
    pub level: Option<serde_json::Value>,
    pub tile: Option<TilePlace>,
    /// Flags that were given, and that the other fields do not imply.
    pub other_flags: Vec<String>,
}

impl<'a> Metadata<'a> {
    /// The metadata of a single file for no particular engine.
    pub fn of_file(world: &'a World, grid: Grid, layer: Layer) -> Self {
        Self {
            world,
            grid,
            layer: layer.name(),
            range: None,
            south_first: false,
            engine: None,
            level: None,
            tile: None,
            other_flags: Vec::new(),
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
            Err(_) => format!("--world {}", as_argument(own_name)),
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

    /// `own_name` is the name of the JSON file, by which the flags of an edited world refer to it.
    pub fn to_json(&self, own_name: &str) -> String {
        let Self { world, grid, .. } = *self;
        let tile = |TilePlace { whole, tiles_per_side, column, row }| {
            json!({
                "tiles": tiles_per_side,
                "column": column,
                "row": row,
                "whole_size": [whole.width(), whole.height()],
                "whole_region_m": self.region(&whole),
            })
        };
        let mut metadata = json!({
            "format_version": PLAIN_VERSION,
            "code": world.code().to_string(),
            "seed": world.seed().0,
            "layer": self.layer,
            "size": [grid.width(), grid.height()],
            "region_m": self.region(&grid),
            "spacing_m": [self.metres(grid.spacing().0), self.metres(grid.spacing().1)],
            "sea_level_u16": Height::SEA_LEVEL_U16,
            "metres_per_u16": world.metres_per_u16(),
            "first_row": if self.south_first { "south" } else { "north" },
            "engine": self.engine,
            "tile": self.tile.map(tile),
            "flags": self.flags(own_name),
        });
        if let Some([low, high]) = self.range {
            let step = (high - low) / f64::from(u16::MAX);
            (metadata["sea_level_u16"], metadata["metres_per_u16"]) = (((0.0 - low) / step).into(), step.into());
        }
        if let Some(level) = &self.level {
            metadata["level"] = level.clone();
        }
        if let Some(edits) = world.to_file().to_json().get_mut("edits") {
            (metadata["format_version"], metadata["edits"]) = (METADATA_VERSION.into(), edits.take());
        }
        format!("{metadata:#}\n")
    }
}
