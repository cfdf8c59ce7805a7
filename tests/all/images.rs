//! Images in recipes: their spline, their filters, every backend's bits, and the `.isoworld` that holds them.

use std::fs;

use isoterra::{
    Backend, Cpu, Ecosystem, Grid, Image, ImageError, InputError, Layer, Life, Position, Recipe, Region, Seed, Shader,
    World, WorldFile,
};
use isoterra_core::image::{distances, plane::Plane};

use crate::support::{GPU, agree, cpu_backends, gpus_for_long_work, heights, repository, sweep};

crate::tests![
    the_spline_meets_each_sample_and_never_leaves_the_range_of_its_cell,
    the_spline_keeps_a_plane_flat_and_has_no_crease_at_a_cell_s_edge,
    an_image_s_slope_is_that_of_its_heights,
    greys_and_metres_stand_for_what_the_statement_says,
    contours_and_blurs_are_in_true_metres,
    distances_are_the_least_over_all_samples,
    a_void_is_filled_from_its_surroundings,
    images_agree_on_every_backend: GPU,
    #[slow]
    the_largest_images_agree_across_the_gpu_s_pages: GPU,
    a_sketch_keeps_its_coast_and_has_its_peak_on_its_ridge,
    mistakes_with_images_are_named,
    an_isoworld_holds_all_of_a_world_and_notices_any_damage,
    the_stored_isoworld_opens_with_its_bits,
    a_life_s_save_holds_its_images,
];

fn metres(columns: u32, rows: u32, height: impl Fn(f64, f64) -> f64) -> Image {
    Image::from_metres(
        columns,
        rows,
        (0..columns * rows).map(|at| height((at % columns).into(), (at / columns).into())),
    )
    .unwrap()
}

fn greys(side: u32, grey: impl Fn(f64, f64) -> f64) -> Image {
    let place = |index: u32| f64::from(index) / f64::from(side - 1) - 0.5;
    Image::from_greys(side, side, (0..side * side).map(|at| grey(place(at % side), place(at / side)))).unwrap()
}

fn world(text: &str, images: &[&Image]) -> World {
    let recipe: Recipe = text.parse().unwrap();
    let bound =
        recipe.images().zip(images).fold(recipe.clone(), |it, ((name, _), image)| it.with_image(name, image).unwrap());
    World::from_recipe(Seed(7), &bound).unwrap()
}

fn at(world: &World, x: f64, y: f64) -> f64 {
    world.metres(world.height(world.position(x, y).unwrap()))
}

/// Samples that leap between the deepest sea, the highest peak, 0 and anything between.
fn wild_image(seed: u32, columns: u32, rows: u32) -> Image {
    let mut random = Seed(seed).stream(0);
    let mut value =
        move || [-11_000.0, 9000.0, 0.0, 0.0, f64::from(random.below(9000)) / 7.0][random.below(5) as usize];
    Image::from_metres(columns, rows, std::iter::repeat_with(&mut value).take((columns * rows) as usize)).unwrap()
}

fn the_spline_meets_each_sample_and_never_leaves_the_range_of_its_cell() {
    for seed in 0..sweep(6, 200) {
        let image = wild_image(seed, 9, 9);
        let world = world("size = 256 m; image ground; height = ground", &[&image]);
        let (found, samples) = (heights(&world, &world.whole_grid(129, 129).unwrap()), &image.plane().samples);
        for (index, height) in found.iter().enumerate() {
            let [columns, rows] = [index % 129, index / 129].map(|line| [line / 16, line.div_ceil(16)]);
            let corners = rows.map(|row| columns.map(|column| samples[9 * row + column])).concat();
            let (least, most) = (corners.iter().min().unwrap(), corners.iter().max().unwrap());
            assert!((least..=most).contains(&height), "seed {seed}, sample {index}: {height} among {corners:?}");
        }
    }
}

