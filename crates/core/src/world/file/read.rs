//! Reads a world file, or the world out of an export's metadata.

use std::ops::RangeInclusive;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::write::{Metres, steps};
use crate::{
    input::{code::Code, error::InputError, json::Json, names::by_name, params::Params},
    world::{
        definition::Definition,
        edit::{Edit, Waypoint},
        units::{HEIGHT_STEPS_PER_STEP, Height, Position},
    },
};

/// The version of a world file's keys.
pub(super) const VERSION: u32 = 1;
/// The latest version of an export's metadata.
pub const METADATA_VERSION: u32 = 3;

/// The keys that say what a file is. They are read first, since a newer file may have others that are not known.
#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    format_version: Option<&'a RawValue>,
    layer: Option<&'a RawValue>,
    flags: Option<&'a RawValue>,
    world: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "format_version")]
    _version: IgnoredAny,
    #[serde(borrow)]
    code: &'a RawValue,
    edits: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only the world is read, and the other keys are listed so that a mistyped one is refused")]
struct Metadata<'a> {
    format_version: IgnoredAny,
    #[serde(borrow)]
    code: &'a RawValue,
    edits: Option<&'a RawValue>,
    seed: Option<IgnoredAny>,
    layer: Option<IgnoredAny>,
    size: Option<IgnoredAny>,
    region_m: Option<IgnoredAny>,
    spacing_m: Option<IgnoredAny>,
    sea_level_u16: Option<IgnoredAny>,
    metres_per_u16: Option<IgnoredAny>,
    first_row: Option<IgnoredAny>,
    engine: Option<IgnoredAny>,
    level: Option<IgnoredAny>,
    tile: Option<IgnoredAny>,
    flags: Option<IgnoredAny>,
}

/// The key that says which of the next three an edit is.
#[derive(Deserialize)]
struct Tag<'a> {
    #[serde(borrow)]
    kind: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Raise<'a> {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(borrow)]
    at: &'a RawValue,
    radius: &'a RawValue,
    by: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Flatten<'a> {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(borrow)]
    at: &'a RawValue,
    radius: &'a RawValue,
    height: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Path<'a> {
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(borrow)]
    points: &'a RawValue,
    width: &'a RawValue,
}

/// Reads the numbers of one edit.
struct Reader {
    metres_per_step: f64,
    /// The edit's place in the list, from 1.
    number: usize,
}

impl Reader {
    fn fault(&self, json: Json<'_>, problem: impl std::fmt::Display) -> InputError {
        json.fault(format_args!("in edit {}, {problem}", self.number))
    }

    /// A number of metres, as steps that are `unit` metres long.
    fn measure(&self, json: Json<'_>, name: &str, unit: f64, range: RangeInclusive<f64>) -> Result<f64, InputError> {
        let metres =
            json.number().ok_or_else(|| self.fault(json, format_args!("{name} must be a number of metres")))?;
        Some(steps(metres, unit)).filter(|steps| range.contains(steps)).ok_or_else(|| {
            let [least, most] = [range.start(), range.end()].map(|steps| Metres::of(*steps, unit).0);
            self.fault(json, format_args!("{name} must be from {least} to {most} m"))
        })
    }

    fn length(&self, json: Json<'_>, name: &str, range: RangeInclusive<u32>) -> Result<u32, InputError> {
        Ok(self.measure(json, name, self.metres_per_step, (*range.start()).into()..=(*range.end()).into())? as u32)
    }

    fn signed(&self, json: Json<'_>, name: &str, unit: f64, range: RangeInclusive<i32>) -> Result<i32, InputError> {
        Ok(self.measure(json, name, unit, (*range.start()).into()..=(*range.end()).into())? as i32)
    }

    fn height(&self, json: Json<'_>, name: &str, range: RangeInclusive<i32>) -> Result<Height, InputError> {
        self.signed(json, name, self.metres_per_step / f64::from(HEIGHT_STEPS_PER_STEP), range).map(Height)
    }

    fn position(&self, x: Json<'_>, y: Json<'_>) -> Result<Position, InputError> {
        let read = |json, name| self.signed(json, name, self.metres_per_step, Edit::PLACES);
        Ok(Position { x: read(x, "x")?, y: read(y, "y")? })
    }

    fn at(&self, json: Json<'_>) -> Result<Position, InputError> {
        match json.list().as_deref() {
            Some(&[x, y]) => self.position(x, y),
            _ => Err(self.fault(json, "at must be [x, y], in metres east and south")),
        }
    }

    fn waypoint(&self, json: Json<'_>) -> Result<Waypoint, InputError> {
        match json.list().as_deref() {
            Some(&[x, y]) => Ok(self.position(x, y)?.into()),
            Some(&[x, y, z]) => {
                Ok(Waypoint { at: self.position(x, y)?, height: Some(self.height(z, "z", Edit::HEIGHTS)?) })
            }
            _ => Err(self.fault(json, "a point must be [x, y], or [x, y, z] with the path's height")),
        }
    }

