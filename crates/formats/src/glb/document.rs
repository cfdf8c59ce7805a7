//! A .glb that is written as it is made. Its JSON comes first in the file, so room is kept for that.

use std::{
    io::{self, Seek, SeekFrom, Write},
    ops::Range,
};

use glam::Vec3;
use gltf_json::{
    Accessor, Buffer, Index, Material, Mesh, Node, Root, Scene,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Target, View},
    mesh::{Mode, Primitive, Semantic},
    root::Get,
    validation::Checked::Valid,
};

use crate::ExportError;

/// About twice what a scene with every kind of object needs. Spaces fill the rest.
const JSON_BYTES: u64 = 32 << 10;
/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

/// What a run of the buffer holds.
#[derive(Clone, Copy)]
pub(super) enum Data {
    /// Floats for each vertex.
    Vertices(Type),
    /// Floats for each instance.
    Instances(Type),
    /// Whole numbers of 32 bits.
    Indices,
}

/// The least and the greatest of each coordinate, which glTF wants for positions.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Vec3,
    max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn with(self, positions: &[[f32; 3]]) -> Self {
        let positions = positions.iter().copied().map(Vec3::from);
        positions.fold(self, |Self { min, max }, next| Self { min: min.min(next), max: max.max(next) })
    }
}

/// The accessors of a mesh. Without indices, each three vertices are a triangle.
pub(super) struct Triangles {
    pub attributes: Vec<(Semantic, Index<Accessor>)>,
    pub indices: Option<Index<Accessor>>,
}

/// A node that holds a mesh.
pub(super) fn node(name: &str, mesh: Index<Mesh>) -> Node {
    Node { name: Some(name.into()), mesh: Some(mesh), ..Node::default() }
}

/// A material that is no metal, as nothing in a landscape is.
pub(super) fn material(name: &str) -> Material {
    let mut material = Material { name: Some(name.into()), ..Material::default() };
    material.pbr_metallic_roughness.metallic_factor.0 = 0.0;
    material
}

pub(super) struct Document<W> {
    out: W,
    /// Where the file begins in `out`.
    start: u64,
    /// The bytes of the buffer that are spoken for.
    length: u64,
    root: Root,
}

impl<W: Write + Seek> Document<W> {
    pub fn new(mut out: W, generator: String) -> io::Result<Self> {
        let mut root = Root::default();
        root.asset.generator = Some(generator);
        Ok(Self { start: out.stream_position()?, out, length: 0, root })
    }

    /// Adds an item to the document's list of its type.
    pub fn push<T>(&mut self, item: T) -> Index<T>
    where
        Root: AsMut<Vec<T>> + Get<T>,
    {
        self.root.push(item)
    }

    pub fn use_extension(&mut self, name: &str) {
        self.root.extensions_used.push(name.into());
    }

    /// Adds a mesh of one list of triangles.
    pub fn mesh(&mut self, name: &str, triangles: Triangles, material: Index<Material>) -> Index<Mesh> {
        let primitive = Primitive {
            attributes: triangles
                .attributes
                .into_iter()
                .map(|(semantic, accessor)| (Valid(semantic), accessor))
                .collect(),
            indices: triangles.indices,
            material: Some(material),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        };
        let (name, primitives) = (Some(name.into()), vec![primitive]);
        self.push(Mesh { name, primitives, weights: None, extensions: None, extras: Default::default() })
    }

    fn seek(&mut self, offset: u64) -> io::Result<u64> {
        self.out.seek(SeekFrom::Start(self.start + HEADER_BYTES + JSON_BYTES + offset))
    }

    /// Keeps a run of the buffer, for [`Document::write_at`] to fill.
    pub fn reserve(&mut self, bytes: u64) -> Range<u64> {
        let run = self.length..self.length + bytes;
        self.length = run.end.next_multiple_of(4);
        run
    }

