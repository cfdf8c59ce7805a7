//! GeoTIFF, on a local plane in metres whose y runs north from the island's centre.

use std::io::{self, Seek, Write};

use isoterra_core::{Grid, Layer, World};
use tiff::{
    TiffError,
    encoder::{TiffEncoder, TiffKind, TiffValue, colortype},
    tags::{ExtraSamples, Tag},
};

use crate::{ExportError, rows::Rows};

/// A classic TIFF's offsets have 32 bits. This leaves room for the strip tables.
const CLASSIC_BYTES: u64 = (1 << 32) - (1 << 22);
/// The directory's header, then: a user-defined model, pixels as areas, and metres.
const GEO_KEYS: [u16; 16] = [1, 1, 0, 3, 1024, 0, 1, 32767, 1025, 0, 1, 1, 3076, 0, 1, 9001];

fn failed(error: TiffError) -> ExportError {
    io::Error::other(error).into()
}

struct Image<'a> {
    world: &'a World,
    grid: &'a Grid,
    layer: Layer,
    rows: &'a mut dyn Rows,
}

/// The rows of heights and of water hold floats, and those of other layers their own values.
pub(super) fn write(
    out: impl Write + Seek,
    world: &World,
    grid: &Grid,
    layer: Layer,
    rows: &mut dyn Rows,
) -> Result<(), ExportError> {
    let image = Image { world, grid, layer, rows };
    let sample_bytes = if matches!(layer, Layer::Height | Layer::Water) { 4 } else { layer.bytes_per_sample() };
    if grid.sample_count() * sample_bytes as u64 > CLASSIC_BYTES {
        image.write(TiffEncoder::new_big(out).map_err(failed)?)
    } else {
        image.write(TiffEncoder::new(out).map_err(failed)?)
    }
}

impl Image<'_> {
    fn write<W: Write + Seek, K: TiffKind>(self, tiff: TiffEncoder<W, K>) -> Result<(), ExportError> {
        match self.layer {
            Layer::Height | Layer::Water => {
                self.strips::<colortype::Gray32Float, W, K>(tiff, bytemuck::pod_collect_to_vec)
            }
            Layer::Fbm => self.strips::<colortype::Gray16, W, K>(tiff, bytemuck::pod_collect_to_vec),
            layer if layer.bytes_per_sample() == 1 => self.strips::<colortype::Gray8, W, K>(tiff, <[u8]>::to_vec),
            Layer::Map | Layer::Normal | Layer::Splat | Layer::Paint => {
                self.strips::<colortype::RGB8, W, K>(tiff, <[u8]>::to_vec)
            }
            other => unreachable!("an export of the {} layer is refused before it starts", other.name()),
        }
    }

    fn strips<C: colortype::ColorType, W: Write + Seek, K: TiffKind>(
        self,
        mut tiff: TiffEncoder<W, K>,
        convert: impl Fn(&[u8]) -> Vec<C::Inner>,
    ) -> Result<(), ExportError>
    where
        [C::Inner]: TiffValue,
    {
        let Self { world, grid, layer, rows } = self;
        let mut image = tiff.new_image::<C>(grid.width(), grid.height()).map_err(failed)?;
        match layer {
            Layer::Map | Layer::Normal => image.extra_samples(&[ExtraSamples::UnassociatedAlpha]).map_err(failed)?,
            Layer::Splat | Layer::Paint => image.extra_samples(&[ExtraSamples::Unspecified]).map_err(failed)?,
            _ => {}
        }
        image.rows_per_strip(1).map_err(failed)?;

        // The tie point is the first pixel's corner, half a sample outside the first position.
        let (across, down) = (grid.spacing().0 * world.metres_per_step(), grid.spacing().1 * world.metres_per_step());
        let (east, south) = world.position_metres(grid.position(0, 0));
        let tie_point = [0.0, 0.0, 0.0, east - across / 2.0, down / 2.0 - south, 0.0];
        let tags = image.encoder();
        tags.write_tag(Tag::ModelPixelScaleTag, &[across, down, 0.0][..]).map_err(failed)?;
        tags.write_tag(Tag::ModelTiepointTag, &tie_point[..]).map_err(failed)?;
        tags.write_tag(Tag::GeoKeyDirectoryTag, &GEO_KEYS[..]).map_err(failed)?;
        tags.write_tag(Tag::ImageDescription, world.to_file().name().as_str()).map_err(failed)?;
        if layer == Layer::Water {
            tags.write_tag(Tag::GdalNodata, "nan").map_err(failed)?;
        }
        for _ in 0..grid.height() {
            image.write_strip(&convert(rows.next_row()?)).map_err(failed)?;
        }
        image.finish().map_err(failed)
    }
}
