//! The Terrain group: the gallery of landscapes, a slider for each parameter, and the choice of a value for the grey map.

use std::cell::Cell;

use egui::{ComboBox, Slider, SliderClamping, Stroke, StrokeKind, Ui};

use super::{
    form::{Form, small},
    textures::Textures,
};
use crate::{
    Param, Preset, Recipe,
    viewer::{
        action::Action,
        labels,
        shell::Command,
        thumbnails::{self, Key},
    },
};

const GALLERY_COLUMNS: usize = 5;
const THUMBNAIL_POINTS: f32 = 56.0;

/// What picking one of the gallery's landscapes does.
fn pick(name: &str) -> Action {
    name.parse().map_or_else(|_| Action::Recipe(Recipe::built_in(name).expect("it is in the gallery")), Action::Preset)
}

impl Form<'_> {
    fn gallery(&mut self, ui: &mut Ui, textures: &mut Textures) {
        let params = self.model.state.view.a.world.code.params;
        let chosen = labels::chosen_preset(&params).map(Preset::name).or(labels::chosen_recipe(&params));
        egui::Grid::new("gallery").spacing([6.0, 2.0]).show(ui, |ui| {
            for (index, name) in thumbnails::landscapes().enumerate() {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let response =
                        ui.add(textures.button(ui, &self.model.thumbnails, Key::Landscape(name), THUMBNAIL_POINTS));
                    if chosen == Some(name) {
                        ui.painter().rect_stroke(
                            response.rect,
                            2.0,
                            Stroke::new(2.0, egui::Color32::WHITE),
                            StrokeKind::Inside,
                        );
                    }
                    self.commands.extend(response.clicked().then(|| Command::Act(pick(name))));
                    ui.label(small(name).size(10.5));
                });
                if (index + 1) % GALLERY_COLUMNS == 0 {
                    ui.end_row();
                }
            }
        });
    }

    fn grey_name(&mut self, ui: &mut Ui, recipe: &Recipe) {
        let shown = self.model.grey_name();
        ComboBox::from_label("as a grey map").selected_text(shown.map_or("nothing", |name| name)).show_ui(ui, |ui| {
            for name in std::iter::once(None).chain(recipe.shown_names().map(Some)) {
                let is_picked =
                    ui.selectable_label(shown.map(String::as_str) == name, name.unwrap_or("nothing")).clicked();
                self.act(is_picked, Action::ShowGrey(name.map(Into::into)));
            }
        });
    }

    pub fn terrain(&mut self, ui: &mut Ui, textures: &mut Textures) {
        let state = &self.model.state;
        // The sliders keep the changes while the world before them is shown.
        let params = state.view.a.world.code.params;
        self.gallery(ui, textures);
        let recipe = state.recipe();
        for slider in recipe.iter().flat_map(Recipe::sliders) {
            let mut value = slider.value;
            let control = Slider::new(&mut value, slider.min..=slider.max)
                .clamping(SliderClamping::Edits)
                .step_by(slider.step)
                .update_while_editing(false)
                .suffix(format!(" {}", slider.unit))
                .text(&slider.name);
            let response = ui.add(control);
            let response = if slider.help.is_empty() { response } else { response.on_hover_text(&slider.help) };
            self.act(response.changed(), Action::Set(slider.name, format!("{value:.6}")));
            self.act(response.drag_stopped(), Action::Release);
        }
        let (label, on, can_be_used) = labels::rivers_switch(&params);
        ui.add_enabled_ui(can_be_used, |ui| self.toggle(ui, label, on, Action::Rivers));
        for param in labels::adjustable(&params) {
            let mut value = params.get(param);
            if param.choices().is_empty() {
                let refusal = Cell::new(None);
                let read =
                    |text: &str| param.parse_value(text).map_err(|error| refusal.set(Some(error))).ok().map(f64::from);
                let slider = Slider::new(&mut value, param.range())
                    .custom_parser(read)
                    .update_while_editing(false)
                    .logarithmic(param == Param::Extent)
                    .suffix(param.unit())
                    .text(param.name());
                let response = ui.add(slider).on_hover_text(param.help());
                self.act(response.changed(), Action::Param(param, value));
                self.act(response.drag_stopped(), Action::Release);
                self.commands.extend(refusal.take().map(|error| Command::Report(Err(error.to_string()))));
            } else {
                ui.horizontal(|ui| {
                    (0..)
                        .zip(param.choices())
                        .for_each(|(index, name)| self.choice(ui, name, index == value, Action::Param(param, index)));
                    ui.label(param.name()).on_hover_text(param.help());
                });
            }
        }
        ui.add_enabled_ui(state.view.is_changed(), |ui| {
            self.toggle(ui, "Show it before these changes", state.view.before, Action::ShowBefore)
        });
        if let Some(recipe) = &recipe {
            self.grey_name(ui, recipe);
        }
    }
}
