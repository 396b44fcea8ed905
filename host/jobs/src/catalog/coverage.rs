//! How much of a shop one source (feed, sitemaps or links) has covered.

use model::text::counted;
use model::{Masked, SafeToStore};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Coverage {
    /// The crawl did not need this source.
    #[default]
    Unused,
    /// The shop does not have this source, or denies access to it.
    Absent,
    Whole,
    Partial(Gap),
}

impl Coverage {
    pub fn gap(&self) -> Option<&Gap> {
        if let Self::Partial(gap) = self { Some(gap) } else { None }
    }
}

/// Why products may have been missed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    #[error("the feed broke off: {0}")]
    FeedBroke(Masked),
    #[error("the feed broke off: it repeats itself")]
    FeedRepeats,
    #[error("the feed broke off: it gave {given} of its {}", counted(.claimed, "item"))]
    FeedShort { given: u64, claimed: u64 },
    #[error("{} of the feed could not be read", counted(.0, "item"))]
    FeedMalformed(u64),
    #[error("the feed did not give the variants of some products")]
    VariantsUnread,
    #[error("a sitemap could not be read: {0}")]
    SitemapUnreadable(Masked),
    #[error("a sitemap was read in part: {0}")]
    SitemapInPart(Masked),
    #[error("sitemaps are nested more than {0} deep")]
    SitemapsTooDeep(i64),
    #[error("an index lists sitemaps on another site that robots.txt does not name")]
    SitemapsElsewhere,
    #[error("none of {0} product pages could be understood")]
    PagesNotUnderstood(u32),
    #[error("{0} pages in a row held no product")]
    PagesWithoutProducts(u32),
    #[error("for a while, a challenge or an error page stood in for the shop's pages")]
    PagesReplaced,
    #[error("the budget of {} is used up", counted(.0, "linked page"))]
    LinkBudget(u32),
    #[error("a page has more than {0} links")]
    TooManyLinks(usize),
    #[error("a page that may lead to products could not be read")]
    ListingUnreadable,
    #[error("a page that led to others no longer does")]
    ListingLostLinks,
    #[error("an address that looks like a contact is not stored, and was not found again")]
    AddressLost,
}

/// One of the operator's limits, at which a crawl ends.
#[derive(Clone, Copy)]
pub enum Limit {
    Requests(u32),
    Products(u64),
}

impl std::fmt::Display for Limit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::Requests(count) => counted(count, "request"),
            Self::Products(count) => counted(count, "product"),
        })
    }
}

impl SafeToStore for Gap {}
impl SafeToStore for Limit {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_of_a_thing_is_no_plural() {
        assert_eq!([Limit::Products(1).to_string(), Limit::Requests(2).to_string()], ["1 product", "2 requests"]);
        assert_eq!(Gap::FeedMalformed(1).to_string(), "1 item of the feed could not be read");
    }
}
