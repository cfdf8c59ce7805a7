//! Fills into a caller's buffer, and requests that are refused, not fatal, when they are too large for memory.

use isoterra::{Backend, Cpu, FillError, Grid, InputError, Layer, Raster, Region, World};
use pollster::block_on;

crate::tests![a_buffer_is_filled_like_a_raster_unless_it_is_short_or_misaligned, more_than_memory_holds_is_an_error,];

fn a_buffer_is_filled_like_a_raster_unless_it_is_short_or_misaligned() {
    let (world, grid, cpu) = (World::default(), Grid::island(321, 5).unwrap(), Cpu::new());
    for layer in Layer::all() {
        let length = layer.bytes_for(&grid) as usize;
        let mut words = vec![u32::MAX; length / 4 + 2];
        let buffer: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        assert!(matches!(
            cpu.fill_buffer(&world, &grid, layer, &mut buffer[..length - 1]),
            Err(InputError::Buffer { .. })
        ));
        assert!(buffer.iter().all(|byte| *byte == 255));
        let first = match cpu.fill_buffer(&world, &grid, layer, &mut buffer[1..]) {
            Ok(()) => 1,
            Err(_) => cpu.fill_buffer(&world, &grid, layer, buffer).map(|()| 0).unwrap(),
        };
        assert_eq!(first == 0, matches!(layer.bytes_per_sample(), 2 | 8), "{layer}");
        assert!(
            buffer[first..].starts_with(cpu.fill(&world, &grid, layer).bytes()) && buffer[first + length] == 255,
            "{layer}"
        );
    }
}

fn more_than_memory_holds_is_an_error() {
    let (world, cpu) = (World::default(), Cpu::new());
    let continent = world.region(-1e6, -1e6, 2e6, 2e6).unwrap();
    assert_eq!(cpu.objects(&world, continent), Err(InputError::TooManyPlaces));
    let listed = block_on(Backend::Reference.objects(&world, continent).collect());
    assert_eq!(listed, Err(FillError::Input(InputError::TooManyPlaces)));

    // A system that promises 137 GB to anyone has nothing to refuse.
    let largest = Grid::new(Region::ISLAND, Grid::MAX_SIDE, Grid::MAX_SIDE).unwrap();
    let is_refused = Vec::<u8>::new().try_reserve_exact(Layer::Samples.bytes_for(&largest) as usize).is_err();
    let raster = Raster::try_new(&largest, Layer::Samples);
    assert_eq!(matches!(raster, Err(InputError::OutOfMemory { .. })), is_refused);
    if let Err(error) = raster {
        assert_eq!(block_on(Backend::Cpu(cpu).fill(&world, &largest, Layer::Samples)), Err(error.into()));
    }
}
