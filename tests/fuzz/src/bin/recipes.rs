//! Any bytes are refused as a recipe, or give a world whose optimised tape agrees with the reference.

#![no_main]

use isoterra_core::{Cpu, Recipe, Seed, World, simd::recipe::point::outputs_at};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let recipe = match Recipe::from_bytes(bytes) {
        Ok(recipe) => recipe,
        Err(error) => return assert!(error.to_string().len() < 2000, "{error}"),
    };
    recipe.warnings();
    assert_eq!(recipe.with(recipe.values()).as_ref(), Ok(&recipe));
    let Ok(world) = World::from_recipe(Seed(1), &recipe) else { return };
    let bound = world.stages.source.recipe.as_deref().expect("it has a recipe");
    isoterra_shaders::recipe::wgsl(&bound.program);
    for given in [[0; 5], [70_001, -9_003, 0, 0, 0], [i32::MAX, -2_040_000_000, 0, 0, 0]] {
        assert!(
            outputs_at(Cpu::new().level(), bound.tape(true), &given).zip(bound.reference(given)).all(|(a, b)| a == b)
        );
    }
});
