//! A failed request's reply.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::{
    ToSchema,
    openapi::{Content, OpenApi, Ref, ResponseBuilder},
};

use crate::refusal::{Error, Refusal};

/// A message may quote the request, so it is cut to this many characters.
const LONGEST_MESSAGE: usize = 500;

#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// A fixed word, for programs.
    error: &'static str,
    /// A sentence, for people.
    message: String,
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let refusal = match self {
            Self::Refused(refusal) => refusal,
            Self::Fault(fault) => {
                tracing::error!("{fault}");
                let problem = Problem { error: "fault", message: "the server has failed: try again".into() };
                return (StatusCode::INTERNAL_SERVER_ERROR, Json(problem)).into_response();
            }
        };
        let (status, error) = refusal.status_and_word();
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST);
        let message = refusal.to_string().chars().take(LONGEST_MESSAGE).collect();
        let mut response = (status, Json(Problem { error, message })).into_response();
        let advice = match refusal {
            Refusal::NoPlayer => Some((header::WWW_AUTHENTICATE, "Bearer")),
            Refusal::TooMany(_) | Refusal::Busy => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        response.headers_mut().extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

/// Says of every operation that it may be refused.
pub fn describe_refusals(description: &mut OpenApi) {
    let refusal = ResponseBuilder::new()
        .description(
            "Nothing has changed. 400 and 422 are for a bad form or an impossible run, 401 for no player, 403 for \
             the wrong role, 404 for an unknown id, 409 for the wrong moment, 413 for size and 429 for rate.",
        )
        .content("application/json", Content::new(Some(Ref::from_schema_name("Problem"))))
        .build();
    for path in description.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post].into_iter().flatten() {
            operation.responses.responses.insert("4XX".into(), refusal.clone().into());
        }
    }
}
