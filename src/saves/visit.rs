//! One visit to a life: the time away, and then what the player has asked for.

use isoterra_play::{
    ecosystem::weather::{DAY, HOUR},
    life::words,
};

use super::SaveError;
use crate::{Backend, Care, InputError, Life, Position};

/// The longest absence that can be lived through, which is ten years and takes some minutes.
pub(crate) const MOST_DAYS: u32 = 3_653;

/// Something that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Act(Care, Position),
    /// Follows [`Life::advice`].
    Help,
    Reset,
}

/// The answer to the question about a long absence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(
    any(test, target_arch = "wasm32"),
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Answer {
    /// The clock is right: live through all of it
    Live,
    /// Go on from now, as if no time had passed
    Skip,
}

#[derive(Clone, Debug)]
pub(crate) struct Visit {
    /// Seconds since 1970.
    pub now: i64,
    pub answer: Option<Answer>,
    pub requests: Vec<Request>,
}

/// What came of a visit.
#[derive(Clone, Debug, Default)]
pub(crate) struct News {
    /// The ticks that were lived, and their summary if there were any.
    pub ticks: u32,
    pub summary: Option<String>,
    /// What the last action did, and where.
    pub deed: Option<(String, Position)>,
    /// Why an action was refused, if one was.
    pub refusal: Option<InputError>,
}

impl Visit {
    fn ticks_due(&self, life: &mut Life) -> Result<u32, SaveError> {
        match (life.likely_ticks_due(self.now), self.answer) {
            (Ok(_), Some(Answer::Skip)) if life.is_far_ahead_of(self.now) => Ok(life.skip_to(self.now).map(|()| 0)?),
            (Ok(ticks), _) => Ok(ticks),
            (Err(question), None) => Err(question.into()),
            (Err(_), Some(Answer::Skip)) => Ok(life.skip_to(self.now).map(|()| 0)?),
            (Err(_), Some(Answer::Live)) => match life.ticks_due(self.now) {
                ticks if ticks / DAY > MOST_DAYS => Err(SaveError::TooLong { days: ticks / DAY, most: MOST_DAYS }),
                ticks => Ok(ticks),
            },
        }
    }

    /// Brings a life up to date, and runs the requests. Between hours it awaits `progress` with the
    /// ticks that are done and due, and gives up if that returns false.
    pub async fn catch_up_and_apply(
        &self,
        life: &mut Life,
        backend: &Backend,
        progress: &impl AsyncFn(u32, u32) -> bool,
    ) -> Result<News, SaveError> {
        let mut news = News::default();
        // A reset clears whatever the time away would have brought.
        let due = if self.requests.first() == Some(&Request::Reset) { 0 } else { self.ticks_due(life)? };
        if due > 0 {
            let before = life.clone();
            while news.ticks < due && life.is_alive() {
                if news.ticks > 0 && !progress(news.ticks, due).await {
                    return Err(SaveError::Cancelled);
                }
                news.ticks += life.live(backend, HOUR.min(due - news.ticks)).await?.ticks as u32;
            }
            news.summary = Some(words::summary(&before, life, due));
        }
        for request in &self.requests {
            let deed = match *request {
                Request::Act(care, at) => Ok((care, at)),
                Request::Help => life.advice(),
                Request::Reset => {
                    life.reset(self.now)?;
                    continue;
                }
            };
            match deed.and_then(|(care, at)| Ok((care, life.act(care, at)?, at))) {
                Ok((care, cells, at)) => news.deed = Some((words::deed(life, care, cells), at)),
                Err(refusal) => news.refusal = Some(refusal),
            }
        }
        Ok(news)
    }
}
