//! The routes of the daily race.

use axum::{Json, extract::State};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    app::App,
    extract::{Body, Empty, PathId, QueryDay, WhichDay},
};
use crate::{
    place::Place,
    player::Player,
    race::{Barriers, Course, GHOST_TICKS, RUN_LIFE},
    random::Id,
    refusal::Error,
    store::{Entry, Ranking},
};

#[derive(Serialize, ToSchema)]
pub struct Daily {
    day: String,
    /// The time zone in which days begin.
    zone: String,
    /// The island's share code.
    code: String,
    course: Course,
    #[schema(value_type = String, format = DateTime)]
    next_rollover: Timestamp,
}

/// Gives today's island and course.
#[utoipa::path(get, path = "/api/daily", responses((status = 200, description = "Today's race", body = Daily)))]
pub async fn today(State(App { referee, .. }): State<App>) -> Result<Json<Daily>, Error> {
    let next_rollover = referee.clock.rollover_after(referee.clock.now())?;
    let island = referee.today().await?;
    Ok(Json(Daily {
        day: island.day.to_string(),
        zone: referee.clock.zone.name().into(),
        code: island.world.code().to_string(),
        course: referee.course(&island).await?,
        next_rollover,
    }))
}

/// Shows where a walker cannot go, around today's or yesterday's course.
#[utoipa::path(get, path = "/api/daily/barriers", params(WhichDay),
    responses((status = 200, description = "A picture and its corners", body = Barriers)))]
pub async fn barriers(
    State(App { referee, .. }): State<App>,
    QueryDay(day): QueryDay,
) -> Result<Json<Barriers>, Error> {
    referee.barriers(&referee.current_island(day).await?).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub struct Standing {
    day: String,
    runs_left: u32,
    #[schema(required)]
    best: Option<Entry>,
    /// Where the best run was at its start, after every `ghost_ticks`, and at its finish.
    #[schema(required)]
    ghost: Option<Vec<Place>>,
    ghost_ticks: usize,
}

/// Gives the player's own runs of a day.
#[utoipa::path(get, path = "/api/daily/standing", params(WhichDay), security(("token" = [])),
    responses((status = 200, description = "Their runs and their best", body = Standing)))]
pub async fn standing(
    State(App { referee, .. }): State<App>,
    player: Player,
    QueryDay(day): QueryDay,
) -> Result<Json<Standing>, Error> {
    let store = &referee.store;
    Ok(Json(Standing {
        day: day.to_string(),
        runs_left: referee.games.runs_per_day.saturating_sub(store.runs_started(player.id, day).await?),
        best: store.entry(&player, day).await?,
        ghost: store.ghost(player.id, day).await?,
        ghost_ticks: GHOST_TICKS,
    }))
}

#[derive(Serialize, ToSchema)]
pub struct StartedRun {
    #[schema(value_type = i64)]
    id: Id,
    /// The day that it counts for, with that day's island and course.
    day: String,
    code: String,
    course: Course,
    #[schema(value_type = String, format = DateTime)]
    expires: Timestamp,
}

/// Starts a run on the server's clock.
#[utoipa::path(post, path = "/api/daily/runs", security(("token" = [])),
    responses((status = 200, description = "The new run", body = StartedRun)))]
pub async fn start(
    State(App { referee, .. }): State<App>,
    player: Player,
    _: Body<Empty>,
) -> Result<Json<StartedRun>, Error> {
    let island = referee.today().await?;
    let (course, now) = (referee.course(&island).await?, referee.clock.now());
    let id = referee.store.start_run(player.id, island.day, now, referee.games.runs_per_day).await?;
    let (day, code) = (island.day.to_string(), island.world.code().to_string());
    Ok(Json(StartedRun { id, day, code, course, expires: now + RUN_LIFE }))
}

/// Gives a run that can still be finished. An outage puts off its expiry.
#[utoipa::path(get, path = "/api/daily/runs/{id}", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 200, description = "The run", body = StartedRun)))]
pub async fn run(
    State(App { referee, .. }): State<App>,
    player: Player,
    PathId(id): PathId,
) -> Result<Json<StartedRun>, Error> {
    let (run, island) = referee.open_run(id, &player).await?;
    let (day, code) = (island.day.to_string(), island.world.code().to_string());
    Ok(Json(StartedRun { id, day, code, course: referee.course(&island).await?, expires: run.expires }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The step on which the last flag is reached, counted from 1.
    ticks: u32,
    /// The walk's `WalkLog` in base64. Any steps after `ticks` are ignored.
    inputs: String,
}

#[derive(Serialize, ToSchema)]
pub struct FinishedRun {
    day: String,
    ticks: u32,
    /// The player's best of that day, and its rank.
    best_ticks: i64,
    rank: i64,
}

/// Replays a run, and ranks it.
#[utoipa::path(post, path = "/api/daily/runs/{id}/finish", params(("id" = i64, Path)), request_body = Finish,
    security(("token" = [])), responses((status = 200, description = "The run is recorded", body = FinishedRun)))]
pub async fn finish(
    State(App { referee, .. }): State<App>,
    player: Player,
    PathId(id): PathId,
    Body(Finish { ticks, inputs }): Body<Finish>,
) -> Result<Json<FinishedRun>, Error> {
    let day = referee.finish_run(id, &player, ticks, &inputs).await?;
    let best = referee.store.entry(&player, day).await?.ok_or("a finished run has no entry")?;
    Ok(Json(FinishedRun { day: day.to_string(), ticks, best_ticks: best.ticks, rank: best.rank }))
}

/// Gives a day's ranking.
#[utoipa::path(get, path = "/api/daily/ranking", params(WhichDay), security((), ("token" = [])),
    responses((status = 200, description = "Each player's best", body = Ranking)))]
pub async fn ranking(
    State(App { referee, .. }): State<App>,
    player: Option<Player>,
    QueryDay(day): QueryDay,
) -> Result<Json<Ranking>, Error> {
    Ok(Json(referee.store.ranking(day, player.as_ref()).await?))
}
