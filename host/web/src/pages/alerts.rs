//! The list of an account's alerts.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use axum::{Extension, Form};

use super::form::{Fields, account_of, field};
use super::{Who, page};
use crate::listing::ListQuery;
use crate::notice::Notice;
use crate::visitor::Visitor;
use crate::{Problem, Shared};
use gate::Channel;
use jobs::watch::Told;
use store::alerts::{Alert, DeliveryState};

const ALERTS_ON_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "alerts.html")]
struct Alerts<'a> {
    visitor: &'a Visitor,
    alerts: Vec<(Alert, Told)>,
    page: usize,
    has_next_page: bool,
    /// Whether the account could get its alerts by Telegram or mail, and has named neither.
    lacks_recipient: bool,
}

pub async fn show(
    State(app): Shared,
    Extension(visitor): Who,
    Query(query): Query<ListQuery>,
) -> Result<Response, Problem> {
    let (account, positions) = (visitor.account()?, query.positions(ALERTS_ON_PAGE));
    let mut alerts = app.alerts(account, positions.start..positions.end + 1, visitor.language).await?;
    let has_next_page = alerts.len() > ALERTS_ON_PAGE;
    alerts.truncate(ALERTS_ON_PAGE);
    let (own, offered) =
        (app.runner.channels_of(&app.store.accounts.settings(account).await?), app.personal_channels());
    let lacks_recipient = !offered.is_empty() && own.iter().all(|channel| *channel == Channel::Webhook);
    Ok(page(StatusCode::OK, Alerts { visitor: &visitor, alerts, page: query.page(), has_next_page, lacks_recipient }))
}

pub async fn mark_read(State(app): Shared, Extension(visitor): Who, Form(fields): Fields) -> Result<Redirect, Problem> {
    let account = account_of(&visitor, &fields)?;
    app.store
        .alerts
        .mark_read_until(account, field(&fields, "until").parse().map_err(|_| Problem::BadRequest)?)
        .await?;
    app.tell(&visitor, "/alerts", Notice::done("alerts", vec![visitor.say("alerts-marked")])).await
}
