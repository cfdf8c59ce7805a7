//! The Life group: it opens world A's life, shows it and tends it.

use egui::{Color32, ProgressBar, RichText, Ui};

use super::form::{Form, TWO_LINES, caption, small};
use crate::{
    Care,
    saves::visit::Request,
    viewer::{
        action::Action,
        labels::{life_invitation, tool_help},
        shell::Command,
        tending::{
            board::{Board, sentence},
            clock::Clock,
            session::Session,
        },
    },
};

const WARNING: Color32 = Color32::from_rgb(0xff, 0xd2, 0x4a);
const GROWTH: Color32 = Color32::from_rgb(0x4f, 0xa3, 0x5a);

impl Form<'_> {
    /// The controls come before the text whose length changes, so that they never move under the pointer.
    pub fn life(&mut self, ui: &mut Ui) {
        let Some(session) = &self.model.session else {
            let ((text, label), open) = (life_invitation(&self.model.state), Action::Life(Some(Clock::Real)));
            self.button_if(ui, !self.model.shown[0].world.params().is_endless(), label, Command::Act(open));
            ui.label(text);
            return;
        };
        if let Some(board) = session.board() {
            self.tools(ui, session, board);
        }
        self.clocks(ui, session);
        ui.separator();
        self.news(ui, session);
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            self.button(ui, "Back to the terrain", Command::Act(Action::Life(None)));
            self.button_if(ui, session.life().is_some(), "Save a copy", Command::SaveLife);
            self.button_if(ui, self.model.busy.is_none(), "Save picture", Command::SavePicture);
            ui.menu_button("Reset…", |ui| {
                self.button(ui, "Clear this life, and begin the next generation", Command::Tend(Request::Reset));
            });
        });
    }

    fn tools(&mut self, ui: &mut Ui, session: &Session, board: &Board) {
        let (share, time) = match session.percent_caught_up() {
            Some(percent) => (percent as f32 / 100.0, "Living through the time away…"),
            None => (board.stages[0] as f32 / board.stages[1] as f32, board.time.as_str()),
        };
        ui.label(RichText::new(&board.headline).size(18.0).color(Color32::WHITE));
        ui.add(ProgressBar::new(share).desired_height(6.0).fill(GROWTH));
        ui.label(time);
        let tool = self.model.state.tool;
        ui.horizontal(|ui| {
            for care in Care::all() {
                let is_chosen = tool == Some(care);
                self.choice(ui, &sentence(care.to_string()), is_chosen, Action::Tool((!is_chosen).then_some(care)));
            }
        });
        caption(ui, TWO_LINES, [tool_help(tool)]);
        ui.label(format!("{}\n{}", board.budget, board.store));
        self.button_if(
            ui,
            board.can_act && session.takes_requests(),
            "Do what is needed most",
            Command::Tend(Request::Help),
        );
    }

    fn clocks(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (clock, label) in Clock::CHOICES {
                self.choice(ui, label, clock == session.clock, Action::Life(Some(clock)));
            }
        });
        if session.clock != Clock::Real {
            self.toggle(ui, "Let a gardener tend it", self.model.state.gardener, Action::Gardener);
            ui.label(small("This is a copy, and is not kept."));
        }
    }

    fn news(&mut self, ui: &mut Ui, session: &Session) {
        if let Some((question, answers)) = session.question() {
            ui.colored_label(WARNING, question);
            ui.horizontal(|ui| {
                answers.iter().for_each(|(answer, label)| self.button(ui, label, Command::Answer(*answer)))
            });
        }
        let trouble = session.board().and_then(|board| board.trouble.clone());
        for warning in session.fault().into_iter().chain(trouble) {
            ui.colored_label(WARNING, warning);
        }
        let Some(board) = session.board() else { return };
        ui.label(RichText::new(&board.goal).color(Color32::WHITE));
        if let Some(deed) = &session.deed {
            ui.label(deed);
        }
        ui.label(small(&board.kind));
        ui.label(small(&board.record));
        ui.label(RichText::new(&board.digest).monospace().size(11.5));
    }
}
