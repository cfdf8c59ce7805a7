//! The registers of a block, and the instructions that treat each of its samples alone.

use std::cell::Cell;

use super::{
    batch::{Batch, Span, takes_two_rows},
    fractal::{self, Down},
    image,
};
use crate::{
    math::{
        both::Both,
        lane::{Arithmetic, Lane, outlined},
    },
    recipe::{
        formula::op::Visitor,
        program::tape::{Instruction, Machine, Register, Tape, Work},
    },
    simd::{vector::Vector, width::Width},
};

/// The most rows of a block. A few registers of them fit the first-level cache.
pub const ROWS: usize = 64;
/// Registers that were a power of two apart would compete for the same few places in the cache.
const PITCH: usize = ROWS + 1;

/// A register's vector in each row. A narrow register has one for all of them.
#[derive(Clone, Copy)]
pub struct Column<'a, W: Width> {
    cells: &'a [Cell<Vector<W>>; ROWS],
    mask: usize,
}

impl<W: Width> Column<'_, W> {
    #[inline(always)]
    pub fn get(self, row: usize) -> Vector<W> {
        self.cells[(row & self.mask) % ROWS].get()
    }

    /// [`Column::get`], for a row that has been set.
    #[inline(always)]
    pub fn get_wide(self, row: usize) -> Vector<W> {
        self.cells[row].get()
    }

    /// Only row 0 of a narrow register may be set.
    #[inline(always)]
    pub fn set(self, row: usize, value: Vector<W>) {
        self.cells[row].set(value);
    }

    #[inline(always)]
    pub fn load<B: Batch<W>>(self, span: Span) -> B {
        B::from_fn(
            #[inline(always)]
            |index| self.get(span[index]),
        )
    }

    #[inline(always)]
    pub fn store<B: Batch<W>>(self, span: Span, batch: B) {
        for (index, row) in span[..B::ROWS].iter().enumerate() {
            // A bounds check between the stores would let the compiler put off all of the second row's work until after it.
            self.set(row % ROWS, batch.row(index));
        }
    }

    /// The least sample of some rows, and the greatest.
    #[inline(always)]
    pub fn extremes(self, rows: std::ops::Range<usize>) -> [i32; 2] {
        let (mut least, mut most) = (self.get(rows.start), self.get(rows.start));
        for row in rows {
            (least, most) = (least.smaller(self.get(row)), most.larger(self.get(row)));
        }
        Vector::extremes(least, most)
    }
}

struct Registers<W: Width> {
    cells: Vec<Cell<Vector<W>>>,
    narrow: usize,
    /// The rows of the band in hand.
    rows: usize,
}

impl<W: Width> Registers<W> {
    #[inline(always)]
    fn column(&self, register: Register) -> Column<'_, W> {
        let (first, mask) = match (register as usize).checked_sub(self.narrow) {
            Some(wide) => (self.narrow + wide * PITCH, ROWS - 1),
            None => (register as usize, 0),
        };
        Column { cells: self.cells[first..].first_chunk().expect("a wide register follows the narrow ones"), mask }
    }

    #[inline(always)]
    fn columns<const COUNT: usize>(&self, registers: &[Register]) -> [Column<'_, W>; COUNT] {
        // A fractal or an image with no slope has one output.
        let mut columns = [self.column(registers[0]); COUNT];
        for index in 1..COUNT.min(registers.len()) {
            columns[index] = self.column(registers[index]);
        }
        columns
    }

    #[inline(always)]
    fn rows_of(&self, register: Register) -> usize {
        if (register as usize) < self.narrow { 1 } else { self.rows.min(ROWS) }
    }
}

pub struct Block<W: Width> {
    registers: Registers<W>,
    /// For each fractal on a grid, by its instruction, its octaves' y axes in this band. They are made at their first use.
    downs: Vec<Vec<Down>>,
}

impl<W: Width> Block<W> {
    #[inline(always)]
    pub fn new(width: W, tape: &Tape) -> Self {
        let (zero, narrow) = (Vector::zero(width), tape.narrow.len());
        let cells = vec![Cell::new(zero); narrow + (tape.registers - narrow) * PITCH];
        for (cell, value) in cells.iter().zip(&tape.narrow) {
            cell.set(zero.splat(*value));
        }
        Self {
            registers: Registers { cells, narrow, rows: 0 },
            downs: (0..tape.length()).map(|_| Vec::new()).collect(),
        }
    }

    pub fn start_band(&mut self, rows: usize) {
        self.registers.rows = rows;
        self.downs.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn column(&self, register: Register) -> Column<'_, W> {
        self.registers.column(register)
    }
}

