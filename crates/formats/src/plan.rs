//! The files of an export: tiles, their names, the rest of an engine's level, and the metadata beside each.

use std::path::{Path, PathBuf};

use isoterra_backend::FillError;
use isoterra_core::input::shard::Shard;
use isoterra_core::{Grid, Layer, Region, World};

use crate::{
    Export, ExportError, Format,
    choices::{Choices, WEIGHTS, WhichObjects, unsuitable},
    delivery::Delivery,
    engine::Engine,
    file::Treatment,
    instructions::Import,
    level::Level,
    metadata::{Metadata, TilePlace},
    names::{COLOUR, Names, Part, extras, file_name},
    objects::check_object_regions,
    range::HeightRange,
    tileset_of,
    tiling::{Edges, Tiling},
    triangles::Storage,
};

/// Tiles repeat their world's edits up to this many bytes. Beyond that they share one world file.
const MOST_REPEATED_BYTES: usize = 2048;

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
    choices: Choices,
    names: Names,
    /// The world file that its tiles share, if they do.
    world_file: Option<PathBuf>,
}

fn stem(path: &Path) -> String {
    file_name(&path.with_extension(""))
}

/// Whether a name holds something like `4033x4033`, which Unreal misreads even in a single file's.
fn has_dimensions(name: &str) -> bool {
    name.as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_digit() && run[1].eq_ignore_ascii_case(&b'x') && run[2].is_ascii_digit())
}

