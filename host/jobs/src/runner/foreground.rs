//! Runs a list's jobs side by side in this process, for a user who waits for the results.
//!
//! A retry is made only while some site is still on its first try, so that waiting for one never prolongs the run.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{Id, JoinSet};
use tokio::time::{Instant, sleep_until};

use super::admission::Admission;
use super::{Attempt, Job, Runner};
use model::Site;

/// How far the run reads ahead in its list, past sites that wait for a place at a crowded server.
const MAX_WAITING_SITES: usize = 50_000;

struct Retry<J: Job> {
    site: Site,
    job: J,
    so_far: J::Output,
}

struct Run<J: Job> {
    runner: Arc<Runner>,
    /// One permit for each site in flight.
    slots: Arc<Semaphore>,
    running: JoinSet<Result<Attempt<J>>>,
    /// The site of each running job, and whether this is its first try.
    sites: HashMap<Id, (Site, bool)>,
    first_tries: usize,
    /// Pending retries, ordered by due time. The id only separates two that are due at the same instant.
    retries: BTreeMap<(Instant, Id), Retry<J>>,
}

impl<J: Job> Run<J> {
    fn start(&mut self, site: Site, job: J, is_first_try: bool, slot: OwnedSemaphorePermit) {
        let (runner, slots) = (self.runner.clone(), self.slots.clone());
        let task = self.running.spawn(async move {
            let admission = admit(job.places(&runner).await, slot, slots);
            let Some(_permits) = runner.services.stop.run_until_cancelled(admission).await else {
                return Ok(Attempt::Stopped);
            };
            Box::pin(job.run(&runner)).await
        });
        self.sites.insert(task.id(), (site, is_first_try));
        self.first_tries += usize::from(is_first_try);
    }
}

/// A site that must wait for a place at its server gives its slot to another meanwhile.
async fn admit(
    places: Option<Arc<Semaphore>>,
    slot: OwnedSemaphorePermit,
    slots: Arc<Semaphore>,
) -> [Option<OwnedSemaphorePermit>; 2] {
    let Some(places) = places else { return [None, Some(slot)] };
    if let Ok(place) = places.clone().try_acquire_owned() {
        return [Some(place), Some(slot)];
    }
    drop(slot);
    [places.acquire_owned().await.ok(), slots.acquire_owned().await.ok()]
}

impl Runner {
    /// Calls `done` with each site's result. After an error no further job starts, and running ones save their work.
    pub async fn run_in_foreground<J: Job>(
        self: &Arc<Self>,
        jobs: impl Iterator<Item = (Site, J)>,
        mut done: impl AsyncFnMut(Site, J::Output) -> Result<()>,
    ) -> Result<()> {
        let (stop, admission) = (&self.services.stop, Admission::new(&self.services));
        let ((running, sites, retries), slots) = (Default::default(), admission.slots.clone());
        let mut run = Run { runner: self.clone(), slots, running, sites, first_tries: 0, retries };
        let (mut jobs, mut failure) = (jobs.peekable(), None);
        loop {
            let may_retry = (run.first_tries > 0 || jobs.peek().is_some()) && !stop.is_cancelled();
            let next_retry = run.retries.keys().next().map(|(due, _)| *due).filter(|_| may_retry);
            let is_retry_due = next_retry.is_some_and(|due| due <= Instant::now());
            let may_start = (is_retry_due || jobs.peek().is_some())
                && run.running.len() < admission.most.saturating_add(MAX_WAITING_SITES)
                && !stop.is_cancelled();
            let ended = tokio::select! {
                biased;
                Some(ended) = run.running.join_next_with_id() => ended,
                Ok(slot) = run.slots.clone().acquire_owned(), if may_start => {
                    if let Some((_, Retry { site, job, .. })) = is_retry_due.then(|| run.retries.pop_first()).flatten() {
                        run.start(site, job, false, slot);
                    } else if let Some((site, job)) = jobs.next() {
                        run.start(site, job, true, slot);
                    }
                    continue;
                }
                () = sleep_until(next_retry.unwrap_or_else(Instant::now)), if next_retry.is_some() && !is_retry_due => continue,
                else => break,
            };
            let id = ended.as_ref().map_or_else(|error| error.id(), |(id, _)| *id);
            let (site, was_first_try) = run.sites.remove(&id).expect("each task has its site");
            run.first_tries -= usize::from(was_first_try);
            let result = match ended.map(|(_, attempt)| attempt) {
                Ok(Ok(Attempt::Done(output))) if failure.is_none() => done(site, output).await,
                Ok(Ok(Attempt::Again { so_far, next, wait })) => {
                    run.retries.insert((Instant::now() + wait, id), Retry { site, job: next, so_far });
                    Ok(())
                }
                Ok(attempt) => attempt.map(drop),
                Err(_) => {
                    tracing::error!("{}: a fault in Mehman ended the visit", site.name());
                    Ok(())
                }
            };
            if let Err(error) = result {
                failure.get_or_insert(error);
                stop.cancel();
            }
        }
        failure.map_or(Ok(()), Err)?;
        for Retry { site, so_far, .. } in run.retries.into_values() {
            done(site, so_far).await?;
        }
        Ok(())
    }
}
