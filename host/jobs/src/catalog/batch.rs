//! What a crawl has found and not yet written.

use super::products::Sighting;
use model::{Link, Masked, NewPage, PageChange, PageKey, Product, Profile, Sample};

#[derive(Default)]
pub struct Batch {
    pub sightings: Vec<Sighting>,
    /// The ids of the feed's products whose pages were read, each with what its page shows of it.
    pub feed_pages: Vec<(Masked, Option<Product>)>,
    pub new_pages: Vec<NewPage>,
    pub page_changes: Vec<(PageKey, PageChange)>,
    pub samples: Vec<Sample>,
    /// Addresses that could not be read, each with the cause. The addresses are masked when they are saved.
    pub failures: Vec<(Link, Masked)>,
    /// The shop's profile, if the step has added a page to it. It is saved as part of the crawl's state.
    pub profile: Option<Profile>,
}

impl Batch {
    pub fn append(
        &mut self,
        Batch { sightings, feed_pages, new_pages, page_changes, samples, failures, profile: _ }: Batch,
    ) {
        self.feed_pages.extend(feed_pages);
        self.sightings.extend(sightings);
        self.new_pages.extend(new_pages);
        self.page_changes.extend(page_changes);
        self.samples.extend(samples);
        self.failures.extend(failures);
    }

    pub fn is_empty(&self) -> bool {
        self.sightings.is_empty()
            && self.feed_pages.is_empty()
            && self.new_pages.is_empty()
            && self.page_changes.is_empty()
    }

    /// The net number of pages that this batch adds to the queue.
    pub fn queue_growth(&self) -> i64 {
        let dequeued = self.page_changes.iter().filter(|(_, change)| !matches!(change, PageChange::Retry { .. }));
        self.new_pages.len() as i64 - dequeued.count() as i64
    }
}
