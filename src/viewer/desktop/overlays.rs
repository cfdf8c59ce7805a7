//! What is drawn over the view: the verdict, the figures, the pointer's ground, marks, a grey map and notices.

use egui::{Align2, Color32, FontId, Frame, Id, Rect, RichText, Stroke, Ui, pos2, vec2};
use isoterra_render::tiles::difference::LEGEND;

use super::{marks, style::SHADE, textures::Textures};
use crate::viewer::{
    action::Action,
    input::Aim,
    labels::{side_names, steering_hint},
    model::Model,
    shell::Command,
    tending::board::sentence,
    thumbnails::Key,
};

const EQUAL: Color32 = Color32::from_rgb(0x1f, 0x9d, 0x63);
const UNEQUAL: Color32 = Color32::from_rgb(0xd1, 0x43, 0x4b);
/// The points that the name of a compared side takes at the top of the view.
const SIDE_NAME_HEIGHT: f32 = 36.0;

fn label(ui: &Ui, view: Rect, corner: Align2, text: &str, font: FontId) {
    let galley = ui.painter().layout(text.into(), font, Color32::WHITE, (view.width() - 40.0).max(40.0));
    let rect = corner.align_size_within_rect(galley.size(), view.shrink2(vec2(20.0, 17.0)));
    ui.painter().rect_filled(rect.expand2(vec2(8.0, 5.0)), 6.0, SHADE);
    ui.painter().galley(rect.min, galley, Color32::WHITE);
}

/// `=` or `≠`, in strokes, so that it needs no font.
fn verdict(ui: &Ui, centre: egui::Pos2, equal: bool) {
    let (painter, stroke) = (ui.painter(), Stroke::new(5.0, Color32::WHITE));
    painter.circle(centre, 36.0, if equal { EQUAL } else { UNEQUAL }, Stroke::new(3.0, Color32::WHITE));
    for y in [-7.0, 7.0] {
        painter.line_segment([centre + vec2(-17.0, y), centre + vec2(17.0, y)], stroke);
    }
    if !equal {
        painter.line_segment([centre + vec2(9.0, -20.0), centre + vec2(-9.0, 20.0)], stroke);
    }
}

/// The grey map of a recipe's named value, if one is chosen, with its caption below it.
pub(super) fn grey_map(ui: &Ui, model: &Model, textures: &mut Textures) {
    let mut view = ui.available_rect_before_wrap();
    if model.panes().len() > 1 {
        view.min.y += SIDE_NAME_HEIGHT;
    }
    let side = (0.42 * view.size().min_elem()).min(320.0);
    if let Some((map, image)) = model.grey_map().zip(textures.image(ui, &model.thumbnails, Key::Grey, side)) {
        image.paint_at(ui, Rect::from_min_size(view.min + vec2(12.0, 12.0), vec2(side, side)));
        label(ui, view.with_min_y(view.top() + side + 4.0), Align2::LEFT_TOP, &map.caption, FontId::proportional(14.0));
    }
}

pub(super) fn show(ui: &Ui, model: &Model, aim: Aim, commands: &mut Vec<Command>) {
    let (view, points) = (ui.available_rect_before_wrap(), 1.0 / ui.ctx().pixels_per_point());
    marks::show(ui, view, model, aim);
    if let [_, second] = model.panes()[..] {
        let [x, y] = second.origin.map(|pixels| (pixels as f32 - 1.0) * points);
        let ends = if second.origin[1] == 0 {
            [pos2(x, view.top()), pos2(x, view.bottom())]
        } else {
            [pos2(view.left(), y), pos2(view.right(), y)]
        };
        ui.painter().line_segment(ends, Stroke::new(points, Color32::BLACK));
        for ((name, pane), shown) in side_names(&model.state).into_iter().zip(model.panes()).zip(&model.shown) {
            let ([x, y], [width, height]) =
                (pane.origin.map(|pixels| pixels as f32 * points), pane.size.map(|pixels| pixels as f32 * points));
            let maker = if shown.backend.is_gpu() { "GPU" } else { "CPU" };
            let text = format!("{name} · {maker}");
            label(
                ui,
                Rect::from_min_size(pos2(x, y), vec2(width, height)),
                Align2::LEFT_TOP,
                &text,
                FontId::monospace(15.0),
            );
        }
    }
    if let Some(equal) = model.verdict() {
        let beside = !model.is_stacked();
        verdict(
            ui,
            if beside { view.center_bottom() - vec2(0.0, 90.0) } else { view.right_center() - vec2(60.0, 0.0) },
            equal,
        );
    }
    let picked = (model.picked.is_some() && !model.state.mode.is_walking() && model.tool().is_none())
        .then_some("Press Walk, or G, to start at the ring");
    let hint =
        model.hindrance().or(steering_hint(model)).or(model.state.mode.is_difference().then_some(LEGEND)).or(picked);
    if let Some(hint) = model.progress().or(hint) {
        label(ui, view, Align2::RIGHT_BOTTOM, hint, FontId::proportional(14.0));
    }
    if model.state.overlay {
        label(ui, view, Align2::RIGHT_TOP, &model.figures(), FontId::monospace(12.0));
    }
    if model.aims_at_middle(aim) {
        let middle = model.panes()[0].middle().as_vec2() * points;
        for (width, colour) in [(3.5, SHADE), (1.5, Color32::WHITE)] {
            ui.painter().circle_stroke(pos2(middle.x, middle.y), 6.0, Stroke::new(width, colour));
        }
    }
    if let Some(probe) = model.probe(aim) {
        label(ui, view, Align2::LEFT_BOTTOM, &probe, FontId::proportional(14.0));
    }
    if let Some(notice) = &model.state.notice {
        let fill = if notice.is_error { Color32::from_rgb(0x6b, 0x22, 0x29) } else { SHADE };
        egui::Area::new(Id::unique("notice"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(view.center_top() + vec2(0.0, 52.0))
            .show(ui.ctx(), |ui| {
                Frame::new().fill(fill).corner_radius(8.0).inner_margin(10.0).show(ui, |ui| {
                    ui.set_max_width((view.width() - 60.0).clamp(100.0, 520.0));
                    ui.label(RichText::new(sentence(notice.text.clone())).color(Color32::WHITE));
                    if ui.small_button("Dismiss").clicked() {
                        commands.push(Command::Act(Action::Dismiss));
                    }
                });
            });
    }
}
