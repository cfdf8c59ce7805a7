//! The constants of one frame, which all of the landscape's shaders read.

use glam::{DVec3, Mat4, Vec3, Vec4};
use isoterra_core::Position;
use isoterra_play::ecosystem::layout;

use crate::{
    atmosphere::Daylight,
    culling::horizon,
    scene::{Quality, Scene, Shading, Target, metres_per_view_metre},
    tiles::{STEPS_PER_METRE, bounds::clearance, island_reach, lod::REACH, units::life_size},
};

/// Waves and wind repeat after this many seconds, so time stays precise as a float.
const WAVE_PERIOD: f64 = 8192.0;
/// Patterns repeat within this many metres near the eye, and within the second figure far from it.
const WRAP: f64 = 1024.0;
const WIDE_WRAP: f64 = 32_768.0;
/// The width of the pattern of clouds in metres, and their speed to the east, which takes them across it in a whole period.
pub const CLOUD_PERIOD: f64 = 32_768.0;
const CLOUD_SPEED: f64 = 8.0;
/// The shadows of clouds fade out between these heights of the eye, from which the clouds themselves are out of sight.
const CLOUD_SHADOWS_END: [f64; 2] = [2500.0, 6000.0];
/// The widths of the patterns of fallen leaves and of crowns, in the objects' metres.
const PATTERN_WIDTHS: [f64; 2] = [2.0, 256.0];
const HAZE_PER_METRE: [f32; 2] = [1.0 / 44_000.0, 1.0 / 26_000.0];
/// The colour of the land as a whole, which lights what faces it.
const LAND_ALBEDO: Vec3 = Vec3::new(0.19, 0.175, 0.11);
const DUST_ALBEDO: Vec3 = Vec3::splat(0.14);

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
    /// 1 at the lowest quality.
    pub is_plain: u32,
    pub debug: u32,
    /// The length of one of the objects' metres, which differs from ours at other extents.
    pub object_scale: f32,
    /// The distances to which meshes, impostors, and grass are drawn.
    pub ranges: Vec3,
    /// 1 if trees are drawn, so that the ground stands in for the distant ones.
    pub canopy: f32,
    /// The centre of each shadow map, and 1 over its width, or 0 if there are no shadows.
    pub cascades: [Vec4; 3],
    /// The level direction to the right of the sun, which with the next and the sun's own make a shadow map's axes.
    pub sun_right: Vec3,
    /// How many patches of ground there are.
    pub patches: u32,
    pub sun_up: Vec3,
    /// 1 if any patch is irregular.
    pub has_skirts: u32,
    /// The light from the sky and the land on an upright surface, and how much more a level one gets.
    pub ambient: Vec3,
    /// From 0 to 1, how strong the shadows of clouds are.
    pub cloud_shadows: f32,
    pub ambient_up: Vec3,
    padding: u32,
    /// The contact map's centre east and south, 1 over its width, and 1 if there is one.
    pub contact: Vec4,
    /// The view's level direction, and how far to each side the horizon is traced, at 1 ahead. That is 0 if it is not.
    pub horizon: Vec4,
    /// The centre, east and south, of a square that tiles cover, and its half width.
    pub tiled: Vec4,
    /// The eye's position modulo [`WIDE_WRAP`].
    pub widely_wrapped: [f32; 2],
    /// Where the eye is in the pattern of clouds.
    pub cloud_offset: [f32; 2],
    /// 1 over the width and the height of the picture, and of its reflections.
    pub pixel_size: [f32; 2],
    pub mirror_size: [f32; 2],
    /// The logarithms of the widths of the patterns of fallen leaves and of crowns. They are whole, to survive wrapping.
    pub pattern_scale: [f32; 2],
    /// The density at sea level of the air and of the mist that lies low in it, per metre. Both are 0 without air.
    pub haze: [f32; 2],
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
    last_padding: u32,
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

    pub fn is_mirrored(&self) -> bool {
        let [right, up, ahead] = [0, 1, 3].map(|row| self.matrix.row(row).truncate());
        right.cross(up).dot(ahead) > 0.0
    }
}

