//! A firm: one row of an agency's list of prospects, for the command line's index and the web app alike.
//!
//! Its cells are the agency's own texts and not a site's, so they are not masked.

mod absorb;
pub mod cells;
mod merge;
pub mod search;
mod standing;

pub use absorb::absorb;
pub use cells::Phone;
pub use merge::{Merge, merge};
use serde::{Deserialize, Serialize};
pub use standing::{Need, Standing};

use crate::{Pairs, Site};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Firm {
    /// The firm's own site. Several firms may share one.
    pub site: Option<Site>,
    /// What the list has in its column of sites, as it is spelt there.
    pub typed: String,
    /// The list's other cells, each after its heading.
    pub cells: Pairs,
    pub stage: Stage,
    /// The last texts that later lists have replaced, the oldest first.
    #[serde(default)]
    pub replaced: Vec<ReplacedCell>,
    /// For a row of Mehman's own workbook that has come back, what it was written from.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplacedCell {
    pub heading: String,
    pub text: String,
    /// Whether the user replaced it in Mehman's workbook. The list that it came from then cannot bring it back.
    pub is_corrected: bool,
}

/// A firm as it was when a workbook was written. A hidden column holds it, so that the user's edits can be told.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    /// A digest of the firm's site and filled cells.
    digest: i64,
    stage: Stage,
}

impl Origin {
    pub const HEADING: &str = "mehman";

    pub fn of(firm: &Firm) -> Self {
        let filled: Vec<_> = firm.cells.iter().filter(|(_, text)| !text.is_empty()).collect();
        let texts = format!("{:?} {:?} {filled:?}", firm.site.as_ref().map(Site::shop_name), firm.typed);
        Self { digest: crate::digest(texts.as_bytes()), stage: firm.stage }
    }

    pub fn stage(self) -> Stage {
        self.stage
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (stage, digest) = text.split_once(' ')?;
        Some(Self { digest: digest.parse().ok()?, stage: stage.parse().ok()? })
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.stage, self.digest)
    }
}

/// How far the agency has come with a firm.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    #[default]
    New,
    Contacted,
    Client,
    Declined,
}

/// Why a firm has no site to check.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Lack {
    NoSite,
    /// The firm has only a page on a social network, a link service, a map or a marketplace.
    ProfileOnly,
    /// The list gives something for the site that is not an address, so the firm may well have a site.
    BadAddress,
}

impl Firm {
    /// A firm that is known only by an address that someone has typed.
    pub fn at(typed: &str, site: Site) -> Self {
        Self {
            site: (!site.is_profile()).then(|| site.without_folder()),
            typed: typed.trim().into(),
            ..Self::default()
        }
    }

    pub fn name(&self) -> Option<&str> {
        cells::name(&self.cells)
    }

    pub fn phones(&self) -> impl Iterator<Item = Phone<'_>> {
        cells::phones(&self.cells)
    }

    /// The site's name as people write it or, for a firm without a site, its profile or whatever the list gives.
    pub fn address(&self) -> String {
        match &self.site {
            Some(site) => crate::site::readable(&site.shop_name()),
            None => self.profile().unwrap_or(&self.typed).into(),
        }
    }

    /// What the firm is called in a list.
    pub fn title(&self) -> String {
        let first_cell = self.cells.iter().map(|(_, text)| text.clone()).find(|text| !text.is_empty());
        let address = (self.lack() != Some(Lack::NoSite)).then(|| self.address());
        self.name().map(String::from).or(address).or(first_cell).unwrap_or_default()
    }

    /// None if the firm has a site.
    pub fn lack(&self) -> Option<Lack> {
        match self.site {
            Some(_) => None,
            None if cells::profile_in(&self.typed).is_none() && !cells::says_none(&self.typed) => {
                Some(Lack::BadAddress)
            }
            None if self.profile().is_some() || cells::names_instagram(&self.typed) => Some(Lack::ProfileOnly),
            None => Some(Lack::NoSite),
        }
    }

    /// The profile in the list's column of sites or, if that says "none", in another column.
    fn profile(&self) -> Option<&str> {
        let mut other_cells = self.cells.iter().filter(|_| cells::says_none(&self.typed));
        // Under any other heading than Instagram's, an @name is as likely a manager's Telegram.
        let is_profile = |heading: &str, found: &str| !found.starts_with('@') || cells::names_instagram(heading);
        let linked =
            other_cells.find_map(|(heading, text)| cells::profile_in(text).filter(|found| is_profile(heading, found)));
        cells::profile_in(&self.typed).or(linked)
    }
}
