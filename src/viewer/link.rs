//! The page's URL parameters, to and from the state.

use isoterra_core::{
    input::{
        names::by_name,
        request::{Name, NamedWorld, WorldRequest, assignments, misspelling},
    },
    math::sorting::sort_by_rank,
};

use serde::{Deserialize, Serialize};

use super::{
    group::Group,
    mode::Picture,
    shaping::sketch::blank,
    state::State,
    tending::clock::Clock,
    view::{Side, View},
    viewpoint::Viewpoint,
    worlds::kept::{Kept, WorldKey},
    writing::weigh,
};
use crate::{BackendChoice, Code, Digest, InputError, Preset, Recipe, RecipeError, Zone};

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

/// The viewer's own keys, beside those that name a world.
const VIEW_KEYS: [&str; 9] =
    ["compare", "view", "camera", "life", "speed", "backend", "compare_backend", "after", "compare_after"];

/// What a tab remembers beside its address, and keeps through Back and a reload. It is never shared.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Bookmark {
    /// The key of the one of My worlds that is open.
    kept: Option<String>,
    /// The share code of each side before any slider moved.
    originals: Vec<String>,
    group: Group,
}

impl Bookmark {
    pub fn of(state: &State) -> Self {
        let original = |side: &Side| Code::new(side.world.code.seed, side.baseline).to_string();
        let kept = state.view.a.kept.map(|key| key.to_string());
        Self { kept, originals: state.view.sides().map(original).collect(), group: state.group }
    }
}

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
    fn read_pair(&mut self, key: &str, value: &str, known: &[Recipe]) -> Result<(), InputError> {
        for (index, [backend, after]) in SIDE_KEYS.into_iter().enumerate() {
            if key == backend {
                self.backends[index] = Some(value.parse()?);
            } else if key == after {
                self.changed[index] = Some(Code::decode_name(value).or_else(|_| value.parse())?);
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
            // A recipe that is not built in goes by a digest, which opens it only where it is kept.
            "recipe" if value.len() == 16 && u64::from_str_radix(value, 16).is_ok() => {
                let is_named = |recipe: &Recipe| recipe.short_name() == value;
                let recipe = known.iter().find(|it| is_named(it)).cloned().or_else(|| Some(blank()).filter(is_named));
                self.world.recipe = Some(recipe.ok_or(RecipeError::NotInLink)?.unchanged());
            }
            _ => self.world.read_pair(key, value)?,
        }
        Ok(())
    }

    fn side(&self, index: usize, world: NamedWorld) -> Side {
        let choice = self.backends[index].or(self.backends[0]).unwrap_or_default();
        let mut side = Side::new(world, choice.prefers_gpu());
        let is_known = |code: &Code| code.params.own_recipe().is_none_or(|own| Some(own) == side.baseline.own_recipe());
        side.world.code.params = self.changed[index].filter(is_known).map_or(side.baseline, |code| code.params);
        side
    }
}

/// What a link was found to say.
pub(crate) struct Link {
    pub view: View,
    /// World A's recipe, with the link's values.
    recipe: Option<Recipe>,
    /// The text of its recipe, if that has a mistake or is heavy. It is shown, and not run.
    held_back: Option<String>,
    picture: Picture,
    /// Its camera. The page starts there, and Back and Forward leave the camera alone.
    viewpoint: Option<Viewpoint>,
    /// The digest of the edits that it names. It holds none of them.
    edits: Option<String>,
    /// Whether it has no parameters, and so opens whatever was being worked on.
    is_bare: bool,
    /// The zone that it names, if any.
    zone: Option<Zone>,
    /// Why each part that was left out was.
    faults: Vec<String>,
}

