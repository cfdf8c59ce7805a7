//! The files of an export: tiles, their names, the rest of an engine's level, and the metadata beside each.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use isoterra_backend::FillError;
use isoterra_core::input::shard::Shard;
use isoterra_core::{Grid, Layer, Region, World, world::plots::Plots};

use crate::{
    Export, ExportError, Format,
    choices::{Choices, WEIGHTS, WhichObjects, unsuitable},
    engine::Engine,
    file::Treatment,
    instructions::Import,
    level::Level,
    metadata::{Metadata, TilePlace},
    range::HeightRange,
    tileset_of,
    tiling::Edges,
};

/// What goes into one file.
#[derive(Debug)]
pub enum Content {
    Generated(Export),
    /// The objects of one tile's region.
    Objects(Level, Region),
    Rivers(Level),
    Bytes(Vec<u8>),
}

/// An export that is known to suit its format and its engine.
#[derive(Debug)]
pub struct ExportPlan {
    world: World,
    whole: Grid,
    format: Format,
    path: PathBuf,
    choices: Choices,
    has_objects: bool,
}

/// Whether a name holds something like `4033x4033`, which Unreal takes for a tile's number.
fn has_dimensions(name: &str) -> bool {
    name.as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_digit() && run[1].eq_ignore_ascii_case(&b'x') && run[2].is_ascii_digit())
}

/// The path of an engine's heights, which gets the engine's extension if it has none.
fn engine_path(engine: Engine, path: &Path) -> Result<PathBuf, ExportError> {
    let (name, extensions) = (engine.name(), engine.extensions());
    if engine == Engine::Unreal && has_dimensions(&path.file_stem().unwrap_or_default().to_string_lossy()) {
        return Err(unsuitable("unreal takes a name that holds something like 4033x4033 for a tile: choose another"));
    }
    match path.extension() {
        None => Ok(path.with_extension(extensions[0])),
        Some(given) if extensions.iter().any(|known| given.eq_ignore_ascii_case(known)) => Ok(path.into()),
        Some(_) => Err(unsuitable(format!(
            "{name} imports .{}: change the extension, or leave it out",
            extensions.join(" or .")
        ))),
    }
}

