//! Records passes over a grid, and runs them in jobs.
//!
//! The host does not know how many rounds a scan needs, and asking after each would be slow. So it
//! records as many as the worst grid could need, and each runs only if the one before has signalled.

use isoterra_core::water::drainage::shape::Shape;
use wgpu::BufferUsages as Usage;

use super::kernels::Kernels;
use crate::{
    GpuError,
    context::Context,
    job::{Dispatch, Job, Kernel, next_stamp},
    setup::buffer,
};

/// `ROWS` and `HOPS` in grid.wgsl.
pub const ROWS: u32 = 8;
pub const HOPS: u32 = 4;
/// The slots of `progress`, which are handed out afresh in each job.
const SLOTS: usize = 256;
/// A uniform binding starts on a multiple of this many bytes.
const UNIFORM_STRIDE: usize = 256;

/// A word of `progress`, in which one pass tells later ones whether they are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    /// It holds 1, so a pass behind it runs.
    pub const OPEN: Self = Self(0);
    /// It takes the signals that nobody reads.
    const IGNORED: Self = Self(1);
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Pass {
    pub width: u32,
    pub height: u32,
    pub salt: u32,
    /// The pass runs only if this slot of `progress` is from 1 to `most`.
    pub gate: u32,
    pub most: u32,
    /// The slot that it raises if more passes are needed.
    pub signal: u32,
    /// In erosion: the steepest rise of scree, or the least of a wall with what each step of a cell's chance adds.
    pub rise: i32,
    pub rise_by_chance: i32,
}

impl Pass {
    /// Makes it run only if a slot holds from 1 to `most`.
    pub(super) fn behind(&mut self, gate: Slot, most: u32) -> &mut Self {
        (self.gate, self.most) = (gate.0, most);
        self
    }

    pub(super) fn signals(&mut self, slot: Slot) -> &mut Self {
        self.signal = slot.0;
        self
    }
}

pub(super) struct Script<'a> {
    pub context: &'a Context,
    pub kernels: &'a Kernels,
    pub shape: Shape,
    progress: wgpu::Buffer,
    /// What the slots that have been handed out hold at the job's start.
    slots: Vec<u32>,
    passes: Vec<(&'a Kernel, Pass, Vec<wgpu::Buffer>)>,
}

impl<'a> Script<'a> {
    pub fn new(context: &'a Context, kernels: &'a Kernels, shape: Shape) -> Self {
        let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        let progress = buffer(&context.device, "progress", 4 * SLOTS as u64, usage);
        Self { context, kernels, shape, progress, slots: vec![1, 0], passes: Vec::new() }
    }

    /// A buffer with a word for each cell.
    pub fn plane(&self) -> wgpu::Buffer {
        buffer(&self.context.device, "plane", 4 * self.shape.cells() as u64, Usage::STORAGE | Usage::COPY_SRC)
    }

    /// A buffer that holds some values, for storage or as a uniform.
    pub fn upload<T: bytemuck::NoUninit>(&self, values: &[T]) -> wgpu::Buffer {
        let usage = Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        let uploaded = buffer(&self.context.device, "values", size_of_val(values) as u64, usage);
        self.context.queue.write_buffer(&uploaded, 0, bytemuck::cast_slice(values));
        uploaded
    }

    /// A slot for this job, which starts at `value`.
    pub fn slot(&mut self, value: u32) -> Slot {
        self.slots.push(value);
        Slot(self.slots.len() as u32 - 1)
    }

    /// Records a pass. The buffers are the kernel's bindings from 2 on.
    pub fn pass(&mut self, kernel: &'a Kernel, buffers: &[&wgpu::Buffer]) -> &mut Pass {
        let (width, height) = (self.shape.width as u32, self.shape.height as u32);
        let pass = Pass {
            width,
            height,
            salt: 0,
            gate: Slot::OPEN.0,
            most: 1,
            signal: Slot::IGNORED.0,
            rise: 0,
            rise_by_chance: 0,
        };
        &mut self.passes.push_mut((kernel, pass, buffers.iter().map(|buffer| (*buffer).clone()).collect())).1
    }

