//! The groups of controls that both panels have.

/// What a person came to do. The panel shows one at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    any(test, target_arch = "wasm32"),
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Group {
    /// Choose a seed, share it, and compare it.
    #[default]
    Island,
    /// Presets and parameters.
    Terrain,
    /// The brushes.
    Shape,
    Life,
    /// My worlds, the search and the recent worlds.
    Worlds,
    /// Light, quality, checks and help.
    More,
}

impl Group {
    pub const ALL: [Self; 6] = [Self::Island, Self::Terrain, Self::Shape, Self::Life, Self::Worlds, Self::More];

    pub fn label(self) -> &'static str {
        match self {
            Self::Island => "Island",
            Self::Terrain => "Terrain",
            Self::Shape => "Shape",
            Self::Life => "Life",
            Self::Worlds => "Worlds",
            Self::More => "More",
        }
    }

    /// Whether its controls change the world, which an open life's cannot do.
    pub fn changes_the_world(self) -> bool {
        match self {
            Self::Island | Self::Terrain | Self::Shape => true,
            Self::Life | Self::Worlds | Self::More => false,
        }
    }
}
