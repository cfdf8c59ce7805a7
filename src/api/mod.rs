//! The public modules. Each holds its documentation, and the names that it takes from a package of the workspace.

#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "render")]
pub mod render;
pub mod search;
pub mod verify;
