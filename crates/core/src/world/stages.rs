//! The one function that puts a world's stages together, for the reference and the CPU backend.
//!
//! `shaders/world/stages.wgsl` is its WGSL port. A new stage goes here and there, and nowhere else.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::{
    edit::list::Rules,
    edited::Edited,
    id::WorldId,
    source::{Ground, Source},
    units::Position,
};
use crate::{
    edit::{
        copies::dig_row,
        digs::DigField,
        piece::{DRAINS, Piece},
        shaping::{Shaping, cleared},
        table::{EditTable, NO_EDITS},
    },
    fold::{blend::SIDES, sector::Folded},
    math::lane::{Lane, outlined},
    recipe::graph::Finished,
    simd::{octaves::Octaves, point::FastPoint, solver::SimdSolver},
    surface::{
        climate::{climate, surface},
        cover::{Waterside, cover},
    },
    terrain::{
        height::Terrain,
        site::{Site, WideSite},
    },
    water::{
        drainage::solver::FlowSolver,
        sampling::{
            channel::{Reach, Water},
            ground::Lookup,
            hydrology::NO_HYDROLOGY,
        },
        watershed::{
            executor::{Executor, OnCpu},
            prepare::{Watershed, at_once, prepare},
            redrain::redrain,
            settings::WaterSettings,
        },
    },
};

/// What is worked out beside the ground and the water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Nothing = 0,
    /// The packed surface of a [`Sample`](crate::Sample).
    Surface = 1,
    /// The value of the `flow` layer.
    Flow = 2,
    /// The packed surface, and the cover beside it.
    Cover = 3,
}

impl Want {
    #[inline(always)]
    pub fn has_surface(self) -> bool {
        matches!(self, Self::Surface | Self::Cover)
    }
}

/// All that is known of a position.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Spot<L> {
    /// In height steps above the sea.
    pub height: L,
    /// The packed surface of a [`Sample`](crate::Sample), with [`Want::Surface`] or [`Want::Cover`].
    pub surface: L,
    /// The value of the `flow` layer, with [`Want::Flow`] or [`Want::Cover`]. With the second, the next byte is the value
    /// of the `road` layer, and the next the square of the way from a road's middle to its side.
    pub flow: L,
    /// Above 0 where there is water, whose surface is at `height` + `depth`.
    pub depth: L,
    /// Four bytes on the nearest river, from the lowest: the distance from its centre line in quarters
    /// of a metre (255 if none is near), its half width in eighths, and its current east and south, signed.
    pub course: L,
    /// With [`Want::Cover`], four bytes from the lowest: the weights of rock, sand and snow, and the
    /// forest's density. Grass has what is left of 255.
    pub cover: L,
    /// The red, the green and the blue that a recipe with a look of its own gives to each material. Each has a byte for
    /// grass, rock, sand and snow, from the lowest, and 0 stands for the usual colour. Rock's are never 0 in such a world.
    ///
    /// Where one of the recipe's values was asked for, the first is that value.
    pub colours: [L; 3],
}

impl<L: Lane> Spot<L> {
    /// Whether its world's recipe has a look of its own.
    #[inline(always)]
    pub fn has_look(&self) -> bool {
        !(self.colours[0].shr_unsigned(1) - 1).all_negative()
    }
}

impl Spot<i32> {
    /// The same with the results of a recipe's surface rules: those of its look, or one of its values.
    fn with_rules(self, results: &[i32]) -> Self {
        match *results {
            [surface, cover, red, green, blue] => Self { surface, cover, colours: [red, green, blue], ..self },
            _ => Self { colours: [results.first().copied().unwrap_or(0), 0, 0], ..self },
        }
    }
}

/// What a world's samples are worked out from. Clones of a world share it.
#[derive(Clone, Debug)]
pub struct Stages {
    pub source: Source,
    pub octaves: Octaves,
    /// How the ground is eroded and drained, if it is.
    pub water_settings: Option<WaterSettings>,
    /// What those give, once it has been worked out. Worlds whose edits move the same water share the cell.
    pub watershed: WatershedCell,
    /// Its edits but for the digs. A world that has only digs has this too.
    pub edited: Option<Arc<Edited>>,
    pub digs: DigField,
    /// The edit table with the digs after it, once a shader has asked for it.
    pub(super) dug_table: OnceLock<Arc<EditTable>>,
    /// The id of the world, once it has been asked for.
    pub(super) id: OnceLock<WorldId>,
}

