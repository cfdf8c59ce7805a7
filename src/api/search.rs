//! Facts about a world, and the search for seeds whose facts suit a game.
//!
//! ```
//! use isoterra::{Cpu, Preset, World, search::{Fact, Search}};
//!
//! let search = Search::new(Preset::Island, &["peak_m >= 1400".parse()?, "islands >= 2".parse()?])?;
//! let found = search.among(&Cpu::new(), 0..40);
//! assert!(found.iter().all(|seed| World::new(*seed, Preset::Island).facts().get(Fact::Peak) >= 1400));
//! # assert!(!found.is_empty());
//! # Ok::<(), isoterra::InputError>(())
//! ```

pub use isoterra_core::search::{Condition, Fact, Facts, FairFact};
pub use isoterra_play::search::Search;
