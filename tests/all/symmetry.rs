//! Symmetry and wrapping: that they are exact in every layer and on every backend, and leave no seam.

use std::collections::HashSet;

use isoterra::{
    Backend, Cpu, Edit, Grid, Height, Image, Layer, Mouth, Object, Position, Recipe, Region, Scatter, Seed, Stream,
    World, hash2,
};
use isoterra_core::world::{reference, stages::Want};
use pollster::block_on;

use crate::{
    edits::{METRE, UP},
    support::{GPU, agree, cpu_backends, fill, gpus_for_long_work, heights, square, sweep},
};

crate::tests![
    every_layer_of_scalars_has_the_symmetry,
    every_backend_folds_alike: GPU,
    a_point_is_its_sample_of_a_grid_with_its_current_turned,
    objects_map_onto_objects_and_keep_their_spacing,
    no_seam_has_a_step_or_a_crease_and_the_centre_is_not_flat,
    rivers_run_downhill_and_on_across_the_seams,
    an_edit_is_repeated_unless_it_is_made_once,
    a_wrapped_map_has_equal_edges_and_slopes,
    what_cannot_be_folded_is_refused_with_the_reason,
];

pub const SYMMETRIES: [&str; 4] = ["mirror", "mirror4", "turn2", "turn4"];

/// Nothing about it has any symmetry of its own.
const LOPSIDED: &str = "size = 500 m
    image hills
    let ground = 14 m + 22 m * fbm(cell: 170 m, at: warp(by: 30 m, cell: 200 m)) + 0.03 * x - 0.02 * y + 0.1 * hills
    height = ground
    moisture = 0.55 + 0.3 * fbm(cell: 90 m)
    sand = max(sand, smoothstep(20 m, 24 m, ground))
    layer ore = 0.5 + fbm(cell: 50 m)
    biome heath when fbm(cell: 70 m) > 0.3, colour: #805080, speed: 0.6
    scatter cairn every 19 m when ore > 0.3, size: 1 m .. 3 m
    start base at (-150 m, 20 m), radius: 14 m
    resource gold every 4 m around base, count: 5, distance: 9 m";

const EDITS: &str = r#"[
    { "kind": "raise", "at": [60, 90], "radius": 50, "by": 9, "erode": true },
    { "kind": "raise", "at": [-8, -120], "radius": 30, "by": -6 },
    { "kind": "flatten", "outline": [[-90, -70], [-60, -80], [-50, -40]], "height": 15, "edge": 5 },
    { "kind": "path", "points": [[-40, 160], [50, 130], [70, 190]], "width": 4 },
    { "kind": "dig", "at": [-1, 70], "radius": 6, "by": -2 }
]"#;
const ONCE: &str = r#"[
    { "kind": "flatten", "at": [4, -200], "radius": 12, "height": 20, "once": true },
    { "kind": "path", "points": [[-200, -10], [-190, 30]], "width": 3, "once": true },
    { "kind": "dig", "at": [-100, 2], "radius": 7, "by": 3, "once": true }
]"#;

fn lopsided(seed: u32, set: &[(&str, &str)]) -> World {
    let hills = Image::from_metres(9, 9, (0..81).map(|index| f64::from(hash2(index, 0, 0) % 100))).unwrap();
    let recipe = Recipe::new(LOPSIDED).unwrap().with_image("hills", &hills).unwrap();
    World::from_recipe(Seed(seed), &recipe.with([("size", "500 m")].iter().chain(set).copied()).unwrap()).unwrap()
}

/// With an image, water and edits.
pub fn whole(seed: u32, symmetry: &str) -> World {
    lopsided(seed, &[("symmetry", symmetry), ("rivers", "100"), ("age", "30")]).with_json_edits(EDITS).unwrap()
}

type Move = fn(i32, i32) -> (i32, i32);

/// The moves of a symmetry, written out afresh.
pub fn moves(symmetry: &str) -> Vec<Move> {
    match symmetry {
        "mirror" => vec![|x, y| (-x, y)],
        "mirror4" => vec![|x, y| (-x, y), |x, y| (x, -y)],
        "turn2" => vec![|x, y| (-x, -y)],
        _turn4 => vec![|x, y| (-y, x)],
    }
}

pub fn moved(at: Position, by: Move) -> Position {
    let (x, y) = by(at.x, at.y);
    Position { x, y }
}

