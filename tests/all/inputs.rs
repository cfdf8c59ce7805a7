//! Seeds, dates, zones, parameters and share codes as people type them.

use isoterra::{Code, Day, InputError, Param, Preset, Seed, Stream, Zone, hash_text, hash2};

use crate::support::random_params;

crate::tests![
    seeds_are_tidied_before_they_are_read,
    bad_seeds_name_their_cause,
    streams_do_not_disturb_each_other,
    one_day_has_many_spellings,
    days_roll_over_at_local_midnight,
    parameters_take_their_usual_spellings,
    codes_round_trip,
    stored_codes_open,
    any_one_slip_in_a_code_is_refused,
    a_code_from_a_newer_generator_says_so,
];

fn seeds_are_tidied_before_they_are_read() {
    for (text, seed) in [
        ("0042", 42),
        (" 42\n", 42),
        ("+42", 42),
        ("４２", 42),
        ("000000000000000000000000", 0),
        ("4294967295", u32::MAX),
        ("-1", u32::MAX),
        ("-2147483648", 1 << 31),
        ("  FooBar ", 3214735720),
        ("I\u{302}LE", 2538964902),
        ("\u{110b}\u{1169}늘의\u{a0}지도", 2442367525),
        ("🏝", 472790738),
        ("-", hash_text("-")),
        ("1.5", hash_text("1.5")),
    ] {
        assert_eq!(text.parse(), Ok(Seed(seed)), "{text:?}");
    }
    assert!("가".repeat(1024).parse::<Seed>().is_ok());
}

fn bad_seeds_name_their_cause() {
    for (text, error) in [
        (" \u{3000}", InputError::EmptySeed),
        ("4294967296", InputError::SeedOutOfRange),
        ("-2147483649", InputError::SeedOutOfRange),
        (&"9".repeat(100), InputError::SeedOutOfRange),
        (&"a".repeat(1025), InputError::SeedTooLong),
        ("ISO-thing", InputError::SeedIsCode),
    ] {
        assert_eq!(text.parse::<Seed>(), Err(error));
    }
}

fn streams_do_not_disturb_each_other() {
    assert_eq!(Seed(1234).stream(2), Stream::from_state(hash2(1234, 2, 0)));
    assert_ne!(Seed(0).stream(0).next_u32(), Seed(0).stream(1).next_u32());
    let mut dice = Seed(0).stream(0);
    let mut counts = [0; 6];
    (0..6000).for_each(|_| counts[dice.below(6) as usize] += 1);
    assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}

fn one_day_has_many_spellings() {
    for text in
        ["2026-10-02", "2026/10/2", "2026.10.02", "20261002", " 2026. 10. 2. ", "2026년 10월 2일", "２０２６-１０-０２"]
    {
        assert_eq!(text.parse::<Day>().map(Day::seed), Ok(Seed(1652370116)), "{text}");
    }
    assert_eq!("2028-02-29".parse::<Day>().map(Day::seed), Ok(Seed(3785314352)));
    for text in ["2026-02-30", "2026-02-29", "2026-13-01", "2026-10", "today", "", "2026-10-999", "가나다ab"] {
        assert!(matches!(text.parse::<Day>(), Err(InputError::Date { .. })), "{text}");
    }
    for text in ["02/10/2026", "26-10-02"] {
        assert!(matches!(text.parse::<Day>(), Err(InputError::AmbiguousDate { .. })), "{text}");
    }
}

fn days_roll_over_at_local_midnight() {
    // The instant that each day starts. São Paulo's clocks skipped that midnight, and Samoa skipped a day.
    for (zone, start, before, after) in [
        (" asia/seoul ", 1_790_953_200, "2026-10-02", "2026-10-03"),
        ("utc", 1_790_985_600, "2026-10-02", "2026-10-03"),
        ("America/Sao Paulo", 1_541_300_400, "2018-11-03", "2018-11-04"),
        ("Pacific/Apia", 1_325_239_200, "2011-12-29", "2011-12-31"),
    ] {
        let zone: Zone = zone.parse().unwrap();
        assert_eq!([start - 1, start].map(|instant| zone.day_at(instant).unwrap().to_string()), [before, after]);
        assert_eq!([start - 1, start - 80_000].map(|instant| zone.next_rollover(instant)), [Ok(start), Ok(start)]);
        assert!(zone.next_rollover(start).unwrap() >= start + 23 * 3600);
    }
    assert!("Mars/Olympus".parse::<Zone>().is_err());
    assert_eq!(Zone::default().next_rollover(i64::MAX), Err(InputError::Instant));
}

fn parameters_take_their_usual_spellings() {
    for text in ["45", " 45 ", "45%", "45 %", "45.0"] {
        assert_eq!(Param::Land.parse_value(text), Ok(45));
    }
    assert_eq!((Param::Extent.parse_value("1000 m"), Param::Shape.parse_value("Endless")), (Ok(1000), Ok(2)));
    assert_eq!(" ALPINE".parse(), Ok(Preset::Alpine));
    for text in ["150", "0", "-5", "0.45", "", "lots"] {
        assert!(Param::Land.parse_value(text).unwrap_err().to_string().contains("1 to 99"), "{text}");
    }
}

fn random_codes(count: usize) -> impl Iterator<Item = Code> {
    let mut random = Stream::from_state(21);
    let presets = Preset::all().flat_map(|preset| [0, 1234, u32::MAX].map(|seed| Code::new(Seed(seed), preset)));
    presets.chain(
        (0..count).map(move |_| Code::new(Seed(random.next_u32() >> random.below(32)), random_params(&mut random))),
    )
}

fn codes_round_trip() {
    for code in random_codes(5000) {
        let text = code.to_string();
        assert!(text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'), "{text}");
        assert_eq!(text.parse(), Ok(code));
        assert_eq!(Code::from_seed_or_code(&format!(" {}\n", text.to_uppercase()), Preset::Classic), Ok(code));
    }
}

fn stored_codes_open() {
    assert_eq!("iso-1-2kx667pw".parse(), Ok(Code::new(Seed(1234), Preset::Island)));
}

fn any_one_slip_in_a_code_is_refused() {
    for code in random_codes(40) {
        let text = code.to_string().into_bytes();
        for index in 0..text.len() {
            let edited = |edit: &dyn Fn(&mut Vec<u8>)| {
                let mut slip = text.clone();
                edit(&mut slip);
                slip
            };
            let wrong = (b'!'..=b'~').map(|byte| edited(&|slip| slip[index] = byte.to_ascii_lowercase()));
            let others = [
                edited(&|slip| _ = slip.remove(index)),
                edited(&|slip| slip.swap(index, index.saturating_sub(1))),
                text[..index].to_vec(),
            ];
            for slip in wrong.chain(others).filter(|slip| *slip != text) {
                let slip = String::from_utf8(slip).unwrap();
                assert!(slip.parse::<Code>().is_err(), "{slip} passed for {code}");
            }
        }
    }
}

fn a_code_from_a_newer_generator_says_so() {
    let error = Code::default().to_string().replace("iso-1-", "iso-2-").parse::<Code>().unwrap_err();
    assert!(error.to_string().contains("newer generator"));
}
