//! A site's record, as the checks see it.

use std::collections::BTreeSet;

use crate::wit::audit_types::{Outcome, PageRole};
use url::Url;

use super::page::Page;
use super::verdict::{Verdict, sitewide};
use crate::address::Place;
use crate::cities::{self, City};
use crate::topics::{self, Topic};
use crate::vendors::{self, Role, Vendor};
use crate::wit::audit_types::{Evidence, Failure, Page as Answer, SavedPage, SiteRecord};

pub struct Site<'a> {
    pub record: &'a SiteRecord,
    /// The home page first, if it was read.
    pages: Vec<Page<'a>>,
    /// The parts of framesets. They need no title or heading of their own.
    framed: BTreeSet<Place>,
    has_front: bool,
    has_own_markup: bool,
    is_readable: bool,
    pub sitemap_places: BTreeSet<Place>,
    /// Each bot with an address that robots.txt closes to it.
    closed: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Site<'a> {
    pub fn new(record: &'a SiteRecord) -> Self {
        let mut places = BTreeSet::new();
        let pages = record
            .pages
            .iter()
            .filter_map(Page::new)
            .filter(|page| !page.is_forwarder() && places.insert(page.place.clone()));
        let listed = record.sitemaps.iter().filter(|file| !file.is_index).flat_map(|file| &file.urls);
        let closed = record.robots.iter().flat_map(|robots| &robots.closed);
        let pages: Vec<_> = pages.collect();
        let frames = pages.iter().filter(|page| page.has("frameset")).flat_map(|page| &page.facts.frames);
        let mut site = Self {
            record,
            framed: frames.filter_map(|url| Place::parse(url)).collect(),
            pages,
            has_front: record.pages.first().and_then(Page::new).is_some(),
            has_own_markup: false,
            is_readable: false,
            sitemap_places: listed.filter_map(|url| Place::parse(url)).collect(),
            closed: closed.map(|(bot, url)| (bot.as_str(), url.as_str())).collect(),
        };
        site.has_own_markup = record.outcome != Outcome::Challenged
            && site.front().is_some()
            && site.parking_phrase().is_none()
            && !site.is_blank();
        site.is_readable = site.has_own_markup && !site.is_shell();
        site
    }

    /// Whether we saw the site's own home page, and not a challenge or a hoster's stub.
    pub fn has_own_markup(&self) -> bool {
        self.has_own_markup
    }

    /// Whether we saw what a visitor sees.
    pub fn is_readable(&self) -> bool {
        self.is_readable
    }

    pub fn front(&self) -> Option<&Page<'a>> {
        self.pages.first().filter(|_| self.has_front)
    }

    /// For checks that need the markup or the content.
    pub fn home(&self) -> &Page<'a> {
        &self.pages[0]
    }

    pub fn is_home(&self, page: &Page) -> bool {
        page.place == self.home().place
    }

    pub fn read(&self) -> impl Iterator<Item = &Page<'a>> + Clone {
        self.pages.iter()
    }

    /// The home page, and the others that are meant to be found as they are.
    pub fn content(&self) -> impl Iterator<Item = &Page<'a>> + Clone {
        self.read().filter(|page| {
            self.is_home(page)
                || page.noindex().is_none()
                    && page.is_self_canonical()
                    && !page.is_utility()
                    && !page.is_error_page()
                    && !page.is_formality()
                    && !page.place.is_root()
                    && !self.framed.contains(&page.place)
        })
    }

    /// Fails for each page of the content in which `fault` finds something.
    pub fn each(&self, fault: impl Fn(&Page<'a>) -> Option<Evidence>) -> Verdict {
        Verdict::of(self.content().filter_map(fault))
    }

    /// Fails if no page has it.
    pub fn somewhere(&self, has: impl Fn(&Page<'a>) -> bool) -> Verdict {
        Verdict::fails_if(!self.read().any(has), sitewide().value(self.pages.len()))
    }

    pub fn page_at(&self, place: &Place) -> Option<&Page<'a>> {
        self.read().find(|page| page.place == *place)
    }

    /// What asking for exactly this place gave.
    pub fn answer_to(&self, place: &Place) -> Option<&'a Answer> {
        let is = |url: &str| Place::parse(url).as_ref() == Some(place);
        let answers = || self.record.pages.iter();
        answers()
            .find(|answer| answer.status.is_some() && is(&answer.url))
            .or_else(|| answers().find(|answer| is(asked(answer))))
    }

    pub fn probe(&self, role: PageRole) -> Option<&'a Answer> {
        self.record.probes.iter().find(|probe| probe.role == role)
    }

    pub fn vendors(&self, role: Role) -> impl Iterator<Item = &'static Vendor> {
        self.read().flat_map(move |page| vendors_of(page, role))
    }

    pub fn uses(&self, role: Role) -> bool {
        self.vendors(role).next().is_some()
    }

    /// A tag manager or a bundle can add counters, forms and buttons that we never see.
    pub fn has_unseen_scripts(&self) -> bool {
        self.uses(Role::TagManager)
            || self.read().any(|page| page.has("bundle"))
            || self.has_scripted_layout()
            || !self.is_readable
    }

    /// Whether a script seems to draw the header or the footer.
    pub fn has_scripted_layout(&self) -> bool {
        self.read().any(|page| page.has("empty-layout") && !page.facts.scripts.is_empty())
    }

    /// Whether a link leads to a page on this topic that we did not see.
    pub fn has_unread(&self, topic: Topic) -> bool {
        // Without the page's address, any link may be the site's own.
        let is_any_own = lacks_address(self.record);
        let links =
            self.read().flat_map(|page| page.own_links().chain(page.web_links.iter().filter(move |_| is_any_own)));
        let on_topic = links.filter(|(link, _, place)| !place.is_file() && topics::is_about(topic, place, &link.text));
        let places: BTreeSet<_> = on_topic.map(|(.., place)| place).filter(|place| !place.is_root()).collect();
        let is_seen = |place: &Place| {
            self.answer_to(place).is_some_and(|answer| {
                answer.facts.is_some() || matches!(answer.status, Some(404 | 410)) || code(&answer.failure) == "repeat"
            })
        };
        // A page on the topic in one language speaks for its copies in the others.
        let languages_read: BTreeSet<_> =
            places.iter().filter(|place| self.page_at(place).is_some()).map(|place| place.language()).collect();
        let is_copy = |place: &Place| !languages_read.is_empty() && !languages_read.contains(&place.language());
        places.iter().any(|place| !is_seen(place) && !is_copy(place))
    }

    /// How many of the other pages that the pages link to were asked for, and how many there are.
    pub fn link_counts(&self) -> (usize, usize) {
        let linked = self.read().flat_map(Page::own_links).map(|(.., place)| place);
        let linked: BTreeSet<_> =
            linked.filter(|place| !place.is_root() && !place.is_utility() && !place.is_file()).collect();
        let answers = self.record.pages.iter().flat_map(|answer| [asked(answer), &answer.url]);
        let tried: BTreeSet<_> = answers.filter_map(Place::parse).filter(|place| linked.contains(place)).collect();
        (tried.len(), linked.len())
    }

    /// The home page and the contacts pages, which tell where the firm is.
    pub fn addressed_pages(&self) -> impl Iterator<Item = &Page<'a>> {
        let contacts = self.read().skip(1).filter(|page| topics::is_about(topics::CONTACTS, &page.place, ""));
        self.front().into_iter().chain(contacts)
    }

    /// The city that those pages mainly name.
    pub fn city(&self) -> Option<&'static City> {
        self.addressed_pages().find_map(|page| kit::lookup(&page.facts.extra, "city")).and_then(cities::with_id)
    }

    pub fn is_closed(&self, bot: &str, url: &str) -> bool {
        self.closed.contains(&(bot, url))
    }

    pub fn is_shut_to(&self, bot: &str) -> bool {
        let root = self.record.robots.as_ref().and_then(|robots| Url::parse(&robots.url).ok()?.join("/").ok());
        // The root may be open and send every visitor on to a closed page.
        let landing = self.record.pages.first().map(|home| home.url.as_str());
        root.iter().map(Url::as_str).chain(landing).any(|url| self.is_closed(bot, url))
    }

    /// The search engines that may read the site, but not this address.
    pub fn engines_barred_from(&self, url: &str) -> Option<String> {
        let barred = [("yandex", "Yandex"), ("google", "Google")]
            .into_iter()
            .filter(|(bot, _)| self.is_closed(bot, url) && !self.is_shut_to(bot));
        Some(barred.map(|(_, name)| name).collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty())
    }
}

pub fn vendors_of(page: &Page, role: Role) -> Vec<&'static Vendor> {
    page.facts.vendors.iter().filter_map(|id| vendors::named(id)).filter(|vendor| vendor.role == role).collect()
}

/// The address that was asked for, before any redirect.
pub fn asked(answer: &Answer) -> &str {
    answer.redirects.first().map_or(&answer.url, |hop| &hop.url)
}

pub fn code(failure: &Option<Failure>) -> &str {
    failure.as_ref().map_or("", |failure| &failure.code)
}

/// Whether the record is of a saved page whose address is not known.
pub fn lacks_address(record: &SiteRecord) -> bool {
    record.saved_page == Some(SavedPage::WithoutAddress)
}
