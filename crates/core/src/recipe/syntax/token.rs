//! Cuts text into names, numbers and symbols.

use super::literal::{Literal, UNITS};
use crate::recipe::error::{Fault, Span};

const LONGEST_NAME: usize = 64;

/// Each way to write a symbol, and the symbol. One that begins another comes after it.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 31] = [
    ("..", ".."), ("<=", "<="), (">=", ">="), ("==", "=="), ("!=", "!="), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"),
    ("^", "^"), ("<", "<"), (">", ">"), ("=", "="), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), ("{", "{"), ("}", "}"),
    (",", ","), (":", ":"), (";", ";"), (".", "."),
    // As word processors and documents write them.
    ("−", "-"), ("–", "-"), ("×", "*"), ("÷", "/"), ("≤", "<="), ("≥", ">="), ("≠", "!="), ("…", ".."),
];

/// What other languages write, and what a recipe has in its place.
const HABITS: [(&str, &str); 7] = [
    ("//", "a comment begins with `#`"),
    ("/*", "a comment begins with `#`, and ends with its line"),
    ("**", "write a power as `a ^ b`"),
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("?", "write `if(condition, then, otherwise)`"),
    ("%", "`%` follows a number, as in `50%`; for a remainder, write `mod(a, step)`"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    Name(&'a str),
    Literal(Literal),
    /// Red, green and blue, in sRGB.
    Colour([u8; 3]),
    Symbol(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub word: Word<'a>,
    pub span: Span,
    pub starts_line: bool,
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Spaces of any width, and the marks of no width that editors and chats add.
fn is_space(character: char) -> bool {
    character.is_whitespace() && !is_line_break(character) || matches!(character, '\u{feff}' | '\u{200b}')
}

/// The start of some text in which every character passes a test.
fn run(text: &str, test: impl Fn(char) -> bool) -> &str {
    text.split(|character| !test(character)).next().unwrap_or_default()
}

fn name(text: &str) -> &str {
    run(text, |character| character.is_ascii_alphanumeric() || character == '_')
}

/// A number with its unit, and its length in bytes.
fn literal(text: &str) -> Result<(Literal, usize), (usize, String)> {
    let whole = run(text, |character| character.is_ascii_digit());
    let after_point = text[whole.len()..].strip_prefix('.').filter(|rest| !rest.starts_with('.'));
    let fraction = after_point.map(|rest| run(rest, |character| character.is_ascii_digit()));
    let end = whole.len() + fraction.map_or(0, |fraction| 1 + fraction.len());
    let digits = [whole, fraction.unwrap_or_default()].concat();
    if digits.len() > Literal::MOST_DIGITS {
        return Err((end, format!("a number has at most {} digits", Literal::MOST_DIGITS)));
    } else if whole.len() > 1 && whole.starts_with('0') {
        return Err((
            end,
            "a number does not begin with 0: write thousands with no comma or space, and decimals with a point".into(),
        ));
    }
    let gap = run(&text[end..], is_space).len();
    let rest = &text[end + gap..];
    let word = ["%", "°"].into_iter().find(|sign| rest.starts_with(sign)).unwrap_or_else(|| name(rest));
    let (unit, length) = match UNITS.iter().position(|(unit, ..)| *unit == word) {
        Some(0) => (0, end),
        Some(unit) => (unit, end + gap + word.len()),
        None if gap > 0 && ["in", "and", "or", "when"].contains(&word) => (0, end),
        None if word.starts_with(|first: char| first.is_ascii_digit() || first == '_') => {
            return Err((end + gap + word.len(), "write a number's digits with nothing between them".into()));
        }
        None => {
            let problem =
                format!("`{word}` is not a unit: the units are m, km, cm, mm, deg and %, and a product needs `*`");
            return Err((end + gap + word.len(), problem));
        }
    };
    let decimals = (digits.len() - whole.len()) as u32;
    Ok((Literal { digits: digits.parse().expect("so few digits fit"), decimals, unit }, length))
}

/// The colour that some text begins with, as in `#c86432`. It is `Err` for the hex digits of another form of colour.
fn colour(text: &str) -> Option<Result<[u8; 3], usize>> {
    let digits = name(text.strip_prefix('#')?);
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Ok(rgb)),
        // A comment may begin with `#add` or `#1`.
        _ if !digits.contains(|digit: char| digit.is_ascii_digit()) || digits.len() < 3 => None,
        length => Some(Err(1 + length)),
    }
}

/// Whether a value must follow a token. Only there is `#` a colour's sign, and not a comment's.
fn awaits_value(token: &Token<'_>) -> bool {
    matches!(token.word, Word::Symbol("=" | ":" | "," | "(" | "*" | "+"))
}

/// The first word of some text and its length in bytes, or the length of a fault and its problem.
fn word(text: &str) -> Result<(Word<'_>, usize), (usize, String)> {
    let Some(first) = text.chars().next() else { return Ok((Word::End, 0)) };
    if text.strip_prefix('.').unwrap_or(text).starts_with(|digit: char| digit.is_ascii_digit()) {
        literal(text).map(|(literal, length)| (Word::Literal(literal), length))
    } else if name(text).len() > LONGEST_NAME {
        Err((name(text).len(), format!("a name has at most {LONGEST_NAME} characters")))
    } else if !name(text).is_empty() {
        Ok((Word::Name(name(text)), name(text).len()))
    } else if let Some((habit, advice)) = HABITS.iter().find(|(habit, _)| text.starts_with(habit)) {
        Err((habit.len(), (*advice).into()))
    } else if let Some((written, symbol)) = SYMBOLS.iter().find(|(written, _)| text.starts_with(written)) {
        Ok((Word::Symbol(symbol), written.len()))
    } else if first == '\0' {
        Err((1, "this is not UTF-8 text, which a recipe must be: save it again as UTF-8".into()))
    } else {
        let problem =
            format!("a recipe has no {first:?} outside its comments: a name has letters from a to z, digits and `_`");
        Err((first.len_utf8(), problem))
    }
}

/// Every token, and last [`Word::End`], which stands just after the one before it.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let (mut tokens, mut at, mut starts_line) = (Vec::<Token<'_>>::new(), 0, true);
    loop {
        at += run(&text[at..], is_space).len();
        if let Some(colour) = colour(&text[at..]).filter(|_| tokens.last().is_some_and(awaits_value)) {
            let problem = "a colour has six hex digits, as in `#c86432`, and a comment a space after its `#`";
            let rgb = colour.map_err(|length| Fault::new(&(at..at + length), problem))?;
            tokens.push(Token { word: Word::Colour(rgb), span: at..at + 7, starts_line });
            (at, starts_line) = (at + 7, false);
        } else if text[at..].starts_with('#') {
            at += run(&text[at..], |character| !is_line_break(character)).len();
        } else if text[at..].starts_with(is_line_break) {
            (at, starts_line) = (at + 1, true);
        } else {
            let (word, length) =
                word(&text[at..]).map_err(|(length, problem)| Fault::new(&(at..at + length), problem))?;
            if word == Word::End {
                let end = tokens.last().map_or(0, |last| last.span.end);
                tokens.push(Token { word, span: end..end, starts_line: true });
                return Ok(tokens);
            }
            tokens.push(Token { word, span: at..at + length, starts_line });
            (at, starts_line) = (at + length, false);
        }
    }
}
