//! What a world's ground comes from, before its erosion and its edits: the presets' generator, or a recipe.

use std::sync::Arc;

use super::{
    definition::Definition,
    layer::{Layer, WADING_MILLIMETRES},
    starts::Start,
    units::{HEIGHT_STEPS_PER_STEP, Position},
};
use crate::{
    Cpu, Params, Recipe,
    fold::{
        blend::SIDES,
        isometry::Isometry,
        sector::{Fold, Folded},
    },
    math::{fixed::ONE, lane::Lane},
    recipe::{
        graph::Finished,
        program::{
            OUTPUTS, Program,
            bound::{Bound, Given},
        },
        settings::Setting,
        syntax::literal::METRE,
    },
    simd::{recipe::point::outputs_at, survey::coast_levels},
    surface::climate::Climate,
    terrain::{
        config::TerrainConfig,
        height::{Terrain, ground, length},
        setup::{sea_level, survey_lines},
        site::WideSite,
    },
    water::drainage::solver::FlowSolver,
};

/// A recipe's canyons are meant, however narrow they are.
const ANY_DIP: i32 = 1 << 28;

#[derive(Clone, Debug)]
pub struct Source {
    /// Beside a recipe, it has the noises of later stages, and the generator of `island`.
    pub config: TerrainConfig,
    pub recipe: Option<Arc<Bound>>,
    /// Those of its recipe, without their images.
    pub starts: Vec<Start>,
}

/// The ground at a site, and the climate of its region if a recipe gives that.
#[derive(Clone, Copy, Debug)]
pub struct Ground<L> {
    pub terrain: Terrain<L>,
    pub(crate) regional: Option<Climate<L>>,
}

impl<L: Lane> Ground<L> {
    #[inline(always)]
    pub fn of_generator(terrain: Terrain<L>) -> Self {
        Self { terrain, regional: None }
    }

    #[inline(always)]
    pub fn of_recipe([height, dx, dy, moisture, temperature]: [L; OUTPUTS]) -> Self {
        let (steepness, zero) = (length(dx, dy).at_most(2 * ONE), height.splat(0));
        let terrain =
            Terrain { height, inland: height, dx, dy, steepness, unmeasured_slope: zero, ridge: zero, wetness: zero };
        Self { terrain, regional: Some(Climate { moisture, temperature }) }
    }
}

impl Source {
    pub fn new(definition: &Definition) -> Self {
        let (seed, params) = (definition.seed().0, definition.params());
        let mut source = match definition.recipe() {
            Some(recipe) => Self::of_recipe(seed, &params, recipe),
            None => Self { config: TerrainConfig::new(seed, &params, coast_levels), recipe: None, starts: Vec::new() },
        };
        let steps = i64::from(Position::ISLAND_STEPS) * i64::from(HEIGHT_STEPS_PER_STEP);
        source.config.wading = (WADING_MILLIMETRES * steps / (1000 * i64::from(params.object_extent()))) as i32;
        source
    }

    fn of_recipe(seed: u32, params: &Params, recipe: &Recipe) -> Self {
        let datum = (Setting::Datum, params.datum());
        let mut bound = recipe.bind(seed, &[datum]);
        let config = TerrainConfig::new(seed, &bound.island().unwrap_or_default(), coast_levels);
        let fold = Fold { salt: config.octaves[0].seed, ..params.fold() };
        let config = TerrainConfig { scale: params.height_scale(), fold, deepest_dip: ANY_DIP, ..config };
        if let land @ 1.. = recipe.setting(Setting::Land) {
            // The sea's level is found among the heights as the recipe gives them, whatever `heights` is.
            let unbounded = recipe.bind(seed, &[(Setting::Low, -50_000 * METRE), (Setting::High, 50_000 * METRE)]);
            let lines = survey_lines(params.width());
            let mut heights = vec![0; lines.len().pow(2)];
            let unbounded = Self { config, recipe: Some(unbounded.into()), starts: Vec::new() };
            Cpu::new().solver().heights(&unbounded, &lines, &lines, &mut heights);
            bound = recipe.bind(seed, &[datum, (Setting::Sea, sea_level(&mut heights, land as u32).0)]);
        }
        let source = Self { config, recipe: Some(bound.into()), starts: Vec::new() };
        Self { starts: Start::all(&source, params), ..source }
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        Some(&self.recipe.as_ref()?.program)
    }

