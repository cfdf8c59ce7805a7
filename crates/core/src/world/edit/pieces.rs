//! How edits become the pieces of a table. All that the rules of version 1 do otherwise is chosen here.

use super::{
    Edit, EditOptions, Waypoint,
    images::{MOST_IMAGES, Placing},
    list::{Edits, Rules},
};
use crate::{
    edit::{
        copies::sector_row,
        piece::{BARE, DECK, DRAINS, KEEPS_PAINT, LONGEST_STRETCH, OLD_PATH, PAD, PATH, Piece, RAISE, ROAD},
        table::EditTable,
    },
    fold::{isometry::Isometry, sector::Fold},
    math::fixed::{ONE, milli},
    terrain::scale::HeightScale,
    water::drainage::cell::CellSize,
    world::units::Position,
};

/// Q24: the tangent of half of the sharpest bend that is mitred, 50°. A sharper one has a level landing.
const SHARPEST_MITRE: i32 = milli(466);
/// Landings take at most this many tenths of the way between two points.
const MOST_LEVEL: i64 = 6;
/// An edit moves water only if it is wider than a cell and a half. A cell counts as at least 4 m for that, and for a path
/// as at least 16 m, so that no road is a dam.
const FINEST_CELLS: [CellSize; 2] = [CellSize(9), CellSize::STANDARD];

/// The half width of a path, and its reach from its middle line.
fn path_widths(width: u32, edge: Option<u32>) -> [u32; 2] {
    [width.div_ceil(2), edge.map_or(5 * width / 2, |edge| width.div_ceil(2) + edge)]
}

/// The points that a path follows. Between closer ones its stretches would overlap, and leave ribs across it.
fn spaced(points: &[Waypoint], width: u32) -> Vec<Waypoint> {
    let mut kept = points.to_vec();
    kept.dedup_by(|next, last| {
        let [east, south] = [next.at.x.abs_diff(last.at.x), next.at.y.abs_diff(last.at.y)].map(u128::from);
        9 * (east * east + south * south) < 4 * u128::from(width).pow(2)
    });
    // It still ends where it was drawn to, unless that would leave it no length at all.
    if kept.len() > 1 {
        kept.pop();
    }
    let last = kept.last().map(|point| point.at);
    kept.extend(points.iter().rfind(|point| Some(point.at) != last));
    kept
}

/// How many stretches of some reach lie between two places. There are none if they are one.
fn stretch_count(from: Position, to: Position, reach: u32) -> usize {
    let way = u64::from(from.x.abs_diff(to.x)) + u64::from(from.y.abs_diff(to.y));
    // A little room is left for the rounding of their ends.
    way.div_ceil((LONGEST_STRETCH - 1) as u64 * u64::from(reach)) as usize
}

/// The value `part` / `whole` of the way from one to another.
fn between(from: i32, to: i32, part: i64, whole: i64) -> i32 {
    (i128::from(from) + (i128::from(to) - i128::from(from)) * i128::from(part) / i128::from(whole)) as i32
}

/// The ends of each of those stretches.
fn stretches(from: Position, to: Position, reach: u32) -> impl Iterator<Item = [[i32; 2]; 2]> {
    let count = stretch_count(from, to, reach) as i64;
    let joint = move |part| [between(from.x, to.x, part, count), between(from.y, to.y, part, count)];
    (0..count).map(move |part| [joint(part), joint(part + 1)])
}

fn sides(outline: &[Position]) -> impl Iterator<Item = (Position, Position)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The area of an outline in square position steps. Its corners are near each other.
pub(super) fn area(outline: &[Position]) -> u64 {
    let way = |at: Position| [at.x - outline[0].x, at.y - outline[0].y].map(i64::from);
    sides(outline).map(|(a, b)| way(a)[0] * way(b)[1] - way(a)[1] * way(b)[0]).sum::<i64>().unsigned_abs() / 2
}

/// The radius of a disc that is as large as an outline.
pub(super) fn radius_of(outline: &[Position]) -> u32 {
    ((area(outline) * 113 / 355).isqrt() as u32).clamp(*Edit::RADII.start(), *Edit::RADII.end())
}

/// Q24: the tangent of half of the bend to the left from one Q24 heading to another, up to 60.
pub(crate) fn half_bend(before: [i32; 2], after: [i32; 2]) -> i32 {
    let ([a, b], one) = ([before, after].map(|heading| heading.map(i64::from)), i64::from(ONE));
    let (sine, cosine) = ((b[0] * a[1] - b[1] * a[0]) >> 24, (a[0] * b[0] + a[1] * b[1]) >> 24);
    let (rise, run) = if cosine >= 0 { (sine, one + cosine) } else { (one - cosine, if sine == 0 { 1 } else { sine }) };
    (rise * one / run).clamp(-60 * one, 60 * one) as i32
}

