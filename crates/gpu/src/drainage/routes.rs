//! The passes that drain a grid. They give the results that `crates/core/src/water/drainage/reference.rs` defines.

use isoterra_core::water::drainage::{
    routes::{Relief, Routes},
    shape::OUTLET,
};

use super::script::{Pass, Script, Slot};
use crate::GpuError;

/// The rounds of joining basins that are run before the host asks whether more are needed. An island takes about six.
const ROUNDS_PER_JOB: usize = 8;
/// What `spill.wgsl` signals: basins were joined, or some of their paths are still being reversed.
pub const JOINED: u32 = 1;
pub const STILL_WALKING: u32 = 2;

/// The planes that drainage works in, beside the heights.
pub(super) struct Planes {
    pub directions: wgpu::Buffer,
    /// Each step names these as it needs them.
    pub spare: [wgpu::Buffer; 6],
}

fn swapped<T>(is_back: bool, there: T, back: T) -> (T, T) {
    if is_back { (back, there) } else { (there, back) }
}

impl Script<'_> {
    pub fn planes(&self) -> Planes {
        Planes { directions: self.plane(), spare: std::array::from_fn(|_| self.plane()) }
    }

    /// Moves the pointers in `from` to their roots, and leaves them in `to`, if `gate` is [`JOINED`].
    fn find_basins(&mut self, gate: Slot, from: &wgpu::Buffer, to: &wgpu::Buffer) {
        let (jump, unfinished) = (&self.kernels.jump, self.slot(0));
        self.pass(jump, &[from, to]).behind(gate, JOINED).signals(unfinished);
        self.until_done(unfinished, |script, is_back, gate| {
            let (from, to) = swapped(is_back, to, from);
            script.pass(jump, &[from, to]).behind(gate, 1)
        });
    }

    /// Gives every cell a way to the border.
    pub async fn route(&mut self, heights: &wgpu::Buffer, salt: u32, planes: &Planes) -> Result<(), GpuError> {
        let (kernels, directions) = (self.kernels, &planes.directions);
        let [pointers, basins, walkers, pass_heights, pass_keys, _] = &planes.spare;
        self.pass(&kernels.receivers, &[heights, directions, pointers, walkers, pass_heights, pass_keys]).salt = salt;
        self.find_basins(Slot::OPEN, pointers, basins);
        // Each round at least halves the basins, or walks thousands of cells. A sound GPU never runs out of jobs.
        let mut state = JOINED;
        for _ in 0..8 + self.shape.cells() / 1024 {
            let mut gate = self.slot(state);
            for _ in 0..ROUNDS_PER_JOB {
                self.pass(&kernels.lowest_pass, &[heights, basins, pass_heights]).behind(gate, JOINED);
                self.pass(&kernels.first_pass, &[heights, basins, pass_heights, pass_keys]).behind(gate, JOINED);
                self.pass(&kernels.join, &[basins, pass_keys, pointers, walkers]).behind(gate, JOINED);
                self.find_basins(gate, pointers, basins);
                let next = self.slot(0);
                let spill = self.pass(&kernels.spill, &[basins, directions, walkers, pass_heights, pass_keys]);
                spill.behind(gate, STILL_WALKING).signals(next);
                gate = next;
            }
            state = self.run(gate).await?;
            if state == 0 {
                return Ok(());
            }
        }
        Err(self.context.unfinished())
    }

    /// Runs the scan of `descend.wgsl` on pointers, values and rises, with three more planes to work in.
    pub fn descend(&mut self, planes: [&wgpu::Buffer; 3], spare: [&wgpu::Buffer; 3]) {
        self.until_done(Slot::OPEN, |script, is_back, gate| {
            let (from, to) = swapped(is_back, planes, spare);
            script.pass(&script.kernels.descend, &[from, to].concat()).behind(gate, 1)
        });
    }

    /// Sums the rain upstream of each cell into `flow`.
    pub fn accumulate(
        &mut self,
        directions: &wgpu::Buffer,
        rain: &wgpu::Buffer,
        flow: &wgpu::Buffer,
        spare: [&wgpu::Buffer; 3],
    ) {
        let (kernels, [pointers, next_pointers, next_flow]) = (self.kernels, spare);
        self.pass(&kernels.start_flow, &[directions, rain, pointers, flow]);
        self.until_done(Slot::OPEN, |script, is_back, gate| -> &mut Pass {
            let (from, to) = swapped(is_back, [pointers, flow], [next_pointers, next_flow]);
            script.pass(&kernels.keep_flow, &[from, to].concat()).behind(gate, 1);
            script.pass(&kernels.send_flow, &[from[0], from[1], to[1]]).behind(gate, 1)
        });
    }

    /// The `rain` of `start_flow.wgsl`.
    pub fn rain(&self, rain: Option<&[u8]>) -> wgpu::Buffer {
        let mut bytes = rain.unwrap_or(&[1; 4]).to_vec();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.upload(&bytes)
    }

    pub async fn drain(&mut self, relief: &Relief<'_>) -> Result<Routes, GpuError> {
        let (kernels, shape, heights, planes) = (self.kernels, self.shape, self.upload(relief.heights), self.planes());
        self.route(&heights, relief.salt, &planes).await?;
        let [pointers, values, rises, levels, directions, flow] = &planes.spare;
        self.pass(&kernels.start_levels, &[&heights, &planes.directions, pointers, values, rises]);
        self.descend([pointers, values, rises], [levels, directions, flow]);
        self.pass(&kernels.finish_levels, &[values, &planes.directions, levels, directions]);
        self.accumulate(directions, &self.rain(relief.rain), flow, [pointers, values, rises]);

        let directions = self.download(directions, |word| word.min(255) as u8).await?;
        let flow = self.download(flow, |word| word).await?;
        let level = self.download(levels, |word| word as i32).await?;
        // What follows the directions must not run off the grid or round a loop, whatever the GPU has done.
        let is_open = |cell: usize| directions[cell] < OUTLET && !shape.is_border(cell);
        let inner = directions.iter().filter(|direction| **direction != OUTLET).count();
        let is_on_grid = (0..shape.cells()).all(|cell| directions[cell] == OUTLET || is_open(cell));
        let routes = is_on_grid.then(|| Routes::new(shape, directions, flow, level));
        routes.filter(|routes| routes.order.len() == inner).ok_or_else(|| self.context.unfinished())
    }
}
