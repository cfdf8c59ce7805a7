//! Fills into a caller's own buffers and textures, and the choice that `auto` makes for each fill.

use isoterra::{
    Backend, BackendChoice, BackendOptions, Cpu, Gpu, GpuError, Grid, Layer, Preset, Region, Seed, World, wgpu,
};
use isoterra_gpu::setup::buffer;
use pollster::block_on;
use wgpu::{BufferUsages as Usage, TextureFormat};

use crate::support::{GPU, adapters, fill, gpus};

crate::tests![
    one_encoder_fills_every_layer_into_a_buffer_and_a_texture: GPU,
    a_fill_of_several_bands_lands_whole: GPU,
    an_unfit_destination_is_named_and_left_alone: GPU,
    a_kernel_is_compiled_on_first_need_and_serves_every_world_of_its_kind: GPU,
    auto_leaves_to_the_cpu_what_it_finishes_sooner: GPU,
    the_cpu_finishes_a_fill_whose_device_is_lost: GPU,
];

fn texture(gpu: &Gpu, [width, height]: [u32; 2], format: TextureFormat) -> wgpu::Texture {
    gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

fn writable(gpu: &Gpu, bytes: u32) -> wgpu::Buffer {
    buffer(gpu.device(), "test", bytes.into(), Usage::COPY_DST | Usage::COPY_SRC)
}

/// Records fills of some layers into one encoder, and compares each buffer and texture with the CPU's.
fn check(gpu: &Gpu, world: &World, grid: &Grid, layers: impl Iterator<Item = Layer>) {
    let (mut encoder, mut written) = (gpu.device().create_command_encoder(&Default::default()), Vec::new());
    for layer in layers {
        let filler = block_on(gpu.filler(world, layer)).unwrap();
        let pitch = filler.bytes_per_row(grid);
        let direct = writable(gpu, 8 + pitch * grid.height());
        filler.fill_buffer(&mut encoder, grid, &direct, 8).unwrap();
        written.push((layer, direct, 8, pitch));

        let formats =
            [TextureFormat::R8Uint, TextureFormat::R16Uint, TextureFormat::Rgba8Uint, TextureFormat::Rg32Uint];
        let texture =
            texture(gpu, [grid.width() + 3, grid.height() + 2], formats[layer.bytes_per_sample().ilog2() as usize]);
        let target =
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 3, y: 2, z: 0 }, ..texture.as_image_copy() };
        filler.fill_texture(&mut encoder, grid, target).unwrap();
        let pitch = pitch.next_multiple_of(256);
        let (copy, layout) = (
            writable(gpu, pitch * grid.height()),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() },
        );
        let size = wgpu::Extent3d { width: grid.width(), height: grid.height(), depth_or_array_layers: 1 };
        encoder.copy_texture_to_buffer(target, wgpu::TexelCopyBufferInfo { buffer: &copy, layout }, size);
        written.push((layer, copy, 0, pitch));
    }
    gpu.queue().submit([encoder.finish()]);
    for (layer, buffer, offset, pitch) in written {
        let (expected, found) =
            (Cpu::new().fill(world, grid, layer), block_on(gpu.context.read::<u8>(&buffer)).unwrap());
        let padded = expected
            .bytes()
            .chunks(expected.row_bytes())
            .flat_map(|row| [row, &vec![0; pitch as usize - row.len()]].concat());
        assert!(padded.eq(found[offset..].iter().copied()), "{layer} at offset {offset} on {gpu:?}");
    }
}

fn one_encoder_fills_every_layer_into_a_buffer_and_a_texture() {
    let world = World::new(Seed(7), Preset::Wild);
    check(&gpus()[0], &world, &Grid::island(37, 21).unwrap(), Layer::all());
}

fn a_fill_of_several_bands_lands_whole() {
    let texture_side = gpus()[0].device().limits().max_texture_dimension_2d;
    check(
        &gpus()[0],
        &World::default(),
        &Grid::new(Region::ISLAND, 67, texture_side - 2).unwrap(),
        [Layer::Slope].into_iter(),
    );
    check(&gpus()[0], &World::default(), &Grid::island(2051, 2050).unwrap(), [Layer::Fbm].into_iter());
}

