//! What is wrong with an image, or with the file that holds a world's images.

use super::Image;

/// An image that cannot be used, or a `.isoworld` that cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// An image with too few samples, or too many.
    #[error(
        "the image is {columns} by {rows}: each side is from 2 to {} samples, with at most 8193 × 8193 in all",
        Image::MAX_SIDE
    )]
    #[non_exhaustive]
    Size {
        /// Its samples across.
        columns: u64,
        /// Its samples down.
        rows: u64,
    },
    /// More or fewer values than the image has samples.
    #[error("an image of that size takes {samples} values")]
    #[non_exhaustive]
    Length {
        /// How many it takes.
        samples: usize,
    },
    /// A value that is no height on Earth.
    #[error(
        "column {column} of row {row} is {metres} m, and heights are from -11,000 to 9,000 m: scale it to metres, or if it is a void mark it as no-data or NaN"
    )]
    #[non_exhaustive]
    Height {
        /// Its column, from 0 in the west.
        column: usize,
        /// Its row, from 0 in the north.
        row: usize,
        /// The value.
        metres: String,
    },
    /// An image with nothing but voids.
    #[error("the image has no heights: every sample is a void")]
    Empty,
    /// A recipe that declares an image, and has not been given it.
    #[error(
        "the recipe's image `{name}` is not given: bind it with `--image {name}=FILE`, or with `images` in a program"
    )]
    #[non_exhaustive]
    Unbound {
        /// Its name.
        name: String,
    },
    /// An image that its recipe cannot take.
    #[error("cannot bind the image {name}: {problem}")]
    #[non_exhaustive]
    Binding {
        /// The name as it was given.
        name: String,
        /// What is wrong.
        problem: String,
    },
    /// A value for black or for white, beside an image that is in metres.
    #[error("`{name}` is for an image that gives no metres, and this one gives its own")]
    #[non_exhaustive]
    HasMetres {
        /// The parameter.
        name: String,
    },
    /// A world with images, where only text will do.
    #[error("text cannot hold a world's images: use its .isoworld, which `isoterra save` or a world's bytes give")]
    NotInText,
    /// A `.isoworld` that has been changed or cut short, or some other ZIP file.
    #[error("this is not a whole .isoworld: {problem}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong.
        problem: &'static str,
    },
}

impl ImageError {
    /// What is wrong with the image that was given for some name.
    #[doc(hidden)]
    pub fn binding(name: &str, problem: String) -> Self {
        Self::Binding { name: crate::input::excerpt::excerpt(name), problem }
    }
}
