//! Exported files, read by programs that we did not write, and what happens when writing goes wrong.

use std::fs;

use isoterra::{Cpu, Grid, Layer, World};
use serde_json::Value;

use crate::support::{Folder, Need::Program, Picture, succeed};

crate::tests![
    raw_and_png_files_hold_the_layers,
    gdal_finds_the_heights_that_sample_gives: [Program("gdallocationinfo")],
    gdal_reads_every_layer_of_a_geotiff: [Program("gdal_translate")],
    openexr_reads_the_heights: [Program("exrheader"), Program("exrmaketiled")],
    a_tiled_map_holds_the_biomes,
    tiles_and_shards_make_up_the_single_map,
    the_metadata_is_enough_to_make_it_again,
    the_metadatas_flags_make_just_that_file_again,
    tiles_of_different_sizes_get_a_note,
];

/// Land and sea, wider than tall and off centre, so that a flip or a transpose shows. 125 m a sample.
const REGION: &str = "--region -3000,-1000,8000,4000 --size 65x33";
const SPOTS: [(u32, u32); 4] = [(0, 0), (64, 0), (47, 21), (3, 32)];

fn grid() -> Grid {
    Grid::new(World::default().region(-3000.0, -1000.0, 8000.0, 4000.0).unwrap(), 65, 33).unwrap()
}

fn filled(layer: Layer) -> Vec<u8> {
    Cpu::new().fill(&World::default(), &grid(), layer).bytes().to_vec()
}

/// A spot's place in metres, and what `sample` says of it.
fn sample(folder: &Folder, (column, row): (u32, u32)) -> (f64, f64, Value) {
    let (x, y) = (f64::from(column) * 125.0 - 3000.0, f64::from(row) * 125.0 - 1000.0);
    (x, y, folder.json(&format!("sample {x} {y} --backend cpu")))
}

fn locate(folder: &Folder, line: &str) -> Vec<f32> {
    succeed(&mut folder.program("gdallocationinfo", &format!("-valonly {line}")))
        .lines()
        .map(|value| value.parse().unwrap())
        .collect()
}

fn raw_and_png_files_hold_the_layers() {
    let folder = Folder::new();
    fs::create_dir(folder.path("내 지도")).unwrap();
    for (name, layer) in [("내~지도/섬~하나.r16", Layer::Height), ("a.RAW", Layer::Fbm)] {
        folder.run(&format!("export -o {name} --layer {layer} {REGION}"));
        assert_eq!(folder.read(&name.replace('~', " ")), filled(layer));
    }
    for layer in Layer::all().filter(|layer| *layer != Layer::Samples) {
        folder.run(&format!("export -o a.png --layer {layer} {REGION}"));
        let picture = Picture::decode(&folder.read("a.png"));
        let found = match layer {
            Layer::Height | Layer::Fbm | Layer::Water => bytemuck::pod_collect_to_vec(&picture.grey16()),
            Layer::Map | Layer::Normal => {
                picture.bytes.chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect()
            }
            _ => picture.bytes,
        };
        assert!(picture.width == 65 && found == filled(layer), "{layer}");
    }
    folder.run("export -o b.r16 --region -3000,~-1000,~8000,~4000 --spacing 125");
    assert_eq!(folder.read("b.r16"), filled(Layer::Height));
}

fn gdal_finds_the_heights_that_sample_gives() {
    let folder = Folder::new();
    folder.run(&format!("export -o a.tif {REGION}"));
    folder.run(&format!("export -o a.png {REGION}"));
    for spot in SPOTS {
        let (x, y, sample) = sample(&folder, spot);
        // Anywhere within half a sample, with y running north.
        for nudge in [-60.0, 60.0] {
            assert_eq!(
                locate(&folder, &format!("-geoloc a.tif {} {}", x + nudge, nudge - y)),
                [sample["height_m"].as_f64().unwrap() as f32]
            );
        }
        assert_eq!(
            locate(&folder, &format!("a.png {} {}", spot.0, spot.1)),
            [sample["height_u16"].as_f64().unwrap() as f32]
        );
    }
}

fn gdal_reads_every_layer_of_a_geotiff() {
    let folder = Folder::new();
    for layer in [Layer::Map, Layer::Biome, Layer::Moisture, Layer::Normal, Layer::Splat, Layer::Fbm, Layer::Flow] {
        folder.run(&format!("export -o a.tiff --layer {layer} {REGION}"));
        succeed(&mut folder.program("gdal_translate", "-q -of ENVI -co INTERLEAVE=BIP a.tiff plain.bin"));
        assert!(folder.read("plain.bin") == filled(layer), "{layer}");
    }
}

