//! GeoTIFF, in the coordinates of a world's [`Chart`].

use std::io::{self, Seek, Write};

use isoterra_core::{Grid, Layer, World, image::Georeference};
use tiff::{
    TiffError,
    encoder::{DirectoryEncoder, TiffEncoder, TiffKind, TiffValue, colortype},
    tags::{ExtraSamples, Tag},
};

use crate::{ExportError, chart::Chart, rows::Rows};

/// A classic TIFF's offsets have 32 bits. This leaves room for the strip tables.
const CLASSIC_BYTES: u64 = (1 << 32) - (1 << 22);

pub(super) fn failed(error: TiffError) -> ExportError {
    io::Error::other(error).into()
}

pub(super) fn write_georeference<W: Write + Seek, K: TiffKind>(
    tags: &mut DirectoryEncoder<'_, W, K>,
    georeference: &Georeference,
) -> Result<(), ExportError> {
    let Georeference { first, step, keys, doubles, text } = georeference;
    let [x, y] = [0, 1].map(|axis| first[axis] - georeference.inset() * step[axis]);
    tags.write_tag(Tag::ModelPixelScaleTag, &[step[0], -step[1], 0.0][..]).map_err(failed)?;
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..]).map_err(failed)?;
    if !keys.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).map_err(failed)?;
    }
    if !doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &doubles[..]).map_err(failed)?;
    }
    if !text.is_empty() {
        // The keys point into it by bytes, and the tag holds only ASCII.
        let ascii: String = text.bytes().map(|byte| if (1..128).contains(&byte) { byte.into() } else { '?' }).collect();
        tags.write_tag(Tag::GeoAsciiParamsTag, ascii.as_str()).map_err(failed)?;
    }
    Ok(())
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

        let tags = image.encoder();
        write_georeference(tags, &Chart::of(world).of_grid(grid))?;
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
