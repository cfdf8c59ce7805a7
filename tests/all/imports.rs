//! Elevation files and drawings: what GDAL writes, our own exports, and files that hold no heights.

use std::{fs, io::Cursor};

use isoterra::{
    Image, Seed, World,
    import::{self, Encoding, ImportError, Imported, Options, Purpose},
};
use serde_json::Value;

use crate::support::{Folder, Need::Program, heights, refusal, succeed, sweep};

crate::tests![
    every_form_that_gdal_writes_gives_the_heights_that_it_reads: [Program("gdal_translate")],
    a_place_has_its_true_size_and_its_exports_keep_its_georeference: [Program("gdal_translate")],
    an_srtm_tile_loses_its_voids_and_its_sea_gets_a_bed,
    our_own_exports_import_to_the_same_samples,
    bytes_have_no_terraces_and_ink_is_a_drawing,
    colours_are_heights_only_under_an_encoding,
    a_file_that_holds_no_heights_is_refused_with_the_cause: [Program("gdal_translate")],
    drain_writes_the_flow_and_the_level: [Program("gdal_translate")],
    a_world_with_images_is_saved_only_whole_and_loses_no_file,
];

const SIZE: [usize; 2] = [70, 45];

/// Hills with a crest at no edge and no symmetry, in eighths of a metre.
fn hills(column: usize, row: usize) -> f64 {
    let (x, y) = (column as f64, row as f64);
    (8.0 * (900.0 + 11.0 * x - 4.0 * y + 300.0 * (x / 9.0).sin() * (y / 7.0).cos())).round() / 8.0
}

fn write_grid(folder: &Folder, name: &str, place: &str, height: impl Fn(usize, usize) -> f64) {
    let row = |row| (0..SIZE[0]).map(|column| format!(" {}", height(column, row))).collect::<String>() + "\n";
    let rows: String = (0..SIZE[1]).map(row).collect();
    fs::write(folder.path(name), format!("ncols {}\nnrows {}\n{place}\nNODATA_value -9999\n{rows}", SIZE[0], SIZE[1]))
        .unwrap();
}

const IN_METRES: &str = "xllcorner 500000\nyllcorner 4700000\ncellsize 30";

fn open(folder: &Folder, name: &str) -> Imported {
    import::open(&folder.path(name), Options::default()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn read(name: &str, bytes: &[u8], purpose: Purpose, encoding: Option<Encoding>) -> Result<Imported, ImportError> {
    let mut options = Options::default();
    (options.purpose, options.encoding) = (purpose, encoding);
    import::read(Cursor::new(bytes), name, &|_| None, options)
}

fn in_metres(image: &Image) -> Vec<f64> {
    image.plane().samples.iter().map(|sample| f64::from(*sample) / 4096.0).collect()
}

fn png(size: [usize; 2], colour: png::ColorType, pixel: impl Fn(usize, usize) -> Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0] as u32, size[1] as u32);
    encoder.set_color(colour);
    let bytes: Vec<u8> = (0..size[0] * size[1]).flat_map(|index| pixel(index % size[0], index / size[0])).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    file
}

fn every_form_that_gdal_writes_gives_the_heights_that_it_reads() {
    let folder = Folder::new();
    write_grid(&folder, "hills.asc", IN_METRES, hills);
    let tiles = "-co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16";
    let mut forms = vec![
        format!("-ot Float32 {tiles} -co COMPRESS=LZW -co PREDICTOR=3 -co BIGTIFF=YES"),
        "-ot Int16 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co ENDIANNESS=BIG -co BLOCKYSIZE=7".into(),
        format!("-ot Float64 {tiles} -co COMPRESS=ZSTD -co PREDICTOR=3"),
        "-ot UInt16 -co COMPRESS=ZSTD -co PREDICTOR=2 -co ENDIANNESS=BIG -scale 0 2000 0 40000 -a_scale 0.05".into(),
        "-of COG -co BLOCKSIZE=16 -co OVERVIEW_COUNT=2".into(),
        "-of AAIGrid".into(),
    ];
    for kind in ["Int16", "UInt16", "Int32", "UInt32", "Float32", "Float64"].into_iter().take(sweep(0, 6) as usize) {
        let predictors = if kind.starts_with('F') { 3 } else { 2 };
        let squeezed = ["LZW", "DEFLATE", "ZSTD"]
            .map(|it| (1..=predictors).map(move |predictor| format!("{it} -co PREDICTOR={predictor}")));
        for compression in squeezed.into_iter().flatten().chain(["NONE".into(), "PACKBITS".into()]) {
            for layout in ["", tiles, "-co ENDIANNESS=BIG -co BIGTIFF=YES"] {
                forms.push(format!("-ot {kind} -co COMPRESS={compression} {layout}"));
            }
        }
    }
    for form in forms {
        let name = if form.contains("AAIGrid") { "form.asc" } else { "form.tif" };
        succeed(&mut folder.program("gdal_translate", &format!("-q {form} hills.asc {name}")));
        succeed(&mut folder.program("gdal_translate", &format!("-q -of ENVI -ot Float64 -unscale {name} read.bin")));
        let (expected, imported) =
            (bytemuck::pod_collect_to_vec::<u8, f64>(&folder.read("read.bin")), open(&folder, name));
        assert_eq!(imported.image.header().span_mm, Some([69 * 30_000, 44 * 30_000]), "{form}");
        let found = in_metres(&imported.image);
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.001),
            "{form}"
        );
    }
}

