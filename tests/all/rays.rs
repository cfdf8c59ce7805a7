//! Rays against an exact test of every triangle of the mesh.

use std::cmp::Ordering;

use isoterra::{Grid, Ground, Height, Point, Position, Preset, Seed, Stream, World};

use crate::{
    ground::{patches, triangles, weights, within},
    support::sweep,
};

crate::tests![
    every_kind_of_ray_hits_where_a_test_of_every_triangle_says,
    a_ray_from_afar_hits_where_its_last_part_does,
    the_extreme_rays_overflow_nothing,
];

/// A numerator and a positive denominator.
type Fraction = (i128, i128);

fn order(a: &Fraction, b: &Fraction) -> Ordering {
    (a.0 * b.1).cmp(&(b.0 * a.1))
}

/// The fraction of a ray at which it first goes under one triangle.
fn first_under(corners: &[[i128; 3]; 3], ends: [Point; 2]) -> Option<Fraction> {
    let [start, end] = ends.map(|it| weights(corners, it.position.x.into(), it.position.y.into()));
    let (mut enters, mut leaves) = ((0, 1), (1, 1));
    for (start, end) in start.into_iter().zip(end) {
        match (start < 0, end < 0) {
            (true, true) => return None,
            (true, false) => enters = std::cmp::max_by(enters, (-start, end - start), order),
            (false, true) => leaves = std::cmp::min_by(leaves, (start, start - end), order),
            (false, false) => {}
        }
    }
    let above = |weights: [i128; 3], point: Point| -> i128 {
        (0..3).map(|index| weights[index] * (i128::from(point.height.0) - corners[index][2])).sum()
    };
    let (first, last) = (above(start, ends[0]), above(end, ends[1]));
    let is_under = |(part, whole): Fraction| first * (whole - part) + last * part < 0;
    match order(&enters, &leaves) {
        Ordering::Greater => None,
        _ if is_under(enters) => Some(enters),
        _ => is_under(leaves).then_some((first, first - last)),
    }
}

fn brute_force(ground: &Ground, triangles: &[[[i128; 3]; 3]], ends @ [from, to]: [Point; 2]) -> Option<Point> {
    let (part, whole) = triangles.iter().filter_map(|corners| first_under(corners, ends)).min_by(order)?;
    let nearest = |from: i32, to: i32| from + (2 * i128::from(to - from) * part + whole).div_euclid(2 * whole) as i32;
    let position = Position { x: nearest(from.position.x, to.position.x), y: nearest(from.position.y, to.position.y) };
    let starts_under = triangles.iter().any(|corners| first_under(corners, [from, from]).is_some());
    Some(if starts_under { from } else { Point { position, height: ground.height(position) } })
}

const KINDS: [&str; 9] =
    ["any", "grazing", "vertical", "zero-length", "underground", "row", "column", "diagonal", "on an edge"];

fn ray(kind: &str, ground: &Ground, grid: &Grid, random: &mut Stream) -> [Point; 2] {
    let [a, b] = [0, 1].map(|_| within(random, grid.region()));
    let [column, row, other] = [0, 1, 2].map(|_| random.below(38));
    let along = |a: (u32, u32), b: (u32, u32)| [grid.position(a.0, a.1), grid.position(b.0, b.1)];
    let places = match kind {
        "vertical" | "zero-length" => [a, a],
        "row" => along((column, row), (other, row)),
        "column" => along((column, row), (column, other)),
        "diagonal" => along((row, other), (other, row)),
        "on an edge" => along((column + 1, row), (column + other % 2, row + 1)),
        _ => [a, b],
    };
    let cell = grid.spacing().0 as i32;
    let mut ends = places.map(|position| {
        let lift = match kind {
            "underground" => random.below(9000) as i32 - 7000,
            "vertical" | "zero-length" => (random.below(4) as i32 - 1) << (4 * random.below(5)),
            "on an edge" => -i32::from(random.below(5) == 0),
            _ => random.below(32 * cell as u32) as i32,
        };
        Point { position, height: Height(ground.height(position).0 + lift) }
    });
    if kind == "zero-length" {
        ends[1] = ends[0];
    } else if matches!(kind, "grazing" | "row" | "column" | "diagonal") {
        // It is moved to the lowest height at which it is clear, or to one step below that.
        let lifted = |lift: i32| ends.map(|end| Point { height: Height(end.height.0 + lift), ..end });
        let (mut blocked, mut clear) = (-(1 << 24), 1 << 24);
        while clear - blocked > 1 {
            let middle = (blocked + clear) / 2;
            let [from, to] = lifted(middle);
            *(if ground.line_of_sight(from, to).unwrap() { &mut clear } else { &mut blocked }) = middle;
        }
        ends = lifted(blocked + random.below(2) as i32);
    }
    ends
}

