//! A page's part number, category path and specifications.

use super::evidence::Evidence;
use crate::categories;
use crate::page::names::{likeness, without_site};
use crate::page::view::{labels, specs};
use crate::wit::catalog_types::Product;
use crate::words::phrases::Meaning;

const MAX_DEPTH: usize = 8;

/// Gives each of a page's rows, which are one product's variants, the details of the page.
pub fn add(evidence: &Evidence, rows: &mut [Product], wants_specs: bool) {
    let Some(product) = rows.first() else { return };
    let claims = &evidence.claims.all;
    let labelled =
        || labels::codes(evidence.view, Meaning::PartNumber).into_iter().next().map(|labelled| labelled.code);
    // Plugins fill the field with the shop's SKU or id, to quiet a search engine's warning.
    let is_makers =
        |mpn: &String| ![&product.sku, &product.id, &product.parent_id].iter().any(|own| own.as_ref() == Some(mpn));
    let marked_path = claims.iter().find(|claim| claim.is_schema() && !claim.categories.is_empty());
    let marked_path = marked_path.map(|claim| categories::path(claim.categories.clone(), product.brand.as_deref()));
    let crumbs = breadcrumb_path(evidence, &product.name, product.brand.as_deref());
    let marked_specs = claims.iter().find(|claim| !claim.specs.is_empty()).map(|claim| claim.specs.clone());
    let specs = || Some(specs::find(evidence.view)).filter(|specs| !specs.is_empty()).or(marked_specs);
    let specs = wants_specs.then(specs).flatten().unwrap_or_default();
    let category_path = marked_path.filter(|path| path.len() > crumbs.len()).unwrap_or(crumbs);
    let category_path = if category_path.is_empty() { only_category(evidence, product) } else { category_path };
    let mpn = claims.iter().filter_map(|claim| claim.mpn.clone()).find(is_makers).or_else(labelled);
    // One part number cannot be every variant's.
    let mpn = mpn.filter(|_| rows.len() == 1);
    for row in rows {
        (row.mpn, row.category_path, row.specs) = (mpn.clone(), category_path.clone(), specs.clone());
    }
}

/// A one-level category path, for a page without breadcrumbs. It is empty if the page names several categories, since
/// none of them is known to be the narrowest.
fn only_category(evidence: &Evidence, product: &Product) -> Vec<String> {
    let named = match &product.categories[..] {
        [] => labels::category(evidence.view),
        [only] => Some(only.clone()),
        _ => None,
    };
    categories::path(named, product.brand.as_deref())
}

pub fn breadcrumb_path(evidence: &Evidence, name: &str, brand: Option<&str>) -> Vec<String> {
    // A trail starts at the home page, and may end at the product's name or at the page's title.
    let is_category = |crumb: &String| likeness(crumb, name).max(likeness(without_site(crumb), name)) < 0.9;
    let path = |trail: Vec<String>| {
        let path = categories::path(trail.into_iter().skip(1).filter(is_category).take(MAX_DEPTH), brand);
        Some(path).filter(|path| !path.is_empty())
    };
    let marked = evidence.markup.things.trails.iter().cloned().find_map(path);
    marked.or_else(|| labels::breadcrumbs(evidence.view).into_iter().find_map(path)).unwrap_or_default()
}
