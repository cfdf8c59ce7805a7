//! Reads the list of edits in a world file.

use std::ops::RangeInclusive;

use super::write::{Metres, steps};
use crate::{
    input::{error::InputError, excerpt::excerpt, json::Json, names::by_name, params::Params},
    world::{
        edit::{Edit, EditOptions, Waypoint},
        units::{HEIGHT_STEPS_PER_STEP, Height, Position},
    },
};

/// Each kind of edit, and the keys that it can have beside `kind`.
const KINDS: [(&str, &[&str]); 5] = [
    ("raise", &["at", "radius", "by", "edge", "keep", "erode", "once"]),
    ("flatten", &["at", "radius", "outline", "height", "edge", "keep", "erode", "once"]),
    ("path", &["points", "width", "edge", "keep", "erode", "once"]),
    ("road", &["from", "to", "width", "grade", "edge", "keep", "once"]),
    ("dig", &["at", "radius", "by", "once"]),
];

/// A road's limit in percent, unless it has its own.
pub const USUAL_GRADE: u32 = 12;

/// The members of one edit's object, whose keys are all of its kind and not repeated.
struct Members<'a> {
    whole: Json<'a>,
    values: Vec<(String, Json<'a>, Json<'a>)>,
}

impl<'a> Members<'a> {
    fn get(&self, key: &str) -> Option<Json<'a>> {
        self.values.iter().find(|(own, ..)| own == key).map(|(.., value)| *value)
    }
}

