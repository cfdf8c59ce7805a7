//! `isoterra view`, and `isoterra` by itself.

use super::{Failure, options::WorldFlags, output::print};
use crate::{
    Backend, BackendChoice, Code, Grid, Layer, World,
    render::Quality,
    viewer::{
        app::now,
        desktop::{self, WindowError},
        jobs::layer_png,
        request::Resolved,
        settings::Settings,
        state::{Side, State, parse_quality},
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
    /// low, medium, high or auto [default: the last one chosen, or auto]
    #[arg(long, value_parser = parse_quality)]
    quality: Option<QualityChoice>,
    #[command(flatten)]
    world: WorldFlags,
}

impl Arguments {
    fn state(&self) -> Result<State, Failure> {
        let (settings, damage) = Settings::read(desktop::stored_settings().as_deref());
        let request = self.world.request();
        let resolved = request.resolve(settings.pinned.unwrap_or_default(), now().0).map_err(Failure::bad)?;
        let prefers_gpu = self.world.backend.choice.prefers_gpu();
        let mut state = State::new(Side::new(resolved, request.seed.as_deref(), prefers_gpu));
        if let Some(text) = &self.compare {
            let code = Code::from_seed_or_code(text, resolved.code.params)?;
            state.b = Some(Side::new(Resolved { code, day: None }, Some(text), prefers_gpu));
        }
        state.map = self.map || state.b.is_some();
        state.zone = request.zone.unwrap_or_default();
        (state.pinned, state.quality) = (settings.pinned, self.quality.unwrap_or(settings.quality));
        if let Some(damage) = damage {
            eprintln!("warning: {damage}");
            state.report(Err(damage));
        }
        Ok(state)
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    desktop::run(arguments.state()?, arguments.world.backend.options()).map_err(Failure::failed)
}

/// Opens the window, or else writes the map to a new file.
pub(super) fn run_or_save(arguments: Arguments) -> Result<(), Failure> {
    let (state, flags) = (arguments.state()?, &arguments.world.backend);
    let world = World::from(state.a.code);
    let Err(reason) = desktop::run(state, flags.options()) else { return Ok(()) };
    let backend = match reason {
        WindowError::Gpu(_) if flags.choice == BackendChoice::Auto => Backend::Cpu(flags.cpu()),
        _ => flags.open()?,
    };
    eprintln!("{reason}; writing the map to a file instead");
    let file =
        pollster::block_on(layer_png(&world, &backend, &Grid::island(FALLBACK_SIDE, FALLBACK_SIDE)?, Layer::Map))?;
    print(
        desktop::save_new(file).map_err(|error| {
            Failure::failed(format_args!("the current folder cannot be written ({})", error.kind()))
        })?,
    )
}
