//! The renderer's trees, shrubs, boulders and grass, and its light.

use std::collections::HashMap;

use glam::{DMat4, DVec2, DVec3, Mat4};
use isoterra::{
    Backend, Cpu, Gpu, Kind, Preset, Seed, World,
    render::{Camera, Offscreen, Quality, Renderer, Scene, Scenery, Shading, Sun, Target},
    wgpu,
};
use pollster::block_on;

use crate::support::{Folder, GPU, Picture, gpus, gpus_for_long_work, mean, sweep};

crate::tests![
    the_exported_objects_are_where_they_are_drawn: GPU,
    #[slow]
    in_a_flight_to_the_ground_nothing_pops_floats_or_sinks: GPU,
    a_wood_is_the_same_from_gpu_and_cpu_data: GPU,
    #[slow]
    trees_sway_and_cast_shadows_and_less_detail_thins_them: GPU,
    #[slow]
    water_reflects_the_land_and_dusk_is_warm_and_readable: GPU,
    a_tree_in_front_of_water_is_not_reflected_in_it: GPU,
    the_horizon_has_no_specks_of_colour: GPU,
    what_hills_and_crowns_hide_is_not_drawn_and_not_missed: GPU,
    a_mirrored_camera_sees_the_mirror_image: GPU,
    #[slow]
    a_walk_past_trees_changes_the_picture_evenly: GPU,
    #[slow]
    render_says_when_it_lifts_the_eye: GPU,
];

/// A row of depths is a multiple of 256 bytes.
const SIZE: [u32; 2] = [320, 200];
/// The edge of a wood on a hillside of the default island, with shrubs and boulders.
const HILLSIDE: [f64; 2] = [4524.0, -2028.0];

struct Studio {
    gpu: &'static Gpu,
    renderer: Renderer,
    picture: Offscreen,
    depth: wgpu::Texture,
}

impl Studio {
    fn new() -> Self {
        let gpu = &gpus()[0];
        let renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba8Unorm);
        let depth = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Depth32Float,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self { gpu, picture: Offscreen::new(&renderer, SIZE, false), renderer, depth }
    }

    fn pixels(&mut self, scene: &Scene<'_>) -> Vec<u8> {
        self.renderer.draw(scene, &self.picture.target());
        block_on(self.picture.read()).unwrap()
    }

    fn depths(&mut self, scene: &Scene<'_>) -> Vec<f32> {
        self.renderer
            .draw(scene, &Target::new(self.picture.target().colour, &self.depth.create_view(&Default::default())));
        let device = self.gpu.device();
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(4 * SIZE[0] * SIZE[1]),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.depth.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.depth.size(),
        );
        self.gpu.queue().submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).unwrap())
    }

    /// The foot and the size of each object that the last picture had, by its position in steps.
    fn placed(&self, world: &World, camera: &Camera) -> HashMap<[i32; 2], (DVec3, f64)> {
        let objects = block_on(self.renderer.placed_objects()).unwrap().into_iter();
        let entry = |(_, foot, size): (u8, [f32; 3], f32)| {
            let foot = DVec3::from(camera.eye) + DVec3::from(foot.map(f64::from));
            let at = world.position(foot.x, foot.z).unwrap();
            ([at.x, at.y], (foot, size.into()))
        };
        objects.filter(|(model, ..)| usize::from(*model) < Kind::all().len()).map(entry).collect()
    }
}

fn above(world: &World, [east, south]: [f64; 2], height: f64, heading: f64, pitch: f64) -> Camera {
    Camera::looking(Camera::eye_above(world, east, south, height), heading, pitch, 1.6, 0.1)
}

fn matrix(camera: &Camera) -> DMat4 {
    Mat4::from_cols_array_2d(&camera.view_projection).as_dmat4()
}

fn size() -> DVec2 {
    DVec2::new(SIZE[0].into(), SIZE[1].into())
}

