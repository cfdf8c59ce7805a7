//! The scripts, against stand-ins for the programs that they run.

use std::{collections::HashSet, fs, process::Command};

use crate::support::{
    Folder,
    Need::{Linux, Program},
    repository, succeed,
};

crate::tests![
    a_wasm_opt_that_would_corrupt_the_module_is_not_taken: [Linux, Program("bash")],
    #[slow]
    the_gpu_report_goes_on_past_a_failure_a_hang_and_a_mismatch: [Linux, Program("bash")],
    the_packages_suit_every_desktop_and_have_their_meta_files: [Linux, Program("bash"), Program("git")],
];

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

/// A program whose `verify` fails, whose lake is never drawn, and whose GPU routes water wrongly.
const FAULTY_PROGRAM: &str = r#"#!/bin/sh
case "$*" in
  --version) echo "isoterra 0.0.0" ;;
  info*) echo "device stand-in" ;;
  verify) echo "a mismatch"; exit 1 ;;
  *lake*) exec sleep 600 ;;
  *flow*gpu) echo "checksum 2" ;;
  *edits*) echo "checksum 1"; echo "checksum 3" ;;
  bench*) echo "checksum 1" ;;
  render*) touch "$7" ;;
esac
"#;

fn the_gpu_report_goes_on_past_a_failure_a_hang_and_a_mismatch() {
    let folder = Folder::new();
    fs::write(folder.path("faulty program"), FAULTY_PROGRAM).unwrap();
    assert!(folder.program("chmod", "+x").arg("faulty program").status().unwrap().success());
    let run = || {
        let mut command = folder.program("bash", "");
        command.arg(repository("scripts/gpu-report")).args(["./faulty program", "my report"]);
        command.env("ISOTERRA_REPORT_SECONDS", "90").output().unwrap().status.code()
    };
    assert_eq!(run(), Some(1));

    let report = fs::read_to_string(folder.path("my report/report.txt")).unwrap();
    let summary = report.split("\n\n").nth(1).unwrap();
    let failed: Vec<_> = summary.lines().filter(|line| !line.ends_with("ok")).map(|line| line[..26].trim()).collect();
    assert_eq!(failed, ["verify", "water: routing", "render: lake"], "{report}");
    assert!(report.contains("==== verify\na mismatch"), "{report}");
    assert_eq!(fs::read_dir(folder.path("my report")).unwrap().count(), 5);

    assert_eq!(run(), Some(2), "an earlier report is not written over");
    assert_eq!(fs::read_to_string(folder.path("my report/report.txt")).unwrap(), report);
}

/// Each file that this `cargo` builds says how it was built, and this `lipo` joins files.
const OTHER_SYSTEMS_TOOLS: &str = r#"
uname() { echo "$SYSTEM"; }
rustup() { :; }
install_name_tool() { :; }
lipo() { cat "$2" "$3" >"$5"; }
cargo() {
  for folder in . $(echo "$*" | grep -oP '(?<=--target )\S+'); do
    mkdir -p "target/$folder/release"
    for file in libisoterra_c.{dylib,a} isoterra_c.{dll,dll.lib,lib}; do echo "$folder ${RUSTFLAGS:-}" >"target/$folder/release/$file"; done
  done
}
export -f uname rustup install_name_tool lipo cargo
mkdir -p crates/c
cp -R "$REPOSITORY"/{scripts,LICENSE-MIT} .
cp -R "$REPOSITORY"/crates/c/{include,unity} crates/c
scripts/c-library
"#;

fn the_packages_suit_every_desktop_and_have_their_meta_files() {
    for (system, library, holds, player) in [
        ("Darwin", "macOS/libisoterra_c.dylib", "aarch64-apple-darwin \nx86_64-apple-darwin", "OSXUniversal"),
        ("MINGW64_NT", "Windows/isoterra_c.dll", "+crt-static", "Win64"),
    ] {
        let folder = Folder::new();
        let mut bash = folder.program("bash", "-c");
        bash.arg(OTHER_SYSTEMS_TOOLS).env("SYSTEM", system).env("REPOSITORY", repository(""));
        succeed(bash.env_remove("CARGO_TARGET_DIR").env_remove("RUSTFLAGS"));
        let read = |name: &str| fs::read_to_string(folder.path(name)).unwrap();
        let plugin = format!("target/c/com.isoterra.terrain/Plugins/{library}");
        assert!(read(&plugin).contains(holds) && read(&format!("{plugin}.meta")).contains(player), "{system}");

        let assets = succeed(
            folder.program("find", "target/c/com.isoterra.terrain -mindepth 1 ! -name *.meta ! -name").arg("*~"),
        );
        let guid = |asset: &str| read(&format!("{asset}.meta")).lines().nth(1).unwrap().to_owned();
        let guids: HashSet<String> = assets.lines().map(guid).collect();
        assert!(guids.len() == assets.lines().count() && guids.iter().all(|line| line.len() == "guid: ".len() + 32));
    }
}
