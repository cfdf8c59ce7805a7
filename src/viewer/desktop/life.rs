//! The part of the side panel that shows an open life, and tends it.

use egui::{Button, Color32, ProgressBar, RichText, Ui, vec2};

use crate::{
    Care,
    saves::visit::Request,
    viewer::{
        action::Action,
        labels::tool_help,
        shell::Command,
        state::State,
        tending::{
            board::{Board, sentence},
            clock::Clock,
            session::Session,
        },
    },
};

const WARNING: Color32 = Color32::from_rgb(0xff, 0xd2, 0x4a);
const GROWTH: Color32 = Color32::from_rgb(0x4f, 0xa3, 0x5a);
/// Two lines, whatever the tool.
const HELP_HEIGHT: f32 = 30.0;

fn button(ui: &mut Ui, commands: &mut Vec<Command>, text: &str, chosen: bool, command: Command) {
    commands.extend(ui.add(Button::new(text).selected(chosen)).clicked().then_some(command));
}

fn small(text: &str) -> RichText {
    RichText::new(text).size(12.0)
}

/// The controls come before the text whose length changes, so that they never move under the pointer.
fn tools(ui: &mut Ui, session: &Session, board: &Board, state: &State, commands: &mut Vec<Command>) {
    let (share, time) = match session.percent_caught_up() {
        Some(percent) => (percent as f32 / 100.0, "Living through the time away…"),
        None => (board.stages[0] as f32 / board.stages[1] as f32, board.time.as_str()),
    };
    ui.label(RichText::new(&board.headline).size(18.0).color(Color32::WHITE));
    ui.add(ProgressBar::new(share).desired_height(6.0).fill(GROWTH));
    ui.label(time);
    ui.horizontal(|ui| {
        for care in Care::all() {
            let chosen = state.tool == Some(care);
            let action = Action::Tool((!chosen).then_some(care));
            button(ui, commands, &sentence(care.to_string()), chosen, Command::Act(action));
        }
    });
    ui.allocate_ui(vec2(ui.available_width(), HELP_HEIGHT), |ui| {
        ui.set_min_height(HELP_HEIGHT);
        ui.label(small(tool_help(state.tool)));
    });
    ui.label(format!("{}\n{}", board.budget, board.store));
    ui.add_enabled_ui(board.can_act && session.takes_requests(), |ui| {
        button(ui, commands, "Do what is needed most", false, Command::Tend(Request::Help))
    });
}

pub(super) fn controls(ui: &mut Ui, session: &Session, state: &State, commands: &mut Vec<Command>) {
    if let Some(board) = session.board() {
        tools(ui, session, board, state, commands);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (clock, label) in Clock::CHOICES {
            button(ui, commands, label, clock == session.clock, Command::Act(Action::Life(Some(clock))));
        }
    });
    if session.clock != Clock::Real {
        let mut gardener = state.gardener;
        let changed = ui.checkbox(&mut gardener, "Let a gardener tend it").changed();
        commands.extend(changed.then_some(Command::Act(Action::Gardener(gardener))));
        ui.label(small("This is a copy, and nothing is saved."));
    }
}

pub(super) fn news(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    if let Some((question, answers)) = session.question() {
        ui.colored_label(WARNING, question);
        ui.horizontal(|ui| {
            answers.iter().for_each(|(answer, label)| button(ui, commands, label, false, Command::Answer(*answer)))
        });
    }
    session.fault().map(|fault| ui.colored_label(WARNING, fault));
    let Some(board) = session.board() else { return };
    board.trouble.as_ref().map(|trouble| ui.colored_label(WARNING, trouble));
    ui.label(RichText::new(&board.goal).color(Color32::WHITE));
    session.deed.as_ref().map(|deed| ui.label(deed));
    ui.label(small(&board.record));
    ui.label(RichText::new(&board.digest).monospace().size(11.5));
    ui.menu_button("Reset…", |ui| {
        button(ui, commands, "Clear this life, and begin the next generation", false, Command::Tend(Request::Reset));
    });
}
