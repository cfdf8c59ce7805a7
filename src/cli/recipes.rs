//! `isoterra recipes`

use serde::Serialize;

use super::{
    failure::Failure,
    output::{print, print_json},
};
use crate::Recipe;

const PRELUDE: &str = "prelude";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  isoterra recipes canyon > mine.iso    Start from a built-in recipe
  isoterra view --recipe mine.iso       See it change each time that you save it
  isoterra recipes sketch               The recipe of --sketch, or with heightmap that of --heightmap
  isoterra recipes prelude              Every function that a recipe can call")]
pub(super) struct Arguments {
    /// The recipe whose text to print
    name: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    default: String,
    least: String,
    most: String,
}

#[derive(Serialize)]
struct Described<'a> {
    name: &'a str,
    summary: &'a str,
    endless: bool,
    size_m: Option<u32>,
    parameters: Vec<Parameter<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

#[derive(Serialize)]
struct List<'a> {
    recipes: Vec<Described<'a>>,
}

fn describe(recipe: &Recipe) -> Described<'_> {
    let values = recipe.values();
    let parameters = recipe.parameters().iter().zip(&values[values.len() - recipe.parameters().len()..]);
    Described {
        name: recipe.name().or(recipe.template_name()).unwrap_or_default(),
        summary: recipe.summary().unwrap_or_default(),
        endless: recipe.size().is_none(),
        size_m: recipe.size(),
        parameters: parameters
            .map(|(it, (name, default))| Parameter {
                name,
                default: default.clone(),
                least: it.least(),
                most: it.most(),
            })
            .collect(),
        text: None,
    }
}

pub(super) fn run(Arguments { name, json }: Arguments) -> Result<(), Failure> {
    let built_in = |name: &str| Recipe::built_in(name).map_err(Failure::bad);
    match name.as_deref() {
        Some(PRELUDE) if json => print_json(&serde_json::json!({ "name": PRELUDE, "text": Recipe::PRELUDE })),
        Some(PRELUDE) => print(Recipe::PRELUDE.trim_end()),
        Some(name) if json => {
            built_in(name).and_then(|it| print_json(&Described { text: Some(it.text()), ..describe(&it) }))
        }
        Some(name) => print(built_in(name)?.text().trim_end()),
        None => {
            let all = Recipe::all().collect::<Vec<_>>();
            let recipes: Vec<_> = all.iter().map(describe).collect();
            if json {
                return print_json(&List { recipes });
            }
            recipes.iter().try_for_each(|Described { name, summary, parameters, .. }| {
                let parameters: Vec<_> = parameters.iter().map(|it| format!("{} = {}", it.name, it.default)).collect();
                print(format_args!("{name:<10}{summary}\n{:10}{}", "", parameters.join(", ")))
            })
        }
    }
}
