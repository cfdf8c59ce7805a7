//! The 2D map before WebGPU is ready, or without it: the same tiles, made by the CPU a few at a time, on a 2D canvas.

use std::collections::HashMap;

use isoterra_core::world::cache_key::CacheKey;
use isoterra_render::{
    Stats,
    life::{map_look::MapLook, overlay::LivingId},
    tiles::{
        TEXELS_PER_SIDE, Tile,
        difference::{self, difference},
        key::{Maker, TileSource},
        map::{ATLAS, Piece},
        slots::{Slot, Slots, cell},
    },
};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::browser::Browser;
use crate::{
    Biome, Cpu, Layer,
    viewer::{area::Area, model::Model, painter::open_sea, shown::Shown},
};
use isoterra_render::tiles::BARRIER_RGB;

/// A few milliseconds each.
const TILES_PER_FRAME: u32 = 3;

/// A tile in the atlas.
struct Held {
    tile: Tile,
    /// While a life colours it: its plain pixels, and the texels that it was coloured with.
    living: Option<(Vec<u8>, Vec<[u8; 4]>)>,
}

pub(super) struct CanvasMap {
    slots: Slots<()>,
    held: HashMap<Slot, Held>,
    look: Option<(LivingId, MapLook)>,
    /// The two worlds whose difference the atlas holds, if it holds one.
    pair: Option<[CacheKey; 2]>,
    atlas: (HtmlCanvasElement, Context),
    screen: (HtmlCanvasElement, Context),
}

fn with_context(canvas: HtmlCanvasElement) -> Option<(HtmlCanvasElement, Context)> {
    let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    Some((canvas, context))
}

fn corner(slot: Slot) -> [f64; 2] {
    cell(slot).map(|index| f64::from(index * TEXELS_PER_SIDE))
}

/// The RGBA pixels of a tile of one world's map, or of the difference of two.
fn tile_pixels(shown: &[Shown], tile: Tile, shows_barriers: bool) -> Vec<u8> {
    let fill = |side: &Shown, layer| Cpu::new().fill(&side.world, &tile.grid(), layer);
    match shown {
        [a, b] => {
            difference(&difference::LAYERS.map(|layer| fill(a, layer)), &difference::LAYERS.map(|layer| fill(b, layer)))
        }
        _ if shows_barriers => {
            let [map, passable, biomes] =
                [Layer::Map, Layer::Passable, Layer::Biome].map(|layer| fill(&shown[0], layer));
            let ([_, tint @ ..], mut pixels) = (BARRIER_RGB.to_be_bytes(), map.bytes().to_vec());
            for ((pixel, passable), biome) in pixels.chunks_mut(4).zip(passable.bytes()).zip(biomes.bytes()) {
                if *passable == 0 && *biome > Biome::Shallows.id() {
                    pixel.iter_mut().zip(tint).for_each(|(own, tint)| *own = own.midpoint(tint));
                }
            }
            pixels
        }
        _ => fill(&shown[0], Layer::Map).bytes().into(),
    }
}

impl CanvasMap {
    pub fn new(browser: &Browser) -> Option<Self> {
        let atlas = with_context(browser.new_canvas(ATLAS.0 * TEXELS_PER_SIDE, ATLAS.1 * TEXELS_PER_SIDE))?;
        Some(Self {
            slots: Slots::new(ATLAS.0, ATLAS.1),
            held: HashMap::new(),
            look: None,
            pair: None,
            atlas,
            screen: with_context(browser.plain_canvas())?,
        })
    }