pub type WatershedCell = Arc<OnceLock<Arc<Watershed>>>;

impl Stages {
    pub fn new(source: Source, settings: Option<WaterSettings>) -> Self {
        Self {
            octaves: Octaves::new(&source.config),
            source,
            water_settings: settings,
            watershed: Arc::default(),
            edited: None,
            digs: DigField::default(),
            dug_table: OnceLock::new(),
            id: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn edit_table(&self) -> Option<&Arc<EditTable>> {
        Some(self.edited.as_ref()?.table(self))
    }

    /// The table that shaders read, which has the digs too.
    pub fn shader_table(&self) -> Option<&Arc<EditTable>> {
        let table = self.edit_table()?;
        Some(if self.digs.is_empty() {
            table
        } else {
            self.dug_table.get_or_init(|| table.with_digs(&self.digs).into())
        })
    }

    /// The words of that table, which a world without edits has too.
    pub fn edit_words(&self) -> &[i32] {
        self.shader_table().map_or(&NO_EDITS, |table| table.words())
    }

    /// The rectangles of the edit table, and of the digs, that are read for a rectangle of the world.
    pub fn edited_rectangles(&self, corners: [[i32; 2]; 2]) -> impl Iterator<Item = [[[i32; 2]; 2]; 2]> {
        let (fold, table) = (&self.source.config.fold, self.edit_table());
        fold.covering(corners).map(move |(copy, corners)| {
            let in_table = corners.map(|[x, y]| [x, table.map_or(y, |table| table.row(y, copy))]);
            [in_table, corners.map(|[x, y]| [x, dig_row(fold, y, copy)])]
        })
    }

    /// The stages whose erosion it shares, unless it has its own.
    pub fn base(&self) -> Option<&Arc<Self>> {
        self.edited.as_ref()?.base.as_ref()
    }

    /// The water settings, if their watershed has not been worked out yet.
    pub fn pending(&self) -> Option<&WaterSettings> {
        self.water_settings.as_ref().filter(|_| self.watershed.get().is_none())
    }

    /// Works out the watershed of some settings. Its [`Stages::base`] must have its own already.
    pub async fn make_watershed<W: Executor>(
        &self,
        executor: &mut W,
        settings: &WaterSettings,
    ) -> Result<Arc<Watershed>, W::Error> {
        let table = self.edit_table().map(|table| &**table);
        let Some(((base, edited), table)) =
            self.base().and_then(|base| base.watershed()).zip(self.edited.as_ref()).zip(table)
        else {
            return prepare(executor, settings, table).await.map(Arc::new);
        };
        let draining: Vec<Piece> = table.pieces().iter().filter(|piece| piece.has(DRAINS)).copied().collect();
        let edits = EditTable::new(&draining, 0, table.scale);
        let found = redrain(executor, settings, base, &edits, edited.rules == Rules::V2).await?;
        Ok(found.map_or_else(|| base.clone(), Arc::new))
    }

    /// The watershed, if the world has rivers or an age. The first call works it out, and others wait for that one.
    ///
    /// It uses no other thread, so a pool whose threads all wait here cannot deadlock.
    pub fn watershed_by(&self, solver: impl FlowSolver + Clone) -> Option<&Arc<Watershed>> {
        let settings = self.water_settings.as_ref()?;
        // Either of these may fill this very cell, so neither can wait inside it.
        if let Some(base) = self.base() {
            base.watershed_by(solver.clone());
            self.edit_table();
        }
        Some(self.watershed.get_or_init(|| {
            let mut executor = OnCpu { solver, source: &self.source, pause: async || () };
            let Ok(watershed) = at_once(self.make_watershed(&mut executor, settings));
            watershed
        }))
    }

    /// [`Stages::watershed_by`] the CPU backend.
    #[inline(always)]
    pub fn watershed(&self) -> Option<&Arc<Watershed>> {
        self.water_settings.as_ref()?;
        self.watershed.get().or_else(|| self.watershed_by(SimdSolver::default()))
    }

    /// The words of its hydrology buffer, which a world without water has too.
    pub fn hydrology(&self) -> &[i32] {
        self.watershed().map_or(&NO_HYDROLOGY, |watershed| &watershed.table)
    }

    pub(super) fn site(&self, Position { x, y }: Position) -> FastPoint<'_> {
        FastPoint::new(Level::new(), &self.octaves, x, y)
    }

    /// The level of the lake that may flood a position or whose rim is there, and the nearest river, if either is near.
    pub(crate) fn waters_at(&self, at: Position) -> (Option<i32>, Option<Reach>) {
        let mut site = self.site(at);
        self.source.fold(&mut site);
        let lookup = self.watershed().and_then(|watershed| Lookup::new(&watershed.table, &site));
        lookup.map_or((None, None), |lookup| lookup.waters(&self.source.config, &mut site))
    }

    /// The height at a position after the erosion and the edits before that.
    pub(super) fn eroded_height(&self, at: Position) -> i32 {
        let mut site = self.site(at);
        let ground = self.source.at(&mut site, false).terrain;
        let early = self.edit_table().map(|table| (&**table, table.split(table.list_at([site.x(), site.y()])).0));
        self.eroded(&mut site, ground, early.map(|(table, list)| (table, list, None)), false).0.height
    }

    /// The source's ground after its `early` edits and erosion, and the nodes around it.
    #[inline(always)]
    fn eroded<L: Lane>(
        &self,
        site: &mut impl Site<L>,
        mut ground: Terrain<L>,
        early: Option<Pieces<'_>>,
        with_surface: bool,
    ) -> (Terrain<L>, Option<Lookup<'_, L>>) {
        shaped(site, &mut ground, early, with_surface);
        let mut lookup = match self.watershed() {
            Some(watershed) => Lookup::new(&watershed.table, site),
            None => None,
        };
        if let Some(lookup) = &mut lookup {
            outlined!(site.x(), lookup.erode(site, &mut ground, &self.source.config, with_surface));
        }
        (ground, lookup)
    }

    /// One position, with the octaves of its noise in the lanes of a vector.
    pub fn evaluate_at(&self, at: Position, want: Want) -> Spot<i32> {
        self.evaluate_one(&mut self.site(at), want, None)
    }

    /// The same with one of the values of a recipe's surface rules.
    pub fn value_at(&self, at: Position, value: usize) -> Spot<i32> {
        self.evaluate_one(&mut self.site(at), Want::Cover, Some(value))
    }

    /// One position, with its noise from any site. `value` is the index of a value of the surface rules, if one is wanted.
    pub fn evaluate_one(&self, site: &mut impl WideSite, want: Want, value: Option<usize>) -> Spot<i32> {
        let (Folded { at: at @ [x, y], copy, isometry }, config) = (self.source.fold(site), &self.source.config);
        let edits = self.edit_table().map(|table| (&**table, table.list_at([x, table.row(y, copy)])));
        let (has_rules, mut carried) = (want.has_surface() && self.source.has_rules(value), Vec::new());
        let ruling = if has_rules { usize::try_from(config.ruling_side(site)).ok() } else { None };
        let ground = self.source.at_carrying(site, want.has_surface(), ruling, &mut carried);
        let (mut spot, finished) = self.evaluate(site, copy, ground, edits, if has_rules { Want::Cover } else { want });
        if copy > 0 {
            spot.course = isometry.orientation.inverse().course(spot.course);
        }
        if let Some(side) = ruling {
            site.move_to(config.fold.across(SIDES[side]).apply(at));
        }
        if has_rules { spot.with_rules(&self.source.rules_at(site, finished, &carried, value)) } else { spot }
    }

    /// Takes the source's ground through erosion, then edits, then the rivers and lakes, and last the digs. `edits`
    /// is the edit table, with the numbers of all its pieces that may reach the site. The site is in the sector, and stands
    /// for one in some `copy` of it.
    ///
    /// With [`Want::Cover`] it also gives what a recipe's surface rules read. It does not apply those.
    #[inline(always)]
    pub fn evaluate<L: Lane>(
        &self,
        site: &mut impl Site<L>,
        copy: u32,
        Ground { terrain, regional }: Ground<L>,
        edits: Option<(&EditTable, &[i32])>,
        want: Want,
    ) -> (Spot<L>, Finished<L>) {
        let (with_surface, config) = (want.has_surface(), &self.source.config);
        let early = edits.map(|(table, list)| (table, table.split(list).0, Some(copy)));
        let (mut ground, lookup) = self.eroded(site, terrain, early, with_surface);
        let zero = ground.height.splat(0);
        let late = edits.map(|(table, list)| (table, table.split(list).1, Some(copy)));
        let mut shaping = shaped(site, &mut ground, late, with_surface);
        let unflooded = ground.height;
        let mut water = Water::sea_alone(unflooded);
        if !self.digs.is_empty() {
            let dug = outlined!(zero, self.digs.change(site.x(), dig_row(&config.fold, site.y(), copy)));
            shaping.get_or_insert(Shaping::untouched(unflooded)).dig(dug);
            water = Water::sea_alone(dug.magnitude().if_below(1, unflooded, config.scale.hold(unflooded + dug)));
        }
        if let Some(lookup) = &lookup {
            let works = shaping.unwrap_or(Shaping::untouched(unflooded)).works;
            outlined!(zero, lookup.flood(site, unflooded, &config.scale, &works, &mut water));
        }
        if lookup.is_some() || shaping.is_some() {
            water.settle(&mut ground);
        }
        let flow = match (want, &lookup) {
            (Want::Flow | Want::Cover, Some(lookup)) => outlined!(zero, lookup.flow()),
            (Want::Flow | Want::Cover, None) | (Want::Nothing | Want::Surface, _) => zero,
        };
        let (height, depth) = (ground.height, water.depth);
        let mut spot =
            Spot { height, surface: zero, flow, depth, course: water.course, cover: zero, colours: [zero; 3] };
        let mut finished = Finished { height, surface: zero, flow, depth, cover: zero, cleared: zero, steepness: zero };
        if with_surface {
            let climate = outlined!(zero, climate(config, site, &ground, regional));
            spot.surface = surface(&ground, &climate);
            if want == Want::Cover {
                let waterside = Waterside { flow, depth: water.depth, reshaped: ground.height - unflooded };
                spot.cover = outlined!(zero, cover(config, site, &ground, &climate, &waterside));
                (finished.cover, finished.steepness) = (spot.cover, waterside.steepness(&ground));
            }
            if let Some(shaping) = &shaping {
                spot.surface = shaping.mark(spot.surface, ground.inland);
                if want == Want::Cover {
                    finished.cleared = shaping.clearing(ground.inland);
                    spot.cover = cleared(spot.cover, finished.cleared);
                    spot.flow = flow | shaping.road();
                }
            }
            spot.surface = water.mark(spot.surface);
        }
        (spot, Finished { surface: spot.surface, ..finished })
    }
}

/// A table, the numbers of some of its pieces, and the copy of the sector whose they are, unless they are those of all.
type Pieces<'a> = (&'a EditTable, &'a [i32], Option<u32>);

/// Applies some of a table's pieces to the ground, if any is in the site's row.
#[inline(always)]
fn shaped<L: Lane>(
    site: &impl Site<L>,
    ground: &mut Terrain<L>,
    edits: Option<Pieces<'_>>,
    with_surface: bool,
) -> Option<Shaping<L>> {
    let (table, list, copy) = edits.filter(|(_, list, _)| !list.is_empty())?;
    let y = copy.map_or(site.y(), |copy| table.row(site.y(), copy));
    let shaping = Shaping::outlined(table, list, site.x(), y, ground.height, with_surface)?;
    shaping.reshape(ground, with_surface);
    Some(shaping)
}
