//! The Island group: the seed, sharing it, today's map and a comparison.

use egui::{RichText, TextEdit, Ui, text::CCursorRange, text_edit::TextEditOutput};

use super::{
    dials,
    form::{Form, TWO_LINES, caption, heading},
};
use crate::viewer::{
    action::{Action, Which},
    labels,
    shell::Command,
    tending::board::sentence,
    view::Side,
};

const FACTS_HEIGHT: f32 = 92.0;

impl Form<'_> {
    /// `zone` is the text of the field beside Today's map.
    pub fn island(&mut self, ui: &mut Ui, zone: &mut String) {
        let (model, state) = (self.model, &self.model.state);
        self.seed(ui, Which::A, &state.view.a);
        ui.horizontal_wrapped(|ui| {
            ui.label("Save");
            self.button_if(ui, model.busy.is_none(), "Picture", Command::SavePicture);
            self.button_if(ui, model.busy.is_none(), "Heightmap", Command::SaveHeights);
            self.button(ui, "World file", Command::SaveWorld);
        });
        ui.separator();
        self.today(ui, zone);
        caption(ui, FACTS_HEIGHT, model.facts().into_iter().flatten().cloned().map(sentence));
        heading(ui, "Compare");
        let is_comparing = state.view.b.is_some();
        self.choice(ui, if is_comparing { "Stop comparing" } else { "Compare" }, false, Action::Compare(!is_comparing));
        if let Some(side) = &state.view.b {
            ui.push_id("B", |ui| self.seed(ui, Which::B, side));
            self.toggle(ui, "Show where they differ", state.mode.is_difference(), Action::ShowDifference);
        }
    }

    fn seed(&mut self, ui: &mut Ui, which: Which, side: &Side) {
        let state = &self.model.state;
        if let Some((place, up)) = dials::show(ui, side.world.code.seed) {
            self.act(true, Action::Roll { side: which, place, up });
        }
        let mut text = state.field(which);
        let TextEditOutput { response: field, state: mut editing, galley, .. } = TextEdit::singleline(&mut text)
            .hint_text("Number, text or share code")
            .desired_width(f32::INFINITY)
            .margin(6.0)
            .show(ui);
        // Typing replaces the seed, rather than adding to it.
        if field.gained_focus() {
            editing.cursor.set_char_range(Some(CCursorRange::select_all(&galley)));
            editing.store(ui.ctx(), field.id);
        }
        self.act(field.changed(), Action::Draft(which, text));
        self.act(field.lost_focus(), Action::Enter(which));
        let Some(shown) = self.model.shown.get(which as usize) else { return };
        ui.horizontal(|ui| {
            self.button(ui, "Dice", Command::Dice(which));
            let code = shown.world.code();
            if ui.button("Copy").on_hover_text(format!("Copy the share code, {code}")).clicked() {
                self.copy = Some(which);
            }
            if which == Which::A {
                self.choice(ui, "Pin", state.pinned == Some(shown.world.definition().origin), Action::TogglePin);
            }
            ui.add_space(14.0);
            ui.add_enabled_ui(self.model.devices.gpu.is_some(), |ui| {
                self.choice(ui, "GPU", shown.backend.is_gpu(), Action::PreferGpu(which, true))
            });
            self.choice(ui, "CPU", !shown.backend.is_gpu(), Action::PreferGpu(which, false));
        });
        ui.label(
            RichText::new(format!("digest {}", shown.digest.map_or("…".into(), |digest| digest.to_string())))
                .monospace()
                .size(11.5),
        );
    }

    fn today(&mut self, ui: &mut Ui, zone: &mut String) {
        ui.horizontal(|ui| {
            self.button(ui, "Today's map", Command::Act(Action::Today(zone.clone())));
            ui.add(TextEdit::singleline(zone).hint_text("Time zone").margin(4.0));
        });
        caption(ui, TWO_LINES, [labels::day_caption(&self.model.state)]);
    }
}
