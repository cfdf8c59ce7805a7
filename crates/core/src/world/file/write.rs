//! Writes edits as JSON, in the shortest metres that read back as the same steps.

use crate::world::{
    edit::{Edit, Waypoint},
    units::{HEIGHT_STEPS_PER_STEP, Height, Position},
};

/// The smallest height step, of 2⁻²⁶ of the smallest extent, needs fewer decimals than this.
const MOST_DECIMALS: u32 = 12;

/// The nearest whole number of steps to some metres, halves rounded up.
pub(super) fn steps(metres: f64, metres_per_step: f64) -> f64 {
    (metres / metres_per_step + 0.5).floor()
}

/// A whole number of steps that are `unit` metres long, as metres.
pub(super) fn metres(count: f64, unit: f64) -> String {
    let rounded = |decimals: u32| ((count * unit * 10_u64.pow(decimals) as f64).round(), 10_u64.pow(decimals));
    let reads_back = |(digits, power): (f64, u64)| steps(digits / power as f64, unit) == count;
    let decimals = (0..MOST_DECIMALS).find(|decimals| reads_back(rounded(*decimals))).unwrap_or(MOST_DECIMALS);
    let (digits, power) = rounded(decimals);
    let (sign, size, width) = (if digits < 0.0 { "-" } else { "" }, digits.abs() as u64, decimals as usize);
    if decimals == 0 { format!("{sign}{size}") } else { format!("{sign}{}.{:0width$}", size / power, size % power) }
}

fn edit(edit: &Edit, metres_per_step: f64) -> String {
    let length = |steps: f64| metres(steps, metres_per_step);
    let up = |height: Height| metres(height.0.into(), metres_per_step / f64::from(HEIGHT_STEPS_PER_STEP));
    let place = |at: Position| format!("{}, {}", length(at.x.into()), length(at.y.into()));
    let disc = |at, radius: u32| format!(r#""at": [{}], "radius": {}"#, place(at), length(radius.into()));
    match *edit {
        Edit::Raise { at, radius, by } => format!(r#"{{ "kind": "raise", {}, "by": {} }}"#, disc(at, radius), up(by)),
        Edit::Flatten { at, radius, height } => {
            format!(r#"{{ "kind": "flatten", {}, "height": {} }}"#, disc(at, radius), up(height))
        }
        Edit::Path { ref points, width } => {
            let point = |&Waypoint { at, height }| match height {
                Some(height) => format!("[{}, {}]", place(at), up(height)),
                None => format!("[{}]", place(at)),
            };
            let points = points.iter().map(point).collect::<Vec<_>>().join(", ");
            format!(r#"{{ "kind": "path", "points": [{points}], "width": {} }}"#, length(width.into()))
        }
    }
}

/// The array of a world file's `edits`.
pub(super) fn edits(edits: &[Edit], metres_per_step: f64) -> String {
    let lines: Vec<String> = edits.iter().map(|each| edit(each, metres_per_step)).collect();
    if lines.is_empty() { "[]".into() } else { format!("[\n    {}\n  ]", lines.join(",\n    ")) }
}