fn a_place_has_its_true_size_and_its_exports_keep_its_georeference() {
    let folder = Folder::new();
    write_grid(&folder, "hills.asc", IN_METRES, hills);
    // Each has the metres between the middles of its outer samples. At 60° a degree is 55,800 m east and 111,412 m north.
    let places = [
        ("EPSG:4326", "10 60.0225 10.07 59.9775", [3850.2, 4902.1]),
        // Its first row is in the south.
        ("EPSG:32631", "500000 4700000 502100 4701350", [2070.0, 1320.0]),
        ("EPSG:3857", "0 8400188 1400 8399288", [691.7, 440.4]),
        ("EPSG:2227", "6000000 2004500 6007000 2000000", [2103.1, 1341.1]),
    ];
    for (system, corners, span) in places.into_iter().take(sweep(2, 4) as usize) {
        succeed(
            &mut folder.program("gdal_translate", &format!("-q -a_srs {system} -a_ullr {corners} hills.asc place.tif")),
        );
        let found = open(&folder, "place.tif").image.header().span_mm.unwrap().map(|mm| mm as f64 / 1000.0);
        assert!((found[0] - span[0]).abs() < 0.2 && (found[1] - span[1]).abs() < 0.2, "{system}: {found:?}");

        folder.run("export --heightmap place.tif --size 257 -o out.tif --overwrite --backend cpu");
        let info: Value = serde_json::from_str(&succeed(&mut folder.program("gdalinfo", "-json out.tif"))).unwrap();
        assert_eq!(format!("EPSG:{}", info["stac"]["proj:epsg"]), system);
        let ends: Vec<f64> = corners.split(' ').map(|number| number.parse().unwrap()).collect();
        let (x, y) = (ends[0] + (ends[2] - ends[0]) * 14.5 / 70.0, ends[1] + (ends[3] - ends[1]) * 9.5 / 45.0);
        let there = succeed(&mut folder.program("gdallocationinfo", &format!("-valonly -geoloc out.tif {x} {y}")));
        assert!((there.trim().parse::<f64>().unwrap() - hills(14, 9)).abs() < 4.0, "{system}: {there}");

        folder
            .run("export --heightmap place.tif --layer objects --region -20,-20,40,40 -o trees.geojson --backend cpu");
        let trees = folder.read_json("trees.geojson");
        assert!(trees["crs"]["properties"]["name"].as_str().unwrap().ends_with(&system[5..].replace("4326", "CRS84")));
        for tree in trees["features"].as_array().unwrap() {
            let east = tree["geometry"]["coordinates"][0].as_f64().unwrap();
            assert!(((east - ends[0]) / (ends[2] - ends[0]) - 0.5).abs() < 0.04);
        }
    }
}

