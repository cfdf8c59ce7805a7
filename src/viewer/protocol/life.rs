//! `Life`: the part of the view that shows an open life.

use serde::Serialize;

use crate::{
    Care,
    saves::visit::Answer,
    viewer::{labels, model::Model, tending::board},
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Life {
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
    kind: String,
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
            let board::Board { headline, time, stages, goal, kind, budget, store, trouble, record, digest, .. } = board;
            let can_act = board.can_act && session.takes_requests();
            Board { headline, time, stages, goal, kind, budget, store, trouble, record, digest, can_act }
        });
        let (question, answers) = session.question().unzip();
        Some(Self {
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
        })
    }
}
