// Draws trees, shrubs, boulders and undergrowth: as meshlets close by, and beyond that as impostors that face the eye.
// The switch `MULTISAMPLED` is true for a multisampled target.
//
// Leaves cover a pixel many times over, so their light is finished at each vertex, in the sun and in the shade, and a
// pixel only mixes the two. Nothing fades by dithering: a mesh shrinks into its limbs while its impostor widens from its axis.

// A texel's red runs from bright bark through black to bright leaves, and green and blue are the normal to the right and up.
@group(1) @binding(0) var sheets: texture_2d_array<f32>;
// For each model that has them, from the side to above.
@group(1) @binding(1) var impostors: texture_2d_array<f32>;
@group(1) @binding(2) var repeating: sampler;
@group(1) @binding(3) var<uniform> models: array<Model, MODELS>;
@group(1) @binding(4) var meshlets: texture_2d<i32>;
@group(1) @binding(5) var clamped: sampler;

// Noise above this opens a gap in the shadow of a crown.
const GAPS_FROM: f32 = 0.1;
// The most that anything gives in the wind, as a share of its height.
const MOST_GIVE: f32 = 0.2;

// How far the wind pushes the top of a plant whose height is 1. Gusts roll in from the west.
fn wind(in: Instance) -> vec3f {
    let give = unpack4x8snorm(in.stance).w * MOST_GIVE;
    let at = (in.foot.xz + frame.wrapped) * 0.09817477;
    let gust = 0.6 + 0.4 * sin(0.7853982 * frame.time - at.x + 2.0 * sin(at.y));
    let own = f32((in.form >> 16) & 255u);
    let beat = frame.time * select(1.5707964, 3.1415927, give > 0.02) + own;
    return give * gust * vec3f(0.5 + 0.6 * sin(beat), 0.0, 0.35 * cos(0.75 * beat + own));
}

// A vertex of a mesh or of an impostor.
struct Surface {
    point: vec3f,
    // The axes of the texture's normals.
    axes: mat3x3f,
    uv: vec2f,
    // The layer, with the way to the next as its fraction.
    layer: f32,
    // From 0 at the foot to 1 at the top.
    height: f32,
    // How much light reaches it within its model.
    shade: f32,
}

// The mesh's vertex, and where that would be in still air.
struct Corner {
    surface: Surface,
    at_rest: vec3f,
}

fn mesh_corner(index: u32, in: Instance) -> Corner {
    let meshlet = number_of(in);
    // Position and flutter; normal and shade; tangent and u; the point that it shrinks to, and v.
    let first = meshlet_texel(meshlet, 4u * index);
    let second = meshlet_texel(meshlet, 4u * index + 1u);
    let third = meshlet_texel(meshlet, 4u * index + 2u);
    let fourth = meshlet_texel(meshlet, 4u * index + 3u);
    let turn = turn_of(in);
    let tangent = turn * third.xyz;
    // A card of leaves has its own normal in place of a tangent. It shrinks as it turns its edge, which would be a streak.
    let edge_on = fade_out(0.1, 0.35, abs(dot(tangent, normalize(in.foot + turn * fourth.xyz * in.size)))) * f32(first.w == 1.0);
    // So close to the eye, the steps of the instance's own fade would show.
    let near = drawn_back(meshlet, length(in.foot + turn * meshlet_texel(meshlet, MESHLET_BOUNDS).xyz * in.size), in.size);
    let position = mix(first.xyz, fourth.xyz, max(max(fade_of(in), near), edge_on));
    let height = max(position.y, 0.0);
    let push = wind(in);
    let flutter = sin(frame.time * 4.712389 + dot(first.xyz, vec3f(41.0, 23.0, 37.0)) + 9.0 * turn[0].x) * first.w * (push.x + 0.01);
    var offset = turn * position;
    offset.y += dot(unpack4x8snorm(in.stance).xy, offset.xz);
    let point = in.foot + (offset + push * height * height + flutter * vec3f(0.2, 0.3, 0.2)) * in.size;
    let normal = turn * second.xyz;
    let layer = round(meshlet_texel(meshlet, MESHLET_TRAITS).x * MESHLET_UNIT);
    let surface = Surface(point, mat3x3f(tangent, cross(normal, tangent), normal), MESHLET_UV_RANGE * vec2f(third.w, fourth.w), layer, height, second.w);
    return Corner(surface, in.foot + offset * in.size);
}

