//! Walks on an isoterra island in Bevy, while its chunks and their trees stream in around the walker.
//!
//! `cargo run --release -- [SEED OR SHARE CODE]`. W and S walk, and A and D turn.

mod chunks;
mod models;

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use isoterra::{Code, Ground, Preset, Stride, Walker};

const SKY: Color = Color::srgb(0.66, 0.78, 0.9);
const DEGREES_PER_SECOND: f32 = 90.0;

/// The walker moves in whole steps, the same on every machine, and the camera glides between them.
#[derive(Resource)]
struct Player {
    walker: Walker,
    last_eye: Vec3,
    /// Degrees clockwise from north.
    heading: f32,
}

/// Bevy's x is east, y up and z south.
fn translation(world: &isoterra::World, point: isoterra::Point) -> Vec3 {
    let [east, south, up] = world.point_metres(point).map(|metres| metres as f32);
    Vec3::new(east, up, south)
}

fn eye(walker: &Walker) -> Vec3 {
    translation(walker.ground().world(), walker.eye())
}

fn main() -> Result {
    let seed = std::env::args().nth(1).unwrap_or("11".into());
    let world = isoterra::World::from(Code::from_seed_or_code(&seed, Preset::Wild)?);
    let walker = Walker::new(&Ground::for_walkers(&world), world.spawn().ok_or("this world has no land")?)?;
    App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { color: SKY, brightness: 1300.0, ..default() })
        .insert_resource(Time::<Fixed>::from_hz(Walker::STEPS_PER_SECOND.into()))
        .insert_resource(Player { last_eye: eye(&walker), walker, heading: 0.0 })
        .init_resource::<models::Models>()
        .add_systems(Startup, add_camera_and_sun)
        .add_systems(FixedUpdate, step)
        .add_systems(Update, (look, chunks::request, chunks::receive))
        .run();
    Ok(())
}

fn add_camera_and_sun(mut commands: Commands) {
    let falloff = FogFalloff::Linear { start: 0.2 * chunks::REACH, end: chunks::REACH };
    commands.spawn((Camera3d::default(), Tonemapping::None, DistanceFog { color: SKY, falloff, ..default() }));
    commands.spawn((
        DirectionalLight { illuminance: 3500.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(Vec3::new(0.7, -0.7, -0.3), Vec3::Y),
    ));
    // Light from the ground, without which a wood's roof has no shape.
    commands.spawn((
        DirectionalLight { illuminance: 900.0, ..default() },
        Transform::default().looking_to(Vec3::new(-0.6, 0.6, -0.4), Vec3::Y),
    ));
}

fn step(keys: Res<ButtonInput<KeyCode>>, mut player: ResMut<Player>) -> Result {
    let heading = player.heading.round() as i32;
    let stride = match (keys.pressed(KeyCode::KeyW), keys.pressed(KeyCode::KeyS)) {
        (true, false) => Stride::new(heading, 100)?,
        (false, true) => Stride::new(heading + 180, 50)?,
        _ => Stride::REST,
    };
    player.last_eye = eye(&player.walker);
    player.walker.step(stride);
    Ok(())
}

fn look(
    keys: Res<ButtonInput<KeyCode>>,
    (time, steps): (Res<Time>, Res<Time<Fixed>>),
    mut player: ResMut<Player>,
    mut camera: Single<&mut Transform, With<Camera>>,
    mut window: Single<&mut Window>,
) {
    let turn = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
    player.heading += turn * DEGREES_PER_SECOND * time.delta_secs();
    camera.translation = player.last_eye.lerp(eye(&player.walker), steps.overstep_fraction());
    camera.rotation = Quat::from_rotation_y(-player.heading.to_radians());
    let title = format!("isoterra at {:.0}, {:.0}", camera.translation.x, camera.translation.z);
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(title);
}
