//! The editor: what is typed or linked is shown if it can be, and is never lost.

use super::{
    fresh,
    store::{Memory, address},
};
use crate::{
    Preset, Recipe,
    viewer::{
        action::{Action, Which},
        link::Bookmark,
        state::State,
        storage::Storage,
        writing::Writing,
    },
};

const HILLS: &str = "# Mine, <b>언덕</b>.\nsize = 2 km\nparam tall = 90 m in 0 m .. 300 m\nheight = tall * fbm()\n";

fn write(text: &str) -> Action {
    Action::Write(Writing { text: text.into(), number: 1, is_forced: false })
}

/// Each key of a text in turn.
fn typing(text: &str) -> Vec<Action> {
    text.char_indices().map(|(end, _)| write(&text[..end])).chain([write(text)]).collect()
}

/// One that the limit on cost allows, and that would stall a page.
fn heavy() -> String {
    format!("height = 0 m{}", " + 9 m * fbm(octaves: 16, at: warp())".repeat(20))
}

fn link_with(packed: &str) -> Vec<(String, String)> {
    vec![("seed".into(), "7".into()), (Recipe::LINK_KEY.into(), packed.into())]
}

/// The text of each of My worlds, as its editor would show it.
fn texts(storage: &Memory) -> Vec<String> {
    let mut state = storage.bare();
    let keys: Vec<_> = state.worlds.listed().iter().map(|kept| kept.key).collect();
    let mut texts: Vec<_> =
        keys.into_iter().filter_map(|key| (state.apply(Action::Open(key)), state.text()).1).collect();
    texts.sort();
    texts
}

fn running(state: &State) -> Option<String> {
    state.recipe().map(|recipe| recipe.text().into())
}

#[test]
fn a_mistake_keeps_the_last_world_and_outlives_a_reload() {
    let (storage, broken) = (Memory::default(), HILLS.replace("fbm()", "fbm("));
    let mut state = storage.bare();
    storage.act(&mut state, typing(HILLS));
    storage.act(&mut state, [write(&broken)]);
    for state in [&state, &storage.reload(&state)] {
        assert_eq!((running(state).as_deref(), state.text()), (Some(HILLS), Some(broken.clone())));
    }
    assert_eq!(texts(&storage), [broken]);
    storage.act(&mut state, [write(HILLS)]);
    assert_eq!(texts(&storage), [HILLS]);
}

#[test]
fn a_change_to_a_comment_alone_is_kept_even_in_a_built_in_recipe() {
    for text in [HILLS, Recipe::built_in("dunes").unwrap().text()] {
        let (storage, noted) = (Memory::default(), format!("{text}# To do."));
        let mut state = storage.bare();
        storage.act(&mut state, [write(text), write(&noted)]);
        assert_eq!((storage.reload(&state).text(), texts(&storage)), (Some(noted.clone()), vec![noted]));
    }
}

#[test]
fn nothing_that_leaves_a_recipe_loses_it() {
    let other = Recipe::new("height = 5 m").unwrap();
    let leavings = [
        Action::Preset(Preset::Alpine),
        Action::Recipe(Recipe::built_in("moon").unwrap()),
        Action::Recipe(other.clone()),
        Action::Dice(Which::A, 9),
    ];
    for (leaving, text) in
        leavings.into_iter().zip([HILLS.into(), format!("{HILLS}let"), HILLS.into(), format!("{HILLS}(")])
    {
        let storage = Memory::default();
        let mut state = storage.bare();
        storage.act(&mut state, [write(HILLS), write(&text), leaving, write("height = 7 m")]);
        storage.open(&link_with(other.packed()), &Bookmark::default());
        assert!(texts(&storage).contains(&text), "{:?}", texts(&storage));
    }
}

#[test]
fn writing_in_a_recipe_again_replaces_no_earlier_text() {
    let moon = Recipe::built_in("moon").unwrap();
    let (uncommented, own) = (HILLS.split_once('\n').unwrap().1, moon.text());
    for (start, first, second) in
        [(own, format!("{own}let a = ("), format!("{own}l")), (HILLS, HILLS.into(), uncommented.into())]
    {
        let storage = Memory::default();
        let mut state = storage.bare();
        storage.act(&mut state, [write(start), write(&first), Action::Recipe(moon.clone()), write(&second)]);
        assert!([first, second].iter().all(|text| texts(&storage).contains(text)), "{:?}", texts(&storage));
    }
}

