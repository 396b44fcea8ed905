//! Limits the bytes that large bodies take, over all sites.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A body up to this size is not counted.
const SMALL_BYTES: usize = 256 << 10;
const ARRIVING_BYTES: usize = 128 << 20;
/// The budget for unpacked bodies. It has room for two sitemaps of the largest size.
const UNPACKED_BYTES: usize = 160 << 20;

#[derive(Clone)]
pub struct Memory {
    arriving: Arc<Semaphore>,
    /// Lets one download exceed the budget, so that the downloads which have used it up cannot deadlock.
    overdraft: Arc<Semaphore>,
    unpacked: Arc<Semaphore>,
}

/// A share of the memory budget, which is given back when it is dropped.
#[derive(Default)]
pub struct Reservation {
    bytes: Option<OwnedSemaphorePermit>,
    overdraft: Option<OwnedSemaphorePermit>,
}

impl Default for Memory {
    fn default() -> Self {
        let budget = |permits| Arc::new(Semaphore::new(permits));
        Self { arriving: budget(ARRIVING_BYTES), overdraft: budget(1), unpacked: budget(UNPACKED_BYTES) }
    }
}

impl Memory {
    /// Waits until a download may hold `bytes`. The reservation grows with the download, so a slow server ties up only
    /// what it has sent.
    pub async fn grow_download(&self, reservation: &mut Reservation, bytes: usize) {
        let lacking = bytes.saturating_sub(SMALL_BYTES + reservation.size());
        if lacking == 0 || reservation.overdraft.is_some() {
            return;
        }
        tokio::select! {
            biased;
            Ok(more) = self.arriving.clone().acquire_many_owned(lacking as u32) => match &mut reservation.bytes {
                Some(held) => held.merge(more),
                None => reservation.bytes = Some(more),
            },
            Ok(overdraft) = self.overdraft.clone().acquire_owned() => reservation.overdraft = Some(overdraft),
        }
    }

    pub async fn reserve_unpacked(&self, bytes: usize) -> Reservation {
        let permits = self.unpacked.clone().acquire_many_owned(bytes.saturating_sub(SMALL_BYTES) as u32);
        Reservation { bytes: permits.await.ok(), overdraft: None }
    }
}

impl Reservation {
    pub fn shrink_to(&mut self, bytes: usize) {
        let spare = self.size().saturating_sub(bytes.saturating_sub(SMALL_BYTES));
        drop(self.bytes.as_mut().and_then(|held| held.split(spare)));
    }

    fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, OwnedSemaphorePermit::num_permits)
    }
}
