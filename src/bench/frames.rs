//! Times the renderer on a fixed flight from orbit down into a wood, with a change of seed on the way.

use glam::DVec2;
use isoterra_render::{Quality, graphics::Graphics, pipelines::texture, tiles::units::place};
use web_time::Instant;

use super::{
    BenchError, Spread,
    passes::{PassFigures, summarise},
};
use crate::{
    Backend, Cpu, Definition, FillError, Position, Region, Scatter, Seed, World,
    viewer::{
        action::Action,
        area::Area,
        devices::Display,
        mode::Picture,
        model::Model,
        pace::Detail,
        painter::{Pace, Painter},
        rig::Rig,
        settings::Settings,
        state::State,
        view::{Side, View},
    },
};

pub(crate) const DEFAULT_FRAMES: u32 = 600;
/// The span at the end of the flight, in metres, where the eye is at head height.
const LAST_SPAN: f64 = 12.0;

#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub world: Definition,
    pub size: [u32; 2],
    pub quality: Quality,
    /// Zoom the 2D map instead.
    pub map: bool,
    pub frames: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct FrameTimes {
    /// Milliseconds from the start of a frame until the GPU has finished it. Nothing overlaps, so
    /// a window is no slower.
    pub frame: Spread,
    /// The part of that spent on our thread before the wait.
    pub cpu: Spread,
    /// Of the ground and of all that stands on it, in all passes.
    pub triangles: Spread,
    pub most_triangles: u32,
    pub most_draw_calls: u32,
    /// The most GPU memory in use, where the API reports that.
    pub most_bytes: Option<u64>,
    pub tiles_made: u32,
    pub passes: Vec<PassFigures>,
}

/// Where the flight ends: the thick wood that is nearest to the spawn point, or else that point.
fn landing(world: &World) -> DVec2 {
    const PURPOSE: u32 = 0;
    // In position steps: the places tried are 128 m apart within 4 km, and the wood must reach 32 m each way.
    let (spacing, reach, depth) = (1 << 14, 1 << 19, 1 << 12);
    let spawn = world.spawn().unwrap_or_default();
    let corner = Position { x: spawn.x - reach, y: spawn.y - reach };
    let region = Region { corner, width: 2 * reach as u32, height: 2 * reach as u32 };
    let is_wooded = |at: &Position| {
        let around = [(0, 0), (depth, 0), (-depth, 0), (0, depth), (0, -depth)];
        around.iter().all(|(east, south)| world.cover(Position { x: at.x + east, y: at.y + south }).forest >= 250)
    };
    let scatter = Scatter::new(world, f64::from(spacing) * world.metres_per_step(), PURPOSE);
    let woods = scatter.iter().flat_map(|scatter| scatter.places(region)).map(|it| it.position).filter(is_wooded);
    place(woods.min_by_key(|at| place(*at).distance(place(spawn)).to_bits()).unwrap_or(spawn))
}

/// Waits until the GPU has done all that it has been given.
async fn finish(Graphics { context, .. }: &Graphics) -> Result<(), FillError> {
    let (sender, done) = futures_channel::oneshot::channel();
    context.queue.on_submitted_work_done(|| _ = sender.send(()));
    context.wait(None)?;
    done.await.map_err(|_| context.unfinished())?;
    Ok(context.fault().map_or(Ok(()), Err)?)
}

impl Flight {
    /// The camera `progress` of the way from the first view to `landing`.
    fn rig(progress: f64, landing: DVec2) -> Rig {
        let start = Rig::default();
        let span = start.span * (LAST_SPAN / start.span).powf(progress);
        Rig {
            focus: landing * (1.0 - span / start.span),
            span,
            heading: start.heading + 120.0 * progress,
            pitch: start.pitch + 25.0 * progress,
            ..start
        }
    }