fn layers(world: &World) -> impl Iterator<Item = Layer> {
    Layer::all().chain([world.layer("ore").unwrap(), Layer::OwnColour])
}

fn every_layer_of_scalars_has_the_symmetry() {
    for (seed, symmetry) in (0..sweep(4, 24)).zip(SYMMETRIES.into_iter().cycle()) {
        let world = whole(seed, symmetry);
        // At 1,025 samples every other one falls half way between two steps. Uneven parts are never copied.
        for (side, first) in [(1025, 450), (96, 0)] {
            let grid = world.whole_grid(side, side).unwrap().window(first..side - first, first..side - first).unwrap();
            let (count, last) = (grid.width() as i32, grid.width() as i32 - 1);
            for layer in layers(&world).filter(|layer| !matches!(layer, Layer::Map | Layer::Normal)) {
                let mut bytes = Vec::new();
                for rows in [0..7, 7..grid.height()] {
                    let parts = [0..5, 5..grid.width()].map(|columns| grid.window(columns, rows.clone()).unwrap());
                    let [west, east] = parts.map(|part| Cpu::new().fill(&world, &part, layer));
                    let [west, east] = [&west, &east].map(|it| it.bytes().chunks(it.bytes().len() / rows.len()));
                    bytes.extend(west.zip(east).flat_map(|(west, east)| [west, east].concat()));
                }
                assert!(bytes == Cpu::new().fill(&world, &grid, layer).bytes(), "{symmetry} {layer}");
                let values: Vec<&[u8]> = bytes.chunks(layer.bytes_per_sample()).collect();
                for (index, by) in
                    (0..count * count).flat_map(|index| moves(symmetry).into_iter().map(move |by| (index, by)))
                {
                    let (x, y) = by(2 * (index % count) - last, 2 * (index / count) - last);
                    let image = (y + last) / 2 * count + (x + last) / 2;
                    assert_eq!(values[index as usize], values[image as usize], "{symmetry} {layer} {side} {index}");
                }
                assert!(first > 0 || values.iter().any(|value| *value != values[0]), "{symmetry} {layer} is blank");
            }
        }
    }
}

fn folded_worlds() -> Vec<World> {
    let wrapped = [[("wrap", "xy"), ("symmetry", "none")], [("wrap", "x"), ("symmetry", "turn2")]];
    let others = [[("wrap", "xy"), ("symmetry", "turn4")], [("wrap", "xy"), ("symmetry", "mirror")]];
    let wrapped = wrapped.iter().chain(&others).map(|set| lopsided(5, set).with_json_edits(EDITS).unwrap());
    SYMMETRIES
        .map(|symmetry| whole(9, symmetry))
        .into_iter()
        .chain(wrapped)
        .map(|it| it.with_json_edits(ONCE).unwrap())
        .collect()
}

fn every_backend_folds_alike() {
    let backends = [cpu_backends(), gpus_for_long_work()].concat();
    // The short run has a mirror and `turn4` with water, and a wrap without.
    for world in folded_worlds().into_iter().step_by(sweep(3, 1) as usize) {
        // The first has samples on every seam, and the last is at the limit of positions.
        let grids = [
            square(-36_000, -36_000, 2000, 37),
            square(-3001, -29_003, 157, 35),
            square(-Position::LIMIT, 7, 9_001, 9),
        ];
        let (ore, fresh) = (world.layer("ore").unwrap(), || world.with_water_settings(world.stages.water_settings));
        let layers = [Layer::Samples, Layer::Paint, Layer::Passable, Layer::Fbm, Layer::Map, Layer::Slope, ore];
        for layer in layers.into_iter().take(sweep(4, 7) as usize) {
            grids.iter().for_each(|grid| agree(&backends, &world, grid, layer));
        }
        let region = world.region(-170.0, -60.0, 260.0, 130.0).unwrap();
        let objects = |backend: &Backend| block_on(backend.objects(&world, region).collect()).unwrap();
        let (expected, reference) = (objects(&Backend::Reference), fresh());
        block_on(Backend::Reference.prepare(&reference)).unwrap();
        for backend in &backends {
            assert!(objects(backend) == expected, "{backend}, {world:?}");
            let own = fresh();
            block_on(backend.prepare(&own)).unwrap();
            assert!(own.stages.hydrology() == reference.stages.hydrology(), "{backend}, {world:?}");
        }
    }
}