fn every_kind_of_ray_hits_where_a_test_of_every_triangle_says() {
    let (mut random, mut outcomes) = (Stream::from_state(6), [[0; 2]; KINDS.len()]);
    for (ground, region) in patches(sweep(14, 1000)) {
        let grid = ground.grid(region).unwrap();
        let triangles = triangles(ground.world(), &grid);
        for (kind, outcomes) in KINDS.into_iter().zip(&mut outcomes) {
            for _ in 0..12 {
                let [a, b] = ray(kind, &ground, &grid, &mut random);
                for ends @ [from, to] in [[a, b], [b, a]] {
                    let expected = brute_force(&ground, &triangles, ends);
                    assert_eq!(ground.raycast(from, to), Ok(expected), "{kind}, {ground:?}, {ends:?}");
                    assert_eq!(ground.line_of_sight(to, from), Ok(expected.is_none()), "{kind}, {ground:?}, {ends:?}");
                    outcomes[usize::from(expected.is_some())] += 1;
                }
            }
        }
    }
    assert!(outcomes.as_flattened().iter().all(|count| *count >= 10), "{outcomes:?}");
}

fn a_ray_from_afar_hits_where_its_last_part_does() {
    let (world, mut random) = (World::new(Seed(2), Preset::Alpine), Stream::from_state(7));
    let ground = Ground::new(&world, 8.0).unwrap();
    for _ in 0..200 {
        let position = within(&mut random, world.region(-4000.0, -4000.0, 8000.0, 8000.0).unwrap());
        let way = [0, 1].map(|_| random.below(1 << 20) as i32 - (1 << 19));
        let back = |times: i32| Point {
            position: Position { x: position.x + way[0] * times, y: position.y + way[1] * times },
            height: Height(Height::MIN.0 + (1 << 24) * times),
        };
        let hit = ground.raycast(back(1), back(0)).unwrap();
        assert!(hit.is_some_and(|hit| hit != back(1)));
        assert_eq!(ground.raycast(back(127), back(-127)), Ok(hit));
    }
}

fn the_extreme_rays_overflow_nothing() {
    let world = World::new(Seed(4), Preset::Endless);
    let corner = |x, y, height| Point { position: Position { x, y }, height: Height(height) };
    let (least, most) = (i32::MIN, i32::MAX);
    let widest = Ground::new(&world, 1024.0).unwrap();
    for [from, to] in [[least, most], [most, least]] {
        let hit = widest.raycast(corner(from, to, most), corner(to, from, least)).unwrap().unwrap();
        assert!(hit.position.x.abs() < 1 << 24 && (hit.position.x + hit.position.y).abs() <= 1, "{hit:?}");
        for ground in [&widest, &Ground::new(&world, world.metres_per_step()).unwrap()] {
            let [top, bottom] = [most, least].map(|height| corner(from, to, height));
            assert_eq!(ground.raycast(top, bottom), Ok(Some(Point { height: ground.height(top.position), ..top })));
            assert_eq!(ground.raycast(top, corner(to, from, most)), Ok(None));
        }
    }
}
