//! `isoterra render`

use std::path::PathBuf;

use glam::DVec2;
use isoterra_core::input::names::by_name;
use isoterra_formats::{
    pending::{Pending, check_paths},
    png::{Pixels, encode},
};
use isoterra_render::{
    Camera, Living, Offscreen, Quality, Renderer, Scene, Scenery, Shading, Sun, graphics::Graphics,
    scene::metres_per_view_metre,
};

use super::{
    failure::Failure,
    images::refuse_input,
    life,
    options::{Size, WorldFlags, degrees, list, metres, warn, world_flags},
    output::{print, say},
};
use crate::{
    Backend, BackendChoice, Gpu, GpuError, World,
    viewer::{
        home::{Framing, home},
        rig::{Rig, Stance},
    },
};

const EXAMPLES: &str = "\
Examples:
  isoterra render -o island.png --seed 7
  isoterra render -o dusk.png --at 3000,1500 --distance 4000 --heading 60 --pitch -12 --sun 280,6
  isoterra render -o ground.png --at -1428,-4931 --above 1.7 --pitch 2";

/// Four samples a pixel, of colour and depth, take 36 bytes. Past this they are left out.
const ANTIALIASED_PIXELS: u32 = 4096 * 4096;

const HIDEABLE: [&str; 4] = ["trees", "shrubs", "rocks", "grass"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = picture_size)]
    size: Size,
    /// The place to look at, in metres east and south of the centre [default: 0,0, or the land of a very wide world]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = list::<2>(metres))]
    at: Option<[f64; 2]>,
    /// How far from that place the eye is [default: far enough to see the island]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, value_parser = metres)]
    distance: Option<f64>,
    /// Stand this far above that place, and look out from it
    #[arg(long, value_name = "METRES", conflicts_with = "distance", allow_negative_numbers = true, value_parser = metres)]
    above: Option<f64>,
    /// The way to look, clockwise from north
    #[arg(long, value_name = "DEGREES", default_value_t = Rig::default().heading, allow_negative_numbers = true, value_parser = degrees)]
    heading: f64,
    /// How far above the horizon to look [default: -31, or 0 with --above]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees)]
    pitch: Option<f64>,
    /// The sun's heading and its height above the horizon, in degrees [default: 252,27]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", allow_hyphen_values = true, value_parser = list::<2>(degrees))]
    sun: Option<[f64; 2]>,
    /// low, medium or high
    #[arg(long, default_value = "high")]
    quality: Quality,
    /// Colour the ground by its level of detail
    #[arg(long)]
    levels: bool,
    /// Leave some of these out: trees, shrubs, rocks, grass
    #[arg(long, value_name = "WHAT,…", value_delimiter = ',', value_parser = |text: &str| by_name("thing to hide", text, HIDEABLE.into_iter(), |name| name))]
    hide: Vec<&'static str>,
    /// Draw the living island of a save, as it was saved. Without --sun, its own hour lights it
    #[arg(long, value_name = "FILE", conflicts_with_all = world_flags())]
    life: Option<PathBuf>,
    #[command(flatten)]
    world: WorldFlags,
}

fn within(flag: &str, value: f64, low: f64, high: f64) -> Result<f64, Failure> {
    if (low..=high).contains(&value) {
        Ok(value)
    } else {
        Err(Failure::bad(format_args!("{flag} must be from {low} to {high}, not {value}")))
    }
}

impl Arguments {
    fn camera(&self, world: &World, aspect: f64) -> Result<Camera, Failure> {
        let (scale, home) = (metres_per_view_metre(world), home([world], Framing::Landscape(aspect)));
        let [east, south] = self.at.unwrap_or((home.focus * scale).into());
        world.position(east, south)?;
        let mut rig = Rig { focus: DVec2::new(east, south) / scale, heading: self.heading, ..home };
        rig.pitch =
            within("--pitch", self.pitch.unwrap_or(if self.above.is_some() { 0.0 } else { rig.pitch }), -90.0, 90.0)?;
        if let Some(above) = self.above {
            let eye = Camera::eye_above(world, east, south, within("--above", above, 0.0, 50_000.0 * scale)?);
            rig.stance = Stance::Flight(glam::DVec3::from(eye) / scale);
            // The least height grows with the extent.
            let raised = rig.eye(world, aspect).y * scale - eye[1];
            if raised > 1.0 {
                say(format_args!("note: the eye must keep clear of the ground, so it is {:.1} m up", above + raised));
            }
        }
        if let Some(distance) = self.distance {
            rig.span = within("--distance", distance, 0.0, 50_000.0 * scale)? / scale / Rig::distance_per_span(aspect);
        }
        Ok(rig.camera(world, aspect))
    }

