//! How an export's files reach the disk: whole, together, and in the right place.

use std::{fs, process::Stdio, thread::sleep, time::Duration};

use crate::support::{Folder, Need::Linux, refusal, succeed};

crate::tests![
    an_export_outlives_its_terminal_and_its_reader: [Linux],
    a_full_disk_leaves_the_old_file: [Linux],
    a_signal_leaves_the_old_file: [Linux],
    exports_to_one_path_take_turns: [Linux],
    a_dangling_link_is_written_through: [Linux],
    every_path_is_checked_before_any_work,
    a_closed_standard_error_changes_no_outcome,
];

fn an_export_outlives_its_terminal_and_its_reader() {
    let folder = Folder::new();
    let mut command = folder.program("nohup", "");
    command.arg(env!("CARGO_BIN_EXE_isoterra")).args("export -o t.r16 --size 2049 --tiles 8 --backend cpu".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    std::io::Read::read_exact(&mut child.stdout.take().unwrap(), &mut [0]).unwrap();
    succeed(folder.program("sh", "-c").arg(format!("kill -HUP {}", child.id())));
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.names().len(), 128);
}

fn a_full_disk_leaves_the_old_file() {
    for name in ["a.r16", "a.png", "a.exr", "a.tif", "a.glb", "a.tmj"] {
        let folder = Folder::new();
        fs::write(folder.path(name), "old").unwrap();
        // A limit on file size fails a write as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" export -o {name} --size 400 --backend cpu");
        let message = refusal(folder.program("sh", "-c").arg(script).arg(env!("CARGO_BIN_EXE_isoterra")), 1);
        assert!(message.contains("was not written"), "{message}");
        assert_eq!((folder.read(name), folder.names()), (b"old".to_vec(), vec![name.to_owned()]));
    }
}

fn a_signal_leaves_the_old_file() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::new();
        fs::write(folder.path("a.r16"), "old").unwrap();
        // A shell's background job inherits an ignored SIGINT.
        let mut command = folder.program("env", "--default-signal");
        command.arg(env!("CARGO_BIN_EXE_isoterra")).args("export -o a.r16 --size 40000 --backend cpu".split(' '));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let is_writing =
            |name: &String| name.ends_with(".partial") && folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
        while !folder.names().iter().any(is_writing) {
            assert!(child.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(20));
        }
        succeed(folder.program("sh", "-c").arg(format!("kill -{signal} {}", child.id())));
        assert!(!child.wait().unwrap().success());
        assert_eq!(folder.read("a.r16"), b"old");
        assert!(signal == "KILL" || folder.names() == ["a.r16"], "{:?}", folder.names());
    }
}

fn exports_to_one_path_take_turns() {
    let folder = Folder::new();
    // Holding the folder's lock makes both exports arrive at their renames together.
    let lock = fs::File::open(folder.path("")).unwrap();
    lock.lock().unwrap();
    let start = |seed| {
        folder.command(&format!("export -o a.r16 --size 65 --seed {seed}")).stdout(Stdio::null()).spawn().unwrap()
    };
    let mut exports = [1, 2].map(start);
    let are_written = || {
        folder.names().iter().filter(|name| folder.path(name).metadata().is_ok_and(|file| file.len() > 0)).count() == 4
    };
    while !are_written() {
        assert!(exports.iter_mut().all(|export| export.try_wait().unwrap().is_none()), "an export did not wait");
        sleep(Duration::from_millis(10));
    }
    lock.unlock().unwrap();
    assert!(exports.iter_mut().all(|export| export.wait().unwrap().success()));
    folder.run(&format!("export -o b.r16 {}", folder.read_json("a.r16.json")["flags"].as_str().unwrap()));
    assert!(folder.read("a.r16") == folder.read("b.r16"));
}

fn a_dangling_link_is_written_through() {
    let folder = Folder::new();
    succeed(
        folder.program("sh", "-c").arg("mkdir in out && ln -s ../out/next.r16 in/a.r16 && ln -s end.r16 out/next.r16"),
    );
    folder.run("export -o in/a.r16 --size 9");
    assert!(folder.path("in/a.r16").is_symlink() && folder.path("out/next.r16").is_symlink());
    assert_eq!(folder.read("out/end.r16").len(), 2 * 9 * 9);
}

fn every_path_is_checked_before_any_work() {
    for (line, blocked) in [
        ("export -o a.r16 --size 9", "a.r16.json"),
        ("export -o a.r16 --size 9 --tiles 2", "a_x1_y1.r16"),
        ("export -o a --for unreal --size 253 --tiles 2", "a_snow_x1_y1.png"),
    ] {
        let folder = Folder::new();
        fs::create_dir(folder.path(blocked)).unwrap();
        // With no adapter, opening the backend would be another error.
        let message = refusal(crate::support::without_gpu(&mut folder.command(&format!("{line} --backend gpu"))), 2);
        assert!(message.contains(blocked), "{message}");
        assert_eq!(folder.names(), [blocked]);
    }
}

fn a_closed_standard_error_changes_no_outcome() {
    let folder = Folder::new();
    for (line, code) in [("export -o a.r16 --size 64 --tiles 2 --seed 1,234", 0), ("info --land 150", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(folder.command(line).stderr(writer).output().unwrap().status.code(), Some(code), "{line}");
    }
    assert_eq!(folder.names().len(), 8);
}