fn a_point_is_its_sample_of_a_grid_with_its_current_turned() {
    let world = whole(3, "turn4");
    let grid = world.whole_grid(61, 61).unwrap();
    let spots = [Cpu::new().spots(&world, &grid, Want::Cover), reference::spots(&world, &grid, Want::Cover)];
    for index in 0..61 * 61 {
        let own = format!("{:?}", world.evaluate(grid.position(index % 61, index / 61), Want::Cover));
        assert!(spots.iter().all(|spots| format!("{:?}", spots[index as usize]) == own), "{index}");
    }
    for river in world.rivers().iter().filter(|river| river.points.len() > 12).take(8) {
        let [from, to] = [8, 9].map(|index| river.points[index].position);
        let [_, _, east, south] =
            world.evaluate(from, Want::Nothing).course.to_le_bytes().map(|byte| i32::from(byte as i8));
        assert!(east * (to.x - from.x) + south * (to.y - from.y) > 0, "{from:?}");
    }
}

/// Asserts that no two of one scatter are nearer than its spacing.
fn assert_spaced(world: &World, objects: &[Object]) {
    for (index, own) in objects.iter().enumerate() {
        let spacing = own.scatter.map_or(448, |index| world.scatters()[usize::from(index)].spacing);
        for other in objects[..index].iter().filter(|other| other.scatter == own.scatter) {
            let [east, south] = [own.position.x - other.position.x, own.position.y - other.position.y].map(i64::from);
            assert!(
                east * east + south * south >= i64::from(spacing).pow(2) && own.id != other.id,
                "{own:?} {other:?}"
            );
        }
    }
}

fn objects_map_onto_objects_and_keep_their_spacing() {
    for symmetry in SYMMETRIES {
        let world = whole(11, symmetry);
        let region = Region { corner: Position { x: -22_000, y: -22_000 }, width: 44_001, height: 44_001 };
        let objects = Cpu::new().objects(&world, region).unwrap();
        let looks = |it: &Object, at: Position, yaw: u16| (at, yaw, it.kind, it.scatter, it.height, it.centimetres);
        let all: HashSet<_> = objects.iter().map(|it| looks(it, it.position, it.yaw)).collect();
        let places: Vec<_> = Scatter::new(&world, 12.0, 1).unwrap().places(region).collect();
        for by in moves(symmetry) {
            for object in &objects {
                let (sine, cosine) = f64::from(object.yaw).to_radians().sin_cos();
                let (east, south) = by((sine * 1e6) as i32, (-cosine * 1e6) as i32);
                let yaw = (f64::from(east).atan2(-f64::from(south)).to_degrees().round() + 360.0) as u16 % 360;
                assert!(all.contains(&looks(object, moved(object.position, by), yaw)), "{symmetry} {object:?}");
            }
            let rolls: HashSet<_> = places.iter().map(|place| (place.position, place.roll)).collect();
            assert!(places.iter().all(|place| rolls.contains(&(moved(place.position, by), place.roll))));
        }
        assert_spaced(&world, &objects);
        let count = |name: &str| objects.iter().filter(|it| world.object_name(it) == name).count();
        assert!(
            objects.len() > 100 && count("cairn") > 10 && places.len() > 100,
            "{symmetry} {} {}",
            objects.len(),
            count("cairn")
        );
        assert_eq!(count("gold"), 5 * world.starts().len(), "{symmetry}");
        for object in objects.iter().step_by(17) {
            let scatter = object.scatter.map_or(0, |index| index + 1);
            let cell = world.object_lattice(scatter).cell_at([object.position.x, object.position.y]);
            assert_eq!(world.object_in(scatter, cell), Some(*object));
        }
    }
}

/// The median size of the second differences of the heights across a line at some x, over a quarter of a metre.
fn bend_at(world: &World, x: i32) -> f64 {
    let region = Region { corner: Position { x: x - 32, y: -30_011 }, width: 64, height: 60_000 };
    let rows = heights(world, &Grid::new(region, 3, 601).unwrap());
    let mut bends: Vec<i32> = rows.chunks(3).map(|row| (row[0] - 2 * row[1] + row[2]).abs()).collect();
    (*bends.select_nth_unstable(300).1).into()
}

