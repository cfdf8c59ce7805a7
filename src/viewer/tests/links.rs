//! Links, read and written.

use super::{NOW, fresh, store::Memory};
use crate::{
    Code, Param, Preset, Seed, Stream,
    viewer::{
        action::{
            Action,
            Which::{A, B},
        },
        link::{Link, describe},
        state::State,
    },
};

/// Opens a link on a page whose pinned seed is 77.
fn opened(pairs: &[(String, String)]) -> State {
    let mut state = fresh().then([Action::Dice(A, 5), Action::Compare(true)]);
    Link::read(pairs, &Code::new(Seed(77), Preset::Island).into(), &[], NOW).follow(&mut state, &Default::default());
    state
}

fn linked(query: &str) -> State {
    opened(&form_urlencoded::parse(query.as_bytes()).into_owned().collect::<Vec<_>>())
}

#[test]
fn a_link_brings_back_what_was_on_screen() {
    let (mut random, mut state) = (Stream::from_state(51), fresh());
    for _ in 0..3000 {
        let (side, on) = ([A, B][random.below(2) as usize], random.below(2) == 1);
        let actions = [
            Action::Draft(side, ["<b>&=?", "🏝", "-1", "４２", "iso-1-54zsvp", "end."][random.below(6) as usize].into()),
            Action::Dice(side, random.next_u32()),
            Action::Today("Asia/Seoul".into()),
            Action::Preset(Preset::all().nth(random.below(6) as usize).unwrap()),
            Action::Param(
                Param::all().filter(|param| *param != Param::Extent).nth(random.below(13) as usize).unwrap(),
                1 + random.below(2),
            ),
            Action::ShowBefore(on),
            Action::Compare(on),
            Action::PreferGpu(side, on),
            Action::ShowMap(on),
            Action::ShowDifference(on),
        ];
        state.tick(NOW + 86_400 * i64::from(random.below(99)));
        state = state.then([actions[random.below(10) as usize].clone(), Action::Enter(side)]);
        let pairs: Vec<_> = describe(&state).into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let facts = |state: &State| {
            let sides: Vec<_> = state.view.sides().map(|side| (side.world.code, side.prefers_gpu)).collect();
            (
                state.codes_shown(),
                sides,
                state.view.before,
                state.mode.is_map(),
                state.mode.is_difference(),
                state.view.a.world.name.clone(),
            )
        };
        let reopened = opened(&pairs);
        assert_eq!(facts(&reopened), facts(&state), "{pairs:?}");
        let note = reopened.view.sides().find_map(|side| side.world.code.params.note());
        assert_eq!(reopened.notice_text(), note.unwrap_or_default(), "{pairs:?}");

        // Pasted as a seed, the link names world A.
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&pairs).finish();
        assert_eq!(format!("https://example.com/page/?{query}").parse(), Ok(state.codes_shown()[0]), "{query}");
    }
}

#[test]
fn the_released_links_open_whole() {
    let links: serde_json::Value = serde_json::from_str(include_str!("../../../tests/release/links.json")).unwrap();
    assert!(links.as_array().unwrap().len() >= 3);
    for link in links.as_array().unwrap() {
        let query = link["query"].as_str().unwrap();
        let state = linked(query);
        assert_eq!((state.codes_shown()[0].to_string(), &state.notice), (link["code"].as_str().unwrap().into(), &None));
        assert_eq!(form_urlencoded::Serializer::new(String::new()).extend_pairs(describe(&state)).finish(), query);
    }
}

#[test]
fn a_link_wins_over_the_pin_and_only_its_bad_parts_are_left_out() {
    assert_eq!(
        ["", "utm_source=x", "seed=5", "SEED= 5 "].map(|query| linked(query).codes_shown()[0].seed.0),
        [77, 77, 5, 5]
    );
    assert_eq!(describe(&linked("daily&tz=Asia/Seoul")), [("daily", "2026-10-03".into()), ("tz", "Asia/Seoul".into())]);
    let state = linked("seed=5&land=150&view=4d&preset=alpine&compare=iso-1-x");
    assert_eq!(state.codes_shown(), [Code::new(Seed(5), Preset::Alpine)]);
    assert!(["land must be", "unknown view", "mistyped"].iter().all(|part| state.notice_text().contains(part)));

    let alpine = Code::new(Seed(1234), Preset::Alpine);
    for (query, code, cause) in [
        ("preset=classic&code=iso-1-5kx6z7pw", alpine, "already holds"),
        ("code=iso-1-5kx6z7pw&preset=moon", alpine, "unknown preset"),
        ("seed=5&daily", Code::new(Seed(5), Preset::Island), "exclude"),
    ] {
        let state = linked(query);
        assert!(state.codes_shown() == [code] && state.notice_text().contains(cause), "{query}: {state:?}");
    }
}

#[test]
fn only_a_link_that_names_a_zone_changes_the_panels() {
    for (query, zone) in [("daily=2026-10-02", "Asia/Seoul"), ("daily&tz=Europe/Berlin", "Europe/Berlin")] {
        let mut state = fresh().then([Action::Today("Asia/Seoul".into())]);
        let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Link::read(&pairs, &Code::default().into(), &[], NOW).follow(&mut state, &Default::default());
        assert_eq!(state.zone.name(), zone);
    }
}

#[test]
fn the_world_before_the_changes_is_the_one_that_the_link_named() {
    let state = linked("seed=1234&land=60&moisture=10");
    let named = state.codes_shown();
    assert!(!state.view.is_changed());
    assert_eq!(state.then([Action::Param(Param::Hills, 5), Action::ShowBefore(true)]).codes_shown(), named);
}

#[test]
fn the_world_before_the_changes_outlives_a_reload_and_back() {
    let changed = fresh().then([Action::Param(Param::Land, 20)]);
    let reloaded = Memory::default().reload(&changed);
    assert_eq!(reloaded.then([Action::ShowBefore(true)]).codes_shown(), [Code::default()]);
}

#[test]
fn a_misspelt_parameter_is_named() {
    assert!(linked("seed=7&prest=alpine").notice_text().contains("\"preset\""));
    assert!(linked("seed=7&camra=1").notice_text().contains("\"camera\""));
    assert_eq!(linked("seed=7&utm_source=chat&fbclid=1&lang=ko").notice_text(), "");
}
