// What the kernels of erosion share. crates/core/src/water/drainage/erosion.rs gives the reasons for these numbers.

// Two powers to an element, because a uniform array's elements are 16 bytes apart.
alias Powers = array<vec4i, FINE_FLOWS>;

fn power_index(flow: u32) -> u32 {
    return select(FINE_FLOWS + min(flow >> 7, FINE_FLOWS - 1u), flow, flow < FINE_FLOWS);
}

// The graded drop (x) and the deepest cut (y), from the element that holds them.
fn power_in(pair: vec4i, index: u32) -> vec2i {
    return select(pair.zw, pair.xy, (index & 1u) == 0u);
}

fn towards(direction: u32, rise: i32) -> i32 {
    return select((rise * 181) >> 7, rise, (direction & 1u) == 0u);
}
