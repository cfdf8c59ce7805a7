//! Links the page's wasm. page.js starts it.

use isoterra as _;

fn main() {}
