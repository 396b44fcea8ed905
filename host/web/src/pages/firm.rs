//! A firm's page: its cells, its site's checks over time, and one form for all its settings.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use axum::{Extension, Form};
use strum::VariantArray;

use super::form::{Fields, account_of, field};
use super::{Who, page};
use crate::chart::Chart;
use crate::files::MonthQuery;
use crate::firms::{Change, RivalChecks};
use crate::history::Check;
use crate::listing::Row;
use crate::notice::Notice;
use crate::summary::Month;
use crate::visitor::Visitor;
use crate::wording::ShownOrder;
use crate::{App, Problem, Shared};
use export::leads::grade;
use model::agency::{Client, Watch};
use model::firm::{Lack, Stage};
use model::report::{Finding, Judgement, Severity};
use model::{Language, lookup};
use store::{Order, ReportLink};

#[derive(Template)]
#[template(path = "firm.html")]
struct OneFirm<'a> {
    visitor: &'a Visitor,
    row: Row,
    site: SiteDetails,
    has_printer: bool,
}

/// What the page shows of the firm's site. For a firm without one, all of it is empty.
#[derive(Default)]
struct SiteDetails {
    newest: Option<Order>,
    history: Vec<Check>,
    links: Vec<ReportLink>,
    choices: Vec<Choice>,
    /// Each rival's address, with its newest order.
    rivals: Vec<(String, Option<Order>)>,
    /// The other firms with this site, which share its settings: each one's id and title.
    other_firms: Vec<(i64, String)>,
}

/// A check that can be hidden, or shown again.
struct Choice {
    id: String,
    title: String,
    is_hidden: bool,
    /// Whether the latest check found it. A hidden check is listed even if it did not.
    is_found: bool,
}

impl OneFirm<'_> {
    fn chart(&self) -> Option<Chart> {
        let charted = self.site.history.iter().rev().filter(|check| check.is_charted);
        let scores: Vec<_> = charted.filter_map(|check| Some((check.order.checked_at?, check.score))).collect();
        Chart::of(&scores, self.visitor.say("history"))
    }

    /// The months that have a check, the latest first.
    fn months(&self) -> Vec<Month> {
        let mut months: Vec<_> =
            self.site.history.iter().filter_map(|check| check.order.checked_at).map(Month::of).collect();
        months.dedup();
        months
    }

    fn rivals_orders(&self) -> impl Iterator<Item = &Order> {
        self.site.rivals.iter().flat_map(|(_, order)| order)
    }

    fn is_waiting(&self) -> bool {
        self.row.open_order.is_some() || self.rivals_orders().any(|order| order.outcome().is_none())
    }

    fn can_compare(&self) -> bool {
        self.row.latest.is_some() && self.rivals_orders().any(|order| order.outcome().is_some())
    }

    fn rivals_text(&self) -> String {
        self.visitor
            .typed_or("rivals", self.site.rivals.iter().map(|(address, _)| format!("{address}\n")).collect::<String>())
    }

    fn chosen_watch(&self) -> String {
        let saved = self.row.client.as_ref().and_then(|client| client.watch);
        self.visitor.typed_or("watch", saved.map(|watch| watch.to_string()).unwrap_or_default())
    }
}

pub async fn show(State(app): Shared, Extension(visitor): Who, Path(key): Path<String>) -> Result<Response, Problem> {
    let account = visitor.account()?;
    let row = app.row(account, app.own_firm(account, &key).await?.id, visitor.language).await?;
    let site = match &row.client {
        Some(client) => details_of(&app, client, row.id, visitor.language).await?,
        None => SiteDetails::default(),
    };
    Ok(page(StatusCode::OK, OneFirm { visitor: &visitor, row, site, has_printer: app.printer.is_some() }))
}

async fn details_of(app: &App, client: &Client, id: i64, language: Language) -> Result<SiteDetails, Problem> {
    let (history, mut rivals) = (app.history(client).await?, Vec::new());
    for rival in app.store.clients.rivals(client).await? {
        rivals.push((
            rival.to_string().replacen(&rival.name(), &model::site::readable(&rival.name()), 1),
            app.orders_of(&client.account, &rival).await?.0,
        ));
    }
    let sharing = app.own_firms(&client.account, &client.site.shop_name()).await?;
    Ok(SiteDetails {
        newest: app.orders_of(&client.account, &client.site).await?.0,
        links: app.store.reports.links(&client.account, &client.site).await?,
        choices: choices(app, client, history.first(), language).await?,
        other_firms: sharing
            .iter()
            .filter(|other| other.id != id)
            .map(|other| (other.id, other.firm.title()))
            .collect(),
        history,
        rivals,
    })
}

