//! The trunks and boulders next to a walker.

use isoterra_core::{Class, Position, World};

use super::{
    compass::dot,
    life_size::{FinePosition, LifeSize, millimetres},
};

/// A walker's middle keeps this far from anything solid.
const BODY_RADIUS: i64 = millimetres(300);

/// A circle that a walker's middle stays out of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    centre: FinePosition,
    radius: i64,
    is_rock: bool,
}

impl Obstacle {
    /// The way from its centre to a place.
    pub fn offset(&self, place: FinePosition) -> [i64; 2] {
        [place[0] - self.centre[0], place[1] - self.centre[1]]
    }
}

/// What stands in the nine cells of the objects' lattice around a walker.
///
/// A cell is 2.46 m wide, and nothing further than 2.1 m can stop a step: the largest boulder's radius,
/// the body's and the step's own length.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// Whether trunks are walked through, as in the viewer's living island. No log records such a walk.
    pub only_rocks: bool,
    /// The column and row of each cell, and what is in it.
    cells: Vec<([i32; 2], Option<Obstacle>)>,
}

impl Obstacles {
    /// Moves to the cells around a position, and works out those that it does not have yet.
    pub(super) fn move_to(&mut self, world: &World, position: Position) {
        let [column, row] = world.object_lattice().cell_at([position.x, position.y]);
        self.cells.retain(|(cell, _)| cell[0].abs_diff(column) <= 1 && cell[1].abs_diff(row) <= 1);
        for cell in (0..9).map(|index| [column + index % 3 - 1, row + index / 3 - 1]) {
            if self.cells.iter().all(|(known, _)| *known != cell) {
                self.cells.push((cell, obstacle_in(world, cell)));
            }
        }
    }

    /// The obstacle that a place is in. Of two, it is the one in the more northern or else western cell.
    pub(super) fn at(&self, place: FinePosition) -> Option<Obstacle> {
        let holds = |obstacle: &Obstacle| {
            let offset = obstacle.offset(place);
            (obstacle.is_rock || !self.only_rocks) && dot(offset, offset) < obstacle.radius.pow(2)
        };
        let found = self.cells.iter().filter_map(|([column, row], it)| Some(([*row, *column], it.filter(holds)?)));
        found.min_by_key(|(cell, _)| *cell).map(|(_, obstacle)| obstacle)
    }
}

fn obstacle_in(world: &World, cell: [i32; 2]) -> Option<Obstacle> {
    let object = world.object_in(cell)?;
    let radius = millimetres(object.solid_millimetres()?.into()) + BODY_RADIUS;
    Some(Obstacle {
        centre: LifeSize::of(world).place(object.position),
        radius,
        is_rock: object.kind.class() == Class::Rock,
    })
}
