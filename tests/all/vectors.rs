//! The hashes against values that were computed in JavaScript, and single functions on every backend.

use isoterra::{Region, Shader, Stream, World, hash_text, hash2};
use serde_json::Value;

use crate::{
    probes::{self, Probe},
    shader::evaluate,
    support::{GPU, cpus, gpus},
};

crate::tests![
    hashes_and_streams_match_the_vectors,
    wgsl_hash2_matches_the_vectors: GPU,
    each_function_agrees_on_every_simd_level,
    each_function_agrees_on_every_adapter: GPU,
];

fn vectors(name: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../vectors.json")).unwrap();
    let rows = all[name].as_array().unwrap().clone();
    assert!(rows.len() >= 8);
    rows
}

/// A number's low 32 bits.
fn word(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn hashes_and_streams_match_the_vectors() {
    for row in vectors("hash2") {
        assert_eq!(row["u32"], hash2(word(&row["i"]), word(&row["j"]), word(&row["seed"]) as u32));
    }
    for row in vectors("fnv1a_utf16") {
        assert_eq!(row["u32"], hash_text(row["text"].as_str().unwrap()));
    }
    for row in vectors("mulberry32") {
        let mut stream = Stream::from_state(word(&row["state"]) as u32);
        assert_eq!(row["u32"], Value::from([(); 4].map(|()| stream.next_u32()).to_vec()));
    }
}

fn wgsl_hash2_matches_the_vectors() {
    let vectors = vectors("hash2");
    let rows: Vec<_> = vectors.iter().map(|row| [word(&row["i"]), word(&row["j"]), word(&row["seed"]), 0]).collect();
    let expected: Vec<_> = vectors.iter().map(|row| word(&row["u32"])).collect();
    for gpu in gpus() {
        assert_eq!(
            evaluate(
                gpu,
                &Shader::new(&World::default(), Region::ISLAND, 1),
                "bitcast<i32>(iso_hash2(a, b, bitcast<u32>(c)))",
                &rows
            ),
            expected,
            "{gpu:?}"
        );
    }
}

/// The corners of the probe's ranges, and then random values within them.
fn inputs(probe: &Probe) -> [Vec<i32>; 2] {
    let mut random = Stream::from_state(7);
    [0, 1].map(|axis| {
        let (low, high) = probe.ranges[axis].clone().into_inner();
        let value = |index: usize| match index {
            0..4 => [low, high][(index >> axis) & 1],
            _ => low.wrapping_add_unsigned(random.below(high.abs_diff(low))),
        };
        (0..4099).map(value).collect()
    })
}

fn each_function_agrees_on_every_simd_level() {
    let world = World::default();
    for probe in probes::all() {
        let [a, b] = inputs(&probe);
        for cpu in cpus() {
            assert!(probe.run(Some(&cpu), &world, &a, &b) == probe.run(None, &world, &a, &b), "{probe:?} on {cpu:?}");
        }
    }
}

fn each_function_agrees_on_every_adapter() {
    let world = World::default();
    for probe in probes::all() {
        let [a, b] = inputs(&probe);
        let rows: Vec<_> = a.iter().zip(&b).map(|(a, b)| [*a, *b, 0, 0]).collect();
        for gpu in gpus() {
            assert!(
                evaluate(gpu, &Shader::new(&world, Region::ISLAND, 1), probe.wgsl, &rows)
                    == probe.run(None, &world, &a, &b),
                "{probe:?} on {gpu:?}"
            );
        }
    }
}
