//! The limits that all sites on one server address share: requests a second, and requests open at once.
//!
//! Processes that share a store divide each limit evenly. A site's lease names its server, so the store can count them.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};
use tokio::time::{Instant, sleep_until, timeout};

use super::Answer;
use super::cdn::CdnEvidence;
use super::policy::CATALOG_PAUSE;
use config::Config;
use store::Sites;

const DEFAULT_RATE: f64 = 10.0;
/// How long a count of the processes at a server is used. A process that finds others there waits twice as long at
/// first, so that they have seen it too.
const COUNT_AGE: Duration = Duration::from_millis(250);
const IDLE_AGE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
struct Limit {
    rate: f64,
    open: f64,
}

impl Limit {
    fn times(self, factor: f64) -> Self {
        Self { rate: self.rate * factor, open: self.open * factor }
    }
}

pub struct Servers {
    limit: Limit,
    cdn_factor: f64,
    /// Whether the operator has set the rate. It then holds for loopback too.
    is_given: bool,
    /// How many sites may be in flight at one server. That many use up its limit, and more would only wait for each
    /// other.
    places: usize,
    known: Mutex<HashMap<IpAddr, Arc<Server>>>,
}

pub struct Server {
    pub address: IpAddr,
    /// Has one permit for each site that may be in flight.
    pub places: Arc<Semaphore>,
    /// A fair lock, which makes requests take their turns in the order in which they came.
    queue: tokio::sync::Mutex<()>,
    request_ended: Notify,
    state: Mutex<State>,
}

struct State {
    limit: Limit,
    processes: u32,
    counted_at: Option<Instant>,
    open: u32,
    next_turn: Instant,
    /// When the latest requests were sent.
    sent: VecDeque<Instant>,
    cdn: CdnEvidence,
}

impl State {
    fn share(&self) -> Limit {
        self.limit.times(1.0 / f64::from(self.processes))
    }
}

/// One of a server's open requests.
pub struct Turn(Arc<Server>);

impl Servers {
    pub fn new(config: &Config) -> Self {
        let rate = config.server_rate.map_or(DEFAULT_RATE, |rate| rate.0);
        let limit = Limit { rate, open: config.server_open_requests.get().into() };
        let pause = config.pause.map_or(CATALOG_PAUSE, |pause| pause.0);
        Self {
            limit,
            cdn_factor: config.cdn_factor.get().into(),
            is_given: config.server_rate.is_some(),
            places: (limit.rate * pause.as_secs_f64() + limit.open).ceil() as usize,
            known: Mutex::default(),
        }
    }

    /// The limiter for this address. None if it has no limit, as for a loopback host when the operator has set no rate.
    pub fn at(&self, address: IpAddr, is_loopback: bool) -> Option<Arc<Server>> {
        if is_loopback && !self.is_given {
            return None;
        }
        let (mut known, address) = (self.known.lock().unwrap(), address.to_canonical());
        if known.len() == known.capacity() {
            known.retain(|_, server| Arc::strong_count(server) > 1 || server.next_turn().elapsed() < IDLE_AGE);
        }
        Some(known.entry(address).or_insert_with(|| Arc::new(Server::new(address, self.limit, self.places))).clone())
    }

    /// Widens the server's limits once its answers show that it is a CDN.
    pub fn learn_from(&self, server: &Server, answer: &Answer) {
        let mut state = server.state.lock().unwrap();
        if state.cdn.is_proved_by(answer) {
            state.limit = self.limit.times(self.cdn_factor);
            server.places.add_permits((self.places as f64 * (self.cdn_factor - 1.0)) as usize);
        }
    }
}

impl Server {
    fn new(address: IpAddr, limit: Limit, places: usize) -> Self {
        let (sent, cdn) = Default::default();
        let state = State { limit, processes: 1, counted_at: None, open: 0, next_turn: Instant::now(), sent, cdn };
        let (queue, request_ended) = Default::default();
        Self { address, places: Arc::new(Semaphore::new(places)), queue, request_ended, state: state.into() }
    }

    /// Waits until one more request may be open, and then for its start time. The start times are evenly spaced.
    pub async fn turn(self: &Arc<Self>, sites: &Sites) -> store::Result<Turn> {
        let first_in_queue = self.queue.lock().await;
        let due = loop {
            self.count_processes(sites).await?;
            if let Some(due) = self.try_to_open() {
                break due;
            }
            _ = timeout(COUNT_AGE, self.request_ended.notified()).await;
        };
        let turn = Turn(self.clone());
        drop(first_in_queue);
        if due > Instant::now() {
            sleep_until(due).await;
        }
        Ok(turn)
    }

    fn try_to_open(&self) -> Option<Instant> {
        let mut state = self.state.lock().unwrap();
        let (share, due) = (state.share(), state.next_turn.max(Instant::now()));
        if f64::from(state.open) >= share.open.floor().max(1.0) {
            return None;
        }
        state.open += 1;
        state.next_turn = due + Duration::from_secs_f64(1.0 / share.rate);
        Some(due)
    }

    async fn count_processes(&self, sites: &Sites) -> store::Result<()> {
        let counted_at = self.state.lock().unwrap().counted_at;
        if counted_at.is_some_and(|time| time.elapsed() < COUNT_AGE) {
            return Ok(());
        }
        let processes = sites.processes_at_server(self.address).await?.max(1);
        let mut state = self.state.lock().unwrap();
        if processes > state.processes {
            state.next_turn = state.next_turn.max(Instant::now() + 2 * COUNT_AGE);
        }
        (state.processes, state.counted_at) = (processes, Some(Instant::now()));
        Ok(())
    }

    fn next_turn(&self) -> Instant {
        self.state.lock().unwrap().next_turn
    }
}

impl Turn {
    /// Waits until sending keeps to the rate. Call it just before sending, because slow handshakes or a busy machine
    /// can bunch up requests whose turns were well apart.
    pub async fn keep_rate(&self) {
        while let Some(due) = self.try_to_send() {
            sleep_until(due).await;
        }
    }

    /// Counts the request as sent and returns None if it may go now. Otherwise returns when to try again.
    fn try_to_send(&self) -> Option<Instant> {
        let mut state = self.0.state.lock().unwrap();
        let (rate, now) = (state.share().rate, Instant::now());
        let most = rate.floor().max(1.0);
        let window = Duration::from_secs_f64(most / rate);
        while state.sent.front().is_some_and(|&time| time + window <= now) {
            state.sent.pop_front();
        }
        if state.sent.len() as f64 >= most {
            return Some(state.sent[0] + window);
        }
        state.sent.push_back(now);
        None
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.state.lock().unwrap().open -= 1;
        self.0.request_ended.notify_one();
    }
}