fn an_srtm_tile_loses_its_voids_and_its_sea_gets_a_bed() {
    // Land rises to the north, from a coast at row 700.
    let sample = |index: i32| match (index % 1201, index / 1201) {
        (300..320, 200..230) => i16::MIN,
        (_, row) => 3 * (700 - row).max(0) as i16,
    };
    let bytes: Vec<u8> = (0..1201 * 1201).flat_map(|index| sample(index).to_be_bytes()).collect();
    let tile = read("s43w007 (1).HGT", &bytes, Purpose::Heights, None).unwrap();
    assert!(tile.description.contains("42.5°S") && tile.description.contains("41.7% sea"), "{}", tile.description);
    assert_eq!(tile.image.header().georeference.as_ref().unwrap().first, [-7.0, -42.0]);
    let world = World::from_recipe(Seed(1), &tile.heightmap(&[]).unwrap()).unwrap();
    assert_eq!(world.size(), Some(111_083));
    let found = in_metres(&tile.image);
    assert!((found[215 * 1201 + 310] - 1455.0).abs() < 5.0 && found[699 * 1201] == 3.0);
    assert!(found[700 * 1201] < 0.0 && found[700 * 1201] > -5.0 && found[1000 * 1201] < -90.0);

    // Going east past its edge, the ground sinks to the sea with no wall.
    let along: Vec<f64> = (0..150)
        .map(|step| world.metres(world.height(world.position(40e3 + 200.0 * f64::from(step), -40e3).unwrap())))
        .collect();
    assert!(along[0] > 1500.0 && along[149] < 0.0 && along.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 40.0));

    // No data down one side is land beside the land, and sea beside the sea.
    let cropped = |index: i32| if index % 1201 > 1100 { i16::MIN } else { sample(index) };
    let cropped: Vec<u8> = (0..1201 * 1201).flat_map(|index| cropped(index).to_be_bytes()).collect();
    let found = in_metres(&read("N01E001.hgt", &cropped, Purpose::Heights, None).unwrap().image);
    assert!(found[100 * 1201 + 1190] > 1000.0 && found[720 * 1201..].iter().all(|metres| *metres < 0.0));
    assert!(read("tile.hgt", &bytes, Purpose::Heights, None).unwrap_err().to_string().contains("N42E001.hgt"));
}

fn our_own_exports_import_to_the_same_samples() {
    let folder = Folder::new();
    let exports = [
        ("a.png", "--size 65", ""),
        (
            "b.r16",
            "--size 70x45 --region -900,300,1380,880 --recipe volcano --set heights=-200..5000 --rivers 0 --age 0",
            "--region -690,-440,1380,880",
        ),
        ("c.tif", "--size 33 --seed 5", ""),
        ("d.exr", "--size 33 --seed 6", ""),
        ("e.raw", "--size 33 --for unity --objects none", ""),
    ];
    for (name, flags, region) in exports {
        folder.run(&format!("export {flags} -o {name} --backend cpu"));
        let (size, engine) =
            (flags.split(' ').nth(1).unwrap(), flags.find("--for").map_or("", |start| &flags[start..]));
        folder.run(&format!("export --heightmap {name} --size {size} {region} {engine} -o again_{name} --backend cpu"));
        if name.ends_with("tif") {
            assert_eq!(open(&folder, name).image.plane(), open(&folder, "again_c.tif").image.plane());
        } else {
            assert!(folder.read(name) == folder.read(&format!("again_{name}")), "{name}");
        }
    }
    let island = World::default();
    let imported = open(&folder, "a.png").image;
    let expected = heights(&island, &island.whole_grid(65, 65).unwrap());
    assert!(imported.plane().samples.iter().zip(expected).all(|(found, own)| found.abs_diff(own) <= 128));
    // The JSON beside an export of it leads to its image.
    assert_eq!(folder.json("info --world again_a.png.json")["id"], folder.json("info --heightmap a.png")["id"]);
}

