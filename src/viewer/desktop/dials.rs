//! The seed as digit dials that roll when they change.

use egui::{Align2, Color32, FontId, Sense, Shape, Stroke, Ui, vec2};

use crate::Seed;

const HEIGHT: f32 = 52.0;
const ROLL_SECONDS: f32 = 0.25;

/// Returns the dial that was turned, counted from the right, and whether upwards.
pub(super) fn show(ui: &mut Ui, seed: Seed) -> Option<(u32, bool)> {
    let digits = seed.to_string().into_bytes();
    let mut turned = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = (ui.available_width() + 4.0) / digits.len() as f32 - 4.0;
        for (place, digit) in (0..digits.len() as u32).rev().zip(&digits) {
            let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
            let response = response.on_hover_text("Click the top to turn it up, and the bottom to turn it down");
            let painter = ui.painter_at(rect);
            painter.rect_filled(
                rect,
                6.0,
                if response.hovered() { ui.visuals().widgets.hovered.bg_fill } else { ui.visuals().extreme_bg_color },
            );
            for way in [-1.0, 1.0] {
                let tip = rect.center() + vec2(0.0, way * (HEIGHT / 2.0 - 3.0));
                let corners = vec![tip, tip - vec2(4.0, 4.0) * way, tip - vec2(-4.0, 4.0) * way];
                painter.add(Shape::convex_polygon(corners, Color32::from_gray(0x70), Stroke::NONE));
            }
            let shown =
                ui.ctx().animate_value_with_time(ui.scope_id().with(place), f32::from(digit - b'0'), ROLL_SECONDS);
            for number in [shown.floor(), shown.floor() + 1.0] {
                let centre = rect.center() + vec2(0.0, (number - shown) * HEIGHT);
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    number as u8 % 10,
                    FontId::monospace(width.min(32.0)),
                    Color32::WHITE,
                );
            }
            if response.clicked() {
                turned =
                    Some((place, response.interact_pointer_pos().is_none_or(|pointer| pointer.y < rect.center().y)));
            }
        }
    });
    turned
}
