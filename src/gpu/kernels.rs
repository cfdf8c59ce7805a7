//! The compute pipelines that fill a band of a layer, and that scatter objects.

use super::{
    job::Kernel,
    sampling::sample_kernel,
    scatter::ScatterKernels,
    setup::{READ_ONLY, READ_WRITE, UNIFORM},
};
use crate::{
    shader_text::wgsl,
    world::{grid::Grid, layer::Layer},
};

/// One thread of the fbm kernel fills this many columns and rows. The second is `FBM_ROWS` in WGSL.
pub(super) const FBM_PER_THREAD: [u32; 2] = [4, 64];

/// The shader that writes a layer's values, from samples or as fbm.
pub(super) fn layer_source(generator: &str) -> String {
    [generator, wgsl!("fill/band", "fill/pack", "fill/fbm")].concat()
}

/// One band of a fill. It has the layout of `Band` in WGSL, where its fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Band {
    pub width: u32,
    pub height: u32,
    pub border: u32,
    pub layer: u32,
    pub row_words: u32,
    pub values_shift: u32,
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
    pub fn new(device: &wgpu::Device, generator: &str) -> Self {
        let bindings = [UNIFORM, UNIFORM, READ_ONLY, READ_ONLY, READ_ONLY, READ_WRITE];
        let [pack_values, copy_samples, fill_fbm] =
            Kernel::compile(device, &layer_source(generator), ["pack_values", "copy_samples", "fill_fbm"], &bindings);
        Self {
            sample: sample_kernel(device, generator),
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
            Layer::Height
            | Layer::Map
            | Layer::Biome
            | Layer::Moisture
            | Layer::Normal
            | Layer::Splat
            | Layer::Water
            | Layer::Flow
            | Layer::Paint
            | Layer::Forest
            | Layer::Slope
            | Layer::Temperature => (&self.pack_values, one_per_word),
        }
    }
}
