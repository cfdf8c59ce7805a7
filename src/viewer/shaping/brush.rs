//! The brush in hand, with its size and its strength.

use std::{ops::RangeInclusive, str::FromStr};

use isoterra_core::input::names::by_name;

use super::sketch::Pen;
use crate::{Edit, InputError, Params};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Raise,
    Lower,
    Flatten,
    Path,
    /// A pad within the line that is drawn.
    Outline,
    Road,
    Dig,
    /// It draws on a sketch, and makes no edit.
    Pen(Pen),
}

impl Tool {
    pub const BRUSHES: [Self; 7] =
        [Self::Raise, Self::Lower, Self::Flatten, Self::Path, Self::Outline, Self::Road, Self::Dig];
    pub const PENS: [Self; 4] =
        [Self::Pen(Pen::Land), Self::Pen(Pen::Sea), Self::Pen(Pen::Mountain), Self::Pen(Pen::Valley)];

    pub fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise",
            Self::Lower => "lower",
            Self::Flatten => "flatten",
            Self::Path => "path",
            Self::Outline => "outline",
            Self::Road => "road",
            Self::Dig => "dig",
            Self::Pen(Pen::Land) => "land",
            Self::Pen(Pen::Sea) => "sea",
            Self::Pen(Pen::Mountain) => "mountain",
            Self::Pen(Pen::Valley) => "valley",
        }
    }
}

impl FromStr for Tool {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("brush", text, Self::BRUSHES.into_iter().chain(Self::PENS), Self::name)
    }
}

/// The radii of a round brush, and the widths of a path, in metres at the default extent.
const SIZES: [u32; 22] =
    [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Brush {
    pub tool: Option<Tool>,
    /// The notches of the size's slider: for raising and lowering, for pads, for paths, for coasts, for mountains and valleys, and for digs.
    notches: [u32; 6],
    /// One of [`Brush::STRENGTHS`]: how far one dab raises or lowers, in percent of its radius.
    pub strength: u32,
    /// One of [`Brush::EDGES`]. At 0 an edit eases out as usual.
    pub edge: u32,
    pub keeps: bool,
    pub erodes: bool,
}

impl Default for Brush {
    /// Hills of 400 m, pads of 80 m, paths of 8 m, land of 1,500 m, mountains of 600 m and digs of 4 m.
    fn default() -> Self {
        Self { tool: None, notches: [16, 11, 4, 20, 17, 2], strength: 10, edge: 0, keeps: false, erodes: false }
    }
}

fn in_metres(steps: u32, params: &Params) -> String {
    let metres = f64::from(steps) * params.metres_per_step();
    let decimals = usize::from(metres < 10.0 && metres.fract() > 0.0) + 2 * usize::from(metres < 1.0);
    format!("{metres:.decimals$} m")
}

impl Brush {
    pub const NOTCHES: RangeInclusive<u32> = 0..=SIZES.len() as u32 - 1;
    pub const STRENGTHS: RangeInclusive<u32> = 1..=40;
    /// Notch n is the size at notch n − 1.
    pub const EDGES: RangeInclusive<u32> = 0..=15;

    fn slot(&self) -> usize {
        match self.tool {
            None | Some(Tool::Raise | Tool::Lower) => 0,
            Some(Tool::Flatten | Tool::Outline) => 1,
            Some(Tool::Path | Tool::Road) => 2,
            Some(Tool::Dig) => 5,
            Some(Tool::Pen(Pen::Land | Pen::Sea)) => 3,
            Some(Tool::Pen(Pen::Mountain | Pen::Valley)) => 4,
        }
    }

    pub fn notch(&self) -> u32 {
        self.notches[self.slot()]
    }

    pub fn set_notch(&mut self, notch: u32) {
        self.notches[self.slot()] = notch.min(*Self::NOTCHES.end());
    }

    /// Its radius, or a path's width, in position steps.
    pub fn size(&self) -> u32 {
        let most = match self.tool {
            Some(Tool::Road) => Edit::ROAD_WIDTHS,
            Some(Tool::Dig) => Edit::DIG_RADII,
            _ => Edit::RADII,
        };
        (SIZES[self.notch() as usize] * 128).min(*most.end())
    }

    pub fn has_strength(&self) -> bool {
        matches!(self.tool, Some(Tool::Raise | Tool::Lower | Tool::Dig))
    }

    /// Whether its edits take an edge, and can keep the paint.
    pub fn has_options(&self) -> bool {
        self.can_erode() || self.tool == Some(Tool::Road)
    }

    pub fn can_erode(&self) -> bool {
        matches!(self.tool, Some(Tool::Raise | Tool::Lower | Tool::Flatten | Tool::Path | Tool::Outline))
    }

    /// The nearest edge to the one that is chosen that its edits can have, in position steps.
    fn edge_length(&self) -> Option<u32> {
        let chosen = SIZES[self.edge.checked_sub(1)? as usize] * 128;
        Some(match self.tool {
            Some(Tool::Outline) => chosen,
            Some(Tool::Raise | Tool::Lower) => chosen.clamp(self.size() / 64, self.size()),
            _ => chosen.max(self.size() / 64),
        })
    }

    /// An edit with the options that are chosen, as far as it takes them.
    pub fn with_options(&self, edit: Edit) -> Edit {
        let edit = if self.erodes && self.can_erode() { edit.eroded() } else { edit };
        let edit = if self.keeps && self.has_options() { edit.keeping() } else { edit };
        self.edge_length().filter(|_| self.has_options()).into_iter().fold(edit, Edit::with_edge)
    }

    /// Whether its size is a width, and no radius.
    pub fn has_width(&self) -> bool {
        matches!(self.tool, Some(Tool::Path | Tool::Road))
    }

    pub fn edge_label(&self, params: &Params) -> String {
        self.edge_length().map_or("usual".into(), |steps| in_metres(steps, params))
    }

    /// What the size is called, and its length in a world's own metres.
    pub fn size_label(&self, params: &Params) -> (&'static str, String) {
        (if self.has_width() { "width" } else { "radius" }, in_metres(self.size(), params))
    }

    /// What a drag over the island does.
    pub fn help(&self) -> &'static str {
        match self.tool {
            None => "Choose a brush, and then drag over the island.",
            Some(Tool::Raise) => "Click or drag to raise the ground. Two fingers or a right drag move the view.",
            Some(Tool::Lower) => "Click or drag to lower the ground. Two fingers or a right drag move the view.",
            Some(Tool::Flatten) => "Click or drag to level the ground, at the height where you start.",
            Some(Tool::Path) => "Drag to lay an evenly graded path. Only a wide one dams or drains water.",
            Some(Tool::Outline) => "Drag around some ground to level it, at the height where you start.",
            Some(Tool::Road) => "Drag from one place to another. The road finds its own way, at up to 12%.",
            Some(Tool::Dig) => "Click or drag to dig. No river moves, but a hole beside water fills.",
            Some(Tool::Pen(Pen::Land)) => "Drag to draw land. Two fingers or a right drag move the view.",
            Some(Tool::Pen(Pen::Sea)) => "Drag to draw sea, for a bay or a strait.",
            Some(Tool::Pen(Pen::Mountain)) => {
                "Drag along the crest of a range. It is higher the farther it is from the sea."
            }
            Some(Tool::Pen(Pen::Valley)) => {
                "Drag to cut a valley. One that reaches the coast gets a river, and any other a lake."
            }
        }
    }
}
