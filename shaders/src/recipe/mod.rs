//! Writes a recipe as WGSL: one straight function with a line for each step, which calls the recorded formulas.
//!
//! The text depends on the program alone. All that comes from the seed and the values is in the array `iso_recipe`,
//! so another seed or parameter compiles no shader.

pub mod pages;
mod recorder;

use std::{collections::BTreeMap, sync::Arc};

use isoterra_core::recipe::{
    formula::{
        fractal::{Factors, MOST_OCTAVES, Octave, Style, add_octave, finish},
        noise::{Noise, Short, Wide},
        op::{Op, Visitor},
        spline::{Knot, patch},
    },
    graph::{Action, FINISHED, ISLAND, POSITION_WORDS, Step, Word, X, Y},
    program::{Program, bound::Bound},
};

use self::{
    pages::{PAGE_WORDS, PAGES},
    recorder::{Recorder, Value, record},
};

/// A fractal in the array is the counts of its short and wide octaves, its factors, and room for the most octaves.
const FIRST_OCTAVE: usize = 2 + size_of::<Factors<u8>>();
const OCTAVE_WORDS: usize = size_of::<Octave<u8>>();
const FRACTAL_WORDS: usize = FIRST_OCTAVE + MOST_OCTAVES * OCTAVE_WORDS;

/// A plane in the array is the address of its first sample, and the indices of its last column and row.
const PLANE_WORDS: usize = 3;

/// The steps of a program that a shader works out, and where in the array it finds the rest.
struct Plan<'a> {
    program: &'a Program,
    /// By their indices: those that the height needs, and the ground's others. Then those of the surface rules: for both
    /// their look and their values, for the look alone, and for the values alone.
    steps: [Vec<(usize, &'a Step)>; 5],
    is_needed: Vec<bool>,
    words: BTreeMap<Word, usize>,
    /// By their steps' indices.
    fractals: BTreeMap<usize, usize>,
    planes: BTreeMap<usize, usize>,
    /// The length of the array, which is never 0.
    length: usize,
}

/// The inputs that a step reads at each position.
fn inputs_of(step: &Step) -> &[Word] {
    match step.action {
        Action::Fractal { .. } => &step.inputs[..POSITION_WORDS],
        Action::Image(..) => &step.inputs[..2],
        Action::Constant(_) | Action::Slot(_) | Action::Fact(..) | Action::Given | Action::Formula(_) => &step.inputs,
    }
}

impl<'a> Plan<'a> {
    fn new(program: &'a Program) -> Self {
        let Program { graph, outputs, surface, .. } = program;
        let mut read = [outputs, &surface.outputs()[..]].concat();
        let (is_needed, look) = (graph.needed(&read), surface.look.as_slice().as_flattened());
        let purposes = [&outputs[..1], outputs, look, &surface.values].map(|words| graph.needed(words));
        let (mut words, mut fractals, mut planes, mut length) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new(), 1);
        let mut steps: [Vec<_>; 5] = Default::default();
        for (index, step) in graph.varying(&is_needed) {
            let part = match purposes.each_ref().map(|is_for| step.outputs.clone().any(|word| is_for[word as usize])) {
                [true, ..] => 0,
                [_, true, ..] => 1,
                [.., true, true] => 2,
                [.., true, _] => 3,
                _ => 4,
            };
            steps[part].push((index, step));
            read.extend(inputs_of(step));
            if let Action::Fractal { .. } = step.action {
                fractals.insert(index, length);
                length += FRACTAL_WORDS;
            } else if let Action::Image(..) = step.action {
                planes.insert(index, length);
                length += PLANE_WORDS;
            }
        }
        for word in read.into_iter().filter(|word| !graph.maker(*word).varies() && graph.constant(*word).is_none()) {
            words.entry(word).or_insert_with(|| {
                length += 1;
                length - 1
            });
        }
        Self { program, steps, is_needed, words, fractals, planes, length }
    }

    /// `carried` are the words that come from an earlier function.
    fn expression(&self, word: Word, carried: &[Word]) -> String {
        let graph = &self.program.graph;
        match (graph.maker(word).action, word) {
            (Action::Constant(value), _) => Value::Constant(value).to_string(),
            _ if self.words.contains_key(&word) => format!("iso_recipe[{}]", self.words[&word]),
            _ if carried.contains(&word) => format!("iso_carried_{word}"),
            _ if FINISHED.contains(&word) => format!("finished[{}]", word - FINISHED.start),
            (_, X) => "at.x".into(),
            (_, Y) => "at.y".into(),
            (Action::Given, _) => format!("island[{}]", word - ISLAND),
            _ => format!("s{}[{}]", graph.maker_index(word), word - graph.maker(word).outputs.start),
        }
    }

    fn list(&self, words: &[Word], carried: &[Word]) -> String {
        words.iter().map(|word| self.expression(*word, carried)).collect::<Vec<_>>().join(", ")
    }

    /// The line of a step. The function that it calls is added to `functions`, unless it is there.
    fn line(
        &self,
        (index, step): (usize, &Step),
        carried: &[Word],
        functions: &mut BTreeMap<String, String>,
    ) -> String {
        let mut arguments = self.list(inputs_of(step), carried);
        let name = match step.action {
            Action::Formula(op) => {
                let name = format!("iso_op_{op:?}").replace(['(', ')'], "_").trim_end_matches('_').to_lowercase();
                functions.entry(name.clone()).or_insert_with(|| formula(&name, op, step.inputs.len()));
                name
            }
            Action::Fractal { is_folded } => {
                let has_slope = step.outputs.clone().skip(1).any(|word| self.is_needed[word as usize]);
                let name = format!(
                    "iso_{}{}",
                    if is_folded { "billow" } else { "fractal" },
                    if has_slope { "_sloped" } else { "" }
                );
                functions.entry(name.clone()).or_insert_with(|| fractal(&name, Style { is_folded, has_slope }));
                arguments += &format!(", {}", self.fractals[&index]);
                name
            }
            Action::Image(..) => {
                functions.entry("iso_image".into()).or_insert_with(|| image(self.length));
                arguments += &format!(", {}", self.planes[&index]);
                "iso_image".into()
            }
            Action::Constant(_) | Action::Slot(_) | Action::Fact(..) | Action::Given => {
                unreachable!("it is worked out at each position")
            }
        };
        format!("    let s{index} = {name}({arguments});\n")
    }
}

