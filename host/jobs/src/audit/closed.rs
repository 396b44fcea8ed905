//! Finds which recorded addresses robots.txt disallows, and for which bot. The host does this because the audit module
//! has no robots.txt matcher.

use std::collections::BTreeSet;

use gate::Robots;
use model::Link;
use model::Pairs;
use model::Site;
use model::record::SiteRecord;

/// Yandex obeys the robots.txt group of its indexing bot, else the group for all its bots, else `*`.
const YANDEX: &[&str] = &["YandexBot", "Yandex"];
const GOOGLE: &[&str] = &["Googlebot"];

pub fn addresses(record: &SiteRecord, robots: &Robots, own_token: &str) -> Pairs {
    let root = robots.link.at("/").unmasked().to_string();
    let facts = || record.pages.iter().filter_map(|page| page.facts.as_ref());
    let home_links = facts().take(1).flat_map(|facts| &facts.links).filter_map(|link| link.url.as_ref());
    let urls: BTreeSet<&String> = (record.pages.iter().map(|page| &page.url).chain([&root]).chain(home_links))
        .chain(facts().flat_map(|facts| facts.canonicals.iter().chain(&facts.scripts)))
        .chain(record.sitemaps.iter().filter(|file| !file.is_index).flat_map(|file| &file.urls))
        .collect();
    let site = Site::of(&robots.link);
    let own: Vec<_> =
        urls.into_iter().filter_map(|url| Some((url, Link::parse(url).filter(|link| site.holds(link))?))).collect();

    let mut closed = Pairs::new();
    for (bot, tokens) in [("yandex", YANDEX), ("google", GOOGLE), ("self", &[own_token])] {
        let rules = robots.file.rules(tokens);
        closed.extend(
            own.iter().filter(|(_, link)| !rules.allow(link.unmasked())).map(|(url, _)| (bot.into(), url.to_string())),
        );
    }
    closed
}
