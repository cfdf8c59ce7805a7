//! The .glb: its ground, textures, water and instances.

use std::io::Cursor;

use isoterra::{
    Backend, Cpu, Grid, Layer, Preset, Seed, World,
    export::{Export, ExportError, Format},
};
use serde_json::Value;

use crate::support::{
    Folder,
    Need::{NodeModules, Program},
    Picture, refusal, repository, succeed,
};

crate::tests![
    a_scene_is_valid_gltf_with_the_ground_its_water_and_its_objects: [Program("node"), NodeModules],
    the_normal_texture_holds_what_the_triangles_leave_out,
    a_large_scene_has_no_objects_unasked,
    a_scene_reports_rising_progress_and_can_be_cancelled,
];

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn read(file: &[u8]) -> Self {
        let word = |offset: usize| u32::from_le_bytes(*file[offset..].first_chunk().unwrap()) as usize;
        assert_eq!(word(8), file.len());
        Self { json: serde_json::from_slice(&file[20..][..word(12)]).unwrap(), buffer: file[28 + word(12)..].into() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn named(&self, list: &str, name: &str) -> Option<&Value> {
        self.json[list].as_array()?.iter().find(|item| item["name"] == name)
    }

    fn bytes(&self, owner: &Value) -> &[u8] {
        let view = self.item("bufferViews", &owner["bufferView"]);
        &self.buffer[view["byteOffset"].as_u64().unwrap() as usize..][..view["byteLength"].as_u64().unwrap() as usize]
    }

    fn values<T: bytemuck::Pod>(&self, accessor: &Value) -> Vec<T> {
        bytemuck::pod_collect_to_vec(self.bytes(self.item("accessors", accessor)))
    }

    fn attribute<T: bytemuck::Pod>(&self, mesh: &str, name: &str) -> Vec<T> {
        self.values(&self.named("meshes", mesh).unwrap()["primitives"][0]["attributes"][name])
    }
}

fn a_scene_is_valid_gltf_with_the_ground_its_water_and_its_objects() {
    let (folder, world) = (Folder::new(), World::new(Seed(1234), Preset::Wild));
    let rivers = world.rivers();
    let mouth = world.position_metres(rivers[0].points.last().unwrap().position);
    let (x, y) = (mouth.0.round() - 256.0, mouth.1.round() - 256.0);
    folder.run(&format!("export -o a.glb --preset wild --region {x},{y},512,512 --size 129"));
    let report = succeed(folder.program("node", "").arg(repository("tests/web/validate-gltf.mjs")).arg("a.glb"));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert!(report["issues"]["numErrors"] == 0 && report["issues"]["numWarnings"] == 0, "{report:#}");

    let (glb, region) = (Glb::read(&folder.read("a.glb")), world.region(x, y, 512.0, 512.0).unwrap());
    let mesh = Cpu::new().mesh(&world, &Grid::new(region, 129, 129).unwrap()).unwrap();
    assert_eq!(glb.json["nodes"][0]["translation"], serde_json::json!([x, 0.0, y]));
    assert!(glb.attribute::<[f32; 3]>("ground", "POSITION") == mesh.positions);
    assert!(glb.attribute::<[f32; 3]>("ground", "NORMAL") == mesh.normals);
    assert!(glb.values::<u32>(&glb.json["meshes"][0]["primitives"][0]["indices"]) == mesh.indices);

    assert!(glb.attribute::<[f32; 3]>("sea", "POSITION").iter().all(|corner| corner[1] == 0.0));
    let fresh = glb.attribute::<[f32; 3]>("fresh water", "POSITION");
    let wet = mesh
        .positions
        .iter()
        .zip(&mesh.water)
        .filter_map(|([x, _, z], level)| Some([*x, level.filter(|y| *y > 0.0)?, *z]));
    assert!(wet.clone().count() > 20);
    for corner in wet {
        let covers = |quad: &[[f32; 3]]| {
            quad.contains(&corner)
                || (quad[0][1..] == corner[1..] || quad[5][1..] == corner[1..])
                    && (quad[0][0]..=quad[5][0]).contains(&corner[0])
        };
        assert!(fresh.chunks(6).any(covers), "no water at {corner:?}");
    }

    let ground = isoterra::Ground::new(&world, 4.0).unwrap();
    let objects = Cpu::new().objects(&world, region).unwrap();
    assert!(objects.len() > 100);
    for kind in isoterra::Kind::all() {
        let expected: Vec<_> = objects.iter().filter(|object| object.kind == kind).collect();
        let Some(node) = glb.named("nodes", kind.name()) else {
            assert!(expected.is_empty());
            continue;
        };
        let attributes = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let [feet, scales] = ["TRANSLATION", "SCALE"].map(|name| glb.values::<[f32; 3]>(&attributes[name]));
        assert_eq!(feet.len(), expected.len());
        for ((object, foot), scale) in expected.iter().zip(feet).zip(scales) {
            assert_eq!((x + f64::from(foot[0]), y + f64::from(foot[2])), world.position_metres(object.position));
            assert!((f64::from(foot[1]) - world.metres(ground.height(object.position))).abs() < 0.002);
            assert_eq!(scale, [world.size_metres(object) as f32; 3]);
        }
    }
}

fn scene(world: &World, grid: &Grid, progress: impl FnMut(u32) -> bool) -> Result<Glb, ExportError> {
    let mut file = Cursor::new(Vec::new());
    Export::new(world, grid, Layer::Height, Format::Glb)?.write(&Backend::Cpu(Cpu::new()), &mut file, progress)?;
    Ok(Glb::read(file.get_ref()))
}

fn the_normal_texture_holds_what_the_triangles_leave_out() {
    let world = World::default();
    let region = world.region(-3000.0, -3000.0, 4096.0, 2048.0).unwrap();
    let glb = scene(&world, &Grid::new(region, 33, 17).unwrap(), |_| true).unwrap();
    let texture = Picture::decode(glb.bytes(glb.named("images", "normal").unwrap()));
    let fine = Cpu::new().mesh(&world, &Grid::new(region, 257, 129).unwrap()).unwrap().normals;
    let (normals, tangents) =
        (glb.attribute::<[f32; 3]>("ground", "NORMAL"), glb.attribute::<[f32; 4]>("ground", "TANGENT"));
    for ((n, t), [u, v]) in normals.iter().zip(tangents).zip(glb.attribute::<[f32; 2]>("ground", "TEXCOORD_0")) {
        let (column, row) = ((u * texture.width as f32) as usize, (v * texture.height as f32) as usize);
        // As glTF defines it.
        let b =
            [n[1] * t[2] - n[2] * t[1], n[2] * t[0] - n[0] * t[2], n[0] * t[1] - n[1] * t[0]].map(|part| part * t[3]);
        let [red, green, blue] = texture.rgb(column, row).map(|part| f32::from(part) / 127.5 - 1.0);
        let is_near = |axis: usize| {
            (red * t[axis] + green * b[axis] + blue * n[axis] - fine[row * 257 + column][axis]).abs() < 0.03
        };
        assert!((0..3).all(is_near), "texel {column}, {row}");
    }
}

fn a_large_scene_has_no_objects_unasked() {
    let folder = Folder::new();
    let has_objects = |flags: &str| {
        folder.run(&format!("export -o a.glb --size 9 {flags}"));
        Glb::read(&folder.read("a.glb")).json["extensionsUsed"].is_array()
    };
    assert!(has_objects("--extent 1024") && !has_objects("--extent 1024 --objects none"));
    assert!(!has_objects("--extent 2100") && has_objects("--extent 2100 --objects all"));
    let message = refusal(&mut folder.command("export -o a.glb --extent 100000 --objects all"), 2);
    assert!(message.contains("in parts"), "{message}");
}

fn a_scene_reports_rising_progress_and_can_be_cancelled() {
    let (world, grid, mut told) = (World::default(), Grid::island(17, 17).unwrap(), Vec::new());
    let record = |row| {
        told.push(row);
        true
    };
    scene(&world, &grid, record).unwrap();
    assert!(told.is_sorted() && told[0] == 1 && told[told.len() - 1] <= 17, "{told:?}");
    assert!(matches!(scene(&world, &grid, |row| row < 9), Err(ExportError::Cancelled)));
}
