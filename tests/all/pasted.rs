//! Seeds, share codes and links as they arrive from chat programs and word processors.
//! `tests/release/worlds.json` holds the text that must still be hashed.

use isoterra::{Code, Day, InputError, Param, Preset, Seed};

use crate::support::{Folder, refusal};

crate::tests![
    a_wrapped_code_gives_its_world,
    a_number_survives_invisible_characters_and_a_real_minus_sign,
    a_link_gives_its_world_or_names_its_fault,
    the_program_says_when_a_number_was_read_as_text,
];

fn read(text: &str) -> Result<Code, InputError> {
    Code::from_seed_or_code(text, Preset::Classic)
}

fn a_wrapped_code_gives_its_world() {
    let alpine = Code::new(Seed(1234), Preset::Alpine);
    let wrappers = [
        "@",
        "\"@\"",
        "'@'",
        "“@”",
        "„@“",
        "«\u{a0}@\u{a0}»",
        "`@`",
        "```@```",
        "(@)",
        "[@]",
        "<@>",
        "「@」",
        "**@**",
        "code: @",
        "Code:@",
        "share code: \"@\".",
        "code=@",
        "Seed: @",
        "@.",
        "@。",
        "@,",
        "\u{feff}@",
        "@\u{200b}",
    ];
    for code in ["iso-1-5kx6z7pw", "ISO\u{2013}1\u{2014}5KX6Z7PW", "iso\u{2011}1\u{2011}5kx6\u{200b}z7pw"] {
        for text in wrappers.map(|wrapper| wrapper.replace('@', code)) {
            assert_eq!(
                (read(&text), text.parse(), text.parse::<Seed>()),
                (Ok(alpine), Ok(alpine), Err(InputError::SeedIsCode)),
                "{text:?}"
            );
        }
    }
    assert_eq!(read("\"iso-1-5kx6z7pv\""), Err(InputError::MistypedCode));
    assert_eq!(read("`iso-2-5kx6z7pw`"), Err(InputError::NewerCode));
}

fn a_number_survives_invisible_characters_and_a_real_minus_sign() {
    for (text, seed) in
        [("\u{feff}1234", 1234), ("12\u{200b}34\u{200b} ", 1234), ("\u{200e}42", 42), ("\u{2212}5", -5_i32 as u32)]
    {
        assert_eq!(text.parse(), Ok(Seed(seed)), "{text:?}");
    }
}

fn a_link_gives_its_world_or_names_its_fault() {
    let seven = Code::new(Seed(7), Preset::Alpine.params().with(Param::Land, 45).unwrap());
    let long_name = "가".repeat(1000);
    for (text, expected) in [
        ("http://127.0.0.1:8080/?seed=0007&preset=alpine&land=45&view=map&compare=8#top", Ok(seven)),
        ("<https://example.com/a/?Seed=7&land=45&preset=alpine>.", Ok(seven)),
        ("example.com/?code=iso-1-5kx6z7pw", Ok(Code::new(Seed(1234), Preset::Alpine))),
        ("Link: **localhost:8080?seed=7&land=45&preset=alpine**!", Ok(seven)),
        ("https://example.com/?land=45&preset=alpine&seed=7.", Ok(seven)),
        ("https://example.com/?seed=pirate,", Code::from_seed_or_code("pirate", Preset::Island)),
        ("(https://example.com/?seed=the+end.).", Code::from_seed_or_code("the end.", Preset::Island)),
        ("?seed=treasure+island", Code::from_seed_or_code("Treasure Island", Preset::Island)),
        (&format!("?seed={}", "%EA%B0%80".repeat(1000)), Code::from_seed_or_code(&long_name, Preset::Island)),
        (
            "https://example.com/?daily=2026-10-02&tz=Asia%2FSeoul",
            Ok(Code::new("2026-10-02".parse::<Day>().unwrap().seed(), Preset::Island)),
        ),
        ("https://example.com/?daily", Err(InputError::UndatedLink)),
        ("https://example.com/?seed=1&code=iso-1-5kx6z7pw", Err(InputError::TwoSeeds)),
        (&"?seed=".repeat(5000), Err(InputError::LinkInLink)),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
    for text in ["https://shop.example/?land=5", "https://shop.example/?daily=deals", "and/or?seed", "what?seed=1"] {
        assert_eq!(text.parse(), Ok(Seed(isoterra::hash_text(text))), "{text}");
    }
}

fn the_program_says_when_a_number_was_read_as_text() {
    let folder = Folder::new();
    let said = |seed: &str| {
        String::from_utf8(folder.command("sample 0 0").args(["--seed", seed]).output().unwrap().stderr).unwrap()
    };
    for seed in ["1,234", "#1234", "0x4d2", "1234.0", "1 234", "\"1234\"", "1e3"] {
        assert!(said(seed).contains("was read as text"), "{seed}");
    }
    for seed in ["1234", "atoll", "area 51", "2026-10-02", "face"] {
        assert_eq!(said(seed), "", "{seed}");
    }
    for seed in ["try this iso-1-2kx667pw", "look:ISO-1-2KX667PW!", "see https://example.com/?seed=7 now"] {
        assert!(said(seed).contains("to open that world, give only"), "{seed}");
    }
    assert_eq!(said("the iso-8859-1 and iso-1-hello standards"), "");
    std::fs::write(folder.path("sketch.png"), "").unwrap();
    assert!(said("sketch.png").contains("not as a file") && said("other.png").is_empty());
    assert!(said("https://example.com/?seed=7&mountians=80").contains("\"mountains\""));
    assert_eq!(said("https://example.com/?seed=7&utm_source=x&ref=y&lang=en&fbclid=1"), "");
    assert!(refusal(&mut folder.command("info --code 1234"), 2).contains("use --seed"));
    assert_eq!(folder.json("info --seed https://example.com/?daily=20261002")["day"], "2026-10-02");
}