/// Takes the text of a recipe out of a link's pairs, and names it there if it can be run. Otherwise it gives the text as the
/// error. A heavy recipe is run only if it is `known` already.
fn take_recipe(
    pairs: &mut Vec<(String, String)>,
    known: &[Recipe],
    faults: &mut Vec<String>,
) -> Result<Option<Recipe>, String> {
    let Some((_, packed)) = pairs.extract_if(.., |(key, _)| key == Recipe::LINK_KEY).last() else { return Ok(None) };
    let text = Recipe::unpack(&packed).map_err(|error| faults.push(error.to_string())).ok();
    let values = pairs.iter().filter(|(key, _)| key == "set").filter_map(|(_, value)| assignments(value).ok());
    let values: Vec<_> = values.flatten().collect();
    let is_light = |recipe: &Recipe| {
        let with_values = recipe.with(values.iter().cloned()).unwrap_or(recipe.clone());
        weigh(&with_values).is_ok() || known.contains(&with_values)
    };
    let recipe = text.as_ref().and_then(|text| Recipe::new(text).ok()).filter(is_light);
    pairs.retain(|(key, _)| key != "recipe" && (key != "set" || recipe.is_some()));
    pairs.extend(recipe.as_ref().map(|recipe| ("recipe".into(), recipe.short_name())));
    text.filter(|_| recipe.is_none()).map_or(Ok(recipe), Err)
}

