//! Measures of a world's rivers, lakes and pits, taken through the public API.

use isoterra::{Biome, Cpu, Grid, Height, Heightmap, Layer, Mouth, Position, Region, River, World};

/// Position steps, and height steps, in a metre.
const METRE: i32 = 128;
const HEIGHT_METRE: i32 = 4096;

fn metres(a: Position, b: Position) -> (f64, f64) {
    (f64::from(b.x - a.x) / 128.0, f64::from(b.y - a.y) / 128.0)
}

fn distance(a: Position, b: Position) -> f64 {
    let (east, south) = metres(a, b);
    east.hypot(south)
}

/// What is wrong with the way that a river ends, if anything is.
pub fn bad_end(world: &World, rivers: &[River], index: usize) -> Option<String> {
    let (river, last) = (&rivers[index], *rivers[index].points.last().unwrap());
    let biome = world.biome(last.position);
    let is_right = match river.mouth {
        Mouth::Sea => biome.is_water() && last.level == Height(0),
        Mouth::Lake => {
            // A lake that is too narrow for open water is met where its outflow starts.
            let is_outflow = rivers.iter().any(|other| other.points[0].position == last.position);
            (biome == Biome::Lake || is_outflow) && world.water(last.position) == Some(last.level)
        }
        Mouth::River => {
            let mut others = rivers[..index].iter().flat_map(|other| &other.points);
            others.any(|point| point.position == last.position && point.level == last.level)
        }
        _ => last.position.x.abs().max(last.position.y.abs()) >= 1 << 20,
    };
    (!is_right).then(|| format!("river {index} ends in {biome} at {:?}, not in the {}", last, river.mouth.name()))
}

/// Walks down every river in steps of about a metre. Gives the steps, those that are dry, and the
/// greatest rise of the water, in metres at the default extent, with its place.
pub fn walk_down(world: &World, rivers: &[River]) -> (u32, u32, (f64, Position)) {
    let (mut steps, mut dry, mut worst) = (0, 0, (0.0, Position::default()));
    for river in rivers {
        let mut last = None;
        for pair in river.points.windows(2) {
            let (a, b) = (pair[0].position, pair[1].position);
            for sixth in 0..6 {
                let at = Position { x: a.x + (b.x - a.x) * sixth / 6, y: a.y + (b.y - a.y) * sixth / 6 };
                let level = world.water(at).map(|level| f64::from(level.0) / f64::from(HEIGHT_METRE));
                (steps, dry) = (steps + 1, dry + u32::from(level.is_none()));
                let rise = level.zip(last).map_or(0.0, |(level, last): (f64, f64)| level - last);
                worst = if rise > worst.0 { (rise, at) } else { worst };
                last = level.or(last);
            }
        }
    }
    (steps, dry, worst)
}

/// The chords of 100 m along the rivers, and those of them that lie within 3° of a direction of the grid.
pub fn chords_on_the_grid(rivers: &[River]) -> (u32, u32) {
    let (mut all, mut aligned) = (0, 0);
    for river in rivers {
        let mut start = river.points[0].position;
        for end in river.points.iter().map(|point| point.position) {
            if distance(start, end) >= 100.0 {
                let (east, south) = metres(start, end);
                let off = (south.atan2(east).to_degrees() + 22.5).rem_euclid(45.0) - 22.5;
                (all, aligned, start) = (all + 1, aligned + u32::from(off.abs() < 3.0), end);
            }
        }
    }
    (all, aligned)
}

/// In a square of 64 m at 1 m a sample: the samples of fresh water that have a dry one among their eight neighbours, and
/// those of them whose water stands more than 0.25 m above one.
pub fn water_walls(world: &World, centre: Position) -> (u32, u32) {
    const SIDE: usize = 65;
    let corner = Position { x: centre.x - 32 * METRE, y: centre.y - 32 * METRE };
    let grid = Grid::new(Region { corner, width: 64 * 128, height: 64 * 128 }, 65, 65).unwrap();
    let [samples, water] = [Layer::Samples, Layer::Water].map(|layer| Cpu::new().fill(world, &grid, layer));
    let (samples, water) = (samples.as_samples().unwrap(), water.as_u16().unwrap());
    let (mut edges, mut walls) = (0, 0);
    for cell in (1..SIDE - 1).flat_map(|row| row * SIDE + 1..(row + 1) * SIDE - 1) {
        let dry = [cell - SIDE, cell, cell + SIDE]
            .into_iter()
            .flat_map(|row| row - 1..=row + 1)
            .filter(|next| water[*next] == 0);
        if let Some(lowest) = dry.map(|next| samples[next].height()).min()
            && samples[cell].biome().is_fresh_water()
        {
            edges += 1;
            walls += u32::from(Height::from_u16(water[cell]).0 - lowest.0 > HEIGHT_METRE / 4);
        }
    }
    (edges, walls)
}

/// The depth in metres and the place of each closed hollow that holds no water, with the ground
/// sampled `side` times across the island. Hollows under `least` metres deep are left out.
pub fn dry_pits(world: &World, side: u32, least: i32) -> Vec<(f64, Position)> {
    let grid = Grid::island(side, side).unwrap();
    let [samples, water] = [Layer::Samples, Layer::Water].map(|layer| Cpu::new().fill(world, &grid, layer));
    let (samples, water) = (samples.as_samples().unwrap(), water.as_u16().unwrap());
    let surface = |cell: usize| {
        if samples[cell].biome().is_fresh_water() { Height::from_u16(water[cell]) } else { samples[cell].height() }
    };
    let drainage = Cpu::new().drain(&Heightmap::new(side, side, (0..samples.len()).map(surface)).unwrap());
    let depth = |cell: usize| drainage.level(cell).0 - surface(cell).0.max(0);
    let place = |cell: usize| grid.position(cell as u32 % side, cell as u32 / side);
    let mut deep: Vec<usize> = (0..samples.len())
        .filter(|cell| depth(*cell) >= least * HEIGHT_METRE && !samples[*cell].biome().is_fresh_water())
        .collect();
    // Cells that fill to one level are one hollow, and its deepest stands for it.
    deep.sort_by_key(|cell| (drainage.level(*cell), -depth(*cell)));
    deep.dedup_by_key(|cell| drainage.level(*cell));
    deep.into_iter().map(|cell| (world.metres(Height(depth(cell))), place(cell))).collect()
}
