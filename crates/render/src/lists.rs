//! The lists of what to draw, which kernels fill for each frame. Each list is one indirect draw.

use std::ops::Range;

use isoterra_gpu::{
    context::Context,
    job::Job,
    meter::Pass,
    setup::{READ_WRITE, UNIFORM, buffer},
};
use wgpu::BufferUsages as Usage;

use crate::{
    ground::{CHUNK_CELLS, MOST_CHUNKS},
    lighting::CASCADES,
    objects::{
        meshlets::{MESHLET_QUADS, TUFT_QUADS},
        outline::OUTLINE_ROWS,
    },
    pipelines::Binding,
};

/// Chunks of ground, by the shader that they need. One with a shore is in a list of land and in one of water.
pub const LIST_TURF: usize = 0;
pub const LIST_ROCK: usize = 1;
/// Beyond the shadow maps.
pub const LIST_FAR_TURF: usize = 2;
pub const LIST_FAR_ROCK: usize = 3;
pub const LIST_DEEP_SEA: usize = 4;
pub const LIST_SEA: usize = 5;
pub const LIST_FRESH: usize = 6;
/// Edges of chunks that may not meet their neighbours.
pub const LIST_SKIRTS: usize = 7;
pub const LIST_SPRAY: usize = 8;
/// These three make the reflections, and have no triangles unless there is water in view.
pub const LIST_MIRRORED_GROUND: usize = 9;
pub const LIST_MIRRORED_TREES: usize = 10;
pub const LIST_REFLECTIONS: usize = 11;
/// Each chunk, its skirts and its spray, at fixed places. It is not drawn, but is packed into the lists of the ground.
pub const LIST_CHUNK_PARTS: usize = 12;
/// Whole meshes. They are not drawn, but are cut into the meshlets of the next two lists.
pub const LIST_MESHES: usize = 13;
pub const LIST_SOLIDS: usize = 14;
pub const LIST_LEAVES: usize = 15;
pub const LIST_TUFTS: usize = 16;
pub const LIST_IMPOSTORS: usize = 17;
/// One for each shadow map.
pub const LIST_SHADOWS: usize = 18;
pub const LISTS: usize = LIST_SHADOWS + CASCADES;

pub const PUFFS_PER_SPRAY: u32 = 4;
pub const PARTS_PER_CHUNK: u32 = 8;

/// The size of `Entry` in WGSL.
pub type Entry = [u32; 8];
/// The arguments of one indexed indirect draw: indices, instances, the first index, and two zeros.
pub(crate) type Draw = [u32; 5];

/// The entries that a list has room for. For objects that is what a closed wood needs in a view of 180°.
fn room(list: usize) -> u32 {
    match list {
        LIST_REFLECTIONS => 1,
        LIST_SPRAY | LIST_MESHES => 8192,
        LIST_TURF..=LIST_SKIRTS | LIST_MIRRORED_GROUND => MOST_CHUNKS,
        LIST_CHUNK_PARTS => PARTS_PER_CHUNK * MOST_CHUNKS,
        LIST_TUFTS | LIST_SOLIDS | LIST_LEAVES => 32_768,
        LIST_IMPOSTORS => 229_376,
        _ if list == LISTS - 1 => 131_072,
        _ => 24_576,
    }
}

/// Where a list is in the buffer, counted in entries.
pub(crate) fn span(list: usize) -> Range<u32> {
    let start = (0..list).map(room).sum();
    start..start + room(list)
}

fn quads(count: u32, step: u32) -> Vec<u16> {
    (0..count).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| (step * quad + corner) as u16)).collect()
}

