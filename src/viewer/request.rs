//! Settles which world is meant by a set of flags or URL parameters.

use crate::{Code, Day, InputError, Param, Preset, Zone};

#[derive(Clone, Debug, Default)]
pub(crate) struct WorldRequest {
    /// A seed or a share code, as typed.
    pub seed: Option<String>,
    /// A day, or today.
    pub daily: Option<Option<Day>>,
    pub zone: Option<Zone>,
    pub code: Option<Code>,
    pub preset: Option<Preset>,
    pub params: Vec<(Param, u32)>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("seed, daily and code exclude each other: give one")]
    TwoSeeds,
    #[error("a share code already holds its preset: leave the preset out, or change single parameters")]
    PresetWithCode,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolved {
    pub code: Code,
    /// The day whose world it is.
    pub day: Option<Day>,
}

/// Reads a date, or `None` for today.
pub(crate) fn parse_day(text: &str) -> Result<Option<Day>, InputError> {
    if text.trim().eq_ignore_ascii_case("today") { Ok(None) } else { text.parse().map(Some) }
}

impl WorldRequest {
    /// `unnamed` is the world that stands when nothing is asked for. `now` is in seconds since 1970.
    pub fn resolve(&self, unnamed: Code, now: i64) -> Result<Resolved, RequestError> {
        let params = self.preset.unwrap_or_default().params();
        let mut day = None;
        let (mut code, is_share_code) = match (&self.seed, self.daily, self.code) {
            (None, None, None) => (Code::new(unnamed.seed, self.preset.map_or(unnamed.params, Preset::params)), false),
            (Some(text), None, None) => (Code::from_seed_or_code(text, params)?, text.parse::<crate::Seed>().is_err()),
            (None, Some(date), None) => {
                let date = date.map_or_else(|| self.zone.clone().unwrap_or_default().day_at(now), Ok)?;
                day = Some(date);
                (Code::new(date.seed(), params), false)
            }
            (None, None, Some(code)) => (code, true),
            _ => return Err(RequestError::TwoSeeds),
        };
        if is_share_code && self.preset.is_some() {
            return Err(RequestError::PresetWithCode);
        }
        for &(param, value) in &self.params {
            code.params = code.params.with(param, value)?;
        }
        Ok(Resolved { code, day })
    }
}
