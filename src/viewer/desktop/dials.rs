//! The seed as digit dials that roll when they change.

use egui::{Align2, Color32, FontId, Sense, Shape, Stroke, Ui, vec2};

use crate::Seed;

const HEIGHT: f32 = 52.0;
/// A drag turns a dial once for each of this many points.
const DRAG_PER_TURN: f32 = 24.0;
const ROLL_SECONDS: f32 = 0.25;

/// Whether a drag has gone far enough to turn a dial, and if so whether upwards.
fn dragged(ui: &Ui, dial: &egui::Response) -> Option<bool> {
    let (is_dragged, moved) = (dial.dragged(), dial.drag_delta().y);
    ui.data_mut(|memory| {
        let distance = memory.get_temp_mut_or_default::<f32>(dial.id);
        *distance = if is_dragged { *distance + moved } else { 0.0 };
        (distance.abs() >= DRAG_PER_TURN).then(|| std::mem::take(distance) < 0.0)
    })
}

/// Returns the dial that was turned, counted from the right, and whether upwards.
pub(super) fn show(ui: &mut Ui, seed: Seed) -> Option<(u32, bool)> {
    let digits = seed.to_string().into_bytes();
    let mut turned = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = (ui.available_width() + 4.0) / digits.len() as f32 - 4.0;
        for (place, digit) in (0..digits.len() as u32).rev().zip(&digits) {
            let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click_and_drag());
            let response = response.on_hover_text("Click its top or its bottom, or drag it up or down");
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
            if let Some(up) = dragged(ui, &response) {
                turned = Some((place, up));
            } else if response.clicked() {
                turned =
                    Some((place, response.interact_pointer_pos().is_none_or(|pointer| pointer.y < rect.center().y)));
            }
        }
    });
    turned
}
