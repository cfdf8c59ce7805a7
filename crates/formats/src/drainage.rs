//! Writes the drainage of a user's own heights: the flow through each cell, and the level of the water over it.

use std::io::{Seek, Write};

use isoterra_core::{Drainage, Height, World, image::Georeference};
use tiff::encoder::{TiffEncoder, colortype};

use crate::{
    ExportError,
    geotiff::{failed, write_georeference},
    png::{self, Pixels},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Flow,
    Level,
}

/// A drainage, with the world of its heights and their place on Earth.
#[derive(Clone, Copy, Debug)]
pub struct Drained<'a> {
    pub drainage: &'a Drainage,
    pub world: &'a World,
    pub georeference: Option<&'a Georeference>,
}

impl Drained<'_> {
    fn size(self) -> (u32, u32) {
        (self.drainage.0.shape.width as u32, self.drainage.0.shape.height as u32)
    }

    /// Flow is a count of cells, and the level is in metres.
    pub fn write_tiff(self, quantity: Quantity, out: impl Write + Seek) -> Result<(), ExportError> {
        let (mut tiff, (width, height)) = (TiffEncoder::new(out).map_err(failed)?, self.size());
        macro_rules! write_as {
            ($kind:ty, $values:expr) => {{
                let mut image = tiff.new_image::<$kind>(width, height).map_err(failed)?;
                self.georeference.map(|georeference| write_georeference(image.encoder(), georeference)).transpose()?;
                image.write_data($values).map_err(failed)
            }};
        }
        let metres = |level: Height| self.world.metres(level) as f32;
        match quantity {
            Quantity::Flow => write_as!(colortype::Gray32, self.drainage.flow()),
            Quantity::Level => {
                write_as!(colortype::Gray32Float, &self.drainage.levels().map(metres).collect::<Vec<_>>())
            }
        }
    }

    /// Flow is 2,560 for each doubling, and the level is on the world's 16-bit scale.
    pub fn write_png(self, quantity: Quantity, out: impl Write) -> Result<(), ExportError> {
        let values: Vec<u16> = match quantity {
            Quantity::Flow => {
                self.drainage.flow().iter().map(|flow| (2560.0 * f64::from(*flow).log2()).round() as u16).collect()
            }
            Quantity::Level => self.drainage.levels().map(|level| self.world.height_to_u16(level)).collect(),
        };
        let mut rows = bytemuck::cast_slice::<_, u8>(&values).chunks_exact(2 * self.size().0 as usize);
        png::write(out, self.size(), Pixels::Grey16, &mut rows)
    }
}
