//! The words in which both panels describe worlds and views.

use isoterra_core::{
    input::request::{Name, NamedWorld},
    search::{Fact, Facts},
};

use super::{model::Model, state::State, worlds::kept::Kept};
use crate::{Care, Param, Params, Preset, Recipe};

/// A seed's text is cut off after this many characters.
const LONGEST_NAME: usize = 24;

/// A seed as its owner knows it: their text, its date, or its digits.
fn seed_name(world: &NamedWorld) -> String {
    match &world.name {
        Name::Number => world.code.seed.to_string(),
        Name::Day(day, _) => day.to_string(),
        Name::Text(text) if text.chars().nth(LONGEST_NAME).is_some() => {
            text.chars().take(LONGEST_NAME).chain(['…']).collect()
        }
        Name::Text(text) => text.clone(),
    }
}

/// Parameters as a preset and what differs from it, such as `alpine, land 50`, or the same of a recipe.
fn params_name(params: &Params) -> String {
    if let Some(digest) = params.own_recipe() {
        return format!("recipe {:.6}", digest.to_string());
    } else if let Some(recipe) = params.recipe_among([]) {
        return recipe.short_name()
            + &recipe.changes().iter().map(|(name, value)| format!(", {name} {value}")).collect::<String>();
    }
    let preset = params.named_preset();
    let changes =
        params.changes_from(preset).map(|(param, value)| format!(", {param} {}{}", param.spell(value), param.unit()));
    std::iter::once(preset.name().into()).chain(changes).collect()
}

/// A recent world's button. It names every parameter that sets the world apart.
pub(crate) fn world_name(world: &NamedWorld) -> String {
    format!("{} · {}", seed_name(world), params_name(&world.code.params))
}

/// The label over each half of a comparison. It has the parameters only where the halves differ in them.
pub(crate) fn side_names(state: &State) -> Vec<String> {
    let worlds: Vec<NamedWorld> = state.view.sides().map(|side| state.view.shown(side)).collect();
    let alike = worlds.iter().all(|world| world.code.params == worlds[0].code.params);
    let name = if alike { seed_name } else { world_name };
    let mut names: Vec<String> =
        ["A", "B"].into_iter().zip(&worlds).map(|(letter, world)| format!("{letter} {}", name(world))).collect();
    if let count @ 1.. = state.definition().edits.len() {
        names[0] += &format!(" + {}", edit_count(count));
    }
    names
}

pub(crate) fn edit_count(count: usize) -> String {
    isoterra_play::life::words::counted(count as u64, "edit")
}

/// The label of the switch that puts world A's edits aside.
pub(crate) fn edits_switch(state: &State) -> String {
    match state.whole_definition().edits.len() {
        0 if state.kept().is_some_and(Kept::is_drawn) => "No edits on the sketch".into(),
        0 => "No edits yet".into(),
        count => format!("Show my {}", edit_count(count)),
    }
}

/// What one of My worlds is called.
pub(crate) fn kept_name(kept: &Kept) -> String {
    kept.name.clone().unwrap_or_else(|| seed_name(&kept.world()))
}

/// The line under that name: its terrain and its edits, and its seed if the name is another.
pub(crate) fn kept_details(kept: &Kept) -> String {
    let (world, edits) = (kept.world(), kept.definition().edits.len());
    let template = kept.definition().recipe().and_then(Recipe::template_name);
    let terrain = template.map_or_else(|| params_name(&world.code.params), Into::into);
    let terrain = if kept.name.is_some() { format!("{} · {terrain}", seed_name(&world)) } else { terrain };
    let own = kept.definition().recipe().filter(|recipe| recipe.name().or(template).is_none());
    let summary = own.and_then(Recipe::summary).map(|summary| summary.chars().take(60).collect());
    let parts =
        [Some(terrain), summary, kept.draft.as_ref().map(|_| "a draft".into()), (edits > 0).then(|| edit_count(edits))];
    parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
}

/// The line under My worlds, if there is anything to say of the list as a whole.
pub(crate) fn worlds_caption(state: &State) -> Option<String> {
    match state.unreadable_worlds() {
        0 if state.worlds.listed().is_empty() => {
            Some("A world is kept here once you shape it, write it, tend it or open its file.".into())
        }
        0 => None,
        count => Some(format!("{count} more are damaged or from a newer release, and are left as they are.")),
    }
}

/// What the Life group says before a life is open, and the label of the button that opens it.
pub(crate) fn life_invitation(state: &State) -> (&'static str, &'static str) {
    if state.view.shown(&state.view.a).code.params.is_endless() {
        ("An endless world cannot live. Choose an island under Terrain.", "Bring it to life")
    } else if state.worlds.has_life(&state.save_name()) {
        ("This island is alive, and has gone on growing while you were away.", "Tend it")
    } else {
        (
            "Start from bare ground, and grow an old forest in about a week. Plant, water in a drought and douse fires. \
             It goes on while you are away, and is kept in My worlds from your first action.",
            "Bring it to life",
        )
    }
}