fn the_spline_keeps_a_plane_flat_and_has_no_crease_at_a_cell_s_edge() {
    let text = "size = 1024 m; image ground; height = ground";
    let plane = world(text, &[&metres(17, 17, |x, y| 100.0 + 8.0 * x - 3.0 * y)]);
    for (x, y) in [(-400.3, 17.9), (3.1, -250.7), (333.3, 444.4)] {
        assert!((at(&plane, x, y) - (140.0 + x / 8.0 - 3.0 * y / 64.0)).abs() < 0.002);
    }
    // Bilinear patches would bend by up to 0.4 here.
    let hills = world(text, &[&metres(17, 17, |x, y| 20.0 * (1.1 * x).sin() * (0.7 * y + 0.3 * x).cos())]);
    for (edge, along) in
        (-7..=7).flat_map(|edge| (-9..9).map(move |along| (64.0 * f64::from(edge), 47.3 * f64::from(along))))
    {
        let bend =
            |height: &dyn Fn(f64) -> f64| (height(edge + 0.25) - 2.0 * height(edge) + height(edge - 0.25)).abs() / 0.25;
        assert!(bend(&|x| at(&hills, x, along)).max(bend(&|y| at(&hills, along, y))) < 0.012, "{edge}, {along}");
    }
}

fn an_image_s_slope_is_that_of_its_heights() {
    let hills = metres(33, 17, |x, y| 200.0 + 30.0 * (0.5 * x).sin() * (0.4 * y).cos());
    let picture = greys(33, |x, y| 0.5 + 0.4 * (9.0 * x).sin() * (7.0 * y).cos());
    for (image, value) in [
        (&hills, "a"),
        (&picture, "a"),
        (&hills, "read(a, at: turn(here, 30 deg), blur: 90 m)"),
        (&hills, "inside(a, 205 m)"),
    ] {
        let of = |result: &str| {
            world(&format!("size = 1 km; image a in 0 m .. 80 m; let g = {value}; height = {result}"), &[image])
        };
        let (ground, east, south) = (of("g"), of("100 m * gradient(g).x"), of("100 m * gradient(g).y"));
        for (x, y) in [(-310.0, 101.0), (12.5, -77.0), (205.0, 166.0)] {
            let rise = |dx: f64, dy: f64| 100.0 * (at(&ground, x + dx, y + dy) - at(&ground, x - dx, y - dy));
            assert!(
                (at(&east, x, y) - rise(0.5, 0.0)).abs() < 0.8 && (at(&south, x, y) - rise(0.0, 0.5)).abs() < 0.8,
                "{value}"
            );
        }
    }
}

fn greys_and_metres_stand_for_what_the_statement_says() {
    let (ramp, slope) = (greys(5, |x, _| x + 0.5), metres(5, 3, |x, _| 5000.0 + 100.0 * x));
    let ends = |text: &str, images: &[&Image]| {
        let world = world(&format!("size = 400 m; {text}"), images);
        [-200.0, 0.0, 200.0].map(|x| at(&world, x, 0.0))
    };
    assert_eq!(ends("image a; height = a", &[&ramp]), [0.0, 500.0, 1000.0]);
    assert_eq!(ends("image a in 80 m .. -20 m; height = a", &[&ramp]), [80.0, 30.0, -20.0]);
    // `heights` has been widened to hold it.
    assert_eq!(ends("image a in 0 m .. 1 m; height = a", &[&slope]), [5000.0, 5200.0, 5400.0]);
    assert_eq!(ends("image a in 0 .. 1; height = 8 m * a", &[&slope]), [0.0, 4.0, 8.0]);
    assert_eq!(ends("image a; height = highest(a) - lowest(a) + spacing(a)", &[&slope]), [500.0; 3]);
    // Every image covers the rectangle of the first.
    assert_eq!(ends("image a; image b; height = beyond(at: (x, 130 m)) + spacing(b)", &[&slope, &ramp]), [130.0; 3]);

    let tall = Recipe::heightmap().with_image("ground", &ramp).unwrap().with([("high", "8 km")]).unwrap();
    assert_eq!(at(&World::from_recipe(Seed(1), &tall).unwrap(), 2048.0, 0.0), 8000.0);
}

