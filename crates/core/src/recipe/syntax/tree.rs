//! A recipe as it is written.

use super::literal::Literal;
use crate::recipe::error::Span;

#[derive(Clone, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expression<'a> {
    pub form: Form<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form<'a> {
    Literal(Literal),
    Colour([u8; 3]),
    Name(&'a str),
    Call(Name<'a>, Vec<Argument<'a>>),
    /// `-` or `not`, and what it applies to.
    Prefix(&'static str, Box<Expression<'a>>),
    /// An operand and those that follow it, each after its operator. A long sum is no deeper than a short one.
    Chain(Box<Expression<'a>>, Vec<(Name<'a>, Expression<'a>)>),
    /// `.x` is 0, and `.y` is 1.
    Part(Box<Expression<'a>>, usize),
    Pair(Box<[Expression<'a>; 2]>),
    List(Vec<Expression<'a>>),
}

#[derive(Debug)]
pub struct Argument<'a> {
    pub name: Option<Name<'a>>,
    pub value: Expression<'a>,
}

/// One of a function's inputs.
#[derive(Debug)]
pub struct Input<'a> {
    pub name: Name<'a>,
    pub kind: Option<Name<'a>>,
    pub default: Option<Expression<'a>>,
}

#[derive(Debug)]
pub struct Function<'a> {
    pub inputs: Vec<Input<'a>>,
    pub lets: Vec<(Name<'a>, Expression<'a>)>,
    /// A primitive of the prelude has none.
    pub result: Option<Expression<'a>>,
}

/// A value, or the two ends of a range.
#[derive(Debug)]
pub struct Assigned<'a>(pub Expression<'a>, pub Option<Expression<'a>>);

/// What follows the name of a `biome`, a `scatter`, a `resource` or a `start`.
#[derive(Debug)]
pub struct Rule<'a> {
    pub every: Option<Expression<'a>>,
    /// The point that follows `at` or `around`.
    pub at: Option<Expression<'a>>,
    pub is_resource: bool,
    pub when: Option<Expression<'a>>,
    pub options: Vec<(Name<'a>, Assigned<'a>)>,
}

#[derive(Debug)]
pub enum Statement<'a> {
    /// A setting, or an output such as `height`.
    Assignment(Assigned<'a>),
    /// A parameter's default, and the ends of its range.
    Param([Expression<'a>; 3]),
    /// An input, and what black and white stand for in it.
    Image(Option<[Expression<'a>; 2]>),
    Let(Expression<'a>),
    Function(Function<'a>),
    Layer(Expression<'a>),
    Biome(Rule<'a>),
    /// A `resource` is one too.
    Scatter(Rule<'a>),
    Start(Rule<'a>),
}

#[derive(Debug)]
pub struct Tree<'a> {
    pub statements: Vec<(Name<'a>, Statement<'a>)>,
    /// Its tokens with a space between them and a line for each statement, so without its layout or its comments.
    pub canonical: String,
}

impl Expression<'_> {
    /// The number that it is, and whether a minus stands before it.
    pub fn literal(&self) -> Option<(bool, Literal)> {
        let (is_negative, unsigned) =
            if let Form::Prefix("-", inner) = &self.form { (true, &**inner) } else { (false, self) };
        if let Form::Literal(literal) = unsigned.form { Some((is_negative, literal)) } else { None }
    }

    /// Its value if it is written as a whole number with no unit.
    pub fn whole(&self) -> Option<u32> {
        self.literal().filter(|(is_negative, literal)| !is_negative && !literal.has_unit())?.1.whole()
    }
}
