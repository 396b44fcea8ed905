//! The discover job: from a directory of shops to each shop's own site, and nothing else (C6).

use std::collections::{HashSet, VecDeque};

use crate::Services;
use anyhow::Result;
use model::own_words;
use regex::Regex;

use config::Pattern;
use gate::metrics::Share;
use gate::{Failure, Policy, Request, Visit, Want};
use model::Link;
use model::Site;
use model::text::own_count;
use model::{Ending, Halt, Outcome};

const MAX_SITEMAPS: usize = 1000;

/// Calls `found` once for each shop that the catalog may visit.
pub async fn run(
    services: &Services,
    directory: &Site,
    mut found: impl FnMut(&Site) -> Result<()>,
) -> Result<Ending, Halt> {
    let config = &*services.config;
    let (policy, catalog) = (Policy::discover(config), Policy::catalog(config));
    let mut visit = services.gate.visit(&policy, directory).await?;
    let paths = pattern(&config.discover.shop_pages);
    let (pages, unread_sitemaps) = shop_pages(services, &mut visit, &paths).await?;
    let mut waiting = Share::of(&services.metrics.pages_waiting, 0);
    let (mut shops, mut unread) = (HashSet::new(), 0);
    for (done, page) in pages.iter().enumerate() {
        waiting.set((pages.len() - done) as i64);
        let named = match services.store.listings.get(page.digest()).await? {
            Some(named) => Some(named),
            None => read_listing(services, &mut visit, page, &paths).await?,
        };
        unread += usize::from(named.is_none());
        if let Some(site) = named.flatten().and_then(|site| site.parse::<Site>().ok())
            && !catalog.excludes(site.root())
            && site.domain() != directory.domain()
            && services
                .store
                .sites
                .ban_of(&site.domain())
                .await?
                .is_none_or(|block| block.outcome != Outcome::Forgotten)
            && shops.insert(site.shop_name())
        {
            found(&site).map_err(Halt::Fatal)?;
        }
    }
    Ok(match unread {
        _ if pages.is_empty() => Outcome::Failed.because("no sitemap lists a shop page; see the [discover] settings"),
        0 if unread_sitemaps == 0 => Ending::COMPLETE,
        0 => {
            Outcome::Truncated.because(own_words!("{} could not be read", own_count(unread_sitemaps as u64, "sitemap")))
        }
        _ => Outcome::Truncated.because(own_words!(
            "{} of {} could not be read",
            unread,
            own_count(pages.len() as u64, "shop page")
        )),
    })
}

fn pattern(pattern: &Pattern) -> Regex {
    Regex::new(&pattern.0).expect("the configuration has checked the pattern")
}

/// Returns the directory's pages about shops, and the number of sitemaps that could not be read.
async fn shop_pages(services: &Services, visit: &mut Visit<'_>, of_pages: &Regex) -> Result<(Vec<Link>, usize), Halt> {
    let settings = &services.config.discover;
    let of_sitemaps = pattern(&settings.sitemaps);
    let robots = visit.enter(&visit.site.roots()).await?;
    if let Some(ending) = robots.unavailability() {
        return Err(ending.into());
    }
    // If some sitemaps match `discover.sitemaps`, the others list the directory's own goods and are skipped.
    let wanted = |mut links: Vec<Link>| {
        let is_wanted = |link: &Link| of_sitemaps.is_match(link.unmasked_path_and_query());
        if links.iter().any(is_wanted) {
            links.retain(is_wanted);
        }
        links
    };
    let mut waiting: VecDeque<_> = match &settings.sitemap {
        Some(address) => robots.link.join(address).into_iter().collect(),
        None if robots.file.sitemaps.is_empty() => [robots.link.at("/sitemap.xml")].into(),
        None => wanted(robots.sitemaps().collect()).into(),
    };
    let (mut seen, mut pages, mut files, mut unread) = (HashSet::new(), Vec::new(), 0, 0);
    while let Some(file) = waiting.pop_front().filter(|_| files < MAX_SITEMAPS) {
        let Some(file) = visit.adopt(&file, &robots.link).filter(|file| seen.insert(file.digest())) else { continue };
        files += 1;
        let answer = visit.get_with_retries(&file, Want::Sitemap).await?.success().cloned();
        let reading = services
            .sandbox
            .run(|sandbox| sandbox.read_sitemap(answer?.document()).map_err(|error| own_words!("{}", error)));
        match reading.await {
            Ok(reading) => {
                let listed =
                    reading.entries.iter().filter_map(|entry| visit.adopt(&file.join(&entry.url)?, &robots.link));
                if reading.is_index {
                    waiting.extend(wanted(listed.collect()));
                } else {
                    pages.extend(
                        listed.filter(|link| of_pages.is_match(link.unmasked().path()) && seen.insert(link.digest())),
                    );
                }
            }
            Err(reason) => {
                tracing::warn!("a sitemap of the directory could not be read: {reason}");
                unread += 1;
            }
        }
    }
    Ok((pages, unread))
}

/// Reads a directory's page about a shop. None if the page could not be read; else the site that it names, if any.
async fn read_listing(
    services: &Services,
    visit: &mut Visit<'_>,
    page: &Link,
    paths: &Regex,
) -> Result<Option<Option<String>>, Halt> {
    let site =
        match visit.get_with_retries(page, Request { paths: Some(paths.clone()), ..Want::Page.into() }).await?.answer {
            Ok(answer) if answer.is_success() => {
                let link_id = services.config.discover.link_id.clone();
                services.sandbox.run(move |sandbox| sandbox.read_listing(answer.document(), &link_id)).await.ok()
            }
            Ok(answer) if matches!(answer.status, 404 | 410) => None,
            Err(Failure::OffLimits | Failure::OtherSite) => None,
            _ => return Ok(None),
        };
    services.store.listings.save(visit.hold(), page.digest(), site.as_ref()).await?;
    Ok(Some(site.map(|site| site.into_inner())))
}
