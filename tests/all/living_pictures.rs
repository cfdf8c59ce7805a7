//! The renderer's living island.

use isoterra::{
    Backend, Care, Cpu, Ecosystem, Parcel, Position, World,
    render::{Camera, Living, Offscreen, Quality, Renderer, Scene, Stats},
    wgpu,
};
use pollster::block_on;

use crate::support::{GPU, gpus};

crate::tests![
    trees_come_and_go_and_no_tile_is_made_again: GPU,
    snow_fire_ash_rain_and_night_show: GPU,
    the_sea_is_grey_under_a_grey_sky: GPU,
];

const SIZE: [u32; 2] = [160, 100];
/// The position steps between cells.
const CELL: i32 = 8192;
const WOOD: [f64; 2] = [1900.0, -4700.0];

struct Easel(Renderer, Offscreen);

impl Easel {
    fn new() -> Self {
        let renderer = Renderer::new(gpus()[0].device(), gpus()[0].queue(), wgpu::TextureFormat::Rgba8Unorm);
        let picture = Offscreen::new(&renderer, SIZE, false);
        Self(renderer, picture)
    }

    /// Looks down on a place from some height, at a time of the animation.
    fn draw(&mut self, living: Living<'_>, [east, south]: [f64; 2], above: f64, time: f64) -> (Vec<[u8; 4]>, Stats) {
        let (world, backend) = (living.ecosystem.world(), Backend::Cpu(Cpu::new()));
        let camera = Camera::looking(Camera::eye_above(world, east, south, above), 0.0, -89.0, 1.6, 0.5);
        let mut scene = Scene::new(world, &backend, camera);
        (scene.life, scene.quality, scene.time) = (Some(living), Quality::Low, time);
        let stats = self.0.draw(&scene, &self.1.target());
        (block_on(self.1.read()).unwrap().as_chunks().0.to_vec(), stats)
    }
}

fn by_day(island: &Ecosystem) -> Living<'_> {
    let mut living = Living::from(island);
    living.night = 0.0;
    living
}

/// The percentage of pixels of which something holds.
fn percent(pixels: &[[u8; 4]], holds: fn(i32, i32, i32) -> bool) -> usize {
    100 * pixels.iter().filter(|[red, green, blue, _]| holds((*red).into(), (*green).into(), (*blue).into())).count()
        / pixels.len()
}

fn trees_come_and_go_and_no_tile_is_made_again() {
    let (world, mut easel) = (World::default(), Easel::new());
    let (mut island, wood) = (Ecosystem::new(&world).unwrap(), world.position(WOOD[0], WOOD[1]).unwrap());
    let mut look = |island: &Ecosystem| {
        let (pixels, stats) = easel.draw(by_day(island), WOOD, 90.0, 0.0);
        (percent(&pixels, |red, green, _| green > red), block_on(easel.0.object_triangles()).unwrap(), stats.tiles_made)
    };
    let bare = look(&island);
    island.tend(Care::Plant, wood).unwrap();
    island.advance(4 * 1440);
    let grown = look(&island);
    island.tend(Care::Fell, wood).unwrap();
    let felled = look(&island);
    assert!(bare.0 < 5 && grown.0 > 80 && felled.0 > 80, "{bare:?}, {grown:?}, {felled:?}");
    assert!(grown.1 > 3 * bare.1.max(felled.1) + 100, "{bare:?}, {grown:?}, {felled:?}");
    assert!(bare.2 > 0 && grown.2 + felled.2 == 0);
}

