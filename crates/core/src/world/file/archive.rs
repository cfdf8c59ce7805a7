//! `.isoworld`: a ZIP file of a world file and its images' samples. `docs/images.md` lays it out.

use std::io::Write;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter};

use super::WorldFile;
use crate::{
    Definition, Recipe,
    image::{Header, Image, ImageError, Packed, packing::CRC},
    input::error::InputError,
};

/// The world file's version is that of the whole.
const WORLD: &str = "world.json";

fn path_of(image: &str) -> String {
    format!("images/{image}.bin")
}

pub(super) fn write(text: &str, recipe: Option<&Recipe>) -> Vec<u8> {
    let write = || {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        let mut add = |path: &str, method, bytes: &[u8], crc: u32, length: usize| {
            let (mut entry, _) = archive.new_file(path).compression_method(method).start().ok()?;
            entry.write_all(bytes).ok()?;
            entry.finish(DataDescriptorOutput::new(crc, length as u64)).ok()
        };
        add(WORLD, CompressionMethod::STORE, text.as_bytes(), CRC.checksum(text.as_bytes()), text.len())?;
        for (name, image) in recipe.iter().flat_map(|recipe| recipe.images()) {
            let (Packed { deflated, crc }, header) = (image?.packed(), image?.header());
            add(&path_of(name), CompressionMethod::DEFLATE, deflated, *crc, header.stored_bytes())?;
        }
        archive.finish().ok()
    };
    write().expect("memory takes any file")
}

fn damaged(problem: &'static str) -> InputError {
    ImageError::Damaged { problem }.into()
}

/// A file of an archive as it is stored there, with its checksum, and whether it is deflated.
fn entry<'a>(bytes: &'a [u8], path: &str) -> Option<(&'a [u8], u32, bool)> {
    let archive = ZipArchive::from_slice(bytes).ok()?;
    let mut entries = archive.entries();
    let found =
        std::iter::from_fn(|| entries.next_entry().ok()?).find(|it| it.file_path().as_ref() == path.as_bytes())?;
    let (start, end) = archive.get_entry(found.wayfinder()).ok()?.compressed_data_range();
    Some((
        bytes.get(start as usize..end as usize)?,
        found.crc32(),
        found.compression_method() != CompressionMethod::STORE,
    ))
}

/// An image that a `known` recipe has is taken from that.
pub(super) fn read(bytes: &[u8], known: Option<&Recipe>) -> Result<Definition, InputError> {
    if bytes.len() > WorldFile::MAX_ARCHIVE_BYTES {
        return Err(damaged("it is larger than any can be"));
    }
    let (stored, crc, is_deflated) = entry(bytes, WORLD).ok_or(damaged("it is cut short, or has no world.json"))?;
    let text =
        if is_deflated { decompress_to_vec_with_limit(stored, WorldFile::MAX_BYTES).ok() } else { Some(stored.into()) };
    let text = text.filter(|text| CRC.checksum(text) == crc).and_then(|text| String::from_utf8(text).ok());
    let find = |name: &str, header: Header| {
        let mut known = known.into_iter().flat_map(Recipe::given_images);
        let unpacked = || {
            Image::unpacked(
                &header,
                entry(bytes, &path_of(name)).map(|(stored, _, is_deflated)| (stored, is_deflated))?,
            )
        };
        let image = known.find(|image| *image.header() == header).cloned().or_else(unpacked);
        image.ok_or(damaged("an image is missing, or does not match its checksum"))
    };
    Ok(WorldFile::read_with_images(&text.ok_or(damaged("its world.json does not match its checksum"))?, &find)?.0)
}
