//! A world with a changed region: its identity, and what the renderer makes again.

use std::collections::HashSet;

use isoterra::{
    Backend, Cpu, Edit, Grid, Height, Layer, World,
    render::{Camera, Offscreen, Quality, Renderer, Scene, Stats, Sun},
    wgpu,
};
use pollster::block_on;

use crate::support::{GPU, cpu_backends, fill, gpus};

crate::tests![a_change_makes_another_world_and_reaches_only_its_region, only_the_tiles_that_a_change_touches_or_shades_are_remade: GPU];

/// A tower 300 m wide and 900 m tall, with the north-west corner of its square at a place.
fn with_tower(world: &World, [east, south]: [f64; 2]) -> World {
    let at = world.position(east + 150.0, south + 150.0).unwrap();
    world.with_edits([Edit::Raise { at, radius: 150 * 128, by: Height(900 * 4096) }]).unwrap()
}

fn a_change_makes_another_world_and_reaches_only_its_region() {
    let world = World::default();
    let [tower, same, other] = [0.0, 0.0, 1.0].map(|east| with_tower(&world, [east, 0.0]));
    assert!(tower == same && tower != other && tower != world);
    assert_eq!(HashSet::from([world.clone(), tower.clone(), same, other]).len(), 3);

    let grid = Grid::new(world.region(-100.0, -100.0, 500.0, 500.0).unwrap(), 51, 51).unwrap();
    let [before, after] = [&world, &tower].map(|world| fill(&Backend::Reference, world, &grid, Layer::Samples));
    let within_radius = (-15..=15).flat_map(|x| (-15..=15).filter(move |y| x * x + y * y < 15 * 15));
    assert_eq!(before.mismatches(&after).count(), within_radius.count());
    assert!(cpu_backends().iter().all(|cpu| fill(cpu, &tower, &grid, Layer::Samples) == after));
}

/// Looks straight down on the whole island, so that every tile has a known place.
struct Survey {
    renderer: Renderer,
    picture: Offscreen,
}

const SIDE: u32 = 512;
const EYE_HEIGHT: f64 = 20_000.0;

impl Survey {
    fn new() -> Self {
        let renderer = Renderer::new(gpus()[0].device(), gpus()[0].queue(), wgpu::TextureFormat::Rgba8Unorm);
        Self { picture: Offscreen::new(&renderer, [SIDE; 2], false), renderer }
    }

    fn draw(&mut self, world: &World, tile_budget: Option<u32>) -> (Stats, Vec<u8>) {
        let backend = Backend::Cpu(Cpu::new());
        let mut scene = Scene::new(world, &backend, Camera::looking([0.0, EYE_HEIGHT, 0.0], 0.0, -90.0, 1.0, 1.0));
        // A low sun in the west throws the tower's shadow far to the east.
        (scene.sun, scene.quality, scene.tile_budget) = (Sun::new(270.0, 12.0), Quality::High, tile_budget);
        (self.renderer.draw(&scene, &self.picture.target()), block_on(self.picture.read()).unwrap())
    }
}

fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

fn only_the_tiles_that_a_change_touches_or_shades_are_remade() {
    let (world, mut survey) = (World::default(), Survey::new());
    let (first, plain) = survey.draw(&world, None);
    assert!(first.tiles_made > 20 && first.tiles_lit == first.tiles_made, "{first:?}");

    // The view has tiles 16, 8 and 4 km wide, and a tile reads a quarter of its width beyond each
    // edge. So four of the widest reach the tower, two of the next, and one of the finest.
    let tower = with_tower(&world, [-1900.0, 2300.0]);
    let (stats, pixels) = survey.draw(&tower, None);
    assert_eq!(stats.tiles_made, 4 + 2 + 1, "{first:?} then {stats:?}");
    // Tiles to the east keep their samples and get new shadows. The rest keep both.
    assert!(stats.tiles_lit > stats.tiles_made && stats.tiles_lit < first.tiles_lit / 2, "{stats:?}");
    // A tile in another slot of the atlas is filtered with other rounding, which two steps of colour allow for.
    let afresh = Survey::new().draw(&tower, None).1;
    assert!(
        largest_difference(&pixels, &afresh) <= 2,
        "something stale was kept: {}",
        largest_difference(&pixels, &afresh)
    );
    let east_half = |pixels: &[u8]| pixels.chunks(2 * SIDE as usize).skip(1).step_by(2).collect::<Vec<_>>().concat();
    assert!(
        largest_difference(&east_half(&pixels), &east_half(&plain)) > 20,
        "no shadow fell on the tiles that were kept"
    );

    // Undoing it finds the old tiles again, and changed tiles never wait for a budget.
    let (undone, pixels) = survey.draw(&world, None);
    assert!(undone.tiles_made == 0 && pixels == plain, "{undone:?}");
    let (moved, _) = survey.draw(&with_tower(&world, [-1800.0, 2300.0]), Some(0));
    assert!(moved.settled && moved.tiles_made == stats.tiles_made, "{moved:?}");
}
