//! The camera: one place and zoom that the 2D map, the orbit, free flight and the walk all share.
//!
//! Lengths are metres at the default extent, and angles are degrees.

use glam::{DVec2, DVec3};
use isoterra_render::{
    Camera,
    scene::{direction, metres_per_view_metre},
    tiles::{
        STEPS_PER_METRE,
        bounds::{clearance, ground},
        island_reach,
        map::MapView,
        units::life_size,
    },
};

use super::{
    surface::Surface,
    viewpoint::{Viewpoint, ViewpointKind},
};
use crate::World;

/// The eye stays this far above the ground and the water.
const EYE_HEIGHT: f64 = 1.7;
/// The side of an island's own square.
const ISLAND: f64 = 16_384.0;
/// The span that holds any island in 3D.
pub(super) const WIDEST_LANDSCAPE: f64 = 2.5 * ISLAND;
const LEAST_SPAN: f64 = 6.0;
/// How far the camera may roam in an endless world, which leaves room for what it sees.
const FARTHEST: f64 = 12e6;
const CEILING: f64 = 50_000.0;
const DEGREES_PER_SCREEN: f64 = 130.0;
/// A flight covers this many times its clearance in a second.
const FLIGHT_RATE: f64 = 0.9;
/// Nothing nearer than this is drawn.
const NEAR: f64 = 0.1;
/// The span that a walk starts with, in a walker's metres.
const WALK_SPAN: f64 = 160.0;
/// A walker's eye stays this far above the ground as it is drawn, which is finer than the ground that is walked on.
const WALK_CLEARANCE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rig {
    /// The place in the middle of the view, east and south.
    pub focus: DVec2,
    /// The width of the map's shorter side.
    pub span: f64,
    pub heading: f64,
    /// Above the horizon, so negative when looking down.
    pub pitch: f64,
    pub stance: Stance,
}

/// What holds the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stance {
    /// It goes round the focus.
    Orbit,
    /// It is free, and here.
    Flight(DVec3),
    /// It is a walker's, and here.
    Foot(DVec3),
}

impl Default for Rig {
    /// The island's own square, from the south.
    fn default() -> Self {
        Self { focus: DVec2::ZERO, span: ISLAND, heading: -12.0, pitch: -31.0, stance: Stance::Orbit }
    }
}

/// The side of a world's own square.
pub(super) fn square_side(world: &World) -> f64 {
    f64::from(world.whole_region().width) / STEPS_PER_METRE
}

/// How far from the centre the view can be taken on each axis, unless the world is endless.
pub(super) fn roaming_reach(world: &World) -> Option<f64> {
    island_reach(&world.params()).or(world.size().map(|_| 0.75 * square_side(world)))
}

fn surface(world: &World, at: DVec2) -> f64 {
    ground(world, at.x, at.y).max(0.0)
}

/// The height that a world stands on when it is seen whole. A recipe's land may lie far above any sea.
pub(super) fn base_level(world: &World) -> f64 {
    let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), DVec2::NEG_ONE.perp()];
    let heights = corners.into_iter().map(|corner| surface(world, corner * square_side(world) / 2.0));
    world.recipe().map_or(0.0, |_| heights.sum::<f64>() / 4.0)
}

fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

/// Lifts a point clear of the ground around it, so that a slope does not cut the near plane.
fn above_ground(world: &World, point: DVec3) -> DVec3 {
    let around = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
        .map(|offset| surface(world, flat(point) + 0.5 * offset));
    point.with_y(around.into_iter().fold(point.y - EYE_HEIGHT, f64::max) + EYE_HEIGHT)
}

/// The view's height over its distance.
fn view_height() -> f64 {
    2.0 * (Camera::FIELD_OF_VIEW / 2.0).to_radians().tan()
}

impl Rig {
    /// The orbit's distance for each metre of span. A wide view can stand closer, because the
    /// ground is foreshortened.
    pub fn distance_per_span(aspect: f64) -> f64 {
        let fit = 0.86 - 0.2 * ((aspect - 1.0) / 0.6).clamp(0.0, 1.0);
        fit / (view_height() * aspect.min(1.0))
    }

    fn forward(&self) -> DVec3 {
        direction(self.heading, self.pitch)
    }

