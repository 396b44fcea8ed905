//! One origin's robots.txt, and what its answer means for a visit (A3 to A5, C11, C17).

mod files;

pub use files::RobotsFiles;
use model::clock::Millis;
use model::{Ending, Link, Outcome, own_words};
use sandbox::ShortPage;

use crate::Failure;
use crate::robots_txt::{File, Rules};

pub struct Robots {
    pub link: Link,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    /// The file's bytes. Empty unless the status is 2xx.
    pub body: Vec<u8>,
    pub file: File,
    pub(crate) short_page: Option<ShortPage>,
    /// Whether the origin itself gave any answer.
    has_server: bool,
    /// The rules for this bot. None if the file is unavailable, in which case nothing may be fetched.
    rules: Option<Rules>,
    read_at: Millis,
}

impl Robots {
    pub fn admit(&self, link: &Link) -> Result<(), Failure> {
        match &self.rules {
            Some(rules) => rules.allow(link.unmasked()).then_some(()).ok_or(Failure::Closed),
            None => Err(self.failure.filter(|_| !self.has_server).unwrap_or(Failure::RobotsUnavailable)),
        }
    }

    /// The sitemaps that the file declares.
    pub fn sitemaps(&self) -> impl Iterator<Item = Link> {
        self.file.sitemaps.iter().filter_map(|url| self.link.join(url))
    }

    /// `link` with only those query parameters that robots.txt allows. None if it disallows the path itself, or if the
    /// link has no query.
    pub fn open_part_of(&self, link: &Link) -> Option<Link> {
        let mut open = Some(link.at(link.unmasked().path())).filter(|bare| self.admit(bare).is_ok())?;
        for pair in link.unmasked().query()?.split('&') {
            let joint = if open.unmasked().query().is_some() { '&' } else { '?' };
            let longer = Link::parse(&format!("{}{joint}{pair}", open.unmasked()))?;
            if self.admit(&longer).is_ok() {
                open = longer;
            }
        }
        Some(open)
    }

    pub fn met_silence(&self) -> bool {
        !self.has_server && self.failure.is_some_and(|failure| failure.ending_without_answer().is_some())
    }

    fn may_be_hiccup(&self) -> bool {
        matches!(self.status, Some(429 | 500..)) || self.failure == Some(Failure::Network)
    }

    /// The ending of a visit that depends on this file, if the file is unavailable.
    pub fn unavailability(&self) -> Option<Ending> {
        Some(match (self.failure, self.status) {
            _ if self.rules.is_some() => return None,
            (Some(failure @ Failure::NotPublic), _) if !self.has_server => Outcome::Refused.because(failure),
            (Some(failure @ Failure::Excluded), _) => {
                Outcome::Excluded.because(own_words!("it redirects, and {}", failure))
            }
            (Some(failure), _) if self.met_silence() || failure.is_on_the_way() || failure.is_tls_refusal() => {
                failure.ending_without_answer()?
            }
            (Some(failure), _) => {
                Outcome::RobotsUnavailable.because(own_words!("robots.txt could not be read: {}", failure))
            }
            (None, status) => Outcome::RobotsUnavailable.because(own_words!("robots.txt answers {}", status?)),
        })
    }
}