fn no_seam_has_a_step_or_a_crease_and_the_centre_is_not_flat() {
    let relief = |world: &World| {
        let all = heights(world, &square(0, 0, 200, 33));
        f64::from(all.iter().max().unwrap() - all.iter().min().unwrap())
    };
    let settings = SYMMETRIES.map(|symmetry| ("symmetry", symmetry, 0)).into_iter().chain([("wrap", "xy", 32_000)]);
    for (name, value, seam) in settings {
        let [mut on, mut beside, mut own, mut plain] = [0.0; 4];
        for seed in 0..sweep(4, 40) {
            let water = if seam == 0 && seed % 2 == 0 { "60" } else { "0" };
            let [world, unfolded] =
                [value, "none"].map(|value| lopsided(seed, &[(name, value), ("rivers", water), ("age", water)]));
            (on, beside) = (on + bend_at(&world, seam), beside + bend_at(&world, seam + 6000));
            (own, plain) = (own + relief(&world), plain + relief(&unfolded));
        }
        assert!(on < 2.0 * beside, "{value}: the ground bends by {on} on the seam, and {beside} beside it");
        assert!(own > 0.6 * plain, "{value}: the centre's relief is {own}, and {plain} without it");
    }
}

fn rivers_run_downhill_and_on_across_the_seams() {
    let rolling =
        Recipe::new("size = 1 km; rivers = 100; age = 40; height = 40 m + 20 m * fbm(cell: 400 m) - 0.07 * distance()")
            .unwrap();
    for symmetry in SYMMETRIES {
        let (mut crossings, mut points, mut dry) = (0, 0, 0);
        for seed in 0..sweep(5, 40) {
            let world = World::from_recipe(Seed(seed), &rolling.with([("symmetry", symmetry)]).unwrap()).unwrap();
            let rivers = world.rivers();
            let all: HashSet<_> =
                rivers.iter().flat_map(|river| &river.points).map(|it| (it.position, it.level)).collect();
            for river in &rivers {
                for pair in river.points.windows(2) {
                    assert!(pair[1].level <= pair[0].level);
                    assert!(
                        moves(symmetry).iter().all(|by| all.contains(&(moved(pair[0].position, *by), pair[0].level)))
                    );
                    crossings += {
                        let [from, to] = [0, 1].map(|end| pair[end].position);
                        usize::from(from.x ^ to.x < 0 || (symmetry.ends_with('4') && from.y ^ to.y < 0))
                    };
                }
                // The water that a sample finds is the river's own, on both sides of a seam.
                for point in
                    river.points[4.min(river.points.len())..].iter().filter(|it| it.position.x.abs() < 20 * METRE)
                {
                    points += 1;
                    dry += usize::from(world.water(point.position).is_none_or(|it| (it.0 - point.level.0).abs() > UP));
                }
                let last = river.points.last().unwrap().position;
                assert!(river.mouth == Mouth::Edge || world.water(last).is_some(), "{symmetry} {seed} {last:?}");
            }
        }
        assert!(
            crossings > 0 && 50 * dry <= points,
            "{symmetry}: {crossings} crossings, and {dry} of {points} points dry"
        );
    }
}

fn an_edit_is_repeated_unless_it_is_made_once() {
    let mut random = Stream::from_state(1);
    for symmetry in SYMMETRIES {
        let plain = lopsided(2, &[("symmetry", symmetry)]);
        let rise = |world: &World, at: Position| world.height(at).0 - plain.height(at).0;
        for _ in 0..sweep(6, 100) {
            let [x, y] = [(); 2].map(|()| (8 + random.below(80) as i32) * METRE * (1 - 2 * random.below(2) as i32));
            let (at, radius, by) = (Position { x, y }, 800, Height(2 * UP));
            for edit in [Edit::Raise { at, radius, by }, Edit::Dig { at, radius, by }] {
                let [repeated, once] = [edit.clone(), edit.once()].map(|edit| plain.with_edits([edit]).unwrap());
                for image in plain.images(at) {
                    let region = [-900, 900].map(|way| [image.x + way, image.y + way]);
                    assert!(rise(&repeated, image) > 19 * UP / 10, "{symmetry} {image:?}");
                    assert_eq!(rise(&once, image), if image == at { rise(&repeated, at) } else { 0 });
                    assert!(repeated.cache_key_within(region) != plain.cache_key_within(region));
                    assert!(image != at || once.cache_key_within(region) != plain.cache_key_within(region));
                }
                assert_eq!(World::from_bytes(&once.to_file().to_bytes()).unwrap(), once);
                assert!(once.id() != repeated.id() && once.code() != repeated.code());
            }
        }
        let centre = Position::default();
        assert_eq!(
            rise(&plain.with_edits([Edit::Raise { at: centre, radius: 999, by: Height(UP) }]).unwrap(), centre),
            UP
        );
        // One that is made once crosses a seam whole.
        let pad = Edit::Flatten { at: Position { x: 100, y: 9000 }, radius: 1500, height: Height(33 * UP) }.once();
        assert!(
            heights(&plain.with_edits([pad]).unwrap(), &square(-900, 8000, 100, 21)).iter().all(|it| *it == 33 * UP)
        );
    }
}