// `facing` points from the object to whoever looks at it. The share `cut` of its top is left out.
fn billboard(index: u32, in: Instance, facing: vec3f, cut: f32, width: f32) -> Surface {
    let model = number_of(in);
    let level = max(length(facing.xz), 1e-4);
    let right = select(vec3f(facing.z, 0.0, -facing.x) / level, vec3f(1.0, 0.0, 0.0), level < 2e-4);
    let up = cross(facing, right);
    let rise = max(facing.y, 0.0);
    let view = min(atan2(rise, level) * (f32(VIEWS - 1u) / 1.5707964), f32(VIEWS) - 1.001);
    // Two views are mixed only between their own heights, and only there does the outline have to hold both.
    let mixed = smoothstep(0.35, 0.65, fract(view));
    let outline = 2u * u32(view) + u32(mixed > 0.0) + u32(mixed == 1.0);
    // The right-hand corner of this row of the outline, and that of the next row down, along which a cut slides it.
    let row = models[model].outlines[OUTLINE_ROWS * outline + (index >> 1)];
    let half_width = models[model].half_width;
    // The middle and half the height of what is seen, which turns along an arc from one view's to the next's.
    let spans = models[model].spans[u32(view)];
    let span = mix(spans.xy, spans.zw, fract(view)) * select(level, 1.0 + 0.14 * fract(view) * (1.0 - fract(view)), facing.y > 0.0);
    let cut_height = (1.0 - 2.0 * cut) * (HALF_HEIGHT * level + half_width * rise);
    let down = clamp(select(-1.0, (span.x - cut_height) / span.y, cut > 0.0), row.y, 1.0);
    let corner = vec2f(mix(row.x, row.z, saturate((down - row.y) / (row.w - row.y))) * (f32(index & 1u) * 2.0 - 1.0), down);
    // It is tipped along the line of sight until it is nearly upright, so it meets the ground where the trunk does.
    let tip = facing.y * level / (level * level + 0.08);
    let offset = vec3f(0.0, 0.5, 0.0) + right * (corner.x * half_width * width) + (up + facing * tip) * (span.x - down * span.y);
    // Half of them are mirrored.
    let side = select(1.0, -1.0, (in.form & 0x10000u) != 0u);
    let uv = 0.5 + 0.5 * corner * vec2f(side, 1.0);
    return Surface(in.foot + offset * in.size, mat3x3f(right * side, up, facing), uv, f32(model * VIEWS) + floor(view) + min(mixed, 0.999), mix(0.5 - 0.5 * down, 0.8, rise * rise), 1.0);
}

// How much of the wood around an object stands over a height of it.
fn crowding(in: Instance, height: f32) -> f32 {
    return unpack4x8snorm(in.stance).z * frame.canopy * fade_out(3.0, 13.0, height * in.size / frame.object_scale);
}

// The sun to expect where no shadow map reaches.
fn guessed_sun(in: Instance, height: f32) -> f32 {
    return 1.0 - 0.8 * crowding(in, height);
}

fn sky_on(in: Instance, own: Surface) -> vec3f {
    return ambient(own.axes[2].y) * (unpack4x8unorm(in.bark).w * (1.0 - 0.1 * crowding(in, own.height)));
}

fn albedo_of(packed: u32) -> vec3f {
    let root = unpack4x8unorm(packed).rgb;
    return root * root;
}

struct Foliage {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The colours of leaves in the shade, what the sun adds to that, and the colour of bark.
    @location(1) shaded: vec3f,
    @location(2) sunlit: vec3f,
    @location(3) @interpolate(flat, either) bark: vec3f,
    // How lit a texel is (z), and how much more for its normal to the right and up.
    @location(4) sun: vec3f,
    @location(5) @interpolate(flat, either) layer: u32,
    @location(6) @interpolate(flat, either) next_layer_share: f32,
    // The lowest quality has one colour of leaves, which a normal changes by this.
    @location(7) @interpolate(flat, either) plain_sun: vec2f,
    @location(8) @interpolate(flat, either) distance: f32,
}

// With its colours still linear.
fn lit_foliage(in: Instance, own: Surface, dapple: f32, haze: vec4f) -> Foliage {
    let sunlight = frame.sunlight * (unpack4x8unorm(in.leaves).w * dapple);
    let sky = sky_on(in, own);
    // Light passes through a leaf, from the sky too, and is yellower for it.
    let against = max(dot(normalize(own.point), frame.sun), 0.0);
    let through = vec3f(1.05, 1.0, 0.5) * (0.12 + 0.4 * against * against * against);
    let leaves = albedo_of(in.leaves) * own.shade;
    let shaded = leaves * (sky * vec3f(1.65, 1.5, 1.1) + sunlight * through);
    let sun = frame.sun * own.axes;
    let bark = albedo_of(in.bark) * own.shade * (sky + sunlight * saturate(0.3 + 0.5 * sun.z));
    let sunlit = shaded + leaves * sunlight * (1.1 - 0.6 * through);

    var out: Foliage;
    out.clip = frame.view_projection * vec4f(own.point, 1.0);
    out.uv = own.uv;
    out.shaded = add_haze(shaded, haze);
    out.sunlit = add_haze(sunlit, haze);
    out.bark = add_haze(bark, haze);
    out.sun = vec3f(sun.xy, 0.58 * sun.z + 0.25);
    out.layer = u32(own.layer);
    out.next_layer_share = fract(own.layer);
    out.plain_sun = dapple * unpack4x8unorm(in.leaves).w * sun.xy;
    out.distance = length(in.foot);
    return out;
}

