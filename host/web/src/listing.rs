//! An account's list: one row for each firm, a page at a time.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{App, Problem};
use export::leads::{self, Lead};
use model::Language;
use model::agency::Client;
use model::clock::{HOUR, Millis, rfc3339};
use model::firm::Stage;
use store::firms::{ListedFirm, MAX_FIRMS, Show, Sort, View};
use store::{Order, Turn, WaitingLine};

/// The list's search, filter, sort and page, as the URL gives them.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    sort: Sort,
    show: Show,
    #[serde(deserialize_with = "stage_or_all")]
    stage: Option<Stage>,
    q: String,
    page: usize,
}

/// The form's choice "all stages" sends an empty word.
fn stage_or_all<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Stage>, D::Error> {
    let word = String::deserialize(field)?;
    (!word.is_empty()).then(|| word.parse().map_err(serde::de::Error::custom)).transpose()
}

impl ListQuery {
    pub fn from_cookie(query: &str) -> Self {
        let address = format!("/?{query}").parse().unwrap_or_default();
        axum::extract::Query::try_from_uri(&address).map(|query| query.0).unwrap_or_default()
    }

    pub fn view(&self) -> View {
        View { sort: self.sort, show: self.show, stage: self.stage, search: self.q.clone() }
    }

    /// The page's number, counted from 1.
    pub fn page(&self) -> usize {
        self.page.clamp(1, MAX_FIRMS)
    }

    pub fn on_page(&self, page: usize) -> Self {
        Self { page, ..self.clone() }
    }

    pub fn positions(&self, rows_on_page: usize) -> Range<usize> {
        (self.page() - 1) * rows_on_page..self.page() * rows_on_page
    }

    /// The query, without the parameters that have their default values.
    pub fn encoded(&self) -> String {
        let pairs = [
            (self.sort != Sort::default()).then(|| ("sort", self.sort.to_string())),
            (self.show != Show::default()).then(|| ("show", self.show.to_string())),
            self.stage.map(|stage| ("stage", stage.to_string())),
            (!self.q.is_empty()).then(|| ("q", self.q.clone())),
            (self.page() > 1).then(|| ("page", self.page().to_string())),
        ];
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs.into_iter().flatten()).finish()
    }

    pub fn path(&self) -> String {
        format!("/?{}", self.encoded()).trim_end_matches('?').into()
    }
}

pub struct Row {
    pub id: i64,
    pub lead: Lead,
    /// The settings of the firm's site. None for a firm without one.
    pub client: Option<Client>,
    /// The id of the latest check's order.
    pub latest: Option<String>,
    /// The change of the latest score from the one before it.
    pub change: Option<i64>,
    /// Whether something that broke under watch is still broken.
    pub is_broken: bool,
    pub open_order: Option<Order>,
    /// The open order's turn, if it waits for one.
    pub turn: Option<Turn>,
}

impl Row {
    pub fn path(&self) -> String {
        format!("/sites/{}", self.id)
    }

    /// Whether the row's check runs or starts within the hour, so that its page should keep refreshing.
    pub fn is_about_to_change(&self, now: Millis) -> bool {
        let starts_at = |order: &Order| self.turn.map_or(Some(order.not_before), |turn| turn.starts_at);
        self.open_order.as_ref().and_then(starts_at).is_some_and(|time| time < now + HOUR)
    }

    pub fn json(&self) -> Value {
        let (firm, client) = (&self.lead.firm, self.client.as_ref());
        let mut row = self.lead.json("");
        let own = json!({
            "id": self.id, "site": firm.site.as_ref().map(|site| site.shop_name()), "address": firm.typed, "name": firm.name(),
            "phone": firm.phones().next().map(|phone| phone.written), "stage": firm.stage, "pitch": self.lead.pitch,
            "status": self.open_order.as_ref().map_or("done".into(), |order| order.status().to_string()),
            "place_in_queue": self.turn.map(|turn| turn.place), "starts_at": self.turn.and_then(|turn| turn.starts_at).map(rfc3339),
            "is_broken": self.is_broken, "order": self.latest, "change": self.change, "worst_finding": self.lead.titles.first(),
            "watch": client.and_then(|client| client.watch), "next_check_at": client.and_then(|client| client.due_at).map(rfc3339),
            "hidden": client.map_or(&[][..], |client| &client.hidden), "note": client.and_then(|client| client.note.as_ref()),
            "columns": export::json::object(&firm.cells),
        });
        own.as_object().into_iter().flatten().for_each(|(name, value)| row[name] = value.clone());
        row
    }
}

impl App {
    /// How many firms the view shows. The rankings are brought up to date first, since the view filters by them.
    pub(super) async fn count_firms(&self, account: &str, view: &View) -> Result<usize, Problem> {
        self.rank(account).await?;
        Ok(self.store.firms.count(account, view).await?)
    }

    pub(super) async fn waiting_line(&self, account: &str) -> Result<WaitingLine, Problem> {
        Ok(self.store.orders.waiting_line(account, self.runner.order_limits()).await?)
    }

    pub(super) async fn rows(
        &self,
        account: &str,
        ids: &[i64],
        line: &WaitingLine,
        language: Language,
    ) -> Result<Vec<Row>, Problem> {
        let firms = self.store.firms.by_ids(account, ids).await?;
        let sites: Vec<_> = firms.iter().filter_map(|listed| listed.firm.site.as_ref()).collect();
        let open_orders = self.store.orders.open_for(account, &sites).await?;
        // The firms are read again after their orders, so that a check that has just ended is not shown without its result.
        self.rank(account).await?;
        let firms = self.store.firms.by_ids(account, ids).await?;
        let leads = self.leads(&firms, "", language).await?;
        let row = |(listed, lead): (ListedFirm, Lead)| {
            let open_order = listed.firm.site.and_then(|site| open_orders.get(&site.shop_name())).cloned();
            let turn = open_order.as_ref().and_then(|order| line.turn_of(&order.id));
            let (latest, change) = listed.ranking.map_or((None, None), |ranking| (Some(ranking.order), ranking.change));
            Row {
                id: listed.id,
                lead,
                client: listed.client,
                latest,
                change,
                is_broken: listed.is_broken,
                open_order,
                turn,
            }
        };
        Ok(firms.into_iter().zip(leads).map(row).collect())
    }

    pub(super) async fn row(&self, account: &str, id: i64, language: Language) -> Result<Row, Problem> {
        self.rows(account, &[id], &self.waiting_line(account).await?, language).await?.pop().ok_or(Problem::NotFound)
    }

    /// The firms with their checks put in words. Each report's address starts with `origin`.
    pub(super) async fn leads(
        &self,
        firms: &[ListedFirm],
        origin: &str,
        language: Language,
    ) -> Result<Vec<Lead>, Problem> {
        let lead = |listed: &ListedFirm| {
            let ranking = listed.ranking.as_ref();
            let report = ranking.map(|ranking| format!("{origin}/audits/{}", ranking.order));
            Lead::new(listed.firm.clone(), ranking.map(|ranking| ranking.standing.clone()), report)
        };
        let mut leads: Vec<_> = firms.iter().map(lead).collect();
        Ok(self.sandbox.run(move |sandbox| leads::put_in_words(sandbox, &mut leads, language).map(|()| leads)).await?)
    }
}
