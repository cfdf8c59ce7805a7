//! The route that makes a player.

use axum::{Extension, Json, extract::State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{address::Address, app::App, extract::Body};
use crate::{
    player::{Player, clean_name},
    random::{self, Id},
    refusal::Error,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPlayer {
    /// 1 to 24 characters, once the spaces around it are removed. It need not be unique.
    name: String,
}

#[derive(Serialize, ToSchema)]
pub struct Credentials {
    #[schema(value_type = i64)]
    id: Id,
    name: String,
    /// Keep it: the server stores only its hash.
    token: String,
}

/// Makes a player.
#[utoipa::path(post, path = "/api/players", request_body = NewPlayer,
    responses((status = 200, description = "The new player", body = Credentials)))]
pub async fn add(
    State(App { referee, limiters }): State<App>,
    Extension(address): Extension<Address>,
    Body(NewPlayer { name }): Body<NewPlayer>,
) -> Result<Json<Credentials>, Error> {
    let (player, token) = (Player { id: random::id(), name: clean_name(&name)? }, random::secret());
    limiters.admit_new_player(address)?;
    referee.store.add_player(&player, &token, referee.clock.now()).await?;
    Ok(Json(Credentials { id: player.id, name: player.name, token }))
}
