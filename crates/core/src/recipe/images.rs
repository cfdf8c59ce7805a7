//! A recipe's images: how they are bound, where they lie, and the settings that follow from them.

use super::{
    Recipe,
    error::suggestion,
    settings::{FIRST_PARAMETER, SIZES, Setting},
    syntax::literal::{Kind, METRE},
};
use crate::{
    image::{Georeference, Image, ImageError, Unit},
    input::{error::InputError, excerpt::excerpt},
};

/// The most images of a recipe, and the most samples in all of them. With the filtered planes, those fit three of
/// WebGPU's bindings.
pub const MOST_IMAGES: usize = 8;
pub const MOST_SAMPLES: u64 = Image::MAX_SAMPLES + 4097 * 4097;
/// The room that `heights` gets above and below an image, for what a recipe adds.
const HEADROOM: i32 = 250 * METRE;

/// What a recipe's steps are told of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The index of its last column (0) or row (1).
    Last(usize),
    /// The width (0) or the height (1) of the rectangle that it covers, in height steps.
    Span(usize),
    /// 1 if its samples are heights.
    HasMetres,
    /// Its lowest sample (0) or its highest (1).
    Extreme(usize),
}

/// The images of a recipe, by the order of their statements.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Images(pub Vec<Option<Image>>);

impl Images {
    pub fn get(&self, index: usize) -> Option<&Image> {
        self.0.get(index)?.as_ref()
    }

    /// The rectangle that they all cover in a world of some width: that of the first, with its longer side as wide.
    pub fn span(&self, width: i32) -> [i32; 2] {
        let Some(header) = self.get(0).map(Image::header) else { return [width; 2] };
        let sides = header.span_mm.unwrap_or([header.columns, header.rows].map(|side| u64::from(side) - 1));
        let sides = sides.map(|side| side.clamp(1, 1 << 34));
        // It is even, so that the rectangle is centred.
        sides.map(|side| (2 * (u64::from(width as u32 / 2) * side / sides[0].max(sides[1])) as i32).max(METRE))
    }

    pub fn fact(&self, index: usize, fact: Fact, width: i32) -> i32 {
        let header = self.get(index).map(Image::header);
        match fact {
            Fact::Last(axis) => header.map_or(1, |header| [header.columns, header.rows][axis] as i32 - 1),
            Fact::Span(axis) => self.span(width)[axis],
            Fact::HasMetres => header.is_some_and(|header| header.unit == Unit::Height).into(),
            Fact::Extreme(end) => header.map_or(0, |header| [header.lowest, header.highest][end]),
        }
    }
}

impl Recipe {
    /// The names of its `image` statements, each with the image that it has been given.
    pub fn images(&self) -> impl Iterator<Item = (&str, Option<&Image>)> {
        self.program().images.iter().enumerate().map(|(index, input)| (input.name.as_str(), self.images.get(index)))
    }

    #[doc(hidden)]
    pub fn given_images(&self) -> impl Iterator<Item = &Image> {
        self.images.0.iter().flatten()
    }

    /// Whether it has any `image` statement.
    #[doc(hidden)]
    pub fn has_images(&self) -> bool {
        !self.program().images.is_empty()
    }

    /// Whether one of those takes heights, and is no mask.
    #[doc(hidden)]
    pub fn takes_heights(&self, name: &str) -> bool {
        self.program().images.iter().any(|input| input.name == name && input.kind == Kind::Length)
    }

    /// The same with an image for one of its `image` statements. Unless its text sets them, `size` becomes the true size
    /// of its first image, and `heights` is widened to hold each.
    pub fn with_image(&self, name: &str, image: &Image) -> Result<Self, InputError> {
        self.with_inputs(&[(name.into(), image.clone())], &[])
    }

    /// [`Recipe::with_image`] and [`Recipe::with`] at once. A value that is given wins over one that follows from an image.
    #[doc(hidden)]
    pub fn with_inputs(&self, images: &[(String, Image)], values: &[(String, String)]) -> Result<Self, InputError> {
        let mut recipe = self.with_only_images(images)?.with_only(values.iter().cloned())?;
        if let Some((name, _)) = values.iter().find(|(name, _)| recipe.is_idle(name.trim())) {
            return Err(ImageError::HasMetres { name: excerpt(name) }.into());
        }
        let is_free = |setting: &str| {
            !self.program().set_in_text.contains(&setting) && values.iter().all(|(name, _)| name.trim() != setting)
        };
        let first = recipe.images().next().and_then(|(name, _)| images.iter().rfind(|(given, _)| given.trim() == name));
        if let Some(((name, _), [across, down])) =
            first.zip(first.and_then(|(_, it)| it.header().span_mm)).filter(|_| is_free("size"))
        {
            let metres = across.max(down).saturating_add(500) / 1000;
            let size = i32::try_from(metres).ok().filter(|size| SIZES.contains(size)).ok_or_else(|| {
                let mend = "crop it, or give a `size` to scale it to";
                ImageError::binding(
                    name,
                    format!("it is {metres} m across, and a world is from 32 m to 131072 m: {mend}"),
                )
            })?;
            recipe.values.set(Setting::Size, size * METRE);
        }
        if is_free("heights") {
            recipe.widen_heights(self);
        }
        Ok(recipe)
    }

