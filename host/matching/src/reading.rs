//! Has the guest read offers' titles on all cores, and studies them as a catalog.

use std::sync::Arc;

use anyhow::Result;
use futures_util::future::try_join_all;
use model::matching::WrittenOffer;
use model::title::TitleReading;
use sandbox::Sandbox;

use crate::catalog::{Catalog, Intake};
use crate::fitted::BUILT_IN;

const OFFERS_FOR_A_CORE: usize = 1000;

/// Offers get their indices in the catalog in the order in which they are added.
pub struct CatalogReader {
    sandbox: Arc<Sandbox>,
    intake: Intake,
    /// The offers that wait to be read, and their shops.
    waiting: (Vec<WrittenOffer>, Vec<String>),
}

impl CatalogReader {
    pub fn new(sandbox: &Arc<Sandbox>) -> Self {
        Self { sandbox: sandbox.clone(), intake: Intake::default(), waiting: Default::default() }
    }

    pub async fn add(&mut self, shop: String, offer: WrittenOffer) -> Result<()> {
        self.waiting.0.push(offer);
        self.waiting.1.push(shop);
        if self.waiting.0.len() >= batch_size() { self.read_waiting().await } else { Ok(()) }
    }

    async fn read_waiting(&mut self) -> Result<()> {
        let (offers, shops) = std::mem::take(&mut self.waiting);
        for ((offer, shop), reading) in offers.iter().zip(shops).zip(read_titles(&self.sandbox, &offers).await?) {
            self.intake.add(&shop, offer, &reading);
        }
        Ok(())
    }

    pub async fn study(mut self) -> Result<Catalog> {
        self.read_waiting().await?;
        Ok(in_background(move || Catalog::study(self.intake, BUILT_IN.clone())).await)
    }
}

/// How many offers keep all cores busy in one call of `read_titles`.
pub fn batch_size() -> usize {
    OFFERS_FOR_A_CORE * sandbox::cores()
}

pub async fn read_titles(sandbox: &Arc<Sandbox>, offers: &[WrittenOffer]) -> Result<Vec<TitleReading>> {
    let read = |offers: &[WrittenOffer]| {
        let offers = offers.to_vec();
        sandbox.run(move |sandbox| sandbox.read_titles(&offers))
    };
    Ok(try_join_all(offers.chunks(OFFERS_FOR_A_CORE).map(read)).await?.into_iter().flatten().collect())
}

/// Runs minutes of computing on a thread of its own. The runtime would wait for one of its own threads before it let a
/// stopped command end.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || sender.send(work()).is_ok());
    receiver.await.expect("the work has not panicked")
}
