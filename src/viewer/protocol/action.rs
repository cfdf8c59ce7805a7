//! `PageAction`: all that the page's scripts can ask of the viewer.

use serde::{Deserialize, Serialize};

use crate::{
    saves::visit::Answer,
    viewer::{action::Which, group::Group, link::Bookmark, writing::Writing},
};

/// The three buttons that choose a view.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Camera {
    #[serde(rename = "3d")]
    Landscape,
    Fly,
    Map,
}

/// A name in it is one that the viewer has given the page. Text that a person typed is judged by the state.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum PageAction {
    /// Shows what a link's keys and values name, with what its entry in the history remembers.
    Link(Vec<(String, String)>, Bookmark),
    /// Another tab may have changed what is stored.
    ReadStorage,
    /// Shows an error.
    Error(String),
    Dismiss,
    Group(Group),

    /// A seed field now holds this text.
    Draft(Which, String),
    /// Typing has paused.
    Preview,
    Enter(Which),
    /// Turns the dial that is so many places from the right.
    Roll {
        side: Which,
        place: u32,
        up: bool,
    },
    Dice(Which),
    /// Today's world in the zone of this name.
    Today(String),
    /// Opens a share code.
    Revisit(String),
    Pin,
    Preset(String),
    /// Opens a built-in recipe.
    Recipe(String),
    /// A parameter's name, and the text of its value.
    Param(String, String),
    /// The same for one of a recipe's.
    Set(String, String),
    Write(Writing),
    /// Shows one of a recipe's named values as a grey map, or with null none.
    Grey(Option<String>),
    /// A slider was let go, or the world was shared.
    Release,
    Rivers(bool),
    Before(bool),
    Comparing(bool),
    Difference(bool),
    /// Whether a side prefers the GPU.
    Gpu(Which, bool),

    Mode(Camera),
    Walking(bool),
    Home,
    /// The thumb stick's tilt to the right and up, each from -1 to 1.
    Stick([f64; 2]),
    Sun {
        azimuth: f64,
        elevation: f64,
    },
    Quality(String),
    Overlay(bool),
    Levels(bool),
    Barriers(bool),

    /// Takes a brush in hand, or with null puts it down.
    Brush(Option<String>),
    NewSketch,
    BrushSize(u32),
    BrushStrength(u32),
    BrushEdge(u32),
    BrushKeeps(bool),
    BrushErodes(bool),
    Undo,
    Redo,
    ClearEdits,
    UpgradeEdits,
    ShowEdits(bool),

    /// Adds world A to My worlds. The rest take the key of one.
    Keep,
    Open(String),
    Tend(String),
    Rename(String, String),
    Delete(String),
    Restore(String),
    Erase(String),

    /// Opens world A's life: a copy at this speed, or with null the real one.
    Life(Option<u32>),
    LeaveLife,
    /// What a click on a living island does.
    Tool(Option<String>),
    Gardener(bool),
    /// Does what the open life needs most.
    HelpLife,
    ResetLife,
    /// Answers the question about its long absence.
    Away(Answer),

    SavePicture,
    SaveHeightmap,
    SaveWorld,
    SaveLife,
    Verify,
    TimeFills,
    TimeFrames,

    /// Puts the viewer inside a game, which may then use the rest.
    Embed,
    /// The places that the game marks, in metres east and south.
    Places(Vec<[f64; 2]>),
    /// Moves the camera, as a link's `camera` does.
    Camera(String),
    /// The width of the map's shorter side, in metres.
    Span(f64),
    /// Takes the steps of a walk's log at once.
    Retrace(Vec<u8>),
    /// Does what a click on the middle of the view does.
    PickMiddle,
}
