//! The More group: light, quality, the parity check, the legend and the controls.

use egui::{CollapsingHeader, Color32, RichText, Slider, Ui, vec2};
use isoterra_render::{Quality, Sun};

use super::form::{Form, heading};
use crate::{
    World,
    viewer::{
        action::Action,
        jobs,
        keys::{HELP, Help},
        settings::quality_name,
        shell::Command,
    },
};

impl Form<'_> {
    pub fn more(&mut self, ui: &mut Ui) {
        // A life's hour moves the sun.
        ui.add_enabled_ui(self.model.session.is_none(), |ui| self.light(ui));
        self.quality(ui);
        heading(ui, "Check");
        ui.horizontal(|ui| {
            self.button_if(ui, self.model.busy.is_none(), "Check parity", Command::Check(jobs::VERIFY));
            if let Some(busy) = self.model.busy {
                ui.label(busy.label());
            }
        });
        ui.separator();
        CollapsingHeader::new("Biomes").show_unindented(ui, |ui| legend(ui, &self.model.shown[0].world));
        CollapsingHeader::new("Controls").default_open(true).show_unindented(ui, help);
    }

    fn light(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        let Sun { mut azimuth, mut elevation, .. } = state.sun;
        let turned =
            ui.add(Slider::new(&mut azimuth, 0.0..=359.9).max_decimals(0).suffix("°").text("sun heading")).changed();
        let raised =
            ui.add(Slider::new(&mut elevation, 1.0..=89.0).max_decimals(0).suffix("°").text("sun height")).changed();
        self.act(turned || raised, Action::Sun(Sun::new(azimuth, elevation)));
    }

    fn quality(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        ui.horizontal(|ui| {
            for quality in [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)] {
                self.choice(ui, quality_name(quality), quality == state.quality, Action::Quality(quality));
            }
        });
        self.toggle(ui, "Show frame time and tiles", state.overlay, Action::ShowOverlay);
        self.toggle(ui, "Show levels of detail", state.levels, Action::ShowLevels);
    }
}

fn legend(ui: &mut Ui, world: &World) {
    egui::Grid::new("legend").show(ui, |ui| {
        for (index, biome) in world.biomes().enumerate() {
            let ([red, green, blue], (rect, _)) =
                (biome.colour, ui.allocate_exact_size(vec2(28.0, 14.0), egui::Sense::hover()));
            ui.painter().rect_filled(rect, 3.0, Color32::from_rgb(red, green, blue));
            ui.label(&biome.name);
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

fn help(ui: &mut Ui) {
    egui::Grid::new("help").max_col_width(130.0).show(ui, |ui| {
        for Help { control, effect, .. } in HELP {
            ui.label(RichText::new(control).color(Color32::WHITE));
            ui.label(effect);
            ui.end_row();
        }
    });
}
