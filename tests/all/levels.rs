//! What `export --for` writes beside the heights, and heights over a range of the user's.

use isoterra::{Cpu, Grid, Layer, Point, Preset, Seed, World};

use serde_json::Value;

use crate::support::{Folder, Need::Program, Picture, flag, succeed};

crate::tests![
    objects_rivers_and_water_are_in_each_engines_axes: [Program("exrmaketiled")],
    objects_and_rivers_lie_on_the_exported_triangles: [Program("exrmaketiled")],
    tiles_that_lie_apart_lose_no_object,
    the_control_map_holds_the_two_heaviest_weights: [Program("exrmaketiled")],
    paint_is_blended_and_comes_as_single_weights,
    a_height_range_has_finer_steps_and_is_the_same_in_every_tile,
];

fn rows_of(folder: &Folder, name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(folder.read(name)).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(Into::into).collect()).collect()
}

/// The bits of an EXR's first channel, once OpenEXR has unpacked it into one tile.
fn exr_bits(folder: &Folder, name: &str) -> Vec<u32> {
    succeed(&mut folder.program("exrmaketiled", &format!("-z none -t 4096 4096 {name} plain.exr")));
    let (file, metadata) = (folder.read("plain.exr"), folder.read_json("a.exr.json"));
    let [width, height] = [0, 1].map(|axis| metadata["size"][axis].as_u64().unwrap() as usize);
    let channels: Vec<u32> = bytemuck::pod_collect_to_vec(&file[file.len() - 12 * width * height..]);
    channels.chunks(3 * width).flat_map(|row| &row[..width]).copied().collect()
}

fn objects_rivers_and_water_are_in_each_engines_axes() {
    let world = World::new(Seed(1234), Preset::Wild);
    let river = &world.rivers()[0];
    let middle = river.points[river.points.len() / 2];
    let [x, y, level] = world.point_metres(Point { position: middle.position, height: middle.level });
    let (west, north) = (x.round() - 256.0, y.round() - 256.0);
    let region = world.region(west, north, 512.0, 512.0).unwrap();
    let objects = Cpu::new().objects(&world, region).unwrap();
    let water = |side| {
        Cpu::new().fill(&world, &Grid::new(region, side, side).unwrap(), Layer::Water).as_u16().unwrap().to_vec()
    };

    type Axes = fn(f64, f64, f64) -> [f64; 3];
    let engines: [(&str, u32, Axes, [i32; 2], f64); 3] = [
        ("unity", 129, |east, south, up| [east, up, 512.0 - south], [1, 0], 1.0),
        ("unreal", 127, |east, south, up| [east, south, up].map(|metres| 100.0 * metres), [1, -90], 100.0),
        ("godot", 100, |east, south, up| [east, up, south], [-1, 0], 1.0),
    ];
    for (engine, side, axes, [turn, offset], unit) in engines {
        let folder = Folder::new();
        folder.run(&format!("export -o a --for {engine} --preset wild --region {west},{north},512,512 --size {side}"));
        let rows = rows_of(&folder, "a_objects.csv");
        assert!(rows.len() == objects.len() && rows.len() > 100);
        for (row, object) in rows.iter().zip(&objects) {
            let (x, y) = world.position_metres(object.position);
            let number = |index: usize| row[index].parse::<f64>().unwrap();
            // Another test checks the height.
            let z = number(if engine == "unreal" { 5 } else { 4 }) / unit;
            assert_eq!(
                (row[0].parse(), [3, 4, 5].map(number)),
                (Ok(object.id), axes(x - west, y - north, z)),
                "{engine}"
            );
            assert_eq!(number(6) as i32, (turn * i32::from(object.yaw) + offset).rem_euclid(360));
            assert!((number(7) / unit - world.size_metres(object)).abs() < 1e-4);
        }
        let rivers = folder.read_json("a_rivers.json");
        let mut points =
            rivers["rivers"].as_array().unwrap().iter().flat_map(|river| river["points"].as_array().unwrap());
        let up = if engine == "unreal" { "z" } else { "y" };
        let is_middle = |point: &&Value| {
            let place = ["x", "y", "z"].map(|axis| if axis == up { 0.0 } else { point[axis].as_f64().unwrap() });
            place == axes(x - west, y - north, 0.0)
        };
        let found = points.find(is_middle).unwrap();
        assert_eq!([&found["width"], &found["level"]], [f64::from(middle.width) / 128.0 * unit, level * unit]);
        match engine {
            "unity" => assert!(water(side).chunks(129).rev().flatten().eq(&folder.read_u16("a_water.raw"))),
            "unreal" => assert!(water(side) == Picture::decode(&folder.read("a_water.png")).grey16()),
            _ => {
                let metres = water(side).into_iter().map(|value| ((f32::from(value) - 8192.0) / 16.0).to_bits());
                assert!(metres.eq(exr_bits(&folder, "a_water.exr")));
                folder.run("info --world a.exr.json");
            }
        }
    }
}