/// Where a point is in the picture, with the middle of the first pixel at 0, if it is well inside.
fn pixel_of(camera: &Camera, point: DVec3) -> Option<DVec2> {
    let clip = matrix(camera).project_point3(point - DVec3::from(camera.eye));
    let pixel = (clip.truncate() * DVec2::new(0.5, -0.5) + 0.5) * size() - 0.5;
    (clip.z > 0.0 && clip.truncate().abs().max_element() < 0.95).then_some(pixel)
}

/// The point that is drawn at a place in the picture. Depth is linear between the pixels of a triangle.
fn point_at(camera: &Camera, depths: &[f32], pixel: DVec2) -> DVec3 {
    let depth = |right: usize, down: usize| {
        f64::from(depths[(pixel.y as usize + down).min(199) * 320 + (pixel.x as usize + right).min(319)])
    };
    let row = |down| depth(0, down) + (depth(1, down) - depth(0, down)) * pixel.x.fract();
    let clip =
        (((pixel + 0.5) / size() - 0.5) * DVec2::new(2.0, -2.0)).extend(row(0) + (row(1) - row(0)) * pixel.y.fract());
    DVec3::from(camera.eye) + matrix(camera).inverse().project_point3(clip)
}

fn difference(a: &[u8], b: &[u8]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

fn the_exported_objects_are_where_they_are_drawn() {
    let (folder, world, backend) = (Folder::new(), World::default(), Backend::Gpu(gpus()[0].clone()));
    folder.run(&format!(
        "export -o a.csv --backend cpu --region {},{},300,300",
        HILLSIDE[0] - 150.0,
        HILLSIDE[1] - 150.0
    ));
    let (text, mut studio) = (String::from_utf8(folder.read("a.csv")).unwrap(), Studio::new());
    // A class, the height to look down from, how far up its size an object is solid, and how far it can spread.
    for (class, height, middle, spread) in
        [("tree", 85.0, 0.6, 0.65), ("shrub", 45.0, 0.45, 1.3), ("rock", 35.0, 0.3, 1.0)]
    {
        let rows = text.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|cells| cells[2] == class);
        let numbers = rows.map(|cells| [3, 5, 4, 7].map(|column| cells[column].parse::<f64>().unwrap()));
        let exported: Vec<(DVec3, f64)> =
            numbers.map(|[x, up, y, size]| (DVec3::new(x, up + middle * size, y), size)).collect();
        let in_the_middle = exported
            .iter()
            .min_by_key(|(at, size)| (*size < 2.0, (at.x - HILLSIDE[0]).hypot(at.z - HILLSIDE[1]) as u32))
            .unwrap()
            .0;
        let camera = above(&world, [in_the_middle.x, in_the_middle.z], height, 0.0, -90.0);
        let mut scene = Scene::new(&world, &backend, camera);
        scene.scenery = Scenery::NONE;
        let bare = studio.depths(&scene);
        (scene.scenery.trees, scene.scenery.shrubs, scene.scenery.rocks) =
            (class == "tree", class == "shrub", class == "rock");
        let drawn = studio.depths(&scene);

        let in_view: Vec<DVec2> =
            exported.iter().filter(|(_, size)| *size > 1.8).filter_map(|(at, _)| pixel_of(&camera, *at)).collect();
        let is_covered = |pixel: &DVec2| {
            let index = pixel.y.round() as usize * 320 + pixel.x.round() as usize;
            [index, index - 1, index + 1, index - 320, index + 320].iter().any(|index| drawn[*index] > bare[*index])
        };
        assert!(!in_view.is_empty() && in_view.iter().all(is_covered), "a {class} is missing among {}", in_view.len());
        // Nothing else is drawn: all that stands out of the ground belongs to an exported object.
        // With trees the ground itself is a few centimetres higher, where it starts to rise into the distant canopy.
        for index in (0..drawn.len()).filter(|index| drawn[*index] > 1.001 * bare[*index]) {
            let point = point_at(&camera, &drawn, DVec2::new((index % 320) as f64, (index / 320) as f64));
            let is_far = point.distance(camera.eye.into()) > 110.0;
            // A distant object's picture leans along the line of sight, so its depth is the less exact.
            let sight = (point - DVec3::from(camera.eye)).normalize();
            let is_part_of = |(at, size): &(DVec3, f64)| {
                (point - *at).reject_from(sight).length() < spread * size + 0.5 && at.distance(point) < 1.5 * size + 0.5
            };
            assert!(is_far || exported.iter().any(is_part_of), "a stray {class} at {point}");
        }
    }
}

