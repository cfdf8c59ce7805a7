//! A lane that writes down what is done to it, as the lines of a WGSL function.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    fmt,
    ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub},
};

use isoterra_core::math::{both::Both, halves::Halves, lane::Arithmetic};

/// The expression of each value of a function, by its number.
type Lines = RefCell<Vec<String>>;

/// WGSL refuses a constant expression that wraps, so those are worked out here.
#[derive(Clone, Copy)]
pub enum Value {
    Constant(i32),
    Numbered(usize),
}

#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    lines: &'a Lines,
    value: Value,
    /// Its halves, if it was made from them. A GPU would gain nothing by packing them.
    halves: Option<[Value; 2]>,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value @ 0..) => write!(f, "{value}i"),
            Self::Constant(value) => write!(f, "i32({value})"),
            Self::Numbered(number) => write!(f, "v{number}"),
        }
    }
}

impl Value {
    /// Its bits as a u32, in which wrapping is defined on every driver.
    fn unsigned(self) -> String {
        match self {
            Self::Constant(value) => format!("{}u", value as u32),
            Self::Numbered(_) => format!("u32({self})"),
        }
    }
}

/// The numbers of the values that an expression names. No function that it calls has a `v` in its name.
fn numbers_in(expression: &str) -> impl Iterator<Item = usize> {
    expression.split('v').skip(1).filter_map(|rest| rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok())
}

/// The text of a function from some i32 to an array of them. `formula` is handed its inputs.
pub fn record(name: &str, inputs: usize, formula: impl for<'a> FnOnce(&[Recorder<'a>]) -> Vec<Recorder<'a>>) -> String {
    let lines = RefCell::new(vec![String::new(); inputs]);
    let arguments: Vec<_> =
        (0..inputs).map(|number| Recorder { lines: &lines, value: Value::Numbered(number), halves: None }).collect();
    let results: Vec<String> = formula(&arguments).iter().map(|result| result.value.to_string()).collect();
    let declared: Vec<String> = (0..inputs).map(|number| format!("v{number}: i32")).collect();
    // Only the lines that lead to a result are written.
    let mut needed: BTreeSet<usize> = results.iter().flat_map(|result| numbers_in(result)).collect();
    let mut body = Vec::new();
    for (number, line) in lines.borrow().iter().enumerate().skip(inputs).rev() {
        if needed.contains(&number) {
            needed.extend(numbers_in(line));
            body.push(format!("    let v{number} = {line};\n"));
        }
    }
    let body: String = body.into_iter().rev().collect();
    let kind = format!("array<i32, {}>", results.len());
    format!("fn {name}({}) -> {kind} {{\n{body}    return {kind}({});\n}}\n", declared.join(", "), results.join(", "))
}

impl Recorder<'_> {
    fn holding(self, value: Value) -> Self {
        Self { value, halves: None, ..self }
    }

    fn line(self, expression: String) -> Self {
        let mut lines = self.lines.borrow_mut();
        lines.push(expression);
        self.holding(Value::Numbered(lines.len() - 1))
    }

    /// An operation on two values, which is `fold` if they are constant and else is spelled by `spell`.
    fn with(self, other: Self, fold: impl Fn(i32, i32) -> i32, spell: impl Fn(Value, Value) -> String) -> Self {
        match (self.value, other.value) {
            (Value::Constant(a), Value::Constant(b)) => self.splat(fold(a, b)),
            (a, b) => self.line(spell(a, b)),
        }
    }

    fn wrapping(self, other: Self, fold: impl Fn(i32, i32) -> i32, sign: &str) -> Self {
        self.with(other, fold, |a, b| format!("i32({} {sign} {})", a.unsigned(), b.unsigned()))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:literal)*) => {$(
        impl $name for Recorder<'_> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.with(other, i32::$method, |a, b| format!("{a} {} {b}", $sign))
            }
        }

        impl $name<i32> for Recorder<'_> {
            type Output = Self;
            fn $method(self, other: i32) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators!(Add add "+" Sub sub "-" Mul mul "*" BitAnd bitand "&" BitOr bitor "|" BitXor bitxor "^");

impl Shl<u32> for Recorder<'_> {
    type Output = Self;
    fn shl(self, count: u32) -> Self {
        self.wrapping(self.splat(count as i32), i32::shl, "<<")
    }
}

impl Shr<u32> for Recorder<'_> {
    type Output = Self;
    fn shr(self, count: u32) -> Self {
        self.with(self.splat(count as i32), i32::shr, |a, count| format!("{a} >> {}", count.unsigned()))
    }
}

impl Neg for Recorder<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.splat(0) - self
    }
}

impl Arithmetic for Recorder<'_> {
    fn splat(self, value: i32) -> Self {
        self.holding(Value::Constant(value))
    }
    fn smaller(self, other: Self) -> Self {
        self.with(other, i32::min, |a, b| format!("min({a}, {b})"))
    }
    fn larger(self, other: Self) -> Self {
        self.with(other, i32::max, |a, b| format!("max({a}, {b})"))
    }
    fn magnitude(self) -> Self {
        self.with(self, |a, _| a.abs(), |a, _| format!("abs({a})"))
    }
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.line(format!("select({}, {}, ({}) < ({}))", otherwise.value, then.value, self.value, other.value))
    }
    fn wrap_sum(self, other: Self) -> Self {
        self.wrapping(other, i32::wrapping_add, "+")
    }
    fn wrap_difference(self, other: Self) -> Self {
        self.wrapping(other, i32::wrapping_sub, "-")
    }
    fn wrap_product(self, other: Self) -> Self {
        self.wrapping(other, i32::wrapping_mul, "*")
    }
    fn mul_high(self, other: Self) -> Self {
        self.with(other, i32::mul_high, |a, b| format!("iso_mul_high({a}, {b})"))
    }
    fn mul_short(self, other: Self) -> Self {
        self * other
    }
    fn shr_unsigned(self, count: u32) -> Self {
        self.wrapping(self.splat(count as i32), |a, _| a.shr_unsigned(count), ">>")
    }
}

impl Halves for Recorder<'_> {
    fn halves(self) -> Both<Self> {
        let Some([low, high]) = self.halves else { return Both((self << 16) >> 16, self >> 16) };
        Both(self.holding(low), self.holding(high))
    }

    fn of_halves(Both(low, high): Both<Self>) -> Self {
        Self { halves: Some([low.value, high.value]), ..(low & 0xffff) | (high << 16) }
    }
}
