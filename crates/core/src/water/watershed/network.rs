//! The rivers that have been laid so far, and a way to find the nearest of their points.

use super::{
    course::{Course, CoursePoint},
    node_grid::{Coordinates, NodeGrid, between},
};

/// In place of a link: there is no other point in the cell.
const NO_LINK: u32 = 0;

/// A point of a river that has been laid. It is not the river's last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact<'a> {
    pub river: &'a [CoursePoint],
    pub index: usize,
}

pub(super) struct Network {
    grid: NodeGrid,
    pub courses: Vec<Course>,
    /// For each cell, the link of the last point that was laid in it.
    last: Vec<u32>,
    links: Vec<Link>,
}

/// A point that has been laid, with all that a search reads of it.
struct Link {
    at: Coordinates,
    half_width: i32,
    level: i32,
    /// The lowest level of it and of the points before it in the same cell.
    lowest: i32,
    /// The link of the last of those.
    before: u32,
    /// Its course, and its place in that.
    indices: [u32; 2],
}

impl Network {
    pub fn new(grid: NodeGrid) -> Self {
        Self { grid, courses: Vec::new(), last: vec![NO_LINK; grid.shape.cells()], links: Vec::new() }
    }

    fn link(&self, number: u32) -> Option<&Link> {
        self.links.get((number as usize).wrapping_sub(1))
    }

    /// How many points of running water have been laid.
    pub fn point_count(&self) -> usize {
        self.links.len()
    }

    pub fn lay(&mut self, course: Course) {
        for (index, pair) in course.points.windows(2).enumerate().filter(|(_, pair)| !pair[0].is_still) {
            if let Some(cell) = self.grid.shape.cell(self.grid.nearest(pair[0].at)) {
                let (CoursePoint { at, half_width, level, .. }, before) = (pair[0], self.last[cell]);
                let lowest = self.link(before).map_or(level, |link| link.lowest.min(level));
                let indices = [self.courses.len() as u32, index as u32];
                self.links.push(Link { at, half_width, level, lowest, before, indices });
                self.last[cell] = self.links.len() as u32;
            }
        }
        self.courses.push(course);
    }

    /// The nearest point whose channel is within `gap` of this point's, and whose water is no higher
    /// than `highest`. It looks two cells each way.
    pub fn touch(&self, own: &CoursePoint, gap: i32, highest: i32) -> Option<Contact<'_>> {
        let mut nearest: Option<(i64, &Link)> = None;
        for (cell, _) in self.grid.shape.around(self.grid.nearest(own.at), 2) {
            let mut next = self.last[cell];
            while let Some(link) = self.link(next).filter(|link| link.lowest <= highest) {
                let squared = between(own.at, link.at).map(|part| i64::from(part).pow(2)).iter().sum();
                let is_near = squared < i64::from(own.half_width + link.half_width + gap).pow(2);
                if is_near && link.level <= highest && nearest.is_none_or(|(least, _)| squared < least) {
                    nearest = Some((squared, link));
                }
                next = link.before;
            }
        }
        let [course, index] = nearest?.1.indices.map(|index| index as usize);
        Some(Contact { river: &self.courses[course].points, index })
    }
}
