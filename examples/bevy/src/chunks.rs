//! Makes the chunks near the player on other threads, and drops those that are left behind.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    platform::collections::HashSet,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use isoterra::{Cpu, Grid, InputError, Kind, Point};

use crate::{Player, models::Models, translation};

/// The side of a chunk in metres, and its vertices a side.
const SIDE: f32 = 128.0;
const VERTICES: u32 = 65;
/// Chunks are kept within this many of the player's own.
const RADIUS: i32 = 4;
/// The metres to which there is always ground.
pub const REACH: f32 = SIDE * (RADIUS as f32 - 0.5);

#[derive(Component)]
pub struct Chunk(IVec2);

/// A chunk that is still being made.
#[derive(Component)]
pub struct Coming(Task<Result<Contents, InputError>>);

struct Contents {
    ground: Mesh,
    water: Option<Mesh>,
    objects: Vec<(Kind, Transform)>,
}

fn corner(chunk: IVec2) -> Vec3 {
    Vec3::new(chunk.x as f32, 0.0, chunk.y as f32) * SIDE
}

fn triangles(positions: Vec<[f32; 3]>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

/// A level triangle of water over each of the ground's that has a wet corner.
fn water(ground: &isoterra::Mesh) -> Option<Mesh> {
    let cover = |corners: &[u32; 3]| {
        let level = corners.iter().find_map(|index| ground.water[*index as usize])?;
        Some(corners.map(|index| {
            let [x, _, z] = ground.positions[index as usize];
            [x, ground.water[index as usize].unwrap_or(level), z]
        }))
    };
    let positions: Vec<_> = ground.indices.as_chunks().0.iter().filter_map(cover).flatten().collect();
    (!positions.is_empty()).then(|| triangles(positions).with_computed_flat_normals())
}

/// Grass, rock, sand and snow, by their weights in the `paint` layer.
fn colour(weights: &[u8; 4]) -> [f32; 4] {
    const COLOURS: [Vec3; 4] = [vec3(0.13, 0.2, 0.05), vec3(0.2, 0.19, 0.17), vec3(0.5, 0.42, 0.27), Vec3::splat(0.8)];
    let parts = COLOURS.iter().zip(weights).map(|(colour, weight)| colour * f32::from(*weight) / 255.0);
    parts.sum::<Vec3>().extend(1.0).into()
}

fn make(world: &isoterra::World, chunk: IVec2) -> Result<Contents, InputError> {
    let region = world.region(corner(chunk).x.into(), corner(chunk).z.into(), SIDE.into(), SIDE.into())?;
    let grid = Grid::new(region, VERTICES, VERTICES)?;
    let (mesh, paint) = (Cpu::new().mesh(world, &grid)?, Cpu::new().fill(world, &grid, isoterra::Layer::Paint));
    let objects = world.objects(region).map(|object| {
        let foot = translation(world, Point { position: object.position, height: object.height });
        let transform = Transform::from_translation(foot - corner(chunk))
            .with_rotation(Quat::from_rotation_y(-f32::from(object.yaw).to_radians()))
            .with_scale(Vec3::splat(world.size_metres(&object) as f32));
        (object.kind, transform)
    });
    let colours: Vec<_> = paint.bytes().as_chunks().0.iter().map(colour).collect();
    Ok(Contents {
        water: water(&mesh),
        objects: objects.collect(),
        ground: triangles(mesh.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, mesh.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
            .with_inserted_indices(Indices::U32(mesh.indices)),
    })
}

pub fn request(mut commands: Commands, player: Res<Player>, chunks: Query<(Entity, &Chunk)>) {
    let centre = (player.last_eye.xz() / SIDE).floor().as_ivec2();
    let offsets = (-RADIUS..=RADIUS).flat_map(|y| (-RADIUS..=RADIUS).map(move |x| ivec2(x, y)));
    let mut missing: HashSet<IVec2> = offsets.map(|offset| centre + offset).collect();
    for (entity, Chunk(chunk)) in chunks {
        missing.remove(chunk);
        // One more is kept, so that pacing over a border makes nothing twice.
        if (chunk - centre).abs().max_element() > RADIUS + 1 {
            commands.entity(entity).despawn();
        }
    }
    let mut missing = Vec::from_iter(missing);
    missing.sort_by_key(|chunk| chunk.distance_squared(centre));
    for chunk in missing {
        let world = player.walker.ground().world().clone();
        let task = AsyncComputeTaskPool::get().spawn(async move { make(&world, chunk) });
        commands.spawn((Chunk(chunk), Coming(task), Transform::from_translation(corner(chunk)), Visibility::default()));
    }
}

pub fn receive(
    mut commands: Commands,
    coming: Query<(Entity, &mut Coming)>,
    models: Res<Models>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (entity, mut task) in coming {
        let Some(Contents { ground, water, objects }) = check_ready(&mut task.0).transpose()? else { continue };
        let mut children = vec![(Mesh3d(meshes.add(ground)), models.matte.clone(), Transform::IDENTITY)];
        children.extend(water.map(|water| (Mesh3d(meshes.add(water)), models.water.clone(), Transform::IDENTITY)));
        children.extend(objects.into_iter().map(|(kind, place)| (models.of(kind), models.matte.clone(), place)));
        // The chunk may have been left behind in this very frame.
        commands.entity(entity).try_remove::<Coming>().try_insert(Children::spawn(SpawnIter(children.into_iter())));
    }
    Ok(())
}
