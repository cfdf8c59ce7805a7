//! isoterra beside the float libraries, on the same work in one run: `cargo bench`.
//!
//! The work is 8-octave gradient fbm with a top cell of 1,024 samples. The peers write f32 and we
//! write u16. Contenders take turns, so that a change in the machine's speed touches them alike.

mod gpu;
#[cfg(target_arch = "x86_64")]
mod quick;

use std::{hint::black_box, num::NonZeroUsize, time::Instant};

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use isoterra::{Cpu, Digest, Grid, Layer, Raster, World};

const SIDE: usize = 4096;
const FREQUENCY: f32 = 1.0 / 1024.0;
const ROUNDS: usize = 9;

/// Does its work once, and returns samples a second.
struct Contender<'a>(String, Box<dyn FnMut() -> f64 + 'a>);

fn timed<'a>(name: impl Into<String>, samples: usize, mut work: impl FnMut() + 'a) -> Contender<'a> {
    let run = move || {
        let start = Instant::now();
        work();
        samples as f64 / start.elapsed().as_secs_f64()
    };
    Contender(name.into(), Box::new(run))
}

/// Prints and returns each contender's median, after a round to warm up.
fn race(contenders: &mut [Contender<'_>]) -> Vec<f64> {
    let mut rates = vec![Vec::new(); contenders.len()];
    for _ in 0..=ROUNDS {
        contenders.iter_mut().zip(&mut rates).for_each(|(contender, rates)| rates.push(contender.1()));
    }
    let summarise = |(Contender(name, _), rates): (&Contender<'_>, &mut Vec<f64>)| {
        let rates = &mut rates[1..];
        rates.sort_by(f64::total_cmp);
        println!(
            "{name:<64} {:>8.1} M/s ({:.1} to {:.1})",
            rates[ROUNDS / 2] / 1e6,
            rates[0] / 1e6,
            rates[ROUNDS - 1] / 1e6
        );
        rates[ROUNDS / 2]
    };
    contenders.iter().zip(&mut rates).map(summarise).collect()
}

/// Our fill of the whole grid. Every run must give the digest of the lowest SIMD level.
fn ours<'a>(name: &str, threads: NonZeroUsize, world: &'a World, grid: Grid, layer: Layer) -> Contender<'a> {
    let (cpu, mut raster) = (Cpu::new().with_threads(threads), Raster::new(&grid, layer));
    let expected = Digest::of_bytes(Cpu::new().variants().pop().unwrap().fill(world, &grid, layer).bytes());
    let name = format!("isoterra {name}, threads: {threads} [{}]", cpu.instructions());
    let run = move || {
        let start = Instant::now();
        cpu.fill_into(world, &mut raster);
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(Digest::of_bytes(raster.bytes()), expected);
        grid.sample_count() as f64 / seconds
    };
    Contender(name, Box::new(run))
}

/// It is slow enough that a sixteenth of the grid will do.
fn fastnoise_lite() -> Contender<'static> {
    let mut noise = FastNoiseLite::new();
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(8));
    noise.set_frequency(Some(FREQUENCY));
    let mut out = vec![0.0; SIDE * SIDE / 16];
    timed("fastnoise-lite", out.len(), move || {
        out.iter_mut()
            .enumerate()
            .for_each(|(index, value)| *value = noise.get_noise_2d((index % SIDE) as f32, (index / SIDE) as f32));
        black_box(&out);
    })
}

fn main() {
    let (world, side) = (World::default(), SIDE as u32);
    let fbm = Grid::new(world.region(0.0, 0.0, (side - 1).into(), (side - 1).into()).unwrap(), side, side).unwrap();
    let island = Grid::island(side + 1, side + 1).unwrap();
    let (one, two) = (NonZeroUsize::MIN, NonZeroUsize::new(2).unwrap());
    let mut contenders = vec![
        ours("fbm", one, &world, fbm, Layer::Fbm),
        ours("fbm", two, &world, fbm, Layer::Fbm),
        ours("terrain", one, &world, island, Layer::Height),
        ours("terrain", two, &world, island, Layer::Height),
        ours("paint", one, &world, island, Layer::Paint),
        fastnoise_lite(),
        timed("isoterra World::new, in survey points", 128 * 128, || _ = black_box(World::default())),
    ];
    #[cfg(target_arch = "x86_64")]
    let first_quick = contenders.len();
    #[cfg(target_arch = "x86_64")]
    contenders.extend(quick::contenders());
    let rates = race(&mut contenders);
    #[cfg(target_arch = "x86_64")]
    quick::compare(rates[0], rates[2], &rates[first_quick..]);
    println!("two threads against one: fbm {:.2}x, terrain {:.2}x", rates[1] / rates[0], rates[3] / rates[2]);
    println!("paint against heights: {:.2}x", rates[4] / rates[2]);
    gpu::race_adapters(&world);
}
