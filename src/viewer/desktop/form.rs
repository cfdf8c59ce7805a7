//! The panel while it is being drawn: what it shows, and the commands that its controls have given.

use egui::{Color32, RichText, Ui, vec2};

use crate::viewer::{
    action::{Action, Which},
    model::Model,
    shell::Command,
};

pub(super) struct Form<'a> {
    pub model: &'a Model,
    pub commands: &'a mut Vec<Command>,
    /// The side whose Copy was clicked.
    pub copy: Option<Which>,
}

impl Form<'_> {
    pub fn act(&mut self, when: bool, action: Action) {
        self.commands.extend(when.then_some(Command::Act(action)));
    }

    pub fn button(&mut self, ui: &mut Ui, text: &str, command: Command) {
        self.commands.extend(ui.button(text).clicked().then_some(command));
    }

    pub fn choice(&mut self, ui: &mut Ui, text: &str, chosen: bool, action: Action) {
        self.act(ui.add(egui::Button::new(text).selected(chosen)).clicked(), action);
    }

    pub fn toggle(&mut self, ui: &mut Ui, text: &str, mut on: bool, action: fn(bool) -> Action) {
        let changed = ui.checkbox(&mut on, text).changed();
        self.act(changed, action(on));
    }

    /// A button that does nothing unless it `is_enabled`.
    pub fn button_if(&mut self, ui: &mut Ui, is_enabled: bool, text: &str, command: Command) {
        ui.add_enabled_ui(is_enabled, |ui| self.button(ui, text, command));
    }
}

pub(super) fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0)
}

/// Starts a part of a group.
pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.separator();
    ui.label(RichText::new(text).color(Color32::WHITE));
}

/// Lines of small text in a room of one height, so that the controls below never move under the pointer.
pub(super) fn caption(ui: &mut Ui, height: f32, lines: impl IntoIterator<Item = impl Into<String>>) {
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_min_height(height);
        for line in lines {
            ui.label(small(line));
        }
    });
}

/// The height of a caption of two lines.
pub(super) const TWO_LINES: f32 = 30.0;
