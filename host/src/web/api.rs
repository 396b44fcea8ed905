//! The JSON API. `host/web/openapi.json` describes it.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, LOCATION};
use axum::http::request::Parts;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{App, Problem, Shared};
use crate::clock::rfc3339;
use crate::gate::policy::AUDIT_PAGES;
use crate::store::Order;

const ORDERS_AT_ONCE: u32 = 500;

/// The account whose token the request bears.
pub struct Bearer(String);

impl FromRequestParts<Arc<App>> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let credentials =
            super::visitor::header(&parts.headers, AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
        let (_, token) =
            credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(Problem::Unauthorized)?;
        app.gate.store.account_by_token(token.trim()).await?.map(Self).ok_or(Problem::Unauthorized)
    }
}

#[derive(serde::Deserialize)]
pub struct Paging {
    /// The id of the last order of the page before.
    pub before: Option<String>,
}

impl Paging {
    pub(super) async fn orders(&self, app: &App, account: &str, most: u32) -> Result<Vec<Order>, Problem> {
        let before = match &self.before {
            Some(id) => Some(app.orders.own(account, id).await?),
            None => None,
        };
        Ok(app.gate.store.orders_of(account, before.as_ref(), most).await?)
    }
}

pub async fn order(State(app): Shared, Bearer(account): Bearer, body: Bytes) -> Result<impl IntoResponse, Problem> {
    let body: Value = serde_json::from_slice(&body).map_err(|_| Problem::BadRequest)?;
    let order = app.orders.place(&account, body["site"].as_str().ok_or(Problem::BadRequest)?).await?;
    Ok((StatusCode::ACCEPTED, [(LOCATION, format!("/api/audits/{}", order.id))], Json(line(&order))))
}

pub async fn audit(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<Json<Value>, Problem> {
    let order = app.orders.own(&account, &id).await?;
    let Some(audit) = app.orders.audit(&order).await? else { return Ok(Json(line(&order))) };
    let mut result = crate::json::audit::result(&audit);
    (result["id"], result["status"], result["ordered_at"]) =
        (json!(order.id), json!("done"), json!(rfc3339(order.ordered_at)));
    Ok(Json(result))
}

pub async fn list(
    State(app): Shared,
    Bearer(account): Bearer,
    Query(paging): Query<Paging>,
) -> Result<Json<Value>, Problem> {
    Ok(Json(paging.orders(&app, &account, ORDERS_AT_ONCE).await?.iter().map(line).collect()))
}

fn line(order: &Order) -> Value {
    let mut line = json!({"id": order.id, "site": order.site, "ordered_at": rfc3339(order.ordered_at), "status": order.status().to_string()});
    match order.outcome() {
        Some(outcome) => (line["outcome"], line["score"]) = (json!(outcome), json!(order.score)),
        None => line["progress"] = json!({"pages_read": order.pages_read, "most_pages": AUDIT_PAGES}),
    }
    line
}
