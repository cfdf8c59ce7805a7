//! Traces the rivers of drained ground, the largest first, each down to the water that it meets.

use super::{
    bends::{Valley, add_falls},
    branches::branches,
    course::{Course, CoursePoint, FREEBOARD, Mouth, SPACING},
    lakes::{Lakes, PAST_THE_RIM},
    network::{Contact, Network},
    node_grid::{MARGIN, METRE, between, ease, resized, share},
    settings::WaterSettings,
};
use crate::{
    math::{fixed::height_mm, sorting::sort_by_rank},
    water::{drainage::routes::Routes, sampling::hydrology::SHORE_PER_CELL},
};

/// A river starts where this many cells, divided by the square of `rivers` + 10, drain through one.
const SOURCE_FLOW: u32 = 2_400_000;
/// A brook of fewer cells than this is left out. On a finer grid it is more cells, and fewer metres.
const SHORTEST: usize = 8;
/// What the square root of the flow adds to a stream's half width, in 16ths of a step, and the most that it comes to.
const WIDTH_BY_FLOW: i32 = 84;
const WIDEST: i32 = 15 * METRE;
/// A spring grows to its stream's width over this many points.
const SPRING_POINTS: i32 = 14;

/// A line of cells heads for another river when their channels are this near, or a cell, and a finished line joins it at this.
const CAPTURE_GAP: i32 = 16 * METRE;
const JOINING_GAP: i32 = 4 * METRE;
/// A river does not join water that is this much higher than its own.
const HIGHEST_JOIN: i32 = height_mm(1_500);
/// A river is joined at a slant where it drops no more than this from one point to the next.
const GENTLE_DROP: i32 = height_mm(250);
/// The most cells that are searched for open water beyond a mouth.
const MOUTH_SEARCH: usize = 400;

/// The least flow that shows as a river.
pub(super) fn source_flow(&WaterSettings { grid, rivers, .. }: &WaterSettings) -> u32 {
    if rivers == 0 { u32::MAX } else { grid.cell.least((SOURCE_FLOW / (rivers + 10).pow(2)) as usize) as u32 }
}

/// Whether the first segment of a line is a fall: short, and not gentle.
fn is_fall(line: &[CoursePoint]) -> bool {
    line[0].distance(&line[1]) < SPACING / 2 && line[0].level - line[1].level > GENTLE_DROP
}

struct Tracer<'a> {
    valley: Valley<'a>,
    routes: &'a Routes,
    network: Network,
}

/// No more rivers are begun once `most_points` have been laid.
pub(super) fn trace(
    settings: &WaterSettings,
    routes: &Routes,
    heights: &[i32],
    lakes: &Lakes,
    most_points: usize,
) -> Vec<Course> {
    let least = source_flow(settings);
    let is_spring = |cell: &usize| {
        routes.flow[*cell] >= least
            && !routes.is_outlet(*cell)
            && !lakes.covers(*cell)
            && routes.main_donor(*cell).is_none_or(|donor| routes.flow[donor] < least)
            && settings.folded(*cell) == settings.grid.position(*cell)
    };
    let mut sources: Vec<usize> = (0..heights.len()).filter(is_spring).collect();
    sources.extend(lakes.all.iter().filter_map(|lake| lake.exit));
    // A river ranks by the flow at the last cell where it is the main stream, so it is laid before its tributaries.
    sort_by_rank(&mut sources, |source| {
        let path = routes.downstream(*source).zip(routes.downstream(*source).skip(1));
        let own = path.take_while(|&(cell, next)| {
            !routes.is_outlet(next) && !lakes.covers(next) && routes.main_donor(next) == Some(cell)
        });
        [-i64::from(routes.flow[own.last().map_or(*source, |(_, next)| next)]), *source as i64]
    });
    let mut tracer = Tracer {
        valley: Valley { settings, heights, lakes },
        routes,
        network: Network::new(settings.grid.no_finer_than_standard()),
    };
    for source in sources {
        if tracer.network.point_count() < most_points {
            tracer.lay(source);
        }
    }
    tracer.network.courses
}

