//! The mirrors, quarter turns and shifts that take a world onto itself.

/// The bits of an [`Orientation`]. The axes are swapped last.
pub const NEGATES_X: u32 = 1;
pub const NEGATES_Y: u32 = 2;
pub const SWAPS: u32 = 4;

/// A mirror or a turn about the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation(pub u32);

impl Orientation {
    pub fn swaps(self) -> bool {
        self.0 & SWAPS != 0
    }

    /// What an axis is multiplied by, before any swap.
    #[inline(always)]
    pub fn sign(self, axis: usize) -> i32 {
        1 - 2 * (self.0 >> axis & 1) as i32
    }

    pub fn apply(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = [x.wrapping_mul(self.sign(0)), y.wrapping_mul(self.sign(1))];
        if self.swaps() { [y, x] } else { [x, y] }
    }

    pub fn inverse(self) -> Self {
        if self.swaps() { Self(SWAPS | (self.0 & NEGATES_X) << 1 | (self.0 & NEGATES_Y) >> 1) } else { self }
    }

    /// What it makes of whole degrees clockwise from north.
    pub fn yaw(self, yaw: u32) -> u32 {
        let reflections = [(NEGATES_X, 360), (NEGATES_Y, 540), (SWAPS, 630)];
        reflections.into_iter().fold(yaw, |yaw, (bit, sum)| if self.0 & bit == 0 { yaw } else { (sum - yaw) % 360 })
    }

    /// What it makes of the current in a [`Spot::course`](crate::world::stages::Spot::course).
    pub fn course(self, course: i32) -> i32 {
        let [east, south] = self.apply([(course << 8) >> 24, course >> 24]);
        (course & 0xffff) | (east & 255) << 16 | south << 24
    }
}

/// An orientation, and then a shift in position steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Isometry {
    pub orientation: Orientation,
    pub shift: [i32; 2],
}

impl Isometry {
    pub fn apply(self, at: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.orientation.apply(at);
        [x.wrapping_add(self.shift[0]), y.wrapping_add(self.shift[1])]
    }

    pub fn inverse(self) -> Self {
        let orientation = self.orientation.inverse();
        Self { orientation, shift: orientation.apply(self.shift).map(i32::wrapping_neg) }
    }

    /// What it makes of a rectangle's north-west and south-east corners.
    pub fn rectangle(self, [low, high]: [[i32; 2]; 2]) -> [[i32; 2]; 2] {
        let ([a, b], [c, d]) = (self.apply(low), self.apply(high));
        [[a.min(c), b.min(d)], [a.max(c), b.max(d)]]
    }
}
