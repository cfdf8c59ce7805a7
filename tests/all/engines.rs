//! `export --for`: each engine's row order, sizes, names and import settings.

use crate::support::{Folder, Picture, refusal};

crate::tests![
    unity_gets_the_south_row_first_and_a_splat_map,
    unreal_gets_a_png_and_one_weight_image_a_layer,
    terrain3d_gets_regions_that_lie_edge_to_edge,
    unreal_gets_tiles_apart_for_one_landscape,
    a_round_spacing_is_kept_at_the_cost_of_a_little_sea,
    terrain3d_is_told_of_its_limits,
    the_steps_reach_a_shipped_game,
    a_size_that_would_be_cropped_names_the_nearest_good_ones,
];

fn unity_gets_the_south_row_first_and_a_splat_map() {
    let folder = Folder::new();
    folder.run("export -o whole.r16 --size 65");
    let said = folder.run("export -o land --for Unity --size 65 --tiles 2 --objects none");
    // Unity's tile 1, 0 is the south-east one.
    let whole = folder.read_u16("whole.r16");
    assert!(whole.chunks(65).skip(32).rev().flat_map(|row| &row[32..]).eq(&folder.read_u16("land_1_0.raw")));
    let splat = Picture::decode(&folder.read("land_splat_1_0.png"));
    assert_eq!((splat.width, splat.height, splat.bytes.len()), (32, 32, 32 * 32 * 4));
    assert!(
        said.contains("Resolution: 33") && said.contains("X 8192, Y 4095.9375, Z 8192") && said.contains("Y -512"),
        "{said}"
    );
}

fn unreal_gets_a_png_and_one_weight_image_a_layer() {
    let folder = Folder::new();
    folder.run("export -o whole.r16 --size 253 --extent 2520");
    let said = folder.run("export -o land.png --for unreal --size 253 --tiles 2 --extent 2520");
    let whole = folder.read_u16("whole.r16");
    assert!(
        whole
            .chunks(253)
            .take(127)
            .flat_map(|row| &row[126..])
            .eq(&Picture::decode(&folder.read("land_x1_y0.png")).grey16())
    );
    let weights = ["grass", "rock", "sand", "snow"]
        .map(|layer| Picture::decode(&folder.read(&format!("land_{layer}_x1_y0.png"))).bytes);
    assert!((0..127 * 127).all(|index| weights.iter().map(|layer| u32::from(layer[index])).sum::<u32>() == 255));
    // 10 m a sample; a span of 630 m; and 32768 lies 3/8 of that above the sea.
    assert!(said.contains("X 1000, Y 1000, Z 123.046875") && said.contains("Location Z 23625"), "{said}");
}

fn terrain3d_gets_regions_that_lie_edge_to_edge() {
    let folder = Folder::new();
    assert!(folder.run("export -o one --for terrain3d --size 256 --objects none").starts_with("one.exr"));
    folder.run("export -o whole.r16 --size 512");
    let said = folder.run("export -o land.r16 --for terrain3d --size 512 --tiles 2 --objects none");
    assert!(
        folder
            .read_u16("whole.r16")
            .chunks(512)
            .skip(256)
            .flat_map(|row| &row[..256])
            .eq(&folder.read_u16("land_x0_y1.r16"))
    );
    assert!(said.contains("R16 Range: -512 to 3583.9375"), "{said}");
}

fn unreal_gets_tiles_apart_for_one_landscape() {
    let folder = Folder::new();
    folder.run("export -o whole.r16 --size 190");
    let said = folder.run("export -o land.r16 --for unreal --size 190 --tiles 2 --edges Apart --objects none");
    assert!(
        folder
            .read_u16("whole.r16")
            .chunks(190)
            .skip(95)
            .flat_map(|row| &row[95..])
            .eq(&folder.read_u16("land_x1_y1.r16"))
    );
    assert!(said.contains("Resolution: 190 x 190") && said.contains("say yes"), "{said}");
    assert!(said.contains("Section Size: 63x63") && said.contains("Number of Components: 3 x 3"), "{said}");
    for tiles in 2..=5 {
        folder.run(&format!(
            "export -o d --for unreal --tiles {tiles} --edges apart --objects none --shard 2/{}",
            tiles * tiles
        ));
        let side = folder.read_json("d_x1_y0.png.json")["tile"]["whole_size"][0].as_u64().unwrap();
        assert!(side.is_multiple_of(tiles) && [63, 127, 255].iter().any(|quads| side % quads == 1), "{side}");
    }
    assert!(
        folder.run("export -o map_v2 --for unreal --size 127 --objects none").contains("Say no to importing a tiled")
    );
    let said = folder.run("export -o land.r16 --for unreal --size 253 --tiles 2 --objects none");
    assert!(said.contains("Resolution: 127 x 127") && said.contains("--edges apart"), "{said}");
}

