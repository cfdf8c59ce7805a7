//! A Tiled JSON map with one tile for each sample's biome.

use std::io::{self, Write};

use isoterra_core::{Biome, BiomeRule, Grid, Point, Recipe, World};
use serde::Serialize;

use crate::{
    ExportError,
    png::{self, Pixels},
    rows::Rows,
};

/// The name by which the Tiled map of a world without rivers or edits finds its tileset, in its own folder.
pub const TILESET_FILE: &str = "isoterra-biomes.png";
/// The same for a world with rivers, which has two more biomes. One folder can hold maps of both.
const RIVERS_TILESET_FILE: &str = "isoterra-biomes-rivers.png";
/// The same for an edited world, which has bare earth too.
const EDITS_TILESET_FILE: &str = "isoterra-biomes-edits.png";
/// The same for a world whose recipe has biomes of its own. Maps of two such recipes need a folder each.
const OWN_TILESET_FILE: &str = "isoterra-biomes-own.png";
pub(super) const MAX_SAMPLES: u64 = 1025 * 1025;
const TILE: u32 = 16;

// The parts of Tiled's JSON format that a map of biomes uses, under Tiled's own names.

#[derive(Serialize)]
#[serde(tag = "type", rename = "map")]
struct Map<'a> {
    version: &'static str,
    orientation: &'static str,
    renderorder: &'static str,
    infinite: bool,
    width: u32,
    height: u32,
    tilewidth: u32,
    tileheight: u32,
    nextlayerid: u32,
    nextobjectid: u32,
    properties: [Property; 1],
    layers: Vec<MapLayer>,
    tilesets: [Tileset<'a>; 1],
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "string")]
struct Property {
    name: &'static str,
    value: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum MapLayer {
    Tiles(TileLayer),
    Objects(ObjectGroup),
}

/// What every layer has.
#[derive(Serialize)]
struct Heading {
    id: u32,
    name: &'static str,
    visible: bool,
    opacity: u32,
    x: u32,
    y: u32,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "objectgroup")]
struct ObjectGroup {
    #[serde(flatten)]
    heading: Heading,
    objects: Vec<MapPoint>,
}

/// It is placed in pixels.
#[derive(Serialize)]
struct MapPoint {
    id: u32,
    name: String,
    point: bool,
    visible: bool,
    x: f64,
    y: f64,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "tilelayer")]
struct TileLayer {
    #[serde(flatten)]
    heading: Heading,
    width: u32,
    height: u32,
    data: Vec<u8>,
}

#[derive(Serialize)]
struct Tileset<'a> {
    firstgid: u32,
    name: &'static str,
    image: &'static str,
    imagewidth: u32,
    imageheight: u32,
    tilewidth: u32,
    tileheight: u32,
    tilecount: u32,
    columns: u32,
    margin: u32,
    spacing: u32,
    tiles: Vec<TileClass<'a>>,
}

#[derive(Serialize)]
struct TileClass<'a> {
    id: u8,
    r#type: &'a str,
}

/// The biomes of a world's tileset. A recipe's own follow all the built-in ones, with no gap.
fn biomes(world: &World) -> (&'static str, Vec<&BiomeRule>) {
    let (name, last) = if !world.recipe().map_or(&[][..], Recipe::biomes).is_empty() {
        (OWN_TILESET_FILE, u8::MAX)
    } else if world.stages.edited.is_some() {
        (EDITS_TILESET_FILE, Biome::Earth.id())
    } else if world.params().has_rivers() {
        (RIVERS_TILESET_FILE, Biome::Lake.id())
    } else {
        (TILESET_FILE, Biome::Snow.id())
    };
    (name, world.biomes().filter(|biome| biome.id <= last).collect())
}

/// The tileset image of a world without rivers or edits: a row of squares in the biomes' colours.
pub fn tileset_png() -> Result<Vec<u8>, ExportError> {
    image(Biome::all().take(usize::from(Biome::Snow.id()) + 1).map(Biome::colour))
}

/// The name and the bytes of the tileset image that a world's Tiled map needs beside it.
pub fn tileset_of(world: &World) -> Result<(&'static str, Vec<u8>), ExportError> {
    let (name, biomes) = biomes(world);
    Ok((name, image(biomes.iter().map(|biome| biome.colour))?))
}

fn image(colours: impl Iterator<Item = [u8; 3]>) -> Result<Vec<u8>, ExportError> {
    let row: Vec<u8> = colours.flat_map(|[red, green, blue]| [red, green, blue, 255].repeat(TILE as usize)).collect();
    png::encode((row.len() as u32 / 4, TILE), Pixels::Rgb, &row.repeat(TILE as usize))
}

/// The starts that lie on a grid, each of whose samples is the middle of a tile.
fn starts(world: &World, grid: &Grid) -> Vec<MapPoint> {
    let (region, (across, down)) = (grid.region(), grid.spacing());
    let pixels = |steps: i32, spacing: f64| (f64::from(steps) / spacing + 0.5) * f64::from(TILE);
    let inside = (1..).zip(world.starts()).filter(|(_, start)| region.holds(start.position));
    let point = |(id, (number, Point { position: at, .. })): (u32, (u32, Point))| MapPoint {
        id,
        name: format!("start_{number}"),
        point: true,
        visible: true,
        x: pixels(at.x - region.corner.x, across),
        y: pixels(at.y - region.corner.y, down),
    };
    (1..).zip(inside).map(point).collect()
}

pub(super) fn write(out: impl Write, world: &World, grid: &Grid, rows: &mut dyn Rows) -> Result<(), ExportError> {
    let (mut tiles, built_in) = (Vec::new(), Biome::all().len() as u8);
    for _ in 0..grid.height() {
        // Tile 0 is empty.
        tiles.extend(
            rows.next_row()?.iter().map(|id| 1 + id.checked_sub(Biome::Own.id()).map_or(*id, |own| built_in + own)),
        );
    }
    let (name, biomes) = biomes(world);
    let (width, height, count) = (grid.width(), grid.height(), biomes.len() as u32);
    let tileset = Tileset {
        firstgid: 1,
        name: "biomes",
        image: name,
        imagewidth: TILE * count,
        imageheight: TILE,
        tilewidth: TILE,
        tileheight: TILE,
        tilecount: count,
        columns: count,
        margin: 0,
        spacing: 0,
        tiles: (0..).zip(biomes).map(|(id, biome)| TileClass { id, r#type: &biome.name }).collect(),
    };
    let heading = |id, name| Heading { id, name, visible: true, opacity: 1, x: 0, y: 0 };
    let biome = TileLayer { heading: heading(1, "biome"), width, height, data: tiles };
    let objects = starts(world, grid);
    let nextobjectid = objects.len() as u32 + 1;
    let starts = ObjectGroup { heading: heading(2, "starts"), objects };
    let mut layers = vec![MapLayer::Tiles(biome)];
    layers.extend((nextobjectid > 1).then_some(MapLayer::Objects(starts)));
    let map = Map {
        version: "1.8",
        orientation: "orthogonal",
        renderorder: "right-down",
        infinite: false,
        width,
        height,
        tilewidth: TILE,
        tileheight: TILE,
        nextlayerid: layers.len() as u32 + 1,
        nextobjectid,
        properties: [Property { name: "isoterra", value: world.code().to_string() }],
        layers,
        tilesets: [tileset],
    };
    Ok(serde_json::to_writer(out, &map).map_err(io::Error::from)?)
}
