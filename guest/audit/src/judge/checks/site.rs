//! Whether there is a site to look at.

use kit::text::is_within;

use super::prelude::*;
use crate::judge::page::BARE_PAGE_CHARS;

const PLATFORM_DOMAINS: &[&str] = &[
    "tilda.ws", "wixsite.com", "wordpress.com", "blogspot.com", "ucoz.ru", "ucoz.net", "ucoz.kz", "nethouse.ru",
    "ukit.me", "satu.kz", "taplink.ws", "bitrix24.site", "bitrix24site.kz", "webflow.io", "myinsales.ru",
    "myinsales.kz", "github.io", "netlify.app", "vercel.app", "pages.dev", "jimdofree.com", "weebly.com", "flexbe.ru",
    "umi.ru",
];
const PROFILE_DOMAINS: [&str; 9] =
    ["instagram.com", "taplink.cc", "taplink.ws", "facebook.com", "vk.com", "t.me", "wa.me", "linktr.ee", "2gis.kz"];
/// These may be meant for bots alone.
const REFUSALS: [u16; 8] = [401, 403, 406, 412, 418, 429, 444, 451];

pub const CHECKS: &[Check] = &[
    Check::always("site.unreachable", Critical, Both, unreachable),
    Check::always("site.down", Critical, Both, down).of(WholeSite),
    Check::always("site.home-error", Critical, Both, home_error),
    Check::always("site.challenge", Info, Found, challenge),
    Check::always("site.parked", Critical, Both, parked),
    Check::always("site.blank", Critical, Both, blank),
    Check::always("site.js-shell", High, Found, js_shell),
    Check::always("site.moved", Info, Found, moved).of(KnownAddress),
    Check::of_markup("site.platform-domain", Medium, Both, platform_domain).of(KnownAddress),
    Check::of_markup("site.soft-404", Medium, Found, soft_404),
];

fn unreachable(site: &Site) -> Verdict {
    let record = site.record;
    let cause = record.robots.as_ref().map_or("", |robots| code(&robots.failure));
    match record.outcome {
        Outcome::Unreachable => Verdict::of([at(&record.url).value(if cause.is_empty() { "connect" } else { cause })]),
        _ if record.robots.is_none() && record.certificate.is_none() => Verdict::Unknown,
        _ => Verdict::Pass,
    }
}

/// No page may be asked for while robots.txt fails. But a gateway's error comes from no single file: it says that the
/// server behind the gateway does not answer.
pub fn down(site: &Site) -> Verdict {
    let Some(status) = site.record.robots.as_ref().and_then(|file| file.status) else { return Verdict::Unknown };
    Verdict::fails_if(matches!(status, 502 | 504 | 520..=526 | 530), at(&site.record.url).value(status))
}

fn home_error(site: &Site) -> Verdict {
    let Some(home) = site.record.pages.first() else { return Verdict::Unknown };
    match (home.status, code(&home.failure)) {
        (Some(status), _) if REFUSALS.contains(&status) => Verdict::Unknown,
        // A planned break, or a request to slow down. A bare 503 to our first page is neither.
        (Some(503), _) if kit::lookup(&home.headers, "retry-after").is_some() => Verdict::Unknown,
        (Some(status), _) => Verdict::fails_if(status >= 400, at(&home.url).value(status)),
        (None, _) => Verdict::Unknown,
    }
}

fn challenge(site: &Site) -> Verdict {
    let record = site.record;
    let is_turned_away =
        record.pages.first().and_then(|home| home.status).is_some_and(|status| REFUSALS.contains(&status));
    Verdict::fails_if(record.outcome == Outcome::Challenged || is_turned_away, at(&record.url))
}

fn parked(site: &Site) -> Verdict {
    let Some(home) = site.front() else { return Verdict::Unknown };
    Verdict::of(site.parking_phrase().map(|phrase| at(&home.url).value(phrase)))
}

fn blank(site: &Site) -> Verdict {
    site.front().map_or(Verdict::Unknown, |home| Verdict::fails_if(site.is_blank(), at(&home.url)))
}

fn js_shell(site: &Site) -> Verdict {
    let Some(home) = site.front() else { return Verdict::Unknown };
    Verdict::fails_if(site.is_shell(), at(&home.url).value(home.count("text_chars")).limit(BARE_PAGE_CHARS))
        .excused(site.parking_phrase().is_some())
}

fn moved(site: &Site) -> Verdict {
    let Some(home) = site.record.pages.first() else { return Verdict::Unknown };
    let target = Place::parse(&home.url).filter(|_| code(&home.failure) == "other-site");
    Verdict::of(target.map(|target| {
        let is_profile = PROFILE_DOMAINS.iter().any(|domain| is_within(&target.domain, domain));
        at(asked(home)).value(&home.url).with("target", if is_profile { "profile" } else { "site" })
    }))
}

fn platform_domain(site: &Site) -> Verdict {
    let own = &site.home().place.domain;
    let platform = PLATFORM_DOMAINS.iter().find(|domain| own != *domain && is_within(own, domain));
    Verdict::of(platform.map(|domain| at(&site.home().url).value(domain)))
}

fn soft_404(site: &Site) -> Verdict {
    let Some(probe) = site.probe(PageRole::Missing) else { return Verdict::Unknown };
    let leads_home = !probe.redirects.is_empty()
        && Place::parse(&probe.url).is_some_and(|place| place.is_root() || place == site.home().place);
    match probe.status {
        _ if leads_home => Verdict::of([at(asked(probe)).value("redirect")]),
        Some(200) => Verdict::of([at(asked(probe)).value(200)])
            .graded(Page::new(probe).is_some_and(|page| page.noindex().is_some()), Low),
        Some(404 | 410) => Verdict::Pass,
        _ => Verdict::Unknown,
    }
}
