//! What each engine's importer expects: formats, sizes and edges.

use std::str::FromStr;

use isoterra_core::{Grid, InputError, input::names::by_name};

use crate::{
    tiling::{Edges, Tiling},
    triangles::Diagonal,
};

/// The quads along a section of an Unreal landscape, the largest first. Its smaller sizes make too many components.
const UNREAL_SECTIONS: [u32; 3] = [255, 127, 63];
/// The most components along a landscape, without World Partition and with it.
const UNREAL_COMPONENTS: [u32; 2] = [32, 256];

/// The quads along each component of an Unreal landscape with these sides, if it can have them.
pub(crate) fn unreal_section(sides: [u32; 2]) -> Option<u32> {
    let fits = |quads: u32, side: u32| (side - 1).is_multiple_of(quads) && side / quads <= UNREAL_COMPONENTS[1];
    UNREAL_SECTIONS.into_iter().find(|quads| sides.iter().all(|side| fits(*quads, *side)))
}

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

    /// How it splits a cell. Terrain3D turns Godot's shape by a quarter.
    pub(crate) fn diagonal(self) -> Diagonal {
        match self {
            Self::Unity | Self::Godot => Diagonal::Rising,
            Self::Unreal | Self::Terrain3d => Diagonal::Falling,
        }
    }

    /// Whether Unreal joins the tiles into one landscape. Then it is the whole that must have a good size.
    pub(crate) fn imports_as_one(self, tiling: Tiling) -> bool {
        self == Self::Unreal && tiling.edges == Edges::Apart && tiling.count > 1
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
        if self.imports_as_one(tiling) {
            let even = (2..=Grid::MAX_SIDE / tiling.count).map(|side| tiling.whole_side(side));
            return even.filter(|side| unreal_section([*side; 2]).is_some()).collect();
        }
        let sides = self.tile_sides().into_iter().map(|side| tiling.whole_side(side));
        sides.filter(|side| *side <= Grid::MAX_SIDE).collect()
    }

    pub fn default_side(self, tiling: Tiling) -> u32 {
        let usual = tiling.whole_side(match self {
            Self::Unity | Self::Godot => 1025,
            Self::Unreal => 1009,
            Self::Terrain3d => 1024,
        });
        if !self.imports_as_one(tiling) {
            return usual;
        }
        let needs_partition =
            |side: u32| unreal_section([side; 2]).is_none_or(|quads| side / quads > UNREAL_COMPONENTS[0]);
        let rank = |side: &u32| (side.abs_diff(usual) > usual / 4 || needs_partition(*side), side.abs_diff(usual));
        self.whole_sides(tiling).into_iter().min_by_key(rank).unwrap_or(usual)
    }

    /// The part of a file's stem that its importer would take for a tile's number, such as `v2` or `4033x4033`.
    pub(crate) fn misread_in(self, stem: &str) -> Option<&str> {
        let is_coordinate = |start: &usize| {
            let (letter, rest) = stem.as_bytes()[*start..].split_at(1);
            let digits = rest.strip_prefix(b"-").unwrap_or(rest);
            b"uvxy".contains(&letter[0].to_ascii_lowercase()) && digits.first().is_some_and(u8::is_ascii_digit)
        };
        let start = (0..stem.len()).find(is_coordinate).filter(|_| self == Self::Unreal)?;
        let length = stem[start + 2..].bytes().take_while(u8::is_ascii_digit).count() + 2;
        Some(&stem[start..start + length])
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
            let harm = if self.imports_as_one(tiling) { "pad and move" } else { "crop" };
            return Err(format!("{name} would {harm} a side of {bad} samples{split}: use --size {nearest}{or_split}"));
        }
        if self.imports_as_one(tiling) && unreal_section([grid.width(), grid.height()]).is_none() {
            return Err("unreal needs both sides to be 1 more than a multiple of one of 63, 127 and 255".into());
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
