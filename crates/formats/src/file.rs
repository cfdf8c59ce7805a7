//! One file to write: its format, and the flow of rows from a backend into it.

use std::{
    cell::Cell,
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use isoterra_backend::Backend;
use isoterra_core::{Grid, Layer, Mesh, Sample, World};

use crate::{
    ExportError, colour, exr, geotiff, glb,
    png::{self, Pixels},
    range::HeightRange,
    rows::Rows,
    streamed::{Streamed, Watched, converted},
    tiled,
};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.png`: any layer but `samples`. Heights are 16-bit grey.
    Png,
    /// `.r16` or `.raw`: heights, water or fbm as little-endian u16, with no header.
    R16,
    /// `.exr`: heights or water in metres, as float R, G and B.
    Exr,
    /// `.tif`: any layer but `samples`. Heights are float metres.
    GeoTiff,
    /// `.glb`: a textured mesh with its water, and with its objects if it covers at most 4 km².
    Glb,
    /// `.tmj`: a Tiled map of biomes, which needs the file of [`tileset_of`](super::tileset_of) beside it.
    Tiled,
}

const EXTENSIONS: [(&str, Format); 8] = [
    ("png", Format::Png),
    ("r16", Format::R16),
    ("raw", Format::R16),
    ("exr", Format::Exr),
    ("tif", Format::GeoTiff),
    ("tiff", Format::GeoTiff),
    ("glb", Format::Glb),
    ("tmj", Format::Tiled),
];

impl Format {
    /// The format that a path's extension names, in either letter case.
    pub fn from_path(path: &Path) -> Result<Self, ExportError> {
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS.iter().find(|row| extension.eq_ignore_ascii_case(row.0)).map(|row| row.1).ok_or_else(|| {
            let known = EXTENSIONS.map(|row| row.0).join(", .");
            ExportError::Unsuitable(format!(
                "{path:?} has no known extension: end it in one of .{known}, or in .geojson or .csv for rivers and objects"
            ))
        })
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }

    fn holds(self) -> &'static [Layer] {
        use Layer::{
            Biome, Fbm, Flow, Forest, Height, Map, Moisture, Normal, Paint, Passable, Road, Slope, Splat, Temperature,
            Water,
        };
        match self {
            Self::Png | Self::GeoTiff => &[
                Height,
                Map,
                Biome,
                Moisture,
                Normal,
                Splat,
                Fbm,
                Water,
                Flow,
                Paint,
                Forest,
                Slope,
                Temperature,
                Road,
                Passable,
            ],
            Self::R16 => &[Height, Fbm, Water],
            Self::Exr => &[Height, Water],
            Self::Glb => &[Height],
            Self::Tiled => &[Biome],
        }
    }
}

/// What is made of a layer on its way into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treatment {
    /// One of the four weights of `paint`, as a grey PNG.
    Weight(usize),
    /// 16-bit heights or water over another range.
    Range(HeightRange),
    /// The ground's colour, as a PNG.
    Colour,
    /// Terrain3D's control map, as an EXR.
    Control,
}

/// The two heaviest of a sample's weights, as a base texture, an overlay and the overlay's share.
fn control_bits(paint: [u8; 4]) -> u32 {
    let mut textures = [0, 1, 2, 3];
    textures.sort_by_key(|texture| std::cmp::Reverse(paint[*texture as usize]));
    let [base, overlay, ..]: [u32; 4] = textures;
    let [heavier, lighter] = [base, overlay].map(|texture| u32::from(paint[texture as usize]));
    base << 27 | overlay << 22 | (255 * lighter / (heavier + lighter)) << 14
}

/// A file that is known to be writable: the format holds the layer and the size.
#[derive(Clone, Debug)]
pub struct Export {
    world: World,
    #[doc(hidden)]
    pub grid: Grid,
    layer: Layer,
    format: Format,
    /// For `R16`: the south row first, as Unity reads it.
    pub(crate) south_first: bool,
    pub(crate) treatment: Option<Treatment>,
    /// For `Glb`: whether its trees, shrubs and boulders are in it.
    pub(crate) has_objects: bool,
}

impl Export {
    /// Checks that the format can hold the layer at this size. It does no other work.
    pub fn new(world: &World, grid: &Grid, layer: Layer, format: Format) -> Result<Self, ExportError> {
        let extension = format.extension();
        let holds_grey = matches!(layer, Layer::Mask(_)) && format.holds().contains(&Layer::Forest);
        if !format.holds().contains(&layer) && !holds_grey {
            let layers = format.holds().iter().map(|layer| layer.name()).collect::<Vec<_>>().join(", ");
            return Err(ExportError::Unsuitable(format!(
                ".{extension} cannot hold the {} layer; it holds: {layers}",
                world.layer_name(layer)
            )));
        }
        if format == Format::Glb && grid.width().min(grid.height()) < 2 {
            return Err(ExportError::Unsuitable(".glb needs at least 2x2 samples to make a triangle".into()));
        }
        let most = match format {
            Format::Glb => Mesh::MAX_SAMPLES,
            Format::Tiled => tiled::MAX_SAMPLES,
            _ => u64::MAX,
        };
        if grid.sample_count() > most {
            let side = most.isqrt();
            return Err(ExportError::Unsuitable(format!(
                ".{extension} holds at most {side}x{side} samples: use a smaller size, or tiles"
            )));
        }
        let has_objects = format == Format::Glb && glb::has_few_objects(world, grid.region());
        Ok(Self { world: world.clone(), grid: *grid, layer, format, south_first: false, treatment: None, has_objects })
    }

    /// The `paint` layer, or what a treatment makes of it, in a format that holds the result.
    pub(crate) fn of_paint(world: &World, grid: &Grid, format: Format, treatment: Option<Treatment>) -> Self {
        let (world, layer) = (world.clone(), Layer::Paint);
        Self { world, grid: *grid, layer, format, south_first: false, treatment, has_objects: false }
    }

    /// Generates and writes the file, blocking until it is done. Give it a buffered writer.
    ///
    /// `progress` is told which of the grid's rows is next, from 1, and returns whether to go on.
    pub fn write(
        &self,
        backend: &Backend,
        out: impl Write + Seek,
        progress: impl FnMut(u32) -> bool,
    ) -> Result<(), ExportError> {
        self.write_and_count(backend, out, progress).map(drop)
    }

    /// [`Export::write`], which returns how many heights lay outside the file's range.
    #[doc(hidden)]
    pub fn write_and_count(
        &self,
        backend: &Backend,
        mut out: impl Write + Seek,
        mut progress: impl FnMut(u32) -> bool,
    ) -> Result<u64, ExportError> {
        let Self { world, grid, .. } = self;
        let clipped = Cell::new(0);
        let mut with_rows = |write: &mut dyn FnMut(&mut dyn Rows) -> Result<(), ExportError>| {
            write(&mut Watched::new(&mut *self.rows(backend, &clipped), &mut progress))
        };
        match self.format {
            Format::Png => {
                let is_grey = matches!(self.treatment, Some(Treatment::Weight(_)));
                let pixels = if is_grey { Pixels::Grey8 } else { Pixels::of(self.layer)? };
                with_rows(&mut |rows| png::write(&mut out, (grid.width(), grid.height()), pixels, rows))?
            }
            Format::R16 => with_rows(&mut |rows| self.write_raw(&mut out, rows))?,
            Format::Exr => with_rows(&mut |rows| exr::write(&mut out, grid, rows))?,
            Format::GeoTiff => with_rows(&mut |rows| geotiff::write(&mut out, world, grid, self.layer, rows))?,
            Format::Tiled => with_rows(&mut |rows| tiled::write(&mut out, world, grid, rows))?,
            Format::Glb => glb::write(&mut out, backend, world, grid, self.has_objects, &mut progress)?,
        }
        out.flush()?;
        Ok(clipped.get())
    }

    /// The layer to fill. Heights that need more than the world's 16 bits come from `samples`.
    fn source(&self) -> Layer {
        let is_finer = matches!(self.format, Format::Exr | Format::GeoTiff) || self.treatment.is_some();
        if self.layer == Layer::Height && is_finer { Layer::Samples } else { self.layer }
    }

    /// The rows as the format's writer takes them.
    fn rows<'a>(&'a self, backend: &Backend, clipped: &'a Cell<u64>) -> Box<dyn Rows + 'a> {
        let filled = || Streamed::new(backend, &self.world, &self.grid, self.source());
        let ground = |sample: [u8; 8]| bytemuck::cast::<_, Sample>(sample).height();
        let water = |value: [u8; 2]| self.world.height_from_u16(u16::from_le_bytes(value));
        // At the default extent a float holds a height exactly.
        let metres = |height| (self.world.metres(height) as f32).to_le_bytes();
        match (self.treatment, self.format, self.layer) {
            (Some(Treatment::Weight(index)), ..) => Box::new(converted(filled(), move |paint: [u8; 4]| [paint[index]])),
            (Some(Treatment::Control), ..) => Box::new(converted(filled(), |paint| control_bits(paint).to_le_bytes())),
            (Some(Treatment::Colour), ..) => Box::new(colour::rows(backend, &self.world, &self.grid)),
            (Some(Treatment::Range(range)), _, Layer::Water) => Box::new(converted(filled(), move |value| {
                // 0 means dry, so water under the range gets 1.
                if value == [0, 0] { value } else { range.value(water(value)).max(1).to_le_bytes() }
            })),
            (Some(Treatment::Range(range)), ..) => Box::new(converted(filled(), move |sample| {
                clipped.set(clipped.get() + u64::from(!range.holds(ground(sample))));
                range.value(ground(sample)).to_le_bytes()
            })),
            (None, Format::Exr, Layer::Water) => Box::new(converted(filled(), move |value| metres(water(value)))),
            (None, Format::GeoTiff, Layer::Water) => Box::new(converted(filled(), move |value| {
                if value == [0, 0] { f32::NAN.to_le_bytes() } else { metres(water(value)) }
            })),
            (None, Format::Exr | Format::GeoTiff, Layer::Height) => {
                Box::new(converted(filled(), move |sample| metres(ground(sample))))
            }
            (None, ..) => Box::new(filled()),
        }
    }

    fn write_raw(&self, out: &mut (impl Write + Seek), rows: &mut dyn Rows) -> Result<(), ExportError> {
        let start = out.stream_position()?;
        for rows_below in (0..u64::from(self.grid.height())).rev() {
            let row = rows.next_row()?;
            if self.south_first {
                out.seek(SeekFrom::Start(start + rows_below * row.len() as u64))?;
            }
            out.write_all(row)?;
        }
        Ok(())
    }
}
