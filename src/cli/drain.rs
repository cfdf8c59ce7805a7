//! `isoterra drain`

use std::path::PathBuf;

use isoterra_core::input::request::assignments;
use isoterra_formats::{
    drainage::{Drained, Quantity},
    pending::{Pending, check_paths, commit_together},
};

use super::{
    failure::Failure,
    images::{self, refuse_input},
    output::{print, say},
};
use crate::{
    Cpu, Heightmap, Seed, World,
    export::Format,
    import::{Encoding, Purpose},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  isoterra drain dem.tif -o flow.tif    The flow in flow.tif, and the water's level in flow_water.tif")]
pub(super) struct Arguments {
    /// Heights of up to 4097 samples a side, in any format that --heightmap reads
    file: PathBuf,
    /// The .tif or .png for the flow. The water's level goes beside it, with _water in its name
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// low or high: the metres of black and of white, in a file that gives none
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// How a colour PNG holds heights: terrain-rgb or terrarium
    #[arg(long)]
    encoding: Option<Encoding>,
    /// Replace a file that has the level's name, and that no earlier run wrote
    #[arg(long)]
    overwrite: bool,
}

pub(super) fn run(Arguments { file, output, set, encoding, overwrite }: Arguments) -> Result<(), Failure> {
    let format = Format::from_path(&output).ok().filter(|format| [Format::GeoTiff, Format::Png].contains(format));
    let format = format
        .ok_or_else(|| Failure::bad("drainage is written as a GeoTIFF or a PNG: end the name in .tif or .png"))?;
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push("_water.");
    name.push(output.extension().unwrap_or_default());
    let level = output.with_file_name(name);
    if level.exists() && !output.exists() && !overwrite {
        return Err(Failure::bad(format_args!("{level:?} is in the way: choose another name, or add --overwrite")));
    }
    let paths = [(output, Quantity::Flow), (level, Quantity::Level)];
    paths.iter().try_for_each(|(path, _)| refuse_input(path, [&file].into_iter()))?;
    check_paths(paths.iter().map(|(path, _)| path.clone()))?;

    let (imported, mut values) = (images::read(&file, Purpose::Heights, encoding)?, assignments(&set.join(";"))?);
    if let Some((name, _)) = values.iter().find(|(name, _)| !["low", "high"].contains(&name.as_str())) {
        return Err(Failure::bad(format_args!(
            "drain changes no heights, so it sets only low and high, and not {name:?}"
        )));
    }
    // Only the order of the heights matters, so a file of any true size will do.
    values.push(("size".into(), "1 km".into()));
    let recipe = imported.heightmap(&values)?;
    images::explain(&recipe, &values);
    let heightmap = Heightmap::of_image(&recipe)?;
    let drainage = Cpu::new().drain(&heightmap);
    let world = World::from_recipe(Seed(0), &recipe)?;
    let drained =
        Drained { drainage: &drainage, world: &world, georeference: imported.image.header().georeference.as_ref() };

    let stage = |(path, quantity): &(PathBuf, Quantity)| {
        Pending::create(path)?.fill(|out| {
            if format == Format::Png { drained.write_png(*quantity, out) } else { drained.write_tiff(*quantity, out) }
        })
    };
    commit_together(paths.iter().map(stage).collect::<Result<_, _>>()?, &[])?;
    if format == Format::Png {
        say(format_args!(
            "the flow is 2^(value / 2560) cells, and the level is (value - {}) x {} m",
            world.sea_level_u16(),
            world.metres_per_u16()
        ));
    }
    paths.iter().try_for_each(|(path, _)| print(path.display()))
}
