//! What cannot be told from one saved page, as the preview has it.

use super::site::Site;
use crate::wit::audit_types::{Judgement, SiteRecord};

/// Starts of check ids.
const NEED_THE_SITE: &[&str] = &[
    "tls.", "robots.", "sitemap.", "host.", "redirect.", "link.broken", "page.server-error", "page.no-charset",
    "title.duplicate", "description.duplicate", "content.duplicate", "hreflang.no-return", "canonical.all-home",
    "canonical.bad-target", "canonical.other-language", "icon.missing",
];
const NEED_THE_ADDRESS: &[&str] = &[
    "canonical.foreign", "canonical.wrong-origin", "site.platform-domain", "site.moved", "link.dev-host", "link.in",
    "page.mixed-active", "lead.form-insecure", "lang.kz", "hreflang.",
];

const NEED_THE_HOME_PAGE: &[&str] = &["index.home-noindex", "title.no-city"];

pub fn hides(site: &Site, check: &str) -> bool {
    let is_among = |starts: &[&str]| starts.iter().any(|start| check.starts_with(start));
    is_saved(site.record) && is_among(NEED_THE_SITE)
        || lacks_address(site.record) && is_among(NEED_THE_ADDRESS)
        || is_among(NEED_THE_HOME_PAGE) && is_inner_page(site)
}

fn is_saved(record: &SiteRecord) -> bool {
    kit::lookup(&record.extra, "saved-page").is_some()
}

pub fn lacks_address(record: &SiteRecord) -> bool {
    kit::lookup(&record.extra, "saved-page").is_some_and(|saved| saved != "with-address")
}

/// Whether it is a saved page that is not known to be a home page.
pub fn is_inner_page(site: &Site) -> bool {
    lacks_address(site.record) || is_saved(site.record) && site.front().is_some_and(|page| !page.place.is_root())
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
