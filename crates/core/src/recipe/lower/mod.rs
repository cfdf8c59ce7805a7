//! Compiles a recipe's tree into a [`Program`].

mod arithmetic;
mod calls;
mod images;
mod names;
mod noise;
mod primitives;
mod rules;
mod starts;
mod steering;
mod surface;
mod value;

use std::collections::HashSet;

pub use names::{Limit, PRELUDE_TEXT};

use self::{
    names::{Compiler, Global, PRELUDE},
    surface::{COLOURS, COVERS},
    value::{Quantity, TYPES, Value, advice},
};
use super::{
    error::{Fault, Span, suggestion},
    formula::op::Op,
    graph::{Finished, ON_FINISHED, Word, ZERO},
    images::MOST_IMAGES,
    program::{Program, Scale, Shown},
    settings::{ENDLESS_WIDTH, Parameter, SETTINGS, Setting, Values},
    syntax::{
        literal::Kind,
        tree::{Assigned, Function, Name, Statement, Tree},
    },
};
use crate::{fold::blend::SLOPE_REACH, math::fixed::ONE, surface::climate::WARM_BY_HEIGHT};

/// What a recipe can say of its ground before there is water, and the kind of each.
const OUTPUTS: [(&str, Kind); 3] =
    [("height", Kind::Length), ("moisture", Kind::Number), ("temperature", Kind::Number)];
/// What it can say of the water's work, and the Q24 value of each unless it does.
const WATER_OUTPUTS: [(&str, i32); 2] = [("rain", ONE), ("hardness", 0)];
const MOST_RAIN: i32 = 3;
/// Moisture and temperature are held within this of 0, in Q24, so that later stages can add to them.
const CLIMATE_REACH: i32 = 16 << 24;

/// All that is given by its name and `=`, but for the settings.
pub fn output_names() -> impl Iterator<Item = &'static str> {
    OUTPUTS.map(|row| row.0).into_iter().chain(WATER_OUTPUTS.map(|row| row.0)).chain(COVERS).chain(COLOURS)
}

fn is_output(name: &str) -> bool {
    output_names().any(|output| output == name)
}

fn check_function(name: &Name<'_>, function: &Function<'_>) -> Result<(), Fault> {
    if function.result.is_none() {
        return Err(Fault::new(&name.span, format!("`{}` needs a result, as in `fn twice(a) = 2 * a`", name.text)));
    }
    let mut seen = HashSet::new();
    let names = function.inputs.iter().map(|input| &input.name).chain(function.lets.iter().map(|(name, _)| name));
    for Name { text, span } in names {
        if !seen.insert(text) {
            return Err(Fault::new(
                span,
                format!("this function has a `{text}` already: give each step a name of its own"),
            ));
        }
    }
    for input in &function.inputs {
        if input.name.text == "salt" {
            return Err(Fault::new(&input.name.span, "every function takes a `salt` already: leave it out here"));
        } else if let Some(kind) = input.kind.as_ref().filter(|kind| TYPES.iter().all(|(name, _)| *name != kind.text)) {
            let types = TYPES.map(|(name, _)| name).join(", ");
            return Err(Fault::new(&kind.span, format!("`{}` is not a type: the types are {types}", kind.text)));
        }
    }
    Ok(())
}

fn unknown_assignment(Name { text, span }: &Name<'_>) -> Fault {
    let known = output_names().chain(SETTINGS).collect::<Vec<&str>>();
    let mend = suggestion(text, known).unwrap_or_else(|| format!("to name a value, write `let {text} = …`"));
    Fault::new(span, format!("`{text}` is not something that a recipe sets: {mend}"))
}

/// Where an output is given, or else the last statement's name.
fn span_of(tree: &Tree<'_>, output: &str) -> Span {
    let is_output = |(name, statement): &&(Name<'_>, Statement<'_>)| {
        name.text == output && matches!(statement, Statement::Assignment(_))
    };
    tree.statements.iter().find(is_output).or(tree.statements.last()).map_or(0..0, |(name, _)| name.span.clone())
}

