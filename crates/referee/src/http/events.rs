//! A match's states as server-sent events.

use std::{convert::Infallible, time::Duration};

use axum::{
    Extension,
    extract::State,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{StreamExt, stream};

use super::{address::Address, app::App, extract::PathId};
use crate::refusal::Error;

/// How soon a browser reconnects.
const RETRY: Duration = Duration::from_secs(1);

/// Streams a match's public state: whole on connecting, and again at each turn.
#[utoipa::path(get, path = "/api/matches/{id}/events", params(("id" = i64, Path)),
    responses((status = 200, description = "Events whose data is a State", content_type = "text/event-stream")))]
pub async fn watch(
    State(App { referee, limiters }): State<App>,
    Extension(address): Extension<Address>,
    PathId(id): PathId,
) -> Result<Response, Error> {
    let permit = limiters.open_stream(address)?;
    let receiver = referee.feeds.subscribe(id, referee.store.load_match(id).await?.state.turn.into());
    // This is read after subscribing, so that no turn can fall between it and the first update.
    let state = referee.store.load_match(id).await?.state;
    let first_turn = i64::from(state.turn);
    let first = Event::default().retry(RETRY).data(serde_json::to_string(&state)?);

    let later = stream::unfold((receiver, permit), move |(mut receiver, permit)| async move {
        loop {
            let update = receiver.recv().await.ok()?;
            if update.turn > first_turn {
                return Some((Event::default().data(&update.json), (receiver, permit)));
            }
        }
    });
    let events = stream::iter([first]).chain(later).take_until(referee.stopping.clone().cancelled_owned());
    let stream = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
    // Without this header, nginx would hold events back.
    Ok(([("x-accel-buffering", "no")], stream).into_response())
}