impl Tracer<'_> {
    fn is_sea(&self, cell: usize) -> bool {
        self.routes.is_outlet(cell) && self.valley.heights[cell] < 0
    }

    fn point(&self, cell: usize, flow: u32) -> CoursePoint {
        let (height, lake) = (self.valley.heights[cell], self.valley.lakes.level_in(cell));
        let level = lake.unwrap_or((height - FREEBOARD).max(height / 2).max(0));
        let WaterSettings { grid, narrowest, .. } = self.valley.settings;
        let in_256ths = grid.cell.in_standard(256 * u64::from(flow));
        CoursePoint {
            at: grid.position(cell),
            level,
            bank: level,
            flow: in_256ths.div_ceil(256) as i32,
            half_width: WIDEST.min(narrowest + in_256ths.isqrt() as i32 * WIDTH_BY_FLOW / 256),
            is_still: lake.is_some() || self.is_sea(cell),
        }
    }

    /// The shortest way through a lake or the sea to a cell that has water all around it, or else to
    /// the deepest that is found. A cell at the shore may be dry once the ground is smoothed.
    fn way_to_open_water(&self, start: usize) -> Vec<usize> {
        let (shape, heights) = (self.routes.shape, self.valley.heights);
        let is_water =
            |cell: usize| if self.is_sea(start) { self.is_sea(cell) } else { self.valley.lakes.covers(cell) };
        let is_open = |cell: usize| shape.neighbours(cell).all(|(_, next)| is_water(next));
        // Each cell, and the index of the one from which it was reached.
        let (mut found, mut came_from) = (vec![start], vec![None]);
        let mut done = 0;
        while done < found.len().min(MOUTH_SEARCH) && !is_open(found[done]) {
            for (_, next) in shape.neighbours(found[done]) {
                if is_water(next) && !found.contains(&next) {
                    found.push(next);
                    came_from.push(Some(done));
                }
            }
            done += 1;
        }
        let deepest = || (0..found.len()).min_by_key(|index| heights[found[*index]]);
        let end = found.get(done).is_some_and(|cell| is_open(*cell)).then_some(done).or_else(deepest);
        let mut way: Vec<usize> =
            std::iter::successors(end, |index| came_from[*index]).map(|index| found[index]).collect();
        way.reverse();
        way
    }

    /// The river within `gap` of a point that the stream from `source` can join there. An outflow
    /// cannot stand higher than its lake.
    fn meeting(&self, source: usize, point: &CoursePoint, gap: i32) -> Option<Contact<'_>> {
        let lake = self.valley.lakes.level_in(source).unwrap_or(i32::MAX);
        self.network.touch(point, gap, lake.min(point.level + HIGHEST_JOIN))
    }

    /// A point for each cell from a source to the first water that it meets. `None` for a mere brook.
    fn follow(&self, source: usize) -> Option<Course> {
        let (mut points, is_outflow) = (Vec::new(), self.valley.lakes.covers(source));
        let (mut flow, cell_size) = (self.routes.flow[source], self.valley.settings.grid.cell);
        if is_outflow {
            points.extend(self.way_to_open_water(source).into_iter().rev().map(|cell| self.point(cell, flow)));
        }
        for (count, cell) in self.routes.downstream(source).enumerate().skip(is_outflow.into()) {
            let mouth = if self.is_sea(cell) || self.valley.lakes.covers(cell) {
                points.extend(self.way_to_open_water(cell).into_iter().map(|cell| self.point(cell, flow)));
                if self.is_sea(cell) { Mouth::Sea } else { Mouth::Lake }
            } else {
                let point = self.point(cell, self.routes.flow[cell]);
                // A river keeps its own size up to the junction.
                let grown = self.point(cell, flow);
                let joined = self.meeting(source, &grown, CAPTURE_GAP.max(cell_size.steps()));
                points.push(if joined.is_some() { grown } else { point });
                flow = self.routes.flow[cell];
                match joined {
                    Some(Contact { river, index }) => {
                        let other = river[index + 1];
                        *points.last_mut()? = CoursePoint { at: other.at, level: other.level, ..grown };
                        Mouth::River
                    }
                    None if self.valley.settings.grid.cells_from_border(cell) <= MARGIN / 2 => Mouth::Edge,
                    None => continue,
                }
            };
            return (points.len() > 1 && (is_outflow || count >= (SHORTEST * cell_size.least(SHORTEST)).isqrt()))
                .then_some(Course { points, mouth });
        }
        None
    }

    /// Ends a line at the first river that it comes to, which its bends may have brought nearer.
    /// Gives that river's level beside it, if there is one.
    fn end_at_first_river(&self, source: usize, points: &mut Vec<CoursePoint>) -> Option<i32> {
        let mut running = (1..points.len() - 1).filter(|index| !points[*index].is_still);
        let (last, Contact { river, index }) =
            running.find_map(|last| Some((last, self.meeting(source, &points[last], JOINING_GAP)?)))?;
        points.truncate(last + 1);
        let (nearest, next) = (river[index], river[index + 1]);
        // At the lip or the foot of a fall it joins the far end of the pool, clear of the falling water.
        let lip = (index.saturating_sub(1)..=index).find(|lip| *lip + 2 < river.len() && is_fall(&river[*lip..]));
        let square_on = match lip {
            Some(lip) => Some((river[lip + 2], river[lip + 1])),
            // At a slant it would meet water that is higher than the junction's.
            None => (nearest.level - next.level > GENTLE_DROP).then_some((nearest, next)),
        };
        if let Some((junction, other)) = square_on {
            let along = resized(between(junction.at, other.at), junction.ahead(&other, points[last].at));
            points[last].at = between(along, points[last].at);
        }
        let junction = square_on.map_or(next, |(junction, _)| junction);
        points.push(CoursePoint { at: junction.at, level: junction.level, ..points[last] });
        Some(nearest.level)
    }

    fn lay(&mut self, source: usize) {
        let Some(Course { points, mouth }) = self.follow(source) else { return };
        let mut points = self.valley.bend(points);
        let beside = self.end_at_first_river(source, &mut points);
        let mouth = if beside.is_some() { Mouth::River } else { mouth };
        points.dedup_by(|later, earlier| {
            let is_same = later.distance(earlier) < METRE / 4;
            if is_same {
                *earlier = *later;
            }
            is_same
        });
        if points.len() < 2 {
            return;
        }
        self.settle(&mut points, mouth, self.valley.lakes.level_in(source));
        if let (Some(level), [_, .., before, _]) = (beside, &mut points[..]) {
            // It has fallen to the other river's level by the time that it reaches its channel.
            before.level = before.level.min(level);
        }
        add_falls(&mut points, self.valley.settings.salt);
        let branches = if mouth == Mouth::Sea { branches(&self.valley, &self.network, &points) } else { Vec::new() };
        let courses: Vec<Course> = std::iter::once(Course { points, mouth }).chain(branches).collect();
        for orientation in self.valley.settings.symmetry().orientations() {
            for Course { points, mouth } in &courses {
                let points = points.iter().map(|point| CoursePoint { at: orientation.apply(point.at), ..*point });
                self.network.lay(Course { points: points.collect(), mouth: *mouth });
            }
        }
    }

    /// Gives the points their final levels and widths. `lake` is the level of the lake that the river leaves.
    fn settle(&self, points: &mut [CoursePoint], mouth: Mouth, lake: Option<i32>) {
        let (grid, last) = (&self.valley.settings.grid, points.len() - 1);
        let shore = |point: &CoursePoint| self.valley.lakes.shore_at(grid, point.at);
        // An outflow keeps its lake's level until it has last been inside that lake's rim.
        let is_inside = |point: &CoursePoint| {
            let nearest = grid.shape.cell(grid.nearest(point.at));
            shore(point) > PAST_THE_RIM && nearest.and_then(|cell| self.valley.lakes.level_near(cell)) == lake
        };
        let leaving = points.iter().rposition(is_inside).map_or(0, |last_inside| last_inside + 1);
        let mut highest = lake.unwrap_or(i32::MAX);
        let lowest = points[last].level.min(highest);
        // In the sea or a lake its last segment is level, so that no rounding leaves it above them.
        let ends_at_rest = matches!(mouth, Mouth::Sea | Mouth::Lake);
        let arrival = if ends_at_rest { (last - 1).max(1) } else { last };
        for (index, point) in points.iter_mut().enumerate() {
            let ground = self.valley.ground(point.at);
            if index >= leaving {
                highest = highest.min(point.level).min((ground - FREEBOARD / 2).max(ground / 2)).max(lowest);
            }
            point.level = if index >= arrival { lowest } else { highest };
            point.bank = point.level;
            // Banks end where the ground goes under the standing water.
            let is_at_rest = index < leaving || (point.level == lowest && ends_at_rest);
            point.is_still = is_at_rest && (point.level == 0 || shore(point) > 255 - SHORE_PER_CELL);
            if lake.is_none() {
                point.half_width = share(point.half_width, 48 + ease(index as i32, 0, SPRING_POINTS) * 208 / 256, 256);
            }
        }
        for index in 1..=last {
            points[index].half_width = points[index].half_width.max(points[index - 1].half_width);
            points[index].flow = points[index].flow.max(points[index - 1].flow);
        }
    }
}