    /// Records rounds that follow pointers until all have reached their ends, if `gate` is 1.
    ///
    /// `round` records one round from the first of its two sets of planes to the second, or the
    /// other way if it is told so, and gives the pass that signals. Rounds come in pairs, so the
    /// result is in the first set however many run.
    pub fn until_done(&mut self, mut gate: Slot, round: impl Fn(&mut Self, bool, Slot) -> &mut Pass) {
        for _ in 0..=self.shape.cells().ilog((HOPS * HOPS) as usize) {
            let signal = self.slot(0);
            round(self, false, gate);
            round(self, true, gate).signals(signal);
            gate = signal;
        }
    }

    /// Runs what has been recorded, and gives what a slot then holds.
    pub async fn run(&mut self, slot: Slot) -> Result<u32, GpuError> {
        self.finish(None, |slots, _| slots[slot.0 as usize]).await
    }

    /// Runs what has been recorded, and gives each word of a plane as `read` turns it.
    pub async fn download<T>(&mut self, plane: &wgpu::Buffer, read: fn(u32) -> T) -> Result<Vec<T>, GpuError> {
        self.finish(Some(plane), |_, words| words.iter().copied().map(read).collect()).await
    }

    async fn finish<T>(
        &mut self,
        plane: Option<&wgpu::Buffer>,
        read: impl FnOnce(&[u32], &[u32]) -> T,
    ) -> Result<T, GpuError> {
        let (stamp, stamped) = (next_stamp(), self.slot(0));
        self.pass(&self.kernels.stamp, &[]).signals(stamped).salt = stamp;
        let (device, passes) = (&self.context.device, std::mem::take(&mut self.passes));
        let mut bytes = vec![0; UNIFORM_STRIDE * passes.len()];
        for (place, (_, pass, _)) in bytes.chunks_exact_mut(UNIFORM_STRIDE).zip(&passes) {
            place[..size_of::<Pass>()].copy_from_slice(bytemuck::bytes_of(pass));
        }
        let uniforms = self.upload(&bytes);
        let threads = [self.shape.width as u32, (self.shape.height as u32).div_ceil(ROWS), 1];
        let dispatch = |((kernel, _, buffers), offset): (&(&'a Kernel, Pass, Vec<wgpu::Buffer>), u64)| {
            let own =
                wgpu::BufferBinding { buffer: &uniforms, offset, size: wgpu::BufferSize::new(UNIFORM_STRIDE as u64) };
            let rest = std::iter::once(&self.progress).chain(buffers).map(wgpu::Buffer::as_entire_binding);
            let resources: Vec<_> = std::iter::once(wgpu::BindingResource::Buffer(own)).chain(rest).collect();
            Dispatch { kernel, bindings: kernel.bind(device, &resources), threads }
        };
        let dispatches: Vec<Dispatch<'_>> = passes.iter().zip((0..).step_by(UNIFORM_STRIDE)).map(dispatch).collect();

        let mut job = Job::new(self.context);
        job.upload(&self.progress, 0, &self.slots);
        self.slots.truncate(2);
        job.compute("drainage", &dispatches);
        let size = self.progress.size() + plane.map_or(0, wgpu::Buffer::size);
        let target = buffer(device, "readback", size, Usage::MAP_READ | Usage::COPY_DST);
        for (source, offset) in std::iter::once(&self.progress).chain(plane).zip([0, self.progress.size()]) {
            job.encoder.copy_buffer_to_buffer(source, 0, &target, offset, source.size());
        }
        let checked = |bytes: &[u8]| {
            let (slots, words) = bytemuck::try_cast_slice(bytes).ok()?.split_at(SLOTS);
            (slots[stamped.0 as usize] == stamp).then(|| read(slots, words))
        };
        job.submit_and_download(target).read(checked).await?.0.ok_or_else(|| self.context.unfinished())
    }
}
