// An object, a tuft of grass or a pebble, placed and ready to draw.

// The models of the kinds of object come first, and then these.
const MODEL_FLOWERS: u32 = MODEL_GRASS + 1u;
const MODEL_FERN: u32 = MODEL_GRASS + 2u;
const MODEL_PEBBLE: u32 = MODEL_GRASS + 3u;

struct Instance {
    // Where it stands.
    @location(0) foot: vec3f,
    @location(1) size: f32,
    // Bytes: the model, the yaw in 256ths of a turn, the forest's density around it, and last either
    // how far its mesh has faded into its impostor, or the shadow map that it is drawn into.
    @location(2) form: u32,
    // The square root of its leaves' colour, and how much of the sun the ground's shape lets through.
    @location(3) leaves: u32,
    // The same for its bark, stone or petals, and the share of the sky that is open.
    @location(4) bark: u32,
    // The slope that it leans with, east and south.
    @location(5) lean: u32,
}
