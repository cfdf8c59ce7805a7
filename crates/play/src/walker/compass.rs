//! Directions on level ground, in integers.

/// The length of a direction.
pub(super) const UNIT: i64 = 1 << 16;

/// East and south. It is never longer than [`UNIT`], so no heading is faster than another.
pub(super) type Direction = [i64; 2];

/// The sine of 0° to 90°, from its series in 30 fractional bits, rounded down to [`UNIT`]s.
fn sine(degrees: i64) -> i64 {
    const RADIANS_PER_DEGREE: i64 = 18_740_330;
    let angle = degrees * RADIANS_PER_DEGREE;
    let square = (angle * angle) >> 30;
    let (mut term, mut sum) = (angle, angle);
    for power in [3, 5, 7, 9, 11, 13] {
        term = -((term * square) >> 30) / (power * (power - 1));
        sum += term;
    }
    sum >> 14
}

/// The direction of a heading in degrees clockwise from north.
pub(super) fn towards(heading: i32) -> Direction {
    let within = heading.rem_euclid(90).into();
    let (across, along) = (sine(within), sine(90 - within));
    match heading.rem_euclid(360) / 90 {
        0 => [across, -along],
        1 => [along, across],
        2 => [-across, along],
        _ => [-along, -across],
    }
}

/// The heading that is nearest to a vector's, whose parts are under 2⁴⁰.
pub(super) fn heading_of([east, south]: [i64; 2]) -> i32 {
    let (across, north) = (east.abs(), south.abs());
    // Each degree is compared by the sum of its direction and the next one's, which lies half way between them.
    let is_past =
        |degrees: i64| across * (sine(90 - degrees) + sine(89 - degrees)) > north * (sine(degrees) + sine(degrees + 1));
    let within = [64, 32, 16, 8, 4, 2, 1]
        .into_iter()
        .fold(0, |sum, bit| sum + bit * i64::from(sum + bit <= 90 && is_past(sum + bit - 1)));
    let eastward = if south > 0 { 180 - within } else { within } as i32;
    if east < 0 { -eastward } else { eastward }
}

/// The direction of a vector that is not zero.
pub(super) fn along(vector: [i64; 2]) -> Direction {
    let length = dot(vector, vector).unsigned_abs().isqrt() as i64 + 1;
    vector.map(|part| part * UNIT / length)
}

pub(super) fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

#[cfg(test)]
mod tests {
    use super::{UNIT, dot, heading_of, towards};

    #[test]
    fn every_heading_points_the_right_way_and_none_is_longer() {
        for heading in -360..720 {
            let (direction, (sine, cosine)) = (towards(heading), f64::from(heading).to_radians().sin_cos());
            let errors = [direction[0] as f64 - sine * UNIT as f64, direction[1] as f64 + cosine * UNIT as f64];
            assert!(errors.iter().all(|error| error.abs() < 1.01), "{heading}: {direction:?}");
            assert_eq!(heading_of(direction).rem_euclid(360), heading.rem_euclid(360));
            assert!(dot(direction, direction) <= UNIT * UNIT, "{heading}: {direction:?}");
        }
    }
}
