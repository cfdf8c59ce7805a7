//! Links the JavaScript module's wasm. index.js is its interface.

use isoterra as _;

fn main() {}
