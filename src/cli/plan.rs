//! The files of an export: tiles, their names, an engine's extras, and the metadata beside each.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    str::FromStr,
};

use serde_json::json;

use super::Failure;
use crate::{
    Grid, Height, InputError, Layer, World,
    export::{Export, Format, TILESET_FILE, engine::Engine, png::Pixels, tileset_png},
};

/// The version of the metadata's keys.
const METADATA_VERSION: u32 = 1;
const PAINT_CHANNELS: [&str; 4] = ["grass", "rock", "sand", "snow"];

/// The `index`-th of `count` shares, from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("give K/N with K from 1 to N, such as 3/16")
    }
}

pub(super) enum Content {
    Generated(Export),
    Bytes(Vec<u8>),
}

pub(super) struct Plan {
    world: World,
    whole: Grid,
    layer: Layer,
    format: Format,
    path: PathBuf,
    engine: Option<Engine>,
    /// Tiles a side, if the files are named as tiles.
    tiles: Option<u32>,
}

/// Whether a name holds something like `4033x4033`, which Unreal takes for a tile's number.
fn has_dimensions(name: &str) -> bool {
    name.as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_digit() && run[1].eq_ignore_ascii_case(&b'x') && run[2].is_ascii_digit())
}

impl Plan {
    /// Refuses whatever cannot be written, before any work.
    pub fn new(
        world: &World,
        whole: Grid,
        layer: Layer,
        path: &Path,
        engine: Option<Engine>,
        tiles: Option<u32>,
    ) -> Result<Self, Failure> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::bad(format_args!("{path:?} is a folder: add a file name")));
        }
        let mut path = path.to_owned();
        if let Some(engine) = engine {
            let (name, extensions) = (engine.name(), engine.extensions());
            if layer != Layer::Height {
                return Err(Failure::bad("--for writes heights and paint weights: leave out --layer"));
            }
            match path.extension() {
                None => _ = path.set_extension(extensions[0]),
                Some(given) if extensions.iter().any(|known| given.eq_ignore_ascii_case(known)) => {}
                Some(_) => {
                    return Err(Failure::bad(format_args!(
                        "{name} imports .{}: change the extension, or leave it out",
                        extensions.join(" or .")
                    )));
                }
            }
            if engine == Engine::Unreal && has_dimensions(&path.file_stem().unwrap_or_default().to_string_lossy()) {
                return Err(Failure::bad(
                    "unreal takes a name that holds something like 4033x4033 for a tile: choose another",
                ));
            }
            engine.check_size(&whole, tiles.unwrap_or(1)).map_err(Failure::bad)?;
        }
        let format = Format::from_path(&path)?;
        let layer = if (format, layer) == (Format::Tiled, Layer::Height) { Layer::Biome } else { layer };
        let plan = Self { world: world.clone(), whole, layer, format, path, engine, tiles };
        // No tile is larger than the last.
        plan.files(plan.side().pow(2) - 1)?;
        Ok(plan)
    }

    fn side(&self) -> u32 {
        self.tiles.unwrap_or(1)
    }

    /// What to say if the tiles differ in size, which a headerless file does not show. An engine's never do.
    pub fn uneven_tiles(&self) -> Option<String> {
        let sides = [self.whole.width(), self.whole.height()];
        let even = sides.map(|side| (side - 1).next_multiple_of(self.side()) + 1);
        (self.engine.is_none() && even != sides).then(|| {
            format!(
                "tiles share their edges, so these differ in size by a sample; --size {}x{} makes them equal",
                even[0], even[1]
            )
        })
    }

    /// Tiles are numbered in rows from the north-west, and dealt to the shards in turn.
    pub fn tiles_of(&self, shard: Option<Shard>) -> Vec<u32> {
        let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
        (index - 1..self.side().pow(2)).step_by(count as usize).collect()
    }

    fn grid(&self, column: u32, row: u32) -> Result<Grid, InputError> {
        if self.engine.is_none_or(|engine| engine.overlap() == 1) {
            return self.whole.tile(self.side(), column, row);
        }
        let (width, height) = (self.whole.width() / self.side(), self.whole.height() / self.side());
        self.whole.window(column * width..(column + 1) * width, row * height..(row + 1) * height)
    }

    /// The path with a label and the tile's number after its stem.
    fn named(&self, label: Option<&str>, column: u32, row: u32, extension: Option<&str>) -> PathBuf {
        let mut name: OsString = self.path.file_stem().unwrap_or_default().into();
        label.inspect(|label| name.push(format!("_{label}")));
        match (self.tiles, self.engine) {
            (None, _) => {}
            // Unity's z runs north.
            (Some(side), Some(Engine::Unity)) => name.push(format!("_{column}_{}", side - 1 - row)),
            (Some(_), _) => name.push(format!("_x{column}_y{row}")),
        }
        name.push(".");
        name.push(extension.map_or(self.path.extension().unwrap_or_default(), AsRef::as_ref));
        self.path.with_file_name(name)
    }

    /// One tile's files: those that are generated first, and the heights first of those.
    pub fn files(&self, tile: u32) -> Result<Vec<(PathBuf, Content)>, Failure> {
        let (column, row) = (tile % self.side(), tile / self.side());
        let (grid, path) = (self.grid(column, row)?, self.named(None, column, row, None));
        let mut main = Export::new(&self.world, &grid, self.layer, self.format)?;
        main.south_first = self.engine == Some(Engine::Unity);
        let mut files = vec![(path.clone(), Content::Generated(main))];
        match self.engine {
            Some(Engine::Unity) => {
                let texels = Grid::new(grid.region(), grid.width() - 1, grid.height() - 1)?;
                let splat = Export::new(&self.world, &texels, Layer::Splat, Format::Png)?;
                files.push((self.named(Some("splat"), column, row, Some("png")), Content::Generated(splat)));
            }
            Some(Engine::Unreal) => {
                for (channel, name) in PAINT_CHANNELS.into_iter().enumerate() {
                    let mut weights = Export::new(&self.world, &grid, Layer::Splat, Format::Png)?;
                    weights.pixels = Some(Pixels::Channel(channel));
                    files.push((self.named(Some(name), column, row, Some("png")), Content::Generated(weights)));
                }
            }
            Some(Engine::Terrain3d) | None => {}
        }
        if self.format == Format::Tiled {
            files.push((path.with_file_name(TILESET_FILE), Content::Bytes(tileset_png()?)));
        }
        files.push((path.with_added_extension("json"), Content::Bytes(self.metadata(&grid, column, row).into())));
        Ok(files)
    }

    fn metadata(&self, grid: &Grid, column: u32, row: u32) -> String {
        let world = &self.world;
        let metres = |steps: f64| steps * world.metres_per_step();
        let region = |grid: &Grid| {
            let region = grid.region();
            [region.corner.x.into(), region.corner.y.into(), region.width.into(), region.height.into()].map(metres)
        };
        let tile = |side| json!({ "tiles": side, "column": column, "row": row, "whole_size": [self.whole.width(), self.whole.height()], "whole_region_m": region(&self.whole) });
        let (code, layer, [x, y, width, height]) = (world.code(), self.layer, region(&self.whole));
        let flags = [
            Some(format!("--code {code} --layer {layer} --region {x},{y},{width},{height}")),
            Some(format!("--size {}x{}", self.whole.width(), self.whole.height())),
            self.engine.map(|engine| format!("--for {}", engine.name())),
            self.tiles.map(|side| format!("--tiles {side} --shard {}/{}", row * side + column + 1, side * side)),
        ];
        let metadata = json!({
            "format_version": METADATA_VERSION,
            "code": world.code().to_string(),
            "seed": world.seed().0,
            "layer": self.layer.name(),
            "size": [grid.width(), grid.height()],
            "region_m": region(grid),
            "spacing_m": [metres(grid.spacing().0), metres(grid.spacing().1)],
            "sea_level_u16": Height::SEA_LEVEL_U16,
            "metres_per_u16": world.metres_per_u16(),
            "first_row": if self.engine == Some(Engine::Unity) { "south" } else { "north" },
            "engine": self.engine.map(Engine::name),
            "tile": self.tiles.map(tile),
            "flags": flags.into_iter().flatten().collect::<Vec<_>>().join(" "),
        });
        format!("{metadata:#}\n")
    }

    /// What to type into the engine's import dialog.
    pub fn instructions(&self) -> Result<Option<String>, Failure> {
        let tile = self.grid(0, 0)?;
        let places = if self.tiles.is_some() {
            "\n  Each tile's corner is at region_m in its JSON file: metres east and south"
        } else {
            ""
        };
        Ok(self.engine.map(|engine| engine.instructions(&self.world, &tile, self.format) + places))
    }
}
