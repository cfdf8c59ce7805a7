//! The stored form of an ecosystem, and the envelope that a life's save shares with it. `docs/life.md` lays them out.

use std::sync::Arc;

use isoterra_core::{Code, Digest, InputError, World, WorldFile};

use super::{
    cell::{GREATEST_WORDS, PLANES},
    habitat::Habitat,
    state::Ecosystem,
};

const MAGIC: &[u8; 4] = b"isoe";
/// The latest version, whose world can have a recipe or edits of version 2. A save has the least that can hold it.
const VERSION: u8 = 2;
/// No save is longer. The largest grid takes 0.8 MB, a century of tending at full effort 9 MB more, and then there are images.
pub const MOST_BYTES: usize = (64 << 20) + WorldFile::MAX_ARCHIVE_BYTES;

/// Puts a mark, the version and a world before a body, and a checksum after it.
///
/// A world is its code after a byte of length, or if no code can hold it, a 0 and its world file or `.isoworld` after a word of length.
pub(crate) fn seal(magic: &[u8; 4], world: &WorldFile, body: &[u8]) -> Vec<u8> {
    let (length, text) = if world.definition().edits.is_empty() && world.code().params.own_recipe().is_none() {
        let code = world.code().to_string();
        (vec![code.len() as u8], code.into())
    } else {
        let file = world.to_bytes();
        ([&[0][..], &(file.len() as u32).to_le_bytes()].concat(), file)
    };
    let version = if world.definition().needs_version_2() { VERSION } else { 1 };
    let mut bytes = [magic, &[version][..], &length, &text, body].concat();
    bytes.extend(Digest::of_bytes(&bytes).0.to_le_bytes());
    bytes
}

/// The world and the body of what [`seal`] made, if it is whole and of a known version. It shares the images of `known`.
pub(crate) fn unseal<'a>(
    magic: &[u8; 4],
    bytes: &'a [u8],
    known: Option<&Ecosystem>,
) -> Result<(WorldFile, Reader<'a>), InputError> {
    match bytes.strip_prefix(magic) {
        Some([version, ..]) if *version > VERSION => return Err(InputError::NewerSave),
        Some([1..=VERSION, ..]) if bytes.len() <= MOST_BYTES => {}
        Some(_) => return Err(InputError::DamagedSave),
        None => return Err(InputError::NotASave),
    }
    let is_whole = |(sealed, sum): &(&[u8], &[u8; 8])| Digest::of_bytes(sealed).0.to_le_bytes() == **sum;
    let mut reader = Reader(bytes.split_last_chunk().filter(is_whole).ok_or(InputError::DamagedSave)?.0);
    let [.., length] = reader.take::<6>()?;
    if length > 0 {
        return Ok((Code::decode(reader.text(length.into())?)?.into(), reader));
    }
    let length = reader.word()?;
    match WorldFile::read_bytes_at_any_cost(
        reader.bytes(length as usize)?,
        known.map(|known| known.world().definition()),
    ) {
        Ok(world) => Ok((world, reader)),
        Err(InputError::NewerWorldFile { .. }) => Err(InputError::NewerSave),
        Err(_) => Err(InputError::DamagedSave),
    }
}

/// The bytes of a save that are still to be read. Numbers are little-endian.
#[derive(Debug)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], InputError> {
        self.0.split_off(..count).ok_or(InputError::DamagedSave)
    }

    fn text(&mut self, count: usize) -> Result<&'a str, InputError> {
        str::from_utf8(self.bytes(count)?).map_err(|_| InputError::DamagedSave)
    }

    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], InputError> {
        self.bytes(N)?.try_into().map_err(|_| InputError::DamagedSave)
    }

    pub fn word(&mut self) -> Result<u32, InputError> {
        self.take().map(u32::from_le_bytes)
    }
}

impl Ecosystem {
    /// The tick and the words of the land, which end every kind of save.
    pub(crate) fn body(&self) -> Vec<u8> {
        [&self.tick().to_le_bytes(), bytemuck::cast_slice(&self.words())].concat()
    }

    /// Reads [`Ecosystem::body`]. If `known` is of the same world, its survey is shared and not made again.
    pub(crate) fn from_body(
        world: &WorldFile,
        mut reader: Reader<'_>,
        known: Option<&Self>,
    ) -> Result<Self, InputError> {
        let habitat = match known.filter(|known| known.world().to_file() == *world) {
            Some(known) => known.habitat.clone(),
            None => Arc::new(Habitat::new(&World::from(&world.definition().clone().within_cost_limit()?))?),
        };
        let (tick, count) = (reader.word()?, habitat.land.len());
        let words = reader.bytes(4 * PLANES * count)?.as_chunks().0.iter().copied().map(i32::from_le_bytes);
        let is_in_range = |(place, word): (usize, i32)| (0..=GREATEST_WORDS[place / count]).contains(&word);
        if !reader.0.is_empty() || !words.clone().enumerate().all(is_in_range) {
            return Err(InputError::DamagedSave);
        }
        Ok(Self::from_words(habitat, tick, words))
    }

    /// Its stored form, which holds its world and any edits. It takes 12 bytes for each cell of land: about 280 KB.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, &self.world().to_file(), &self.body())
    }

    /// Reads the stored form, and makes its world again. It refuses one that is damaged or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let (world, reader) = unseal(MAGIC, bytes, None)?;
        Self::from_body(&world, reader, None)
    }
}