fn a_wrapped_map_has_equal_edges_and_slopes() {
    let across = r#"[{ "kind": "raise", "at": [250, 30], "radius": 40, "by": 8 }, { "kind": "dig", "at": [9, -251], "radius": 9, "by": -2 }]"#;
    for (wrap, symmetry, size) in [("x", "none", 500), ("xy", "none", 509), ("xy", "turn4", 500), ("xy", "mirror", 500)]
    {
        let plain = lopsided(6, &[("wrap", wrap), ("symmetry", symmetry), ("size", &size.to_string())]);
        let (world, period) = (plain.with_json_edits(across).unwrap(), size * METRE);
        let grid = world.whole_grid(1025, 1025).unwrap();
        for layer in layers(&world) {
            let line =
                |columns, rows| fill(&Backend::Cpu(Cpu::new()), &world, &grid.window(columns, rows).unwrap(), layer);
            assert!(line(0..1, 0..1025).bytes() == line(1024..1025, 0..1025).bytes(), "{wrap} {layer}");
            let are_equal = line(0..1025, 0..1).bytes() == line(0..1025, 1024..1025).bytes();
            assert!(if wrap == "xy" { are_equal } else { layer != Layer::Height || !are_equal }, "{wrap} {layer}");
        }
        let at = world.position(-240.0, 30.0).unwrap();
        assert!(world.height(at).0 > plain.height(at).0 + UP);
        assert_eq!(world.normal(at), world.normal(Position { x: at.x + 1000 * period, ..at }));

        let corner = |east: i32| {
            let corner = Position { x: period / 2 - 9000 + east * period, y: period / 2 - 9000 };
            Cpu::new().objects(&world, Region { corner, width: 18_000, height: 18_000 }).unwrap()
        };
        let shifted = |east: i32| -> HashSet<_> {
            corner(east).iter().map(|it| (it.position.x - east * period, it.position.y, it.kind, it.yaw)).collect()
        };
        assert_spaced(&world, &corner(0));
        assert!(shifted(0).len() > 20 && shifted(0) == shifted(-1) && shifted(0) == shifted(77), "{wrap} {symmetry}");
    }
}

fn what_cannot_be_folded_is_refused_with_the_reason() {
    for (lines, reason) in [
        ("wrap = x; rivers = 10", "with `wrap`, `rivers` and `age` must be 0"),
        ("age = 5; wrap = xy", "with `wrap`, `rivers` and `age` must be 0"),
        ("size = endless; symmetry = mirror", "give it a `size`"),
        ("symmetry = turn4; wrap = x", "`wrap` must be `xy`"),
        ("symmetry = turn3", "`turn2` or `turn4`"),
        ("start a at (x, 0 m)", "must be the same everywhere"),
        ("start a at (9 km, 0 m)", "outside the world"),
        ("start a at 5 m", "must be a point"),
        ("start a at (5, 5)", "two lengths"),
        ("start at (5 m, 5 m)", "the start's name"),
        ("start a at (5 m, 5 m), when copies > 2", "no comma"),
        ("start a at (5 m, 5 m), radius: 5", "must be a length"),
        ("resource gold every 5 m, count: 3", "`around` a point"),
    ] {
        let error = Recipe::new(&format!("height = 5 m; {lines}")).unwrap_err().to_string();
        assert!(error.contains(reason), "{lines}: {error}");
    }
    let hill = |x, radius| Edit::Raise { at: Position { x, y: 0 }, radius, by: Height(UP) };
    let (turned, wrapped) = (lopsided(0, &[("symmetry", "turn2")]), lopsided(0, &[("wrap", "x")]));
    assert!(
        turned.with_edits([hill(0, 99).once().eroded()]).is_err() && turned.with_edits([hill(1 << 27, 99)]).is_err()
    );
    assert!(wrapped.with_edits([hill(0, 600 * 128)]).is_err() && wrapped.with_edits([hill(0, 400 * 128)]).is_ok());
}
