//! The records of `wit/audit.wit`.

use model::contact::ContactPart;
use model::{Language, Masked, Outcome, record, report};

use super::{Convert, enums, records};
use crate::wit::{audit_types as wit, page_types};

enums! {
    (record::LinkKind) <=> (page_types::LinkKind) { Web Phone Sms Email Whatsapp Viber Telegram Other }
    (record::FormMethod) <=> (page_types::FormMethod) { Get Post }
    (record::Role) <=> (wit::PageRole) { Home Linked Sitemap Missing Http Twin }
    (record::FoundBy) <=> (wit::FoundBy) { Robots Default Index }
    (record::Outdated) <=> (wit::OutdatedTls) { OldCiphers RetiredCiphers RetiredVersion }
    (record::CertificateProblem) <=> (wit::CertificateProblem) {
        Expired NotYetValid WrongName SelfSigned IncompleteChain Untrusted
    }
    (Outcome) <=> (wit::Outcome) {
        Complete Truncated Empty Deferred BlockedByRobots RobotsUnavailable Challenged Excluded Forgotten Refused
        Unreachable Failed
    }
    (report::Severity) <=> (wit::Severity) { Critical High Medium Low Info }
    (report::CheckState) <=> (wit::CheckState) { Pass Fail NotApplicable Unknown }
    (Language) <=> (wit::Language) { Ru Kk En }
}

records! {
    (record::PageLink) <=> (page_types::Link) { kind url text nofollow well_formed extra }
    (record::Form) <=> (page_types::Form) { method destination fields extra }
    (record::PageFacts) <=> (page_types::PageFacts) {
        title description canonicals open_graph robots language alternates links forms frames scripts inline_scripts text
        counts signs vendors extra
    }
    (record::Failure) => (wit::Failure) { code reason }
    (record::Redirect) => (wit::Redirect) { url status }
    (record::Page) => (wit::Page) { url role redirects status failure headers facts }
    (record::Certificate) => (wit::Certificate) { not_before not_after ends_with_issuer valid problem outdated }
    (record::RobotsFile) => (wit::RobotsFile) { url status failure text bytes closed }
    (record::SitemapFile) => (wit::SitemapFile) { url found_by status failure is_index count urls newest flaw }
    (report::Evidence) <=> (wit::Evidence) { page value limit extra }
    (report::Finding) <=> (wit::Finding) { id severity count pages evidence extra }
    (report::PageLine) <=> (wit::PageLine) { url status title failure extra }
    (report::Judgement) <=> (wit::Judgement) { score scores findings checks cleared preview pages platform speed extra }
    (ContactPart) => (wit::ContactPart) { text address }
}

impl Convert<page_types::PageFacts> for Masked<record::PageFacts> {
    fn convert(self) -> page_types::PageFacts {
        self.into_inner().convert()
    }
}

impl Convert<wit::SiteRecord> for record::SiteRecord {
    fn convert(self) -> wit::SiteRecord {
        wit::SiteRecord {
            site: self.site,
            url: self.url,
            checked_at: self.checked_at,
            outcome: self.outcome.convert(),
            reason: self.reason.convert(),
            certificate: self.certificate.convert(),
            tls_failure: self.tls_failure.convert(),
            robots: self.robots.convert(),
            sitemaps: self.sitemaps.convert(),
            pages: self.pages.convert(),
            probes: self.probes.convert(),
            speed: self.speed,
            saved_page: None,
        }
    }
}
