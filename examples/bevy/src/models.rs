//! Stand-ins for a game's own models: a shape of size 1 for each kind of object.

use bevy::prelude::*;
use isoterra::Kind;

#[derive(Resource)]
pub struct Models {
    shapes: Vec<Mesh3d>,
    pub matte: MeshMaterial3d<StandardMaterial>,
    pub water: MeshMaterial3d<StandardMaterial>,
}

impl Models {
    pub fn of(&self, kind: Kind) -> Mesh3d {
        self.shapes[kind as usize].clone()
    }
}

/// A flat-shaded solid of one colour, with its middle at a height.
fn part(solid: impl Into<Mesh>, height: f32, [red, green, blue]: [f32; 3]) -> Mesh {
    let mesh = solid.into().translated_by(Vec3::Y * height).with_duplicated_vertices().with_computed_flat_normals();
    let colours = vec![[red, green, blue, 1.0]; mesh.count_vertices()];
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

fn shape(kind: Kind) -> Mesh {
    let ball = |radius| Sphere::new(radius).mesh().uv(7, 5);
    let mut tree = match kind {
        Kind::Boulder => return part(ball(0.45), 0.05, [0.24, 0.23, 0.21]),
        Kind::Bush | Kind::Sagebrush => return part(ball(0.6), 0.4, [0.1, 0.17, 0.06]),
        Kind::Cactus => {
            return part(Capsule3d::new(0.06, 0.88).mesh().longitudes(6).latitudes(4), 0.5, [0.1, 0.2, 0.08]);
        }
        Kind::Reeds => return part(Cone::new(0.3, 1.0).mesh().resolution(5), 0.5, [0.25, 0.25, 0.08]),
        Kind::Crystal => return part(Cone::new(0.25, 1.0).mesh().resolution(6), 0.5, [0.3, 0.2, 0.6]),
        Kind::Snag => part(Cone::new(0.016, 0.45).mesh().resolution(6), 0.78, [0.13, 0.09, 0.06]),
        Kind::Spruce | Kind::Pine => part(Cone::new(0.18, 0.8).mesh().resolution(7), 0.6, [0.03, 0.1, 0.05]),
        Kind::Birch => part(ball(0.2).scaled_by(vec3(1.0, 1.6, 1.0)), 0.68, [0.18, 0.28, 0.05]),
        _ => part(ball(0.3), 0.7, [0.08, 0.19, 0.04]),
    };
    let trunk = part(Cylinder::new(0.016, 0.6).mesh().resolution(6), 0.27, [0.13, 0.09, 0.06]);
    tree.merge(&trunk).expect("both parts have the same attributes");
    tree
}

impl FromWorld for Models {
    fn from_world(world: &mut World) -> Self {
        let matte = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
        Self {
            shapes: Kind::all().map(|kind| Mesh3d(world.add_asset(shape(kind)))).collect(),
            matte: MeshMaterial3d(world.add_asset(matte)),
            water: MeshMaterial3d(world.add_asset(Color::srgba(0.15, 0.38, 0.5, 0.8))),
        }
    }
}
