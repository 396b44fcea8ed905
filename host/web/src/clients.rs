//! One site of an account's list: its checks over time, its settings and its rivals.

use serde::{Deserialize, Deserializer};

use super::account::tidy;
use super::{App, Problem, orders};
use model::agency::{Client, MAX_RIVALS, Watch};
use model::{Report, Site};
use store::Order;

/// Most orders in a site's history, which is enough for over a year of weekly checks.
const ORDERS_SHOWN: u32 = 60;
const MAX_NOTE_CHARS: usize = 2000;
const MAX_HIDDEN: usize = 200;
const MAX_ID_BYTES: usize = 64;

/// A change to a site's settings. A field that is left out stays as it is, and `null` clears `watch` or `note`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    #[serde(deserialize_with = "given")]
    pub watch: Option<Option<Watch>>,
    #[serde(deserialize_with = "given")]
    pub note: Option<Option<String>>,
    pub hidden: Option<Vec<String>>,
    pub rivals: Option<Vec<String>>,
}

fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// A finished order, with its score computed without the hidden checks.
pub struct Check {
    pub order: Order,
    pub score: Option<u8>,
}

impl App {
    /// Finds a site in the account's list. Another account's site is `NotFound`, like one that does not exist.
    pub(super) async fn own_client(&self, account: &str, name: &str) -> Result<Client, Problem> {
        self.store.clients.get(account, &name.parse().map_err(|_| Problem::NotFound)?).await?.ok_or(Problem::NotFound)
    }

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
            checks.push(Check { score: self.score_without(&order, &hidden).await?, order });
        }
        Ok(checks)
    }

    /// Applies a change only if all of it is valid. Naming rivals also orders their checks.
    pub(super) async fn change_client(&self, mut client: Client, change: Change) -> Result<Client, Problem> {
        let rivals = change.rivals.map(|names| rivals_of(&client, &names)).transpose()?;
        client.note = change.note.map_or(Ok(client.note.clone()), |note| tidy(note, MAX_NOTE_CHARS))?;
        if let Some(hidden) = change.hidden {
            let is_id = |id: &String| id.len() <= MAX_ID_BYTES && !id.contains(char::is_control);
            client.hidden = Some(hidden)
                .filter(|ids| ids.len() <= MAX_HIDDEN && ids.iter().all(is_id))
                .ok_or(Problem::BadRequest)?;
        }
        if let Some(watch) = change.watch.filter(|watch| *watch != client.watch) {
            let newest = self.orders_of(&client.account, &client.site).await?.0;
            let last_time = newest.map_or(0, |order| order.checked_at.unwrap_or(order.ordered_at));
            (client.watch, client.due_at) = (watch, watch.map(|watch| last_time + watch.period()));
        }
        self.store.clients.save(&client).await?;
        if let Some(rivals) = rivals {
            self.store.clients.set_rivals(&client, &rivals).await?;
            for rival in &rivals {
                self.runner.order(&client.account, rival, true).await?.ok_or(Problem::Limit)?;
            }
        }
        Ok(client)
    }
}

fn rivals_of(client: &Client, names: &[String]) -> Result<Vec<Site>, Problem> {
    let mut rivals = vec![client.site.clone()];
    for site in names.iter().map(|name| orders::site(name)) {
        let site = site?;
        if rivals.iter().all(|known| known.shop_name() != site.shop_name()) {
            rivals.push(site);
        }
        if rivals.len() > 1 + MAX_RIVALS {
            return Err(Problem::TooManyRivals);
        }
    }
    Ok(rivals.split_off(1))
}
