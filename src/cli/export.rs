//! `isoterra export`

use std::path::PathBuf;

use isoterra_core::input::{names::by_name, shard::Shard};
use isoterra_formats::{
    ObjectFormat, check_object_regions,
    choices::{Choices, WEIGHTS, WhichObjects},
    engine::Engine,
    framing::{self, Density},
    pending::{Pending, Staged, check_paths},
    plan::{Content, ExportPlan},
    range::HeightRange,
    tiling::Edges,
    write_objects, write_rivers,
};
use isoterra_gpu::contest::cpu_seconds;

use super::{
    failure::Failure,
    images::refuse_input,
    options::{Size, WorldFlags, list, metres, warn_of_fallback},
    output::{print, say},
    progress::Progress,
};
use crate::{Backend, Cpu, Grid, Layer, Object, Param, Region, World};

const EXAMPLES: &str = "\
Examples:
  isoterra export -o island.png --size 2049                  16-bit heights
  isoterra export -o map.png --layer map --preset alpine     The shaded map
  isoterra export -o rivers.geojson --preset wild            Rivers and lakes, in metres and not degrees
  isoterra export -o wood.csv --region 0,-4000,500,500       Trees, shrubs and boulders
  isoterra export -o bay.tif --region -1300,3300,1000,1000 --spacing 0.5
  isoterra export -o island.glb --extent 2048 --size 513     A scene for Blender
  isoterra export -o island --for unreal --size 2017         A whole level
  isoterra export -o island --for terrain3d --extent 4096 --spacing 4
  isoterra export -o big.r16 --size 32769 --tiles 8 --shard 3/16";

/// About how long one thread takes over a batch of objects.
const SECONDS_PER_BATCH: f64 = 0.03;

/// A value of `--layer`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Grid(Layer),
    /// One of [`WEIGHTS`].
    Weight(usize),
    Rivers,
    Objects,
}

impl Subject {
    /// All that a file can hold.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let grids = Layer::all().filter(|layer| *layer != Layer::Samples).map(Self::Grid);
        grids.chain((0..WEIGHTS.len()).map(Self::Weight)).chain([Self::Rivers, Self::Objects])
    }

    /// The one of a name, which may be that of a layer of the world's own.
    fn named(world: &World, text: &str) -> Result<Self, Failure> {
        let own = world.layers().skip(Layer::all().len());
        let all = Self::all().chain(own.map(Self::Grid));
        let name = |subject| if let Self::Grid(layer) = subject { world.layer_name(layer) } else { subject.name() };
        Ok(by_name("layer", text, all, name)?)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid(layer) => layer.name(),
            Self::Weight(index) => WEIGHTS[index],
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
    /// height, map, biome, moisture, temperature, normal, slope, paint, grass, rock, sand, snow, splat, forest, fbm, water,
    /// flow, road, passable, rivers, objects, or a recipe's own [default: height; rivers for .geojson; objects for .csv]
    #[arg(long)]
    layer: Option<String>,
    /// Write a whole level for an engine, and print its import settings: unity, unreal, godot or terrain3d
    #[arg(long = "for", value_name = "ENGINE")]
    engine: Option<Engine>,
    /// Whether a level or a .glb has its trees, shrubs and boulders: all or none [default: all, unless they are very many]
    #[arg(long, value_name = "WHICH")]
    objects: Option<WhichObjects>,
    /// The metres that 16-bit heights span. A narrow range has finer steps [default: -512,3583.9375 at the default extent]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = list::<2>(metres))]
    height_range: Option<[f64; 2]>,
    /// Split the size into N by N files
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    tiles: Option<u32>,
    /// Whether neighbouring tiles repeat their edge: shared or apart [default: shared; apart for terrain3d]
    #[arg(long, requires = "tiles")]
    edges: Option<Edges>,
    /// Write only the K-th of N shares of the tiles, counted from 1
    #[arg(long, value_name = "K/N", requires = "tiles")]
    shard: Option<Shard>,
    /// Replace files beside the output, such as NAME_water.png, even if no earlier export wrote them
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    world: WorldFlags,
}

impl Arguments {
    fn region(&self, world: &World) -> Result<Option<Region>, Failure> {
        Ok(self.region.map(|[x, y, width, height]| world.region(x, y, width, height)).transpose()?)
    }

    /// Refuses the flags that only a grid has. `what` says why this is none.
    fn refuse_grid_flags(&self, what: &str) -> Result<(), Failure> {
        let has_frame = self.size.is_some() || self.spacing.is_some() || self.tiles.is_some();
        if has_frame || self.engine.is_some() || self.objects.is_some() || self.height_range.is_some() {
            return Err(Failure::bad(format_args!(
                "{what}, not a grid: leave out --size, --spacing, --for, --objects, --height-range and --tiles"
            )));
        }
        Ok(())
    }

