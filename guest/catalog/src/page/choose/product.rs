//! Puts the findings together as the product's rows.

use super::evidence::Evidence;
use super::findings::Findings;
use super::{details, variants};
use crate::page::address;
use crate::page::claim::Claim;
use crate::page::names::{likeness, without_site};
use crate::page::view::labels;
use crate::wit::catalog_types::{Product, ProductFlag};
use crate::{money, row};

/// The page's rows. A page that is not a product's, or that gives no name, has none.
pub fn rows(evidence: &Evidence, findings: &Findings) -> Vec<Product> {
    let whole = findings.kind.is_product.then(|| whole(evidence, findings)).flatten();
    whole.map_or_else(Vec::new, |whole| {
        variants::rows(whole, &evidence.claims, &findings.price.price, evidence.view.url)
    })
}

/// The row of the whole product, or None if the page gives no name.
fn whole(evidence: &Evidence, findings: &Findings) -> Option<Product> {
    let Evidence { view, markup, claims, units, .. } = evidence;
    let (price, stock, sku) = (&findings.price.price, &findings.stock, &findings.sku);
    let name = name(evidence)?;
    let flags =
        [(stock.overrules_markup, ProductFlag::StockMarkupDisagrees), (sku.is_inferred, ProductFlag::SkuInferred)];
    let flags = flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag));
    let gtin = |claim: &Claim| {
        claim.gtin.clone().or_else(|| claim.offers.first().filter(|_| claim.offers.len() == 1)?.gtin.clone())
    };
    let brand = brand(evidence);
    let marked_categories = claims.all.iter().map(|claim| claim.categories.clone()).find(|names| !names.is_empty());
    let source = Some(price.source).filter(|source| !source.is_empty()).unwrap_or("text");
    Some(Product {
        id: claims.platform_id.clone(),
        sku: sku.code.clone(),
        price: price.amount.map(money::plain),
        regular_price: price.regular.map(money::plain),
        currency: price.currency.or_else(|| units.of_page().filter(|_| price.amount.is_none())).map(String::from),
        availability: stock.stock,
        categories: marked_categories.unwrap_or_else(|| details::breadcrumb_path(evidence, &name, brand.as_deref())),
        brand,
        gtin: claims.all.iter().find_map(gtin).or_else(|| labels::gtin(view)),
        url: markup.head.canonical.as_ref().and_then(|href| address::canonical(view.url, href, &name)),
        // Only a feed or the operator's selector is certain.
        confidence: Some((f64::from(price.confidence) * 100.0).floor().min(99.0) / 100.0),
        flags: price.flags.iter().copied().chain(flags).collect(),
        ..row::named(&name, source)
    })
}

/// Markup has the name as it was typed, but SEO plugins append the site's name to it.
fn name(evidence: &Evidence) -> Option<String> {
    let (view, head) = (evidence.view, &evidence.markup.head);
    let seen = view.name();
    let marked = evidence.marked_name().filter(|name| seen.is_none() || !evidence.profile.is_frame_name(name)).cloned();
    let titled = || head.get(&["og:title"]).or(head.title.clone()).map(|title| without_site(&title).to_owned());
    if let Some(name) =
        titled().and_then(|title| view.name_within(&title)).filter(|_| marked.is_none() || marked == seen)
    {
        return Some(name);
    }
    match (marked, seen) {
        (Some(marked), Some(seen))
            if without_site(&marked) != marked
                && (Some(&marked) == head.title.as_ref() || without_site(&marked) == seen) =>
        {
            Some(if likeness(&marked, &seen) > 0.5 { seen } else { marked })
        }
        (marked, seen) => marked.or(seen).or_else(titled),
    }
}

/// What markup calls a person is no brand, wherever else the page repeats it (C7).
fn brand(evidence: &Evidence) -> Option<String> {
    let claims = &evidence.claims.all;
    let brand = claims.iter().find_map(|claim| claim.brand.clone()).or_else(|| labels::brand(evidence.view))?;
    let mut people = claims.iter().flat_map(|claim| &claim.people);
    (!people.any(|person| row::normal_name(&brand).contains(&row::normal_name(person)))).then_some(brand)
}
