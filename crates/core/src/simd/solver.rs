//! The fast [`FlowSolver`] for whole grids.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    edits::apply_edits,
    fold::{Part, fill_blended},
    router::Router,
    survey::{Measure, measure},
    sweep::{Run, sweep_run},
};
use crate::{
    edit::table::EditTable,
    fold::sector::Fold,
    recipe::{
        graph::Word,
        program::{bound::Bound, tape::Tape},
    },
    terrain::config::TerrainConfig,
    water::drainage::{
        erosion::ErosionStencil,
        routes::{Relief, Routes},
        shape::Shape,
        solver::FlowSolver,
        stencil::Stencil,
    },
    world::source::Source,
};

/// Works with one instruction set, on the caller's thread.
#[derive(Clone, Debug)]
pub struct SimdSolver {
    level: Level,
    router: Router,
}

impl SimdSolver {
    pub fn new(level: Level) -> Self {
        Self { level, router: Router::default() }
    }

    /// Writes the one output of a recipe's tape, row after row.
    fn play(&self, config: &TerrainConfig, tape: (&Bound, &Tape), lines: [&[i32]; 2], out: &mut [i32]) {
        for (part, ..) in Part::all(&config.fold, lines) {
            let mut plane = vec![0; part.layout().size()];
            fill_blended(self.level, config, tape, part.layout(), &mut [&mut plane]);
            part.unfold(&plane, out, lines[0].len());
        }
    }
}

impl Default for SimdSolver {
    /// With the best instruction set that the machine has.
    fn default() -> Self {
        Self::new(Level::new())
    }
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, shape: Shape, stencil: &impl Stencil, out: &mut [i32]) {
    for row in 1..shape.height - 1 {
        sweep_run(simd, shape, stencil, &Run { row, columns: 1..shape.width - 1 }, &mut out[row * shape.width..]);
    }
}

impl FlowSolver for SimdSolver {
    fn heights(&self, Source { config, recipe, .. }: &Source, columns: &[i32], rows: &[i32], out: &mut [i32]) {
        match recipe {
            Some(recipe) => self.play(config, (recipe, recipe.tape(false)), [columns, rows], out),
            None => dispatch!(self.level, simd => measure(simd, config, Measure::Height, [columns, rows], out)),
        }
    }

    fn field(
        &self,
        Source { config, recipe, .. }: &Source,
        word: Word,
        columns: &[i32],
        rows: &[i32],
        out: &mut [i32],
    ) {
        let recipe = recipe.as_ref().expect("only a recipe has words");
        let config = &TerrainConfig { fold: Fold::NONE, ..*config };
        self.play(config, (recipe, &recipe.early_tape(&[word])), [columns, rows], out);
    }

    fn apply_edits(&self, edits: &EditTable, columns: &[i32], rows: &[i32], heights: &mut [i32]) {
        dispatch!(self.level, simd => apply_edits(simd, edits, [columns, rows], heights));
    }

    fn drain(&mut self, relief: &Relief<'_>, routes: &mut Routes) {
        dispatch!(self.level, simd => self.router.drain(simd, relief, routes));
    }

    fn sweep(&self, shape: Shape, stencil: &ErosionStencil<'_>, out: &mut [i32]) {
        match stencil {
            ErosionStencil::Walls(walls) => dispatch!(self.level, simd => sweep(simd, shape, walls, out)),
            ErosionStencil::Scree(scree) => dispatch!(self.level, simd => sweep(simd, shape, scree, out)),
        }
    }
}
