//! A .glb that is written as it is made. Its JSON comes first in the file, so room is kept for that.

use std::{
    io::{self, Seek, SeekFrom, Write},
    ops::Range,
};

use serde_json::{Value, json};

use crate::ExportError;

/// About twice what a scene with every kind of object needs. Spaces fill the rest.
const JSON_BYTES: u64 = 32 << 10;
/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

/// What a run of the buffer holds.
#[derive(Clone, Copy)]
pub(super) enum Data {
    /// So many floats for each vertex.
    Vertices(u64),
    /// So many floats for each instance.
    Instances(u64),
    /// Whole numbers of 32 bits.
    Indices,
}

/// The least and the greatest of each coordinate, which glTF wants for positions.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: [f32; 3],
    max: [f32; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    pub fn with(self, positions: &[[f32; 3]]) -> Self {
        positions.iter().fold(self, |Self { min, max }, next| Self {
            min: [0, 1, 2].map(|axis| min[axis].min(next[axis])),
            max: [0, 1, 2].map(|axis| max[axis].max(next[axis])),
        })
    }
}

pub(super) struct Document<W> {
    out: W,
    /// Where the file begins in `out`.
    start: u64,
    /// The bytes of the buffer that are spoken for.
    length: u64,
    root: Value,
}

impl<W: Write + Seek> Document<W> {
    pub fn new(mut out: W, generator: String) -> io::Result<Self> {
        let root = json!({ "asset": { "version": "2.0", "generator": generator } });
        Ok(Self { start: out.stream_position()?, out, length: 0, root })
    }

    /// Adds an item to one of the document's lists, and returns its index there.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.root[list].take().as_array_mut().map(std::mem::take).unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.root[list] = items.into();
        index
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

    pub fn view(&mut self, run: &Range<u64>) -> usize {
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": run.start, "byteLength": run.end - run.start }))
    }

    pub fn accessor(&mut self, run: Range<u64>, data: Data) -> usize {
        // The numbers are OpenGL's, for floats and unsigned integers, and for vertex and index buffers.
        let (parts, component, target) = match data {
            Data::Vertices(parts) => (parts, 5126, Some(34962)),
            Data::Instances(parts) => (parts, 5126, None),
            Data::Indices => (1, 5125, Some(34963)),
        };
        let view = self.view(&run);
        if let Some(target) = target {
            self.root["bufferViews"][view]["target"] = target.into();
        }
        let shape = if parts == 1 { "SCALAR".into() } else { format!("VEC{parts}") };
        let count = (run.end - run.start) / (4 * parts);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    /// The accessor of some positions.
    pub fn positions(&mut self, run: Range<u64>, Bounds { min, max }: Bounds) -> usize {
        let index = self.accessor(run, Data::Vertices(3));
        (self.root["accessors"][index]["min"], self.root["accessors"][index]["max"]) = (json!(min), json!(max));
        index
    }

    /// Writes the JSON of a scene with one node at its root, and leaves `out` at the file's end.
    pub fn finish(&mut self, root: usize, children: Vec<usize>) -> io::Result<()> {
        if !children.is_empty() {
            self.root["nodes"][root]["children"] = children.into();
        }
        self.root["scene"] = self.push("scenes", json!({ "nodes": [root] })).into();
        self.push("buffers", json!({ "byteLength": self.length }));
        let json = format!("{:1$}", self.root.to_string(), JSON_BYTES as usize);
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
