//! Where a recipe's players start, and the level ground that it gives them.

use super::{
    World,
    edit::Edit,
    source::Source,
    stages::Stages,
    units::{HEIGHT_STEPS_PER_STEP, Height, Point, Position},
};
use crate::{Params, math::fixed::height_mm, recipe::program::starts::StartRule};

/// A start that is given no height is raised at least this far above the sea, or a lake.
const FREEBOARD: i32 = height_mm(2_000);

/// One `start` of a recipe. Its lengths are position steps.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub at: Position,
    radius: u32,
    edge: u32,
    height: Option<Height>,
}

impl Start {
    /// Those of a source's recipe. What the seed decides cannot be refused, and is held in range.
    pub(super) fn all(source: &Source, params: &Params) -> Vec<Self> {
        let Some(recipe) = &source.recipe else { return Vec::new() };
        let (word, config) = (|word: u32| recipe.words[word as usize], &source.config);
        let reach = params.width().map_or(Position::LIMIT, |width| width as i32 / 2);
        let start = |rule: &StartRule| {
            let [x, y] = rule.at.map(|steps| (word(steps) / HEIGHT_STEPS_PER_STEP).clamp(-reach, reach));
            let widest = if config.fold.wraps() { reach as u32 } else { *Edit::RADII.end() };
            let [radius, edge] =
                [rule.radius, rule.edge].map(|steps| widest.min((word(steps).max(0) / HEIGHT_STEPS_PER_STEP) as u32));
            let height = rule.height.map(|it| Height(config.scale.hold(word(it).saturating_sub(params.datum()))));
            let edge = edge.max(radius / 64).max(*Edit::RADII.start());
            Self { at: Position { x, y }, radius, edge, height }
        };
        recipe.program.starts.iter().filter(|rule| word(rule.when) > 0).map(start).collect()
    }
}

impl Stages {
    /// The edits that level the ground of those starts that have a radius. One that has no height takes it from the ground and
    /// the water of some `eroded` stages. Without those, it is only a mark of where the pad is.
    pub(super) fn pads(&self, eroded: Option<&Self>) -> Vec<Edit> {
        let level = |stages: &Self, at: Position| {
            let water = stages.waters_at(at).0.unwrap_or(0);
            Height(self.source.config.scale.hold(stages.eroded_height(at).max(water + FREEBOARD)))
        };
        let pad = |&Start { at, radius, edge, height }: &Start| {
            let height = height.or_else(|| Some(level(eroded?, at))).unwrap_or(Height(0));
            Edit::Flatten { at, radius, height }.with_edge(edge)
        };
        self.source.starts.iter().filter(|start| Edit::RADII.contains(&start.radius)).map(pad).collect()
    }
}

impl World {
    /// Where its recipe's players start, on the ground. Each `start` is followed by its images under the symmetry, and
    /// none is given twice.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Recipe, Seed, World};
    ///
    /// let arena = World::from_recipe(Seed(7), &Recipe::built_in("arena")?.with([("symmetry", "turn4")])?)?;
    /// let starts = arena.starts();
    /// assert_eq!(starts.len(), 4);
    /// assert_eq!((starts[2].position.x, starts[2].height), (-starts[0].position.x, starts[0].height));
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn starts(&self) -> Vec<Point> {
        let mut places = Vec::new();
        for image in self.stages.source.starts.iter().flat_map(|start| self.images(start.at)) {
            if !places.contains(&image) {
                places.push(image);
            }
        }
        places.into_iter().map(|position| Point { position, height: self.height(position) }).collect()
    }

    /// A position, and then the others that the world's symmetry makes of it. The ground is the same at all of them.
    pub fn images(&self, at: Position) -> Vec<Position> {
        self.stages.source.config.fold.images([at.x, at.y]).into_iter().map(Position::from).collect()
    }
}
