//! An invented site with nothing wrong, and ways to spoil it.

use std::collections::BTreeMap;

use mehman_audit::Audit;
use mehman_audit::wit::audit_types::*;
use mehman_audit::wit::common::Document;
use mehman_audit::wit::page_extractor::{Guest as _, PageReading};
use mehman_audit::wit::site_judge::Guest as _;

use crate::markup::{self, ORIGIN, url};
use crate::record::{answer, certificate, failure, sound_record};

pub const PATHS: [&str; 3] = ["/", "/services", "/contacts"];

pub struct Site {
    pub record: SiteRecord,
    /// By address. A page gets its facts from here when the site is judged.
    pub bodies: BTreeMap<String, String>,
}

impl Site {
    pub fn sound() -> Self {
        let mut site = Self { record: sound_record(), bodies: BTreeMap::new() };
        for path in PATHS {
            site.add(path);
        }
        site.page("/").role = "home".parse().unwrap();
        site
    }

    pub fn after(change: impl FnOnce(&mut Self) -> &mut Self) -> Self {
        let mut site = Self::sound();
        change(&mut site);
        site
    }

    /// Adds a sound page, which the sitemap lists.
    pub fn add(&mut self, path: &str) -> &mut Self {
        self.record.pages.push(answer(&url(path), "linked", Some(200)));
        self.list(path).serve(path, &markup::page(path))
    }

    /// Adds a link from the home page to an address that gives no page.
    pub fn link_to(&mut self, path: &str, status: u16) -> &mut Self {
        self.record.pages.push(answer(&url(path), "linked", Some(status)));
        self.body("/", &format!("<a href='{path}'>Акции</a>"))
    }

    pub fn header(&mut self, path: &str, name: &str, value: &str) -> &mut Self {
        self.page(path).headers.push((name.into(), value.into()));
        self
    }

    pub fn status(&mut self, path: &str, status: u16) -> &mut Self {
        self.page(path).status = Some(status);
        self
    }

    /// The page was reached through these addresses.
    pub fn via(&mut self, path: &str, hops: &[&str]) -> &mut Self {
        self.page(path).redirects = hops.iter().map(|hop| Redirect { url: url(hop), status: 301 }).collect();
        self
    }

    /// The home page's redirects ended there.
    pub fn lands(&mut self, path: &str) -> &mut Self {
        self.with(|record| record.pages[0].url = url(path))
    }

    pub fn fails(&mut self, path: &str, code: &str) -> &mut Self {
        let page = self.page(path);
        (page.status, page.failure) = (None, failure(code));
        self
    }

    /// The probe ended at `end`, after a redirect with `redirect` if there was one.
    pub fn probe(&mut self, role: &str, redirect: Option<u16>, end: &str, result: Result<u16, &str>) -> &mut Self {
        let probe = self.record.probes.iter_mut().find(|probe| probe.role.as_ref() == role).expect(role);
        let asked = probe.redirects.first().map_or(&probe.url, |hop| &hop.url).clone();
        *probe = Page {
            redirects: redirect.map(|status| Redirect { url: asked, status }).into_iter().collect(),
            failure: result.err().and_then(failure),
            ..answer(&url(end), role, result.ok())
        };
        self
    }

    pub fn robots(&mut self, status: u16, text: &str) -> &mut Self {
        let file = self.record.robots.as_mut().unwrap();
        (file.status, file.text, file.bytes) = (Some(status), text.into(), text.len() as u32);
        self
    }

    /// As the host's matcher would tell.
    pub fn close(&mut self, bot: &str, path: &str) -> &mut Self {
        self.record.robots.as_mut().unwrap().closed.push((bot.into(), url(path)));
        self
    }

    pub fn list(&mut self, path: &str) -> &mut Self {
        self.sitemap(|file| file.urls.push(url(path)))
    }

    pub fn sitemap(&mut self, change: impl FnOnce(&mut SitemapFile)) -> &mut Self {
        let file = &mut self.record.sitemaps[0];
        change(file);
        file.count = file.urls.len() as u32;
        self
    }

    pub fn certificate(&mut self, from: &str, until: &str, problem: Option<&str>) -> &mut Self {
        self.record.certificate = Some(certificate(from, until, problem));
        self
    }

    pub fn with(&mut self, change: impl FnOnce(&mut SiteRecord)) -> &mut Self {
        change(&mut self.record);
        self
    }

    /// The check ended so before it read a page.
    pub fn stopped(&mut self, outcome: &str) -> &mut Self {
        self.with(|record| {
            (record.pages, record.probes, record.sitemaps) = Default::default();
            record.outcome = outcome.parse().unwrap();
        })
    }

    /// The whole site lives at another origin.
    pub fn move_to(&mut self, origin: &str) -> &mut Self {
        let moved = |text: &String| text.replace(ORIGIN, origin);
        self.bodies = self.bodies.iter().map(|(url, body)| (moved(url), moved(body))).collect();
        let record = &mut self.record;
        record.probes.truncate(1);
        record.site = origin.split_once("//").unwrap().1.into();
        let pages = record.pages.iter_mut().chain(&mut record.probes).map(|page| &mut page.url);
        let sitemaps = record.sitemaps.iter_mut().flat_map(|file| file.urls.iter_mut().chain([&mut file.url]));
        let robots = record.robots.iter_mut().map(|file| &mut file.url);
        pages.chain(sitemaps).chain(robots).chain([&mut record.url]).for_each(|url| *url = moved(url));
        self
    }

    pub fn judge(&self) -> Judgement {
        let mut record = self.record.clone();
        for page in record.pages.iter_mut().chain(&mut record.probes).filter(|page| page.status == Some(200)) {
            page.facts = self.bodies.get(&page.url).map(|body| read(&page.url, body.as_bytes()).facts);
        }
        Audit::judge(record)
    }

    pub fn report(&self) -> Report {
        let SiteRecord { site, checked_at, outcome, reason, .. } = self.record.clone();
        Report { site, checked_at, outcome, reason, judgement: self.judge(), previous: None }
    }

    fn page(&mut self, path: &str) -> &mut Page {
        self.record.pages.iter_mut().find(|page| page.url == url(path)).expect(path)
    }
}

pub fn read(url: &str, body: &[u8]) -> PageReading {
    let page = Document { url: url.into(), status: 200, headers: Vec::new(), body: body.into() };
    Audit::read_page(page).unwrap()
}
