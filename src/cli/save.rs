//! `isoterra save`

use std::path::{Path, PathBuf};

use isoterra_core::input::request::NamedWorld;
use isoterra_formats::pending::{Pending, check_paths};

use super::{failure::Failure, options::WorldFlags, output::print};
use crate::{Definition, InputError, Recipe, WorldFile, viewer::desktop::storage::read_bounded};

#[derive(clap::Args)]
#[command(after_help = "Example:
  isoterra save --recipe mine.iso --seed 7 --set size=2km -o mine.json
  isoterra export --world mine.json -o mine.png")]
pub(super) struct Arguments {
    /// The world file to write, whose name ends in .json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that has other edits or another recipe, or that is no world file
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    world: WorldFlags,
}

/// The text of a world's recipe, unless that is built in.
fn own_text(world: &Definition) -> Option<&str> {
    world.recipe().filter(|recipe| recipe.name().is_none()).map(Recipe::text)
}

impl Arguments {
    /// Refuses to replace a file whose contents would be lost.
    fn check_existing(&self, path: &Path, world: &Definition) -> Result<(), Failure> {
        let Some(bytes) = read_bounded(path, WorldFile::MAX_BYTES).ok().filter(|bytes| !bytes.is_empty()) else {
            return Ok(());
        };
        match WorldFile::from_bytes(&bytes) {
            Err(error @ InputError::NewerWorldFile { .. }) => {
                Err(Failure::bad(format_args!("{path:?} is left as it is: {error}")))
            }
            _ if self.overwrite => Ok(()),
            Ok(earlier) if own_text(earlier.definition()).is_some_and(|text| own_text(world) != Some(text)) => Err(
                Failure::bad(format_args!("{path:?} holds another recipe: choose another name, or add --overwrite")),
            ),
            Ok(earlier) if world.edits().starts_with(earlier.edits()) => Ok(()),
            Ok(_) => Err(Failure::bad(format_args!(
                "{path:?} has edits that this world lacks: choose another name, or add --overwrite"
            ))),
            Err(_) => {
                Err(Failure::bad(format_args!("{path:?} is not a world file: choose another name, or add --overwrite")))
            }
        }
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let path = &arguments.output;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return Err(Failure::bad("a world file is JSON: end the name in .json"));
    }
    let (_, world) = arguments.world.resolve(&NamedWorld::default())?;
    check_paths([path.clone()])?;
    arguments.check_existing(path, &world)?;
    Pending::create(path)?.fill_with(WorldFile::from(world).to_string().as_bytes())?.commit()?;
    print(path.display())
}
