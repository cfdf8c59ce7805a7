//! Numbers with their units, such as `1.5km`, `−250 m` or `90°`.

/// The units that a number may end in, each with the power of ten that it stands for. A unit that
/// ends in another comes before it.
pub(crate) type Units = &'static [(&'static str, i32)];

/// The units of a length in metres.
pub const LENGTH: Units = &[("km", 3), ("cm", -2), ("mm", -3), ("m", 0)];
/// The units of an angle in degrees.
pub const ANGLE: Units = &[("°", 0), ("deg", 0)];

/// Splits text into its number and its unit's power of ten.
fn split_unit(text: &str, units: Units) -> (String, i32) {
    let text = text.trim().to_lowercase().replace('\u{2212}', "-");
    let with_unit = units.iter().find_map(|(unit, power)| Some((text.strip_suffix(unit)?, *power)));
    let (number, power) = with_unit.unwrap_or((&text, 0));
    (number.trim_end().into(), power)
}

/// A number that is whole once its unit is applied. No float is used, so it is exact.
pub fn whole_number(text: &str, units: Units) -> Option<u32> {
    let (number, power) = split_unit(text, units);
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    let power = power - i32::try_from(fraction.len()).ok()?;
    let factor = 10_u64.checked_pow(power.unsigned_abs())?;
    let value =
        if power >= 0 { digits.checked_mul(factor) } else { digits.is_multiple_of(factor).then(|| digits / factor) };
    value?.try_into().ok()
}

/// A number of digits, with a sign and a fraction if it likes. Unlike [`number`], it spares the page the float parser.
pub fn decimal(text: &str) -> Option<f64> {
    let (number, _) = split_unit(text, &[]);
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let digits: i64 = format!("{whole}{fraction}").parse().ok()?;
    Some(digits as f64 / 10_u64.checked_pow(fraction.len() as u32)? as f64)
}

/// A finite number, which may have a fraction.
pub fn number(text: &str, units: Units) -> Option<f64> {
    let (number, power) = split_unit(text, units);
    let (value, factor) = (number.parse::<f64>().ok()?, 10_f64.powi(power.abs()));
    Some(if power >= 0 { value * factor } else { value / factor }).filter(|value| value.is_finite())
}
