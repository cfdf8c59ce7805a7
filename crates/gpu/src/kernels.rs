//! The compute pipelines that fill a band of a layer, and that scatter objects.

use isoterra_core::{Grid, Layer};

use crate::{job::Kernel, sampling::sample_kernel, scatter::ScatterKernels, sources::Sources};

/// One thread of the fbm kernel fills this many columns and rows.
pub const FBM_PER_THREAD: [u32; 2] = [4, 64];

/// One band of a fill.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Band {
    /// The band's size without its border.
    pub width: u32,
    pub height: u32,
    pub border: u32,
    pub layer: u32,
    /// An output row is `row_words` long, and a word holds 2^`values_shift` values.
    pub row_words: u32,
    pub values_shift: u32,
    /// Copied after the last row by the thread that writes the last word, as proof that it ran.
    pub stamp: u32,
    pub padding: u32,
}

impl Band {
    pub fn new(grid: &Grid, layer: Layer, stamp: u32) -> Self {
        let bytes = layer.bytes_per_sample() as u32;
        Self {
            width: grid.width(),
            height: grid.height(),
            border: layer.border(),
            layer: layer as u32,
            row_words: (grid.width() * bytes).div_ceil(4),
            values_shift: 2_u32.saturating_sub(bytes.ilog2()),
            stamp,
            padding: 0,
        }
    }

    /// The bytes of the rows, which the stamp follows.
    pub fn output_bytes(&self) -> u64 {
        4 * u64::from(self.row_words) * u64::from(self.height)
    }
}

pub(super) struct Kernels {
    pub sample: Kernel,
    pub scatter: ScatterKernels,
    pack_values: Kernel,
    copy_samples: Kernel,
    fill_fbm: Kernel,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, sources: &Sources) -> Self {
        let [pack_values, copy_samples, fill_fbm] =
            Kernel::compile(device, &sources.of(&isoterra_shaders::LAYER), ["pack_values", "copy_samples", "fill_fbm"]);
        Self {
            sample: sample_kernel(device, sources, None),
            scatter: ScatterKernels::new(device),
            pack_values,
            copy_samples,
            fill_fbm,
        }
    }

    /// The kernel that writes a band of a layer, and the threads that it needs.
    pub fn writer(&self, layer: Layer, band: &Band) -> (&Kernel, [u32; 3]) {
        let one_per_word = [band.row_words, band.height, 1];
        match layer {
            Layer::Fbm => {
                (&self.fill_fbm, [band.width.div_ceil(FBM_PER_THREAD[0]), band.height.div_ceil(FBM_PER_THREAD[1]), 1])
            }
            Layer::Samples => (&self.copy_samples, one_per_word),
            _ => (&self.pack_values, one_per_word),
        }
    }
}