impl Link {
    /// Reads a link's keys and values. `unnamed` stands where it has no seed, and `now` is in seconds since 1970.
    /// `known` are the recipes that it may name without holding them.
    pub fn read(pairs: &[(String, String)], unnamed: &NamedWorld, known: &[Recipe], now: i64) -> Self {
        let (mut faults, is_bare) = (Vec::new(), pairs.is_empty());
        let mut pairs: Vec<(String, String)> =
            pairs.iter().map(|(key, value)| (key.trim().to_ascii_lowercase(), value.clone())).collect();
        let linked = take_recipe(&mut pairs, known, &mut faults);
        let known = &linked.iter().flatten().chain(known).cloned().collect::<Vec<_>>();
        // A parameter that clashes with an earlier one is left out, and a preset or a recipe must not cost a link its code.
        sort_by_rank(&mut pairs, |(key, _)| [(key == "set").into(), (key == "preset" || key == "recipe").into()]);
        let mut recipe = None;
        let (mut request, mut world) = (Query::default(), unnamed.clone());
        let (mut viewpoint, mut life, mut edits) = (None, None, None);
        for (key, value) in pairs {
            faults.extend(misspelling(&key, &VIEW_KEYS));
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
            match longer.read_pair(&key, &value, known).and_then(|()| longer.world.define(unnamed, Some(now))) {
                Ok((named, defined)) => (request, world, recipe) = (longer, named, defined.recipe().cloned()),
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
        Self {
            view,
            recipe,
            held_back: linked.err(),
            picture,
            viewpoint,
            edits,
            is_bare,
            zone: request.world.zone,
            faults,
        }
    }

    /// Makes a new page show it. One of My worlds is as it was last stored.
    pub fn open(mut self, state: &mut State, bookmark: &Bookmark) {
        state.viewpoint = self.viewpoint;
        state.group = bookmark.group;
        let kept = bookmark.kept.as_ref().and_then(|key| state.worlds.get(key.parse().ok()?));
        if let Some(kept) = kept.filter(|_| !self.view.before) {
            self.view.a.world.code.params = kept.definition().params();
        }
        self.follow(state, bookmark);
    }

    /// Makes the state show it, as when Back is pressed, and report what was left out.
    pub fn follow(mut self, state: &mut State, bookmark: &Bookmark) {
        for (side, original) in self.view.sides_mut().zip(&bookmark.originals) {
            let is_known = |code: &Code| code.params.own_recipe() == side.world.code.params.own_recipe();
            side.baseline = Code::decode_name(original).ok().filter(is_known).map_or(side.baseline, |code| code.params);
        }
        state.learn(self.recipe.as_ref());
        let life = self.view.life;
        state.jump_to(self.view, self.picture);
        let seed = state.view.a.world.code.seed;
        let key = bookmark.kept.as_ref().and_then(|key| key.parse::<WorldKey>().ok());
        let kept = key.and_then(|key| state.worlds.get(key));
        match (kept.filter(|kept| kept.deleted.is_none() && kept.definition().seed() == seed), self.edits) {
            (Some(kept), edits) => {
                state.hides_edits = edits.is_none() && !kept.definition().edits.is_empty();
                // Back only looks at an earlier terrain. The next stroke or slider is what stores it.
                let is_another_world = kept.is_plain() && kept.definition().origin != state.view.a.world.code;
                state.view.a.kept = key.filter(|_| !is_another_world);
            }
            (None, Some(digest)) => {
                state.awaited = Some((digest, state.view.life.take()));
                state.open_awaited(false);
            }
            (None, None) if self.is_bare => state.open_last_kept(),
            // A link shows everyone the same world, whatever they have done to that seed. One that names an image
            // opens only here, so it is the kept world that has just that image.
            (None, None) => {
                let world = state.definition();
                let owner = state.worlds.find(|kept| world.has_images() && *kept.definition() == world);
                state.view.a.kept = owner.map(|kept| kept.key).or(state.view.a.kept);
                state.note_kept_worlds();
            }
        }
        if life.is_some() && state.group.changes_the_world() {
            state.group = Group::Life;
        }
        if state.awaited.is_none() {
            state.keep_new_recipe();
        }
        if let Some(text) = self.held_back {
            state.hold_back(text);
        }
        if let Some(zone) = self.zone {
            state.zone = zone;
        }
        state.note_seeds();
        if !self.faults.is_empty() {
            state.report(Err(format!("part of the link was ignored: {}", self.faults.join("; "))));
        }
    }
}

impl State {
    /// Opens the one of My worlds whose edits a link has named. If there is none and the list `is_whole`, it says so.
    pub fn open_awaited(&mut self, is_whole: bool) {
        let Some((digest, life)) = self.awaited.clone() else { return };
        let (code, digest) = (self.view.a.world.code, u64::from_str_radix(&digest, 16).ok().map(Digest));
        let has_them = |kept: &Kept| digest.is_some() && kept.definition().edits_digest() == digest;
        let had_them = |kept: &Kept| digest.is_some_and(|digest| kept.has_had(digest));
        let find = |suits: &dyn Fn(&Kept) -> bool| {
            self.worlds.find(|kept| kept.definition().seed() == code.seed && suits(kept)).map(|kept| kept.key)
        };
        let is_the_same = |kept: &Kept| has_them(kept) && kept.definition().origin == code;
        let living = find(&|kept| is_the_same(kept) && kept.life.is_some() && life.is_some());
        if let Some(key) = living.or_else(|| find(&is_the_same)).or_else(|| find(&has_them)) {
            (self.view.a.kept, self.awaited) = (Some(key), None);
            self.view.set_life(life);
        } else if let Some(key) = find(&had_them).filter(|_| is_whole) {
            self.open_kept(key);
            self.report(Ok("your edits have changed since that link. This is the island as you have it now".into()));
        } else if is_whole {
            self.report(Err(format!("{}. This is the island without them", InputError::LinkLacksEdits)));
        }
        self.awaited.take_if(|_| is_whole);
    }
}

/// The parameters that describe what is on screen. A day's world carries its date. A recipe's text belongs in the fragment.
pub(crate) fn describe(state: &State) -> Vec<(&'static str, String)> {
    let view = &state.view;
    let NamedWorld { code, name } = view.shown(&view.a);
    let mut pairs = match name {
        Name::Number => vec![("seed", code.seed.to_string())],
        Name::Text(text) => vec![("seed", text)],
        Name::Day(day, zone) if zone == Zone::default() => vec![("daily", day.to_string())],
        Name::Day(day, zone) => vec![("daily", day.to_string()), ("tz", zone.name().into())],
    };
    if let Some(recipe) = state.define(code).recipe() {
        let changes: Vec<_> =
            recipe.changes().iter().map(|(name, value)| format!("{name}={}", value.replace(' ', ""))).collect();
        pairs.push(("recipe", recipe.short_name()));
        pairs.extend((!changes.is_empty()).then(|| ("set", changes.join(";"))));
        pairs.extend(
            (recipe.name().is_none() && !recipe.has_images()).then(|| (Recipe::LINK_KEY, recipe.packed().into())),
        );
    } else {
        let preset = code.params.named_preset();
        pairs.extend((preset != Preset::default()).then(|| ("preset", preset.name().into())));
        pairs.extend(code.params.changes_from(preset).map(|(param, value)| (param.name(), param.spell(value))));
    }
    let awaited = state.awaited.as_ref().map(|(digest, _)| digest.clone());
    pairs.extend(
        state.definition().edits_digest().map(|digest| digest.to_string()).or(awaited).map(|digest| ("edits", digest)),
    );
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
