//! Works out expressions: it finds what their names stand for, and holds them to the limits of depth and cost.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    arithmetic::Outcome,
    calls::Scope,
    images::Declared,
    surface::{COLOURS, COVERS},
    value::{Coordinate, Value, advice},
};
use crate::{
    image::plane::Filter,
    math::fixed::ONE,
    recipe::{
        error::{Fault, Span, suggestion},
        formula::op::Op,
        graph::{Builder, Finished, ON_PLACE, Word, X, Y, ZERO},
        program::{Check, Scale},
        syntax::{
            literal::{Kind, Literal},
            parse::parse,
            tree::{Expression, Form, Function, Name, Tree},
        },
    },
    surface::biome::Biome,
};

pub const PRELUDE_TEXT: &str = include_str!("../prelude.iso");
pub static PRELUDE: LazyLock<Tree<'static>> = LazyLock::new(|| parse(PRELUDE_TEXT).expect("the prelude is valid"));

/// The most expressions inside each other, through calls and names that are used before their line.
const DEEPEST: usize = 160;
/// The most expressions that are worked out, and the most steps that they give, once every call is inlined.
const MOST_EXPRESSIONS: usize = 200_000;
const MOST_STEPS: usize = 100_000;
/// The greatest power that is worked out by multiplying.
const MOST_WHOLE_POWER: u32 = 16;
/// No `slope` is as great as this.
const LEAST_DEGREES: i32 = 10;

/// The values that a word may have.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub least: i32,
    pub most: i32,
    pub is_whole: bool,
}

impl Limit {
    pub fn within(least: i32, most: i32) -> Self {
        Self { least, most, is_whole: false }
    }

    pub fn whole(least: u32, most: u32) -> Self {
        Self { least: least as i32 * ONE, most: most as i32 * ONE, is_whole: true }
    }

    pub fn allows(self, value: i32) -> bool {
        (self.least..=self.most).contains(&value) && (!self.is_whole || value % ONE == 0)
    }
}

/// A name at the top of a recipe, which is worked out when it is first used.
#[derive(Clone)]
pub enum Global<'a> {
    /// An expression, and whether it is the prelude's.
    Waiting(&'a Expression<'a>, bool),
    /// An image's index, and its range.
    Image(usize, Option<&'a [Expression<'a>; 2]>),
    /// The same for the place of a `start`.
    Start(&'a Expression<'a>),
    Begun,
    Known(Value),
}

pub struct Compiler<'a> {
    pub builder: Builder,
    pub globals: HashMap<&'a str, Global<'a>>,
    pub functions: HashMap<&'a str, &'a Function<'a>>,
    /// The names that every recipe has, unless it takes them for its own.
    pub standard: Vec<(&'a str, Value)>,
    /// The names of the recipe's biomes, in their order.
    pub biomes: Vec<&'a str>,
    /// Whether `altitude` is that of the finished ground, as it is for the surface rules.
    pub is_for_surface: bool,
    pub checks: Vec<Check>,
    pub scales: Vec<Scale>,
    /// The warnings that hold for any values.
    pub notes: Vec<Fault>,
    pub island: Option<Vec<Word>>,
    /// The names of the recipe's images, and each once it has been worked out.
    pub image_names: Vec<&'a str>,
    pub images: Vec<Option<Declared>>,
    /// The planes that filters make from them, each with the word of its setting.
    pub filtered: Vec<(usize, Filter, Word)>,
    /// The words that the recipe's own operators give.
    pub operators: Vec<(Word, Span)>,
    /// The recipe's own functions that are being inlined.
    pub inlining: Vec<&'a str>,
    /// The recipe's own call of the prelude that is being worked out.
    pub call: Span,
    depth: usize,
    pub expressions: usize,
}

