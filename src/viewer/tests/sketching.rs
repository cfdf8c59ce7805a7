//! Drawing a sketch, and keeping worlds that have images.

use super::{
    fresh,
    store::{Memory, address},
};
use crate::{
    Backend, Cpu, Definition, Image, Recipe, Seed, World,
    viewer::{
        action::{Action, Which},
        area::Area,
        labels,
        model::Model,
        opening::Dropped,
        shaping::{brush::Tool, sketch::Pen},
        state::State,
        writing::Writing,
    },
};

/// A new sketch on the map, in a view of 1,024 pixels a side, each of 16 m.
fn sketching(state: State) -> Model {
    let mut model = Model::new(state.then([Action::ShowMap(true), Action::NewSketch]), Backend::Cpu(Cpu::new()));
    (model.area, model.rig.span) = (Area { origin: [0; 2], size: [1024; 2] }, 16_384.0);
    model
}

impl Model {
    fn draw(&mut self, pen: Pen, pixels: [(i32, i32); 2]) {
        self.state.apply(Action::Brush(Some(Tool::Pen(pen))));
        self.drag(pixels);
        self.lift();
    }

    fn metres_at(&self, x: f64, y: f64) -> f64 {
        let world = &self.shown[0].world;
        world.metres(world.height(world.position(x, y).unwrap()))
    }
}

fn images(storage: &Memory) -> usize {
    storage.texts.borrow().keys().filter(|name| name.starts_with("image-")).count()
}

fn imported(top: f64) -> Definition {
    let image = Image::from_metres(2, 2, [1.0, 2.0, 3.0, top]).unwrap();
    Definition::from_recipe(Seed(1), &Recipe::heightmap().with_image("ground", &image).unwrap()).unwrap()
}

#[test]
fn each_pen_changes_the_ground_under_it_and_is_one_step_to_undo() {
    let mut model = sketching(fresh());
    assert!(model.metres_at(0.0, 0.0) < -100.0);
    model.drag([(300, 512), (700, 512)]);
    assert!(model.metres_at(0.0, 0.0) > 0.0 && model.state.kept().is_none(), "it shows before the pen is lifted");
    model.lift();
    let land = model.metres_at(0.0, 0.0);
    assert!(model.metres_at(0.0, 1100.0) > 0.0 && model.metres_at(0.0, 1900.0) < 0.0);
    model.draw(Pen::Mountain, [(400, 512), (600, 512)]);
    let mountain = model.metres_at(0.0, 0.0);
    model.draw(Pen::Valley, [(512, 300), (512, 700)]);
    let valley = model.metres_at(0.0, 0.0);
    assert!(mountain > land + 200.0 && valley > 0.0 && valley < mountain / 3.0, "{land}, {mountain}, {valley}");
    assert!(model.metres_at(0.0, 2600.0) < 0.0, "a valley makes no land");
    model.draw(Pen::Sea, [(512, 512), (513, 512)]);
    assert!(model.metres_at(0.0, 0.0) < 0.0);
    // Sea on sea is no step.
    model.draw(Pen::Sea, [(50, 50), (60, 50)]);
    for expected in [valley, mountain, land] {
        model.after(Action::Undo);
        assert_eq!(model.metres_at(0.0, 0.0), expected);
    }
}

#[test]
fn a_stroke_compiles_no_shader() {
    let mut model = sketching(fresh());
    let wgsl = |model: &Model| {
        let world = model.shown[0].world.with_water_settings(None);
        crate::Shader::new(&world, world.whole_region(), 0).wgsl().to_owned()
    };
    let blank = wgsl(&model);
    for pen in [Pen::Land, Pen::Mountain] {
        model.draw(pen, [(300, 512), (700, 512)]);
        assert!(wgsl(&model) == blank);
    }
}

