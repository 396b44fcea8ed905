//! A firm: one row of an agency's list of prospects, for the command line's index and the web app alike.
//!
//! Its cells are the agency's own texts and not a site's, so they are not masked.

pub mod cells;
mod merge;
pub mod search;
mod standing;

pub use cells::Phone;
pub use merge::{Merge, absorb, merge};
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
            None if self.profile().is_some() => Some(Lack::ProfileOnly),
            None => Some(Lack::NoSite),
        }
    }

    /// The profile in the list's column of sites or, if that says "none", in another column.
    fn profile(&self) -> Option<&str> {
        let other_cells = self.cells.iter().filter(|_| cells::says_none(&self.typed));
        // An @name counts only in the column of sites, because elsewhere it is as likely a manager's Telegram.
        let linked = other_cells.filter_map(|(_, text)| cells::profile_in(text)).find(|it| !it.starts_with('@'));
        cells::profile_in(&self.typed).or(linked)
    }
}
