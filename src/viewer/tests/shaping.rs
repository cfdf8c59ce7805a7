//! Brushes, and what undoes them.

use glam::DVec2;

use super::fresh;
use crate::{
    Backend, Code, Cpu, Definition, Edit, Height, Position, Preset, World,
    viewer::{
        action::{Action, Which},
        area::Area,
        input::{Gesture, Input},
        model::Model,
        shaping::brush::Tool,
    },
};

/// The map in a view of 1,024 pixels a side, each of 16 m, with a brush in hand.
fn with_brush(tool: Tool, preset: Preset) -> Model {
    let state = fresh().then([Action::Preset(preset), Action::ShowMap(true), Action::Brush(Some(tool))]);
    let mut model = Model::new(state, Backend::Cpu(Cpu::new()));
    (model.area, model.rig.span) = (Area { origin: [0; 2], size: [1024; 2] }, 16_384.0);
    model
}

impl Model {
    pub(super) fn drag(&mut self, pixels: impl IntoIterator<Item = (i32, i32)>) {
        for (x, y) in pixels {
            self.gesture(Gesture::Stroke(DVec2::new(x.into(), y.into())));
            self.refresh();
        }
    }

    pub(super) fn lift(&mut self) {
        self.gesture(Gesture::EndStroke { is_kept: true });
        self.refresh();
    }

    pub(super) fn after(&mut self, action: Action) -> &World {
        self.state.apply(action);
        self.refresh();
        &self.shown[0].world
    }
}

pub(super) fn file_of(metres: i32) -> Definition {
    let edit = Edit::Raise { at: Position::default(), radius: 999, by: Height(4096 * metres) };
    World::default().with_edits([edit]).unwrap().definition().clone()
}

#[test]
fn the_ground_changes_under_a_stroke_which_is_one_step_to_undo() {
    let (mut model, plain, middle) = (with_brush(Tool::Raise, Preset::Island), World::default(), Position::default());
    model.drag([(512, 512)]);
    assert!(
        (plain.metres(model.shown[0].world.height(middle)) - plain.metres(plain.height(middle)) - 40.0).abs() < 0.1
    );
    model.drag([(560, 512)]);
    model.lift();
    let raised = model.shown[0].world.clone();
    assert_eq!(raised.edits().len(), 6);
    assert_eq!(model.after(Action::Undo), &plain);
    assert_eq!(model.after(Action::Redo), &raised);
    assert_eq!(model.after(Action::ShowEdits(false)), &plain);
    model.after(Action::ShowEdits(true));
    assert_eq!(model.after(Action::ClearEdits), &plain);
    assert_eq!(model.after(Action::Undo), &raised);

    // They stay through a change of parameters, and wait while another seed is shown.
    assert_eq!(model.after(Action::Preset(Preset::Alpine)).edits(), raised.edits());
    assert!(model.after(Action::Dice(Which::A, 7)).edits().is_empty());
    assert_eq!(model.after(Action::Revisit(Code::new(plain.seed(), Preset::Alpine))).edits(), raised.edits());
    assert_eq!(model.after(Action::Undo), &raised);
}

#[test]
fn a_pad_has_one_level_and_a_path_bends_only_where_the_hand_did() {
    let mut model = with_brush(Tool::Flatten, Preset::Island);
    model.drag([(512, 512), (530, 520)]);
    model.lift();
    let world = &model.shown[0].world;
    assert_eq!(world.height(Position::default()), world.height(world.position(280.0, 125.0).unwrap()));

    model.after(Action::Brush(Some(Tool::Path)));
    model.drag((0..100).map(|step| (400 + step, 400 + step % 3)).chain((0..100).map(|step| (500, 400 + step))));
    model.lift();
    let Some(Edit::Path { points, .. }) = model.shown[0].world.edits().last() else { panic!("no path") };
    assert_eq!(points.len(), 3, "{points:?}");
}

