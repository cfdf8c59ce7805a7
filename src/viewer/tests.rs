//! The viewer's pure parts: state, links, settings, the camera, touch and the automatic quality.

use glam::{DVec2, DVec3};

use super::{
    input::{Gesture, Input},
    link::{describe, follow},
    model::{Area, Model},
    pace::Governor,
    request::Resolved,
    rig::Rig,
    settings::Settings,
    state::{
        Action, Side, State,
        Which::{A, B},
    },
};
use crate::{
    Backend, Code, Digest, Param, Preset, Seed, Stream, World, hash_text,
    render::{Quality, tiles::bounds::ground},
};

/// 2026-10-02 15:00 UTC, which is midnight in Seoul.
const NOW: i64 = 1_790_953_200;

fn after(actions: impl IntoIterator<Item = Action>) -> State {
    let mut state = State::new(Side::new(Resolved { code: Code::default(), day: None }, None, true));
    actions.into_iter().for_each(|action| state.apply(action));
    state
}

fn linked(query: &str) -> State {
    let pairs: Vec<_> = query
        .split('&')
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .map(|(key, value)| (key.into(), value.into()))
        .collect();
    let mut state = after([Action::Type(A, "77".into()), Action::Pin(true)]);
    follow(&mut state, &pairs, NOW);
    state
}

#[test]
fn dials_turn_one_digit_and_dice_give_four() {
    let roll = |seed: &str, place, up| after([Action::Type(A, seed.into()), Action::Roll { side: A, place, up }]);
    assert_eq!(
        [roll("1239", 0, true), roll("0042", 3, false), roll("123456", 5, true)].map(|state| state.a.text),
        ["1230", "9042", "223456"]
    );
    let refused = roll("4294967295", 9, true);
    assert!(refused.notice.is_some_and(|notice| notice.is_error) && refused.a.code.seed == Seed(u32::MAX));
    assert_eq!([70_042, 11_234].map(|random| after([Action::Dice(A, random)]).a.text), ["0042", "1235"]);
}

#[test]
fn typed_text_stays_and_bad_text_changes_nothing() {
    let state = after([
        Action::Preset(Preset::Alpine),
        Action::Type(A, " 오늘의 지도 ".into()),
        Action::Type(A, "iso-1-nope".into()),
    ]);
    assert_eq!(
        (state.a.code, state.a.text.as_str()),
        (Code::new(Seed(hash_text("오늘의 지도")), Preset::Alpine), "오늘의 지도")
    );
    assert!(state.notice.unwrap().text.contains("mistyped"));
}

#[test]
fn today_follows_the_zone() {
    let today = |zone: &str| after([Action::Today { zone: zone.into(), now: NOW }]).a.day.map(|day| day.to_string());
    assert_eq!(
        [today(""), today("asia/seoul"), today("nowhere")],
        [Some("2026-10-02".into()), Some("2026-10-03".into()), None]
    );
}

#[test]
fn comparing_starts_on_the_map_and_sliders_move_both_sides() {
    let mut state = after([
        Action::Fly(true),
        Action::Type(B, "9".into()),
        Action::Param(Param::Land, 20),
        Action::ShowDifference(true),
    ]);
    assert!(
        state.map
            && !state.flying
            && state.difference
            && state.sides().all(|side| side.code.params.get(Param::Land) == 20)
    );
    state.apply(Action::ShowBefore(true));
    assert_eq!(
        state.sides().map(|side| state.shown(side)).collect::<Vec<_>>(),
        [1234, 9].map(|seed| Code::new(Seed(seed), Preset::Island))
    );
    state.apply(Action::Type(B, " ".into()));
    assert!(state.b.is_none() && !state.difference);
}

#[test]
fn eight_worlds_are_kept_and_one_drag_counts_once() {
    let seeds = (1..=9).map(|seed| Action::Type(A, seed.to_string()));
    let state = after(seeds.chain((10..30).map(|land| Action::Param(Param::Land, land))));
    assert_eq!(state.recent.iter().map(|code| code.seed.0).collect::<Vec<_>>(), [9, 9, 8, 7, 6, 5, 4, 3]);
}

