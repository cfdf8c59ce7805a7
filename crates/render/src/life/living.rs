//! `Living`: what a scene is told of a living island, and the light that its hour gives.

use glam::{Vec3, Vec4, vec3};
use isoterra_play::{
    Ecosystem, ForestKind, Life, Season,
    ecosystem::weather::{DAWN, DUSK},
};

/// The minutes that dusk and dawn take.
const TWILIGHT: f32 = 50.0;

/// The plants, snow, fire and weather to draw on a world. Make one from an [`Ecosystem`] or a [`Life`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Living<'a> {
    /// It must be of the scene's own world.
    pub ecosystem: &'a Ecosystem,
    /// The kind of old forest, which colours and shapes the trees.
    pub kind: Option<ForestKind>,
    /// From 0 by day to 1 by moonlight. It starts as the island's own hour has it.
    pub night: f32,
}

impl<'a> From<&'a Ecosystem> for Living<'a> {
    fn from(ecosystem: &'a Ecosystem) -> Self {
        let minute = ecosystem.weather().minute as f32;
        let into_night = (minute - DUSK as f32).max(DAWN as f32 - minute);
        Self { ecosystem, kind: None, night: (into_night / TWILIGHT + 0.6).clamp(0.0, 1.0) }
    }
}

impl<'a> From<&'a Life> for Living<'a> {
    fn from(life: &'a Life) -> Self {
        Self { kind: life.kind(), ..life.ecosystem().into() }
    }
}

impl Living<'_> {
    /// How much there is of spring, autumn and winter in the leaves, from 0 to 1.
    pub(crate) fn seasons(&self) -> Vec3 {
        let weather = self.ecosystem.weather();
        Vec3::from(
            [Season::Spring, Season::Autumn, Season::Winter].map(|season| weather.share_of(season) as f32 / 256.0),
        )
    }

    /// The same island without its night, for a sun that does not follow its hour.
    #[doc(hidden)]
    pub fn by_day(self) -> Self {
        Self { night: 0.0, ..self }
    }

    /// What the kind of forest multiplies the leaves' colour by, and the trees' height.
    pub(crate) fn foliage(&self) -> Vec4 {
        match self.kind {
            None | Some(ForestKind::Wildwood) => Vec4::ONE,
            Some(ForestKind::Rainforest) => vec3(0.72, 1.18, 1.05).extend(1.1),
            Some(ForestKind::Parkland) => vec3(1.4, 1.25, 0.95).extend(1.0),
            Some(ForestKind::Sanctuary) => vec3(0.72, 0.8, 0.95).extend(1.3),
            Some(other) => unreachable!("{other:?} has no foliage"),
        }
    }

    /// The share of the world's trees and shrubs that stand.
    pub(crate) fn density(&self) -> f32 {
        if self.kind == Some(ForestKind::Parkland) { 0.55 } else { 1.0 }
    }
}
