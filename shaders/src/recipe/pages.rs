//! Where a shader finds the samples of a world's images.
//!
//! The images follow each other from address 0, and are cut into two pages, each as large as WebGPU's default binding.
//! Those depend on the images alone, so a slider uploads neither again. What is left over goes in the recipe's own array,
//! with the filtered planes after it.

use std::{borrow::Cow, ops::Range, sync::Arc};

use isoterra_core::{image::plane::Plane, recipe::program::bound::Bound};

/// How many pages there are.
pub const PAGES: usize = 2;
pub(super) const PAGE_WORDS: usize = 1 << 25;

fn images(recipe: &Bound) -> impl Iterator<Item = &Arc<Plane>> {
    recipe.images.0.iter().flatten().map(|image| image.plane())
}

/// The images' samples at some addresses, as far as there are any.
fn samples(recipe: &Bound, addresses: Range<usize>) -> Cow<'_, [i32]> {
    let (mut start, mut parts) = (0, Vec::new());
    for Plane { samples, .. } in images(recipe).map(|plane| &**plane) {
        let [from, to] =
            [addresses.start, addresses.end].map(|address| address.saturating_sub(start).min(samples.len()));
        parts.extend(Some(&samples[from..to]).filter(|part| !part.is_empty()));
        start += samples.len();
    }
    if let [only] = parts[..] { only.into() } else { parts.concat().into() }
}

/// The words of a page. One that is not needed has one, since no buffer can be empty.
pub fn page(recipe: &Bound, index: usize) -> Cow<'_, [i32]> {
    Some(samples(recipe, index * PAGE_WORDS..(index + 1) * PAGE_WORDS))
        .filter(|page| !page.is_empty())
        .unwrap_or(Cow::Borrowed(&[0]))
}

/// The address of each plane, and the samples that are past the pages.
pub(super) fn addresses(recipe: &Bound) -> (Vec<(&Arc<Plane>, usize)>, Vec<i32>) {
    let (mut addresses, mut next) = (Vec::new(), 0);
    for plane in images(recipe) {
        addresses.push((plane, next));
        next += plane.samples.len();
    }
    let mut rest = samples(recipe, PAGES * PAGE_WORDS..usize::MAX).into_owned();
    for plane in recipe.planes.all() {
        if addresses.iter().all(|(known, _)| !Arc::ptr_eq(known, plane)) {
            addresses.push((plane, PAGES * PAGE_WORDS + rest.len()));
            rest.extend(&plane.samples);
        }
    }
    (addresses, rest)
}
