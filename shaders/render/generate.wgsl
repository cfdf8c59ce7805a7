// Generates tiles' samples. This is world data, so it keeps to the generator's integer rules.

@group(0) @binding(1) var<uniform> iso_world: IsoWorld;
@group(0) @binding(2) var<storage, read_write> staged: array<IsoSample>;

// The apron is four strips of 81 by 16 vertices, laid round the tile like a pinwheel.
const STRIP: u32 = HEIGHTS - APRON;

fn apron_vertex(index: u32) -> vec2u {
    let run = index >> 4;
    let side = u32(run >= STRIP) + u32(run >= 2u * STRIP) + u32(run >= 3u * STRIP);
    let flat = vec2u(run - side * STRIP, index & 15u);
    let turned = select(flat, vec2u(HEIGHTS - 1u - flat.y, flat.x), (side & 1u) == 1u);
    return select(turned, HEIGHTS - 1u - turned, side >= 2u);
}

@compute @workgroup_size(64)
fn generate(@builtin(global_invocation_id) id: vec3u) {
    let in_apron = id.x >= SAMPLES * SAMPLES;
    if id.x >= SAMPLES * SAMPLES + 4u * STRIP * APRON {
        return;
    }
    // id.x / 131, exactly, for any id.x in the tile.
    let row = (id.x * 32018u) >> 22;
    let own = vec2u(id.x - row * SAMPLES, row);
    let vertex = apron_vertex(max(id.x, SAMPLES * SAMPLES) - SAMPLES * SAMPLES);
    let cell = select(vec2i(own) - 1, 2 * (vec2i(vertex) - i32(APRON)), in_apron);
    let at = jobs[id.z].corner + cell * (1i << (jobs[id.z].level & 31u));
    staged[select(sample_index(id.z, own), apron_index(id.z, vertex), in_apron)] = iso_sample(at.x, at.y);
}
