//! Draws the marks of places, and the map's scale bar.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Ui, Vec2, emath::Rot2, pos2, vec2};

use super::style::SHADE;
use crate::viewer::{
    input::Aim,
    marks::{Mark, MarkKind, ScaleBar},
    model::Model,
};

const SPAWN: Color32 = Color32::from_rgb(0xe2, 0x4a, 0x3b);
const PERSON: Color32 = Color32::from_rgb(0xff, 0xd2, 0x4a);
/// The scale bar's left end from the view's bottom left corner, which leaves room for the readout.
const BAR_PLACE: Vec2 = vec2(20.0, -56.0);

fn mark(ui: &Ui, kind: MarkKind, at: Pos2) {
    let painter = ui.painter();
    match kind {
        MarkKind::Solid(radius) => {
            painter.circle_filled(at, (radius as f32 / ui.ctx().pixels_per_point()).max(2.0), SHADE);
        }
        MarkKind::Spawn => {
            painter.circle(at, 5.0, SPAWN, Stroke::new(2.0, Color32::WHITE));
            let name = painter.layout_no_wrap("spawn".into(), FontId::proportional(12.0), Color32::WHITE);
            let rect = Align2::LEFT_CENTER.anchor_size(at + vec2(15.0, 0.0), name.size());
            painter.rect_filled(rect.expand2(vec2(5.0, 1.0)), 4.0, SHADE);
            painter.galley(rect.min, name, Color32::WHITE);
        }
        MarkKind::Picked => {
            for (width, colour) in [(5.0, SHADE), (2.5, PERSON)] {
                painter.circle_stroke(at, 8.0, Stroke::new(width, colour));
            }
        }
        MarkKind::Reach => {
            painter.circle(at, 2.0, Color32::WHITE, Stroke::new(1.0, SHADE));
        }
        MarkKind::Route => {
            painter.circle(at, 2.5, PERSON, Stroke::new(1.0, SHADE));
        }
        MarkKind::Walker(heading) => {
            let turn = Rot2::from_angle(heading.to_radians() as f32);
            let corners = [vec2(0.0, -12.0), vec2(7.5, 8.0), vec2(-7.5, 8.0)].map(|corner| at + turn * corner);
            painter.add(Shape::convex_polygon(corners.into(), PERSON, Stroke::new(1.5, SHADE)));
        }
    }
}

fn scale_bar(ui: &Ui, left: Pos2, length: f32, label: String) {
    let (painter, right, tick) = (ui.painter(), left + vec2(length, 0.0), vec2(0.0, -5.0));
    painter.rect_filled(Rect::from_two_pos(left + vec2(-8.0, -22.0), right + vec2(8.0, 7.0)), 6.0, SHADE);
    painter.line(vec![left + tick, left, right, right + tick], Stroke::new(1.5, Color32::WHITE));
    painter.text(
        left.lerp(right, 0.5) + tick,
        Align2::CENTER_BOTTOM,
        label,
        FontId::proportional(12.0),
        Color32::WHITE,
    );
}

pub(super) fn show(ui: &Ui, view: Rect, model: &Model, aim: Aim) {
    let points = |pixels: f64| pixels as f32 / ui.ctx().pixels_per_point();
    for Mark { kind, pixel } in model.marks(aim) {
        mark(ui, kind, pos2(points(pixel.x), points(pixel.y)));
    }
    if let Some(ScaleBar { label, pixels }) = model.scale_bar() {
        scale_bar(ui, view.left_bottom() + BAR_PLACE, points(pixels), label);
    }
}
