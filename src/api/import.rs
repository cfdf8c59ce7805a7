//! Reads elevation files and drawings as [`Image`](crate::Image)s: GeoTIFF, SRTM, ESRI ASCII, PNG, EXR and raw samples.
//!
//! ```no_run
//! use isoterra::{Seed, World, import};
//!
//! let tile = import::open("N42E001.hgt".as_ref(), import::Options::default())?;
//! println!("it is {}", tile.description);
//! let world = World::from_recipe(Seed(7), &tile.heightmap(&[])?.with([("rivers", "50")])?)?;
//! std::fs::write("andorra.isoworld", world.to_file().to_bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use isoterra_import::{Encoding, ImportError, Imported, Options, Purpose, open, read};