fn in_a_flight_to_the_ground_nothing_pops_floats_or_sinks() {
    let (world, backend, mut studio) = (World::default(), Backend::Cpu(Cpu::new()), Studio::new());
    let region = world.region(HILLSIDE[0] - 400.0, HILLSIDE[1] - 400.0, 800.0, 800.0).unwrap();
    let exact: HashMap<[i32; 2], _> =
        world.objects(region).map(|object| ([object.position.x, object.position.y], object)).collect();
    let (mut before, mut compared) = (None::<(Camera, HashMap<[i32; 2], (DVec3, f64)>)>, 0);
    let (mut gaps, mut exact_gaps) = (Vec::new(), Vec::new());
    for step in 0..160 {
        // From beyond the range of trees down to head height, by 3% a frame.
        let camera = above(&world, HILLSIDE, 330.0 * 0.97_f64.powi(step), 0.2 * f64::from(step), -70.0);
        let mut scene = Scene::new(&world, &backend, camera);
        (scene.quality, scene.tile_budget, scene.time) =
            (Quality::Low, (step > 0).then_some(6), f64::from(step) / 60.0);
        studio.renderer.draw(&scene, &studio.picture.target());
        let placed = studio.placed(&world, &camera);
        assert!(placed.keys().all(|at| exact.contains_key(at)));

        if let Some((last_camera, last)) = &before {
            for (at, object) in &exact {
                let (east, south) = world.position_metres(object.position);
                let foot = DVec3::new(east, world.metres(object.height), south);
                if pixel_of(&camera, foot).and(pixel_of(last_camera, foot)).is_some() {
                    let [was, is] = [last, &placed].map(|placed| placed.get(at).map_or(0.0, |(_, size)| *size));
                    assert!(
                        (is - was).abs() < 0.45 * world.size_metres(object),
                        "at step {step}, {object:?} went from {was} m to {is} m"
                    );
                    compared += u32::from(is != was);
                }
            }
        }
        if step % 4 == 0 {
            // The same tiles in the same state, since no time passes and none is fading in.
            scene.tile_budget = None;
            studio.renderer.draw(&scene, &studio.picture.target());
            let standing = studio.placed(&world, &camera);
            scene.scenery = Scenery::NONE;
            let ground = studio.depths(&scene);
            for (at, (foot, _)) in &standing {
                // In pixels: how far a point is from the ground that is drawn behind it.
                let gap = |point: DVec3| {
                    let behind = point_at(&camera, &ground, pixel_of(&camera, point)?);
                    Some(behind.distance(point) / point.distance(camera.eye.into()) * 241.0)
                };
                gaps.extend(gap(*foot));
                exact_gaps.extend(gap(foot.with_y(world.metres(exact[at].height))));
            }
        }
        before = Some((camera, placed));
    }
    let worst = gaps.iter().copied().fold(0.0, f64::max);
    assert!(compared > 300 && gaps.len() > 300, "{compared} and {}", gaps.len());
    // At their exact heights they would float or sink, which shows that the measure can tell.
    assert!(
        worst < 0.5 && mean(&gaps) < 0.1 * mean(&exact_gaps),
        "{worst} at worst, and {} against {}",
        mean(&gaps),
        mean(&exact_gaps)
    );
}

