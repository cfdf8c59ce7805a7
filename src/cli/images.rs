//! The flags that give a recipe its images.

use std::path::{Path, PathBuf};

use clap::Args;
use isoterra_core::{image::Unit, input::request::WorldRequest};

use super::{failure::Failure, output::say};
use crate::{
    Recipe,
    import::{self, Encoding, Imported, Options, Purpose},
};

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct ImageFlags {
    /// Real or baked heights: a GeoTIFF, .hgt, .asc, PNG, EXR, .r16, .raw or .r32
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "recipe", "sketch", "image"])]
    heightmap: Option<PathBuf>,
    /// A rough grey drawing to make an island of, with black for the sea and white for the peaks
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "recipe", "image", "encoding"])]
    sketch: Option<PathBuf>,
    /// The file for one of a recipe's images
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file)]
    image: Vec<(String, PathBuf)>,
    /// How a colour PNG holds heights: terrain-rgb or terrarium
    #[arg(long)]
    encoding: Option<Encoding>,
}

fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("give the image's name, `=` and its file, as in ground=dem.tif")?;
    Ok((name.trim().into(), path.trim().into()))
}

/// Reads a file, and says what it was taken to be.
pub(super) fn read(path: &Path, purpose: Purpose, encoding: Option<Encoding>) -> Result<Imported, Failure> {
    let mut options = Options::default();
    (options.purpose, options.encoding) = (purpose, encoding);
    let imported =
        import::open(path, options).map_err(|error| Failure::bad(format_args!("cannot read {path:?}: {error}")))?;
    say(format_args!("{path:?} is {}", imported.description));
    Ok(imported)
}

/// Says what a heightmap's recipe has for the values that its file lacks.
pub(super) fn explain(recipe: &Recipe, set: &[(String, String)]) {
    let is_set = |name: &str| set.iter().any(|(given, _)| given == name);
    let Some(header) = recipe.images().next().and_then(|(_, image)| Some(image?.header())) else { return };
    let is_grey = header.unit == Unit::Grey;
    let is_lacking = |name: &str| {
        !is_set(name)
            && if name == "size" { header.span_mm.is_none() } else { is_grey && ["low", "high"].contains(&name) }
    };
    let lacking: Vec<_> = recipe.values().into_iter().filter(|(name, _)| is_lacking(name)).collect();
    if !lacking.is_empty() && recipe.template_name() == Some("heightmap") {
        let flags: Vec<_> =
            lacking.iter().map(|(name, value)| format!("--set {name}={}", value.replace(' ', ""))).collect();
        say(format_args!("note: it does not give its whole scale, so this stands in for that: {}", flags.join(" ")));
    }
}

impl ImageFlags {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.heightmap.iter().chain(&self.sketch).chain(self.image.iter().map(|(_, path)| path))
    }

    /// Reads the files into a request. `earlier` is the recipe of its world file, if it has one.
    pub fn add_to(&self, request: &mut WorldRequest, earlier: Option<&Recipe>) -> Result<(), Failure> {
        let mut files: Vec<_> = self.image.iter().map(|(name, path)| (name.as_str(), path)).collect();
        if let Some(path) = &self.heightmap {
            (request.recipe, files) = (Some(Recipe::heightmap()), vec![("ground", path)]);
        } else if let Some(path) = &self.sketch {
            (request.recipe, files) = (Some(Recipe::sketch()), vec![("drawing", path)]);
        } else if files.is_empty() && self.encoding.is_some() {
            return Err(Failure::bad("--encoding is for the file of --heightmap or --image"));
        }
        for (name, path) in files {
            let recipe = request.recipe.as_ref().or(earlier);
            if request.images.iter().any(|(known, _)| known == name) {
                return Err(Failure::bad(format_args!("the image {name:?} is given twice")));
            }
            let purpose = match recipe {
                Some(recipe) if recipe.takes_heights(name) => Purpose::Heights,
                _ if self.sketch.is_some() => Purpose::Sketch,
                _ => Purpose::Mask,
            };
            let imported = read(path, purpose, self.encoding)?;
            if self.heightmap.is_some() {
                request.set.splice(..0, imported.values);
            }
            request.images.push((name.into(), imported.image));
        }
        Ok(())
    }
}

/// Refuses to write over a file that is being read.
pub(super) fn refuse_input<'a>(output: &Path, mut inputs: impl Iterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    match output.canonicalize() {
        Ok(own) if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == own)) => {
            Err(Failure::bad(format_args!("{output:?} is the file that is being read: choose another name")))
        }
        _ => Ok(()),
    }
}
