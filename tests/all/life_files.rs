//! `isoterra life`, and what its saves come through.

use std::{fs, process::Stdio, thread::sleep, time::Instant};

use isoterra::{Life, Stream};
use serde_json::json;

use crate::{
    life::resealed,
    support::{
        Folder, GPU,
        Need::{Linux, Program},
        refusal, repository, sweep,
    },
};

crate::tests![
    a_life_is_started_tended_left_and_reset,
    every_backend_writes_the_same_save: GPU,
    bad_requests_are_refused_and_cost_nothing,
    a_clock_far_ahead_gets_a_question,
    a_damaged_edited_or_newer_save_is_refused_and_left_alone,
    commands_at_the_same_time_lose_no_action,
    a_kill_during_a_save_leaves_the_old_state_or_the_new: [Linux, Program("prlimit")],
    the_benchmark_times_ticks_and_absences,
];

/// A small island, and a place on it with soil.
const ISLAND: &str = "--code iso-1-2c264u2w";
const SOIL: &str = "4352 -1792";
const START: &str = "--now 2027-03-01T08:00:00Z";

fn started() -> Folder {
    let folder = Folder::new();
    folder.run(&format!("life new a {ISLAND} {START}"));
    folder
}

fn a_life_is_started_tended_left_and_reset() {
    let folder = started();
    let fresh = folder.json(&format!("life status a {START}"));
    let keys = ["tick", "generation", "alive", "stage"];
    assert_eq!(keys.map(|key| fresh[key].clone()), [json!(0), json!(1), json!(true), json!("bare")]);
    assert!(folder.run(&format!("life act a ~PLANT 4.352km −1792m {START}")).contains("planted"));

    // The same instant, as people write it.
    fs::copy(folder.path("a"), folder.path("b")).unwrap();
    let away = folder.run("life status a --now 2027-03-02T08:00:00Z");
    assert!(away.contains("in 1 day away, the island became meadow") && away.matches("away,").count() == 1, "{away}");
    let later = folder.json("life status b --now ~2027-03-02~17:00:59.9+09:00");
    assert!(folder.read("a") == folder.read("b"));
    assert_eq!([&later["tick"], &later["lifetime"]["planted"], &later["this_stage"]["planted"]], [1440, 1, 0]);

    assert_eq!(folder.json(&format!("life status a {START}"))["digest"], later["digest"]);
    assert!(folder.read("a") == folder.read("b"));
    assert!(folder.run("life check a").starts_with("ok"));

    // Nothing is planted in the second generation, so it dies, and days pass before the third.
    assert_eq!(folder.json("life reset a --now 2027-03-02T08:00:00Z")["digest"], fresh["digest"]);
    let dead = folder.json("life status a --now 2027-03-20T08:00:00Z");
    assert_eq!([&dead["alive"], &dead["tick"], &dead["generation"]], [&json!(false), &json!(5760), &json!(2)]);
    assert!(
        refusal(&mut folder.command(&format!("life act a water {SOIL} --now 2027-03-21T08:00:00Z")), 2)
            .contains("reset")
    );
    folder.run("life reset a --now 2027-03-25T08:00:00Z");
    let third = folder.json("life status a --now 2027-03-25T08:10:00Z");
    assert_eq!([&third["tick"], &third["generation"], &third["lifetime"]["ticks"]], [10, 3, 10]);
    assert_eq!(folder.names(), ["a", "b"]);
}

fn every_backend_writes_the_same_save() {
    let folder = started();
    folder.run(&format!("life act a plant {SOIL} {START}"));
    let saves = ["cpu", "reference", "gpu"].map(|backend| {
        fs::copy(folder.path("a"), folder.path(backend)).unwrap();
        folder.run(&format!("life status {backend} --now 2027-03-03T08:00:00Z --backend {backend}"));
        folder.read(backend)
    });
    assert!(saves[0] != folder.read("a") && saves.iter().all(|save| *save == saves[0]));
}

fn bad_requests_are_refused_and_cost_nothing() {
    let folder = started();
    let before = folder.read("a");
    for (line, says) in [
        ("life new a".into(), "exists already"),
        ("life new b --preset endless".into(), "endless"),
        ("life status b".into(), "life new"),
        ("life status a --now 2027-03-01".into(), "offset"),
        ("life status a --now 2027-03-01T09:00".into(), "offset"),
        (format!("life act a prune {SOIL} {START}"), "plant, water, fell, douse"),
        (format!("life act a douse {SOIL} {START}"), "no fire"),
        (format!("life act a plant -8000 -8000 {START}"), "no bare soil"),
        (format!("life act a plant 1e12 0 {START}"), "out of range"),
        (format!("life act a plant NaN 0 {START}"), "not a number"),
        ("view --life a --speed 0".into(), "from 1 to"),
        ("view --life a --seed 7".into(), "cannot be used"),
        ("view --speed 60".into(), "--life"),
        ("view --life b".into(), "life new"),
    ] {
        let line: String = line;
        let message = refusal(&mut folder.command(&line), 2);
        assert!(message.contains(says), "{line}: {message}");
    }
    assert!(folder.read("a") == before && folder.names() == ["a"]);
}