/// Hands a formula the recorder's inputs, and keeps its outputs.
struct Recording<'a, 'b>(&'b [Recorder<'a>], &'b mut Vec<Recorder<'a>>);

impl<'a> Visitor<Recorder<'a>> for Recording<'a, '_> {
    fn visit<const IN: usize, const OUT: usize>(self, formula: impl Fn([Recorder<'a>; IN]) -> [Recorder<'a>; OUT]) {
        self.1.extend(formula(std::array::from_fn(|index| self.0[index])));
    }
}

fn formula(name: &str, op: Op, inputs: usize) -> String {
    record(name, inputs, |inputs| {
        let mut outputs = Vec::new();
        op.accept(Recording(inputs, &mut outputs));
        outputs
    })
}

/// The function that adds an octave. It takes the sums, the factors, the position and the octave.
fn octave<N: Noise>(name: &str, style: Style) -> String {
    record(name, 15, |v| {
        let octave = std::array::from_fn(|index| v[10 + index]);
        add_octave::<N, _>(style, [v[0], v[1], v[2]], [v[6], v[7], v[8], v[9]], octave, v[3]).into()
    })
}

/// A fractal's function, which loops over the octaves that start at some place in the array.
fn fractal(name: &str, style: Style) -> String {
    let (short, wide) =
        (octave::<Short>(&format!("{name}_short"), style), octave::<Wide>(&format!("{name}_wide"), style));
    let finished =
        record(&format!("{name}_finish"), 6, |v| finish(style, [v[0], v[1], v[2]], [v[3], v[4], v[5]]).into());
    let state = "sums[0], sums[1], sums[2], iso_recipe[start + 2], iso_recipe[start + 3], iso_recipe[start + 4]";
    let own: Vec<String> = (0..OCTAVE_WORDS).map(|index| format!("iso_recipe[first + {index}]")).collect();
    let arguments = format!("{state}, x, fine_x, y, fine_y, {}", own.join(", "));
    format!(
        "{short}{wide}{finished}fn {name}(x: i32, fine_x: i32, y: i32, fine_y: i32, start: i32) -> array<i32, 3> {{
    var sums = array<i32, 3>();
    var first = start + {FIRST_OCTAVE};
    for (var rank = 0; rank < iso_recipe[start]; rank++) {{
        sums = {name}_short({arguments});
        first += {OCTAVE_WORDS};
    }}
    for (var rank = 0; rank < iso_recipe[start + 1]; rank++) {{
        sums = {name}_wide({arguments});
        first += {OCTAVE_WORDS};
    }}
    return {name}_finish({state});
}}
"
    )
}

