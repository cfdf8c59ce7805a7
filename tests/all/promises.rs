//! What docs/compatibility.md promises beyond the digests that `verify` holds. No value here may change.

use isoterra::{Code, Cpu, Normal, Param, Position, Preset, Seed, Slope, World};

crate::tests![stored_codes_give_their_worlds_at_each_end_of_each_parameter, spawn_points_slopes_and_normals_stay];

/// Seed 7 in the default preset with one parameter changed: its code and its digest.
const ENDS: [(Param, u32, &str, &str); 28] = [
    (Param::Land, 1, "iso-1-29233z3j", "a5ece9dc437f016a"),
    (Param::Land, 99, "iso-1-292m8z7kz", "21934b1669aaa97d"),
    (Param::Mountains, 0, "iso-1-29323zas", "2d9ea732b8f5da62"),
    (Param::Mountains, 100, "iso-1-293n8zffz", "ed06f936c4cddc02"),
    (Param::Hills, 0, "iso-1-29423zms", "31ca40a2519e9aae"),
    (Param::Hills, 100, "iso-1-294n8zqfz", "c45e2a3bc5637565"),
    (Param::Erosion, 0, "iso-1-29523zus", "b81231463bb6018c"),
    (Param::Erosion, 100, "iso-1-295n8zzfz", "f1c8a9e16e0e9e7b"),
    (Param::Roughness, 0, "iso-1-29623y7s", "adccd804b659fcd2"),
    (Param::Roughness, 100, "iso-1-296n8y2fz", "5e8213820071019b"),
    (Param::Cliffs, 0, "iso-1-29723yes", "26138eff144c2b8e"),
    (Param::Cliffs, 100, "iso-1-297n8ybfz", "8d6cee7802f5ad38"),
    (Param::Breakup, 0, "iso-1-29823yrs", "05491d8724ee7c23"),
    (Param::Breakup, 100, "iso-1-298n8ykfz", "9b52f2fbe9cfb186"),
    (Param::Moisture, 0, "iso-1-29923yys", "9dbc0cae3cf0a430"),
    (Param::Moisture, 100, "iso-1-299n8yvfz", "3b4e5fb2b63af595"),
    (Param::Temperature, 0, "iso-1-29a23xbs", "9ce8eb14861a3be9"),
    (Param::Temperature, 100, "iso-1-29an8xefz", "afc1c95022275650"),
    (Param::Octaves, 1, "iso-1-29b33x2j", "ecbb6756add02e6c"),
    (Param::Octaves, 10, "iso-1-29zs3s", "407ab62d14ea34a1"),
    (Param::Shape, 0, "iso-1-29zs3s", "407ab62d14ea34a1"),
    (Param::Shape, 2, "iso-1-29c43xvc", "20e547657f490156"),
    (Param::Extent, 16, "iso-1-29di3xqa2", "407ab62d14ea34a1"),
    (Param::Extent, 1000000, "iso-1-29dinknhyrkk", "407ab62d14ea34a1"),
    (Param::Rivers, 0, "iso-1-29zs3s", "407ab62d14ea34a1"),
    (Param::Rivers, 100, "iso-1-29en8wafz", "692e4eb3c264893e"),
    (Param::Age, 0, "iso-1-29zs3s", "407ab62d14ea34a1"),
    (Param::Age, 100, "iso-1-29fn8w3fz", "dd43af5eb05b4eeb"),
];

fn stored_codes_give_their_worlds_at_each_end_of_each_parameter() {
    for (param, value, code, digest) in ENDS {
        let world = World::from_code(code).unwrap();
        assert_eq!(world.code(), Code::new(Seed(7), Preset::Island.params().with(param, value).unwrap()));
        assert_eq!(world.code().to_string(), code);
        assert_eq!(Cpu::new().digest(&world).to_string(), digest, "{param:?} at {value}");
    }
    assert!(Param::all().all(|param| ENDS.iter().any(|end| end.0 == param)), "a parameter is not pinned");
}

type Spawn = (Preset, &'static str, [i32; 2], [i32; 2], [i32; 3]);

/// Seed 1234 in each preset: its code, its spawn point, and the slope and normal there.
const SPAWNS: [Spawn; 6] = [
    (Preset::Island, "iso-1-2kx667pw", [-182784, -631168], [-261, -164], [1066040, 16729892, 669849]),
    (Preset::Classic, "iso-1-3kx6f7pw", [480768, 309376], [207, 785], [-831693, 16457072, -3154004]),
    (Preset::Archipelago, "iso-1-4kx6q7pw", [296320, 655872], [-482, 421], [1950606, 16576100, -1703745]),
    (Preset::Alpine, "iso-1-5kx6z7pw", [-375552, -535168], [804, 47], [-3231312, 16462008, -188895]),
    (Preset::Endless, "iso-1-6kx627pp", [608256, 864640], [801, 598], [-3187353, 16298872, -2379572]),
    (Preset::Wild, "iso-1-2kx6ek5fk54e73", [-182784, -631168], [-261, -164], [1066040, 16729892, 669849]),
];

fn spawn_points_slopes_and_normals_stay() {
    for (preset, code, [x, y], slope, [east, up, south]) in SPAWNS {
        let (world, at) = (World::from_code(code).unwrap(), Position { x, y });
        assert_eq!(Code::new(Seed(1234), preset).to_string(), code);
        assert_eq!(world.spawn(), Some(at), "{preset}");
        assert_eq!(world.slope(at), Slope { east: slope[0], south: slope[1] }, "{preset}");
        assert_eq!(world.normal(at), Normal { east, up, south }, "{preset}");
    }
    assert!(Preset::all().eq(SPAWNS.map(|row| row.0)), "a preset is not pinned");
}