fn a_clock_far_ahead_gets_a_question() {
    let folder = started();
    folder.run(&format!("life act a plant {SOIL} {START}"));
    let before = folder.read("a");
    let asked = refusal(folder.command("life status a --now 2028-03-01T08:00:00Z").stdin(Stdio::null()), 2);
    assert!(asked.contains("366 days") && asked.contains("--away"), "{asked}");
    assert!(refusal(&mut folder.command("life status a --now 9999-01-01T00:00:00Z --away live"), 2).contains("limit"));
    assert!(folder.read("a") == before);

    assert_eq!(folder.json("life status a --now 2028-03-01T08:00:00Z --away skip")["tick"], 0);
    assert_eq!(folder.json("life status a --now 2028-03-01T09:00:00Z --away skip")["tick"], 60);
    assert_eq!(folder.json("life status a --now 2028-05-31T09:00:00Z --away LIVE")["tick"], 60 + 91 * 1440);
    folder.run("life check a");
}

fn a_damaged_edited_or_newer_save_is_refused_and_left_alone() {
    let (folder, whole) = (Folder::new(), fs::read(repository("tests/release/life-1.isolife")).unwrap());
    let mut flipped = whole.clone();
    flipped[9000] ^= 1;
    let cases = [
        (flipped, "damaged"),
        (whole[..9000].to_vec(), "damaged"),
        (vec![], "not this kind"),
        (resealed(&whole, 4, 2), "newer"),
    ];
    for (bytes, says) in cases {
        fs::write(folder.path("a"), &bytes).unwrap();
        for (line, code) in [
            ("life status a", 2),
            ("life act a water 0 0", 2),
            ("life reset a", 2),
            ("view --life a", 2),
            ("life check a", 1),
        ] {
            assert!(refusal(&mut folder.command(line), code).contains(says), "{line}");
        }
        refusal(&mut folder.command("life new a"), 2);
        assert!(folder.read("a") == bytes);
    }
    // Another count of seed, with a checksum to match.
    let seed = 6 + usize::from(whole[5]) + 12 + 12;
    fs::write(folder.path("a"), resealed(&whole, seed, 8)).unwrap();
    assert!(refusal(&mut folder.command("life check a"), 1).contains("edited"));
}

fn commands_at_the_same_time_lose_no_action() {
    // Each has soil that none of the others waters.
    let places = ["-2200 -4400", "-2200 4400", "0 -4400", "0 4400", "2200 2200", "4400 -2200", "4400 0", "4400 2200"];
    for _ in 0..sweep(2, 30) {
        let folder = started();
        let start = |place| {
            let mut command = folder.command(&format!("life act a water {place} --now 2027-03-01T20:00:00Z"));
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let children = places.map(start);
        let done =
            children.into_iter().map(|mut child| child.wait().unwrap()).filter(|status| status.success()).count();
        // The budget is six, and each that was told so has its place in the log.
        assert_eq!((done, Life::from_bytes(&folder.read("a")).unwrap().log().len()), (6, 6));
        folder.run("life check a");
    }
}

fn a_kill_during_a_save_leaves_the_old_state_or_the_new() {
    let (folder, act) = (started(), format!("life act a plant {SOIL} --now 2027-03-01T09:00:00Z"));
    let (old, began) = (folder.read("a"), Instant::now());
    folder.run(&act);
    let (duration, new) = (began.elapsed(), folder.read("a"));

    // The system kills a program at the very byte that passes this limit.
    for bytes in [0, 1, 4096, new.len() / 2, new.len() - 1] {
        fs::write(folder.path("a"), &old).unwrap();
        let mut limited = folder.program("prlimit", &format!("--core=0 --fsize={bytes}"));
        let status = limited.arg(env!("CARGO_BIN_EXE_isoterra")).args(act.split(' ')).output().unwrap().status;
        assert!(status.code().is_none() && folder.read("a") == old, "{bytes}: {status}");
    }
    let mut random = Stream::from_state(9);
    for _ in 0..sweep(20, 500) {
        fs::write(folder.path("a"), &old).unwrap();
        let mut child = folder.command(&act).stdout(Stdio::null()).spawn().unwrap();
        sleep(duration * (700 + random.below(400)) / 1000);
        _ = (child.kill(), child.wait());
        assert!([&old, &new].contains(&&folder.read("a")));
    }
    // No kill has left a lock behind.
    fs::write(folder.path("a"), &old).unwrap();
    folder.run(&act);
    assert!(folder.read("a") == new);
}

fn the_benchmark_times_ticks_and_absences() {
    let result = Folder::new().json(&format!("bench --workload life --backend cpu {ISLAND}"))["results"][0].take();
    assert_eq!(
        [&result["workload"], &result["threads"], &result["size"]],
        [&json!("life"), &json!(1), &json!([257, 257])]
    );
    assert_eq!([&result["absences"][0]["days"], &result["absences"][1]["days"]], [4, 40]);
    assert!(result["tick_seconds"].as_f64().unwrap() > 0.0);
}
