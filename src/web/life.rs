//! What life.js needs: the open life as JSON, and the checks of a save that is uploaded.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    Care, Code, FillError, InputError, Life,
    saves::{SaveError, visit::Answer},
    viewer::{
        labels,
        model::Model,
        tending::{board::Board, clock::Clock},
    },
};

/// The name of a save's world. It refuses a save that cannot be opened.
#[wasm_bindgen]
pub fn world_of_save(bytes: &[u8]) -> Result<String, JsError> {
    Ok(Life::from_bytes(bytes)?.ecosystem().world().to_file().name())
}

#[wasm_bindgen]
pub fn world_file_of_save(bytes: &[u8]) -> Result<String, JsError> {
    Ok(Life::world_of(bytes)?.to_string())
}

#[wasm_bindgen]
pub fn is_newer_save(bytes: &[u8]) -> bool {
    matches!(Life::world_of(bytes), Err(InputError::NewerSave | InputError::NewerCode))
}

/// The label for a [`WorldFile::name`](crate::WorldFile::name). One from a newer release stands for itself.
#[wasm_bindgen]
pub fn world_name(name: &str) -> String {
    let (code, edits) =
        name.split_once('+').map_or((name, String::new()), |(code, digest)| (code, format!(", edits {digest:.4}")));
    code.parse::<Code>().map_or_else(|_| name.into(), |code| labels::world_name(&code.into()) + &edits)
}

/// A clock as the `life` command takes it.
pub(super) fn clock_name(clock: Clock) -> String {
    clock.speed().map_or_else(|| "real".into(), |speed| speed.to_string())
}

/// The `Life` of view.d.ts, or null.
pub(super) fn describe(model: &Model) -> String {
    let Some(session) = &model.session else { return "null".into() };
    let board =
        |Board { headline, time, stages, goal, budget, store, trouble, record, digest, can_act, .. }: &Board| {
            json!({
                "headline": headline, "time": time, "stages": stages, "goal": goal, "budget": budget, "store": store,
                "trouble": trouble, "record": record, "digest": digest, "canAct": *can_act && session.takes_errands(),
            })
        };
    let is_damaged = matches!(
        session.failure,
        Some(SaveError::Life(FillError::Input(InputError::DamagedSave | InputError::NotASave)))
    );
    let (question, answers) = session.question().map_or((None, &[][..]), |(text, answers)| (Some(text), answers));
    let life = json!({
        "world": session.world.name(),
        "clock": clock_name(session.clock),
        "isCopy": session.clock != Clock::Real,
        "tool": model.state.tool.map(Care::name),
        "gardener": model.state.gardener,
        "board": session.board().map(board),
        "percent": session.percent_caught_up(),
        "deed": session.deed,
        "question": question,
        "answers": answers.iter().map(|(answer, label)| json!([if *answer == Answer::Live { "live" } else { "skip" }, label])).collect::<Value>(),
        "help": labels::tool_help(model.state.tool),
        "fault": session.fault(),
        "isDamaged": is_damaged,
    });
    life.to_string()
}
