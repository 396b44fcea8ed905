//! From all that a page says to its rows.

mod explain;
mod grounds;
mod kind;
mod price;
mod sku;
mod stock;
pub mod units;
mod variants;

use grounds::Price;
use units::Units;

use super::address;
use super::claim::Claim;
use super::markup::{Claims, Markup};
use super::names::{likeness, without_site};
use super::view::prices::{self, Shown};
use super::view::stock::{Cart, Notice};
use super::view::{self, View, labels};
use crate::wit::catalog_types::Product;
use crate::{money, row};

pub struct Evidence<'a> {
    view: &'a View<'a>,
    markup: &'a Markup<'a>,
    claims: Claims,
    amounts: Vec<Shown>,
    units: Units,
    cart: Option<Cart>,
    notice: Option<Notice>,
    asks_to_call: bool,
}

impl<'a> Evidence<'a> {
    pub fn gather(view: &'a View<'a>, markup: &'a Markup<'a>, shop_currency: Option<&'static str>) -> Self {
        let claims = markup.claims(view);
        let cart = view::stock::cart(view);
        let mut amounts = prices::find(view, cart.map(|cart| cart.offset));
        let units = Units {
            shop: shop_currency,
            local: address::local_currency(view.url, view.tree.language()),
            usual: units::usual_sign(&amounts),
            marked: claims.all.iter().flat_map(|claim| &claim.offers).find_map(|offer| offer.currency),
        };
        price::corroborate(&mut amounts, &claims.all, &units);
        let best = amounts.iter().max_by(|one, other| one.score.total_cmp(&other.score)).filter(|it| it.place.is_own());
        let notice = view::stock::notice(view, [best.map(|shown| shown.figure.digits), cart.map(|cart| cart.offset)]);
        let asks_to_call = view::stock::asks_to_call(view);
        Evidence { view, markup, claims, amounts, units, cart, notice, asks_to_call }
    }

    /// The page's rows, and if asked the reasons for them. `is_product` is the operator's word that it has one.
    pub fn rows(&self, is_product: bool, explanation: Option<&mut Vec<String>>) -> Vec<Product> {
        let price = price::choose(self);
        let verdict = if is_product { Ok("the operator's selector matches") } else { kind::judge(self, &price) };
        let skus = sku::candidates(self.view, &self.claims);
        if let Some(lines) = explanation {
            *lines = explain::lines(self, verdict, &price, &skus);
        }
        let whole = verdict.ok().and_then(|_| self.product(&price, skus.into_iter().next()));
        whole.map_or_else(Vec::new, |whole| variants::rows(whole, &self.claims, &price, self.view.url))
    }

    fn product(&self, price: &Price, sku: Option<sku::Sku>) -> Option<Product> {
        let claims = &self.claims.all;
        let name = self.name()?;
        let (stock, is_overruled) = stock::choose(claims, self.notice, self.cart, price.amount.is_some());
        let is_inferred = sku.as_ref().is_some_and(|sku| sku.is_inferred);
        let flags = [(is_overruled, "stock-markup-disagrees"), (is_inferred, "sku-inferred")];
        let flags = flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag));
        let gtin = |claim: &Claim| {
            claim.gtin.clone().or_else(|| claim.offers.first().filter(|_| claim.offers.len() == 1)?.gtin.clone())
        };
        let source = Some(price.source).filter(|source| !source.is_empty()).unwrap_or("text");
        Some(Product {
            id: self.claims.platform_id.clone(),
            sku: sku.map(|sku| sku.code),
            price: price.amount.map(money::plain),
            regular_price: price.regular.map(money::plain),
            currency: price
                .currency
                .or_else(|| self.units.of_page().filter(|_| price.amount.is_none()))
                .map(String::from),
            availability: stock.map(|stock| stock.word().into()),
            categories: self.categories(&name),
            brand: self.brand(),
            gtin: claims.iter().find_map(gtin).or_else(|| labels::gtin(self.view)),
            url: self.markup.head.canonical.as_ref().and_then(|href| address::canonical(self.view.url, href)),
            confidence: Some(if price.amount.is_some() { (price.confidence * 100.0).round() / 100.0 } else { 0.5 }),
            flags: price.flags.iter().copied().chain(flags).map(String::from).collect(),
            ..row::named(&name, source)
        })
    }

    /// Markup has the name as it was typed, but SEO plugins append the site's name to it.
    fn name(&self) -> Option<String> {
        let marked =
            self.claims.all.iter().filter(|claim| claim.source != "open-graph").find_map(|claim| claim.name.clone());
        let head = &self.markup.head;
        let titled = || head.get(&["og:title"]).or(head.title.clone()).map(|title| without_site(&title).to_owned());
        if let Some(name) = titled()
            .and_then(|title| self.view.name_within(&title))
            .filter(|_| marked.is_none() || marked == self.view.name())
        {
            return Some(name);
        }
        match (marked, self.view.name()) {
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
    fn brand(&self) -> Option<String> {
        let claims = &self.claims.all;
        let brand = claims.iter().find_map(|claim| claim.brand.clone()).or_else(|| labels::brand(self.view))?;
        let mut people = claims.iter().flat_map(|claim| &claim.people);
        (!people.any(|person| row::normal_name(&brand).contains(&row::normal_name(person)))).then_some(brand)
    }

    fn categories(&self, name: &str) -> Vec<String> {
        if let Some(claim) = self.claims.all.iter().find(|claim| !claim.categories.is_empty()) {
            return claim.categories.clone();
        }
        let marked = Some(self.markup.things.breadcrumbs.clone()).filter(|trail| !trail.is_empty());
        // A trail starts at the home page and may end at the product.
        let trail = marked.unwrap_or_else(|| labels::breadcrumbs(self.view)).into_iter().skip(1);
        let mut crumbs: Vec<_> =
            trail.filter(|crumb| !crumb.is_empty() && likeness(crumb, name) < 0.9).take(8).collect();
        crumbs.dedup();
        crumbs
    }
}
