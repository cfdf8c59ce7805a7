//! A server with no GPU that judges a daily race and a duel. `docs/referee.md` is its manual.
//!
//! Clients ask, the server decides, and the decided state is shared. [`race`] and [`duel`] hold the rules, which do
//! no I/O. [`referee`] applies them to what is in the [`store`], and [`http`] turns requests into calls to it.

#![forbid(unsafe_code)]

mod clock;
mod duel;
mod feeds;
mod http;
mod islands;
mod keeper;
mod options;
mod panorama;
mod place;
mod player;
mod race;
mod random;
mod referee;
mod refusal;
mod store;
mod workers;

use std::{error::Error, io, process::ExitCode, time::Duration};

use clap::Parser;
use tokio::{net::TcpListener, runtime::Runtime};
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::{options::Options, referee::Referee};

/// How long the requests in hand have to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    let options = Options::parse();
    // The database driver's own detail would quote the secrets in its queries.
    let filter = Targets::new().with_default(Level::WARN).with_target(module_path!(), LevelFilter::from(options.log));
    tracing_subscriber::registry().with(tracing_subscriber::fmt::layer().with_writer(io::stderr)).with(filter).init();
    match run(options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(serve(options));
    // All that can still be running is the making of a day's grids, which nobody is waiting for.
    runtime.shutdown_background();
    outcome
}

async fn serve(options: Options) -> Result<(), Box<dyn Error>> {
    // Each stream is an open file, and the usual soft limit is 1,024 of them.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let listener = TcpListener::bind(options.listen.trim()).await.map_err(|error| {
        format!("cannot listen on {}: {error}. --listen takes a free port, as in 127.0.0.1:8080", options.listen)
    })?;
    let told_to_stop = stop_signal()?;
    let referee = Referee::open(&options).await?;
    let router = http::router(referee.clone(), &options);
    tokio::spawn(keeper::keep(referee.clone()));
    println!("The referee is at http://{}/", listener.local_addr()?);

    let stopping = referee.stopping.clone();
    let server = http::serve(listener, router, Duration::from_secs(options.limits.silence_seconds), stopping.clone());
    let out_of_time = async {
        told_to_stop.await;
        tracing::info!("stopping");
        stopping.cancel();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        () = server => {}
        () = out_of_time => tracing::warn!("some requests were cut short"),
    }
    referee.store.close().await;
    Ok(())
}

/// Waits for Ctrl+C, or for a service manager's SIGTERM.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Waits for Ctrl+C.
#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