/// A level's ground as its engine reads it, in that engine's own axes.
struct Imported {
    /// Metres, in the file's order.
    heights: Vec<f64>,
    side: usize,
    spacing: f64,
    /// Whether a cell's diagonal starts at its first vertex.
    splits_from_the_first: bool,
}

impl Imported {
    fn read(folder: &Folder, engine: &str) -> Self {
        let name =
            [("unity", "a.raw"), ("unreal", "a.png")].iter().find(|row| row.0 == engine).map_or("a.exr", |row| row.1);
        let metadata = folder.read_json(&format!("{name}.json"));
        let number = |value: &Value| value.as_f64().unwrap();
        let metres =
            |value: u16| (f64::from(value) - number(&metadata["sea_level_u16"])) * number(&metadata["metres_per_u16"]);
        let heights = match engine {
            // Unity drops the lowest bit.
            "unity" => folder.read_u16(name).into_iter().map(|value| metres(value & !1)).collect(),
            "unreal" => Picture::decode(&folder.read(name)).grey16().into_iter().map(metres).collect(),
            _ => exr_bits(folder, name).into_iter().map(|bits| f32::from_bits(bits).into()).collect(),
        };
        let (side, spacing) = (number(&metadata["size"][0]) as usize, number(&metadata["spacing_m"][0]));
        Self { heights, side, spacing, splits_from_the_first: engine != "godot" }
    }

    fn height(&self, across: f64, along: f64) -> f64 {
        let (column, row) = ((across / self.spacing).floor(), (along / self.spacing).floor());
        let [column, row] = [column, row].map(|index| index.min(self.side as f64 - 2.0));
        let (u, v) = (across / self.spacing - column, along / self.spacing - row);
        let at = |right: usize, next: usize| self.heights[(row as usize + next) * self.side + column as usize + right];
        match (self.splits_from_the_first, u >= v, u + v <= 1.0) {
            (true, true, _) => at(0, 0) + u * (at(1, 0) - at(0, 0)) + v * (at(1, 1) - at(1, 0)),
            (true, false, _) => at(0, 0) + v * (at(0, 1) - at(0, 0)) + u * (at(1, 1) - at(0, 1)),
            (false, _, true) => at(0, 0) + u * (at(1, 0) - at(0, 0)) + v * (at(0, 1) - at(0, 0)),
            (false, _, false) => at(1, 1) + (1.0 - u) * (at(0, 1) - at(1, 1)) + (1.0 - v) * (at(1, 0) - at(1, 1)),
        }
    }
}

/// A full run takes each engine's default level. Otherwise it is a part with about the same spacing.
fn objects_and_rivers_lie_on_the_exported_triangles() {
    for (engine, part) in [
        ("unity", "--size 129 --region 500,-5000,2048,2048"),
        ("unreal", "--size 127 --region 500,-5000,2048,2048 --height-range 0,300"),
        ("godot", "--size 129 --region 500,-5000,2048,2048"),
        ("terrain3d", "--size 256 --region 500,-5000,2048,2048"),
    ] {
        let (folder, frame) = (Folder::new(), if flag("ISOTERRA_FULL") { "" } else { part });
        folder.run(&format!("export -o a --for {engine} --preset wild --backend cpu {frame}"));
        let ground = Imported::read(&folder, engine);
        let clearance = |[x, y, z]: [f64; 3]| match engine {
            "unreal" => z / 100.0 - ground.height(x / 100.0, y / 100.0),
            _ => y - ground.height(x, z),
        };
        let feet =
            rows_of(&folder, "a_objects.csv").into_iter().map(|row| [3, 4, 5].map(|index| row[index].parse().unwrap()));
        let misses: Vec<f64> = feet.map(|foot| clearance(foot).abs()).collect();
        let waters = folder.read_json("a_rivers.json");
        let points = waters["rivers"].as_array().unwrap().iter().flat_map(|river| river["points"].as_array().unwrap());
        let depths: Vec<f64> =
            points.map(|point| clearance(["x", "y", "z"].map(|axis| point[axis].as_f64().unwrap()))).collect();
        let (worst, least) = (misses.iter().fold(0.0, |a, b| b.max(a)), depths.iter().fold(f64::MAX, |a, b| b.min(a)));
        println!(
            "{engine}: {} objects within {worst:.3} m, {} river points {least:.3} m clear",
            misses.len(),
            depths.len()
        );
        assert!(
            misses.len() > 1000 && worst <= 0.15 && depths.len() > 100 && least > 0.0,
            "{engine}: {worst}, {least}"
        );
    }
}

