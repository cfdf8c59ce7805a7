//! `Filler`: fills one layer of one world into a caller's buffer or texture.

use std::fmt;

use isoterra_core::{Grid, Layer, World};

use crate::{
    Gpu, GpuError,
    bands::{BandRecorder, row_pitch},
    context::Context,
    kernels::FillKernels,
    readback::Readback,
};

/// Records fills of one layer of one world into your own encoder. Nothing is read back, and the bytes are those of
/// any other fill. See [`Gpu::filler`].
///
/// Submit the encoder to the queue of the [`Gpu`]. It may hold any number of fills.
#[derive(Clone)]
pub struct Filler {
    pub(crate) world: World,
    pub(crate) layer: Layer,
    pub(crate) kernels: FillKernels,
    pub(crate) context: Context,
}

impl Gpu {
    /// Makes ready to fill a layer on the device. It compiles and checks the kernel that this needs, unless an earlier
    /// world needed the same one.
    ///
    /// The processor prepares the world's water with the first fill, unless that has been done.
    pub async fn filler(&self, world: &World, layer: Layer) -> Result<Filler, GpuError> {
        let kernels = self.kernels.for_layer(world, layer).await?;
        Ok(Filler { world: world.clone(), layer, kernels, context: self.context.clone() })
    }
}

fn unfit(reason: String) -> Result<(), GpuError> {
    Err(GpuError::Destination { reason })
}

impl Filler {
    fn recorder(&self, grid: &Grid, alignment: u32) -> BandRecorder {
        BandRecorder::new(&self.context, &self.kernels, &self.world, grid, self.layer, alignment)
    }

    /// The bytes from one row to the next in [`Filler::fill_buffer`]: a row's values, and zeros up to a multiple of 4.
    pub fn bytes_per_row(&self, grid: &Grid) -> u32 {
        row_pitch(grid, self.layer, 4)
    }

    /// Writes a grid's rows, from the north, into a `COPY_DST` buffer. `offset` is in bytes, and a multiple of 4.
    pub fn fill_buffer(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        grid: &Grid,
        buffer: &wgpu::Buffer,
        offset: u64,
    ) -> Result<(), GpuError> {
        let pitch = u64::from(self.bytes_per_row(grid));
        let (bytes, size) = (pitch * u64::from(grid.height()), buffer.size());
        if !buffer.usage().contains(wgpu::BufferUsages::COPY_DST) {
            return unfit("the buffer needs the usage COPY_DST".into());
        } else if !offset.is_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT) {
            return unfit(format!("the offset must be a multiple of 4, and it is {offset}"));
        } else if offset.saturating_add(bytes) > size {
            return unfit(format!("the grid takes {bytes} bytes from offset {offset}, and the buffer has {size}"));
        }
        let mut recorder = self.recorder(grid, 4);
        while let Some(band) = recorder.record(encoder, None) {
            let start = offset + pitch * u64::from(band.first_row);
            encoder.copy_buffer_to_buffer(recorder.output(), 0, buffer, start, band.bytes);
        }
        Ok(())
    }

    /// Writes a grid into a `COPY_DST` texture, a texel for each sample, with its north-west corner at the target's origin.
    ///
    /// A texel must be as large as one of the layer's values, as with `R16Uint` for heights or `Rgba8Unorm` for the map.
    /// The bits are copied as they are, so a float format does not get the values as floats.
    pub fn fill_texture(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        grid: &Grid,
        target: wgpu::TexelCopyTextureInfo<'_>,
    ) -> Result<(), GpuError> {
        let (texture, origin, (width, height)) = (target.texture, target.origin, (grid.width(), grid.height()));
        let (format, layer, value_bytes) = (texture.format(), self.layer, self.layer.bytes_per_sample() as u32);
        if !texture.usage().contains(wgpu::TextureUsages::COPY_DST) {
            return unfit("the texture needs the usage COPY_DST".into());
        } else if texture.sample_count() > 1 || !format.has_color_aspect() {
            return unfit("the texture must be of colour, with one sample a texel".into());
        } else if target.mip_level >= texture.mip_level_count() {
            return unfit(format!("the texture has no mip level {}", target.mip_level));
        }
        let room = texture.size().mip_level_size(target.mip_level, texture.dimension());
        if origin.z >= room.depth_or_array_layers {
            return unfit(format!("the texture has no layer {}", origin.z));
        } else if format.is_compressed() || format.block_copy_size(Some(target.aspect)) != Some(value_bytes) {
            return unfit(format!(
                "the {layer} layer needs texels of {} bits, which {format:?} lacks",
                8 * value_bytes
            ));
        } else if origin.x.saturating_add(width) > room.width || origin.y.saturating_add(height) > room.height {
            let (x, y, across, down) = (origin.x, origin.y, room.width, room.height);
            return unfit(format!("a grid of {width}x{height} at {x},{y} does not fit a texture of {across}x{down}"));
        }
        let mut recorder = self.recorder(grid, wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(recorder.pitch), ..Default::default() };
        while let Some(band) = recorder.record(encoder, None) {
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: recorder.output(), layout },
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { y: origin.y + band.first_row, ..origin },
                    ..target
                },
                wgpu::Extent3d { width, height: band.grid.height(), depth_or_array_layers: 1 },
            );
        }
        Ok(())
    }

    /// Starts to bring a grid back to the host, with its kernels timed if that is asked for.
    #[doc(hidden)]
    pub fn read_back(&self, grid: &Grid, is_timed: bool) -> Readback {
        Readback::new(&self.context, self.recorder(grid, 4), is_timed)
    }
}

impl fmt::Debug for Filler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Filler({:?}, {})", self.world, self.layer)
    }
}
