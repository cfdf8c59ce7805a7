//! The small maps of the gallery and of My worlds, and the grey map of a recipe's named value. They are made again in each
//! run, which is quicker than they could be stored.

use std::{collections::HashMap, sync::Arc};

use isoterra_core::world::cache_key::CacheKey;

use super::{
    group::Group,
    model::Model,
    worlds::kept::{Kept, WorldKey},
};
use crate::{Cpu, Definition, Layer, Preset, Recipe, Seed, World};

pub(crate) const SIDE: u32 = 128;
const GREY_SIDE: u32 = 256;
const GALLERY_SEED: Seed = Seed(7);

/// What a thumbnail stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// A preset or a built-in recipe.
    Landscape(&'static str),
    Kept(WorldKey),
    Grey,
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Landscape(name) => f.write_str(name),
            Self::Kept(key) => key.fmt(f),
            Self::Grey => f.write_str("grey"),
        }
    }
}

/// What a thumbnail is made from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// The map with its edits, and without the rivers, which are narrower than a pixel.
    Map(Definition),
    /// A named value. The key tells a world from the one that stands in for it until it has its water.
    Grey(World, CacheKey, String),
}

#[derive(Debug)]
pub(crate) struct Thumbnail {
    of: Subject,
    /// RGBA rows of a square.
    pub pixels: Vec<u8>,
    /// What black and white stand for in a grey map.
    pub caption: String,
}

/// The names of the gallery.
pub(crate) fn landscapes() -> impl Iterator<Item = &'static str> {
    Preset::all().map(Preset::name).chain(Recipe::names())
}

impl Thumbnail {
    pub fn of(subject: Subject) -> Self {
        let grid = |world: &World, side| world.whole_grid(side, side).expect("the smallest world holds the grid");
        let (pixels, caption) = match &subject {
            Subject::Map(definition) => {
                let world = World::from(definition).with_water_settings(None);
                (Cpu::new().fill(&world, &grid(&world, SIDE), Layer::Map).bytes().into(), String::new())
            }
            Subject::Grey(world, _, name) => match Cpu::new().grey_map(world, &grid(world, GREY_SIDE), name) {
                Some(map) => {
                    let pixels = map.bytes.iter().flat_map(|grey| [*grey, *grey, *grey, u8::MAX]).collect();
                    (pixels, format!("{name}: {} in black, to {} in white", map.ends[0], map.ends[1]))
                }
                None => (vec![0; 4], format!("{name} is too heavy to show")),
            },
        };
        Self { of: subject, pixels, caption }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Thumbnails(pub HashMap<Key, Arc<Thumbnail>>);

impl Model {
    /// The named value that is to be shown as a grey map, if world A has it.
    pub fn grey_name(&self) -> Option<&String> {
        let recipe = self.shown[0].world.recipe()?;
        self.state.grey.as_ref().filter(|name| recipe.shown_names().any(|known| known == *name))
    }

    /// Its map, which may still be that of an earlier version.
    pub fn grey_map(&self) -> Option<&Arc<Thumbnail>> {
        self.grey_name().and(self.thumbnails.0.get(&Key::Grey))
    }

    /// The first thumbnail on show that is missing or out of date.
    pub fn lacking_thumbnail(&self) -> Option<(Key, Subject)> {
        let (made, world) = (&self.thumbnails.0, &self.shown[0].world);
        let is_lacking = |(key, subject): &(Key, Subject)| made.get(key).is_none_or(|made| made.of != *subject);
        let grey =
            self.grey_name().map(|name| (Key::Grey, Subject::Grey(world.clone(), world.cache_key(), name.clone())));
        grey.filter(is_lacking).or_else(|| match self.state.group {
            Group::Worlds => {
                let of = |kept: &Kept| (Key::Kept(kept.key), Subject::Map(kept.definition().clone()));
                self.state.worlds.listed().into_iter().map(of).find(is_lacking)
            }
            Group::Terrain => {
                let name = landscapes().find(|name| !made.contains_key(&Key::Landscape(name)))?;
                let params = name.parse().map(Preset::params).or_else(|_| Recipe::built_in(name).map(|it| it.params()));
                Some((Key::Landscape(name), Subject::Map(crate::Code::new(GALLERY_SEED, params.ok()?).into())))
            }
            Group::Island | Group::Shape | Group::Life | Group::More => None,
        })
    }
}
