//! Writes a world file, in the shortest metres that read back as the same steps.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::read::VERSION;
use crate::world::{
    definition::Definition,
    edit::{Edit, EditOptions, Waypoint},
    units::{HEIGHT_STEPS_PER_STEP, Height, Position},
};
use crate::{
    Params, Recipe,
    image::{Header, Image},
};

/// The smallest height step, of 2⁻²⁶ of the smallest extent, needs fewer decimals than this.
const MOST_DECIMALS: u32 = 12;

/// The nearest whole number of steps to some metres, halves rounded up.
pub(super) fn steps(metres: f64, metres_per_step: f64) -> f64 {
    (metres / metres_per_step + 0.5).floor()
}

/// A length that is written with no fraction if it has none.
#[derive(Clone, Copy, Debug)]
pub struct Metres(pub(super) f64);

impl Metres {
    /// A whole number of steps that are `unit` metres long, with as few decimals as will read back.
    pub(super) fn of(count: f64, unit: f64) -> Self {
        let rounded = |decimals: u32| {
            let power = 10_u64.pow(decimals) as f64;
            (count * unit * power).round() / power
        };
        let shortest = (0..MOST_DECIMALS).map(rounded).find(|metres| steps(*metres, unit) == count);
        Self(shortest.unwrap_or_else(|| rounded(MOST_DECIMALS)))
    }
}

impl Serialize for Metres {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum PlainEdit {
    Raise {
        at: [Metres; 2],
        radius: Metres,
        by: Metres,
    },
    Flatten {
        at: [Metres; 2],
        radius: Metres,
        height: Metres,
    },
    #[serde(rename = "flatten")]
    Pad {
        outline: Vec<[Metres; 2]>,
        height: Metres,
    },
    Path {
        points: Vec<Vec<Metres>>,
        width: Metres,
    },
    Road {
        from: [Metres; 2],
        to: [Metres; 2],
        width: Metres,
        grade: u32,
    },
    Dig {
        at: [Metres; 2],
        radius: Metres,
        by: Metres,
    },
}

/// An edit as a world file has it.
#[derive(Debug, Serialize)]
pub struct EditInMetres {
    #[serde(flatten)]
    plain: PlainEdit,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<Metres>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    keep: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    erode: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    once: bool,
}

/// Some edits of a world with these parameters, for a world file or for an export's metadata.
pub fn edits_in_metres<'a>(params: &Params, edits: impl IntoIterator<Item = &'a Edit>) -> Vec<EditInMetres> {
    let metres_per_step = params.metres_per_step();
    let length = |steps: u32| Metres::of(steps.into(), metres_per_step);
    let up = |height: Height| Metres::of(height.0.into(), metres_per_step / f64::from(HEIGHT_STEPS_PER_STEP));
    let level = |height: Height| up(Height(height.0 + params.datum()));
    let place = |at: Position| [at.x, at.y].map(|steps| Metres::of(steps.into(), metres_per_step));
    let point = |&Waypoint { at, height }: &Waypoint| place(at).into_iter().chain(height.map(level)).collect();
    let plain = |edit: &Edit| match *edit {
        Edit::Raise { at, radius, by } => PlainEdit::Raise { at: place(at), radius: length(radius), by: up(by) },
        Edit::Flatten { at, radius, height } => {
            PlainEdit::Flatten { at: place(at), radius: length(radius), height: level(height) }
        }
        Edit::Pad { ref outline, height } => {
            PlainEdit::Pad { outline: outline.iter().copied().map(place).collect(), height: level(height) }
        }
        Edit::Path { ref points, width } => {
            PlainEdit::Path { points: points.iter().map(point).collect(), width: length(width) }
        }
        Edit::Road { from, to, width, grade } => {
            PlainEdit::Road { from: place(from), to: place(to), width: length(width), grade }
        }
        Edit::Dig { at, radius, by } => PlainEdit::Dig { at: place(at), radius: length(radius), by: up(by) },
        Edit::With { .. } => unreachable!("options are not nested"),
    };
    let convert = |edit: &Edit| {
        let EditOptions { edge, keep, erode, once } = edit.options();
        EditInMetres { plain: plain(edit.plain()), edge: edge.map(length), keep, erode, once }
    };
    edits.into_iter().map(convert).collect()
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum RecipeText<'a> {
    Name(&'static str),
    Lines(Vec<&'a str>),
}

/// A recipe as a world file has it, or an export's metadata.
#[derive(Debug, Serialize)]
pub struct RecipeKeys<'a> {
    recipe: RecipeText<'a>,
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    set: serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Vec<&'a Header>,
}

impl<'a> RecipeKeys<'a> {
    pub fn of(recipe: &'a Recipe) -> Self {
        let text =
            recipe.name().map_or_else(|| RecipeText::Lines(recipe.text().split('\n').collect()), RecipeText::Name);
        let set = recipe.changes().into_iter().map(|(name, value)| (name.into(), value.into()));
        Self { recipe: text, set: set.collect(), images: recipe.given_images().map(Image::header).collect() }
    }
}

#[derive(Serialize)]
struct File<'a> {
    format_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(flatten)]
    recipe: Option<RecipeKeys<'a>>,
    edits: Vec<EditInMetres>,
}

/// Gives each of the file's keys a line, and each edit a line.
#[derive(Default)]
struct LinePerEdit {
    /// 1 within the file, 2 within its list of edits, and more within an edit.
    depth: usize,
    is_empty: bool,
}

impl LinePerEdit {
    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        out.write_all(bracket.as_bytes())
    }

    /// What comes before an item. Within an edit that is `padding` before the first.
    fn separate<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool, padding: &str) -> io::Result<()> {
        self.is_empty = false;
        match (self.depth, is_first) {
            (1..=2, _) => write!(out, "{}\n{}", if is_first { "" } else { "," }, "  ".repeat(self.depth)),
            (_, true) => out.write_all(padding.as_bytes()),
            (_, false) => out.write_all(b", "),
        }
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, padding: &str, bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        match (self.depth, std::mem::take(&mut self.is_empty)) {
            (0..=1, false) => write!(out, "\n{}{bracket}", "  ".repeat(self.depth)),
            _ => write!(out, "{padding}{bracket}"),
        }
    }
}

impl Formatter for LinePerEdit {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.separate(out, is_first, " ")
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, " ", "}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.separate(out, is_first, "")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "", "]")
    }
}

pub(super) fn file(definition: &Definition) -> String {
    let recipe = definition.recipe();
    let file = File {
        // A file without edits has the latest version too, so that those typed into it get today's rules.
        format_version: if definition.needs_version_2() || definition.edits.is_empty() { VERSION } else { 1 },
        code: recipe.is_none().then(|| definition.origin.to_string()),
        seed: recipe.map(|_| definition.seed().0),
        recipe: recipe.map(RecipeKeys::of),
        edits: edits_in_metres(&definition.params(), definition.edits.iter()),
    };
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), LinePerEdit::default());
    file.serialize(&mut serializer).expect("memory takes any JSON");
    String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
}
