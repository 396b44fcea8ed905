//! The sitemap guest's readings.

use model::{Masked, SafeToStore};

use super::{Document, GuestError, Sandbox, wit};

pub struct Sitemap {
    /// Whether the entries are further sitemaps.
    pub is_index: bool,
    pub entries: Vec<SitemapEntry>,
    /// Why the entries may be only a part of what the file lists.
    pub flaw: Option<Masked>,
}

/// One entry of a sitemap. It is not masked, so it may be followed but not stored.
pub struct SitemapEntry {
    pub url: String,
    pub modified: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SitemapError {
    /// The file is something else, such as an HTML page.
    #[error("{0}")]
    NotASitemap(Masked),
    /// The file is a sitemap, but too large or too damaged to give any entry.
    #[error("{0}")]
    Unreadable(Masked),
}

impl SafeToStore for SitemapError {}

impl From<GuestError> for SitemapError {
    fn from(error: GuestError) -> Self {
        match error {
            GuestError::Unreadable(reason) => Self::NotASitemap(masked::from_guard(reason)),
            GuestError::Failed(reason) => Self::Unreadable(masked::from_guard(reason)),
        }
    }
}

impl Sandbox {
    pub fn read_sitemap(&self, file: Document) -> Result<Sitemap, SitemapError> {
        let read = |reader: &wit::SitemapReader, store: &mut _| reader.call_read_sitemap(store, &file.into());
        let reading = self.mask_error(self.sitemap.built_in()?.call("read-sitemap", read)?)?;
        let flaw = reading.flaw.map(|flaw| self.mask_reason(&flaw)).transpose()?;
        if let Some(flaw) = flaw.clone().filter(|_| reading.entries.is_empty()) {
            return Err(SitemapError::Unreadable(flaw));
        }
        let entries =
            reading.entries.into_iter().map(|entry| SitemapEntry { url: entry.url, modified: entry.modified });
        Ok(Sitemap { is_index: reading.is_index, entries: entries.collect(), flaw })
    }
}
