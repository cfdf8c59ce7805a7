//! Drainage of awkward grids: every backend against the reference, and the reference against a plain flood.

use std::{cmp::Reverse, collections::BinaryHeap};

use isoterra::{Backend, Cpu, Drainage, Grid, Height, Heightmap, InputError, Stream, World};
use isoterra_backend::verify::awkward::AwkwardGrid;
use pollster::block_on;

use crate::support::{GPU, cpu_backends, gpu_backends, heights, sweep};

crate::tests![
    awkward_grids_agree_on_every_simd_level,
    awkward_grids_agree_on_every_adapter: GPU,
    draining_into_an_earlier_result_leaves_nothing_of_it,
    the_level_is_a_flood_from_the_outlets_and_no_rain_is_lost,
    flow_follows_an_even_slope_in_any_direction,
    heightmaps_past_the_limits_are_refused,
];

struct Ground {
    name: String,
    width: i32,
    heights: Vec<i32>,
    rain: Vec<u8>,
}

impl From<AwkwardGrid> for Ground {
    fn from(AwkwardGrid { name, width, heights }: AwkwardGrid) -> Self {
        let name = format!("{name}, {width} by {}", heights.len() / width);
        Self { name, width: width as i32, rain: vec![1; heights.len()], heights }
    }
}

impl Ground {
    fn new(name: &'static str, size: [i32; 2], at: impl FnMut(i32, i32) -> i32) -> Self {
        AwkwardGrid::new(name, size, at).into()
    }

    fn heightmap(&self) -> Heightmap {
        let (width, heights) = (self.width as u32, self.heights.iter().copied().map(Height));
        let heightmap = Heightmap::new(width, self.heights.len() as u32 / width, heights).unwrap();
        if self.rain.iter().all(|rain| *rain == 1) {
            heightmap
        } else {
            heightmap.with_rain(self.rain.clone()).unwrap()
        }
    }

    fn neighbours(&self, cell: usize) -> Vec<usize> {
        let (x, y, height) =
            (cell as i32 % self.width, cell as i32 / self.width, self.heights.len() as i32 / self.width);
        let around = (0..9).filter(|index| *index != 4).map(|index| (x + index % 3 - 1, y + index / 3 - 1));
        let inside = around.filter(|(x, y)| (0..self.width).contains(x) && (0..height).contains(y));
        inside.map(|(x, y)| (y * self.width + x) as usize).collect()
    }
}

fn awkward_grids() -> Vec<Ground> {
    let mut random = Stream::from_state(51);
    let island = heights(&World::default(), &Grid::island(193, 193).unwrap());
    let bowl = |x: i32, y: i32| (x - 70).pow(2) + (y - 45).pow(2);
    let mut grids = vec![
        Ground::new("an island", [193, 193], |x, y| island[(y * 193 + x) as usize]),
        Ground::new("an island in terraces", [193, 193], |x, y| island[(y * 193 + x) as usize] & !0x3_ffff),
        Ground::new("a flat at the sea's level", [33, 31], |_, _| 0),
        Ground::new("one huge pit", [141, 91], |x, y| 100 + bowl(x, y)),
        Ground::new("a pit below the sea", [141, 91], |x, y| bowl(x, y) - 1500),
        Ground::new("the extremes", [47, 41], |_, _| {
            [Height::MIN.0, Height::MAX.0, Height::MAX.0][random.below(3) as usize]
        }),
    ];
    grids.extend(AwkwardGrid::all().into_iter().chain([0, 3].map(AwkwardGrid::spiral)).map(Ground::from));
    let sizes = [[1, 1], [1, 9], [9, 1], [2, 2], [3, 3], [4, 70], [17, 8], [18, 9], [19, 7], [66, 17], [4097, 3]];
    for (round, size) in sizes.into_iter().cycle().take(sweep(11, 220) as usize).enumerate() {
        // Few heights make ties, and some of them may be sea.
        let (count, sea) = ([3, 20, 100_000][round % 3], random.below(3) as i32);
        let mut ground = Ground::new("noise", size, |_, _| random.below(count) as i32 - sea * count as i32 / 4);
        ground.rain.fill_with(|| random.below(256) as u8);
        grids.push(ground);
    }
    grids
}

fn agree(backends: &[Backend]) {
    for ground in awkward_grids() {
        let expected = block_on(Backend::Reference.drain(&ground.heightmap())).unwrap();
        for backend in backends {
            assert!(block_on(backend.drain(&ground.heightmap())).unwrap() == expected, "{backend}: {}", ground.name);
        }
    }
}

