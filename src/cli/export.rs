//! `isoterra export`

use std::path::PathBuf;

use super::{
    failure::Failure,
    options::{Size, WorldFlags, list, metres, warn_of_fallback},
    output::{print, say},
    progress::Progress,
};
use crate::{
    Backend, Grid, Layer, Object, Param, Region, World,
    export::{
        ObjectFormat,
        engine::Engine,
        framing::{self, Density},
        pending::{Pending, check_paths},
        plan::{Content, Plan},
        write_objects, write_rivers,
    },
    input::{names::by_name, shard::Shard},
};

const EXAMPLES: &str = "\
Examples:
  isoterra export -o island.png --size 2049                  16-bit heights
  isoterra export -o map.png --layer map --preset alpine     The shaded map
  isoterra export -o rivers.geojson --preset wild            Rivers and lakes
  isoterra export -o wood.csv --region 0,-4000,500,500       Trees, shrubs and boulders
  isoterra export -o bay.tif --region -1300,3300,1000,1000 --spacing 0.5
  isoterra export -o island.glb --size 513                   A mesh for Blender
  isoterra export -o island --for unreal --size 2017
  isoterra export -o big.r16 --size 32769 --tiles 8 --shard 3/16";

/// A batch of objects costs the CPU about as much as this many samples of a grid.
const SAMPLES_PER_BATCH: u64 = 400_000;

/// A value of `--layer`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Grid(Layer),
    Rivers,
    Objects,
}

impl Subject {
    /// All that a file can hold.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Layer::all().filter(|layer| *layer != Layer::Samples).map(Self::Grid).chain([Self::Rivers, Self::Objects])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid(layer) => layer.name(),
            Self::Rivers => "rivers",
            Self::Objects => "objects",
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The file to write: .png, .r16, .raw, .exr, .tif, .glb, .tmj, .geojson or .csv
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Samples across and down [default: 1025, or the engine's nearest]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// Metres between samples, in place of a size
    #[arg(long, value_name = "METRES", conflicts_with = "size", allow_negative_numbers = true, value_parser = metres)]
    spacing: Option<f64>,
    /// The north-west corner and the extent, in metres [default: the island]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = list::<4>(metres))]
    region: Option<[f64; 4]>,
    /// height, map, biome, moisture, temperature, normal, slope, paint, splat, forest, fbm, water, flow, rivers or objects
    /// [default: height; rivers for .geojson; objects for .csv]
    #[arg(long, value_parser = |text: &str| by_name("layer", text, Subject::all(), Subject::name))]
    layer: Option<Subject>,
    /// Follow an engine's rules and print its import settings: unity, unreal or terrain3d (for Godot)
    #[arg(long = "for", value_name = "ENGINE")]
    engine: Option<Engine>,
    /// Split the size into N by N files
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    tiles: Option<u32>,
    /// Write only the K-th of N shares of the tiles, counted from 1
    #[arg(long, value_name = "K/N", requires = "tiles")]
    shard: Option<Shard>,
    #[command(flatten)]
    world: WorldFlags,
}

impl Arguments {
    fn region(&self, world: &World) -> Result<Option<Region>, Failure> {
        Ok(self.region.map(|[x, y, width, height]| world.region(x, y, width, height)).transpose()?)
    }

    /// Refuses the flags that only a grid has. `what` says why this is none.
    fn refuse_grid_flags(&self, what: &str) -> Result<(), Failure> {
        if self.size.is_some() || self.spacing.is_some() || self.engine.is_some() || self.tiles.is_some() {
            return Err(Failure::bad(format_args!(
                "{what}, not a grid: leave out --size, --spacing, --for and --tiles"
            )));
        }
        Ok(())
    }

    fn grid(&self, world: &World) -> Result<Grid, Failure> {
        let region = self.region(world)?;
        let density = match (self.spacing, self.size, self.engine) {
            (Some(spacing), ..) if spacing <= 0.0 => return Err(Failure::bad("--spacing must be greater than zero")),
            (Some(spacing), ..) => Density::Spacing(spacing / world.metres_per_step()),
            (None, Some(Size(width, height)), _) => Density::Size(width, height),
            (None, None, Some(engine)) => Density::ForEngine(engine, self.tiles.unwrap_or(1)),
            (None, None, None) => Density::Default,
        };
        Ok(framing::grid(region, density)?)
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let world = arguments.world.world()?;
    let ends_in =
        |known: &str| arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known));
    let table = [("geojson", ObjectFormat::GeoJson), ("csv", ObjectFormat::Csv)].into_iter().find(|row| ends_in(row.0));
    match (arguments.layer, table.map(|row| row.1)) {
        (None, None) => export_grid(&arguments, &world, Layer::Height),
        (Some(Subject::Grid(layer)), None) => export_grid(&arguments, &world, layer),
        (None | Some(Subject::Rivers), Some(ObjectFormat::GeoJson)) => export_rivers(&arguments, &world),
        (None | Some(Subject::Objects), Some(format)) => export_objects(&arguments, &world, format),
        (Some(Subject::Rivers), _) => {
            Err(Failure::bad("the rivers layer is lines, not a grid: end the name in .geojson"))
        }
        (Some(Subject::Objects), None) => {
            Err(Failure::bad("the objects layer is points, not a grid: end the name in .csv or .geojson"))
        }
        (Some(Subject::Grid(layer)), Some(ObjectFormat::GeoJson)) => {
            Err(Failure::bad(format_args!(".geojson cannot hold the {layer} layer; it holds: rivers, objects")))
        }
        (Some(Subject::Grid(layer)), Some(ObjectFormat::Csv)) => {
            Err(Failure::bad(format_args!(".csv cannot hold the {layer} layer; it holds: objects")))
        }
    }
}

