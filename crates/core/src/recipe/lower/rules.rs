//! Reads the statements of a game's own: `layer`, `biome` and `scatter`.

use std::ops::RangeInclusive;

use super::{
    calls::Scope,
    names::Compiler,
    value::{Value, advice},
};
use crate::{
    math::{fixed::ONE, hash::hash_text},
    recipe::{
        error::{Fault, suggestion},
        formula::op::Op,
        graph::{Finished, Word, X, Y, ZERO},
        program::surface::{BiomeRule, ScatterRule, SurfaceRules},
        settings::steps,
        syntax::{
            literal::{Kind, METRE},
            tree::{Assigned, Expression, Form, Name, Rule, Statement, Tree},
        },
    },
    surface::{biome::Biome, scatter::kind},
    world::{layer::Layer, units::HEIGHT_STEPS_PER_STEP},
};

/// The most statements of each kind. An object has four bits for its scatter.
const MOST_LAYERS: usize = 32;
const MOST_SCATTERS: usize = 15;

/// What exports call their other layers and files.
const TAKEN: [&str; 7] = ["rivers", "objects", "color", "colour", "control", "road", "passable"];

/// In height steps. A cell of the finest lattice still has an id of its own at the world's limit.
const SPACINGS: RangeInclusive<i32> = 3 * METRE..=8192 * METRE;
const SIZES: RangeInclusive<i32> = METRE / 20..=300 * METRE;
/// In Q24, as a share of the speed on grass.
const SPEEDS: RangeInclusive<i32> = ONE / 20..=ONE;

/// The value of each of some options, if a rule has it.
pub(super) fn options<'r, 'a, const COUNT: usize>(
    rule: &'r Rule<'a>,
    known: [&str; COUNT],
) -> Result<[Option<&'r Assigned<'a>>; COUNT], Fault> {
    let mut values = [None; COUNT];
    for (Name { text, span }, value) in &rule.options {
        let Some(index) = known.iter().position(|name| name == text) else {
            let mend = suggestion(text, known).unwrap_or_else(|| format!("it takes {}", known.join(", ")));
            return Err(Fault::new(span, format!("there is no option `{text}`: {mend}")));
        };
        if values[index].replace(value).is_some() {
            return Err(Fault::new(span, format!("`{text}` is given twice")));
        } else if let Some(end) = value.1.as_ref().filter(|_| *text != "size") {
            return Err(Fault::new(&end.span, format!("`{text}` is one value, not a range")));
        }
    }
    Ok(values)
}

/// The steps of an amount that is written out.
fn written(what: &str, expression: &Expression<'_>, kind: Kind, range: RangeInclusive<i32>) -> Result<i32, Fault> {
    steps(expression, kind, false).filter(|steps| range.contains(steps)).ok_or_else(|| {
        let [least, most] = [range.start(), range.end()].map(|end| kind.spell_roughly(*end));
        Fault::new(&expression.span, format!("{what} must be written out as {} from {least} to {most}", kind.noun()))
    })
}

fn written_colour(Assigned(colour, _): &Assigned<'_>) -> Result<[u8; 3], Fault> {
    match colour.form {
        Form::Colour(rgb) => Ok(rgb),
        _ => Err(Fault::new(&colour.span, "this colour must be written out, as in `#c86432`")),
    }
}

fn model(Assigned(model, _): &Assigned<'_>) -> Result<kind::Kind, Fault> {
    let name = if let Form::Name(name) = model.form { name } else { "" };
    kind::Kind::all().find(|kind| kind.name() == name).ok_or_else(|| {
        let known = || kind::Kind::all().map(kind::Kind::name);
        let mend = suggestion(name, known()).unwrap_or_else(|| known().collect::<Vec<_>>().join(", "));
        Fault::new(&model.span, format!("this must be the name of a model: {mend}"))
    })
}

