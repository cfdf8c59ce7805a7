//! `Image`: a grid of integers, with what they stand for.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Georeference, ImageError, Packed,
    plane::{Filter, Plane},
    voids::{self, VOID},
};
use crate::{recipe::syntax::literal::METRE, world::id::WorldId};

/// The filtered planes that an image keeps, so that another seed or value need not make them again.
const KEPT_PLANES: usize = 8;

/// What an image's samples are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Steps of 1/4096 m.
    Height,
    /// From 0, which is black, to [`Image::WHITE`].
    Grey,
}

/// All that is known of an image without its samples. A world file has it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub columns: u32,
    pub rows: u32,
    pub unit: Unit,
    /// Every sample is the lowest plus a multiple of `step`.
    pub lowest: i32,
    pub highest: i32,
    pub step: u32,
    /// The millimetres from the first column to the last, and from the first row to the last, if they are known.
    pub span_mm: Option<[u64; 2]>,
    pub georeference: Option<Georeference>,
    /// The SHA-256 of the samples, as little-endian words.
    pub sha256: String,
}

impl Header {
    /// The hash of its JSON, and so of all of an image.
    pub fn id(&self) -> WorldId {
        WorldId(Sha256::digest(serde_json::to_string(self).expect("memory takes any JSON")).into())
    }
}

/// The arguments of [`Image::filtered`].
type Filtering = (Filter, i32, [i32; 2]);

struct Contents {
    header: Header,
    id: WorldId,
    /// It has one of these two from the start, and makes the other when that is needed.
    plane: OnceLock<Arc<Plane>>,
    packed: OnceLock<Packed>,
    filtered: Mutex<Vec<(Filtering, Arc<Plane>)>>,
}