/// Runs an instruction's formula down a block.
struct EachRow<'a, W: Width>(&'a Registers<W>, &'a Instruction);

impl<'a, W: Width> EachRow<'a, W> {
    /// Its inputs, its outputs, and how many rows they have.
    #[inline(always)]
    fn operands<const IN: usize, const OUT: usize>(self) -> ([Column<'a, W>; IN], [Column<'a, W>; OUT], usize) {
        let Self(registers, Instruction { inputs, outputs, .. }) = self;
        (registers.columns(inputs), registers.columns(outputs), registers.rows_of(outputs[0]))
    }
}

#[inline(always)]
fn load_each<W: Width, B: Batch<W>, const COUNT: usize>(columns: &[Column<'_, W>; COUNT], span: Span) -> [B; COUNT] {
    let mut values = [columns[0].load(span); COUNT];
    for index in 1..COUNT {
        values[index] = columns[index].load(span);
    }
    values
}

#[inline(always)]
fn store_each<W: Width, B: Batch<W>, const COUNT: usize>(
    columns: &[Column<'_, W>; COUNT],
    span: Span,
    values: [B; COUNT],
) {
    for index in 0..COUNT {
        columns[index].store(span, values[index]);
    }
}

impl<W: Width, B: Batch<W>> Visitor<B> for EachRow<'_, W> {
    #[inline(always)]
    fn visit<const IN: usize, const OUT: usize>(self, formula: impl Fn([B; IN]) -> [B; OUT]) {
        outlined!(self.0.cells[0].get(), {
            let (inputs, outputs, rows) = self.operands();
            for span in B::spans(rows) {
                store_each(&outputs, span, formula(load_each(&inputs, span)));
            }
        });
    }

    #[inline(always)]
    fn visit_stages<T, const IN: usize, const OUT: usize>(
        self,
        prepare: impl Fn([B; IN]) -> T,
        finish: impl Fn(&T, B) -> [B; OUT],
    ) {
        outlined!(self.0.cells[0].get(), {
            let (inputs, outputs, rows) = self.operands();
            let mut spans = B::spans(rows);
            let mut next = spans.next();
            // Each run of rows that share a first stage has its own, since one that outlived the run would be copied.
            while let Some(first) = next {
                let shared: [B; IN] = load_each(&inputs, first);
                let prepared = prepare(shared);
                while let Some(span) = next {
                    let values: [B; IN] = load_each(&inputs, span);
                    let mut changes = values[0].splat(0);
                    for index in 0..IN - 1 {
                        changes = changes | (values[index] ^ shared[index]);
                    }
                    if !(changes.row(0) | changes.row(1)).is_zero() {
                        break;
                    }
                    store_each(&outputs, span, finish(&prepared, values[IN - 1]));
                    next = spans.next();
                }
            }
        });
    }
}

impl<W: Width> Machine for Block<W> {
    #[inline(always)]
    fn run(&mut self, index: usize, instruction: &Instruction) {
        let registers = &self.registers;
        match &instruction.work {
            Work::Formula(op) => {
                if const { takes_two_rows::<W>() } {
                    op.accept::<Both<Vector<W>>>(EachRow(registers, instruction));
                } else {
                    op.accept::<Vector<W>>(EachRow(registers, instruction));
                }
            }
            Work::Fractal { fractal, style, is_on_grid } => {
                let (position, sums) =
                    (registers.columns(&instruction.inputs), registers.columns(&instruction.outputs));
                let job = fractal::Job { fractal, position, sums, rows: registers.rows_of(instruction.outputs[0]) };
                job.run(*style, is_on_grid.then_some(&mut self.downs[index]));
            }
            Work::Image { plane, has_slope, is_on_grid } => {
                let (ways, outputs) = (registers.columns(&instruction.inputs), registers.columns(&instruction.outputs));
                let rows = registers.rows_of(instruction.outputs[0]);
                image::Job { plane, ways, outputs, rows, has_slope: *has_slope }.run(*is_on_grid);
            }
            Work::Test { .. } => {}
        }
    }

    #[inline(always)]
    fn copy(&mut self, from: Register, to: Register) {
        let (source, target) = (self.column(from), self.column(to));
        for row in 0..self.registers.rows_of(to) {
            target.set(row, source.get(row));
        }
    }

    #[inline(always)]
    fn is_within(&self, register: Register, [least, most]: [i32; 2]) -> bool {
        let column = self.column(register);
        // Most blocks that fail do so at their first sample.
        (least..=most).contains(&column.get(0).lane(0)) && {
            let [lowest, highest] = column.extremes(0..self.registers.rows_of(register));
            least <= lowest && highest <= most
        }
    }
}
