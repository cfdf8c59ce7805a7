//! One file to write: its format, and the flow of rows from a backend into it.

use std::{
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use super::{
    ExportError, exr, geotiff, glb,
    png::{self, Pixels},
    rows::Rows,
    tiled,
};
use crate::{
    backend::{Backend, Fill},
    world::{World, grid::Grid, layer::Layer, mesh::Mesh},
};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.png`: any layer but `samples`. Heights are 16-bit grey.
    Png,
    /// `.r16` or `.raw`: heights, water or fbm as little-endian u16, with no header.
    R16,
    /// `.exr`: heights in metres, as float R, G and B.
    Exr,
    /// `.tif`: any layer but `samples`. Heights are float metres.
    GeoTiff,
    /// `.glb`: a mesh with normals and colours.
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
        use Layer::{Biome, Fbm, Flow, Forest, Height, Map, Moisture, Normal, Paint, Slope, Splat, Temperature, Water};
        match self {
            Self::Png | Self::GeoTiff => {
                &[Height, Map, Biome, Moisture, Normal, Splat, Fbm, Water, Flow, Paint, Forest, Slope, Temperature]
            }
            Self::R16 => &[Height, Fbm, Water],
            Self::Exr | Self::Glb => &[Height],
            Self::Tiled => &[Biome],
        }
    }
}

/// A file that is known to be writable: the format holds the layer and the size.
#[derive(Clone, Debug)]
pub struct Export {
    world: World,
    pub(crate) grid: Grid,
    layer: Layer,
    format: Format,
    /// For `R16`: the south row first, as Unity reads it.
    pub(crate) south_first: bool,
    /// For `Png`: in place of the layer's own.
    pub(crate) pixels: Option<Pixels>,
}

impl Export {
    /// Checks that the format can hold the layer at this size. It does no other work.
    pub fn new(world: &World, grid: &Grid, layer: Layer, format: Format) -> Result<Self, ExportError> {
        let extension = format.extension();
        if !format.holds().contains(&layer) {
            let layers = format.holds().iter().map(|layer| layer.name()).collect::<Vec<_>>().join(", ");
            return Err(ExportError::Unsuitable(format!(
                ".{extension} cannot hold the {layer} layer; it holds: {layers}"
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
        Ok(Self { world: world.clone(), grid: *grid, layer, format, south_first: false, pixels: None })
    }

    /// Generates and writes the file, blocking until it is done. Give it a buffered writer.
    ///
    /// `progress` is told which of the grid's rows is next, from 1, and returns whether to go on.
    pub fn write(
        &self,
        backend: &Backend,
        mut out: impl Write + Seek,
        mut progress: impl FnMut(u32) -> bool,
    ) -> Result<(), ExportError> {
        let Self { world, grid, .. } = self;
        let (source, layer) = match (self.format, self.layer) {
            (Format::Glb, _) => (grid.grown(1), Layer::Samples),
            (Format::Exr | Format::GeoTiff, Layer::Height) => (*grid, Layer::Samples),
            (_, layer) => (*grid, layer),
        };
        let mut progress = |rows: u32| progress(rows.min(grid.height()));
        let rows =
            &mut Streamed { fill: backend.bands(world, &source, layer), left: 0, done: 0, progress: &mut progress };
        match self.format {
            Format::Png => {
                png::write(&mut out, (grid.width(), grid.height()), self.pixels.map_or(Pixels::of(layer), Ok)?, rows)?
            }
            Format::R16 => self.write_raw(&mut out, rows)?,
            Format::Exr => exr::write(&mut out, world, grid, rows)?,
            Format::GeoTiff => geotiff::write(&mut out, world, grid, layer, rows)?,
            Format::Glb => glb::write(&mut out, world, grid, rows)?,
            Format::Tiled => tiled::write(&mut out, world, grid, rows)?,
        }
        Ok(out.flush()?)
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

struct Streamed<'a> {
    fill: Fill,
    /// Rows of the current band that are yet to be handed out.
    left: usize,
    done: u32,
    progress: &'a mut dyn FnMut(u32) -> bool,
}

impl Rows for Streamed<'_> {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        self.done += 1;
        if !(self.progress)(self.done) {
            return Err(ExportError::Cancelled);
        }
        if self.left == 0 {
            let band = pollster::block_on(self.fill.next())?.expect("a writer reads no more rows than its grid has");
            self.left = band.grid().height() as usize;
        }
        let band = self.fill.band();
        let start = band.bytes().len() - self.left * band.row_bytes();
        self.left -= 1;
        Ok(&band.bytes()[start..][..band.row_bytes()])
    }
}
