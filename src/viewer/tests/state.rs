//! What each action does to the state.

use super::{NOW, fresh};
use crate::{
    Backend, Code, Cpu, Day, Digest, Param, Preset, Seed, hash_text,
    viewer::{
        action::{
            Action,
            Which::{A, B},
        },
        labels,
        model::Model,
        settings::SettingsChange,
        state::State,
    },
};

fn with(preset: Preset, seed: u32, param: Param, value: u32) -> Code {
    Code::new(Seed(seed), preset.params().with(param, value).unwrap())
}

fn recent(state: &State) -> Vec<String> {
    state.recent().map(labels::world_name).collect()
}

/// Types one character at a time, with a pause after each.
fn slowly(state: State, text: &str) -> State {
    (1..=text.len()).fold(state, |state, end| state.then([Action::Draft(A, text[..end].into()), Action::Preview]))
}

#[test]
fn dials_turn_one_digit_and_dice_give_four() {
    let roll = |seed: &str, place, up| fresh().typed(A, seed).then([Action::Roll { side: A, place, up }]);
    assert_eq!(
        [roll("1239", 0, true), roll("0042", 3, false), roll("123456", 5, true)].map(|state| state.field(A)),
        ["1230", "9042", "223456"]
    );
    let refused = roll("4294967295", 9, true);
    assert!(refused.codes_shown()[0].seed == Seed(u32::MAX) && refused.notice.is_some_and(|notice| notice.is_error));
    assert_eq!([70_042, 11_234].map(|random| fresh().then([Action::Dice(A, random)]).field(A)), ["0042", "1235"]);
}

#[test]
fn bad_text_stays_in_its_field_and_changes_no_world() {
    let good = fresh().then([Action::Preset(Preset::Alpine)]).typed(A, " 오늘의 지도 ");
    assert_eq!(
        (good.codes_shown()[0], good.field(A)),
        (Code::new(Seed(hash_text("오늘의 지도")), Preset::Alpine), "오늘의 지도".into())
    );
    // On the way, "i", "is" and "iso" are seeds of their own.
    let state = slowly(good.clone(), "iso-1-nope").then([Action::Enter(A)]);
    assert_eq!(
        (state.codes_shown(), state.field(A), recent(&state)),
        (good.codes_shown(), "iso-1-nope".into(), recent(&good))
    );
    assert!(state.notice_text().contains("mistyped"));
    let mended = state.then([Action::Param(Param::Land, 40)]);
    assert_eq!((mended.field(A), mended.notice), ("오늘의 지도".into(), None));
}

#[test]
fn the_field_follows_the_world_once_another_control_is_used() {
    assert_eq!(fresh().typed(A, "1234").then([Action::Dice(A, 7)]).field(A), "0007");
    let pasted = fresh().then([Action::Draft(A, "iso-1-5kx6z7pw".into()), Action::Preview]);
    assert_eq!(pasted.codes_shown(), [Code::new(Seed(1234), Preset::Alpine)]);
    assert_eq!(pasted.then([Action::Preset(Preset::Classic)]).field(A), "1234");
}

#[test]
fn another_control_acts_on_the_seed_that_was_typed_and_not_entered() {
    let mut state = fresh().then([Action::Draft(A, "888".into()), Action::Param(Param::Land, 40)]);
    assert_eq!(state.codes_shown(), [with(Preset::Island, 888, Param::Land, 40)]);
    state.pinned = Some(state.codes_shown()[0]);
    state.apply(Action::Draft(A, "555".into()));
    assert_eq!(
        state.apply(Action::TogglePin),
        Some(SettingsChange::Pin(with(Preset::Island, 555, Param::Land, 40).into()))
    );
}

#[test]
fn a_pasted_code_is_shown_even_while_the_world_before_is() {
    let changed = with(Preset::Island, 1234, Param::Land, 70);
    let state = fresh().then([Action::Param(Param::Land, 70), Action::ShowBefore(true)]);
    assert_eq!(state.typed(A, &changed.to_string()).codes_shown(), [changed]);
}

#[test]
fn text_that_looks_like_a_number_gets_a_note() {
    assert!(fresh().typed(A, "1,234").notice_text().contains("read as text"));
    assert_eq!(fresh().typed(A, "1,234").typed(A, "1234").notice, None);
}

