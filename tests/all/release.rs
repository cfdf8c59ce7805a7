//! What the releases computed and stored, from `tests/release/`. No file there may change.

use std::fs;

use isoterra::{Backend, Code, Cpu, Digest, Ecosystem, Grid, Ground, Life, Param, Preset, Seed, WalkLog, World};
use pollster::block_on;
use serde_json::{Value, json};

use crate::{
    outputs::{self, hex},
    support::{Folder, GPU, cpu_backends, fill, gpu_backends, repository, sweep},
};

crate::tests![
    the_released_lakes_are_among_todays,
    seed_text_gives_the_released_seeds,
    codes_and_point_queries_are_the_released_ones,
    the_reference_and_every_simd_level_give_the_released_grids,
    every_adapter_gives_the_released_grids: GPU,
    released_metadata_makes_the_released_files_again,
    queries_scatters_facts_rays_and_walks_are_the_released_ones,
    every_simd_level_gives_the_released_water_objects_and_lives,
    #[slow]
    the_reference_gives_the_released_water_objects_and_lives,
    #[slow]
    every_adapter_gives_the_released_water_objects_and_lives: GPU,
    the_files_of_an_edited_world_open_whole,
    the_files_of_version_2_open_whole,
];

fn vectors(key: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../release/worlds.json")).unwrap();
    let rows = all[key].as_array().unwrap().clone();
    assert!(rows.len() >= 12);
    rows
}

