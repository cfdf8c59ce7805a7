//! A world's trees, shrubs and boulders, and the objects that its recipe scatters.

use std::ops::RangeInclusive;

use super::{
    World,
    grid::Region,
    plots::cell_id,
    stages::{Spot, Want},
    units::{Height, Position},
};
use crate::{
    fold::sector::Folded,
    input::{param::Param, params::Params},
    math::{
        digest::Digest,
        hash::{hash_text, hash2},
    },
    recipe::{Recipe, program::surface::ScatterRule},
    surface::scatter::{
        choice::{Footing, Form, PROBES, choose, is_sound},
        kind::Kind,
        lattice::{Lattice, Plot},
    },
};

/// The third argument of `hash2` for the objects' lattice.
const OBJECT_SALT: u32 = 0x7472_6565;
const SPACING_MILLIMETRES: u64 = 3_500;

/// A tree, a shrub, a boulder, or one of a recipe's own objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// Its own number within its world, below 2⁵³, for recording that it has been felled or mined.
    pub id: u64,
    /// What it is, or for one of a recipe's own the model that stands in for it.
    pub kind: Kind,
    /// For one of a recipe's own, the index in [`Recipe::scatters`](crate::Recipe::scatters). See [`World::object_name`].
    pub scatter: Option<u8>,
    /// Where it stands.
    pub position: Position,
    /// The height of the ground there.
    pub height: Height,
    /// Whole degrees clockwise from north, from 0 to 359.
    pub yaw: u16,
    /// A plant's height or a boulder's width. [`World::size_metres`] gives it at any extent.
    pub centimetres: u16,
}

impl Object {
    /// No two objects are nearer to each other than this many metres. Each of a recipe's scatters has a spacing of its own.
    pub const SPACING_METRES: f64 = SPACING_MILLIMETRES as f64 / 1000.0;
    /// The extents at which objects have their natural size and spacing. In a world beyond these
    /// they are those of the nearer end, rescaled with the ground.
    pub const EXTENTS: RangeInclusive<u32> = 1024..=131_072;

    /// The radius of a trunk or a boulder, which a [`Walker`](isoterra_play::Walker) goes round, on the scale of
    /// [`Object::centimetres`]. `None` for a shrub, which is walked through.
    pub fn solid_millimetres(&self) -> Option<u32> {
        Some(u32::from(self.centimetres) * self.kind.solid_thousandths()? / 100)
    }
}

impl Digest {
    /// The digest of each object's id, kind, x, y, height, yaw and centimetres, as eight bytes each, the lowest first.
    #[doc(hidden)]
    pub fn of_objects(objects: &[Object]) -> Self {
        objects.iter().fold(Self::EMPTY, |digest, &Object { id, kind, position, height, yaw, centimetres, .. }| {
            let fields = [
                id as i64,
                kind as i64,
                position.x.into(),
                position.y.into(),
                height.0.into(),
                yaw.into(),
                centimetres.into(),
            ];
            digest.then(bytemuck::bytes_of(&fields))
        })
    }
}

/// One place of a plot, as the kernels write it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct ObjectRecord {
    pub at: [i32; 2],
    pub height: i32,
    pub form: Form,
}

impl ObjectRecord {
    /// What stands there, if anything does.
    pub fn object(self, lattices: &[Lattice]) -> Option<Object> {
        let (kind, scatter, [x, y]) = (self.form.kind()?, self.form.scatter(), self.at);
        let lattice = &lattices[usize::from(scatter)];
        Some(Object {
            id: match scatter {
                0 => cell_id(lattice, self.at, 25) << 2 | kind.class() as u64,
                _ => (16 + u64::from(scatter)) << 48 | cell_id(lattice, self.at, 24),
            },
            kind,
            scatter: scatter.checked_sub(1),
            position: Position { x, y },
            height: Height(self.height),
            yaw: self.form.yaw(),
            centimetres: self.form.centimetres(),
        })
    }
}

impl Params {
    pub(crate) fn object_extent(&self) -> u32 {
        self.get(Param::Extent).clamp(*Object::EXTENTS.start(), *Object::EXTENTS.end())
    }
}

impl World {
    /// The objects in a region, worked out as they are asked for. A region holds its west and north
    /// edges only, so neighbours share nothing. [`Backend::objects`](isoterra_backend::Backend::objects) is faster for a large one.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Class, World};
    ///
    /// let world = World::default();
    /// let trees = world.objects(world.region(0.0, -4000.0, 500.0, 500.0)?).filter(|it| it.kind.class() == Class::Tree);
    /// for tree in trees.take(3) {
    ///     println!("{} {} at {:?}", tree.id, tree.kind, world.position_metres(tree.position));
    /// }
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn objects(&self, region: Region) -> impl Iterator<Item = Object> + use<> {
        let (world, lattices) = (self.clone(), self.object_lattices());
        let records = self.object_plots(region).flat_map(move |plot| world.records(plot, Some(region)));
        records.filter_map(move |record| record.object(&lattices))
    }

    /// What an object is called: by its scatter if it is one of the recipe's own, and else by its kind.
    pub fn object_name(&self, object: &Object) -> &str {
        object
            .scatter
            .and_then(|index| self.scatters().get(usize::from(index)))
            .map_or(object.kind.name(), |it| &it.name)
    }