/// The path of an engine's heights, which gets the engine's extension if it has none.
fn engine_path(engine: Engine, tiling: Tiling, path: &Path) -> Result<PathBuf, ExportError> {
    let (name, extensions) = (engine.name(), engine.extensions());
    if let Some(part) =
        engine.misread_in(&stem(path)).filter(|_| engine.imports_as_one(tiling) || has_dimensions(&stem(path)))
    {
        return Err(unsuitable(format!("{name} takes the {part:?} in that name for a tile's number: choose another")));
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
            path = engine_path(engine, choices.tiling(), &path)?;
            engine.check(&whole, choices.tiling()).map_err(unsuitable)?;
        }
        let format = Format::from_path(&path)?;
        choices.check(format)?;
        if (format, choices.layer) == (Format::Tiled, Layer::Height) {
            choices.layer = Layer::Biome;
        }
        let names = Names {
            path,
            engine: choices.engine,
            tiles: choices.tiles,
            has_objects: false,
            extras: extras(world, choices.engine),
        };
        let file = world.to_file();
        let is_shared = world.definition().has_images()
            || choices.tiling().count > 1 && file.to_string().len() > MOST_REPEATED_BYTES;
        // Its name has a part of the id, so that the tiles of one world never lead to the edits of another.
        let world_file =
            is_shared.then(|| names.with(&format!("_world_{:.8}", world.id().to_string()), Some(file.extension())));
        let mut plan = Self { world: world.clone(), whole, format, choices, names, world_file };
        plan.names.has_objects = plan.decide_on_objects()?;
        // No tile is larger than the last.
        plan.files(plan.side().pow(2) - 1)?;
        Ok(plan)
    }

    fn decide_on_objects(&self) -> Result<bool, ExportError> {
        let fit_a_list = |region| self.world.object_plots(region).check_count().map_err(FillError::from);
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
        self.names.has_objects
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
        let is_bare = could_have_objects && self.choices.objects.is_none() && !self.names.has_objects;
        let has_gaps = self.format == Format::Glb && tiling.edges == Edges::Apart && tiling.count > 1;
        let instanced = "the objects are instances, which Blender 4 and three.js show and Godot 4 does not; for Godot, use --for godot";
        let notes = [
            (even != sides, uneven),
            (is_bare, bare),
            (self.format == Format::Glb && self.names.has_objects, instanced.into()),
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
        let storage = if self.format == Format::Exr { Storage::Float } else { Storage::Whole(self.choices.range) };
        self.choices.engine.map(|engine| Level::new(&self.world, engine, self.whole, storage))
    }

    /// A layer in the format, the scale and the row order of the main file.
    fn export(&self, grid: &Grid, layer: Layer) -> Result<Content, ExportError> {
        let Choices { weight, range, engine, .. } = self.choices;
        let mut export = Export::new(&self.world, grid, layer, self.format)?;
        export.south_first = engine == Some(Engine::Unity);
        export.treatment = weight.map(Treatment::Weight).or(range.map(Treatment::Range));
        export.has_objects = self.names.has_objects;
        Ok(Content::Generated(export))
    }

    /// The blended paint of one tile, as an engine takes it.
    fn paint(&self, grid: &Grid, format: Format, treatment: Option<Treatment>) -> Content {
        Content::Generated(Export::of_paint(&self.world, grid, format, treatment))
    }

    fn content(&self, part: Part, (column, row): (u32, u32)) -> Result<Content, ExportError> {
        let grid = &self.grid(column, row)?;
        let level = || self.level().expect("only a level has objects and rivers beside it");
        Ok(match part {
            Part::Main => self.export(grid, self.choices.layer)?,
            // Unity has a texel for each cell, and the others one for each vertex.
            Part::Splat => {
                let cells = Grid::new(grid.region(), grid.width() - 1, grid.height() - 1).map_err(FillError::from)?;
                self.paint(&cells, Format::Png, None)
            }
            Part::Weight(index) => self.paint(grid, Format::Png, Some(Treatment::Weight(index))),
            Part::Control => self.paint(grid, Format::Exr, Some(Treatment::Control)),
            Part::Colour => self.paint(grid, Format::Png, Some(Treatment::Colour)),
            Part::Extra(index) => match self.names.extras[index].as_str() {
                COLOUR => self.content(Part::Colour, (column, row))?,
                name => {
                    let layer = self.world.layer(name).map_err(FillError::from)?;
                    Content::Generated(Export::new(&self.world, grid, layer, Format::Png)?)
                }
            },
            Part::Water => self.export(grid, Layer::Water)?,
            Part::Objects => Content::Objects(level(), self.choices.tiling().ground(&self.whole, column, row)),
            Part::Rivers => Content::Rivers(level()),
        })
    }

    /// A tile's column and row.
    fn place(&self, tile: u32) -> (u32, u32) {
        (tile % self.side(), tile / self.side())
    }

    /// One tile's files, with the main one first and its metadata last.
    pub fn files(&self, tile: u32) -> Result<Vec<(PathBuf, Content)>, ExportError> {
        let place @ (column, row) = self.place(tile);
        let mut files = Vec::new();
        for part in self.names.parts(place) {
            files.push((self.names.of(part, place), self.content(part, place)?));
        }
        let path = self.names.metadata(place);
        let metadata = self.metadata(self.grid(column, row)?, column, row).to_json(&file_name(&path));
        files.push((path, Content::Bytes(metadata.into())));
        Ok(files)
    }

    /// The files that serve all tiles, and that every shard writes.
    pub fn common_files(&self) -> Result<Vec<(PathBuf, Content)>, ExportError> {
        let mut files = Vec::new();
        if self.format == Format::Tiled {
            let (name, image) = tileset_of(&self.world)?;
            files.push((self.names.path.with_file_name(name), Content::Bytes(image)));
        }
        if let Some(path) = &self.world_file {
            files.push((path.clone(), Content::Bytes(self.world.to_file().to_bytes())));
        }
        Ok(files)
    }

    /// All that these tiles will write, unless their objects are too many for one run.
    pub fn delivery(&self, tiles: &[u32]) -> Result<Delivery, ExportError> {
        let (names, places) = (&self.names, tiles.iter().map(|tile| self.place(*tile)));
        let ground = |(column, row)| self.choices.tiling().ground(&self.whole, column, row);
        check_object_regions(&self.world, places.clone().filter(|_| names.has_objects).map(ground))?;
        // The names of the common files are this program's own.
        let mut named: Vec<PathBuf> = self.common_files()?.into_iter().map(|(path, _)| path).collect();
        let mut paths = named.clone();
        named.push(names.path.clone());
        for place in places {
            paths.extend(names.parts(place).into_iter().map(|part| names.of(part, place)));
            paths.push(names.metadata(place));
        }
        let (code, is_shard) = (self.world.definition().origin.to_string(), tiles.len() < self.side().pow(2) as usize);
        Ok(Delivery { names: names.clone(), code, paths, named, is_shard })
    }

    fn metadata(&self, grid: Grid, column: u32, row: u32) -> Metadata<'_> {
        let Choices { layer, weight, engine, tiles, edges, range, objects } = self.choices;
        let other_flags = [
            edges.map(|edges| format!("--edges {}", edges.name())),
            objects.map(|objects| format!("--objects {}", objects.name())),
        ];
        Metadata {
            layer: weight.map_or(self.world.layer_name(layer), |index| WEIGHTS[index]),
            range: range.map(|range| range.metres(&self.world)),
            south_first: engine == Some(Engine::Unity),
            engine: engine.map(Engine::name),
            level: self.level().map(|level| level.axes()),
            extras: &self.names.extras,
            tile: tiles.map(|tiles_per_side| TilePlace { whole: self.whole, tiles_per_side, column, row }),
            other_flags: other_flags.into_iter().flatten().collect(),
            world_file: self.world_file.as_deref().map(file_name),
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
            range: self.choices.range.unwrap_or(HeightRange::whole(&self.world)).metres(&self.world),
            has_objects: self.names.has_objects,
            looks_tiled: Engine::Unreal.misread_in(&stem(&self.names.path)).is_some(),
        };
        let extras = self.names.extras.iter().map(|name| format!("_{name}")).collect::<Vec<_>>().join(", ");
        let extras = if extras.is_empty() { extras } else { format!("\nMore PNGs cover the same ground: {extras}") };
        Ok(self.choices.engine.map(|engine| import.instructions(engine) + &extras))
    }
}
