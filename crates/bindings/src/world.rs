//! A world: what names it, and what it says of one place.

use isoterra_core::{
    self as exact, Cpu, Definition, Digest, Height, ImageError, InputError, Layer, Param, Recipe,
    world::stages::{Spot, Want},
};

use crate::{
    geometry::{Point, Position},
    images::Array,
};

/// A pure function from position to integers.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) exact: exact::World,
    note: Option<String>,
}

/// The numbers that give a world its scale.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WorldInfo {
    /// The number that its seed stands for.
    pub seed: u32,
    /// The width of its square in metres: an island's extent, or a recipe's size.
    pub extent: u32,
    /// The metres in one step of a 16-bit height. The sea is at 8192, unless a recipe sets `heights`.
    pub metres_per_u16: f64,
}

/// The ground at one place.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The height of the ground, or of the bed under water.
    pub height: f64,
    /// The surface of the sea, a lake or a river, or NaN where the ground is dry.
    pub water: f64,
    /// See `isoterra_world_biome_name`.
    pub biome: u8,
    /// From 0, arid, to 255.
    pub moisture: u8,
    /// From 0, frozen, to 255.
    pub temperature: u8,
}

impl Sample {
    pub fn numbers(self) -> [f64; 5] {
        [self.height, self.water, self.biome.into(), self.moisture.into(), self.temperature.into()]
    }
}

/// Four weights that add up to 255, and the density of trees from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Cover {
    pub grass: u8,
    pub rock: u8,
    pub sand: u8,
    pub snow: u8,
    pub forest: u8,
}

impl Cover {
    pub fn numbers(self) -> [f64; 5] {
        [self.grass, self.rock, self.sand, self.snow, self.forest].map(f64::from)
    }
}

/// The rise per unit run, in steps of 1/4096, so 4096 is 45 degrees.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub east: i32,
    pub south: i32,
    /// The rise in the steepest direction.
    pub steepest: i32,
}

impl Slope {
    pub fn numbers(self) -> [f64; 3] {
        [self.east, self.south, self.steepest].map(f64::from)
    }
}

/// Where to find what a world's facts count. The parts of one that the world lacks are NaN.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Landmarks {
    /// The highest sample.
    pub peak: Position,
    /// The middle of the largest patch of flat land.
    pub flat_site: Position,
    /// The middle of the largest bay.
    pub bay: Position,
}

#[derive(Clone, Debug)]
pub struct Facts {
    /// In the order of [`names::facts`](crate::names::facts).
    pub values: Vec<u32>,
    pub landmarks: Landmarks,
}

impl From<exact::World> for World {
    fn from(exact: exact::World) -> Self {
        Self { exact, note: None }
    }
}

