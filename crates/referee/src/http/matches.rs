//! The routes of a duel. Each can reply with a [`State`] or a picture, and with nothing else of a match.

use axum::{
    Extension, Json,
    extract::State as Shared,
    http::header,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    address::Address,
    app::App,
    extract::{Body, Empty, PathId},
};
use crate::{
    duel::{Move, Opponent, State},
    place::Place,
    player::Player,
    refusal::{Error, Refusal},
};

type Reply = Result<Json<State>, Error>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMatch {
    /// Whether to seek alone, with the server hiding.
    #[serde(default)]
    practice: bool,
}

/// Makes a match, whose maker hides first.
#[utoipa::path(post, path = "/api/matches", request_body = NewMatch, security(("token" = [])),
    responses((status = 200, description = "Its first state", body = State)))]
pub async fn make(Shared(app): Shared<App>, player: Player, Body(NewMatch { practice }): Body<NewMatch>) -> Reply {
    app.referee.make_match(&player, if practice { Opponent::Server } else { Opponent::Anyone }).await.map(Json)
}

/// Gives a match's public state.
#[utoipa::path(get, path = "/api/matches/{id}", params(("id" = i64, Path)),
    responses((status = 200, description = "Its state now", body = State)))]
pub async fn state(Shared(app): Shared<App>, PathId(id): PathId) -> Reply {
    Ok(Json(app.referee.store.load_match(id).await?.state))
}

/// Joins as the second player, who seeks first.
#[utoipa::path(post, path = "/api/matches/{id}/join", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 200, description = "The new state", body = State)))]
pub async fn join(Shared(app): Shared<App>, player: Player, PathId(id): PathId, _: Body<Empty>) -> Reply {
    app.referee.play(id, player, Move::Join).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSpot {
    /// The state's `turn`, if a late repeat of this request must not hide the next spot too.
    turn: Option<u32>,
    /// With neither `x` nor `y`, the server chooses, and tells nobody.
    #[schema(minimum = -16384, maximum = 16384)]
    x: Option<f64>,
    #[schema(minimum = -16384, maximum = 16384)]
    y: Option<f64>,
}

/// Hides the spot.
#[utoipa::path(post, path = "/api/matches/{id}/hide", params(("id" = i64, Path)), request_body = NewSpot,
    security(("token" = [])), responses((status = 200, description = "The new state", body = State)))]
pub async fn hide(Shared(app): Shared<App>, player: Player, PathId(id): PathId, Body(spot): Body<NewSpot>) -> Reply {
    let place = match (spot.x, spot.y) {
        (Some(x), Some(y)) => Some(Place::checked(x, y)?),
        (None, None) => None,
        _ => return Err(Refusal::Malformed("give both x and y, or neither".into()).into()),
    };
    app.referee.play(id, player, Move::Hide { turn: spot.turn, place }).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGuess {
    /// The state's `turn`, so that a repeated request counts once.
    turn: u32,
    #[schema(minimum = -16384, maximum = 16384)]
    x: f64,
    #[schema(minimum = -16384, maximum = 16384)]
    y: f64,
}

/// Guesses where the spot is.
#[utoipa::path(post, path = "/api/matches/{id}/guesses", params(("id" = i64, Path)), request_body = NewGuess,
    security(("token" = [])), responses((status = 200, description = "The new state", body = State)))]
pub async fn guess(Shared(app): Shared<App>, player: Player, PathId(id): PathId, Body(guess): Body<NewGuess>) -> Reply {
    let request = Move::Guess { turn: guess.turn, place: Place::checked(guess.x, guess.y)? };
    app.referee.play(id, player, request).await.map(Json)
}

/// Makes a rematch with the same opponent, or gives the one that they have made, which is then to be joined.
#[utoipa::path(post, path = "/api/matches/{id}/rematch", params(("id" = i64, Path)), security(("token" = [])),
    responses((status = 200, description = "The rematch's state", body = State)))]
pub async fn rematch(Shared(app): Shared<App>, player: Player, PathId(id): PathId, _: Body<Empty>) -> Reply {
    app.referee.rematch(id, &player).await.map(Json)
}

/// Gives the view from 30 m above the hidden spot, all the way round from north.
#[utoipa::path(get, path = "/api/matches/{id}/clue.png", params(("id" = i64, Path)),
    responses((status = 200, description = "The panorama", content_type = "image/png")))]
pub async fn clue(
    Shared(app): Shared<App>,
    Extension(address): Extension<Address>,
    PathId(id): PathId,
) -> Result<Response, Error> {
    let png = app.referee.clue(id, || app.limiters.admit_painting(address)).await?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
}
