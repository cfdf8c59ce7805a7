//! Inlines calls: it finds the function, gives its inputs their values, and gives each call its salt.

use std::cell::RefCell;

use super::{
    arithmetic::Outcome,
    names::{Compiler, PRELUDE},
    value::{TYPES, Value, advice},
};
use crate::{
    math::hash::{hash_text, hash2},
    recipe::{
        error::{Fault, Span, suggestion},
        syntax::tree::{Argument, Function, Name, Statement},
    },
};

/// What other tools call some of the functions.
const FOREIGN: [(&[&str], &str); 5] = [
    (&["noise", "perlin", "simplex", "fractal"], "fbm"),
    (&["voronoi", "worley", "cellular"], "cell_distance"),
    (&["lerp", "blend"], "mix"),
    (&["rand"], "random"),
    (&["length", "dist"], "distance"),
];

/// Where an expression stands: in one statement, at the top of a recipe or in one call of a function.
pub struct Scope<'s, 'a> {
    pub is_prelude: bool,
    pub locals: &'s [(&'a str, Value)],
    /// The salt of the call that it is in, or 0 at the top.
    salt: u32,
    pub statement: &'a str,
    /// The functions that the statement has called so far.
    callees: RefCell<Vec<&'a str>>,
}

impl<'s, 'a> Scope<'s, 'a> {
    pub fn new(is_prelude: bool, locals: &'s [(&'a str, Value)], salt: u32, statement: &'a str) -> Self {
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

fn prelude_functions() -> impl Iterator<Item = (&'static str, &'static Function<'static>)> {
    PRELUDE.statements.iter().filter_map(|(name, statement)| match statement {
        Statement::Function(function) => Some((name.text, function)),
        Statement::Assignment(_) | Statement::Param(_) | Statement::Image(_) | Statement::Let(_) => None,
        Statement::Layer(_) | Statement::Biome(_) | Statement::Scatter(_) | Statement::Start(_) => None,
    })
}

fn is_public(name: &&str) -> bool {
    !name.starts_with('_')
}

impl<'a> Compiler<'a> {
    /// A function, and whether it is the prelude's.
    pub fn function(&self, name: &str, is_in_prelude: bool) -> Option<(&'a Function<'a>, bool)> {
        let own = self.functions.get(name).filter(|_| !is_in_prelude).map(|function| (*function, false));
        let is_named = |(known, _): &(&str, _)| *known == name && (is_in_prelude || is_public(known));
        own.or_else(|| prelude_functions().find(is_named).map(|(_, function)| (function, true)))
    }

    /// Calls a function of the prelude with all of its arguments.
    pub fn helper(&mut self, name: &'a str, arguments: &[&Value]) -> Outcome {
        let (function, _) = self.function(name, true).expect("the prelude has its helpers");
        let arguments = arguments.iter().map(|value| Some((*value).clone())).collect();
        self.inline(name, function, true, arguments, 0).map_err(|fault| fault.problem)
    }

    pub fn call(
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
            let image = self.image_names.contains(&name.text).then(|| format!("write `read({}, at: …)`", name.text));
            let mend = image.or_else(|| own.map(|(_, own)| format!("a recipe has `{own}`")));
            let mend = mend.or_else(|| suggestion(name.text, known));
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
        let is_byte = |argument: &&&Argument<'_>| argument.value.whole().is_some_and(|whole| whole > 1);
        if let Some(byte) = arguments.iter().find(is_byte).filter(|_| is_prelude && name.text == "rgb") {
            return Err(Fault::new(&byte.value.span, "`rgb` takes numbers from 0 to 1: write bytes as `#c86432`"));
        }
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
