//! One life that is open in the viewer. It decides when the next visit is due, and takes in what came of it.

use std::sync::Arc;

use isoterra_play::{ecosystem::weather::HOUR, life::words};
use web_time::{Duration, Instant};

use super::{
    board::{Board, sentence},
    clock::Clock,
    visit_job::{LONGEST_STEP_TICKS, Progress, Return, VisitJob},
};
use crate::{
    Definition, Ecosystem, InputError, Life, World,
    saves::{
        SaveError, Store,
        keep::Held,
        visit::{Answer, MOST_DAYS, News, Request, Visit},
    },
};

/// How often the save is read, for what other windows have done to it.
const READING_PERIOD: Duration = Duration::from_secs(2);
/// A sped-up life shows a new state no more often than this.
const SHORTEST_STEP: Duration = Duration::from_millis(30);
/// A shorter absence than this many ticks gets no summary.
const WORTH_A_SUMMARY: u32 = 30;

#[derive(Debug)]
pub(crate) struct Session {
    pub world: Definition,
    /// The name of its save.
    pub save: String,
    pub clock: Clock,
    /// `None` until the first visit is back.
    held: Option<(Arc<Held>, Board)>,
    /// Whether the time away, before it was opened or asked about, has been dealt with.
    has_caught_up: bool,
    /// The real time of the last visit, in seconds since 1970.
    seconds: i64,
    /// What there is to say if that is behind the save.
    clock_behind: Option<String>,
    /// What has been asked for since the last visit set out.
    requests: Vec<Request>,
    answer: Option<Answer>,
    /// While a visit is out: whether it has requests.
    visiting: Option<bool>,
    progress: Arc<Progress>,
    /// When the last visit set out, and for a copy, the seconds of its own that it is still owed.
    last_visit: Option<Instant>,
    owed_seconds: f64,
    /// Why the last visit came to nothing.
    pub failure: Option<SaveError>,
    /// What the last action did.
    pub deed: Option<String>,
}

impl Session {
    pub fn new(world: Definition, save: String, clock: Clock) -> Self {
        Self {
            world,
            save,
            clock,
            held: None,
            has_caught_up: false,
            seconds: 0,
            clock_behind: None,
            requests: Vec::new(),
            answer: None,
            visiting: None,
            progress: Arc::default(),
            last_visit: None,
            owed_seconds: 0.0,
            failure: None,
            deed: None,
        }
    }

    pub fn life(&self) -> Option<&Life> {
        self.held.as_ref().map(|(held, _)| &held.life)
    }

    /// Whether its life has a save. One that has had no action has none.
    pub fn is_stored(&self) -> bool {
        self.clock == Clock::Real && self.held.as_ref().is_some_and(|(held, _)| held.stored.is_some())
    }

    pub fn board(&self) -> Option<&Board> {
        self.held.as_ref().map(|(_, board)| board)
    }

    /// How much of a time away has been lived through, while that is going on.
    pub fn percent_caught_up(&self) -> Option<u32> {
        self.progress.percent()
    }

