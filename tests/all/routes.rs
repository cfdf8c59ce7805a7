//! Passability, routes and flow fields, against a plain Dijkstra and a real walker.

use std::{cmp::Reverse, collections::BinaryHeap};

use isoterra::{
    Cpu, Edit, Ground, Height, InputError, Layer, Mover, Passability, Position, RouteError, Seed, Stream, Stride,
    Walker, Waypoint, World,
};

use crate::{
    edits::{UP, at, distance},
    support::{Folder, refusal, square, sweep, wild},
};

crate::tests![
    routes_cost_what_a_plain_dijkstra_finds,
    a_walker_that_follows_a_route_or_a_flow_field_arrives,
    a_cell_is_passable_only_where_a_walker_can_stand,
    a_mover_is_stopped_by_its_own_slope_depth_and_radius,
    a_walker_slides_along_a_straight_cliff_or_shore_of_any_bearing,
    the_program_finds_a_way_round_and_says_when_there_is_none,
];

/// A grid of some metres a side around a place on land that nobody chose.
fn somewhere(random: &mut Stream, side: f64, spacing: f64, mover: Mover) -> Passability {
    let places = std::iter::repeat_with(|| [(); 2].map(|()| f64::from(random.below(12_000)) - 6000.0));
    let [x, y] = { places }
        .find(|[x, y]| wild().water(wild().position(x + side / 2.0, y + side / 2.0).unwrap()).is_none())
        .unwrap();
    Passability::with_spacing(&Ground::for_walkers(wild()), wild().region(x, y, side, side).unwrap(), mover, spacing)
        .unwrap()
}

fn open_cells(grid: &Passability) -> Vec<usize> {
    (0..grid.parts().len()).filter(|cell| grid.parts()[*cell] > 0).collect()
}

fn middle(grid: &Passability, cell: usize) -> Position {
    grid.position(cell as u32 % grid.size()[0], cell as u32 / grid.size()[0])
}

fn dijkstra(grid: &Passability, start: usize) -> Vec<Option<u32>> {
    let (mut costs, mut queue) = (vec![None; grid.parts().len()], BinaryHeap::from([Reverse((0, start))]));
    while let Some(Reverse((cost, cell))) = queue.pop() {
        if costs[cell].is_none() {
            costs[cell] = Some(cost);
            grid.for_each_step(cell, |next, step| {
                queue.extend(costs[next].is_none().then_some(Reverse((cost + step, next))))
            });
        }
    }
    costs
}

fn routes_cost_what_a_plain_dijkstra_finds() {
    let (mut random, mut outcomes) = (Stream::from_state(1), [0, 0]);
    for round in 0..sweep(12, 400) {
        let mover = Mover::default()
            .with_slope([1.0, 0.5, 3.0][round as usize % 3])
            .unwrap()
            .with_radius(f64::from(round % 4))
            .unwrap();
        let spacing = f64::from(1 << (round % 5 / 2));
        let grid = somewhere(&mut random, 100.0 * spacing, spacing, mover);
        let open = open_cells(&grid);
        if open.is_empty() {
            continue;
        }
        let cells = [(); 9].map(|()| open[random.below(open.len() as u32) as usize]);
        let (goal, costs) = (middle(&grid, cells[0]), dijkstra(&grid, cells[0]));
        let field = grid.flow_field(goal).unwrap();
        assert!(open.iter().all(|cell| field.cost(middle(&grid, *cell)) == costs[*cell]));
        assert!(open.iter().all(|cell| (grid.parts()[*cell] == grid.parts()[cells[0]]) == costs[*cell].is_some()));
        let routes = || cells.map(|cell| grid.route(middle(&grid, cell), goal).unwrap());
        let unprepared = routes();
        grid.prepare();
        assert_eq!(routes(), unprepared);
        for (cell, route) in cells.into_iter().zip(unprepared) {
            assert_eq!(route.as_ref().map(|route| route.cost), costs[cell]);
            assert_eq!(grid.route(goal, middle(&grid, cell)).unwrap().map(|route| route.cost), costs[cell]);
            outcomes[usize::from(route.is_some())] += 1;
            // It bends only on the flow field's way, and crosses only passable cells.
            let points: Vec<Position> =
                route.iter().flat_map(|route| &route.points).map(|point| point.position).collect();
            let way: Vec<Position> = std::iter::successors(Some(middle(&grid, cell)), |at| field.next(*at)).collect();
            assert!(points.iter().all(|point| way.contains(point)));
            let between = |pair: &[Position], part: i32| Position {
                x: pair[0].x + (pair[1].x - pair[0].x) * part / 999,
                y: pair[0].y + (pair[1].y - pair[0].y) * part / 999,
            };
            assert!(points.windows(2).all(|pair| (0..999).all(|part| grid.part(between(pair, part)) > 0)));
        }
    }
    assert!(outcomes[0] > 5 && outcomes[1] > 30, "{outcomes:?}");

    let plain =
        World::from_recipe(Seed(1), &"size = 1 km; height = 9 m; moisture = 0.35; temperature = 0.5".parse().unwrap())
            .unwrap();
    let grid = Passability::new(
        &Ground::for_walkers(&plain),
        plain.region(0.0, 0.0, 120.0, 60.0).unwrap(),
        Mover::default().with_objects(false),
    );
    let (grid, ends) = (grid.unwrap(), [at(1, 1), at(100, 41)]);
    assert!(
        grid.route(ends[0], ends[1]).unwrap().unwrap().metres < distance(ends[0], ends[1]) / 128.0 + 1.5,
        "it does not zigzag"
    );
    assert_eq!(grid.route(ends[0], at(130, 0)), Err(InputError::Route(RouteError::Outside)));
}

