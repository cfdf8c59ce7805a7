//! The routes of the daily race.

use axum::{
    Json,
    extract::{Query, State, rejection::QueryRejection},
};
use isoterra::{Day, InputError};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    app::App,
    extract::{Body, Empty, PathId},
};
use crate::{
    place::Place,
    player::Player,
    race::{Course, GHOST_TICKS, RUN_LIFE},
    random::Id,
    refusal::{Error, Refusal},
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

/// Gives the player's own day so far.
#[utoipa::path(get, path = "/api/daily/standing", security(("token" = [])),
    responses((status = 200, description = "Their runs and their best", body = Standing)))]
pub async fn standing(State(App { referee, .. }): State<App>, player: Player) -> Result<Json<Standing>, Error> {
    let (store, day) = (&referee.store, referee.clock.day_at(referee.clock.now())?);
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

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct WhichDay {
    /// Such as 2027-01-31. Without it, the day is today.
    day: Option<String>,
}

/// Gives a day's ranking.
#[utoipa::path(get, path = "/api/daily/ranking", params(WhichDay), security((), ("token" = [])),
    responses((status = 200, description = "Each player's best", body = Ranking)))]
pub async fn ranking(
    State(App { referee, .. }): State<App>,
    player: Option<Player>,
    query: Result<Query<WhichDay>, QueryRejection>,
) -> Result<Json<Ranking>, Error> {
    let Query(WhichDay { day }) = query.map_err(|rejection| Refusal::Malformed(rejection.body_text()))?;
    let day: Day = match day.filter(|text| !text.trim().is_empty()) {
        Some(text) => text.parse().map_err(|error: InputError| Refusal::Malformed(error.to_string()))?,
        None => referee.clock.day_at(referee.clock.now())?,
    };
    Ok(Json(referee.store.ranking(day, player.as_ref()).await?))
}
