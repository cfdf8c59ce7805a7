// Draws trees, shrubs, boulders and grass: as meshes close by, and beyond that as impostors that face
// the eye. The switch `MULTISAMPLED` is true for a multisampled target.

// A texel's colour is multiplied by its alpha. Red runs from bright bark through black to bright leaves,
// and green and blue are the normal to the right and up. Each kind's impostors come first, from the side to above.
@group(1) @binding(0) var foliage: texture_2d_array<f32>;
@group(1) @binding(1) var repeating: sampler;
// The half width of each kind's model (x), whose height is 1.
@group(1) @binding(2) var<uniform> widths: array<vec4f, 10>;
// For each kind, and each view with the next, the right-hand corners (xy) of an outline that holds both impostors.
@group(1) @binding(3) var<uniform> outlines: array<array<vec4f, 3>, OUTLINES>;

// Noise above this opens a gap in the shadow of a crown.
const GAPS_FROM: f32 = 0.12;

// A vertex of a model.
struct Corner {
    @location(6) position: vec3f,
    @location(7) normal: vec3f,
    @location(8) tangent: vec3f,
    @location(9) uv: vec2f,
    // Its texture's layer, how much light reaches it within the model, and how far it flutters.
    @location(10) traits: vec3f,
}

struct Shown {
    @builtin(position) clip: vec4f,
    // The texel, and how far the layer is towards the next.
    @location(0) uv: vec3f,
    // The point, and how far the thing bulges towards the eye, as a share of its distance.
    @location(1) point: vec4f,
    // The sun's direction as the texture's normals see it, and the sun to expect where no shadow map reaches.
    @location(2) sun: vec4f,
    // Up as the normals see it, and the share of the sky that is open.
    @location(3) up: vec4f,
    // The leaves' colour, and how much of the sun the ground's shape lets through.
    @location(4) leaves: vec4f,
    // The bark's colour, and how brightly the sun shines through the leaves.
    @location(5) bark: vec4f,
    @location(6) @interpolate(flat, either) haze: vec4f,
    // The layer, and the range of the dither in which it is drawn.
    @location(7) @interpolate(flat, either) choice: vec3f,
}

// How far the wind pushes the top of a plant whose height is 1. Gusts roll in from the west.
fn wind(in: Instance) -> vec3f {
    let model = in.form & 255u;
    let at = (in.foot.xz + frame.wrapped) * 0.09817477;
    let gust = 0.6 + 0.4 * sin(0.7853982 * frame.time - at.x + 2.0 * sin(at.y));
    let own = f32((in.form >> 8) & 255u);
    let is_small = model >= ISO_BUSH;
    let beat = frame.time * select(1.5707964, 3.1415927, is_small) + own;
    let give = select(select(0.014, 0.03, is_small), 0.2, model >= MODEL_GRASS) * f32(model != ISO_BOULDER && model != MODEL_PEBBLE);
    return give * gust * vec3f(0.5 + 0.6 * sin(beat), 0.0, 0.35 * cos(0.75 * beat + own));
}

// All that a mesh and an impostor share. `axes` are those of the texture's normals, and `height` is 0 at the foot and 1 at the top.
fn shown(in: Instance, point: vec4f, axes: mat3x3f, height: f32, shade: f32, uv: vec3f, choice: vec3f) -> Shown {
    let leaves = unpack4x8unorm(in.leaves);
    let bark = unpack4x8unorm(in.bark);
    let above_ground = saturate(height * in.size / (18.0 * frame.object_scale));
    let crowded = unpack4x8unorm(in.form).z * frame.canopy * (1.0 - above_ground);
    let against = max(dot(normalize(point.xyz), frame.sun), 0.0);
    return Shown(
        frame.view_projection * vec4f(point.xyz, 1.0),
        uv,
        point,
        vec4f(frame.sun * axes, 0.85 - 0.68 * crowded),
        vec4f(vec3f(0.0, 1.0, 0.0) * axes, bark.w * (1.0 - 0.1 * crowded)),
        vec4f(leaves.rgb * leaves.rgb * shade, leaves.w),
        vec4f(bark.rgb * bark.rgb * shade, 0.12 + 0.4 * against * against * against),
        haze_before(in.foot),
        choice,
    );
}