    pub fn write_at(&mut self, offset: u64, values: &[impl bytemuck::Pod]) -> io::Result<()> {
        self.seek(offset)?;
        self.out.write_all(bytemuck::cast_slice(values))
    }

    /// Lets `write` add to the end of the buffer, and returns the run that it wrote.
    pub fn append(&mut self, write: impl FnOnce(&mut W) -> Result<(), ExportError>) -> Result<Range<u64>, ExportError> {
        let before = self.seek(self.length)?;
        write(&mut self.out)?;
        let bytes = self.out.stream_position()? - before;
        self.out.write_all(&[0; 3][..(bytes.next_multiple_of(4) - bytes) as usize])?;
        Ok(self.reserve(bytes))
    }

    /// [`Document::append`] for values that are in memory.
    pub fn append_all(&mut self, values: &[impl bytemuck::Pod]) -> Result<Range<u64>, ExportError> {
        self.append(|out| Ok(out.write_all(bytemuck::cast_slice(values))?))
    }

    pub fn view(&mut self, run: &Range<u64>, target: Option<Target>) -> Index<View> {
        self.push(View {
            buffer: Index::new(0),
            byte_offset: Some(run.start.into()),
            byte_length: (run.end - run.start).into(),
            target: target.map(Valid),
            byte_stride: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    pub fn accessor(&mut self, run: Range<u64>, data: Data) -> Index<Accessor> {
        let (shape, component, target) = match data {
            Data::Vertices(shape) => (shape, ComponentType::F32, Some(Target::ArrayBuffer)),
            Data::Instances(shape) => (shape, ComponentType::F32, None),
            Data::Indices => (Type::Scalar, ComponentType::U32, Some(Target::ElementArrayBuffer)),
        };
        let accessor = Accessor {
            buffer_view: Some(self.view(&run, target)),
            count: ((run.end - run.start) / (component.size() * shape.multiplicity()) as u64).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            byte_offset: None,
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        };
        self.push(accessor)
    }

    /// The attribute of some positions.
    pub fn positions(&mut self, run: Range<u64>, Bounds { min, max }: Bounds) -> (Semantic, Index<Accessor>) {
        let index = self.accessor(run, Data::Vertices(Type::Vec3));
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.min, accessor.max) = (Some(min.to_array().into()), Some(max.to_array().into()));
        (Semantic::Positions, index)
    }

    /// Writes the JSON of a scene with one node at its root, moved by `translation`, and leaves `out` at the file's end.
    pub fn finish(&mut self, root: Index<Node>, translation: [f64; 3], children: Vec<Index<Node>>) -> io::Result<()> {
        self.root.nodes[root.value()].children = Some(children).filter(|children| !children.is_empty());
        let scene = Scene { nodes: vec![root], name: None, extensions: None, extras: Default::default() };
        self.root.scene = Some(self.push(scene));
        let byte_length = self.length.into();
        self.push(Buffer { byte_length, uri: None, name: None, extensions: None, extras: Default::default() });

        // A `Node` holds its translation as f32, which is a metre out far from the centre of an endless world.
        let mut json = serde_json::to_value(&self.root)?;
        json["nodes"][root.value()]["translation"] = translation.into();
        let json = format!("{:1$}", json.to_string(), JSON_BYTES as usize);
        assert_eq!(json.len() as u64, JSON_BYTES, "a scene's JSON has a bounded number of parts");

        let word = |value: u64| u32::try_from(value).map(u32::to_le_bytes).map_err(|_| io::ErrorKind::FileTooLarge);
        let header = [*b"glTF", word(2)?, word(HEADER_BYTES + JSON_BYTES + self.length)?, word(JSON_BYTES)?, *b"JSON"];
        self.out.seek(SeekFrom::Start(self.start))?;
        self.out.write_all(header.as_flattened())?;
        self.out.write_all(json.as_bytes())?;
        self.out.write_all([word(self.length)?, *b"BIN\0"].as_flattened())?;
        self.seek(self.length).map(drop)
    }
}