fn contours_and_blurs_are_in_true_metres() {
    // One image is larger than the filters' own grid.
    for side in [129, sweep(129, 2500)] {
        let disc = greys(side, |x, y| (f64::from(side) * (0.25 - x.hypot(y)) + 0.5).clamp(0.0, 1.0));
        let of = |value: &str| {
            world(&format!("size = 2 km; heights = -1 km .. 1 km; image a in 0 .. 1; height = {value}"), &[&disc])
        };
        let (inside, blurred) = (of("inside(a, above: 0.5)"), of("100 m * read(a, blur: 150 m)"));
        for (radius, angle) in [(200.0, 0.3), (490.0, 0.8), (530.0, 2.0), (900.0, 4.0)] {
            let found = at(&inside, radius * f64::cos(angle), radius * f64::sin(angle));
            assert!((found - (500.0 - radius)).abs() < 8.0, "{found} at {radius}");
        }
        let profile = [300.0, 450.0, 500.0, 550.0, 700.0].map(|x| at(&blurred, x, 0.0).round());
        assert!(profile[0] == 100.0 && profile[4] == 0.0 && (45.0..=50.0).contains(&profile[2]), "{profile:?}");
        assert!((75.0..90.0).contains(&profile[1]) && (10.0..25.0).contains(&profile[3]), "{profile:?}");
    }
}

fn distances_are_the_least_over_all_samples() {
    for seed in 0..40 {
        let mut random = Seed(seed).stream(1);
        let (columns, rows, cell) = (
            2 + random.below(14) as usize,
            2 + random.below(14) as usize,
            [0; 2].map(|_| 1 + random.below(900) as i32),
        );
        let mut gap = || if random.below(9) == 0 { random.below(500) as i32 } else { i32::MAX };
        let gaps: Vec<i32> = (0..columns * rows).map(|_| gap()).collect();
        let mut plane = Plane { columns, rows, samples: gaps.clone() };
        distances(&mut plane, cell);
        for (own, found) in plane.samples.iter().enumerate() {
            let way = |(other, gap): (usize, &i32)| {
                let [x, y] = [(own % columns).abs_diff(other % columns), (own / columns).abs_diff(other / columns)];
                (x as f64 * f64::from(cell[0])).hypot(y as f64 * f64::from(cell[1])).hypot((*gap).into())
            };
            let least = gaps.iter().enumerate().map(way).fold(f64::from(1 << 25), f64::min);
            assert!((least - f64::from(*found)).abs() <= 2.0, "seed {seed}: {found} for {least}");
        }
    }
}

fn a_void_is_filled_from_its_surroundings() {
    let slope = |x: f64, y: f64| 2000.0 + 6.0 * x + 2.0 * y;
    let holed = metres(101, 101, |x, y| if (x - 40.0).hypot(y - 55.0) < 25.0 { f64::NAN } else { slope(x, y) });
    let whole = metres(101, 101, slope);
    let errors =
        holed.plane().samples.iter().zip(&whole.plane().samples).map(|(found, true_one)| found.abs_diff(*true_one));
    // The ground rises by 316 m across the void.
    assert!(errors.max().unwrap() < 12 * 4096);
    assert_eq!(Image::from_metres(2, 2, [f64::NAN; 4]), Err(ImageError::Empty));
}

const EVERY_READ: &str = "size = 3 km
    image ground in -40 m .. 300 m
    image woods in 0 .. 1
    let bent = read(ground, at: warp(by: 400 m, cell: 90 m, octaves: 1))
    height = 0.4 * bent + 0.3 * ground + 0.1 * inside(woods, 0.5) + 20 m * read(woods, at: (y, x), blur: 200 m)
    moisture = woods
    temperature = 0.5
    forest = woods";

