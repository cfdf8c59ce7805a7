//! One cell of a ground, and its two triangles. As in a `Mesh`, they meet on the line from its
//! north-east corner to its south-west one.

use isoterra_core::{Normal, Slope, world::units::HEIGHT_STEPS_PER_STEP};

use super::spacing::Spacing;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub height: i32,
    /// Above 0 under water.
    pub depth: i32,
    /// A walker's speed on its biome, in hundredths of that on grass.
    pub speed: u8,
}

/// Lengths are position steps.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The position of its north-west corner.
    pub corner: [i64; 2],
    pub size: [i64; 2],
    /// North-west, north-east, south-west and south-east.
    pub vertices: [Vertex; 4],
}

/// Half of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// The position of its right angle.
    pub anchor: [i64; 2],
    /// How far east and south its other two vertices lie from there. Both are negative in a south-east half.
    pub legs: [i64; 2],
    /// At the right angle, and at the end of each leg.
    pub vertices: [Vertex; 3],
}

/// A quotient, rounded up. `denominator` is positive.
pub(super) fn divide_up(numerator: i64, denominator: i64) -> i32 {
    -(-numerator).div_euclid(denominator) as i32
}

impl Cell {
    /// The cell in a column and a row.
    #[inline(always)]
    pub fn new(spacing: Spacing, [column, row]: [i64; 2], vertices: [Vertex; 4]) -> Self {
        let (west, north) = (spacing.vertex(column), spacing.vertex(row));
        Self {
            corner: [west, north],
            size: [spacing.vertex(column + 1) - west, spacing.vertex(row + 1) - north],
            vertices,
        }
    }

    /// A number that is 0 on the diagonal, and grows in proportion towards the south-east.
    pub fn past_diagonal(&self, [x, y]: [i64; 2]) -> i64 {
        let ([west, north], [width, height]) = (self.corner, self.size);
        (x - west) * height + (y - north) * width - width * height
    }

    #[inline]
    pub fn half(&self, is_south_east: bool) -> Triangle {
        let ([north_west, north_east, south_west, south_east], [width, height]) = (self.vertices, self.size);
        if is_south_east {
            let anchor = [self.corner[0] + width, self.corner[1] + height];
            Triangle { anchor, legs: [-width, -height], vertices: [south_east, south_west, north_east] }
        } else {
            Triangle { anchor: self.corner, legs: self.size, vertices: [north_west, north_east, south_west] }
        }
    }

    #[inline]
    pub fn triangle_at(&self, at: [i64; 2]) -> Triangle {
        self.half(self.past_diagonal(at) >= 0)
    }

    pub fn nearest_vertex(&self, at: [i64; 2]) -> Vertex {
        let [east, south] = [0, 1].map(|axis| usize::from(2 * (at[axis] - self.corner[axis]) >= self.size[axis]));
        self.vertices[2 * south + east]
    }
}

impl Triangle {
    /// The area of its cell, which is what the weights of its vertices add up to.
    pub fn area(&self) -> i64 {
        self.legs[0] * self.legs[1]
    }

    #[inline]
    fn weights(&self, [x, y]: [i64; 2]) -> [i64; 3] {
        let (across, down) = ((x - self.anchor[0]) * self.legs[1], (y - self.anchor[1]) * self.legs[0]);
        [self.area() - across - down, across, down]
    }

    /// The height steps that it rises by for one position step east and one south, times [`Triangle::area`].
    pub fn gradient(&self) -> [i64; 2] {
        let [anchor, across, down] = self.vertices.map(|vertex| i64::from(vertex.height));
        [(across - anchor) * self.legs[1], (down - anchor) * self.legs[0]]
    }

    /// The height at a position on it, rounded up.
    #[inline]
    pub fn height(&self, at: [i64; 2]) -> i32 {
        let parts = self.weights(at).into_iter().zip(self.vertices);
        divide_up(parts.map(|(weight, vertex)| weight * i64::from(vertex.height)).sum(), self.area())
    }

    /// The depth of the water at a position on it, or 0.
    ///
    /// The water's surface is blended from the wet vertices alone, so a lake stays level up to its shore.
    pub fn depth(&self, at: [i64; 2]) -> i32 {
        let (mut wet_weight, mut levels) = (0, 0);
        for (weight, vertex) in self.weights(at).into_iter().zip(self.vertices) {
            if vertex.depth > 0 {
                wet_weight += weight;
                levels += weight * i64::from(vertex.height + vertex.depth);
            }
        }
        if wet_weight == 0 { 0 } else { (divide_up(levels, wet_weight) - self.height(at)).max(0) }
    }

    pub fn slope(&self) -> Slope {
        let [east, south] =
            self.gradient().map(|rise| (rise * i64::from(Slope::ONE / HEIGHT_STEPS_PER_STEP) / self.area()) as i32);
        Slope { east, south }
    }

    pub fn normal(&self) -> Normal {
        let [east, south] = self.gradient();
        let parts = [-east, i64::from(HEIGHT_STEPS_PER_STEP) * self.area(), -south];
        // The longest part is brought to 30 bits, so that the root is precise and its square fits.
        let spare_bits = parts.iter().fold(0, |bits, part| bits | part.unsigned_abs()).leading_zeros() - 1;
        let parts = parts.map(|part| (part << spare_bits) / (1 << 33));
        let length = parts.iter().map(|part| part.unsigned_abs().pow(2)).sum::<u64>().isqrt() as i64;
        let [east, up, south] = parts.map(|part| ((part << 24) / length) as i32);
        Normal { east, up, south }
    }
}
