//! What each engine's importer expects: formats, sizes and edges.

use std::str::FromStr;

use isoterra_core::{Grid, InputError, input::names::by_name};

use crate::tiling::{Edges, Tiling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Unity,
    Unreal,
    /// The plug-in for Godot.
    Terrain3d,
    /// Godot without a plug-in.
    Godot,
}

impl FromStr for Engine {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("engine", text, [Self::Unity, Self::Unreal, Self::Terrain3d, Self::Godot].into_iter(), Self::name)
    }
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unity => "unity",
            Self::Unreal => "unreal",
            Self::Terrain3d => "terrain3d",
            Self::Godot => "godot",
        }
    }

    /// The extensions of the heightmaps that it reads, the best first. Godot reads a 16-bit PNG as 8 bits.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Unity => &["raw"],
            Self::Unreal => &["png", "r16"],
            Self::Terrain3d => &["exr", "r16"],
            Self::Godot => &["exr"],
        }
    }

    /// The edges that its tiles can have, the default first.
    pub fn edges(self) -> &'static [Edges] {
        match self {
            Self::Unity => &[Edges::Shared],
            Self::Unreal | Self::Godot => &[Edges::Shared, Edges::Apart],
            Self::Terrain3d => &[Edges::Apart],
        }
    }

    /// The sides of one tile that it takes without cropping.
    fn tile_sides(self) -> Vec<u32> {
        match self {
            Self::Unity => (5..=12).map(|power| (1 << power) + 1).collect(),
            Self::Unreal => vec![127, 253, 505, 1009, 2017, 4033, 8129],
            Self::Terrain3d => (256..=Grid::MAX_SIDE).step_by(256).collect(),
            Self::Godot => (2..=16_384).collect(),
        }
    }

    /// The sides of a whole grid whose tiles it takes, the least first.
    pub fn whole_sides(self, tiling: Tiling) -> Vec<u32> {
        let sides = self.tile_sides().into_iter().map(|side| tiling.whole_side(side));
        sides.filter(|side| *side <= Grid::MAX_SIDE).collect()
    }

    pub fn default_side(self, tiling: Tiling) -> u32 {
        tiling.whole_side(match self {
            Self::Unity | Self::Godot => 1025,
            Self::Unreal => 1009,
            Self::Terrain3d => 1024,
        })
    }

    /// Refuses tiles that the engine would crop or could not join, and names the nearest good sizes.
    pub fn check(self, grid: &Grid, tiling: Tiling) -> Result<(), String> {
        let (name, tiles) = (self.name(), tiling.count);
        if !self.edges().contains(&tiling.edges) {
            return Err(format!("{name} joins tiles only with --edges {}", self.edges()[0].name()));
        }
        let good = self.whole_sides(tiling);
        if let Some(bad) = [grid.width(), grid.height()].into_iter().find(|side| !good.contains(side)) {
            let nearest = [good.iter().rfind(|side| **side < bad), good.iter().find(|side| **side > bad)];
            let nearest = nearest.into_iter().flatten().map(u32::to_string).collect::<Vec<_>>().join(" or ");
            let split = if tiles > 1 { format!(" in {tiles}x{tiles} tiles") } else { String::new() };
            let keeps_size = |&count: &u32| self.whole_sides(Tiling { count, ..tiling }).contains(&bad);
            let or_split = (1..=256).find(keeps_size).map_or(String::new(), |count| format!(", or --tiles {count}"));
            return Err(format!("{name} would crop a side of {bad} samples{split}: use --size {nearest}{or_split}"));
        }
        if self == Self::Unity && grid.width() != grid.height() {
            return Err("unity reads only square heightmaps: give one number for --size".into());
        }
        let (across, down) = grid.spacing();
        if self == Self::Terrain3d && (across / down - 1.0).abs() > 1e-4 {
            return Err("terrain3d has one vertex spacing: give a region of the same shape as the size".into());
        }
        Ok(())
    }
}
