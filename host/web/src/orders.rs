//! An account's orders, for the pages and the API alike.

use super::{App, Problem};
use files::site_list::SiteList;
use jobs::audit::stored;
use model::agency::Client;
use model::{Audit, Pairs, Site};
use store::{MAX_WAITING_ORDERS, Order};

/// The result of ordering checks for a list of sites.
#[derive(Default, serde::Serialize)]
pub struct ListResult {
    /// The ids of the orders.
    pub orders: Vec<String>,
    /// The sites that found no room in the queue.
    pub refused: Vec<String>,
    /// A message in English for each entry that is not a valid site.
    pub faults: Vec<String>,
    #[serde(skip)]
    pub faulty_lines: Vec<usize>,
    pub has_paths: bool,
}

pub fn site(text: &str) -> Result<Site, Problem> {
    Ok(text.parse::<Site>().map_err(|_| Problem::BadSite)?.without_folder())
}

impl App {
    /// Orders a check, and puts the site in the account's list.
    pub(super) async fn order(
        &self,
        account: &str,
        site: &Site,
        columns: &Pairs,
        may_wait: bool,
    ) -> Result<String, Problem> {
        let id = self.runner.order(account, site, may_wait).await?.ok_or(Problem::Limit)?;
        self.store.clients.add(account, site, columns).await?;
        Ok(id)
    }

    /// The inner error says, in English, why the list cannot be read.
    pub(super) async fn order_list(
        &self,
        account: &str,
        bytes: Vec<u8>,
        column: Option<String>,
    ) -> Result<Result<ListResult, String>, Problem> {
        let read = move || {
            let mut list = SiteList::new(Site::shop_name).keeping_columns();
            list.add_table("the list", bytes, column.as_deref()).map_err(|error| format!("{error:#}"))?;
            let is_too_long = list.len() > MAX_WAITING_ORDERS as usize;
            if is_too_long { Err(format!("the list has more than {MAX_WAITING_ORDERS} sites")) } else { Ok(list) }
        };
        let list = match self.sandbox.run(|_| read()).await {
            Ok(list) if list.is_empty() => return Ok(Err(list.faults.first().cloned().unwrap_or_default())),
            Ok(list) => list,
            Err(cause) => return Ok(Err(cause)),
        };
        let mut result = ListResult {
            faults: list.faults.clone(),
            faulty_lines: list.faulty_lines.clone(),
            has_paths: list.has_paths,
            ..ListResult::default()
        };
        for site in list.sites().map(Site::without_folder).collect::<Vec<_>>() {
            match self.order(account, &site, &list.columns_of(&site), true).await {
                Ok(id) => result.orders.push(id),
                Err(Problem::Limit) => result.refused.push(site.name()),
                Err(problem) => return Err(problem),
            }
        }
        Ok(Ok(result))
    }

    /// Finds an order of the account. Another account's order is `NotFound`, like one that does not exist.
    pub(super) async fn own_order(&self, account: &str, id: &str) -> Result<Order, Problem> {
        if !is_hex(id) {
            return Err(Problem::NotFound);
        }
        self.store.orders.get(id).await?.filter(|order| order.account == account).ok_or(Problem::NotFound)
    }

    pub(super) async fn shared_order(&self, link: &str) -> Result<Order, Problem> {
        if is_hex(link) { self.store.orders.by_link(link).await? } else { None }.ok_or(Problem::NotFound)
    }

    /// An order's audit, without the checks that are hidden for its site. None until the check is done.
    pub(super) async fn audit(&self, order: &Order) -> Result<Option<(Audit, Option<Client>)>, Problem> {
        let Some(report) = self.store.reports.get(&order.id).await? else { return Ok(None) };
        let mut audit = stored::of_report(&self.store, &order.account, order.address.parse()?, report).await?;
        let client = self.store.clients.get(&order.account, &audit.site).await?;
        let hidden = self.hidden_for(client.as_ref());
        let audit = self.sandbox.run(move |sandbox| stored::hide_checks(sandbox, &mut audit, &hidden).map(|()| audit));
        Ok(Some((audit.await?, client)))
    }

    pub(super) fn hidden_for(&self, client: Option<&Client>) -> Vec<String> {
        self.config.audit.ignore.iter().chain(client.iter().flat_map(|client| &client.hidden)).cloned().collect()
    }
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
