// Stretches a picture over the viewport.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn blit_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(vec2u(index & 1u, index >> 1)) * 2.0;
    return Fragment(vec4f((uv * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), uv);
}

@fragment
fn blit_fragment(in: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(picture, bilinear, in.uv, 0.0);
}
