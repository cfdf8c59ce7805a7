//! A recipe's tape at one position. A fractal is worked out a vector of its octaves at a time.

use fearless_simd::{Level, Simd, dispatch};

use crate::{
    math::lane::Arithmetic,
    recipe::{
        formula::{
            fractal::{Fractal, MOST_OCTAVES, Octave, Style, Sums, add_noise, finish, noise_at, sides, weakened},
            noise::{Noise, Short, Wide},
        },
        program::tape::{Instruction, Machine, Register, Tape, Work},
    },
    simd::vector::Vector,
};

/// A tape's outputs.
pub fn outputs_at<'a>(level: Level, tape: &'a Tape, given: &[i32]) -> impl Iterator<Item = i32> + use<'a> {
    let mut registers = Vec::with_capacity(tape.registers);
    registers.extend(&tape.narrow);
    registers.resize(tape.registers, 0);
    tape.given.iter().zip(given).for_each(|(register, value)| registers[*register as usize] = *value);
    let mut machine = OneSample { level, registers };
    tape.play(&mut machine, &mut vec![false; tape.branches]);
    tape.outputs.iter().map(move |register| machine.registers[*register as usize])
}

struct OneSample {
    level: Level,
    registers: Vec<i32>,
}

impl Machine for OneSample {
    #[inline(always)]
    fn run(&mut self, _: usize, Instruction { work, inputs, outputs, .. }: &Instruction) {
        match work {
            Work::Formula(op) => op.run(&mut self.registers, inputs, outputs),
            Work::Fractal { fractal, style, .. } => {
                let position = std::array::from_fn(|index| self.registers[inputs[index] as usize]);
                let results = dispatch!(self.level, simd => fractal_at(simd, fractal, *style, position));
                outputs.iter().zip(results).for_each(|(register, value)| self.registers[*register as usize] = value);
            }
            Work::Image { plane, .. } => {
                let results = plane.at([0, 1].map(|axis| self.registers[inputs[axis] as usize]));
                outputs.iter().zip(results).for_each(|(register, value)| self.registers[*register as usize] = value);
            }
            Work::Test { .. } => {}
        }
    }

    fn copy(&mut self, from: Register, to: Register) {
        self.registers[to as usize] = self.registers[from as usize];
    }

    fn is_within(&self, register: Register, [least, most]: [i32; 2]) -> bool {
        (least..=most).contains(&self.registers[register as usize])
    }
}

#[inline(always)]
fn fractal_at<S: Simd>(simd: S, fractal: &Fractal, style: Style, [x, fine_x, y, fine_y]: [i32; 4]) -> [i32; 3] {
    let (lane, [short, wide], gain) = (Vector::zero(simd), &fractal.octaves, fractal.factors[0]);
    let position = [lane.splat(x), lane.splat(fine_x), lane.splat(y), lane.splat(fine_y)];
    let sums = add_octaves::<Short, S>(style, [0; 3], position, short, gain);
    finish(style, add_octaves::<Wide, S>(style, sums, position, wide, gain), fractal.factors)
}

#[inline(always)]
fn add_octaves<N: Noise, S: Simd>(
    style: Style,
    mut sums: Sums<i32>,
    position: [Vector<S>; 4],
    octaves: &[Octave<i32>],
    gain: i32,
) -> Sums<i32> {
    for octaves in octaves.chunks(Vector::<S>::LANES) {
        let mut octave = [position[0]; 5];
        for (word, lanes) in octave.iter_mut().enumerate().take(4) {
            *lanes = Vector::from_fn(
                lanes.width(),
                #[inline(always)]
                |lane| octaves[lane.min(octaves.len() - 1)][word],
            );
        }
        let noise = noise_at::<N, _>(
            position,
            octave,
            #[inline(always)]
            |column, row| sides::<N, _>(column, row, octave[3]),
        );
        let mut found = [[0; MOST_OCTAVES]; 3];
        for part in 0..if style.has_slope { 3 } else { 1 } {
            noise[part].store(&mut found[part]);
        }
        for (lane, [.., share]) in octaves.iter().enumerate() {
            let noise = [found[0][lane], found[1][lane], found[2][lane]];
            sums = add_noise(style, [weakened(sums[0], gain), sums[1], sums[2]], noise, *share);
        }
    }
    sums
}
