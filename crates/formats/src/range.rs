//! The heights that a 16-bit file's values span.

use isoterra_core::{Height, World};

use crate::ExportError;

/// The heights of the values 0 and 65,535. A narrow range has finer steps than the world's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeightRange {
    pub low: Height,
    pub high: Height,
}

impl HeightRange {
    /// The scale of a world's `height` layer.
    pub fn whole(world: &World) -> Self {
        let (low, high) = world.heights().into_inner();
        Self { low, high }
    }

    pub fn from_metres(world: &World, [low, high]: [f64; 2]) -> Result<Self, ExportError> {
        let height = |metres| world.height_from_metres(metres).map_err(isoterra_backend::FillError::from);
        let (low, high) = (height(low)?, height(high)?);
        if low >= high {
            return Err(ExportError::Unsuitable(
                "a height range is its lowest metres and then its highest, which must be clearly greater".into(),
            ));
        }
        Ok(Self { low, high })
    }

    pub fn metres(self, world: &World) -> [f64; 2] {
        [self.low, self.high].map(|height| world.metres(height))
    }

    pub fn holds(self, height: Height) -> bool {
        (self.low..=self.high).contains(&height)
    }

    /// The nearest value. A height outside the range gets 0 or 65,535.
    pub fn value(self, height: Height) -> u16 {
        let [above, span] =
            [height.clamp(self.low, self.high), self.high].map(|top| u64::from(top.0.abs_diff(self.low.0)));
        ((above * u64::from(u16::MAX) + span / 2) / span) as u16
    }
}