fn a_walker_that_follows_a_route_or_a_flow_field_arrives() {
    let (mut random, mut walks, mut stuck) = (Stream::from_state(2), 0, Vec::new());
    for round in 0..sweep(9, 600) {
        let spacing = f64::from(1 << (round % 4));
        let grid = somewhere(&mut random, 300.0, spacing, Mover::default());
        let open = open_cells(&grid);
        for _ in 0..4.min(open.len()) {
            let [from, to] = [(); 2].map(|()| middle(&grid, open[random.below(open.len() as u32) as usize]));
            let Ok(start) = Walker::new(grid.ground(), from) else { continue };
            let Some(route) = grid.route(start.position(), to).ok().flatten() else { continue };
            let (mut follower, field) = (route.follower(), grid.flow_field(to).unwrap());
            let guides: [&mut dyn FnMut(Position) -> Option<Stride>; 2] =
                [&mut |at| follower.stride(at), &mut |at| field.stride(at)];
            for (kind, guide) in guides.into_iter().enumerate() {
                let (mut walker, most) = (start.clone(), (60.0 * route.seconds) as usize + 100);
                let steps = std::iter::from_fn(|| guide(walker.position()).map(|stride| walker.step(stride)))
                    .take(most)
                    .count();
                walks += 1;
                if steps == most || distance(walker.position(), to) > (0.75 * spacing + 0.5).max(3.5) * 128.0 {
                    let [from, to, end] = [from, to, walker.position()].map(|at| wild().position_metres(at));
                    stuck.push(format!("{kind} on {grid:?} from {from:?} to {to:?} at {end:?}\n"));
                }
            }
        }
    }
    assert!(stuck.is_empty() && walks > 20, "{} of {walks}: {}", stuck.len(), stuck.concat());
}

fn a_cell_is_passable_only_where_a_walker_can_stand() {
    let (mut random, mut counts) = (Stream::from_state(3), [0, 0, 0]);
    for round in 0..sweep(6, 100) {
        let grid = somewhere(&mut random, 120.0, f64::from(1 << (round % 3)), Mover::default().with_objects(false));
        let corner = grid.position(0, 0);
        let vertices = square(corner.x & !127, corner.y & !127, 128, 110);
        let layer = Cpu::new().fill(wild(), &vertices, Layer::Passable);
        for (index, value) in (0..).zip(layer.bytes()) {
            let vertex = vertices.position(index % 110, index / 110);
            let inside = Position { x: vertex.x + random.below(128) as i32, y: vertex.y + random.below(128) as i32 };
            assert!(grid.part(inside) == 0 || grid.ground().barrier(inside).is_none(), "{inside:?}");
            let is_marginal = grid.ground().slope(vertex).steepest().abs_diff(4096) < 4;
            assert!(is_marginal || (*value == 255) == grid.ground().barrier(vertex).is_none(), "{vertex:?}");
            counts[usize::from(*value == 255) + usize::from(grid.part(inside) > 0)] += 1;
        }
    }
    assert!(counts[0] > 1000 && counts[2] > 5 * counts[1], "{counts:?}");
}

fn a_mover_is_stopped_by_its_own_slope_depth_and_radius() {
    // From the west: a ramp of 1 in 2, a wall with a gate of 6 m, and a moat that is 2 m deep.
    let recipe = "size = 1 km; moisture = 0.5; temperature = 0.5
        let wall = clamp(20 * min(3 m - abs(x - 40 m), abs(y) - 4 m), 0 m, 20 m)
        height = 1 m + clamp(0.5 * x, 0 m, 4 m) + wall - clamp(0.25 * (x - 50 m), 0 m, 7 m) + clamp(0.25 * (x - 80 m), 0 m, 4 m)";
    let world = World::from_recipe(Seed(1), &recipe.parse().unwrap()).unwrap();
    let reach = |mover: Mover| {
        let grid =
            Passability::new(&Ground::for_walkers(&world), world.region(-30.0, -20.0, 150.0, 40.0).unwrap(), mover)
                .unwrap();
        [25, 52, 110].into_iter().take_while(|east| grid.connects(at(-20, 0), at(*east, 0)).unwrap()).count()
    };
    let walker = Mover::default().with_objects(false);
    let movers = [walker.with_slope(0.4), walker.with_radius(5.0), walker.with_radius(2.0), walker.with_wading(2.1)];
    assert_eq!(movers.map(|mover| reach(mover.unwrap())), [0, 1, 2, 3]);
    assert!(walker.with_radius(f64::NAN).unwrap_err().to_string().contains("must be from 0 to 32"));

    let (ground, region) = (Ground::for_walkers(wild()), wild().region(2000.0, -4300.0, 100.0, 100.0).unwrap());
    let [stopped, free] = [Mover::default().with_radius(1.0).unwrap(), walker]
        .map(|mover| Passability::new(&ground, region, mover).unwrap());
    let solids: Vec<_> =
        wild().objects(region).filter(|it| it.solid_millimetres().is_some() && free.part(it.position) > 0).collect();
    assert!(solids.len() > 20 && solids.iter().all(|it| stopped.part(it.position) == 0));
}

