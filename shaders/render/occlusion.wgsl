// Whether a thing can be seen: it must be in view, above the horizon of nearer hills, and not behind many crowns.
//
// Both tables are made anew for each frame from what that frame draws, so nothing is ever late to appear.

// The horizon: for each column across the view and each ring around the eye, the steepest rise to any ground within that ring.
// Then for each bin of the picture, the distance beyond which crowns hide it, and for each of their own rings their optical depth.
// Last come the words of compact.wgsl, since WebGPU allows a kernel no more buffers.
@group(0) @binding(14) var<storage, read_write> occlusion: array<atomic<u32>>;

const HIDDEN_FROM: u32 = HORIZON_COLUMNS * HORIZON_RINGS;
const BINS = vec2u(BIN_COLUMNS, BIN_ROWS);
const CROWN_DEPTHS: u32 = HIDDEN_FROM + BIN_COLUMNS * BIN_ROWS;
// The radius of the horizon's first ring, and how many rings it takes to double that.
const FIRST_HORIZON: f32 = 4.0;
const HORIZONS_PER_OCTAVE: f32 = 4.5;
// The ground can dip between two columns, so a thing must be this far below the horizon, in widths of a column.
const HORIZON_MARGIN: f32 = 0.7;
// Anything wider than so many columns or bins is taken to be seen, since it is near.
const MOST_COLUMNS: f32 = 80.0;
const MOST_BINS: u32 = 400;

fn is_in_view(centre: vec3f, radius: f32) -> bool {
    let rows = transpose(frame.view_projection);
    let clip = frame.view_projection * vec4f(centre, 1.0);
    let slack = radius * vec2f(length(rows[0].xyz), length(rows[1].xyz)) + radius * length(rows[3].xyz);
    return all(abs(clip.xy) < clip.w + slack);
}

// The level direction to the right of the view. Columns are spread evenly along it, at 1 ahead of the eye.
fn horizon_right() -> vec2f {
    return vec2f(-frame.horizon.y, frame.horizon.x);
}

// Whether hills hide all that is within `radius` of a place and no higher than `top`.
fn is_behind_hills(place: vec2f, radius: f32, top: f32) -> bool {
    let ahead = dot(place, frame.horizon.xy);
    let ring = floor(HORIZONS_PER_OCTAVE * log2(max(length(place) - radius, 1e-3) / FIRST_HORIZON));
    let column_width = 2.0 * frame.horizon.z / f32(HORIZON_COLUMNS - 1u);
    let middle = dot(place, horizon_right()) / (ahead * column_width) + 0.5 * f32(HORIZON_COLUMNS - 1u);
    let half_width = radius * length(place) / (ahead * (ahead - radius) * column_width);
    if ahead < 2.0 * radius || ring < 0.0 || 2.0 * half_width > MOST_COLUMNS || frame.horizon.z == 0.0 {
        return false;
    }
    let rise = top / (length(place) - radius * sign(top)) + HORIZON_MARGIN * column_width;
    let columns = vec2u(clamp(vec2f(middle - half_width, middle + half_width + 1.0), vec2f(), vec2f(f32(HORIZON_COLUMNS - 1u))));
    let first = min(u32(ring), HORIZON_RINGS - 1u) * HORIZON_COLUMNS;
    var column = columns.x;
    while column <= columns.y && bitcast<f32>(atomicLoad(&occlusion[first + column])) > rise {
        column++;
    }
    return column > columns.y;
}

// The bins that an upright ellipsoid spans, from the top left (xy) to the bottom right (zw). `radii` are across and up.
// The box is empty for one so near that perspective bends it.
fn bin_box(centre: vec3f, radii: vec2f) -> vec4f {
    let rows = transpose(frame.view_projection);
    let clip = frame.view_projection * vec4f(centre, 1.0);
    let middle = clip.xy / clip.w;
    let stretch = radii.xyx;
    let half = vec2f(length((rows[0].xyz - middle.x * rows[3].xyz) * stretch), length((rows[1].xyz - middle.y * rows[3].xyz) * stretch)) / clip.w;
    let box = (picture_place(clip).xyxy + 0.5 * vec4f(-half, half)) * vec4f(BINS.xyxy);
    return select(vec4f(), box, clip.w > 2.5 * max(radii.x, radii.y) * length(rows[3].xyz));
}

// The share of a box of bins, from its top down, in which crowns hide all that is `distance` away.
fn share_behind_crowns(box: vec4f, distance: f32) -> f32 {
    let span = vec4u(clamp(box, vec4f(), vec4f(BINS.xyxy - 1u)));
    if distance < FIRST_CROWN_RING * frame.object_scale || box.w == box.y {
        return 0.0;
    }
    var bin = span.xy;
    for (var tried = 0u; bin.y <= span.w && tried < MOST_BINS; tried++) {
        // A bin that nothing hides has 0.
        let hidden_from = atomicLoad(&occlusion[HIDDEN_FROM + bin.y * BIN_COLUMNS + bin.x]);
        if hidden_from == 0u || bitcast<f32>(hidden_from) > distance {
            break;
        }
        bin = select(vec2u(bin.x + 1u, bin.y), vec2u(span.x, bin.y + 1u), bin.x == span.z);
    }
    return select(saturate((f32(bin.y) - box.y) / (box.w - box.y)), 1.0, bin.y > span.w);
}
