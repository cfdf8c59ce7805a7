//! Runs the daily race.

use std::sync::Arc;

use isoterra::Day;
use jiff::SignedDuration;

use super::Referee;
use crate::{
    islands::Island,
    player::Player,
    race::{self, Barriers, Claim, Course},
    random::{Id, Random},
    refusal::{Error, Refusal},
    store::Run,
};

const DAY: SignedDuration = SignedDuration::from_hours(24);

impl Referee {
    /// An island's course. It is set once and stored, so no new flag or release can change it during its day.
    pub async fn course(&self, island: &Arc<Island>) -> Result<Course, Error> {
        island.course.get_or_try_init(|| self.load_or_set_course(island.clone())).await.cloned()
    }

    pub(super) async fn load_or_set_course(&self, island: Arc<Island>) -> Result<Course, Error> {
        let (day, seconds) = (island.day, self.games.course_seconds);
        if let Some(course) = self.store.course(day).await? {
            return Ok(course);
        }
        let mut random = Random::keyed(&self.course_key, &day.to_string());
        let plan = tokio::task::spawn_blocking(move || race::plan(&island.ground, seconds, &mut random)).await?;
        let plan = plan.ok_or("the day's island has no room for a course")?;
        self.store.offer_course(day, &plan.course, &plan.proof).await?;
        tracing::info!(%day, par_ticks = plan.course.par_ticks, "set a course");
        Ok(self.store.course(day).await?.ok_or("the course was not stored")?)
    }

    /// Where a walker cannot go around an island's course.
    pub async fn barriers(&self, island: &Arc<Island>) -> Result<Barriers, Error> {
        let survey = async || {
            let (course, island) = (self.course(island).await?, island.clone());
            Ok(tokio::task::spawn_blocking(move || Barriers::around(&course, &island.ground)).await??)
        };
        island.barriers.get_or_try_init(survey).await.cloned()
    }

    /// The island of today or of yesterday, on which a run may still be going on.
    pub async fn current_island(&self, day: Day) -> Result<Arc<Island>, Error> {
        let now = self.clock.now();
        if !(self.clock.day_at(now - DAY)?..=self.clock.day_at(now)?).contains(&day) {
            return Err(Refusal::NotFound("race today or yesterday").into());
        }
        self.islands.get(day).await
    }

    /// A player's run that can still be finished, with its island.
    pub async fn open_run(&self, id: Id, player: &Player) -> Result<(Run, Arc<Island>), Error> {
        self.ensure_heartbeat().await?;
        let run = self.store.run(id).await?;
        if run.player != player.id {
            return Err(Refusal::WrongRole("this is another player's run").into());
        } else if run.is_finished {
            return Err(Refusal::RunFinished.into());
        } else if self.clock.now() > run.expires {
            return Err(Refusal::RunExpired.into());
        }
        let island = self.islands.get(run.day).await?;
        Ok((run, island))
    }

    /// Judges and records a run, and returns the day that it counts for: the one on which it began.
    pub async fn finish_run(&self, id: Id, player: &Player, ticks: u32, inputs: &str) -> Result<Day, Error> {
        let (now, (run, island)) = (self.clock.now(), self.open_run(id, player).await?);
        let claim = Claim::new(ticks, inputs, now.duration_since(run.started_at))?;
        let course = self.course(&island).await?;
        let verdict = self.replayers.run(move || claim.replay(&course, &island.ground)).await??;
        self.store.finish_run(&run, &verdict, inputs, now).await?;
        tracing::info!(run = id, player = player.id, ticks, "a run is finished");
        Ok(run.day)
    }
}