#[test]
fn the_verdict_comes_from_digests_and_going_back_keeps_them() {
    let mut model = Model::new(after([Action::Compare(true), Action::Type(B, "5".into())]), Backend::Reference);
    let codes: Vec<Code> = model.state.sides().map(|side| side.code).collect();
    assert_eq!(model.verdict(), None);
    // Different seeds whose data came out the same are equal.
    codes.iter().for_each(|code| model.learn_digest(*code, false, Digest(1)));
    model.refresh();
    assert_eq!(model.verdict(), Some(true));
    for (action, digest) in [(Action::Dice(A, 3), None), (Action::Revisit(codes[0]), Some(Digest(1)))] {
        model.state.apply(action);
        model.refresh();
        assert_eq!(model.shown[0].digest, digest);
    }
}

#[test]
fn a_link_brings_back_what_was_on_screen() {
    let mut random = Stream::from_state(51);
    let mut state = after([]);
    for _ in 0..2000 {
        let (side, on) = ([A, B][random.below(2) as usize], random.below(2) == 1);
        let actions = [
            Action::Type(side, ["<b>&=?", "🏝", "-1", "４２", "iso-1-54zsvp"][random.below(5) as usize].into()),
            Action::Dice(side, random.next_u32()),
            Action::Today { zone: "Asia/Seoul".into(), now: NOW - 86_400 * i64::from(random.below(99)) },
            Action::Preset(Preset::all().nth(random.below(5) as usize).unwrap()),
            Action::Param(Param::all().nth(random.below(11) as usize).unwrap(), 1 + random.below(2)),
            Action::ShowBefore(on),
            Action::Compare(on),
            Action::PreferGpu(side, on),
            Action::ShowMap(on),
        ];
        state.apply(actions[random.below(9) as usize].clone());
        let pairs: Vec<_> = describe(&state).into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let mut opened = after([Action::Dice(A, 5), Action::Pin(true)]);
        follow(&mut opened, &pairs, 0);
        let view = |state: &State| {
            (
                state.sides().map(|side| (state.shown(side), side.prefers_gpu)).collect::<Vec<_>>(),
                state.map,
                state.a.day,
            )
        };
        assert_eq!((view(&opened), &opened.notice), (view(&state), &None), "{pairs:?}");
    }
}

#[test]
fn a_link_wins_over_the_pin_and_its_bad_parts_are_reported() {
    assert_eq!(["", "utm_source=x", "seed=5", "SEED= 5 "].map(|query| linked(query).a.code.seed.0), [77, 77, 5, 5]);
    assert_eq!(describe(&linked("daily&tz=Asia/Seoul")), [("daily", "2026-10-03".into()), ("tz", "Asia/Seoul".into())]);
    let state = linked("seed=5&land=150&view=4d&preset=alpine&compare=iso-1-x");
    assert_eq!((state.a.code, &state.b), (Code::new(Seed(5), Preset::Alpine), &None));
    assert!(
        ["land must be", "unknown view", "mistyped"].iter().all(|part| state
            .notice
            .as_ref()
            .unwrap()
            .text
            .contains(part))
    );
    assert!(linked("seed=5&daily").notice.unwrap().text.contains("exclude"));
}

