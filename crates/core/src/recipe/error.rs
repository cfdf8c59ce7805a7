//! What is wrong with a recipe, and where.

use std::{fmt, ops::Range};

use crate::input::excerpt::excerpt;

/// Some bytes of a recipe's text.
pub(super) type Span = Range<usize>;

/// The characters of a long line that are shown on each side of a cause.
const CONTEXT: usize = 60;

/// A problem at a place in some text that is not at hand.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub problem: String,
}

impl Fault {
    pub fn new(span: &Span, problem: impl Into<String>) -> Self {
        Self { span: span.clone(), problem: problem.into() }
    }

    pub fn in_text(self, text: &str) -> Diagnostic {
        let is_break = |character: char| matches!(character, '\n' | '\r');
        let (before, rest) = text.split_at(self.span.start);
        let start = before.rfind(is_break).map_or(0, |index| index + 1);
        let rest = rest.split(is_break).next().unwrap_or_default();
        let lead: Vec<char> = before[start..].trim_start_matches('\u{feff}').chars().collect();
        let cause = rest[..rest.len().min(self.span.len())].chars().count().clamp(1, CONTEXT);
        let shown =
            lead[lead.len().saturating_sub(CONTEXT)..].iter().copied().chain(rest.chars().take(cause + CONTEXT));
        Diagnostic {
            line: 1 + before.matches(is_break).count() - before.matches("\r\n").count(),
            column: 1 + lead.len(),
            length: rest[..rest.len().min(self.span.len())].chars().count(),
            problem: excerpt(&self.problem),
            // A stranger's text must not steer a terminal.
            source: shown.map(|character| if character.is_control() { ' ' } else { character }).collect(),
            marked: lead.len().min(CONTEXT)..lead.len().min(CONTEXT) + cause,
        }
    }
}

/// An error or a warning about a place in a recipe. It prints with its line, and a mark under the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line of the cause, from 1.
    pub line: usize,
    /// Its first character in that line, from 1.
    pub column: usize,
    /// Its characters in that line. Something that is missing has none.
    pub length: usize,
    /// What is wrong, and what to do about it.
    pub problem: String,
    /// The line, or the part of it around the cause, and the characters of that which are the cause.
    source: String,
    marked: Range<usize>,
}

impl RecipeError {
    /// The message without the line that it quotes, for a place that has no fixed-width type.
    #[doc(hidden)]
    pub fn in_one_line(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().into()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, problem, source, marked, .. } = self;
        let (gap, marks) = (" ".repeat(marked.start), "^".repeat(marked.len()));
        write!(f, "line {line}, column {column}: {problem}\n{line:>5} | {source}\n      | {gap}{marks}")
    }
}

/// A recipe that cannot be used, or a value that it cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// A fault in its text.
    #[error("{0}")]
    Text(Box<Diagnostic>),
    /// Text longer than [`Recipe::MAX_BYTES`](crate::Recipe::MAX_BYTES).
    #[error("the recipe is too long: the limit is 64 KiB")]
    TooLong,
    /// A recipe with too much to work out at each position.
    #[error("the recipe takes {steps} steps at each position once its calls are inlined, and the limit is {limit}")]
    #[non_exhaustive]
    TooManySteps {
        /// The steps that it takes.
        steps: usize,
        /// The limit.
        limit: usize,
    },
    /// A recipe in a later version of the language.
    #[error("the recipe is in a newer version of the language: update isoterra to open it")]
    Newer,
    /// One word, which is not the name of a built-in recipe.
    #[error("there is no built-in recipe {given:?}: the built-in ones are {known}{}", preset_hint(given))]
    #[non_exhaustive]
    UnknownName {
        /// The word.
        given: String,
        /// The names that there are.
        known: String,
    },
    /// A parameter or a setting that the recipe lacks, or a value that does not suit it.
    #[error("cannot set {name}: {problem}")]
    #[non_exhaustive]
    Setting {
        /// The name as it was given.
        name: String,
        /// What is wrong.
        problem: String,
    },
    /// A parameter of the presets, for a recipe's world.
    #[error(
        "{name} is a parameter of the presets: give a recipe's own parameters and its `size` with `--set` or `set`, or change its text"
    )]
    #[non_exhaustive]
    PresetParameter {
        /// Its name.
        name: &'static str,
    },
    /// A value to set, where there is no recipe.
    #[error(
        "only a recipe has values to set and images to bind: name one, or give a preset's parameters by their own names"
    )]
    NothingToSet,
    /// A recipe beside a preset, a share code or a world file.
    #[error("a preset, a share code and a recipe each say what the land is: give only one")]
    TwoSources,
    /// The name of a world whose recipe is not built in, where a share code belongs.
    #[error(
        "no share code can hold images, or a recipe that is not built in: use the world's file, which `isoterra save` writes, or for a recipe the page's link"
    )]
    NotInCode,
    /// A link that only names its world's recipe or images, where those are not kept.
    #[error(
        "it names a recipe or an image without holding it: ask for the world's file, or if the world is yours and has changed since, open it under Worlds"
    )]
    NotInLink,
    /// A link whose recipe has been changed on its way.
    #[error("the link's recipe is damaged or cut short: ask for the whole link, or for the world's file")]
    DamagedLink,
}

impl From<Diagnostic> for RecipeError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Text(diagnostic.into())
    }
}

/// The end of a message about an unknown name: the known one that was most likely meant, if any is near.
pub(super) fn suggestion<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let given = given.to_lowercase();
    let (slips, meant) =
        known.into_iter().map(|name| (strsim::osa_distance(&given, &name.to_lowercase()), name)).min()?;
    (slips <= meant.len() / 3 || slips == 1 && meant.len() > 1).then(|| format!("did you mean `{meant}`?"))
}

fn preset_hint(name: &str) -> &'static str {
    match name.parse::<crate::Preset>() {
        Ok(_) => ". It is a preset: choose it as one, or give a world file its `code`",
        Err(_) => "",
    }
}
