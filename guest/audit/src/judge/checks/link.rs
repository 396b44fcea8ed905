//! Links and redirects inside the site.

use std::collections::BTreeSet;

use kit::lookup;
use kit::text::is_within;
use url::{Host, Url};

use super::prelude::*;

const LONG_CHAIN: usize = 3;
const LOCAL_ENDINGS: [&str; 5] = ["localhost", "local", "loc", "test", "lan"];
const TUNNEL_DOMAINS: [&str; 3] = ["ngrok.io", "ngrok-free.app", "trycloudflare.com"];
const STAGING_LABELS: [&str; 3] = ["dev", "staging", "stage"];

pub const CHECKS: &[Check] = &[
    Check::new("link.broken", High, Both, broken).of(WholeSite),
    Check::of_markup("page.server-error", High, Both, server_error).of(WholeSite),
    Check::always("redirect.loop", High, Both, redirect_loop).of(WholeSite),
    Check::of_markup("link.dev-host", High, Both, dev_host).of(KnownAddress),
    Check::new("link.malformed", Medium, Both, malformed),
    Check::new("link.anchor-missing", Medium, Customers, anchor_missing),
    Check::always("redirect.meta-refresh", Medium, Found, meta_refresh).of(WholeSite),
    Check::of_markup("redirect.chain", Low, Found, redirect_chain).of(WholeSite),
    Check::new("link.insecure-internal", Low, Found, insecure_internal).of(KnownAddress),
    Check::new("link.internal-nofollow", Low, Found, internal_nofollow).of(KnownAddress),
];

fn broken(site: &Site) -> Verdict {
    let dead = site.record.pages.iter().filter(|answer| matches!(answer.status, Some(404 | 410)));
    Verdict::of(dead.filter_map(|answer| {
        let address = Url::parse(asked(answer)).ok()?;
        let (target, names_index) = (Place::of(&address), |url: &Url| url.path().contains("/index."));
        let mut sources = site.read().filter_map(|page| {
            let (link, ..) = page.own_links().find(|(link, url, place)| {
                *place == target
                    && lookup(&link.extra, "mistyped").is_none()
                    && url.host() == page.url.host()
                    && names_index(url) == names_index(&address)
            })?;
            Some((page, link))
        });
        let (page, link) = sources.next()?;
        Some(at(&page.url).value(asked(answer)).of_link(page, link).with("sources", sources.count() + 1))
    }))
    .graded_by_extent(site.link_counts().0, Critical)
}

fn malformed(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        let (link, flaw) = page.facts.links.iter().find_map(|link| Some((link, lookup(&link.extra, "mistyped")?)))?;
        Some(at(&page.url).with("fault", flaw).of_link(page, link))
    }))
}

fn meta_refresh(site: &Site) -> Verdict {
    let Some(home) = site.record.pages.first() else { return Verdict::Unknown };
    // The crawler follows a refresh tag, and records it as a redirect with the status 200.
    let followed = home.redirects.iter().find(|hop| hop.status == 200).map(|hop| &hop.url);
    Verdict::of(followed.or(Page::new(home).filter(Page::is_forwarder).map(|_| &home.url)).map(at))
}

fn anchor_missing(site: &Site) -> Verdict {
    let pages = site.read().filter(|page| !page.is_error_page()).filter_map(|page| {
        let first = page.flagged_links("target", "missing").next()?;
        Some(at(&page.url).value(page.flagged_links("target", "missing").count()).of_link(page, first))
    });
    Verdict::of(pages).doubted(site.has_scripted_layout() || site.read().any(|page| page.has("app-root")))
}

fn server_error(site: &Site) -> Verdict {
    let failing = |is_fault: fn(u16) -> bool| {
        let pages = site.record.pages.iter();
        Verdict::of(pages.filter_map(|page| Some(at(&page.url).value(page.status.filter(|&status| is_fault(status))?))))
    };
    // In mid-crawl a 503 may be the site slowing our bot down: rate limiters send it with no Retry-After.
    match failing(|status| status >= 500 && status != 503) {
        Verdict::Pass => failing(|status| status == 503).doubted(true),
        failed => failed.graded_by_extent(site.record.pages.len(), Critical),
    }
}

fn redirect_loop(site: &Site) -> Verdict {
    if site.record.pages.is_empty() {
        return Verdict::Unknown;
    }
    Verdict::of(
        site.record
            .pages
            .iter()
            .filter(|answer| code(&answer.failure) == "redirect-loop")
            .map(|answer| at(asked(answer))),
    )
}

fn redirect_chain(site: &Site) -> Verdict {
    // Scheme, www and language are three fair hops for the home page.
    let limit = |answer: &&crate::wit::audit_types::Page| LONG_CHAIN + usize::from(answer.role == PageRole::Home);
    let long = site
        .record
        .pages
        .iter()
        .filter(|answer| answer.redirects.len() >= limit(answer) && code(&answer.failure) != "redirect-loop");
    Verdict::of(long.map(|answer| at(asked(answer)).value(answer.redirects.len()).limit(limit(&answer) - 1)))
}

pub fn is_development_host(site: &Site, url: &Url) -> bool {
    let home = site.home();
    let own = &home.place.domain;
    match url.host() {
        host if host == home.url.host() => false,
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_private(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        Some(Host::Domain(host)) => {
            LOCAL_ENDINGS.iter().chain(&TUNNEL_DOMAINS).any(|ending| is_within(host, ending) && !is_within(own, ending))
                || host.split_once('.').is_some_and(|(label, rest)| STAGING_LABELS.contains(&label) && rest == own)
        }
        None => false,
    }
}

fn dev_host(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        // A link that shows its own address is a tutorial's example.
        let links = page
            .web_links
            .iter()
            .filter(|(link, url, _)| !link.text.contains(url.host_str().unwrap_or_default()))
            .map(|(_, url, _)| url.clone());
        let shared = page.open_graph("og:url").and_then(|url| Url::parse(url).ok());
        let stray =
            page.canonical().into_iter().chain(shared).chain(links).find(|url| is_development_host(site, url))?;
        Some(at(&page.url).value(stray))
    }))
}

fn insecure_internal(site: &Site) -> Verdict {
    if !site.home().is_secure() {
        return Verdict::NotApplicable;
    }
    Verdict::of(site.read().filter_map(|page| {
        let (_, url, _) = page.own_links().find(|(_, url, _)| url.scheme() == "http")?;
        Some(at(&page.url).value(url))
    }))
    .graded(site.probe(PageRole::Http).is_some_and(|probe| probe.url.starts_with("https:")), Info)
}

fn internal_nofollow(site: &Site) -> Verdict {
    let followed: BTreeSet<_> =
        site.read().flat_map(Page::own_links).filter(|(link, ..)| !link.nofollow).map(|(.., place)| place).collect();
    let wanted = site.content().filter(|page| !site.is_home(page) && !followed.contains(&page.place));
    Verdict::of(wanted.filter_map(|target| {
        let source = site.read().find(|page| page.own_links().any(|(.., place)| *place == target.place))?;
        Some(at(&source.url).value(&target.url))
    }))
}