impl<'a> Compiler<'a> {
    pub fn new() -> Self {
        let mut builder = Builder::new();
        let one = builder.constant(ONE);
        let [x, y] = [(X, [one, ZERO]), (Y, [ZERO, one])]
            .map(|(steps, slope)| Value::Coordinate(Coordinate { words: [steps, ZERO], slope }));
        Self {
            builder,
            globals: HashMap::new(),
            functions: HashMap::new(),
            standard: vec![("here", Value::pair(x.clone(), y.clone())), ("x", x), ("y", y)],
            biomes: Vec::new(),
            is_for_surface: false,
            checks: Vec::new(),
            scales: Vec::new(),
            notes: Vec::new(),
            island: None,
            image_names: Vec::new(),
            images: Vec::new(),
            filtered: Vec::new(),
            operators: Vec::new(),
            inlining: Vec::new(),
            call: 0..0,
            depth: 0,
            expressions: 0,
        }
    }

    pub fn here(&self) -> Value {
        self.standard[0].1.clone()
    }

    /// Holds a word to a limit, whenever the recipe is given values.
    pub fn check(&mut self, word: Word, limit: Limit, problem: String) {
        self.checks.push(Check { word, limit, fault: Fault::new(&self.call, problem) });
    }

    /// The word of an input that must be the same everywhere, and within a limit.
    pub fn uniform(&mut self, name: &str, value: &Value, limit: Limit) -> Outcome<Word> {
        let quantity = self.builder.quantity(value)?;
        if self.builder.graph.maker(quantity.value).dependence & ON_PLACE != 0 {
            return Err(format!(
                "`{name}` must be the same everywhere: to vary it, `mix` two noises, or read one at a `warp`"
            ));
        }
        let [least, most] = [limit.least, limit.most].map(|end| quantity.kind.spell(end));
        let problem = match limit {
            Limit { most: i32::MAX, .. } => format!("`{name}` must be at least {least}"),
            Limit { is_whole: true, .. } => format!("`{name}` must be a whole number from {least} to {most}"),
            Limit { .. } => format!("`{name}` must be from {least} to {most}"),
        };
        self.check(quantity.value, limit, problem);
        Ok(quantity.value)
    }

    /// The value of a name at the top of the recipe, if there is one.
    pub fn global(&mut self, name: &'a str, span: &Span) -> Result<Option<Value>, Fault> {
        let Some(global) = self.globals.get_mut(name) else { return Ok(None) };
        let value = match std::mem::replace(global, Global::Begun) {
            Global::Known(value) => value,
            Global::Image(index, range) => self.declare_image(index, name, range)?,
            Global::Start(place) => self.place_of_start(name, place)?,
            Global::Begun => {
                let mend = match name {
                    "height" => "it cannot read `altitude`, or a climate that does. Name the ground with `let`",
                    _ if COVERS.contains(&name) => "only its own line can read its usual value",
                    _ => "give each step a name of its own",
                };
                return Err(Fault::new(span, format!("`{name}` is made from itself: {mend}")));
            }
            Global::Waiting(expression, is_prelude) => {
                // The usual temperature reads the height, whose faults have places of their own.
                if is_prelude && name == "temperature" {
                    self.altitude(span)?;
                }
                let outer = std::mem::take(&mut self.inlining);
                let value = self.evaluate(expression, &Scope::new(is_prelude, &[], 0, name));
                self.inlining = outer;
                value.map_err(|fault| if is_prelude { Fault::new(span, fault.problem) } else { fault })?
            }
        };
        self.globals.insert(name, Global::Known(value.clone()));
        Ok(Some(value))
    }

