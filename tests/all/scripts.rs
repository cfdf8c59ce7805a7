//! The checks in `scripts/tools.sh`, against stand-ins for the tools.

use std::process::Command;

use crate::support::{
    Need::{Linux, Program},
    repository,
};

crate::tests![a_wasm_opt_that_would_corrupt_the_module_is_not_taken: [Linux, Program("bash")]];

fn a_wasm_opt_that_would_corrupt_the_module_is_not_taken() {
    for (says, is_sound) in [
        ("wasm-opt version 115", false),
        ("wasm-opt version_99", false),
        ("", false),
        ("wasm-opt version 116 (version_116)", true),
    ] {
        let script = format!("wasm-opt() {{ echo '{says}'; }}; . scripts/tools.sh; has_sound_wasm_opt");
        let status = Command::new("bash").args(["-c", &script]).current_dir(repository("")).status().unwrap();
        assert_eq!(status.success(), is_sound, "{says}");
    }
}
