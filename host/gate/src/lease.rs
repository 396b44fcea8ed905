//! Who may talk to a site. A process holds a site by a lease in the store, and its visits share that lease.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{MappedMutexGuard, MutexGuard, mpsc, oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, sleep, sleep_until};

use super::pace::Pace;
use model::{Ending, Halt};
use store::{Hold, LEASE, Sites, Timing};

const HEARTBEAT: Duration = Duration::from_secs(3);
/// A request is dropped this long before its lease could go to someone else.
const SAFETY: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_secs(1);

/// A write to the store that is retried until it succeeds.
enum Task {
    /// Releases a lease. The timing is None if no claim was seen to succeed. The release is still needed then, because
    /// the store's answer to the claim may have been lost.
    Release(Hold, Option<Timing>),
    Ban(String, Ending),
    Confirm(oneshot::Sender<()>),
}

pub struct Leases {
    sites: Sites,
    process: String,
    held: Mutex<HashMap<String, Weak<Lease>>>,
    tasks: mpsc::UnboundedSender<Task>,
    renewed: watch::Receiver<Instant>,
}

pub struct Lease {
    pub hold: Hold,
    /// The site's pacing, locked for the whole of a request. None until the store has granted the lease.
    pace: tokio::sync::Mutex<Option<Pace>>,
    /// A lock that is held for the whole of a visit.
    pub visit: Arc<tokio::sync::Mutex<()>>,
    /// The server that the store knows this site to be on.
    server: Mutex<Option<IpAddr>>,
    tasks: mpsc::UnboundedSender<Task>,
}

impl Leases {
    pub fn new(sites: Sites) -> Self {
        let process = uuid::Uuid::new_v4().to_string();
        let ((tasks, inbox), (renewal, renewed)) = (mpsc::unbounded_channel(), watch::channel(Instant::now()));
        tokio::spawn(renew(sites.clone(), process.clone(), renewal));
        tokio::spawn(run_tasks(sites.clone(), inbox));
        Self { sites, process, held: Mutex::default(), tasks, renewed }
    }

    /// Takes the domain's lease, waiting up to `patience` for another process to release it.
    pub async fn acquire(&self, domain: &str, patience: Duration) -> Result<Arc<Lease>, Halt> {
        let (lease, start) = (self.shared(domain), Instant::now());
        loop {
            let mut pace = lease.pace.lock().await;
            if pace.is_none() {
                *pace = self
                    .sites
                    .claim(&lease.hold, &self.process)
                    .await?
                    .map(|timing| Pace::new(timing, self.sites.clock()));
            }
            if pace.is_some() {
                return Ok(lease.clone());
            } else if start.elapsed() >= patience {
                return Err(Ending::briefly_deferred("another process is visiting this site").into());
            }
            drop(pace);
            sleep((start.elapsed() / 10).clamp(Duration::from_millis(50), Duration::from_secs(3))).await;
        }
    }

    fn shared(&self, domain: &str) -> Arc<Lease> {
        let mut held = self.held.lock().unwrap();
        if held.len() == held.capacity() {
            held.retain(|_, lease| lease.strong_count() > 0);
        }
        held.get(domain).and_then(Weak::upgrade).unwrap_or_else(|| {
            let hold = Hold { domain: domain.into(), holder: uuid::Uuid::new_v4().to_string() };
            let lease = Arc::new(Lease {
                hold,
                pace: None.into(),
                visit: Arc::default(),
                server: None.into(),
                tasks: self.tasks.clone(),
            });
            held.insert(domain.into(), Arc::downgrade(&lease));
            lease
        })
    }

    /// Ends when a lease that was good until `confirmed_until` can no longer be counted on.
    pub async fn lapse(&self, confirmed_until: Instant) {
        let deadline = || confirmed_until.max(*self.renewed.borrow() + LEASE) - SAFETY;
        while deadline() > Instant::now() {
            sleep_until(deadline()).await;
        }
    }

    /// Bans the domain. If the store fails now, the ban is written when it is back, and before the lease is released.
    pub async fn ban(&self, domain: &str, ending: &Ending) -> store::Result<()> {
        self.sites.ban(domain, ending).await.inspect_err(|_| {
            tracing::warn!("{domain} showed a challenge, and the store has not taken its block yet");
            _ = self.tasks.send(Task::Ban(domain.into(), ending.clone()));
        })
    }

    /// Returns once the leases that were dropped are free in the store.
    pub async fn settle(&self) {
        let (done, confirmed) = oneshot::channel();
        _ = self.tasks.send(Task::Confirm(done));
        _ = tokio::time::timeout(LEASE, confirmed).await;
    }
}

impl Lease {
    /// Lets other processes know that this one is using the server.
    pub async fn note_server(&self, sites: &Sites, address: IpAddr) -> store::Result<()> {
        if *self.server.lock().unwrap() != Some(address) {
            sites.note_server(&self.hold, address).await?;
            *self.server.lock().unwrap() = Some(address);
        }
        Ok(())
    }

    pub async fn pace(&self) -> MappedMutexGuard<'_, Pace> {
        MutexGuard::map(self.pace.lock().await, |pace| pace.as_mut().expect("`acquire` hands out only granted leases"))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        _ = self.tasks.send(Task::Release(self.hold.clone(), self.pace.get_mut().as_ref().map(|pace| pace.timing)));
    }
}

async fn renew(sites: Sites, process: String, renewal: watch::Sender<Instant>) {
    let mut beats = tokio::time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while !renewal.is_closed() {
        beats.tick().await;
        let start = Instant::now();
        if sites.renew_leases(&process).await.is_ok() {
            renewal.send_replace(start);
        }
    }
}

/// Runs the tasks in order, and batches consecutive releases into one write.
async fn run_tasks(sites: Sites, mut inbox: mpsc::UnboundedReceiver<Task>) {
    let (mut tasks, mut releases) = (Vec::new(), Vec::new());
    while inbox.recv_many(&mut tasks, sites.releases_at_once()).await > 0 {
        for task in tasks.drain(..) {
            match task {
                Task::Release(hold, timing) => releases.push((hold, timing)),
                Task::Ban(domain, ending) => {
                    while sites.ban(&domain, &ending).await.is_err() {
                        sleep(RETRY).await;
                    }
                }
                Task::Confirm(done) => {
                    release(&sites, &mut releases).await;
                    _ = done.send(());
                }
            }
        }
        release(&sites, &mut releases).await;
    }
}

/// Releases the leases, retrying without limit. If it gave up, they would be renewed for as long as this process lives.
async fn release(sites: &Sites, holds: &mut Vec<(Hold, Option<Timing>)>) {
    while !holds.is_empty() && sites.release(holds).await.is_err() {
        sleep(RETRY).await;
    }
    holds.clear();
}