/// What to say when a code or a link of world A is copied, if it has images or edits.
pub(crate) fn left_out_of_link(state: &State) -> Option<String> {
    if state.definition().has_images() {
        return Some(
            "what you copied does not hold this world's image: to share it, save the world file, and send that".into(),
        );
    }
    let count = Some(state.definition().edits.len()).filter(|count| *count > 0)?;
    Some(format!(
        "what you copied does not hold your {}: to share them, save the world file, and send that",
        edit_count(count)
    ))
}

/// The same for a share code, which cannot hold a recipe of one's own either.
pub(crate) fn left_out_of_code(state: &State) -> Option<String> {
    let text = "a code does not hold your recipe: to share it, send the page's link or the world file";
    let is_in_link = state.view.a.world.code.params.own_recipe().is_some() && !state.definition().has_images();
    is_in_link.then(|| text.into()).or_else(|| left_out_of_link(state))
}

/// The preset whose button is lit. Choosing one leaves the extent alone, so that does not count.
pub(crate) fn chosen_preset(params: &Params) -> Option<Preset> {
    Preset::all()
        .filter(|_| !params.has_recipe())
        .find(|preset| params.changes_from(*preset).all(|(param, _)| param == Param::Extent))
}

/// The built-in recipe whose button is lit.
pub(crate) fn chosen_recipe(params: &Params) -> Option<&'static str> {
    params.recipe_among([])?.name()
}

/// The parameters that have a control. A recipe has only its water among them.
pub(crate) fn adjustable(params: &Params) -> impl Iterator<Item = Param> {
    Param::all()
        .filter(|param| !params.has_recipe() || [Param::Rivers, Param::Age].contains(param) && !params.is_endless())
}

/// The switch for rivers: its label, whether it is on, and whether it can be used.
pub(crate) fn rivers_switch(params: &Params) -> (&'static str, bool, bool) {
    if params.is_endless() {
        ("Rivers (an endless world has none)", false, false)
    } else {
        ("Rivers and lakes", params.get(Param::Rivers) > 0, true)
    }
}

/// The line under Today's map. There is always one, so that the controls below it never move.
pub(crate) fn day_caption(state: &State) -> String {
    let world = state.view.shown(&state.view.a);
    let Name::Day(day, zone) = &world.name else {
        return "The same island for everyone, new each day".into();
    };
    let changed = if world.code.params == Params::default() && state.definition().edits.is_empty() {
        ""
    } else {
        ", with changed terrain"
    };
    let outdated = if state.newer_day.is_some() { ". Today has a newer one" } else { "" };
    format!("The map of {day} in {}{changed}{outdated}", zone.name())
}

/// The label of the page's button that starts and ends a walk.
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) fn walk_button(model: &Model) -> &'static str {
    if model.picked.is_some() && !model.state.mode.is_walking() { "Walk here" } else { "Walk" }
}

/// What a click or a tap on a living island does.
pub(crate) fn tool_help(tool: Option<Care>) -> &'static str {
    match tool {
        Some(Care::Plant) => "Click or tap the island to plant it. It takes a bag of seed.",
        Some(Care::Water) => "Click or tap the island to water it, which ends a drought.",
        Some(Care::Fell) => "Click or tap a wood to fell it, which slows fire and gives seed.",
        Some(Care::Douse) => "Click or tap a fire to put it out.",
        Some(other) => unreachable!("{other:?} has no help"),
        None => "With no tool, a click or a tap picks where to walk from.",
    }
}

/// The keys of a view that is steered, if this is one.
pub(crate) fn steering_hint(model: &Model) -> Option<&'static str> {
    match (&model.walk, model.is_map()) {
        (Some(_), true) if model.is_embedded() => Some("W A S D to walk, Shift to run"),
        (Some(_), false) if model.is_embedded() => Some("W A S D to walk, Shift to run, drag to look"),
        (Some(_), true) => Some("W A S D to walk, Shift to run, click to go there"),
        (Some(_), false) => Some("W A S D to walk, Shift to run, drag to look, click to go there"),
        (None, false) if model.state.mode.is_flying() => Some("W A S D to fly, Q and E down and up, drag to look"),
        (None, _) => None,
    }
}

/// A world's facts in words: one line for the land, and one for its commonest biomes.
pub(crate) fn facts(facts: &Facts) -> [String; 2] {
    let counted = |fact, one| isoterra_play::life::words::counted(facts.get(fact).into(), one);
    let land = format!(
        "peak {} m, {}, {} km² of land ({} km² flat, {} ha in one piece), {} km of coast, {}",
        facts.measure(Fact::Peak),
        counted(Fact::Islands, "island"),
        facts.measure(Fact::Land),
        facts.measure(Fact::Flat),
        facts.measure(Fact::FlatSite),
        facts.measure(Fact::Coast),
        counted(Fact::Bays, "sheltered bay"),
    );
    let shares = facts
        .iter()
        .filter_map(|row| if let (Fact::Share(biome), 1..) = row { Some((biome.name(), row.1)) } else { None });
    let mut shares: Vec<_> = shares.chain(facts.own_biomes().filter(|(_, percent)| *percent > 0)).collect();
    isoterra_core::math::sorting::sort_by_rank(&mut shares, |(_, percent)| [-i64::from(*percent), 0]);
    [land, shares.iter().map(|(biome, percent)| format!("{percent}% {biome}")).collect::<Vec<_>>().join(", ")]
}
