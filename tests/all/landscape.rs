//! The renderer, offscreen.

use glam::{DMat4, DVec3, Mat4};
use isoterra::{
    Backend, Cpu, Gpu, GpuError, Layer, Preset, Recipe, Seed, Stream, World,
    render::{Camera, Offscreen, Quality, Renderer, Scene, Scenery, Shading, Stats},
    wgpu,
};
use isoterra_gpu::sources::Sources;
use isoterra_render::lists::{LIST_DEEP_SEA, LIST_MIRRORED_GROUND, LIST_SEA, LIST_SKIRTS, LIST_SPRAY};
use pollster::block_on;

use crate::support::{Folder, GPU, Need, Picture, adapters, fill, gpus, reports_memory, sweep};

crate::tests![
    #[slow]
    no_background_shows_through_the_ground: GPU,
    #[slow]
    the_deep_sea_has_no_cracks: GPU,
    water_covers_every_chunk_off_a_coast: GPU,
    the_ground_is_listed_in_one_order_from_near_to_far: GPU,
    beside_the_cpu_the_gpu_makes_its_own_tiles: GPU,
    every_adapter_draws_much_the_same_picture: GPU,
    the_finest_tiles_equal_the_reference: GPU,
    #[slow]
    the_view_far_out_is_as_steady_as_at_the_origin: GPU,
    #[slow]
    going_back_to_one_of_eight_worlds_generates_nothing: GPU,
    #[slow]
    memory_stays_flat_over_a_long_flight_and_many_seeds: [Need::MemoryReport],
    the_same_world_comes_back_after_the_device_is_destroyed: GPU,
    #[slow]
    a_picture_with_no_budget_is_complete_after_any_other: GPU,
    whole_turns_of_the_camera_and_the_sun_change_nothing: GPU,
    a_float_target_gets_linear_colour: GPU,
    render_draws_one_picture_from_gpu_and_cpu_tiles: GPU,
    the_frame_benchmark_reports_its_figures: GPU,
];

const SIZE: [u32; 2] = [320, 200];
const ASPECT: f64 = 1.6;

struct Studio {
    renderer: Renderer,
    picture: Offscreen,
}

impl Studio {
    fn new(gpu: &Gpu) -> Self {
        let renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba8Unorm);
        Self { picture: Offscreen::new(&renderer, SIZE, false), renderer }
    }

    fn shoot(&mut self, scene: &Scene<'_>) -> (Stats, Vec<u8>) {
        (self.renderer.draw(scene, &self.picture.target()), block_on(self.picture.read()).unwrap())
    }
}

fn standing(world: &World, [east, south]: [f64; 2], above: f64, heading: f64, pitch: f64) -> Camera {
    Camera::looking(Camera::eye_above(world, east, south, above), heading, pitch, ASPECT, 0.1)
}

