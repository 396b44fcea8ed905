//! Calls of the guard, which is where all masked text comes from.

use super::{Document, GuestError, GuestResult, Sandbox, TextKind, wit};
use crate::convert::{Convert, FromGuard};
use model::record::PageFacts;
use model::{Link, Masked, Product};

pub const REASON_CHARS: u32 = 300;
pub const ADDRESS_CHARS: u32 = 4096;
const PRODUCTS_IN_A_CALL: usize = 1000;
const BYTES_IN_A_CALL: usize = 256 << 10;

/// Splits a list of any length into calls that stay well within a guest's time and memory.
pub(super) fn calls(texts: &[&str]) -> impl Iterator<Item = Vec<String>> {
    let mut bytes = 0;
    let parts = texts.chunk_by(move |text, _| {
        bytes = if bytes + text.len() < BYTES_IN_A_CALL { bytes + text.len() + 1 } else { 0 };
        bytes > 0
    });
    parts.map(|texts| texts.iter().map(ToString::to_string).collect())
}

impl Sandbox {
    /// Masks each text, and keeps at most `limit` characters of it.
    pub fn mask(&self, kind: TextKind, texts: &[&str], limit: u32) -> GuestResult<Vec<Masked>> {
        let mut masked = Vec::with_capacity(texts.len());
        for texts in calls(texts) {
            let mask = |guard: &wit::Masking, store: &mut _| guard.call_mask(store, kind, &texts, limit);
            masked.extend(self.guard.built_in()?.call("mask", mask)?.into_iter().map(masked::from_guard));
        }
        if masked.len() == texts.len() { Ok(masked) } else { Err(GuestError::Failed("the guard lost a text".into())) }
    }

    pub fn mask_one(&self, kind: TextKind, text: &str, limit: u32) -> GuestResult<Masked> {
        Ok(self.mask(kind, &[text], limit)?.remove(0))
    }

    /// The text, if the guard finds nothing to hide in it.
    pub fn if_safe_to_store(&self, kind: TextKind, text: &str) -> GuestResult<Option<Masked>> {
        Ok(Some(self.mask_one(kind, text, ADDRESS_CHARS)?).filter(|masked| **masked == text))
    }

    /// Each link, if the guard finds nothing to hide in its path and query. The host is not checked, because it is the
    /// site's own name.
    pub fn links_if_safe_to_store(&self, links: &[&Link]) -> GuestResult<Vec<Option<Masked>>> {
        let paths: Vec<_> = links.iter().map(|link| link.unmasked_path_and_query()).collect();
        let masked_paths = self.mask(TextKind::Address, &paths, ADDRESS_CHARS)?;
        let if_unchanged = |(link, masked): (&&Link, Masked)| {
            (*masked == link.unmasked_path_and_query()).then(|| masked::from_guard(link.unmasked().to_string()))
        };
        Ok(links.iter().zip(masked_paths).map(if_unchanged).collect())
    }

    pub fn link_if_safe_to_store(&self, link: &Link) -> GuestResult<Option<Masked>> {
        Ok(self.links_if_safe_to_store(&[link])?.pop().flatten())
    }

    /// The address as it may be shown.
    pub fn mask_link(&self, link: &Link) -> GuestResult<Masked> {
        self.mask_one(TextKind::Address, link.unmasked().as_str(), ADDRESS_CHARS)
    }

    /// The page's markup and short texts, without descriptions, reviews, addresses and contacts.
    pub fn scrub_page(&self, page: Document) -> GuestResult<Masked> {
        let scrub = |guard: &wit::Masking, store: &mut _| guard.call_scrub_page(store, &page.into());
        self.mask_error(self.guard.built_in()?.call("scrub-page", scrub)?).map(masked::from_guard)
    }

    pub(super) fn mask_page(&self, facts: &wit::page_types::PageFacts) -> GuestResult<Masked<PageFacts>> {
        let mask = |guard: &wit::Masking, store: &mut _| guard.call_mask_page(store, facts);
        Ok(masked::from_guard(self.guard.built_in()?.call("mask-page", mask)?.convert()))
    }

    pub(super) fn mask_products(&self, products: &[wit::catalog_types::Product]) -> GuestResult<Vec<Product>> {
        let mut masked = Vec::with_capacity(products.len());
        for products in products.chunks(PRODUCTS_IN_A_CALL) {
            let mask = |guard: &wit::Masking, store: &mut _| guard.call_mask_products(store, products);
            let returned = self.guard.built_in()?.call("mask-products", mask)?;
            masked.extend(returned.into_iter().map(|product| FromGuard(product).convert()));
        }
        Ok(masked)
    }

    pub(super) fn mask_reason(&self, reason: &str) -> GuestResult<Masked> {
        self.mask_one(TextKind::Prose, &model::text::printable(reason), REASON_CHARS)
    }

    /// A guest's own error may quote the page, so it is masked before anything can print it.
    pub(super) fn mask_error<T>(&self, result: Result<T, String>) -> GuestResult<T> {
        result.or_else(|reason| Err(GuestError::Unreadable(self.mask_reason(&reason)?.into_inner())))
    }
}

/// Removes any session id from an address that a guest returned. Text that is not a web address stays as it is.
pub(super) fn drop_session(url: &mut String) {
    if let Some(link) = url.bytes().any(|byte| matches!(byte, b'=' | b'(')).then(|| Link::parse(url)).flatten() {
        let plain = link.clone().without_session();
        if plain != link {
            *url = plain.unmasked().to_string();
        }
    }
}
