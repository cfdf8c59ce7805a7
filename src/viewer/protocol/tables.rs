//! `Tables`: what the page builds its controls from.

use isoterra_render::tiles::difference::LEGEND;
use serde::Serialize;

use crate::{
    Biome, Care, Param, Preset, Recipe,
    viewer::{
        group::Group,
        keys::HELP,
        shaping::brush::{Brush, Tool},
        tending::clock::Clock,
        thumbnails,
    },
};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tables {
    /// Each group of controls, and its label.
    groups: Vec<(Group, &'static str)>,
    thumbnail_side: u32,
    params: Vec<Parameter>,
    presets: Vec<&'static str>,
    recipes: Vec<&'static str>,
    /// The key of a link that belongs in its fragment.
    fragment_key: &'static str,
    /// Each word of the language, its sort, its inputs and its help.
    words: Vec<(&'static str, &'static str, String, String)>,
    /// Each name, with its red, green and blue.
    biomes: Vec<(&'static str, [u8; 3])>,
    /// Each control, its effect, and its effect where there is no 3D view.
    help: Vec<(&'static str, &'static str, Option<&'static str>)>,
    difference_legend: &'static str,
    brushes: Vec<&'static str>,
    pens: Vec<&'static str>,
    most_notch: u32,
    most_strength: u32,
    most_edge: u32,
    cares: Vec<&'static str>,
    /// Each clock's speed, which is null for real time, and its label.
    clocks: Vec<(Option<u32>, &'static str)>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Parameter {
    name: &'static str,
    help: &'static str,
    min: u32,
    max: u32,
    choices: Vec<&'static str>,
    unit: &'static str,
}

impl Tables {
    pub fn new() -> Self {
        let parameter = |param: Param| {
            let (min, max) = param.range().into_inner();
            Parameter {
                name: param.name(),
                help: param.help(),
                min,
                max,
                choices: param.choices().into(),
                unit: param.unit(),
            }
        };
        Self {
            groups: Group::ALL.map(|group| (group, group.label())).into(),
            thumbnail_side: thumbnails::SIDE,
            params: Param::all().map(parameter).collect(),
            presets: Preset::all().map(Preset::name).collect(),
            recipes: Recipe::names().collect(),
            fragment_key: Recipe::LINK_KEY,
            words: isoterra_core::recipe::editing::completions(),
            biomes: Biome::all().map(|biome| (biome.name(), biome.colour())).collect(),
            help: HELP.map(|line| (line.control, line.effect, line.without_3d)).into(),
            difference_legend: LEGEND,
            brushes: Tool::BRUSHES.map(Tool::name).into(),
            pens: Tool::PENS.map(Tool::name).into(),
            most_notch: *Brush::NOTCHES.end(),
            most_strength: *Brush::STRENGTHS.end(),
            most_edge: *Brush::EDGES.end(),
            cares: Care::all().map(Care::name).collect(),
            clocks: Clock::CHOICES.map(|(clock, label)| (clock.speed(), label)).into(),
        }
    }
}
