//! World files as people write and save them, in the library and in every command.

use std::fs;

use isoterra::{Cpu, Edit, Height, Param, Position, Preset, Seed, Stream, Waypoint, World, WorldFile};

use crate::support::{Folder, Picture, refusal, repository};

crate::tests![
    an_error_quotes_little_of_a_huge_input,
    the_stored_forms_open_as_they_were_written,
    a_file_gives_the_same_world_however_it_was_saved,
    any_edits_are_written_and_read_back_at_any_extent,
    each_fault_is_named_with_its_place,
    every_command_takes_a_world_file,
    an_edited_exports_metadata_makes_it_again,
];

const FILE: &str = include_str!("../release/world-1.json");
const DIGEST: &str = "1dd2af8683aa6c5a";

fn the_stored_forms_open_as_they_were_written() {
    let world = World::from_file(FILE).unwrap();
    assert_eq!(Cpu::new().digest(&world).to_string(), DIGEST);
    let stored = |name: &str| fs::read(repository(&format!("tests/release/{name}"))).unwrap();
    assert_eq!(WorldFile::from_bytes(&stored("edited-2.r16.json")), Ok(world.to_file()));
    assert!(WorldFile::from_bytes(&stored("exports/plain.r16.json")).unwrap().edits().is_empty());

    let folder = Folder::new();
    fs::write(folder.path("edited-2.r16.json"), stored("edited-2.r16.json")).unwrap();
    folder.run(&format!("export -o again.r16 {}", folder.read_json("edited-2.r16.json")["flags"].as_str().unwrap()));
    assert!(folder.read("again.r16") == stored("edited-2.r16"));

    // In version 3 a tile names the file that has its edits.
    for name in ["shared_x0_y0.r16.json", "shared_world_86160d02.json"] {
        fs::write(folder.path(name), stored(&format!("exports/{name}"))).unwrap();
    }
    assert_eq!(folder.json("info --world shared_x0_y0.r16.json")["edits"], 40);
    folder.run(&format!("export -o tile.r16 {}", folder.read_json("shared_x0_y0.r16.json")["flags"].as_str().unwrap()));
    assert!(folder.read("tile_x0_y0.r16") == stored("exports/shared_x0_y0.r16"));
}

fn a_file_gives_the_same_world_however_it_was_saved() {
    let sorted = serde_json::from_str::<serde_json::Value>(FILE).unwrap();
    let spellings = [
        format!("\u{feff}{}", FILE.replace('\n', "\r\n")),
        format!("{sorted:#}"),
        FILE.replace(": 1,", ": 1.0,").replace("80", "80.000").replace("400,", "4e2,").replace("-14e2", "-1400.0"),
        FILE.replace("\"flatten\"", "\" Flatten \"")
            .replace("\"radius\"", "\"Radius\"")
            .replace("iso-1-2kx", "ISO-1-2KX"),
        FILE.replace([' ', '\n'], ""),
    ];
    for text in spellings {
        assert_eq!(WorldFile::from_bytes(text.as_bytes()), FILE.parse(), "{text}");
    }
}

