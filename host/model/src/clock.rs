//! The time of day, as the store counts it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};

/// Milliseconds since 1970.
pub type Millis = i64;

pub const HOUR: Millis = 60 * 60 * 1000;
pub const DAY: Millis = 24 * HOUR;
/// All of Kazakhstan is on UTC+5 all year.
pub const KAZAKHSTAN_OFFSET: Millis = 5 * HOUR;

/// The environment variable that moves the clock for tests, as in `25h`. While it is set, the gate connects only to
/// loopback, so moving the clock cannot break a promise to a real site.
const SHIFT_VARIABLE: &str = "MEHMAN_CLOCK_SHIFT";

#[derive(Clone, Default)]
pub struct Clock {
    shift: Option<Millis>,
    /// How far the database's clock is ahead of this machine's.
    skew: Arc<AtomicI64>,
}

impl Clock {
    pub fn from_environment() -> Result<Self> {
        let shift = std::env::var(SHIFT_VARIABLE).ok().map(|text| text.parse::<SignedDuration>());
        let shift = shift.transpose().context(SHIFT_VARIABLE)?.map(|shift| shift.as_millis() as Millis);
        Ok(Self { shift, ..Self::default() })
    }

    pub fn is_shifted(&self) -> bool {
        self.shift.is_some()
    }

    pub fn now(&self) -> Millis {
        Timestamp::now().as_millisecond() + self.skew.load(Ordering::Relaxed) + self.shift.unwrap_or(0)
    }

    /// The time after `wait`, by the database's own clock, which no test moves.
    pub fn database_time_after(&self, wait: Millis) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis((self.now() - self.shift.unwrap_or(0) + wait) as u64)
    }

    pub fn set_by(&self, database_now: Millis) {
        self.skew.store(database_now - Timestamp::now().as_millisecond(), Ordering::Relaxed);
    }
}

/// Converts to milliseconds, rounding up so that no wait comes out short.
pub fn millis(duration: Duration) -> Millis {
    duration.as_micros().div_ceil(1000) as Millis
}

/// Formats a time for readers in Kazakhstan.
pub fn in_kazakhstan(time: Millis) -> String {
    rfc3339(time + KAZAKHSTAN_OFFSET)[.."2026-12-31 08:00".len()].replace('T', " ") + " UTC+5"
}

/// A time that prints as RFC 3339.
pub struct Time(pub Millis);

impl std::fmt::Display for Time {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&rfc3339(self.0))
    }
}

crate::holds_no_site_text!(Time);

pub fn rfc3339(time: Millis) -> String {
    Timestamp::from_second(time.div_euclid(1000)).unwrap_or(Timestamp::MAX).to_string()
}
