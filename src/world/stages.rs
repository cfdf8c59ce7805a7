//! The one function that puts a world's stages together, for the reference and the CPU backend.
//!
//! `shaders/water/stages.wgsl` is its twin. A new stage goes here and there, and nowhere else.

use std::sync::{Arc, OnceLock};

use super::change::Change;
use crate::{
    generator::{
        climate::{climate, surface},
        cover::{Waterside, cover},
        recipe::Recipe,
        site::Site,
        terrain::ground,
    },
    math::lane::Lane,
    simd::twin::Twin,
    water::{channel::Water, ground::Lookup, table::NO_TABLE},
    watershed::{
        plan::Plan,
        prepare::{Watershed, prepare_now},
    },
};

/// What is worked out beside the ground and the water. The numbers are those of `ISO_WANT_…` in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Nothing = 0,
    /// The packed surface of a [`Sample`](crate::Sample).
    Surface = 1,
    /// The value of the `flow` layer.
    Flow = 2,
    /// The packed surface, and the cover beside it.
    Cover = 3,
}

/// All that is known of a position. Its fields have the order of `IsoSpot` in WGSL.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot<L> {
    pub height: L,
    /// What was asked for with a [`Want`].
    pub wanted: L,
    /// These two are those of [`Water`].
    pub depth: L,
    pub course: L,
    /// The packed result of [`cover`], if it was asked for.
    pub cover: L,
}

/// What a world's samples are worked out from. Clones of a world share it.
#[derive(Clone, Debug)]
pub(crate) struct Stages {
    pub recipe: Recipe,
    /// How the ground is eroded and drained, if it is.
    pub plan: Option<Plan>,
    /// What the plan gives, once it has been worked out.
    pub watershed: OnceLock<Arc<Watershed>>,
    /// What has been done to the eroded ground, in order.
    pub changes: Vec<Change>,
}

impl Stages {
    /// The plan, if it has not been worked out yet.
    pub fn pending(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.watershed.get().is_none())
    }

    /// The watershed, if there is a plan. The first call works it out, and others wait for that one.
    ///
    /// It uses no other thread, so a pool whose threads all wait here cannot deadlock.
    #[inline(always)]
    pub fn watershed(&self) -> Option<&Arc<Watershed>> {
        let plan = self.plan.as_ref()?;
        Some(self.watershed.get_or_init(|| prepare_now(Twin::default(), &self.recipe, plan).into()))
    }

    pub fn table(&self) -> &[i32] {
        self.watershed().map_or(&NO_TABLE, |watershed| &watershed.table)
    }

    /// The generator, then erosion, then changes, and last the rivers and lakes.
    #[inline(always)]
    pub fn evaluate<L: Lane>(&self, site: &mut impl Site<L>, want: Want) -> Spot<L> {
        let mut ground = ground(&self.recipe, site);
        let mut lookup = match self.watershed() {
            Some(watershed) => Lookup::new(&watershed.table, site),
            None => None,
        };
        if let Some(lookup) = &mut lookup {
            lookup.erode(site, &mut ground, matches!(want, Want::Surface | Want::Cover));
        }
        for change in &self.changes {
            ground.height = change.apply(site.x(), site.y(), ground.height);
        }
        let unflooded = ground.height;
        let water = match &lookup {
            Some(lookup) => lookup.flood(site, &mut ground),
            None => Water::sea_alone(ground.height),
        };
        let zero = ground.height.splat(0);
        let flow = match (want, &lookup) {
            (Want::Flow | Want::Cover, Some(lookup)) => lookup.flow(),
            (Want::Flow | Want::Cover, None) | (Want::Nothing | Want::Surface, _) => zero,
        };
        let mut spot =
            Spot { height: ground.height, wanted: flow, depth: water.depth, course: water.course, cover: zero };
        if matches!(want, Want::Surface | Want::Cover) {
            let climate = climate(&self.recipe, site, &ground);
            spot.wanted = water.mark(surface(&ground, &climate));
            if want == Want::Cover {
                let waterside = Waterside { flow, depth: water.depth, reshaped: ground.height - unflooded };
                spot.cover = cover(site, &ground, &climate, &waterside);
            }
        }
        spot
    }
}
