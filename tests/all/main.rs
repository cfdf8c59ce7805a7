//! Every integration test, in one binary so that the crate is linked once.
//!
//! A test whose adapter or program is missing is reported as ignored. With `ISOTERRA_STRICT=1`,
//! as `scripts/test` sets it, it fails instead. `ISOTERRA_FULL=1` runs the sweeps at full size,
//! and the tests that are marked as slow. `scripts/release-check` sets that.

mod bindings;
mod buffers;
mod changes;
mod cli;
mod costs;
mod cover;
mod crossings;
mod desktop;
mod digs;
mod drainage;
mod ecosystem;
mod edits;
mod engines;
mod exports;
mod fairness;
mod faulty_driver;
mod files;
mod gpu_fills;
mod ground;
mod identity;
mod images;
mod imports;
mod inputs;
mod joins;
mod lakes;
mod landscape;
mod levels;
mod life;
mod life_files;
mod living_pictures;
mod meshes;
mod object_files;
mod outputs;
mod parity;
mod pasted;
mod probes;
mod promises;
mod random_recipes;
mod rays;
mod recipe_docs;
mod recipe_language;
mod recipe_parity;
mod recipe_surface;
mod recipe_worlds;
mod release;
mod river_files;
mod river_measures;
mod rivers;
mod roads;
mod routes;
mod scatter;
mod scenery;
mod scripts;
mod search;
mod seeds;
mod self_check;
mod sets;
mod shader;
mod shared_wgsl;
mod support;
mod symmetry;
mod terrain;
mod vectors;
mod walk_logs;
mod walker;
mod window;
mod world_files;

use libtest_mimic::{Arguments, Trial};
use support::Need;

/// Lists a module's tests, each with what it needs. `#[slow]` keeps one for a full run.
#[macro_export]
macro_rules! tests {
    ($($(#[$slow:ident])? $name:ident $(: $needs:expr)?),* $(,)?) => {
        pub fn tests() -> Vec<libtest_mimic::Trial> {
            vec![$({
                let trial = $crate::trial(module_path!(), stringify!($name), [$(&$needs[..],)? &[]][0], $name);
                $(let trial = $crate::$slow(trial);)?
                trial
            }),*]
        }
    };
}

fn trial(module: &str, name: &str, needs: &'static [Need], test: fn()) -> Trial {
    let missing = needs.iter().find(|need| !need.is_met());
    let run = move || {
        missing.map_or(Ok(()), |need| Err(format!("this machine lacks {need:?}")))?;
        test();
        Ok(())
    };
    let name = format!("{}::{name}", module.trim_start_matches("all::"));
    Trial::test(name, run).with_ignored_flag(missing.is_some() && !support::flag("ISOTERRA_STRICT"))
}

fn slow(trial: Trial) -> Trial {
    if support::flag("ISOTERRA_FULL") { trial } else { trial.with_ignored_flag(true) }
}

fn main() -> std::process::ExitCode {
    let modules = [
        vectors::tests,
        identity::tests,
        inputs::tests,
        pasted::tests,
        parity::tests,
        recipe_language::tests,
        recipe_parity::tests,
        recipe_surface::tests,
        recipe_worlds::tests,
        recipe_docs::tests,
        images::tests,
        imports::tests,
        promises::tests,
        release::tests,
        self_check::tests,
        shader::tests,
        shared_wgsl::tests,
        terrain::tests,
        seeds::tests,
        joins::tests,
        drainage::tests,
        rivers::tests,
        lakes::tests,
        river_files::tests,
        cover::tests,
        scatter::tests,
        object_files::tests,
        levels::tests,
        meshes::tests,
        bindings::tests,
        buffers::tests,
        gpu_fills::tests,
        ground::tests,
        rays::tests,
        walker::tests,
        walk_logs::tests,
        ecosystem::tests,
        life::tests,
        life_files::tests,
        edits::tests,
        crossings::tests,
        digs::tests,
        roads::tests,
        routes::tests,
        symmetry::tests,
        fairness::tests,
        world_files::tests,
        costs::tests,
        search::tests,
        cli::tests,
        exports::tests,
        files::tests,
        sets::tests,
        engines::tests,
        landscape::tests,
        scenery::tests,
        living_pictures::tests,
        changes::tests,
        window::tests,
        faulty_driver::tests,
        scripts::tests,
    ];
    libtest_mimic::run(&Arguments::from_args(), modules.iter().flat_map(|tests| tests()).collect()).exit_code()
}
