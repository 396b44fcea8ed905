//! robots.txt, judged for Yandex and for Google apart from our own bot.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::wit::audit_types::RobotsFile;

const MAX_BYTES: u32 = 500 * 1024;
const KNOWN_KEYS: [&str; 12] = [
    "user-agent", "allow", "disallow", "sitemap", "clean-param", "host", "crawl-delay", "content-signal",
    "content-usage", "license", "request-rate", "visit-time",
];
const SESSION_PARAMETERS: [&str; 8] =
    ["phpsessid", "sessid", "sessionid", "sid", "jsessionid", "oscsid", "ref", "roistat"];
/// Closed by the stock rules of common platforms, and not needed to show a page.
const STOCK_CLOSED_SCRIPTS: [&str; 5] = ["/wp-admin/", "/cdn-cgi/", "/bitrix/tools/", "/bitrix/js/", "/bitrix/panel/"];
/// The bots by which assistants search, as the host names them in the record.
const ASSISTANTS: [&str; 3] = ["OAI-SearchBot", "PerplexityBot", "Claude-SearchBot"];

pub const CHECKS: &[Check] = &[
    Check::always("robots.blocks-yandex", Critical, Found, |site| blocks(site, "yandex"))
        .of(WholeSite)
        .proving(Strength::Search),
    Check::always("robots.blocks-google", Critical, Found, |site| blocks(site, "google"))
        .of(WholeSite)
        .proving(Strength::Search),
    Check::always("robots.blocks-us", Info, Found, blocks_us).of(WholeSite),
    Check::always("robots.unavailable", Critical, Found, unavailable).of(WholeSite),
    Check::new("robots.blocks-key-page", High, Found, blocks_key_page).of(WholeSite).gainsaying(&[Strength::Search]),
    Check::always("robots.blocks-ai-search", Medium, Found, blocks_assistants).of(WholeSite),
    Check::of_markup("robots.blocks-scripts", Medium, Found, blocks_scripts).of(WholeSite),
    Check::of_markup("robots.is-html", Medium, Found, is_html).of(WholeSite),
    Check::of_markup("robots.missing", Info, Found, missing).of(WholeSite),
    Check::of_markup("robots.syntax", Low, Found, |site| with_rules(site, syntax)).of(WholeSite),
    Check::of_markup("robots.raw-cyrillic", Low, Found, |site| with_rules(site, raw_cyrillic)).of(WholeSite),
    Check::of_markup("robots.obsolete", Info, Found, |site| with_rules(site, obsolete)).of(WholeSite),
    Check::new("robots.no-clean-param", Low, Found, no_clean_param).of(WholeSite),
];

struct Line<'a> {
    number: usize,
    key: String,
    value: &'a str,
}

fn lines(file: &RobotsFile) -> impl Iterator<Item = Line<'_>> {
    let lines =
        file.text.lines().enumerate().flat_map(|(index, line)| line.split('\r').map(move |line| (index + 1, line)));
    lines.filter_map(|(number, line)| {
        let line = line.split('#').next()?.trim_matches(|c: char| c.is_whitespace() || kit::text::is_invisible(c));
        let (key, value) = line.split_once(':').unwrap_or((line, ""));
        (!line.is_empty()).then(|| Line { number, key: key.trim().to_lowercase(), value: value.trim() })
    })
}

/// The file, if its answer tells what is allowed.
fn answered<'a>(site: &Site<'a>) -> Option<&'a RobotsFile> {
    site.record
        .robots
        .as_ref()
        .filter(|file| file.failure.is_none() && file.status.is_some_and(|status| status < 500 && status != 429))
}

fn holds_html(file: &RobotsFile) -> bool {
    file.text.trim_start().starts_with('<') && !lines(file).any(|line| line.key == "user-agent")
}

fn with_rules(site: &Site, test: fn(&RobotsFile) -> Verdict) -> Verdict {
    answered(site).filter(|file| !file.text.is_empty() && !holds_html(file)).map_or(Verdict::NotApplicable, test)
}

fn blocks(site: &Site, bot: &str) -> Verdict {
    let Some(file) = answered(site) else { return Verdict::Unknown };
    // The developer's page offers a whole new file only if no rule would be lost with the old one.
    let is_worth_keeping =
        |line: &Line| !matches!(line.key.as_str(), "user-agent" | "sitemap") && !matches!(line.value, "" | "/");
    let rules = if lines(file).any(|line| is_worth_keeping(&line)) { "more" } else { "none" };
    Verdict::fails_if(site.is_shut_to(bot), at(&file.url).with("other_rules", rules))
}

fn blocks_us(site: &Site) -> Verdict {
    let Some(file) = answered(site) else { return Verdict::Unknown };
    Verdict::fails_if(site.record.outcome == Outcome::BlockedByRobots, at(&file.url))
        .excused(site.is_shut_to("yandex") || site.is_shut_to("google"))
}

fn blocks_assistants(site: &Site) -> Verdict {
    let Some(file) = answered(site) else { return Verdict::Unknown };
    let barred: Vec<_> = ASSISTANTS.into_iter().filter(|bot| site.is_shut_to(bot)).collect();
    Verdict::fails_if(!barred.is_empty(), at(&file.url).value(barred.join(", "))).excused(site.is_shut_to("google"))
}