#[test]
fn one_spell_of_typing_turning_or_sliding_is_one_step_and_one_recent_world() {
    let turns = (0..5).map(|_| Action::Roll { side: A, place: 0, up: true });
    let slide =
        |values: std::ops::Range<u32>| values.map(|land| Action::Param(Param::Land, land)).chain([Action::Release]);
    let state = slowly(fresh().then(turns), "Atoll").then([Action::Enter(A)]).then(slide(10..30)).then(slide(30..41));
    let state = state.then([Action::Today("utc".into())]);
    let expected = [
        "2026-10-02 · island",
        "Atoll · island, land 40",
        "Atoll · island, land 29",
        "Atoll · island",
        "1239 · island",
        "1234 · island",
    ];
    assert_eq!((recent(&state), state.step), (expected.map(String::from).into(), 5));
    let code = state.recent().nth(3).unwrap().code;
    assert_eq!(state.then([Action::Revisit(code)]).field(A), "Atoll");

    let many = (1..=9).fold(fresh(), |state, seed| state.typed(A, &seed.to_string()));
    assert_eq!(many.recent().map(|world| world.code.seed.0).collect::<Vec<_>>(), [9, 8, 7, 6, 5, 4, 3, 2]);
}

#[test]
fn today_follows_the_zone_and_owes_nothing_to_the_last_world() {
    let today = |zone: &str| {
        fresh().then([Action::Preset(Preset::Alpine), Action::Param(Param::Extent, 99), Action::Today(zone.into())])
    };
    let of_day = |day: &str| [Code::new(day.parse::<Day>().unwrap().seed(), Preset::Island)];
    assert_eq!(today("").codes_shown(), of_day("2026-10-02"));
    assert_eq!(today("asia/seoul").codes_shown(), of_day("2026-10-03"));
    assert!(today("nowhere").notice_text().contains("time zone"));

    assert_eq!(labels::day_caption(&today("")), "The map of 2026-10-02 in UTC");
    assert!(labels::day_caption(&today("").then([Action::Param(Param::Land, 50)])).contains("changed"));
}

#[test]
fn midnight_is_announced_once() {
    let mut state = fresh().then([Action::Today("UTC".into())]);
    state.tick(NOW + 9 * 3600 - 1);
    assert_eq!(state.notice, None);
    state.tick(NOW + 9 * 3600);
    assert!(state.notice_text().contains("2026-10-03") && labels::day_caption(&state).contains("newer"));
    state.apply(Action::Dismiss);
    state.tick(NOW + 10 * 3600);
    assert_eq!(state.notice, None);
    assert_eq!(labels::day_caption(&state.then([Action::Today("UTC".into())])), "The map of 2026-10-03 in UTC");
}

#[test]
fn comparing_starts_on_the_map_and_sliders_move_both_sides() {
    let state = fresh().then([Action::Fly(true)]).typed(B, "9");
    let state = state.then([Action::Compare(true), Action::Param(Param::Land, 20), Action::ShowDifference(true)]);
    assert!(state.mode.is_map() && !state.mode.is_flying() && state.mode.is_difference());
    assert_eq!(state.codes_shown(), [1234, 9].map(|seed| with(Preset::Island, seed, Param::Land, 20)));
    let state = state.then([Action::ShowBefore(true)]);
    assert_eq!(state.codes_shown(), [1234, 9].map(|seed| Code::new(Seed(seed), Preset::Island)));
    assert_eq!(labels::side_names(&state), ["A 1234", "B 0009"]);
    let state = state.typed(B, " ");
    assert!(state.view.b.is_none() && !state.mode.is_difference());
}

#[test]
fn each_side_goes_back_to_what_it_was_and_no_change_is_lost() {
    let state = fresh().typed(B, "iso-1-5kx6z7pw").then([Action::Param(Param::Land, 20), Action::ShowBefore(true)]);
    assert_eq!(state.codes_shown(), [Preset::Island, Preset::Alpine].map(|preset| Code::new(Seed(1234), preset)));
    assert_eq!(labels::side_names(&state), ["A 1234 · island", "B 1234 · alpine"]);
    let params = state.then([Action::Param(Param::Hills, 5)]).codes_shown()[0].params;
    assert_eq!([params.get(Param::Land), params.get(Param::Hills)], [20, 5]);
}

#[test]
fn a_preset_keeps_the_extent() {
    let state = fresh().then([Action::Param(Param::Extent, 1000), Action::Preset(Preset::Alpine)]);
    assert_eq!(state.codes_shown(), [with(Preset::Alpine, 1234, Param::Extent, 1000)]);
    assert_eq!(labels::chosen_preset(&state.codes_shown()[0].params), Some(Preset::Alpine));
    assert_eq!(recent(&state)[0], "1234 · alpine, extent 1000 m");
}

