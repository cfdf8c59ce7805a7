//! The Worlds group: My worlds, opening a file, and the recent worlds.

use std::path::Path;

use egui::{Button, CollapsingHeader, Key, TextEdit, Ui};

use super::{
    form::{Form, heading, small},
    storage,
    textures::Textures,
};
use crate::viewer::{
    action::Action,
    labels,
    shell::Command,
    thumbnails,
    worlds::kept::{Kept, WorldKey},
};

const THUMBNAIL_POINTS: f32 = 68.0;

#[derive(Default)]
pub(super) struct WorldsPanel {
    /// The text in the field for a file to open.
    path: String,
    /// The name that is being typed.
    renaming: Option<(WorldKey, String)>,
}

impl WorldsPanel {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, textures: &mut Textures) {
        let state = &form.model.state;
        self.open_field(ui, form);
        form.button_if(ui, state.kept().is_none(), "Keep this world", Command::Act(Action::Keep));
        heading(ui, "My worlds");
        for kept in state.worlds.listed() {
            ui.push_id(kept.key.0, |ui| self.row(ui, form, textures, kept));
        }
        if let Some(text) = labels::worlds_caption(state) {
            ui.label(small(text));
        }
        let deleted = state.worlds.deleted();
        if !deleted.is_empty() {
            heading(ui, "Deleted");
        }
        for kept in deleted {
            ui.horizontal(|ui| {
                form.button(ui, "Restore", Command::Act(Action::Restore(kept.key)));
                ui.menu_button("Erase…", |ui| {
                    form.button(ui, "Erase it for good", Command::Act(Action::Erase(kept.key)))
                });
                ui.add(egui::Label::new(labels::kept_name(kept)).truncate());
            });
        }
        ui.separator();
        CollapsingHeader::new("Find a seed").show_unindented(ui, |ui| {
            ui.label(small("In a terminal: isoterra search --where 'peak_m>=1500' --sheet seeds.png"));
        });
        CollapsingHeader::new("Recent worlds").default_open(true).show_unindented(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, world) in state.recent().enumerate() {
                    form.choice(ui, &labels::world_name(world), index == 0, Action::Revisit(world.code));
                }
            });
        });
    }

    fn open_field(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.horizontal(|ui| {
            let is_clicked = ui.add_enabled(!self.path.trim().is_empty(), Button::new("Open")).clicked();
            let field =
                ui.add(TextEdit::singleline(&mut self.path).hint_text("A file's path, or drop one here").margin(4.0));
            if is_clicked || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
                // File managers copy a path with quotes around it.
                form.commands.push(storage::open(Path::new(self.path.trim().trim_matches(['"', '\'']))));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, form: &mut Form, textures: &mut Textures, kept: &Kept) {
        let key = kept.key;
        let is_open = form.model.state.view.a.kept == Some(key);
        ui.horizontal_top(|ui| {
            let picture = textures.button(ui, &form.model.thumbnails, thumbnails::Key::Kept(key), THUMBNAIL_POINTS);
            form.act(ui.add(picture).clicked(), Action::Open(key));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let typed = self.renaming.take_if(|(own, _)| *own == key);
                let mut name = typed.map_or_else(|| labels::kept_name(kept), |(_, name)| name);
                let field =
                    ui.add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY)).on_hover_text("Rename it");
                if field.has_focus() {
                    self.renaming = Some((key, name));
                } else if field.lost_focus() && name != labels::kept_name(kept) {
                    form.act(true, Action::Rename(key, name));
                }
                ui.label(small(labels::kept_details(kept)));
                ui.horizontal(|ui| {
                    form.choice(ui, "Open", is_open, Action::Open(key));
                    if kept.life.is_some() {
                        form.button(ui, "Tend", Command::Act(Action::Tend(key)));
                    }
                    form.button(ui, "Delete", Command::Act(Action::Delete(key)));
                });
            });
        });
    }
}