fn difference(a: &[u8], b: &[u8]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// The pixels of background whose ray passes well into the ground, or reaches shallow water.
fn holes(world: &World, camera: &Camera, pixels: &[u8]) -> Vec<usize> {
    let inverse: DMat4 = Mat4::from_cols_array_2d(&camera.view_projection).as_dmat4().inverse();
    let is_hole = |index: usize| {
        let ndc = |at: usize, size: u32| (at as f64 + 0.5) / f64::from(size) * 2.0 - 1.0;
        let ray = inverse
            .project_point3(DVec3::new(
                ndc(index % SIZE[0] as usize, SIZE[0]),
                -ndc(index / SIZE[0] as usize, SIZE[1]),
                1.0,
            ))
            .normalize();
        let distance = camera.eye[1] / -ray.y;
        let end = DVec3::from(camera.eye) + ray * distance;
        // A ray that would meet sea level within what is drawn must have met something.
        (0.0..50_000.0).contains(&distance)
            && world.metres(world.height(world.position(end.x, end.z).unwrap())) > -100.0
    };
    let background = |index: usize| pixels[4 * index..][..3] == [255, 0, 255];
    // Ground has no overhangs, so in a level view no sky lies straight below it.
    let (width, is_level) = (SIZE[0] as usize, camera.view_projection[1][3] == 0.0);
    let under_ground =
        |index: usize| is_level && (width..width * SIZE[1] as usize / 2).contains(&index) && !background(index - width);
    (0..pixels.len() / 4).filter(|index| background(*index) && (is_hole(*index) || under_ground(*index))).collect()
}

fn no_background_shows_through_the_ground() {
    // SwiftShader loses a pixel or two where it clips slivers at the picture's side, wherever that
    // falls on the ground. So it draws only if nothing else can.
    let gpu = gpus().iter().min_by_key(|gpu| gpu.name().contains("SwiftShader")).unwrap();
    let (mut studio, backend, mut random) = (Studio::new(gpu), Backend::Cpu(Cpu::new()), Stream::from_state(61));
    let worlds = [(2, Preset::Alpine), (3, Preset::Endless), (4, Preset::Archipelago)]
        .map(|(seed, preset)| World::new(Seed(seed), preset));
    for round in 0..sweep(36, 120) as usize {
        let world = &worlds[round % 3];
        let mut next = |scale: f64| f64::from(random.below(10_000)) / 1e4 * scale;
        let place = [next(10_000.0) - 5000.0, next(10_000.0) - 5000.0];
        let pitch = if round % 2 == 0 { 0.0 } else { -next(90.0) };
        let camera = standing(world, place, 3.0 + next(8.5).exp(), next(360.0), pitch);
        let mut scene = Scene::new(world, &backend, camera);
        // The sky shows under a tree's crown, as it never does under the ground.
        scene.scenery = Scenery::NONE;
        (scene.shading, scene.quality) =
            (Shading::LoudBackground, [Quality::Low, Quality::Medium, Quality::High][round / 3 % 3]);
        // Twice while tiles are missing, as in a fast flight, and then complete.
        for budget in [Some(9), Some(23), None] {
            scene.tile_budget = budget;
            let (stats, pixels) = studio.shoot(&scene);
            assert!(budget.is_some() || stats.settled);
            assert_eq!(holes(world, &camera, &pixels), [0; 0], "{scene:?}");
        }
    }
    let all_background = [255, 0, 255, 255].repeat((SIZE[0] * SIZE[1]) as usize);
    assert!(holes(&worlds[0], &standing(&worlds[0], [0.0; 2], 50.0, 0.0, -30.0), &all_background).len() > 10_000);
}

/// A crack is far thinner than a pixel, so it takes large pictures to catch one.
fn the_deep_sea_has_no_cracks() {
    const WIDTH: usize = 1920;
    let (world, backend) = (World::new(Seed(4), Preset::Archipelago), Backend::Cpu(Cpu::new()));
    let Studio { renderer, .. } = Studio::new(&gpus()[0]);
    let mut studio = Studio { picture: Offscreen::new(&renderer, [WIDTH as u32, 1200], false), renderer };
    let mut random = Stream::from_state(62);
    for round in 0..24 {
        let place = [(); 2].map(|()| f64::from(random.below(15_000)) - 7500.0);
        let camera = standing(&world, place, [200.0, 800.0][round % 2], random.below(360).into(), -35.0);
        let mut scene = Scene::new(&world, &backend, camera);
        (scene.scenery, scene.shading) = (Scenery::NONE, Shading::LoudBackground);
        let background: Vec<bool> = studio.shoot(&scene).1.chunks(4).map(|pixel| pixel[..3] == [255, 0, 255]).collect();
        let is_crack = |rows: &&[bool]| !rows[0] && rows[WIDTH] && !rows[2 * WIDTH];
        assert_eq!(background.windows(2 * WIDTH + 1).filter(is_crack).count(), 0, "{camera:?}");
    }
}

/// Ground at exactly sea level must not be taken for a river, which a world without any has no shader for.
fn water_covers_every_chunk_off_a_coast() {
    let recipe = Recipe::new("size = 8 km; height = min(0 m, 100 m - 0.05 * distance())").unwrap();
    let (world, backend) = (World::from_recipe(Seed(1), &recipe).unwrap(), Backend::Cpu(Cpu::new()));
    let mut studio = Studio::new(&gpus()[0]);
    for eye_height in [4000.0, 9000.0] {
        let scene = Scene::new(&world, &backend, Camera::looking([0.0, eye_height, 0.0], 0.0, -90.0, ASPECT, 1.0));
        let metres_per_pixel = eye_height * (Camera::FIELD_OF_VIEW / 2.0).to_radians().tan() / f64::from(SIZE[1] / 2);
        let mut at_sea = 0;
        for (index, pixel) in (0..).zip(studio.shoot(&scene).1.chunks(4)) {
            let [east, south] = [(index % SIZE[0], SIZE[0]), (index / SIZE[0], SIZE[1])]
                .map(|(at, side)| (f64::from(at) + 0.5 - f64::from(side / 2)) * metres_per_pixel);
            if world.metres(world.height(world.position(east, south).unwrap())) < -5.0 {
                assert!(pixel[2] > pixel[0], "{pixel:?} at {east}, {south} from {eye_height} m");
                at_sea += 1;
            }
        }
        assert!(at_sea > 1000);
    }
}

/// Chunks of sea overlap and spray is blended, so the order of the threads that find them must not reach the picture.
fn the_ground_is_listed_in_one_order_from_near_to_far() {
    let (world, backend) = (World::new(Seed(1234), Preset::Wild), Backend::Cpu(Cpu::new()));
    let mut scene = Scene::new(&world, &backend, standing(&world, [2380.0, 2620.0], 60.0, 200.0, -20.0));
    scene.scenery = Scenery::NONE;
    let mut studio = Studio::new(&gpus()[0]);
    // Tiles that are missing give their neighbours skirts.
    scene.tile_budget = Some(45);
    studio.renderer.draw(&scene, &studio.picture.target());
    scene.tile_budget = Some(0);
    let mut lists = || {
        studio.renderer.draw(&scene, &studio.picture.target());
        block_on(studio.renderer.listed([LIST_MIRRORED_GROUND, LIST_SEA, LIST_DEEP_SEA, LIST_SKIRTS, LIST_SPRAY]))
            .unwrap()
    };
    let first = lists();
    assert!(first.iter().all(|list| list.len() > 1), "{:?}", first.each_ref().map(Vec::len));
    assert!((0..4).all(|_| lists() == first));
    let [all, sea, deep_sea, ..] = &first;
    for list in [sea, deep_sea] {
        assert!(list.iter().map(|chunk| all.iter().position(|other| other == chunk).unwrap()).is_sorted());
    }
    let levels: Vec<u32> = all.iter().map(|[.., place]| place & 15).collect();
    assert!(levels[0] + 3 < levels[levels.len() - 1], "{levels:?}");
}

/// Until the GPU's kernel is ready the CPU stands in, and its tiles would hide a GPU that gets other bits.
fn beside_the_cpu_the_gpu_makes_its_own_tiles() {
    let faulty = Sources::altered("const ISO_CLIFF_HEIGHT: i32 = ", "const ISO_CLIFF_HEIGHT: i32 = 8 * ");
    let gpu = Gpu::on(&gpus()[0].context, &faulty, false);
    let renderer = Renderer::on(&gpu.context, wgpu::TextureFormat::Rgba8Unorm);
    let mut studio = Studio { picture: Offscreen::new(&renderer, SIZE, false), renderer };
    let (world, backend) = (World::default(), Backend::Gpu(gpu));
    let mut scene = Scene::new(&world, &backend, standing(&world, [0.0; 2], 12_000.0, 0.0, -90.0));
    (scene.scenery, scene.quality, scene.tile_budget) = (Scenery::NONE, Quality::Low, Some(100));
    let (stand_in, from_cpu) = studio.shoot(&scene);
    assert!(stand_in.settled && stand_in.tiles_made > 0);

    studio.renderer.compare_backends(true);
    let frames = std::iter::repeat_with(|| studio.shoot(&scene));
    let (own, from_gpu) = frames.take(100_000).find(|(stats, _)| stats.settled).unwrap();
    assert!(own.tiles_made > 0 && difference(&from_cpu, &from_gpu) > 0.1, "{own:?}");
}

/// A level view has the zenith exactly beside the eye, which a driver may not interpolate to.
fn every_adapter_draws_much_the_same_picture() {
    let (world, backend) = (World::default(), Backend::Cpu(Cpu::new()));
    let scene = Scene::new(&world, &backend, standing(&world, [2600.0, -4600.0], 40.0, 180.0, 0.0));
    let pictures: Vec<Vec<u8>> = gpus().iter().map(|gpu| Studio::new(gpu).shoot(&scene).1).collect();
    for (gpu, picture) in gpus().iter().zip(&pictures) {
        let top_row = &picture[..4 * SIZE[0] as usize];
        assert!(top_row.chunks(4).any(|pixel| pixel[2].saturating_sub(pixel[0]) > 50), "{gpu:?} has no blue sky");
        assert!(difference(picture, &pictures[0]) < 1.5, "{} on {gpu:?}", difference(picture, &pictures[0]));
    }
}

fn the_finest_tiles_equal_the_reference() {
    let world = World::new(Seed(3), Preset::Endless);
    for gpu in gpus() {
        let mut studio = Studio::new(gpu);
        for (backend, place) in [Backend::Gpu(gpu.clone()), Backend::Cpu(Cpu::new())]
            .iter()
            .flat_map(|backend| [[-5.0, 7.0], [1e7 + 9.0, -1e7 - 9.0]].map(|place| (backend, place)))
        {
            let mut scene = Scene::new(&world, backend, standing(&world, place, 2.0, 0.0, -89.0));
            scene.quality = Quality::Low;
            studio.shoot(&scene);
            let (grid, heights) =
                block_on(studio.renderer.finest_tile(&scene, world.position(place[0], place[1]).unwrap()))
                    .unwrap()
                    .expect("the tile underfoot");
            let expected = fill(&Backend::Reference, &world, &grid, Layer::Samples);
            assert!(
                expected.as_samples().unwrap().iter().map(|sample| sample.height().0).eq(heights),
                "{backend} on {gpu:?}"
            );
        }
    }
}

/// Even steps of two millimetres must change the picture evenly. In f32 they would come in jumps of a metre.
fn the_view_far_out_is_as_steady_as_at_the_origin() {
    let (mut studio, backend, world) =
        (Studio::new(&gpus()[0]), Backend::Cpu(Cpu::new()), World::new(Seed(3), Preset::Endless));
    for start in [0.0, 1e7] {
        let on_land = (0..)
            .map(|step| [start + f64::from(step) * 500.0, start])
            .find(|[x, y]| world.metres(world.height(world.position(*x, *y).unwrap())) > 30.0)
            .unwrap();
        let eye = Camera::eye_above(&world, on_land[0], on_land[1], 3.0);
        let mut frame = |step: i32| {
            studio
                .shoot(&Scene::new(
                    &world,
                    &backend,
                    Camera::looking([eye[0] + 0.002 * f64::from(step), eye[1], eye[2]], 0.0, -50.0, ASPECT, 0.1),
                ))
                .1
        };
        let frames: Vec<Vec<u8>> = (0..10).map(&mut frame).collect();
        let changes: Vec<f64> = frames.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
        let (least, most) =
            changes.iter().fold((f64::MAX, 0.0_f64), |(least, most), change| (least.min(*change), most.max(*change)));
        assert!(least > 0.0 && most < 1.3 * least && most < 1.5, "at {start}: {changes:?}");
    }
}

fn going_back_to_one_of_eight_worlds_generates_nothing() {
    let (mut renderer, backend) = (Studio::new(&gpus()[0]).renderer, Backend::Cpu(Cpu::new()));
    let picture = Offscreen::new(&renderer, [1108, 900], false);
    let camera = Camera::looking([2800.0, 7000.0, 13_000.0], -12.0, -31.0, 1108.0 / 900.0, 0.1);
    let mut visit = |seed| {
        renderer
            .draw(&Scene::new(&World::new(Seed(seed), Preset::Island), &backend, camera), &picture.target())
            .tiles_made
    };
    assert!((0..8).all(|seed| visit(seed) > 20));
    assert_eq!((0..8).map(visit).sum::<u32>(), 0);
}

fn memory_stays_flat_over_a_long_flight_and_many_seeds() {
    // A device of its own, so that other tests' memory is not counted.
    let adapter = adapters().into_iter().find(|adapter| reports_memory(&adapter.get_info())).unwrap();
    let gpu = block_on(Gpu::from_adapter(&adapter)).unwrap();
    let (mut studio, backend) = (Studio::new(&gpu), Backend::Cpu(Cpu::new()));
    let _full_size = Offscreen::new(&studio.renderer, [1920, 1080], true);
    let (mut used, mut made) = (Vec::new(), 0);
    for step in 0..sweep(70, 2000) {
        // Every second frame has a new seed, and each is two kilometres further on.
        let world = World::new(Seed(step / 2), Preset::Endless);
        let mut scene =
            Scene::new(&world, &backend, standing(&world, [2000.0 * f64::from(step), 0.0], 300.0, 90.0, -20.0));
        (scene.quality, scene.tile_budget) = (Quality::Low, Some(16));
        made += studio.shoot(&scene).0.tiles_made;
        used.push(gpu.device().generate_allocator_report().unwrap().total_allocated_bytes);
    }
    let (early, late) = used.split_at(20);
    let [early, late] = [early, late].map(|part| *part.iter().max().unwrap());
    println!("GPU memory: {} MiB after {made} tiles", late >> 20);
    assert!(made > 1000 && late <= early + (1 << 20) && late < 320 << 20, "{early} then {late} after {made} tiles");
}

fn the_same_world_comes_back_after_the_device_is_destroyed() {
    let world = World::default();
    let camera = standing(&world, [0.0, 0.0], 2500.0, 120.0, -40.0);
    let open = || {
        let gpu = block_on(Gpu::from_adapter(&adapters()[0])).unwrap();
        (Studio::new(&gpu), gpu.device().clone(), Backend::Gpu(gpu))
    };
    let (mut studio, device, backend) = open();
    let before = studio.shoot(&Scene::new(&world, &backend, camera)).1;
    device.destroy();
    studio.renderer.draw(&Scene::new(&World::new(Seed(5), Preset::Island), &backend, camera), &studio.picture.target());
    assert!(block_on(studio.picture.read()).is_err());

    let (mut studio, _, backend) = open();
    assert!(studio.shoot(&Scene::new(&world, &backend, camera)).1 == before);
}

fn a_picture_with_no_budget_is_complete_after_any_other() {
    let (mut renderer, backend) = (Studio::new(&gpus()[0]).renderer, Backend::Cpu(Cpu::new()));
    // Detail follows the height in pixels and the tiles follow the width of view, so a narrow picture needs as many.
    let picture = Offscreen::new(&renderer, [16, 1080], false);
    let drawn = [1, 2].map(|seed| {
        let world = World::new(Seed(seed), Preset::Endless);
        let camera = Camera::looking(Camera::eye_above(&world, 0.0, 0.0, 1.7), 30.0, 0.0, 16.0 / 9.0, 0.1);
        let mut scene = Scene::new(&world, &backend, camera);
        scene.quality = Quality::High;
        renderer.draw(&scene, &picture.target())
    });
    assert!(drawn[0].tiles_made + drawn[1].tiles_made > drawn[1].tiles_held, "both fitted at once: {drawn:?}");
    assert!(drawn.iter().all(|stats| stats.settled && stats.tiles_made == stats.tiles_drawn), "{drawn:?}");
}

fn whole_turns_of_the_camera_and_the_sun_change_nothing() {
    let folder = Folder::new();
    let render = |angle: f64| {
        folder.run(&format!(
            "render -o a.png --size 64x40 --quality low --backend cpu --heading {angle:e} --sun {angle:e},20"
        ));
        Picture::decode(&folder.read("a.png")).bytes
    };
    assert!(render(1e300) == render(1e300 % 360.0));
}

fn a_float_target_gets_linear_colour() {
    let (gpu, world, backend) = (&gpus()[0], World::default(), Backend::Cpu(Cpu::new()));
    let scene = Scene::new(&world, &backend, standing(&world, [0.0, 0.0], 9000.0, 120.0, -60.0));
    let encoded = Studio::new(gpu).shoot(&scene).1;

    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba16Float);
    let picture = Offscreen::new(&renderer, SIZE, false);
    renderer.draw(&scene, &picture.target());
    assert_eq!(block_on(picture.read()), Err(GpuError::Unreadable));

    let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 2 * encoded.len() as u64,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * SIZE[0]), ..Default::default() };
    let (mut encoder, texture) =
        (gpu.device().create_command_encoder(&Default::default()), picture.target().colour.texture());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue().submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let halves: Vec<u16> = bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap());
    let to_srgb = |half: &u16| {
        let linear = f32::from_bits(u32::from(*half) << 13) * 2_f32.powi(112);
        (255.0 * (1.055 * linear.powf(1.0 / 2.4) - 0.055)).round() as u8
    };
    assert!(difference(&encoded, &halves.iter().map(to_srgb).collect::<Vec<_>>()) < 1.0);
}

