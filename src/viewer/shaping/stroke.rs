//! One stroke of a brush, from the press to the release, as edits. Places are metres at the default extent.

use std::sync::Arc;

use glam::DVec2;
use isoterra_core::world::{file::USUAL_GRADE, units::HEIGHT_STEPS_PER_STEP};
use isoterra_render::tiles::{STEPS_PER_METRE, units::position};

use super::{
    brush::{Brush, Tool},
    sketch::Line,
};
use crate::{Edit, Height, Recipe};

/// Dabs are this share of their radius apart.
const DAB_SPACING: f64 = 0.35;
/// The same for the points of a pen's line.
const PEN_SPACING: f64 = 0.12;
/// A pointer that has moved further than this many dabs has leapt, as over a ridge, and leaves no trail.
const LONGEST_TRAIL: f64 = 100.0;

#[derive(Debug)]
pub(crate) struct Stroke {
    tool: Tool,
    brush: Brush,
    /// Its edits, as far as the world has had room for them.
    pub accepted: Arc<[Edit]>,
    /// What a pen has drawn.
    pub line: Option<Line>,
    /// The height of the ground where it began.
    level: Height,
    /// The middle of each dab, or each bend of a path.
    places: Vec<DVec2>,
    /// Where the pointer has been since a path's last bend.
    trail: Vec<DVec2>,
}

/// How far a place is from the straight way between two others.
fn distance_from_way(place: DVec2, from: DVec2, to: DVec2) -> f64 {
    let way = to - from;
    let share = if way == DVec2::ZERO { 0.0 } else { ((place - from).dot(way) / way.length_squared()).clamp(0.0, 1.0) };
    place.distance(from + share * way)
}

/// Whether two edits are alike, and as far apart as the dabs of one stroke. A file's digs, which come last, are all one.
fn are_one_stroke(first: &Edit, second: &Edit) -> bool {
    if matches!(first, Edit::Dig { .. }) {
        return true;
    }
    let dab = |edit: &Edit| match *edit.plain() {
        Edit::Raise { at, radius, by: height } | Edit::Flatten { at, radius, height } => Some((
            DVec2::new(at.x.into(), at.y.into()),
            radius,
            (std::mem::discriminant(edit.plain()), height, edit.options()),
        )),
        _ => None,
    };
    dab(first).zip(dab(second)).is_some_and(|((from, radius, effect), (to, next_radius, next_effect))| {
        // Both places have been rounded to a step.
        let is_spaced = (from.distance(to) - DAB_SPACING * f64::from(radius)).abs() < 3.0;
        is_spaced && (radius, effect) == (next_radius, next_effect)
    })
}

/// The strokes that a file's edits were probably drawn in.
pub(crate) fn strokes_in(edits: &[Edit]) -> impl Iterator<Item = &[Edit]> {
    edits.chunk_by(are_one_stroke)
}

impl Stroke {
    pub fn new(tool: Tool, brush: Brush, start: DVec2, level: Height) -> Self {
        Self { tool, brush, accepted: Arc::default(), line: None, level, places: vec![start], trail: Vec::new() }
    }

    /// Follows the pointer. A path bends where the pointer has strayed from a straight line by more
    /// than its own width, and by more than `wobble`, which a hand cannot help.
    pub fn extend_to(&mut self, place: DVec2, wobble: f64) {
        let (size, last) = (f64::from(self.brush.size()) / STEPS_PER_METRE, self.places[self.places.len() - 1]);
        if let Tool::Pen(_) = self.tool {
            return self.places.extend((last.distance(place) >= PEN_SPACING * size).then_some(place));
        } else if self.tool == Tool::Road {
            return self.trail = vec![place];
        } else if matches!(self.tool, Tool::Path | Tool::Outline) {
            let least = if self.tool == Tool::Path { size.max(wobble) } else { wobble / 2.0 };
            let strays = self.trail.iter().map(|earlier| distance_from_way(*earlier, last, place)).enumerate();
            let farthest = strays.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, stray)| *stray > least);
            if let Some((bend, _)) = farthest {
                self.places.extend(self.trail.drain(..=bend).next_back());
            }
            return self.trail.push(place);
        }
        let dabs = last.distance(place) / (DAB_SPACING * size);
        if dabs > LONGEST_TRAIL {
            self.places.push(place);
        } else {
            self.places.extend((1..=dabs as u32).map(|dab| last.lerp(place, f64::from(dab) / dabs)));
        }
    }

    /// Its line on a recipe's sketch, if it is a pen's.
    pub fn line_on(&self, recipe: &Recipe) -> Option<Line> {
        let Tool::Pen(pen) = self.tool else { return None };
        Line::through(recipe, pen, f64::from(self.brush.size()) / STEPS_PER_METRE, &self.places)
    }

    pub fn edits(&self) -> Vec<Edit> {
        let size = self.brush.size();
        let by = size as i32 * HEIGHT_STEPS_PER_STEP / 100 * self.brush.strength as i32;
        let dabs = self.places.iter().copied().map(position);
        let mut line: Vec<_> = dabs.clone().chain(self.trail.last().copied().map(position)).collect();
        line.dedup();
        let edits = match (self.tool, &line[..]) {
            (Tool::Raise, _) => dabs.map(|at| Edit::Raise { at, radius: size, by: Height(by) }).collect(),
            (Tool::Lower, _) => dabs.map(|at| Edit::Raise { at, radius: size, by: Height(-by) }).collect(),
            (Tool::Dig, _) => dabs.map(|at| Edit::Dig { at, radius: size, by: Height(-by) }).collect(),
            (Tool::Flatten, _) => dabs.map(|at| Edit::Flatten { at, radius: size, height: self.level }).collect(),
            (Tool::Path, [_, _, ..]) => {
                vec![Edit::Path { points: line.into_iter().map(Into::into).collect(), width: size }]
            }
            (Tool::Outline, [_, _, _, ..]) => vec![Edit::Pad { outline: line, height: self.level }],
            (Tool::Road, &[from, to]) => vec![Edit::Road { from, to, width: size, grade: USUAL_GRADE }],
            (Tool::Pen(_) | Tool::Path | Tool::Outline | Tool::Road, _) => Vec::new(),
        };
        edits.into_iter().map(|edit| self.brush.with_options(edit)).collect()
    }
}

/// What stands for an edit while it is being drawn. A road is a straight path, and nothing is eroded yet.
pub(super) fn preview(edit: &Edit) -> Edit {
    let mut options = edit.options();
    options.erode = false;
    match *edit.plain() {
        Edit::Road { from, to, width, .. } => Edit::Path { points: vec![from.into(), to.into()], width },
        ref plain => plain.clone(),
    }
    .with_options(options)
}