impl Edit {
    /// How many pieces it is made of, or some more for a path whose points are close together. A road's are not counted.
    pub(super) fn size(&self) -> usize {
        let edge = self.options().edge;
        let count = |reach: u32| move |(from, to)| stretch_count(from, to, reach).max(1);
        match self.plain() {
            Self::Path { points, width } => {
                let legs = points.windows(2).map(|pair| (pair[0].at, pair[1].at));
                legs.map(count(path_widths(*width, edge)[1])).fold(0, usize::saturating_add)
            }
            Self::Pad { outline, .. } => sides(outline).map(count(edge.unwrap_or(radius_of(outline)))).sum(),
            Self::Raise { .. } | Self::Flatten { .. } | Self::Road { .. } | Self::Dig { .. } | Self::With { .. } => 1,
        }
    }

    /// Whether rivers and lakes are found again after it, on nodes that are some cell apart.
    pub(crate) fn drains(&self, rules: Rules, cell: CellSize, fold: &Fold) -> bool {
        let (breadth, finest) = match self.plain() {
            _ if self.options().once && fold.is_symmetric() => return false,
            _ if rules == Rules::V1 => return true,
            Self::Raise { radius, .. } => (*radius, FINEST_CELLS[0]),
            Self::Flatten { radius, .. } => (2 * radius, FINEST_CELLS[0]),
            Self::Pad { outline, .. } => (2 * radius_of(outline), FINEST_CELLS[0]),
            Self::Path { width, .. } => (*width, FINEST_CELLS[1]),
            Self::Road { .. } | Self::Dig { .. } | Self::With { .. } => return false,
        };
        !self.options().erode && 2 * breadth >= 3 * cell.max(finest).steps() as u32
    }

    fn flags(&self, rules: Rules, cell: CellSize, fold: &Fold) -> i32 {
        let (EditOptions { keep, erode, .. }, is_raise) = (self.options(), matches!(self.plain(), Self::Raise { .. }));
        let flags = [
            (KEEPS_PAINT, keep),
            (BARE, !is_raise && !keep && !erode),
            (DECK, !is_raise && !erode && rules == Rules::V2),
            (ROAD, matches!(self.plain(), Self::Road { .. })),
            (DRAINS, self.drains(rules, cell, fold)),
        ];
        flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum()
    }
}

/// A path or a road whose pieces have no heights yet.
pub(crate) struct Path {
    /// The number of its first piece, and that of the first piece of its edit's first image.
    pub first: usize,
    pub after: usize,
    pub points: Vec<Waypoint>,
}

/// The pieces of some edits.
#[derive(Default)]
pub(crate) struct Layout {
    pub pieces: Vec<Piece>,
    pub paths: Vec<Path>,
    /// How many of the pieces apply before the erosion.
    early: usize,
    has_copies: bool,
}

