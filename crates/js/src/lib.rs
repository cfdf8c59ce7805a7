//! The wasm behind the JavaScript module. The scripts in module/ check types and give it a friendlier shape,
//! and module/raw.d.ts has its types.

mod drainage;
mod ecosystem;
mod ground;
mod mesh;
mod routes;
mod seeds;
mod tables;
mod walker;
mod world;

/// Rows of numbers, one after another.
fn rows<const WIDTH: usize>(rows: impl Iterator<Item = [f64; WIDTH]>) -> Vec<f64> {
    rows.collect::<Vec<_>>().into_flattened()
}
