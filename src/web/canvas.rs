//! The 2D map without WebGPU: the same tiles, made by the CPU a few at a time, on a 2D canvas.

use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

use super::Host;
use crate::{
    Biome, Cpu, Layer,
    render::{
        Stats,
        tiles::{
            Source, TEXELS,
            map::{ATLAS, Piece},
            slots::{Slot, Slots},
        },
    },
    viewer::model::{Area, Model},
};

/// A few milliseconds each.
const TILES_PER_FRAME: u32 = 3;

pub(super) struct CanvasMap {
    slots: Slots<()>,
    atlas: (HtmlCanvasElement, Context),
    screen: (HtmlCanvasElement, Context),
}

fn with_context(canvas: HtmlCanvasElement) -> Option<(HtmlCanvasElement, Context)> {
    let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    Some((canvas, context))
}

fn corner(slot: Slot) -> [f64; 2] {
    [slot & 0xffff, slot >> 16].map(|cell| f64::from(cell * TEXELS))
}

impl CanvasMap {
    pub fn new(host: &Host) -> Option<Self> {
        let atlas = with_context(host.new_canvas(ATLAS.0 * TEXELS, ATLAS.1 * TEXELS))?;
        Some(Self { slots: Slots::new(ATLAS.0, ATLAS.1), atlas, screen: with_context(host.plain_canvas())? })
    }

    fn paint(&self, pane: Area, piece: &Piece, slot: Slot) -> Result<(), JsValue> {
        let ([left, top, right, bottom], [x, y, per_pixel]) =
            (piece.rectangle.map(f64::from), piece.texels.map(f64::from));
        let (width, height, from) = (right - left, bottom - top, corner(slot));
        // The run of texels, between the centres of the tile's first and last, so no neighbour bleeds in.
        let run = |start: f64, pixels: f64| {
            let [first, last] =
                [start, start + pixels * per_pixel].map(|texel| texel.clamp(0.0, f64::from(TEXELS - 1)));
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
        let [red, green, blue] = if model.state.difference { [0; 3] } else { Biome::Ocean.colour() };
        context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
        context.fill_rect(0.0, 0.0, width.into(), height.into());

        let mut total = Stats { settled: true, ..Stats::default() };
        for (index, pane) in model.panes().into_iter().enumerate() {
            let shown = model.shown_in(index);
            let sources: Vec<Source> =
                shown.iter().map(|side| Source { code: side.world.code(), on_gpu: false }).collect();
            let plan = model.rig.map(pane.size).plan(&mut self.slots, &sources, TILES_PER_FRAME);
            for &(side, tile, slot) in &plan.jobs {
                let colours = Cpu::new().fill(&shown[side].world, &tile.grid(), Layer::Map);
                let [x, y] = corner(slot);
                self.atlas.1.put_image_data(
                    &ImageData::new_with_u8_clamped_array(Clamped(colours.bytes()), TEXELS)?,
                    x,
                    y,
                )?;
            }
            // A second world is subtracted from the first, which leaves black where they are equal.
            for (side, blend) in ["source-over", "difference"].into_iter().enumerate().take(shown.len()) {
                context.set_global_composite_operation(blend)?;
                plan.pieces.iter().try_for_each(|piece| self.paint(pane, piece, piece.slots[side]))?;
            }
            context.set_global_composite_operation("source-over")?;
            total = total.and(plan.stats(&self.slots));
        }
        Ok(total)
    }
}
