//! A caller's arrays as a recipe's images.

use isoterra_core::{Image, ImageError, InputError, Recipe};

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

    /// Its values are metres, or for a mask shares from 0 to 1.
    pub(crate) fn to_image(self, recipe: Option<&Recipe>) -> Result<(String, Image), InputError> {
        let Self { name, columns, rows, values } = self;
        let is_known = |recipe: &&Recipe| recipe.images().any(|(own, _)| own == name.trim());
        let is_grey = recipe.filter(is_known).is_some_and(|recipe| !recipe.takes_heights(name.trim()));
        if let Some(value) = values.iter().find(|value| is_grey && (*value - 0.5).abs() > 0.501) {
            let problem = format!("its values are from 0 to 1, and one is {value}: divide bytes by 255");
            return Err(ImageError::binding(name, problem).into());
        }
        let values = values.iter().copied().map(f64::from);
        let image =
            if is_grey { Image::from_greys(columns, rows, values) } else { Image::from_metres(columns, rows, values) };
        Ok((name.into(), image?))
    }
}
