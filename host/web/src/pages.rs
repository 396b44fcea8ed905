//! The HTML pages. They work without a script; `live.js` only refreshes a list that is waiting for checks.

use askama::Template;
use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use strum::VariantArray;

use super::clients::Check;
use super::listing::{Row, Show, Sort, View};
use super::orders::ListResult;
use super::visitor::Visitor;
use super::wording::{ShownOrder, grade};
use super::{App, Problem, Shared};
use gate::Channel;
use model::agency::{Client, Settings, Watch};
use model::report::Severity;
use store::Order;

pub type Who = Extension<Visitor>;

#[derive(Template)]
#[template(path = "sign-in.html")]
pub struct SignIn<'a> {
    pub visitor: &'a Visitor,
    /// Where the visitor was going.
    pub next: &'a str,
    pub has_failed: bool,
}

/// The result of a submitted form, which is shown above the list of sites.
#[derive(Default)]
pub struct Feedback {
    pub typed: String,
    pub problem: Option<Problem>,
    pub pasted: String,
    /// What came of a list, or why it could not be read.
    pub list: Option<Result<ListResult, String>>,
}

#[derive(Template)]
#[template(path = "sites.html")]
struct SiteList<'a> {
    visitor: &'a Visitor,
    view: View,
    rows: Vec<Row>,
    feedback: Feedback,
}

#[derive(Template)]
#[template(path = "audit.html")]
struct OneOrder<'a> {
    visitor: &'a Visitor,
    order: Order,
    client: Option<Client>,
    has_record: bool,
    has_printer: bool,
    has_dropped_path: bool,
}

#[derive(Template)]
#[template(path = "client.html")]
struct OneClient<'a> {
    visitor: &'a Visitor,
    row: Row,
    history: Vec<Check>,
    /// Each finding that can be hidden: its id, its title, and whether it is hidden.
    findings: Vec<(String, String, bool)>,
    /// Each rival's address, with its newest order.
    rivals: Vec<(String, Option<Order>)>,
    has_printer: bool,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "account.html")]
struct Account<'a> {
    visitor: &'a Visitor,
    settings: Settings,
    has_telegram: bool,
    is_saved: bool,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "problem.html")]
struct Trouble<'a> {
    visitor: &'a Visitor,
    problem: Problem,
}

/// The query parameter by which a redirect asks the next page to show a notice.
#[derive(serde::Deserialize)]
pub struct Notice {
    notice: Option<String>,
}

impl OneClient<'_> {
    /// The scores from the oldest to the latest, as points in a drawing of 600 by 140.
    fn points(&self) -> Vec<(i64, i64, u8)> {
        let scored: Vec<_> =
            self.history.iter().rev().filter_map(|check| check.order.checked_at.zip(check.score)).collect();
        let Some(((first, _), (last, _))) = scored.first().zip(scored.last()).filter(|(first, last)| first.0 < last.0)
        else {
            return Vec::new();
        };
        scored
            .iter()
            .map(|(time, score)| (40 + 540 * (time - first) / (last - first), 125 - i64::from(*score), *score))
            .collect()
    }

    fn path(&self) -> String {
        format!("/sites/{}", self.row.client.site.shop_name())
    }

    fn is_waiting(&self) -> bool {
        self.row.open_order().is_some()
            || self.rivals.iter().flat_map(|(_, order)| order).any(|order| order.outcome().is_none())
    }

    fn can_compare(&self) -> bool {
        self.row.latest.is_some()
            && self.rivals.iter().flat_map(|(_, order)| order).any(|order| order.outcome().is_some())
    }
}