fn a_wood_is_the_same_from_gpu_and_cpu_data() {
    let world = World::default();
    for backend in gpus_for_long_work() {
        let Backend::Gpu(gpu) = &backend else { unreachable!() };
        let mut renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba8Unorm);
        let picture = Offscreen::new(&renderer, [160, 100], false);
        let [from_gpu, from_cpu] = [&backend, &Backend::Cpu(Cpu::new())].map(|backend| {
            let mut scene = Scene::new(&world, backend, above(&world, HILLSIDE, 1.7, 160.0, -20.0));
            scene.quality = Quality::Low;
            renderer.draw(&scene, &picture.target());
            assert!(block_on(renderer.object_triangles()).unwrap() > 500);
            block_on(picture.read()).unwrap()
        });
        // Tiles in other slots of the atlas are filtered with other rounding.
        assert!(difference(&from_gpu, &from_cpu) < 0.05, "{backend}: {}", difference(&from_gpu, &from_cpu));
    }
}

fn trees_sway_and_cast_shadows_and_less_detail_thins_them() {
    let (world, backend, mut studio) = (World::default(), Backend::Cpu(Cpu::new()), Studio::new());
    // An oak in the open, on level ground.
    let lone = world.objects(world.region(-5000.0, -5000.0, 1500.0, 1500.0).unwrap()).find(|tree| {
        let (x, y) = world.position_metres(tree.position);
        let is_alone = || {
            world
                .objects(world.region(x - 30.0, y - 30.0, 60.0, 60.0).unwrap())
                .filter(|other| other.centimetres > 500)
                .count()
                == 1
        };
        tree.kind == Kind::Oak && world.slope(tree.position).steepest() < 400 && is_alone()
    });
    let (lone, (x, y)) = (lone.unwrap(), world.position_metres(lone.unwrap().position));
    let mut scene = Scene::new(&world, &backend, above(&world, [x, y], 70.0, 0.0, -90.0));
    scene.sun = Sun::new(270.0, 35.0);
    let (with_tree, still) = (studio.pixels(&scene), studio.depths(&scene));
    scene.time = 1.0;
    assert!(studio.depths(&scene) != still, "nothing moved in the wind");
    (scene.time, scene.scenery.trees) = (0.0, false);
    let without = studio.pixels(&scene);
    let darkening = |east: f64| {
        let [east, up, south] = Camera::eye_above(&world, x + east, y, 0.0);
        let pixel = pixel_of(&scene.camera, DVec3::new(east, up, south)).unwrap();
        let around = (0..121)
            .map(|index| 4 * ((pixel.y as usize + index / 11 - 5) * 320 + pixel.x as usize + index % 11 - 5) + 1);
        mean(&around.map(|green| f64::from(with_tree[green]) / f64::from(without[green])).collect::<Vec<_>>())
    };
    let reach = 0.62 * world.size_metres(&lone) / 35_f64.to_radians().tan();
    // About half of the shadow is flecks of sun.
    assert!(darkening(reach) < 0.9 && darkening(-reach) > 0.97, "{} and {}", darkening(reach), darkening(-reach));

    // The automatic quality lowers both the quality and the resolution.
    let mut triangles = |quality, rows| {
        let mut scene = Scene::new(
            &world,
            &backend,
            Camera::looking(Camera::eye_above(&world, 2600.0, -4600.0, 1.7), 200.0, 0.0, 0.2, 0.1),
        );
        scene.quality = quality;
        let picture = Offscreen::new(&studio.renderer, [8, rows], false);
        // The second draw has its shadows already.
        (0..2).for_each(|_| _ = studio.renderer.draw(&scene, &picture.target()));
        block_on(studio.renderer.object_triangles()).unwrap()
    };
    let counts = [(Quality::Low, 432), (Quality::Low, 918), (Quality::Medium, 702), (Quality::Medium, 1080)]
        .map(|(quality, rows)| triangles(quality, rows));
    assert!(counts[0] > 0 && counts.is_sorted_by(|less, more| less < more), "{counts:?}");
}