fn bytes_have_no_terraces_and_ink_is_a_drawing() {
    // Each grey is 25 samples wide.
    let ramp = png([300, 4], png::ColorType::Grayscale, |x, _| vec![100 + (x / 25) as u8]);
    let ramp = read("ramp.png", &ramp, Purpose::Heights, None).unwrap();
    let greys: Vec<f64> =
        ramp.image.plane().samples[..300].iter().map(|it| 255.0 * f64::from(*it) / f64::from(Image::WHITE)).collect();
    assert!(greys.iter().enumerate().all(|(x, grey)| grey.round() == (100 + x / 25) as f64) && !ramp.is_drawing);
    assert!(greys[60..240].windows(2).all(|pair| (0.02..0.06).contains(&(pair[1] - pair[0]))), "{greys:?}");

    let is_inside = |x: usize, y: usize| (10..30).contains(&x) && (10..30).contains(&y);
    let ink = png([40; 2], png::ColorType::Rgba, |x, y| vec![0, 0, 0, 255 * u8::from(is_inside(x, y))]);
    let paint = png([40; 2], png::ColorType::GrayscaleAlpha, |x, y| vec![255, 255 * u8::from(is_inside(x, y))]);
    let plain = png([40; 2], png::ColorType::Rgb, |x, y| vec![255 * u8::from(is_inside(x, y)); 3]);
    let [ink, paint, plain] = [ink, paint, plain].map(|file| read("a.png", &file, Purpose::Mask, None).unwrap());
    assert!(ink.image == plain.image && paint.image == plain.image && ink.is_drawing);

    let sketch = |inside: u8, outside: u8| {
        let file = png([40; 2], png::ColorType::Grayscale, |x, y| vec![if is_inside(x, y) { inside } else { outside }]);
        read("a.png", &file, Purpose::Sketch, None).unwrap()
    };
    let paper = sketch(155, 255);
    assert!(paper.image == sketch(100, 0).image && paper.is_drawing && paper.description.contains("white paper"));
    assert!(sketch(200, 32).description.contains("no sea") && sketch(0, 0).description.contains("no land"));
    // Land that runs off a drawing ends.
    let world = World::from_recipe(Seed(1), &sketch(0, 100).sketch().unwrap()).unwrap().with_water_settings(None);
    assert_eq!([7e3, 14e3].map(|x| world.height(world.position(x, 0.0).unwrap()).is_land()), [true, false]);
}

fn colours_are_heights_only_under_an_encoding() {
    let is_void = |x: usize, y: usize| (x, y) == (20, 20);
    let encoded = |scale: f64, offset: f64| {
        png(SIZE, png::ColorType::Rgb, |x, y| {
            (((if is_void(x, y) { 0.0 } else { hills(x, y) } + offset) * scale).round() as u32).to_be_bytes()[1..]
                .into()
        })
    };
    for (file, encoding) in
        [(encoded(10.0, 10_000.0), Encoding::TerrainRgb), (encoded(256.0, 32_768.0), Encoding::Terrarium)]
    {
        let error = read("a.png", &file, Purpose::Heights, None).unwrap_err();
        assert!(error.to_string().ends_with(&format!("--encoding {}", encoding.name())), "{error}");
        let found = in_metres(&read("a.png", &file, Purpose::Heights, Some(encoding)).unwrap().image);
        let is_right = |(index, found): (usize, &f64)| {
            (found - hills(index % 70, index / 70)).abs() < if is_void(index % 70, index / 70) { 5.0 } else { 0.06 }
        };
        assert!(found.iter().enumerate().all(is_right));
    }
}

