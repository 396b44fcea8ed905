//! Reads a few of a site's sitemaps into its record.

use std::collections::VecDeque;

use super::crawl::Crawl;
use gate::{Failure, Fetch, Robots, Want};
use model::Halt;
use model::Link;
use model::record::{self, FoundBy, SitemapFile};
use sandbox::Sitemap;

/// Most sitemap files that are read. A check is meant to be quick, so it does not read all of a large site's.
const MAX_FILES: usize = 5;
const MAX_RECORDED_URLS: usize = 2000;
const MAX_RECORDED_BYTES: usize = 512 << 10;

impl Crawl<'_> {
    pub(super) async fn read_sitemaps(&mut self, robots: &Robots) -> Result<(), Halt> {
        let declared = robots.sitemaps();
        let mut waiting: VecDeque<_> = declared.take(MAX_FILES).map(|link| (link, FoundBy::Robots)).collect();
        // The default path is tried too, because after a move robots.txt often still names only the old domain.
        if !waiting.iter().any(|(link, _)| self.visit.site.holds(link)) {
            waiting.push_front((self.home.at("/sitemap.xml"), FoundBy::Default));
        }
        let (mut asked, mut pages) = (Vec::new(), Vec::new());
        while let Some((link, found_by)) = waiting.pop_front().filter(|_| asked.len() < MAX_FILES) {
            let link = self.visit.adopt(&link, &self.home).unwrap_or(link);
            if asked.contains(&link) || self.visit.has_read(&link) {
                continue;
            }
            let file = self.read_sitemap(&link, found_by).await?;
            let listed = file.urls.iter().filter_map(|url| link.join(url));
            if file.is_index {
                waiting.extend(listed.take(MAX_FILES).map(|link| (link, FoundBy::Index)));
            } else {
                pages.extend(listed.filter_map(|link| self.visit.adopt(&link, &self.home)));
            }
            asked.push(link);
            self.record.sitemaps.push(file);
        }
        if !waiting.is_empty()
            && let Some(last) = self.record.sitemaps.last_mut()
        {
            last.flaw.get_or_insert("further sitemaps were not read".into());
        }
        self.plan.set_sitemap(pages);
        Ok(())
    }

    async fn read_sitemap(&mut self, link: &Link, found_by: FoundBy) -> Result<SitemapFile, Halt> {
        let mut file = SitemapFile { url: link.unmasked().to_string(), found_by, ..SitemapFile::default() };
        let fetch = self.visit.get_up_to(super::pages::TRIES, link, Want::Sitemap, Fetch::may_be_hiccup).await?;
        file.status = fetch.answer.as_ref().ok().map(|answer| answer.status);
        match fetch.answer {
            Ok(answer) if answer.is_success() => {
                let reading = self.services.sandbox.run(move |sandbox| sandbox.read_sitemap(answer.document()));
                match reading.await {
                    Ok(reading) => describe(&mut file, reading),
                    Err(error) => file.failure = Some(record::Failure::new("unreadable", error)),
                }
            }
            Ok(_) => {}
            // A redirect to a sitemap that was already read is no fault, but a redirect to the home page is one.
            Err(Failure::Repeat) if fetch.link != self.home => {
                file.failure = Some(record::Failure::new("same-file", "it leads to a sitemap that was already read"));
            }
            Err(failure) => file.failure = Some(failure.into()),
        }
        Ok(file)
    }
}

fn describe(file: &mut SitemapFile, reading: Sitemap) {
    let dates = reading
        .entries
        .iter()
        .filter_map(|entry| entry.modified.as_ref()?.get(..10)?.parse::<jiff::civil::Date>().ok());
    file.newest = dates.max().map(|date| date.to_string());
    file.is_index = reading.is_index;
    file.count = reading.entries.len() as u32;
    let (urls, mut bytes) = (reading.entries.into_iter().take(MAX_RECORDED_URLS).map(|entry| entry.url), 0);
    let fits = |url: &String| {
        bytes += url.len();
        bytes <= MAX_RECORDED_BYTES
    };
    file.urls = urls.take_while(fits).collect();
    file.flaw = reading.flaw;
}