fn tiles_that_lie_apart_lose_no_object() {
    let folder = Folder::new();
    folder.run("export -o all.csv --region 1900,-4400,400,400");
    folder.run("export -o a --for godot --region 1900,-4400,400,400 --size 8 --tiles 2 --edges apart");
    let ids = |names: &[&str]| {
        let mut ids: Vec<String> =
            names.iter().flat_map(|name| rows_of(&folder, name)).map(|row| row[0].clone()).collect();
        ids.sort();
        ids
    };
    let tiles = ["a_objects_x0_y0.csv", "a_objects_x1_y0.csv", "a_objects_x0_y1.csv", "a_objects_x1_y1.csv"];
    assert!(ids(&["all.csv"]).len() > 100 && ids(&["all.csv"]) == ids(&tiles));

    let again = folder.command("export -o a --for godot --size 7 --tiles 2 --objects none").output().unwrap();
    assert!(String::from_utf8_lossy(&again.stderr).contains("a_objects_x0_y0.csv\" is left from an earlier export"));
}

fn the_control_map_holds_the_two_heaviest_weights() {
    let folder = Folder::new();
    folder.run("export -o a --for terrain3d --size 256 --objects none");
    let paint = Cpu::new().fill(&World::default(), &Grid::island(256, 256).unwrap(), Layer::Paint);
    for (bits, weights) in exr_bits(&folder, "a_control.exr").into_iter().zip(paint.bytes().chunks(4)) {
        let [base, overlay] = [27, 22].map(|shift| u32::from(weights[(bits >> shift & 31) as usize]));
        let mut sorted = weights.to_vec();
        sorted.sort();
        assert_eq!([overlay, base], [sorted[2], sorted[3]].map(u32::from));
        assert_eq!((bits >> 14 & 255, bits & 0x3fff), (255 * overlay / (base + overlay), 0));
    }
    let colours = Picture::decode(&folder.read("a_color.png"));
    // The corner is deep sea, whose floor is not blue.
    assert!(colours.width == 256 && colours.bytes[2] <= colours.bytes[1] && colours.bytes[3] == 128);
}

fn paint_is_blended_and_comes_as_single_weights() {
    let folder = Folder::new();
    folder.run("export -o a --for unity --size 65 --objects none");
    let paint = Cpu::new().fill(&World::default(), &Grid::island(64, 64).unwrap(), Layer::Paint);
    assert!(Picture::decode(&folder.read("a_splat.png")).bytes == paint.bytes());
    folder.run("export -o rock.png --layer Rock --size 64");
    folder.run(&format!("export -o again.png {}", folder.read_json("rock.png.json")["flags"].as_str().unwrap()));
    assert!(paint.bytes()[1..].iter().step_by(4).eq(&Picture::decode(&folder.read("again.png")).bytes));
}

fn a_height_range_has_finer_steps_and_is_the_same_in_every_tile() {
    let (folder, world) = (Folder::new(), World::default());
    let grid = Grid::new(world.region(-1400.0, -4900.0, 16.0, 16.0).unwrap(), 65, 65).unwrap();
    let middle = world.metres(world.height(grid.position(32, 32))).round();
    let flags = "--region -1400,-4900,16,16 --spacing 0.25";
    folder.run(&format!("export -o a.r16 {flags} --tiles 2 --height-range {},{}", middle - 20.0, middle + 30.0));
    for (column, row) in [(0, 0), (1, 1)] {
        let name = format!("a_x{column}_y{row}.r16");
        let (metadata, tile) = (folder.read_json(&format!("{name}.json")), grid.tile(2, column, row).unwrap());
        let [sea, step] = ["sea_level_u16", "metres_per_u16"].map(|key| metadata[key].as_f64().unwrap());
        for (index, value) in (0..).zip(folder.read_u16(&name)) {
            let exact = world.metres(world.height(tile.position(index % 33, index / 33)));
            assert!(((f64::from(value) - sea) * step - exact).abs() < 0.0004);
        }
        folder.run(&format!("export -o b.r16 {}", metadata["flags"].as_str().unwrap()));
        assert!(folder.read(&name) == folder.read(&name.replacen('a', "b", 1)));
    }
    let output = folder.command(&format!("export -o c.r16 {flags} --height-range 3000,3001")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("4225 heights lie outside"));
    assert!(folder.read_u16("c.r16").iter().all(|value| *value == 0));
    folder.run("export -o sea.r16 --layer water --size 2 --height-range 20,90");
    assert_eq!(folder.read_u16("sea.r16"), [1; 4]);
}