    /// The directions of the view's right and its top.
    fn screen_axes(&self) -> [DVec3; 2] {
        [direction(self.heading + 90.0, 0.0), direction(self.heading, self.pitch + 90.0)]
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.stance, Stance::Flight(_))
    }

    pub fn eye(&self, world: &World, aspect: f64) -> DVec3 {
        let orbit = || {
            // From far away the pivot ignores the ground, so that panning does not bob. It also
            // sinks, which centres the island on screen, since its near half looks the larger.
            let (side, base) = (square_side(world), base_level(world));
            let far = (self.span / side).min(1.0);
            let height = base + (surface(world, self.focus) - base) * (1.0 - 2.0 * far).max(0.0)
                - 1000.0 * far * far * side / ISLAND;
            DVec3::new(self.focus.x, height, self.focus.y)
                - self.forward() * self.span * Self::distance_per_span(aspect)
        };
        match self.stance {
            Stance::Orbit => above_ground(world, orbit()),
            Stance::Flight(eye) => above_ground(world, eye),
            Stance::Foot(eye) => eye.with_y(eye.y.max(surface(world, flat(eye)) + WALK_CLEARANCE * life_size(world))),
        }
    }

    pub fn camera(&self, world: &World, aspect: f64) -> Camera {
        let scale = metres_per_view_metre(world);
        let near = NEAR * if matches!(self.stance, Stance::Foot(_)) { life_size(world) } else { 1.0 };
        Camera::looking((self.eye(world, aspect) * scale).to_array(), self.heading, self.pitch, aspect, near * scale)
    }

    pub fn map(&self, size: [u32; 2]) -> MapView {
        MapView {
            centre: self.focus.to_array(),
            metres_per_pixel: self.span / f64::from(size[0].min(size[1]).max(1)),
            size,
        }
    }

    /// The place under a pointer, given from the middle of the view in heights of the view.
    pub fn place_under(&self, surface: &Surface, is_map: bool, pointer: DVec2, aspect: f64) -> Option<DVec2> {
        if is_map {
            return Some(self.focus + pointer * self.span / aspect.min(1.0));
        }
        let [right, up] = self.screen_axes();
        let ray = (self.forward() + view_height() * (right * pointer.x - up * pointer.y)).normalize();
        surface.cast(self.eye(surface.world(), aspect), ray).map(flat)
    }

    /// A function that gives the pointer over a place, unless that is behind the eye. It undoes [`Rig::place_under`].
    pub fn projection(&self, world: &World, is_map: bool, aspect: f64) -> impl Fn(DVec2) -> Option<DVec2> {
        let eye = (!is_map).then(|| self.eye(world, aspect));
        move |place| {
            let Some(eye) = eye else { return Some((place - self.focus) * aspect.min(1.0) / self.span) };
            let way = DVec3::new(place.x, surface(world, place), place.y) - eye;
            let ([right, up], distance) = (self.screen_axes(), way.dot(self.forward()));
            (distance > 0.0).then(|| DVec2::new(way.dot(right), -way.dot(up)) / (distance * view_height()))
        }
    }

    /// Drags the ground. `by` is in heights of the view.
    pub fn pan(&mut self, world: &World, is_map: bool, by: DVec2, aspect: f64) {
        let metres = by / aspect.min(1.0);
        if is_map {
            self.focus -= metres * self.span;
        } else if self.is_flying() {
            self.fly(world, DVec3::new(-by.x, by.y, 0.0));
        } else {
            let foreshortening = self.pitch.to_radians().sin().abs().max(0.35);
            self.focus -= DVec2::from_angle(self.heading.to_radians())
                .rotate(DVec2::new(metres.x, metres.y / foreshortening))
                * 0.8
                * self.span;
        }
        self.confine(world);
    }

    /// Turns round the focus, or else looks around.
    pub fn turn(&mut self, by: DVec2) {
        self.heading = (self.heading + by.x * DEGREES_PER_SCREEN).rem_euclid(360.0);
        let highest = if self.stance == Stance::Orbit { -1.0 } else { 89.0 };
        self.pitch = (self.pitch - by.y * DEGREES_PER_SCREEN).clamp(-89.0, highest);
    }

    /// Multiplies the span by `factor`, holding the place `towards` still. In flight it moves forward.
    pub fn zoom(&mut self, world: &World, factor: f64, towards: Option<DVec2>) {
        if self.is_flying() {
            return self.fly(world, DVec3::new(0.0, 0.0, -factor.ln()));
        }
        let span = (self.span * factor).clamp(LEAST_SPAN, Self::most_span(world));
        self.focus = towards.map_or(self.focus, |place| place.lerp(self.focus, span / self.span));
        self.span = span;
        self.confine(world);
    }

    /// Flies right, up and forward, each for so many seconds. It is faster high above the ground.
    pub fn fly(&mut self, world: &World, seconds: DVec3) {
        let Stance::Flight(eye) = self.stance else { return };
        let eye = above_ground(world, eye);
        let speed = FLIGHT_RATE * clearance(world, eye.to_array()) + 12.0;
        self.stance = Stance::Flight(above_ground(
            world,
            eye + speed
                * (direction(self.heading + 90.0, 0.0) * seconds.x + DVec3::Y * seconds.y + self.forward() * seconds.z),
        ));
        self.confine(world);
    }

    /// Starts or ends free flight, and keeps the view as nearly as it can.
    pub fn set_flying(&mut self, surface: &Surface, flying: bool, aspect: f64) {
        let world = surface.world();
        let eye = self.eye(world, aspect);
        if flying {
            self.stance = Stance::Flight(eye);
        } else if self.is_flying() {
            (self.stance, self.pitch) = (Stance::Orbit, self.pitch.min(-8.0));
            let place = surface.cast(eye, self.forward()).unwrap_or(eye.with_y(0.0));
            self.focus = flat(place);
            self.span = place.distance(eye) / Self::distance_per_span(aspect);
            self.confine(world);
        }
    }

    /// Stands in a walker's place, which is also the middle of the map.
    pub fn stand_at(&mut self, eye: DVec3) {
        (self.stance, self.focus) = (Stance::Foot(eye), flat(eye));
    }

    /// Looks level and brings the map close, as a walk starts.
    pub fn start_walk(&mut self, world: &World) {
        (self.pitch, self.span) = (0.0, WALK_SPAN * life_size(world));
    }

    /// Goes round the place where a walk has ended.
    pub fn end_walk(&mut self) {
        (self.stance, self.pitch) = (Stance::Orbit, Self::default().pitch);
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn viewpoint(&self, world: &World) -> Viewpoint {
        let scale = metres_per_view_metre(world);
        let (kind, place) = match self.stance {
            Stance::Orbit => (ViewpointKind::Orbit { span: self.span * scale }, self.focus),
            Stance::Flight(eye) => (ViewpointKind::Flight { height: eye.y * scale }, flat(eye)),
            Stance::Foot(eye) => (ViewpointKind::Walk, flat(eye)),
        };
        Viewpoint { kind, place: place * scale, heading: self.heading.rem_euclid(360.0), pitch: self.pitch }
    }

    /// The rig of a viewpoint, within what the world can show. For a walk, the focus is where it is to start.
    pub fn at(world: &World, Viewpoint { kind, place, heading, pitch }: Viewpoint) -> Self {
        let scale = metres_per_view_metre(world);
        let (focus, close) = (place / scale, WALK_SPAN * life_size(world));
        let (stance, span) = match kind {
            ViewpointKind::Orbit { span } => (Stance::Orbit, span / scale),
            ViewpointKind::Flight { height } => (Stance::Flight(DVec3::new(focus.x, height / scale, focus.y)), close),
            ViewpointKind::Walk => (Stance::Foot(DVec3::new(focus.x, 0.0, focus.y)), close),
        };
        let mut rig = Self { focus, span, heading, pitch, stance };
        rig.turn(DVec2::ZERO);
        rig.confine(world);
        rig
    }

    fn most_span(world: &World) -> f64 {
        if world.params().is_endless() { 16.0 * ISLAND } else { WIDEST_LANDSCAPE.max(1.25 * square_side(world)) }
    }

    /// The 3D view cannot stand as far back as an endless map can.
    pub fn limit_for_landscape(&mut self) {
        self.span = self.span.min(WIDEST_LANDSCAPE);
    }

    /// Keeps the view inside what this world can show.
    pub fn confine(&mut self, world: &World) {
        let reach = DVec2::splat(roaming_reach(world).unwrap_or(FARTHEST));
        self.focus = self.focus.clamp(-reach, reach);
        self.span = self.span.clamp(LEAST_SPAN, Self::most_span(world));
        let reach = DVec3::new(reach.x + 40_000.0, CEILING, reach.y + 40_000.0);
        if let Stance::Flight(eye) = &mut self.stance {
            *eye = eye.clamp(-reach, reach);
        }
    }
}
