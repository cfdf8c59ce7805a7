//! `Ground` against the triangles of `Mesh`, and its cache.

use isoterra::{Cpu, Grid, Ground, Height, InputError, Param, Point, Position, Preset, Region, Seed, Stream, World};

use crate::support::{heights, sweep, wild};

crate::tests![
    heights_and_normals_are_those_of_the_mesh,
    vertices_lie_at_multiples_of_the_spacing,
    a_range_is_the_least_and_greatest_of_every_height,
    water_is_as_deep_as_the_world_says_and_lies_level,
    no_answer_depends_on_the_cache_the_order_or_the_thread,
    heights_convert_from_metres,
    what_is_past_a_limit_is_refused,
];

/// 10,000 km in position steps.
const FAR: i32 = 1_280_000_000;

pub fn sized(seed: u32, preset: Preset, extent: u32) -> World {
    World::new(Seed(seed), preset.params().with(Param::Extent, extent).unwrap())
}

/// A ground and a region of some 40 cells a side on it, which so meets more than one tile.
pub fn patches(count: u32) -> impl Iterator<Item = (Ground, Region)> {
    let worlds = [World::new(Seed(2), Preset::Alpine), wild().clone(), sized(3, Preset::Island, 5000)];
    let (endless, mut random) = (World::new(Seed(4), Preset::Endless), Stream::from_state(13));
    (0..count).map(move |index| {
        let world = worlds.get(index as usize % 4).unwrap_or(&endless);
        let spacing = [2.0, 1.0, 0.3, 7.5, 64.0, world.metres_per_step(), 2.0][index as usize % 7];
        let side = (40.0 * spacing / world.metres_per_step()) as u32;
        let [x, y] = [0, 1].map(|_| match random.below(1 << 20) as i32 - (1 << 19) {
            near if world == &endless => near + FAR * near.signum(),
            // Some patches lie across the centre, where indices change their sign.
            _ if index % 5 == 0 => -(side as i32) / 2,
            near => near,
        });
        (Ground::new(world, spacing).unwrap(), Region { corner: Position { x, y }, width: side, height: side })
    })
}

pub fn within(random: &mut Stream, region: Region) -> Position {
    let (east, south) = (random.below(region.width + 1), random.below(region.height + 1));
    Position { x: region.corner.x + east as i32, y: region.corner.y + south as i32 }
}

/// The triangles of a grid's mesh, with each corner as x, y and height in steps.
pub fn triangles(world: &World, grid: &Grid) -> Vec<[[i128; 3]; 3]> {
    let (mesh, heights) = (Cpu::new().mesh(world, grid).unwrap(), heights(world, grid));
    let corner = |index: u32| {
        let (at, height) = (grid.position(index % grid.width(), index / grid.width()), heights[index as usize]);
        let [east, south] =
            [at.x - mesh.origin.x, at.y - mesh.origin.y].map(|steps| f64::from(steps) * world.metres_per_step());
        assert_eq!(mesh.positions[index as usize], [east, world.metres(Height(height)), south].map(|it| it as f32));
        [at.x, at.y, height].map(i128::from)
    };
    mesh.indices.as_chunks().0.iter().map(|indices| indices.map(corner)).collect()
}

/// A place's share of each corner, times twice the triangle's area. None is negative inside the triangle.
pub fn weights(corners: &[[i128; 3]; 3], x: i128, y: i128) -> [i128; 3] {
    [1, 2, 0].map(|index| {
        let (a, b) = (corners[index], corners[(index + 1) % 3]);
        (b[1] - a[1]) * (x - a[0]) - (b[0] - a[0]) * (y - a[1])
    })
}

fn heights_and_normals_are_those_of_the_mesh() {
    let mut random = Stream::from_state(1);
    for (ground, region) in patches(sweep(28, 500)) {
        let triangles = triangles(ground.world(), &ground.grid(region).unwrap());
        for _ in 0..200 {
            let at = within(&mut random, region);
            let under = triangles.iter().map(|corners| (corners, weights(corners, at.x.into(), at.y.into())));
            let under: Vec<_> = under.filter(|(_, weights)| weights.iter().all(|weight| *weight >= 0)).collect();
            assert!(!under.is_empty(), "{ground:?} has no triangle at {at:?}");
            for (corners, weights) in &under {
                let (area, sum): (i128, i128) =
                    (weights.iter().sum(), (0..3).map(|i| weights[i] * corners[i][2]).sum());
                let excess = i128::from(ground.height(at).0) * area - sum;
                assert!((0..area).contains(&excess), "{ground:?} at {at:?}");
            }
            // On an edge, the mesh's outer one included, there is more than one normal.
            let Some((corners, _)) = under.iter().find(|(_, weights)| !weights.contains(&0)) else { continue };
            let [a, b, c] = corners.map(|[x, y, height]| glam::dvec3(x as f64, height as f64 / 32.0, y as f64));
            let (expected, slope) = ((b - a).cross(c - a).normalize(), ground.slope(at));
            assert!(glam::Vec3::from(ground.normal(at).to_f32()).as_dvec3().distance(expected) < 1e-6, "{at:?}");
            let rises = [(slope.east, expected.x), (slope.south, expected.z)];
            assert!(rises.iter().all(|(rise, part)| (f64::from(*rise) + 4096.0 * part / expected.y).abs() < 1.001));
        }
    }
}

