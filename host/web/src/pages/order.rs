//! An order's page: its progress, then its report with the ways to send it.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use axum::{Extension, Form};

use super::form::{Fields, account_of};
use super::{Who, page};
use crate::notice::Notice;
use crate::visitor::Visitor;
use crate::wording::ShownOrder;
use crate::{Problem, Shared};
use store::{Order, Turn};

#[derive(Template)]
#[template(path = "audit.html")]
struct OneOrder<'a> {
    visitor: &'a Visitor,
    order: Order,
    turn: Option<Turn>,
    /// The id of the first firm that has the order's site.
    firm: Option<i64>,
    has_record: bool,
    has_printer: bool,
    has_dropped_path: bool,
}

/// The page reloads itself while it waits, so what it says of the typed address stands in its own address.
#[derive(serde::Deserialize)]
pub struct Remark {
    notice: Option<String>,
}

pub async fn show(
    State(app): Shared,
    Extension(visitor): Who,
    Path(id): Path<String>,
    Query(remark): Query<Remark>,
) -> Result<Response, Problem> {
    let order = app.own_order(visitor.account()?, &id).await?;
    let turn = match order.admitted_at {
        Some(_) => None,
        None => app.waiting_line(&order.account).await?.turn_of(&order.id),
    };
    let shown = OneOrder {
        visitor: &visitor,
        turn,
        firm: app.store.firms.with_site(&order.account, &order.address.parse()?).await?.first().copied(),
        has_record: app.audit(&order).await?.is_some_and(|(audit, _)| audit.record.is_some()),
        has_printer: app.printer.is_some(),
        has_dropped_path: remark.notice.as_deref() == Some("path"),
        order,
    };
    Ok(page(StatusCode::OK, shown))
}

pub async fn file(
    State(app): Shared,
    Extension(visitor): Who,
    Path((id, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    app.report_file(&app.own_order(visitor.account()?, &id).await?, &file, visitor.language).await
}

/// Shows a report by its share link, which needs no account.
pub async fn shared(
    State(app): Shared,
    Extension(visitor): Who,
    Path(link): Path<String>,
) -> Result<Response, Problem> {
    app.report_file(&app.shared_order(&link).await?, "report", visitor.language).await
}

pub async fn link(
    State(app): Shared,
    Extension(visitor): Who,
    Path(id): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    let order = app.own_order(account_of(&visitor, &fields)?, &id).await?;
    let said = match model::lookup(&fields, "withdraw") {
        Some(_) => app.store.reports.withdraw_link(&order.id).await.map(|()| "link-withdrawn")?,
        None => app.store.reports.share(&order.id).await.map(|_| "link-made")?,
    };
    app.tell(&visitor, &format!("/audits/{}", order.id), Notice::done("link", vec![visitor.say(said)])).await
}
