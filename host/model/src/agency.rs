//! What an agency keeps for itself. These are its own texts and not a site's, so they are not masked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Language, Site};
use crate::clock::{DAY, Millis};

pub const MAX_RIVALS: usize = 5;

/// How an agency signs its reports.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Branding {
    pub name: Option<String>,
    /// A `data:` address of an image.
    pub logo: Option<String>,
    pub contact: Option<String>,
    /// The call to action for any language that has none of its own.
    pub call_to_action: Option<String>,
    pub calls_to_action: BTreeMap<Language, String>,
}

impl Branding {
    pub fn call_in(&self, language: Language) -> Option<&String> {
        self.calls_to_action.get(&language).or(self.call_to_action.as_ref())
    }
}

/// An account's settings. This struct is stored as JSON, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    pub branding: Branding,
    /// Where the operator's bot sends this account's alerts.
    pub telegram_chat: Option<i64>,
    /// The mailbox that gets this account's alerts.
    pub email: Option<String>,
    /// The code of the alerts' language.
    pub language: Option<String>,
}

/// The settings of a site in an account's list. The site's names with and without `www` share one entry, and so do all
/// firms that have this site.
#[derive(Clone)]
pub struct Client {
    pub account: String,
    /// The site's address as it was given in the last order.
    pub site: Site,
    pub watch: Option<Watch>,
    /// When the watch orders the next check.
    pub due_at: Option<Millis>,
    /// The ids of the checks that are left out of its reports and scores.
    pub hidden: Vec<String>,
    pub note: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Watch {
    Weekly,
    Monthly,
}

impl Watch {
    pub fn period(self) -> Millis {
        match self {
            Self::Weekly => 7 * DAY,
            Self::Monthly => 30 * DAY,
        }
    }
}
