//! OpenEXR: a float for each sample. All three colour channels hold it, because Terrain3D reads no grey.

use std::io::{self, Seek, Write};

use exr::{
    block::{UncompressedBlock, writer::ChunksWriter},
    meta::{BlockDescription, header::Header},
    prelude::{ChannelDescription, Compression, LineOrder, SampleType},
};
use isoterra_core::Grid;

use crate::{ExportError, rows::Rows};

/// `rows` holds the floats' bytes.
pub(super) fn write(out: impl Write + Seek, grid: &Grid, rows: &mut dyn Rows) -> Result<(), ExportError> {
    let channels = ["B", "G", "R"].map(|name| ChannelDescription::named(name, SampleType::F32));
    // One row to a block, so that rows can be written as they come.
    let mut header =
        Header::new("height".into(), (grid.width() as usize, grid.height() as usize), channels.into_iter().collect())
            .with_encoding(Compression::ZIP1, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;

    let mut failure = None;
    let written = exr::block::write(out, [header].into_iter().collect(), true, |meta, writer| {
        let mut compressor = writer.sequential_blocks_compressor(&meta);
        for (order, index) in meta.enumerate_ordered_header_block_indices() {
            let row =
                rows.next_row().map_err(|error| failure = Some(error)).map_err(|()| exr::error::Error::Aborted)?;
            compressor.compress_block(order, UncompressedBlock { index, data: row.repeat(3) })?;
        }
        Ok(())
    });
    written.map_err(|error| failure.unwrap_or_else(|| io::Error::other(error).into()))
}
