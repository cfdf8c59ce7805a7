//! The one integer definition of each operation. The reference and the CPU backend run these formulas, and
//! a shader is recorded from them. `docs/language.md` gives the formats, which are frozen with the language.

pub mod cells;
pub mod coordinate;
pub mod fractal;
pub mod gullies;
pub mod noise;
pub mod op;
pub mod scalar;
pub mod spline;
pub mod surface;