#[test]
fn a_draft_stays_in_the_editor_when_the_seed_changes() {
    let (storage, draft) = (Memory::default(), format!("{HILLS}let a = ("));
    let mut state = storage.bare();
    storage.act(&mut state, [write(HILLS), write(&draft), Action::Dice(Which::A, 7), Action::Dice(Which::A, 8)]);
    assert_eq!((state.text(), texts(&storage)), (Some(draft.clone()), vec![draft.clone()]));
    storage.act(&mut state, [Action::Dice(Which::A, 1234), write(&format!("{HILLS}l"))]);
    assert!(texts(&storage).contains(&draft));
    assert_eq!(state.then([Action::Recipe(Recipe::new(HILLS).unwrap())]).text().as_deref(), Some(HILLS));
}

#[test]
fn two_windows_that_write_in_one_world_both_keep_their_text() {
    let storage = Memory::default();
    let mut first = storage.bare();
    storage.act(&mut first, [write(HILLS)]);
    let mut second = storage.reload(&first);
    let [one, two] = ["ridged", "billow"].map(|noise| HILLS.replace("fbm", noise));
    storage.act(&mut first, [write(&one)]);
    storage.act(&mut second, [write(&two)]);
    assert_eq!(texts(&storage), [two, one]);
}

#[test]
fn a_link_holds_the_whole_recipe_and_its_sliders() {
    let state = fresh().then([write(HILLS), Action::Set("tall".into(), "123.5".into())]);
    let elsewhere = Memory::default();
    let opened = elsewhere.open(&address(&state), &Bookmark::default());
    assert_eq!((opened.definition(), opened.notice_text()), (state.definition(), ""));
    assert_eq!(opened.recipe().unwrap().changes(), [("tall", "123.5 m".into())]);
    elsewhere.open(&address(&state), &Bookmark::default());
    assert_eq!(texts(&elsewhere), [HILLS]);
}

#[test]
fn a_slider_keeps_its_value_until_its_own_line_changes() {
    let state =
        fresh().then([write(HILLS), Action::Set("tall".into(), "200".into()), write(&HILLS.replace("fbm", "ridged"))]);
    assert_eq!(state.recipe().unwrap().sliders()[0].value, 200.0);
    assert_eq!(state.then([write(&HILLS.replace("90 m", "80 m"))]).recipe().unwrap().sliders()[0].value, 80.0);
}

#[test]
fn a_heavy_recipe_is_run_only_when_asked() {
    let (storage, text) = (Memory::default(), heavy());
    let mut state = storage.open(&link_with(Recipe::new(&text).unwrap().packed()), &Bookmark::default());
    assert!(state.notice_text().contains("not been run"), "{}", state.notice_text());
    assert_eq!(
        (running(&state), state.text(), storage.reload(&state).text()),
        (None, Some(text.clone()), Some(text.clone()))
    );
    storage.act(&mut state, [Action::Write(Writing { text: text.clone(), number: 2, is_forced: true })]);
    assert_eq!([running(&state), running(&storage.reload(&state))], [Some(text.clone()), Some(text.clone())]);
    assert_eq!(running(&fresh().then([write(HILLS), write(&text)])).as_deref(), Some(HILLS));
}

#[test]
fn a_damaged_link_says_so() {
    let recipe = Recipe::new(HILLS).unwrap();
    let packed = recipe.packed();
    for damaged in [&packed[..packed.len() - 9], &packed.replacen(&packed[20..24], "AAAA", 1), "", "<b>"] {
        let state = Memory::default().open(&link_with(damaged), &Bookmark::default());
        assert!(state.notice_text().contains("link") && running(&state).is_none(), "{}", state.notice_text());
    }
}

#[test]
fn the_stored_forms_of_a_typed_recipe_open() {
    let storage = Memory::default();
    storage.write("world-a", include_str!("../../../tests/release/my-recipe-1.json")).unwrap();
    let state = storage.bare().then([Action::Open(storage.bare().worlds.listed()[0].key)]);
    assert_eq!((running(&state).as_deref(), state.text()), (Some(HILLS), Some(format!("{HILLS}let"))));
    let packed = "eJwBWwCk_yMgTWluZSwgPGI-7Ja4642VPC9iPi4Kc2l6ZSA9IDIga20KcGFyYW0gdGFsbCA9IDkwIG0gaW4gMCBtIC4uIDMwMCBtCmhlaWdodCA9IHRhbGwgKiBmYm0oKQpJ1Btzz";
    assert_eq!(Recipe::unpack(packed).unwrap(), HILLS);
}
