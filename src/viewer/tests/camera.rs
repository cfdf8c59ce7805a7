//! The camera, and the keys and fingers that move it.

use glam::{DVec2, DVec3};
use isoterra_render::tiles::bounds::ground;
use winit::keyboard::{Key, KeyCode, NamedKey};

use super::fresh;
use crate::{
    Backend, Cpu, Grid, Layer, Param, Preset, Seed, Stream, World,
    viewer::{
        action::Action,
        area::Area,
        devices::Display,
        home::{Framing, home},
        input::{Aim, Gesture, Input},
        keys::{
            Control::{Hold, Press},
            Motion, Shortcut, control,
        },
        model::Model,
        rig::Rig,
        surface::Surface,
    },
};

#[test]
fn the_eye_stays_above_the_ground() {
    let (world, mut random) = (World::new(Seed(2), Preset::Alpine), Stream::from_state(52));
    let (mut rig, surface) = (Rig::default(), Surface::new(&world));
    for step in 0..3000 {
        let mut signed = || f64::from(random.below(2001)) / 1000.0 - 1.0;
        rig.set_flying(&surface, step % 200 >= 100, 1.6);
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
    let mut model = Model::new(fresh().then([Action::ShowMap(true)]), Backend::Reference);
    (model.area, model.devices.display) = (Area { origin: [300, 0], size: [980, 800] }, Display::Gpu("any".into()));
    let (pointer, middle) = (DVec2::new(930.0, 470.0), DVec2::new(790.0, 400.0));
    let before = model.probe(Aim::Pixel(pointer));
    model.gesture(Gesture::Zoom(0.02, Some(pointer)));
    assert!(
        before.is_some()
            && model.probe(Aim::Pixel(pointer)) == before
            && model.probe(Aim::Pixel(DVec2::splat(10.0))).is_none()
    );

    let (focus, on_map) = (model.rig.focus, model.probe(Aim::Pixel(middle)));
    assert_eq!(model.probe(Aim::Middle), on_map);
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
    assert_eq!(input.aim, Aim::Pixel(DVec2::new(110.0, 100.0)));
    input.touch(2, DVec2::new(210.0, 100.0));
    assert_eq!(
        input.move_finger(2, DVec2::new(310.0, 100.0))[..2],
        [Gesture::Pan(DVec2::new(50.0, 0.0)), Gesture::Zoom(0.5, Some(DVec2::new(210.0, 100.0)))]
    );
}

#[test]
fn home_holds_all_the_land() {
    assert_eq!(home([&World::default()], Framing::Map), Rig::default());
    for (seed, preset) in [(1234, Preset::Island), (7, Preset::Classic), (9, Preset::Archipelago)] {
        let world = World::new(Seed(seed), preset.params().with(Param::Land, 99).unwrap());
        let half = home([&world], Framing::Map).span / 2.0;
        let grid = Grid::new(world.region(-half, -half, 2.0 * half, 2.0 * half).unwrap(), 200, 200).unwrap();
        let samples = Cpu::new().fill(&world, &grid, Layer::Samples);
        let is_land = |column: usize, row: usize| samples.as_samples().unwrap()[200 * row + column].height().is_land();
        let land_in_ring = |ring: usize| {
            (0..200).any(|at| [ring, 199 - ring].into_iter().any(|edge| is_land(at, edge) || is_land(edge, at)))
        };
        assert!(!land_in_ring(0) && land_in_ring(12), "{world:?} in {half} m");
    }
}

#[test]
fn home_follows_the_world_until_the_camera_is_moved() {
    let mut model = Model::new(fresh(), Backend::Reference);
    let mut span_at = |land, zoom: Option<f64>| {
        zoom.into_iter().for_each(|factor| model.gesture(Gesture::Zoom(factor, None)));
        model.state.apply(Action::Param(Param::Land, land));
        model.refresh();
        model.rig.span
    };
    let wide = span_at(99, None);
    assert!(wide > 20_000.0);
    assert_eq!(span_at(33, Some(0.5)), wide / 2.0);
}

#[test]
fn an_island_is_in_view_after_roaming_an_endless_world() {
    let mut model = Model::new(fresh().then([Action::Preset(Preset::Endless)]), Backend::Reference);
    (model.rig.focus, model.rig.span) = (DVec2::new(300_000.0, -90_000.0), 500.0);
    model.state.apply(Action::Preset(Preset::Island));
    model.refresh();
    assert_eq!(model.rig, Rig::default());
}

#[test]
fn keys_go_by_what_they_type_and_steering_by_place() {
    let typed = |text: &str| Key::Character(text.into());
    for (layout, place, key, expected) in [
        ("German", KeyCode::BracketRight, typed("+"), Some(Hold(Motion::ZoomIn))),
        ("German", KeyCode::Slash, typed("-"), Some(Hold(Motion::ZoomOut))),
        ("German", KeyCode::Minus, typed("ß"), None),
        ("German", KeyCode::BracketLeft, typed("ü"), None),
        ("German", KeyCode::Digit9, typed("]"), Some(Hold(Motion::SunOn))),
        ("French", KeyCode::Semicolon, typed("m"), Some(Press(Shortcut::Map))),
        ("French", KeyCode::KeyM, typed(","), None),
        ("French", KeyCode::KeyW, typed("z"), Some(Hold(Motion::Forward))),
        ("Colemak", KeyCode::KeyR, typed("p"), Some(Press(Shortcut::Dice))),
        ("US with Shift", KeyCode::KeyM, typed("M"), Some(Press(Shortcut::Map))),
        ("Russian", KeyCode::KeyM, typed("ь"), Some(Press(Shortcut::Map))),
        ("Korean", KeyCode::KeyF, Key::Named(NamedKey::Process), Some(Press(Shortcut::Fly))),
    ] {
        assert_eq!(control(place, &key), expected, "{key:?} in {layout}");
    }
}