    /// What the player is asked or told about the clock, and the answers that can be given.
    pub fn question(&self) -> Option<(String, &'static [(Answer, &'static str)])> {
        const ANSWERS: &[(Answer, &str)] = &[(Answer::Live, "Live through them"), (Answer::Skip, "Go on from now")];
        if let Some(days) = self.failure.as_ref().and_then(SaveError::question) {
            let text = format!(
                "The clock says that {days} days have passed. If it is wrong, correct it, and nothing changes."
            );
            return Some((text, &ANSWERS[usize::from(days > MOST_DAYS)..]));
        }
        let answers = if self.life()?.is_far_ahead_of(self.seconds) { &ANSWERS[1..] } else { &[] };
        Some((sentence(self.clock_behind.clone()?), answers))
    }

    /// Why the life cannot go on, unless that is a question.
    pub fn fault(&self) -> Option<String> {
        let fault = self.failure.as_ref().filter(|failure| failure.question().is_none())?;
        let is_damaged = [InputError::DamagedSave, InputError::NotASave].map(SaveError::from).contains(fault);
        Some(sentence(fault.to_string()) + if is_damaged { ". To start again, delete it under Worlds" } else { "" })
    }

    /// Whether an action has been asked for, and is not saved yet.
    pub fn has_unsaved_requests(&self) -> bool {
        self.clock == Clock::Real && (!self.requests.is_empty() || self.visiting == Some(true))
    }

    /// Whether the life on screen is, or is very nearly, the one that a request would meet.
    pub fn takes_requests(&self) -> bool {
        let short_absence = i64::from(WORTH_A_SUMMARY * Ecosystem::TICK_SECONDS);
        let is_recent = self.life().is_some_and(|life| self.seconds.saturating_sub(life.instant()) < short_absence);
        (self.has_caught_up || is_recent) && self.failure.is_none() && self.percent_caught_up().is_none()
    }

    pub fn ask_for(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn answer(&mut self, answer: Answer) {
        self.answer = Some(answer);
    }

    /// Brings the next reading of the save forward, since it may have changed.
    pub fn read_soon(&mut self) {
        self.last_visit.take_if(|_| self.clock == Clock::Real);
    }

    /// When the next visit should set out. `None` while one is out.
    pub fn due_at(&self, now: Instant) -> Option<Instant> {
        let wait = match (self.clock, self.life()) {
            _ if !self.requests.is_empty() || self.answer.is_some() => Duration::ZERO,
            (_, Some(_)) if !self.has_caught_up && self.failure.is_none() => Duration::ZERO,
            (Clock::Sped(speed), Some(life)) if life.is_alive() && self.has_caught_up => {
                let seconds = (f64::from(Ecosystem::TICK_SECONDS) - self.owed_seconds) / f64::from(speed);
                Duration::from_secs_f64(seconds.max(0.0)).max(SHORTEST_STEP)
            }
            _ => READING_PERIOD,
        };
        self.visiting.is_none().then(|| self.last_visit.map_or(now, |last| last + wait))
    }

    /// The time by a copy's own clock, which owes nothing to the real one.
    fn sped_time(&mut self, now: Instant) -> Option<i64> {
        let (speed, instant) = (self.clock.speed().filter(|_| self.has_caught_up)?, self.life()?.instant());
        let passed = self.last_visit.map_or(0.0, |last| (now - last).as_secs_f64() * f64::from(speed));
        let seconds = (self.owed_seconds + passed).min((LONGEST_STEP_TICKS * Ecosystem::TICK_SECONDS).into());
        self.owed_seconds = seconds % f64::from(Ecosystem::TICK_SECONDS);
        Some(instant + seconds as i64)
    }

    /// Starts a visit. `seconds` is the real time since 1970, and a `gardener` tends a copy by itself.
    pub fn set_out(&mut self, world: &World, store: Store, now: Instant, seconds: i64, gardener: bool) -> VisitJob {
        if self.answer.is_some() {
            // The question is settled, and what is on screen is out of date until this visit is back.
            (self.failure, self.has_caught_up) = (None, false);
        }
        let sped_time = self.sped_time(now);
        let requests = std::mem::take(&mut self.requests);
        (self.visiting, self.last_visit, self.seconds) = (Some(!requests.is_empty()), Some(now), seconds);
        VisitJob {
            world: world.clone(),
            store,
            is_copy: self.clock != Clock::Real,
            gardener,
            held: self.held.as_ref().map(|(held, _)| held.clone()),
            visit: Visit { now: sped_time.unwrap_or(seconds), answer: self.answer.take(), requests },
            progress: self.progress.clone(),
        }
    }

    /// Takes in a visit. It returns what the visit has to tell, or `None` if nothing on screen has changed.
    pub fn take_back(&mut self, Return { progress, outcome }: Return) -> Option<Result<News, String>> {
        // A visit can outlast the session that sent it.
        if !Arc::ptr_eq(&progress, &self.progress) {
            return None;
        }
        let (had_errands, was_long) = (self.visiting.take() == Some(true), progress.finish());
        let last_failure = std::mem::replace(&mut self.failure, outcome.as_ref().err().cloned());
        let has_news = had_errands || was_long || last_failure != self.failure;
        let (held, mut news) = match outcome {
            Ok(found) => found,
            Err(error) if had_errands => return Some(Err(format!("that was not done: {error}"))),
            Err(_) => return has_news.then(|| Ok(News::default())),
        };
        let was_caught_up = std::mem::replace(&mut self.has_caught_up, self.held.is_some());
        let clock_behind = words::clock_behind(&held.life, self.seconds).filter(|_| self.clock == Clock::Real);
        let has_news = has_news || !was_caught_up || clock_behind != self.clock_behind;
        self.clock_behind = clock_behind;
        news.summary.take_if(|_| news.ticks < WORTH_A_SUMMARY && held.life.is_alive());
        news.summary.take_if(|_| was_caught_up && self.clock != Clock::Real);
        // The line about the last action goes once that is old, or the log has changed in some other way.
        let is_recent = held.life.log().last().is_some_and(|deed| held.life.tick().saturating_sub(deed.tick) < HOUR);
        let is_same_log = self.life().is_some_and(|life| life.log() == held.life.log());
        let earlier = self.deed.take().filter(|_| is_recent && is_same_log);
        self.deed = news.deed.as_ref().map(|(text, _)| sentence(text.clone())).or(earlier);
        if self.life() == Some(&held.life) {
            // The bytes can differ, as when a new life has just been written.
            if let Some((old, _)) = &mut self.held {
                Arc::make_mut(old).stored.clone_from(&held.stored);
            }
            return has_news.then_some(Ok(news));
        }
        let board = Board::of(&held.life);
        self.held = Some((held.into(), board));
        Some(Ok(news))
    }
}
