//! `isoterra verify`

use isoterra_backend::verify::{Outcome, Verifier};
use isoterra_gpu::adapters::adapter_name;
use serde::Serialize;

use super::{
    failure::Failure,
    options::BackendFlags,
    output::{print, print_json},
};
use crate::{Backend, BackendChoice, Gpu, GpuError};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  isoterra verify\n  isoterra verify --backend cpu --json    On a server with no GPU"
)]
pub(super) struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    backend: BackendFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    error: Option<&'a str>,
    backends: Vec<BackendReport<'a>>,
}

#[derive(Serialize)]
struct BackendReport<'a> {
    name: &'a str,
    kind: &'static str,
    samples: u64,
    mismatches: u64,
    fault: Option<&'a str>,
}

impl<'a> From<&'a Outcome> for BackendReport<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        let Outcome { ref name, is_gpu, samples, mismatches, ref fault, .. } = *outcome;
        Self { name, kind: if is_gpu { "gpu" } else { "cpu" }, samples, mismatches, fault: fault.as_deref() }
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let choice = arguments.backend.choice;
    let mut backends = Vec::new();
    if matches!(choice, BackendChoice::Auto | BackendChoice::Cpu) {
        backends.extend(arguments.backend.cpu().variants().into_iter().map(Backend::Cpu));
    }
    let wants_gpu = choice.prefers_gpu();
    let adapters = if wants_gpu { pollster::block_on(Gpu::adapters()) } else { Vec::new() };
    let mut unusable = Vec::new();
    for adapter in &adapters {
        // Unchecked, so that a faulty adapter is reported in full.
        match pollster::block_on(Gpu::without_check(adapter, &Default::default())) {
            Ok(gpu) => backends.push(Backend::Gpu(gpu)),
            Err(error) => unusable.push(Outcome::of_unusable_gpu(adapter_name(&adapter.get_info()), error.to_string())),
        }
    }
    let mut report = pollster::block_on(Verifier::new(backends).run());
    report.outcomes.extend(unusable);

    let failure = match report.outcomes.iter().find_map(|outcome| Some((&outcome.name, outcome.fault.as_ref()?))) {
        Some((name, fault)) => Some(format!("{name}: {fault}")),
        None if wants_gpu && adapters.is_empty() => Some(format!("{} (verify --backend cpu)", GpuError::NoAdapter)),
        None => None,
    };
    if arguments.json {
        let backends = report.outcomes.iter().map(BackendReport::from).collect();
        print_json(&Report { ok: failure.is_none(), error: failure.as_deref(), backends })?;
    } else {
        for Outcome { name, samples, mismatches, fault, .. } in &report.outcomes {
            print(format_args!(
                "{:<4} {name}: {samples} samples, {mismatches} mismatches",
                if fault.is_some() { "FAIL" } else { "ok" }
            ))?;
            fault.iter().try_for_each(|fault| print(format_args!("     {fault}")))?;
        }
    }
    failure.map_or(Ok(()), |message| Err(Failure::Failed(message)))
}