fn images_agree_on_every_backend() {
    let (cpus, gpus) = (cpu_backends(), gpus_for_long_work());
    for seed in 0..sweep(3, 40) {
        let mut random = Seed(seed).stream(3);
        let [columns, rows] = [0; 2].map(|_| 2 + random.below(4 << (3 * (seed % 3))));
        let woods = greys(40, |x, y| 0.5 + 0.6 * (f64::from(9 + seed) * x).sin() * (11.0 * y).cos());
        let ground = if seed % 2 == 0 { wild_image(seed, columns, rows) } else { greys(columns, |x, y| x * y + 0.3) };
        let world = world(EVERY_READ, &[&ground, &woods]);
        for (corner, width) in [(-230_001, 460_003), (random.below(90_000) as i32, 900), (Position::LIMIT - 5000, 5000)]
        {
            let region = Region { corner: Position { x: corner, y: -corner.abs() }, width, height: width };
            for layer in [Layer::Samples, Layer::Height, Layer::Forest].into_iter().take(sweep(1, 3) as usize) {
                agree(&[&cpus[..], &gpus].concat(), &world, &Grid::new(region, 37, 70).unwrap(), layer);
            }
        }
    }
}

fn the_largest_images_agree_across_the_gpu_s_pages() {
    let ground = metres(8193, 8193, |x, y| (x * 7.0 + y * 13.0) % 911.0);
    let world = world(EVERY_READ, &[&ground, &greys(4097, |x, y| (40.0 * x * y).sin().abs())]);
    assert!(Shader::new(&world, world.whole_region(), 0).bindings().all(|binding| binding.bytes.len() <= 128 << 20));
    // The first page ends in the middle row, and the second in the last but one.
    for y in [-100, 191_800] {
        let region = Region { corner: Position { x: -192_000, y }, width: 384_000, height: 200 };
        agree(
            &[cpu_backends(), gpus_for_long_work()].concat(),
            &world,
            &Grid::new(region, 257, 9).unwrap(),
            Layer::Samples,
        );
    }
}

/// Grey land in the shape of a crescent, with a white line along it.
fn crescent(x: f64, y: f64) -> f64 {
    let is_land = x.hypot(y) < 0.39 && (x - 0.19).hypot(y + 0.08) > 0.26;
    if (x.hypot(y) - 0.26).abs() < 0.02 && x < -0.05 { 1.0 } else { 0.35 * f64::from(is_land) }
}

fn a_sketch_keeps_its_coast_and_has_its_peak_on_its_ridge() {
    let recipe = Recipe::sketch().with_image("drawing", &greys(256, crescent)).unwrap();
    assert!(recipe.warnings().is_empty() && Recipe::heightmap().warnings().is_empty());
    for seed in 0..sweep(2, 20) {
        let world = World::from_recipe(Seed(seed), &recipe).unwrap();
        let world = if sweep(0, 1) == 0 { world.with_water_settings(None) } else { world };
        let found = heights(&world, &world.whole_grid(129, 129).unwrap());
        let place = |index: usize| [index % 129, index / 129].map(|line| line as f64 / 128.0 - 0.5);
        let is_drawn = |index: usize| crescent(place(index)[0], place(index)[1]) > 0.0;
        let astray = (0..found.len()).filter(|index| is_drawn(*index) != (found[*index] >= 0)).count();
        let land = (0..found.len()).filter(|index| is_drawn(*index)).count();
        assert!(astray > 0 && astray * 100 < 9 * land, "seed {seed}: {astray} of {land}");
        let [x, y] = place((0..found.len()).max_by_key(|index| found[*index]).unwrap());
        assert!((x.hypot(y) - 0.26).abs() < 0.05 && x < 0.0, "seed {seed}: the peak is at {x}, {y}");
    }
}

