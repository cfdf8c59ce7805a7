//! The model as the JSON that the HTML controls show. view.d.ts has its types.

use isoterra_render::tiles::difference::LEGEND;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{life::clock_name, shape};
use crate::{
    Biome, Care, Param, Preset,
    viewer::{
        action::Which,
        input::Aim,
        keys::HELP,
        labels, link,
        marks::{Mark, MarkKind},
        model::{Busy, Display, Model, Shown},
        settings::quality_name,
        shaping::brush::{Brush, Tool},
        tending::clock::Clock,
    },
};

/// The `Tables`, from which the controls are built.
#[wasm_bindgen]
pub fn tables() -> String {
    let param = |param: Param| {
        let (min, max) = param.range().into_inner();
        json!({ "name": param.name(), "help": param.help(), "min": min, "max": max, "choices": param.choices(), "unit": param.unit() })
    };
    let tables = json!({
        "params": Param::all().map(param).collect::<Value>(),
        "presets": Preset::all().map(Preset::name).collect::<Value>(),
        "biomes": Biome::all().map(|biome| json!([biome.name(), biome.colour()])).collect::<Value>(),
        "help": HELP.map(|line| json!([line.control, line.effect, line.without_3d])),
        "differenceLegend": LEGEND,
        "brushes": Tool::ALL.map(Tool::name),
        "mostNotch": Brush::NOTCHES.end(),
        "mostStrength": Brush::STRENGTHS.end(),
        "cares": Care::all().map(Care::name).collect::<Value>(),
        "clocks": Clock::CHOICES.map(|(clock, label)| json!([clock_name(clock), label])),
    });
    tables.to_string()
}

fn side(model: &Model, Shown { world, backend, digest, .. }: &Shown, label: String) -> Value {
    json!({
        "label": label,
        "digits": world.seed().to_string(),
        "code": world.code().to_string(),
        "digest": digest.map(|digest| digest.to_string()),
        "gpu": (model.display != Display::Opening).then(|| backend.is_gpu()),
    })
}

/// The `View`: everything that the panel shows.
pub(super) fn view(model: &Model) -> String {
    let (state, view) = (&model.state, &model.state.view);
    // The sliders keep the changes while the world before them is shown.
    let params = view.a.world.code.params;
    let sides = model.shown.iter().zip(labels::side_names(state)).map(|(shown, label)| side(model, shown, label));
    let can_draw_3d = model.display != Display::MapOnly;
    let (rivers_label, has_rivers, can_have_rivers) = labels::rivers_switch(&params);
    let view = json!({
        "sides": sides.collect::<Value>(),
        "fields": [state.field(Which::A), state.field(Which::B)],
        "pinned": state.pinned == Some(model.shown[0].world.code()),
        "equal": model.verdict(),
        "stacked": model.panes().get(1).is_some_and(|pane| pane.origin[1] > 0),
        "zone": state.zone.name(),
        "day": labels::day_caption(state),
        "preset": labels::chosen_preset(&params).map(Preset::name),
        "params": Param::all().map(|param| (param.name(), params.get(param))).collect::<Value>(),
        "changed": view.is_changed(),
        "riversLabel": rivers_label,
        "canHaveRivers": can_have_rivers,
        "facts": model.facts(),
        "shape": shape::describe(model),
        "progress": model.progress(),
        "switches": { "rivers": has_rivers, "before": view.before, "difference": view.difference, "overlay": state.overlay, "levels": state.levels },
        "mode": if view.map || !can_draw_3d { "map" } else if state.flying { "fly" } else { "3d" },
        "walking": state.walking,
        "walkLabel": labels::walk_button(model),
        "hint": labels::steering_hint(model),
        "sun": [state.sun.azimuth, state.sun.elevation],
        "quality": quality_name(state.quality),
        "canDraw3d": can_draw_3d,
        "gpuHasDrawn": model.gpu_has_drawn,
        "hasGpu": model.gpu.is_some(),
        "recent": state.recent().map(|world| json!([world.code.to_string(), labels::world_name(world)])).collect::<Value>(),
        "notice": state.notice.as_ref().map(|notice| json!({ "text": notice.text, "isError": notice.is_error })),
        "busy": model.busy.map(Busy::label),
        "saving": model.is_saving(),
        "link": link::describe(state),
        "step": state.step,
    });
    view.to_string()
}

/// The `Status`: what changes with every frame or move of the pointer.
pub(super) fn status(model: &Model, aim: Aim) -> String {
    let [width, height] = model.area.size.map(|pixels| f64::from(pixels.max(1)));
    let mark = |Mark { kind, pixel }| {
        let (name, amount) = match kind {
            MarkKind::Solid(radius) => ("solid", radius / width),
            MarkKind::Spawn => ("spawn", 0.0),
            MarkKind::Picked => ("picked", 0.0),
            MarkKind::Reach => ("reach", 0.0),
            MarkKind::Walker(heading) => ("walker", heading),
        };
        json!([name, pixel.x / width, pixel.y / height, amount])
    };
    let is_opening_life =
        model.session.as_ref().is_some_and(|session| !session.takes_errands() && session.failure.is_none());
    let status = json!({
        "hindrance": model.hindrance(),
        "marks": model.marks(aim).into_iter().map(mark).collect::<Value>(),
        "places": model.place_pixels().map(|pixel| pixel.map(|at| [at.x / width, at.y / height])).collect::<Value>(),
        "picked": model.picked_metres().map(|place| place.to_array()),
        "scale": model.scale_bar().map(|bar| json!([bar.label, bar.pixels / width])),
        "camera": model.viewpoint().map(|viewpoint| viewpoint.to_string()),
        "probe": model.probe(aim),
        "aimsAtMiddle": model.aims_at_middle(aim),
        "figures": model.state.overlay.then(|| model.figures()),
        "settled": model.stats.settled && model.display != Display::Opening && model.progress().is_none() && !is_opening_life,
    });
    status.to_string()
}