    /// `progress` is told the frames done, and returns whether to go on.
    pub async fn fly(
        &self,
        graphics: &Graphics,
        mut progress: impl FnMut(u32) -> bool,
    ) -> Result<FrameTimes, BenchError> {
        let (code, next) = (self.world.origin, Seed(self.world.seed().0.wrapping_add(1)));
        // A viewer makes rivers between its frames, so that is not timed here.
        let [first, second] = [World::from(&self.world), World::from(&self.world.without_edits().with_seed(next))];
        for world in [&first, &second] {
            Cpu::new().prepare(world);
        }
        let landing = landing(&second);
        let view = View::of(Side::new(code.into(), false));
        let mut state = State::new(view, &Settings::default(), 0);
        state.apply(Action::OpenFile(String::new(), self.world.clone().into()));
        state.mode.show(if self.map { Picture::Map } else { Picture::Landscape });
        let mut model = Model::new(state, Backend::clone(&graphics.backend));
        model.area = Area { origin: [0; 2], size: self.size };
        model.devices.display = Display::Gpu(graphics.name());
        model.cache.insert(first);
        model.refresh();
        let (context, format) = (&graphics.context, wgpu::TextureFormat::Rgba8Unorm);
        let mut painter = Painter::new(graphics, format);
        let (window, fault) =
            context.allocate(|| texture(&context.device, self.size, format, 1, wgpu::TextureUsages::RENDER_ATTACHMENT));
        fault.map_or(Ok(()), Err).map_err(FillError::from)?;
        let pace =
            |frame: u32, resting| Pace { detail: Detail::full(self.quality), resting, time: f64::from(frame) / 60.0 };

        // The warm-up compiles the kernels and the shaders, those for the ground's level too, and fills the first view.
        if let Backend::Gpu(gpu) = &graphics.backend {
            gpu.kernels.for_objects(&second).await.map_err(FillError::from)?;
        }
        model.rig = Self::rig(1.0, landing);
        painter.draw(&model, pace(0, false), &window);
        model.rig = Self::rig(0.0, landing);
        while !painter.draw(&model, pace(0, true), &window).settled {
            finish(graphics).await?;
        }
        finish(graphics).await?;
        let (mut frames, mut cpu, mut triangles, mut tiles_made) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let (mut most_triangles, mut most_draw_calls, mut most_bytes) = (0, 0, None);
        let mut passes = Vec::new();
        for frame in 0..self.frames {
            context.start_meter();
            let start = Instant::now();
            if frame == self.frames / 4 {
                model.state.view.a.world.code.seed = next;
                model.cache.insert(second.clone());
            }
            model.rig = Self::rig(f64::from(frame + 1) / f64::from(self.frames), landing);
            model.refresh();
            let stats = painter.draw(&model, pace(frame, false), &window);
            cpu.push(1e3 * start.elapsed().as_secs_f64());
            finish(graphics).await?;
            frames.push(1e3 * start.elapsed().as_secs_f64());
            passes.push(context.read_meter().await.map_err(FillError::from)?);
            let drawn = if self.map {
                stats.triangles
            } else {
                painter.renderer().drawn_triangles().await.map_err(FillError::from)?
            };
            triangles.push(drawn.into());
            (most_triangles, most_draw_calls) = (most_triangles.max(drawn), most_draw_calls.max(stats.draw_calls));
            most_bytes =
                most_bytes.max(context.device.generate_allocator_report().map(|report| report.total_allocated_bytes));
            tiles_made += stats.tiles_made;
            progress(frame + 1).then_some(()).ok_or(BenchError::Cancelled)?;
        }
        let [frame, cpu, triangles] = [frames, cpu, triangles].map(Spread::of);
        Ok(FrameTimes {
            frame,
            cpu,
            triangles,
            most_triangles,
            most_draw_calls,
            most_bytes,
            tiles_made,
            passes: summarise(&passes),
        })
    }

    /// The result in words.
    pub fn describe(
        &self,
        graphics: &Graphics,
        FrameTimes { frame, cpu, triangles, most_triangles, most_draw_calls, most_bytes, tiles_made, passes }: &FrameTimes,
    ) -> String {
        let ([width, height], view) = (self.size, if self.map { "map" } else { self.quality.name() });
        let passes: String = passes.iter().filter_map(PassFigures::describe).collect();
        let memory = most_bytes.map(|bytes| format!(", GPU memory {} MiB", bytes >> 20)).unwrap_or_default();
        format!(
            "frames {width}x{height}, {view}, {}, tiles from the {}\n    median {:.1} ms, 99th percentile {:.1} ms; {tiles_made} tiles made\n    medians: time on the CPU {:.2} ms, triangles {}\n    at most: triangles {most_triangles}, draw calls {most_draw_calls}{memory}{passes}",
            graphics.name(),
            if graphics.backend.is_gpu() { "GPU" } else { "CPU" },
            frame.median,
            frame.p99,
            cpu.median,
            triangles.median,
        )
    }
}