    fn choices(&self, world: &World, layer: Layer, weight: Option<usize>) -> Result<Choices, Failure> {
        let Self { engine, tiles, edges, objects, .. } = *self;
        let range = self.height_range.map(|metres| HeightRange::from_metres(world, metres)).transpose()?;
        Ok(Choices { layer, weight, engine, tiles, edges, range, objects })
    }

    /// The grid, and a note if it was changed to suit an engine.
    fn grid(&self, world: &World, choices: &Choices) -> Result<(Grid, Option<String>), Failure> {
        let (region, tiling) = (self.region(world)?, choices.tiling());
        let density = match (self.spacing, self.size, self.engine.map(|engine| engine.default_side(tiling))) {
            (Some(spacing), ..) if spacing <= 0.0 => return Err(Failure::bad("--spacing must be greater than zero")),
            (Some(spacing), ..) => Density::Spacing(spacing / world.metres_per_step()),
            (None, Some(Size(width, height)), _) => Density::Size(width, height),
            (None, None, Some(side)) => Density::Size(side, side),
            (None, None, None) => Density::Default,
        };
        let asked = framing::grid(world, region, density)?;
        let (Density::Spacing(steps), Some(engine)) = (density, self.engine) else { return Ok((asked, None)) };
        let grid = framing::fitted(world, region, steps, &engine.whole_sides(tiling))?;
        let [across, down] =
            [grid.region().width, grid.region().height].map(|steps| f64::from(steps) * world.metres_per_step());
        let (name, width, height) = (engine.name(), grid.width(), grid.height());
        let note = format!("{name} takes {width}x{height} samples, so the level is {across:.1} m by {down:.1} m");
        Ok((grid, (grid != asked).then_some(note)))
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    refuse_input(&arguments.output, arguments.world.image_files())?;
    let world = arguments.world.world()?;
    let ends_in =
        |known: &str| arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known));
    let table = [("geojson", ObjectFormat::GeoJson), ("csv", ObjectFormat::Csv)].into_iter().find(|row| ends_in(row.0));
    let subject = arguments.layer.as_deref().map(|name| Subject::named(&world, name)).transpose()?;
    match (subject, table.map(|row| row.1)) {
        (None, None) => export_grid(&arguments, &world, Layer::Height, None),
        (Some(Subject::Grid(layer)), None) => export_grid(&arguments, &world, layer, None),
        (Some(Subject::Weight(index)), None) => export_grid(&arguments, &world, Layer::Paint, Some(index)),
        (None | Some(Subject::Rivers), Some(ObjectFormat::GeoJson)) => export_rivers(&arguments, &world),
        (None | Some(Subject::Objects), Some(format)) => export_objects(&arguments, &world, format),
        (Some(Subject::Rivers), _) => {
            Err(Failure::bad("the rivers layer is lines, not a grid: end the name in .geojson"))
        }
        (Some(Subject::Objects), None) => {
            Err(Failure::bad("the objects layer is points, not a grid: end the name in .csv or .geojson"))
        }
        (Some(grid), Some(ObjectFormat::GeoJson)) => {
            Err(Failure::bad(format_args!(".geojson cannot hold the {} layer; it holds: rivers, objects", grid.name())))
        }
        (Some(grid), Some(_csv)) => {
            Err(Failure::bad(format_args!(".csv cannot hold the {} layer; it holds: objects", grid.name())))
        }
    }
}

