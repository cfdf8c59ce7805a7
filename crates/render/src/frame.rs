//! The constants of one frame, which all of the landscape's shaders read.

use glam::{DVec3, Mat4, Vec3, Vec4};
use isoterra_core::Position;
use isoterra_play::ecosystem::layout;

use crate::{
    atmosphere::Daylight,
    scene::{Scene, Target, metres_per_view_metre},
    tiles::{STEPS_PER_METRE, bounds::clearance, island_reach, lod::REACH, units::life_size},
};

/// Waves and wind repeat after this many seconds, so time stays precise as a float.
const WAVE_PERIOD: f64 = 8192.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    pub view_projection: [f32; 16],
    pub inverse: [f32; 16],
    /// The eye's offset from `origin`, and its height.
    pub eye: Vec3,
    /// The part of the distance for choosing detail that is the same for every vertex.
    pub clearance: f32,
    pub sun: Vec3,
    pub time: f32,
    pub sunlight: Vec3,
    /// The angle that a pixel covers.
    pub pixel: f32,
    /// The light of the whole sky on level ground.
    pub skylight: Vec3,
    /// 1 over the distance at which the haze must be complete.
    pub reach: f32,
    /// The eye's position modulo 1,024 m, for noise.
    pub wrapped: [f32; 2],
    /// Whole position steps beside the eye, which are subtracted before anything becomes a float.
    pub origin: [i32; 2],
    /// The mesh takes every `stride`-th vertex of a tile.
    pub stride: u32,
    /// Whether the target leaves the sRGB encoding to us.
    pub encode: u32,
    pub debug: u32,
    /// The length of one of the objects' metres, which differs from ours at other extents.
    pub object_scale: f32,
    /// The distances to which meshes, pictures of trees, and grass are drawn.
    pub ranges: Vec3,
    /// 1 if trees are drawn, so that the ground stands in for the distant ones.
    pub canopy: f32,
    /// The centre of each shadow map, and 1 over its width, or 0 if there are no shadows.
    pub cascades: [Vec4; 3],
    /// The rest is of a living island. What its kind of forest multiplies the leaves' colour and the trees' height by.
    pub foliage: Vec4,
    /// How much there is of spring, autumn and winter.
    pub seasons: Vec3,
    /// The share of the world's trees that can stand.
    pub density: f32,
    /// East and south, where 1 is a fresh breeze.
    pub wind: [f32; 2],
    /// The width of one of its cells.
    pub life_cell: f32,
    padding: u32,
}

/// A scene's camera in metres at the default extent, in which views work.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub matrix: Mat4,
    /// The pixels that one radian covers in the middle of the picture.
    pub focal: f64,
    pub eye: DVec3,
    /// About how far the eye is from the ground.
    pub clearance: f64,
    /// Whole position steps beside the eye.
    pub origin: Position,
    /// The length of one of the objects' metres.
    pub object_scale: f64,
}

impl Lens {
    pub fn new(Scene { world, camera, .. }: &Scene<'_>, target: &Target<'_>) -> Self {
        let scale = metres_per_view_metre(world);
        let matrix = Mat4::from_cols_array_2d(&camera.view_projection) * Mat4::from_scale(Vec3::splat(scale as f32));
        let zoom = matrix.row(1).truncate().length() / matrix.row(3).truncate().length();
        let eye = DVec3::from(camera.eye) / scale;
        Self {
            matrix,
            focal: f64::from(zoom) * f64::from(target.colour.texture().height()) / 2.0,
            eye,
            clearance: clearance(world, eye.to_array()),
            origin: Position { x: (eye.x * STEPS_PER_METRE) as i32, y: (eye.z * STEPS_PER_METRE) as i32 },
            object_scale: life_size(world),
        }
    }
}

impl Frame {
    /// A frame with no shadow maps, for a target of the given format.
    pub fn new(scene: &Scene<'_>, lens: &Lens, daylight: &Daylight, format: wgpu::TextureFormat) -> Self {
        let Lens { matrix, eye, origin, .. } = *lens;
        Self {
            view_projection: matrix.to_cols_array(),
            inverse: matrix.as_dmat4().inverse().as_mat4().to_cols_array(),
            eye: (eye - DVec3::new(origin.x.into(), 0.0, origin.y.into()) / STEPS_PER_METRE).as_vec3(),
            clearance: lens.clearance as f32,
            sun: scene.sun.direction(),
            time: scene.time.rem_euclid(WAVE_PERIOD) as f32,
            sunlight: daylight.sunlight,
            pixel: (1.0 / lens.focal) as f32,
            skylight: daylight.skylight,
            reach: if island_reach(&scene.world.params()).is_none() { (1.0 / REACH) as f32 } else { 0.0 },
            wrapped: [eye.x, eye.z].map(|metres| ((metres + 512.0).rem_euclid(1024.0) - 512.0) as f32),
            origin: [origin.x, origin.y],
            stride: scene.quality.stride(),
            encode: (!takes_linear(format)).into(),
            debug: scene.shading as u32,
            object_scale: lens.object_scale as f32,
            ranges: (scene.quality.object_ranges(lens.focal) * lens.object_scale).as_vec3(),
            canopy: u8::from(scene.scenery.trees).into(),
            cascades: [Vec4::ZERO; 3],
            foliage: scene.life.map_or(Vec4::ONE, |life| life.foliage()),
            seasons: scene.life.map_or(Vec3::ZERO, |life| life.seasons()),
            density: scene.life.map_or(1.0, |life| life.density()),
            wind: scene.life.map_or([0; 2], |life| life.ecosystem.weather().wind).map(|speed| speed as f32 / 256.0),
            life_cell: (f64::from(layout::spacing(scene.world)) / STEPS_PER_METRE) as f32,
            padding: 0,
        }
    }
}

/// Whether a target encodes sRGB itself, or holds floats, which by convention are linear.
fn takes_linear(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
