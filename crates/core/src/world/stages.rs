//! The one function that puts a world's stages together, for the reference and the CPU backend.
//!
//! `shaders/world/stages.wgsl` is its WGSL port. A new stage goes here and there, and nowhere else.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::{
    edit::Edit,
    id::WorldId,
    source::{Ground, Source},
    units::Position,
};
use crate::{
    edit::{
        shaping::{Shaping, cleared},
        table::{EditTable, NO_EDITS},
    },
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
        sampling::{channel::Water, ground::Lookup, hydrology::NO_HYDROLOGY},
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
    /// The value of the `flow` layer, with [`Want::Flow`] or [`Want::Cover`].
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
    /// What those give, once it has been worked out.
    pub watershed: OnceLock<Arc<Watershed>>,
    pub edited: Option<Edited>,
    /// The id of the world, once it has been asked for.
    pub(super) id: OnceLock<WorldId>,
}

/// What an edited world has beside the stages of any other.
#[derive(Clone, Debug)]
pub struct Edited {
    /// The same world without edits, whose erosion it shares.
    pub origin: Arc<Stages>,
    pub edits: Arc<[Edit]>,
    /// It is made on first use, because a path meets the eroded ground.
    table: OnceLock<Arc<EditTable>>,
}

impl Stages {
    pub fn new(source: Source, settings: Option<WaterSettings>) -> Self {
        Self {
            octaves: Octaves::new(&source.config),
            source,
            water_settings: settings,
            watershed: OnceLock::new(),
            edited: None,
            id: OnceLock::new(),
        }
    }

    pub fn edited(origin: &Arc<Self>, edits: Arc<[Edit]>) -> Self {
        let edited = Edited { origin: origin.clone(), edits, table: OnceLock::new() };
        Self { edited: Some(edited), ..Self::new(origin.source.clone(), origin.water_settings) }
    }

    /// The same source and edits with other water settings, whose watershed is still to be worked out.
    pub fn with_water_settings(&self, settings: Option<WaterSettings>) -> Arc<Self> {
        let origin = Arc::new(Self::new(self.source.clone(), settings));
        self.edited.as_ref().map_or(origin.clone(), |edited| Self::edited(&origin, edited.edits.clone()).into())
    }

    pub fn edits(&self) -> &[Edit] {
        self.edited.as_ref().map_or(&[], |edited| &edited.edits)
    }

    pub fn edit_table(&self) -> Option<&Arc<EditTable>> {
        let Edited { origin, edits, table } = self.edited.as_ref()?;
        let eroded_height = |Position { x, y }| {
            let mut site = FastPoint::new(Level::new(), &self.octaves, x, y);
            let ground = self.source.at(&mut site, false).terrain;
            origin.eroded(&mut site, ground, false).0.height
        };
        Some(table.get_or_init(|| Edit::table(edits, self.source.config.scale, eroded_height).into()))
    }

    /// The words of its edit table, which a world without edits has too.
    pub fn edit_words(&self) -> &[i32] {
        self.edit_table().map_or(&NO_EDITS, |table| table.words())
    }

    /// The water settings, if their watershed has not been worked out yet.
    pub fn pending(&self) -> Option<&WaterSettings> {
        self.water_settings.as_ref().filter(|_| self.watershed.get().is_none())
    }

    /// Works out the watershed of some settings. An edited world's origin must have its own already.
    pub async fn make_watershed<W: Executor>(
        &self,
        executor: &mut W,
        settings: &WaterSettings,
    ) -> Result<Arc<Watershed>, W::Error> {
        match self.edited.as_ref().and_then(|edited| edited.origin.watershed()).zip(self.edit_table()) {
            // There is no water to find again, and no silt is to settle behind an edit.
            Some((origin, _)) if settings.rivers == 0 => Ok(origin.clone()),
            Some((origin, edits)) => redrain(executor, settings, origin, edits).await.map(Arc::new),
            None => prepare(executor, settings).await.map(Arc::new),
        }
    }