/// Says how to get rivers, if the file will have none. An endless world that was asked for some has said so already.
fn note_lack_of_rivers(world: &World, consequence: &str) {
    if world.params().note().is_none() {
        let remedy = if world.params().is_endless() {
            "an endless world never has any"
        } else {
            "try --preset wild, or --rivers 50"
        };
        say(format_args!("note: this world has no rivers, so {consequence}; {remedy}"));
    }
}

fn export_rivers(arguments: &Arguments, world: &World) -> Result<(), Failure> {
    let output = &arguments.output;
    arguments.refuse_grid_flags("the rivers layer is lines")?;
    let region = arguments.region(world)?;
    check_paths([output.clone()])?;
    if !world.params().has_rivers() {
        note_lack_of_rivers(world, "the file has no features");
    }
    let backend = arguments.world.backend.open(world, 0)?;
    Pending::create(output)?.fill(|out| write_rivers(world, region, out))?.commit()?;
    warn_of_fallback(&backend);
    print(output.display())
}

fn export_objects(arguments: &Arguments, world: &World, format: ObjectFormat) -> Result<(), Failure> {
    arguments.refuse_grid_flags("the objects layer is points")?;
    let (output, region) = (&arguments.output, arguments.region(world)?.unwrap_or(Region::ISLAND));
    check_paths([output.clone()])?;
    let extent = world.params().get(Param::Extent);
    if !Object::EXTENTS.contains(&extent) {
        let (least, most) = Object::EXTENTS.into_inner();
        say(format_args!(
            "note: objects have their natural size at extents from {least} to {most} m, so these are rescaled"
        ));
    }
    let samples = Backend::Reference.objects(world, region).batches_left() * SAMPLES_PER_BATCH;
    let backend = arguments.world.backend.open(world, samples)?;
    let objects = backend.objects(world, region);
    let progress = Progress::new("Exporting".into(), objects.batches_left());
    Pending::create(output)?.fill(|out| write_objects(objects, format, out, |done| progress.set(done)))?.commit()?;
    drop(progress);
    warn_of_fallback(&backend);
    print(output.display())
}

fn export_grid(arguments: &Arguments, world: &World, layer: Layer) -> Result<(), Failure> {
    let grid = arguments.grid(world)?;
    let plan = Plan::new(world, grid, layer, &arguments.output, arguments.engine, arguments.tiles)?;
    let tiles = plan.tiles_of(arguments.shard);
    check_paths(plan.paths(&tiles)?)?;
    let (across, down) = grid.spacing();
    if (across / down - 1.0).abs() > 0.01 {
        let [across, down] = [across, down].map(|steps| steps * world.metres_per_step());
        say(format_args!(
            "note: the region and the size differ in shape, so samples are {across:.3} m by {down:.3} m apart"
        ));
    }
    plan.uneven_tiles().inspect(|note| say(format_args!("note: {note}")));
    if tiles.is_empty() {
        say("this shard has no tiles");
        return Ok(());
    }
    if layer == Layer::Flow && !world.params().has_drainage() {
        note_lack_of_rivers(world, "its flow is 0 everywhere");
    }
    let backend = arguments.world.backend.open(world, grid.sample_count())?;

    // Progress counts each tile as this many parts.
    const PARTS: u64 = 1 << 16;
    let progress = Progress::new("Exporting".into(), tiles.len() as u64 * PARTS);
    for (done, &tile) in (0..).zip(&tiles) {
        let files = plan.files(tile)?;
        let generated = files.iter().filter(|file| matches!(file.1, Content::Generated(_))).count() as u64;
        // A tile's files are all written before any takes its place.
        let mut written = Vec::new();
        for (before, (path, content)) in (0..).zip(&files) {
            written.push(match content {
                Content::Bytes(bytes) => Pending::create(path)?.fill_with(bytes)?,
                Content::Generated(export) => Pending::create(path)?.fill(|out| {
                    let parts = |rows: u32| {
                        (before * PARTS + u64::from(rows) * PARTS / u64::from(export.grid.height())) / generated
                    };
                    export.write(&backend, out, |rows| progress.set(done * PARTS + parts(rows)))
                })?,
            });
        }
        Pending::commit_all(written)?;
        // The files matter more than whether anyone still reads their names.
        _ = progress.aside(|| files.iter().try_for_each(|(path, _)| print(path.display())));
    }
    drop(progress);
    warn_of_fallback(&backend);
    plan.instructions()?.map_or(Ok(()), print)
}
