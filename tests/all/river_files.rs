//! Rivers and lakes through the program: GeoJSON, samples, the benchmark, and what it says when a world has none.

use isoterra::{Biome, Position};
use serde_json::Value;

use crate::support::{Folder, Need::Program, refusal, succeed, wild};

crate::tests![
    geojson_holds_every_river_and_lake_as_gdal_reads_it: [Program("ogrinfo")],
    a_geotiff_has_the_water_in_metres_and_no_data_on_dry_ground: [Program("gdallocationinfo")],
    sample_gives_the_water,
    the_benchmark_checks_what_it_times,
    a_world_without_rivers_says_so,
    rivers_are_refused_where_a_grid_is_needed,
];

fn of_kind<'a>(collection: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    collection["features"].as_array().unwrap().iter().filter(move |feature| feature["properties"]["kind"] == kind)
}

fn points(line: &Value) -> Vec<Vec<f64>> {
    serde_json::from_value(line.clone()).unwrap()
}

fn geojson_holds_every_river_and_lake_as_gdal_reads_it() {
    let (folder, world) = (Folder::new(), wild());
    let rivers = world.rivers();
    folder.run("export -o all.GeoJSON --preset wild");
    let (all, mut lines) = (folder.read_json("all.GeoJSON"), Vec::<Vec<Vec<f64>>>::new());
    for reach in of_kind(&all, "river") {
        let (number, points) =
            (reach["properties"]["river"].as_u64().unwrap(), points(&reach["geometry"]["coordinates"]));
        assert_eq!(reach["properties"]["ends_in"], rivers[number as usize].mouth.name());
        match lines.get_mut(number as usize) {
            Some(line) => {
                assert_eq!(line.pop().as_ref(), points.first(), "reaches share their ends");
                line.extend(points);
            }
            None => lines.push(points),
        }
    }
    let on_the_plane = |at: Position, level: f64| vec![f64::from(at.x) / 128.0, f64::from(-at.y) / 128.0, level];
    assert_eq!(lines.len(), rivers.len());
    for (line, river) in lines.iter().zip(&rivers) {
        let expected = river.points.iter().map(|point| on_the_plane(point.position, world.metres(point.level)));
        assert!(line.iter().flatten().zip(expected.flatten()).all(|(a, b)| (a - b).abs() < 1e-9));
        assert_eq!(line.len(), river.points.len());
    }

    assert!(of_kind(&all, "lake").count() > 5);
    for lake in of_kind(&all, "lake") {
        for (index, ring) in lake["geometry"]["coordinates"].as_array().unwrap().iter().map(points).enumerate() {
            let area: f64 = ring.windows(2).map(|pair| pair[0][0] * pair[1][1] - pair[1][0] * pair[0][1]).sum();
            assert!(
                ring.first() == ring.last() && (area > 0.0) == (index == 0),
                "ring {index} of {}",
                lake["properties"]
            );
        }
    }
    let ask = |query: &str| {
        let mut command = folder.program("ogrinfo", "-q -dialect sqlite all.GeoJSON -sql");
        succeed(command.arg(format!(r#"SELECT COUNT(*) AS found FROM "all" WHERE {query}"#)))
    };
    assert!(ask("ST_IsValid(geometry) <> 1").contains("found (Integer) = 0"));
    let inflow =
        rivers.iter().filter_map(|river| river.points.last()).find(|end| world.biome(end.position) == Biome::Lake);
    let (east, south) = world.position_metres(inflow.unwrap().position);
    assert!(ask(&format!("kind = 'lake' AND ST_Contains(geometry, MakePoint({east}, {}))", -south)).contains("= 1"));

    folder.run("export -o part.geojson --layer rivers --preset wild --region 0,0,2000,2000");
    let [part, all] = [folder.read_json("part.geojson"), all].map(|file| file["features"].as_array().unwrap().clone());
    assert!((1..all.len() / 4).contains(&part.len()) && part.iter().all(|feature| all.contains(feature)));
}

fn a_geotiff_has_the_water_in_metres_and_no_data_on_dry_ground() {
    let (folder, world) = (Folder::new(), wild());
    folder.run("export -o a.tif --layer water --preset wild --size 9");
    let at = |column: u32, row: u32| {
        succeed(&mut folder.program("gdallocationinfo", &format!("-valonly a.tif {column} {row}")))
    };
    let lake = world.metres(world.water(Position::default()).unwrap());
    assert!((at(4, 4).trim().parse::<f64>().unwrap() - lake).abs() <= 1.0 / 32.0);
    assert_eq!([at(0, 0).trim(), at(6, 4).trim()], ["0", "nan"]);
    assert!(succeed(&mut folder.program("gdalinfo", "a.tif")).contains("NoData Value=nan"));
}

fn sample_gives_the_water() {
    let (folder, world) = (Folder::new(), wild());
    let point = world.rivers()[0].points[40];
    let (east, south) = world.position_metres(point.position);
    let found = folder.json(&format!("sample {east} {south} --preset wild"));
    let level = world.metres(world.water(point.position).unwrap());
    assert!((found["water_m"].as_f64().unwrap() - level).abs() < 1e-9 && found["height_m"].as_f64().unwrap() < level);
    assert_eq!(found["biome"], world.biome(point.position).name());
    assert_eq!(
        (&folder.json("sample 8000 8000")["water_m"], &folder.json("sample 0 0")["water_m"]),
        (&0.0.into(), &Value::Null)
    );
}

fn the_benchmark_checks_what_it_times() {
    let folder = Folder::new();
    let digest =
        |flags: &str| folder.json(&format!("bench --workload flow --size 65 {flags}"))["results"][0]["digest"].clone();
    // docs/generator.md gives this one to ports.
    assert_eq!([digest("--backend cpu"), digest("--backend reference")], ["8349b271d6c37e53"; 2]);
    assert_ne!(digest("--backend cpu"), digest("--backend cpu --seed 7"));
    assert!(refusal(&mut folder.command("bench --workload flow --size 4098"), 2).contains("4,097"));
    assert!(refusal(&mut folder.command("bench --workload prepare"), 2).contains("--preset wild"));
}

fn a_world_without_rivers_says_so() {
    let folder = Folder::new();
    for (line, cause) in [
        ("export -o a.geojson", "try --preset wild"),
        ("export -o a.png --layer flow --size 9", "try --preset wild"),
        ("export -o a.geojson --preset endless", "endless"),
        ("info --preset endless --rivers 50", "an endless world has no rivers"),
    ] {
        let output = folder.command(line).output().unwrap();
        let note = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && note.contains(cause) && note.lines().count() == 1, "{line}: {note}");
    }
    assert_eq!(folder.read_json("a.geojson")["features"], Value::Array(Vec::new()));
}

fn rivers_are_refused_where_a_grid_is_needed() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("-o a.png --layer rivers", ".geojson"),
        ("-o a.geojson --layer height", "it holds: rivers"),
        ("-o a.geojson --size 513", "leave out --size"),
        ("-o a.geojson --rivers 101", "0 to 100"),
    ] {
        assert!(refusal(&mut folder.command(&format!("export --preset wild {flags}")), 2).contains(cause), "{flags}");
    }
    assert!(folder.names().is_empty());
}
