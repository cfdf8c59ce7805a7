//! The Shape group: the brushes, and what undoes them.

use egui::{Slider, Ui};

use super::form::{Form, TWO_LINES, caption};
use crate::viewer::{
    action::Action,
    labels,
    shaping::brush::{Brush, Tool},
    shell::Command,
    tending::board::sentence,
};

impl Form<'_> {
    pub fn shape(&mut self, ui: &mut Ui) {
        let state = &self.model.state;
        let (brush, has_edits) = (state.brush, !state.whole_definition().edits.is_empty());
        for tools in Tool::BRUSHES.chunks(4).chain(self.model.has_sketch().then_some(&Tool::PENS[..])) {
            ui.horizontal(|ui| {
                for &tool in tools {
                    let is_chosen = brush.tool == Some(tool);
                    self.choice(
                        ui,
                        &sentence(tool.name().into()),
                        is_chosen,
                        Action::Brush((!is_chosen).then_some(tool)),
                    );
                }
            });
        }
        ui.horizontal(|ui| {
            self.button_if(ui, state.can_undo(), "Undo", Command::Act(Action::Undo));
            self.button_if(ui, state.can_redo(), "Redo", Command::Act(Action::Redo));
            self.button_if(ui, has_edits, "Clear all", Command::Act(Action::ClearEdits));
        });
        let (mut notch, mut strength) = (brush.notch(), brush.strength);
        let (name, length) = brush.size_label(&state.view.a.world.code.params);
        let size = Slider::new(&mut notch, Brush::NOTCHES).show_value(false).text(format!("{name} {length}"));
        self.act(ui.add_enabled(brush.tool.is_some(), size).changed(), Action::BrushSize(notch));
        let slider =
            Slider::new(&mut strength, Brush::STRENGTHS).show_value(false).text(format!("strength {}", brush.strength));
        self.act(ui.add_enabled(brush.has_strength(), slider).changed(), Action::BrushStrength(strength));
        let (mut edge, label) = (brush.edge, format!("edge {}", brush.edge_label(&state.view.a.world.code.params)));
        let slider = Slider::new(&mut edge, Brush::EDGES).show_value(false).text(label);
        self.act(ui.add_enabled(brush.has_options(), slider).changed(), Action::BrushEdge(edge));
        ui.horizontal(|ui| {
            ui.add_enabled_ui(brush.has_options(), |ui| {
                self.toggle(ui, "Keep the plants", brush.keeps, Action::BrushKeeps)
            });
            ui.add_enabled_ui(brush.can_erode(), |ui| self.toggle(ui, "Erode it", brush.erodes, Action::BrushErodes));
        });
        caption(ui, TWO_LINES, [brush.help()]);
        self.toggle(ui, "Show where nobody can walk", state.barriers, Action::ShowBarriers);
        if state.whole_definition().edit_rules() == 1 {
            self.button(ui, "Upgrade these edits", Command::Act(Action::UpgradeEdits));
        }
        ui.add_enabled_ui(has_edits, |ui| {
            self.toggle(ui, &labels::edits_switch(state), has_edits && !state.hides_edits, Action::ShowEdits);
        });
        ui.horizontal(|ui| {
            self.button(ui, "Save world file", Command::SaveWorld);
            self.button(ui, "New sketch", Command::Act(Action::NewSketch));
        });
    }
}
