//! The world of a file that is dropped on the viewer, or chosen in it.

use std::{io::Cursor, path::Path};

use crate::{
    Definition, Recipe, Seed, WorldFile,
    import::{self, ImportError, Options, Purpose},
};

/// A file, with the names and the texts of any that belong to it, such as an export's JSON.
pub(crate) struct Dropped {
    pub name: String,
    pub bytes: Vec<u8>,
    pub beside: Vec<(String, String)>,
}

/// A file's world, and what the file was taken to be if that was open to doubt.
pub(crate) type Opened = (Definition, Option<String>);

impl Dropped {
    fn ends_in(&self, extensions: &[&str]) -> bool {
        let own = Path::new(&self.name).extension().unwrap_or_default();
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// Heights, or a sketch if it looks like one. There is no flag to name an encoding, so the likely one is taken.
    fn import(&self) -> Result<(Recipe, String), String> {
        let beside = |name: &str| self.beside.iter().find(|(own, _)| own == name).map(|(_, text)| text.clone());
        let read = |purpose, encoding| {
            let mut options = Options::default();
            (options.purpose, options.encoding) = (purpose, encoding);
            import::read(Cursor::new(&self.bytes[..]), &self.name, &beside, options)
        };
        let imported = match read(Purpose::Heights, None) {
            Err(ImportError::InColour(likely @ Some(_))) => read(Purpose::Heights, likely),
            Err(ImportError::InColour(None)) => return Err("it is in colour, and heights or a sketch are grey".into()),
            other => other,
        };
        let imported = imported.map_err(|error| error.to_string())?;
        if imported.is_drawing {
            let drawing = read(Purpose::Sketch, None).map_err(|error| error.to_string())?;
            let recipe = drawing.sketch().map_err(|error| error.to_string())?;
            return Ok((recipe, format!("{}, and is open as a sketch", drawing.description)));
        }
        let recipe = imported.heightmap(&[]).map_err(|error| error.to_string())?;
        let guess = recipe.size().filter(|_| imported.image.header().span_mm.is_none());
        let guess =
            guess.map(|size| format!(". It gives no size, so it is {size} m across unless its recipe sets `size`"));
        Ok((recipe, format!("{}, and is open as heights{}", imported.description, guess.unwrap_or_default())))
    }

    /// A recipe or an image gets `seed`.
    pub fn open(&self, seed: Seed) -> Result<Opened, String> {
        let start = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes).trim_ascii_start();
        let is_world = WorldFile::is_archive(&self.bytes)
            || start.starts_with(b"{") && !self.ends_in(&["r16", "raw", "r32", "hgt"]);
        let (recipe, description) = if self.ends_in(&["iso"]) {
            (Recipe::from_bytes(&self.bytes).map_err(|error| error.in_one_line())?, None)
        } else if is_world || self.ends_in(&["json", "isoworld", "isolife"]) {
            return Ok((WorldFile::from_bytes(&self.bytes).map_err(|error| error.to_string())?.into(), None));
        } else {
            self.import().map(|(recipe, description)| (recipe, Some(description)))?
        };
        Ok((Definition::from_recipe(seed, &recipe).map_err(|error| error.to_string())?, description))
    }
}
