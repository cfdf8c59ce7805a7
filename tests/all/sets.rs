//! A level or a set of tiles: it appears whole or not at all, and replaces only what an export wrote.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
    thread::sleep,
    time::{Duration, SystemTime},
};

use isoterra::{Edit, Height, Position, World};

use crate::support::{
    Folder,
    Need::{self, Linux, Program},
    refusal, repository, succeed,
};

const FAULTY_DISK: [Need; 2] = [Linux, Program("cc")];

crate::tests![
    an_interrupted_set_leaves_every_old_tile: [Linux],
    two_writers_leave_the_tiles_of_one: FAULTY_DISK,
    a_failed_rename_is_undone_and_a_brief_one_is_waited_for: FAULTY_DISK,
    a_share_without_sync_or_locks_takes_exports_and_saves_in_turn: FAULTY_DISK,
    fewer_tiles_clear_away_the_rest_but_not_another_shards,
    a_file_that_no_export_wrote_is_not_replaced,
    an_edited_file_and_another_levels_are_neither_replaced_nor_removed,
    tiles_share_one_copy_of_many_edits,
];

fn contents(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    folder.names().into_iter().map(|name| (name.clone(), folder.read(&name))).collect()
}

fn on_faulty_disk<'a>(command: &'a mut Command, settings: &[(&str, &str)]) -> &'a mut Command {
    static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
        let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faulty_disk.so");
        let flags = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-ldl", "-o"];
        succeed(Command::new("cc").arg(repository("tests/faulty_disk.c")).args(flags).arg(&library));
        library
    });
    command.env("LD_PRELOAD", &*LIBRARY).envs(settings.iter().copied())
}

