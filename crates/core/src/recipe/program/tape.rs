//! The CPU's form of a recipe: instructions over registers, in the order in which they run.

use std::sync::Arc;

use super::{
    guards::{Branches, TRUNK},
    optimise::Specialised,
    planes::Planes,
};
use crate::image::plane::Plane;
use crate::recipe::{
    formula::{
        fractal::{Fractal, Style},
        op::Op,
    },
    graph::{Action, Graph, ON_X, ON_Y, POSITION_WORDS, Word},
};

pub type Register = u32;

#[derive(Debug)]
pub enum Work {
    Formula(Op),
    /// `is_on_grid` says that its x is the same down a column, and its y along a row.
    Fractal {
        fractal: Fractal,
        style: Style,
        is_on_grid: bool,
    },
    /// `is_on_grid` says that its way across is the same down a column.
    Image {
        plane: Arc<Plane>,
        has_slope: bool,
        is_on_grid: bool,
    },
    /// Skips a branch if its one input is within a range at every sample.
    Test {
        branch: usize,
        within: [i32; 2],
    },
}

#[derive(Debug)]
pub struct Instruction {
    pub work: Work,
    pub inputs: Vec<Register>,
    pub outputs: Vec<Register>,
    branch: usize,
    /// Where one of these branches is skipped, the output is a copy of the register beside it.
    shortcuts: Vec<(usize, Register)>,
}

#[derive(Debug)]
pub struct Tape {
    instructions: Vec<Instruction>,
    /// The first registers are the same down a column. These are their values, where they are constant.
    pub narrow: Vec<i32>,
    pub registers: usize,
    /// The registers that it is given. The first two are x and y.
    pub given: Vec<Register>,
    pub outputs: Vec<Register>,
    pub branches: usize,
}

/// What runs a tape, on one sample or on a block of them.
pub trait Machine {
    /// `index` is the instruction's place in the tape.
    fn run(&mut self, index: usize, instruction: &Instruction);
    fn copy(&mut self, from: Register, to: Register);
    fn is_within(&self, register: Register, range: [i32; 2]) -> bool;
}

/// The needed steps as instructions whose registers are still words. Each guard is tested before its branch begins.
fn schedule(specialised: &Specialised, branches: &Branches, planes: &Planes) -> Vec<Instruction> {
    enum Task {
        Begin(usize),
        Test(usize),
        Finish(usize),
    }
    let graph = &specialised.graph;
    let is_needed = graph.needed(&specialised.outputs);
    let (mut is_begun, mut is_tested) = (vec![false; graph.steps.len()], vec![false; branches.count()]);
    let begin = |word: &Word| Task::Begin(graph.maker_index(*word));
    let (mut tasks, mut instructions): (Vec<Task>, _) =
        (specialised.outputs.iter().rev().map(begin).collect(), Vec::new());
    while let Some(task) = tasks.pop() {
        match task {
            Task::Begin(index) if !std::mem::replace(&mut is_begun[index], true) => {
                tasks.push(Task::Finish(index));
                tasks.extend(graph.steps[index].inputs.iter().rev().map(begin));
                tasks.push(Task::Test(index));
                tasks.extend(branches.shortcuts(index).map(|(branch, _)| begin(&branches.get(branch).guard.word)));
            }
            Task::Begin(_) => {}
            Task::Test(index) => {
                for (branch, _) in
                    branches.shortcuts(index).filter(|(branch, _)| !std::mem::replace(&mut is_tested[*branch], true))
                {
                    let guard = branches.get(branch).guard;
                    let (work, inputs) = (Work::Test { branch, within: guard.within }, vec![guard.word]);
                    instructions.push(Instruction {
                        work,
                        inputs,
                        outputs: Vec::new(),
                        branch: branches.of_step(index),
                        shortcuts: Vec::new(),
                    });
                }
            }
            Task::Finish(index) => instructions.extend(instruction(graph, index, &is_needed, branches, planes)),
        }
    }
    instructions
}

