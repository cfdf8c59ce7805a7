//! Everything that a person can do to the viewer's state.

use isoterra_render::{Quality, Sun};

use super::{group::Group, shaping::brush::Tool, tending::clock::Clock, worlds::kept::WorldKey};
use crate::{Care, Code, Definition, Param, Preset, Recipe};

/// The first world, or the one that it is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    any(test, target_arch = "wasm32"),
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Which {
    A,
    B,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// A seed field now holds this text. It is not judged yet.
    Draft(Which, String),
    /// Typing has paused, so the draft's world is shown if it has one.
    #[cfg(any(test, target_arch = "wasm32"))]
    Preview,
    /// A seed field was entered or left, so its draft is taken or refused.
    Enter(Which),
    /// Turns the dial that is so many places from the right, up or down.
    Roll {
        side: Which,
        place: u32,
        up: bool,
    },
    /// Any random number. The seed is its last four digits.
    Dice(Which, u32),
    /// Today's world in the zone of this name.
    Today(String),
    /// One of the recent worlds.
    Revisit(Code),
    Preset(Preset),
    /// Opens a recipe with the seed that is on screen.
    Recipe(Recipe),
    /// The same for a new version of one, which the world's edits stay with.
    #[cfg(not(target_arch = "wasm32"))]
    ReviseRecipe(Recipe),
    /// The editor's text has changed.
    #[cfg(any(test, target_arch = "wasm32"))]
    Write(super::writing::Writing),
    Param(Param, u32),
    /// The name of one of a recipe's parameters, and its value.
    Set(String, String),
    /// Shows one of a recipe's named values as a grey map, or none.
    ShowGrey(Option<String>),
    /// Turns rivers, and the valleys that they cut, on or off.
    Rivers(bool),
    /// A slider was let go or the world was shared, so the next move of a slider or a dial is a step of its own.
    Release,
    ShowBefore(bool),
    Compare(bool),
    PreferGpu(Which, bool),
    ShowDifference(bool),
    ShowMap(bool),
    Fly(bool),
    Walk(bool),
    /// Opens world A's life by a clock, or with `None` leaves it.
    Life(Option<Clock>),
    /// What a click on a living island does.
    Tool(Option<Care>),
    Gardener(bool),
    /// Takes a brush in hand, or puts it down.
    Brush(Option<Tool>),
    /// Opens an empty sea, with the pen for land in hand.
    NewSketch,
    /// A notch of the slider for the brush's size.
    BrushSize(u32),
    BrushStrength(u32),
    /// A notch of the slider for its edge.
    BrushEdge(u32),
    BrushKeeps(bool),
    BrushErodes(bool),
    Undo,
    Redo,
    ClearEdits,
    /// Gives the edits of a file of version 1 today's rules.
    UpgradeEdits,
    ShowEdits(bool),
    /// Adds a file's world to My worlds under a name, and opens it.
    OpenFile(String, Box<Definition>),
    /// Adds world A to My worlds.
    Keep,
    /// Opens one of My worlds.
    Open(WorldKey),
    /// Opens one, and its life.
    Tend(WorldKey),
    Rename(WorldKey, String),
    Delete(WorldKey),
    Restore(WorldKey),
    /// Removes a deleted world for good.
    Erase(WorldKey),
    ShowGroup(Group),
    Sun(Sun),
    /// `None` is automatic.
    Quality(Option<Quality>),
    ShowBarriers(bool),
    ShowLevels(bool),
    ShowOverlay(bool),
    /// Pins world A, or unpins it if it is the pinned one.
    TogglePin,
    /// Closes the notice.
    Dismiss,
}

/// A control whose changes in a row count as one step, in Recent worlds and in the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Run {
    Typing,
    Dials(Which),
    Slider(Param),
    /// Any slider of a recipe's own.
    Set,
    #[cfg(any(test, target_arch = "wasm32"))]
    Writing,
}
