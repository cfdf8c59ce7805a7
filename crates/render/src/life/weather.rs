//! Draws what is in the air over a living island: showers, smoke, flames, cloud and falling drops.

use std::collections::HashMap;

use isoterra_core::{Position, math::sorting::sort_by_rank};
use isoterra_gpu::{
    job::Job,
    meter::Pass,
    setup::{UNIFORM, buffer, shader},
};
use isoterra_play::ecosystem::{
    cell::FRESH_ASH,
    layout::{self, STRIDE},
};
use wgpu::BufferUsages as Usage;

use super::Living;
use crate::pipelines::{Compositing, Drawing, Group, Output};

// The numbers of weather.wgsl. The nearest fires are drawn, and beyond those the ground only glows.
pub const MOST_FIRES: u32 = 512;
pub const SPRITES_PER_FIRE: u32 = 24;
pub const SHOWERS: u32 = 1600;
pub const DROPS: u32 = 3000;

/// A burning cell: its column and row as two halves, its height, and how far that rises over two cells east and south.
type Fire = [i32; 4];

pub(crate) struct Weather {
    fires: wgpu::Buffer,
    group: Group,
    pipelines: HashMap<Output, wgpu::RenderPipeline>,
}

/// One frame's weather, ready to draw.
pub(crate) struct WeatherDraw<'a> {
    group: &'a Group,
    pipeline: &'a wgpu::RenderPipeline,
    sprites: u32,
}

/// The burning cells that are nearest to a position, the farthest first.
fn fires(Living { ecosystem, .. }: &Living<'_>, eye: Position) -> Vec<Fire> {
    let (habitat, [x, y]) = (&ecosystem.habitat, eye.wide());
    let mut burning: Vec<usize> =
        habitat.land.iter().copied().filter(|index| ecosystem.cell(*index).fire > FRESH_ASH).collect();
    sort_by_rank(&mut burning, |index| {
        let [east, south] = layout::position(&habitat.world, *index).wide();
        [(east - x).abs() + (south - y).abs(), 0]
    });
    let fire = |&index: &usize| {
        let ([column, row], heights) = (layout::place(index), &habitat.heights);
        let rise = |way: usize| heights[index + way] - heights[index - way];
        [(column | row << 16) as i32, heights[index], rise(1), rise(STRIDE)]
    };
    burning.iter().take(MOST_FIRES as usize).rev().map(fire).collect()
}

impl Weather {
    pub fn new(device: &wgpu::Device) -> Self {
        let bytes = u64::from(1 + MOST_FIRES) * size_of::<Fire>() as u64;
        let fires = buffer(device, "fires", bytes, Usage::UNIFORM | Usage::COPY_DST);
        Self { group: Group::new(device, &[(UNIFORM, fires.as_entire_binding())]), fires, pipelines: HashMap::new() }
    }

    pub fn prepare(
        &mut self,
        job: &Job<'_>,
        scene: &Group,
        living: &Living<'_>,
        eye: Position,
        output: Output,
    ) -> WeatherDraw<'_> {
        let (device, fires) = (&job.context.device, fires(living, eye));
        job.upload(&self.fires, 0, &[&[[fires.len() as i32; 4]], &fires[..]].concat());
        let pipeline = self.pipelines.entry(output).or_insert_with(|| {
            let (groups, module) =
                ([scene, &self.group], shader(device, &isoterra_shaders::WEATHER.source(&[output.needs_encoding()])));
            let drawing = Drawing::new(&groups, &module, ["sprite_vertex", "sprite_fragment"], output);
            Drawing {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                compositing: Compositing::AlphaBlend,
                ..drawing
            }
            .pipeline(device)
        });
        WeatherDraw {
            group: &self.group,
            pipeline,
            sprites: SHOWERS + fires.len() as u32 * SPRITES_PER_FIRE + 1 + DROPS,
        }
    }
}

impl WeatherDraw<'_> {
    /// Draws it over the finished landscape, and returns the draw calls that took.
    pub fn picture(&self, pass: &mut Pass, scene: &Group) -> u32 {
        Group::set(&[scene, self.group], pass);
        pass.set_pipeline(self.pipeline);
        pass.draw(0..4, 0..self.sprites);
        1
    }
}