fn instruction(
    graph: &Graph,
    index: usize,
    is_needed: &[bool],
    branches: &Branches,
    planes: &Planes,
) -> Option<Instruction> {
    let step = &graph.steps[index];
    let (mut inputs, mut outputs): (_, Vec<Word>) = (step.inputs.clone(), step.outputs.clone().collect());
    let constant = |word| graph.constant(word).expect("a layout and a filter's setting are the same everywhere");
    let has_slope = outputs[1..].iter().any(|word| is_needed[*word as usize]);
    let work = match step.action {
        Action::Constant(_) | Action::Slot(_) | Action::Fact(..) | Action::Given => return None,
        Action::Image(..) => {
            inputs.truncate(2);
            outputs.truncate(if has_slope { 3 } else { 1 });
            let is_on_grid = graph.maker(inputs[0]).dependence & ON_Y == 0;
            Work::Image { plane: planes.of(step, constant)?.clone(), has_slope, is_on_grid }
        }
        Action::Formula(op) => Work::Formula(op),
        Action::Fractal { is_folded } => {
            inputs.truncate(POSITION_WORDS);
            outputs.truncate(if has_slope { 3 } else { 1 });
            let is_on_grid = inputs
                .iter()
                .zip([ON_Y, ON_Y, ON_X, ON_X])
                .all(|(word, other)| graph.maker(*word).dependence & other == 0);
            let fractal = step.fractal(constant)?;
            Work::Fractal { fractal, style: Style { is_folded, has_slope }, is_on_grid }
        }
    };
    Some(Instruction {
        work,
        inputs,
        outputs,
        branch: branches.of_step(index),
        shortcuts: branches.shortcuts(index).collect(),
    })
}

impl Tape {
    pub(super) fn new(specialised: &Specialised, planes: &Planes) -> Self {
        let (graph, branches) = (&specialised.graph, Branches::new(specialised));
        let mut instructions = schedule(specialised, &branches, planes);

        // A narrow word keeps its register. A wide one gives its own back after its last use, so that a block stays in the cache.
        let (mut registers, mut narrow) = (vec![None; graph.words()], Vec::new());
        for word in (0..graph.words() as Word).filter(|word| graph.maker(*word).dependence & ON_Y == 0) {
            registers[word as usize] = Some(narrow.len() as Register);
            narrow.push(graph.constant(word).unwrap_or(0));
        }
        let mut last_uses = vec![0; graph.words()];
        for (index, instruction) in instructions.iter().enumerate() {
            instruction.inputs.iter().chain(&instruction.outputs).for_each(|word| last_uses[*word as usize] = index);
        }
        specialised.outputs.iter().chain(&specialised.given).for_each(|word| last_uses[*word as usize] = usize::MAX);
        let (mut count, mut free) = (narrow.len() as Register, Vec::new());
        let mut register = |word: Word, free: &mut Vec<Register>| {
            *registers[word as usize].get_or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    count += 1;
                    count - 1
                })
            })
        };
        let given = specialised.given.iter().map(|word| register(*word, &mut free)).collect();
        for (index, Instruction { inputs, outputs, shortcuts, .. }) in instructions.iter_mut().enumerate() {
            shortcuts.iter_mut().for_each(|(_, word)| *word = register(*word, &mut free));
            let mut spent = Vec::new();
            for place in inputs.iter_mut().chain(outputs) {
                let word = std::mem::replace(place, register(*place, &mut free));
                if last_uses[word as usize] == index && *place as usize >= narrow.len() && !spent.contains(place) {
                    spent.push(*place);
                }
            }
            free.extend(spent);
        }
        let outputs = specialised.outputs.iter().map(|word| register(*word, &mut free)).collect();
        Self { instructions, narrow, registers: count as usize, given, outputs, branches: branches.count() }
    }

    pub fn length(&self) -> usize {
        self.instructions.len()
    }

    /// Runs every instruction that is not skipped. `is_skipped` has a place for each branch.
    #[inline(always)]
    pub fn play(&self, machine: &mut impl Machine, is_skipped: &mut [bool]) {
        is_skipped[TRUNK] = false;
        for (index, instruction) in self.instructions.iter().enumerate() {
            if let Work::Test { branch, within } = instruction.work {
                is_skipped[branch] = is_skipped[instruction.branch] || machine.is_within(instruction.inputs[0], within);
            } else if !is_skipped[instruction.branch] {
                match instruction.shortcuts.iter().find(|(branch, _)| is_skipped[*branch]) {
                    Some((_, result)) => machine.copy(*result, instruction.outputs[0]),
                    None => machine.run(index, instruction),
                }
            }
        }
    }
}
