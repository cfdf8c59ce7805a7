//! A contact sheet: the maps of some worlds side by side, each with a label under it.

use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId,
    epaint::{Fonts, TextOptions},
};
use isoterra_formats::{
    ExportError,
    png::{Pixels, encode},
};

use crate::{Cpu, Layer, World};

/// The most worlds on a sheet.
pub(crate) const MOST_WORLDS: usize = 100;
/// In pixels: a map's side, the room for its label, and the space around both.
const MAP_SIDE: usize = 256;
const LABEL_HEIGHT: usize = 56;
const GAP: usize = 8;
const BACKGROUND: [u8; 4] = [0x14, 0x1a, 0x22, 0xff];
const INK: [u8; 3] = [0xe8, 0xed, 0xf2];

struct Sheet {
    pixels: Vec<[u8; 4]>,
    width: usize,
    fonts: Fonts,
}

impl Sheet {
    fn new([width, height]: [usize; 2]) -> Self {
        let mut definitions = FontDefinitions::empty();
        definitions.font_data.insert("digits".into(), FontData::from_static(epaint_default_fonts::HACK_REGULAR).into());
        definitions.families.insert(FontFamily::Monospace, vec!["digits".into()]);
        Self { pixels: vec![BACKGROUND; width * height], width, fonts: Fonts::new(TextOptions::default(), definitions) }
    }

    fn draw_map(&mut self, [left, top]: [usize; 2], map: &[u8]) {
        for (row, pixels) in map.as_chunks().0.chunks(MAP_SIDE).enumerate() {
            self.pixels[(top + row) * self.width + left..][..MAP_SIDE].copy_from_slice(pixels);
        }
    }

    /// Writes text in the room under a map. What does not fit is cut off.
    fn draw_label(&mut self, [left, top]: [usize; 2], text: &str) {
        let mut fonts = self.fonts.with_pixels_per_point(1.0);
        let galley = fonts.layout(text.into(), FontId::monospace(13.0), Color32::WHITE, MAP_SIDE as f32);
        let atlas = fonts.image();
        for (row, glyph) in galley.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph))) {
            let corner = (row.pos + glyph.pos.to_vec2() + glyph.uv_rect.offset).round();
            let [first, end] = [glyph.uv_rect.min, glyph.uv_rect.max].map(|texel| texel.map(usize::from));
            for (u, v) in (first[1]..end[1]).flat_map(|v| (first[0]..end[0]).map(move |u| (u, v))) {
                let (x, y) = (corner.x as usize + u - first[0], corner.y as usize + v - first[1] + GAP / 2);
                if x < MAP_SIDE && y < LABEL_HEIGHT {
                    let (pixel, coverage) = (&mut self.pixels[(top + y) * self.width + left + x], atlas[(u, v)].a());
                    for (own, ink) in pixel.iter_mut().zip(INK) {
                        *own += (u32::from(ink - *own) * u32::from(coverage) / 255) as u8;
                    }
                }
            }
        }
    }
}

/// A PNG of one to [`MOST_WORLDS`] worlds with their labels, row after row. Like their facts, the
/// maps leave out rivers and erosion.
pub(crate) fn sheet(cpu: &Cpu, worlds: &[(World, String)]) -> Result<Vec<u8>, ExportError> {
    let columns = (1..).find(|columns| 2 * columns * columns >= 3 * worlds.len()).unwrap_or(1).min(worlds.len());
    let cell = [MAP_SIDE + GAP, MAP_SIDE + LABEL_HEIGHT + GAP];
    let size = [GAP + columns * cell[0], GAP + worlds.len().div_ceil(columns) * cell[1]];
    let grid = worlds[0].0.whole_grid(MAP_SIDE as u32, MAP_SIDE as u32).expect("the smallest world holds the grid");
    let maps =
        cpu.map(worlds, |(world, _)| cpu.fill(&world.with_water_settings(None), &grid, Layer::Map).bytes().to_vec());
    let mut sheet = Sheet::new(size);
    for (index, ((_, label), map)) in worlds.iter().zip(maps).enumerate() {
        let [left, top] = [GAP + index % columns * cell[0], GAP + index / columns * cell[1]];
        sheet.draw_map([left, top], &map);
        sheet.draw_label([left, top + MAP_SIDE], label);
    }
    encode((size[0] as u32, size[1] as u32), Pixels::Rgb, sheet.pixels.as_flattened())
}
