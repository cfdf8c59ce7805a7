//! The page's URL parameters, to and from the state.

use super::{
    request::{Resolved, WorldRequest, parse_day},
    state::{Action, Side, State, Which},
};
use crate::{BackendChoice, InputError, Param, Preset, Seed, world::params::by_name};

/// What a link asks for beside its world.
#[derive(Default)]
struct Extras {
    compare: Option<String>,
    /// For A and for B.
    backends: [Option<BackendChoice>; 2],
    map: Option<bool>,
}

fn read(key: &str, value: &str, request: &mut WorldRequest, extras: &mut Extras) -> Result<(), InputError> {
    match key {
        "seed" => {
            request.seed = crate::Code::from_seed_or_code(value, Preset::default()).map(|_| Some(value.into()))?
        }
        "daily" if value.trim().is_empty() => request.daily = Some(None),
        "daily" => request.daily = Some(parse_day(value)?),
        "tz" => request.zone = Some(value.parse()?),
        "code" => request.code = Some(value.parse()?),
        "preset" => request.preset = Some(value.parse()?),
        "compare" => extras.compare = Some(value.into()),
        "backend" => extras.backends[0] = Some(value.parse()?),
        "compare_backend" => extras.backends[1] = Some(value.parse()?),
        "view" => extras.map = Some(by_name("view", value, [false, true].into_iter(), view_name)?),
        // Keys that are not ours, such as a campaign tag, are no fault.
        _ => {
            if let Ok(param) = key.parse::<Param>() {
                request.params.push((param, param.parse_value(value)?));
            }
        }
    }
    Ok(())
}

fn view_name(map: bool) -> &'static str {
    if map { "map" } else { "3d" }
}

/// Makes the state show what a link names. Each bad parameter is left out and reported.
pub(crate) fn follow(state: &mut State, pairs: &[(String, String)], now: i64) {
    let (mut request, mut extras, mut faults) = (WorldRequest::default(), Extras::default(), Vec::new());
    for (key, value) in pairs {
        faults.extend(
            read(&key.trim().to_ascii_lowercase(), value, &mut request, &mut extras)
                .err()
                .map(|error| error.to_string()),
        );
    }
    let unnamed = state.pinned.unwrap_or_default();
    let resolved = request.resolve(unnamed, now).unwrap_or_else(|error| {
        faults.push(error.to_string());
        Resolved { code: unnamed, day: None }
    });
    let prefers_gpu = |choice: Option<BackendChoice>| choice.unwrap_or_default().prefers_gpu();
    let typed = request.seed.as_deref().filter(|text| text.parse() == Ok(resolved.code.seed));
    state.a = Side::new(resolved, typed, prefers_gpu(extras.backends[0]));
    state.zone = request.zone.unwrap_or_default();
    (state.baseline, state.before, state.notice) = (resolved.code.params.nearest_preset().params(), false, None);

    state.apply(Action::Compare(false));
    if let Some(text) = extras.compare {
        state.apply(Action::Type(Which::B, text));
        state.apply(Action::PreferGpu(Which::B, prefers_gpu(extras.backends[1].or(extras.backends[0]))));
        faults.extend(state.notice.take().map(|notice| notice.text));
    }
    state.apply(Action::ShowMap(extras.map.unwrap_or(state.b.is_some())));
    if !faults.is_empty() {
        state.report(Err(format!("part of the link was ignored: {}", faults.join("; "))));
    }
}

/// The parameters that describe what is on screen. A day's world carries its date.
pub(crate) fn describe(state: &State) -> Vec<(&'static str, String)> {
    let (a, code) = (&state.a, state.shown(&state.a));
    let backend = |side: &Side| String::from(if side.prefers_gpu { "gpu" } else { "cpu" });
    let mut pairs = vec![a.day.map_or_else(|| ("seed", a.text.clone()), |day| ("daily", day.to_string()))];
    if a.day.is_some() && state.zone.name() != "UTC" {
        pairs.push(("tz", state.zone.name().into()));
    }
    let preset = code.params.nearest_preset();
    if preset != Preset::default() {
        pairs.push(("preset", preset.name().into()));
    }
    let value = |param: Param, value: u32| {
        param.choices().get(value as usize).map_or_else(|| value.to_string(), |name| (*name).into())
    };
    pairs.extend(code.params.changes_from(preset).map(|(param, amount)| (param.name(), value(param, amount))));
    if !a.prefers_gpu {
        pairs.push(("backend", backend(a)));
    }
    if let Some(b) = &state.b {
        let other = state.shown(b);
        let is_plain = other.params == code.params && b.text.parse::<Seed>() == Ok(other.seed);
        pairs.push(("compare", if is_plain { b.text.clone() } else { other.to_string() }));
        if b.prefers_gpu != a.prefers_gpu {
            pairs.push(("compare_backend", backend(b)));
        }
    }
    if state.map != state.b.is_some() {
        pairs.push(("view", view_name(state.map).into()));
    }
    pairs
}