fn a_walker_slides_along_a_straight_cliff_or_shore_of_any_bearing() {
    let along = |walker: &mut Walker, heading: i32, steps: u32| {
        let start = walker.position();
        (0..steps).for_each(|_| _ = walker.step(Stride::new(heading, 100).unwrap()));
        distance(start, walker.position()) / 128.0
    };
    let point = |east, south| Waypoint { at: at(east, south), height: Some(Height(100 * UP)) };
    let causeway = World::default()
        .with_edits([Edit::Path { points: vec![point(1887, -4685), point(2093, -4930)], width: 768 }])
        .unwrap();
    for heading in [35, 45] {
        let metres = along(&mut Walker::new(&Ground::for_walkers(&causeway), at(1900, -4700)).unwrap(), heading, 800);
        assert!(metres > 185.0, "{metres} m at a heading of {heading}");
    }

    let field = World::default().with_edits([crate::edits::pad(at(0, 0), 400, Height(UP))]).unwrap();
    let mut faults = Vec::new();
    for bearing in (0..180).step_by(sweep(13, 1) as usize) {
        let (sine, cosine) = f64::from(bearing).to_radians().sin_cos();
        let place = |ahead: f64, right: f64| {
            field.position(ahead * sine + right * cosine, right * sine - ahead * cosine).unwrap()
        };
        // A wall, and a canal whose bed is gentle.
        for (height, edge) in [(9 * UP, 1), (-2 * UP, 12)] {
            let points = [-300.0, 300.0].map(|ahead| Waypoint { at: place(ahead, 0.0), height: Some(Height(height)) });
            let ground = Ground::for_walkers(
                &field.with_edits([Edit::Path { points: points.into(), width: 1024 }.with_edge(edge * 128)]).unwrap(),
            );
            for (side, slant) in [-1, 1].into_iter().flat_map(|side| [5, 20, 45, 60, 90].map(|slant| (side, slant))) {
                let mut walker =
                    Walker::new(&ground, place(-100.0, f64::from(side) * (6.0 + f64::from(edge) / 2.0))).unwrap();
                let heading = bearing - side * slant;
                along(&mut walker, heading, 200);
                // It wades at 40% of its speed.
                let most = 50.0 * f64::from(slant).to_radians().cos() * if height < 0 { 0.4 } else { 1.0 };
                let metres = along(&mut walker, heading, 200);
                let is_right = if slant == 90 { metres < 0.5 } else { metres > 0.6 * most };
                if !is_right {
                    faults.push(format!(
                        "{metres:.1} of {most:.1} m at {slant}° to a bearing of {bearing}, from side {side}, at {height}\n"
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

fn the_program_finds_a_way_round_and_says_when_there_is_none() {
    let folder = Folder::new();
    // The wall reaches beyond the first region that is searched.
    let wall = r#"{ "format_version": 2, "seed": 1, "recipe": "size = 1 km; height = 9 m; moisture = 0.1; temperature = 0.5", "edits": [
        { "kind": "path", "points": [[0, -300, 30], [0, 300, 30]], "width": 4, "edge": 1 } ] }"#;
    std::fs::write(folder.path("w.json"), wall).unwrap();
    let route = folder.json("route --world w.json --from -20,0 --to 20,0");
    let points = route["points"].as_array().unwrap();
    assert!((600.0..640.0).contains(&route["length_m"].as_f64().unwrap()), "{route}");
    assert_eq!(
        [&points[0], &points[points.len() - 1]],
        [&serde_json::json!([-20.0, 0.0, 9.0]), &serde_json::json!([20.0, 0.0, 9.0])]
    );
    assert!(
        refusal(&mut folder.command("route --world w.json --from -20,0 --to 20,0 --region -50,-50,100,100"), 1)
            .contains("no way: cliffs or deep water lie between them within --region")
    );
    assert!(
        refusal(&mut folder.command("route --from 8000,8000 --to 8010,8000"), 1).contains("--from is in deep water")
    );
    assert!(
        refusal(&mut folder.command("route --from 0,0 --to 9,9 --spacing 1 --region -8000,-8000,16000,16000"), 2)
            .contains("too large")
    );
}
