//! A caller's arrays as a recipe's images.

use isoterra_core::{Image, InputError, Recipe};

/// The values of one image, the north row first. NaN is a void.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    pub name: &'a str,
    pub columns: u32,
    pub rows: u32,
    pub values: &'a [f32],
}

impl Array<'_> {
    /// The values that an image of some size takes, unless no image has that size.
    pub fn sample_count(columns: u32, rows: u32) -> Result<usize, InputError> {
        Ok(Image::check_size(columns.into(), rows.into())?)
    }

    /// Its values are metres, unless it is for a mask and all are from 0 to 1.
    pub(crate) fn to_image(self, recipe: Option<&Recipe>) -> Result<(String, Image), InputError> {
        let Self { name, columns, rows, values } = self;
        let takes_heights = recipe.is_some_and(|recipe| recipe.takes_heights(name.trim()));
        let is_grey = !takes_heights && !values.iter().any(|value| (value - 0.5).abs() > 0.5);
        let values = values.iter().copied().map(f64::from);
        let image =
            if is_grey { Image::from_greys(columns, rows, values) } else { Image::from_metres(columns, rows, values) };
        Ok((name.into(), image?))
    }
}
