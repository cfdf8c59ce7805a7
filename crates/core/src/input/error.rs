//! What can be wrong with input. Each message says what to do about it.

use std::fmt;

use super::param::Param;
use crate::{image::ImageError, recipe::error::RecipeError};

/// Input that does not describe a world, a place or a grid.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A seed with nothing in it.
    #[error("the seed is empty: give a number or some text")]
    EmptySeed,
    /// Seed text past its limit.
    #[error("the seed is too long: the limit is 1,024 characters")]
    SeedTooLong,
    /// A whole number that does not fit 32 bits.
    #[error("a numeric seed must be from -2147483648 to 4294967295; add a letter to have it hashed as text")]
    SeedOutOfRange,
    /// A share code or a link where only a seed can stand.
    #[error("a link, or a share code (which begins \"iso-\"), names a whole world and not only a seed")]
    SeedIsCode,
    /// A share code that fails its check.
    #[error("the share code is mistyped or incomplete: copy it again, from \"iso-\" to its end")]
    MistypedCode,
    /// A share code from a later version of the generator.
    #[error("the share code is from a newer generator than this one: update isoterra to open it")]
    NewerCode,
    /// Text that is not a date on the calendar.
    #[error("{given:?} is not a date on the calendar: write one such as 2026-10-02")]
    #[non_exhaustive]
    Date {
        /// The text as it was given.
        given: String,
    },
    /// A date that does not start with its year.
    #[error("the date {given:?} is ambiguous: put the four-digit year first, as in 2026-10-02")]
    #[non_exhaustive]
    AmbiguousDate {
        /// The text as it was given.
        given: String,
    },
    /// A time zone that the IANA database lacks.
    #[error("unknown time zone {given:?}: give an IANA name such as Asia/Seoul, or UTC")]
    #[non_exhaustive]
    Zone {
        /// The text as it was given.
        given: String,
    },
    /// An instant outside the years 1583 to 9998.
    #[error("the time is outside the years 1583 to 9998")]
    Instant,
    /// A parameter outside its range.
    #[error("{} must be {}, not {given:?}", param.name(), param.accepts())]
    #[non_exhaustive]
    Parameter {
        /// Which one.
        param: Param,
        /// The value as it was given.
        given: String,
    },
    /// A preset, layer or other name that does not exist.
    #[error("unknown {what} {given:?}: choose from {known}")]
    #[non_exhaustive]
    UnknownName {
        /// The kind of thing that was asked for.
        what: &'static str,
        /// The name as it was given.
        given: String,
        /// The names that exist.
        known: String,
    },
    /// A grid with too few or too many samples on a side.
    #[error("a grid has 2 to 131,073 samples a side, not {given}")]
    #[non_exhaustive]
    GridSize {
        /// The samples that were asked for.
        given: u64,
    },
    /// A position past the world's edge.
    #[error("the position or region is out of range: this world reaches {reach_metres} m from its centre")]
    #[non_exhaustive]
    OutOfRange {
        /// How far the world reaches on each axis.
        reach_metres: u64,
    },
    /// A grid that passes [`Position::LIMIT`](crate::Position::LIMIT).
    #[error("the grid is out of range: a world reaches 976 island widths from its centre")]
    GridOutOfRange,
    /// A region with no area.
    #[error(
        "a region's width and height must be greater than zero, and at least one position step (1/128 m at the default extent)"
    )]
    EmptyRegion,
    /// A region without room for its samples.
    #[error(
        "the region is too small for that many samples: they must be at least one position step (1/128 m at the default extent) apart"
    )]
    RegionTooSmall,
    /// A mesh with too many vertices.
    #[error("a mesh holds at most 4097x4097 samples: use a smaller size, or tiles")]
    MeshTooLarge,
    /// A result for which the system has no memory.
    #[error("there is no memory for {bytes} bytes: ask for a part at a time")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the result.
        bytes: u64,
    },
    /// A buffer that is too short for its grid, or whose address does not suit the layer's values.
    #[error("the grid needs a buffer of {bytes} bytes, aligned to {alignment}")]
    #[non_exhaustive]
    Buffer {
        /// The least length.
        bytes: u64,
        /// What its address must be a multiple of.
        alignment: usize,
    },
    /// A region with more objects or places than one list is meant to hold. An island has fewer.
    #[error("the region has room for over 8 million places: ask for it in parts")]
    TooManyPlaces,
    /// A heightmap to drain with too few or too many cells on a side.
    #[error("a heightmap to drain has 1 to 4,097 cells a side, not {given}")]
    #[non_exhaustive]
    HeightmapSize {
        /// The cells that were asked for.
        given: u32,
    },
    /// Heights or rain that are not one value for each cell.
    #[error("the heightmap has {cells} cells: give exactly one value for each")]
    #[non_exhaustive]
    HeightmapLength {
        /// The values that are needed.
        cells: usize,
    },
    /// A height outside [`Height::MIN`](crate::Height::MIN) to [`Height::MAX`](crate::Height::MAX).
    #[error("the height of cell {cell} is out of range: heights are from -2,097,152 to 14,679,808 steps")]
    #[non_exhaustive]
    HeightOutOfRange {
        /// The first such cell.
        cell: usize,
    },
    /// A world with rivers, erosion or edits, where only the generator's ground can be described.
    #[error("a shader needs this world's rivers, erosion and edits: make it with Shader::new")]
    NeedsWaterTable,
    /// A window with no samples, or with some outside its grid.
    #[error("a window must hold a sample and lie inside its grid")]
    Window,
    /// A tile count or a tile that its grid does not have.
    #[error("this grid splits into 1 to {most} tiles a side, numbered from 0")]
    #[non_exhaustive]
    Tiling {
        /// The most tiles that fit on a side.
        most: u32,
    },
    /// More than one of a seed, a day and a share code.
    #[error("seed, daily and code exclude each other: give one")]
    TwoSeeds,
    /// A preset beside a share code or a link.
    #[error("a share code or a link already holds its preset: leave the preset out, or change single parameters")]
    PresetWithCode,
    /// A link to today's world, where there is no clock to say which day that is.
    #[error("the link says \"daily\" but no date: open it in the page, and copy the link from there")]
    UndatedLink,
    /// A link whose seed or code is another link.
    #[error("the link holds another link: use the inner one")]
    LinkInLink,
    /// A scatter whose places would be too close together or too far apart.
    #[error("a scatter's spacing in this world is from {least} to {most} metres")]
    #[non_exhaustive]
    Spacing {
        /// The least spacing in metres.
        least: String,
        /// The greatest.
        most: String,
    },
    /// A ground whose vertices would be too close together or too far apart.
    #[error("a ground's spacing in this world is from {least} to {most} metres")]
    #[non_exhaustive]
    GroundSpacing {
        /// The least spacing in metres.
        least: String,
        /// The greatest.
        most: String,
    },
    /// Metres that no [`Height`](crate::Height) stands for.
    #[error("the height is out of range: this world reaches {reach_metres} m above and below the sea")]
    #[non_exhaustive]
    HeightOutOfReach {
        /// How far heights reach.
        reach_metres: u64,
    },
    /// A region with more than [`Ground::MAX_RANGE_VERTICES`](isoterra_play::Ground::MAX_RANGE_VERTICES).
    #[error("a range of heights covers at most 8193x8193 vertices: use a smaller region, or a wider spacing")]
    RangeTooLarge,
    /// A ray that passes more than [`Ground::MAX_RAY_CELLS`](isoterra_play::Ground::MAX_RAY_CELLS).
    #[error("a ray passes at most 65,536 of its ground's cells on each axis: use a shorter one, or a wider spacing")]
    RayTooLong,
    /// A pace faster than a run.
    #[error("a pace is from 0 to 100, not {given}")]
    #[non_exhaustive]
    Pace {
        /// The pace that was asked for.
        given: u32,
    },
    /// A walker on a ground of another spacing than its own.
    #[error("a walker's spacing is fixed: put it on the world's ground for walkers")]
    NotWalkersGround,
    /// A start with no footing near it.
    #[error("there is nowhere to stand and walk here: choose a place away from deep water and cliffs")]
    NowhereToStand,
    /// A log with more than [`WalkLog::MAX_STEPS`](isoterra_play::WalkLog::MAX_STEPS).
    #[error("a walk's log holds at most 24 hours of steps")]
    LogTooLong,
    /// Bytes that are not a whole log.
    #[error("the bytes are not a walk's log, or it is damaged or cut short")]
    DamagedLog,
    /// A log in a later version of the format.
    #[error("the walk's log is from a newer release: update isoterra to replay it")]
    NewerLog,
    /// A log that is replayed in another world than its own.
    #[error("the walk's log is of another world, {code}")]
    #[non_exhaustive]
    LogOfOtherWorld {
        /// The share code of the log's world, and the digest of any edits.
        code: String,
    },
    /// An endless world, where an island is to live.
    #[error("an endless world cannot live: choose an island")]
    NoIsland,
    /// A world whose land is all rock, ice or water.
    #[error("nothing could grow in this world: choose one with more land, or a milder climate")]
    NoSoil,
    /// Care where no cell within its reach has need of it.
    #[error("there is {lacking} to {care} there: choose another place")]
    #[non_exhaustive]
    NothingToTend {
        /// The name of the care.
        care: &'static str,
        /// What it did not find.
        lacking: &'static str,
    },
    /// A request for advice, when no action would do much good.
    #[error("nothing needs doing just now")]
    NothingNeeded,
    /// An action that the budget does not allow yet.
    #[error("no actions are left: the next comes in {minutes} min")]
    #[non_exhaustive]
    NoEffort {
        /// The ticks until one is allowed.
        minutes: u32,
    },
    /// Planting from an empty store.
    #[error("there is no seed left: more is gathered each hour from plants that have grown")]
    NoSeed,
    /// An action on an island that has died.
    #[error("the island has died: reset it to begin the next generation")]
    IslandIsDead,
    /// A clock that is more than [`Life::LONGEST_ABSENCE_DAYS`](isoterra_play::Life::LONGEST_ABSENCE_DAYS) ahead of a life.
    #[error("the clock says that the island was left {days} days ago")]
    #[non_exhaustive]
    LongAbsence {
        /// The whole days that it is ahead.
        days: u32,
    },
    /// Bytes that do not begin as this kind of save does.
    #[error("it is not this kind of save")]
    NotASave,
    /// A save that fails its checksum, or holds what no save can.
    #[error("the save is damaged or cut short")]
    DamagedSave,
    /// A save in a later version of the format.
    #[error("the save is from a newer release: update isoterra to open it")]
    NewerSave,
    /// A save whose state does not follow from its log.
    #[error("the save is not what its log of actions leads to, so it has been edited")]
    EditedSave,
    /// A length below zero.
    #[error("a length cannot be negative")]
    NegativeLength,
    /// More than [`Edit::MAX_COUNT`](crate::Edit::MAX_COUNT) edits.
    #[error("a world holds at most 10,000 edits")]
    TooManyEdits,
    /// Paths with too many points, or that are too long for their widths.
    #[error("a world's paths are too long: its edits hold at most 50,000 stretches, each of up to about 60 widths")]
    PathsTooLong,
    /// An edit with a field outside its range, or a path without two different points.
    #[error("edit {number} is out of range in its {field:?}")]
    #[non_exhaustive]
    BadEdit {
        /// Its place among the world's edits, from 1.
        number: usize,
        /// The field's name.
        field: &'static str,
    },
    /// An edited world, where only a share code can be given.
    #[error("a share code leaves out this world's edits: share its world file")]
    CodeLacksEdits,
    /// A link to an edited world, where only the link is at hand.
    #[error("the link is to an edited world, and holds none of its edits: ask for its world file")]
    LinkLacksEdits,
    /// The [name](crate::WorldFile::name) of an edited world, where a share code belongs.
    #[error("that names an edited world, and holds none of its edits: open its world file")]
    NameLacksEdits,
    /// Text that is not a world file.
    #[error("line {line}, column {column}: {problem}")]
    #[non_exhaustive]
    WorldFile {
        /// The line of the fault, from 1.
        line: usize,
        /// Its place in that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A world file in a later version of its format, or with a share code from a later generator.
    #[error("line {line}, column {column}: the file is from a newer release: update isoterra to open it")]
    #[non_exhaustive]
    NewerWorldFile {
        /// The line of the version or the code, from 1.
        line: usize,
        /// Its place in that line, from 1.
        column: usize,
    },
    /// Text longer than [`WorldFile::MAX_BYTES`](crate::WorldFile::MAX_BYTES).
    #[error("the file is too large: a world file holds at most 10,000 edits in 16 MiB")]
    WorldFileTooLarge,
    /// Text that does not compare a fact with a number.
    #[error("{given:?} is not a condition: write a fact, one of >= <= > < = != and a number, as in 'peak_m>=1500'")]
    #[non_exhaustive]
    Condition {
        /// The text as it was given.
        given: String,
    },
    /// A number whose point or comma could mark either thousands or a fraction.
    #[error("{given:?} could have thousands or a fraction: facts are whole numbers, so write only the digits")]
    #[non_exhaustive]
    AmbiguousNumber {
        /// The number as it was given.
        given: String,
    },
    /// Conditions that no world with some parameters can meet.
    #[error("no seed can match: {reason}")]
    #[non_exhaustive]
    Impossible {
        /// Why not.
        reason: String,
    },
    /// Valid input that would take more work than its limit allows.
    #[error(transparent)]
    Cost(#[from] CostError),
    /// An edit that its world cannot take.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// A mover, a grid or a site that routes cannot be found for.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// A recipe that cannot be used, or a value that it cannot take.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// An image that cannot be used, or a `.isoworld` that cannot be opened.
    #[error(transparent)]
    Image(#[from] ImageError),
}

/// What is wrong with an edit whose fields are all in range. `number` is its place among the world's edits, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A kind or an option that the rules of version 1 lack.
    #[error("edit {number} needs the rules of version 2: upgrade the world, by setting its file's format_version to 2")]
    NeedsUpgrade {
        /// Which edit.
        number: usize,
    },
    /// More than [`Edit::MAX_DIGS`](crate::Edit::MAX_DIGS) digs.
    #[error("a world holds at most 150,000 digs")]
    TooManyDigs,
    /// A road whose ends cannot be joined within its grade.
    #[error("edit {number} is a road that finds no way at {grade}%: allow a steeper grade, or move an end")]
    NoWay {
        /// Which edit.
        number: usize,
        /// Its limit in percent.
        grade: u32,
    },
}

/// What routes and sites cannot be found for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// A number that is out of its range.
    #[error("{name} must be from {least} to {most}")]
    Range {
        /// What it is.
        name: &'static str,
        /// The least that it can be.
        least: String,
        /// The most.
        most: String,
    },
    /// A region with too many cells.
    #[error(
        "the region is too large for routes, which take 4097 × 4097 cells over 33 km square at most: choose a smaller one or a wider spacing"
    )]
    TooLarge,
    /// A place that the grid does not hold.
    #[error("the start or the goal is outside the region in which routes are found")]
    Outside,
}

