//! Finds what hills hide, and lists the chunks of ground that can be seen.

use glam::{DVec2, DVec3, Vec3Swizzles};
use isoterra_gpu::{
    job::{Dispatch, Job, Kernel},
    setup::{READ_ONLY, READ_WRITE, buffer},
};
use wgpu::BufferUsages as Usage;

use crate::{
    frame::Lens,
    ground::{MOST_CHUNKS, MOST_PATCHES, PatchInstance},
    lists::LIST_MIRRORED_GROUND,
    pipelines::{Binding, bound_kernels},
    tiles::{COARSEST, FINEST, lod::Patch},
};

/// The horizon is traced along this many columns across the view, through this many rings around the eye.
pub const HORIZON_COLUMNS: u32 = 256;
pub const HORIZON_RINGS: u32 = 56;
/// Crowns hide whole bins of the picture.
pub const BIN_COLUMNS: u32 = 112;
pub const BIN_ROWS: u32 = 64;
/// They are sorted into rings, of which so many take it twice as far, and the first ends this many of the objects' metres away.
pub const CROWN_RINGS: u32 = 14;
pub const CROWN_RINGS_PER_OCTAVE: f64 = 4.0;
pub const FIRST_CROWN_RING: f64 = 24.0;
/// The threads that share the packing of one of the ground's lists.
pub const COMPACTING_THREADS: u32 = 64;
/// A view that is wider than this, to each side at 1 ahead, looks down too steeply for a horizon to hide much.
const WIDEST_HORIZON: f64 = 2.0;

/// The patches of a level are indexed by their place modulo this, which is more than any view's range.
const INDEX_SIDE: i32 = 32;
const INDEX_LENGTH: usize = ((COARSEST + 1 - FINEST) as i32 * INDEX_SIDE * INDEX_SIDE) as usize;

/// The level direction of a view, and how far it reaches to each side at 1 ahead. That is 0 if it has no horizon.
pub(crate) fn horizon(lens: &Lens) -> DVec3 {
    let inverse = lens.matrix.as_dmat4().inverse();
    let ray = |x: f64, y: f64| inverse.project_point3(DVec3::new(x, y, 1.0)).xz();
    let ahead = ray(0.0, 0.0).normalize_or(DVec2::X);
    let aside = |ray: DVec2| ray.perp_dot(ahead).abs() / ray.dot(ahead).max(0.0);
    let reach = [ray(-1.0, -1.0), ray(1.0, -1.0), ray(-1.0, 1.0), ray(1.0, 1.0)].map(aside);
    let fits = reach.iter().all(|reach| *reach <= WIDEST_HORIZON);
    ahead.extend(if fits { reach.into_iter().fold(0.0, f64::max) } else { 0.0 })
}

/// For each level, 1 more than the index of each patch by its place.
fn patch_index(patches: &[Patch]) -> Vec<u32> {
    let mut index = vec![0; INDEX_LENGTH];
    for (number, Patch { tile, quadrant, .. }) in (1..).zip(patches) {
        let square = tile.child(*quadrant);
        let [column, row] = [square.column, square.row].map(|place| place.rem_euclid(INDEX_SIDE));
        index[(((tile.level - FINEST) as i32 * INDEX_SIDE + row) * INDEX_SIDE + column) as usize] = number;
    }
    index
}

/// What the kernels that cull know of a frame.
pub(crate) struct Visibility {
    patches: wgpu::Buffer,
    patch_index: wgpu::Buffer,
    occlusion: wgpu::Buffer,
}

impl Visibility {
    pub fn new(device: &wgpu::Device) -> Self {
        let storage = |label, bytes| buffer(device, label, bytes, Usage::STORAGE | Usage::COPY_DST);
        let words = HORIZON_COLUMNS * HORIZON_RINGS + BIN_COLUMNS * BIN_ROWS * (1 + CROWN_RINGS) + MOST_CHUNKS;
        Self {
            patches: storage("patches", u64::from(MOST_PATCHES) * size_of::<PatchInstance>() as u64),
            patch_index: storage("patch index", 4 * INDEX_LENGTH as u64),
            occlusion: storage("occlusion", 4 * u64::from(words)),
        }
    }

    /// The bindings of patches.wgsl and occlusion.wgsl.
    pub fn bindings(&self) -> [Binding<'_>; 3] {
        [(READ_ONLY, &self.patches), (READ_ONLY, &self.patch_index), (READ_WRITE, &self.occlusion)]
            .map(|(ty, buffer)| (ty, buffer.as_entire_binding()))
    }

    /// Starts a frame with its patches, and with nothing hidden.
    pub fn begin(&self, job: &mut Job<'_>, patches: &[Patch], instances: &[PatchInstance]) {
        job.upload(&self.patches, 0, instances);
        job.upload(&self.patch_index, 0, &patch_index(patches));
        job.encoder.clear_buffer(&self.occlusion, 0, None);
    }
}

/// The kernels of cull.wgsl and compact.wgsl.
pub(crate) struct GroundCulling {
    kernels: [Kernel; 3],
    bindings: wgpu::BindGroup,
}

impl GroundCulling {
    /// `common` are the bindings of the scene, of the [`Visibility`] and of the lists.
    pub fn new(device: &wgpu::Device, common: &[Binding<'_>], summaries: &wgpu::Buffer) -> Self {
        let bindings = [common, &[(READ_ONLY, summaries.as_entire_binding())]].concat();
        let source = isoterra_shaders::CULL.source(&[]);
        let entries = ["trace_horizon", "find_chunks", "compact_chunks"];
        let (kernels, bindings) = bound_kernels(device, &source, entries, &bindings);
        Self { kernels, bindings }
    }

    pub fn trace_horizon(&self) -> Dispatch<'_> {
        self.dispatch(0, [HORIZON_COLUMNS, 1, 1])
    }

    /// Fills the lists of the ground, of which the mirrored ground's is the last.
    pub fn list_chunks(&self, patches: u32) -> [Dispatch<'_>; 2] {
        [self.dispatch(1, [4, patches, 1]), self.dispatch(2, [COMPACTING_THREADS, LIST_MIRRORED_GROUND as u32 + 1, 1])]
    }

    fn dispatch(&self, kernel: usize, threads: [u32; 3]) -> Dispatch<'_> {
        Dispatch { kernel: &self.kernels[kernel], bindings: self.bindings.clone(), threads }
    }
}
