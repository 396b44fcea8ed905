//! Finds which recorded addresses robots.txt disallows, and for which bot. The host does this because the audit module
//! has no robots.txt matcher.

use std::collections::BTreeSet;

use gate::Robots;
use gate::robots_txt::{File, Rules};
use model::Link;
use model::Pairs;
use model::Site;
use model::record::SiteRecord;

/// Yandex obeys the robots.txt group of its indexing bot, else the group for all its bots, else `*`.
const YANDEX: &[&str] = &["YandexBot", "Yandex"];
const GOOGLE: &[&str] = &["Googlebot"];
/// The bots by which ChatGPT, Perplexity and Claude find sites for their answers. None of them gathers for training.
const ASSISTANTS: [&str; 3] = ["OAI-SearchBot", "PerplexityBot", "Claude-SearchBot"];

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
    let mut note = |bot: &str, rules: Rules, is_wanted: &dyn Fn(&str) -> bool| {
        let barred = own.iter().filter(|(url, link)| is_wanted(url) && !rules.allow(link.unmasked()));
        closed.extend(barred.map(|(url, _)| (bot.into(), url.to_string())));
    };
    note("yandex", File::parse_like_yandex(&robots.body).rules(YANDEX), &|_| true);
    note("google", robots.file.rules(GOOGLE), &|_| true);
    note("self", robots.file.rules(&[own_token]), &|_| true);
    let is_front = |url: &str| url == root || record.pages.first().is_some_and(|home| home.url == url);
    for bot in ASSISTANTS {
        note(bot, robots.file.rules(&[bot]), &is_front);
    }
    closed
}
