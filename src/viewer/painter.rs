//! Draws the model's panes into a texture: the window's, or the benchmark's.

use isoterra_core::world::cache_key::CacheKey;
use isoterra_gpu::context::Context;
use isoterra_render::{
    Blitter, Camera, Offscreen, Pane, Quality, Renderer, Scene, Shading, Stats, Sun, graphics::Graphics,
    life::overlay::LivingId, tiles::difference::difference_colour,
};

use super::{
    area::Area,
    model::Model,
    pace::{Detail, tile_budget},
    shown::Shown,
};
use crate::Biome;

/// A landscape is drawn at no more pixels than this, and stretched. It bounds memory on dense screens.
const MOST_PIXELS: f64 = 1920.0 * 1080.0;

/// How one frame is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub detail: Detail,
    pub resting: bool,
    pub time: f64,
}

/// Everything that a landscape's pixels depend on.
type Look = (CacheKey, Option<LivingId>, bool, Camera, Sun, Quality, Shading, f64);

struct Picture {
    offscreen: Offscreen,
    antialiased: bool,
    /// What it shows, if that is final. Drawing the same again is then only a copy.
    finished: Option<(Look, Stats)>,
}

pub(crate) struct Painter {
    renderer: Renderer,
    blitter: Blitter,
    pictures: Vec<Option<Picture>>,
    /// Whether it compares backends, and whether it shows barriers.
    switches: [bool; 2],
    is_software: bool,
    context: Context,
}

/// The map's colour where it has no tiles.
pub(crate) fn open_sea(model: &Model) -> [u8; 3] {
    let sea = Biome::Ocean.colour();
    if model.state.mode.is_difference() { difference_colour(sea, sea, true) } else { sea }
}

impl Painter {
    /// `format` must not encode sRGB itself, so that the map's bytes reach the screen as they are.
    pub fn new(graphics: &Graphics, format: wgpu::TextureFormat) -> Self {
        Self {
            renderer: Renderer::on(&graphics.context, format),
            blitter: Blitter::new(&graphics.context.device, format),
            pictures: Vec::new(),
            switches: [false; 2],
            is_software: graphics.is_software(),
            context: graphics.context.clone(),
        }
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn draw(&mut self, model: &Model, pace: Pace, view: &wgpu::TextureView) -> Stats {
        let areas = model.panes();
        let compares_backends = matches!(&model.shown[..], [a, b] if a.backend.is_gpu() != b.backend.is_gpu());
        let switches = [compares_backends, model.shows_barriers()];
        if std::mem::replace(&mut self.switches, switches) != switches {
            self.renderer.compare_backends(switches[0]);
            self.renderer.show_barriers(switches[1]);
            self.pictures.clear();
        }
        self.pictures.resize_with(if model.is_map() { 0 } else { areas.len() }, || None);
        let [r, g, b] = open_sea(model).map(|byte| f64::from(byte) / 255.0);
        let mut total = Stats::NOTHING;
        for (index, area) in areas.into_iter().enumerate() {
            let pane = Pane {
                view,
                origin: area.origin,
                size: area.size.map(|side| side.max(1)),
                clear: (index == 0).then_some(wgpu::Color { r, g, b, a: 1.0 }),
            };
            let shown = model.shown_in(index);
            let on_gpu =
                shown.iter().all(|side| self.renderer.makes_tiles_on_gpu(&side.world, &side.backend, model.is_map()));
            let budget = tile_budget(pace.detail.quality, on_gpu, self.is_software, pace.resting);
            total = total.and(if model.is_map() {
                let worlds: Vec<_> = shown.iter().map(|side| (&side.world, &side.backend)).collect();
                self.renderer.draw_map(&worlds, model.living(), &model.rig.map(pane.size), budget, &pane)
            } else {
                self.draw_landscape(index, &scene(model, &shown[0], area, pace, budget), pace.detail.scale, &pane)
            });
        }
        total
    }

    fn draw_landscape(&mut self, index: usize, scene: &Scene<'_>, scale: f64, pane: &Pane<'_>) -> Stats {
        let pixels = f64::from(pane.size[0]) * f64::from(pane.size[1]) * self.pictures.len() as f64;
        let scale = scale * (MOST_PIXELS / pixels).sqrt().min(1.0);
        let (size, antialiased) =
            (pane.size.map(|side| ((f64::from(side) * scale).round() as u32).max(1)), scene.quality != Quality::Low);
        // The old textures go before new ones are made.
        let slot = &mut self.pictures[index];
        slot.take_if(|picture| (picture.offscreen.size(), picture.antialiased) != (size, antialiased));
        let picture = slot.get_or_insert_with(|| Picture {
            offscreen: Offscreen::new(&self.renderer, size, antialiased),
            antialiased,
            finished: None,
        });
        if let Some(fault) = picture.offscreen.fault() {
            self.context.record(fault);
            return Stats::NOTHING;
        }

        let look = (
            scene.world.cache_key(),
            scene.life.map(|life| life.id()),
            scene.backend.is_gpu(),
            scene.camera,
            scene.sun,
            scene.quality,
            scene.shading,
            scene.time,
        );
        let mut stats = match picture.finished {
            Some((last, mut stats)) if last == look => {
                stats.tiles_made = 0;
                stats
            }
            _ => self.renderer.draw(scene, &picture.offscreen.picture_target()),
        };
        picture.finished = stats.settled.then_some((look, stats));
        self.blitter.draw(&picture.offscreen, pane);
        stats.draw_calls += 1;
        stats
    }

    /// Draws world A again into a picture of its own, from the tiles that are at hand.
    pub fn snapshots(&mut self, model: &Model, pace: Pace) -> Vec<Offscreen> {
        let snapshot = |(area, shown): (Area, &Shown)| {
            let picture = Offscreen::new(&self.renderer, area.size, true);
            if picture.fault().is_none() {
                self.renderer.draw(&scene(model, shown, area, pace, 0), &picture.picture_target());
            }
            picture
        };
        model.panes().into_iter().zip(&model.shown).map(snapshot).collect()
    }
}

fn scene<'a>(
    model: &'a Model,
    Shown { world, backend, .. }: &'a Shown,
    area: Area,
    pace: Pace,
    budget: u32,
) -> Scene<'a> {
    let mut scene = Scene::new(world, backend, model.rig.camera(world, area.aspect()));
    scene.sun = model.sun();
    scene.life = model.living();
    scene.quality = pace.detail.quality;
    scene.shading = if model.state.levels { Shading::Levels } else { Shading::Natural };
    scene.time = pace.time;
    scene.tile_budget = Some(budget);
    scene
}
