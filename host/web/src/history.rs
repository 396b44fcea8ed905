//! One site of an account's list: its checks over time.

use super::{App, Problem, chart};
use model::agency::Client;
use model::{Report, Site};
use store::Order;

/// Most orders in a site's history, which is enough for over a year of weekly checks.
const ORDERS_SHOWN: u32 = 60;

/// A finished order, with its score computed without the hidden checks.
pub struct Check {
    pub order: Order,
    pub score: Option<u8>,
    pub is_charted: bool,
}

impl App {
    /// The newest order, and the newest one of each check, the latest first.
    pub(super) async fn orders_of(&self, account: &str, site: &Site) -> Result<(Option<Order>, Vec<Order>), Problem> {
        let mut orders = self.store.orders.of_site(account, site, ORDERS_SHOWN).await?;
        let newest = orders.first().cloned();
        orders.retain(|order| order.checked_at.is_some());
        orders.sort_by_key(|order| std::cmp::Reverse(order.checked_at));
        orders.dedup_by_key(|order| order.checked_at);
        Ok((newest, orders))
    }

    pub(super) async fn report_without(&self, order: &Order, hidden: &[String]) -> Result<Option<Report>, Problem> {
        let (Some(mut report), hidden) = (self.store.reports.get(&order.id).await?, hidden.to_vec()) else {
            return Ok(None);
        };
        Ok(Some(self.sandbox.run(move |sandbox| sandbox.hide_checks(&mut report, &hidden).map(|()| report)).await?))
    }

    pub(super) async fn score_without(&self, order: &Order, hidden: &[String]) -> Result<Option<u8>, Problem> {
        if hidden.is_empty() || order.score.is_none() {
            return Ok(order.score.and_then(|score| score.try_into().ok()));
        }
        Ok(self.report_without(order, hidden).await?.and_then(|report| report.judgement.score))
    }

    /// The site's finished checks, the latest first.
    pub(super) async fn history(&self, client: &Client) -> Result<Vec<Check>, Problem> {
        let (hidden, mut checks) = (self.hidden_for(Some(client)), Vec::new());
        for order in self.orders_of(&client.account, &client.site).await?.1 {
            let score = self.score_without(&order, &hidden).await?;
            let is_charted =
                score.is_some() || self.store.reports.get(&order.id).await?.is_some_and(|report| chart::shows(&report));
            checks.push(Check { order, score, is_charted });
        }
        Ok(checks)
    }
}
