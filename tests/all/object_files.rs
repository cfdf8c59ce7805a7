//! Objects as CSV and GeoJSON.

use std::io;

use isoterra::{
    Backend, Region, World,
    export::{ExportError, ObjectFormat, write_objects},
};
use serde_json::json;

use crate::support::{Folder, Need::Program, refusal, succeed};

crate::tests![
    both_formats_hold_the_objects_of_the_region,
    gdal_reads_the_points: [Program("ogrinfo")],
    objects_are_written_as_they_are_worked_out,
    a_file_that_cannot_hold_objects_is_refused,
];

const WOOD: &str = "--region 1900,-4400,300,200 --backend cpu";

fn both_formats_hold_the_objects_of_the_region() {
    let (folder, world) = (Folder::new(), World::default());
    let objects: Vec<_> = world.objects(world.region(1900.0, -4400.0, 300.0, 200.0).unwrap()).collect();
    folder.run(&format!("export -o a.CSV {WOOD}"));
    folder.run(&format!("export -o a.geojson --layer Objects {WOOD}"));
    let (text, collection) = (String::from_utf8(folder.read("a.CSV")).unwrap(), folder.read_json("a.geojson"));
    let (rows, features) = (text.lines().collect::<Vec<_>>(), collection["features"].as_array().unwrap());
    assert!(objects.len() > 500 && rows.len() == objects.len() + 1 && features.len() == objects.len());
    assert_eq!(rows[0], "id,kind,class,x,y,z,yaw,size");
    for ((object, row), feature) in objects.iter().zip(&rows[1..]).zip(features) {
        let ((x, y), z, size) =
            (world.position_metres(object.position), world.metres(object.height), world.size_metres(object));
        let (kind, class) = (object.kind.name(), object.kind.class().name());
        let cells: Vec<&str> = row.split(',').collect();
        assert_eq!(cells[..3], [&object.id.to_string(), kind, class]);
        assert!(
            cells[3..].iter().map(|cell| cell.parse::<f64>().unwrap()).eq([x, y, z, object.yaw.into(), size]),
            "{row}"
        );
        assert_eq!(
            feature["properties"],
            json!({ "id": object.id, "kind": kind, "class": class, "yaw": object.yaw, "size": size })
        );
        let coordinates =
            feature["geometry"]["coordinates"].as_array().unwrap().iter().map(|part| part.as_f64().unwrap());
        assert!(coordinates.zip([x, -y, z]).all(|(found, expected)| (found - expected).abs() < 1e-9), "{feature}");
    }
    folder.run("export -o sea.geojson --layer objects --region 8000,8000,50,50 --backend cpu");
    assert_eq!(folder.read_json("sea.geojson")["features"], json!([]));
}

fn gdal_reads_the_points() {
    let folder = Folder::new();
    folder.run(&format!("export -o a.geojson --layer objects {WOOD}"));
    let summary = succeed(&mut folder.program("ogrinfo", "-so -al a.geojson"));
    assert!(summary.contains("3D Point") && summary.contains("id: Integer64"), "{summary}");
}

/// All of an endless world is far more than memory holds, so this ends only if rows are written on the way.
fn objects_are_written_as_they_are_worked_out() {
    let world = World::new(isoterra::Seed(20_261_002), isoterra::Preset::Endless);
    let corner = isoterra::Position { x: -isoterra::Position::LIMIT, y: 2_040_000_000 };
    for format in [ObjectFormat::Csv, ObjectFormat::GeoJson] {
        let objects = Backend::Reference.objects(&world, Region { corner, width: u32::MAX, height: u32::MAX });
        let mut out = io::Cursor::new(Vec::new());
        assert!(matches!(write_objects(objects, format, &mut out, |done| done < 2), Err(ExportError::Cancelled)));
        assert!(out.position() > 50_000);
    }
}

fn a_file_that_cannot_hold_objects_is_refused() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("-o a.png --layer objects", ".csv or .geojson"),
        ("-o a.csv --layer forest", "it holds: objects"),
        ("-o a.csv --layer rivers", ".geojson"),
        ("-o a.csv --size 65", "leave out --size"),
        ("-o a.csv --region 0,0,0,5", "greater than zero"),
    ] {
        let message = refusal(&mut folder.command(&format!("export {flags}")), 2);
        assert!(message.contains(cause) && folder.names().is_empty(), "{flags}: {message}");
    }
}
