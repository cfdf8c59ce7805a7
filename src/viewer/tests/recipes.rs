//! Recipes in links and in My worlds, and a file that is followed.

use super::{
    NOW, fresh,
    store::{Memory, address, numbers},
};
use crate::{
    Definition, Preset, Recipe, Seed, World,
    viewer::{
        action::{Action, Which},
        home::{Framing, home},
        link::Link,
        state::State,
    },
};

fn own(tall: u32) -> Recipe {
    Recipe::new(&format!("# <b>Mine</b>\nsize = 2 km\nheight = {tall} m * fbm()")).unwrap()
}

fn opened_elsewhere(state: &State) -> State {
    let mut other = fresh();
    Link::read(&address(state), &Default::default(), &[], NOW).follow(&mut other, &Default::default());
    other
}

#[test]
fn a_link_holds_a_built_in_recipe_and_its_values() {
    let canyon = Recipe::built_in("canyon").unwrap().with([("depth", "123.4 m"), ("heights", "0 m .. 2 km")]).unwrap();
    let state = fresh().typed(Which::A, "atoll").then([Action::Recipe(canyon.clone())]);
    assert_eq!(state.definition().recipe(), Some(&canyon));
    assert_eq!(opened_elsewhere(&state).definition(), state.definition());
    assert_eq!(state.then([Action::Preset(Preset::Alpine)]).definition().params(), Preset::Alpine.params());
}

#[test]
fn a_file_s_recipe_outlives_a_reload_and_its_link_holds_it() {
    let (storage, world) = (Memory::default(), Definition::from_recipe(Seed(5), &own(90)).unwrap());
    let mut state = storage.bare();
    storage.act(&mut state, [Action::OpenFile("mine".into(), world.clone().into())]);
    storage.draw(&mut state, 1);
    let mut state = storage.reload(&state);
    assert_eq!((state.definition().without_edits(), numbers(state.definition().edits())), (world, vec![1]));
    assert_eq!(state.definition().recipe().unwrap().text(), own(90).text());
    assert_eq!(opened_elsewhere(&state).definition().recipe(), Some(&own(90)));

    storage.act(&mut state, [Action::Dice(Which::A, 77)]);
    assert_eq!(storage.reload(&state).definition(), state.definition());
    assert_eq!(state.definition().recipe(), Some(&own(90)));
}

#[test]
fn edits_stay_with_a_recipe_as_it_is_revised() {
    let storage = Memory::default();
    let mut state = storage.bare();
    storage.act(&mut state, [Action::Recipe(own(90))]);
    storage.draw(&mut state, 1);
    storage.act(&mut state, (91..99).map(|tall| Action::ReviseRecipe(own(tall))));
    let state = storage.reload(&state);
    assert_eq!((state.definition().recipe(), numbers(state.definition().edits())), (Some(&own(98)), vec![1]));
    assert_eq!(state.worlds.listed().len(), 1);
}

#[test]
fn home_looks_at_a_small_world_on_a_high_plateau() {
    let recipe = Recipe::new("size = 400 m; heights = 0 m .. 9 km; height = 6 km").unwrap();
    let world = World::from_recipe(Seed(1), &recipe).unwrap();
    let rig = home([&world], Framing::Landscape(1.6));
    let pointer = rig.projection(&world, false, 1.6)(glam::DVec2::ZERO).unwrap();
    assert!((400.0..800.0).contains(&rig.span) && pointer.length() < 0.2, "{rig:?} has the centre at {pointer}");
}
