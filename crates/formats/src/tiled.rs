//! A Tiled JSON map with one tile for each sample's biome.

use std::io::{self, Write};

use isoterra_core::{Biome, Grid, World};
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
pub(super) const MAX_SAMPLES: u64 = 1025 * 1025;
const TILE: u32 = 16;

// The parts of Tiled's JSON format that a map of biomes uses, under Tiled's own names.

#[derive(Serialize)]
#[serde(tag = "type", rename = "map")]
struct Map {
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
    layers: [TileLayer; 1],
    tilesets: [Tileset; 1],
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "string")]
struct Property {
    name: &'static str,
    value: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "tilelayer")]
struct TileLayer {
    id: u32,
    name: &'static str,
    visible: bool,
    opacity: u32,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    data: Vec<u8>,
}

#[derive(Serialize)]
struct Tileset {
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
    tiles: Vec<TileClass>,
}

#[derive(Serialize)]
struct TileClass {
    id: u8,
    r#type: &'static str,
}

fn biomes_up_to(last: Biome) -> Vec<Biome> {
    Biome::all().filter(|biome| biome.id() <= last.id()).collect()
}

/// The name of a world's tileset, and its biomes.
fn tileset(world: &World) -> (&'static str, Vec<Biome>) {
    if !world.edits().is_empty() {
        (EDITS_TILESET_FILE, biomes_up_to(Biome::Earth))
    } else if world.params().has_rivers() {
        (RIVERS_TILESET_FILE, biomes_up_to(Biome::Lake))
    } else {
        (TILESET_FILE, biomes_up_to(Biome::Snow))
    }
}

/// The tileset image of a world without rivers or edits: a row of squares in the biomes' colours.
pub fn tileset_png() -> Result<Vec<u8>, ExportError> {
    image(&biomes_up_to(Biome::Snow))
}

/// The name and the bytes of the tileset image that a world's Tiled map needs beside it.
pub fn tileset_of(world: &World) -> Result<(&'static str, Vec<u8>), ExportError> {
    let (name, biomes) = tileset(world);
    Ok((name, image(&biomes)?))
}

fn image(biomes: &[Biome]) -> Result<Vec<u8>, ExportError> {
    let row: Vec<u8> = biomes
        .iter()
        .flat_map(|biome| {
            let [red, green, blue] = biome.colour();
            [red, green, blue, 255].repeat(TILE as usize)
        })
        .collect();
    png::encode((TILE * biomes.len() as u32, TILE), Pixels::Rgb, &row.repeat(TILE as usize))
}

pub(super) fn write(out: impl Write, world: &World, grid: &Grid, rows: &mut dyn Rows) -> Result<(), ExportError> {
    let mut tiles = Vec::new();
    for _ in 0..grid.height() {
        // Tile 0 is empty.
        tiles.extend(rows.next_row()?.iter().map(|biome| biome + 1));
    }
    let (name, biomes) = tileset(world);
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
        tiles: biomes.iter().map(|biome| TileClass { id: biome.id(), r#type: biome.name() }).collect(),
    };
    let map = Map {
        version: "1.8",
        orientation: "orthogonal",
        renderorder: "right-down",
        infinite: false,
        width,
        height,
        tilewidth: TILE,
        tileheight: TILE,
        nextlayerid: 2,
        nextobjectid: 1,
        properties: [Property { name: "isoterra", value: world.code().to_string() }],
        layers: [TileLayer { id: 1, name: "biome", visible: true, opacity: 1, x: 0, y: 0, width, height, data: tiles }],
        tilesets: [tileset],
    };
    Ok(serde_json::to_writer(out, &map).map_err(io::Error::from)?)
}