fn water_reflects_the_land_and_dusk_is_warm_and_readable() {
    let folder = Folder::new();
    let render = |flags: &str| {
        folder.run(&format!(
            "render -o a.png --size 160x100 --quality medium --backend cpu --hide Trees,shrubs,rocks,grass {flags}"
        ));
        Picture::decode(&folder.read("a.png"))
    };
    let colour = |picture: &Picture, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>| {
        let pixels = || columns.clone().flat_map(|x| rows.clone().map(move |y| picture.rgb(x, y)));
        [0, 1, 2].map(|part| mean(&pixels().map(|pixel| f64::from(pixel[part])).collect::<Vec<_>>()))
    };
    // Across a bay to the mountain, whose image in the water is not blue as the sky's is.
    let bay = "--at -600,2300 --above 3 --heading 75";
    let ([red, _, blue], [open_red, _, open_blue]) = (
        colour(&render(bay), 60..100, 53..58),
        colour(&render("--at -7500,7500 --above 3 --heading 225"), 60..100, 53..58),
    );
    assert!(
        blue < 0.8 * open_blue && blue - red < open_blue - open_red,
        "{red}, {blue} against {open_red}, {open_blue}"
    );

    let ([red, _, blue], shade) = (
        colour(&render(&format!("{bay} --sun 255,3")), 70..90, 5..15),
        colour(&render(&format!("{bay} --sun 75,3")), 70..90, 25..35),
    );
    assert!(red > 1.3 * blue && shade[1] > 45.0, "{red}, {blue} in the sun, and {shade:?} in the shade");
}

/// The share of the pixels in which two pictures plainly differ.
fn share_changed(a: &[u8], b: &[u8]) -> f64 {
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 16);
    a.chunks(4).zip(b.chunks(4)).filter(differs).count() as f64 / (a.len() / 4) as f64
}

/// The reflections are traced over impostors, and this palm's leans another way than its mesh.
fn a_tree_in_front_of_water_is_not_reflected_in_it() {
    let (world, backend) = (World::from_code("iso-1-4nqn4j4bx").unwrap(), Backend::Cpu(Cpu::new()));
    let (mut scene, mut studio) =
        (Scene::new(&world, &backend, above(&world, [-2643.0, 1847.0], 1.7, 197.0, -5.0)), Studio::new());
    // These rows are open water, from below the far shore's reflection to the surf.
    let water = 97 * 320..118 * 320;
    let [(with_trees, depths), (without, bare)] = [true, false].map(|trees| {
        scene.scenery.trees = trees;
        (studio.pixels(&scene), studio.depths(&scene))
    });
    let (covered, in_view): (Vec<usize>, Vec<usize>) = water.partition(|index| depths[*index] > 1.1 * bare[*index]);
    let [with_trees, without] = [with_trees, without]
        .map(|all| in_view.iter().flat_map(|index| &all[4 * index..][..4]).copied().collect::<Vec<_>>());
    let changed = share_changed(&with_trees, &without);
    assert!(covered.len() > 100 && changed < 0.005, "{} pixels of trunk, and {changed} changed", covered.len());
}

/// From a beach, the far sea's triangles are much thinner than a pixel.
fn the_horizon_has_no_specks_of_colour() {
    let folder = Folder::new();
    let view = "--code iso-1-4nqn4j4bx --at -2643,1847 --above 1.7 --heading 197 --pitch -5";
    folder.run(&format!(
        "render -o a.png --size 320x200 --quality medium --backend cpu --hide trees,shrubs,rocks,grass {view}"
    ));
    let picture = Picture::decode(&folder.read("a.png"));
    for (x, y) in (150..200).flat_map(|x| (79..82).map(move |y| (x, y))) {
        let [red, green, blue] = picture.rgb(x, y).map(i32::from);
        // The sea, the sky and the sand all have their green near the mean of the other two.
        assert!((-12..40).contains(&(2 * green - red - blue)), "{:?} at {x}, {y}", [red, green, blue]);
    }
}

