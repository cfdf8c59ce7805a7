// Fills the ground's lists in the order of its patches, which is from near to far. Chunks of sea overlap and spray is
// blended, so a list in the threads' order would change the picture from run to run.
//
// Each chunk has a fixed place for each of its parts, and a word that says which are drawn. A prefix sum packs those.

// Part 0 is the chunk itself. Two skirts follow it, and then the spray of five squares.
const FIRST_SKIRT: u32 = 1;
const FIRST_SPRAY: u32 = 3;
// A chunk's word has a bit for each list that it is in, and from this bit up one for each of its parts.
const KEPT_PARTS: u32 = 16;
const CHUNK_WORDS: u32 = CROWN_DEPTHS + BIN_COLUMNS * BIN_ROWS * CROWN_RINGS;

// `part` is a chunk's number, and which of its parts this is.
fn part_index(part: vec2u) -> u32 {
    return spans[LIST_CHUNK_PARTS].x + part.x * PARTS_PER_CHUNK + part.y;
}

fn keep_part(part: vec2u, entry: Entry) {
    entries[part_index(part)] = entry;
    atomicOr(&occlusion[CHUNK_WORDS + part.x], 1u << (KEPT_PARTS + part.y));
}

fn assign_chunk(chunk: u32, list: u32) {
    atomicOr(&occlusion[CHUNK_WORDS + chunk], 1u << list);
}

// A bit for each part of a chunk that a list draws.
fn parts_in(list: u32, chunk: u32) -> u32 {
    let word = atomicLoad(&occlusion[CHUNK_WORDS + chunk]);
    let skirts = extractBits(word, KEPT_PARTS + FIRST_SKIRT, FIRST_SPRAY - FIRST_SKIRT) << FIRST_SKIRT;
    let sprays = (word >> (KEPT_PARTS + FIRST_SPRAY)) << FIRST_SPRAY;
    return select(select((word >> list) & 1u, skirts, list == LIST_SKIRTS), sprays, list == LIST_SPRAY);
}

var<workgroup> counts: array<u32, COMPACTING_THREADS>;

// A workgroup fills the list y, and each of its threads has a run of the chunks.
@compute @workgroup_size(COMPACTING_THREADS)
fn compact_chunks(@builtin(global_invocation_id) id: vec3u) {
    let list = id.y;
    let run = vec2u(id.x, id.x + 1u) * (4u * frame.patches) / COMPACTING_THREADS;
    var count = 0u;
    for (var chunk = run.x; chunk < run.y; chunk++) {
        count += countOneBits(parts_in(list, chunk));
    }
    counts[id.x] = count;
    workgroupBarrier();

    var index = 0u;
    for (var before = 0u; before < id.x; before++) {
        index += counts[before];
    }
    let end = min(index + count, spans[list].y);
    for (var chunk = run.x; index < end; chunk++) {
        for (var parts = parts_in(list, chunk); parts != 0u && index < end; parts &= parts - 1u) {
            entries[spans[list].x + index] = entries[part_index(vec2u(chunk, firstTrailingBit(parts)))];
            index++;
        }
    }
    if id.x == COMPACTING_THREADS - 1u {
        atomicStore(&draws[list].instances, end);
    }
}