impl World {
    /// `seed` is a number, any text, a share code or a link. `options` are a preset and parameters by name, or a
    /// `recipe` and values to `set`.
    /// `now` is seconds since 1970, for a link to the day's world.
    pub fn new<'a>(
        seed: &str,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        now: Option<i64>,
    ) -> Result<Self, InputError> {
        Self::with_images(seed, options, &[], now)
    }

    /// The same with images for its recipe.
    pub fn with_images<'a>(
        seed: &str,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        arrays: &[Array<'_>],
        now: Option<i64>,
    ) -> Result<Self, InputError> {
        let images = |recipe: Option<&Recipe>| arrays.iter().map(|array| array.to_image(recipe)).collect();
        let (definition, note) = Definition::from_inputs(seed, options, images, now)?;
        Ok(Self { exact: exact::World::from(&definition), note })
    }

    /// The world in a `.isoworld` or a world file, or in the JSON beside an export.
    pub fn from_file(bytes: &[u8]) -> Result<Self, InputError> {
        exact::World::from_bytes(bytes).map(Self::from)
    }

    /// `edits` is a JSON array, as in a world file.
    pub fn with_edits(&self, edits: &str) -> Result<Self, InputError> {
        self.exact.with_json_edits(edits).map(Self::from)
    }

    /// The text of its world file, unless it has images.
    pub fn to_file(&self) -> Result<String, InputError> {
        if self.exact.definition().has_images() {
            Err(ImageError::NotInText.into())
        } else {
            Ok(self.exact.to_file().to_string())
        }
    }

    /// Its `.isoworld` if it has images, and otherwise that text.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.exact.to_file().to_bytes()
    }

    pub fn id(&self) -> String {
        self.exact.id().to_string()
    }

    /// Whether it has water, edits or a recipe, which take far more memory than a seed and its parameters.
    pub fn is_large(&self) -> bool {
        self.exact.params().has_drainage() || self.exact.is_edited() || self.exact.recipe().is_some()
    }

    pub fn cost(&self) -> u32 {
        self.exact.definition().cost()
    }

    pub fn code(&self) -> String {
        self.exact.code().to_string()
    }

    /// What to tell a player whose seed or options were not taken as they may have meant them.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    pub fn info(&self) -> WorldInfo {
        let world = &self.exact;
        WorldInfo {
            seed: world.seed().0,
            extent: world.size().unwrap_or(world.params().get(Param::Extent)),
            metres_per_u16: world.metres_per_u16(),
        }
    }

    /// The width of its square in metres, unless it is endless.
    pub fn size(&self) -> Option<u32> {
        self.exact.size()
    }

    pub fn sea_level_u16(&self) -> i32 {
        self.exact.sea_level_u16()
    }

    /// In the order of [`names::params`](crate::names::params).
    pub fn params(&self) -> Vec<u32> {
        Param::all().map(|param| self.exact.params().get(param)).collect()
    }

    pub fn digest(&self) -> Digest {
        Cpu::new().digest(&self.exact)
    }

    pub fn prepare(&self) {
        Cpu::new().prepare(&self.exact);
    }

    pub fn facts(&self) -> Facts {
        let facts = self.exact.facts();
        let place = |at: Option<exact::Position>| at.map_or(Position::NOWHERE, |at| Position::of(&self.exact, at));
        Facts {
            values: facts.iter().map(|(_, value)| value).collect(),
            landmarks: Landmarks {
                peak: place(Some(facts.peak)),
                flat_site: place(facts.flat_site),
                bay: place(facts.bay),
            },
        }
    }

    /// The facts and the landmarks as one JSON object, as `isoterra info` has it.
    pub fn facts_json(&self) -> String {
        serde_json::Value::from_iter(self.exact.facts().named(&self.exact)).to_string()
    }

    pub fn spawn(&self) -> Option<Point> {
        let world = &self.exact;
        world.spawn().map(|position| Point::above(world, position, world.height(position)))
    }

    pub fn height(&self, x: f64, y: f64) -> Result<f64, InputError> {
        let world = &self.exact;
        Ok(world.metres(world.height(world.position(x, y)?)))
    }

    /// The steps of which a height that this world gave is the exact value in metres, and its 16-bit form.
    pub fn exact_height(&self, metres: f64) -> Result<(i32, u16), InputError> {
        self.exact.height_from_metres(metres).map(|height| (height.0, self.exact.height_to_u16(height)))
    }

    pub fn sample(&self, x: f64, y: f64) -> Result<Sample, InputError> {
        let world = &self.exact;
        let Spot { height, surface, depth, .. } = world.evaluate(world.position(x, y)?, Want::Surface);
        let sample = exact::Sample { height, surface };
        Ok(Sample {
            height: world.metres(sample.height()),
            water: if depth > 0 { world.metres(Height(height + depth)) } else { f64::NAN },
            biome: sample.biome_id(),
            moisture: sample.moisture(),
            temperature: sample.temperature(),
        })
    }

    pub fn cover(&self, x: f64, y: f64) -> Result<Cover, InputError> {
        let exact::Cover { grass, rock, sand, snow, forest, .. } = self.exact.cover(self.exact.position(x, y)?);
        Ok(Cover { grass, rock, sand, snow, forest })
    }

    /// The layer of a name, which may be one of its recipe's own.
    pub fn layer(&self, name: &str) -> Result<Layer, InputError> {
        self.exact.layer(name)
    }

    pub fn layer_name(&self, layer: Layer) -> &str {
        self.exact.layer_name(layer)
    }

    pub fn mask(&self, name: &str, x: f64, y: f64) -> Result<u8, InputError> {
        self.exact.mask(name, self.exact.position(x, y)?)
    }

    /// The name of each value of its `biome` layer. One that stands for none is empty.
    pub fn biome_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for biome in self.exact.biomes() {
            names.resize(biome.id.into(), String::new());
            names.push(biome.name.clone());
        }
        names
    }

    /// The name of each [`Object::scatter`](crate::Object::scatter). The first is empty.
    pub fn scatter_names(&self) -> Vec<String> {
        std::iter::once(String::new()).chain(self.exact.scatters().iter().map(|rule| rule.name.clone())).collect()
    }

    pub fn slope(&self, x: f64, y: f64) -> Result<Slope, InputError> {
        let slope = self.exact.slope(self.exact.position(x, y)?);
        Ok(Slope { east: slope.east, south: slope.south, steepest: slope.steepest().cast_signed() })
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Point, InputError> {
        Ok(Point::of_normal(self.exact.normal(self.exact.position(x, y)?)))
    }
}
