//! `Recipe`: a compiled text with values for its settings and parameters.

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::{Arc, LazyLock, OnceLock},
};

use sha2::{Digest, Sha256};

use super::{
    built_in::{BUILT_IN, TEMPLATES},
    error::{Diagnostic, Fault, RecipeError, suggestion},
    images::Images,
    lower::{PRELUDE_TEXT, compile},
    program::{
        Program,
        bound::Bound,
        surface::{BiomeRule, ScatterRule},
    },
    settings::{FIRST_PARAMETER, LANGUAGE, Parameter, SETTINGS, Setting, Values},
    syntax::{
        literal::METRE,
        parse::{parse, parse_assigned},
    },
};
use crate::{image::Image, input::excerpt::excerpt};

/// The most steps that are worked out at each position. A shader has a line for each.
const MOST_STEPS: usize = 8192;

/// The hash of each built-in recipe.
static HASHES: LazyLock<[[u8; 32]; BUILT_IN.len()]> = LazyLock::new(|| {
    BUILT_IN.map(|(_, text)| Sha256::digest(parse(text).expect("the built-in recipes are valid").canonical).into())
});

#[derive(Debug)]
pub(super) struct Compiled {
    text: String,
    /// The same for a link, once it has been asked for.
    pub packed: OnceLock<String>,
    /// The SHA-256 of the text without its layout and its comments.
    hash: [u8; 32],
    /// Its place in [`BUILT_IN`], if it says the same as one of those.
    built_in: Option<usize>,
    program: Arc<Program>,
}

/// A text that says what the land is, with values for its settings and parameters, and any images. Cloning one costs almost nothing.
///
/// It parses from a built-in recipe's name, or from a recipe's text. Two are equal if they differ only in layout and comments.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Recipe, Seed, World};
///
/// let dome: Recipe = "param tall = 80 m in 0 m .. 500 m
///     height = tall * (1 - distance() / 1 km)".parse()?;
/// let world = World::from_recipe(Seed(7), &dome.with([("tall", "200 m")])?)?;
/// assert_eq!(world.metres(world.height(world.position(0.0, 500.0)?)), 100.0);
///
/// let canyon = World::from_recipe(Seed(7), &"canyon".parse()?)?;
/// assert_eq!(World::from_code(&canyon.code().to_string())?, canyon);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct Recipe {
    pub(super) compiled: Arc<Compiled>,
    pub(super) values: Values,
    pub(super) images: Images,
}

/// Whether a line of some text names a later version of the language, whose other lines may not parse.
fn is_newer(text: &str) -> bool {
    let version = |line: &str| {
        let value = line
            .trim_start_matches('\u{feff}')
            .trim_start()
            .strip_prefix("language")?
            .trim_start()
            .strip_prefix('=')?;
        value.split([';', '#']).next()?.trim().parse::<u32>().ok()
    };
    text.split(['\n', '\r']).filter_map(version).any(|version| version > LANGUAGE)
}

impl Recipe {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 64 << 10;
    /// The functions that every recipe can call, as text in the language itself.
    pub const PRELUDE: &'static str = PRELUDE_TEXT;

    /// Compiles a recipe's text.
    pub fn new(text: &str) -> Result<Self, RecipeError> {
        if text.len() > Self::MAX_BYTES {
            return Err(RecipeError::TooLong);
        } else if is_newer(text) {
            return Err(RecipeError::Newer);
        }
        let in_text = |fault: Fault| fault.in_text(text);
        let tree = parse(text).map_err(in_text)?;
        let program = compile(&tree).map_err(in_text)?;
        if program.length() > MOST_STEPS {
            return Err(RecipeError::TooManySteps { steps: program.length(), limit: MOST_STEPS });
        }
        program.check(&program.defaults).map_err(in_text)?;
        let (values, hash) = (program.defaults.clone(), Sha256::digest(&tree.canonical).into());
        let built_in = HASHES.iter().position(|other| *other == hash);
        let images = Images(vec![None; program.images.len()]);
        let compiled = Compiled { text: text.into(), packed: OnceLock::new(), hash, built_in, program: program.into() };
        Ok(Self { compiled: compiled.into(), values, images })
    }