/// `own` is how many biomes of its own the recipe has before this one.
fn biome(Name { text, span }: &Name<'_>, rule: &Rule<'_>, own: usize) -> Result<BiomeRule, Fault> {
    let [colour, speed] = options(rule, ["colour", "speed"])?;
    let ground_colour = colour.map(written_colour).transpose()?;
    let name = (*text).into();
    match Biome::all().find(|biome| biome.name() == *text) {
        Some(biome) if !(Biome::Beach.id()..Biome::River.id()).contains(&biome.id()) => {
            Err(Fault::new(span, format!("only water and edits make `{text}`: take another name")))
        }
        Some(biome) => match speed {
            Some(speed) => Err(Fault::new(&speed.0.span, format!("`{text}` is built in, and keeps its speed"))),
            None => Ok(BiomeRule { ground_colour, ..BiomeRule::of(biome) }),
        },
        None if own == Biome::MOST_OWN => {
            Err(Fault::new(span, format!("a recipe has at most {} biomes of its own", Biome::MOST_OWN)))
        }
        None => {
            let problem =
                || Fault::new(span, format!("`{text}` needs a colour: end its line with `, colour: #4f6b3a`"));
            let speed = speed.map_or(Ok(ONE), |speed| written("`speed`", &speed.0, Kind::Number, SPEEDS))?;
            let speed = ((i64::from(speed) * 100 + i64::from(ONE / 2)) >> 24) as u8;
            let colour = ground_colour.ok_or_else(problem)?;
            Ok(BiomeRule { name, id: Biome::Own.id() + own as u8, colour, speed, ground_colour })
        }
    }
}

impl<'a> Compiler<'a> {
    /// A layer's byte. `earlier` are the names of those before it.
    fn layer(&mut self, Name { text, span }: &Name<'a>, earlier: &[String]) -> Result<Word, Fault> {
        let mut taken = Layer::all().map(Layer::name).chain(TAKEN).chain(super::surface::COVERS);
        if taken.any(|name| name.eq_ignore_ascii_case(text)) || earlier.iter().any(|it| it.eq_ignore_ascii_case(text)) {
            return Err(Fault::new(
                span,
                format!("there is a layer `{}` already: take another name", text.to_lowercase()),
            ));
        } else if earlier.len() == MOST_LAYERS {
            return Err(Fault::new(span, format!("a recipe has at most {MOST_LAYERS} layers")));
        }
        let value = self.global(text, span)?.expect("it has been declared");
        let share = self.share(text, &value, span)?;
        Ok(self.builder.one(Op::Byte, &[share]))
    }

    /// The Q24 chance that an object stands at one of a scatter's places.
    fn chance(&mut self, name: &'a str, rule: &'a Rule<'a>, chance: Option<&'a Assigned<'a>>) -> Result<Word, Fault> {
        let (scope, given) = (Scope::new(false, &[], hash_text("scatter"), name), Finished::WORDS);
        let mut share = self.builder.constant(ONE);
        if let Some(Assigned(chance, _)) = chance {
            let value = self.evaluate(chance, &scope)?;
            share = self.share("chance", &value, &chance.span)?;
        }
        if let Some(when) = &rule.when {
            let Value::Condition(holds) = self.evaluate(when, &scope)? else {
                return Err(Fault::new(&when.span, format!("`when` takes a condition{}", advice("", "a condition"))));
            };
            share = self.builder.one(Op::IfLess, &[ZERO, holds, share, ZERO]);
        }
        let builder = &mut self.builder;
        if !builder.graph.needed(&[share])[given.depth as usize] {
            share = builder.one(Op::IfLess, &[ZERO, given.depth, ZERO, share]);
        }
        // What a recipe puts around a start stands on its level ground too.
        let half = builder.constant(if rule.at.is_some() { i32::MAX } else { 128 });
        Ok(builder.one(Op::IfLess, &[given.cleared, half, share, ZERO]))
    }