    fn name(&mut self, name: &'a str, span: &Span, scope: &Scope<'_, 'a>) -> Result<Value, Fault> {
        let find =
            |names: &[(&str, Value)]| names.iter().rfind(|(known, _)| *known == name).map(|(_, value)| value.clone());
        if let Some(value) = find(scope.locals) {
            return Ok(value);
        }
        let is_usual = name == scope.statement && self.inlining.is_empty() && COVERS.contains(&name);
        let own = match self.biomes.iter().position(|biome| *biome == name) {
            _ if scope.is_prelude || is_usual => None,
            Some(index) => Some(Value::Condition(self.in_biome(index, span)?)),
            None => self.global(name, span)?,
        };
        if let Some(value) = own.or_else(|| find(&self.standard)) {
            return Ok(value);
        }
        if name == "altitude" {
            return self.altitude(span);
        }
        let known =
            scope.locals.iter().chain(&self.standard).map(|(name, _)| *name).chain(self.globals.keys().copied());
        let mend = if self.function(name, false).is_some() {
            format!("it is a function, so write `{name}(…)`")
        } else if name == "biome" || Biome::all().any(|biome| biome.name() == name) {
            "a rule cannot read a built-in biome, so use `grass`, `sand`, `altitude`, `moisture` and the like".into()
        } else if let Some(mend) = suggestion(name, known.chain(["altitude"])) {
            mend
        } else if COLOURS.contains(&scope.statement) {
            format!("write a colour as `#c86432`, or give it a value, as in `let {name} = …`")
        } else {
            format!("give it a value, as in `let {name} = …`")
        };
        Err(Fault::new(span, format!("`{name}` has no value: {mend}")))
    }

    fn literal(&mut self, literal: Literal) -> Outcome {
        let (kind, steps) = (literal.kind(), literal.steps());
        if let Ok(steps) = i32::try_from(steps) {
            return Ok(self.builder.fixed(kind, steps));
        }
        match (kind, i32::try_from(steps >> 5)) {
            (Kind::Length, Ok(whole)) => {
                let words = [whole, steps as i32 & 31].map(|part| self.builder.constant(part));
                Ok(Value::Coordinate(Coordinate { words, slope: [ZERO; 2] }))
            }
            (Kind::Length, Err(_)) => Err("a place is within ±16,777 km".into()),
            (Kind::Number, _) => {
                Err("a number is within ±128: if this is a length, give it its unit, as in `300 m`".into())
            }
            (Kind::Angle, _) => Err(format!("an angle is within {}", kind.reach())),
        }
    }

    /// Counts work that is as much as some expressions, unless there has been too much.
    pub fn spend(&mut self, expressions: usize) -> Outcome<()> {
        self.expressions += expressions;
        if self.expressions > MOST_EXPRESSIONS || self.builder.graph.steps.len() > MOST_STEPS {
            return Err(
                "the recipe is too large once its calls are inlined: name a value with `let`, and use it again".into(),
            );
        }
        Ok(())
    }

    pub fn evaluate(&mut self, expression: &'a Expression<'a>, scope: &Scope<'_, 'a>) -> Result<Value, Fault> {
        self.spend(1).map_err(|problem| Fault::new(&expression.span, problem))?;
        if self.depth == DEEPEST {
            let problem =
                format!("this is more than {DEEPEST} expressions deep: put each `let` before the lines that use it");
            return Err(Fault::new(&expression.span, problem));
        }
        self.depth += 1;
        let value = self.form(expression, scope);
        self.depth -= 1;
        value
    }

    fn form(&mut self, Expression { form, span }: &'a Expression<'a>, scope: &Scope<'_, 'a>) -> Result<Value, Fault> {
        let outcome = match form {
            Form::Literal(literal) => self.literal(*literal),
            Form::Colour(rgb) => Ok(Value::Colour(self.builder.colour(*rgb))),
            Form::Name(name) => return self.name(name, span, scope),
            Form::Call(name, arguments) => return self.call(name, arguments, span, scope),
            Form::Chain(first, rest) => return self.chain(first, rest, scope),
            Form::Prefix(sign, operand) => match (*sign, self.evaluate(operand, scope)?) {
                ("-", operand) => self.builder.negate(&operand),
                (_not, Value::Condition(holds)) => {
                    let one = self.builder.constant(1);
                    Ok(Value::Condition(self.builder.one(Op::Difference, &[one, holds])))
                }
                (_not, other) => Err(format!("`not` takes a condition{}", advice(other.noun(), "a condition"))),
            },
            Form::Part(pair, part) => match self.evaluate(pair, scope)? {
                Value::Pair(parts) => Ok(parts[*part].clone()),
                other => Err(format!("{} has no parts: only a point or a pair has `.x` and `.y`", other.noun())),
            },
            Form::Pair(parts) => match [self.evaluate(&parts[0], scope)?, self.evaluate(&parts[1], scope)?] {
                [first, second] if first.kind().is_some() && second.kind().is_some() => Ok(Value::pair(first, second)),
                [first, second @ Value::Colour(_)] if first.kind().is_some() => Ok(Value::pair(first, second)),
                _ => Err("the parts of a pair are single amounts, as in `(100 m, -50 m)`".into()),
            },
            Form::List(items) => {
                match items.iter().map(|item| self.evaluate(item, scope)).collect::<Result<Vec<_>, _>>()? {
                    items if items.iter().all(|item| matches!(item, Value::Pair(_))) => Ok(Value::List(items.into())),
                    _ => {
                        Err("a list holds pairs, as in `[(0, 0 m), (1, 300 m)]`, and one point is `(100 m, -50 m)`"
                            .into())
                    }
                }
            }
        };
        outcome.map_err(|problem| Fault::new(span, problem))
    }

