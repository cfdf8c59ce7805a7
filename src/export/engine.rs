//! What each engine's importer expects: formats, sizes, tile names and the numbers to type in.

use std::str::FromStr;

use super::Format;
use crate::{
    input::{error::InputError, names::by_name},
    world::{World, grid::Grid, units::Height},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Unity,
    Unreal,
    Terrain3d,
}

impl FromStr for Engine {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("engine", text, [Self::Unity, Self::Unreal, Self::Terrain3d].into_iter(), Self::name)
    }
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unity => "unity",
            Self::Unreal => "unreal",
            Self::Terrain3d => "terrain3d",
        }
    }

    /// The extensions of the heightmaps that it reads, the best first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Unity => &["raw"],
            Self::Unreal => &["png", "r16"],
            Self::Terrain3d => &["exr", "r16"],
        }
    }

    /// The sides of one tile that it takes without cropping.
    fn sides(self) -> Vec<u32> {
        match self {
            Self::Unity => (5..=12).map(|power| (1 << power) + 1).collect(),
            Self::Unreal => vec![127, 253, 505, 1009, 2017, 4033, 8129],
            Self::Terrain3d => (256..=Grid::MAX_SIDE).step_by(256).collect(),
        }
    }

    /// The samples that neighbouring tiles have in common. Terrain3D's regions lie edge to edge.
    pub fn overlap(self) -> u32 {
        (self != Self::Terrain3d).into()
    }

    fn whole_side(self, side: u32, tiles: u32) -> u32 {
        tiles * (side - self.overlap()) + self.overlap()
    }

    pub fn default_side(self, tiles: u32) -> u32 {
        let side = match self {
            Self::Unity => 1025,
            Self::Unreal => 1009,
            Self::Terrain3d => 1024,
        };
        self.whole_side(side, tiles)
    }

    /// Refuses a size whose tiles the engine would crop, and names the nearest good ones.
    pub fn check_size(self, grid: &Grid, tiles: u32) -> Result<(), String> {
        let good: Vec<u32> = self
            .sides()
            .into_iter()
            .map(|side| self.whole_side(side, tiles))
            .filter(|side| *side <= Grid::MAX_SIDE)
            .collect();
        if let Some(bad) = [grid.width(), grid.height()].into_iter().find(|side| !good.contains(side)) {
            let nearest = [good.iter().rfind(|side| **side < bad), good.iter().find(|side| **side > bad)];
            let nearest = nearest.into_iter().flatten().map(u32::to_string).collect::<Vec<_>>().join(" or ");
            let split = if tiles > 1 { format!(" in {tiles}x{tiles} tiles") } else { String::new() };
            let keeps_size = |count: &u32| self.sides().into_iter().any(|side| self.whole_side(side, *count) == bad);
            let or_split = (1..=256).find(keeps_size).map_or(String::new(), |count| format!(", or --tiles {count}"));
            return Err(format!(
                "{} would crop a side of {bad} samples{split}: use --size {nearest}{or_split}",
                self.name()
            ));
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

    /// The numbers that the import dialog asks for, for one tile.
    pub fn instructions(self, world: &World, tile: &Grid, format: Format) -> String {
        let (across, down) = (tile.spacing().0 * world.metres_per_step(), tile.spacing().1 * world.metres_per_step());
        let (width, height) = (tile.width(), tile.height());
        let (low, high) = (world.metres(Height::MIN), world.metres(Height::MAX));
        let round = |value: f64| (value * 1e6).round() / 1e6;
        match self {
            Self::Unity => format!(
                "Unity, Terrain Settings > Import Raw:\n  Depth: Bit 16\n  Resolution: {width}\n  Byte Order: Windows\n  Flip Vertically: off\n  \
                 Terrain Size: X {}, Y {}, Z {}\n  Position Y {} puts the sea at 0\n  \
                 Splat map: R grass, G rock, B sand, A snow (import it with sRGB and Alpha Is Transparency off)",
                round(across * f64::from(width - 1)),
                round(high - low),
                round(down * f64::from(height - 1)),
                round(low),
            ),
            Self::Unreal => format!(
                "Unreal, Landscape > Import from File:\n  Resolution: {width} x {height}\n  Scale: X {}, Y {}, Z {}\n  \
                 Location Z {} puts the sea at 0\n  Layers: grass, rock, sand, snow",
                round(across * 100.0),
                round(down * 100.0),
                round(65536.0 * world.metres_per_u16() * 100.0 / 512.0),
                round((low + 32768.0 * world.metres_per_u16()) * 100.0),
            ),
            Self::Terrain3d => {
                let range = format!("\n  R16 Range: {} to {}\n  R16 Size: {width} x {height}", round(low), round(high));
                format!(
                    "Terrain3D, Importer:\n  Import Scale: 1\n  Height Offset: 0{}\n  Vertex Spacing: {}",
                    if format == Format::R16 { range.as_str() } else { "" },
                    round(across),
                )
            }
        }
    }
}
