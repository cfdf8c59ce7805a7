//! The flags that commands share: which world, which backend, and sizes.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use isoterra_core::input::{
    measure::{ANGLE, LENGTH, number},
    pasted::Pasted,
    request::{Name, NamedWorld, WhichDay, WorldRequest, assignments, misspelling_in},
};

use super::{
    failure::Failure,
    images::{ImageFlags, explain},
    output::say,
};
use crate::{
    Backend, BackendChoice, BackendOptions, Code, Cpu, Definition, Grid, InputError, Param, Preset, Recipe, World,
    Zone,
    viewer::desktop::storage::{read_recipe, read_world_file},
};

/// About how long it takes to load a GPU's driver, and to compile and check two kernels.
const GPU_START_SECONDS: f64 = 1.0;

/// Reads `--code`, and points a seed that was given to it to `--seed`.
fn share_code(text: &str) -> Result<Code, String> {
    match (text.parse::<Code>(), Pasted::read(text)) {
        (Err(_), Ok(Pasted::Number(_) | Pasted::Text(_))) => {
            Err("a share code begins \"iso-\"; for a number or a name, use --seed".into())
        }
        (code, _) => code.map_err(|error| error.to_string()),
    }
}

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct WorldFlags {
    /// A number, any text, a share code or a link to the page [default: 1234]
    #[arg(long, allow_negative_numbers = true, conflicts_with_all = ["daily", "code"])]
    pub seed: Option<String>,
    /// The world of a date such as 2026-10-02, or of today
    #[arg(long, value_name = "DATE", conflicts_with = "code")]
    daily: Option<Option<WhichDay>>,
    /// The IANA zone whose today is meant [default: UTC]
    #[arg(long, value_name = "ZONE", requires = "daily")]
    pub tz: Option<Zone>,
    /// A share code, which begins "iso-"
    #[arg(long, value_parser = share_code)]
    code: Option<Code>,
    /// A world file or a .isoworld, which `save` writes, or the JSON beside an export
    #[arg(long = "world", value_name = "FILE", conflicts_with_all = ["seed", "daily", "code", "preset", "recipe", "heightmap", "sketch"])]
    pub world_file: Option<PathBuf>,
    #[command(flatten)]
    terrain: TerrainFlags,
    #[command(flatten)]
    pub backend: BackendFlags,
}

/// The flags that say all of a world but its seed.
#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct TerrainFlags {
    /// island, classic, archipelago, alpine, endless or wild (with rivers) [default: island]
    #[arg(long)]
    preset: Option<Preset>,
    /// A built-in recipe, which `recipes` lists, or a .iso file
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "preset")]
    recipe: Option<PathBuf>,
    /// A recipe's parameter or setting, as in depth=300m or size=2km
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    images: ImageFlags,
    #[command(flatten)]
    params: ParamFlags,
}

/// Whether `--recipe` names a file. A built-in recipe's name comes before a file's, so a script means one thing in any folder.
fn is_recipe_file(name: &Path) -> bool {
    let text = name.to_string_lossy();
    Recipe::built_in(&text).is_err() && (name.exists() || text.contains(['.', '/', '\\']))
}

/// Refuses a file whose name says that it is for another flag.
fn refuse_extension(path: Option<&Path>, extension: &str, flag: &str) -> Result<(), Failure> {
    match path.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))) {
        Some(path) => Err(Failure::bad(format_args!("{path:?} is a .{extension} file, which {flag} opens"))),
        None => Ok(()),
    }
}

impl TerrainFlags {
    /// `earlier` is the recipe of the world file that the flags change.
    fn request(&self, earlier: Option<&Recipe>) -> Result<WorldRequest, Failure> {
        refuse_extension(self.recipe.as_deref(), "json", "--world")?;
        refuse_extension(self.recipe.as_deref(), "isoworld", "--world")?;
        let recipe = match &self.recipe {
            Some(path) if is_recipe_file(path) => Some(read_recipe(path).map_err(Failure::bad)?),
            Some(name) if Recipe::built_in(&name.to_string_lossy()).is_err() && name.with_extension("iso").exists() => {
                return Err(Failure::bad(format_args!(
                    "a file needs its whole name: {:?}",
                    name.with_extension("iso")
                )));
            }
            Some(name) => Some(Recipe::built_in(&name.to_string_lossy()).map_err(Failure::bad)?),
            None => None,
        };
        let (set, params) = (assignments(&self.set.join(";"))?, self.params.0.clone());
        let mut request = WorldRequest { preset: self.preset, recipe, set, params, ..WorldRequest::default() };
        self.images.add_to(&mut request, earlier)?;
        Ok(request)
    }