/// The latest check's findings, and then the hidden checks that it did not find.
async fn choices(
    app: &App,
    client: &Client,
    latest: Option<&Check>,
    language: Language,
) -> Result<Vec<Choice>, Problem> {
    let mut judgement = match latest {
        Some(latest) => app.report_without(&latest.order, &app.hidden_for(None)).await?.map(|report| report.judgement),
        None => None,
    }
    .unwrap_or_else(Judgement::default);
    judgement.findings.retain(|finding| finding.severity != Severity::Info || client.hidden.contains(&finding.id));
    let found = judgement.findings.len();
    let absent: Vec<_> = client.hidden.iter().filter(|id| judgement.findings.iter().all(|it| it.id != **id)).collect();
    judgement.findings.extend(absent.into_iter().map(|id| Finding::bare(id, Severity::Info, 1)));
    let ids: Vec<_> = judgement.findings.iter().map(|finding| finding.id.clone()).collect();
    let titles = app.sandbox.run(move |sandbox| sandbox.finding_titles(vec![judgement], language)).await?.concat();
    let choice = |(index, (id, title)): (usize, (String, String))| Choice {
        is_hidden: client.hidden.contains(&id),
        is_found: index < found,
        id,
        title,
    };
    Ok(ids.into_iter().zip(titles).enumerate().map(choice).collect())
}

/// Saves what the form holds. A row of the list posts here too, with its stage alone.
pub async fn save(
    State(app): Shared,
    Extension(visitor): Who,
    Path(key): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    let account = account_of(&visitor, &fields)?;
    let listed = app.own_firm(account, &key).await?;
    let (text, button) = (|name: &str| lookup(&fields, name).map(String::from), field(&fields, "save"));
    let ticked = fields.iter().filter(|(name, _)| name == "hide").map(|(_, id)| id.clone());
    let change = Change {
        stage: field(&fields, "stage").parse().ok(),
        site: text("site"),
        watch: text("watch").map(|word| word.parse().ok()),
        note: text("note").map(Some),
        // A browser sends nothing for a box that is not ticked, so only the note shows that the form had the boxes.
        hidden: text("note").map(|_| ticked.collect()),
        rivals: text("rivals").map(|text| text.lines().map(String::from).collect()),
    };
    let path = if button.starts_with("row-") { visitor.list_path.clone() } else { format!("/sites/{}", listed.id) };
    let notice = match change.validate(&listed) {
        Ok(change) => {
            let rival_checks = if button == "save-rivals" { RivalChecks::All } else { RivalChecks::NewlyNamed };
            app.store.accounts.note_origin(account, &visitor.origin).await?;
            app.change_firm(account, listed.id, change, rival_checks).await?;
            Notice::done(if button.is_empty() { "save-stage" } else { button }, vec![visitor.say("saved")])
        }
        Err(refusal) => Notice::refused(&visitor, &refusal, fields.clone()),
    };
    app.tell(&visitor, &path, notice).await
}

pub async fn remove(
    State(app): Shared,
    Extension(visitor): Who,
    Path(key): Path<String>,
    Form(fields): Fields,
) -> Result<Redirect, Problem> {
    let account = account_of(&visitor, &fields)?;
    let listed = app.own_firm(account, &key).await?;
    app.store.firms.remove(account, &listed).await?;
    let said = visitor.fill("removed", "name", &listed.firm.title());
    app.tell(&visitor, &visitor.list_path, Notice::done("firms", vec![said])).await
}

pub async fn file(
    State(app): Shared,
    Extension(visitor): Who,
    Path((key, file)): Path<(String, String)>,
    Query(query): Query<MonthQuery>,
) -> Result<Response, Problem> {
    app.site_file(&app.own_client(visitor.account()?, &key).await?, &file, &query, visitor.language).await
}