/// The function of an image's spline, whose plane is described at some place in the array. Samples whose addresses are
/// past the pages follow the `length` words of that array.
fn image(length: usize) -> String {
    let indices = record("iso_image_indices", 2, |v| Knot::new(v[0], v[1]).indices.into());
    let spline = record("iso_image_spline", 20, |v| {
        let samples = std::array::from_fn(|row| std::array::from_fn(|column| v[4 + 4 * row + column]));
        patch([&Knot::new(v[0], v[1]), &Knot::new(v[2], v[3])], &samples, true).into()
    });
    let sample = |index: usize| match (index / 4, index % 4) {
        (0 | 3, 0 | 3) => "0".into(),
        (row, column) => format!("iso_texel(first + rows[{row}] * (last.x + 1) + columns[{column}])"),
    };
    let (samples, paged) = ((0..16).map(sample).collect::<Vec<String>>().join(", "), PAGES * PAGE_WORDS);
    format!(
        "{indices}{spline}fn iso_texel(address: i32) -> i32 {{
    if address < {PAGE_WORDS} {{
        return iso_first_page[address];
    }} else if address < {paged} {{
        return iso_second_page[address - {PAGE_WORDS}];
    }}
    return iso_recipe[address - {paged} + {length}];
}}
fn iso_image(across: i32, down: i32, start: i32) -> array<i32, 3> {{
    let first = iso_recipe[start];
    let last = vec2i(iso_recipe[start + 1], iso_recipe[start + 2]);
    let columns = iso_image_indices(across, last.x);
    let rows = iso_image_indices(down, last.y);
    return iso_image_spline(across, last.x, down, last.y, {samples});
}}
"
    )
}

/// The text of `iso_outputs(at, island, with_surface, carries)`, and of `iso_rules(at, finished, value)`, which follows the
/// call that `carries`, at the same position. They need `iso_mul_high`, and the array of [`words`] as `iso_recipe`. A recipe with images also needs
/// the [`pages`], as `iso_first_page` and `iso_second_page`.
pub fn wgsl(program: &Program) -> String {
    let (plan, mut functions) = (Plan::new(program), BTreeMap::new());
    let Program { carried, surface, .. } = program;
    let [for_height, for_surface, for_rules, for_look, for_values]: [String; 5] = std::array::from_fn(|part| {
        let carried = if part < 2 { &[][..] } else { carried };
        plan.steps[part].iter().map(|step| plan.line(*step, carried, &mut functions)).collect()
    });
    let declared: String = carried.iter().map(|word| format!("var<private> iso_carried_{word}: i32;\n")).collect();
    let keep = |word: &Word| {
        format!("    iso_carried_{word} = select(iso_carried_{word}, {}, carries);\n", plan.expression(*word, &[]))
    };
    let kept: String = carried.iter().map(keep).collect();
    let pick = |(number, word): (u32, &Word)| {
        format!("    picked = select(picked, {}, value == {number}u);\n", plan.expression(*word, carried))
    };
    let picked: String = (1..).zip(&surface.values).map(pick).collect();
    let pages =
        if program.images.is_empty() { "" } else { "\n    _ = iso_first_page[0];\n    _ = iso_second_page[0];" };
    let kind = format!("array<i32, {}>", program.outputs.len());
    format!(
        "const ISO_HAS_ISLAND = {};
const ISO_HAS_LOOK = {};
{declared}{}fn iso_outputs(at: vec2i, island: vec3i, with_surface: bool, carries: bool) -> {kind} {{
    // A pipeline's layout has only the bindings that it names.
    _ = iso_recipe[0];{pages}
{for_height}    if !with_surface {{
        return {kind}({}, 0, 0, 0, 0);
    }}
{for_surface}{kept}    return {kind}({});
}}
fn iso_rules(at: vec2i, finished: array<i32, 7>, value: u32) -> array<i32, 5> {{
{for_rules}    if value == 0u {{
{for_look}    return array<i32, 5>({});
    }}
{for_values}    var picked = 0;
{picked}    return array<i32, 5>(0, 0, picked, 0, 0);
}}
",
        program.has_island(),
        surface.look.is_some(),
        functions.into_values().collect::<String>(),
        plan.expression(program.outputs[0], &[]),
        plan.list(&program.outputs, &[]),
        plan.list(surface.look.as_slice().as_flattened(), carried),
    )
}

/// The array `iso_recipe` of one world.
pub fn words(recipe: &Bound) -> Vec<i32> {
    let plan = Plan::new(&recipe.program);
    let mut words = vec![0; plan.length];
    for (word, place) in plan.words {
        words[place] = recipe.words[word as usize];
    }
    for (index, start) in plan.fractals {
        let fractal = recipe.fractal(index).expect("the plan lists only fractals");
        let counts = fractal.octaves.each_ref().map(|octaves| octaves.len() as i32);
        let own = [&counts, &fractal.factors[..], fractal.octaves.concat().as_flattened()].concat();
        words[start..][..own.len()].copy_from_slice(&own);
    }
    let (addresses, rest) = pages::addresses(recipe);
    for (index, start) in plan.planes {
        let plane = recipe.planes.of(&recipe.program.graph.steps[index], |word| recipe.words[word as usize]);
        let (plane, address) = addresses
            .iter()
            .find(|(known, _)| plane.is_some_and(|it| Arc::ptr_eq(it, known)))
            .expect("each has an address");
        words[start..][..PLANE_WORDS]
            .copy_from_slice(&[*address, plane.columns - 1, plane.rows - 1].map(|word| word as i32));
    }
    words.extend(rest);
    words
}