fn vertices_lie_at_multiples_of_the_spacing() {
    for (extent, spacing) in [(16_384, 2.0), (16_384, 0.3), (5000, 2.0), (999_983, 3.0), (16, 0.25)] {
        let world = sized(1, Preset::Island, extent);
        let ground = Ground::new(&world, spacing).unwrap();
        let last = (f64::from(extent) / 2.0 / spacing) as i32;
        for multiple in [-last, -33, -1, 0, 1, 32, last / 3, last] {
            let at = world.position(f64::from(multiple) * spacing, f64::from(-multiple) * spacing).unwrap();
            let grid = ground.grid(Region { corner: at, width: 1, height: 1 }).unwrap();
            assert_eq!((grid.position(0, 0), grid.width(), ground.height(at)), (at, 2, world.height(at)), "{ground:?}");
        }
        assert!((ground.spacing() / spacing - 1.0).abs() < 1e-8);
    }
    // A chunk that a game lays out by itself, in whole cells, is the same grid.
    let world = World::default();
    let chunk = world.region(-64.0, 128.0, 64.0, 32.0).unwrap();
    let own = Cpu::new().mesh(&world, &Grid::new(chunk, 33, 17).unwrap());
    assert_eq!(Cpu::new().mesh(&world, &Ground::new(&world, 2.0).unwrap().grid(chunk).unwrap()), own);
}

fn a_range_is_the_least_and_greatest_of_every_height() {
    let (world, mut random) = (World::new(Seed(2), Preset::Alpine), Stream::from_state(2));
    for index in 0..sweep(300, 10_000) {
        // In a cell that is not square, the highest place may lie between two positions.
        let (steps, slack) = [(1.0, 0), (3.0, 0), (64.0, 0), (256.0, 0), (38.4, 200)][index as usize % 5];
        let ground = Ground::new(&world, steps / 128.0).unwrap();
        let corner = within(&mut random, world.region(-4000.0, -4000.0, 8000.0, 8000.0).unwrap());
        let [width, height] = [0, 1].map(|_| random.below(120) >> random.below(4));
        let places = (0..=height as i32).flat_map(|south| (0..=width as i32).map(move |east| (east, south)));
        let all: Vec<_> = places.map(|(x, y)| ground.height(Position { x: corner.x + x, y: corner.y + y }).0).collect();
        let range = ground.height_range(Region { corner, width, height }).unwrap();
        let beyond = [all.iter().min().unwrap() - range.start().0, range.end().0 - all.iter().max().unwrap()];
        assert!(beyond.iter().all(|steps| (0..=slack).contains(steps)), "{ground:?}, {corner:?}: {beyond:?}");
    }
    let (ground, grid) = (Ground::new(&world, 64.0).unwrap(), Grid::island(257, 257).unwrap());
    let all = heights(&world, &grid);
    let expected = Height(*all.iter().min().unwrap())..=Height(*all.iter().max().unwrap());
    assert_eq!(ground.height_range(Region::ISLAND), Ok(expected));
}

fn water_is_as_deep_as_the_world_says_and_lies_level() {
    let (world, mut random) = (wild(), Stream::from_state(3));
    let ground = Ground::new(world, 2.0).unwrap();
    let around =
        |at: Position| Region { corner: Position { x: at.x - 2000, y: at.y - 2000 }, width: 4000, height: 4000 };
    let (river, lake) = (&world.rivers()[0], &world.lakes()[0]);
    for centre in [river.points[40].position, river.points.last().unwrap().position, lake.rings[0][0]] {
        let grid = ground.grid(around(centre)).unwrap();
        let vertices =
            (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |column| grid.position(column, row)));
        let depth = |at| world.water(at).map_or(0, |level| level.0 - world.height(at).0);
        assert!(vertices.clone().all(|at| ground.water_depth(at).0 == depth(at)));
        assert!(vertices.clone().any(|at| depth(at) > 0));
    }
    let coast = (0..).map(|east| Position { x: east * 1000, y: 0 }).find(|at| !world.height(*at).is_land()).unwrap();
    let shore = *lake.rings[0].iter().max_by_key(|at| at.x).unwrap();
    for (centre, level) in [(shore, lake.level), (coast, Height(0))] {
        let places: Vec<_> = (0..3000).map(|_| within(&mut random, around(centre))).collect();
        let wet: Vec<_> = places.iter().filter(|at| ground.water_depth(**at) > Height(0)).collect();
        assert!((100..2900).contains(&wet.len()), "{} are wet", wet.len());
        assert!(wet.iter().all(|at| ground.height(**at).0 + ground.water_depth(**at).0 == level.0), "{centre:?}");
    }
}

