//! The parts of a request, checked, with a [`Refusal`] for each that is wrong.

use std::time::Duration;

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Path, Query, Request},
    http::{StatusCode, header, request::Parts},
};
use isoterra::{Day, InputError};
use serde::{Deserialize, de::DeserializeOwned};
use utoipa::IntoParams;

use super::app::App;
use crate::{
    player::Player,
    random::Id,
    refusal::{Error, Refusal},
};

/// It holds the longest run, with a new stride at every step.
pub const LARGEST_BODY: usize = 64 << 10;
const BODY_WAIT: Duration = Duration::from_secs(30);

/// A JSON object. An empty body is read as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self, Error> {
        let read = tokio::time::timeout(BODY_WAIT, Bytes::from_request(request, app)).await;
        let bytes = read.map_err(|_| Refusal::TooSlow)?.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge(LARGEST_BODY),
            _ => Refusal::Malformed(rejection.body_text()),
        })?;
        let json = match bytes.trim_ascii() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return Err(Refusal::Malformed("the body is not a JSON object".into()).into()),
        };
        let Json(value) = Json::from_bytes(json).map_err(|rejection| Refusal::Malformed(rejection.body_text()))?;
        Ok(Self(value))
    }
}

/// The body of a request that takes none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Empty {}

/// The `{id}` of a route.
pub struct PathId(pub Id);

impl FromRequestParts<App> for PathId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Error> {
        let path = <Path<Id> as FromRequestParts<()>>::from_request_parts(parts, &()).await;
        Ok(Self(path.map_err(|_| Refusal::NotFound("id"))?.0))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct WhichDay {
    /// Such as 2027-01-31. Without it, the day is today.
    day: Option<String>,
}

/// The day that a query names, or else today.
pub struct QueryDay(pub Day);

impl FromRequestParts<App> for QueryDay {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let query = Query::try_from_uri(&parts.uri);
        let Query(WhichDay { day }) = query.map_err(|rejection| Refusal::Malformed(rejection.body_text()))?;
        Ok(Self(match day.filter(|text| !text.trim().is_empty()) {
            Some(text) => text.parse().map_err(|error: InputError| Refusal::Malformed(error.to_string()))?,
            None => app.referee.clock.day_at(app.referee.clock.now())?,
        }))
    }
}

/// The player whose token a request has, if it has one. The request counts against their rate.
impl OptionalFromRequestParts<App> for Player {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>, Error> {
        let Some(value) = parts.headers.get(header::AUTHORIZATION) else { return Ok(None) };
        let words = value.to_str().ok().and_then(|text| text.split_once(' '));
        let (_, token) = words.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(Refusal::NoPlayer)?;
        let player = app.referee.store.player(token.trim()).await?.ok_or(Refusal::NoPlayer)?;
        app.limiters.admit_player(player.id)?;
        Ok(Some(player))
    }
}

impl FromRequestParts<App> for Player {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        Ok(Option::<Self>::from_request_parts(parts, app).await?.ok_or(Refusal::NoPlayer)?)
    }
}
