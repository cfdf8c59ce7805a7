//! Four recipes beside the same graphs in FastNoise2, on one thread. `docs/performance.md` has the results.
//!
//! Each side fills 2048² samples whose top cell is 512 samples wide. FastNoise2 gets the tile size that suits it best.

use std::{hint::black_box, num::NonZeroUsize, time::Instant};

use fastnoise2::{
    SafeNode,
    generator::{DistanceFunction, cellular::CellularDistanceReturnType, prelude::*},
};
use isoterra::{Cpu, Grid, Layer, Position, Raster, Recipe, Region, Seed, World};

const SIDE: usize = 2048;
const TOP_CELL: f32 = 512.0;
/// The two sides take turns, and each one's best run counts.
const ROUNDS: usize = 9;

const POINTS: i32 = 20_000;

const WARPED: &str =
    "let ridges = 300 m * ridged(cell: 512 m, octaves: 8, at: warp(by: 0.15 * 512 m, cell: 512 m, octaves: 3))";

fn graphs() -> [(&'static str, String, SafeNode); 4] {
    let fbm = |octaves| perlin().fbm(0.5, 0.0, octaves, 2.0);
    let warped =
        || perlin().ridged(0.5, 0.0, 8, 2.0).domain_warp_gradient(0.15, 1.0).domain_warp_progressive(0.5, 0.0, 3, 2.0);
    let edges = cellular_distance(1.0, DistanceFunction::Euclidean, 0, 1, CellularDistanceReturnType::Index0Sub1);
    let blend = "let plain = terrace(100 m * fbm(cell: 512 m, octaves: 6), step: 10 m)
        height = mix(plain, ridges, 0.5 + 0.5 * fbm(cell: 1024 m, octaves: 3))";
    [
        ("plain", "height = 300 m * fbm(cell: 512 m, octaves: 8)".into(), fbm(8).build().0),
        ("warped", format!("{WARPED}\nheight = ridges"), warped().build().0),
        (
            "cells",
            "height = 50 m * cell_edge(cell: 128 m) + 300 m * fbm(cell: 512 m, octaves: 4)".into(),
            (edges.domain_scale(4.0) + fbm(4)).build().0,
        ),
        (
            "blend",
            format!("{WARPED}\n{blend}"),
            fbm(6).terrace(10.0, 0.4).fade(warped(), fbm(3).domain_scale(0.5)).build().0,
        ),
    ]
}

/// Millions of samples a second.
fn rate(fill: impl FnOnce()) -> f64 {
    let start = Instant::now();
    fill();
    (SIDE * SIDE) as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn fill_in_tiles(node: &SafeNode, tile: usize, out: &mut [f32]) {
    for (index, values) in out.chunks_exact_mut(tile * tile).enumerate() {
        let [x, y] = [index % (SIDE / tile), index / (SIDE / tile)].map(|count| (count * tile) as i32);
        black_box(node.gen_uniform_grid_2d(values, x, y, tile as i32, tile as i32, 1.0 / TOP_CELL, 7));
    }
}

fn main() -> Result<(), isoterra::InputError> {
    let width = 128 * (SIDE as u32 - 1);
    let grid = Grid::new(Region { corner: Position::default(), width, height: width }, SIDE as u32, SIDE as u32)?;
    let (mut ours, mut theirs) = (Raster::new(&grid, Layer::Height), vec![0.0; SIDE * SIDE]);
    let cpu = Cpu::new().with_threads(NonZeroUsize::MIN);
    println!("| Graph | isoterra ({}) | FastNoise2 | Ratio |\n|---|---|---|---|", cpu.instructions());
    for (name, text, node) in graphs() {
        let (world, mut best) = (World::from_recipe(Seed(7), &Recipe::new(&text)?)?, [0.0_f64; 2]);
        for _ in 0..ROUNDS {
            best[0] = best[0].max(rate(|| cpu.fill_into(&world, &mut ours)));
            for tile in [64, 256, SIDE] {
                best[1] = best[1].max(rate(|| fill_in_tiles(&node, tile, &mut theirs)));
            }
        }
        println!("| {name} | {:.0} | {:.0} | {:.2}× |", best[0], best[1], best[0] / best[1]);
    }
    time_one_recipe()
}

/// Compiles a recipe of 40 lines for the CPU, and samples it at scattered points.
fn time_one_recipe() -> Result<(), isoterra::InputError> {
    let text = include_str!("forty_lines.iso");
    let (mut compile, mut point) = (f64::MAX, f64::MAX);
    for round in 0..ROUNDS {
        let start = Instant::now();
        let world = World::from_recipe(Seed(round as u32), &Recipe::new(text)?)?;
        black_box(world.height(Position::default()));
        compile = compile.min(start.elapsed().as_secs_f64() * 1e3);
        let start = Instant::now();
        for index in 0..POINTS {
            black_box(
                world.height(Position { x: index * 7919 % 400_000 - 200_000, y: index * 104_729 % 400_000 - 200_000 }),
            );
        }
        point = point.min(start.elapsed().as_secs_f64() * 1e6 / f64::from(POINTS));
    }
    println!(
        "\nA recipe of {} lines compiles in {compile:.2} ms, and a point takes {point:.2} µs",
        text.lines().count()
    );
    Ok(())
}