fn openexr_reads_the_heights() {
    let folder = Folder::new();
    folder.run(&format!("export -o a.exr {REGION}"));
    let header = succeed(&mut folder.program("exrheader", "a.exr"));
    assert!(
        ["R", "G", "B"].iter().all(|name| header.contains(&format!("{name}, 32-bit floating-point")))
            && header.contains("(0 0) - (64 32)"),
        "{header}"
    );

    // OpenEXR decodes it into one uncompressed tile, which ends the file: rows of B, G and R.
    succeed(&mut folder.program("exrmaketiled", "-o -z none -t 65 33 a.exr plain.exr"));
    let plain = folder.read("plain.exr");
    let values: Vec<f32> = bytemuck::pod_collect_to_vec(&plain[plain.len() - 65 * 33 * 12..]);
    for (column, row) in SPOTS {
        let found = [0, 1, 2].map(|channel| values[((row * 3 + channel) * 65 + column) as usize]);
        assert_eq!(found, [sample(&folder, (column, row)).2["height_m"].as_f64().unwrap() as f32; 3]);
    }
}

fn a_tiled_map_holds_the_biomes() {
    let folder = Folder::new();
    folder.run(&format!("export -o a.tmj {REGION}"));
    let map = folder.read_json("a.tmj");
    assert_eq!(map["layers"][0]["data"], filled(Layer::Biome).iter().map(|biome| biome + 1).collect::<Value>());
    let tileset = Picture::decode(&folder.read(map["tilesets"][0]["image"].as_str().unwrap()));
    assert_eq!(tileset.width, 16 * 14, "a world without rivers keeps the tileset that it was released with");

    folder.run(&format!("export -o b.tmj --rivers 1 {REGION}"));
    let tileset = Picture::decode(&folder.read(folder.read_json("b.tmj")["tilesets"][0]["image"].as_str().unwrap()));
    let has_colour = |biome: isoterra::Biome| tileset.rgb(16 * usize::from(biome.id()) + 8, 8) == biome.colour();
    assert!(tileset.width == 16 * 16 && isoterra::Biome::all().take(16).all(has_colour));
}

fn tiles_and_shards_make_up_the_single_map() {
    for layer in ["height", "normal"] {
        let (folder, shards) = (Folder::new(), Folder::new());
        folder.run(&format!("export -o whole.png --size 100x61 --layer {layer}"));
        let whole = Picture::decode(&folder.read("whole.png"));
        let size = whole.bytes.len() / (100 * 61);
        let mut written = 0;
        for shard in 1..=4 {
            written += shards
                .run(&format!("export -o t.png --size 100x61 --layer {layer} --tiles 3 --shard {shard}/4"))
                .lines()
                .count();
        }
        assert_eq!((written, shards.names().len()), (18, 18));
        for (column, row) in (0..9).map(|tile| (tile % 3, tile / 3)) {
            let tile = Picture::decode(&shards.read(&format!("t_x{column}_y{row}.png")));
            let window = whole
                .bytes
                .chunks(100 * size)
                .skip(20 * row)
                .take(21)
                .flat_map(|line| &line[33 * column * size..][..34 * size]);
            assert!(window.eq(&tile.bytes), "{layer} tile {column}, {row}");
        }
    }
}

fn the_metadata_is_enough_to_make_it_again() {
    let folder = Folder::new();
    folder.run("export -o a.r16 --seed 섬 --preset alpine --extent 1000 --erosion 9 --region -100.3,7,333.3,200 --size 50x31 --tiles 2");
    let metadata = folder.read_json("a_x1_y0.r16.json");
    assert_eq!((&metadata["format_version"], &metadata["sea_level_u16"]), (&1.into(), &8192.into()));
    let list = |value: &Value, separator| {
        value.as_array().unwrap().iter().map(Value::to_string).collect::<Vec<_>>().join(separator)
    };
    let (code, tile) = (metadata["code"].as_str().unwrap(), &metadata["tile"]);
    folder.run(&format!(
        "export -o b.r16 --code {code} --region {} --size {} --tiles {}",
        list(&tile["whole_region_m"], ","),
        list(&tile["whole_size"], "x"),
        tile["tiles"]
    ));
    assert_eq!(folder.read("b_x1_y0.r16"), folder.read("a_x1_y0.r16"));
}

fn the_metadatas_flags_make_just_that_file_again() {
    for (flags, file, extension) in [
        ("--layer normal --extent 1000 --region -100.3,7,333.3,200 --size 50x31 --tiles 3", "_x2_y1", "png"),
        ("--for unity --size 97 --tiles 3 --extent 1024", "_1_0", "raw"),
        ("--seed 섬 --region 0,0,90,70 --spacing 0.7m", "", "tif"),
    ] {
        let (first, second) = (Folder::new(), Folder::new());
        first.run(&format!("export -o a.{extension} {flags}"));
        let name = format!("a{file}.{extension}");
        let metadata = first.read_json(&format!("{name}.json"));
        second.run(&format!("export -o a.{extension} {}", metadata["flags"].as_str().unwrap()));
        let is_of_that_tile = |other: &String| other.contains(file) && second.read(other) == first.read(other);
        assert!(second.names().contains(&name) && second.names().iter().all(is_of_that_tile), "{metadata}");
    }
}

fn tiles_of_different_sizes_get_a_note() {
    let said = |size| {
        let output = Folder::new().command(&format!("export -o a.r16 --size {size} --tiles 4")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(said(64).contains("--size 65x65") && !said(65).contains("note"));
}
