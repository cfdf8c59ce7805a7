//! `isoterra view`, and `isoterra` by itself.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use isoterra_core::input::request::NamedWorld;
use isoterra_render::Quality;

use super::{
    failure::Failure,
    life,
    options::{WorldFlags, warn_of_fallback, world_flags},
    output::{print, say},
};
use crate::{
    Backend, BackendChoice, Layer, World,
    viewer::{
        action::Action,
        app::{now, worlds::title_of},
        desktop::{
            self, WindowError,
            follow::Followed,
            storage::{self, ConfigFolder},
        },
        jobs::layer_png,
        mode::Picture,
        settings::{SETTINGS, Settings, parse_quality},
        state::State,
        storage::Storage,
        tending::clock::Clock,
        view::{Side, View},
        viewpoint::Viewpoint,
    },
};

const FALLBACK_SIDE: u32 = 2049;

/// clap reads a bare `Option<Option<_>>` as a flag whose value may be left out.
type QualityChoice = Option<Quality>;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Start on the 2D map
    #[arg(long)]
    map: bool,
    /// Show a second world beside the first
    #[arg(long, value_name = "SEED_OR_CODE", allow_negative_numbers = true)]
    compare: Option<String>,
    /// Start from the camera of a link, such as walk_120_-40_90_0
    #[arg(long, value_name = "CAMERA")]
    camera: Option<Viewpoint>,
    /// low, medium, high or auto [default: the last one chosen, or auto]
    #[arg(long, value_parser = parse_quality)]
    quality: Option<QualityChoice>,
    /// Tend the living island of a save, which `life new` makes
    #[arg(long, value_name = "FILE", conflicts_with_all = world_flags().chain(["compare"]))]
    life: Option<PathBuf>,
    /// Run a copy of that life N times as fast, and save nothing
    #[arg(long, value_name = "N", requires = "life", allow_negative_numbers = true)]
    speed: Option<Clock>,
    #[command(flatten)]
    world: WorldFlags,
}

impl Arguments {
    fn state(&self) -> Result<State, Failure> {
        let stored = ConfigFolder
            .read(SETTINGS)
            .and_then(|text| Settings::read(text.as_deref()).map_err(|error| error.to_string()));
        let settings = stored.clone().unwrap_or_default();
        let (world, file) = match &self.life {
            Some(save) => life::world_of(save).map(|file| (file.origin.into(), file))?,
            None => self.world.resolve(&settings.pinned.clone().unwrap_or_default())?,
        };
        let other = self
            .compare
            .as_ref()
            .map(|text| NamedWorld::from_text(text, world.code.params, Some(now())))
            .transpose()?;

        let side = |world| Side::new(world, self.world.backend.choice.prefers_gpu());
        let life = self.life.as_ref().map(|_| self.speed.unwrap_or(Clock::Real));
        let view = View { b: other.map(side), life, ..View::of(side(world)) };
        let mut state = State::new(view, &settings, now());
        state.learn(file.recipe());
        if self.map || state.view.b.is_some() {
            state.mode.show(Picture::Map);
        }
        state.quality = self.quality.unwrap_or(settings.quality);
        state.load_worlds(&ConfigFolder, RandomState::new().hash_one(now()));
        match self.life.as_ref().or(self.world.world_file.as_ref()) {
            // A save that is named stays where it is, and only its edits need a place in the list.
            Some(_) if self.life.is_some() && file.edits.is_empty() => {}
            Some(path) => {
                state.apply(Action::OpenFile(title_of(&path.to_string_lossy()), file.into()));
                state.apply(Action::Life(life));
            }
            None if self.world.names_a_world() => state.note_kept_worlds(),
            None => state.open_last_kept(),
        }
        state.viewpoint = self.camera.or_else(|| Viewpoint::in_link(self.world.seed.as_deref()?));
        state.note_seeds();
        if let Err(reason) = stored {
            say(format_args!("warning: {reason}"));
            state.report(Err(reason));
        }
        Ok(state)
    }

    fn open_window(&self, state: State) -> Result<(), WindowError> {
        let followed = self.world.recipe_file().map(|(path, values)| Followed { path, values });
        desktop::run(state, self.world.backend.options(), self.life.clone(), followed)
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.open_window(arguments.state()?).map_err(Failure::failed)
}

/// Opens the window, or else writes the map to a new file.
pub(super) fn run_or_save(arguments: Arguments) -> Result<(), Failure> {
    if arguments.life.is_some() {
        return run(arguments);
    }
    let (state, flags) = (arguments.state()?, &arguments.world.backend);
    let world = World::from(&state.definition());
    let Err(reason) = arguments.open_window(state) else { return Ok(()) };
    let grid = world.whole_grid(FALLBACK_SIDE, FALLBACK_SIDE)?;
    let backend = match reason {
        WindowError::Gpu(_) if flags.choice == BackendChoice::Auto => Backend::Cpu(flags.cpu()),
        WindowError::Gpu(_) | WindowError::NoDisplay => flags.open(&world)?,
    };
    say(format_args!("{reason}; writing the map to a file instead"));
    let file = pollster::block_on(layer_png(&world, &backend, grid, Layer::Map, "map"))?;
    warn_of_fallback(&backend);
    print(storage::save_new(&file).map_err(Failure::failed)?.display())
}