fn a_file_that_holds_no_heights_is_refused_with_the_cause() {
    let folder = Folder::new();
    write_grid(&folder, "hills.asc", IN_METRES, hills);
    succeed(&mut folder.program("gdal_translate", "-q -co COMPRESS=DEFLATE hills.asc a.tif"));
    succeed(&mut folder.program("gdal_translate", "-q -b 1 -b 1 -b 1 hills.asc bands.tif"));
    folder.run("export --size 65 -o a.exr --backend cpu");
    let grey = png(SIZE, png::ColorType::Grayscale, |x, y| vec![hills(x, y) as u8]);
    let photograph = png(SIZE, png::ColorType::Rgb, |x, y| vec![(x * 3) as u8, (y * 5) as u8, 90]);
    let half = |bytes: &[u8]| bytes[..bytes.len() / 2].to_vec();
    let mut twins = folder.read("a.exr");
    let list = twins.windows(7).position(|bytes| bytes == b"chlist\0").unwrap() + 7;
    twins[list + 4] = b'G';
    // One deflated strip of 100 bytes, which claims to hold 8193² doubles.
    let tiff = |more: &[[u32; 4]]| {
        let tags =
            [(256, 8193), (257, 8193), (258, 64), (259, 8), (262, 1), (273, 8), (278, 8193), (279, 100), (339, 3)];
        let tags: Vec<_> = tags.map(|(id, value)| [id, 4, 1, value]).into_iter().chain(more.iter().copied()).collect();
        let entries = tags.iter().flat_map(|[id, kind, count, value]| [id | kind << 16, *count, *value]);
        let entries: Vec<u8> = entries.chain([0]).flat_map(u32::to_le_bytes).collect();
        [&b"II*\0\x6c\0\0\0"[..], &[0; 100], &[tags.len() as u8, 0], &entries].concat()
    };
    let files = [
        ("a.exr", twins, "one name"),
        ("a.tif", tiff(&[]), "cut short"),
        ("a.tif", tiff(&[[34_737, 2, u32::MAX, 8]]), "absurdly long"),
        ("a.tif", half(&folder.read("a.tif")), "cut short"),
        ("a.exr", half(&folder.read("a.exr")), "cut short"),
        ("a.asc", half(&folder.read("hills.asc")), "cut short"),
        ("a.png", half(&grey), "cut short"),
        ("N42E001.hgt", vec![0; 1_000_000], "cut short"),
        ("a.r16", vec![0; 1000], "cut short"),
        ("a.png", Vec::new(), "empty"),
        ("a.png", photograph, "photograph"),
        ("a.png", b"\xff\xd8\xff\xe0".into(), "JPEG"),
        ("a.tif", folder.read("bands.tif"), "3 bands"),
        ("a.asc", b"ncols 4000000000 nrows 4000000000 cellsize 1 5".into(), "4000000000 by 4000000000"),
        ("a.asc", b"ncols 8193 nrows 8193 cellsize 1 5".into(), "cut short"),
        ("a.asc", b"ncols 2 nrows 2 cellsize 1e300 5 5 5 5".into(), "absurd"),
        ("a.asc", b"ncols 2 nrows 2 cellsize 1 5 5 five 5".into(), "column 0 of row 1 is \"five\""),
        ("a.asc", b"ncols 2 nrows 2 cellsize 1 5 5 5 44000".into(), "44000 m"),
        ("a.txt", b"hello".into(), "not a GeoTIFF"),
    ];
    for (name, bytes, expected) in files {
        let error = read(name, &bytes, Purpose::Heights, None).unwrap_err().to_string();
        assert!(error.contains(expected), "{name}: {error}");
    }
    assert!(refusal(&mut folder.command("info --heightmap bands.tif"), 2).contains("bands.tif"));
    write_grid(&folder, "wide.asc", "cellsize 5000", hills);
    assert!(open(&folder, "wide.asc").heightmap(&[]).unwrap_err().to_string().contains("345000 m across"));
    assert!(open(&folder, "wide.asc").heightmap(&[("size".into(), "9 km".into())]).is_ok());
}

fn drain_writes_the_flow_and_the_level() {
    let folder = Folder::new();
    // A valley that falls to the east, high above any preset's ground, with a pit in it.
    let valley =
        |x: usize, y: usize| 7000.0 - x as f64 + 5.0 * y.abs_diff(20) as f64 - 30.0 * f64::from((x, y) == (30, 20));
    write_grid(&folder, "valley.asc", IN_METRES, valley);
    assert_eq!(folder.run("drain valley.asc -o flow.tif"), "flow.tif\nflow_water.tif\n");
    let at = |name: &str, column: u32| {
        let place = format!("-valonly -geoloc {name} {} {}", 500_015 + 30 * column, 4_700_000 + 30 * 45 - 615);
        succeed(&mut folder.program("gdallocationinfo", &place)).trim().parse::<f64>().unwrap()
    };
    assert!(at("flow.tif", 68) > 2500.0 && at("flow_water.tif", 30) == 6969.0);
    fs::remove_file(folder.path("flow.tif")).unwrap();
    assert!(refusal(&mut folder.command("drain valley.asc -o flow.tif"), 2).contains("--overwrite"));
}

fn a_world_with_images_is_saved_only_whole_and_loses_no_file() {
    let folder = Folder::new();
    write_grid(&folder, "a.asc", IN_METRES, hills);
    write_grid(&folder, "b.asc", IN_METRES, |x, y| hills(x, y) + 1.0);
    let fails = |line: &str, expected: &str| {
        let output = folder.command(line).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(expected),
            "{line}: {output:?}"
        );
    };
    fails("save --heightmap a.asc -o a.json", ".isoworld");
    fails("info --heightmap a.asc --set high=9", "gives its own");
    folder.run("save --heightmap a.asc --set detail=30 -o a.isoworld");
    fails("save --heightmap b.asc -o a.isoworld", "another image");
    let id = |flags: &str| folder.json(&format!("info {flags} --backend cpu"))["id"].clone();
    assert_eq!(
        id("--world a.isoworld --image ground=b.asc"),
        id("--recipe heightmap --image ground=b.asc --set detail=30")
    );
    folder.run("export --world a.isoworld --size 9 -o a.tif --backend cpu");
    fails("export --heightmap a.tif -o a.tif --overwrite", "being read");
}
