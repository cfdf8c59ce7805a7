//! Picking, walking, the map's marks and the camera in a link.

use glam::{DVec2, DVec3};
use isoterra_core::input::request::NamedWorld;
use isoterra_render::tiles::{
    bounds::ground,
    units::{place, position},
};

use super::{NOW, fresh};
use crate::{
    Backend, Cpu, Param, Stream, Stride, Walker,
    viewer::{
        action::{Action, Which},
        area::Area,
        devices::Display,
        input::{Aim, Gesture, Held, Input},
        link::Link,
        marks::MarkKind,
        model::{Embedding, Model},
        rig::Stance,
        state::State,
        viewpoint::Viewpoint,
        walk::stride,
    },
};

const FORWARD: Held =
    Held { travel: DVec3::Z, arrows: DVec2::ZERO, zoom: 0.0, sun: 0.0, stick: DVec2::ZERO, runs: true };

fn model_of(state: State) -> Model {
    let mut model = Model::new(state, Backend::Reference);
    (model.area, model.devices.display) = (Area { origin: [300, 0], size: [1000, 800] }, Display::Gpu("any".into()));
    model.refresh();
    model
}

fn seen_from(mut state: State, camera: &str) -> Model {
    state.viewpoint = Some(camera.parse().unwrap());
    model_of(state)
}

fn act(model: &mut Model, action: Action) {
    model.state.apply(action);
    model.refresh();
}

fn is_at_spawn(model: &Model) -> bool {
    let spawn = place(model.shown[0].world.spawn().unwrap());
    model.walk.is_some() && model.rig.focus.distance(spawn) < 3.0
}

#[test]
fn a_pick_lands_on_the_ground_or_the_water_under_the_pointer() {
    let (mut random, mut picks) = (Stream::from_state(3), 0);
    for camera in ["orbit_0_0_-12_-31_16384", "orbit_2000_-4300_40_-20_600", "fly_2000_-4300_200_-9_0"] {
        let mut model = seen_from(fresh(), camera);
        let mut errors: Vec<f64> = Vec::new();
        for _ in 0..100 {
            let pixel = DVec2::new(f64::from(310 + random.below(980)), f64::from(10 + random.below(780)));
            model.gesture(Gesture::Pick(pixel));
            errors.extend(model.marks(Aim::Nowhere).first().map(|mark| mark.pixel.distance(pixel)));
        }
        let close = errors.iter().filter(|pixels| **pixels < 2.0).count();
        assert!(close * 10 >= errors.len() * 9 && errors.iter().all(|pixels| *pixels < 10.0), "{camera}: {errors:?}");
        picks += errors.len();
    }
    assert!((200..300).contains(&picks), "{picks} are not sky");
}

#[test]
fn a_tap_picks_and_a_drag_or_a_pinch_does_not() {
    let (mut input, at) = (Input::default(), DVec2::splat(100.0));
    for (way, expected) in [(3.0, Some(Gesture::Pick(at))), (30.0, None)] {
        input.touch(1, at);
        input.move_finger(1, at + way);
        input.move_finger(1, at);
        assert_eq!(input.lift(1), expected);
    }
    input.touch(1, at);
    input.touch(2, 2.0 * at);
    assert_eq!([input.lift(2), input.lift(1)], [None, None]);
}

#[test]
fn a_walk_starts_at_the_spawn_or_the_pick_and_goes_on_where_it_ended() {
    let mut model = model_of(fresh());
    act(&mut model, Action::Walk(true));
    assert!(is_at_spawn(&model) && model.rig.pitch == 0.0);
    model.walk_on(FORWARD, 5.0);
    let reached = place(model.walk.as_ref().unwrap().position());
    for action in [Action::Walk(false), Action::Walk(true), Action::Param(Param::Moisture, 51), Action::ShowMap(true)] {
        act(&mut model, action);
        assert!(model.rig.focus.distance(reached) < 1.1 && model.walk.is_some() == model.state.mode.is_walking());
    }
    act(&mut model, Action::Dice(Which::A, 7));
    assert!(is_at_spawn(&model));

    let mut model = seen_from(fresh().then([Action::ShowMap(true)]), "orbit_2000_-4300_0_-30_16000");
    model.gesture(Gesture::Pick(DVec2::new(310.0, 10.0)));
    act(&mut model, Action::Walk(true));
    assert!(!model.state.mode.is_walking() && model.state.notice_text().contains("nowhere to stand"));
    act(&mut model, Action::ShowMap(true));
    model.gesture(Gesture::Pick(model.area.middle()));
    act(&mut model, Action::Walk(true));
    assert!(model.rig.focus.distance(DVec2::new(2000.0, -4300.0)) < 8.1 && !model.is_map());
    act(&mut model, Action::Fly(true));
    let Stance::Flight(eye) = model.rig.stance else { panic!("{:?}", model.rig) };
    assert!(model.walk.is_none() && eye.y < ground(&model.shown[0].world, eye.x, eye.z) + 2.5);
}

