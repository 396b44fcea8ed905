//! An order's page: its progress, then its report with the ways to send it.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use axum::{Extension, Form};

use super::form::{Fields, account_of};
use super::sign_in::is_own_path;
use super::{Who, page};
use crate::notice::Notice;
use crate::visitor::Visitor;
use crate::wording::ShownOrder;
use crate::{Problem, Shared};
use sandbox::{Layout, ReportFormat};
use store::{Order, ReportLink, Turn};

#[derive(Template)]
#[template(path = "audit.html")]
struct OneOrder<'a> {
    visitor: &'a Visitor,
    order: Order,
    turn: Option<Turn>,
    /// The id of the first firm that has the order's site.
    firm: Option<i64>,
    /// The live links of all the site's reports.
    links: Vec<ReportLink>,
    messenger_text: String,
    has_record: bool,
    has_printer: bool,
    has_dropped_path: bool,
}

/// The message about the typed site is kept in the page's URL, so that it survives the page's own reloads.
#[derive(serde::Deserialize)]
pub struct Remark {
    notice: Option<String>,
}

pub async fn show(
    State(app): Shared,
    Extension(mut visitor): Who,
    Path(id): Path<String>,
    Query(remark): Query<Remark>,
) -> Result<Response, Problem> {
    let order = app.own_order(visitor.account()?, &id).await?;
    let site = order.address.parse()?;
    if app.store.alerts.mark_read(&order).await? {
        visitor.unread_alerts = visitor.unread_alerts.saturating_sub(1);
    }
    let turn = match order.admitted_at {
        Some(_) => None,
        None => app.waiting_line(&order.account).await?.turn_of(&order.id),
    };
    let messenger_text = match order.outcome() {
        Some(_) => app.rendered(&order, ReportFormat::Text, Layout::Usual, &visitor).await?,
        None => String::new(),
    };
    let record_time = app.store.records.newest(&site).await?.map(|(checked_at, _)| checked_at);
    let shown = OneOrder {
        visitor: &visitor,
        turn,
        firm: app.store.firms.with_site(&order.account, &site).await?.first().copied(),
        links: app.store.reports.links(&order.account, &site).await?,
        messenger_text,
        has_record: record_time.is_some() && record_time == order.checked_at,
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
    app.report_file(&app.own_order(visitor.account()?, &id).await?, &file, &visitor).await
}

/// The page of a link that does not work. Its reader is an agency's client, so it names neither the agency nor the app.
#[derive(Template)]
#[template(path = "withdrawn.html")]
struct Withdrawn<'a> {
    visitor: &'a Visitor,
}

/// Shows a report by its share link, which needs no account.
pub async fn shared(
    State(app): Shared,
    Extension(visitor): Who,
    Path(link): Path<String>,
) -> Result<Response, Problem> {
    match app.shared_order(&link).await? {
        Some(order) => app.linked_report(&order, visitor.language).await,
        None => Ok(page(StatusCode::NOT_FOUND, Withdrawn { visitor: &visitor })),
    }
}

/// Makes or withdraws an order's link. A page lists the links of other orders too, so the form names the page to return to.
pub async fn link(
    State(app): Shared,
    Extension(visitor): Who,
    Path(id): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    let order = app.own_order(account_of(&visitor, &fields)?, &id).await?;
    let said = match model::lookup(&fields, "withdraw") {
        Some(_) => app.store.reports.withdraw_link(&order.id).await.map(|()| "link-withdrawn")?,
        None => app.share(&order).await.map(|_| "link-made")?,
    };
    let own_page = format!("/audits/{}", order.id);
    let path = model::lookup(&fields, "page").filter(|path| is_own_path(path)).unwrap_or(&own_page);
    app.tell(&visitor, path, Notice::done("link", vec![visitor.say(said)])).await
}