    /// A scatter, and the form of what would stand at a place. `number` counts from 1.
    fn scatter(&mut self, name: &Name<'a>, rule: &'a Rule<'a>, number: usize) -> Result<(ScatterRule, Word), Fault> {
        if number > MOST_SCATTERS {
            return Err(Fault::new(&name.span, format!("a recipe has at most {MOST_SCATTERS} scatters")));
        }
        let [size, stand_in, colour, chance, of_ring @ ..] =
            options(rule, ["size", "model", "colour", "chance", "count", "distance", "turn"])?;
        let ring = self.ring(name.text, rule, of_ring)?;
        let spacing = written("the spacing", rule.every.as_ref().expect("a scatter has one"), Kind::Length, SPACINGS)?;
        let namesake = kind::Kind::all().find(|kind| kind.name() == name.text);
        let model = stand_in.map(model).transpose()?.or(namesake).unwrap_or(kind::Kind::Boulder);
        let mut centimetres = [model.full_size() as i32 * 5, model.full_size() as i32 * 10];
        if let Some(Assigned(least, most)) = size {
            let ends = [least, most.as_ref().unwrap_or(least)].map(|end| written("`size`", end, Kind::Length, SIZES));
            let [low, high] = ends.map(|end| end.map(|steps| (steps * 100 + METRE / 2) / METRE));
            centimetres = [low?, high?];
            if centimetres[0] > centimetres[1] {
                return Err(Fault::new(&least.span, "a range has its lower end first"));
            }
        }
        let radius = i64::from(centimetres[1]) * i64::from(model.solid_thousandths().unwrap_or(0)) * i64::from(METRE);
        if radius / 100_000 > spacing.into() {
            let problem = "the largest of these would stand inside each other: make `size` smaller, or `every` wider";
            return Err(Fault::new(&name.span, problem));
        }
        let chance = self.chance(name.text, rule, chance)?;
        let builder = &mut self.builder;
        let [luck, looks] = ["luck", "looks"].map(|purpose| {
            let seed = builder.salted(hash_text(&format!("{purpose} {}", name.text)));
            builder.one(Op::Hash, &[X, Y, seed])
        });
        let [kind, least, spread] =
            [model as i32 | (number as i32) << 4, centimetres[0], centimetres[1] - centimetres[0]]
                .map(|value| builder.constant(value));
        let rule = ScatterRule {
            name: name.text.into(),
            model,
            colour: colour.map(written_colour).transpose()?,
            spacing: (spacing + HEIGHT_STEPS_PER_STEP - 1) / HEIGHT_STEPS_PER_STEP,
            largest: centimetres[1] as u16,
            is_resource: rule.is_resource,
            ring,
        };
        Ok((rule, builder.one(Op::Form, &[chance, luck, looks, kind, least, spread])))
    }

    pub fn surface_rules(&mut self, tree: &'a Tree<'a>) -> Result<SurfaceRules, Fault> {
        let (mut rules, mut biomes, mut forms) = (SurfaceRules::default(), Vec::new(), Vec::new());
        for (name, statement) in &tree.statements {
            match statement {
                Statement::Layer(_) => {
                    rules.values.push(self.layer(name, &rules.layers)?);
                    rules.layers.push(name.text.into());
                }
                Statement::Biome(rule) => {
                    let biome = biome(name, rule, rules.biomes.len())?;
                    rules.biomes.extend((biome.id >= Biome::Own.id()).then(|| biome.clone()));
                    biomes.push((biome, self.in_biome(biomes.len(), &name.span)?));
                }
                Statement::Scatter(rule) => {
                    let (scatter, form) = self.scatter(name, rule, forms.len() + 1)?;
                    rules.scatters.push(scatter);
                    forms.push(form);
                }
                Statement::Assignment(_)
                | Statement::Param(_)
                | Statement::Image(_)
                | Statement::Let(_)
                | Statement::Function(_)
                | Statement::Start(_) => {}
            }
        }
        rules.values.extend(forms);
        rules.look = self.look(tree, &biomes)?;
        Ok(rules)
    }
}
