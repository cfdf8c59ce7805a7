//! The routes, and their OpenAPI description.

mod address;
mod app;
mod connections;
mod daily;
mod events;
mod extract;
mod limits;
mod matches;
mod pages;
mod players;
mod reply;

use std::{net::SocketAddr, sync::Arc, time::Instant};

use axum::{
    Json, Router,
    extract::{ConnectInfo, DefaultBodyLimit, Request, State},
    http::{HeaderValue, header},
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::{
    OpenApi, ToSchema,
    openapi::security::{Http, HttpAuthScheme, SecurityScheme},
};
use utoipa_axum::{router::OpenApiRouter, routes};

pub use self::connections::serve;
use self::{address::Addresses, app::App, extract::LARGEST_BODY, limits::Limiters, reply::Problem};
use crate::{
    options::Options,
    referee::Referee,
    refusal::{Error, Refusal},
};

/// Pages run only their own scripts, so a name that slipped into one as markup could still do nothing.
const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'";

/// A daily race and a duel on isoterra's islands. Places are metres east and south of the island's centre, and a
/// tick is a twentieth of a second.
#[derive(OpenApi)]
#[openapi(info(title = "isoterra referee"), components(schemas(Problem)))]
struct Description;

pub fn router(referee: Arc<Referee>, options: &Options) -> Router {
    let app =
        App { referee, limiters: Limiters::new(options.limits, Addresses::new(options.address_header.clone())).into() };
    let (api, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(health))
        .routes(routes!(players::add))
        .routes(routes!(daily::today))
        .routes(routes!(daily::standing))
        .routes(routes!(daily::barriers))
        .routes(routes!(daily::start))
        .routes(routes!(daily::run))
        .routes(routes!(daily::finish))
        .routes(routes!(daily::ranking))
        .routes(routes!(matches::make))
        .routes(routes!(matches::state))
        .routes(routes!(matches::join))
        .routes(routes!(matches::hide))
        .routes(routes!(matches::guess))
        .routes(routes!(matches::rematch))
        .routes(routes!(matches::clue))
        .routes(routes!(events::watch))
        .split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);
    reply::describe_refusals(&mut description);

    api.route("/api/openapi.json", get(async || Json(description)))
        .merge(pages::router(&options.viewer))
        .fallback(async || Error::from(Refusal::NotFound("address")))
        .method_not_allowed_fallback(async || Error::from(Refusal::WrongMethod))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(app.clone(), limit_address))
        .layer(middleware::from_fn(log_and_protect))
        .with_state(app)
}

/// Counts a request against its address, and leaves that `Address` in its extensions.
async fn limit_address(
    State(App { limiters, .. }): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Error> {
    let address = limiters.admit(request.headers(), peer.ip())?;
    request.extensions_mut().insert(address);
    Ok(next.run(request).await)
}

async fn log_and_protect(request: Request, next: Next) -> Response {
    let (start, method, path) = (Instant::now(), request.method().clone(), request.uri().path().to_owned());
    let mut response = next.run(request).await;
    tracing::debug!(%method, path, status = response.status().as_u16(), ms = start.elapsed().as_millis());
    // Files may be kept if they are checked first, so that a new release's pages never meet an old one's scripts.
    let caching = if path.starts_with("/api/") { "no-store" } else { "no-cache" };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    /// It names the database. A token is good only at the referee whose id it was made under.
    id: String,
    /// The server's time, which deadlines are in.
    #[schema(value_type = String, format = DateTime)]
    now: Timestamp,
}

/// Answers if the server can write to its database.
#[utoipa::path(get, path = "/api/health", responses((status = 200, description = "It is well", body = Health)))]
async fn health(State(App { referee, .. }): State<App>) -> Result<Json<Health>, Error> {
    referee.ensure_heartbeat().await?;
    Ok(Json(Health { status: "ok", id: referee.id.clone(), now: referee.clock.now() }))
}