    /// Tells the user of anything in a world's recipe that they may not have meant.
    fn review(&self, world: &Definition) -> Result<(), Failure> {
        let Some(recipe) = world.recipe() else { return Ok(()) };
        world.clone().within_cost_limit()?;
        if self.images.files().next().is_some() || !self.set.is_empty() {
            explain(recipe, &assignments(&self.set.join(";"))?);
        }
        recipe.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
        Ok(())
    }

    /// The world of the default seed.
    pub fn definition(&self) -> Result<Definition, Failure> {
        let (_, world) = self.request(None)?.define(&NamedWorld::default(), None)?;
        self.review(&world)?;
        Ok(world)
    }
}

/// The flags that name a world, for another flag to exclude.
pub(super) fn world_flags() -> impl Iterator<Item = &'static str> {
    ["seed", "daily", "code", "world_file", "preset", "recipe", "set", "heightmap", "sketch", "image"]
        .into_iter()
        .chain(Param::all().map(Param::name))
}

impl WorldFlags {
    /// The world that the flags name, and the same with its edits. `unnamed` stands where they give no seed.
    pub fn resolve(&self, unnamed: &NamedWorld) -> Result<(NamedWorld, Definition), Failure> {
        refuse_extension(self.world_file.as_deref(), "iso", "--recipe")?;
        let file = self.world_file.as_deref().map(read_world_file).transpose().map_err(Failure::bad)?;
        let request = WorldRequest {
            seed: self.seed.clone(),
            daily: self.daily.map(|day| day.unwrap_or(WhichDay::Today)),
            zone: self.tz.clone(),
            code: self.code.or(file.as_ref().map(|file| file.origin)),
            recipe_of_code: file.as_ref().and_then(|file| file.recipe().cloned()),
            ..self.terrain.request(file.as_ref().and_then(Definition::recipe))?
        };
        let (world, definition) = request.define(unnamed, Some(jiff::Timestamp::now().as_second()))?;
        for note in self.seed.as_deref().and_then(misspelling_in).into_iter().chain(world.note()) {
            say(format_args!("note: {note}"));
        }
        let is_file = |text: &&String| Path::new(text).is_file() || text.trim().to_lowercase().ends_with(".json");
        if let Some(name) = self.seed.as_ref().filter(is_file).filter(|_| matches!(world.name, Name::Text(_))) {
            say(format_args!("note: {name:?} was read as a seed's text, not as a file; --world opens a world file"));
        }
        self.terrain.review(&definition)?;
        let file = file.unwrap_or_default();
        if !file.edits.is_empty() && file.params().datum() != definition.params().datum() {
            return Err(Failure::bad(
                "with `sea = none`, other `heights` or a sea would move the file's edits: set them in the file",
            ));
        }
        // Version 1 has no recipes, so its edits are upgraded on one.
        let edits = if definition.recipe().is_some() { file.upgraded().edits } else { file.edits };
        edits.check(&definition.params())?;
        Ok((world, definition.with_only(edits).within_cost_limit()?))
    }

    /// The recipe's file if there is one, and the values that the flags give it.
    pub fn recipe_file(&self) -> Option<(PathBuf, Vec<(String, String)>)> {
        let TerrainFlags { recipe, set, params, .. } = &self.terrain;
        let water = params.0.iter().filter(|(param, _)| [Param::Rivers, Param::Age].contains(param));
        let water = water.map(|(param, value)| (param.name().into(), value.to_string()));
        let values = assignments(&set.join(";")).ok()?.into_iter().chain(water).collect();
        Some((recipe.clone().filter(|path| is_recipe_file(path))?, values))
    }

    /// Whether any flag says what the world is.
    pub fn names_a_world(&self) -> bool {
        let TerrainFlags { preset, recipe, set, images, params } = &self.terrain;
        let has_terrain = preset.is_some()
            || recipe.is_some()
            || !set.is_empty()
            || images.files().next().is_some()
            || !params.0.is_empty();
        self.seed.is_some() || self.daily.is_some() || self.code.is_some() || self.world_file.is_some() || has_terrain
    }