fn no_answer_depends_on_the_cache_the_order_or_the_thread() {
    let (world, mut random) = (wild(), Stream::from_state(4));
    let region = world.region(-2000.0, 1000.0, 400.0, 400.0).unwrap();
    let pairs: Vec<_> = (0..240).map(|_| [0, 1].map(|_| within(&mut random, region))).collect();
    let answer = |ground: &Ground, [a, b]: [Position; 2]| {
        let [from, to] = [a, b].map(|position| Point { position, height: Height(ground.height(position).0 + 30_000) });
        let range = ground.height_range(Region { corner: a, width: 3000, height: 700 });
        (from, ground.normal(a), ground.water_depth(a), ground.raycast(from, to), range)
    };
    let roomy = Ground::new(world, 2.0).unwrap();
    let expected: Vec<_> = pairs.iter().map(|pair| answer(&roomy, *pair)).collect();
    assert!((20..220).contains(&expected.iter().filter(|answer| answer.3 == Ok(None)).count()));

    let cramped = roomy.clone().with_cache_bytes(0);
    assert_eq!(cramped.cached_bytes(), 0);
    std::thread::scope(|scope| {
        // Each stride is prime to the count, so each thread asks everything in an order of its own.
        for (ground, stride) in [(&cramped, 7), (&cramped, 239), (&cramped, 77), (&roomy, 11)] {
            let (pairs, expected) = (&pairs, &expected);
            scope.spawn(move || {
                for index in (0..pairs.len()).map(|turn| turn * stride % pairs.len()) {
                    assert_eq!(answer(ground, pairs[index]), expected[index]);
                }
            });
        }
    });
    assert!(roomy.cached_bytes() > 500_000 && (90_000..=101_000).contains(&cramped.cached_bytes()));
}

fn heights_convert_from_metres() {
    let mut random = Stream::from_state(5);
    for extent in [16, 5000, 16_384, 999_983] {
        let world = sized(1, Preset::Island, extent);
        for _ in 0..1000 {
            let point =
                Point { position: within(&mut random, Region::ISLAND), height: Height(random.next_u32() as i32) };
            let [x, y, z] = world.point_metres(point);
            assert_eq!(world.point(x, y, z), Ok(point));
        }
    }
    let world = World::default();
    assert_eq!([10.0, 0.5 / 4096.0, -0.5 / 4096.0].map(|it| world.height_from_metres(it).unwrap().0), [40_960, 1, 0]);
    for metres in [f64::NAN, f64::INFINITY, 524_288.0, -1e9] {
        assert!(world.height_from_metres(metres).unwrap_err().to_string().contains("524287 m"));
    }
}

fn what_is_past_a_limit_is_refused() {
    let world = World::default();
    for spacing in [0.0, -2.0, 0.007, 1025.0, f64::NAN, f64::INFINITY] {
        assert!(Ground::new(&world, spacing).unwrap_err().to_string().contains("from 0.0078125 to 1024 metres"));
    }
    let ground = Ground::new(&world, 1.0).unwrap();
    let beyond = Region { corner: Position { x: Position::LIMIT, y: 0 }, width: u32::MAX, height: 1 };
    assert_eq!(ground.height_range(Region::ISLAND), Err(InputError::RangeTooLarge));
    assert_eq!(ground.height_range(beyond), Err(InputError::GridOutOfRange));
    assert!(matches!(ground.grid(world.region(0.0, 0.0, 1e6, 1.0).unwrap()), Err(InputError::GridSize { .. })));
    let level = [0.0, 65_537.0].map(|east| world.point(east, 0.0, 3000.0).unwrap());
    assert_eq!(ground.raycast(level[0], level[1]), Err(InputError::RayTooLong));
    assert_eq!(ground.line_of_sight(level[1], level[0]), Err(InputError::RayTooLong));
    assert_eq!(ground.cached_bytes(), 0);
}