fn mistakes_with_images_are_named() {
    for (text, expected) in [
        ("image a = \"a.png\"; height = a", ""),
        ("image a: number; height = a", "image woods in 0 .. 1"),
        ("image a; height = a(here)", "read(a, at:"),
        ("image a; height = read(2 * a)", "with nothing done to it"),
        ("image a in 0 m .. x; height = a", "the same everywhere"),
        ("image a in 0 .. 1; height = inside(a, 3 m)", "compared"),
        ("image a; height = read(a, blur: x)", "`blur` must be the same everywhere"),
        ("image height", "the recipe's result"),
        ("image a; image a; height = a", "given twice"),
    ] {
        let error = Recipe::new(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
    let blurs: String = (1..=9).map(|radius| format!(" + read(a, blur: {radius} m)")).collect();
    assert!(Recipe::new(&format!("image a; height = a{blurs}")).unwrap_err().to_string().contains("at most 8"));
    let unbound = World::from_recipe(Seed(1), &Recipe::sketch()).unwrap_err();
    assert!(unbound.to_string().contains("--image drawing=FILE"));
    let misspelt = Recipe::sketch().with_image("drawign", &greys(2, |_, _| 0.0)).unwrap_err();
    assert!(misspelt.to_string().contains("did you mean `drawing`"));
    assert!(matches!(Image::from_metres(9000, 9000, []), Err(ImageError::Size { .. })));
    assert!(matches!(Image::from_metres(2, 2, [0.0; 5]), Err(ImageError::Length { .. })));
    assert!(matches!(
        Image::from_metres(2, 2, [0.0, 0.0, 0.0, -32_768.0]),
        Err(ImageError::Height { column: 1, row: 1, .. })
    ));
}

fn an_isoworld_holds_all_of_a_world_and_notices_any_damage() {
    let images =
        [wild_image(1, 7, 5), metres(7, 5, |x, y| x * y), metres(3, 3, |_, _| 12.5), greys(9, |x, y| x * y + 0.25)];
    let worlds = images.each_ref().map(|image| {
        let edit = r#"[{ "kind": "raise", "at": [5, 2], "radius": 40, "by": 3 }]"#;
        world("image a; image b; height = a + b", &[image, &images[1]]).with_json_edits(edit).unwrap()
    });
    for (index, world) in worlds.iter().enumerate() {
        let again = World::from_bytes(&world.to_file().to_bytes()).unwrap();
        assert_eq!((again.id(), Cpu::new().digest(&again)), (world.id(), Cpu::new().digest(world)));
        assert!(worlds[..index].iter().all(|other| other.id() != world.id() && other.code() != world.code()));
        // Neither its text nor its code passes for it.
        assert_eq!(World::from_file(&world.to_file().to_string()), Err(ImageError::NotInText.into()));
        assert!(World::from_code(&world.code().to_string()).is_err());
    }
    let (file, bytes) = (worlds[0].to_file(), worlds[0].to_file().to_bytes());
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(WorldFile::from_bytes(&damaged).ok().is_none_or(|found| found == file), "byte {place}");
        assert!(WorldFile::from_bytes(&bytes[..place]).is_err());
    }
}

fn the_stored_isoworld_opens_with_its_bits() {
    let world = World::from_bytes(&fs::read(repository("tests/release/valley-2.isoworld")).unwrap()).unwrap();
    let digest = pollster::block_on(Backend::Reference.digest(&world)).unwrap();
    assert_eq!(
        [world.id().to_string(), digest.to_string()],
        ["169c0435775f3968ada88b9e7b4ee43e149a29e9c0ae2730cd0d4c578bad7bc1", "7687fb81b9f23109"]
    );
    let newer = fs::read(repository("tests/release/newer.isoworld")).unwrap();
    assert!(matches!(World::from_bytes(&newer), Err(InputError::NewerWorldFile { .. })));
}

fn a_life_s_save_holds_its_images() {
    let dome = metres(9, 9, |x, y| 90.0 - 25.0 * (x - 4.0).hypot(y - 4.0));
    let world = world("size = 2 km; image ground; height = ground", &[&dome]);
    let life = Life::new(&world, 1_790_953_200).unwrap();
    assert_eq!(Life::from_bytes(&life.to_bytes()).unwrap().ecosystem().world(), &world);
    assert_eq!(Ecosystem::from_bytes(&life.ecosystem().to_bytes()).unwrap().digest(), life.ecosystem().digest());
}