fn awkward_grids_agree_on_every_simd_level() {
    agree(&cpu_backends());
}

fn awkward_grids_agree_on_every_adapter() {
    agree(&gpu_backends());
}

fn draining_into_an_earlier_result_leaves_nothing_of_it() {
    let (cpu, grids) = (Cpu::new(), awkward_grids());
    let mut drainage = cpu.drain(&grids[1].heightmap());
    for ground in &grids {
        cpu.drain_into(&ground.heightmap(), &mut drainage);
        assert!(drainage == cpu.drain(&ground.heightmap()), "{}", ground.name);
    }
}

/// The least height to which water must rise over each cell to reach the border, by a priority flood.
fn flooded(ground: &Ground) -> Vec<Height> {
    let mut levels = vec![None; ground.heights.len()];
    let border = (0..levels.len()).filter(|cell| ground.neighbours(*cell).len() < 8);
    let mut open: BinaryHeap<_> = border.map(|cell| Reverse((ground.heights[cell].max(0), cell))).collect();
    while let Some(Reverse((level, cell))) = open.pop() {
        if levels[cell].is_none() {
            levels[cell] = Some(Height(level));
            open.extend(
                ground.neighbours(cell).into_iter().map(|next| Reverse((level.max(ground.heights[next]), next))),
            );
        }
    }
    levels.into_iter().flatten().collect()
}

fn the_level_is_a_flood_from_the_outlets_and_no_rain_is_lost() {
    for ground in awkward_grids() {
        let drainage = block_on(Backend::Reference.drain(&ground.heightmap())).unwrap();
        assert!(drainage.levels().eq(flooded(&ground)), "{}", ground.name);

        let (mut gathered, mut left): (Vec<u32>, u32) = (ground.rain.iter().map(|rain| u32::from(*rain)).collect(), 0);
        for (cell, flow) in drainage.flow().iter().enumerate() {
            match drainage.receiver(cell) {
                Some(receiver) => {
                    assert!(
                        ground.neighbours(cell).contains(&receiver) && drainage.level(receiver) <= drainage.level(cell)
                    );
                    gathered[receiver] += flow;
                }
                None => {
                    assert!(ground.neighbours(cell).len() < 8 || ground.heights[cell] < 0, "{}", ground.name);
                    assert_eq!(drainage.directions()[cell], Drainage::OUTLET);
                    left += flow;
                }
            }
        }
        assert!(gathered == drainage.flow(), "{}", ground.name);
        assert_eq!(left, ground.rain.iter().map(|rain| u32::from(*rain)).sum::<u32>(), "{}", ground.name);
    }
}

/// Plain D8 would be up to 22.5° off.
fn flow_follows_an_even_slope_in_any_direction() {
    for degrees in (0..360).step_by(13) {
        let (south, east) = f64::from(degrees).to_radians().sin_cos();
        let slope = |x: i32, y: i32| 2_000_000 - (1000.0 * (f64::from(x) * east + f64::from(y) * south)) as i32;
        let drainage = Cpu::new().drain(&Ground::new("a slope", [601, 601], slope).heightmap());
        let end = std::iter::successors(Some(300 * 601 + 300), |cell| drainage.receiver(*cell)).last().unwrap();
        let heading = ((end / 601) as f64 - 300.0).atan2((end % 601) as f64 - 300.0).to_degrees();
        let off = (heading - f64::from(degrees) + 180.0).rem_euclid(360.0) - 180.0;
        assert!(off.abs() < 7.0, "{off}° off at {degrees}°");
    }
}

fn heightmaps_past_the_limits_are_refused() {
    let endless = || std::iter::repeat(Height(1));
    assert!(matches!(Heightmap::new(4098, 2, endless()), Err(InputError::HeightmapSize { given: 4098, .. })));
    assert!(matches!(Heightmap::new(2, 0, endless()), Err(InputError::HeightmapSize { given: 0, .. })));
    assert!(matches!(Heightmap::new(3, 2, endless()), Err(InputError::HeightmapLength { cells: 6, .. })));
    assert!(matches!(Heightmap::new(3, 2, endless().take(5)), Err(InputError::HeightmapLength { cells: 6, .. })));
    assert!(matches!(
        Heightmap::new(2, 1, [Height(0), Height(i32::MAX)]),
        Err(InputError::HeightOutOfRange { cell: 1, .. })
    ));
    let rained = Heightmap::new(3, 2, endless().take(6)).unwrap().with_rain(vec![1; 7]);
    assert!(matches!(rained, Err(InputError::HeightmapLength { cells: 6, .. })));
}