/// Reads the numbers of one edit.
struct Reader {
    params: Params,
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
        Ok(self.measure(json, name, self.params.metres_per_step(), (*range.start()).into()..=(*range.end()).into())?
            as u32)
    }

    fn signed(&self, json: Json<'_>, name: &str, unit: f64, range: RangeInclusive<i32>) -> Result<i32, InputError> {
        Ok(self.measure(json, name, unit, (*range.start()).into()..=(*range.end()).into())? as i32)
    }

    fn rise(&self, json: Json<'_>, name: &str, range: RangeInclusive<i32>) -> Result<i32, InputError> {
        self.signed(json, name, self.params.metres_per_step() / f64::from(HEIGHT_STEPS_PER_STEP), range)
    }

    fn height(&self, json: Json<'_>, name: &str) -> Result<Height, InputError> {
        let datum = self.params.datum();
        Ok(Height(self.rise(json, name, Edit::heights(self.params.height_scale().above(-datum)))? - datum))
    }

    fn position(&self, x: Json<'_>, y: Json<'_>) -> Result<Position, InputError> {
        let read = |json, name| self.signed(json, name, self.params.metres_per_step(), Edit::PLACES);
        Ok(Position { x: read(x, "x")?, y: read(y, "y")? })
    }

    fn place(&self, json: Json<'_>, name: &str) -> Result<Position, InputError> {
        match json.list().as_deref() {
            Some(&[x, y]) => self.position(x, y),
            _ => Err(self.fault(json, format_args!("{name} must be [x, y], in metres east and south"))),
        }
    }

    fn waypoint(&self, json: Json<'_>) -> Result<Waypoint, InputError> {
        match json.list().as_deref() {
            Some(&[x, y]) => Ok(self.position(x, y)?.into()),
            Some(&[x, y, z]) => Ok(Waypoint { at: self.position(x, y)?, height: Some(self.height(z, "z")?) }),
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

    fn outline(&self, json: Json<'_>) -> Result<Vec<Position>, InputError> {
        let corners = json.list().filter(|corners| (3..=Edit::MAX_CORNERS).contains(&corners.len()));
        let corners = corners.ok_or_else(|| self.fault(json, "outline must be a list of 3 to 1,000 corners"))?;
        corners.into_iter().map(|corner| self.place(corner, "a corner")).collect()
    }

    fn grade(&self, json: Json<'_>) -> Result<u32, InputError> {
        let whole = json.number().filter(|grade| grade.fract() == 0.0).map(|grade| grade as u32);
        let grade = whole.filter(|grade| Edit::GRADES.contains(grade));
        grade.ok_or_else(|| self.fault(json, "grade must be a whole number of percent, from 1 to 60"))
    }

    fn options(&self, members: &Members<'_>) -> Result<EditOptions, InputError> {
        let switch = |key: &str| match members.get(key) {
            Some(json) => json.parsed().ok_or_else(|| self.fault(json, format_args!("{key} must be true or false"))),
            None => Ok(false),
        };
        let edge = members.get("edge").map(|json| self.length(json, "edge", Edit::RADII)).transpose()?;
        Ok(EditOptions { edge, keep: switch("keep")?, erode: switch("erode")?, once: switch("once")? })
    }

    /// An edit's kind and its members.
    fn members<'a>(&self, whole: Json<'a>) -> Result<(&'static str, Members<'a>), InputError> {
        let values =
            whole.keyed().ok_or_else(|| whole.fault(format_args!("edit {} must be an object", self.number)))?;
        let members = Members { whole, values };
        let kind = self.required(&members, "kind")?;
        let name = kind.string().ok_or_else(|| self.fault(kind, "kind must be a name in quotes, such as \"raise\""))?;
        let (name, keys) =
            by_name("kind", &name, KINDS.into_iter(), |(name, _)| name).map_err(|it| self.fault(kind, it))?;
        for (index, (own, key, _)) in members.values.iter().enumerate() {
            if own != "kind" && !keys.contains(&own.as_str()) {
                let problem = format!("unknown field `{}`, expected one of `{}`", excerpt(own), keys.join("`, `"));
                return Err(self.fault(*key, problem));
            } else if members.values[..index].iter().any(|(earlier, ..)| earlier == own) {
                return Err(self.fault(*key, format_args!("duplicate field `{own}`")));
            }
        }
        Ok((name, members))
    }

    fn required<'a>(&self, members: &Members<'a>, key: &str) -> Result<Json<'a>, InputError> {
        members.get(key).ok_or_else(|| self.fault(members.whole, format_args!("missing field `{key}`")))
    }

    fn edit(&self, json: Json<'_>) -> Result<Edit, InputError> {
        let (kind, members) = self.members(json)?;
        let get = |key| self.required(&members, key);
        let place = |key| self.place(get(key)?, key);
        let length = |key, range| self.length(get(key)?, key, range);
        let by = |range| self.rise(get("by")?, "by", range).map(Height);
        let height = || self.height(get("height")?, "height");
        let edit = match (kind, members.get("outline")) {
            ("raise", _) => {
                let (at, radius) = (place("at")?, length("radius", Edit::RADII)?);
                Edit::Raise { at, radius, by: by(Edit::changes(self.params.height_scale()))? }
            }
            ("flatten", None) => {
                Edit::Flatten { at: place("at")?, radius: length("radius", Edit::RADII)?, height: height()? }
            }
            ("flatten", Some(outline)) => match members.get("at").or(members.get("radius")) {
                Some(json) => return Err(self.fault(json, "a pad has an outline, or else at and radius")),
                None => Edit::Pad { outline: self.outline(outline)?, height: height()? },
            },
            ("path", _) => Edit::Path { points: self.points(get("points")?)?, width: length("width", Edit::WIDTHS)? },
            ("road", _) => {
                let (from, to, width) = (place("from")?, place("to")?, length("width", Edit::ROAD_WIDTHS)?);
                Edit::Road {
                    from,
                    to,
                    width,
                    grade: members.get("grade").map_or(Ok(USUAL_GRADE), |it| self.grade(it))?,
                }
            }
            _dig => {
                Edit::Dig { at: place("at")?, radius: length("radius", Edit::DIG_RADII)?, by: by(Edit::DIG_CHANGES)? }
            }
        };
        let edit = edit.with_options(self.options(&members)?);
        match edit.fault(&self.params) {
            Some((field, problem)) => {
                Err(self.fault(members.get(field).unwrap_or(json), format_args!("{field} {problem}")))
            }
            None => Ok(edit),
        }
    }
}

/// Each edit of a list, and its part of the text.
pub(super) fn edits(json: Json<'_>, params: Params) -> Result<Vec<(Edit, Json<'_>)>, InputError> {
    let (list, mut counts) = (json.list().ok_or_else(|| json.fault("edits must be a list"))?, [0, 0]);
    let read = |(number, json)| {
        let edit = Reader { params, number }.edit(json)?;
        counts[usize::from(edit.is_dig())] += 1;
        Edit::check_counts(counts)
            .map_err(|error| json.fault(format_args!("{error}, and this file has {}", list.len())))?;
        Ok((edit, json))
    };
    (1..).zip(list.iter().copied()).map(read).collect()
}