fn finished(linear: Foliage) -> Foliage {
    var out = linear;
    out.shaded = for_target(tone_mapped(linear.shaded));
    out.sunlit = for_target(tone_mapped(linear.sunlit)) - out.shaded;
    if !HIGH_QUALITY {
        out.shaded = for_target(tone_mapped(mix(linear.shaded, linear.sunlit, saturate(linear.sun.z))));
    }
    // A texel holds its normal from 0 to 1.
    out.sun = vec3f(2.0 * linear.sun.xy, linear.sun.z - linear.sun.x - linear.sun.y);
    out.bark = for_target(tone_mapped(linear.bark));
    return out;
}

@vertex
fn leaf_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Foliage {
    let corner = mesh_corner(index, in);
    var dapple = guessed_sun(in, corner.surface.height);
    if HIGH_QUALITY {
        // One texel of a map decides for a whole corner, so the guess steadies it.
        dapple = mix(dappled_sun(shadow_lookup(corner.at_rest, 0u), shadow_lookup(corner.at_rest, 1u), 0u, dapple), dapple, 0.2);
    }
    return finished(lit_foliage(in, corner.surface, dapple, near_haze_before(in.foot)));
}

fn impostor_corner(index: u32, in: Instance, cut: f32, width: f32) -> Foliage {
    var own = billboard(index, in, -normalize(in.foot + vec3f(0.0, 0.5 * in.size, 0.0)), cut, width);
    own.point += wind(in) * (own.height * in.size);
    var dapple = guessed_sun(in, own.height);
    var haze = near_haze_before(in.foot);
    if HIGH_QUALITY {
        haze = haze_before(in.foot);
        // Its neighbours' shade is read on its sunny side, at a height that no view changes.
        let sunny_side = in.foot + in.size * (vec3f(0.0, 0.4, 0.0) + 0.6 * models[number_of(in)].half_width * frame.sun);
        dapple = mix(dapple, sun_in_map(shadow_lookup(sunny_side, 1u), 1u, dapple), 0.7 * saturate(1.6 - 2.0 * own.height));
    }
    return lit_foliage(in, own, dapple, haze);
}

@vertex
fn impostor_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Foliage {
    return finished(impostor_corner(index, in, unpack4x8snorm(in.stance).x, fade_of(in)));
}

@vertex
fn mirrored_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Foliage {
    return impostor_corner(index, in, 0.0, 1.0);
}

// What a texel's tone multiplies a colour by. Where filtering mixes bark with leaves their tones cancel, which must not draw a dark line.
fn brightness(tone: f32, is_encoded: bool) -> f32 {
    let encoded = 0.3 + 0.86 * max(abs(tone), 0.27);
    return select(encoded * encoded, encoded, is_encoded);
}

fn foliage_colour(in: Foliage, texel: vec4f) -> vec4f {
    let share = select(step(0.45, texel.a), saturate(2.5 * texel.a - 0.625), MULTISAMPLED);
    if !MULTISAMPLED && share == 0.0 {
        discard;
    }
    var leaves = in.shaded + in.sunlit * saturate(in.sun.z + dot(texel.gb, in.sun.xy));
    if !HIGH_QUALITY {
        leaves = in.shaded * (1.0 + dot(texel.gb - 0.5, in.plain_sun));
    }
    return vec4f(select(in.bark, leaves, texel.r > 0.5) * brightness(texel.r * 2.0 - 1.0, ENCODE), share);
}

@fragment
fn leaf_fragment(in: Foliage) -> @location(0) vec4f {
    return foliage_colour(in, textureSample(sheets, repeating, in.uv, in.layer));
}

@fragment
fn impostor_fragment(in: Foliage) -> @location(0) vec4f {
    if !HIGH_QUALITY {
        return foliage_colour(in, textureSample(impostors, clamped, in.uv, in.layer + u32(in.next_layer_share + 0.998 * dither(in.clip.xy))));
    }
    let lower = textureSample(impostors, clamped, in.uv, in.layer);
    return foliage_colour(in, mix(lower, textureSample(impostors, clamped, in.uv, in.layer + 1u), in.next_layer_share));
}

