//! The command line: arguments, dispatch and exit codes.

mod bench;
mod completions;
mod drain;
mod export;
mod failure;
mod images;
mod info;
mod life;
mod life_report;
mod options;
mod output;
mod progress;
mod recipes;
mod render;
mod route;
mod sample;
mod save;
mod search;
mod sheet;
mod verify;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  isoterra                                    Fly over seed 1234
  isoterra --daily --tz Asia/Seoul            Today's island
  isoterra view --seed 7 --compare 8          Two islands side by side
  isoterra view --recipe canyon               Land that a recipe describes
  isoterra view --heightmap N42E001.hgt       A real place, at its true size
  isoterra search --where 'peak_m>=1500'      Seeds with a tall mountain
  isoterra sample -250 1200 --seed 7          The ground at one place
  isoterra export --for unity -o island.raw   A heightmap for an engine
  isoterra life new my.isolife                A living island to tend
  isoterra verify                             Check that this machine gets the same bits";

/// The same seed gives the same island, bit for bit, on every GPU, browser and CPU.
///
/// With no command it opens the viewer, or writes the map to a PNG where no window can open.
#[derive(Parser)]
#[command(name = "isoterra", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: view::Arguments,
    /// Refuse a world whose recipe and edits cost more than this; `info` prints a world's cost
    #[arg(long, value_name = "N", global = true, help_heading = "World", default_value_t = crate::DEFAULT_COST_LIMIT)]
    cost_limit: u32,
}

#[derive(Subcommand)]
enum Command {
    /// Open a window on a world
    #[command(
        after_help = "Examples:\n  isoterra view --preset alpine --quality high\n  isoterra view --seed 1234 --compare 1235"
    )]
    View(view::Arguments),
    /// Print a world's share code, digest, scale and facts
    Info(info::Arguments),
    /// List the built-in recipes, or print one
    Recipes(recipes::Arguments),
    /// Write a world as one file, for --world
    Save(save::Arguments),
    /// Find the seeds whose facts match
    Search(search::Arguments),
    /// Print the ground at one position
    Sample(sample::Arguments),
    /// Find a walker's quickest way between two places
    Route(route::RouteArguments),
    /// Find level, dry places that are far apart and can reach each other
    Sites(route::SitesArguments),
    /// Write a heightmap, an image, a mesh or a tile map
    Export(export::Arguments),
    /// Write the flow and the water's level for a heightmap of your own
    Drain(drain::Arguments),
    /// Draw the 3D view to a PNG, with no window
    Render(render::Arguments),
    /// Tend a living island, which goes on while you are away
    Life(life::Arguments),
    /// Check every backend and adapter against the reference
    Verify(verify::Arguments),
    /// Time the backends, or the renderer
    Bench(bench::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(isoterra completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn run() -> Result<(), Failure> {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return Err(Failure::from_clap(&error)),
        Err(help) => return help.print().map_err(Failure::from_stdout),
    };
    crate::set_cost_limit(arguments.cost_limit);
    match arguments.command {
        None => view::run_or_save(arguments.view),
        Some(Command::View(arguments)) => view::run(arguments),
        Some(Command::Info(arguments)) => info::run(arguments),
        Some(Command::Recipes(arguments)) => recipes::run(arguments),
        Some(Command::Save(arguments)) => save::run(arguments),
        Some(Command::Search(arguments)) => search::run(arguments),
        Some(Command::Sample(arguments)) => sample::run(arguments),
        Some(Command::Route(arguments)) => route::route(arguments),
        Some(Command::Sites(arguments)) => route::sites(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Drain(arguments)) => drain::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Life(arguments)) => life::run(arguments),
        Some(Command::Verify(arguments)) => verify::run(arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
        Some(Command::Completions { shell }) => completions::run(shell, Arguments::command()),
    }
}

/// Mesa looks for a Wayland session even when no window is wanted, and libwayland prints an error if this
/// variable is not set, as on a server. With a path that leads nowhere it finds none, and says nothing.
fn quieten_wayland() {
    const VARIABLE: &str = "XDG_RUNTIME_DIR";
    if cfg!(target_os = "linux") && std::env::var_os(VARIABLE).is_none_or(|path| path.is_empty()) {
        // SAFETY: the program has no other thread yet.
        #[expect(unsafe_code, reason = "a driver takes its settings only from the environment")]
        unsafe {
            std::env::set_var(VARIABLE, "/dev/null");
        }
    }
}

/// Runs the program. Call it before any thread is started.
pub fn main() -> ExitCode {
    quieten_wayland();
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
