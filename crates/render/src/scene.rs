//! What a caller tells the renderer, and what it is told back.

use std::str::FromStr;

use glam::{DVec3, Mat4, Vec3};
use isoterra_backend::Backend;
use isoterra_core::{InputError, World, input::names::by_name};

use crate::{life::Living, tiles::bounds::ground};

/// Where the eye is and how it projects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Metres east of the centre, above the sea, and south of the centre.
    pub eye: [f64; 3],
    /// Columns of the matrix from metres *relative to the eye* (x east, y up, z south) to clip
    /// space, with reversed Z: depth 1 is near and 0 is far. Draw your own objects with it.
    pub view_projection: [[f32; 4]; 4],
}

impl Camera {
    /// The vertical field of view of [`Camera::looking`], in degrees.
    pub const FIELD_OF_VIEW: f64 = 45.0;

    /// Your own matrix. It must be a perspective one.
    pub fn new(eye: [f64; 3], view_projection: [[f32; 4]; 4]) -> Self {
        Self { eye, view_projection }
    }

    /// Looks along a compass `heading`, `pitch` above the horizon, both in degrees. `aspect` is
    /// width over height, and nothing nearer than `near` metres is drawn.
    pub fn looking(eye: [f64; 3], heading: f64, pitch: f64, aspect: f64, near: f64) -> Self {
        let view = Mat4::from_rotation_x(-radians(pitch) as f32) * Mat4::from_rotation_y(radians(heading) as f32);
        let focal = 1.0 / (Self::FIELD_OF_VIEW.to_radians() / 2.0).tan();
        let projection =
            [[focal / aspect, 0.0, 0.0, 0.0], [0.0, focal, 0.0, 0.0], [0.0, 0.0, 0.0, -1.0], [0.0, 0.0, near, 0.0]];
        let projection = Mat4::from_cols_array_2d(&projection.map(|column| column.map(|value| value as f32)));
        Self::new(eye, (projection * view).to_cols_array_2d())
    }

    /// Stands `above` metres over the ground or the water at a place.
    pub fn eye_above(world: &World, east: f64, south: f64, above: f64) -> [f64; 3] {
        let scale = metres_per_view_metre(world);
        [east, ground(world, east / scale, south / scale).max(0.0) * scale + above, south]
    }
}

/// Views work at the default extent. This turns their metres into the world's.
pub fn metres_per_view_metre(world: &World) -> f64 {
    world.metres_per_step() * super::tiles::STEPS_PER_METRE
}

/// An angle in radians, without its whole turns, which an `f32` might not hold.
fn radians(degrees: f64) -> f64 {
    (degrees % 360.0).to_radians()
}

/// The unit vector along a compass heading and a pitch in degrees: east, up and south.
pub fn direction(heading: f64, pitch: f64) -> DVec3 {
    let ((east, north), (up, level)) = (radians(heading).sin_cos(), radians(pitch).sin_cos());
    DVec3::new(east * level, up, -north * level)
}

/// Where the sun stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// Degrees clockwise from north.
    pub azimuth: f64,
    /// Degrees above the horizon. It is kept from 1 to 89.
    pub elevation: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth: 252.0, elevation: 27.0 }
    }
}

impl Sun {
    /// A sun at a compass heading and a height above the horizon, in degrees.
    pub fn new(azimuth: f64, elevation: f64) -> Self {
        Self { azimuth, elevation }
    }

    pub(super) fn direction(self) -> Vec3 {
        self.axes()[2].as_vec3()
    }

    /// The axes of a shadow map: to the right, up, and towards the sun.
    pub(super) fn axes(self) -> [DVec3; 3] {
        let towards = direction(self.azimuth, self.elevation.clamp(1.0, 89.0));
        let right = DVec3::new(towards.z, 0.0, -towards.x).normalize();
        [right, towards.cross(right), towards]
    }
}

/// How much detail to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// A coarse mesh, plain shading and sparse grass, with no reflections or shadows of trees. For phones and software drivers.
    Low,
    /// For integrated GPUs.
    #[default]
    Medium,
    /// Texels of about a pixel.
    High,
}

impl Quality {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    /// How far a level reaches in its tiles' sides, for a lens of `focal` pixels.
    pub(super) fn range(self, focal: f64) -> f64 {
        let (texel_pixels, most) = match self {
            Self::Low => (2.0, 2.4),
            Self::Medium => (1.2, 5.0),
            Self::High => (0.8, 6.5),
        };
        (focal / (128.0 * texel_pixels)).min(most)
    }

    /// How far meshes, impostors and grass are drawn, in the objects' metres, for a lens of
    /// `focal` pixels. So a smaller picture has fewer of each.
    pub(super) fn object_ranges(self, focal: f64) -> DVec3 {
        let per_pixel = match self {
            Self::Low => DVec3::new(0.021, 0.35, 0.01),
            Self::Medium => DVec3::new(0.044, 0.92, 0.026),
            Self::High => DVec3::new(0.08, 1.9, 0.048),
        };
        (per_pixel * focal).clamp(DVec3::new(14.0, 240.0, 7.0), per_pixel * 1350.0)
    }

    /// The most rows of the picture that the water reflects.
    pub(super) fn most_reflection_rows(self) -> u32 {
        match self {
            Self::Low | Self::Medium => 270,
            Self::High => 540,
        }
    }

    /// The metres between tufts of grass.
    pub(super) fn tuft_spacing(self) -> f64 {
        match self {
            Self::Low => 0.6,
            Self::Medium => 0.32,
            Self::High => 0.25,
        }
    }

    /// The mesh takes every so many of a tile's vertices.
    pub(super) fn stride(self) -> u32 {
        match self {
            Self::Low => 4,
            Self::Medium => 2,
            Self::High => 1,
        }
    }
}

