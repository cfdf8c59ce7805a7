//! Fills a block of any terrain layer: first its samples, strip by strip, then the layer's values.

use fearless_simd::{Level, Simd, dispatch};

use super::block::Block;
use crate::{
    edit::copies::dig_row,
    math::lane::{Arithmetic, outlined},
    recipe::{
        graph::Finished,
        program::{OUTPUTS, tape::Tape},
    },
    simd::{
        fold::{Neighbour, Part, fill_blended},
        ground::{Walk, batches},
        recipe::{self, Layout},
        rows::Rows,
        vector::{Vector, padded},
        width::{MOST_LANES, Sixteen, Width, takes_two_registers},
    },
    terrain::{config::TerrainConfig, scale::HeightScale},
    world::{
        grid::Grid,
        layer::{Layer, Neighbourhood, layer_value},
        source::{Ground, Source},
        stages::{Spot, Stages, Want},
    },
};

/// A grid's samples, as a plane for each field of a [`Spot`]. Rows are `stride` apart.
#[derive(Default)]
pub(super) struct Planes {
    heights: Vec<i32>,
    surfaces: Vec<i32>,
    flows: Vec<i32>,
    depths: Vec<i32>,
    courses: Vec<i32>,
    covers: Vec<i32>,
    /// These mean nothing unless `has_colours`.
    colours: [Vec<i32>; 3],
    has_colours: bool,
    /// A recipe's outputs after its height, which goes to `heights`, and then its carried words.
    outputs: Vec<Vec<i32>>,
    /// What only its surface rules read: the surface, the cover before them, the clearing and the steepness.
    finished: [Vec<i32>; 4],
    /// Near a seam: each sample's [`TerrainConfig::ruling_side`].
    sides: Vec<i32>,
    stride: usize,
    /// In a folded world: the planes of one part's images in the sector.
    images: Option<Box<Self>>,
}

/// The planes that say where one can walk.
#[derive(Debug)]
pub struct Relief {
    pub heights: Vec<i32>,
    pub depths: Vec<i32>,
    pub surfaces: Vec<i32>,
    pub stride: usize,
}

/// Makes room in some planes, whose values are then unknown.
fn reserve<'a>(planes: impl IntoIterator<Item = &'a mut Vec<i32>>, size: usize) {
    planes.into_iter().filter(|plane| plane.len() < size).for_each(|plane| *plane = vec![0; size]);
}

impl Planes {
    /// A recipe's outputs at a vector of samples. Only the height means anything unless the surface was wanted.
    #[inline(always)]
    fn recipe_at<W: Width>(&self, width: W, at: usize, want: Want) -> Ground<Vector<W>> {
        let mut outputs = [Vector::load(width, &self.heights[at..]); OUTPUTS];
        for (output, plane) in outputs[1..].iter_mut().zip(&self.outputs).filter(|_| want.has_surface()) {
            *output = Vector::load(width, &plane[at..]);
        }
        Ground::of_recipe(outputs)
    }

    /// Runs a tape of a recipe's surface rules, which gives its look or one value.
    fn apply_rules(&mut self, level: Level, tape: &Tape, layout: Layout<'_>) {
        let Self { heights, surfaces, flows, depths, covers, colours, outputs, finished, .. } = self;
        let [surface, cover, cleared, steepness] = finished.each_ref();
        let given = Finished { height: &*heights, surface, flow: flows, depth: depths, cover, cleared, steepness };
        let given: Vec<&[i32]> =
            given.into_array().into_iter().chain(&outputs[OUTPUTS - 1..]).map(|it| &it[..]).collect();
        let [red, green, blue] = colours.each_mut().map(|plane| &mut plane[..]);
        if tape.outputs.len() == 1 {
            recipe::run(level, tape, layout, &given, &mut [red]);
        } else {
            recipe::run(level, tape, layout, &given, &mut [surfaces, covers, red, green, blue]);
        }
    }

    /// Runs the same tape across a seam, for the samples at which that side's rules hold.
    fn apply_rules_of(&mut self, level: Level, tape: &Tape, Neighbour { side, part, mut planes }: Neighbour) {
        let mut images = Self { outputs: planes.split_off(1), ..Self::default() };
        reserve(images.of_spots(), part.layout().size());
        reserve(&mut images.finished, part.layout().size());
        let (stride, sides) = (self.stride, std::mem::take(&mut self.sides));
        for (own, image) in self.finished_ground().into_iter().zip(images.finished_ground()) {
            part.for_each(stride, |at, there| image[there] = own[at]);
        }
        images.apply_rules(level, tape, part.layout());
        let ruled = if tape.outputs.len() == 1 { 6..7 } else { 4..9 };
        for (own, image) in self.of_spots()[ruled.clone()].iter_mut().zip(&images.of_spots()[ruled]) {
            part.for_each(stride, |at, there| own[at] = if sides[at] == side as i32 { image[there] } else { own[at] });
        }
        self.sides = sides;
    }

