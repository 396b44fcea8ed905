//! What cannot be told from one saved page, as the preview has it.

use crate::wit::audit_types::SiteRecord;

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

pub fn hides(record: &SiteRecord, check: &str) -> bool {
    let is_among = |starts: &[&str]| starts.iter().any(|start| check.starts_with(start));
    kit::lookup(&record.extra, "saved-page")
        .is_some_and(|saved| is_among(NEED_THE_SITE) || saved != "with-address" && is_among(NEED_THE_ADDRESS))
}
