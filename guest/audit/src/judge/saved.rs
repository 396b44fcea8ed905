//! What cannot be told from one saved page, as the preview has it.

use super::site::{Site, lacks_address};
use crate::wit::audit_types::{Judgement, SiteRecord};

/// How much of a site a check must see.
#[derive(Clone, Copy)]
pub enum Scope {
    AnyPage,
    /// One page will do, if its address is known.
    KnownAddress,
    HomePage,
    WholeSite,
}

impl Scope {
    pub fn is_covered_by(self, site: &Site) -> bool {
        match self {
            Self::AnyPage => true,
            Self::KnownAddress => !lacks_address(site.record),
            Self::HomePage => !is_inner_page(site),
            Self::WholeSite => site.record.saved_page.is_none(),
        }
    }
}

/// Whether it is a saved page that is not known to be a home page.
pub fn is_inner_page(site: &Site) -> bool {
    lacks_address(site.record)
        || site.record.saved_page.is_some() && site.front().is_some_and(|page| !page.place.is_root())
}

/// A page without an address was read under a made-up one, which would only confuse.
pub fn drop_stand_in_address(record: &SiteRecord, judgement: &mut Judgement) {
    if lacks_address(record) {
        judgement.pages.clear();
        judgement.preview.retain(|(name, _)| name != "url");
        for finding in &mut judgement.findings {
            finding.pages.clear();
            finding.evidence.iter_mut().for_each(|evidence| evidence.page = None);
        }
    }
}
