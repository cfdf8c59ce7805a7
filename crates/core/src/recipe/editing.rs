//! What an editor asks of a recipe: its sliders, the words of the language, and a grey map of any named value.

use super::{
    Recipe,
    lower::output_names,
    settings::{FIRST_PARAMETER, SETTINGS},
    syntax::literal::{Kind, METRE},
};
use crate::{Cpu, Grid, World, fold::sector::SYMMETRIES, world::cost::is_within_cost_limit};

/// A slider has at least this many steps, unless it takes whole numbers.
const LEAST_STEPS: f64 = 40.0;

/// A `param`, in its own unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub name: String,
    /// The comment at the end of its line.
    pub help: String,
    pub min: f64,
    pub max: f64,
    /// A power of ten.
    pub step: f64,
    pub value: f64,
    pub unit: &'static str,
}

/// A named value over a grid, from black at its least to white at its greatest.
#[derive(Clone, Debug)]
pub struct GreyMap {
    pub bytes: Vec<u8>,
    /// Those two values, with their unit.
    pub ends: [String; 2],
}

/// A word that an editor can complete: what it is called, what sort it is, what it takes, and what it does.
pub type Completion = (&'static str, &'static str, String, String);

/// Every word of the language but a recipe's own.
pub fn completions() -> Vec<Completion> {
    let keywords = [
        "let", "param", "image", "fn", "layer", "biome", "scatter", "resource", "start", "at", "around", "every",
        "when", "in", "and", "or", "not",
    ];
    let given = ["here", "x", "y", "altitude", "slope", "flow", "depth", "copies", "endless"];
    let given = given.into_iter().chain(SYMMETRIES.map(|row| row.0));
    let words = (keywords.into_iter().map(|word| (word, "keyword")))
        .chain(output_names().chain(SETTINGS).map(|word| (word, "property")))
        .chain(given.chain(crate::Kind::all().map(crate::Kind::name)).map(|word| (word, "constant")));
    let function = |paragraph: &'static str| {
        let (comment, definition) = paragraph.split_once("\nfn ")?;
        let (name, rest) = definition.split_once('(')?;
        let mut depth = 1;
        let inputs = rest.split(|mark| {
            depth += i32::from(mark == '(') - i32::from(mark == ')');
            depth == 0
        });
        let inputs = inputs.take(1).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let help = comment.lines().filter_map(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
        (!name.starts_with('_')).then(|| (name, "function", format!("({inputs})"), help))
    };
    let plain = words.map(|(word, sort)| (word, sort, String::new(), String::new()));
    plain.chain(Recipe::PRELUDE.split("\n\n").filter_map(function)).collect()
}

impl Recipe {
    #[doc(hidden)]
    pub fn sliders(&self) -> Vec<Slider> {
        let slider = |(slot, parameter): (usize, &super::settings::Parameter)| {
            // The shortest decimal that reads back as the steps.
            let amount = |steps: i32| {
                let text = parameter.kind.spell(steps);
                text.split(' ').next().and_then(|number| number.parse::<f64>().ok()).expect("it is a decimal")
            };
            let (mut least, mut most) = parameter.range.clone().into_inner();
            // What black and white stand for may lie far beyond any ground, where a slider would be of no use.
            if self.program().images.iter().any(|image| image.range_slots.contains(&slot))
                && parameter.kind == Kind::Length
            {
                let value = self.values.0[slot];
                (least, most) = (least.max(value.min(-500 * METRE)), most.min(value.max(3000 * METRE)));
            }
            let (min, max) = (amount(least), amount(most));
            let step = 10_f64.powi(((max - min).max(1e-3) / LEAST_STEPS).log10().floor() as i32);
            let rest = self.text()[parameter.end..].split(['\n', '\r']).next().unwrap_or_default();
            Slider {
                name: parameter.name.clone(),
                help: rest.trim_start().strip_prefix('#').unwrap_or_default().trim().into(),
                min,
                max,
                step: if self.program().is_whole(slot) { 1.0 } else { step },
                value: amount(self.values.0[slot]),
                unit: parameter.kind.unit(),
            }
        };
        (FIRST_PARAMETER..).zip(self.parameters()).filter(|(_, it)| !self.is_idle(it.name())).map(slider).collect()
    }

    /// The names of which it can give a [`GreyMap`], in the order of their lines.
    #[doc(hidden)]
    pub fn shown_names(&self) -> impl Iterator<Item = &str> {
        self.program().shown.iter().map(|shown| shown.name.as_str())
    }

    /// The same with the images of an earlier version, and with the values that had been set in it wherever its text
    /// has not changed them.
    #[doc(hidden)]
    pub fn with_changes_of(&self, earlier: &Self) -> Self {
        let (earlier_text, own_text) = (earlier.unchanged(), self.unchanged());
        let (before, now) = (earlier_text.values(), own_text.values());
        let is_untouched = |name: &str| before.iter().any(|pair| pair.0 == name && now.contains(pair));
        let kept = earlier.changes().into_iter().filter(|(name, _)| is_untouched(name));
        let images = earlier.images().filter_map(|(name, image)| Some((name.into(), image?.clone())));
        let recipe = images.fold(self.clone(), |recipe, image| recipe.with_only_images(&[image]).unwrap_or(recipe));
        kept.fold(recipe, |recipe, change| recipe.with_only([change]).unwrap_or(recipe))
    }
}

impl Cpu {
    /// A grey map of one of the [`Recipe::shown_names`] of a world, unless that is past the cost limit.
    #[doc(hidden)]
    pub fn grey_map(&self, world: &World, grid: &Grid, name: &str) -> Option<GreyMap> {
        let (recipe, bound) = (world.recipe()?, world.stages.source.recipe.as_ref()?);
        let shown = recipe.program().shown.iter().find(|shown| shown.name == name)?;
        if !is_within_cost_limit(recipe.program().instructions(&[shown.word], &recipe.values)) {
            return None;
        }
        let values = self.surface_values(world, grid, &bound.late_tape(&[shown.word]));
        let ends @ [least, most] = [*values.iter().min()?, *values.iter().max()?];
        let spread = i64::from(most.abs_diff(least)).max(1);
        let bytes = values.iter().map(|value| (i64::from(value.abs_diff(least)) * 255 / spread) as u8).collect();
        Some(GreyMap { bytes, ends: ends.map(|end| shown.kind.spell_roughly(end)) })
    }
}