#[test]
fn a_walk_waits_for_the_rivers() {
    let mut model = model_of(fresh().then([Action::Rivers(true)]));
    act(&mut model, Action::Walk(true));
    assert!(model.state.mode.is_walking() && model.walk.is_none());
    Cpu::new().prepare(model.shown[0].whole());
    model.refresh();
    assert!(is_at_spawn(&model) && model.walk.unwrap().world().params().has_drainage());
}

#[test]
fn the_view_is_smooth_and_follows_the_walker_at_any_frame_rate() {
    for frames in [7, 60, 144] {
        let mut model = seen_from(fresh(), "walk_2000_-4300_90_0");
        let mut walker = Walker::new(&model.shown[0].surface.for_walkers, position(model.rig.focus)).unwrap();
        for _ in 0..2 * frames {
            let before = model.rig.focus;
            assert!(model.walk_on(FORWARD, 0.999 / f64::from(frames)));
            assert!(model.rig.focus.distance(before) < 5.0 / f64::from(frames));
        }
        assert!(model.walk_on(Held::default(), 0.1) && !model.walk_on(Held::default(), 0.1));
        (0..40).for_each(|_| _ = walker.step(Stride::new(90, 100).unwrap()));
        assert_eq!(position(model.rig.focus), walker.position());
    }
}

#[test]
fn keys_and_the_stick_give_a_heading_and_no_more_than_a_run() {
    let diagonal = Held { travel: DVec3::new(4.0, 0.0, 4.0), ..FORWARD };
    for (held, heading, pace) in [
        (Held { runs: false, ..FORWARD }, 10, 60),
        (diagonal, 55, 100),
        (Held { stick: DVec2::X, ..diagonal }, 78, 100),
        (Held { stick: DVec2::new(-0.3, 0.0), ..Held::default() }, 280, 30),
        (Held { arrows: DVec2::ONE, ..Held::default() }, 190, 60),
    ] {
        assert_eq!(Ok(stride(held, 10.0, false)), Stride::new(heading, pace), "{held:?}");
    }
}

#[test]
fn the_map_marks_the_spawn_and_has_a_true_scale() {
    for (extent, span, label, metres) in [(16_384, 16_000, "2 km", 2000), (5000, 300, "50 m", 50), (16, 1, "20 cm", 0)]
    {
        let state = fresh().then([Action::ShowMap(true), Action::Param(Param::Extent, extent)]);
        let world = crate::World::from(state.view.a.world.code);
        let (x, y) = world.position_metres(world.spawn().unwrap());
        let model = seen_from(state, &format!("orbit_{:.9}_{y:.9}_0_-30_{span}", x - f64::from(metres)));
        let (bar, marks) = (model.scale_bar().unwrap(), model.marks(Aim::Nowhere));
        let expected = model.area.middle() + DVec2::X * if metres == 0 { 0.0 } else { bar.pixels };
        assert_eq!((bar.label.as_str(), marks.len(), marks[0].kind), (label, 1, MarkKind::Spawn));
        assert!(marks[0].pixel.distance(expected) < 0.01, "{marks:?}");
    }
    let in_3d = model_of(fresh());
    assert!(in_3d.scale_bar().is_none() && in_3d.marks(Aim::Nowhere).is_empty());
}

