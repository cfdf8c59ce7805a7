//! The brush in hand, with its size and its strength.

use std::{ops::RangeInclusive, str::FromStr};

use isoterra_core::input::names::by_name;

use super::sketch::Pen;
use crate::{InputError, Params};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Raise,
    Lower,
    Flatten,
    Path,
    /// It draws on a sketch, and makes no edit.
    Pen(Pen),
}

impl Tool {
    pub const BRUSHES: [Self; 4] = [Self::Raise, Self::Lower, Self::Flatten, Self::Path];
    pub const PENS: [Self; 4] =
        [Self::Pen(Pen::Land), Self::Pen(Pen::Sea), Self::Pen(Pen::Mountain), Self::Pen(Pen::Valley)];

    pub fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise",
            Self::Lower => "lower",
            Self::Flatten => "flatten",
            Self::Path => "path",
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
    /// The notches of the size's slider: for raising and lowering, for pads, for paths, for coasts, and for mountains and valleys.
    notches: [u32; 5],
    /// One of [`Brush::STRENGTHS`]: how far one dab raises or lowers, in percent of its radius.
    pub strength: u32,
}

impl Default for Brush {
    /// Hills of 400 m, pads of 80 m, paths of 8 m, land of 1,500 m and mountains of 600 m.
    fn default() -> Self {
        Self { tool: None, notches: [16, 11, 4, 20, 17], strength: 10 }
    }
}

impl Brush {
    pub const NOTCHES: RangeInclusive<u32> = 0..=SIZES.len() as u32 - 1;
    pub const STRENGTHS: RangeInclusive<u32> = 1..=40;

    fn slot(&self) -> usize {
        match self.tool {
            None | Some(Tool::Raise | Tool::Lower) => 0,
            Some(Tool::Flatten) => 1,
            Some(Tool::Path) => 2,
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
        SIZES[self.notch() as usize] * 128
    }

    pub fn has_strength(&self) -> bool {
        matches!(self.tool, Some(Tool::Raise | Tool::Lower))
    }

    /// What the size is called, and its length in a world's own metres.
    pub fn size_label(&self, params: &Params) -> (&'static str, String) {
        let metres = f64::from(self.size()) * params.metres_per_step();
        let decimals = usize::from(metres < 10.0 && metres.fract() > 0.0) + 2 * usize::from(metres < 1.0);
        (if self.tool == Some(Tool::Path) { "width" } else { "radius" }, format!("{metres:.decimals$} m"))
    }

    /// What a drag over the island does.
    pub fn help(&self) -> &'static str {
        match self.tool {
            None => "Choose a brush, and then drag over the island.",
            Some(Tool::Raise) => "Click or drag to raise the ground. Two fingers or a right drag move the view.",
            Some(Tool::Lower) => "Click or drag to lower the ground. Two fingers or a right drag move the view.",
            Some(Tool::Flatten) => "Click or drag to level the ground, at the height where you start.",
            Some(Tool::Path) => "Drag to lay an evenly graded path. Only a wide one dams or drains water.",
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
