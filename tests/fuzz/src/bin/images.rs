//! Any bytes are refused as an elevation file and as a `.isoworld`, or give a world that packs and opens again.

#![no_main]

use std::io::Cursor;

use isoterra_core::{Definition, Position, Seed, World, WorldFile};
use isoterra_import::{Encoding, Options, Purpose, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The last byte picks the name and the options, so that a real file with a 0 after it is a seed.
    let Some((choice, bytes)) = input.split_last() else { return };
    let (name, mut options) = (["a", "a.asc", "a.r16", "a.r32"][usize::from(choice & 3)], Options::default());
    options.purpose = if choice & 4 == 0 { Purpose::Heights } else { Purpose::Mask };
    options.encoding =
        [None, None, Some(Encoding::TerrainRgb), Some(Encoding::Terrarium)][usize::from(choice >> 3 & 3)];
    // What follows a form feed is the text of any file beside it.
    let beside = |_: &str| {
        Some(String::from_utf8_lossy(bytes.rsplit(|byte| *byte == 12).next()?).into()).filter(|_| choice & 32 > 0)
    };
    let file = match read(Cursor::new(bytes), name, &beside, options) {
        Ok(imported) if imported.image.columns() * imported.image.rows() > 1 << 16 => return,
        Ok(imported) => {
            imported.heightmap(&[]).and_then(|recipe| Definition::from_recipe(Seed(1), &recipe)).map(WorldFile::from)
        }
        Err(error) => {
            assert!(error.to_string().len() < 2000, "{error}");
            WorldFile::from_bytes(bytes)
        }
    };
    if let Some(file) = file.ok().filter(|file| file.definition().has_images()) {
        assert_eq!(WorldFile::from_bytes(&file.to_bytes()).as_ref(), Ok(&file));
        World::from(&file).with_water_settings(None).sample(Position { x: 70_001, y: -9_003 });
    }
});
