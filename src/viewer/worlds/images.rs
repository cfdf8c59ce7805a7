//! The images of My worlds. Each is stored once under its id, beside the worlds that name it.

use std::collections::HashSet;

use base64::{Engine, engine::general_purpose::STANDARD};
use isoterra_core::image::{Header, Packed};

use super::list::MyWorlds;
use crate::{Digest, Image, viewer::storage::Storage};

fn name_of(header: &Header) -> String {
    format!("image-{}", header.id())
}

/// A JSON string of base64: the deflated samples, their CRC, and the digest of both.
fn write(Packed { deflated, crc }: &Packed) -> String {
    let mut bytes = [deflated, &crc.to_le_bytes()[..]].concat();
    bytes.extend(Digest::of_bytes(&bytes).0.to_le_bytes());
    format!("\"{}\"", STANDARD.encode(bytes))
}

fn read(text: &str) -> Option<Packed> {
    let bytes = STANDARD.decode(text.trim().trim_matches('"')).ok()?;
    let (sealed, _) =
        bytes.split_last_chunk().filter(|(sealed, sum)| Digest::of_bytes(sealed).0.to_le_bytes() == **sum)?;
    let (deflated, crc) = sealed.split_last_chunk()?;
    Some(Packed { deflated: deflated.into(), crc: u32::from_le_bytes(*crc) })
}

impl MyWorlds {
    fn images(&self) -> impl Iterator<Item = &Image> {
        self.all().flat_map(|kept| kept.stored_recipes()).flat_map(|recipe| recipe.given_images())
    }

    /// The image of a header, from a world in the list or else from the storage. It is not unpacked until it is used.
    pub(super) fn find_image(&self, storage: &dyn Storage, header: Header) -> Option<Image> {
        let known = self.images().find(|image| *image.header() == header).cloned();
        known.or_else(|| Some(Image::trusted(header.clone(), read(&storage.read(&name_of(&header)).ok()??)?)))
    }

    /// Stores each image that is missing, as one is if another window has just erased its own last use of it.
    pub(super) fn write_images(&self, storage: &dyn Storage) -> Result<(), String> {
        if self.images().next().is_none() {
            return Ok(());
        }
        let mut stored = HashSet::<String>::from_iter(storage.names()?);
        for image in self.images() {
            let name = name_of(image.header());
            if !stored.contains(&name) {
                storage.write(&name, &write(image.packed()))?;
                stored.insert(name);
            }
        }
        Ok(())
    }

    /// Removes the images that the list had at the last call and has no more, unless a world that cannot be read may need them.
    pub(super) fn forget_images(&mut self, storage: &dyn Storage) {
        let names = self.images().map(|image| name_of(image.header())).collect();
        let earlier = std::mem::replace(&mut self.image_names, names);
        if self.unreadable.is_empty() && self.waiting == 0 {
            earlier.difference(&self.image_names).for_each(|name| storage.remove(name));
        }
    }
}
