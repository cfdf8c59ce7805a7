//! `isoterra save`

use std::path::{Path, PathBuf};

use isoterra_core::input::request::NamedWorld;
use isoterra_formats::pending::{Pending, check_paths};

use super::{failure::Failure, options::WorldFlags, output::print};
use crate::{Definition, InputError, Recipe, World, WorldFile, viewer::desktop::storage::read_bounded};

#[derive(clap::Args)]
#[command(after_help = "Example:
  isoterra save --recipe mine.iso --seed 7 --set size=2km -o mine.json
  isoterra export --world mine.json -o mine.png
  isoterra save --heightmap dem.tif --set rivers=50 -o valley.isoworld")]
pub(super) struct Arguments {
    /// The world file to write, whose name ends in .json, or in .isoworld for one that holds images
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that has other edits, images or another recipe, or that is no world file
    #[arg(long)]
    overwrite: bool,
    /// Give the edits of a version 1 file today's rules, in which roads cross rivers. The ground near them changes
    #[arg(long)]
    upgrade: bool,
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
        let Some(bytes) = read_bounded(path, WorldFile::MAX_ARCHIVE_BYTES).ok().filter(|bytes| !bytes.is_empty())
        else {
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
            Ok(earlier) if earlier.definition().images().any(|image| world.images().all(|own| own != image)) => {
                Err(Failure::bad(format_args!("{path:?} holds another image: choose another name, or add --overwrite")))
            }
            Ok(earlier) if world.edits.starts_with(&earlier.definition().edits) => Ok(()),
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
    let ends_in = |own: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(own));
    if !ends_in("json") && !ends_in("isoworld") {
        return Err(Failure::bad("a world file is JSON: end the name in .json, or in .isoworld if it has images"));
    }
    let (_, world) = arguments.world.resolve(&NamedWorld::default())?;
    let world = if arguments.upgrade { world.upgraded() } else { world };
    if world.has_images() && ends_in("json") {
        return Err(Failure::bad("JSON cannot hold this world's images: end the name in .isoworld"));
    }
    check_paths([path.clone()])?;
    arguments.check_existing(path, &world)?;
    let file = World::from(&world).checked()?.to_file();
    Pending::create(path)?.fill_with(&if ends_in("json") { file.to_bytes() } else { file.to_archive() })?.commit()?;
    print(path.display())
}