// A quick look at a tree, with its distance, for the water to reflect.
@fragment
fn impostor_reflected(in: Foliage) -> @location(0) vec4f {
    let texel = textureSample(impostors, clamped, in.uv, in.layer + u32(in.next_layer_share + 0.5));
    if texel.a < 0.45 {
        discard;
    }
    let leaves = mix(in.shaded, in.sunlit, saturate(in.sun.z));
    return vec4f(select(in.bark, leaves, texel.r > 0.5) * brightness(texel.r * 2.0 - 1.0, false), in.distance);
}

// Trunks, limbs, logs and stones hide what is behind them, and are lit for each pixel.
struct Solid {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // The light from the sky that it sends on, and the same of the sun at its fullest.
    @location(1) skylit: vec3f,
    @location(2) sunlit: vec3f,
    // The sun's direction as the texture's normals see it, and the sun to expect where no shadow map reaches.
    @location(3) sun: vec4f,
    @location(4) near_shadow: vec4f,
    @location(5) far_shadow: vec4f,
    @location(6) @interpolate(flat, either) layer: u32,
}

const MOSS_ON_WOOD = vec3f(0.075, 0.115, 0.03);

@vertex
fn solid_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Solid {
    let own = mesh_corner(index, in).surface;
    // In a wood, moss grows on whatever is low or faces up. It is dark where a thing meets the ground.
    let metres = own.height * in.size / frame.object_scale;
    let moss = unpack4x8snorm(in.stance).z * saturate(0.55 - 0.45 * metres + 0.5 * own.axes[2].y) * saturate(2.5 - metres);
    let albedo = mix(albedo_of(in.bark), MOSS_ON_WOOD * 1.6, 0.8 * moss) * own.shade * (0.55 + 0.45 * saturate(metres * 1.5 + max(own.axes[2].y, 0.0)));
    let haze = near_haze_before(in.foot);
    let skylit = albedo * sky_on(in, own);
    let sunlit = albedo * frame.sunlight * unpack4x8unorm(in.leaves).w;
    let sun = vec4f(frame.sun * own.axes, guessed_sun(in, own.height));
    let clip = frame.view_projection * vec4f(own.point, 1.0);
    return Solid(clip, own.uv, add_haze(skylit, haze), sunlit * (1.0 - haze.w), sun, shadow_lookup(own.point, 0u), shadow_lookup(own.point, 1u), u32(own.layer));
}

@fragment
fn solid_fragment(in: Solid) -> @location(0) vec4f {
    let fields = textureSample(sheets, repeating, in.uv, in.layer).rgb * 2.0 - 1.0;
    var sun = saturate(dot(fields.yz, in.sun.xy) + 0.9 * in.sun.z);
    if HIGH_QUALITY {
        sun *= dappled_sun(in.near_shadow, in.far_shadow, 0u, in.sun.w);
    } else {
        sun *= in.sun.w;
    }
    return vec4f(for_target(tone_mapped((in.skylit + in.sunlit * sun) * (0.1 - 0.9 * fields.x))), 1.0);
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) layer: u32,
}

@vertex
fn caster_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Caster {
    let own = billboard(index, in, frame.sun, 0.0, 1.0);
    // It stands a little behind the object, whose sunny side would otherwise be in its own shadow.
    let place = shadow_place(own.point - frame.sun * (0.12 * models[number_of(in)].half_width * in.size), in.form >> 24);
    return Caster(vec4f(place.xy, saturate(place.z), 1.0), own.uv, u32(own.layer + 0.5));
}

@fragment
fn caster_fragment(in: Caster) {
    // Crowns let flecks of sun through, which an impostor of the whole tree has closed over.
    let texel = textureSample(impostors, clamped, in.uv, in.layer);
    let gap = min(pattern(PATTERN_NOISE, in.uv + 0.37 * f32(in.layer), 0.0).w - GAPS_FROM, texel.r - 0.5);
    if max(0.55 - texel.a, gap) > 0.0 {
        discard;
    }
}

struct Contact {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
}

// A soft dark patch around an object's foot, in the contact map.
@vertex
fn contact_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Contact {
    let corner = vec2f(f32(index & 1u) * 2.0 - 1.0, 2.0 * f32(index >> 1) / f32(OUTLINE_ROWS - 1u) - 1.0);
    let place = contact_place(in.foot.xz + corner * (models[number_of(in)].contact_radius * in.size));
    return Contact(vec4f((place - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), corner);
}

@fragment
fn contact_fragment(in: Contact) -> @location(0) vec4f {
    let near = saturate(1.0 - dot(in.corner, in.corner));
    return vec4f(vec3f(1.0), 0.65 * near * near);
}
