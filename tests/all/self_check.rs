//! The checks can fail: a shader with one constant altered is found out.

use isoterra::{
    Backend, BackendChoice, BackendOptions, FillError, Gpu, GpuError, Grid, Height, Heightmap, Layer, Position, World,
    verify::Verifier,
};
use isoterra_gpu::sources::Sources;
use pollster::block_on;

use crate::support::{GPU, adapters, fill, gpus};

crate::tests![
    verify_names_the_adapter_the_position_and_both_values: GPU,
    auto_falls_back_from_an_altered_shader_and_accepts_the_real_one: GPU,
    an_altered_river_bed_fails_the_self_check: GPU,
    altered_cover_is_found_before_its_first_use: GPU,
    altered_erosion_is_found_before_anything_is_drained: GPU,
    a_shader_that_does_not_compile_is_an_error: GPU,
    a_destroyed_device_is_an_error_and_not_stale_data: GPU,
];

/// The shaders with a constant made larger.
fn raised(constant: &str, by: i32) -> Sources {
    let declaration = format!("const {constant}: i32 = ");
    Sources::altered(&declaration, &format!("{declaration}{by} + "))
}

fn altered() -> Sources {
    raised("ISO_CLIFF_HEIGHT", 1 << 14)
}

fn an_altered_river_bed_fails_the_self_check() {
    let gpu = gpus()[0].with_sources(raised("ISO_DEEPEST_BED", 1000));
    assert!(matches!(block_on(gpu.self_check()), Err(GpuError::SelfCheck { .. })));
}

fn altered_cover_is_found_before_its_first_use() {
    let (gpu, world) = (gpus()[0].with_sources(raised("ISO_GLADE_STRENGTH", 170_000)), World::default());
    assert!(matches!(block_on(gpu.filler(&world, Layer::Forest)), Err(GpuError::SelfCheck { .. })));
    let objects = Backend::Gpu(gpu).objects(&world, world.region(0.0, 0.0, 9.0, 9.0).unwrap());
    assert!(matches!(block_on(objects.collect()), Err(FillError::Gpu(GpuError::SelfCheck { .. }))));
}

fn altered_erosion_is_found_before_anything_is_drained() {
    let gpu = gpus()[0]
        .with_sources(Sources::altered("towards(direction, job.rise)", "towards(direction, job.rise + 10000)"));
    let drained = block_on(Backend::Gpu(gpu).drain(&Heightmap::new(1, 1, [Height(1)]).unwrap()));
    assert!(matches!(drained, Err(FillError::Gpu(GpuError::SelfCheck { .. }))), "{drained:?}");
}

fn verify_names_the_adapter_the_position_and_both_values() {
    let gpu = block_on(Gpu::without_check(&adapters()[0], &altered())).unwrap();
    let report = block_on(Verifier::new([Backend::Gpu(gpu.clone())]).run());
    let [reference, outcome] = &report.outcomes[..] else { panic!("{report:?}") };
    assert!(!report.is_ok() && reference.fault.is_none() && outcome.mismatches > 0);
    assert!(outcome.name.contains(&gpu.device().adapter_info().name));

    let (world, grid) = (World::default(), Grid::island(65, 65).unwrap());
    let [right, wrong] = [Backend::Reference, Backend::Gpu(gpu)]
        .map(|backend| fill(&backend, &world, &grid, Layer::Height).as_u16().unwrap().to_vec());
    let first = right.iter().zip(&wrong).position(|(a, b)| a != b).unwrap();
    let Position { x, y } = grid.position(first as u32 % 65, first as u32 / 65);
    let fault = outcome.fault.as_ref().unwrap();
    for part in [format!("({x}, {y})"), format!("{:#x}", right[first]), format!("{:#x}", wrong[first])] {
        assert!(fault.contains(&part), "{fault} lacks {part}");
    }
}

fn auto_falls_back_from_an_altered_shader_and_accepts_the_real_one() {
    let open = |choice: BackendChoice, sources: Sources| {
        let (mut options, mut warnings) = (BackendOptions::from(choice), Vec::new());
        options.software = true;
        (block_on(Backend::open_with(options, &sources, |warning| warnings.push(warning.clone()))), warnings)
    };
    let (backend, warnings) = open(BackendChoice::Auto, altered());
    assert!(matches!(backend, Ok(Backend::Cpu(_))));
    assert_eq!(warnings.len(), gpus().len());
    assert!(warnings.iter().all(|warning| matches!(warning, GpuError::SelfCheck { .. })), "{warnings:?}");

    let (backend, none) = open(BackendChoice::Auto, Sources::default());
    assert!(none.is_empty() && warnings[0].to_string().starts_with(&backend.unwrap().to_string()));
    assert!(matches!(open(BackendChoice::Gpu, altered()).0, Err(GpuError::SelfCheck { .. })));
}

fn a_shader_that_does_not_compile_is_an_error() {
    let gpu = gpus()[0].with_sources(Sources::altered("fn iso_spot", "fn ("));
    assert!(matches!(block_on(gpu.filler(&World::default(), Layer::Height)), Err(GpuError::Refused { .. })));
}

fn a_destroyed_device_is_an_error_and_not_stale_data() {
    let gpu = block_on(Gpu::from_adapter(&adapters()[0])).unwrap();
    gpu.device().destroy();
    let mut bands = Backend::Gpu(gpu).bands(&World::default(), &Grid::island(9, 9).unwrap(), Layer::Samples);
    // Asking again must not pass for the end of the grid.
    for _ in 0..2 {
        assert_eq!(block_on(bands.next()), Err(FillError::Gpu(GpuError::Unfinished)));
    }
}