    /// Opens a device and draws the picture, as RGBA.
    async fn draw(
        &self,
        adapters: &[wgpu::Adapter],
        world: &World,
        camera: Camera,
        (sun, life): (Sun, Option<Living<'_>>),
        size: [u32; 2],
    ) -> Result<Vec<u8>, GpuError> {
        let options = self.world.backend.options();
        let mut graphics = Graphics::open(adapters, &options, warn).await?;
        // A software driver makes tiles many times more slowly than the CPU that it runs on.
        if options.choice == BackendChoice::Auto && graphics.is_software() {
            graphics.backend = options.without_gpu();
        }
        if let Backend::Gpu(gpu) = &graphics.backend
            && let Err(error) = gpu.kernels.for_objects(world).await
        {
            if options.choice == BackendChoice::Gpu || graphics.context.fault().is_some() {
                return Err(error);
            }
            say(format_args!("warning: {error}; the CPU makes the terrain instead"));
        }
        let mut renderer = Renderer::on(&graphics.context, wgpu::TextureFormat::Rgba8Unorm);
        let antialiased = self.quality != Quality::Low && size[0] * size[1] <= ANTIALIASED_PIXELS;
        let picture = Offscreen::new(&renderer, size, antialiased);
        picture.fault().map_or(Ok(()), Err)?;
        let shading = if self.levels { Shading::Levels } else { Shading::Natural };
        let mut scene = Scene::new(world, &graphics.backend, camera);
        (scene.sun, scene.life, scene.quality, scene.shading) = (sun, life, self.quality, shading);
        let Scenery { trees, shrubs, rocks, grass, .. } = &mut scene.scenery;
        [*trees, *shrubs, *rocks, *grass] = HIDEABLE.map(|name| !self.hide.contains(&name));
        renderer.draw(&scene, &picture.picture_target());
        picture.read().await
    }
}

pub(super) const PICTURE_SIZES: &str = "a picture has 2 to 8,192 pixels a side: give N or WxH, such as 1920x1080";

/// Whether a texture can hold it.
pub(super) fn fits_a_picture(Size(width, height): &Size) -> bool {
    *width.max(height) <= Offscreen::MAX_SIDE
}

fn picture_size(text: &str) -> Result<Size, &'static str> {
    text.parse().ok().filter(fits_a_picture).ok_or(PICTURE_SIZES)
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    if !arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Failure::bad("render writes a PNG: end the name in .png"));
    }
    refuse_input(&arguments.output, arguments.world.image_files())?;
    let Size(width, height) = arguments.size;
    let held = arguments.life.as_deref().map(life::open).transpose()?;
    let living = held.as_ref().map(|held| Living::from(&held.life));
    let world = living.map_or_else(|| arguments.world.world(), |living| Ok(living.ecosystem.world().clone()))?;
    let light = match arguments.sun {
        Some([azimuth, elevation]) => {
            let sun = Sun::new(azimuth, within("the sun's elevation", elevation, 0.0, 90.0)?);
            (sun, living.map(Living::by_day))
        }
        None => (living.map_or_else(Sun::default, |living| living.sun()), living),
    };
    check_paths([arguments.output.clone()])?;

    // Placing the camera reads the ground, which the backend that was asked for is to make.
    if !world.is_prepared() {
        arguments.world.backend.open(&world)?;
    }
    let camera = arguments.camera(&world, f64::from(width) / f64::from(height))?;

    let adapters = pollster::block_on(Gpu::adapters());
    let draw = || pollster::block_on(arguments.draw(&adapters, &world, camera, light, [width, height]));
    let pixels = match draw() {
        // Only a GPU can draw, so a second device is all that `auto` can fall back to.
        Err(GpuError::Unfinished) if arguments.world.backend.choice != BackendChoice::Gpu => {
            say("warning: the GPU was lost; opening it again");
            draw()?
        }
        drawn => drawn?,
    };
    let png = encode((width, height), Pixels::Rgb, &pixels)?;
    Pending::create(&arguments.output)?.fill_with(&png)?.commit()?;
    print(arguments.output.display())
}
