//! Passes what an earlier release stored through today's guard, which finds more.

use super::masking::ADDRESS_CHARS;
use super::{GuestResult, Sandbox, TextKind};
use crate::convert::Convert;
use model::record::SiteRecord;
use model::report::{Evidence, Finding, Judgement, PageLine};
use model::{Masked, Pairs, Product, Report};

impl Sandbox {
    pub fn mask_products_again(&self, products: &[Product]) -> GuestResult<Vec<Product>> {
        self.mask_products(&products.to_vec().convert())
    }

    pub fn mask_record_again(&self, mut record: SiteRecord) -> GuestResult<Masked<SiteRecord>> {
        for page in record.pages.iter_mut().chain(&mut record.probes) {
            if let Some(facts) = page.facts.take() {
                page.facts = Some(self.mask_page(&facts.convert())?);
            }
        }
        self.mask_again(&mut record.reason)?;
        self.mask_record(record)
    }

    pub fn mask_again(&self, prose: &mut Option<Masked>) -> GuestResult<()> {
        *prose = prose.as_ref().map(|text| self.mask_one(TextKind::Prose, text, ADDRESS_CHARS)).transpose()?;
        Ok(())
    }

    /// Masks a stored report's texts directly, because the record that they quote may have been deleted since.
    pub fn mask_report_again(&self, report: &mut Report) -> GuestResult<()> {
        fn values(pairs: &mut Pairs) -> impl Iterator<Item = &mut String> {
            pairs.iter_mut().map(|(_, value)| value)
        }
        self.mask_again(&mut report.ending.reason)?;
        let Judgement {
            findings,
            preview,
            pages,
            extra,
            score: _,
            scores: _,
            checks: _,
            cleared: _,
            platform: _,
            speed: _,
        } = &mut report.judgement;
        let mut texts: Vec<_> = values(preview).chain(values(extra)).collect();
        for Finding { pages, evidence, extra, id: _, severity: _, count: _ } in findings {
            texts.extend(pages.iter_mut().chain(values(extra)));
            for Evidence { page, value, extra, limit: _ } in evidence {
                texts.extend(page.iter_mut().chain(value).chain(values(extra)));
            }
        }
        for PageLine { url, title, extra, status: _, failure: _ } in pages {
            texts.extend([url].into_iter().chain(title).chain(values(extra)));
        }
        let (addresses, prose) = texts.into_iter().partition(|text| text.starts_with("http") && !text.contains(' '));
        self.mask_in_place(TextKind::Address, addresses, ADDRESS_CHARS)?;
        self.mask_in_place(TextKind::Prose, prose, ADDRESS_CHARS)
    }
}