    /// Writes a slot of the atlas if it is new, or if the life has changed how it looks. It says whether it did.
    fn refresh(&mut self, model: &Model, pane: usize, slot: Slot, is_new: bool) -> Result<bool, JsValue> {
        let Some(Held { tile, living }) = self.held.get_mut(&slot) else { return Ok(false) };
        let look = self.look.as_ref().map(|(_, look)| (look, look.texels_under(&tile.grid())));
        if !is_new && living.as_ref().map(|(_, texels)| texels) == look.as_ref().map(|(_, texels)| texels) {
            return Ok(false);
        }
        let mut pixels = living
            .take()
            .map_or_else(|| tile_pixels(model.shown_in(pane), *tile, model.shows_barriers()), |(plain, _)| plain);
        if let Some((look, texels)) = look {
            *living = Some((pixels.clone(), texels));
            look.paint(&tile.grid(), &mut pixels);
        }
        // The image is a view of these bytes and no copy, so they must outlive it.
        let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), TEXELS_PER_SIDE)?;
        let [x, y] = corner(slot);
        self.atlas.1.put_image_data(&image, x, y).map(|()| true)
    }

    fn paint(&self, pane: Area, piece: &Piece) -> Result<(), JsValue> {
        let ([left, top, right, bottom], [x, y, per_pixel]) =
            (piece.rectangle.map(f64::from), piece.texels.map(f64::from));
        let (width, height, from) = (right - left, bottom - top, corner(piece.slots[0]));
        // The run of texels, between the centres of the tile's first and last, so no neighbour bleeds in.
        let run = |start: f64, pixels: f64| {
            let [first, last] =
                [start, start + pixels * per_pixel].map(|texel| texel.clamp(0.0, f64::from(TEXELS_PER_SIDE - 1)));
            (first + 0.5, last - first)
        };
        let ((x, across), (y, down)) = (run(x, width), run(y, height));
        let (left, top) = (left + f64::from(pane.origin[0]), top + f64::from(pane.origin[1]));
        self.screen.1.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &self.atlas.0,
            from[0] + x,
            from[1] + y,
            across,
            down,
            left,
            top,
            width,
            height,
        )
    }

    pub fn draw(&mut self, model: &Model) -> Result<Stats, JsValue> {
        let ((canvas, context), [width, height]) = (self.screen.clone(), model.area.size);
        if [canvas.width(), canvas.height()] != [width, height] {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        let [red, green, blue] = open_sea(model);
        context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
        context.fill_rect(0.0, 0.0, width.into(), height.into());

        let pair = if let [a, b] = model.shown_in(0) { Some([a.world.cache_key(), b.world.cache_key()]) } else { None };
        let living = model.living();
        // Starting afresh spreads the making of plain tiles over some frames.
        if std::mem::replace(&mut self.pair, pair) != pair || living.is_some() != self.look.is_some() {
            self.slots = Slots::new(ATLAS.0, ATLAS.1);
            self.held.clear();
        }
        let kept = self.look.take().filter(|(id, _)| Some(*id) == living.map(|living| living.id()));
        self.look = kept.or_else(|| living.map(|living| (living.id(), MapLook::new(&living))));
        let mut total = Stats::NOTHING;
        for (index, pane) in model.panes().into_iter().enumerate() {
            let shown = model.shown_in(index);
            let sources: Vec<TileSource<'_>> = shown
                .iter()
                .map(|side| TileSource {
                    world: &side.world,
                    maker: Maker::Cpu,
                    shows_barriers: model.shows_barriers(),
                })
                .collect();
            let plan = model.rig.map(pane.size).plan(&mut self.slots, &sources, TILES_PER_FRAME);
            // The difference of two worlds goes in the first one's slot.
            for &(_, tile, slot) in plan.jobs.iter().filter(|(side, ..)| *side == 0) {
                self.held.insert(slot, Held { tile, living: None });
                self.refresh(model, index, slot, true)?;
            }
            let mut stats = plan.stats(&self.slots);
            // All writing comes first, since a browser copies the whole atlas for each write that follows a read.
            for piece in &plan.pieces {
                stats.tiles_made += u32::from(self.refresh(model, index, piece.slots[0], false)?);
            }
            plan.pieces.iter().try_for_each(|piece| self.paint(pane, piece))?;
            total = total.and(stats);
        }
        Ok(total)
    }
}
