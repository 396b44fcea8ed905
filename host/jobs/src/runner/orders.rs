//! Accounts' orders: from placing one, through its turn and its check, to what follows from its report.
//!
//! An order is stored first and queued after, so it survives a restart.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::jobs::{done_or_again, numbered};
use super::{Attempt, Job, Placement, Priority, Runner};
use crate::audit::stored;
use crate::watch;
use model::clock::{DAY, Millis, millis};
use model::firm::Firm;
use model::watch::DAYS_OF_TRYING;
use model::{Outcome, Report, Site};
use store::firms::{Listed, NotListed};
use store::{FollowUp, Lane, NewOrders, Order, OrderLimits, OrderStatus, RESULT_AGE};

/// An order that has been due for this long and has not started is queued again, which is harmless if it still waits.
const STRANDED_AFTER: Millis = 5 * 60 * 1000;

/// Turns an account's order into its report.
#[derive(Clone, Serialize, Deserialize)]
pub struct FulfilOrder {
    id: String,
    #[serde(default)]
    deferrals: u32,
}

impl Job for FulfilOrder {
    const TASK: &'static str = "fulfil_order";
    type Output = ();

    fn placement(&self) -> Placement {
        Placement { key: numbered(self.id.clone(), self.deferrals), domain: None, priority: Priority::Order }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        let store = &runner.services.store;
        let Some(order) = store.orders.get(&self.id).await?.filter(|order| order.outcome().is_none()) else {
            return Ok(Attempt::Done(()));
        };
        let site: Site = order.address.parse()?;
        if !store.orders.start(&self.id).await? {
            return runner.admit_orders(&order.account).await.map(Attempt::Done);
        }
        let Some(checked) = runner.auditor.check(&site).await? else { return Ok(Attempt::Stopped) };
        let wait = runner.retry_wait_of_check(&site, &checked, self.deferrals).await?;
        if let Some(wait) = wait {
            store.orders.put_off(&self.id, store.clock.now() + millis(wait)).await?;
        } else {
            let follow_up = runner.follow_up(&order, &site, &checked.report).await?;
            store.orders.fulfil(&order, &checked.report, follow_up).await?;
        }
        runner.admit_orders(&order.account).await?;
        Ok(done_or_again((), Self { deferrals: self.deferrals + 1, ..self }, wait))
    }
}

impl Runner {
    pub fn order_limits(&self) -> OrderLimits {
        let serve = &self.services.config.serve;
        OrderLimits { per_day: serve.orders_per_day, watches_per_day: serve.watches_per_day, open: serve.open_orders }
    }

    /// Merges rows into the account's list, and orders a check of each of their sites. It also gives how many of those
    /// checks reuse a result.
    pub async fn list_firms(
        &self,
        account: &str,
        rows: Vec<Firm>,
        lane: Lane,
        may_wait: bool,
    ) -> Result<Result<(Listed, usize), NotListed>> {
        let store = &self.services.store;
        let checks = stored::wanted_checks(store, rows.iter().filter_map(|row| row.site.as_ref())).await?;
        let reused = checks.iter().filter(|check| check.recent_check.is_some()).count();
        let orders = NewOrders { checks, lane, limits: self.order_limits(), may_wait };
        let listed = store.firms.add(account, rows, orders).await?;
        if let Ok(listed) = &listed {
            self.queue_orders(listed.placed.admitted.clone()).await?;
        }
        Ok(listed.map(|listed| (listed, reused)))
    }

    /// Orders checks of sites that the account has listed, as a firm's site or as a rival.
    pub async fn order(&self, account: &str, sites: &[Site], lane: Lane) -> Result<()> {
        let store = &self.services.store;
        let checks = stored::wanted_checks(store, sites.iter()).await?;
        let placed = store
            .orders
            .place(account, NewOrders { checks, lane, limits: self.order_limits(), may_wait: true })
            .await?;
        self.queue_orders(placed.unwrap_or_default().admitted).await
    }