fn render_draws_one_picture_from_gpu_and_cpu_tiles() {
    let folder = Folder::new();
    let render = |flags: &str| {
        folder.run(&format!("render -o a.png --size 320x200 --quality medium {flags}"));
        Picture::decode(&folder.read("a.png"))
    };
    let picture = render("--backend gpu");
    assert!(picture.bytes == render("--backend cpu").bytes);
    // The extent changes what a metre means, and of all that is seen only the size of what stands on the ground.
    let [large, small] =
        [16_384, 1024].map(|extent| render(&format!("--backend cpu --extent {extent} --hide trees,shrubs,rocks")));
    assert!(difference(&large.bytes, &small.bytes) < 0.05);
    assert!(difference(&picture.bytes, &render("--backend cpu --sun 90,5").bytes) > 5.0);

    for (picture, most) in [(picture, 40_000), (render("--backend cpu --land 99"), 50_000)] {
        let is_land = |x, y| picture.rgb(x, y)[1] > picture.rgb(x, y)[2];
        let land = (0..320 * 200).filter(|index| is_land(index % 320, index / 320)).count();
        assert!((8_000..most).contains(&land), "{land} pixels of land");
        assert!(
            (0..320).all(|x| !is_land(x, 0) && !is_land(x, 199))
                && (0..200).all(|y| !is_land(0, y) && !is_land(319, y)),
            "the island is cut off"
        );
    }
}

fn the_frame_benchmark_reports_its_figures() {
    for view in ["--quality low", "--map"] {
        let result = Folder::new()
            .json(&format!("bench --workload frames --size 160x90 --frames 12 --backend cpu {view}"))["results"][0]
            .clone();
        let figure = |key: &str| result[key].as_f64().unwrap();
        assert!(
            0.0 < figure("median_ms")
                && figure("median_ms") <= figure("p99_ms")
                && figure("triangles") > 0.0
                && figure("triangles") <= figure("max_triangles")
                && (1.0..30.0).contains(&figure("max_draw_calls"))
                && figure("tiles_made") > 5.0,
            "{result}"
        );
        let last = result["passes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|pass| ["picture", "map"].contains(&pass["name"].as_str().unwrap()));
        let [mean, most, pixels] =
            ["mean_ms", "max_ms", "max_pixel_invocations"].map(|key| last.unwrap()[key].as_f64());
        assert!(
            Some(0.0) < mean && mean <= most && pixels.is_none_or(|pixels| pixels > 160.0 * 90.0 / 2.0),
            "{result}"
        );
    }
}
