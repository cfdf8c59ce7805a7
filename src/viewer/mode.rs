//! `Mode`: what the viewer shows, and how its camera is steered.

/// What is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Picture {
    /// The 3D view.
    Landscape,
    /// The 2D map.
    Map,
    /// One map of where two worlds differ.
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The camera orbits the landscape, or pans over a map.
    Browse(Picture),
    /// Free flight, which only the landscape has.
    Fly,
    /// The camera follows a walker: through its eyes in the landscape, and from above on a map.
    Walk(Picture),
}

impl Mode {
    pub fn picture(self) -> Picture {
        match self {
            Self::Browse(picture) | Self::Walk(picture) => picture,
            Self::Fly => Picture::Landscape,
        }
    }

    /// Whether it shows either kind of map.
    pub fn is_map(self) -> bool {
        self.picture() != Picture::Landscape
    }

    pub fn is_difference(self) -> bool {
        self.picture() == Picture::Difference
    }

    pub fn is_flying(self) -> bool {
        self == Self::Fly
    }

    pub fn is_walking(self) -> bool {
        matches!(self, Self::Walk(_))
    }

    /// Changes the picture. A walk goes on, and a flight ends on a map.
    pub fn show(&mut self, picture: Picture) {
        *self = match (*self, picture) {
            (Self::Fly, Picture::Landscape) => Self::Fly,
            (Self::Fly | Self::Browse(_), _) => Self::Browse(picture),
            (Self::Walk(_), _) => Self::Walk(picture),
        };
    }

    /// Ends any flight or walk.
    pub fn browse(&mut self) {
        *self = Self::Browse(self.picture());
    }

    pub fn end_walk(&mut self) {
        if self.is_walking() {
            self.browse();
        }
    }
}
