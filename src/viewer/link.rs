//! The page's URL parameters, to and from the state.

use isoterra_core::{
    input::{
        names::by_name,
        request::{Name, NamedWorld, WorldRequest},
    },
    math::sorting::sort_by_rank,
};

use super::{
    mode::Picture,
    state::State,
    tending::clock::Clock,
    view::{Side, View},
    viewpoint::Viewpoint,
};
use crate::{BackendChoice, Code, InputError, Preset, Zone};

impl Picture {
    /// Its value of `view`.
    fn name(self) -> &'static str {
        match self {
            Self::Landscape => "3d",
            Self::Map => "map",
            Self::Difference => "difference",
        }
    }

    /// The picture of a link that names none.
    fn usual(is_comparison: bool) -> Self {
        if is_comparison { Self::Map } else { Self::Landscape }
    }
}

/// The keys that describe one side beside its world: its backend, and its changed world while the
/// one before the changes is shown.
const SIDE_KEYS: [[&str; 2]; 2] = [["backend", "after"], ["compare_backend", "compare_after"]];

/// What a link asks for. The arrays are for A and for B.
#[derive(Clone, Default)]
struct Query {
    world: WorldRequest,
    compare: Option<String>,
    backends: [Option<BackendChoice>; 2],
    changed: [Option<Code>; 2],
    picture: Option<Picture>,
}

impl Query {
    fn read_pair(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        for (index, [backend, after]) in SIDE_KEYS.into_iter().enumerate() {
            if key == backend {
                self.backends[index] = Some(value.parse()?);
            } else if key == after {
                self.changed[index] = Some(value.parse()?);
            }
        }
        match key {
            "compare" => self.compare = Some(value.into()).filter(|_| !value.trim().is_empty()),
            "view" => {
                self.picture = Some(by_name(
                    "view",
                    value,
                    [Picture::Landscape, Picture::Map, Picture::Difference].into_iter(),
                    Picture::name,
                )?)
            }
            _ => self.world.read_pair(key, value)?,
        }
        Ok(())
    }

    fn side(&self, index: usize, world: NamedWorld) -> Side {
        let choice = self.backends[index].or(self.backends[0]).unwrap_or_default();
        let mut side = Side::new(world, choice.prefers_gpu());
        side.world.code.params = self.changed[index].map_or(side.baseline, |code| code.params);
        side
    }
}

/// What a link was found to say.
pub(crate) struct Link {
    pub view: View,
    picture: Picture,
    /// Its camera. The page starts there, and Back and Forward leave the camera alone.
    pub viewpoint: Option<Viewpoint>,
    /// The digest of the edits that it names. It holds none of them.
    edits: Option<String>,
    /// Whether it has no parameters, and so opens whatever was being worked on.
    is_bare: bool,
    /// The zone that it names, if any.
    zone: Option<Zone>,
    /// Why each part that was left out was.
    faults: Vec<String>,
}

