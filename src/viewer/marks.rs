//! What both shells draw over the view: the marks of places, and the map's scale bar.

use std::f64::consts::TAU;

use glam::DVec2;
use isoterra_render::{
    scene::metres_per_view_metre,
    tiles::{
        STEPS_PER_METRE,
        units::{life_size, place},
    },
};

use super::{area::Area, input::Aim, model::Model, walk::Walk};

/// The scale bar is at most this share of a pane's shorter side.
const LONGEST_BAR: f64 = 0.25;
/// Trunks and boulders are left off a map that is wider than this, in a walker's metres.
const WIDEST_WITH_SOLIDS: f64 = 400.0;
const ROUTE_DOTS: usize = 40;
const REACH_DOTS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MarkKind {
    /// A trunk or a boulder near the walker, with its radius in pixels.
    Solid(f64),
    Spawn,
    /// The place that was clicked or tapped, where a walk starts.
    Picked,
    /// One dot of the ring that shows how far a tool or a brush reaches.
    Reach,
    /// One dot of the route that the walker is following.
    Route,
    /// The walker from above, with its heading.
    Walker(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    /// In the window's pixels.
    pub pixel: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScaleBar {
    pub label: String,
    pub pixels: f64,
}

impl Model {
    /// The marks that are in view, the lowest first.
    pub fn marks(&self, aim: Aim) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (pane, shown) in self.panes().into_iter().zip(&self.shown) {
            let has_spawn = self.is_map() && shown.pending.is_none() && self.session.is_none();
            let places = [
                has_spawn.then(|| shown.surface.spawn()).flatten().map(|spawn| (MarkKind::Spawn, place(spawn))),
                self.picked.map(|picked| (MarkKind::Picked, picked)),
                (self.is_map() && self.walk.is_some()).then_some((MarkKind::Walker(self.rig.heading), self.rig.focus)),
            ];
            let pointer_over = self.rig.projection(&shown.world, self.is_map(), pane.aspect());
            for (kind, place) in
                self.solids(pane).chain(self.reach(aim)).chain(self.route()).chain(places.into_iter().flatten())
            {
                marks.extend(
                    pointer_over(place).and_then(|pointer| pane.pixel(pointer)).map(|pixel| Mark { kind, pixel }),
                );
            }
        }
        marks
    }

    fn reach(&self, aim: Aim) -> impl Iterator<Item = (MarkKind, DVec2)> {
        let of_care = self
            .tool()
            .filter(|_| self.walk.is_none())
            .map(|care| f64::from(care.reach_in(&self.shown[0].world)) / STEPS_PER_METRE);
        let ring = of_care.or(self.brush_radius()).and_then(|radius| Some((radius, self.place_aimed_at(aim)?.1)));
        ring.into_iter().flat_map(|(radius, centre)| {
            let way = |dot: u32| DVec2::from_angle(TAU * f64::from(dot) / f64::from(REACH_DOTS));
            (0..REACH_DOTS).map(move |dot| (MarkKind::Reach, centre + radius * way(dot)))
        })
    }

    fn route(&self) -> impl Iterator<Item = (MarkKind, DVec2)> {
        let spacing =
            if self.is_map() { self.rig.span / ROUTE_DOTS as f64 } else { 2.0 * life_size(&self.shown[0].world) };
        self.walk
            .iter()
            .flat_map(move |walk| walk.dots_ahead(spacing))
            .take(ROUTE_DOTS)
            .map(|dot| (MarkKind::Route, dot))
    }

    fn solids(&self, pane: Area) -> impl Iterator<Item = (MarkKind, DVec2)> {
        let metres_across = self.rig.span / life_size(&self.shown[0].world);
        let pixels_per_millimetre = f64::from(pane.size[0].min(pane.size[1])) / (1000.0 * metres_across);
        let is_shown = self.is_map() && pane == self.panes()[0] && metres_across <= WIDEST_WITH_SOLIDS;
        self.walk.as_ref().filter(|_| is_shown).map_or(&[][..], Walk::solids).iter().map(move |object| {
            let radius = f64::from(object.solid_millimetres().unwrap_or(0)) * pixels_per_millimetre;
            (MarkKind::Solid(radius), place(object.position))
        })
    }

    /// A round length of world A on the map.
    pub fn scale_bar(&self) -> Option<ScaleBar> {
        let side = self.panes()[0].size.into_iter().min().filter(|side| self.is_map() && *side > 0)?;
        let millimetres_across = 1000.0 * self.rig.span * metres_per_view_metre(&self.shown[0].world);
        let longest = ((LONGEST_BAR * millimetres_across) as u64).max(1);
        let power = 10_u64.pow(longest.ilog10());
        let millimetres = [5, 2].into_iter().map(|digit| digit * power).find(|it| *it <= longest).unwrap_or(power);
        let (unit, name) =
            [(1_000_000, "km"), (1000, "m"), (10, "cm"), (1, "mm")].into_iter().find(|unit| unit.0 <= power)?;
        Some(ScaleBar {
            label: format!("{} {name}", millimetres / unit),
            pixels: f64::from(side) * millimetres as f64 / millimetres_across,
        })
    }
}