    /// Moves a site into the sector.
    pub fn fold<S: WideSite>(&self, site: &mut S) -> Folded {
        let at = [site.x(), site.y()];
        if self.config.fold.is_none() {
            return Folded { at, copy: 0, isometry: Isometry::default() };
        }
        let folded = self.config.fold.fold(at);
        site.move_to(folded.at);
        folded
    }

    /// The ground at one position, whose site it folds. Only its height can be relied on unless `with_surface`.
    pub fn at<S: WideSite>(&self, site: &mut S, with_surface: bool) -> Ground<i32> {
        self.fold(site);
        self.at_carrying(site, with_surface, None, &mut Vec::new())
    }

    /// What its recipe is given at a site.
    pub(crate) fn given<S: WideSite>(&self, site: &mut S) -> Given {
        let island = self.program().is_some_and(|program| program.has_island()).then(|| ground(&self.config, site));
        let [height, dx, dy] = island.map_or([0; 3], |island| [island.height, island.dx, island.dy]);
        [site.x(), site.y(), height, dx, dy]
    }

    /// [`Source::at`] in the sector. It leaves in `carried` what [`Source::rules_at`] needs, from the neighbour of some
    /// index if that one is `ruling`.
    pub(super) fn at_carrying<S: WideSite>(
        &self,
        site: &mut S,
        with_surface: bool,
        ruling: Option<usize>,
        carried: &mut Vec<i32>,
    ) -> Ground<i32> {
        let Some(recipe) = &self.recipe else { return Ground::of_generator(ground(&self.config, site)) };
        let (fold, at) = (&self.config.fold, [site.x(), site.y()]);
        let mut outputs = |site: &mut S, side: Option<usize>| {
            let given = self.given(site);
            let Some(level) = site.level() else { return recipe.reference(given) };
            let mut words = outputs_at(level, recipe.tape(with_surface), &given);
            let outputs = std::array::from_fn(|_| words.next().unwrap_or(0));
            carried.extend(words.filter(|_| side == ruling));
            outputs
        };
        let own = outputs(site, None);
        let mut sums = own;
        for side in fold.neighbours(at) {
            site.move_to(fold.across(SIDES[side]).apply(at));
            let shares = fold.shares(SIDES[side], [&fold.line(0, at[0]), &fold.line(1, at[1])]);
            fold.blend_outputs(&mut sums, [own, outputs(site, Some(side))], shares);
        }
        site.move_to(at);
        Ground::of_recipe(sums)
    }

    /// Whether its recipe has a look of its own, or else the `value` of its surface rules that is asked for.
    pub fn has_rules(&self, value: Option<usize>) -> bool {
        self.recipe.as_ref().is_some_and(|recipe| !recipe.surface_words(value).is_empty())
    }

    /// The index of a layer among the values of the surface rules, if it is one of them. One that the recipe lacks is past them all.
    pub fn value_of(&self, layer: Layer) -> Option<usize> {
        let Layer::Mask(index) = layer else { return None };
        let count = self.program().map_or(0, |program| program.surface.layers.len());
        Some(if usize::from(index) < count { index.into() } else { usize::from(u8::MAX) })
    }

    /// The results of those rules at one position.
    pub(super) fn rules_at<S: WideSite>(
        &self,
        site: &mut S,
        finished: Finished<i32>,
        carried: &[i32],
        value: Option<usize>,
    ) -> Vec<i32> {
        let recipe = self.recipe.as_ref().expect("only a recipe has rules");
        if let Some((level, tape)) = site.level().zip(recipe.surface_tape(value)) {
            return outputs_at(level, tape, &[&[site.x(), site.y()], &finished.into_array()[..], carried].concat())
                .collect();
        }
        let words = recipe.words_at(self.given(site), Some(finished));
        recipe.surface_words(value).iter().map(|word| words[*word as usize]).collect()
    }
}
