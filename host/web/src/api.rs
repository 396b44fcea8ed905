//! The JSON API. `host/web/openapi.json` describes it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, LOCATION};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::listing::View;
use super::visitor::Visitor;
use super::{App, Problem, Shared, orders};
use gate::policy::AUDIT_PAGES;
use model::Site;
use model::agency::{Client, Settings};
use model::clock::rfc3339;
use store::{Order, RESULT_AGE};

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
        app.store.accounts.by_token(token.trim()).await?.map(Self).ok_or(Problem::Unauthorized)
    }
}

type Who = Extension<Visitor>;

#[derive(serde::Deserialize)]
pub struct Paging {
    /// The id of the last order on the previous page of results.
    before: Option<String>,
}

#[derive(serde::Deserialize)]
pub struct ListOptions {
    column: Option<String>,
}

fn parse<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|_| Problem::BadRequest)
}

pub async fn order(State(app): Shared, Bearer(account): Bearer, body: Bytes) -> Result<impl IntoResponse, Problem> {
    let body: Value = parse(&body)?;
    let typed = body["site"].as_str().ok_or(Problem::BadRequest)?;
    let id = app.order(&account, &orders::site(typed)?, &Vec::new(), body["wait"] == true).await?;
    let mut line = line(&app.own_order(&account, &id).await?);
    line["path_ignored"] = json!(Site::is_typed_with_path(typed));
    Ok((StatusCode::ACCEPTED, [(LOCATION, format!("/api/audits/{id}"))], Json(line)))
}

pub async fn audit(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<Json<Value>, Problem> {
    let order = app.own_order(&account, &id).await?;
    let Some((audit, _)) = app.audit(&order).await? else { return Ok(Json(line(&order))) };
    let mut result = export::json::audit::result(&audit);
    (result["id"], result["status"], result["ordered_at"]) =
        (json!(order.id), json!("done"), json!(rfc3339(order.ordered_at)));
    result["reusable_until"] = json!(rfc3339(audit.report.checked_at + RESULT_AGE));
    result["link"] = json!(order.link.map(|link| format!("/r/{link}")));
    Ok(Json(result))
}

pub async fn list(
    State(app): Shared,
    Bearer(account): Bearer,
    Query(paging): Query<Paging>,
) -> Result<Json<Value>, Problem> {
    let before = match &paging.before {
        Some(id) => Some(app.own_order(&account, id).await?),
        None => None,
    };
    let mut lines = Vec::new();
    for mut order in app.store.orders.of_account(&account, before.as_ref(), ORDERS_AT_ONCE).await? {
        let hidden = app.hidden_for(app.store.clients.get(&account, &order.address.parse()?).await?.as_ref());
        order.score = app.score_without(&order, &hidden).await?.map(i64::from);
        lines.push(line(&order));
    }
    Ok(Json(lines.into()))
}

pub async fn file(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path((id, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    app.report_file(&app.own_order(&account, &id).await?, &file, visitor.language).await
}

pub async fn share(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<Json<Value>, Problem> {
    let link = app.store.reports.share(&app.own_order(&account, &id).await?.id).await?.ok_or(Problem::NotFound)?;
    Ok(Json(json!({"link": format!("/r/{link}")})))
}

pub async fn withdraw(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<StatusCode, Problem> {
    app.store.reports.withdraw_link(&app.own_order(&account, &id).await?.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn order_list(
    State(app): Shared,
    Bearer(account): Bearer,
    Query(options): Query<ListOptions>,
    body: Bytes,
) -> Result<impl IntoResponse, Problem> {
    Ok(match app.order_list(&account, body.into(), options.column).await? {
        Ok(result) => (StatusCode::ACCEPTED, Json(json!(result))),
        Err(cause) => (Problem::BadList.status(), Json(json!({"error": Problem::BadList.code(), "message": cause}))),
    })
}

pub async fn clients(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Query(view): Query<View>,
) -> Result<Json<Value>, Problem> {
    Ok(Json(app.rows(&account, &view, visitor.language).await?.iter().map(|row| row.json()).collect()))
}

pub async fn sheet(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Query(view): Query<View>,
) -> Result<Response, Problem> {
    app.sheet_file(&account, &view, &visitor.origin, visitor.language).await
}

pub async fn client(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path(site): Path<String>,
) -> Result<Json<Value>, Problem> {
    details(&app, app.own_client(&account, &site).await?, &visitor).await
}

pub async fn change_client(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path(site): Path<String>,
    body: Bytes,
) -> Result<Json<Value>, Problem> {
    let client = app.change_client(app.own_client(&account, &site).await?, parse(&body)?).await?;
    details(&app, client, &visitor).await
}

pub async fn remove_client(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(site): Path<String>,
) -> Result<StatusCode, Problem> {
    app.store.clients.remove(&app.own_client(&account, &site).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn comparison(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path((site, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    app.comparison_file(&app.own_client(&account, &site).await?, &file, visitor.language).await
}

pub async fn account(State(app): Shared, Bearer(account): Bearer) -> Result<Json<Settings>, Problem> {
    Ok(Json(app.store.accounts.settings(&account).await?))
}

pub async fn save_account(State(app): Shared, Bearer(account): Bearer, body: Bytes) -> Result<Json<Settings>, Problem> {
    app.save_settings(&account, parse(&body)?).await.map(Json)
}

async fn details(app: &App, client: Client, visitor: &Visitor) -> Result<Json<Value>, Problem> {
    let (history, rivals) = (app.history(&client).await?, app.store.clients.rivals(&client).await?);
    let mut details = app.rows_of(vec![client], visitor.language).await?[0].json();
    details["rivals"] = rivals.iter().map(Site::name).collect();
    let checks = history.iter().map(|it| json!({"order": it.order.id, "checked_at": it.order.checked_at.map(rfc3339), "outcome": it.order.outcome(), "score": it.score}));
    details["history"] = checks.collect();
    Ok(Json(details))
}

fn line(order: &Order) -> Value {
    let mut line = json!({"id": order.id, "site": order.site, "ordered_at": rfc3339(order.ordered_at), "status": order.status().to_string()});
    match order.outcome() {
        Some(outcome) => (line["outcome"], line["score"]) = (json!(outcome), json!(order.score)),
        None => {
            line["progress"] = json!({"pages_read": order.pages_read, "most_pages": AUDIT_PAGES});
            line["waits_its_turn"] = json!(order.admitted_at.is_none());
            line["not_before"] = json!((order.not_before > 0).then(|| rfc3339(order.not_before)));
        }
    }
    line
}
