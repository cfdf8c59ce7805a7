//! Finds where a recipe makes other land than was meant: values that can saturate, and results that are out of range.

use std::collections::HashMap;

use super::{
    Program, Scale,
    bound::Bound,
    range::{self, Range},
};
use crate::math::fixed::ONE;
use crate::recipe::{
    error::Fault,
    formula::op::Op,
    graph::{Action, Finished, ON_FINISHED, Word, X, Y},
    settings::{Setting, Values},
    syntax::literal::METRE,
};

/// The inputs whose being saturated spoils an operation's result. Clamps, comparisons and shares are for such values.
fn spoiling_inputs(action: Action) -> std::ops::Range<usize> {
    match action {
        Action::Formula(Op::Least | Op::Greatest | Op::Reciprocal) | Action::Fact(..) | Action::Image(..) => 0..0,
        Action::Formula(Op::Mix) => 0..2,
        Action::Formula(Op::IfLess) => 2..4,
        Action::Constant(_) | Action::Slot(_) | Action::Given | Action::Formula(_) | Action::Fractal { .. } => {
            0..usize::MAX
        }
    }
}

impl Program {
    /// A warning for each output that a saturated value can reach, within the world's size.
    fn saturations(&self, values: &Values) -> Vec<Fault> {
        let (settled, operators) =
            (self.settled(values), self.operators.iter().rev().cloned().collect::<HashMap<_, _>>());
        // Half of the size, in position steps.
        let reach = i64::from(values.get(Setting::Size) >> 6);
        let (mut ranges, mut causes): (Vec<Range>, Vec<_>) = (Vec::new(), Vec::new());
        for step in &self.graph.steps {
            let saturates =
                matches!(step.action, Action::Formula(op) if range::can_saturate(op, &range::of_inputs(step, &ranges)));
            let spoiling = spoiling_inputs(step.action);
            let earlier =
                step.inputs.iter().take(spoiling.end).skip(spoiling.start).find_map(|word| causes[*word as usize]);
            causes.resize(
                step.outputs.end as usize,
                earlier.or(operators.get(&step.outputs.start).filter(|_| saturates)),
            );
            range::extend(&mut ranges, step);
            for word in step.outputs.clone() {
                if let Some(value) = settled(word) {
                    ranges[word as usize] = range::exactly(value);
                } else if reach > 0 && [X, Y].contains(&word) {
                    ranges[word as usize] = [-reach, reach];
                }
            }
        }
        let mut spans: Vec<_> = self.results.iter().filter_map(|word| causes[*word as usize]).collect();
        spans.dedup();
        let problem = "this can go beyond what a value holds, which is ±128 for a number and ±524 km for a length, and would stay at that limit";
        spans.into_iter().map(|span| Fault::new(span, problem)).collect()
    }
}

/// The results are looked at in a grid of places, which has this many on each side of the centre.
const PLACES: i32 = 4;

impl Bound {
    /// Every warning about its program with its values. `reach` is half of its width in position steps.
    pub(in crate::recipe) fn warnings(&self, reach: i32) -> Vec<Fault> {
        let (program, value) = (&self.program, |setting| i64::from(self.values.get(setting)));
        let line = || (-PLACES..=PLACES).map(|index| reach / PLACES * index);
        let words_at = |x, y| self.words_at([x, y, 0, 0, 0], Some(Finished::default()));
        let found: Vec<_> = line().flat_map(|x| line().map(move |y| words_at(x, y))).collect();
        let values_of = |word: Word| found.iter().map(move |words| words[word as usize]);
        let mut warnings = [program.notes.clone(), program.saturations(&self.values)].concat();

        // A sea floor that is cut off does no harm, and with `land` each seed has a sea of its own.
        let lowest = if value(Setting::IsDry) == 1 { value(Setting::Low) } else { i64::MIN };
        let beyond = values_of(program.results[0])
            .map(|height| i64::from(height) - value(Setting::Sea))
            .filter(|height| !(lowest..=value(Setting::High)).contains(height));
        if let Some(height) = beyond.max_by_key(|height| height.abs()).filter(|_| value(Setting::Land) == 0) {
            let metres = height / i64::from(METRE);
            let problem = format!(
                "this reaches {metres} m, and is cut off flat: widen `heights`, as in `heights = -1 km .. 9 km`"
            );
            warnings.push(Fault::new(&program.height_span, problem));
        }
        if value(Setting::Rivers) + value(Setting::Age) == 0 {
            warnings.extend(program.idle_without_water.clone());
        }
        // The finished ground is not known here, so what reads it is not judged.
        for Scale { word, most, span } in &program.scales {
            let is_known = program.graph.maker(*word).dependence & ON_FINISHED == 0;
            if is_known && values_of(*word).all(|value| value >= 2 * most * ONE) {
                let problem =
                    format!("this is far over {most} everywhere: it runs from 0 to {most}, so write `0.7` or `70%`");
                warnings.push(Fault::new(span, problem));
            }
        }
        warnings
    }
}
