//! What is drawn before the picture so that the picture can read it: shadow maps, the contact map and reflections.

use isoterra_gpu::{job::Job, meter::Pass, setup::shader};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    TextureFormat::{Depth16Unorm, Depth32Float, R8Unorm, Rgba16Float},
    TextureUsages as Usage,
};

use crate::{
    lists::{LIST_REFLECTIONS, Lists},
    pipelines::{Drawing, FILTERED, Group, Output, layered, pass, texture},
    scene::Quality,
};

/// The shadow maps, and the texels along the side of each. The contact map has as many.
pub(super) const CASCADES: usize = 3;
pub const SHADOW_SIDE: u32 = 1024;
/// The land is reflected at 1 over this of the picture's resolution, or less in a large picture.
const REFLECTION_DIVISOR: u32 = 3;

/// What a shadow map is drawn into.
pub(super) const SHADOW_MAP: Output =
    Output { colour: None, depth: Some(Depth16Unorm), samples: 1, is_mirrored: false };
pub(super) const CONTACT_MAP: Output = Output { colour: Some(R8Unorm), depth: None, samples: 1, is_mirrored: false };
/// What the small picture of the land is drawn into.
pub(super) const REFLECTION_SOURCE: Output =
    Output { colour: Some(Rgba16Float), depth: Some(Depth32Float), samples: 1, is_mirrored: false };

/// The textures that follow the picture's size.
struct Mirror {
    source: wgpu::TextureView,
    depth: wgpu::TextureView,
    reflections: wgpu::TextureView,
    reading_source: Group,
}

impl Mirror {
    fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let [source, depth, reflections] = [Rgba16Float, Depth32Float, Rgba16Float]
            .map(|format| texture(device, size, format, 1, Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING));
        let reading_source = Group::new(device, &[(FILTERED, TextureView(&source))]);
        Self { source, depth, reflections, reading_source }
    }
}

pub(super) struct Lighting {
    /// The shadow maps and the reflections, as the picture's shaders read them.
    pub group: Group,
    shadow_maps: wgpu::Texture,
    contact_map: wgpu::TextureView,
    mirror: Mirror,
    reflect: Option<wgpu::RenderPipeline>,
}

fn group(
    device: &wgpu::Device,
    shadow_maps: &wgpu::Texture,
    contact_map: &wgpu::TextureView,
    mirror: &Mirror,
) -> Group {
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::GreaterEqual),
        ..Default::default()
    });
    let maps = shadow_maps.create_view(&Default::default());
    Group::new(
        device,
        &[
            (layered(wgpu::TextureSampleType::Depth), TextureView(&maps)),
            (wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison), Sampler(&sampler)),
            (FILTERED, TextureView(&mirror.reflections)),
            (FILTERED, TextureView(contact_map)),
        ],
    )
}

impl Lighting {
    pub fn new(device: &wgpu::Device) -> Self {
        let shadow_maps = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("shadow maps"),
            size: wgpu::Extent3d { width: SHADOW_SIDE, height: SHADOW_SIDE, depth_or_array_layers: CASCADES as u32 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Depth16Unorm,
            usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING,
            view_formats: &[],
        });
        let mirror = Mirror::new(device, [1, 1]);
        let contact_map =
            texture(device, [SHADOW_SIDE; 2], R8Unorm, 1, Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING);
        Self {
            group: group(device, &shadow_maps, &contact_map, &mirror),
            shadow_maps,
            contact_map,
            mirror,
            reflect: None,
        }
    }

    /// Sizes the reflections for a picture, and gives their size.
    pub fn fit(&mut self, device: &wgpu::Device, picture: &wgpu::Texture, quality: Quality) -> [u32; 2] {
        let divisor = REFLECTION_DIVISOR.max(picture.height().div_ceil(quality.most_reflection_rows()));
        let size = [picture.width(), picture.height()].map(|side| side.div_ceil(divisor));
        let held = self.mirror.source.texture();
        if [held.width(), held.height()] != size {
            self.mirror = Mirror::new(device, size);
            self.group = group(device, &self.shadow_maps, &self.contact_map, &self.mirror);
        }
        size
    }

    /// Clears one shadow map, and starts drawing into it.
    pub fn shadow_pass(&self, job: &mut Job<'_>, cascade: usize) -> Pass {
        let map = self.shadow_maps.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: cascade as u32,
            array_layer_count: Some(1),
            ..Default::default()
        });
        pass(job, "shadows", None, Some(&map))
    }

    /// Clears the contact map, and starts drawing into it.
    pub fn contact_pass(&self, job: &mut Job<'_>) -> Pass {
        pass(job, "shadows", Some(&self.contact_map), None)
    }

    /// Starts the small picture of the land, which [`Lighting::reflect`] reads.
    pub fn reflection_pass(&self, job: &mut Job<'_>) -> Pass {
        pass(job, "reflected land", Some(&self.mirror.source), Some(&self.mirror.depth))
    }

    /// Turns that picture into reflections, and returns the draw calls that took.
    pub fn reflect(&mut self, job: &mut Job<'_>, scene: &Group, lists: &Lists) -> u32 {
        let (device, groups) = (&job.context.device, [scene, &self.mirror.reading_source]);
        let pipeline = self.reflect.get_or_insert_with(|| {
            let module = shader(device, &isoterra_shaders::REFLECT.source(&[]));
            let output = Output { depth: None, ..REFLECTION_SOURCE };
            Drawing::new(&groups, &module, ["mirror_vertex", "reflect_fragment"], output).pipeline(device)
        });
        let mut pass = pass(job, "reflections", Some(&self.mirror.reflections), None);
        Group::set(&groups, &mut pass);
        lists.draw(&mut pass, pipeline, &[LIST_REFLECTIONS])
    }
}