impl FromStr for Quality {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("quality", text, [Self::Low, Self::Medium, Self::High].into_iter(), Self::name)
    }
}

/// What the picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// The landscape.
    #[default]
    Natural,
    /// A colour for each level of detail.
    Levels,
    /// The landscape on pure magenta, which shows any hole in the ground.
    #[doc(hidden)]
    LoudBackground,
    /// The landscape with all that hills and crowns hide, which should look the same.
    #[doc(hidden)]
    Unculled,
}

/// Which of the things on the ground are drawn. Turn off those that you draw yourself.
///
/// ```
/// # mod isoterra { pub use isoterra_render as render; }
/// let mut scenery = isoterra::render::Scenery::ALL;
/// scenery.trees = false;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scenery {
    /// Trees, and the canopy that stands in for distant ones.
    pub trees: bool,
    /// Shrubs.
    pub shrubs: bool,
    /// Boulders.
    pub rocks: bool,
    /// Grass, flowers, pebbles, undergrowth and dead wood near the eye. These are not part of the world's data.
    pub grass: bool,
}

impl Scenery {
    /// Everything, which is the default.
    pub const ALL: Self = Self { trees: true, shrubs: true, rocks: true, grass: true };
    /// Bare ground.
    pub const NONE: Self = Self { trees: false, shrubs: false, rocks: false, grass: false };
}

impl Default for Scenery {
    fn default() -> Self {
        Self::ALL
    }
}

/// One picture of a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The world to draw.
    pub world: &'a World,
    /// What generates tiles. With a GPU backend, the renderer's own device does.
    pub backend: &'a Backend,
    /// The point of view.
    pub camera: Camera,
    /// The light.
    pub sun: Sun,
    /// The amount of detail.
    pub quality: Quality,
    /// Natural, or a debug view.
    pub shading: Shading,
    /// What is drawn on the ground.
    pub scenery: Scenery,
    /// The state of a living island, which then decides what has grown. Without one, everything has.
    /// [`Living::sun`] is the sun of its hour. An `Rgba32Float` target gets no smoke, cloud or rain.
    pub life: Option<Living<'a>>,
    /// Seconds. It moves the waves, the wind and the flames, fades new tiles in, and never changes the world.
    pub time: f64,
    /// The most tiles to generate for this picture. Coarser ones stand in for the rest.
    /// `None`, the default, waits for all of them.
    pub tile_budget: Option<u32>,
}

impl<'a> Scene<'a> {
    pub(crate) fn has_air(&self) -> bool {
        self.world.recipe().is_none_or(isoterra_core::Recipe::has_air)
    }

    pub(crate) fn has_own_look(&self) -> bool {
        self.world.recipe().is_some_and(isoterra_core::Recipe::has_look)
    }

    /// A scene with the default sun and quality.
    pub fn new(world: &'a World, backend: &'a Backend, camera: Camera) -> Self {
        Self {
            world,
            backend,
            camera,
            sun: Sun::default(),
            quality: Quality::default(),
            shading: Shading::default(),
            scenery: Scenery::ALL,
            life: None,
            time: 0.0,
            tile_budget: None,
        }
    }
}

/// The textures to draw into. Both are cleared first, and kept for your own passes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target<'a> {
    /// In the format that the renderer was made for. It may be multisampled.
    pub colour: &'a wgpu::TextureView,
    /// Of the same size and sample count, in any depth format. It is cleared to 0.
    pub depth: &'a wgpu::TextureView,
    /// Where a multisampled picture is resolved to, if anywhere.
    pub resolve: Option<&'a wgpu::TextureView>,
    /// Whether depth, and colour that has been resolved, are thrown away after the draw.
    pub(crate) keeps_only_picture: bool,
}

impl<'a> Target<'a> {
    /// A target with nothing to resolve to.
    pub fn new(colour: &'a wgpu::TextureView, depth: &'a wgpu::TextureView) -> Self {
        Self { colour, depth, resolve: None, keeps_only_picture: false }
    }
}

/// What a draw did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The triangles of ground in all passes, before the GPU leaves out what is hidden. Only it knows those of what stands there: see
    /// [`Renderer::object_triangles`](super::Renderer::object_triangles).
    pub triangles: u32,
    /// The draw calls of all passes.
    pub draw_calls: u32,
    /// The tiles in view, with their ancestors.
    pub tiles_drawn: u32,
    /// The tiles generated for it.
    pub tiles_made: u32,
    /// The tiles whose shadows were worked out for it: the new ones, and those under a moved sun or
    /// in reach of changed ground.
    pub tiles_lit: u32,
    /// The tiles in the atlas, of every world.
    pub tiles_held: u32,
    /// Whether the picture is final. If not, drawing it again adds detail.
    pub settled: bool,
}

impl Stats {
    /// The figures of a frame in which nothing has been drawn, and nothing is missing.
    #[doc(hidden)]
    pub const NOTHING: Self =
        Self { triangles: 0, draw_calls: 0, tiles_drawn: 0, tiles_made: 0, tiles_lit: 0, tiles_held: 0, settled: true };

    /// Adds up the figures of two draws that make one frame.
    #[doc(hidden)]
    pub fn and(self, other: Self) -> Self {
        Self {
            triangles: self.triangles + other.triangles,
            draw_calls: self.draw_calls + other.draw_calls,
            tiles_drawn: self.tiles_drawn + other.tiles_drawn,
            tiles_made: self.tiles_made + other.tiles_made,
            tiles_lit: self.tiles_lit + other.tiles_lit,
            tiles_held: self.tiles_held.max(other.tiles_held),
            settled: self.settled && other.settled,
        }
    }
}