    /// The files of its images.
    pub fn image_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.terrain.images.files()
    }

    pub fn world(&self) -> Result<World, Failure> {
        Ok(World::from(&self.resolve(&NamedWorld::default())?.1).checked()?)
    }
}

/// One flag for each row of the parameter table.
struct ParamFlags(Vec<(Param, u32)>);

impl Args for ParamFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Param::all().map(|param| {
            let (range, choices) = (param.range(), param.choices());
            let values =
                if choices.is_empty() { format!("{}..{}", range.start(), range.end()) } else { choices.join("|") };
            Arg::new(param.name())
                .long(param.name())
                .value_name(values)
                .help(param.help())
                .help_heading("Parameters (each overrides the preset or code)")
                .allow_negative_numbers(true)
                .value_parser(move |text: &str| param.parse_value(text))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ParamFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(Param::all().filter_map(|param| Some((param, *matches.get_one(param.name())?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Backend")]
pub(super) struct BackendFlags {
    /// auto, gpu, cpu or reference
    #[arg(long = "backend", value_name = "BACKEND", default_value = "auto")]
    pub choice: BackendChoice,
    /// CPU threads, up to as many as the machine runs at once [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl BackendFlags {
    pub fn cpu(&self) -> Cpu {
        // More threads than the machine can run would only wait for each other.
        let most = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MAX);
        match self.threads.and_then(|count| NonZeroUsize::new(count.into())) {
            Some(count) => Cpu::new().with_threads(count.min(most)),
            None => Cpu::new(),
        }
    }

    pub fn options(&self) -> BackendOptions {
        let mut options = BackendOptions::from(self.choice);
        options.cpu = self.cpu();
        options
    }

    /// Opens a backend for a job of next to no work, and prepares a world. `auto` looks for no GPU.
    pub fn open(&self, world: &World) -> Result<Backend, Failure> {
        self.open_for(world, |_| 0.0)
    }

    /// Opens a backend, and prepares a world. `auto` looks for a GPU only if the job would take the CPU long enough.
    pub fn open_for(&self, world: &World, cpu_seconds: impl FnOnce(&Cpu) -> f64) -> Result<Backend, Failure> {
        if self.choice == BackendChoice::Auto {
            let cpu = self.cpu();
            cpu.prepare(world);
            if cpu_seconds(&cpu) < GPU_START_SECONDS {
                return Ok(Backend::Cpu(cpu));
            }
        }
        let backend = pollster::block_on(Backend::open(self.options(), warn))?;
        pollster::block_on(backend.prepare(world))?;
        Ok(backend)
    }
}

pub(super) fn warn(error: &crate::GpuError) {
    say(format_args!("warning: {error}; passing over this adapter"));
}

/// Says so if a job that has succeeded was finished by the CPU, because its GPU failed.
pub(super) fn warn_of_fallback(backend: &Backend) {
    if let Backend::Gpu(gpu) = backend
        && gpu.fault().is_some()
    {
        say(format_args!("warning: {} stopped working, so the CPU finished the job", gpu.name()));
    }
}

/// `N` or `WxH`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size(pub u32, pub u32);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| match side.trim().parse::<u64>() {
            Ok(side) if (2..=u64::from(Grid::MAX_SIDE)).contains(&side) => Ok(side as u32),
            Ok(side) => Err(InputError::grid_size(side).to_string()),
            Err(_) => Err("give N or WxH in whole numbers from 2 to 131073, such as 1025 or 1920x1080".to_owned()),
        };
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        Ok(Self(side(width)?, side(height)?))
    }
}

/// A length in metres, which may have a unit.
pub(super) fn metres(text: &str) -> Result<f64, String> {
    number(text, LENGTH).ok_or_else(|| format!("{:?} is not a number of metres, such as -250.5 or 1.5km", text.trim()))
}

pub(super) fn degrees(text: &str) -> Result<f64, String> {
    number(text, ANGLE).ok_or_else(|| format!("{:?} is not a number of degrees, such as -12.5", text.trim()))
}

/// A parser of `N` numbers with commas between them.
pub(super) fn list<const N: usize>(
    read: fn(&str) -> Result<f64, String>,
) -> impl Fn(&str) -> Result<[f64; N], String> + Clone {
    move |text| {
        let values: Vec<f64> = text.split(',').map(read).collect::<Result<_, _>>()?;
        values.try_into().map_err(|_| format!("give {N} numbers with commas between them"))
    }
}

/// Reads `--players`.
pub(super) fn players() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=64)
}
