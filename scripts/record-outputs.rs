//! Writes `outputs.json`, and a file of each format that the library stores, in the folder that is its argument.
//! `scripts/release-check vectors` builds this against the released commit, and compares with `tests/release/`.

#[path = "../tests/all/outputs.rs"]
mod outputs;

use std::{env, fs, path::PathBuf};

use isoterra::{Backend, Cpu, World};
use serde_json::json;

fn main() {
    let folder = PathBuf::from(env::args_os().nth(1).expect("name a folder"));
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();

    let row = |file: &str| {
        let world: serde_json::Value = serde_json::from_str(file).unwrap();
        let of_a_backend = outputs::of_a_backend(&Backend::Reference, file);
        json!({ "world": world, "of_a_backend": of_a_backend, "of_a_world": outputs::of_a_world(file) }).to_string()
    };
    // One row to a line keeps the file short and its differences readable.
    write("outputs.json", format!("[\n{}\n]\n", outputs::WORLDS.map(row).join(",\n")).as_bytes());

    let village = World::from_file(outputs::WORLDS[2]).unwrap();
    write("village-1.json", village.to_file().to_string().as_bytes());
    let (walker, _) = outputs::first_walk(&village);
    write("village-1.isowalk", &walker.log().unwrap().to_bytes());
    let life = outputs::life(&Backend::Cpu(Cpu::new()), &village).unwrap();
    write("village-1.isolife", &life.to_bytes());
    write("village-1.isoeco", &life.ecosystem().to_bytes());
}
