// An object, a tuft of grass or a pebble, placed and ready to draw.

// The first ten models are the kinds of object. src/render/objects/models.rs has the same numbers.
const MODEL_GRASS: u32 = 10;
const MODEL_FLOWERS: u32 = 11;
const MODEL_FERN: u32 = 12;
const MODEL_PEBBLE: u32 = 13;
const MODELS: u32 = 14;

struct Instance {
    // Where it stands.
    @location(0) foot: vec3f,
    @location(1) size: f32,
    // Bytes: the model, the yaw in 256ths of a turn, the forest's density around it, and last either
    // how far its mesh has faded into its picture, or the shadow map that it is drawn into.
    @location(2) form: u32,
    // The square root of its leaves' colour, and how much of the sun the ground's shape lets through.
    @location(3) leaves: u32,
    // The same for its bark, stone or petals, and the share of the sky that is open.
    @location(4) bark: u32,
    // The slope that it leans with, east and south.
    @location(5) lean: u32,
}