fn the_sea_is_grey_under_a_grey_sky() {
    let (world, backend, mut easel) = (World::default(), Backend::Cpu(Cpu::new()), Easel::new());
    let mut island = Ecosystem::new(&world).unwrap();
    let is_wet_shore = |it: &Parcel| it.rain == 31 && world.metres(world.height(it.position)) < 1.5;
    let (east, south) = loop {
        if let Some(found) = island.parcels().filter(is_wet_shore).max_by_key(|it| it.position.y.abs()) {
            break world.position_metres(found.position);
        }
        assert!(island.tick() < 12 * 1440);
        island.advance(10);
    };
    let out_to_sea = Camera::looking([east, 6.0, south], east.atan2(-south).to_degrees(), 0.0, 1.6, 0.5);
    let [fair, rainy] = [None, Some(by_day(&island))].map(|life| {
        let mut scene = Scene::new(&world, &backend, out_to_sea);
        (scene.life, scene.quality) = (life, Quality::Low);
        easel.0.draw(&scene, &easel.1.target());
        let pixels = block_on(easel.1.read()).unwrap();
        percent(&pixels.as_chunks().0[53 * 160..58 * 160], |red, _, blue| blue > red + 45)
    });
    assert!(fair > 50 && rainy < 10, "{fair}% and {rainy}% are blue");
}

fn snow_fire_ash_rain_and_night_show() {
    let (world, mut easel) = (World::default(), Easel::new());
    let mut island = Ecosystem::new(&world).unwrap();
    let bare = island.clone();
    bare.parcels().step_by(5).for_each(|parcel| _ = island.tend(Care::Plant, parcel.position));
    let is_level = |it: &Parcel| world.slope(it.position).steepest() < 2000 && world.cover(it.position).snow == 0;
    // Goes on until some level cell and its neighbours are in a condition, and gives its middle.
    let until = |island: &mut Ecosystem, holds: fn(&Parcel) -> bool| loop {
        let is_so_around = |it: &Parcel| {
            let near = |cell: i32| Position {
                x: it.position.x + (cell % 3 - 1) * CELL,
                y: it.position.y + (cell / 3 - 1) * CELL,
            };
            (0..9).all(|cell| island.parcel(near(cell)).as_ref().is_some_and(holds))
        };
        if let Some(found) = island.parcels().filter(holds).filter(is_so_around).find(is_level) {
            break <[f64; 2]>::from(world.position_metres(found.position));
        }
        assert!(island.tick() < 12 * 1440);
        island.advance(10);
    };
    let mut share = |living, place, holds| percent(&easel.draw(living, place, 120.0, 0.0).0, holds);

    island.advance(3 * 1440);
    let snowy = until(&mut island, |it| it.snow > 96 && it.rain == 0);
    let (winter, is_white) =
        (island.clone(), |red, green, blue: i32| blue > 150 && red > 130 && green > 140 && blue >= red - 25);
    assert!(share(by_day(&winter), snowy, is_white) > 40 && share(by_day(&bare), snowy, is_white) < 5);

    let burning = until(&mut island, |it| it.is_burning);
    let (fire, is_orange) = (island.clone(), |red, _, blue| red > 170 && red > blue + 90);
    assert!(share(by_day(&fire), burning, is_orange) > 1 && share(by_day(&winter), burning, is_orange) == 0);
    let burnt = until(&mut island, |it| it.ash > 400);
    // Smoke would hide it.
    _ = island.tend(Care::Douse, world.position(burnt[0], burnt[1]).unwrap());
    let (ash, is_dark) =
        (island.clone(), |red: i32, green: i32, blue: i32| red.max(green).max(blue) < 100 && green <= red + 5);
    assert!(share(by_day(&ash), burnt, is_dark) > 50);

    // Rain falls, and fire flickers, by the animation's clock alone.
    let raining = until(&mut bare.clone(), |it| it.rain == 31 && !it.has_water);
    for (island, place) in [(&bare, raining), (&fire, burning)] {
        let [first, second] = [0.0, 0.3].map(|time| easel.draw(by_day(island), place, 60.0, time).0);
        assert!(
            first.iter().zip(&second).filter(|(a, b)| a[2].abs_diff(b[2]) > 6 || a[0].abs_diff(b[0]) > 6).count() > 20
        );
    }

    let mut midnight = bare.clone();
    midnight.advance(16 * 60);
    let brightness = |easel: &mut Easel, living| {
        easel.draw(living, WOOD, 120.0, 0.0).0.iter().map(|it| u32::from(it[0])).sum::<u32>()
    };
    let [night, day] = [Living::from(&midnight), by_day(&midnight)].map(|living| brightness(&mut easel, living));
    assert!(2 * night < day && 10 * night > day, "{night}, {day}");
}
