//! The Terrain group: the presets and the built-in recipes, and a slider for each row of the parameter table.

use std::cell::Cell;

use egui::{Slider, Ui};

use super::form::Form;
use crate::{
    Param, Preset, Recipe,
    viewer::{action::Action, labels, shell::Command},
};

impl Form<'_> {
    pub fn terrain(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        // The sliders keep the changes while the world before them is shown.
        let params = state.view.a.world.code.params;
        ui.horizontal_wrapped(|ui| {
            Preset::all().for_each(|preset| {
                self.choice(ui, preset.name(), labels::chosen_preset(&params) == Some(preset), Action::Preset(preset))
            })
        });
        ui.horizontal_wrapped(|ui| {
            for recipe in Recipe::all() {
                let name = recipe.name().unwrap_or_default();
                self.choice(ui, name, labels::chosen_recipe(&params) == Some(name), Action::Recipe(recipe));
            }
        });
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
    }
}
