//! The certificate.

use jiff::Timestamp;

use super::prelude::*;
use crate::wit::audit_types::{CertificateProblem, OutdatedTls};

const DAY: i64 = 24 * 60 * 60;
const URGENT_DAYS: i64 = 7;
const SOON_DAYS: i64 = 14;

pub const CHECKS: &[Check] = &[
    Check::always("tls.expired", Critical, Both, expired).of(WholeSite).proving(Strength::Https),
    Check::always("tls.invalid", Critical, Both, invalid).of(WholeSite).proving(Strength::Https),
    Check::always("tls.expiring", High, Both, expiring).of(WholeSite).proving(Strength::Https),
    Check::always("tls.absent", High, Both, absent).of(WholeSite).proving(Strength::Https),
    Check::always("tls.outdated", High, Both, outdated).of(WholeSite).gainsaying(&[Strength::Https]),
];

fn without_certificate(site: &Site) -> Verdict {
    if absent(site).failed() { Verdict::NotApplicable } else { Verdict::Unknown }
}

/// A site that lives on http is often given its hoster's certificate: it has none of its own.
fn lives_on_http(site: &Site) -> bool {
    site.front().is_some_and(|home| !home.is_secure())
}

fn expired(site: &Site) -> Verdict {
    let Some(certificate) = &site.record.certificate else { return without_certificate(site) };
    let date = certificate.not_after.split('T').next().unwrap_or_default();
    Verdict::fails_if(certificate.problem == Some(CertificateProblem::Expired), at(&site.record.url).value(date))
}

fn invalid(site: &Site) -> Verdict {
    let Some(certificate) = &site.record.certificate else { return without_certificate(site) };
    let problem = certificate.problem.filter(|problem| *problem != CertificateProblem::Expired);
    // Most browsers fetch a missing intermediate themselves.
    Verdict::of(problem.map(|problem| at(&site.record.url).value(problem.as_ref())))
        .graded(problem == Some(CertificateProblem::IncompleteChain) || lives_on_http(site), High)
}

fn expiring(site: &Site) -> Verdict {
    let Some(certificate) = &site.record.certificate else { return without_certificate(site) };
    let seconds = |time: &str| time.parse::<Timestamp>().ok().map(Timestamp::as_second);
    let (Some(start), Some(end), Some(now)) =
        (seconds(&certificate.not_before), seconds(&certificate.not_after), seconds(&site.record.checked_at))
    else {
        return Verdict::Unknown;
    };
    let (left, life) = (end - now, end - start);
    // Short-lived certificates are renewed by machine with a third of their life left. An intermediate is not.
    let is_on_schedule = !certificate.ends_with_issuer && life <= 45 * DAY && left * 4 >= life;
    Verdict::fails_if(
        left / DAY <= SOON_DAYS && !is_on_schedule,
        at(&site.record.url)
            .value(left / DAY)
            .limit(SOON_DAYS)
            .with("fault", if certificate.ends_with_issuer { "issuer" } else { "own" }),
    )
    .graded(left / DAY > URGENT_DAYS, Medium)
    .excused(!certificate.valid)
}

pub fn outdated(site: &Site) -> Verdict {
    let Some(certificate) = &site.record.certificate else { return without_certificate(site) };
    let fault = certificate.outdated;
    Verdict::of(fault.map(|fault| at(&site.record.url).value(fault.as_ref())))
        .graded(fault == Some(OutdatedTls::OldCiphers), Low)
}

fn absent(site: &Site) -> Verdict {
    match (&site.record.certificate, code(&site.record.tls_failure), site.front()) {
        (Some(_), ..) => Verdict::Pass,
        (None, "connect" | "tls" | "timeout", Some(home)) if !home.is_secure() => Verdict::of([at(&home.url)]),
        _ => Verdict::Unknown,
    }
}

/// Whether a finding of this group already says that the site is not served over TLS.
pub fn explains_http(site: &Site) -> bool {
    absent(site).failed()
        || lives_on_http(site)
            && (outdated(site).failed()
                || site.record.certificate.as_ref().is_some_and(|certificate| !certificate.valid))
}
