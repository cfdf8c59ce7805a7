//! A world's `id`, and the short name that never leaves part of a world out.

use std::collections::HashSet;

use isoterra::{Code, Cpu, Param, Preset, Seed, World, WorldFile};

use crate::support::Folder;

crate::tests![
    the_id_is_the_hash_of_the_text_in_the_docs,
    every_part_of_a_definition_changes_the_id_and_nothing_else_does,
    an_edited_worlds_code_is_refused_with_the_reason,
    an_id_or_a_file_in_a_seeds_place_gets_a_note,
];

const PAD: &str = r#"{"kind": "flatten", "at": [-1400, -4900], "radius": 80, "height": 30}"#;
const HILL: &str = r#"{"kind": "raise", "at": [500, 200], "radius": 400, "by": -25.5}"#;
const PATH: &str = r#"{"kind": "path", "points": [[-1400, -4900, 30], [-900, -4200]], "width": 6}"#;

fn edited(world: &World, edits: &[&str]) -> World {
    world.with_json_edits(&format!("[{}]", edits.join(","))).unwrap()
}

/// tests/port.py checks that the page's id is the SHA-256 of the page's text.
fn the_id_is_the_hash_of_the_text_in_the_docs() {
    let world =
        edited(&World::new(Seed(7), Preset::Island.params().with(Param::Land, 45).unwrap()), &[PAD, HILL, PATH]);
    assert!(include_str!("../../docs/generator.md").contains(&format!("`{}`", world.id())), "{}", world.id());

    let folder = Folder::new();
    std::fs::write(folder.path("a.json"), world.to_file().to_string()).unwrap();
    assert_eq!(folder.json("info --world a.json")["id"], world.id().to_string());
}

fn every_part_of_a_definition_changes_the_id_and_nothing_else_does() {
    let (plain, params) = (World::default(), Preset::Island.params());
    let mut worlds = vec![plain.clone(), World::new(Seed(1235), params)];
    for param in Param::all() {
        let other = [params.get(param) + 1, params.get(param).saturating_sub(1)].map(|value| params.with(param, value));
        worlds.push(World::new(plain.seed(), other.into_iter().find_map(Result::ok).unwrap()));
    }
    let without_height = PATH.replace(", 30]", "]");
    let lists: [&[&str]; 6] = [&[PAD], &[PAD, PAD], &[PAD, HILL], &[HILL, PAD], &[PATH], &[&without_height]];
    worlds.extend(lists.map(|edits| edited(&plain, edits)));
    assert_eq!(worlds.iter().map(World::id).collect::<HashSet<_>>().len(), worlds.len());

    for world in &worlds {
        let spaced = world.to_file().to_string().replace(',', " ,\n");
        assert_eq!(spaced.parse::<WorldFile>().unwrap().definition().id(), world.id());
    }
    assert_eq!(edited(&edited(&plain, &[PAD]), &[HILL]).id(), edited(&plain, &[PAD, HILL]).id());
    assert_eq!(edited(&plain, &[PAD]).without_edits().id(), plain.id());

    // The digest checks samples, which are the same at any extent.
    let small = World::new(plain.seed(), params.with(Param::Extent, 1000).unwrap());
    assert!(Cpu::new().digest(&small) == Cpu::new().digest(&plain) && small.id() != plain.id());
}

fn an_edited_worlds_code_is_refused_with_the_reason() {
    let plain = World::default();
    let name = edited(&plain, &[PAD]).code().to_string();
    assert!(name.starts_with(&format!("{}+", plain.code())), "{name}");
    let refusals = [World::from_code(&name).unwrap_err(), Code::from_options(&name, [], None).unwrap_err()];
    for refusal in refusals {
        assert!(refusal.to_string().contains("world file"), "{refusal}");
    }
}

/// Any text is a seed for ever, so neither can be refused.
fn an_id_or_a_file_in_a_seeds_place_gets_a_note() {
    let world = edited(&World::default(), &[PAD]);
    for text in [world.id().to_string(), world.to_file().to_string()] {
        let (code, note) = Code::from_options(&text, [], None).unwrap();
        assert_eq!(code.seed, text.parse().unwrap());
        assert!(note.unwrap().contains("world file"), "{text}");
    }
}
