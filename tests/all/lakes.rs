//! The polygons of a world's lakes.

use isoterra::{Biome, Cpu, Grid, Lake, Layer, Position, Preset, Seed, World};

use crate::support::sweep;

crate::tests![every_sheet_of_water_is_a_valid_polygon];

fn edges(ring: &[Position]) -> impl Iterator<Item = [Position; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// Positive if `at` lies on one side of an edge, and negative on the other.
fn side([from, to]: [Position; 2], at: Position) -> i64 {
    i64::from(to.x - from.x) * i64::from(at.y - from.y) - i64::from(to.y - from.y) * i64::from(at.x - from.x)
}

fn encloses(ring: &[Position], at: Position) -> bool {
    let crossing = edges(ring).filter(|[from, to]| (from.y > at.y) != (to.y > at.y));
    crossing.filter(|edge| (side(*edge, at) > 0) == (edge[1].y > edge[0].y)).count() % 2 == 1
}

fn holds(lake: &Lake, at: Position) -> bool {
    encloses(&lake.rings[0], at) && !lake.rings[1..].iter().any(|island| encloses(island, at))
}

/// Asserts that no two edges touch but neighbours, and that each island is inside its shore and outside the others.
fn assert_valid(lakes: &[Lake]) {
    let mut all: Vec<[Position; 2]> = lakes.iter().flat_map(|lake| &lake.rings).flat_map(|ring| edges(ring)).collect();
    all.sort_by_key(|[from, to]| from.x.min(to.x));
    for (index, &edge) in all.iter().enumerate() {
        let near = all[index + 1..].iter().take_while(|other| other[0].x.min(other[1].x) <= edge[0].x.max(edge[1].x));
        for &other in near.filter(|other| other[0] != edge[1] && other[1] != edge[0]) {
            let straddles = |a: [Position; 2], b: [Position; 2]| side(a, b[0]).signum() != side(a, b[1]).signum();
            assert!(!(straddles(edge, other) && straddles(other, edge)), "{edge:?} meets {other:?}");
        }
    }
    for Lake { rings, .. } in lakes {
        assert!(rings.iter().all(|ring| ring.len() >= 3));
        for island in &rings[1..] {
            let around = rings.iter().filter(|ring| *ring != island && encloses(ring, island[0]));
            assert!(around.eq([&rings[0]]), "{:?}", island[0]);
        }
    }
}

fn every_sheet_of_water_is_a_valid_polygon() {
    let (mut wet, mut missed) = (0, 0);
    for seed in [14].into_iter().chain(15..sweep(15, 64)) {
        let world = World::new(Seed(seed), Preset::Wild);
        let lakes = world.lakes();
        assert_valid(&lakes);
        // Its samples are off the lattice that shores are traced on.
        let grid = Grid::island(701, 701).unwrap();
        let biomes = Cpu::new().fill(&world, &grid, Layer::Biome);
        for (index, _) in (0..).zip(biomes.bytes()).filter(|(_, id)| **id == Biome::Lake.id()) {
            let at = grid.position(index % 701, index / 701);
            let count = lakes.iter().filter(|lake| world.water(at) == Some(lake.level) && holds(lake, at)).count();
            assert!(count <= 1, "seed {seed} at {at:?}");
            (wet, missed) = (wet + 1, missed + u32::from(count == 0));
        }
    }
    println!("{missed} of {wet} lake samples are in no polygon");
    assert!(wet > 500 && 1000 * missed <= wet, "{missed} of {wet}");
}