impl Layout {
    /// Those that apply before the erosion come first. `road` gives the points of each road in turn.
    pub fn new<'a>(
        edits: impl IntoIterator<Item = &'a Edit>,
        (rules, cell, placing): (Rules, CellSize, Placing),
        mut road: impl FnMut() -> Vec<Waypoint>,
    ) -> Self {
        let mut layout = Self { has_copies: placing.has_copies, ..Self::default() };
        for (number, edit) in (0..).zip(edits) {
            let (line, after) =
                (if let Edit::Road { .. } = edit.plain() { road() } else { Vec::new() }, layout.pieces.len());
            let images = placing.images(edit, &line.iter().map(|point| point.at).collect::<Vec<_>>());
            for (number, image) in (number * MOST_IMAGES..).zip(images) {
                let (first, flags) = (layout.pieces.len(), edit.flags(rules, cell, &placing.fold));
                layout.add(edit, &line, image, (rules, after));
                layout.pieces[first..].iter_mut().for_each(|piece| (piece.edit, piece.flags) = (number, flags));
            }
            if edit.options().erode {
                layout.early = layout.pieces.len();
            }
        }
        layout
    }

    /// Adds one image of an edit, whose first image begins `after` some pieces. `line` is a road's.
    fn add(&mut self, edit: &Edit, line: &[Waypoint], image: Isometry, (rules, after): (Rules, usize)) {
        let (edge, moved) = (edit.options().edge, |at: &Position| Position::from(image.apply([at.x, at.y])));
        let disc = |kind, at: Position, widths, height| Piece {
            height,
            ..Piece::disc(kind, image.apply([at.x, at.y]), widths)
        };
        let (points, width) = match *edit.plain() {
            Edit::Raise { at, radius, by } => {
                return self.pieces.push(disc(RAISE, at, [radius - edge.unwrap_or(radius), radius], by.0));
            }
            Edit::Flatten { at, radius, height } => {
                return self.pieces.push(disc(PAD, at, [radius, radius + edge.unwrap_or(radius)], height.0));
            }
            Edit::Pad { ref outline, height } => {
                let outline: Vec<Position> = outline.iter().map(moved).collect();
                let (west, edge) = (outline.iter().map(|at| at.x).min(), edge.unwrap_or(radius_of(&outline)));
                let side = |ends| Piece { height: height.0, ..Piece::side(ends, west.unwrap_or(0), edge) };
                return self.pieces.extend(sides(&outline).flat_map(|(from, to)| stretches(from, to, edge)).map(side));
            }
            Edit::Path { ref points, width } => (spaced(points, width), width),
            Edit::Road { width, .. } => (line.to_vec(), width),
            Edit::Dig { .. } | Edit::With { .. } => return,
        };
        let points = points.iter().map(|point| Waypoint { at: moved(&point.at), ..*point }).collect();
        self.add_path(Path { first: self.pieces.len(), after, points }, path_widths(width, edge), rules);
    }

    /// Where the pieces lie, but for those of roads, which are not known until their terrain is.
    pub fn without_roads(edits: &Edits, fold: Fold) -> Self {
        Self::new(edits.list(), (edits.rules(), CellSize::STANDARD, Placing::of(fold, edits.list())), Vec::new)
    }

    fn add_path(&mut self, path: Path, widths: [u32; 2], rules: Rules) {
        let kind = if rules == Rules::V1 { OLD_PATH } else { PATH };
        let Path { first, ref points, .. } = path;
        let ends = points.windows(2).flat_map(|pair| stretches(pair[0].at, pair[1].at, widths[1]));
        self.pieces.extend(ends.map(|ends| Piece::stretch(kind, ends, widths)));
        for index in (first + 1..self.pieces.len()).filter(|_| kind == PATH) {
            let bend = half_bend(self.pieces[index - 1].heading, self.pieces[index].heading);
            // A landing holds all the ground that the two stretches share.
            let landing = (i64::from(bend.abs()) * i64::from(widths[0]) / i64::from(widths[1])) as i32;
            for (piece, end) in self.pieces[index - 1..].iter_mut().zip([1, 0]) {
                (piece.mitres[end], piece.landings[end]) =
                    if bend.abs() > SHARPEST_MITRE { (0, landing) } else { (bend, 0) };
            }
        }
        self.paths.push(path);
    }

    /// Its table. `ground` gives a height before any edit, and after the erosion unless the path asking is early.
    pub fn table(self, scale: HeightScale, ground: impl Fn(Position, bool) -> i32) -> EditTable {
        let mut table = EditTable::new(&self.pieces, self.early, scale).with_copies(self.has_copies);
        for Path { mut first, after, points } in self.paths {
            let on_the_ground = |at @ Position { x, y }: Position| {
                let in_world = if self.has_copies { Position { x, y: sector_row(y) } } else { at };
                table.height_before(after, [x, y], ground(in_world, after < self.early))
            };
            let heights: Vec<i32> =
                points.iter().map(|point| point.height.map_or_else(|| on_the_ground(point.at), |it| it.0)).collect();
            for (pair, ends) in points.windows(2).zip(heights.windows(2)) {
                let count = stretch_count(pair[0].at, pair[1].at, self.pieces[first].reach as u32);
                grade(&mut table.pieces_mut()[first..][..count], [ends[0], ends[1]]);
                first += count;
            }
        }
        table
    }
}

/// Gives the stretches between two points an even grade, from the landing at one end to that at the other.
fn grade(leg: &mut [Piece], [from, to]: [i32; 2]) {
    let (length, last) = (i64::from(leg[0].length), leg.len() - 1);
    let (whole, mut landings) = (length * leg.len() as i64, [leg[0].landings[0], leg[last].landings[1]].map(i64::from));
    let (level, most) = (landings[0] + landings[1], (whole * MOST_LEVEL / 10).min(length * 9 / 10));
    if level > most {
        landings = landings.map(|landing| landing * most / level);
    }
    (leg[0].landings[0], leg[last].landings[1]) = (landings[0] as i32, landings[1] as i32);
    let sloping = whole - landings[0] - landings[1];
    for (part, piece) in (0..).zip(leg) {
        piece.grade(
            [part, part + 1].map(|part| between(from, to, (part * length - landings[0]).clamp(0, sloping), sloping)),
        );
    }
}