#[test]
fn a_link_carries_the_camera() {
    assert_eq!(model_of(fresh()).viewpoint(), None);
    for camera in ["orbit_120.5_-40_348_-31.25_900", "fly_-7000_300_90_12_2500.75", "walk_2000_-4300_270_-5"] {
        let model = seen_from(fresh(), camera);
        assert_eq!(model.viewpoint().unwrap().to_string(), camera);
        assert_eq!(
            [model.state.mode.is_flying(), model.state.mode.is_walking()],
            ["fly", "walk"].map(|name| camera.starts_with(name))
        );
    }
    assert_eq!(" Walk, 1.50, \u{2212}2 ,+3,.5".parse::<Viewpoint>().unwrap().to_string(), "walk_1.5_-2_3_0.5");
    let far = seen_from(fresh(), "orbit_999999999999_0_-725_400_-1").viewpoint().unwrap();
    assert!(far.place.x < 20_000.0 && (far.heading, far.pitch) == (355.0, -1.0), "{far}");

    for bad in
        ["", "walk", "walk_1_2_3", "walk_1_2_3_4_5", "fly_1_2_3_4", "run_1_2_3_4", "walk_1_2_3_NaN", "walk_1_2_3_1e9"]
    {
        let pairs = [("Camera", bad), ("seed", "7")].map(|(key, value)| (key.into(), value.into()));
        let (link, mut state) = (Link::read(&pairs, &NamedWorld::default(), &[], NOW), fresh());
        link.open(&mut state, &Default::default());
        assert_eq!((state.viewpoint, state.view.a.world.code.seed.0), (None, 7));
        assert!(state.notice_text().contains("a camera is walk_X_Y"), "{bad}");
    }
}

fn embedded(camera: &str) -> Model {
    let mut model = model_of(fresh());
    model.embedding = Some(Embedding::default());
    model.look_from(camera.parse().unwrap());
    model
}

#[test]
fn an_embedded_walk_runs_and_is_recorded_so_that_it_can_be_retraced() {
    let spawn = place(crate::World::default().spawn().unwrap());
    let camera = format!("walk_{}_{}_90_0", spawn.x, spawn.y);
    let (mut model, mut reloaded) = (embedded(&camera), embedded(&camera));
    for _ in 0..30 {
        model.walk_on(Held { runs: false, ..FORWARD }, 0.07);
    }
    let record = model.walk.as_ref().and_then(|walk| walk.record.as_ref()).unwrap();
    assert!(record.trail.len() > 40 && record.log.strides().all(|stride| stride.pace() == Stride::FULL_PACE));
    let replayed = record.log.replay(&model.shown[0].surface.for_walkers).unwrap();
    assert_eq!(record.trail.last(), Some(&replayed.position()));

    assert!(reloaded.retrace(b"damaged").is_err());
    reloaded.retrace(&record.log.to_bytes()).unwrap();
    assert_eq!(reloaded.walk.unwrap().record.unwrap().trail, record.trail);
}

#[test]
fn an_embedding_page_finds_its_places_where_they_are_picked() {
    for is_map in [true, false] {
        let mut model = embedded("orbit_500_-3000_40_-50_6000");
        act(&mut model, Action::ShowMap(is_map));
        model.set_span(2000.0);
        let pixel = DVec2::new(950.0, 520.0);
        model.gesture(Gesture::Pick(pixel));
        model.embedding = Some(Embedding { places: vec![model.picked_metres().unwrap().truncate()] });
        assert!(model.place_pixels().next().flatten().unwrap().distance(pixel) < 2.0, "{is_map}");
    }
}

#[test]
fn a_walker_goes_to_a_tapped_place_until_it_is_steered() {
    let mut model = seen_from(fresh().then([Action::ShowMap(true)]), "orbit_2000_-4300_0_-30_300");
    model.gesture(Gesture::Pick(model.area.middle()));
    for action in [Action::Walk(true), Action::ShowMap(true)] {
        act(&mut model, action);
    }
    let (pixel, at_rest) = (model.area.middle() + DVec2::new(90.0, -60.0), Held { travel: DVec3::ZERO, ..FORWARD });
    let (_, goal) = model.place_under(pixel).unwrap();
    let left = |model: &Model| place(model.walk.as_ref().unwrap().position()).distance(goal);
    model.gesture(Gesture::Pick(pixel));
    assert!(left(&model) > 5.0 && model.shows_barriers() && model.walk.as_ref().unwrap().has_route());
    (0..600).for_each(|_| _ = model.walk_on(at_rest, 0.1));
    assert!(left(&model) < 2.0 && !model.walk.as_ref().unwrap().has_route(), "{} m", left(&model));

    model.gesture(Gesture::Pick(pixel));
    model.walk_on(FORWARD, 0.1);
    assert!(!model.walk.unwrap().has_route());
}
