//! The files of an export: tiles, their names, an engine's extras, and the metadata beside each.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{
    Export, ExportError, Format,
    engine::Engine,
    metadata::{Metadata, TilePlace},
    png::Pixels,
    tileset_of,
};
use crate::{FillError, Grid, InputError, Layer, World, input::shard::Shard};

const PAINT_CHANNELS: [&str; 4] = ["grass", "rock", "sand", "snow"];

/// What goes into one file.
pub(crate) enum Content {
    Generated(Export),
    Bytes(Vec<u8>),
}

/// An export that is known to suit its format and its engine.
pub(crate) struct Plan {
    world: World,
    whole: Grid,
    layer: Layer,
    format: Format,
    path: PathBuf,
    engine: Option<Engine>,
    /// Tiles a side, if the files are named as tiles.
    tiles: Option<u32>,
}

fn unsuitable(message: impl Into<String>) -> ExportError {
    ExportError::Unsuitable(message.into())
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
    ) -> Result<Self, ExportError> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(unsuitable(format!("{path:?} is a folder: add a file name")));
        }
        let mut path = path.to_owned();
        if let Some(engine) = engine {
            let (name, extensions) = (engine.name(), engine.extensions());
            if layer != Layer::Height {
                return Err(unsuitable("--for writes heights and paint weights: leave out --layer"));
            }
            match path.extension() {
                None => _ = path.set_extension(extensions[0]),
                Some(given) if extensions.iter().any(|known| given.eq_ignore_ascii_case(known)) => {}
                Some(_) => {
                    return Err(unsuitable(format!(
                        "{name} imports .{}: change the extension, or leave it out",
                        extensions.join(" or .")
                    )));
                }
            }
            if engine == Engine::Unreal && has_dimensions(&path.file_stem().unwrap_or_default().to_string_lossy()) {
                return Err(unsuitable(
                    "unreal takes a name that holds something like 4033x4033 for a tile: choose another",
                ));
            }
            engine.check_size(&whole, tiles.unwrap_or(1)).map_err(unsuitable)?;
        }
        let format = Format::from_path(&path)?;
        let layer = if (format, layer) == (Format::Tiled, Layer::Height) { Layer::Biome } else { layer };
        let plan = Self { world: world.clone(), whole, layer, format, path, engine, tiles };
        // No tile is larger than the last.
        plan.files(plan.side().pow(2) - 1)?;
        Ok(plan)
    }

    /// The tiles on each side of the whole grid.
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
        shard.unwrap_or_default().of(0..self.side().pow(2)).collect()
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
    pub fn files(&self, tile: u32) -> Result<Vec<(PathBuf, Content)>, ExportError> {
        let (column, row) = (tile % self.side(), tile / self.side());
        let (grid, path) = (self.grid(column, row).map_err(FillError::from)?, self.named(None, column, row, None));
        let mut main = Export::new(&self.world, &grid, self.layer, self.format)?;
        main.south_first = self.engine == Some(Engine::Unity);
        let mut files = vec![(path.clone(), Content::Generated(main))];
        match self.engine {
            Some(Engine::Unity) => {
                let texels = Grid::new(grid.region(), grid.width() - 1, grid.height() - 1).map_err(FillError::from)?;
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
            let (name, image) = tileset_of(&self.world)?;
            files.push((path.with_file_name(name), Content::Bytes(image)));
        }
        let path = path.with_added_extension("json");
        let metadata =
            self.metadata(grid, column, row).to_json(&path.file_name().unwrap_or_default().to_string_lossy());
        files.push((path, Content::Bytes(metadata.into())));
        Ok(files)
    }

    /// Every path that these tiles will write.
    pub fn paths(&self, tiles: &[u32]) -> Result<Vec<PathBuf>, ExportError> {
        let mut paths = Vec::new();
        for &tile in tiles {
            paths.extend(self.files(tile)?.into_iter().map(|(path, _)| path));
        }
        Ok(paths)
    }

    fn metadata(&self, grid: Grid, column: u32, row: u32) -> Metadata<'_> {
        Metadata {
            south_first: self.engine == Some(Engine::Unity),
            engine: self.engine.map(Engine::name),
            tile: self.tiles.map(|tiles_per_side| TilePlace { whole: self.whole, tiles_per_side, column, row }),
            ..Metadata::of_file(&self.world, grid, self.layer)
        }
    }

    /// What to type into the engine's import dialog.
    pub fn instructions(&self) -> Result<Option<String>, ExportError> {
        let tile = self.grid(0, 0).map_err(FillError::from)?;
        let places = if self.tiles.is_some() {
            "\n  Each tile's corner is at region_m in its JSON file: metres east and south"
        } else {
            ""
        };
        Ok(self.engine.map(|engine| engine.instructions(&self.world, &tile, self.format) + places))
    }
}