#[test]
fn a_sketch_outlasts_a_reload_a_slider_and_another_window() {
    let storage = Memory::default();
    let mut first = sketching(storage.bare());
    assert_eq!(storage.reload(&first.state).definition(), first.state.definition());
    first.draw(Pen::Land, [(300, 512), (700, 512)]);
    storage.act(&mut first.state, [Action::Set("peaks".into(), "2".into()), Action::Release]);
    first.draw(Pen::Mountain, [(400, 512), (600, 512)]);
    first.state.sync_worlds(&storage);
    let again = storage.reload(&first.state);
    assert_eq!((again.definition(), again.notice_text()), (first.state.definition(), ""));
    assert_eq!(storage.bare().definition(), first.state.definition());
    assert_eq!(storage.open(&address(&again), &Default::default()).view.a.kept, again.view.a.kept);
    assert!(labels::left_out_of_link(&again).unwrap().contains("image"));
    assert!(Memory::default().open(&address(&again), &Default::default()).notice_text().contains("world's file"));

    let mut second = Model::new(again.then([Action::ShowMap(true)]), Backend::Cpu(Cpu::new()));
    (second.area, second.rig) = (first.area, first.rig);
    second.draw(Pen::Land, [(200, 200), (210, 200)]);
    first.draw(Pen::Land, [(800, 800), (810, 800)]);
    for model in [&mut second, &mut first] {
        model.state.sync_worlds(&storage);
        model.refresh();
    }
    assert!(first.metres_at(-5000.0, -5000.0) > 0.0 && first.metres_at(4600.0, 4600.0) > 0.0);
    // Another seed draws the same sketch.
    assert!(first.after(Action::Dice(Which::A, 5)).definition().images().eq(storage.bare().definition().images()));
}

#[test]
fn an_image_is_stored_once_and_goes_with_the_last_world_that_has_it() {
    let (storage, world) = (Memory::default(), imported(4.0));
    let mut state = storage.bare();
    let files = [world.clone(), world.with_seed(Seed(2))].map(|world| Action::OpenFile("a".into(), world.into()));
    storage.act(&mut state, files);
    assert_eq!(
        (images(&storage), World::from(&storage.reload(&state).definition()).id()),
        (1, world.with_seed(Seed(2)).id())
    );

    // A text that drops the image leaves its world in the list.
    storage.act(&mut state, [Action::Write(Writing { text: "height = 5 m".into(), number: 1, is_forced: false })]);
    let keys: Vec<_> = state.worlds.all().filter(|kept| kept.definition().has_images()).map(|kept| kept.key).collect();
    assert_eq!(keys.len(), 2);
    for (key, left) in keys.into_iter().zip([1, 0]) {
        storage.act(&mut state, [Action::Delete(key), Action::Erase(key)]);
        assert_eq!(images(&storage), left);
    }
}

#[test]
fn a_world_waits_for_an_image_that_is_damaged_or_on_its_way() {
    let storage = Memory::default();
    storage.act(&mut storage.bare(), [Action::OpenFile("a".into(), imported(9.0).into())]);
    let (name, text) = storage.texts.borrow_mut().pop_first().unwrap();
    storage.texts.borrow_mut().insert(name.clone(), text.replacen('"', "\"AAAA", 1));
    let mut other = storage.bare();
    assert_eq!((other.worlds.listed().len(), other.unreadable_worlds()), (0, 1));
    storage.texts.borrow_mut().insert(name, text);
    other.sync_worlds(&storage);
    assert_eq!((other.worlds.listed()[0].definition(), other.unreadable_worlds()), (&imported(9.0), 0));
}

#[test]
fn the_stored_sketch_is_drawn_again_with_its_bits() {
    let storage = Memory::default();
    *storage.texts.borrow_mut() =
        serde_json::from_str(include_str!("../../../tests/release/my-sketch-1.json")).unwrap();
    assert_eq!(
        storage.bare().worlds.listed()[0].definition().id().to_string(),
        "2d2325fd9e78ca35e54ce996a131a9dcf705a0eef927f74e4b882052e347a540"
    );
}

#[test]
fn a_dropped_file_is_heights_a_sketch_or_a_world() {
    let open =
        |name: &str, bytes: &[u8]| Dropped { name: name.into(), bytes: bytes.into(), beside: Vec::new() }.open(Seed(1));
    let (heights, description) = open("a.asc", b"ncols 2 nrows 2 cellsize 50 1 2 3 4").unwrap();
    assert!(heights.recipe().unwrap().size() == Some(50) && description.unwrap().ends_with("open as heights"));
    let spot: Vec<u8> = (0..81).map(|index| if index == 40 { 255 } else { 0 }).collect();
    let picture = isoterra_formats::png::encode((9, 9), isoterra_formats::png::Pixels::Grey8, &spot).unwrap();
    assert_eq!(open("a.png", &picture).unwrap().0.recipe().unwrap().template_name(), Some("sketch"));
    assert_eq!(open("download", &crate::WorldFile::from(heights.clone()).to_bytes()).unwrap(), (heights, None));
    assert!(open("a.jpg", b"\xff\xd8\xff").unwrap_err().contains("JPEG"));
}
