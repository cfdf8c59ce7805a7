//! Tells a drawing from heights, and finds which of its greys is the sea.

use isoterra_core::{Image, image::plane::Plane};

use crate::sea::edge;

/// A sketch's coast is at this grey.
const COAST: i32 = Image::WHITE / 10;

/// The percentage of a plane's edge that suits.
fn share_of_edge(plane: &Plane, suits: impl Fn(i32) -> bool) -> usize {
    100 * edge(plane).filter(|index| suits(plane.samples[*index])).count() / edge(plane).count()
}

/// Whether nearly all that is not black is in three even tints.
fn is_flat_tints(plane: &Plane) -> bool {
    let mut counts = vec![0_usize; 1 << 16];
    for sample in plane.samples.iter().step_by(1 + plane.samples.len() / 250_000).filter(|sample| **sample > 0) {
        counts[(sample >> 8) as usize] += 1;
    }
    let total: usize = counts.iter().sum();
    let commonest = (0..3).filter_map(|_| counts.iter_mut().max().map(std::mem::take));
    5 * commonest.sum::<usize>() > 4 * total
}

/// Whether some greys are more likely drawn than measured.
pub fn looks_drawn(plane: &Plane, is_bytes: bool) -> bool {
    is_bytes && share_of_edge(plane, |grey| grey < Image::WHITE / 50) > 50 || is_flat_tints(plane)
}

/// Inverts a drawing that is on white paper. It gives what there is to say of its sea and its land.
pub fn make_sketch(plane: &mut Plane) -> Option<&'static str> {
    let is_on_paper = share_of_edge(plane, |grey| grey > Image::WHITE - COAST) > 75;
    if is_on_paper {
        plane.samples.iter_mut().for_each(|grey| *grey = Image::WHITE - *grey);
    }
    match plane.samples.iter().filter(|grey| **grey > COAST).count() {
        0 => Some("with no land, since it is all one background"),
        land if land == plane.samples.len() => Some("with no sea, since none of it is black"),
        _ => is_on_paper.then_some("on white paper, so darker is higher"),
    }
}
