//! Reads where players start, and the rings of objects that a recipe puts around a point.

use super::{
    calls::Scope,
    names::{Compiler, Limit},
    rules::options,
    value::{Value, advice},
};
use crate::{
    fold::sector::{SYMMETRIES, TURN2},
    math::{fixed::ONE, hash::hash_text},
    recipe::{
        error::{Fault, Span},
        formula::op::Op,
        graph::{ON_PLACE, Word, ZERO},
        program::starts::{MOST_AROUND, Ring, StartRule},
        settings::Setting,
        syntax::{
            literal::{Kind, METRE},
            tree::{Assigned, Expression, Name, Rule, Statement, Tree},
        },
    },
};

const MOST_STARTS: usize = 16;
/// In height steps: the widest level ground of a start, and the usual.
const WIDEST_BASE: i32 = 2000 * METRE;
const USUAL_BASE: i32 = 30 * METRE;

impl<'a> Compiler<'a> {
    /// Names what a recipe can ask of its symmetry.
    pub fn name_symmetry(&mut self) {
        let builder = &mut self.builder;
        let (index, mut copies, mut turns) = (builder.slot(Setting::Symmetry as usize), builder.constant(ONE), ZERO);
        for (number, (_, orientations)) in (0..).zip(SYMMETRIES).skip(1) {
            let own =
                [number, if orientations > 0xff { 4 * ONE } else { 2 * ONE }, (orientations & 0xf0 >= TURN2).into()];
            let [number, own_copies, own_turns] = own.map(|value| builder.constant(value));
            copies = builder.one(Op::IfLess, &[index, number, copies, own_copies]);
            turns = builder.one(Op::IfLess, &[index, number, turns, own_turns]);
        }
        self.standard.extend([("copies", Value::level(Kind::Number, copies)), ("_turns", Value::Condition(turns))]);
    }

    /// The words of a value that must be the same everywhere, and of some type.
    fn everywhere(&mut self, what: &str, value: &Value, noun: &str, span: &Span) -> Result<Vec<Word>, Fault> {
        if value.noun() != noun {
            return Err(Fault::new(span, format!("{what} must be {noun}{}", advice(value.noun(), noun))));
        }
        let words: Vec<Word> = match value {
            Value::Condition(holds) => vec![*holds],
            Value::Pair(parts) => {
                parts.iter().flat_map(|part| self.builder.quantity(part)).map(|it| it.value).collect()
            }
            _ => self.builder.quantity(value).iter().map(|it| it.value).collect(),
        };
        if words.iter().any(|word| self.builder.graph.maker(*word).dependence & ON_PLACE != 0) {
            return Err(Fault::new(
                span,
                format!("{what} must be the same everywhere: `random` varies it by the seed"),
            ));
        }
        Ok(words)
    }

    /// The same for an expression in the statement of some name.
    fn given(&mut self, name: &'a str, what: &str, given: &'a Expression<'a>, noun: &str) -> Result<Vec<Word>, Fault> {
        let value = self.evaluate(given, &Scope::new(false, &[], hash_text(what), name))?;
        self.everywhere(what, &value, noun, &given.span)
    }

    /// The word of an option, if it is given. It is held to a limit.
    fn option(
        &mut self,
        name: &'a str,
        (what, kind, limit): (&str, Kind, Limit),
        option: Option<&'a Assigned<'a>>,
    ) -> Result<Option<Word>, Fault> {
        let Some(Assigned(given, _)) = option else { return Ok(None) };
        let word = self.given(name, &format!("`{what}`"), given, kind.noun())?[0];
        self.call = given.span.clone();
        self.uniform(what, &Value::level(kind, word), limit)
            .map(Some)
            .map_err(|problem| Fault::new(&given.span, problem))
    }

