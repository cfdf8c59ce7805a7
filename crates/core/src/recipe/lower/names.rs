//! Works out expressions: it finds what names stand for, inlines calls, and gives each call its salt.

use std::{cell::RefCell, collections::HashMap, sync::LazyLock};

use super::{
    arithmetic::Outcome,
    value::{Coordinate, TYPES, Value, advice},
};
use crate::{
    math::{
        fixed::ONE,
        hash::{hash_text, hash2},
    },
    recipe::{
        error::{Fault, Span, suggestion},
        formula::op::Op,
        graph::{Builder, ON_PLACE, Word, X, Y, ZERO},
        program::Check,
        syntax::{
            literal::{Kind, Literal},
            parse::parse,
            tree::{Argument, Expression, Form, Function, Name, Statement, Tree},
        },
    },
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

/// What other tools call some of the functions.
const FOREIGN: [(&[&str], &str); 5] = [
    (&["noise", "perlin", "simplex", "fractal"], "fbm"),
    (&["voronoi", "worley", "cellular"], "cell_distance"),
    (&["lerp", "blend"], "mix"),
    (&["rand"], "random"),
    (&["length", "dist"], "distance"),
];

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
pub enum Global<'a> {
    /// An expression, and whether it is the prelude's.
    Waiting(&'a Expression<'a>, bool),
    Begun,
    Known(Value),
}

/// Where an expression stands: in one statement, at the top of a recipe or in one call of a function.
struct Scope<'s, 'a> {
    is_prelude: bool,
    locals: &'s [(&'a str, Value)],
    /// The salt of the call that it is in, or 0 at the top.
    salt: u32,
    statement: &'a str,
    /// The functions that the statement has called so far.
    callees: RefCell<Vec<&'a str>>,
}

impl<'s, 'a> Scope<'s, 'a> {
    fn new(is_prelude: bool, locals: &'s [(&'a str, Value)], salt: u32, statement: &'a str) -> Self {
        Self { is_prelude, locals, salt, statement, callees: RefCell::default() }
    }

    /// The salt of its next call of a function. A salt that is given takes the place of the names and the count.
    fn salt_of(&self, callee: &'a str, given: Option<u32>) -> u32 {
        let mut callees = self.callees.borrow_mut();
        let count = callees.iter().filter(|earlier| **earlier == callee).count();
        callees.push(callee);
        match given {
            Some(salt) => hash2(salt as i32, -1, self.salt),
            None => {
                hash2(hash_text(callee) as i32, count as i32, hash2(hash_text(self.statement) as i32, 0, self.salt))
            }
        }
    }
}

pub struct Compiler<'a> {
    pub builder: Builder,
    pub globals: HashMap<&'a str, Global<'a>>,
    pub functions: HashMap<&'a str, &'a Function<'a>>,
    /// The names that every recipe has, unless it takes them for its own.
    pub standard: Vec<(&'a str, Value)>,
    pub checks: Vec<Check>,
    pub island: Option<Vec<Word>>,
    /// The words that the recipe's own operators give.
    pub operators: Vec<(Word, Span)>,
    /// The recipe's own functions that are being inlined.
    inlining: Vec<&'a str>,
    /// The recipe's own call of the prelude that is being worked out.
    call: Span,
    depth: usize,
    expressions: usize,
}

fn prelude_functions() -> impl Iterator<Item = (&'static str, &'static Function<'static>)> {
    PRELUDE.statements.iter().filter_map(|(name, statement)| match statement {
        Statement::Function(function) => Some((name.text, function)),
        Statement::Assignment(_) | Statement::Param(_) | Statement::Let(_) => None,
    })
}

