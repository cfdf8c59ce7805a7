//! Reads tokens into a tree, by recursive descent.

use super::{
    token::{Token, Word, tokens},
    tree::{Argument, Assigned, Expression, Form, Function, Input, Name, Rule, Statement, Tree},
};
use crate::recipe::error::{Fault, Span};

/// The most brackets, signs and powers inside each other.
pub const DEEPEST: usize = 48;

const KEYWORDS: [&str; 7] = ["let", "fn", "param", "in", "and", "or", "not"];

/// The binary operators that chain, from those that bind least.
const LEVELS: [&[&str]; 5] = [&["or"], &["and"], &["<", "<=", ">", ">=", "==", "!="], &["+", "-"], &["*", "/"]];
/// `not` takes all of a comparison.
const COMPARISONS: usize = 2;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    canonical: String,
}

pub(in crate::recipe) fn parse(text: &str) -> Result<Tree<'_>, Fault> {
    let (mut parser, mut statements) = (Parser::new(text)?, Vec::new());
    while parser.peek().word != Word::End {
        statements.push(parser.statement()?);
        parser.end_statement()?;
    }
    Ok(Tree { statements, canonical: parser.canonical })
}

/// Reads what may follow a setting's `=`.
pub(in crate::recipe) fn parse_assigned(text: &str) -> Result<Assigned<'_>, Fault> {
    let mut parser = Parser::new(text)?;
    let assigned = parser.assigned()?;
    if parser.peek().word == Word::End { Ok(assigned) } else { Err(parser.expected("the end of the value")) }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, Fault> {
        Ok(Self { text, tokens: tokens(text)?, next: 0, depth: 0, canonical: String::new() })
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next]
    }

    /// The symbol or the name that is some tokens ahead.
    fn spelling(&self, ahead: usize) -> &'a str {
        match self.tokens.get(self.next + ahead).map(|token| token.word) {
            Some(Word::Name(text) | Word::Symbol(text)) => text,
            Some(Word::Literal(_) | Word::Colour(_) | Word::End) | None => "",
        }
    }

    fn advance(&mut self) -> Name<'a> {
        let (text, span) = (self.spelling(0), self.peek().span.clone());
        if !self.canonical.is_empty() && !self.canonical.ends_with('\n') {
            self.canonical.push(' ');
        }
        let written = if text.is_empty() { &self.text[span.clone()] } else { text };
        self.canonical.extend(written.chars().filter(|character| character.is_ascii_graphic() || *character == '°'));
        self.next += 1;
        Name { text, span }
    }

    fn takes(&mut self, symbol: &str) -> bool {
        let is_next = self.spelling(0) == symbol;
        if is_next {
            self.advance();
        }
        is_next
    }

    /// From the start of `first` to the end of the last token that was taken.
    fn span_from(&self, first: &Span) -> Span {
        first.start..self.tokens[self.next - 1].span.end
    }

    fn expected(&self, what: &str) -> Fault {
        let Token { word, span, starts_line } = self.peek();
        if *word == Word::End || *starts_line && self.next > 0 {
            let end = self.tokens[self.next.saturating_sub(1)].span.end;
            return Fault::new(&(end..end), format!("{what} is missing here"));
        }
        let is_digit = |index: Option<usize>| {
            index.and_then(|index| self.text.as_bytes().get(index)).is_some_and(u8::is_ascii_digit)
        };
        if *word == Word::Symbol(",") && is_digit(span.start.checked_sub(1)) && is_digit(Some(span.end)) {
            return Fault::new(
                span,
                "a number has no comma: write decimals with a point, and thousands with nothing between",
            );
        }
        Fault::new(span, format!("{what} belongs here, not `{}`", &self.text[span.clone()]))
    }

    fn expect(&mut self, symbol: &str, why: &str) -> Result<(), Fault> {
        if self.takes(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`{why}"))) }
    }

    fn name(&mut self, what: &str) -> Result<Name<'a>, Fault> {
        match self.peek().word {
            Word::Name(text) if !KEYWORDS.contains(&text) => Ok(self.advance()),
            Word::Name(_) | Word::Literal(_) | Word::Colour(_) | Word::Symbol(_) | Word::End => {
                Err(self.expected(what))
            }
        }
    }

    fn end_statement(&mut self) -> Result<(), Fault> {
        if self.spelling(0) == ";" {
            self.next += 1;
        } else if !self.peek().starts_line {
            return Err(self.expected("an operator or a new line"));
        }
        self.canonical.push('\n');
        Ok(())
    }

    fn statement(&mut self) -> Result<(Name<'a>, Statement<'a>), Fault> {
        if self.takes("let") {
            let (name, value) = self.binding()?;
            Ok((name, Statement::Let(value)))
        } else if self.takes("param") {
            let (name, default) = self.binding()?;
            self.expect("in", " and a range, as in `param tall = 300 m in 0 m .. 900 m`,")?;
            let least = self.expression()?;
            self.expect("..", " and the range's end")?;
            Ok((name, Statement::Param([default, least, self.expression()?])))
        } else if self.takes("fn") {
            Ok((self.name("the function's name")?, Statement::Function(self.function()?)))
        } else if matches!(self.peek().word, Word::Name(_)) && self.spelling(1) == "=" {
            let name = self.name("a name")?;
            self.advance();
            Ok((name, Statement::Assignment(self.assigned()?)))
        } else if self.takes("image") {
            Ok((self.name("the image's name")?, Statement::Image(self.greys()?)))
        } else if self.takes("layer") {
            let (name, value) = self.binding()?;
            Ok((name, Statement::Layer(value)))
        } else if self.takes("biome") {
            let name = self.name("the biome's name")?;
            if self.spelling(0) != "when" {
                return Err(self.expected("`when` and a condition, as in `biome swamp when altitude < 3 m`,"));
            }
            Ok((name, Statement::Biome(self.rule(None, None)?)))
        } else if ["scatter", "resource"].contains(&self.spelling(0)) {
            let (is_resource, name) = (self.advance().text == "resource", self.name("the objects' name")?);
            let example =
                if is_resource { "resource gold every 5 m around base" } else { "scatter crystal every 40 m" };
            self.expect("every", &format!(" and a spacing, as in `{example}`,"))?;
            let (every, around) = (self.expression()?, self.takes("around").then(|| self.expression()).transpose()?);
            Ok((name, Statement::Scatter(Rule { is_resource, ..self.rule(Some(every), around)? })))
        } else if self.takes("start") {
            if self.spelling(0) == "at" {
                return Err(self.expected("the start's name, as in `start base at (300 m, 200 m)`,"));
            }
            let name = self.name("the start's name")?;
            self.expect("at", " and a point, as in `start base at (300 m, 200 m)`,")?;
            let at = self.expression()?;
            Ok((name, Statement::Start(self.rule(None, Some(at))?)))
        } else {
            let problem = "a statement begins with `let`, `fn`, `param`, `image`, `layer`, `biome`, `scatter`, `resource` or `start`, or a name and `=`, as in `height = 20 m`";
            Err(Fault::new(&self.peek().span, problem))
        }
    }

    /// What follows an image's name.
    fn greys(&mut self) -> Result<Option<[Expression<'a>; 2]>, Fault> {
        if ["=", ":"].contains(&self.spelling(0)) {
            let problem = "a recipe names no file: write `image ground`, or `image woods in 0 .. 1` for a mask, and bind it with `--image`";
            return Err(Fault::new(&self.peek().span, problem));
        } else if !self.takes("in") {
            return Ok(None);
        }
        let black = self.expression()?;
        self.expect("..", " and what white stands for")?;
        Ok(Some([black, self.expression()?]))
    }

    /// A rule's condition and its options.
    fn rule(&mut self, every: Option<Expression<'a>>, at: Option<Expression<'a>>) -> Result<Rule<'a>, Fault> {
        let (when, mut options) = (self.takes("when").then(|| self.expression()).transpose()?, Vec::new());
        while self.takes(",") {
            if self.spelling(0) == "when" {
                return Err(Fault::new(&self.peek().span, "`when` comes before the options, with no comma before it"));
            }
            let name = self.name("an option such as `colour: #c86432`")?;
            self.expect(":", " and the option's value")?;
            options.push((name, self.assigned()?));
        }
        if self.spelling(0) == "when" {
            return Err(Fault::new(&self.peek().span, "`when` comes before the options, with no comma"));
        } else if self.spelling(1) == ":" {
            return Err(Fault::new(&self.peek().span, "an option follows a comma"));
        }
        Ok(Rule { every, at, is_resource: false, when, options })
    }

    fn binding(&mut self) -> Result<(Name<'a>, Expression<'a>), Fault> {
        let name = self.name("a name")?;
        self.expect("=", "")?;
        Ok((name, self.expression()?))
    }

    fn assigned(&mut self) -> Result<Assigned<'a>, Fault> {
        let value = self.expression()?;
        Ok(Assigned(value, self.takes("..").then(|| self.expression()).transpose()?))
    }

    fn function(&mut self) -> Result<Function<'a>, Fault> {
        self.expect("(", " and the function's inputs")?;
        let inputs = self.items(")", |parser| {
            let name = parser.name("an input's name")?;
            let kind = parser
                .takes(":")
                .then(|| parser.name("a type such as `length` (a default follows `=`)"))
                .transpose()?;
            Ok(Input { name, kind, default: parser.takes("=").then(|| parser.expression()).transpose()? })
        })?;
        let (mut lets, mut result) = (Vec::new(), None);
        if self.takes("=") {
            result = Some(self.expression()?);
        } else if self.takes("{") {
            while self.takes("let") {
                lets.push(self.binding()?);
                self.end_statement()?;
            }
            result = Some(self.expression()?);
            self.expect("}", ", after the function's result,")?;
        }
        Ok(Function { inputs, lets, result })
    }

    /// Items with commas between them, up to a closing bracket.
    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if self.spelling(0) != close && !self.takes(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Expression<'a>, Fault>,
    ) -> Result<Expression<'a>, Fault> {
        if self.depth == DEEPEST {
            return Err(Fault::new(
                &self.peek().span,
                format!("this is nested more than {DEEPEST} deep: name a part of it with `let`"),
            ));
        }
        self.depth += 1;
        let expression = read(self);
        self.depth -= 1;
        expression
    }

    fn expression(&mut self) -> Result<Expression<'a>, Fault> {
        self.nested(|parser| parser.chain(0))
    }

    fn prefixed(
        &mut self,
        sign: &'static str,
        read: impl FnOnce(&mut Self) -> Result<Expression<'a>, Fault>,
    ) -> Result<Expression<'a>, Fault> {
        let start = self.advance().span;
        let operand = self.nested(read)?;
        Ok(Expression { form: Form::Prefix(sign, operand.into()), span: self.span_from(&start) })
    }

    fn chain(&mut self, level: usize) -> Result<Expression<'a>, Fault> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISONS && self.spelling(0) == "not" {
            return self.prefixed("not", |parser| parser.chain(level));
        }
        let (first, mut rest) = (self.chain(level + 1)?, Vec::new());
        while operators.contains(&self.spelling(0)) {
            rest.push((self.advance(), self.chain(level + 1)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            Expression { span: self.span_from(&first.span), form: Form::Chain(first.into(), rest) }
        })
    }

    fn signed(&mut self) -> Result<Expression<'a>, Fault> {
        if self.spelling(0) == "-" {
            return self.prefixed("-", Self::signed);
        }
        let mut base = self.operand()?;
        if self.takes(".") {
            let part =
                ["x", "y"].iter().position(|name| self.takes(name)).ok_or_else(|| self.expected("`x` or `y`"))?;
            base = Expression { span: self.span_from(&base.span), form: Form::Part(base.into(), part) };
        }
        if self.spelling(0) != "^" {
            return Ok(base);
        }
        let power = (self.advance(), self.nested(Self::signed)?);
        Ok(Expression { span: self.span_from(&base.span), form: Form::Chain(base.into(), vec![power]) })
    }

    fn argument(&mut self) -> Result<Argument<'a>, Fault> {
        if self.spelling(1) == "=" && !self.peek().starts_line {
            return Err(Fault::new(
                &self.tokens[self.next + 1].span,
                "an argument's name is followed by `:`, as in `cell: 500 m`",
            ));
        }
        let name = (self.spelling(1) == ":").then(|| self.name("an argument's name")).transpose()?;
        if name.is_some() {
            self.advance();
        }
        Ok(Argument { name, value: self.expression()? })
    }

    fn operand(&mut self) -> Result<Expression<'a>, Fault> {
        let start = self.peek().span.clone();
        let form = if let Word::Literal(literal) = self.peek().word {
            self.advance();
            Form::Literal(literal)
        } else if let Word::Colour(rgb) = self.peek().word {
            self.advance();
            Form::Colour(rgb)
        } else if self.takes("(") {
            let first = self.expression()?;
            let second = self.takes(",").then(|| self.expression()).transpose()?;
            self.expect(")", "")?;
            match second {
                Some(second) => Form::Pair([first, second].into()),
                None => first.form,
            }
        } else if self.takes("[") {
            Form::List(self.items("]", Self::expression)?)
        } else if self.peek().starts_line && self.spelling(1) == "=" {
            // The next statement has begun.
            return Err(self.expected("a value"));
        } else {
            let name = self.name("a value")?;
            if !self.peek().starts_line && self.takes("(") {
                Form::Call(name, self.items(")", Self::argument)?)
            } else {
                Form::Name(name.text)
            }
        };
        Ok(Expression { form, span: self.span_from(&start) })
    }
}