#[test]
fn the_old_water_stays_on_screen_until_the_new_has_been_found() {
    let mut model = with_brush(Tool::Lower, Preset::Wild);
    Cpu::new().prepare(model.shown[0].whole());
    model.refresh();
    let before = model.shown[0].world.clone();
    model.drag([(512, 300)]);
    let (shown, at) = (model.shown[0].clone(), before.position(0.0, -3392.0).unwrap());
    assert!(shown.pending.is_some() && shown.world.is_prepared() && shown.world.rivers() == before.rivers());
    assert!(shown.world.height(at) < before.height(at));

    model.lift();
    Cpu::new().prepare(shown.whole());
    model.refresh();
    let (after, far) = (&model.shown[0].world, [[0, 500_000], [100_000, 600_000]]);
    assert!(
        model.progress().is_none()
            && after.cache_key() != shown.world.cache_key()
            && after.cache_key_within(far) == before.cache_key_within(far)
    );
}

#[test]
fn a_second_finger_takes_a_stroke_back_unless_the_first_has_drawn() {
    let (mut input, at) = (Input::default(), DVec2::splat(100.0));
    input.has_brush = true;
    for (travel, is_kept) in [(2.0, false), (50.0, true)] {
        assert_eq!(input.touch(1, at), Some(Gesture::Stroke(at)));
        assert_eq!(input.move_finger(1, at + travel), [Gesture::Stroke(at + travel)]);
        assert_eq!(input.touch(2, 3.0 * at), Some(Gesture::EndStroke { is_kept }));
        assert_eq!((input.lift(1), input.lift(2)), (None, None));
    }
}

#[test]
fn edits_that_are_out_of_sight_are_saved_and_are_not_undone() {
    let state =
        fresh().then([Action::OpenFile(String::new(), file_of(1).into()), Action::ShowEdits(false), Action::Undo]);
    assert!(state.definition().edits.is_empty() && state.whole_definition() == file_of(1));
}

#[test]
fn a_files_strokes_are_undone_whole() {
    let (mut model, mut counts) = (with_brush(Tool::Raise, Preset::Island), vec![0]);
    for (tool, row) in [(Tool::Raise, 400), (Tool::Raise, 410), (Tool::Path, 420), (Tool::Flatten, 430)] {
        model.after(Action::Brush(Some(tool)));
        model.drag([(400, row), (433, row + 7), (470, row - 20)]);
        model.lift();
        counts.push(model.state.definition().edits.len());
    }
    let mut state = fresh().then([Action::OpenFile(String::new(), model.state.definition().into())]);
    assert!(counts[4] > 40);
    for count in counts.into_iter().rev().skip(1) {
        state.apply(Action::Undo);
        assert_eq!(state.definition().edits.len(), count);
    }
    assert!(!state.can_undo());
}

#[test]
fn outlines_roads_and_digs_are_drawn_with_the_options_that_they_take() {
    let mut model = with_brush(Tool::Outline, Preset::Island);
    for action in [Action::BrushEdge(5), Action::BrushKeeps(true)] {
        model.after(action);
    }
    let side =
        |(x, y): (i32, i32), (east, south): (i32, i32)| (0..20).map(move |step| (x + east * step, y + south * step));
    model.drag(side((640, 240), (1, 0)).chain(side((660, 240), (0, 1))).chain(side((660, 260), (-1, 0))));
    model.lift();
    let world = model.shown[0].world.clone();
    let [a, b] = [[2100.0, -4300.0], [2300.0, -4100.0]].map(|[x, y]| world.height(world.position(x, y).unwrap()));
    assert!(a == b && matches!(world.edits()[0].plain(), Edit::Pad { .. }), "{:?}", world.edits());
    assert!(world.edits()[0].options().keep && world.edits()[0].options().edge.is_some());

    model.after(Action::Brush(Some(Tool::Road)));
    model.drag([(650, 250), (640, 230), (630, 225)]);
    model.lift();
    assert_eq!(model.shown[0].whole().roads().len(), 1);

    let paved = model.after(Action::Brush(Some(Tool::Dig))).clone();
    model.drag([(655, 245)]);
    model.lift();
    let digs: Vec<Edit> = model.shown[0].whole().digs().cloned().collect();
    let [Edit::Dig { at, .. }] = digs[..] else { panic!("{digs:?}") };
    assert!(model.shown[0].whole().height(at) < paved.height(at));
    assert!(model.after(Action::Undo).digs().next().is_none());
}