fn a_round_spacing_is_kept_at_the_cost_of_a_little_sea() {
    for (flags, file, side, corner) in [
        ("--for terrain3d --extent 1024", "a.exr", 256, -512.0),
        ("--for unreal --extent 1024", "a.png", 253, -504.0),
        ("--for unity --extent 1024", "a.raw", 257, -512.0),
        ("--for unity --extent 800", "a.raw", 257, -512.0),
        ("--for unity --region 100,100,200,200", "a.raw", 65, 100.0),
    ] {
        let folder = Folder::new();
        folder.run(&format!("export -o a --spacing 4 --objects none {flags}"));
        let metadata = folder.read_json(&format!("{file}.json"));
        let is_near = |key: &str, expected: f64| (metadata[key][1].as_f64().unwrap() - expected).abs() < 1e-3;
        assert!(
            metadata["size"][0] == side && is_near("spacing_m", 4.0) && is_near("region_m", corner),
            "{flags}: {metadata}"
        );
    }
}

fn the_steps_reach_a_shipped_game() {
    for (engine, side, steps) in [
        ("unity", 33, ["15 of the 16 bits", "Terrain Tools", "TextAssets"]),
        ("godot", 33, ["as a .res", "Keep File", "*.csv"]),
        ("terrain3d", 256, ["Save To Disk", "Keep File", "*.csv"]),
        ("unreal", 127, ["Non-Asset Directories", "Layers", "Location Z"]),
    ] {
        let said = Folder::new().run(&format!("export -o a --for {engine} --size {side} --region 0,0,64,64"));
        assert!(steps.iter().all(|step| said.contains(step)), "{said}");
    }
}

fn terrain3d_is_told_of_its_limits() {
    let folder = Folder::new();
    let said = |flags: &str| folder.run(&format!("export -o a --for terrain3d --objects none {flags}"));
    let plain = said("--size 256");
    assert!(plain.contains("Region Size: 256") && !plain.contains("Warning"), "{plain}");
    assert!(said("--size 256 --extent 50000").contains("Warning: a vertex spacing"));
    let wide = said("--size 8704 --tiles 34 --shard 2/1156");
    assert!(
        wide.contains("Region Size: 1024")
            && wide.contains("whole number of regions")
            && wide.contains("at most 8,192"),
        "{wide}"
    );
}

fn a_size_that_would_be_cropped_names_the_nearest_good_ones() {
    let folder = Folder::new();
    for (flags, advice) in [
        ("-o a --for unity --size 1000", "513 or 1025"),
        ("-o a --for unity --size 8193", "--size 4097, or --tiles 2"),
        ("-o a --for unity --size 1025x513", "square"),
        ("-o a --for unity --size 1025 --tiles 3", "769 or 1537"),
        ("-o a --for unreal --size 1025", "1009 or 2017"),
        ("-o a --for terrain3d --size 1025", "1024 or 1280"),
        ("-o a.png --for unity", ".raw"),
        ("-o a_4033x4033.png --for unreal", "for a tile"),
        ("-o a --for blender", "terrain3d"),
        ("-o a.png --for godot", ".exr"),
        ("-o a --for unity --tiles 2 --edges apart", "--edges shared"),
        ("-o a --for terrain3d --tiles 2 --edges shared", "--edges apart"),
        ("-o a --for unreal --size 2018 --tiles 2 --edges apart", "1954 or 2080"),
        ("-o map_v2 --for unreal --tiles 2 --edges apart", "\"v2\" in that name"),
        ("-o a --for terrain3d --height-range 0,100", ".r16"),
        ("-o a.png --height-range 100,0", "lowest"),
        ("-o a.tif --layer rock", ".png"),
        ("-o a.png --objects all", ".csv"),
        ("-o a.png --size 9 --tiles 5 --edges apart", "1 to 4 tiles"),
    ] {
        let message = refusal(&mut folder.command(&format!("export {flags}")), 2);
        assert!(message.contains(advice), "{flags}: {message}");
    }
    assert!(folder.names().is_empty());
}