    /// The planes of a [`Spot`]'s fields. The first is the heights, and the last five are those of a look.
    fn of_spots(&mut self) -> [&mut Vec<i32>; 9] {
        let Self { heights, surfaces, flows, depths, courses, covers, colours: [red, green, blue], .. } = self;
        [heights, flows, depths, courses, surfaces, covers, red, green, blue]
    }

    /// Those that surface rules are given.
    fn finished_ground(&mut self) -> [&mut Vec<i32>; 7] {
        let Self { heights, flows, depths, finished: [surface, cover, cleared, steepness], .. } = self;
        Finished { height: heights, surface, flow: flows, depth: depths, cover, cleared, steepness }.into_array()
    }

    pub fn into_relief(self) -> Relief {
        Relief { heights: self.heights, depths: self.depths, surfaces: self.surfaces, stride: self.stride }
    }

    pub fn spots(&self, grid: &Grid) -> Vec<Spot<i32>> {
        let rows = (0..grid.height() as usize).map(|row| row * self.stride);
        let spot = |at: usize| Spot {
            height: self.heights[at],
            surface: self.surfaces[at],
            flow: self.flows[at],
            depth: self.depths[at],
            course: self.courses[at],
            cover: self.covers[at],
            colours: self.colours.each_ref().map(|plane| if self.has_colours { plane[at] } else { 0 }),
        };
        rows.flat_map(|start| start..start + grid.width() as usize).map(spot).collect()
    }
}

/// The fields of a [`Spot`] that will be read. The planes of the others may be left as they are.
#[derive(Clone, Copy)]
pub(super) enum Fields<'a> {
    Heights,
    All(Want),
    /// All of them, after this tape of a recipe's surface rules.
    Ruled(&'a Tape),
}

fn is_of_heights(layer: Layer) -> bool {
    matches!(layer, Layer::Height | Layer::Normal | Layer::Slope)
}

impl<'a> Fields<'a> {
    pub fn of(source: &'a Source, layer: Layer) -> Self {
        if is_of_heights(layer) { Self::Heights } else { Self::wanting(source, layer.want(), source.value_of(layer)) }
    }

    /// `value` is the index of a value of the surface rules, if one is wanted.
    pub fn wanting(source: &'a Source, want: Want, value: Option<usize>) -> Self {
        let recipe = source.recipe.as_ref().filter(|_| want.has_surface());
        recipe.and_then(|recipe| recipe.surface_tape(value)).map_or(Self::All(want), Self::Ruled)
    }

    fn want(self) -> Want {
        match self {
            Self::Heights => Want::Nothing,
            Self::All(want) => want,
            Self::Ruled(_) => Want::Cover,
        }
    }
}

