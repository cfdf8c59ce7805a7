//! The steps that read an image.

use super::{
    arithmetic::Outcome,
    calls::Scope,
    names::{Compiler, Limit},
    value::{Quantity, Value},
};
use crate::{
    image::{
        Image,
        plane::{DISTANCE_SHIFT, FILTERED_SIDE, Filter},
    },
    math::fixed::ONE,
    recipe::{
        error::Fault,
        formula::{op::Op, spline::WHOLE_WAY},
        graph::{Action, ON_PLACE, Word, ZERO},
        images::Fact,
        program::ImageInput,
        syntax::{
            literal::{Kind, METRE},
            tree::Expression,
        },
    },
};

/// The most blurs and contours of a recipe's images.
const MOST_FILTERED: usize = 8;
/// What white stands for in an image that has no range.
const USUAL_WHITE: i32 = 1000 * METRE;

/// An `image` statement that has been worked out.
#[derive(Clone)]
pub struct Declared {
    pub input: ImageInput,
    /// What black and white stand for.
    range: [Value; 2],
    /// The word of its value `here`, by which it is known when it is passed to a function.
    word: Word,
}

impl<'a> Compiler<'a> {
    fn fact(&mut self, image: usize, fact: Fact) -> Word {
        self.builder.step(Action::Fact(image, fact), &[], 1)
    }

