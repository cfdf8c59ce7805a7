//! `Panel`: the part of the view that changes when a person does something.

use serde::Serialize;

use super::{action::Camera, worlds::Worlds};
use crate::{
    Code, Preset, Seed,
    viewer::{
        action::Which,
        devices::Display,
        group::Group,
        labels,
        link::{self, Bookmark},
        mode::Mode,
        model::{Busy, Model},
        settings::quality_name,
        shaping::brush::Tool,
        shown::Shown,
    },
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Panel {
    group: Group,
    sides: Vec<Side>,
    /// The text of both seed fields.
    fields: [String; 2],
    pinned: bool,
    equal: Option<bool>,
    stacked: bool,
    zone: String,
    day: String,
    preset: Option<&'static str>,
    recipe: Option<&'static str>,
    /// The code of world A's terrain with seed 0, among whose seeds a search looks.
    terrain: String,
    /// The name and the value of each parameter that can be changed.
    params: Vec<(&'static str, u32)>,
    changed: bool,
    rivers_label: &'static str,
    can_have_rivers: bool,
    /// World A's land and its biomes in words, once they are known.
    facts: Option<[String; 2]>,
    shape: Shape,
    worlds: Worlds,
    /// What is said of a life before it is opened, and the label of the button that opens it.
    invitation: (&'static str, &'static str),
    /// What is still being made for the worlds on screen.
    progress: Option<&'static str>,
    switches: Switches,
    mode: Camera,
    walking: bool,
    walk_label: &'static str,
    /// The keys of a view that is steered.
    hint: Option<&'static str>,
    /// Its azimuth and its elevation.
    sun: [f64; 2],
    quality: &'static str,
    can_draw_3d: bool,
    gpu_has_drawn: bool,
    has_gpu: bool,
    /// Each one's code and label.
    recent: Vec<(String, String)>,
    notice: Option<Notice>,
    busy: Option<&'static str>,
    /// Whether closing the page now would lose something.
    saving: bool,
    /// The keys and values of the link to what is on screen.
    link: Vec<(&'static str, String)>,
    bookmark: Bookmark,
    /// It grows with each change that Back should undo.
    step: u32,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Side {
    label: String,
    digits: String,
    /// Its short name, and the share code of its world before any edits.
    code: String,
    origin: String,
    id: String,
    digest: Option<String>,
    /// Whether the GPU makes it, once that is known.
    gpu: Option<bool>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Switches {
    rivers: bool,
    before: bool,
    difference: bool,
    overlay: bool,
    levels: bool,
    barriers: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Notice {
    text: String,
    is_error: bool,
}

/// The brush, and the edits of world A.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Shape {
    tool: Option<&'static str>,
    /// Whether a drag uses it now.
    is_in_hand: bool,
    help: &'static str,
    notch: u32,
    /// What its size is called, and that length.
    size: (&'static str, String),
    strength: u32,
    has_strength: bool,
    /// The notch of its edge, and that in words.
    edge: (u32, String),
    keeps: bool,
    erodes: bool,
    /// Whether it takes an edge and can keep the paint, and whether it can be eroded.
    has_options: (bool, bool),
    /// Whether the edits have the rules of version 1.
    can_upgrade: bool,
    can_undo: bool,
    can_redo: bool,
    has_edits: bool,
    /// Whether the pens can be used.
    has_sketch: bool,
    is_shown: bool,
    switch_label: String,
    /// What to say when a link is copied, and when a code is, if that leaves something out.
    left_out: [Option<String>; 2],
}

impl Shape {
    fn of(model: &Model) -> Self {
        let (state, brush) = (&model.state, &model.state.brush);
        Self {
            tool: brush.tool.map(Tool::name),
            has_sketch: model.has_sketch(),
            is_in_hand: model.brush_in_hand().is_some(),
            help: brush.help(),
            notch: brush.notch(),
            size: brush.size_label(&state.view.a.world.code.params),
            strength: brush.strength,
            has_strength: brush.has_strength(),
            edge: (brush.edge, brush.edge_label(&state.view.a.world.code.params)),
            keeps: brush.keeps,
            erodes: brush.erodes,
            has_options: (brush.has_options(), brush.can_erode()),
            can_upgrade: state.whole_definition().edit_rules() == 1,
            can_undo: state.can_undo(),
            can_redo: state.can_redo(),
            has_edits: !state.whole_definition().edits.is_empty(),
            is_shown: !state.hides_edits,
            switch_label: labels::edits_switch(state),
            left_out: [labels::left_out_of_link(state), labels::left_out_of_code(state)],
        }
    }
}

impl Panel {
    pub fn of(model: &Model) -> Self {
        let (state, view, devices) = (&model.state, &model.state.view, &model.devices);
        // The sliders keep the changes while the world before them is shown.
        let params = view.a.world.code.params;
        let side = |(Shown { world, backend, digest, .. }, label): (&Shown, String)| Side {
            label,
            digits: world.seed().to_string(),
            code: world.code().to_string(),
            origin: world.definition().origin.to_string(),
            id: world.id().to_string(),
            digest: digest.map(|digest| digest.to_string()),
            gpu: (devices.display != Display::Opening).then(|| backend.is_gpu()),
        };
        let can_draw_3d = devices.display != Display::MapOnly;
        let (rivers_label, rivers, can_have_rivers) = labels::rivers_switch(&params);
        let (before, difference) = (view.before, state.mode.is_difference());
        Self {
            group: state.group,
            sides: model.shown.iter().zip(labels::side_names(state)).map(side).collect(),
            fields: [Which::A, Which::B].map(|which| state.field(which)),
            pinned: state.pinned == Some(model.shown[0].world.definition().origin),
            equal: model.verdict(),
            stacked: model.is_stacked(),
            zone: state.zone.name().into(),
            day: labels::day_caption(state),
            preset: labels::chosen_preset(&params).map(Preset::name),
            recipe: labels::chosen_recipe(&params),
            terrain: Code::new(Seed(0), view.shown(&view.a).code.params).to_string(),
            params: labels::adjustable(&params).map(|param| (param.name(), params.get(param))).collect(),
            changed: view.is_changed(),
            rivers_label,
            can_have_rivers,
            facts: model.facts().cloned(),
            shape: Shape::of(model),
            worlds: Worlds::of(state),
            invitation: labels::life_invitation(state),
            progress: model.progress(),
            switches: Switches {
                rivers,
                before,
                difference,
                overlay: state.overlay,
                levels: state.levels,
                barriers: state.barriers,
            },
            mode: match state.mode {
                mode if mode.is_map() || !can_draw_3d => Camera::Map,
                Mode::Fly => Camera::Fly,
                Mode::Browse(_) | Mode::Walk(_) => Camera::Landscape,
            },
            walking: state.mode.is_walking(),
            walk_label: labels::walk_button(model),
            hint: labels::steering_hint(model),
            sun: [state.sun.azimuth, state.sun.elevation],
            quality: quality_name(state.quality),
            can_draw_3d,
            gpu_has_drawn: devices.gpu_has_drawn,
            has_gpu: devices.gpu.is_some(),
            recent: state.recent().map(|world| (world.code.to_string(), labels::world_name(world))).collect(),
            notice: state.notice.as_ref().map(|notice| Notice { text: notice.text.clone(), is_error: notice.is_error }),
            busy: model.busy.map(Busy::label),
            saving: model.has_job_to_finish() || state.worlds.has_unsaved(),
            link: link::describe(state),
            bookmark: Bookmark::of(state),
            step: state.step,
        }
    }
}