fn unavailable(site: &Site) -> Verdict {
    let Some(file) = &site.record.robots else { return Verdict::Unknown };
    match (file.status, code(&file.failure)) {
        _ if site.record.outcome == Outcome::Unreachable || super::site::down(site).failed() => Verdict::NotApplicable,
        (Some(429), _) => Verdict::Unknown,
        (Some(status @ 500..), _) => Verdict::of([at(&file.url).value(status)]),
        (_, cause @ ("timeout" | "network" | "redirect-loop" | "too-many-redirects")) => {
            Verdict::of([at(&file.url).value(cause)])
        }
        (_, "") => Verdict::Pass,
        _ => Verdict::Unknown,
    }
}

fn blocks_key_page(site: &Site) -> Verdict {
    let is_key = |url: &url::Url, place: &Place| {
        // Stock rules close /section/index.php, and leave the same page open as /section/.
        place.query.is_empty()
            && !url.path().ends_with("/index.php")
            && !(place.is_utility()
                || place.is_policy()
                || place.is_listing_variant()
                || place.is_file()
                || place.is_root())
    };
    let linked: BTreeSet<_> = site
        .home()
        .own_links()
        .filter(|(link, url, place)| !link.nofollow && !crate::topics::names_utility(&link.text) && is_key(url, place))
        .map(|(_, url, _)| url)
        .collect();
    Verdict::of(linked.into_iter().filter_map(|url| Some(at(url).value(site.engines_barred_from(url.as_str())?))))
}

fn blocks_scripts(site: &Site) -> Verdict {
    let scripts: BTreeSet<_> = site.read().flat_map(|page| &page.facts.scripts).collect();
    let closed = scripts
        .into_iter()
        .filter(|url| site.is_closed("google", url) && !kit::text::contains_any(url, &STOCK_CLOSED_SCRIPTS));
    Verdict::of(closed.map(at)).excused(site.is_shut_to("google"))
}

fn is_html(site: &Site) -> Verdict {
    answered(site).map_or(Verdict::Unknown, |file| Verdict::fails_if(holds_html(file), at(&file.url)))
}

fn missing(site: &Site) -> Verdict {
    match answered(site).map(|file| (file, file.status)) {
        Some((file, Some(status @ (404 | 410)))) => Verdict::of([at(&file.url).value(status)]),
        Some((_, Some(200..300))) => Verdict::Pass,
        _ => Verdict::Unknown,
    }
}

fn syntax(file: &RobotsFile) -> Verdict {
    // The text of such a file is cut, perhaps in mid-line.
    if file.bytes > MAX_BYTES {
        return Verdict::of([at(&file.url).value(file.bytes / 1024).limit(MAX_BYTES / 1024).with("fault", "size")]);
    }
    let mut in_group = false;
    let faults = lines(file).filter_map(|line| {
        in_group |= line.key == "user-agent";
        let fault = match line.key.as_str() {
            "allow" | "disallow" if !in_group => "ungrouped",
            key if !KNOWN_KEYS.contains(&key) => "unknown-key",
            _ => return None,
        };
        Some(at(&file.url).value(line.number).with("fault", fault))
    });
    Verdict::of(faults)
}

fn raw_cyrillic(file: &RobotsFile) -> Verdict {
    let is_raw = |line: &Line| {
        ["allow", "disallow", "sitemap"].contains(&line.key.as_str())
            && line.value.contains(|c| matches!(c, '\u{400}'..='\u{4ff}'))
    };
    Verdict::of(lines(file).filter(is_raw).map(|line| at(&file.url).value(line.number)))
}

fn obsolete(file: &RobotsFile) -> Verdict {
    let keys = [("host", "Host"), ("crawl-delay", "Crawl-delay")].into_iter();
    Verdict::of(
        keys.filter(|(key, _)| lines(file).any(|line| line.key == *key)).map(|(_, name)| at(&file.url).value(name)),
    )
}

fn no_clean_param(site: &Site) -> Verdict {
    let rules: Vec<_> = answered(site).into_iter().flat_map(lines).filter(|line| line.key == "clean-param").collect();
    // A rule is a list of names joined by `&`, and then perhaps a path.
    let names = rules.iter().filter_map(|rule| rule.value.split_whitespace().next()).flat_map(|names| names.split('&'));
    let cleaned: BTreeSet<_> = names.collect();
    let is_stray = |name: &&str| SESSION_PARAMETERS.contains(&name.to_lowercase().as_str()) && !cleaned.contains(name);
    Verdict::of(site.read().filter(|page| page.canonical().is_none()).filter_map(|page| {
        let open_links =
            page.own_links().filter(|(_, url, place)| !place.is_utility() && !site.is_closed("yandex", url.as_str()));
        let mut names = open_links.flat_map(|(.., place)| place.parameters()).map(|(name, _)| name);
        Some(at(&page.url).value(names.find(is_stray)?))
    }))
}