    fn points(&self, json: Json<'_>) -> Result<Vec<Waypoint>, InputError> {
        let points: Vec<Waypoint> =
            json.list().unwrap_or_default().into_iter().map(|point| self.waypoint(point)).collect::<Result<_, _>>()?;
        if points.iter().all(|point| point.at == points[0].at) {
            return Err(self.fault(json, "points must be a list of at least two different places"));
        }
        Ok(points)
    }

    fn edit(&self, json: Json<'_>) -> Result<Edit, InputError> {
        let what = &format!("edit {}", self.number);
        let kind = json.part(json.fields::<Tag>(what)?.kind);
        let name = kind.string().ok_or_else(|| self.fault(kind, "kind must be \"raise\", \"flatten\" or \"path\""))?;
        let name = by_name("kind", &name, ["raise", "flatten", "path"].into_iter(), |name| name);
        let at = |raw| self.at(json.part(raw));
        let radius = |raw| self.length(json.part(raw), "radius", Edit::RADII);
        Ok(match name.map_err(|error| self.fault(kind, error))? {
            "raise" => {
                let edit: Raise = json.fields(what)?;
                let (at, radius) = (at(edit.at)?, radius(edit.radius)?);
                Edit::Raise { at, radius, by: self.height(json.part(edit.by), "by", Edit::CHANGES)? }
            }
            "flatten" => {
                let edit: Flatten = json.fields(what)?;
                let (at, radius) = (at(edit.at)?, radius(edit.radius)?);
                Edit::Flatten { at, radius, height: self.height(json.part(edit.height), "height", Edit::HEIGHTS)? }
            }
            _path => {
                let edit: Path = json.fields(what)?;
                let points = self.points(json.part(edit.points))?;
                Edit::Path { points, width: self.length(json.part(edit.width), "width", Edit::WIDTHS)? }
            }
        })
    }
}

pub(super) fn edits(json: Json<'_>, params: Params) -> Result<Vec<Edit>, InputError> {
    let list = json.list().ok_or_else(|| json.fault("edits must be a list"))?;
    if let Some(first_too_many) = list.get(Edit::MAX_COUNT) {
        return Err(first_too_many.fault(format_args!(
            "{}, and this file has {}",
            InputError::TooManyEdits,
            list.len()
        )));
    }
    let metres_per_step = params.metres_per_step();
    let edits = (1..).zip(list).map(|(number, json)| Reader { metres_per_step, number }.edit(json));
    let edits = edits.collect::<Result<Vec<_>, _>>()?;
    Edit::check_all(&edits).map_err(|error| json.fault(error))?;
    Ok(edits)
}

fn newer(json: Json<'_>) -> InputError {
    let (line, column) = json.place();
    InputError::NewerWorldFile { line, column }
}

fn check_version(json: Json<'_>, latest: u32) -> Result<(), InputError> {
    match json.number().filter(|version| *version >= 1.0 && version.fract() == 0.0) {
        Some(version) if version > latest.into() => Err(newer(json)),
        Some(_) => Ok(()),
        None => Err(json.fault(format_args!("format_version must be the number {latest}"))),
    }
}

fn code(json: Json<'_>) -> Result<Code, InputError> {
    match json.string().map(|text| text.parse()) {
        Some(Ok(code)) => Ok(code),
        Some(Err(InputError::NewerCode)) => Err(newer(json)),
        Some(Err(error)) => Err(json.fault(error)),
        None => Err(json.fault("code must be a share code in quotes, which `isoterra info` prints")),
    }
}

/// The name that a tile's metadata gives in place of its edits.
pub(super) fn name_of_world_file(text: &str) -> Option<String> {
    let json = Json::of(text).ok()?;
    let header: Header = json.fields("").ok()?;
    check_version(json.part(header.format_version?), METADATA_VERSION).ok()?;
    json.part(header.world.filter(|_| header.flags.is_some())?).string()
}

pub(super) fn file(text: &str) -> Result<Definition, InputError> {
    const WHAT: &str = "a world file";
    let json = Json::of(text)?;
    let header: Header = json.fields(WHAT)?;
    let is_metadata = header.layer.is_some() && header.flags.is_some();
    let version = header.format_version.map(|raw| json.part(raw));
    version.map(|it| check_version(it, if is_metadata { METADATA_VERSION } else { VERSION })).transpose()?;
    if let Some(name) = header.world.filter(|_| is_metadata).map(|raw| json.part(raw)) {
        let quoted = name.string().unwrap_or_default();
        return Err(name.fault(format_args!("this tile's edits are in {quoted:?}, beside it: open that file")));
    }
    let (raw_code, raw_edits) = if is_metadata {
        json.fields::<Metadata>("an export's metadata").map(|it| (it.code, it.edits))?
    } else {
        json.fields::<File>(WHAT).map(|it| (it.code, it.edits))?
    };
    if version.is_none() {
        return Err(json.fault("format_version must be a number"));
    }
    let code = code(json.part(raw_code))?;
    let edits = raw_edits.map(|raw| edits(json.part(raw), code.params)).transpose()?;
    Ok(Definition::of_checked(code, edits.unwrap_or_default().into()))
}