fn any_edits_are_written_and_read_back_at_any_extent() {
    let mut random = Stream::from_state(2);
    for extent in [16, 1000, 16_384, 999_983, 1_000_000] {
        let mut number = |range: i64| ((i64::from(random.next_u32()) % (2 * range) - range) >> random.below(24)) as i32;
        let edits = (0..300).map(|index| {
            let [at, other] = [(); 2].map(|()| Position { x: number(Position::LIMIT.into()), y: number(1 << 21) });
            let (size, height) = (16 + number(200_000).unsigned_abs(), Height(number(1 << 21)));
            match index % 3 {
                0 => Edit::Raise { at, radius: size, by: height },
                1 => Edit::Flatten { at, radius: size, height },
                _ => Edit::Path {
                    points: vec![
                        Waypoint { at, height: Some(height) },
                        Position { y: other.y | 1, ..at }.into(),
                        Position { y: other.y & !1, ..at }.into(),
                    ],
                    width: 40_000 + size,
                },
            }
        });
        let world = World::new(Seed(1), Preset::Island.params().with(Param::Extent, extent).unwrap());
        let file = world.with_edits(edits).unwrap().to_file();
        assert_eq!(file.to_string().parse(), Ok(file));
    }
    let written = FILE.replace("80", "80.3").parse::<WorldFile>().unwrap().to_string();
    assert!(written.contains(r#""at": [-1400, -4900], "radius": 80.3, "height": 30 }"#), "{written}");
}

fn each_fault_is_named_with_its_place() {
    let faults = [
        ("\"radius\": 400", "\"raduis\": 400", "line 3, column 40: in edit 2, unknown field `raduis`, expected one of"),
        ("\"by\"", "\"height\"", "line 3, column 55: in edit 2, unknown field `height`"),
        ("\"edits\"", "\"edit\"", "line 1, column 50: in a world file, unknown field `edit`"),
        (
            "\"raise\"",
            "\"rase\"",
            "line 3, column 13: in edit 2, unknown kind \"rase\": choose from raise, flatten, path",
        ),
        (", \"by\": -25.5", "", "line 3, column 3: in edit 2, missing field `by`"),
        ("-25.5", "-25.5, \"by\": 3", "line 3, column 68: in edit 2, duplicate field `by`"),
        ("-25.5", "\"-25.5\"", "line 3, column 61: in edit 2, by must be a number"),
        ("-25.5", "-25,5", "line 3, column 65: this is not JSON"),
        ("-25.5", "null", "line 3, column 61: in edit 2, by must be a number"),
        (": 400", ": -400", "line 3, column 50: in edit 2, radius must be from 0.1"),
        (": 30", ": 1e9", "line 2, column 70: in edit 1, height must be from -512 to 3583.9"),
        ("[500, 200]", "[500, 200, 7]", "line 3, column 28: in edit 2, at must be [x, y]"),
        (
            ", [-900, -4200], [-700, -4150, 55.25]",
            "",
            "line 4, column 31: in edit 3, points must be a list of at least two",
        ),
        ("7pw", "7pq", "line 1, column 32: the share code is mistyped"),
        ("iso-1-", "iso-2-", "line 1, column 32: the file is from a newer release"),
        (": 1,", ": 3, \"layers\": [],", "line 1, column 21: the file is from a newer release"),
        (": 1,", ": 1.5,", "line 1, column 21: format_version must be a whole number from 1 to 2"),
        ("\"format_version\": 1,", "", "line 1, column 1: in a world file, missing field `format_version`"),
        ("] }\n", "] } }", "this is not JSON: trailing characters"),
    ];
    for (right, wrong, expected) in faults {
        let message = FILE.replacen(right, wrong, 1).parse::<WorldFile>().unwrap_err().to_string();
        assert!(message.contains(expected), "{wrong}: {message}");
    }
    let in_utf16: Vec<u8> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let name = "iso-1-2kx667pw+ecb3d1eabb3e646e";
    assert!(World::from_code(name).unwrap_err().to_string().contains("open its world file"));
    assert!(WorldFile::from_bytes(&in_utf16).unwrap_err().to_string().contains("not UTF-8"));

    // The count is refused before the edits beyond it are read.
    let many = |count: usize| {
        let edits = r#"{"kind":"raise","at":[0,0],"radius":9,"by":1},"#.repeat(count - 1);
        format!(r#"{{"format_version":1,"code":"iso-1-2kx667pw","edits":[{edits}0]}}"#)
    };
    assert!(
        many(10_002)
            .parse::<WorldFile>()
            .unwrap_err()
            .to_string()
            .contains("at most 10,000 edits, and this file has 10002")
    );
    assert!(many(10_000).parse::<WorldFile>().unwrap_err().to_string().contains("edit 10000 must be an object"));
}

fn every_command_takes_a_world_file() {
    let folder = Folder::new();
    fs::write(folder.path("a.json"), FILE).unwrap();
    let (info, plain) = (folder.json("info --world a.json"), folder.json("info"));
    assert_eq!((&info["digest"], &info["edits"], &info["facts"]), (&DIGEST.into(), &3.into(), &plain["facts"]));
    assert!(
        String::from_utf8(folder.command("info --world a.json").output().unwrap().stderr)
            .unwrap()
            .contains("leaves out")
    );
    let sample = folder.json("sample -1440 -4930 --world a.json --moisture 10");
    assert_eq!((&sample["height_m"], &sample["biome"]), (&30.0.into(), &"earth".into()));

    folder.run("export -o a.tmj --size 9 --world a.json");
    let tileset = Picture::decode(&folder.read(folder.read_json("a.tmj")["tilesets"][0]["image"].as_str().unwrap()));
    assert_eq!(tileset.width, 16 * 17);
    folder.run("export -o a.geojson --layer objects --region -1450,-4950,100,100 --world a.json");
    let objects = folder.read_json("a.geojson");
    assert_eq!(
        (&objects["features"], &objects["isoterra"]["edits"][1]["by"]),
        (&serde_json::json!([]), &(-25.5).into())
    );

    // A life holds its edits, and needs the file no more.
    folder.run("life new life --world a.json --now 2027-01-01T00:00:00Z");
    fs::write(folder.path("a.json"), FILE.replace("radius", "raduis")).unwrap();
    assert_eq!(folder.json("life status life --now 2027-01-01T01:00:00Z")["edits"], 3);
    folder.run("life check life");

    for (line, expected) in [
        ("info --world a.json", "\"a.json\", line 2, column 46: in edit 1, unknown field"),
        ("info --world missing.json", "cannot read \"missing.json\""),
        ("info --world a.json --seed 7", "cannot be used with"),
        ("info --seed https://example.com/?seed=7&edits=0123456789abcdef", "ask for its world file"),
    ] {
        let message = refusal(&mut folder.command(line), 2);
        assert!(message.contains(expected), "{message}");
    }
}

fn an_edited_exports_metadata_makes_it_again() {
    let folder = Folder::new();
    fs::write(folder.path("a.json"), FILE).unwrap();
    folder.run("export -o a.r16 --world a.json --extent 9001 --region -1000,-3000,900,900 --size 65 --tiles 2");
    folder.run("export -o plain.r16 --extent 9001 --region -1000,-3000,900,900 --size 65 --tiles 2");
    fs::remove_file(folder.path("a.json")).unwrap();
    let metadata = folder.read_json("a_x0_y0.r16.json");
    assert_eq!(
        (&metadata["format_version"], &folder.read_json("plain_x0_y0.r16.json")["format_version"]),
        (&2.into(), &1.into())
    );
    folder.run(&format!("export -o b.r16 {}", metadata["flags"].as_str().unwrap()));
    assert!(
        folder.read("b_x0_y0.r16") == folder.read("a_x0_y0.r16")
            && folder.read("a_x0_y0.r16") != folder.read("plain_x0_y0.r16")
    );
}

fn an_error_quotes_little_of_a_huge_input() {
    let huge = "é".repeat(4 << 20);
    let code = World::default().code();
    let errors = [
        World::from_file(&format!(r#"{{"format_version": 1, "{huge}": 1}}"#)).unwrap_err(),
        World::from_file(&format!(r#"{{"format_version": 1, "code": "{code}", "edits": [{{"kind": "{huge}"}}]}}"#))
            .unwrap_err(),
        huge.parse::<isoterra::Preset>().unwrap_err(),
        huge.parse::<isoterra::Day>().unwrap_err(),
        huge.parse::<isoterra::Zone>().unwrap_err(),
        isoterra::Param::Land.parse_value(&huge).unwrap_err(),
    ];
    for message in errors.map(|error| error.to_string()) {
        assert!(message.contains("é…é") && message.len() < 1000, "{} bytes", message.len());
    }
}