impl Link {
    /// Reads a link's keys and values. `unnamed` stands where it has no seed, and `now` is in seconds since 1970.
    pub fn read(pairs: &[(String, String)], unnamed: &NamedWorld, now: i64) -> Self {
        let mut pairs: Vec<(String, &str)> =
            pairs.iter().map(|(key, value)| (key.trim().to_ascii_lowercase(), value.as_str())).collect();
        // A parameter that clashes with an earlier one is left out, and a preset must not cost a link its code.
        sort_by_rank(&mut pairs, |(key, _)| [(key == "preset").into(), 0]);
        let (mut request, mut world, mut faults) = (Query::default(), unnamed.clone(), Vec::new());
        let (mut viewpoint, mut life, mut edits, is_bare) = (None, None, None, pairs.is_empty());
        for (key, value) in pairs {
            if key == "camera" {
                viewpoint = value.parse::<Viewpoint>().map_err(|error| faults.push(error.to_string())).ok();
                continue;
            }
            if key == "edits" {
                edits = Some(value.trim().to_ascii_lowercase());
                continue;
            }
            if key == "life" || key == "speed" {
                // A speed that cannot be read opens nothing, since the real life would be saved.
                let clock = if key == "life" { Ok(Clock::Real) } else { value.parse::<Clock>() };
                life =
                    life.filter(|_| key == "life").or(Some(clock.map_err(|error| faults.push(error.to_string())).ok()));
                continue;
            }
            let mut longer = request.clone();
            match longer.read_pair(&key, value).and_then(|()| longer.world.resolve(unnamed, Some(now))) {
                Ok(resolved) => (request, world) = (longer, resolved),
                Err(error) => faults.push(error.to_string()),
            }
        }
        let other = request.compare.as_ref().and_then(|text| {
            NamedWorld::from_text(text, world.code.params, Some(now))
                .map_err(|error| faults.push(error.to_string()))
                .ok()
        });
        let picture = match request.picture {
            Some(Picture::Difference) if other.is_none() => Picture::Map,
            Some(picture) => picture,
            None => Picture::usual(other.is_some()),
        };
        let mut view = View { b: other.map(|world| request.side(1, world)), ..View::of(request.side(0, world)) };
        view.before = view.is_changed();
        view.set_life(life.flatten());
        Self { view, picture, viewpoint, edits, is_bare, zone: request.world.zone, faults }
    }

    /// Makes the state show it, and report what was left out.
    pub fn follow(self, state: &mut State) {
        state.jump_to(self.view, self.picture);
        // A link shows everyone the same world, whatever they have done to that seed.
        state.draft_mut().is_hidden = self.edits.is_none() && !self.is_bare;
        state.drafts.linked = self.edits;
        if let Some(zone) = self.zone {
            state.zone = zone;
        }
        state.note_seeds();
        if !self.faults.is_empty() {
            state.report(Err(format!("part of the link was ignored: {}", self.faults.join("; "))));
        }
    }
}

/// The parameters that describe what is on screen. A day's world carries its date.
pub(crate) fn describe(state: &State) -> Vec<(&'static str, String)> {
    let view = &state.view;
    let NamedWorld { code, name } = view.shown(&view.a);
    let mut pairs = match name {
        Name::Number => vec![("seed", code.seed.to_string())],
        Name::Text(text) => vec![("seed", text)],
        Name::Day(day, zone) if zone == Zone::default() => vec![("daily", day.to_string())],
        Name::Day(day, zone) => vec![("daily", day.to_string()), ("tz", zone.name().into())],
    };
    let preset = code.params.named_preset();
    if preset != Preset::default() {
        pairs.push(("preset", preset.name().into()));
    }
    pairs.extend(code.params.changes_from(preset).map(|(param, value)| (param.name(), param.spell(value))));
    pairs.extend(state.definition().edits_digest().map(|digest| ("edits", digest.to_string())));
    if let Some(other) = view.b.as_ref().map(|b| view.shown(b)) {
        let text = match other.name {
            _ if other.code.params != code.params => other.code.to_string(),
            Name::Text(text) => text,
            Name::Number | Name::Day(..) => other.code.seed.to_string(),
        };
        pairs.push(("compare", text));
    }
    // A takes the GPU unless told otherwise, and B takes what A does.
    let usual_backends = [true, view.a.prefers_gpu];
    for ((side, [backend, after]), usually_gpu) in view.sides().zip(SIDE_KEYS).zip(usual_backends) {
        if side.prefers_gpu != usually_gpu {
            pairs.push((backend, if side.prefers_gpu { "gpu" } else { "cpu" }.into()));
        }
        if view.before && side.world.code.params != side.baseline {
            pairs.push((after, side.world.code.to_string()));
        }
    }
    if let Some(clock) = view.life {
        pairs.push(("life", "1".into()));
        pairs.extend(clock.speed().map(|speed| ("speed", speed.to_string())));
    }
    let picture = state.mode.picture();
    if picture != Picture::usual(view.b.is_some()) {
        pairs.push(("view", picture.name().into()));
    }
    pairs
}