fn is_public(name: &&str) -> bool {
    !name.starts_with('_')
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
            checks: Vec::new(),
            island: None,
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
            Global::Begun => {
                let mend = match name {
                    "height" => "it cannot read `altitude`, or a climate that does. Name the ground with `let`",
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
        let own = if scope.is_prelude { None } else { self.global(name, span)? };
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
        } else {
            suggestion(name, known.chain(["altitude"]))
                .unwrap_or_else(|| format!("give it a value, as in `let {name} = …`"))
        };
        Err(Fault::new(span, format!("`{name}` has no value: {mend}")))
    }

    /// A function, and whether it is the prelude's.
    fn function(&self, name: &str, is_in_prelude: bool) -> Option<(&'a Function<'a>, bool)> {
        let own = self.functions.get(name).filter(|_| !is_in_prelude).map(|function| (*function, false));
        let is_named = |(known, _): &(&str, _)| *known == name && (is_in_prelude || is_public(known));
        own.or_else(|| prelude_functions().find(is_named).map(|(_, function)| (function, true)))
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

    fn evaluate(&mut self, expression: &'a Expression<'a>, scope: &Scope<'_, 'a>) -> Result<Value, Fault> {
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
                (comparison, ..) => self.builder.compare(comparison, &a, &b),
            };
            value = outcome.map_err(|problem| Fault::new(&operator.span, problem))?;
            if let (Value::Quantity(result), false) = (&value, scope.is_prelude) {
                self.operators.push((result.value, operator.span.clone()));
            }
        }
        Ok(value)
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

    /// Calls a function of the prelude with all of its arguments.
    pub fn helper(&mut self, name: &'a str, arguments: &[&Value]) -> Outcome {
        let (function, _) = self.function(name, true).expect("the prelude has its helpers");
        let arguments = arguments.iter().map(|value| Some((*value).clone())).collect();
        self.inline(name, function, true, arguments, 0).map_err(|fault| fault.problem)
    }

    fn call(
        &mut self,
        name: &Name<'a>,
        arguments: &'a [Argument<'a>],
        span: &Span,
        scope: &Scope<'_, 'a>,
    ) -> Result<Value, Fault> {
        let Some((function, is_prelude)) = self.function(name.text, scope.is_prelude) else {
            let known =
                prelude_functions().map(|(name, _)| name).filter(is_public).chain(self.functions.keys().copied());
            let own = FOREIGN.iter().find(|(others, _)| others.contains(&name.text));
            let mend = own.map(|(_, own)| format!("a recipe has `{own}`")).or_else(|| suggestion(name.text, known));
            let mend = mend.unwrap_or_else(|| "`isoterra recipes prelude` lists them".into());
            return Err(Fault::new(&name.span, format!("there is no function `{}`: {mend}", name.text)));
        };
        let (salts, arguments): (Vec<_>, Vec<_>) =
            arguments.iter().partition(|argument| argument.name.as_ref().is_some_and(|name| name.text == "salt"));
        let salt = match salts[..] {
            [] => None,
            [only] if only.value.whole().is_some() => only.value.whole(),
            [.., last] => {
                return Err(Fault::new(&last.value.span, "a call has one `salt`, which is written as a whole number"));
            }
        };
        let salt = scope.salt_of(name.text, salt);
        let values = self.arguments(name, function, &arguments, scope)?;
        if !is_prelude {
            if self.inlining.contains(&name.text) {
                return Err(Fault::new(
                    &name.span,
                    format!("`{}` calls itself, which a function cannot do", name.text),
                ));
            }
            self.inlining.push(name.text);
            let value = self.inline(name.text, function, false, values, salt);
            self.inlining.pop();
            return value;
        } else if scope.is_prelude {
            return self.inline(name.text, function, true, values, salt);
        }
        self.call = span.clone();
        let value = self.inline(name.text, function, true, values, salt);
        value.map_err(|fault| Fault::new(span, format!("in `{}`, {}", name.text, fault.problem)))
    }

    /// The value that a call gives to each of a function's inputs, unless it leaves that to its default.
    fn arguments(
        &mut self,
        callee: &Name<'a>,
        function: &Function<'a>,
        arguments: &[&'a Argument<'a>],
        scope: &Scope<'_, 'a>,
    ) -> Result<Vec<Option<Value>>, Fault> {
        let inputs = || function.inputs.iter().map(|input| input.name.text);
        let listed = || {
            format!(
                "`{}` takes {}",
                callee.text,
                if inputs().len() == 0 { "nothing".into() } else { inputs().collect::<Vec<_>>().join(", ") }
            )
        };
        let (mut values, mut has_named) = (vec![None; inputs().len()], false);
        for (place, Argument { name, value: expression }) in arguments.iter().enumerate() {
            let index = match name {
                Some(Name { text, span }) => inputs().position(|input| input == *text).ok_or_else(|| {
                    let mend = suggestion(text, inputs().chain(["salt"])).unwrap_or_else(listed);
                    Fault::new(span, format!("there is no input `{text}`: {mend}"))
                })?,
                None if has_named => {
                    return Err(Fault::new(
                        &expression.span,
                        format!("this needs a name, since one before it has one: {}", listed()),
                    ));
                }
                None if place < values.len() => place,
                None => return Err(Fault::new(&expression.span, format!("this is one too many: {}", listed()))),
            };
            has_named = name.is_some();
            let (input, value) = (&function.inputs[index], self.evaluate(expression, scope)?);
            let wanted = TYPES.iter().find(|(name, _)| input.kind.as_ref().is_some_and(|kind| kind.text == *name));
            if let Some((_, wanted)) = wanted.filter(|(_, wanted)| *wanted != value.noun()) {
                let problem = format!(
                    "`{}` must be {wanted}, not {}{}",
                    input.name.text,
                    value.noun(),
                    advice(value.noun(), wanted)
                );
                return Err(Fault::new(&expression.span, problem));
            } else if values[index].replace(value).is_some() {
                return Err(Fault::new(&expression.span, format!("`{}` is given twice", input.name.text)));
            }
        }
        match function.inputs.iter().zip(&values).find(|(input, value)| value.is_none() && input.default.is_none()) {
            Some((input, _)) => {
                Err(Fault::new(&callee.span, format!("`{}` is missing: {}", input.name.text, listed())))
            }
            None => Ok(values),
        }
    }

    fn inline(
        &mut self,
        name: &str,
        function: &'a Function<'a>,
        is_prelude: bool,
        values: Vec<Option<Value>>,
        salt: u32,
    ) -> Result<Value, Fault> {
        let mut locals = Vec::with_capacity(values.len() + function.lets.len());
        for (input, value) in function.inputs.iter().zip(values) {
            let value = match (value, &input.default) {
                (Some(value), _) => value,
                (None, Some(default)) => {
                    self.evaluate(default, &Scope::new(is_prelude, &locals, salt, input.name.text))?
                }
                (None, None) => unreachable!("the call has been checked"),
            };
            locals.push((input.name.text, value));
        }
        for (name, expression) in &function.lets {
            let value = self.evaluate(expression, &Scope::new(is_prelude, &locals, salt, name.text))?;
            locals.push((name.text, value));
        }
        match &function.result {
            Some(result) => self.evaluate(result, &Scope::new(is_prelude, &locals, salt, "")),
            None => {
                let arguments: Vec<Value> = locals.into_iter().map(|(_, value)| value).collect();
                self.primitive(name, &arguments, salt).map_err(|problem| Fault::new(&(0..0), problem))
            }
        }
    }
}
