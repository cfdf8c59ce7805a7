//! The ticks of an ecosystem on the GPU, and the check that comes before their first use.

use isoterra_play::{
    Ecosystem, Events,
    ecosystem::{layout, sky::Sky, trial},
};
use wgpu::BufferUsages as Usage;

use crate::{
    Gpu, GpuError,
    context::Context,
    job::{Dispatch, Job, Kernel},
    setup::buffer,
};

/// The most ticks in one job. The cells stay on the GPU through all of them.
const JOB_TICKS: u32 = 240;
/// Each tick's sky starts at a multiple of this, as a uniform's binding must.
const SKY_BYTES: u64 = 256;
/// The size of `Counters` in WGSL.
const COUNTER_BYTES: u64 = 16;

/// Takes an ecosystem through up to [`JOB_TICKS`] ticks, or leaves it as it was.
async fn run(context: &Context, kernel: &Kernel, ecosystem: &mut Ecosystem, ticks: u32) -> Result<Events, GpuError> {
    let (device, habitat, mut job) = (&context.device, &ecosystem.habitat, Job::new(context));
    let storage = |label, bytes: u64| buffer(device, label, bytes, Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC);
    let holding = |label, words: &[i32]| {
        let made = storage(label, size_of_val(words) as u64);
        job.upload(&made, 0, words);
        made
    };
    let entry = |&index: &usize| {
        let [column, row] = layout::place(index);
        [column as i32, row as i32, habitat.niches[index], 0]
    };
    let land = holding("land", &habitat.land.iter().flat_map(entry).collect::<Vec<_>>());
    let (clouds, first) = (holding("clouds", &habitat.clouds), holding("cells", &ecosystem.cells));
    let cell_bytes = first.size();
    let (cells, counters) = ([first, storage("cells", cell_bytes)], storage("counters", COUNTER_BYTES));
    let skies = buffer(device, "skies", SKY_BYTES * u64::from(ticks), Usage::UNIFORM | Usage::COPY_DST);

    let dispatch = |tick: u32| {
        let offset = SKY_BYTES * u64::from(tick);
        job.upload(&skies, offset, &[ecosystem.sky(tick)]);
        let sky = wgpu::BufferBinding { buffer: &skies, offset, size: wgpu::BufferSize::new(size_of::<Sky>() as u64) };
        let [from, to] = [tick, tick + 1].map(|tick| &cells[tick as usize % 2]);
        let mut resources = vec![wgpu::BindingResource::Buffer(sky)];
        resources.extend([&land, &clouds, from, to, &counters].map(wgpu::Buffer::as_entire_binding));
        Dispatch { kernel, bindings: kernel.bind(device, &resources), threads: [habitat.land.len() as u32, 1, 1] }
    };
    let dispatches: Vec<_> = (0..ticks).map(dispatch).collect();
    job.compute("ticks", &dispatches);

    let readback = buffer(device, "readback", COUNTER_BYTES + cell_bytes, Usage::MAP_READ | Usage::COPY_DST);
    job.encoder.copy_buffer_to_buffer(&counters, 0, &readback, 0, COUNTER_BYTES);
    job.encoder.copy_buffer_to_buffer(&cells[ticks as usize % 2], 0, &readback, COUNTER_BYTES, cell_bytes);
    let (words, _) = job.submit_and_download(readback).read(bytemuck::pod_collect_to_vec::<u8, i32>).await?;
    let (counts, cells) = words.split_first_chunk().expect("the counters come first");
    let [fires, burnt, withered, done] = counts.map(|count| u64::from(count as u32));
    if done != u64::from(ticks) {
        return Err(context.unfinished());
    }
    ecosystem.cells.copy_from_slice(cells);
    ecosystem.count_ticks(ticks);
    let mut events = Events::default();
    (events.fires, events.burnt, events.withered) = (fires, burnt, withered);
    Ok(events)
}

impl Gpu {
    /// Takes an ecosystem on to the tick `end`, and adds to `events` as it goes.
    #[doc(hidden)]
    pub async fn advance(&self, ecosystem: &mut Ecosystem, end: u32, events: &mut Events) -> Result<(), GpuError> {
        let kernel = self.tick_kernel(ecosystem).await?;
        while ecosystem.tick() < end {
            self.fault().map_or(Ok(()), Err)?;
            *events += run(&self.context, kernel, ecosystem, JOB_TICKS.min(end - ecosystem.tick())).await?;
        }
        Ok(())
    }

    /// The first call compiles it, and compares a trial on the same island with the reference.
    async fn tick_kernel(&self, island: &Ecosystem) -> Result<&Kernel, GpuError> {
        if self.ticking.get().is_none() {
            _ = self.ticking.set(self.checked_tick_kernel(island).await);
        }
        self.ticking.get().expect("it has just been set").as_ref().map_err(Clone::clone)
    }

    async fn checked_tick_kernel(&self, island: &Ecosystem) -> Result<Kernel, GpuError> {
        let source = self.kernels.sources.of(&isoterra_shaders::TICK);
        let [kernel] = self.context.compile(|device| Kernel::compile(device, &source, ["sweep"])).await?;
        let mut expected = trial::scrambled(island, trial::STARTS[0]);
        let mut actual = expected.clone();
        let events = run(&self.context, &kernel, &mut actual, trial::TICKS).await?;
        if events == expected.advance_by_reference(trial::TICKS) && actual == expected {
            Ok(kernel)
        } else {
            Err(GpuError::WrongTicks { adapter: self.name() })
        }
    }
}