    /// Its recipe's `scatter` statements.
    pub fn scatters(&self) -> &[ScatterRule] {
        self.recipe().map_or(&[], Recipe::scatters)
    }

    /// An object's size in metres.
    pub fn size_metres(&self, object: &Object) -> f64 {
        f64::from(object.centimetres) * f64::from(self.params().get(Param::Extent))
            / f64::from(self.object_extent())
            / 100.0
    }

    /// The extent for which objects are sized and spaced.
    #[doc(hidden)]
    pub fn object_extent(&self) -> u32 {
        self.params().object_extent()
    }

    /// The lattice of each [`Plot::scatter`].
    #[doc(hidden)]
    pub fn object_lattices(&self) -> Vec<Lattice> {
        (0..=self.scatters().len() as u8).map(|scatter| self.object_lattice(scatter)).collect()
    }

    /// The index of a [`Plot::scatter`] among the values of the recipe's surface rules, unless it is the usual one.
    #[doc(hidden)]
    pub fn value_of_scatter(&self, scatter: u8) -> Option<usize> {
        Some(self.recipe()?.layers().len() + usize::from(scatter.checked_sub(1)?))
    }

    #[doc(hidden)]
    pub fn object_lattice(&self, scatter: u8) -> Lattice {
        if let Some(rule) = scatter.checked_sub(1).map(|index| &self.scatters()[usize::from(index)]) {
            return Lattice::new(rule.spacing, hash2(self.seed().0 as i32, hash_text(&rule.name) as i32, !OBJECT_SALT));
        }
        let steps =
            (SPACING_MILLIMETRES * u64::from(Position::ISLAND_STEPS)).div_ceil(1000 * u64::from(self.object_extent()));
        Lattice::new(steps as i32, hash2(self.seed().0 as i32, 0, OBJECT_SALT))
    }

    /// The places that a scatter's recipe has chosen, if it is `around` a point.
    fn ring(&self, scatter: u8) -> Option<Vec<[i32; 2]>> {
        let rule = &self.scatters()[usize::from(scatter.checked_sub(1)?)];
        Some(rule.ring.as_ref()?.places(&self.stages.source.recipe.as_ref()?.words, rule.spacing))
    }

    /// Whether a scatter's places are just those of its lattice, which a kernel can find by itself.
    #[doc(hidden)]
    pub fn has_plain_lattice(&self, scatter: u8) -> bool {
        self.stages.source.config.fold.is_none() && self.ring(scatter).is_none()
    }

    /// A scatter's places in the cells from one to another.
    #[doc(hidden)]
    pub fn places(&self, scatter: u8, cells: [[i32; 2]; 2]) -> Vec<[i32; 2]> {
        let (lattice, fold) = (self.object_lattice(scatter), &self.stages.source.config.fold);
        match self.ring(scatter) {
            Some(chosen) => lattice.listed_places(fold, &chosen, lattice.corners(cells)),
            None => lattice.places(fold, cells),
        }
    }

    /// What stands at one of those places, if anything does.
    fn record(&self, scatter: u8, lattice: &Lattice, at: [i32; 2]) -> Option<ObjectRecord> {
        let Folded { at: own @ [x, y], isometry, .. } = self.stages.source.config.fold.fold(at);
        let record =
            |height, form: Form| ObjectRecord { at, height, form: form.oriented(isometry.orientation.inverse()) };
        if let Some(value) = self.value_of_scatter(scatter) {
            let Spot { height, colours: [form, ..], .. } = self.stages.value_at(at.into(), value);
            return (form != 0).then(|| record(height, Form(form as u32)));
        }
        let Spot { height, surface, depth, cover, .. } = self.evaluate(at.into(), Want::Cover);
        let form = choose(lattice, own, &Footing { height, depth, surface, cover })?;
        let probes = PROBES.map(|[east, south]| isometry.inverse().apply([x + east, y + south]));
        let around = probes.map(|at| self.evaluate(at.into(), Want::Nothing));
        is_sound(around.map(|spot| spot.height), around.map(|spot| spot.depth)).then(|| record(height, form))
    }

    /// The object in one cell of a scatter's lattice, if there is one.
    #[doc(hidden)]
    pub fn object_in(&self, scatter: u8, cell: [i32; 2]) -> Option<Object> {
        let lattice = self.object_lattice(scatter);
        self.record(scatter, &lattice, self.places(scatter, [cell; 2]).pop()?)?.object(&self.object_lattices())
    }

    /// The objects of one plot, or of the part of it that is in a region.
    #[doc(hidden)]
    pub fn records(&self, plot: Plot, region: Option<Region>) -> Vec<ObjectRecord> {
        self.records_where(plot, &|at| region.is_none_or(|region| region.holds(at)))
    }

    /// The objects of one plot at the places that are wanted.
    #[doc(hidden)]
    pub fn records_where(&self, plot: Plot, is_wanted: &dyn Fn(Position) -> bool) -> Vec<ObjectRecord> {
        let lattice = self.object_lattice(plot.scatter);
        let places = self.places(plot.scatter, plot.cells()).into_iter().filter(|&[x, y]| is_wanted(Position { x, y }));
        places.filter_map(|at| self.record(plot.scatter, &lattice, at)).collect()
    }
}
