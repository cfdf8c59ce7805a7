//! Stored settings, read and edited.

use isoterra_core::input::request::{Name, NamedWorld};
use isoterra_render::Quality;

use crate::{
    Code, Day, Param, Preset, Seed, hash_text,
    viewer::settings::{Settings, SettingsChange, SettingsError},
};

const RELEASED: &str = include_str!("../../../tests/release/settings.json");

fn edited(stored: &str, edit: SettingsChange) -> Settings {
    Settings::read(Some(&edit.apply_to(Some(stored)).unwrap())).unwrap()
}

#[test]
fn the_released_settings_open_whole_and_an_edit_changes_one_thing() {
    let code = Code::new(Seed(hash_text("atoll")), Preset::Alpine.params().with(Param::Land, 45).unwrap());
    let released = Settings { pinned: Some(code.into()), ..Settings::default() };
    assert_eq!(Settings::read(Some(RELEASED)), Ok(released.clone()));
    assert_eq!(Settings::read(None), Ok(Settings::default()));

    let (quality, zone) = (Some(Quality::High), "Asia/Seoul".parse::<crate::Zone>().unwrap());
    assert_eq!(edited(RELEASED, SettingsChange::Quality(quality)), Settings { quality, ..released.clone() });
    assert_eq!(edited(RELEASED, SettingsChange::Zone(zone.clone())), Settings { zone, ..released.clone() });
    assert_eq!(edited(RELEASED, SettingsChange::Unpin(code)), Settings::default());
    // A window that still believes in an older pin cannot clear this one.
    assert_eq!(edited(RELEASED, SettingsChange::Unpin(Code::default())), released);
    let with_more = RELEASED.replace('{', r#"{"later":[1],"#);
    assert!(SettingsChange::Quality(quality).apply_to(Some(&with_more)).unwrap().contains(r#""later":[1]"#));
}

#[test]
fn the_released_settings_with_a_name_and_a_zone_open_whole_and_are_written_as_they_were() {
    let stored = include_str!("../../../tests/release/settings-named.json");
    let Settings { pinned, quality, zone } = Settings::read(Some(stored)).unwrap();
    assert_eq!(
        (pinned.unwrap().name, quality, zone.name()),
        (Name::Text("Atoll".into()), Some(Quality::High), "Asia/Seoul")
    );
    let written = SettingsChange::Quality(quality).apply_to(Some(stored)).unwrap();
    assert_eq!(written.parse::<serde_json::Value>().unwrap(), stored.parse::<serde_json::Value>().unwrap());
}

#[test]
fn a_pin_keeps_its_name() {
    let day: Day = "2026-10-02".parse().unwrap();
    for (seed, name) in [
        (Seed(hash_text("atoll")), Name::Text("Atoll".into())),
        (day.seed(), Name::Day(day, "Asia/Seoul".parse().unwrap())),
    ] {
        let world = NamedWorld { code: Code::new(seed, Preset::Classic), name };
        let stored = SettingsChange::Pin(world.clone()).apply_to(None).unwrap();
        assert_eq!(Settings::read(Some(&stored)).unwrap().pinned, Some(world.clone()));
        let repinned = stored.replace(&world.code.to_string(), &Code::default().to_string());
        assert_eq!(Settings::read(Some(&repinned)).unwrap().pinned, Some(NamedWorld::default()));
    }
}

#[test]
fn damaged_settings_are_replaced_and_newer_ones_never_are() {
    for text in ["", "[1", &RELEASED.replace("5pit", "5pix")] {
        assert_eq!(Settings::read(Some(text)), Err(SettingsError::Damaged), "{text}");
        assert_eq!(edited(text, SettingsChange::Pin(NamedWorld::default())).pinned, Some(NamedWorld::default()));
    }
    for text in [r#"{"version":2}"#, &RELEASED.replace("iso-1-", "iso-2-")] {
        assert_eq!(Settings::read(Some(text)), Err(SettingsError::Newer));
        assert_eq!(SettingsChange::Pin(NamedWorld::default()).apply_to(Some(text)), Err(SettingsError::Newer));
    }
}