    /// Queues the open orders again, in case the last process ended between admitting and queueing one.
    pub async fn resume_orders(&self) -> Result<()> {
        self.queue_orders(self.services.store.orders.open().await?.into_iter().map(|order| order.id).collect()).await
    }

    async fn admit_orders(&self, account: &str) -> Result<()> {
        self.queue_orders(self.services.store.orders.admit(account, self.order_limits()).await?).await
    }

    async fn queue_orders(&self, ids: Vec<String>) -> Result<()> {
        self.queue().await?.add(ids.into_iter().map(|id| FulfilOrder { id, deferrals: 0 })).await
    }

    /// Orders the checks of watched sites, and admits the orders whose turn has come.
    pub(super) async fn order_what_is_due(&self) -> Result<()> {
        let store = &self.services.store;
        for client in store.clients.due().await? {
            // The due time is moved on first, since the check sets the true one and may end before this loop goes on. If
            // the process dies in between, the site is due again tomorrow.
            store.clients.set_due_time(&client, store.clock.now() + DAY).await?;
            self.order(&client.account, std::slice::from_ref(&client.site), Lane::Watch).await?;
        }
        for account in store.orders.waiting_accounts().await? {
            self.admit_orders(&account).await?;
        }
        // A process may have died between admitting an order and queueing it.
        let is_stranded = |order: &Order| {
            let due_at = order.admitted_at.unwrap_or_default().max(order.not_before);
            order.status() == OrderStatus::Queued && store.clock.now() - due_at > STRANDED_AFTER
        };
        self.queue_orders(store.orders.open().await?.into_iter().filter(is_stranded).map(|order| order.id).collect())
            .await
    }

    /// What is to follow from a report that is not stored yet.
    async fn follow_up(&self, order: &Order, site: &Site, report: &Report) -> Result<FollowUp> {
        let (services, mut follow_up) = (&self.services, FollowUp::default());
        if report.ending.outcome == Outcome::Deferred {
            follow_up.repeat_at = self.repeat_time(order, site, report.checked_at).await?;
        }
        let client = services.store.clients.get(&order.account, site).await?;
        // A reused result that the account has had before brings no news, and a finding hidden since then stays hidden.
        let last_check =
            services.store.orders.of_site(&order.account, site, 3).await?.iter().filter_map(|it| it.checked_at).max();
        let client =
            client.filter(|it| (it.watch.is_some() || !it.hidden.is_empty()) && last_check < Some(report.checked_at));
        let Some(mut client) = client else { return Ok(follow_up) };
        let timeline = watch::timeline(services, &client, Some(report)).await?;
        if let Some(news) = timeline.alert(&client.hidden) {
            let is_back =
                |id: &String| timeline.news.len() > 1 && news.broke.findings.iter().any(|finding| finding.id == *id);
            (follow_up.returned, client.hidden) = client.hidden.into_iter().partition(is_back);
            if client.watch.is_some() {
                follow_up.alert = Some(self.new_alert(order, news).await?);
            }
        }
        Ok(FollowUp { watch: watch::state(&timeline, &client, report.checked_at), ..follow_up })
    }

    /// When a deferred check is repeated. None after the last day of trying. The repeat waits at least 24 hours, because
    /// even a refusal is reused that long (A13).
    async fn repeat_time(&self, order: &Order, site: &Site, checked_at: Millis) -> Result<Option<Millis>> {
        let store = &self.services.store;
        let last = store.orders.of_site(&order.account, site, DAYS_OF_TRYING as u32).await?;
        let is_deferred = |other: &&Order| other.id == order.id || other.outcome() == Some(Outcome::Deferred);
        if last.iter().filter(is_deferred).count() >= DAYS_OF_TRYING {
            return Ok(None);
        }
        Ok(Some(store.sites.not_before(&site.domain()).await?.max(checked_at + RESULT_AGE)))
    }
}