fn mesh_corner(in: Instance, corner: Corner) -> Shown {
    let form = unpack4x8unorm(in.form);
    let yaw = form.y * 6.2586417;
    let turn = mat3x3f(vec3f(cos(yaw), 0.0, sin(yaw)), vec3f(0.0, 1.0, 0.0), vec3f(-sin(yaw), 0.0, cos(yaw)));
    let height = max(corner.position.y, 0.0);
    let push = wind(in);
    let flutter = sin(frame.time * 4.712389 + dot(corner.position, vec3f(41.0, 23.0, 37.0)) + yaw) * corner.traits.z * (push.x + 0.01);
    var offset = turn * corner.position + push * height * height + flutter * vec3f(0.2, 0.3, 0.2);
    offset.y += dot(unpack2x16snorm(in.lean), offset.xz);
    let normal = turn * corner.normal;
    let tangent = turn * corner.tangent;
    let axes = mat3x3f(tangent, cross(normal, tangent), normal);
    let point = vec4f(in.foot + offset * in.size, 0.0);
    return shown(in, point, axes, height, corner.traits.y, vec3f(corner.uv, 0.0), vec3f(corner.traits.x, form.w, 2.0));
}

// A corner of a kind's impostor.
struct Billboard {
    point: vec3f,
    axes: mat3x3f,
    uv: vec2f,
    // The layer, with the way to the next as its fraction.
    layer: f32,
    height: f32,
}

// `facing` points from the object to whoever looks at it.
fn billboard(in: Instance, index: u32, facing: vec3f) -> Billboard {
    let kind = in.form & 255u;
    let level = max(length(facing.xz), 1e-4);
    let right = select(vec3f(facing.z, 0.0, -facing.x) / level, vec3f(1.0, 0.0, 0.0), level < 2e-4);
    let up = cross(facing, right);
    let rise = max(facing.y, 0.0);
    let view = min(atan2(rise, level) * (f32(VIEWS - 1u) / 1.5707964), f32(VIEWS) - 1.001);
    let corner = outlines[kind * (VIEWS - 1u) + u32(view)][index >> 1].xy * vec2f(f32(index & 1u) * 2.0 - 1.0, 1.0);
    let half_width = widths[kind].x;
    let down = corner.y * (HALF_HEIGHT * level + half_width * rise);
    // It is tipped along the line of sight until it is nearly upright, so it meets the ground where the trunk does.
    let tip = facing.y * level / (level * level + 0.08);
    let offset = vec3f(0.0, 0.5, 0.0) + right * (corner.x * half_width) - (up + facing * tip) * down;
    // Half of them are mirrored.
    let side = select(1.0, -1.0, (in.form & 256u) != 0u);
    let uv = 0.5 + 0.5 * corner * vec2f(side, 1.0);
    return Billboard(in.foot + offset * in.size, mat3x3f(right * side, up, facing), uv, f32(kind * VIEWS) + view, mix(0.5 - 0.5 * corner.y, 0.8, rise * rise));
}

fn impostor_corner(index: u32, in: Instance) -> Shown {
    let own = billboard(in, index, -normalize(in.foot + vec3f(0.0, 0.5 * in.size, 0.0)));
    let point = vec4f(own.point + wind(in) * (own.height * in.size), 0.7 * widths[in.form & 255u].x * in.size / length(own.point));
    let choice = vec3f(floor(own.layer), -1.0, unpack4x8unorm(in.form).w);
    return shown(in, point, own.axes, own.height, 1.0, vec3f(own.uv, fract(own.layer)), choice);
}

// The light on a leaf or on bark. `normal` is in the texture's axes.
fn light_on(in: Shown, normal: vec3f, is_leaf: bool, dapple: f32) -> vec3f {
    let facing = dot(normal, in.sun.xyz);
    // Light passes through a leaf, from the sky too, and is yellower for it.
    let through = vec3f(1.05, 1.0, 0.5) * in.bark.w * (1.0 - 0.6 * max(facing, 0.0));
    let sun = select(vec3f(max(facing, 0.0)), saturate(0.72 * facing + 0.2) + through, is_leaf);
    let sky = ambient(dot(normal, in.up.xyz)) * in.up.w * select(vec3f(1.0), vec3f(1.65, 1.5, 1.1), is_leaf);
    return frame.sunlight * sun * (in.leaves.w * dapple) + sky;
}

// A texel's tone, and its normal to the right and up.
fn fields_of(texel: vec4f) -> vec3f {
    return texel.rgb * (2.0 / max(texel.a, 0.01)) - 1.0;
}

// Where filtering mixes bark with leaves their tones cancel, which must not make black.
fn brightness(tone: f32) -> f32 {
    return sqrt(0.05 + 0.95 * tone * tone);
}

fn lit_colour(in: Shown, texel: vec4f) -> vec3f {
    let fields = fields_of(texel);
    let normal = vec3f(fields.yz, sqrt(saturate(1.0 - dot(fields.yz, fields.yz))));
    let point = in.point.xyz * (1.0 - in.point.w * normal.z);
    let light = light_on(in, normal, fields.x > 0.0, dappled_sun(point, in.clip.xy, in.sun.w));
    return add_haze(select(in.bark.rgb, in.leaves.rgb, fields.x > 0.0) * brightness(fields.x) * light, in.haze);
}

