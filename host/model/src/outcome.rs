//! How a visit to a site ended.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Masked, SafeToStore, holds_no_site_text, own_words, safe_to_store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Complete,
    Truncated,
    Empty,
    Deferred,
    BlockedByRobots,
    RobotsUnavailable,
    Challenged,
    Excluded,
    Forgotten,
    Refused,
    Unreachable,
    #[default]
    Failed,
}

holds_no_site_text!(Outcome);

impl Outcome {
    pub fn was_read(self) -> bool {
        matches!(self, Self::Complete | Self::Truncated | Self::Empty)
    }

    pub fn because(self, reason: impl SafeToStore + Display) -> Ending {
        Ending::new(self, Some(own_words!("{}", reason)))
    }
}

safe_to_store! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Ending {
        pub outcome: Outcome,
        pub reason: Option<Masked>,
        /// Whether the cause lies outside the site and should pass within seconds, so that a retry need not wait long.
        /// This field is not stored.
        #[serde(skip)]
        pub is_brief: bool,
    }
}

impl Ending {
    pub const COMPLETE: Self = Self::new(Outcome::Complete, None);

    pub const fn new(outcome: Outcome, reason: Option<Masked>) -> Self {
        Self { outcome, reason, is_brief: false }
    }

    pub fn briefly_deferred(reason: impl SafeToStore + Display) -> Self {
        Self { is_brief: true, ..Outcome::Deferred.because(reason) }
    }

    pub fn lost_lease() -> Self {
        Self::briefly_deferred("this process has lost its lease on the site")
    }
}

/// Why a visit cannot go on.
#[derive(Debug)]
pub enum Halt {
    /// Only this site's visit ends.
    Ended(Ending),
    /// The operator has stopped the run.
    Interrupted,
    /// The whole run ends, because the store or the output has failed.
    Fatal(anyhow::Error),
}

impl From<Ending> for Halt {
    fn from(ending: Ending) -> Self {
        Self::Ended(ending)
    }
}
