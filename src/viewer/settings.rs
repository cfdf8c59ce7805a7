//! What the viewer keeps between runs, as versioned JSON.
//!
//! Several windows share one copy, so each change is an [`Edit`] to whatever is stored just then.

use isoterra_core::input::{
    names::by_name,
    request::{Name, NamedWorld},
};
use isoterra_render::Quality;
use serde_json::{Value, json};

use crate::{Code, InputError, Seed, Zone};

/// The name under which a shell stores them.
pub(crate) const SETTINGS: &str = "settings";
/// A key that an older release can do without may be added under the same version.
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// The world that opens when none is named.
    pub pinned: Option<NamedWorld>,
    /// `None` is automatic.
    pub quality: Option<Quality>,
    /// The zone in which today's map was last asked for.
    pub zone: Zone,
}

/// One change to the stored settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    Pin(NamedWorld),
    /// Clears the pin, unless another window has pinned some other world since.
    Unpin(Code),
    Quality(Option<Quality>),
    Zone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error("the stored settings are from a newer version of isoterra, so they are left as they are and not used")]
    Newer,
    #[error("the stored settings are damaged, so they were ignored")]
    Damaged,
}

/// Reads `auto` or a quality's name.
pub(crate) fn parse_quality(text: &str) -> Result<Option<Quality>, InputError> {
    let choices = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
    by_name("quality", text, choices.into_iter(), quality_name)
}

pub(crate) fn quality_name(quality: Option<Quality>) -> &'static str {
    quality.map_or("auto", Quality::name)
}

/// The name that was stored beside a pinned code, if it is still that code's name.
fn pinned_name(stored: &Value, code: Code) -> Option<Name> {
    if let Some(text) = stored["text"].as_str() {
        return (text.parse::<Seed>() == Ok(code.seed)).then(|| Name::Text(text.into()));
    }
    let day: crate::Day = stored["day"].as_str()?.parse().ok()?;
    let zone = stored["zone"].as_str()?.parse().ok()?;
    (day.seed() == code.seed).then_some(Name::Day(day, zone))
}

impl Settings {
    /// Reads what is stored. `None` is nothing stored yet.
    pub fn read(stored: Option<&str>) -> Result<Self, SettingsError> {
        use SettingsError::{Damaged, Newer};
        let Some(text) = stored else { return Ok(Self::default()) };
        let value: Value = serde_json::from_str(text).map_err(|_| Damaged)?;
        match value["version"].as_u64() {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(Newer),
            _ => return Err(Damaged),
        }
        let pinned = match &value["pinned"] {
            Value::Null => None,
            pinned => match pinned.as_str().ok_or(Damaged)?.parse() {
                Ok(code) => {
                    Some(NamedWorld { code, name: pinned_name(&value["pinned_name"], code).unwrap_or_default() })
                }
                Err(InputError::NewerCode) => return Err(Newer),
                Err(_) => return Err(Damaged),
            },
        };
        let quality = parse_quality(value["quality"].as_str().ok_or(Damaged)?).map_err(|_| Damaged)?;
        let zone = value["zone"].as_str().and_then(|name| name.parse().ok()).unwrap_or_default();
        Ok(Self { pinned, quality, zone })
    }
}

impl Edit {
    /// The text to store in place of `stored`. Keys that this release does not know are kept, and
    /// damaged settings are replaced.
    pub fn apply_to(&self, stored: Option<&str>) -> Result<String, SettingsError> {
        let (current, kept) = match Settings::read(stored) {
            Ok(current) => (current, stored.and_then(|text| serde_json::from_str(text).ok())),
            Err(SettingsError::Damaged) => (Settings::default(), None),
            Err(SettingsError::Newer) => return Err(SettingsError::Newer),
        };
        let mut value: Value = kept.unwrap_or_else(|| json!({ "version": VERSION, "pinned": null, "quality": "auto" }));
        match self {
            Self::Pin(NamedWorld { code, name }) => {
                value["pinned"] = code.to_string().into();
                value["pinned_name"] = match name {
                    Name::Number => Value::Null,
                    Name::Text(text) => json!({ "text": text }),
                    Name::Day(day, zone) => json!({ "day": day.to_string(), "zone": zone.name() }),
                };
            }
            Self::Unpin(code) => {
                if current.pinned.is_some_and(|pinned| pinned.code == *code) {
                    value["pinned"] = Value::Null;
                    value["pinned_name"] = Value::Null;
                }
            }
            Self::Quality(quality) => value["quality"] = quality_name(*quality).into(),
            Self::Zone(zone) => value["zone"] = zone.name().into(),
        }
        Ok(value.to_string())
    }
}
