//! What to type into each engine's import dialog.

use isoterra_core::Grid;

use crate::{
    Format,
    engine::{Engine, unreal_section},
    tiling::{Edges, Tiling},
};

/// Terrain3D has this many regions from its origin to each edge, each of one of these sides.
const TERRAIN3D_REGIONS: u32 = 16;
const TERRAIN3D_REGION_SIDES: [u32; 4] = [256, 512, 1024, 2048];

/// A level, as its importer sees it.
pub(super) struct Import {
    pub whole: Grid,
    /// Any one of its tiles, which are equal.
    pub tile: Grid,
    pub tiling: Tiling,
    pub format: Format,
    /// The metres between samples, east and south.
    pub spacing: [f64; 2],
    /// The metres of the 16-bit values 0 and 65,535.
    pub range: [f64; 2],
    pub has_objects: bool,
    /// Whether the importer will offer to read a single image as tiles, because of its name.
    pub looks_tiled: bool,
}

fn round(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

impl Import {
    pub fn instructions(&self, engine: Engine) -> String {
        let lines = match engine {
            Engine::Unity => self.unity(),
            Engine::Unreal => self.unreal(),
            Engine::Terrain3d => self.terrain3d(),
            Engine::Godot => self.godot(),
        };
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n  ")
    }

    fn is_tiled(&self) -> bool {
        self.tiling.count > 1
    }

    /// The metres from one tile's first sample to the next one's, east and south.
    fn pitch(&self) -> [f64; 2] {
        let gaps =
            [self.tile.width(), self.tile.height()].map(|side| side - u32::from(self.tiling.edges == Edges::Shared));
        [0, 1].map(|axis| round(self.spacing[axis] * f64::from(gaps[axis])))
    }

    /// The files that a game reads as they are.
    fn lists(&self) -> &'static str {
        if self.has_objects { "the objects and rivers" } else { "the rivers and lakes" }
    }

    /// What a Godot project needs for an exported game to have those files.
    fn godot_shipping(&self) -> [Option<String>; 2] {
        [
            self.has_objects
                .then(|| "Import the .csv as Keep File (exported as is), or Godot takes it for translations".into()),
            Some(format!(
                "To ship {}, add *.csv, *.json to the export preset's filter for non-resource files",
                self.lists()
            )),
        ]
    }

    fn unity(&self) -> Vec<Option<String>> {
        let ([across, down], [low, high]) = (self.pitch(), self.range.map(round));
        vec![
            Some("Unity, Terrain Settings > Import Raw:".into()),
            Some("Depth: Bit 16".into()),
            Some(format!("Resolution: {}", self.tile.width())),
            Some("Byte Order: Windows".into()),
            Some("Flip Vertically: off".into()),
            Some(format!("Terrain Size: X {across}, Y {}, Z {down}", round(high - low))),
            Some(format!("Position Y {low} puts the sea at 0, and X 0, Z 0 puts the objects and rivers on it")),
            self.is_tiled().then(|| format!("The tile NAME_X_Z goes at X times {across}, and Z times {down}")),
            Some(format!(
                "Unity keeps 15 of the 16 bits, so its steps are {} m. A narrower --height-range makes them finer",
                round((high - low) / 32766.0)
            )),
            Some("Splat map: R grass, G rock, B sand, A snow. Give it Read/Write, with sRGB and Alpha Is Transparency off".into()),
            Some("Apply it with the Terrain Tools package, in Terrain Toolbox > Terrain Utilities > Terrain Splatmaps".into()),
            Some(format!("To ship {}, give them to a script as TextAssets, or put them in a Resources folder", self.lists())),
        ]
    }

    fn unreal(&self) -> Vec<Option<String>> {
        let ([across, down], [low, high]) = (self.spacing.map(|metres| round(100.0 * metres)), self.range);
        let (is_one_image, step) = (Engine::Unreal.imports_as_one(self.tiling), (high - low) / 65535.0);
        let size = if is_one_image { self.whole } else { self.tile };
        let tiles = if is_one_image {
            "Choose any one tile, and say yes to importing a tiled image".into()
        } else {
            let [east, south] = self.pitch().map(|metres| round(100.0 * metres));
            format!(
                "Import each tile as a landscape of its own, {east} by {south} apart, and say no to importing a tiled image\n  \
                 For one landscape from all of the tiles, export with --edges apart"
            )
        };
        vec![
            Some("Unreal, Landscape > Import from File:".into()),
            self.is_tiled().then_some(tiles),
            (self.looks_tiled && !self.is_tiled()).then(|| "Say no to importing a tiled image".into()),
            Some(format!("Resolution: {} x {}", size.width(), size.height())),
            unreal_section([size.width(), size.height()]).filter(|_| is_one_image).map(|quads| {
                let [east, south] = [size.width(), size.height()].map(|side| side / quads);
                format!(
                    "Section Size: {quads}x{quads}, Sections Per Component: 1x1, Number of Components: {east} x {south}"
                )
            }),
            Some(format!("Scale: X {across}, Y {down}, Z {}", round(65536.0 * step * 100.0 / 512.0))),
            Some(format!("Location Z {} puts the sea at 0", round((low + 32768.0 * step) * 100.0))),
            Some("Layers: grass, rock, sand, snow".into()),
            Some("Then give the landscape the Location X 0, Y 0, which puts the objects and rivers on it".into()),
            Some(format!("To ship {}, list their folder in Additional Non-Asset Directories to Package", self.lists())),
        ]
    }

    fn terrain3d(&self) -> Vec<Option<String>> {
        let (width, height, [low, high]) = (self.tile.width(), self.tile.height(), self.range.map(round));
        let (longest, spacing) = (self.whole.width().max(self.whole.height()), round(self.spacing[0]));
        let region_side = TERRAIN3D_REGION_SIDES.into_iter().find(|side| longest <= side * TERRAIN3D_REGIONS);
        let splits_regions =
            |side: u32| self.is_tiled() && !(width.is_multiple_of(side) && height.is_multiple_of(side));
        let (is_raw, last_tile) = (self.format == Format::R16, (self.tiling.count - 1) * width.max(height));
        let mut lines = vec![
            Some("Terrain3D, Importer:".into()),
            region_side.map(|side| format!("Region Size: {side}")),
            Some("Height, Control and Color File Name: the heights, _control.exr and _color.png".into()),
            Some(if self.is_tiled() {
                format!("Import Position: the tile's x times {width}, and its y times {height}")
            } else {
                "Import Position: 0, 0".into()
            }),
            Some("Import Scale: 1".into()),
            Some("Height Offset: 0".into()),
            is_raw.then(|| format!("R16 Range: {low} to {high}")),
            is_raw.then(|| format!("R16 Size: {width} x {height}")),
            // At a spacing of 1, the versions that read the position in metres and in samples agree.
            Some(format!("Vertex Spacing: {spacing} (leave it at 1 until all is imported)")),
            Some("Textures: 0 grass, 1 rock, 2 sand, 3 snow".into()),
            Some("Then Save To Disk. A game ships that folder, since only the editor can read these images".into()),
        ];
        lines.extend(self.godot_shipping());
        let limits = [
            (region_side.is_none(), "more than 32,768 samples a side will not fit: use a smaller --size"),
            (region_side.is_some_and(splits_regions), "each tile must be a whole number of regions: use fewer --tiles"),
            (!(0.25..=100.0).contains(&spacing), "a vertex spacing is from 0.25 to 100: use a --spacing in that range"),
            (is_raw && width.max(height) > 16_384, "an R16 has at most 16,384 samples a side: use .exr, or --tiles"),
            (
                last_tile > 8192,
                "an import position is at most 8,192: import farther tiles with import_images in a script",
            ),
        ];
        lines.extend(limits.map(|(is_passed, limit)| is_passed.then(|| format!("Warning: {limit}"))));
        lines
    }

    fn godot(&self) -> Vec<Option<String>> {
        let ([across, down], [east, south]) = (self.spacing.map(round), self.pitch());
        let (width, depth) = (self.tile.width(), self.tile.height());
        let mut lines = vec![
            Some("Godot, for a HeightMapShape or a shader:".into()),
            Some("Import the .exr as an Image, and convert it to FORMAT_RF. It holds metres above the sea".into()),
            Some("Do that in the editor, and save the shape or the image as a .res: an exported game cannot read an .exr".into()),
            Some(format!("Map Width: {width}, Map Depth: {depth}")),
            // Godot's physics wants a shape to have one scale on every axis.
            Some(format!("Divide the heights by {across}, and give it the Scale X {across}, Y {across}, Z {down}")),
            Some(format!(
                "A shape is centred, so Position X {}, Z {} puts the objects and rivers on it",
                round(self.spacing[0] * f64::from(width - 1) / 2.0),
                round(self.spacing[1] * f64::from(depth - 1) / 2.0),
            )),
            self.is_tiled().then(|| format!("To that, add the tile's x times {east}, and its y times {south}")),
        ];
        lines.extend(self.godot_shipping());
        lines
    }
}