fn an_unfit_destination_is_named_and_left_alone() {
    let (gpu, grid) = (&gpus()[0], Grid::island(9, 9).unwrap());
    let filler = block_on(gpu.filler(&World::default(), Layer::Height)).unwrap();
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let mut into_buffer = |buffer: wgpu::Buffer, offset| filler.fill_buffer(&mut encoder, &grid, &buffer, offset);
    let mut outcomes = vec![
        (into_buffer(writable(gpu, 176), 0), "takes 180 bytes"),
        (into_buffer(writable(gpu, 400), 2), "multiple of 4"),
        (into_buffer(writable(gpu, 400), u64::MAX - 3), "takes 180 bytes"),
        (into_buffer(buffer(gpu.device(), "test", 400, Usage::STORAGE), 0), "COPY_DST"),
    ];
    let fitting = texture(gpu, [9, 9], TextureFormat::R16Uint);
    for (mip_level, z, cause) in [(40, 0, "no mip level 40"), (0, 1, "no layer 1")] {
        let origin = wgpu::Origin3d { x: 0, y: 0, z };
        let target = wgpu::TexelCopyTextureInfo { mip_level, origin, ..fitting.as_image_copy() };
        outcomes.push((filler.fill_texture(&mut encoder, &grid, target), cause));
    }
    for (size, format, cause) in [
        ([9, 9], TextureFormat::R32Float, "16 bits"),
        ([9, 8], TextureFormat::R16Uint, "9x8"),
        ([16, 16], TextureFormat::Depth16Unorm, "of colour"),
    ] {
        outcomes.push((filler.fill_texture(&mut encoder, &grid, texture(gpu, size, format).as_image_copy()), cause));
    }
    for (outcome, cause) in outcomes {
        assert!(matches!(&outcome, Err(GpuError::Destination { reason, .. }) if reason.contains(cause)), "{outcome:?}");
    }
    gpu.queue().submit([encoder.finish()]);
    assert_eq!(gpu.fault(), None);
}

fn a_kernel_is_compiled_on_first_need_and_serves_every_world_of_its_kind() {
    let gpu = gpus()[0].with_sources(Default::default());
    let is_ready = |seed, preset, layer| gpu.kernels.for_layer(&World::new(Seed(seed), preset), layer).peek().is_some();
    assert!(!is_ready(1, Preset::Island, Layer::Height));
    block_on(gpu.filler(&World::default(), Layer::Height)).unwrap();
    assert!(is_ready(2, Preset::Alpine, Layer::Height));
    assert!(!is_ready(2, Preset::Alpine, Layer::Biome) && !is_ready(2, Preset::Wild, Layer::Height));
}

fn auto_leaves_to_the_cpu_what_it_finishes_sooner() {
    let mut options = BackendOptions::from(BackendChoice::Auto);
    options.software = true;
    let backend = block_on(Backend::open(options, |warning| panic!("{warning}"))).unwrap();
    let Backend::Gpu(gpu) = &backend else { panic!("{backend}") };
    let (contest, world) = (gpu.contest.as_ref().unwrap(), World::default());
    let favours =
        |side, layer| block_on(contest.favours(gpu, &world, &Grid::new(Region::ISLAND, side, side).unwrap(), layer));
    assert_eq!(favours(100, Layer::Height), Ok(false));
    // A software driver is many times slower than the processor that it runs on.
    assert_eq!(favours(65_537, Layer::Height).map(|favoured| favoured && gpu.is_software()), Ok(false));

    // Nothing that is left to the CPU touches the device.
    gpu.device().destroy();
    let grid = Grid::island(100, 100).unwrap();
    assert!(fill(&backend, &world, &grid, Layer::Map) == Cpu::new().fill(&world, &grid, Layer::Map));
    assert_eq!(gpu.fault(), None);
}

fn the_cpu_finishes_a_fill_whose_device_is_lost() {
    let mut gpu = block_on(Gpu::from_adapter(&adapters()[0])).unwrap();
    gpu.fallback = Some(Cpu::new());
    let (world, grid) = (World::default(), Grid::new(Region::ISLAND, 3, 50_000).unwrap());
    let (mut bands, mut bytes) = (Backend::Gpu(gpu.clone()).bands(&world, &grid, Layer::Height), Vec::new());
    while let Some(band) = block_on(bands.next()).unwrap() {
        bytes.extend_from_slice(band.bytes());
        gpu.device().destroy();
    }
    assert!(bytes == Cpu::new().fill(&world, &grid, Layer::Height).bytes() && gpu.fault().is_some());
}
