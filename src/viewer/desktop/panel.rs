//! The side panel: a thin view of the state, which shows one group of controls at a time.

use egui::{Align, Color32, Layout, RichText, Ui};

use super::{form::Form, overlays, storage, style, textures::Textures, worlds::WorldsPanel};
use crate::{
    Zone,
    viewer::{
        action::{Action, Which},
        group::Group,
        labels,
        model::Model,
        shell::Command,
    },
};

const WIDTH: f32 = 340.0;

#[derive(Default)]
pub(super) struct Panel {
    /// The state's zone, and the text in the field for it, which counts only when Today's map is pressed.
    zone: Option<(Zone, String)>,
    worlds: WorldsPanel,
    textures: Textures,
    has_cjk_font: bool,
    /// The side whose Copy was clicked in the last frame. That click may also have entered a seed.
    copy: Option<Which>,
}

impl Panel {
    pub fn prepare(&mut self, context: &egui::Context) {
        (self.has_cjk_font, self.worlds, self.textures) = Default::default();
        style::apply(context);
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Model, commands: &mut Vec<Command>) {
        if let Some(shown) = self.copy.and_then(|which| model.shown.get(which as usize)) {
            let code = shown.world.code();
            ui.ctx().copy_text(code.to_string());
            let left_out = labels::left_out_of_code(&model.state).filter(|_| shown.world.checked_code().is_err());
            commands.push(Command::Act(Action::Release));
            commands.push(Command::Report(left_out.map_or_else(|| Ok(format!("Copied {code}")), Err)));
        }
        commands.extend(ui.input(|input| input.raw.dropped_files.first().map(|file| storage::open(file.path()))));
        let (state, mut form) = (&model.state, Form { model, commands, copy: None });
        let mut texts = [Which::A, Which::B]
            .map(|which| state.field(which))
            .into_iter()
            .chain(state.worlds.all().map(labels::kept_name));
        if !self.has_cjk_font && texts.any(|text| !text.is_ascii()) {
            self.has_cjk_font = true;
            style::add_cjk_font(ui.ctx());
        }
        self.zone.take_if(|(zone, _)| *zone != state.zone);
        let (_, zone) = self.zone.get_or_insert_with(|| (state.zone.clone(), state.zone.name().into()));
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(14.0);
        egui::Panel::left("panel").exact_size(WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("isoterra").size(20.0).color(Color32::WHITE));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| form.views(ui));
            });
            form.groups(ui);
            ui.separator();
            egui::ScrollArea::vertical().id_salt(state.group.label()).auto_shrink(false).show(ui, |ui| {
                match state.group {
                    Group::Island => form.island(ui, zone),
                    Group::Terrain => form.terrain(ui, &mut self.textures),
                    Group::Shape => form.shape(ui),
                    Group::Life => form.life(ui),
                    Group::Worlds => self.worlds.show(ui, &mut form, &mut self.textures),
                    Group::More => form.more(ui),
                }
            });
        });
        self.copy = form.copy;
        overlays::grey_map(ui, model, &mut self.textures);
    }
}

impl Form<'_> {
    /// They are laid out from the right.
    fn views(&mut self, ui: &mut Ui) {
        let mode = self.model.state.mode;
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        self.button(ui, "Home", Command::Home);
        self.choice(ui, "Walk", mode.is_walking(), Action::Walk(!mode.is_walking()));
        self.choice(ui, "Map", mode.is_map(), Action::ShowMap(true));
        self.choice(ui, "Fly", mode.is_flying(), Action::Fly(true));
        self.choice(ui, "3D", !mode.is_map() && !mode.is_flying(), Action::Fly(false));
    }

    fn groups(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for group in Group::ALL {
                let tab = egui::Button::selectable(self.model.state.group == group, group.label());
                self.act(ui.add(tab).clicked(), Action::ShowGroup(group));
            }
        });
    }
}
