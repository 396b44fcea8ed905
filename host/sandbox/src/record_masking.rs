//! Masks the texts that the host has written into a check's record.
//!
//! Every struct is taken apart without `..`, so a new field does not compile until it is either collected for masking
//! or named as one that holds no text of the site's.

use super::masking::{ADDRESS_CHARS, REASON_CHARS};
use super::{GuestResult, Sandbox, TextKind};
use model::record::{Certificate, Failure, Page, PageFacts, Redirect, RobotsFile, SiteRecord, SitemapFile};
use model::{Masked, Pairs};

const HEADER_CHARS: u32 = 4096;

/// The texts of a record, sorted by how they are masked and cut.
#[derive(Default)]
struct Texts<'a> {
    addresses: Vec<&'a mut String>,
    reasons: Vec<&'a mut String>,
    headers: Vec<&'a mut String>,
    files: Vec<&'a mut String>,
}

impl Sandbox {
    pub fn mask_record(&self, mut record: SiteRecord) -> GuestResult<Masked<SiteRecord>> {
        let mut texts = Texts::default();
        texts.add_record(&mut record);
        let Texts { addresses, reasons, headers, files } = texts;
        self.mask_in_place(TextKind::Address, addresses, ADDRESS_CHARS)?;
        self.mask_in_place(TextKind::Prose, reasons, REASON_CHARS)?;
        self.mask_in_place(TextKind::Prose, headers, HEADER_CHARS)?;
        self.mask_in_place(TextKind::Prose, files, RobotsFile::MAX_BYTES as u32)?;
        Ok(masked::from_guard(record))
    }

    pub fn mask_in_place(&self, kind: TextKind, fields: Vec<&mut String>, limit: u32) -> GuestResult<()> {
        let masked = self.mask(kind, &fields.iter().map(|field| field.as_str()).collect::<Vec<_>>(), limit)?;
        fields.into_iter().zip(masked).for_each(|(field, masked)| *field = masked.into_inner());
        Ok(())
    }
}

impl<'a> Texts<'a> {
    fn add_record(&mut self, record: &'a mut SiteRecord) {
        let SiteRecord {
            url,
            certificate,
            tls_failure,
            robots,
            sitemaps,
            pages,
            probes,
            // The remaining fields need no masking: they are the name that the operator gave, a time, fixed words, a
            // masked reason, numbers, the module's hash and a flag.
            site: _,
            checked_at: _,
            outcome: _,
            reason: _,
            speed: _,
            gathered_by: _,
            is_https_only: _,
        } = record;
        self.addresses.push(url);
        self.add_failure(tls_failure);
        if let Some(Certificate {
            not_before: _,
            not_after: _,
            ends_with_issuer: _,
            valid: _,
            problem: _,
            outdated: _,
        }) = certificate
        {}
        robots.iter_mut().for_each(|file| self.add_robots(file));
        sitemaps.iter_mut().for_each(|file| self.add_sitemap(file));
        pages.iter_mut().chain(probes).for_each(|page| self.add_page(page));
    }

    fn add_robots(&mut self, file: &'a mut RobotsFile) {
        let RobotsFile { url, failure, text, closed, status: _, bytes: _ } = file;
        self.addresses.push(url);
        self.addresses.extend(closed.iter_mut().map(|(_bot, url)| url));
        self.files.push(text);
        self.add_failure(failure);
    }

    fn add_sitemap(&mut self, file: &'a mut SitemapFile) {
        let SitemapFile { url, failure, urls, flaw: _, found_by: _, status: _, is_index: _, count: _, newest: _ } =
            file;
        self.addresses.push(url);
        self.addresses.extend(urls);
        self.add_failure(failure);
    }

    fn add_page(&mut self, page: &'a mut Page) {
        let Page { url, redirects, failure, headers, facts, role: _, status: _ } = page;
        let _already_masked: &Option<Masked<PageFacts>> = facts;
        self.addresses.push(url);
        self.addresses.extend(redirects.iter_mut().map(|Redirect { url, status: _ }| url));
        self.add_failure(failure);
        self.add_values(headers);
    }

    fn add_failure(&mut self, failure: &'a mut Option<Failure>) {
        self.reasons.extend(failure.iter_mut().map(|Failure { reason, code: _ }| reason));
    }

    /// Collects only the headers' values. Their names need no masking, because they come from the host's own lists.
    fn add_values(&mut self, pairs: &'a mut Pairs) {
        self.headers.extend(pairs.iter_mut().map(|(_, value)| value));
    }
}