    /// What a start's name stands for: its image in the sector, so that what a recipe builds around it is kept.
    pub fn place_of_start(&mut self, name: &'a str, place: &'a Expression<'a>) -> Result<Value, Fault> {
        let outer = std::mem::take(&mut self.inlining);
        let point = self.evaluate(place, &Scope::new(false, &[], 0, name));
        self.inlining = outer;
        let (point, fault) = (point?, |problem| Fault::new(&place.span, problem));
        if point.noun() != "a point" {
            return Err(fault("a start's place must be a point of two lengths, as in `(100 m, -50 m)`".into()));
        }
        self.helper("_in_sector", &[&point]).map_err(fault)
    }

    fn start(&mut self, Name { text, span }: &Name<'a>, rule: &'a Rule<'a>) -> Result<StartRule, Fault> {
        let [radius, edge, height] = options(rule, ["radius", "edge", "height"])?;
        let point = self.global(text, span)?.expect("it has been declared");
        let at = self.everywhere("a start's place", &point, "a point", span)?;
        let [half, usual, always] = [ONE / 2, USUAL_BASE, 1].map(|value| self.builder.constant(value));
        let size = self.builder.slot(Setting::Size as usize);
        for (word, op) in at.iter().flat_map(|word| [(*word, Op::Sum), (*word, Op::Difference)]) {
            let edge = self.builder.product(size, half, 24);
            let room = self.builder.one(op, &[edge, word]);
            let room = self.builder.one(Op::IfLess, &[ZERO, size, room, ZERO]);
            self.call = span.clone();
            self.check(room, Limit::within(0, i32::MAX), "this start is outside the world: place it by `size`".into());
        }
        let length = |what, least, most| (what, Kind::Length, Limit::within(least, most));
        let radius = self.option(text, length("radius", 0, WIDEST_BASE), radius)?.unwrap_or(usual);
        Ok(StartRule {
            at: [at[0], at[1]],
            radius,
            edge: self.option(text, length("edge", METRE, WIDEST_BASE), edge)?.unwrap_or(radius),
            height: self.option(text, length("height", -11_000 * METRE, 9_000 * METRE), height)?,
            when: rule
                .when
                .as_ref()
                .map_or(Ok(vec![always]), |when| self.given(text, "`when`", when, "a condition"))?[0],
        })
    }

    pub fn starts(&mut self, tree: &'a Tree<'a>) -> Result<Vec<StartRule>, Fault> {
        let mut starts = Vec::new();
        for (name, statement) in &tree.statements {
            let Statement::Start(rule) = statement else { continue };
            if starts.len() == MOST_STARTS {
                return Err(Fault::new(&name.span, format!("a recipe has at most {MOST_STARTS} starts")));
            }
            starts.push(self.start(name, rule)?);
        }
        Ok(starts)
    }

    /// The ring of a scatter, if it is `around` a point. Its options are the count, the distance and the turn.
    pub fn ring(
        &mut self,
        name: &'a str,
        rule: &'a Rule<'a>,
        options @ [count, distance, turn]: [Option<&'a Assigned<'a>>; 3],
    ) -> Result<Option<Ring>, Fault> {
        let Some(centre) = &rule.at else {
            let problem = "this is for objects `around` a point, as in `resource gold every 5 m around base, count: 6`";
            return options.into_iter().flatten().next().map_or(Ok(None), |it| Err(Fault::new(&it.0.span, problem)));
        };
        let (centre, one) = (self.given(name, "`around`", centre, "a point")?, self.builder.constant(ONE));
        let usual = self.builder.constant(USUAL_BASE * 2 / 3);
        let far = Limit::within(0, 4 * WIDEST_BASE);
        Ok(Some(Ring {
            centre: [centre[0], centre[1]],
            count: self.option(name, ("count", Kind::Number, Limit::whole(0, MOST_AROUND)), count)?.unwrap_or(one),
            distance: self.option(name, ("distance", Kind::Length, far), distance)?.unwrap_or(usual),
            turn: self.option(name, ("turn", Kind::Angle, Limit::within(-ONE, ONE)), turn)?.unwrap_or(ZERO),
        }))
    }
}