/// The triangles of one of a list's entries, when the ground's mesh takes every `stride`-th vertex.
fn indices(list: usize, stride: u32) -> Vec<u16> {
    // Vertices are numbered with no gaps, since some phones shade all between the least and the greatest index.
    let cells = CHUNK_CELLS / stride;
    let vertex = |x: u32, y: u32| (x + y * (cells + 1)) as u16;
    let steps = || (0..cells).map(|from| (from, from + 1));
    // The diagonal runs the way that odd vertices slide, so a morphed mesh is the parent's.
    let cell = |(left, right), (top, bottom)| {
        let (first, last) = (vertex(left, top), vertex(right, bottom));
        [first, vertex(left, bottom), last, first, last, vertex(right, top)]
    };
    match list {
        LIST_TURF..=LIST_FRESH | LIST_MIRRORED_GROUND => {
            steps().flat_map(|rows| steps().flat_map(move |columns| cell(columns, rows))).collect()
        }
        LIST_SKIRTS => steps().flat_map(|along| cell(along, (0, 1))).collect(),
        LIST_SPRAY => quads(PUFFS_PER_SPRAY, 4),
        LIST_REFLECTIONS => vec![0, 1, 2],
        LIST_CHUNK_PARTS | LIST_MESHES => Vec::new(),
        LIST_SOLIDS | LIST_LEAVES => quads(MESHLET_QUADS as u32, 4),
        LIST_TUFTS => quads(TUFT_QUADS as u32, 4),
        // An impostor's outline has two corners in each row.
        _ => quads(OUTLINE_ROWS as u32 - 1, 2),
    }
}

pub(crate) struct Lists {
    pub entries: wgpu::Buffer,
    pub draws: wgpu::Buffer,
    spans: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The stride that the indices are for, and each list's empty draw.
    empty: Option<(u32, [Draw; LISTS])>,
}

impl Lists {
    pub fn new(Context { device, .. }: &Context) -> Self {
        let bytes = u64::from(span(LISTS - 1).end) * size_of::<Entry>() as u64;
        let draws = Usage::STORAGE | Usage::INDIRECT | Usage::COPY_DST | Usage::COPY_SRC;
        let most_indices: usize = (0..LISTS).map(|list| indices(list, 1).len()).sum();
        Self {
            entries: buffer(device, "lists", bytes, Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC),
            draws: buffer(device, "draws", size_of::<[Draw; LISTS]>() as u64, draws),
            spans: buffer(device, "spans", 16 * LISTS as u64, Usage::UNIFORM | Usage::COPY_DST),
            indices: buffer(
                device,
                "indices",
                2 * most_indices.next_multiple_of(2) as u64,
                Usage::INDEX | Usage::COPY_DST,
            ),
            empty: None,
        }
    }

    /// The bindings of lists.wgsl.
    pub fn bindings(&self) -> [Binding<'_>; 3] {
        [(READ_WRITE, &self.entries), (READ_WRITE, &self.draws), (UNIFORM, &self.spans)]
            .map(|(ty, buffer)| (ty, buffer.as_entire_binding()))
    }

    /// Empties every list before a job's commands run.
    pub fn empty(&mut self, job: &Job<'_>, stride: u32) {
        self.empty.take_if(|(held, _)| *held != stride);
        let (_, draws) = self.empty.get_or_insert_with(|| {
            let (mut all, mut spans, mut draws) = (Vec::new(), Vec::new(), [[0; 5]; LISTS]);
            for (list, draw) in draws.iter_mut().enumerate() {
                let own = indices(list, stride);
                let waits_for_water = (LIST_MIRRORED_GROUND..=LIST_REFLECTIONS).contains(&list);
                *draw = [
                    if waits_for_water { 0 } else { own.len() as u32 },
                    (list == LIST_REFLECTIONS).into(),
                    all.len() as u32,
                    0,
                    0,
                ];
                spans.push([span(list).start, room(list), own.len() as u32, 0]);
                all.extend(own);
            }
            all.resize(all.len().next_multiple_of(2), 0);
            job.upload(&self.indices, 0, &all);
            job.upload(&self.spans, 0, &spans);
            (stride, draws)
        });
        job.upload(&self.draws, 0, draws);
    }

    /// Draws some lists with a pipeline, and returns the draw calls that took.
    pub fn draw(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline, lists: &[usize]) -> u32 {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for &list in lists {
            let [start, end] =
                [span(list).start, span(list).end].map(|index| u64::from(index) * size_of::<Entry>() as u64);
            pass.set_vertex_buffer(0, self.entries.slice(start..end));
            pass.draw_indexed_indirect(&self.draws, (list * size_of::<Draw>()) as u64);
        }
        lists.len() as u32
    }
}
