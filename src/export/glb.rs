//! Binary glTF: one mesh in metres, y up, with normals and biome colours.

use std::io::{self, Write};

use gltf_json::{
    Accessor, Root,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Target, View},
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{ExportError, rows::Rows};
use crate::world::{World, grid::Grid, mesh::Mesh, units::Sample};

/// glTF's vertex colours are linear.
fn linear(srgb: u8) -> u16 {
    let value = f64::from(srgb) / 255.0;
    let linear = if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    (linear * 65535.0).round() as u16
}

/// The document, and the parts of its one buffer.
#[derive(Default)]
struct Document<'a> {
    root: Root,
    parts: Vec<&'a [u8]>,
}

impl<'a> Document<'a> {
    fn length(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        values: &'a [T],
        component: ComponentType,
        shape: Type,
    ) -> gltf_json::Index<Accessor> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let view = self.root.push(View {
            buffer: gltf_json::Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(self.length().into()),
            byte_stride: None,
            target: Some(Valid(if shape == Type::Scalar { Target::ElementArrayBuffer } else { Target::ArrayBuffer })),
            extensions: None,
            extras: Default::default(),
        });
        self.parts.push(bytes);
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: values.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            normalized: component == ComponentType::U16,
            min: None,
            max: None,
            sparse: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

/// `rows` holds the `samples` layer with a border of one.
pub(super) fn write(mut out: impl Write, world: &World, grid: &Grid, rows: &mut dyn Rows) -> Result<(), ExportError> {
    let mut samples: Vec<Sample> = Vec::new();
    for _ in 0..grid.height() + 2 {
        samples.extend_from_slice(bytemuck::cast_slice(rows.next_row()?));
    }
    let mesh = Mesh::new(world, grid, &samples);
    let table: [u16; 256] = std::array::from_fn(|srgb| linear(srgb as u8));
    let colours: Vec<[u16; 4]> = mesh
        .colours
        .iter()
        .map(|&[red, green, blue]| [red, green, blue, 255].map(|srgb| table[usize::from(srgb)]))
        .collect();

    let mut document = Document::default();
    let positions = document.accessor(&mesh.positions, ComponentType::F32, Type::Vec3);
    let normals = document.accessor(&mesh.normals, ComponentType::F32, Type::Vec3);
    let colours = document.accessor(&colours, ComponentType::U16, Type::Vec4);
    let indices = document.accessor(&mesh.indices, ComponentType::U32, Type::Scalar);
    let length = document.length();
    let root = &mut document.root;
    let bound = |pick: fn(f32, f32) -> f32| {
        let corner = mesh
            .positions
            .iter()
            .fold(mesh.positions[0], |bound, next| [0, 1, 2].map(|axis| pick(bound[axis], next[axis])));
        Some(corner.to_vec().into())
    };
    (root.accessors[positions.value()].min, root.accessors[positions.value()].max) = (bound(f32::min), bound(f32::max));
    root.asset.generator = Some(format!("isoterra {}", world.to_file().name()));
    root.push(gltf_json::Buffer {
        byte_length: length.into(),
        uri: None,
        extensions: None,
        extras: Default::default(),
    });

    // The default material is metal.
    let mut material = gltf_json::Material::default();
    material.pbr_metallic_roughness.metallic_factor.0 = 0.0;
    let primitive = Primitive {
        attributes: [(Semantic::Positions, positions), (Semantic::Normals, normals), (Semantic::Colors(0), colours)]
            .map(|(name, index)| (Valid(name), index))
            .into(),
        indices: Some(indices),
        material: Some(root.push(material)),
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: Default::default(),
    };
    let shape = root.push(gltf_json::Mesh {
        primitives: vec![primitive],
        weights: None,
        extensions: None,
        extras: Default::default(),
    });
    let (east, south) = world.position_metres(mesh.origin);
    let node = root.push(gltf_json::Node {
        mesh: Some(shape),
        translation: Some([east as f32, 0.0, south as f32]),
        ..Default::default()
    });
    root.scene = Some(root.push(gltf_json::Scene { nodes: vec![node], extensions: None, extras: Default::default() }));

    let mut json = root.to_vec().map_err(io::Error::from)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    out.write_all([*b"glTF", word(2), word(28 + json.len() + length), word(json.len()), *b"JSON"].as_flattened())?;
    out.write_all(&json)?;
    out.write_all([word(length), *b"BIN\0"].as_flattened())?;
    Ok(document.parts.iter().try_for_each(|part| out.write_all(part))?)
}
