//! One site at one address: http and https, with and without www.

use url::Url;

use super::prelude::*;

pub const CHECKS: &[Check] = &[
    Check::of_markup("host.http-no-redirect", High, Both, http_no_redirect).of(WholeSite).proving(Strength::Https),
    Check::of_markup("host.www-duplicate", Medium, Found, www_duplicate).of(WholeSite),
    Check::of_markup("host.www-broken", Medium, Customers, www_broken).of(WholeSite),
    Check::of_markup("host.temp-redirect", Low, Found, temp_redirect).of(WholeSite),
];

fn http_no_redirect(site: &Site) -> Verdict {
    if !site.record.certificate.as_ref().is_some_and(|certificate| certificate.valid) || super::tls::explains_http(site)
    {
        return Verdict::NotApplicable;
    }
    let home = site.home();
    let Some(answer) = site.probe(PageRole::Http).or((!home.is_secure()).then_some(home.record)) else {
        return Verdict::Unknown;
    };
    match Page::new(answer) {
        _ if answer.url.starts_with("https:") => Verdict::Pass,
        Some(page) => Verdict::of([at(&page.url)]).doubted(page.is_forwarder() || redirects_by_script(&page)),
        None => Verdict::Unknown,
    }
}

fn redirects_by_script(page: &Page) -> bool {
    page.facts.inline_scripts.iter().any(|script| {
        script.contains("location.protocol")
            && script.contains("https")
            && kit::text::contains_any(script, &["location.replace", "location.href", "location ="])
    })
}

/// The verdict when the twin was not probed: there is none, or the check began there and was sent on.
fn unprobed(site: &Site) -> Verdict {
    let began_at_twin = Url::parse(&site.record.url).is_ok_and(|start| start.host() != site.home().url.host());
    if began_at_twin { Verdict::Pass } else { Verdict::NotApplicable }
}

fn www_duplicate(site: &Site) -> Verdict {
    let Some(probe) = site.probe(PageRole::Twin) else { return unprobed(site) };
    let home = site.home();
    let Some(twin) = Page::new(probe).filter(|twin| twin.url.host() != home.url.host() && twin.title() == home.title())
    else {
        return Verdict::Pass;
    };
    Verdict::of([at(&twin.url)]).graded(twin.canonical().is_some() && twin.canonical() == home.canonical(), Low)
}

fn www_broken(site: &Site) -> Verdict {
    let Some(probe) = site.probe(PageRole::Twin) else { return unprobed(site) };
    match (probe.status, code(&probe.failure)) {
        // The other name is on the same outdated server, and browsers may open it.
        (_, "tls") if super::tls::outdated(site).failed() => Verdict::Unknown,
        (_, cause @ ("dns" | "tls" | "connect")) => {
            Verdict::of([at(asked(probe)).value(cause)]).graded(cause == "dns", Low)
        }
        (Some(status @ (404 | 410 | 500 | 502)), _) => Verdict::of([at(asked(probe)).value(status)]),
        (Some(200), _) | (_, "repeat") => Verdict::Pass,
        _ => Verdict::Unknown,
    }
}

fn temp_redirect(site: &Site) -> Verdict {
    let answers = site
        .record
        .pages
        .iter()
        .take(1)
        .chain([PageRole::Http, PageRole::Twin].into_iter().filter_map(|role| site.probe(role)));
    Verdict::of(answers.flat_map(|answer| {
        let targets = answer.redirects.iter().skip(1).map(|hop| &hop.url).chain([&answer.url]);
        // The same place under another scheme or host; a language redirect changes the path.
        let is_temporary_move = |(hop, target): &(&crate::wit::audit_types::Redirect, &String)| {
            matches!(hop.status, 302 | 307) && hop.url != **target && Place::parse(&hop.url) == Place::parse(target)
        };
        answer.redirects.iter().zip(targets).filter(is_temporary_move).map(|(hop, _)| at(&hop.url).value(hop.status))
    }))
}