    /// Compiles the bytes of a file, which are UTF-8.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecipeError> {
        match str::from_utf8(bytes) {
            _ if bytes.len() > Self::MAX_BYTES => Err(RecipeError::TooLong),
            Ok(text) => Self::new(text),
            Err(error) => {
                let (at, problem) =
                    (error.valid_up_to(), "this is not UTF-8 text, which a recipe must be: save it again as UTF-8");
                Err(Fault::new(&(at..at), problem).in_text(&String::from_utf8_lossy(bytes)).into())
            }
        }
    }

    /// The recipe at a place in [`BUILT_IN`], which [`TEMPLATES`] follows.
    fn compiled_once(index: usize) -> Option<Self> {
        static COMPILED: [OnceLock<Recipe>; BUILT_IN.len() + TEMPLATES.len()] = [const { OnceLock::new() }; _];
        let (_, text) = BUILT_IN.iter().chain(&TEMPLATES).nth(index)?;
        Some(COMPILED[index].get_or_init(|| Self::new(text).expect("the built-in recipes are valid")).clone())
    }

    /// The built-in recipe that has an id.
    pub(super) fn numbered(index: usize) -> Option<Self> {
        (index < BUILT_IN.len()).then(|| Self::compiled_once(index))?
    }

    /// The names of the built-in recipes that take an image.
    #[doc(hidden)]
    pub fn template_names() -> impl Iterator<Item = &'static str> {
        TEMPLATES.iter().map(|(name, _)| *name)
    }

    /// Every built-in recipe. Each is compiled once, when it is first reached.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::numbered)
    }

    /// The names of the built-in recipes.
    pub fn names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A built-in recipe, by its name in any case. `heightmap` and `sketch`, which need an image, are found too.
    pub fn built_in(name: &str) -> Result<Self, RecipeError> {
        let index =
            Self::names().chain(Self::template_names()).position(|known| known.eq_ignore_ascii_case(name.trim()));
        let known = || Self::names().collect::<Vec<_>>().join(", ");
        index
            .and_then(Self::compiled_once)
            .ok_or_else(|| RecipeError::UnknownName { given: excerpt(name), known: known() })
    }

    /// The same with other values for some parameters and settings, such as `("depth", "300 m")` and `("size", "2 km")`.
    /// A length with no unit is in metres, and an angle in degrees.
    pub fn with(
        &self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, RecipeError> {
        let mut recipe = self.with_only(changes)?;
        let ends = |recipe: &Self| [Setting::Low, Setting::High].map(|end| recipe.setting(end));
        if ends(&recipe) == ends(self) && !self.program().set_in_text.contains(&"heights") {
            recipe.widen_heights(self);
        }
        Ok(recipe)
    }

    /// The same, which leaves `heights` alone whatever an image's range becomes.
    pub(crate) fn with_only(
        &self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, RecipeError> {
        let (mut values, mut names) = (self.values.clone(), Vec::new());
        for (name, value) in changes {
            let name = name.as_ref().trim();
            self.assign(&mut values, name, value.as_ref())
                .map_err(|problem| RecipeError::Setting { name: excerpt(name), problem })?;
            if !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        self.with_values(values)
            .map_err(|problem| RecipeError::Setting { name: excerpt(&names.join(" and ")), problem })
    }

    fn with_values(&self, values: Values) -> Result<Self, String> {
        if values != self.values {
            values.check()?;
            self.program().check(&values).map_err(|fault| fault.in_text(self.text()).to_string())?;
        }
        Ok(Self { values, ..self.clone() })
    }

    fn assign(&self, values: &mut Values, name: &str, value: &str) -> Result<(), String> {
        let parameter = self.parameters().iter().position(|parameter| parameter.name == name);
        if parameter.is_none() && !SETTINGS.contains(&name) {
            let known = || {
                self.parameters()
                    .iter()
                    .map(Parameter::name)
                    .chain(SETTINGS.into_iter().filter(|name| *name != "language"))
            };
            let mend = suggestion(name, known())
                .unwrap_or_else(|| format!("it has {}", known().collect::<Vec<_>>().join(", ")));
            return Err(excerpt(&format!("the recipe has no such parameter or setting: {mend}")));
        } else if value.len() > Self::MAX_BYTES {
            return Err("the value is too long".into());
        }
        // Units and words are in lower case, and people also type `2 KM` and `Endless`.
        let value = value.to_lowercase();
        let assigned = parse_assigned(value.trim()).map_err(|fault| excerpt(&fault.problem))?;
        match parameter {
            Some(index) => values.0[FIRST_PARAMETER + index] = self.parameters()[index].parse(&assigned)?,
            None => values.assign(name, &assigned, true)?,
        }
        Ok(())
    }

    /// The same with the values that its text has.
    #[doc(hidden)]
    pub fn unchanged(&self) -> Self {
        Self { values: self.program().defaults.clone(), ..self.clone() }
    }

    /// Its name if it is built in, and otherwise some hex digits that stand for its text and its images.
    #[doc(hidden)]
    pub fn short_name(&self) -> String {
        self.name()
            .map_or_else(|| self.whole_hash()[..8].iter().map(|byte| format!("{byte:02x}")).collect(), Into::into)
    }

    /// Its text, as it was written. The values that have been set since are not in it.
    pub fn text(&self) -> &str {
        &self.compiled.text
    }

    /// Its name, if it is built in.
    pub fn name(&self) -> Option<&'static str> {
        self.compiled.built_in.map(|index| BUILT_IN[index].0)
    }

    /// The first line of the comment with which it begins, if there is one.
    pub fn summary(&self) -> Option<&str> {
        Some(self.text().lines().next()?.trim_start_matches('\u{feff}').strip_prefix('#')?.trim())
    }

    /// Its `param` statements.
    pub fn parameters(&self) -> &[Parameter] {
        &self.program().parameters
    }

    /// The names of its `layer` statements. Each is the [`Layer::Mask`](crate::Layer::Mask) of its index.
    pub fn layers(&self) -> &[String] {
        &self.program().surface.layers
    }

    /// The biomes of its own.
    pub fn biomes(&self) -> &[BiomeRule] {
        &self.program().surface.biomes
    }

    /// Its `scatter` statements.
    pub fn scatters(&self) -> &[ScatterRule] {
        &self.program().surface.scatters
    }

    /// Whether it says how its ground looks, by paint, colours or biomes.
    #[doc(hidden)]
    pub fn has_look(&self) -> bool {
        self.program().surface.look.is_some()
    }

    /// Whether it has air, and so a blue sky, clouds and haze.
    pub fn has_air(&self) -> bool {
        self.setting(Setting::IsAirless) == 0
    }

    /// Whether its sea has waves and surf. Otherwise it is drawn as still, peaty water.
    pub fn has_surf(&self) -> bool {
        self.setting(Setting::IsCalm) == 0
    }

    fn spelled<'a>(&'a self, values: &Values) -> Vec<(&'a str, String)> {
        let parameters = self.parameters().iter().zip(&values.0[FIRST_PARAMETER..]);
        values
            .settings()
            .into_iter()
            .chain(parameters.map(|(parameter, value)| (parameter.name(), parameter.kind.spell(*value))))
            .collect()
    }

    /// The name and the value of each setting and each parameter, as [`Recipe::with`] takes them.
    pub fn values(&self) -> Vec<(&str, String)> {
        self.spelled(&self.values)
    }

    /// Those of its [`values`](Recipe::values) that are not as its text has them.
    pub fn changes(&self) -> Vec<(&str, String)> {
        let pairs = self.values().into_iter().zip(self.spelled(&self.program().defaults));
        pairs.filter(|(own, default)| own != default).map(|(own, _)| own).collect()
    }

    /// The width of its square of ground in metres, unless it is endless.
    pub fn size(&self) -> Option<u32> {
        Some((self.setting(Setting::Size) / METRE) as u32).filter(|size| *size > 0)
    }

    /// The places at which it may make other land than was meant, such as a value that saturates or a peak that is cut off.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warnings = self.bind(0, &[]).warnings(self.params().shown_width() as i32 / 2);
        warnings.into_iter().map(|fault| fault.in_text(self.text())).collect()
    }

    /// The SHA-256 of its text without layout and comments.
    pub(crate) fn text_hash(&self) -> [u8; 32] {
        self.compiled.hash
    }

    /// The same with its images, if it has any.
    pub(super) fn whole_hash(&self) -> [u8; 32] {
        let then = |hash: [u8; 32], image: &Image| Sha256::digest([hash, image.id().to_bytes()].as_flattened()).into();
        self.images.0.iter().flatten().fold(self.text_hash(), then)
    }

    pub(super) fn built_in_index(&self) -> Option<usize> {
        self.compiled.built_in
    }

    pub(super) fn program(&self) -> &Program {
        &self.compiled.program
    }

    pub(crate) fn setting(&self, setting: Setting) -> i32 {
        self.values.get(setting)
    }

    /// About how many vector instructions a sample takes.
    pub(crate) fn instructions(&self) -> u32 {
        self.program().instructions(&self.program().all_outputs(), &self.values)
    }

    /// Its program for one world, with some slots that only the world can work out.
    pub(crate) fn bind(&self, seed: u32, worked_out: &[(Setting, i32)]) -> Bound {
        let mut values = self.values.clone();
        worked_out.iter().for_each(|(setting, value)| values.set(*setting, *value));
        Bound::new(self.compiled.program.clone(), values, self.images.clone(), seed)
    }
}

impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        // Every recipe has an `=`.
        let is_name = !text.trim().is_empty() && !text.trim().contains(['=', '\n', '#']);
        if is_name { Self::built_in(text) } else { Self::new(text) }
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.text_hash() == other.text_hash() && self.images == other.images
    }
}

impl Eq for Recipe {}

impl Hash for Recipe {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.text_hash(), &self.values, &self.images).hash(state);
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Recipe({}, {:?})", self.name().unwrap_or(self.text()), self.changes())
    }
}
