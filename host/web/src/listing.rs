//! An account's list: one row for each site.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{App, Problem};
use export::audits;
use model::Language;
use model::Report;
use model::agency::Client;
use model::clock::rfc3339;
use model::report::{Judgement, Severity};
use store::Order;

/// Most sites that the list shows. Those ordered last are kept.
const MAX_ROWS: u32 = 1000;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    #[default]
    Newest,
    Worst,
    Best,
    /// Sorts by change of score, the greatest fall first.
    Change,
    Name,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Show {
    #[default]
    All,
    Critical,
    Watched,
    Unscored,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View {
    pub sort: Sort,
    pub show: Show,
    /// Search text, which is looked for in the site's name and in its cells from the imported list.
    pub q: String,
}

impl View {
    pub fn query(&self) -> String {
        let pairs = [("sort", self.sort.to_string()), ("show", self.show.to_string()), ("q", self.q.clone())];
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }
}

pub struct Row {
    pub client: Client,
    /// The site's newest order, which may still be open.
    pub newest: Option<Order>,
    /// The latest check, and the id of its order.
    pub latest: Option<(String, Report)>,
    /// The change of the latest score from the one before it.
    pub change: Option<i16>,
    pub worst_finding: Option<String>,
}

impl Row {
    pub fn name(&self) -> String {
        model::site::readable(&self.client.site.shop_name())
    }

    pub fn score(&self) -> Option<u8> {
        self.latest.as_ref()?.1.judgement.score
    }

    pub fn open_order(&self) -> Option<&Order> {
        self.newest.as_ref().filter(|order| order.outcome().is_none())
    }

    /// The row as JSON, which includes the fields of `audits::row` for its latest report.
    pub fn json(&self) -> Value {
        let Client { site, watch, due_at, hidden, note, columns, .. } = &self.client;
        let mut row = self.latest.as_ref().map_or(json!({"score": null}), |(_, report)| audits::row("", report));
        let own = json!({
            "site": site.shop_name(), "status": self.newest.as_ref().map(|order| order.status().to_string()),
            "order": self.latest.as_ref().map(|(id, _)| id), "change": self.change, "worst_finding": self.worst_finding,
            "watch": watch, "next_check_at": due_at.map(rfc3339), "hidden": hidden, "note": note, "columns": export::json::object(columns),
        });
        own.as_object().into_iter().flatten().for_each(|(name, value)| row[name] = value.clone());
        row
    }

    fn is_shown(&self, view: &View) -> bool {
        let (wanted, cells) = (view.q.trim().to_lowercase(), self.client.columns.iter().map(|(_, text)| text.clone()));
        let is_of_kind = match view.show {
            Show::All => true,
            Show::Critical => {
                self.latest.as_ref().is_some_and(|(_, report)| report.judgement.has_finding(Severity::Critical))
            }
            Show::Watched => self.client.watch.is_some(),
            Show::Unscored => self.score().is_none(),
        };
        is_of_kind && [self.name()].into_iter().chain(cells).any(|text| text.to_lowercase().contains(&wanted))
    }
}

impl App {
    pub(super) async fn rows(&self, account: &str, view: &View, language: Language) -> Result<Vec<Row>, Problem> {
        let mut rows = self.rows_of(self.store.clients.of_account(account, MAX_ROWS).await?, language).await?;
        rows.retain(|row| row.is_shown(view));
        match view.sort {
            Sort::Newest => {}
            Sort::Worst => rows.sort_by_key(|row| row.score().unwrap_or(u8::MAX)),
            Sort::Best => rows.sort_by_key(|row| Reverse(row.score())),
            Sort::Change => rows.sort_by_key(|row| row.change.unwrap_or(i16::MAX)),
            Sort::Name => rows.sort_by_cached_key(Row::name),
        }
        Ok(rows)
    }

    pub(super) async fn rows_of(&self, clients: Vec<Client>, language: Language) -> Result<Vec<Row>, Problem> {
        let mut rows = Vec::new();
        for client in clients {
            rows.push(self.row(client).await?);
        }
        // One sandbox call gives the titles for all rows, so each judgement is cut down to what that call needs.
        let worst_alone = |row: &Row| {
            let judgement = row.latest.as_ref().map(|(_, report)| &report.judgement);
            judgement.map_or_else(Judgement::default, |it| Judgement {
                findings: Vec::from_iter(it.worst_finding().cloned()),
                preview: it.preview.clone(),
                ..Judgement::default()
            })
        };
        let judgements = rows.iter().map(worst_alone).collect();
        let titles = self.sandbox.run(move |sandbox| sandbox.finding_titles(judgements, language)).await?;
        rows.iter_mut().zip(titles).for_each(|(row, mut titles)| row.worst_finding = titles.pop());
        Ok(rows)
    }

    async fn row(&self, client: Client) -> Result<Row, Problem> {
        let ((newest, checks), hidden) =
            (self.orders_of(&client.account, &client.site).await?, self.hidden_for(Some(&client)));
        let mut row = Row { client, newest, latest: None, change: None, worst_finding: None };
        let Some((order, earlier)) = checks.split_first() else { return Ok(row) };
        row.latest = self.report_without(order, &hidden).await?.map(|report| (order.id.clone(), report));
        if let Some((score, before)) = row.score().zip(earlier.iter().find(|order| order.score.is_some())) {
            row.change = self.score_without(before, &hidden).await?.map(|before| i16::from(score) - i16::from(before));
        }
        Ok(row)
    }
}