fn settings_in(tree: &Tree<'_>) -> Vec<&'static str> {
    let is_set = |setting: &&str| {
        tree.statements.iter().any(|it| it.0.text == *setting && matches!(it.1, Statement::Assignment(_)))
    };
    SETTINGS.into_iter().filter(is_set).collect()
}

/// A warning for each `let` that looks like a setting.
fn false_settings(tree: &Tree<'_>) -> Vec<Fault> {
    let is_false = |(name, statement): &&(Name<'_>, Statement<'_>)| {
        SETTINGS.contains(&name.text) && matches!(statement, Statement::Let(value) if value.literal().is_some())
    };
    let warning = |(Name { text, span }, _): &(Name<'_>, _)| {
        Fault::new(span, format!("this only names a value: for the setting, write `{text} = …` with no `let`"))
    };
    tree.statements.iter().filter(is_false).map(warning).collect()
}

impl<'a> Compiler<'a> {
    /// Takes in every statement, and works out none. It gives the parameters, and every value's default.
    fn declare(&mut self, tree: &'a Tree<'a>) -> Result<(Vec<Parameter>, Values), Fault> {
        let (mut parameters, mut values, mut settings) = (Vec::new(), Values::default(), Vec::new());
        let mut scatters = HashSet::new();
        for (name, statement) in &tree.statements {
            let is_repeated = match statement {
                Statement::Function(function) => {
                    check_function(name, function)?;
                    self.functions.insert(name.text, function).is_some()
                }
                Statement::Assignment(assigned) if SETTINGS.contains(&name.text) => {
                    let is_other_level =
                        |other: &&str| [name.text, *other] == ["land", "sea"] || [name.text, *other] == ["sea", "land"];
                    if settings.iter().any(is_other_level) {
                        return Err(Fault::new(
                            &name.span,
                            "`land` and `sea` each say where the sea stands: give only one",
                        ));
                    }
                    values
                        .assign(name.text, assigned, false)
                        .map_err(|problem| Fault::new(&assigned.0.span, problem))?;
                    values.check().map_err(|problem| Fault::new(&name.span, problem))?;
                    settings.push(name.text);
                    settings.iter().filter(|other| **other == name.text).count() > 1
                }
                Statement::Assignment(_) if !is_output(name.text) => {
                    return Err(unknown_assignment(name));
                }
                Statement::Assignment(Assigned(_, Some(end))) => {
                    return Err(Fault::new(&end.span, format!("`{}` is one value, not a range", name.text)));
                }
                Statement::Image(_) | Statement::Layer(_) | Statement::Biome(_) | Statement::Start(_)
                    if is_output(name.text) =>
                {
                    return Err(Fault::new(
                        &name.span,
                        format!("`{}` is the recipe's result: take another name", name.text),
                    ));
                }
                Statement::Let(_) | Statement::Param(_) if is_output(name.text) => {
                    return Err(Fault::new(
                        &name.span,
                        format!("`{0}` is the recipe's result: write `{0} = …`, or take another name", name.text),
                    ));
                }
                Statement::Assignment(Assigned(value, None)) | Statement::Let(value) | Statement::Layer(value) => {
                    self.globals.insert(name.text, Global::Waiting(value, false)).is_some()
                }
                Statement::Biome(rule) => {
                    self.biomes.push(name.text);
                    let condition = rule.when.as_ref().expect("a biome has a condition");
                    self.globals.insert(name.text, Global::Waiting(condition, false)).is_some()
                }
                Statement::Image(_) if self.images.len() == MOST_IMAGES => {
                    return Err(Fault::new(&name.span, format!("a recipe has at most {MOST_IMAGES} images")));
                }
                Statement::Image(range) => {
                    self.image_names.push(name.text);
                    self.images.push(None);
                    self.globals.insert(name.text, Global::Image(self.images.len() - 1, range.as_ref())).is_some()
                }
                Statement::Start(rule) => {
                    let place = rule.at.as_ref().expect("a start has a place");
                    self.globals.insert(name.text, Global::Start(place)).is_some()
                }
                Statement::Scatter(_) => !scatters.insert(name.text),
                Statement::Param(expressions) => {
                    let (parameter, default) = Parameter::read(name, expressions)?;
                    let value = Value::level(parameter.kind, self.builder.slot(values.push(default)));
                    parameters.push(parameter);
                    self.globals.insert(name.text, Global::Known(value)).is_some()
                }
            };
            if is_repeated {
                return Err(Fault::new(
                    &name.span,
                    format!("`{}` is given twice: each name stands for one thing", name.text),
                ));
            }
        }
        for (name, statement) in &PRELUDE.statements {
            if let Statement::Assignment(Assigned(value, _)) = statement {
                self.globals.entry(name.text).or_insert(Global::Waiting(value, true));
            }
        }
        Ok((parameters, values))
    }

    fn output(&mut self, (name, kind): (&'a str, Kind), span: &Span) -> Result<Quantity, Fault> {
        let missing = || Fault::new(span, "a recipe needs a height, as in `height = 200 m * fbm(cell: 1 km)`");
        let mut value = self.global(name, span)?.ok_or_else(missing)?;
        if WATER_OUTPUTS.iter().any(|output| output.0 == name) {
            value = self.builder.counted(&value);
        }
        let wrong = |_| {
            Fault::new(
                span,
                format!("`{name}` must be {}, not {}{}", kind.noun(), value.noun(), advice(value.noun(), kind.noun())),
            )
        };
        self.builder.quantity(&value).ok().filter(|quantity| quantity.kind == kind).ok_or(()).map_err(wrong)
    }

    /// An output that is worked out before there is any water.
    fn early_output(&mut self, output: (&'a str, Kind), span: &Span) -> Result<Quantity, Fault> {
        let quantity = self.output(output, span)?;
        if self.builder.graph.maker(quantity.value).dependence & ON_FINISHED != 0 {
            let problem = format!(
                "`{}` comes before the water, so it cannot read `slope`, `flow`, `depth`, a biome or the usual paint: see `steepness`",
                output.0
            );
            return Err(Fault::new(span, problem));
        }
        if quantity.kind == Kind::Number {
            let most = if output.0 == "rain" { MOST_RAIN } else { 1 };
            self.scales.push(Scale { word: quantity.value, most, span: span.clone() });
        }
        Ok(quantity)
    }

    /// The height above the sea, within `heights`.
    fn altitude(&mut self, span: &Span) -> Result<Value, Fault> {
        if self.is_for_surface {
            let datum = self.builder.slot(Setting::Datum as usize);
            return Ok(Value::level(Kind::Length, self.builder.one(Op::Sum, &[Finished::WORDS.height, datum])));
        }
        let height = self.early_output(OUTPUTS[0], span)?.into();
        let builder = &mut self.builder;
        let [sea, low, high] =
            [Setting::Sea, Setting::Low, Setting::High].map(|it| Value::level(Kind::Length, builder.slot(it as usize)));
        let held =
            builder.add(Op::Difference, &height, &sea).and_then(|above| builder.extreme(Op::Greatest, &above, &low));
        Ok(held.and_then(|held| builder.extreme(Op::Least, &held, &high)).expect("they are all lengths"))
    }

    /// The words of [`Program::results`] and [`Program::outputs`].
    fn outputs(&mut self, tree: &'a Tree<'a>) -> Result<([Word; 3], [Word; 5]), Fault> {
        let span_of = |output: &str| span_of(tree, output);
        let altitude = self.altitude(&span_of("height"))?;
        let [height, moisture, temperature] = OUTPUTS.map(|output| self.early_output(output, &span_of(output.0)));
        let results @ [_, moisture, temperature] = [height?.value, moisture?.value, temperature?.value];
        let builder = &mut self.builder;
        let Quantity { value, slope, .. } = builder.quantity(&altitude).expect("it is a length");
        let datum = builder.slot(Setting::Datum as usize);
        let height = builder.one(Op::Difference, &[value, datum]);
        // The climate stage cools high ground by itself, so that a raised hill is cooler. Here that is undone.
        let lapse = builder.constant(WARM_BY_HEIGHT);
        let cooling = builder.product(height, lapse, 22);
        let temperature = builder.one(Op::Difference, &[temperature, cooling]);
        let [dx, dy] = slope.map(|rate| builder.clamped(rate, -SLOPE_REACH, SLOPE_REACH));
        let [moisture, temperature] =
            [moisture, temperature].map(|word| builder.clamped(word, -CLIMATE_REACH, CLIMATE_REACH));
        Ok((results, [height, dx, dy, moisture, temperature]))
    }

    /// The words of those of [`WATER_OUTPUTS`] that the recipe gives.
    fn water_outputs(&mut self, tree: &'a Tree<'a>) -> Result<[Option<Word>; 2], Fault> {
        let [rain, hardness] = WATER_OUTPUTS.map(|(name, _)| {
            let is_given = self.globals.contains_key(name);
            is_given.then(|| self.early_output((name, Kind::Number), &span_of(tree, name))).transpose()
        });
        Ok([rain?, hardness?].map(|output| Some(output?.value)))
    }

    /// Works out every named value in the order of the lines, so that the first fault is the one that is told, and a long
    /// recipe nests no deeper. It gives each `let` as one amount.
    fn evaluate_all(&mut self, tree: &'a Tree<'a>) -> Result<Vec<Shown>, Fault> {
        let mut lets = Vec::new();
        for (name, statement) in &tree.statements {
            let is_named = match statement {
                Statement::Image(_) | Statement::Let(_) | Statement::Layer(_) | Statement::Biome(_) => true,
                Statement::Assignment(_) => is_output(name.text),
                Statement::Param(_) | Statement::Function(_) | Statement::Scatter(_) | Statement::Start(_) => false,
            };
            let value = if is_named { self.global(name.text, &name.span)? } else { None };
            if let Some(Quantity { kind, value, .. }) = value.and_then(|value| self.as_amount(&value)) {
                lets.push(Shown { name: name.text.into(), kind, word: value });
            }
        }
        Ok(lets)
    }

    /// What a grey map of a value shows. For a point, that is how far it is from `here`, and for a colour its green.
    fn as_amount(&mut self, value: &Value) -> Option<Quantity> {
        let amount = match value {
            Value::Quantity(_) | Value::Coordinate(_) | Value::Condition(_) => self.builder.counted(value),
            Value::Colour([_, green, _]) => Value::level(Kind::Number, *green),
            Value::Pair(_) if value.noun() == "a point" => {
                self.primitive("distance", &[value.clone(), self.here()], 0).ok()?
            }
            Value::Pair(parts) => parts[0].clone(),
            Value::List(_) => return None,
        };
        self.builder.quantity(&amount).ok()
    }
}

pub fn compile<'a>(tree: &'a Tree<'a>) -> Result<Program, Fault> {
    let mut compiler = Compiler::new();
    let (parameters, defaults) = compiler.declare(tree)?;
    let builder = &mut compiler.builder;
    let (size, usual) = (builder.slot(Setting::Size as usize), builder.constant(ENDLESS_WIDTH));
    compiler.standard.push(("size", Value::level(Kind::Length, builder.one(Op::IfLess, &[ZERO, size, size, usual]))));
    for (name, usual) in WATER_OUTPUTS {
        compiler.standard.push((name, compiler.builder.fixed(Kind::Number, usual)));
    }
    compiler.name_finished_ground();
    compiler.name_symmetry();
    let declared = compiler.globals.clone();
    let mut shown = compiler.evaluate_all(tree)?;
    let (results, outputs) = compiler.outputs(tree)?;
    let [rain, hardness] = compiler.water_outputs(tree)?;
    // The surface reads the same names again, with another `altitude`. All work that does not read that is shared.
    if tree.statements.iter().any(surface::is_rule) {
        (compiler.globals, compiler.is_for_surface, compiler.expressions) = (declared, true, 0);
        shown = compiler.evaluate_all(tree)?;
    }
    let (surface, starts) = (compiler.surface_rules(tree)?, compiler.starts(tree)?);
    let Compiler { builder, checks, island, images, operators, scales, mut notes, .. } = compiler;
    notes.extend(false_settings(tree));
    let given = WATER_OUTPUTS.iter().zip([rain, hardness]).filter(|(_, word)| word.is_some());
    let problem = "this does nothing while `rivers` and `age` are 0: set one, as in `age = 30`";
    let idle_without_water = given.map(|((name, _), _)| Fault::new(&span_of(tree, name), problem)).collect();
    Ok(Program {
        carried: surface.carried(&builder.graph, &outputs, island.is_some()),
        graph: builder.graph,
        outputs,
        rain,
        hardness,
        surface,
        starts,
        shown,
        island,
        images: images.into_iter().flatten().map(|declared| declared.input).collect(),
        set_in_text: settings_in(tree),
        checks,
        results,
        height_span: span_of(tree, "height"),
        scales,
        operators,
        notes,
        idle_without_water,
        parameters,
        defaults,
    })
}