/// Work that is refused before it begins, because there is too much of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CostError {
    /// Edits whose [cost](crate::Definition::cost) is over the [limit](crate::cost_limit).
    #[error(
        "the edits lie too deep on each other: their cost is at least {at_least}, and the limit is {limit}; use fewer or smaller ones, or raise the cost limit"
    )]
    Edits {
        /// The cost when counting stopped.
        at_least: u32,
        /// The limit.
        limit: u32,
    },
    /// A recipe whose [cost](crate::Definition::cost) is over the [limit](crate::cost_limit).
    #[error(
        "the recipe is too much work: its cost is {cost}, and the limit is {limit}; use fewer noises or octaves, or raise the cost limit"
    )]
    Recipe {
        /// Its cost.
        cost: u32,
        /// The limit.
        limit: u32,
    },
    /// A life that claims more days than a check may replay.
    #[error(
        "the save claims {days} days of life, and a check replays at most {limit}: raise that limit if you trust it"
    )]
    Replay {
        /// The days that it claims, rounded up.
        days: u32,
        /// The limit.
        limit: u32,
    },
}

/// The message, so that an error that is returned from `main` or unwrapped still says what to do.
impl fmt::Debug for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Writes a constructor for each of some variants, which `non_exhaustive` keeps other packages from naming.
macro_rules! constructors {
    ($($name:ident: $variant:ident { $($field:ident: $type:ty),* })*) => {
        #[doc(hidden)]
        impl InputError {
            $(pub fn $name($($field: $type),*) -> Self {
                Self::$variant { $($field),* }
            })*
        }
    };
}

constructors! {
    grid_size: GridSize { given: u64 }
    ground_spacing: GroundSpacing { least: String, most: String }
    tiling: Tiling { most: u32 }
    pace: Pace { given: u32 }
    log_of_other_world: LogOfOtherWorld { code: String }
    nothing_to_tend: NothingToTend { care: &'static str, lacking: &'static str }
    no_effort: NoEffort { minutes: u32 }
    long_absence: LongAbsence { days: u32 }
}