    /// The value of an image's name.
    pub(super) fn declare_image(
        &mut self,
        image: usize,
        name: &'a str,
        range: Option<&'a [Expression<'a>; 2]>,
    ) -> Result<Value, Fault> {
        let span = range.map_or(0..0, |[black, white]| black.span.start..white.span.end);
        let scope = Scope::new(false, &[], 0, name);
        let range = match range {
            Some([black, white]) => [self.evaluate(black, &scope)?, self.evaluate(white, &scope)?],
            None => [0, USUAL_WHITE].map(|steps| self.builder.fixed(Kind::Length, steps)),
        };
        self.read_here(image, name, range).map_err(|problem| Fault::new(&span, problem))
    }

    fn read_here(&mut self, image: usize, name: &str, range: [Value; 2]) -> Outcome {
        let ends = self.builder.quantities("the ends of a range", &range[0], &range[1])?;
        if ends.iter().any(|end| self.builder.graph.maker(end.value).dependence & ON_PLACE != 0) {
            return Err("what black and white stand for must be the same everywhere".into());
        }
        let slot = |end: &Quantity| {
            if let Action::Slot(slot) = self.builder.graph.maker(end.value).action { Some(slot) } else { None }
        };
        let input = ImageInput {
            name: name.into(),
            kind: ends[0].kind,
            range_slots: ends.iter().filter_map(slot).collect(),
            extremes: [ZERO; 2],
        };
        let mut declared = Declared { input, range: ends.map(Value::from), word: ZERO };
        for end in 0..2 {
            let sample = self.extreme_sample(image, end);
            let extreme =
                self.in_range(image, &declared, [Kind::Length, Kind::Number].map(|kind| Value::level(kind, sample)))?;
            declared.input.extremes[end] = self.builder.quantity(&extreme)?.value;
        }
        let samples = self.samples(image, Filter::Plain, ZERO, &self.here())?;
        let value = self.in_range(image, &declared, samples)?;
        declared.word = self.builder.quantity(&value)?.value;
        self.images[image] = Some(declared);
        Ok(value)
    }

    fn extreme_sample(&mut self, image: usize, end: usize) -> Word {
        let sample = self.fact(image, Fact::Extreme(end));
        self.builder.clamped(sample, *Image::HEIGHTS.start(), *Image::HEIGHTS.end())
    }

    /// The samples that count as black and as white. Those of heights are their own extremes.
    fn black_and_white(&mut self, image: usize) -> [Value; 2] {
        let has_metres = self.fact(image, Fact::HasMetres);
        [0, 1].map(|end| {
            let (own, usual) = (self.extreme_sample(image, end), self.builder.constant([0, Image::WHITE][end]));
            Value::level(Kind::Number, self.builder.one(Op::IfLess, &[ZERO, has_metres, own, usual]))
        })
    }

    /// What a sample stands for. It is given as a length and as a number, whose slopes have different units.
    fn in_range(&mut self, image: usize, declared: &Declared, [length, number]: [Value; 2]) -> Outcome {
        let ([black, white], [low, high]) = (self.black_and_white(image), &declared.range);
        let ranged = self.helper("remap", &[&number, &black, &white, low, high])?;
        if declared.input.kind != Kind::Length {
            return Ok(ranged);
        }
        let has_metres = self.fact(image, Fact::HasMetres);
        self.builder.choose([ZERO, has_metres], &length, &ranged)
    }

    /// Half of the width and of the height of the images' rectangle.
    fn half_spans(&mut self) -> [Word; 2] {
        [0, 1].map(|axis| {
            let (span, half) = (self.fact(0, Fact::Span(axis)), self.builder.constant(ONE / 2));
            let span = self.builder.clamped(span, METRE, WHOLE_WAY);
            self.builder.product(span, half, 24)
        })
    }

    /// The spline through a plane's samples, as a length and as a number.
    fn samples(&mut self, image: usize, filter: Filter, setting: Word, at: &Value) -> Outcome<[Value; 2]> {
        if filter != Filter::Plain && !self.filtered.contains(&(image, filter, setting)) {
            self.filtered.push((image, filter, setting));
            if self.filtered.len() > MOST_FILTERED {
                return Err(format!("a recipe has at most {MOST_FILTERED} different blurs and contours of its images"));
            }
        }
        let Value::Pair(at) = at else { unreachable!("its type has been checked") };
        let (halves, mut axes) = (self.half_spans(), Vec::new());
        for (axis, (position, half)) in at.iter().zip(halves).enumerate() {
            let most = if filter == Filter::Plain { Image::MAX_SIDE } else { FILTERED_SIDE };
            let last = self.fact(image, Fact::Last(axis));
            let builder = &mut self.builder;
            let (position, last) = (builder.quantity(position)?, builder.clamped(last, 1, most as i32 - 1));
            let (gone, span) = (builder.one(Op::Sum, &[position.value, half]), builder.one(Op::Sum, &[half, half]));
            let way = builder.quotient(gone, span, WHOLE_WAY.ilog2());
            axes.push((builder.clamped(way, 0, WHOLE_WAY), builder.quotient(span, last, 0), position.slope));
        }
        let builder = &mut self.builder;
        let value = builder.step(Action::Image(image, filter), &[axes[0].0, axes[1].0, setting], 3);
        // A length's slope is Q24 for each height step, and a number's is for each 256 m.
        Ok([(Kind::Length, 24), (Kind::Number, 20)].map(|(kind, scale)| {
            let [by_x, by_y] = [0, 1].map(|axis| {
                let (_, cell, slope) = axes[axis];
                let rate = builder.quotient(value + 1 + axis as Word, cell, scale);
                builder.slope_times(slope, rate, 24)
            });
            Quantity { kind, value, slope: builder.slopes(Op::Sum, by_x, by_y) }.into()
        }))
    }

    /// The image that a value is the name of.
    fn image_of(&self, value: &Value) -> Outcome<(usize, Declared)> {
        let is_it = |declared: &Declared| matches!(value, Value::Quantity(quantity) if quantity.value == declared.word);
        let found = self
            .images
            .iter()
            .enumerate()
            .find_map(|(index, it)| Some((index, it.as_ref().filter(|it| is_it(it))?.clone())));
        found.ok_or_else(|| "`image` must be the name of an `image` statement, with nothing done to it".into())
    }

    pub(super) fn read_image(&mut self, value: &Value, at: &Value, blur: &Value) -> Outcome {
        let ((image, declared), radius) =
            (self.image_of(value)?, self.uniform("blur", blur, Limit::within(0, i32::MAX))?);
        let samples = self.samples(image, if radius == ZERO { Filter::Plain } else { Filter::Blur }, radius, at)?;
        self.in_range(image, &declared, samples)
    }

    pub(super) fn inside(&mut self, value: &Value, above: &Value, at: &Value) -> Outcome {
        let (image, declared) = self.image_of(value)?;
        self.builder.quantities("compared", value, above)?;
        let own = self.uniform("above", above, Limit::within(i32::MIN, i32::MAX))?;
        let ([black, white], [low, high]) = (self.black_and_white(image), &declared.range);
        let grey = self.helper("remap", &[above, low, high, &black, &white])?;
        let mut level = self.builder.quantity(&grey)?.value;
        if declared.input.kind == Kind::Length {
            let has_metres = self.fact(image, Fact::HasMetres);
            level = self.builder.one(Op::IfLess, &[ZERO, has_metres, own, level]);
        }
        let [distance, _] = self.samples(image, Filter::Inside, level, at)?;
        let unit = self.builder.fixed(Kind::Number, ONE << DISTANCE_SHIFT);
        self.builder.multiply(&distance, &unit)
    }

    /// The lowest (0) or the highest (1) value of an image.
    pub(super) fn image_extreme(&mut self, value: &Value, end: usize) -> Outcome {
        let (_, Declared { input, .. }) = self.image_of(value)?;
        Ok(Value::level(input.kind, self.builder.one([Op::Least, Op::Greatest][end], &input.extremes)))
    }

    /// The distance between an image's columns or between its rows, whichever is the greater.
    pub(super) fn image_spacing(&mut self, value: &Value) -> Outcome {
        let ((image, _), halves) = (self.image_of(value)?, self.half_spans());
        let cells = [0, 1].map(|axis| {
            let last = self.fact(image, Fact::Last(axis));
            let last = self.builder.clamped(last, 1, Image::MAX_SIDE as i32);
            self.builder.quotient(halves[axis], last, 1)
        });
        Ok(Value::level(Kind::Length, self.builder.one(Op::Greatest, &cells)))
    }

    /// The south-east corner of the images' rectangle.
    pub(super) fn image_corner(&mut self) -> Value {
        let [east, south] = self.half_spans().map(|half| Value::level(Kind::Length, half));
        Value::pair(east, south)
    }
}
