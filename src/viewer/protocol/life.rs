//! `Life`: the part of the view that shows an open life.

use serde::Serialize;

use crate::{
    Care, FillError, InputError,
    saves::{SaveError, visit::Answer},
    viewer::{labels, model::Model, tending::board},
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Life {
    /// The name of its world, under which it is saved.
    world: String,
    /// The speed of a copy that is never saved, or null for the real one.
    speed: Option<u32>,
    tool: Option<&'static str>,
    gardener: bool,
    /// It is null until the save has been read and has caught up.
    board: Option<Board>,
    /// How much of a time away has been lived through.
    percent: Option<u32>,
    deed: Option<String>,
    question: Option<String>,
    /// Each answer to the question, and its label.
    answers: Vec<(Answer, &'static str)>,
    /// What the tool does.
    help: &'static str,
    fault: Option<String>,
    is_damaged: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Board {
    headline: String,
    time: String,
    /// How many it has reached, and how many there are.
    stages: [u32; 2],
    goal: String,
    budget: String,
    store: String,
    trouble: Option<String>,
    record: String,
    digest: String,
    can_act: bool,
}

impl Life {
    pub fn of(model: &Model) -> Option<Self> {
        let session = model.session.as_ref()?;
        let board = session.board().cloned().map(|board| {
            let board::Board { headline, time, stages, goal, budget, store, trouble, record, digest, .. } = board;
            let can_act = board.can_act && session.takes_requests();
            Board { headline, time, stages, goal, budget, store, trouble, record, digest, can_act }
        });
        let is_damaged = matches!(
            session.failure,
            Some(SaveError::Life(FillError::Input(InputError::DamagedSave | InputError::NotASave)))
        );
        let (question, answers) = session.question().unzip();
        Some(Self {
            world: session.world.code().to_string(),
            speed: session.clock.speed(),
            tool: model.state.tool.map(Care::name),
            gardener: model.state.gardener,
            board,
            percent: session.percent_caught_up(),
            deed: session.deed.clone(),
            question,
            answers: answers.unwrap_or_default().into(),
            help: labels::tool_help(model.state.tool),
            fault: session.fault(),
            is_damaged,
        })
    }
}
