// Meshes, as a world and a ground give them.

/**
 * Triangles in metres from `origin`, their north-west corner, with y up. `water` has the y of the
 * water over each vertex, or NaN where it is dry.
 * @typedef {{ origin: { x: number, y: number }, positions: Float32Array, normals: Float32Array,
 *   colours: Uint8Array, water: Float32Array, indices: Uint32Array }} Mesh
 */

/**
 * Copies a mesh out of wasm's memory, and frees it there.
 * @param {import("./raw.js").RawMesh} mesh
 * @returns {Mesh}
 */
export function takeMesh(mesh) {
  const { x, y, positions, normals, colours, water, indices } = mesh;
  mesh.free();
  return { origin: { x, y }, positions, normals, colours, water, indices };
}