#[test]
fn the_verdict_needs_equal_ids_and_digests_and_going_back_keeps_the_digests() {
    let with_equal_digests = |other: &str| {
        let mut model = Model::new(fresh().typed(B, other), Backend::Reference);
        assert_eq!(model.verdict(), None);
        for shown in model.shown.clone() {
            model.cache.learn_digest(shown.world.id(), false, Digest(1));
        }
        model.refresh();
        model
    };
    let smaller = Code::new(Seed(1234), Preset::Island.params().with(Param::Extent, 1000).unwrap());
    assert_eq!(with_equal_digests(&smaller.to_string()).verdict(), Some(false));
    let mut model = with_equal_digests("1234");
    assert_eq!(model.verdict(), Some(true));
    for (action, digest) in [(Action::Dice(A, 3), None), (Action::Revisit(Code::default()), Some(Digest(1)))] {
        model.state.apply(action);
        model.refresh();
        assert_eq!(model.shown[0].digest, digest);
    }
}

#[test]
fn the_rivers_switch_goes_between_island_and_wild_and_keeps_a_chosen_age() {
    let params = |state: &State| state.view.a.world.code.params;
    let wild = fresh().then([Action::Rivers(true)]);
    assert_eq!(params(&wild), Preset::Wild.params());
    assert_eq!(params(&wild.then([Action::Rivers(false)])), Preset::Island.params());
    let old = fresh().then([Action::Preset(Preset::Alpine), Action::Param(Param::Age, 90), Action::Rivers(true)]);
    assert_eq!([Param::Rivers, Param::Age, Param::Mountains].map(|param| params(&old).get(param)), [50, 90, 92]);

    let endless = old.then([Action::Param(Param::Shape, 2)]);
    assert!(endless.notice_text().contains("an endless world has no rivers"));
    assert_eq!(endless.then([Action::Param(Param::Shape, 0)]).notice_text(), "");
}

#[test]
fn a_dialled_world_is_a_step_once_it_is_shared_or_rested_on() {
    let roll = || Action::Roll { side: A, place: 0, up: true };
    let mut state = fresh().then([roll(), roll(), Action::TogglePin, roll(), Action::Release, roll(), roll()]);
    state.tick(NOW + 5);
    state.apply(roll());
    assert_eq!(state.recent().map(|world| world.code.seed.0).collect::<Vec<_>>(), [1230, 1239, 1237, 1236, 1234]);
}

#[test]
fn the_rivers_switch_and_a_seed_for_b_keep_a_persons_parameters() {
    let own = fresh().then([Action::Param(Param::Rivers, 83), Action::Param(Param::Age, 7)]);
    assert_eq!(own.clone().then([Action::Rivers(false), Action::Rivers(true)]).codes_shown(), own.codes_shown());
    let state = fresh().typed(B, &Code::new(Seed(1), Preset::Alpine).to_string()).typed(B, "9");
    assert_eq!(state.codes_shown()[1], Code::new(Seed(9), Preset::Alpine));
}

#[test]
fn a_pasted_message_opens_its_code_and_a_pasted_link_its_place() {
    assert_eq!(fresh().typed(A, "try this iso-1-5kx6z7pw!").codes_shown(), [Code::new(Seed(1234), Preset::Alpine)]);
    let state = fresh().typed(A, "https://example.com/?seed=7&mountians=9&camera=walk_120_-40_90_0");
    assert!(state.viewpoint == "walk_120_-40_90_0".parse().ok() && state.notice_text().contains("mountains"));
}

#[test]
fn the_button_opens_the_day_that_is_announced() {
    let mut earlier = fresh();
    earlier.tick(NOW - 60);
    let pinned = earlier.then([Action::Today("Asia/Seoul".into())]).view;
    // The stored zone is UTC, where it is still the day before.
    let mut state = State::new(pinned, &Default::default(), NOW);
    state.tick(NOW);
    assert!(state.notice_text().contains("2026-10-03"));
    state.apply(Action::Today(state.zone.name().into()));
    assert_eq!(state.codes_shown()[0].seed, "2026-10-03".parse::<Day>().unwrap().seed());
}

#[test]
fn worlds_that_differ_only_in_extent_are_unequal() {
    let small = Code::new(Seed(1234), Preset::Island.params().with(Param::Extent, 2000).unwrap());
    let mut model = Model::new(fresh().typed(B, &small.to_string()), Backend::Reference);
    model.shown.iter_mut().for_each(|shown| shown.digest = Some(Cpu::new().digest(&shown.world)));
    assert!(model.shown[0].digest == model.shown[1].digest && model.verdict() == Some(false));
}
