//! `Area`: a rectangle of the window.

use glam::DVec2;

/// A rectangle of the window, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0].max(1)) / self.height()
    }

    pub fn middle(&self) -> DVec2 {
        DVec2::from(self.origin.map(f64::from)) + DVec2::from(self.size.map(f64::from)) / 2.0
    }

    pub fn height(&self) -> f64 {
        self.size[1].max(1).into()
    }

    /// A pixel as a distance from the middle, in heights of the area, if it is inside.
    pub(super) fn place(&self, pixel: DVec2) -> Option<DVec2> {
        let (offset, size) = (pixel - DVec2::from(self.origin.map(f64::from)), DVec2::from(self.size.map(f64::from)));
        (offset.cmpge(DVec2::ZERO).all() && offset.cmplt(size).all()).then(|| (offset - size / 2.0) / self.height())
    }

    /// The pixel at a distance from the middle, in heights of the area, if it is inside.
    pub fn pixel(&self, place: DVec2) -> Option<DVec2> {
        Some(self.middle() + place * self.height()).filter(|pixel| self.place(*pixel).is_some())
    }
}
