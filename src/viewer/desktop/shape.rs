//! The part of the side panel that has the brushes, and saves and opens world files.

use std::path::Path;

use egui::{Button, Checkbox, Key, RichText, Slider, TextEdit, Ui, vec2};

use super::storage::read_world_file;
use crate::viewer::{
    action::Action,
    labels,
    shaping::brush::{Brush, Tool},
    shell::Command,
    state::State,
    tending::board::sentence,
};

/// Two lines, whatever the brush.
const HELP_HEIGHT: f32 = 30.0;

/// Opens a world file, or says why it cannot.
pub(super) fn open(path: &Path) -> Command {
    read_world_file(path)
        .map_or_else(|reason| Command::Report(Err(reason)), |file| Command::Act(Action::OpenFile(file)))
}

fn brushes(ui: &mut Ui, state: &State, act: &mut impl FnMut(bool, Action)) {
    let brush = state.brush;
    ui.horizontal(|ui| {
        for tool in Tool::ALL {
            let is_chosen = brush.tool == Some(tool);
            let button = Button::new(sentence(tool.name().into())).selected(is_chosen);
            act(ui.add(button).clicked(), Action::Brush((!is_chosen).then_some(tool)));
        }
    });
    ui.allocate_ui(vec2(ui.available_width(), HELP_HEIGHT), |ui| {
        ui.set_min_height(HELP_HEIGHT);
        ui.label(RichText::new(brush.help()).size(12.0));
    });
    let (mut notch, mut strength) = (brush.notch(), brush.strength);
    let (name, length) = brush.size_label(&state.view.a.world.code.params);
    let size = Slider::new(&mut notch, Brush::NOTCHES).show_value(false).text(format!("{name} {length}"));
    act(ui.add_enabled(brush.tool.is_some(), size).changed(), Action::BrushSize(notch));
    let slider =
        Slider::new(&mut strength, Brush::STRENGTHS).show_value(false).text(format!("strength {}", brush.strength));
    act(ui.add_enabled(brush.has_strength(), slider).changed(), Action::BrushStrength(strength));
}

/// `path` is the text of the field for a file to open.
pub(super) fn show(ui: &mut Ui, state: &State, path: &mut String, commands: &mut Vec<Command>) {
    let mut act = |when: bool, action| commands.extend(when.then_some(Command::Act(action)));
    brushes(ui, state, &mut act);
    let draft = state.draft();
    let has_edits = !draft.edits.is_empty();
    ui.horizontal(|ui| {
        act(ui.add_enabled(draft.can_undo(), Button::new("Undo")).clicked(), Action::Undo);
        act(ui.add_enabled(draft.can_redo(), Button::new("Redo")).clicked(), Action::Redo);
        act(ui.add_enabled(has_edits, Button::new("Clear all")).clicked(), Action::ClearEdits);
    });
    if let Some(label) = labels::bring_back(state) {
        act(ui.button(label).clicked(), Action::BringBack);
    }
    let mut is_shown = has_edits && !draft.is_hidden;
    let switch = Checkbox::new(&mut is_shown, labels::edits_switch(state));
    act(ui.add_enabled(has_edits, switch).changed(), Action::ShowEdits(is_shown));

    commands.extend(ui.button("Save world file").clicked().then_some(Command::SaveWorld));
    ui.horizontal(|ui| {
        let is_clicked = ui.add_enabled(!path.trim().is_empty(), Button::new("Open")).clicked();
        let field = ui.add(TextEdit::singleline(path).hint_text("A file's path, or drop one here").margin(4.0));
        if is_clicked || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))) {
            // File managers copy a path with quotes around it.
            commands.push(open(Path::new(path.trim().trim_matches(['"', '\'']))));
        }
    });
}