impl Frame {
    /// A frame with no patches, shadow maps or reflections.
    pub fn new(scene: &Scene<'_>, lens: &Lens, daylight: &Daylight, picture: &wgpu::Texture) -> Self {
        let Lens { matrix, eye, origin, .. } = *lens;
        let ([sun_right, sun_up, sun], is_plain) =
            (scene.sun.axes().map(|axis| axis.as_vec3()), scene.quality == Quality::Low);
        let land = if scene.has_air() { LAND_ALBEDO } else { DUST_ALBEDO };
        let from_land = land * (daylight.sunlight * sun.y + daylight.skylight);
        let wrapped = |period: f64| {
            [eye.x, eye.z].map(|metres| ((metres + 0.5 * period).rem_euclid(period) - 0.5 * period) as f32)
        };
        let [low, high] = CLOUD_SHADOWS_END;
        let tiled =
            island_reach(&scene.world.params()).map_or(DVec3::Z * REACH, |reach| DVec3::new(-eye.x, -eye.z, reach));
        Self {
            view_projection: matrix.to_cols_array(),
            inverse: matrix.as_dmat4().inverse().as_mat4().to_cols_array(),
            eye: (eye - DVec3::new(origin.x.into(), 0.0, origin.y.into()) / STEPS_PER_METRE).as_vec3(),
            clearance: lens.clearance as f32,
            sun,
            time: scene.time.rem_euclid(WAVE_PERIOD) as f32,
            sunlight: daylight.sunlight,
            pixel: (1.0 / lens.focal) as f32,
            skylight: daylight.skylight,
            reach: if island_reach(&scene.world.params()).is_none() { (1.0 / REACH) as f32 } else { 0.0 },
            wrapped: wrapped(WRAP),
            origin: [origin.x, origin.y],
            stride: scene.quality.stride(),
            is_plain: is_plain.into(),
            debug: scene.shading as u32,
            object_scale: lens.object_scale as f32,
            ranges: (scene.quality.object_ranges(lens.focal) * lens.object_scale).as_vec3(),
            canopy: u8::from(scene.scenery.trees).into(),
            sun_right,
            sun_up,
            ambient: 0.85 * daylight.skylight + 0.95 * from_land,
            ambient_up: 0.35 * daylight.skylight - 0.45 * from_land,
            haze: if scene.has_air() { HAZE_PER_METRE } else { [0.0; 2] },
            cloud_shadows: if is_plain || !scene.has_air() {
                0.0
            } else {
                ((high - eye.y) / (high - low)).clamp(0.0, 1.0) as f32
            },
            horizon: if scene.shading == Shading::Unculled { Vec4::ZERO } else { horizon(lens).extend(0.0).as_vec4() },
            // The open sea starts a little inside the tiles, so that no gap shows.
            tiled: tiled.with_z(0.98 * tiled.z).extend(0.0).as_vec4(),
            widely_wrapped: wrapped(WIDE_WRAP),
            cloud_offset: [eye.x - CLOUD_SPEED * scene.time, eye.z]
                .map(|metres| (metres / CLOUD_PERIOD).rem_euclid(1.0) as f32),
            pixel_size: [picture.width(), picture.height()].map(|side| 1.0 / side as f32),
            pattern_scale: PATTERN_WIDTHS.map(|metres| (metres * lens.object_scale).log2().round() as f32),
            foliage: scene.life.map_or(Vec4::ONE, |life| life.foliage()),
            seasons: scene.life.map_or(Vec3::ZERO, |life| life.seasons()),
            density: scene.life.map_or(1.0, |life| life.density()),
            wind: scene.life.map_or([0; 2], |life| life.ecosystem.weather().wind).map(|speed| speed as f32 / 256.0),
            life_cell: (f64::from(layout::spacing(scene.world)) / STEPS_PER_METRE) as f32,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}
