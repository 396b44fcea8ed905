//! An account's orders, for the pages and the API alike.

use super::{App, Problem};
use jobs::audit::stored;
use model::agency::Client;
use model::firm::Firm;
use model::{Audit, Site};
use store::firms::{Listed, NotListed};
use store::{Lane, Order};

/// The site that a text names. A profile is refused, since it cannot be checked.
pub fn site(text: &str) -> Result<Site, Problem> {
    let site = text.parse::<Site>().map_err(|_| Problem::BadSite)?;
    if site.is_profile() { Err(Problem::Profile) } else { Ok(site.without_folder()) }
}

pub fn problem_of(refusal: NotListed) -> Problem {
    match refusal {
        NotListed::TooManyFirms => Problem::TooManyFirms,
        NotListed::AtLimit => Problem::Limit,
    }
}

impl App {
    /// Puts a typed address in the account's list and, unless it is a profile, orders its check.
    pub(super) async fn add_typed(&self, account: &str, typed: &str, may_wait: bool) -> Result<Listed, Problem> {
        let firm = Firm::at(typed, typed.parse().map_err(|_| Problem::BadSite)?);
        Ok(self.runner.list_firms(account, vec![firm], Lane::Typed, may_wait).await?.map_err(problem_of)?.0)
    }

    /// Finds an order of the account. Another account's order is `NotFound`, like one that does not exist.
    pub(super) async fn own_order(&self, account: &str, id: &str) -> Result<Order, Problem> {
        if !is_hex(id) {
            return Err(Problem::NotFound);
        }
        self.store.orders.get(id).await?.filter(|order| order.account == account).ok_or(Problem::NotFound)
    }

    /// The order that a read-only link leads to. None if the link has been withdrawn, or never was one.
    pub(super) async fn shared_order(&self, link: &str) -> Result<Option<Order>, Problem> {
        Ok(if is_hex(link) { self.store.orders.by_link(link).await? } else { None })
    }

    /// The secret of the order's read-only link, which is made if it has none.
    pub(super) async fn share(&self, order: &Order) -> Result<String, Problem> {
        let client = self.store.clients.get(&order.account, &order.address.parse()?).await?;
        self.store.reports.share(&order.id, client.as_ref()).await?.ok_or(Problem::NotFound)
    }

    /// An order's audit, without the checks that are hidden for its site and those of `also_hidden`. None until the check is done.
    pub(super) async fn audit(
        &self,
        order: &Order,
        also_hidden: &[String],
    ) -> Result<Option<(Audit, Option<Client>)>, Problem> {
        let Some(report) = self.store.reports.get(&order.id).await? else { return Ok(None) };
        let mut audit = stored::of_report(&self.store, &order.account, order.address.parse()?, report).await?;
        let client = self.store.clients.get(&order.account, &audit.site).await?;
        let hidden = [&self.hidden_for(client.as_ref()), also_hidden].concat();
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