// The share of a pixel that a texel covers. A mesh fades into its impostor pixel by pixel: each has those that the other leaves.
fn coverage(alpha: f32, pixel: vec2f, range: vec2f) -> f32 {
    let share = select(step(0.45, alpha), saturate(0.5 + 2.5 * (alpha - 0.45)), MULTISAMPLED);
    let turn = dither(pixel) * 0.998;
    if share < 0.12 || turn < range.x || turn >= range.y {
        discard;
    }
    return share;
}

fn finish(in: Shown, texel: vec4f) -> vec4f {
    let share = coverage(texel.a, in.clip.xy, in.choice.yz);
    return vec4f(present(lit_colour(in, texel), in.clip.xy), share);
}

@vertex
fn mesh_vertex(in: Instance, corner: Corner) -> Shown {
    return mesh_corner(in, corner);
}

@vertex
fn impostor_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Shown {
    return impostor_corner(index, in);
}

@fragment
fn mesh_fragment(in: Shown) -> @location(0) vec4f {
    return finish(in, textureSample(foliage, repeating, in.uv.xy, u32(in.choice.x + 0.5)));
}

@fragment
fn impostor_fragment(in: Shown) -> @location(0) vec4f {
    let layer = u32(in.choice.x + 0.5);
    let lower = textureSample(foliage, repeating, in.uv.xy, layer);
    return finish(in, mix(lower, textureSample(foliage, repeating, in.uv.xy, layer + 1u), in.uv.z));
}

// At the lowest quality the colours are finished at each vertex, and a texel only darkens them.
struct Plain {
    @builtin(position) clip: vec4f,
    // The texel, and the layer with the way to the next as its fraction.
    @location(0) uv: vec3f,
    @location(1) leaves: vec3f,
    @location(2) bark: vec3f,
    // The sun's direction to the right and up, and the range of the dither.
    @location(3) @interpolate(flat, either) rest: vec4f,
}

fn plain(in: Shown) -> Plain {
    let normal = vec3f(0.0, 0.0, 1.0);
    let leaves = add_haze(in.leaves.rgb * light_on(in, normal, true, in.sun.w), in.haze);
    let bark = add_haze(in.bark.rgb * light_on(in, normal, false, in.sun.w), in.haze);
    let uv = vec3f(in.uv.xy, in.choice.x + in.uv.z);
    return Plain(in.clip, uv, present(leaves, vec2f()), present(bark, vec2f()), vec4f(in.sun.xy * in.leaves.w, in.choice.yz));
}

@vertex
fn plain_mesh_vertex(in: Instance, corner: Corner) -> Plain {
    return plain(mesh_corner(in, corner));
}

@vertex
fn plain_impostor_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Plain {
    return plain(impostor_corner(index, in));
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4f {
    let texel = textureSample(foliage, repeating, in.uv.xy, u32(in.uv.z + 0.01 + 0.98 * dither(in.clip.yx)));
    let share = coverage(texel.a, in.clip.xy, in.rest.zw);
    let fields = fields_of(texel);
    let shade = max(brightness(fields.x) * (1.0 + 0.7 * dot(fields.yz, in.rest.xy)), 0.05);
    return vec4f(select(in.bark, in.leaves, fields.x > 0.0) * select(shade, sqrt(shade), frame.encode == 1u), share);
}

// A quick look at a tree, with its distance, for the water to reflect.
@fragment
fn impostor_reflected(in: Shown) -> @location(0) vec4f {
    let texel = textureSample(foliage, repeating, in.uv.xy, u32(in.choice.x + in.uv.z + 0.5));
    if texel.a < 0.45 {
        discard;
    }
    return vec4f(lit_colour(in, texel), length(in.point.xyz));
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) layer: u32,
}

@vertex
fn caster_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Caster {
    let own = billboard(in, index, frame.sun);
    // It stands a little behind the object, whose sunny side would otherwise be in its own shadow.
    let place = shadow_place(own.point - frame.sun * (0.12 * widths[in.form & 255u].x * in.size), in.form >> 24);
    return Caster(vec4f(place.xy, saturate(place.z), 1.0), own.uv, u32(own.layer + 0.5));
}

@fragment
fn caster_fragment(in: Caster) {
    // Crowns let flecks of sun through, which an impostor of the whole tree has closed over.
    let texel = textureSample(foliage, repeating, in.uv, in.layer);
    let is_gap = fields_of(texel).x > 0.0 && grain(in.uv + f32(in.layer), 16.0, 1u).x > GAPS_FROM;
    if texel.a < 0.55 || is_gap {
        discard;
    }
}
