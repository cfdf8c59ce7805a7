//! What shape.js needs: the brush and the edits as JSON, and the check of a world file that is opened.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    WorldFile,
    viewer::{labels, model::Model, shaping::brush::Tool},
};

/// The text of a file that is a sound world file.
#[wasm_bindgen]
pub fn read_world_file(bytes: &[u8]) -> Result<String, JsError> {
    Ok(WorldFile::from_bytes(bytes)?.to_string())
}

/// The `Shape` of view.d.ts.
pub(super) fn describe(model: &Model) -> Value {
    let (state, brush) = (&model.state, &model.state.brush);
    let draft = state.draft();
    json!({
        "heading": labels::shape_heading(state),
        "tool": brush.tool.map(Tool::name),
        "isInHand": model.brush_in_hand().is_some(),
        "help": brush.help(),
        "notch": brush.notch(),
        "size": brush.size_label(&state.view.a.world.code.params),
        "strength": brush.strength,
        "hasStrength": brush.has_strength(),
        "canUndo": draft.can_undo(),
        "canRedo": draft.can_redo(),
        "hasEdits": !draft.edits.is_empty(),
        "isShown": !draft.is_hidden,
        "switchLabel": labels::edits_switch(state),
        "bringBack": labels::bring_back(state),
        "leftOut": labels::edits_left_out(state),
    })
}