pub fn page(status: StatusCode, template: impl Template) -> Response {
    template.render().map(|html| (status, Html(html))).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

fn status(problem: Option<Problem>) -> StatusCode {
    problem.map_or(StatusCode::OK, Problem::status)
}

pub fn problem(visitor: &Visitor, problem: Problem) -> Response {
    match problem {
        Problem::Unauthorized => page(problem.status(), SignIn { visitor, next: &visitor.path, has_failed: false }),
        _ => page(problem.status(), Trouble { visitor, problem }),
    }
}

pub async fn home(State(app): Shared, Extension(visitor): Who, Query(view): Query<View>) -> Result<Response, Problem> {
    match visitor.account {
        Some(_) => site_list(&app, &visitor, view, Feedback::default()).await,
        None => Ok(page(StatusCode::OK, SignIn { visitor: &visitor, next: "/", has_failed: false })),
    }
}

pub async fn site_list(app: &App, visitor: &Visitor, view: View, feedback: Feedback) -> Result<Response, Problem> {
    let rows = app.rows(visitor.account()?, &view, visitor.language).await?;
    let problem = feedback.problem.or(matches!(feedback.list, Some(Err(_))).then_some(Problem::BadList));
    Ok(page(status(problem), SiteList { visitor, view, rows, feedback }))
}

pub async fn sheet(State(app): Shared, Extension(visitor): Who, Query(view): Query<View>) -> Result<Response, Problem> {
    app.sheet_file(visitor.account()?, &view, &visitor.origin, visitor.language).await
}

pub async fn audit(
    State(app): Shared,
    Extension(visitor): Who,
    Path(id): Path<String>,
    Query(query): Query<Notice>,
) -> Result<Response, Problem> {
    let order = app.own_order(visitor.account()?, &id).await?;
    let has_record = app.audit(&order).await?.is_some_and(|(audit, _)| audit.record.is_some());
    let (client, has_printer) =
        (app.store.clients.get(&order.account, &order.address.parse()?).await?, app.printer.is_some());
    let has_dropped_path = query.notice.as_deref() == Some("path");
    Ok(page(StatusCode::OK, OneOrder { visitor: &visitor, order, client, has_record, has_printer, has_dropped_path }))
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

pub async fn client(
    State(app): Shared,
    Extension(visitor): Who,
    Path(site): Path<String>,
) -> Result<Response, Problem> {
    client_page(&app, &visitor, app.own_client(visitor.account()?, &site).await?, None).await
}

pub async fn client_page(
    app: &App,
    visitor: &Visitor,
    client: Client,
    problem: Option<Problem>,
) -> Result<Response, Problem> {
    let (history, mut rivals, mut findings) = (app.history(&client).await?, Vec::new(), Vec::new());
    for rival in app.store.clients.rivals(&client).await? {
        rivals.push((rival.to_string(), app.orders_of(&client.account, &rival).await?.0));
    }
    if let Some(latest) = history.first()
        && let Some(mut report) = app.report_without(&latest.order, &app.hidden_for(None)).await?
    {
        report.judgement.findings.retain(|finding| finding.severity != Severity::Info);
        let (ids, language): (Vec<_>, _) =
            (report.judgement.findings.iter().map(|it| it.id.clone()).collect(), visitor.language);
        let titles =
            app.sandbox.run(move |sandbox| sandbox.finding_titles(vec![report.judgement], language)).await?.concat();
        findings =
            ids.into_iter().zip(titles).map(|(id, title)| (id.clone(), title, client.hidden.contains(&id))).collect();
    }
    let (row, has_printer) = (app.rows_of(vec![client], visitor.language).await?.remove(0), app.printer.is_some());
    Ok(page(status(problem), OneClient { visitor, row, history, findings, rivals, has_printer, problem }))
}

pub async fn comparison(
    State(app): Shared,
    Extension(visitor): Who,
    Path((site, file)): Path<(String, String)>,
) -> Result<Response, Problem> {
    app.comparison_file(&app.own_client(visitor.account()?, &site).await?, &file, visitor.language).await
}

pub async fn account(
    State(app): Shared,
    Extension(visitor): Who,
    Query(query): Query<Notice>,
) -> Result<Response, Problem> {
    let settings = app.store.accounts.settings(visitor.account()?).await?;
    Ok(account_page(&app, &visitor, settings, query.notice.is_some(), None))
}

pub fn account_page(
    app: &App,
    visitor: &Visitor,
    settings: Settings,
    is_saved: bool,
    problem: Option<Problem>,
) -> Response {
    page(
        status(problem),
        Account {
            visitor,
            settings,
            has_telegram: app.runner.services.gate.alerts.has(Channel::Telegram),
            is_saved,
            problem,
        },
    )
}