fn an_interrupted_set_leaves_every_old_tile() {
    let folder = Folder::new();
    folder.run("export -o t.r16 --size 65 --tiles 8 --seed 1");
    let old = contents(&folder);
    let mut command = folder.program("env", "--default-signal");
    command.arg(env!("CARGO_BIN_EXE_isoterra")).args("export -o t.r16 --size 20001 --tiles 8 --backend cpu".split(' '));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // Two tiles are done by then.
    while folder.names().len() < old.len() + 5 && folder.read("t_x1_y0.r16") == old["t_x1_y0.r16"] {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    succeed(folder.program("sh", "-c").arg(format!("kill -INT {}", child.id())));
    assert!(!child.wait().unwrap().success());
    assert!(contents(&folder) == old);
}

fn two_writers_leave_the_tiles_of_one() {
    for settings in [&[][..], &[("NO_LOCKS", "1")]] {
        let folder = Folder::new();
        let start = |seed| {
            let mut command = folder.command(&format!("export -o t.r16 --size 257 --tiles 8 --seed {seed}"));
            on_faulty_disk(&mut command, settings).stdout(Stdio::null()).spawn().unwrap()
        };
        assert!([1, 2].map(start).iter_mut().all(|export| export.wait().unwrap().success()));
        let metadata = folder.names().into_iter().filter(|name| name.ends_with(".json"));
        let seeds: Vec<_> = metadata.map(|name| folder.read_json(&name)["seed"].clone()).collect();
        assert!(folder.names().len() == 128 && seeds.iter().all(|seed| *seed == seeds[0]), "{seeds:?}");
    }
}

fn a_failed_rename_is_undone_and_a_brief_one_is_waited_for() {
    let (folder, level) = (Folder::new(), "export -o a --for unity --size 33 --region 0,0,64,64");
    folder.run(&format!("{level} --seed 1 --objects none"));
    let old = contents(&folder);
    let message = refusal(on_faulty_disk(&mut folder.command(level), &[("BUSY_FILE", "a_rivers.json")]), 1);
    assert!(message.contains("a_rivers.json") && message.contains("open in another program"), "{message}");
    assert!(contents(&folder) == old, "{:?}", folder.names());

    succeed(on_faulty_disk(&mut folder.command(level), &[("BUSY_FILE", "a_rivers.json"), ("BUSY_TIMES", "3")]));
    assert!(folder.read_json("a.raw.json")["seed"] == 1234 && folder.names().len() == old.len() + 1);
}

fn a_share_without_sync_or_locks_takes_exports_and_saves_in_turn() {
    let (folder, share) = (Folder::new(), [("NO_SYNC", "1"), ("NO_LOCKS", "1")]);
    for _ in 0..2 {
        succeed(on_faulty_disk(&mut folder.command("export -o a.r16 --size 9"), &share));
    }
    assert_eq!(folder.names(), ["a.r16", "a.r16.json"]);

    // Another program's turn.
    fs::write(folder.path(".isoterra.lock"), "").unwrap();
    let mut command = folder.command("life new a.isolife --land 2");
    let mut child = on_faulty_disk(&mut command, &share).stdout(Stdio::null()).spawn().unwrap();
    while !folder.names().iter().any(|name| name.ends_with(".partial")) {
        assert!(child.try_wait().unwrap().is_none(), "the save did not wait");
        sleep(Duration::from_millis(10));
    }
    sleep(Duration::from_millis(100));
    assert!(!folder.path("a.isolife").exists());
    fs::remove_file(folder.path(".isoterra.lock")).unwrap();
    assert!(child.wait().unwrap().success() && folder.path("a.isolife").exists());
}

fn fewer_tiles_clear_away_the_rest_but_not_another_shards() {
    let folder = Folder::new();
    let notes = |line: &str| String::from_utf8(folder.command(line).output().unwrap().stderr).unwrap();
    // None of these is of the set.
    folder.run("export -o t.r16 --size 9");
    folder.run("export -o t.png --size 9 --tiles 1");
    fs::write(folder.path("t_x9_y9.r16"), "mine").unwrap();
    let others = folder.names().len();

    folder.run("export -o t.r16 --size 65 --tiles 4");
    assert!(notes("export -o t.r16 --size 65 --tiles 2").contains("removed, with 23 more files"));
    assert_eq!(folder.names().len(), others + 8);
    assert!(notes("export -o t.r16 --size 65 --tiles 2 --seed 2 --shard 1/2").contains("2 tiles of other shards"));
    assert!(!notes("export -o t.r16 --size 65 --tiles 2 --seed 2 --shard 2/2").contains("other shards"));
    assert!(notes("export -o t.r16 --size 9").contains("in tiles, is left"));
    assert_eq!(folder.names().len(), others + 8);
}

fn a_file_that_no_export_wrote_is_not_replaced() {
    let level = "export -o a --for unreal --size 127 --region 0,0,64,64";
    for (earlier, own) in [
        (None, "a_water.png"),
        (None, "a.png.json"),
        (Some("export -o a.png --size 9".into()), "a_water.png"),
        (Some(format!("{level} --objects none")), "a_objects.csv"),
    ] {
        let folder = Folder::new();
        earlier.map(|line: String| folder.run(&line));
        fs::write(folder.path(own), "mine").unwrap();
        let old = contents(&folder);
        assert!(refusal(&mut folder.command(level), 2).contains(own));
        assert!(contents(&folder) == old);
        folder.run(&format!("{level} --overwrite"));
        folder.run(level);
    }
    let folder = Folder::new();
    fs::write(folder.path("a.png.json"), r#"{ "format_version": 99 }"#).unwrap();
    assert!(refusal(&mut folder.command(&format!("{level} --overwrite")), 2).contains("newer release"));
}

fn tiles_share_one_copy_of_many_edits() {
    let folder = Folder::new();
    let hills =
        (0..500).map(|index| Edit::Raise { at: Position { x: 999 * index, y: 0 }, radius: 9999, by: Height(4096) });
    let world = World::default().with_edits(hills).unwrap();
    fs::write(folder.path("w.json"), world.to_file().to_string()).unwrap();
    folder.run("export -o t.r16 --size 65 --tiles 4 --world w.json");
    let bytes: usize = contents(&folder).iter().filter(|file| file.0.starts_with('t')).map(|file| file.1.len()).sum();
    assert!(bytes < 2 * folder.read("w.json").len(), "{bytes}");

    let metadata = folder.read_json("t_x2_y1.r16.json");
    assert_eq!(folder.json("info --world t_x2_y1.r16.json")["id"], world.id().to_string());
    folder.run(&format!("export -o again.r16 {}", metadata["flags"].as_str().unwrap()));
    assert!(folder.read("again_x2_y1.r16") == folder.read("t_x2_y1.r16"));
    let refusal = World::from_file(&metadata.to_string()).unwrap_err().to_string();
    assert!(refusal.contains(metadata["world"].as_str().unwrap()), "{refusal}");

    folder.run("export -o t.r16 --size 65 --tiles 4");
    assert!(!folder.path(metadata["world"].as_str().unwrap()).exists());
}

fn an_edited_file_and_another_levels_are_neither_replaced_nor_removed() {
    let (folder, level) = (Folder::new(), "export -o a --region 0,0,64,64 --for unreal --size 127");
    folder.run(level);
    let old = contents(&folder);
    let message = refusal(&mut folder.command("export -o a --region 0,0,64,64 --for unity --size 33"), 2);
    assert!(message.contains("a_objects.csv") && contents(&folder) == old, "{message}");

    let painted = fs::File::options().write(true).open(folder.path("a_rock.png")).unwrap();
    painted.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(refusal(&mut folder.command(level), 2).contains("a_rock.png"));
    folder.run("export -o a_water.png --layer map --size 9");
    folder.run("export -o a.png --size 9");
    assert_eq!(folder.names(), ["a.png", "a.png.json", "a_rock.png", "a_water.png", "a_water.png.json"]);
}
