//! Records the kernels of a fill, one band of rows at a time.

use isoterra_core::{
    Grid, Layer, World,
    world::grid::{Axis, Bands},
};
use wgpu::BufferUsages as Usage;

use crate::{
    adapters::is_software,
    context::Context,
    job::{Dispatch, Kernel, compute, next_stamp},
    kernels::FillKernels,
    meter::Queries,
    sampling::{Batch, Line, SHAPE_BAND, SPOT_BYTES, Sampling},
};

/// One thread of the fbm kernel fills this many columns and rows.
pub const FBM_PER_THREAD: [u32; 2] = [4, 64];
/// Keeps a band's workgroups far under the 65,535 of an axis.
const MOST_ROWS: u32 = 8192;
/// Large enough that a band's commands cost little beside copying it, and small enough that a 4096² fill has several.
const BAND_BYTES: u32 = 8 << 20;
/// A long fill has bands of up to twice that, while it still has this many to show its progress by.
const LONG_FILL_BANDS: u64 = 32;
/// A weak GPU takes about a second over this much terrain, and some systems reset one after two.
const MOST_SAMPLES: u32 = 1 << 23;
/// A layer with a border keeps a whole sample for each value.
const MOST_BORDERED_SAMPLES: u32 = 1 << 20;
/// A software driver takes a fraction of a second over this much terrain, and a page must get back to drawing.
const SLOW_SAMPLES: u32 = 1 << 19;

fn band_samples(device: &wgpu::Device, grid: &Grid, layer: Layer) -> u32 {
    let by_size = BAND_BYTES / layer.bytes_per_sample() as u32;
    let most = if layer.border() > 0 { MOST_BORDERED_SAMPLES } else { MOST_SAMPLES.min(2 * by_size) };
    let for_long_fill = (grid.sample_count() / LONG_FILL_BANDS) as u32;
    most.min(match layer {
        Layer::Fbm => by_size.max(for_long_fill),
        _ if cfg!(target_arch = "wasm32") => SLOW_SAMPLES,
        _ if is_software(&device.adapter_info()) => SLOW_SAMPLES.max(for_long_fill),
        _ => by_size.max(for_long_fill),
    })
}

fn lines_of(axis: &Axis, with_reciprocals: bool) -> Vec<Line> {
    let mut lines: Vec<Line> = axis.positions().map(|position| Line { position, extra: 0 }).collect();
    if with_reciprocals {
        for (line, reciprocal) in lines.iter_mut().zip(axis.reciprocals()) {
            line.extra = reciprocal as u32;
        }
    }
    lines
}

/// The bytes from one row of a layer to the next, when that is a multiple of `alignment`.
pub(crate) fn row_pitch(grid: &Grid, layer: Layer, alignment: u32) -> u32 {
    (grid.width() * layer.bytes_per_sample() as u32).next_multiple_of(alignment)
}

/// A band whose kernels have been recorded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub grid: Grid,
    pub first_row: u32,
    /// The size of its rows in the output, which the stamp follows.
    pub bytes: u64,
    pub stamp: u32,
}

/// The bands of a fill that are still to be recorded. Each overwrites the last one's output.
#[derive(Debug)]
pub(crate) struct BandRecorder {
    pub layer: Layer,
    pub pitch: u32,
    /// The size of the largest band's rows.
    pub most_bytes: u64,
    world: World,
    kernels: FillKernels,
    bands: Bands,
    next_row: u32,
    sampling: Sampling,
    context: Context,
}

impl BandRecorder {
    /// Rows of the output start at multiples of `alignment` bytes, which is itself a multiple of 4.
    pub fn new(
        context: &Context,
        kernels: &FillKernels,
        world: &World,
        grid: &Grid,
        layer: Layer,
        alignment: u32,
    ) -> Self {
        let (device, has_border) = (&context.device, layer.border() > 0);
        let bands = grid.bands(band_samples(device, grid, layer), MOST_ROWS);
        let (pitch, bordered) = (row_pitch(grid, layer, alignment), grid.grown(layer.border()));
        let most_bytes = u64::from(pitch) * u64::from(bands.largest().height());
        // A binding cannot be empty.
        let sample_count = if has_border { bands.largest().grown(1).sample_count() } else { 1 };
        let lines = [bordered.columns, bordered.rows].map(|axis| lines_of(&axis, has_border)).concat();
        let sampling = Sampling {
            world: context.buffer_of("world", &[world.stages.source.config], Usage::UNIFORM),
            batch: context.buffer_of("batch", &[Batch::default()], Usage::UNIFORM),
            lines: context.buffer_of("lines", &lines, Usage::STORAGE),
            samples: context.scratch.samples(device, SPOT_BYTES * sample_count),
            output: context.scratch.output(device, most_bytes + 4),
        };
        let (world, kernels, context) = (world.clone(), kernels.clone(), context.clone());
        Self { layer, pitch, most_bytes, world, kernels, bands, next_row: 0, sampling, context }
    }

    pub fn output(&self) -> &wgpu::Buffer {
        &self.sampling.output
    }

    /// Records the next band, if there is one. A `timer` gets the timestamps of its kernels' start and end.
    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder, timer: Option<&wgpu::QuerySet>) -> Option<Band> {
        let (grid, layer) = (self.bands.next()?, self.layer);
        let bytes = u64::from(self.pitch) * u64::from(grid.height());
        let band = Band { grid, first_row: self.next_row, bytes, stamp: next_stamp() };
        self.next_row += grid.height();
        let bordered = grid.grown(layer.border());
        let batch = Batch {
            width: bordered.width(),
            height: bordered.height(),
            shape: SHAPE_BAND,
            first_row: band.first_row,
            border: layer.border(),
            layer: layer.number(),
            value: crate::sampling::value_number(self.world.stages.source.value_of(layer)),
            value_bytes: layer.bytes_per_sample() as u32,
            row_words: self.pitch / 4,
            stamp: band.stamp,
            ..Batch::default()
        };
        // Uploads land before any command of an encoder runs, so each band needs a buffer of its own.
        self.sampling.batch = self.context.buffer_of("batch", &[batch], Usage::UNIFORM);

        let Self { sampling, context, world, kernels, .. } = &*self;
        let generate = |kernel| sampling.dispatch(context, kernel, world, [batch.width, batch.height, 1]);
        let write = |kernel, threads| {
            let resources = [&sampling.world, &sampling.batch, &sampling.lines, &sampling.samples, &sampling.output];
            let bindings = Kernel::bind(kernel, &context.device, &resources.map(wgpu::Buffer::as_entire_binding));
            Dispatch { kernel, bindings, threads }
        };
        let dispatches = match kernels {
            FillKernels::Direct { sample } => vec![generate(sample)],
            FillKernels::Bordered { sample, pack } => {
                vec![generate(sample), write(pack, [row_pitch(&grid, layer, 4) / 4, grid.height(), 1])]
            }
            FillKernels::Fbm(kernel) => {
                let [across, down] = FBM_PER_THREAD;
                vec![write(kernel, [grid.width().div_ceil(across), grid.height().div_ceil(down), 1])]
            }
        };
        if matches!(kernels, FillKernels::Direct { .. }) {
            encoder.clear_buffer(&sampling.output, 0, Some(bytes + 4));
        }
        compute(encoder, &dispatches, &Queries { timestamps: timer.cloned(), ..Queries::default() });
        Some(band)
    }
}
