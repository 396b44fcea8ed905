//! The JSON API. `host/web/openapi.json` describes it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::header::{AUTHORIZATION, LOCATION};
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::files::MonthQuery;
use super::firms::{Change, RivalChecks};
use super::listing::ListQuery;
use super::upload::BadList;
use super::visitor::Visitor;
use super::{App, Problem, Shared, orders};
use gate::policy::AUDIT_PAGES;
use jobs::watch::Told;
use model::Site;
use model::agency::Settings;
use model::clock::rfc3339;
use store::alerts::Alert;
use store::{Order, RESULT_AGE, WaitingLine};

const ORDERS_AT_ONCE: u32 = 500;
const FIRMS_AT_ONCE: usize = 1000;
const ALERTS_AT_ONCE: usize = 200;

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
    orders::site(typed)?;
    let id = app.add_typed(&account, typed, body["wait"] == true).await?.placed.ids.pop().ok_or(Problem::Internal)?;
    let mut line = line(&app.own_order(&account, &id).await?, &app.waiting_line(&account).await?);
    line["path_ignored"] = json!(Site::is_typed_with_path(typed));
    Ok((StatusCode::ACCEPTED, [(LOCATION, format!("/api/audits/{id}"))], Json(line)))
}

pub async fn audit(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<Json<Value>, Problem> {
    let order = app.own_order(&account, &id).await?;
    let Some((audit, _)) = app.audit(&order, &[]).await? else {
        return Ok(Json(line(&order, &app.waiting_line(&account).await?)));
    };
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
    let (waiting, mut lines) = (app.waiting_line(&account).await?, Vec::new());
    for mut order in app.store.orders.of_account(&account, before.as_ref(), ORDERS_AT_ONCE).await? {
        let hidden = app.hidden_for(app.store.clients.get(&account, &order.address.parse()?).await?.as_ref());
        order.score = app.score_without(&order, &hidden).await?.map(i64::from);
        lines.push(line(&order, &waiting));
    }
    Ok(Json(lines.into()))
}

pub async fn file(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path((id, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    app.report_file(&app.own_order(&account, &id).await?, &file, &visitor).await
}

pub async fn share(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(id): Path<String>,
) -> Result<Json<Value>, Problem> {
    let link = app.share(&app.own_order(&account, &id).await?).await?;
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

pub async fn add_list(
    State(app): Shared,
    Bearer(account): Bearer,
    Query(options): Query<ListOptions>,
    body: Bytes,
) -> Result<impl IntoResponse, Problem> {
    let cause = match app.upload(&account, body.into(), options.column).await? {
        Ok(upload) => return Ok((StatusCode::ACCEPTED, Json(json!(upload)))),
        Err(BadList::Other(problem)) => return Err(problem),
        Err(BadList::Unreadable(error)) => format!("the list: {error:#}"),
        Err(BadList::Empty(_)) => "the list holds no site".into(),
    };
    Ok((Problem::BadList.status(), Json(json!({"error": Problem::BadList.code(), "message": cause}))))
}

pub async fn firms(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Query(query): Query<ListQuery>,
) -> Result<impl IntoResponse, Problem> {
    let view = query.view();
    let (count, waiting) = (app.count_firms(&account, &view).await?, app.waiting_line(&account).await?);
    let ids = app.store.firms.ids(&account, &view, query.positions(FIRMS_AT_ONCE)).await?;
    let rows: Value =
        app.rows(&account, &ids, &waiting, visitor.language).await?.iter().map(|row| row.json()).collect();
    Ok(([("x-total-count", count.to_string()), ("x-waiting-count", waiting.count().to_string())], Json(rows)))
}

pub async fn sheet(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    address: Uri,
    Query(query): Query<ListQuery>,
) -> Result<Response, Problem> {
    app.sheet_file(&account, &query.view(), address.path().trim_start_matches("/api/"), &visitor).await
}

pub async fn firm(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path(key): Path<String>,
) -> Result<Json<Value>, Problem> {
    details(&app, &account, app.own_firm(&account, &key).await?.id, &visitor).await
}

pub async fn change_firm(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path(key): Path<String>,
    body: Bytes,
) -> Result<Json<Value>, Problem> {
    let listed = app.own_firm(&account, &key).await?;
    let change = parse::<Change>(&body)?.validate(&listed).map_err(|refusal| refusal.problem)?;
    app.store.accounts.note_origin_if_unknown(&account, &visitor.origin).await?;
    app.change_firm(&account, listed.id, change, RivalChecks::All).await?;
    details(&app, &account, listed.id, &visitor).await
}

pub async fn remove_firms(
    State(app): Shared,
    Bearer(account): Bearer,
    Path(key): Path<String>,
) -> Result<StatusCode, Problem> {
    for listed in app.own_firms(&account, &key).await? {
        app.store.firms.remove(&account, &listed).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub async fn site_file(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Path((key, file)): Path<(String, String)>,
    Query(query): Query<MonthQuery>,
) -> Result<Response, Problem> {
    app.site_file(&app.own_client(&account, &key).await?, &file, &query, visitor.language).await
}

pub async fn alerts(
    State(app): Shared,
    Bearer(account): Bearer,
    Extension(visitor): Who,
    Query(query): Query<ListQuery>,
) -> Result<Json<Value>, Problem> {
    let line = |(alert, told): &(Alert, Told)| {
        let mut line = jobs::runner::alert_json(alert, told);
        (line["is_read"], line["deliveries"]) = (json!(alert.is_read), json!(alert.deliveries));
        line
    };
    Ok(Json(app.alerts(&account, query.positions(ALERTS_AT_ONCE), visitor.language).await?.iter().map(line).collect()))
}

pub async fn mark_alerts_read(State(app): Shared, Bearer(account): Bearer) -> Result<StatusCode, Problem> {
    app.store.alerts.mark_read_until(&account, app.store.clock.now()).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn send_tests(State(app): Shared, Bearer(account): Bearer) -> Result<Json<Value>, Problem> {
    Ok(Json(json!(app.send_tests(&account, |_| true).await?)))
}

pub async fn account(State(app): Shared, Bearer(account): Bearer) -> Result<Json<Settings>, Problem> {
    Ok(Json(app.store.accounts.settings(&account).await?))
}

pub async fn save_account(State(app): Shared, Bearer(account): Bearer, body: Bytes) -> Result<Json<Settings>, Problem> {
    let settings = super::account::validated(parse(&body)?).map_err(|refusal| refusal.problem)?;
    app.store.accounts.save_settings(&account, &settings).await?;
    Ok(Json(settings))
}

async fn details(app: &App, account: &str, id: i64, visitor: &Visitor) -> Result<Json<Value>, Problem> {
    let row = app.row(account, id, visitor.language).await?;
    let (history, rivals, links) = match &row.client {
        Some(client) => (
            app.history(client).await?,
            app.store.clients.rivals(client).await?,
            app.store.reports.links(account, &client.site).await?,
        ),
        None => Default::default(),
    };
    let mut details = row.json();
    details["links"] =
        links.iter().map(|link| json!({"order": link.order, "link": format!("/r/{}", link.secret)})).collect();
    details["rivals"] = rivals.iter().map(Site::name).collect();
    let checks = history.iter().map(|it| json!({"order": it.order.id, "checked_at": it.order.checked_at.map(rfc3339), "outcome": it.order.outcome(), "score": it.score}));
    details["history"] = checks.collect();
    Ok(Json(details))
}

fn line(order: &Order, waiting: &WaitingLine) -> Value {
    let mut line = json!({"id": order.id, "site": order.site, "ordered_at": rfc3339(order.ordered_at), "status": order.status().to_string()});
    match order.outcome() {
        Some(outcome) => (line["outcome"], line["score"]) = (json!(outcome), json!(order.score)),
        None => {
            line["progress"] = json!({"pages_read": order.pages_read, "most_pages": AUDIT_PAGES});
            line["waits_its_turn"] = json!(order.admitted_at.is_none());
            let turn = waiting.turn_of(&order.id);
            line["place_in_queue"] = json!(turn.map(|turn| turn.place));
            line["starts_at"] = json!(turn.and_then(|turn| turn.starts_at).map(rfc3339));
            line["waiting"] = json!(waiting.count());
            line["not_before"] = json!((order.not_before > 0).then(|| rfc3339(order.not_before)));
        }
    }
    line
}
