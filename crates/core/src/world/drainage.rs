//! Drainage for any grid of heights, as the library offers it.

use std::fmt;

use super::units::Height;
use crate::{
    Recipe,
    image::{Header, Image, ImageError},
    input::error::InputError,
    water::drainage::{
        routes::{Relief, Routes},
        shape::{OUTLET, Shape},
    },
};

/// A grid of your own heights, to be drained by [`Cpu::drain`](crate::Cpu::drain) or
/// [`Backend::drain`](isoterra_backend::Backend::drain). Rows run from the north, and cells are square.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Cpu, Height, Heightmap};
///
/// // A pit of 2, whose rim is lowest in the east.
/// let heights = [
///     9, 9, 9, 9,
///     9, 2, 5, 4,
///     9, 9, 9, 9,
/// ];
/// let drainage = Cpu::new().drain(&Heightmap::new(4, 3, heights.map(Height))?);
/// assert_eq!(drainage.level(5), Height(5));
/// assert_eq!((drainage.receiver(5), drainage.receiver(6), drainage.receiver(7)), (Some(6), Some(7), None));
/// assert_eq!(drainage.flow()[7], 3);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Heightmap {
    shape: Shape,
    heights: Vec<i32>,
    rain: Option<Vec<u8>>,
}

impl Heightmap {
    /// The most cells on a side.
    pub const MAX_SIDE: u32 = 4097;

    /// Takes `width` × `height` heights, each from [`Height::MIN`] to [`Height::MAX`]. The sea is below 0.
    ///
    /// [`Height::from_u16`] turns a 16-bit heightmap's values into them.
    pub fn new(width: u32, height: u32, heights: impl IntoIterator<Item = Height>) -> Result<Self, InputError> {
        Self::check_size(width, height)?;
        let shape = Shape { width: width as usize, height: height as usize };
        let heights: Vec<i32> = heights.into_iter().take(shape.cells() + 1).map(|height| height.0).collect();
        if heights.len() != shape.cells() {
            Err(InputError::HeightmapLength { cells: shape.cells() })
        } else if let Some(cell) = heights.iter().position(|height| !(Height::MIN.0..=Height::MAX.0).contains(height)) {
            Err(InputError::HeightOutOfRange { cell })
        } else {
            Ok(Self { shape, heights, rain: None })
        }
    }

    /// The samples of a recipe's first image, which is one of heights, in the metres that the recipe gives them.
    #[doc(hidden)]
    pub fn of_image(recipe: &Recipe) -> Result<Self, InputError> {
        recipe.check_images()?;
        let (image, ranges) = (recipe.images().find_map(|(_, image)| image), recipe.image_ranges());
        let (image, [low, high]) =
            image.zip(ranges.first()).ok_or(ImageError::Empty).map(|(image, ends)| (image, ends.map(i64::from)))?;
        Self::check_size(image.columns(), image.rows())?;
        let (Header { lowest, highest, .. }, plane) = (image.header(), image.plane());
        let height = |sample: &i32| {
            let height = low + (high - low) * i64::from(sample - lowest) / i64::from(highest - lowest).max(1);
            (height as i32).clamp(*Image::HEIGHTS.start(), *Image::HEIGHTS.end())
        };
        let shape = Shape { width: plane.columns, height: plane.rows };
        Ok(Self { shape, heights: plane.samples.iter().map(height).collect(), rain: None })
    }

    #[doc(hidden)]
    pub fn check_size(width: u32, height: u32) -> Result<(), InputError> {
        let refused = [width, height].into_iter().find(|side| !(1..=Self::MAX_SIDE).contains(side));
        refused.map_or(Ok(()), |given| Err(InputError::HeightmapSize { given }))
    }

    /// The same heights, with the rain that falls on each cell. Otherwise 1 falls on each.
    pub fn with_rain(self, rain: Vec<u8>) -> Result<Self, InputError> {
        if rain.len() == self.shape.cells() {
            Ok(Self { rain: Some(rain), ..self })
        } else {
            Err(InputError::HeightmapLength { cells: self.shape.cells() })
        }
    }

    #[doc(hidden)]
    pub fn relief(&self) -> Relief<'_> {
        Relief { shape: self.shape, heights: &self.heights, rain: self.rain.as_deref(), salt: 0 }
    }
}

impl fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Heightmap({}x{})", self.shape.width, self.shape.height)
    }
}

/// Where the water on a [`Heightmap`] goes. Cell `row × width + column` is that of its heights.
///
/// Water leaves by the outlets: the border, and the sea that is joined to it. Every other cell has
/// a way to one, through any depression and over its lowest pass.
#[derive(Clone)]
pub struct Drainage(#[doc(hidden)] pub Routes);

impl Drainage {
    /// In [`Drainage::directions`], a cell where water leaves the grid.
    pub const OUTLET: u8 = OUTLET;

    /// The direction in which each cell drains: 0 is east, and 1 to 7 follow clockwise, so 2 is
    /// south. 2 to that power is the D8 code of GIS programs.
    pub fn directions(&self) -> &[u8] {
        &self.0.directions
    }

    /// The rain of each cell and of all the cells that drain through it.
    pub fn flow(&self) -> &[u32] {
        &self.0.flow
    }

    /// The cell that a cell drains to, unless it is an outlet.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn receiver(&self, cell: usize) -> Option<usize> {
        self.0.receiver(cell)
    }

    /// The height to which water rises over a cell before it can leave. It is above the ground in
    /// a lake, 0 in the sea, and elsewhere the ground's own height.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn level(&self, cell: usize) -> Height {
        Height(self.0.level[cell])
    }

    /// Each cell's [`Drainage::level`].
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Height> {
        self.0.level.iter().copied().map(Height)
    }
}

impl PartialEq for Drainage {
    fn eq(&self, Self(other): &Self) -> bool {
        self.0.shape == other.shape && self.0.first_difference(other).is_none()
    }
}

impl Eq for Drainage {}

impl fmt::Debug for Drainage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Drainage({}x{})", self.0.shape.width, self.0.shape.height)
    }
}