fn rows(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn grid(world: &World, vector: &Value) -> Grid {
    let [x, y, width, height]: [f64; 4] = serde_json::from_value(vector["region"].clone()).unwrap();
    let [across, down]: [u32; 2] = serde_json::from_value(vector["size"].clone()).unwrap();
    Grid::new(world.region(x, y, width, height).unwrap(), across, down).unwrap()
}

fn seed_text_gives_the_released_seeds() {
    for row in vectors("seeds") {
        assert_eq!(row["seed"], text(&row["text"]).parse::<Seed>().unwrap().0, "{row}");
    }
}

fn codes_and_point_queries_are_the_released_ones() {
    for row in vectors("worlds") {
        let mut params = text(&row["preset"]).parse::<Preset>().unwrap().params();
        for (name, value) in row["changes"].as_object().unwrap() {
            params = params.with(name.parse::<Param>().unwrap(), value.as_u64().unwrap() as u32).unwrap();
        }
        let world = World::from(Code::from_seed_or_code(text(&row["seed_text"]), params).unwrap());
        assert_eq!(row["code"], world.code().to_string());
        assert_eq!(World::from_code(text(&row["code"])).unwrap(), world);
        assert_eq!(row["spawn"], json!(world.spawn().map(|spawn| [spawn.x, spawn.y])));
        for point in rows(&row["points"]) {
            let at = world.position(point["at"][0].as_f64().unwrap(), point["at"][1].as_f64().unwrap()).unwrap();
            let (sample, slope, normal) = (world.sample(at), world.slope(at), world.normal(at));
            let found = json!({
                "at": point["at"],
                "position": [at.x, at.y],
                "height_steps": world.height(at).0,
                "height_u16": sample.height().to_u16(),
                "biome": world.biome(at).name(),
                "moisture": sample.moisture(),
                "temperature": sample.temperature(),
                "steepness": sample.steepness(),
                "slope": [slope.east, slope.south, slope.steepest()],
                "normal": [normal.east, normal.up, normal.south],
            });
            assert_eq!(found, *point, "{world:?}");
        }
    }
}

fn assert_released_grids(backend: &Backend) {
    let digest = |bytes: &[u8]| Digest::of_bytes(bytes).to_string();
    for row in vectors("worlds") {
        let world = World::from_code(text(&row["code"])).unwrap();
        assert_eq!(row["digest"], block_on(backend.digest(&world)).unwrap().to_string(), "{world:?} on {backend}");
        for (key, show) in [("whole_grids", hex as fn(&[u8]) -> String), ("hashed_grids", digest)] {
            for vector in rows(&row[key]) {
                for (layer, expected) in vector["layers"].as_object().unwrap() {
                    let raster = fill(backend, &world, &grid(&world, vector), layer.parse().unwrap());
                    assert_eq!(show(raster.bytes()), *expected, "{layer} of {world:?} on {backend}");
                }
            }
        }
        let mesh = block_on(backend.mesh(&world, &grid(&world, &row["mesh"]))).unwrap();
        let found = json!({
            "region": row["mesh"]["region"],
            "size": row["mesh"]["size"],
            "origin": [mesh.origin.x, mesh.origin.y],
            "positions": hex(bytemuck::cast_slice(&mesh.positions)),
            "normals": hex(bytemuck::cast_slice(&mesh.normals)),
            "colours": hex(mesh.colours.as_flattened()),
            "indices": mesh.indices,
        });
        assert_eq!(found, row["mesh"], "{world:?} on {backend}");
    }
}

fn the_reference_and_every_simd_level_give_the_released_grids() {
    assert_released_grids(&Backend::Reference);
    cpu_backends().iter().for_each(assert_released_grids);
}

fn every_adapter_gives_the_released_grids() {
    gpu_backends().iter().for_each(assert_released_grids);
}

fn released_metadata_makes_the_released_files_again() {
    for (output, name) in [("plain.r16", "plain.r16"), ("unity.raw", "unity_1_1.raw")] {
        let stored = |name: &str| fs::read(repository("tests/release/exports").join(name)).unwrap();
        let metadata: Value = serde_json::from_slice(&stored(&format!("{name}.json"))).unwrap();
        let folder = Folder::new();
        folder.run(&format!("export -o {output} --backend cpu {}", text(&metadata["flags"])));
        assert!(folder.read(name) == stored(name), "{name}");
        let written = folder.read_json(&format!("{name}.json"));
        for (key, value) in metadata.as_object().unwrap() {
            assert_eq!(written[key], *value, "{key} of {name}");
        }
    }
}

fn released_outputs() -> Vec<Value> {
    let rows: Vec<Value> = serde_json::from_str(include_str!("../release/outputs.json")).unwrap();
    assert_eq!(rows.len(), outputs::WORLDS.len());
    rows
}

/// Compares a key at a time, so that a failure names the output that has changed.
fn assert_same_outputs(found: &Value, released: &Value, context: &str) {
    for (key, expected) in released.as_object().unwrap().iter().filter(|(key, _)| *key != "lakes") {
        assert_eq!(found[key], *expected, "{key} of {context}");
    }
}

/// The release listed only a lake's largest sheet, and traced it more coarsely. Each of those is still there.
fn the_released_lakes_are_among_todays() {
    for row in &released_outputs()[..sweep(1, 5) as usize] {
        let (lakes, released) =
            (World::from_file(&row["world"].to_string()).unwrap().lakes(), &row["of_a_backend"]["lakes"]);
        assert!(lakes.len() as u64 >= released["count"].as_u64().unwrap());
        for lake in released["first"].as_array().unwrap() {
            let shores = lakes.iter().filter(|it| lake["level"] == it.level.0).flat_map(|it| it.rings.iter().flatten());
            for point in lake["rings"][0]["first"].as_array().unwrap() {
                let [x, y] = [0, 1].map(|axis| point[axis].as_i64().unwrap() as i32);
                assert!(shores.clone().any(|at| (at.x - x).abs().max((at.y - y).abs()) <= 4 * 128), "{point} of {row}");
            }
        }
    }
}

fn assert_released_outputs(backend: &Backend, rows: &[Value]) {
    for row in rows {
        let file = row["world"].to_string();
        let context = format!("{file} on {backend}");
        assert_same_outputs(&outputs::of_a_backend(backend, &file), &row["of_a_backend"], &context);
    }
}

fn queries_scatters_facts_rays_and_walks_are_the_released_ones() {
    for row in released_outputs() {
        let file = row["world"].to_string();
        assert_same_outputs(&outputs::of_a_world(&file), &row["of_a_world"], &file);
    }
}

/// The best level makes every world. Outside a full sweep, the others make only the village, which has every stage.
fn every_simd_level_gives_the_released_water_objects_and_lives() {
    let (rows, backends) = (released_outputs(), cpu_backends());
    assert_released_outputs(&backends[0], &rows);
    for backend in &backends[1..] {
        assert_released_outputs(backend, &rows[sweep(2, 0) as usize..sweep(3, 5) as usize]);
    }
}

fn the_reference_gives_the_released_water_objects_and_lives() {
    assert_released_outputs(&Backend::Reference, &released_outputs());
}

fn every_adapter_gives_the_released_water_objects_and_lives() {
    for backend in gpu_backends() {
        assert_released_outputs(&backend, &released_outputs());
    }
}

fn the_files_of_an_edited_world_open_whole() {
    let stored = |extension: &str| fs::read(repository("tests/release/village-1").with_extension(extension)).unwrap();
    let (village, released) = (World::from_file(outputs::WORLDS[2]).unwrap(), &released_outputs()[2]["of_a_backend"]);
    assert_eq!(World::from_file(str::from_utf8(&stored("json")).unwrap()).unwrap(), village);
    assert_eq!(village.to_file().to_string().as_bytes(), stored("json"), "it is written as it was");

    let log = WalkLog::from_bytes(&stored("isowalk")).unwrap();
    let feet = log.replay(&Ground::for_walkers(&village)).unwrap().feet();
    let (walked, _) = outputs::first_walk(&village);
    assert_eq!((log.steps(), feet), (1200, walked.walker().feet()));
    assert!(log.replay(&Ground::for_walkers(&village.without_edits())).is_err());

    let life = Life::from_bytes(&stored("isolife")).unwrap();
    assert_eq!((life.ecosystem().world(), life.instant()), (&village, outputs::BIRTH + 48 * 3600));
    assert_eq!(released["life"]["digest"], life.digest().to_string());
    block_on(life.check(&Backend::Cpu(Cpu::new()))).unwrap();
    assert_eq!(Ecosystem::from_bytes(&stored("isoeco")).unwrap(), *life.ecosystem());
}

fn the_files_of_version_2_open_whole() {
    let stored = |extension: &str| fs::read(repository("tests/release/works-2").with_extension(extension)).unwrap();
    let world = World::from_file(str::from_utf8(&stored("json")).unwrap()).unwrap();
    assert_eq!(world.to_file().to_string().as_bytes(), stored("json"), "it is written as it was");
    let end = WalkLog::from_bytes(&stored("isowalk")).unwrap().replay(&Ground::for_walkers(&world)).unwrap().position();
    assert_eq!([end.x, end.y], [251_200, -611_502], "it has slid along the causeway");
    assert_eq!(Ecosystem::from_bytes(&stored("isoeco")).unwrap().world(), &world);
}