fn what_hills_and_crowns_hide_is_not_drawn_and_not_missed() {
    let (world, backend, mut studio) = (World::default(), Backend::Cpu(Cpu::new()), Studio::new());
    let mut random = Seed(33).stream(0);
    let woods = world.objects(world.region(1000.0, -5200.0, 1500.0, 1200.0).unwrap()).step_by(997);
    let mut shares = Vec::new();
    for tree in woods.take(sweep(3, 30) as usize) {
        let (east, south) = world.position_metres(tree.position);
        let camera = above(&world, [east + 1.5, south], 1.7, random.below(360).into(), 5.0);
        let mut scene = Scene::new(&world, &backend, camera);
        let [(culled, fewer), (whole, all)] = [Shading::Natural, Shading::Unculled].map(|shading| {
            scene.shading = shading;
            // The second draw has its shadows already.
            studio.pixels(&scene);
            (studio.pixels(&scene), block_on(studio.renderer.drawn_triangles()).unwrap())
        });
        assert!(share_changed(&culled, &whole) < 0.001, "{} of {camera:?}", share_changed(&culled, &whole));
        shares.push(f64::from(fewer) / f64::from(all));
    }
    assert!(mean(&shares) < 0.8, "{shares:?}");
}

fn a_mirrored_camera_sees_the_mirror_image() {
    let (world, backend, mut studio) = (World::default(), Backend::Cpu(Cpu::new()), Studio::new());
    let mut scene = Scene::new(&world, &backend, above(&world, HILLSIDE, 1.7, 160.0, -5.0));
    scene.quality = Quality::Low;
    let plain = studio.pixels(&scene);
    scene.camera.view_projection.iter_mut().for_each(|column| column[0] = -column[0]);
    let mirrored = studio.pixels(&scene);
    let turned_back: Vec<u8> = mirrored.chunks(4 * 320).flat_map(|row| row.rchunks(4).flatten()).copied().collect();
    let [same, other] = [&turned_back, &mirrored].map(|pixels| share_changed(&plain, pixels));
    // Dithering goes by the pixel, and is not mirrored.
    assert!(same < 0.05 && other > 0.2, "{same} and {other}");
}

/// Each step takes some meshes through their change into impostors, and hides or shows other things.
fn a_walk_past_trees_changes_the_picture_evenly() {
    let (world, backend, mut studio) = (World::new(Seed(1234), Preset::Wild), Backend::Cpu(Cpu::new()), Studio::new());
    let eye = Camera::eye_above(&world, 1900.0, -4700.0, 1.7);
    let frame = |step: u32| {
        let camera = Camera::looking([eye[0], eye[1], eye[2] + 0.02 * f64::from(step)], 180.0, 4.0, 1.6, 0.1);
        studio.pixels(&Scene::new(&world, &backend, camera))
    };
    let frames: Vec<Vec<u8>> = (0..sweep(40, 300)).map(frame).collect();
    let changes: Vec<f64> = frames.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
    for around in changes.windows(3) {
        assert!(around[1] > 0.0 && around[1] < 0.6 * (around[0] + around[2]), "{changes:?}");
    }
}

fn render_says_when_it_lifts_the_eye() {
    let folder = Folder::new();
    let said = |flags: &str| {
        let line = format!("render -o a.png --size 8 --quality low --backend cpu --at 0,0 --above 1.7 {flags}");
        String::from_utf8(folder.command(&line).output().unwrap().stderr).unwrap()
    };
    assert!(said("--extent 1000000").contains("keep clear of the ground") && !said("").contains("keep clear"));
}