/// Says how to get rivers, if the file will have none. An endless world that was asked for some has said so already.
fn note_lack_of_rivers(world: &World, consequence: &str) {
    if world.params().note().is_none() {
        let remedy = if world.params().is_endless() {
            "an endless world never has any"
        } else if world.recipe().is_some() {
            "try --set rivers=50"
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
    let backend = arguments.world.backend.open(world)?;
    Pending::create(output)?.fill(|out| write_rivers(world, region, out))?.commit()?;
    warn_of_fallback(&backend);
    print(output.display())
}

fn note_rescaled_objects(world: &World) {
    if !Object::EXTENTS.contains(&world.params().get(Param::Extent)) {
        let (least, most) = Object::EXTENTS.into_inner();
        say(format_args!(
            "note: objects have their natural size at extents from {least} to {most} m, so these are rescaled"
        ));
    }
}

/// About how long the CPU would take to place a region's objects.
fn object_seconds(cpu: &Cpu, world: &World, region: Region) -> f64 {
    Backend::Reference.objects(world, region).batches_left() as f64 * SECONDS_PER_BATCH / cpu.threads() as f64
}

fn export_objects(arguments: &Arguments, world: &World, format: ObjectFormat) -> Result<(), Failure> {
    arguments.refuse_grid_flags("the objects layer is points")?;
    let (output, region) = (&arguments.output, arguments.region(world)?.unwrap_or(world.whole_region()));
    check_paths([output.clone()])?;
    check_object_regions(world, [region])?;
    note_rescaled_objects(world);
    let backend = arguments.world.backend.open_for(world, |cpu| object_seconds(cpu, world, region))?;
    let objects = backend.objects(world, region);
    let progress = Progress::new("Exporting".into(), objects.batches_left());
    Pending::create(output)?.fill(|out| write_objects(objects, format, out, |done| progress.set(done)))?.commit()?;
    drop(progress);
    warn_of_fallback(&backend);
    print(output.display())
}

fn export_grid(arguments: &Arguments, world: &World, layer: Layer, weight: Option<usize>) -> Result<(), Failure> {
    let choices = arguments.choices(world, layer, weight)?;
    let (grid, reframed) = arguments.grid(world, &choices)?;
    let plan = ExportPlan::new(world, grid, &arguments.output, choices)?;
    let tiles = plan.tiles_of(arguments.shard);
    let mut delivery = plan.delivery(&tiles)?;
    if arguments.overwrite {
        delivery.overwrite();
    }
    delivery.check()?;
    let (across, down) = grid.spacing();
    if (across / down - 1.0).abs() > 0.01 {
        let [across, down] = [across, down].map(|steps| steps * world.metres_per_step());
        say(format_args!(
            "note: the region and the size differ in shape, so samples are {across:.3} m by {down:.3} m apart"
        ));
    }
    if tiles.is_empty() {
        say("this shard has no tiles");
        return Ok(());
    }
    if layer == Layer::Flow && !world.params().has_drainage() {
        note_lack_of_rivers(world, "its flow is 0 everywhere");
    }
    if plan.has_objects() {
        note_rescaled_objects(world);
    }
    let backend = arguments.world.backend.open_for(world, |cpu| {
        let objects = if plan.has_objects() { object_seconds(cpu, world, grid.region()) } else { 0.0 };
        let share = tiles.len() as f64 / plan.tiles_of(None).len() as f64;
        share * (cpu_seconds(cpu, world, &grid, layer) + objects)
    })?;
    let Written { files, paths, clipped } = write_tiles(&plan, &tiles, &backend)?;
    let replaced = delivery.commit(files)?;
    // The files matter more than whether anyone still reads their names.
    _ = paths.iter().try_for_each(|path| print(path.display()));
    warn_of_fallback(&backend);
    let clipped =
        (clipped > 0).then(|| format!("{clipped} heights lie outside --height-range, and were cut off at its ends"));
    reframed
        .into_iter()
        .chain(plan.notes())
        .chain(clipped)
        .chain(replaced)
        .for_each(|note| say(format_args!("note: {note}")));
    plan.instructions()?.map_or(Ok(()), print)
}

/// An export's files, which are whole and have not yet taken their places.
#[derive(Default)]
struct Written {
    files: Vec<Staged>,
    paths: Vec<PathBuf>,
    /// How many heights lay outside their file's range.
    clipped: u64,
}

fn write_tiles(plan: &ExportPlan, tiles: &[u32], backend: &Backend) -> Result<Written, Failure> {
    // Progress counts each tile as this many parts.
    const PARTS: u64 = 1 << 16;
    let (progress, mut written) = (Progress::new("Exporting".into(), tiles.len() as u64 * PARTS), Written::default());
    for (tiles_done, &tile) in (0..).zip(tiles) {
        let mut files = plan.files(tile)?;
        if tiles_done == 0 {
            files.extend(plan.common_files()?);
        }
        let is_long = |content: &Content| matches!(content, Content::Generated(_) | Content::Objects(..));
        let long_files = files.iter().filter(|file| is_long(&file.1)).count() as f64;
        for (files_done, (path, content)) in (0u8..).zip(&files) {
            let report = |share: f64| {
                progress.set(tiles_done * PARTS + ((f64::from(files_done) + share) / long_files * PARTS as f64) as u64)
            };
            let file = Pending::create(path)?;
            let staged = match content {
                Content::Bytes(bytes) => file.fill_with(bytes)?,
                Content::Rivers(level) => file.fill(|out| level.write_rivers(out))?,
                Content::Objects(level, region) => {
                    file.fill(|out| level.write_objects(backend, *region, out, report))?
                }
                Content::Generated(export) => file.fill(|out| {
                    let report_rows = |rows: u32| report(f64::from(rows) / f64::from(export.grid.height()));
                    export.write_and_count(backend, out, report_rows).map(|count| written.clipped += count)
                })?,
            };
            written.files.push(staged);
            written.paths.push(path.clone());
        }
    }
    Ok(written)
}