    /// The watershed, if the world has rivers or an age. The first call works it out, and others wait for that one.
    ///
    /// It uses no other thread, so a pool whose threads all wait here cannot deadlock.
    pub fn watershed_by(&self, solver: impl FlowSolver + Clone) -> Option<&Arc<Watershed>> {
        let settings = self.water_settings.as_ref()?;
        Some(self.watershed.get_or_init(|| {
            if let Some(edited) = &self.edited {
                edited.origin.watershed_by(solver.clone());
            }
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

    /// The source's ground after erosion, and the nodes around it.
    #[inline(always)]
    fn eroded<L: Lane>(
        &self,
        site: &mut impl Site<L>,
        mut ground: Terrain<L>,
        with_surface: bool,
    ) -> (Terrain<L>, Option<Lookup<'_, L>>) {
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
    pub fn evaluate_at(&self, Position { x, y }: Position, want: Want) -> Spot<i32> {
        self.evaluate_one(&mut FastPoint::new(Level::new(), &self.octaves, x, y), want, None)
    }

    /// The same with one of the values of a recipe's surface rules.
    pub fn value_at(&self, Position { x, y }: Position, value: usize) -> Spot<i32> {
        self.evaluate_one(&mut FastPoint::new(Level::new(), &self.octaves, x, y), Want::Cover, Some(value))
    }

    /// One position, with its noise from any site. `value` is the index of a value of the surface rules, if one is wanted.
    pub fn evaluate_one(&self, site: &mut impl WideSite, want: Want, value: Option<usize>) -> Spot<i32> {
        let edits = self.edit_table().map(|table| (&**table, table.list_at([site.x(), site.y()])));
        let (has_rules, mut carried) = (want.has_surface() && self.source.has_rules(value), Vec::new());
        let ground = self.source.at_carrying(site, want.has_surface(), &mut carried);
        let (spot, finished) = self.evaluate(site, ground, edits, if has_rules { Want::Cover } else { want });
        if has_rules { spot.with_rules(&self.source.rules_at(site, finished, &carried, value)) } else { spot }
    }

    /// Takes the source's ground through erosion, then edits, and last the rivers and lakes. `edits`
    /// is the edit table, with the numbers of all its pieces that may reach the site.
    ///
    /// With [`Want::Cover`] it also gives what a recipe's surface rules read. It does not apply those.
    #[inline(always)]
    pub fn evaluate<L: Lane>(
        &self,
        site: &mut impl Site<L>,
        Ground { terrain, regional }: Ground<L>,
        edits: Option<(&EditTable, &[i32])>,
        want: Want,
    ) -> (Spot<L>, Finished<L>) {
        let (with_surface, config) = (want.has_surface(), &self.source.config);
        let (mut ground, lookup) = self.eroded(site, terrain, with_surface);
        let zero = ground.height.splat(0);
        let shaping = match edits {
            Some((table, list)) => {
                outlined!(zero, Shaping::of(table, list, site.x(), site.y(), ground.height, with_surface))
            }
            None => None,
        };
        let mut pad = zero;
        if let Some(shaping) = &shaping {
            shaping.reshape(&mut ground, with_surface);
            pad = shaping.pad;
        }
        let unflooded = ground.height;
        let water = match &lookup {
            Some(lookup) => outlined!(zero, lookup.flood(site, &mut ground, &config.scale, pad)),
            None => Water::sea_alone(ground.height),
        };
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
                spot.cover = outlined!(zero, cover(site, &ground, &climate, &waterside));
                (finished.cover, finished.steepness) = (spot.cover, waterside.steepness(&ground));
            }
            if let Some(shaping) = &shaping {
                spot.surface = shaping.mark(spot.surface, ground.inland);
                if want == Want::Cover {
                    finished.cleared = shaping.clearing(ground.inland);
                    spot.cover = cleared(spot.cover, finished.cleared);
                }
            }
            spot.surface = water.mark(spot.surface);
        }
        (spot, Finished { surface: spot.surface, ..finished })
    }
}