    fn chain(
        &mut self,
        first: &'a Expression<'a>,
        rest: &'a [(Name<'a>, Expression<'a>)],
        scope: &Scope<'_, 'a>,
    ) -> Result<Value, Fault> {
        let mut value = self.evaluate(first, scope)?;
        for (operator, operand) in rest {
            let (a, b) = (value, self.evaluate(operand, scope)?);
            let outcome = match (operator.text, &a, &b) {
                ("+", ..) => self.builder.add(Op::Sum, &a, &b),
                ("-", ..) => self.builder.add(Op::Difference, &a, &b),
                ("*", ..) => self.builder.multiply(&a, &b),
                ("/", ..) => self.builder.divide(&a, &b),
                ("^", ..) => self.power(&a, &b, operand.whole()),
                ("and", Value::Condition(a), Value::Condition(b)) => {
                    Ok(Value::Condition(self.builder.one(Op::Least, &[*a, *b])))
                }
                ("or", Value::Condition(a), Value::Condition(b)) => {
                    Ok(Value::Condition(self.builder.one(Op::Greatest, &[*a, *b])))
                }
                (word @ ("and" | "or"), ..) => {
                    Err(format!("`{word}` joins two conditions, as in `h > 10 m {word} wet < 0.5`"))
                }
                (_, Value::Condition(_), _) => Err("a comparison has two sides: write `a < b and b < c`".into()),
                (comparison, ..) => {
                    self.note_degrees(&a, &b, &operand.span);
                    self.builder.compare(comparison, &a, &b)
                }
            };
            value = outcome.map_err(|problem| Fault::new(&operator.span, problem))?;
            if let (Value::Quantity(result), false) = (&value, scope.is_prelude) {
                self.operators.push((result.value, operator.span.clone()));
            }
        }
        Ok(value)
    }

    /// Warns where `slope` is compared with a number that can only have been meant as degrees.
    fn note_degrees(&mut self, a: &Value, b: &Value, span: &Span) {
        let (Value::Quantity(a), Value::Quantity(b)) = (a, b) else { return };
        let is_degrees = self.builder.graph.constant(b.value).is_some_and(|number| number >= LEAST_DEGREES * ONE);
        if a.value == Finished::WORDS.steepness && is_degrees && self.notes.iter().all(|note| note.span != *span) {
            self.notes.push(Fault::new(span, "`slope` is a rise over a run: for degrees, write `tan(30 deg)`"));
        }
    }

    fn power(&mut self, base: &Value, power: &Value, whole: Option<u32>) -> Outcome {
        if let Some(other) = [base, power].into_iter().find(|value| value.kind() != Some(Kind::Number)) {
            return Err(format!("`^` takes numbers, not {}{}", other.noun(), advice(other.noun(), "a number")));
        }
        match whole.filter(|whole| *whole <= MOST_WHOLE_POWER) {
            Some(whole) => (0..whole)
                .try_fold(self.builder.fixed(Kind::Number, ONE), |product, _| self.builder.multiply(&product, base)),
            None => self.helper("pow", &[base, power]),
        }
    }
}
