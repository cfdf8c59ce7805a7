//! The rivers that have been laid so far, and a way to find the nearest of their points.

use super::{
    course::{Course, CoursePoint},
    node_grid::{NodeGrid, between},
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
    /// A course and a point of it, by their indices, and the link of the point before it in the same cell.
    links: Vec<(usize, usize, u32)>,
}

impl Network {
    pub fn new(grid: NodeGrid) -> Self {
        Self { grid, courses: Vec::new(), last: vec![NO_LINK; grid.shape.cells()], links: Vec::new() }
    }

    pub fn lay(&mut self, course: Course) {
        for (index, pair) in course.points.windows(2).enumerate().filter(|(_, pair)| !pair[0].is_still) {
            if let Some(cell) = self.grid.shape.cell(self.grid.nearest(pair[0].at)) {
                self.links.push((self.courses.len(), index, self.last[cell]));
                self.last[cell] = self.links.len() as u32;
            }
        }
        self.courses.push(course);
    }

    /// The nearest point whose channel is within `gap` of this point's, and whose water is no higher
    /// than `highest`. It looks two cells each way.
    pub fn touch(&self, own: &CoursePoint, gap: i32, highest: i32) -> Option<Contact<'_>> {
        let mut nearest: Option<(i64, Contact<'_>)> = None;
        for (cell, _) in self.grid.shape.around(self.grid.nearest(own.at), 2) {
            let mut link = self.last[cell];
            while link != NO_LINK {
                let (course, index, before) = self.links[link as usize - 1];
                let river = &self.courses[course].points[..];
                let point = &river[index];
                let squared = between(own.at, point.at).map(|part| i64::from(part).pow(2)).iter().sum();
                let is_near = squared < i64::from(own.half_width + point.half_width + gap).pow(2);
                if is_near && point.level <= highest && nearest.is_none_or(|(least, _)| squared < least) {
                    nearest = Some((squared, Contact { river, index }));
                }
                link = before;
            }
        }
        nearest.map(|(_, contact)| contact)
    }
}