/// Overwrites `planes`, and keeps only their allocations.
pub(super) fn generate(level: Level, stages: &Stages, grid: &Grid, fields: Fields<'_>, planes: &mut Planes) {
    let [xs, ys]: [Vec<i32>; 2] = [grid.columns, grid.rows].map(|axis| axis.positions().collect());
    let fill = |part: (Layout<'_>, u32), planes: &mut Planes| dispatch!(level, simd => walk(simd, stages, part, fields, planes));
    let whole = padded(xs.iter().copied(), MOST_LANES);
    let (fold, whole) = (&stages.source.config.fold, Layout::spaced(&whole, &ys));
    if fold.is_none() {
        return fill((whole, 0), planes);
    }
    let mut images = planes.images.take().unwrap_or_default();
    (planes.stride, planes.has_colours) = (whole.stride, matches!(fields, Fields::Ruled(_)));
    let count = match fields {
        Fields::Heights => 1,
        Fields::All(_) => 6,
        Fields::Ruled(_) => 9,
    };
    reserve(planes.of_spots().into_iter().take(count), whole.size());
    for (part, copy, isometry) in Part::all(fold, [&xs, &ys]) {
        fill((part.layout(), copy), &mut images);
        if copy > 0 && count > 1 && stages.water_settings.is_some() {
            let back = isometry.orientation.inverse();
            images.courses[..part.layout().size()].iter_mut().for_each(|course| *course = back.course(*course));
        }
        for (from, to) in images.of_spots().into_iter().zip(planes.of_spots()).take(count) {
            part.unfold(from, to, whole.stride);
        }
    }
    planes.images = Some(images);
}

/// The same for a grid in the sector, which stands for a part of some copy of that.
#[inline(always)]
fn walk<S: Simd>(simd: S, stages: &Stages, part: (Layout<'_>, u32), fields: Fields<'_>, planes: &mut Planes) {
    if const { takes_two_registers::<S>() } {
        walk_strips(Sixteen(simd), stages, part, fields, planes);
    } else {
        walk_strips(simd, stages, part, fields, planes);
    }
}

#[inline(always)]
fn walk_strips<W: Width>(
    width: W,
    stages: &Stages,
    (layout @ Layout { xs, ys, stride }, copy): (Layout<'_>, u32),
    fields: Fields<'_>,
    planes: &mut Planes,
) {
    let (config, lanes, want) = (&stages.source.config, Vector::<W>::LANES, fields.want());
    let (level, height, size) = (width.instructions().level(), ys.len(), layout.size());
    let is_ruled = matches!(fields, Fields::Ruled(_));
    (planes.stride, planes.has_colours) = (stride, is_ruled);
    let Planes { heights, surfaces, flows, depths, courses, covers, colours, outputs, finished, sides, .. } = planes;
    reserve([&mut *heights], size);
    let is_bare = matches!(fields, Fields::Heights) && stages.water_settings.is_none();
    let mut neighbours = Vec::new();
    if let Some(recipe) = &stages.source.recipe {
        let tape = recipe.tape(want.has_surface());
        outputs.resize_with(tape.outputs.len() - 1, Vec::new);
        reserve(&mut *outputs, size);
        let mut outputs: Vec<&mut [i32]> =
            std::iter::once(heights).chain(outputs).map(|plane| &mut plane[..]).collect();
        neighbours = fill_blended(level, config, (recipe, tape), layout, &mut outputs);
        if is_bare && stages.edited.is_none() {
            return;
        }
    }
    reserve([surfaces, flows, depths, courses, covers], size);
    reserve(colours.iter_mut().chain(finished).filter(|_| is_ruled), size);
    neighbours.retain(|_| is_ruled && config.fold.is_torn != 0);
    reserve([sides].into_iter().filter(|_| !neighbours.is_empty()), size);
    let rows = Rows::new(config, ys.iter().copied());
    // The pieces of edits are narrowed down to those of the grid, and then to those of each strip.
    let corners = [[xs[0], ys[0]], [xs[xs.len() - 1], ys[height - 1]]];
    let table = stages.edit_table().map(|it| (&**it, it.list_within(corners.map(|[x, y]| [x, it.row(y, copy)]))));
    let [north, south] = corners.map(|[_, y]| dig_row(&config.fold, y, copy));
    let mut in_strip = Vec::new();
    let mut walk = Walk::new(width, config, &rows);
    for column in (0..xs.len()).step_by(lanes) {
        walk.move_to(Vector::load(width, &xs[column..]));
        in_strip.clear();
        if let Some((table, in_grid)) = &table {
            let is_met = |index: &&i32| table.pieces()[**index as usize].spans(0, xs[column], xs[column + lanes - 1]);
            in_strip.extend(in_grid.iter().filter(is_met));
        }
        let edits = table.as_ref().filter(|_| !in_strip.is_empty()).map(|(table, _)| (*table, &in_strip[..]));
        let is_dug = stages.digs.meets([[xs[column], north], [xs[column + lanes - 1], south]]);
        let mut at = column;
        for batch in batches(height) {
            let is_generated = stages.source.recipe.is_none();
            if is_generated {
                walk.find_grounds(batch.clone());
            }
            if is_generated && is_bare && edits.is_none() && !is_dug {
                for ground in &walk.grounds[..batch.len()] {
                    ground.height.store(&mut planes.heights[at..]);
                    at += stride;
                }
                continue;
            }
            for (row, terrain) in batch.zip(&walk.grounds) {
                let ground =
                    if is_generated { Ground::of_generator(*terrain) } else { planes.recipe_at(width, at, want) };
                let (spot, finished) = stages.evaluate(&mut walk.strip.at(row), copy, ground, edits, want);
                spot.height.store(&mut planes.heights[at..]);
                spot.surface.store(&mut planes.surfaces[at..]);
                spot.flow.store(&mut planes.flows[at..]);
                spot.depth.store(&mut planes.depths[at..]);
                spot.course.store(&mut planes.courses[at..]);
                spot.cover.store(&mut planes.covers[at..]);
                if is_ruled {
                    let values = [finished.surface, finished.cover, finished.cleared, finished.steepness];
                    for (plane, value) in planes.finished.iter_mut().zip(values) {
                        value.store(&mut plane[at..]);
                    }
                }
                if !neighbours.is_empty() {
                    outlined!(width, config.ruling_side(&mut walk.strip.at(row))).store(&mut planes.sides[at..]);
                }
                at += stride;
            }
        }
    }
    if let Fields::Ruled(tape) = fields {
        planes.apply_rules(level, tape, layout);
        for neighbour in neighbours {
            planes.apply_rules_of(level, tape, neighbour);
        }
    }
}

#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, config: &TerrainConfig, planes: &Planes, block: &mut Block<'_>) {
    if matches!(block.layer, Layer::Height | Layer::Samples) {
        return copy_out(&config.scale, planes, block);
    }
    let (layer, border, lanes) = (block.layer, block.layer.border() as usize, Vector::<S>::LANES);
    let Planes { heights, surfaces, flows, depths, courses, covers, stride, .. } = planes;
    // Layers of the heights alone read no other plane, and the others may have no room.
    let [surfaces, flows, depths, courses, covers] =
        if is_of_heights(layer) { [heights; 5] } else { [surfaces, flows, depths, courses, covers] };
    let across = padded(block.grid.columns.reciprocals(), lanes);
    let (grid, mut line) = (block.grid, vec![0; across.len()]);
    for (row, down) in grid.rows.reciprocals().enumerate() {
        block.prefetch_below(row, 0..block.rows[row].len());
        let out = &mut block.rows[row];
        let start = (row + border) * stride + border;
        for column in (0..across.len()).step_by(lanes) {
            let centre = start + column;
            let height = Vector::load(simd, &heights[centre..]);
            let mut colours = [height.splat(0); 3];
            for (colour, plane) in colours.iter_mut().zip(&planes.colours).filter(|_| planes.has_colours) {
                *colour = Vector::load(simd, &plane[centre..]);
            }
            let neighbourhood = Neighbourhood {
                centre: Spot {
                    height,
                    surface: Vector::load(simd, &surfaces[centre..]),
                    flow: Vector::load(simd, &flows[centre..]),
                    depth: Vector::load(simd, &depths[centre..]),
                    course: Vector::load(simd, &courses[centre..]),
                    cover: Vector::load(simd, &covers[centre..]),
                    colours,
                },
                west: Vector::load(simd, &heights[centre - border..]),
                east: Vector::load(simd, &heights[centre + border..]),
                north: Vector::load(simd, &heights[centre - border * stride..]),
                south: Vector::load(simd, &heights[centre + border * stride..]),
                reciprocal_x: Vector::load(simd, &across[column..]),
                reciprocal_y: height.splat(down),
            };
            layer_value(layer, config, &neighbourhood).store(&mut line[column..]);
        }
        match layer.bytes_per_sample() {
            1 => out.iter_mut().zip(&line).for_each(|(out, value)| *out = *value as u8),
            2 => bytemuck::cast_slice_mut::<_, u16>(out)
                .iter_mut()
                .zip(&line)
                .for_each(|(out, value)| *out = *value as u16),
            _ => out.copy_from_slice(&bytemuck::cast_slice(&line)[..out.len()]),
        }
    }
}

/// Finishes `height` and `samples`, which need no formula.
#[inline(always)]
fn copy_out(scale: &HeightScale, Planes { heights, surfaces, stride, .. }: &Planes, block: &mut Block<'_>) {
    for row in 0..block.rows.len() {
        block.prefetch_below(row, 0..block.rows[row].len());
        let (out, start) = (&mut block.rows[row], row * stride);
        if block.layer == Layer::Height {
            let out = bytemuck::cast_slice_mut::<_, u16>(out);
            out.iter_mut().zip(&heights[start..]).for_each(|(out, height)| *out = scale.to_u16(*height) as u16);
        } else {
            let samples = heights[start..].iter().zip(&surfaces[start..]);
            bytemuck::cast_slice_mut::<_, [i32; 2]>(out)
                .iter_mut()
                .zip(samples)
                .for_each(|(out, (height, surface))| *out = [*height, *surface]);
        }
    }
}