/// Heights or a grey picture, for a recipe's `image`. Rows run from the north. Cloning one costs nothing.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Image, Recipe, Seed, World};
///
/// let hill = Image::from_metres(3, 3, [5.0, 5.0, 5.0, 5.0, 80.0, 5.0, 5.0, 5.0, 5.0])?;
/// let recipe = Recipe::new("size = 2 km; image ground; height = ground")?.with_image("ground", &hill)?;
/// let world = World::from_recipe(Seed(7), &recipe)?;
/// assert_eq!(world.metres(world.height(world.position(0.0, 0.0)?)), 80.0);
///
/// // The bytes of its .isoworld hold all of it.
/// assert_eq!(World::from_bytes(&world.to_file().to_bytes())?, world);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct Image(Arc<Contents>);

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Image {
    /// The most samples on a side.
    pub const MAX_SIDE: u32 = 16_385;
    /// The most samples in all.
    pub const MAX_SAMPLES: u64 = 8193 * 8193;
    /// The greatest grey, which is a multiple of the greatest byte and of the greatest 16-bit value.
    #[doc(hidden)]
    pub const WHITE: i32 = 65_535 * 256;
    /// In height steps.
    #[doc(hidden)]
    pub const HEIGHTS: RangeInclusive<i32> = -11_000 * METRE..=9_000 * METRE;

    /// The samples of an image of some size, unless that is too small or too large.
    #[doc(hidden)]
    pub fn check_size(columns: u64, rows: u64) -> Result<usize, ImageError> {
        let fits = [columns, rows].iter().all(|side| (2..=Self::MAX_SIDE.into()).contains(side));
        if fits && columns * rows <= Self::MAX_SAMPLES {
            Ok((columns * rows) as usize)
        } else {
            Err(ImageError::Size { columns, rows })
        }
    }

    /// The nearest height steps to some metres, or a void for NaN. `index` is their place in rows of `columns`.
    #[doc(hidden)]
    #[inline]
    pub fn steps_of(metres: f64, index: usize, columns: usize) -> Result<i32, ImageError> {
        // This is rounded by the cast, which is exact for positive numbers and far quicker than `floor`.
        let raised = metres * f64::from(METRE) + (0.5 - f64::from(*Self::HEIGHTS.start()));
        if (0.0..f64::from(Self::HEIGHTS.end() - Self::HEIGHTS.start() + 1)).contains(&raised) {
            Ok(raised as i32 + Self::HEIGHTS.start())
        } else if metres.is_nan() {
            Ok(VOID)
        } else {
            Err(ImageError::Height {
                column: index % columns,
                row: index / columns,
                metres: crate::input::excerpt::excerpt(&metres.to_string()),
            })
        }
    }

    fn collect(
        [columns, rows]: [u32; 2],
        unit: Unit,
        values: impl Iterator<Item = Result<i32, ImageError>>,
    ) -> Result<Self, ImageError> {
        let count = Self::check_size(columns.into(), rows.into())?;
        let mut samples = Vec::with_capacity(count + 1);
        for value in values.take(count + 1) {
            samples.push(value?);
        }
        if samples.len() != count {
            return Err(ImageError::Length { samples: count });
        }
        Self::of_plane(Plane { columns: columns as usize, rows: rows as usize, samples }, unit, None, None)
    }

    /// Takes `columns` × `rows` heights in metres. A NaN is a void, which is filled from its surroundings.
    pub fn from_metres(columns: u32, rows: u32, metres: impl IntoIterator<Item = f64>) -> Result<Self, ImageError> {
        let steps =
            metres.into_iter().enumerate().map(|(index, metres)| Self::steps_of(metres, index, columns as usize));
        Self::collect([columns, rows], Unit::Height, steps)
    }

    /// Takes `columns` × `rows` greys from 0, which is black, to 1. Those beyond that are held to it.
    pub fn from_greys(columns: u32, rows: u32, greys: impl IntoIterator<Item = f64>) -> Result<Self, ImageError> {
        Self::collect([columns, rows], Unit::Grey, greys.into_iter().map(|grey| Ok(Self::grey_of(grey))))
    }

    /// The sample of a grey from 0 to 1, or a void for NaN.
    #[doc(hidden)]
    pub fn grey_of(grey: f64) -> i32 {
        if grey.is_nan() { VOID } else { (grey.clamp(0.0, 1.0) * f64::from(Self::WHITE) + 0.5) as i32 }
    }

    /// Takes samples that are in their unit's range, or are voids.
    #[doc(hidden)]
    pub fn of_plane(
        mut plane: Plane,
        unit: Unit,
        span_mm: Option<[u64; 2]>,
        georeference: Option<Georeference>,
    ) -> Result<Self, ImageError> {
        if plane.samples.iter().all(|sample| *sample == VOID) {
            return Err(ImageError::Empty);
        }
        voids::fill(&mut plane);
        let (lowest, highest) =
            plane.samples.iter().fold((i32::MAX, i32::MIN), |(low, high), it| (low.min(*it), high.max(*it)));
        let mut step = highest.abs_diff(lowest).max(1);
        for sample in &plane.samples {
            // A power of two needs no division, and most images soon come to one.
            let above = sample.abs_diff(lowest);
            if if step.is_power_of_two() { above & (step - 1) } else { above % step } > 0 {
                step = greatest_common_divisor(step, above);
            }
        }
        let sha256 = WorldId(Sha256::digest(bytemuck::cast_slice::<_, u8>(&plane.samples)).into()).to_string();
        let (columns, rows) = (plane.columns as u32, plane.rows as u32);
        let header = Header { columns, rows, unit, lowest, highest, step, span_mm, georeference, sha256 };
        Ok(Self::with_parts(header, Arc::new(plane).into(), OnceLock::new()))
    }

    fn with_parts(header: Header, plane: OnceLock<Arc<Plane>>, packed: OnceLock<Packed>) -> Self {
        Self(Contents { id: header.id(), header, plane, packed, filtered: Mutex::default() }.into())
    }

    /// The image that a stranger's header and samples are of, if they are of one. See [`Packed::unpack`].
    pub(crate) fn unpacked(header: &Header, stored: (&[u8], bool)) -> Option<Self> {
        Self::check_size(header.columns.into(), header.rows.into()).ok()?;
        let range = if header.unit == Unit::Grey { 0..=Self::WHITE } else { Self::HEIGHTS };
        let plane =
            Packed::unpack(header, stored).filter(|plane| plane.samples.iter().all(|sample| range.contains(sample)))?;
        let image = Self::of_plane(plane, header.unit, header.span_mm, header.georeference.clone()).ok()?;
        Some(image).filter(|image| image.header() == header)
    }

    /// An image from what [`Image::header`] and [`Image::packed`] gave, which the caller has seen to be unchanged.
    /// It is unpacked at its first use.
    #[doc(hidden)]
    pub fn trusted(header: Header, packed: Packed) -> Self {
        Self::with_parts(header, OnceLock::new(), packed.into())
    }

    /// Its samples across.
    pub fn columns(&self) -> u32 {
        self.0.header.columns
    }

    /// Its samples down.
    pub fn rows(&self) -> u32 {
        self.0.header.rows
    }

    #[doc(hidden)]
    pub fn header(&self) -> &Header {
        &self.0.header
    }

    /// The hash of all of it.
    #[doc(hidden)]
    pub fn id(&self) -> WorldId {
        self.0.id
    }

    #[doc(hidden)]
    pub fn plane(&self) -> &Arc<Plane> {
        self.0.plane.get_or_init(|| {
            Packed::unpack(self.header(), (&self.packed().deflated, true)).expect("it is as it was packed").into()
        })
    }

    #[doc(hidden)]
    pub fn packed(&self) -> &Packed {
        self.0.packed.get_or_init(|| Packed::of(self.header(), self.plane()))
    }

    /// What a filter makes of it, in a rectangle whose width and height are `span` height steps.
    pub(crate) fn filtered(&self, filter: Filter, setting: i32, span: [i32; 2]) -> Arc<Plane> {
        if filter == Filter::Plain {
            return self.plane().clone();
        }
        let (key, mut kept) = ((filter, setting, span), self.0.filtered.lock().unwrap_or_else(PoisonError::into_inner));
        let found = kept.iter().position(|(known, _)| *known == key).map(|index| kept.remove(index).1);
        let plane = found.unwrap_or_else(|| self.plane().filtered(filter, setting, span).into());
        kept.truncate(KEPT_PLANES - 1);
        kept.insert(0, (key, plane.clone()));
        plane
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:.16})", self.columns(), self.rows(), self.id().to_string())
    }
}