#[test]
fn settings_round_trip_and_damage_is_reported() {
    let settings = Settings { pinned: Some(Code::default()), quality: Some(Quality::Low) };
    let stored = r#"{"pinned":"iso-1-2kx667pw","quality":"low","version":1}"#;
    assert_eq!((settings.write().as_str(), Settings::read(Some(stored))), (stored, (settings, None)));
    let high = Settings { pinned: None, quality: Some(Quality::High) };
    assert_eq!(settings.updated(Settings::default(), high), Settings { pinned: settings.pinned, ..high });
    assert_eq!(Settings::read(None), (Settings::default(), None));
    for (text, cause) in
        [("", "damaged"), ("[1", "damaged"), (&stored.replace("2kx", "2ky"), "damaged"), (r#"{"version":2}"#, "newer")]
    {
        let (read, notice) = Settings::read(Some(text));
        assert!(read == Settings::default() && notice.unwrap().contains(cause), "{text}");
    }
}

#[test]
fn the_eye_stays_above_the_ground() {
    let (world, mut random) = (World::new(Seed(2), Preset::Alpine), Stream::from_state(52));
    let mut rig = Rig::default();
    for step in 0..3000 {
        let mut signed = || f64::from(random.below(2001)) / 1000.0 - 1.0;
        rig.set_flying(&world, step % 200 >= 100, 1.6);
        rig.turn(DVec2::new(signed(), signed()) * 0.1);
        rig.pan(&world, false, DVec2::new(signed(), signed()), 1.6);
        rig.zoom(&world, (signed() - 0.2).exp(), None);
        rig.fly(&world, DVec3::new(signed(), signed() - 1.0, 2.0));
        let eye = rig.eye(&world, 1.6);
        assert!(eye.y >= ground(&world, eye.x, eye.z).max(0.0) + 1.69, "{rig:?}");
    }
}

#[test]
fn zooming_holds_the_place_under_the_pointer_and_views_share_it() {
    let mut model = Model::new(after([Action::ShowMap(true)]), Backend::Reference);
    (model.area, model.adapter) = (Area { origin: [300, 0], size: [980, 800] }, Some("any".into()));
    let (pointer, middle) = (DVec2::new(930.0, 470.0), DVec2::new(790.0, 400.0));
    let before = model.probe(pointer);
    model.gesture(Gesture::Zoom(0.02, Some(pointer)));
    assert!(before.is_some() && model.probe(pointer) == before && model.probe(DVec2::new(10.0, 10.0)).is_none());

    let (focus, on_map) = (model.rig.focus, model.probe(middle));
    model.rig.pitch = -80.0;
    for action in [Action::ShowMap(false), Action::Fly(true), Action::ShowMap(true)] {
        model.state.apply(action);
        model.refresh();
    }
    assert!(on_map.is_some() && model.rig.focus.distance(focus) < 15.0, "{:?}", model.rig);
}

#[test]
fn two_fingers_pinch() {
    let mut input = Input::default();
    input.touch(1, DVec2::new(100.0, 100.0));
    assert_eq!(input.move_finger(1, DVec2::new(110.0, 100.0)), [Gesture::Drag(DVec2::new(10.0, 0.0))]);
    input.touch(2, DVec2::new(210.0, 100.0));
    assert_eq!(
        input.move_finger(2, DVec2::new(310.0, 100.0))[..2],
        [Gesture::Pan(DVec2::new(50.0, 0.0)), Gesture::Zoom(0.5, Some(DVec2::new(210.0, 100.0)))]
    );
}

#[test]
fn automatic_quality_settles_on_what_the_device_holds() {
    // Seconds a frame at full scale and medium quality, behind a 60 Hz sync.
    for (cost, expected) in [(0.002, (Quality::High, 1.0)), (0.024, (Quality::Medium, 0.8)), (1.0, (Quality::Low, 0.4))]
    {
        let (mut governor, mut frames_there) = (Governor::new(false), 0);
        for _ in 0..20_000 {
            let detail = governor.moving();
            let seconds: f64 = cost * detail.scale.powi(2) * [0.4, 1.0, 2.0][detail.quality as usize];
            governor.observe((seconds * 60.0).ceil() / 60.0);
            frames_there += usize::from((detail.quality, detail.scale) == expected);
        }
        assert!(frames_there > 19_600 && governor.resting().scale == 1.0, "{frames_there} at {expected:?}");
    }
}
