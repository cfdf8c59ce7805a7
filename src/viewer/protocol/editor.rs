//! `Editor`: the part of the view that shows world A's recipe.

use serde::Serialize;

use crate::{
    Diagnostic, Recipe, RecipeError,
    viewer::{model::Model, state::State, writing::Refusal},
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Editor {
    /// A preset has none.
    text: Option<String>,
    /// The number of the last change that has been taken.
    written: u32,
    /// Why the text is not the world's, or else its warnings.
    problems: Vec<Problem>,
    sliders: Vec<Slider>,
    /// What can be shown as a grey map, and the name and the caption of what is.
    names: Vec<String>,
    grey: Option<(String, String)>,
    /// Each of the recipe's own biomes, with its red, green and blue.
    biomes: Vec<(String, [u8; 3])>,
    /// What the problems were found with.
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    recipe: Option<Recipe>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Problem {
    text: String,
    /// Its line and its column from 1, and its length, in characters.
    place: Option<[usize; 3]>,
    is_error: bool,
    /// Whether the text can be run all the same.
    is_heavy: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Slider {
    name: String,
    help: String,
    /// Its least, its greatest and its step.
    range: [f64; 3],
    value: f64,
    unit: &'static str,
}

impl Problem {
    fn at(Diagnostic { line, column, length, problem, .. }: Diagnostic, is_error: bool) -> Self {
        Self { text: format!("Line {line}: {problem}"), place: Some([line, column, length]), is_error, is_heavy: false }
    }

    fn all(state: &State, text: &str) -> Vec<Self> {
        let whole = |text: String, is_heavy: bool| Self { text, place: None, is_error: true, is_heavy };
        let compiled =
            state.recipe().filter(|recipe| recipe.text() == text).map_or_else(|| state.compile(text, false), Ok);
        vec![match compiled {
            Ok(recipe) => return recipe.warnings().into_iter().map(|warning| Self::at(warning, false)).collect(),
            Err(Refusal::Wrong(RecipeError::Text(fault))) => Self::at(*fault, true),
            Err(Refusal::Wrong(error)) => whole(error.to_string(), false),
            Err(Refusal::TooHeavy(reason)) => whole(reason, false),
            Err(Refusal::Heavy(cost)) => whole(format!("This recipe costs {cost}, and may stall the page."), true),
        }]
    }
}

impl Editor {
    /// `last` spares it the search for problems, if nothing has been typed since.
    pub fn of(model: &Model, last: Option<&Self>) -> Self {
        let (state, text, recipe) = (&model.state, model.state.text(), model.state.recipe());
        let known = last.filter(|last| last.text == text && last.recipe == recipe).map(|last| last.problems.clone());
        let slider = |slider: isoterra_core::recipe::editing::Slider| Slider {
            range: [slider.min, slider.max, slider.step],
            name: slider.name,
            help: slider.help,
            value: slider.value,
            unit: slider.unit,
        };
        let caption = model.grey_map().map_or_else(String::new, |map| map.caption.clone());
        Self {
            written: state.written,
            problems: known.or_else(|| Some(Problem::all(state, text.as_ref()?))).unwrap_or_default(),
            sliders: recipe.iter().flat_map(Recipe::sliders).map(slider).collect(),
            names: recipe.iter().flat_map(Recipe::shown_names).map(Into::into).collect(),
            grey: model.grey_name().map(|name| (name.clone(), caption)),
            biomes: recipe.iter().flat_map(Recipe::biomes).map(|biome| (biome.name.clone(), biome.colour)).collect(),
            text,
            recipe,
        }
    }
}
