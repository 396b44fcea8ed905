//! An order is stored first and queued after, so it survives a restart.

use std::sync::Arc;

use anyhow::Result;

use super::Problem;
use crate::model::{Audit, Site};
use crate::runner::{FulfilOrder, Queue};
use crate::store::{Order, OrderLimits, Store};

pub struct Orders {
    store: Store,
    queue: Arc<Queue>,
    limits: OrderLimits,
}

impl Orders {
    /// Queues the open orders again, in case the last process ended between storing and queueing one.
    pub async fn resume(store: Store, queue: Arc<Queue>, limits: OrderLimits) -> Result<Self> {
        queue.add(store.open_orders().await?.into_iter().map(|order| FulfilOrder::new(order.id))).await?;
        Ok(Self { store, queue, limits })
    }

    pub async fn place(&self, account: &str, site: &str) -> Result<Order, Problem> {
        let site = site.parse::<Site>().map_err(|_| Problem::BadSite)?.without_folder();
        let id = self.store.place_order(account, &site, self.limits).await?.ok_or(Problem::Limit)?;
        let order = self.own(account, &id).await?;
        self.queue.add([FulfilOrder::new(id)]).await?;
        Ok(order)
    }

    /// Another account's order is as good as none.
    pub async fn own(&self, account: &str, id: &str) -> Result<Order, Problem> {
        if !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Problem::NotFound);
        }
        self.store.order(id).await?.filter(|order| order.account == account).ok_or(Problem::NotFound)
    }

    /// None until the check is done.
    pub async fn audit(&self, order: &Order) -> Result<Option<Audit>> {
        let Some(report) = self.store.report(&order.id).await? else { return Ok(None) };
        crate::audit::stored::of_report(&self.store, &order.account, order.address.parse()?, report).await.map(Some)
    }
}
