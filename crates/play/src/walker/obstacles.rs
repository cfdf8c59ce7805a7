//! The trunks, boulders and other solid objects next to a walker.

use isoterra_core::{Class, Position, World};

use super::{
    compass::dot,
    life_size::{FinePosition, LifeSize, millimetres},
};

/// A walker's middle keeps this far from anything solid.
pub(crate) const BODY_RADIUS: i64 = millimetres(300);

/// A circle that a walker's middle stays out of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    centre: FinePosition,
    radius: i64,
    /// Whether it stands on a living island too, as a boulder and a recipe's own objects do.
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
/// the body's and the step's own length. A recipe's own objects can be as wide as their spacing, so their lattices have 25.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// Whether trunks are walked through, as in the viewer's living island. No log records such a walk.
    pub only_rocks: bool,
    /// The scatter, the column and the row of each cell, and what is in it.
    cells: Vec<(u8, [i32; 2], Option<Obstacle>)>,
}

impl Obstacles {
    /// Moves to the cells around a position, and works out those that it does not have yet.
    pub(super) fn move_to(&mut self, world: &World, position: Position) {
        self.move_within(world, 0, 1, position);
        for (scatter, _) in (1..).zip(world.scatters()).filter(|(_, rule)| rule.model.solid_thousandths().is_some()) {
            self.move_within(world, scatter, 2, position);
        }
    }

    /// The same for the cells of one scatter that are at most `reach` away.
    fn move_within(&mut self, world: &World, scatter: u8, reach: i32, position: Position) {
        let [column, row] = world.object_lattice(scatter).cell_at([position.x, position.y]);
        let is_near = |[east, south]: [i32; 2]| (east - column).abs() <= reach && (south - row).abs() <= reach;
        self.cells.retain(|(own, cell, _)| *own != scatter || is_near(*cell));
        for cell in (-reach..=reach).flat_map(|south| (-reach..=reach).map(move |east| [column + east, row + south])) {
            if self.cells.iter().all(|(own, known, _)| (*own, *known) != (scatter, cell)) {
                self.cells.push((scatter, cell, obstacle_in(world, scatter, cell)));
            }
        }
    }

    /// The obstacle that a place is in. Of two, it is that of the earlier scatter, and then that of the more northern or
    /// else western cell.
    pub(super) fn at(&self, place: FinePosition) -> Option<Obstacle> {
        let holds = |obstacle: &Obstacle| {
            let offset = obstacle.offset(place);
            (obstacle.is_rock || !self.only_rocks) && dot(offset, offset) < obstacle.radius.pow(2)
        };
        let found =
            self.cells.iter().filter_map(|(own, [column, row], it)| Some(((*own, *row, *column), it.filter(holds)?)));
        found.min_by_key(|(cell, _)| *cell).map(|(_, obstacle)| obstacle)
    }
}

fn obstacle_in(world: &World, scatter: u8, cell: [i32; 2]) -> Option<Obstacle> {
    let object = world.object_in(scatter, cell)?;
    let radius = millimetres(object.solid_millimetres()?.into()) + BODY_RADIUS;
    Some(Obstacle {
        centre: LifeSize::of(world).place(object.position),
        radius,
        is_rock: object.kind.class() == Class::Rock || object.scatter.is_some(),
    })
}
