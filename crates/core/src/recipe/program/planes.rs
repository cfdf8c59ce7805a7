//! The planes that a program's steps read in one world.

use std::sync::Arc;

use super::Program;
use crate::{
    image::plane::{Filter, Plane},
    recipe::{
        formula::spline::{Knot, patch},
        graph::{Action, Step, Word},
        images::Images,
    },
};

/// A plane is known by its image, its filter and that one's setting.
type Key = (usize, Filter, i32);

#[derive(Clone, Debug, Default)]
pub struct Planes(Vec<(Key, Arc<Plane>)>);

fn key_of(step: &Step, word: impl Fn(Word) -> i32) -> Option<Key> {
    if let Action::Image(image, filter) = step.action { Some((image, filter, word(step.inputs[2]))) } else { None }
}

impl Planes {
    /// `words` are those that are the same everywhere, and `width` is the world's in height steps.
    pub(super) fn new(program: &Program, images: &Images, words: &[i32], width: i32) -> Self {
        let mut planes = Self::default();
        for key @ (index, filter, setting) in
            program.graph.steps.iter().filter_map(|step| key_of(step, |word| words[word as usize]))
        {
            if planes.0.iter().all(|(known, _)| *known != key) {
                let plane = images.get(index).map(|image| image.filtered(filter, setting, images.span(width)));
                planes.0.push((key, plane.unwrap_or_else(|| Plane::blank().into())));
            }
        }
        planes
    }

    /// The plane of a step, if it reads one. `word` gives the value of a word that is the same everywhere.
    pub fn of(&self, step: &Step, word: impl Fn(Word) -> i32) -> Option<&Arc<Plane>> {
        let key = key_of(step, word)?;
        self.0.iter().find_map(|(known, plane)| (*known == key).then_some(plane))
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Plane>> {
        self.0.iter().map(|(_, plane)| plane)
    }
}

impl Plane {
    /// The spline's value and slopes at one place, from the way along each axis.
    #[inline(never)]
    pub(crate) fn at(&self, [across, down]: [i32; 2]) -> [i32; 3] {
        let (x, y) = (Knot::new(across, self.columns as i32 - 1), Knot::new(down, self.rows as i32 - 1));
        let samples =
            y.indices.map(|row| x.indices.map(|column| self.samples[row as usize * self.columns + column as usize]));
        patch([&x, &y], &samples, true)
    }
}
