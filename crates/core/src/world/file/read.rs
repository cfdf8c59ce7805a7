//! Reads a world file, or the world out of an export's metadata.

use std::ops::RangeInclusive;

use super::write::{self, steps};
use crate::{
    input::{
        code::Code,
        error::InputError,
        json::{Json, Object},
        names::by_name,
    },
    world::{
        edit::{Edit, Waypoint},
        units::{HEIGHT_STEPS_PER_STEP, Height, Position},
    },
};

/// The version of a world file's keys.
pub(super) const VERSION: u32 = 1;
/// The latest version of an export's metadata, which is the first that can hold edits.
pub const METADATA_VERSION: u32 = 2;

const KEYS: [&str; 3] = ["format_version", "code", "edits"];
/// What an export's metadata has beside those.
const METADATA_KEYS: [&str; 12] = [
    "seed",
    "layer",
    "size",
    "region_m",
    "spacing_m",
    "sea_level_u16",
    "metres_per_u16",
    "first_row",
    "engine",
    "level",
    "tile",
    "flags",
];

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
            let [least, most] = [range.start(), range.end()].map(|steps| write::metres(*steps, unit));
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
        const KINDS: [&[&str]; 3] = [
            &["raise", "kind", "at", "radius", "by"],
            &["flatten", "kind", "at", "radius", "height"],
            &["path", "kind", "points", "width"],
        ];
        let what = format!("edit {}", self.number);
        let object = json.object().ok_or_else(|| json.fault(format_args!("{what} must be an object")))?;
        let kind = object.require(&what, "kind")?;
        let name = kind.string().ok_or_else(|| self.fault(kind, "kind must be \"raise\", \"flatten\" or \"path\""))?;
        let row = by_name("kind", &name, KINDS.into_iter(), |row| row[0]).map_err(|error| self.fault(kind, error))?;
        let what = format!("{what}, a {},", row[0]);
        object.allow_only(&what, &row[1..])?;
        let get = |name| object.require(&what, name);
        let radius = || self.length(get("radius")?, "radius", Edit::RADII);
        Ok(match row[0] {
            "raise" => Edit::Raise {
                at: self.at(get("at")?)?,
                radius: radius()?,
                by: self.height(get("by")?, "by", Edit::CHANGES)?,
            },
            "flatten" => Edit::Flatten {
                at: self.at(get("at")?)?,
                radius: radius()?,
                height: self.height(get("height")?, "height", Edit::HEIGHTS)?,
            },
            _ => Edit::Path {
                points: self.points(get("points")?)?,
                width: self.length(get("width")?, "width", Edit::WIDTHS)?,
            },
        })
    }
}

pub(super) fn edits(json: Json<'_>, code: Code) -> Result<Vec<Edit>, InputError> {
    let list = json.list().ok_or_else(|| json.fault("edits must be a list"))?;
    if let Some(first_too_many) = list.get(Edit::MAX_COUNT) {
        return Err(first_too_many.fault(format_args!(
            "{}, and this file has {}",
            InputError::TooManyEdits,
            list.len()
        )));
    }
    let metres_per_step = code.params.metres_per_step();
    let edits = (1..).zip(list).map(|(number, json)| Reader { metres_per_step, number }.edit(json));
    let edits = edits.collect::<Result<Vec<_>, _>>()?;
    Edit::check_all(&edits).map_err(|error| json.fault(error))?;
    Ok(edits)
}

fn newer(json: Json<'_>) -> InputError {
    let (line, column) = json.place();
    InputError::NewerWorldFile { line, column }
}

/// Checks the version first, since a newer file may have keys that this release does not know.
fn check_keys(object: &Object<'_>, what: &str, latest: u32, known: &[&str]) -> Result<(), InputError> {
    if let Some(json) = object.get("format_version") {
        match json.number().filter(|version| *version >= 1.0 && version.fract() == 0.0) {
            Some(version) if version > latest.into() => return Err(newer(json)),
            Some(_) => {}
            None => return Err(json.fault(format_args!("format_version must be the number {latest}"))),
        }
    }
    object.allow_only(what, known)?;
    object.require(what, "format_version").map(drop)
}

pub(super) fn file(text: &str) -> Result<(Code, Vec<Edit>), InputError> {
    const WHAT: &str = "a world file";
    let json = Json::of(text)?;
    let object =
        json.object().ok_or_else(|| json.fault("a world file is an object with format_version, code and edits"))?;
    if object.get("layer").is_some() && object.get("flags").is_some() {
        check_keys(&object, "an export's metadata", METADATA_VERSION, &[&KEYS[..], &METADATA_KEYS].concat())?;
    } else {
        check_keys(&object, WHAT, VERSION, &KEYS)?;
    }
    let json = object.require(WHAT, "code")?;
    let code = match json.string().map(|text| text.parse::<Code>()) {
        Some(Ok(code)) => code,
        Some(Err(InputError::NewerCode)) => return Err(newer(json)),
        Some(Err(error)) => return Err(json.fault(error)),
        None => return Err(json.fault("code must be a share code in quotes, which `isoterra info` prints")),
    };
    Ok((code, object.get("edits").map_or(Ok(Vec::new()), |json| edits(json, code))?))
}