impl ExportPlan {
    /// Refuses whatever cannot be written, before any work.
    pub fn new(world: &World, whole: Grid, path: &Path, mut choices: Choices) -> Result<Self, ExportError> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(unsuitable(format!("{path:?} is a folder: add a file name")));
        }
        let mut path = path.to_owned();
        if let Some(engine) = choices.engine {
            if choices.layer != Layer::Height {
                return Err(unsuitable("--for writes a whole level: leave out --layer"));
            }
            path = engine_path(engine, &path)?;
            engine.check(&whole, choices.tiling()).map_err(unsuitable)?;
        }
        let format = Format::from_path(&path)?;
        choices.check(format)?;
        if (format, choices.layer) == (Format::Tiled, Layer::Height) {
            choices.layer = Layer::Biome;
        }
        let mut plan = Self { world: world.clone(), whole, format, path, choices, has_objects: false };
        plan.has_objects = plan.decide_on_objects()?;
        // No tile is larger than the last.
        plan.files(plan.side().pow(2) - 1)?;
        Ok(plan)
    }

    fn decide_on_objects(&self) -> Result<bool, ExportError> {
        let fit_a_list =
            |region| Plots::new(&self.world.object_lattice(), region).check_count().map_err(FillError::from);
        let tile = self.grid(self.side() - 1, self.side() - 1)?;
        Ok(match (self.choices.objects, self.format) {
            (Some(WhichObjects::None), _) => false,
            // A mesh's objects are gathered in memory.
            (Some(WhichObjects::All), Format::Glb) => fit_a_list(tile.region()).map(|()| true)?,
            (Some(WhichObjects::All), _) => true,
            (None, _) => {
                let main = Export::new(&self.world, &tile, self.choices.layer, self.format)?;
                (main.has_objects || self.choices.engine.is_some()) && fit_a_list(self.whole.region()).is_ok()
            }
        })
    }

    /// The tiles on each side of the whole grid.
    fn side(&self) -> u32 {
        self.choices.tiling().count
    }

    /// Whether a level's or a mesh's objects are written.
    pub fn has_objects(&self) -> bool {
        self.has_objects
    }

    /// What the files do not show: that tiles do not match, or that objects were left out.
    pub fn notes(&self) -> Vec<String> {
        let (tiling, sides) = (self.choices.tiling(), [self.whole.width(), self.whole.height()]);
        let even @ [width, height] = sides.map(|side| tiling.even_side(side));
        let because = if tiling.edges == Edges::Shared { "tiles share their edges, so these" } else { "these tiles" };
        let uneven = format!("{because} differ in size by a sample; --size {width}x{height} makes them equal");
        let most = if self.format == Format::Glb { "a mesh of up to 2,048 m" } else { "a level of up to about 17 km" };
        let bare = format!("only {most} a side gets its objects unasked: give a smaller --region, or --objects all");
        let could_have_objects = self.format == Format::Glb || self.choices.engine.is_some();
        let is_bare = could_have_objects && self.choices.objects.is_none() && !self.has_objects;
        let objects = self.named(Some("objects"), Some((0, 0)), Some("csv"));
        let is_stale = self.choices.engine.is_some() && !self.has_objects && objects.exists();
        let has_gaps = self.format == Format::Glb && tiling.edges == Edges::Apart && tiling.count > 1;
        let notes = [
            (even != sides, uneven),
            (is_bare, bare),
            (is_stale, format!("{objects:?} is left from an earlier export, and may not suit this one")),
            (has_gaps, "meshes whose edges are apart have a gap of one cell between them".into()),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
    }

    /// Tiles are numbered in rows from the north-west, and dealt to the shards in turn.
    pub fn tiles_of(&self, shard: Option<Shard>) -> Vec<u32> {
        shard.unwrap_or_default().of(0..self.side().pow(2)).collect()
    }

    fn grid(&self, column: u32, row: u32) -> Result<Grid, FillError> {
        Ok(self.choices.tiling().tile(&self.whole, column, row)?)
    }

    fn level(&self) -> Option<Level> {
        self.choices.engine.map(|engine| Level::new(&self.world, engine, self.whole.region()))
    }

    /// The path with a label and a tile's number after its stem.
    fn named(&self, label: Option<&str>, tile: Option<(u32, u32)>, extension: Option<&str>) -> PathBuf {
        let mut name: OsString = self.path.file_stem().unwrap_or_default().into();
        if let Some(label) = label {
            name.push(format!("_{label}"));
        }
        match (self.choices.tiles.and(tile), self.choices.engine) {
            (None, _) => {}
            // Unity's z runs north.
            (Some((column, row)), Some(Engine::Unity)) => name.push(format!("_{column}_{}", self.side() - 1 - row)),
            (Some((column, row)), _) => name.push(format!("_x{column}_y{row}")),
        }
        name.push(".");
        name.push(extension.map_or(self.path.extension().unwrap_or_default(), AsRef::as_ref));
        self.path.with_file_name(name)
    }

    /// A layer in the format, the scale and the row order of the main file.
    fn export(&self, grid: &Grid, layer: Layer) -> Result<Content, ExportError> {
        let Choices { weight, range, engine, .. } = self.choices;
        let mut export = Export::new(&self.world, grid, layer, self.format)?;
        export.south_first = engine == Some(Engine::Unity);
        export.treatment = weight.map(Treatment::Weight).or(range.map(Treatment::Range));
        export.has_objects = self.has_objects;
        Ok(Content::Generated(export))
    }

    /// The files that paint one tile in an engine, each with its label and its extension.
    fn paint(&self, engine: Engine, grid: &Grid) -> Result<Vec<(&'static str, &'static str, Content)>, ExportError> {
        let weights =
            WEIGHTS.into_iter().enumerate().map(|(index, name)| (name, Format::Png, Some(Treatment::Weight(index))));
        let colour = ("color", Format::Png, Some(Treatment::Colour));
        let files = match engine {
            Engine::Unity => vec![("splat", Format::Png, None)],
            Engine::Unreal => weights.collect(),
            Engine::Terrain3d => vec![("control", Format::Exr, Some(Treatment::Control)), colour],
            Engine::Godot => weights.chain([colour]).collect(),
        };
        // Unity has a texel for each cell, and the others one for each vertex.
        let cells = || Grid::new(grid.region(), grid.width() - 1, grid.height() - 1).map_err(FillError::from);
        let grid = &if engine == Engine::Unity { cells()? } else { *grid };
        let file = |(label, format, treatment): (_, Format, _)| {
            (label, format.extension(), Content::Generated(Export::of_paint(&self.world, grid, format, treatment)))
        };
        Ok(files.into_iter().map(file).collect())
    }

    /// One tile's files, with the main one first. The first tile also has the whole level's rivers.
    pub fn files(&self, tile: u32) -> Result<Vec<(PathBuf, Content)>, ExportError> {
        let place @ (column, row) = (tile % self.side(), tile / self.side());
        let (grid, path) = (self.grid(column, row)?, self.named(None, Some(place), None));
        let mut files = vec![(path.clone(), self.export(&grid, self.choices.layer)?)];
        if let Some((engine, level)) = self.choices.engine.zip(self.level()) {
            for (label, extension, content) in self.paint(engine, &grid)? {
                files.push((self.named(Some(label), Some(place), Some(extension)), content));
            }
            files.push((self.named(Some("water"), Some(place), None), self.export(&grid, Layer::Water)?));
            if self.has_objects {
                let objects = Content::Objects(level.clone(), self.choices.tiling().ground(&self.whole, column, row));
                files.push((self.named(Some("objects"), Some(place), Some("csv")), objects));
            }
            if tile == 0 {
                files.push((self.named(Some("rivers"), None, Some("json")), Content::Rivers(level)));
            }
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
        let Choices { layer, weight, engine, tiles, edges, range, objects } = self.choices;
        let other_flags = [
            edges.map(|edges| format!("--edges {}", edges.name())),
            objects.map(|objects| format!("--objects {}", objects.name())),
        ];
        Metadata {
            layer: weight.map_or(layer.name(), |index| WEIGHTS[index]),
            range: range.map(|range| range.metres(&self.world)),
            south_first: engine == Some(Engine::Unity),
            engine: engine.map(Engine::name),
            level: self.level().map(|level| level.axes()),
            tile: tiles.map(|tiles_per_side| TilePlace { whole: self.whole, tiles_per_side, column, row }),
            other_flags: other_flags.into_iter().flatten().collect(),
            ..Metadata::of_file(&self.world, grid, layer)
        }
    }

    /// What to type into the engine's import dialog.
    pub fn instructions(&self) -> Result<Option<String>, ExportError> {
        let import = Import {
            whole: self.whole,
            tile: self.grid(0, 0)?,
            tiling: self.choices.tiling(),
            format: self.format,
            spacing: <[f64; 2]>::from(self.whole.spacing()).map(|steps| steps * self.world.metres_per_step()),
            range: self.choices.range.unwrap_or(HeightRange::WHOLE).metres(&self.world),
        };
        Ok(self.choices.engine.map(|engine| import.instructions(engine)))
    }
}