    /// The same with images, and no setting changed.
    #[doc(hidden)]
    pub fn with_only_images(&self, images: &[(String, Image)]) -> Result<Self, ImageError> {
        let mut recipe = self.clone();
        for (name, image) in images {
            let (name, known) = (name.trim(), || self.images().map(|(name, _)| name));
            let refused = |problem| ImageError::binding(name, problem);
            let index = known().position(|known| known == name).ok_or_else(|| {
                let mend = suggestion(name, known()).unwrap_or_else(|| format!("declare it, as in `image {name}`"));
                refused(excerpt(&format!("the recipe has no such image: {mend}")))
            })?;
            recipe.images.0[index] = Some(image.clone());
            let samples =
                recipe.images.0.iter().flatten().map(|image| u64::from(image.columns()) * u64::from(image.rows()));
            if samples.sum::<u64>() > MOST_SAMPLES {
                return Err(refused(
                    "a world's images have at most as many samples as one of 8193² and one of 4097²".into(),
                ));
            }
        }
        Ok(recipe)
    }

    /// The lowest and the highest ground of each image of heights.
    pub(crate) fn image_ranges(&self) -> Vec<[i32; 2]> {
        let inputs = self.program().images.iter().zip(&self.images.0);
        let of_heights: Vec<_> =
            inputs.filter(|(input, image)| input.kind == Kind::Length && image.is_some()).collect();
        if of_heights.is_empty() {
            return Vec::new();
        }
        let words = self.program().uniform_words(&self.values, &self.images, 0);
        of_heights.into_iter().map(|(input, _)| input.extremes.map(|word| words[word as usize])).collect()
    }

    /// Widens `heights` to hold each image, if those are not as they were in an `earlier` recipe.
    pub(super) fn widen_heights(&mut self, earlier: &Self) {
        let ranges = self.image_ranges();
        if ranges == earlier.image_ranges() {
            return;
        }
        for ends in ranges {
            let (lowest, highest) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            let rounded = |height: i32, rooms: i32| {
                (height.div_euclid(HEADROOM) + rooms)
                    .saturating_mul(HEADROOM)
                    .clamp(*Image::HEIGHTS.start(), *Image::HEIGHTS.end())
            };
            if lowest < self.setting(Setting::Low) {
                self.values.set(Setting::Low, rounded(lowest, -1));
            }
            if highest > self.setting(Setting::High) {
                self.values.set(Setting::High, rounded(highest, 2));
            }
        }
    }

    /// Whether a parameter only says what black or white stands for in an image that has metres of its own.
    #[doc(hidden)]
    pub fn is_idle(&self, parameter: &str) -> bool {
        let slot =
            self.parameters().iter().position(|known| known.name() == parameter).map(|index| FIRST_PARAMETER + index);
        self.program().images.iter().zip(&self.images.0).any(|(input, image)| {
            let has_metres = image.as_ref().is_some_and(|image| image.header().unit == Unit::Height);
            has_metres && input.kind == Kind::Length && slot.is_some_and(|slot| input.range_slots.contains(&slot))
        })
    }

    /// Refuses it if an image has not been given.
    pub(crate) fn check_images(&self) -> Result<(), ImageError> {
        let unbound = self.images().find(|(_, image)| image.is_none());
        unbound.map_or(Ok(()), |(name, _)| Err(ImageError::Unbound { name: excerpt(name) }))
    }

    /// The width and the height in metres of the rectangle that its images cover, about the centre.
    #[doc(hidden)]
    pub fn image_span(&self) -> [f64; 2] {
        self.images.span(self.values.width()).map(|steps| f64::from(steps) / f64::from(METRE))
    }

    /// Its first image's georeference, with `first` at the world's centre and `step` for a metre east and south.
    #[doc(hidden)]
    pub fn georeference(&self) -> Option<Georeference> {
        let header = self.images.get(0)?.header();
        let (own, span) = (header.georeference.as_ref()?, self.image_span());
        let whole = [0, 1].map(|axis| own.step[axis] * f64::from([header.columns, header.rows][axis] - 1));
        let (first, step) =
            ([0, 1].map(|axis| own.first[axis] + whole[axis] / 2.0), [0, 1].map(|axis| whole[axis] / span[axis]));
        Some(Georeference { first, step, ..own.clone() })
    }

    /// Its name, if it is one of the [`TEMPLATES`](super::built_in::TEMPLATES).
    #[doc(hidden)]
    pub fn template_name(&self) -> Option<&'static str> {
        Self::template_names()
            .filter(|_| self.has_images())
            .find(|name| Self::built_in(name).is_ok_and(|it| it.text_hash() == self.text_hash()))
    }

    /// The built-in recipe over real or baked heights, whose image is `ground`. It adds nothing to them unless asked.
    pub fn heightmap() -> Self {
        Self::built_in("heightmap").expect("it is built in")
    }

    /// The built-in recipe that makes an island from a rough grey drawing, whose image is `drawing`.
    pub fn sketch() -> Self {
        Self::built_in("sketch").expect("it is built in")
    }
}
