//! From all that a page says to its rows. Each question's file gives its candidates their features, and decides.

pub mod details;
pub mod explain;
pub mod heading;
mod kind;
pub mod observe;
mod price;
mod price_features;
mod priced;
mod product;
mod sku;
mod stock;
pub mod units;
mod variants;

use units::Units;

use super::address;
use super::markup::{Claims, Markup};
use super::profile::Profile;
use super::view::View;
use super::view::amounts::{self, Shown};
use super::view::cart::{self, Cart};
use super::view::notices::{self, Notice};
use crate::row::Stock;
use crate::scorer::Scorer;
use crate::wit::catalog_types::Product;

/// All that the page shows and says, before anything is weighed.
pub struct Evidence<'a> {
    view: &'a View<'a>,
    markup: &'a Markup<'a>,
    profile: &'a Profile,
    claims: Claims,
    amounts: Vec<Shown>,
    units: Units,
    cart: Option<Cart>,
    /// Without those that the shop shows on every page.
    notices: Vec<Notice>,
    frame_notices: Vec<Notice>,
    asks_to_call: bool,
}

impl<'a> Evidence<'a> {
    pub fn gather(
        view: &'a View<'a>,
        markup: &'a Markup<'a>,
        profile: &'a Profile,
        shop_currency: Option<&'static str>,
    ) -> Self {
        let claims = markup.claims(view);
        let cart = cart::own(view);
        let amounts = amounts::find(view, cart.map(|cart| cart.offset));
        let units = Units {
            shop: profile.unit().or(shop_currency),
            local: address::local_currency(view.url, view.tree.language()),
            usual: units::usual_sign(&amounts),
            marked: claims.all.iter().flat_map(|claim| &claim.offers).find_map(|offer| offer.currency),
            of_markup: profile.markup_unit(),
        };
        let is_frame = |notice: &Notice| {
            notice.stock == Stock::OutOfStock && profile.is_frame(observe::badge_place(view, notice), 0)
        };
        let (frame_notices, notices) =
            notices::find(view, cart.map(|cart| cart.offset)).into_iter().partition(is_frame);
        let asks_to_call = notices::asks_to_call(view);
        Evidence { view, markup, profile, claims, amounts, units, cart, notices, frame_notices, asks_to_call }
    }

    fn has_live_button(&self) -> bool {
        self.cart.is_some_and(|cart| cart.is_enabled)
    }

    fn looks_sold_out(&self) -> bool {
        !self.has_live_button() && self.notices.iter().any(|notice| notice.stock == Stock::OutOfStock)
    }
}

/// The answer to each question.
pub struct Findings<'e> {
    price: price::Finding<'e>,
    stock: stock::Finding,
    sku: sku::Finding,
    kind: kind::Finding,
}

impl<'e> Findings<'e> {
    /// `is_product` is the operator's word that the page has one.
    pub fn decide(evidence: &'e Evidence, scorer: &Scorer, is_product: bool) -> Self {
        let price = price::decide(evidence, scorer);
        let stock = stock::decide(evidence, &price.price, scorer);
        let sku = sku::decide(evidence, scorer);
        let kind = if is_product { kind::BY_OPERATOR } else { kind::decide(evidence, &price.price, &sku, scorer) };
        Self { price, stock, sku, kind }
    }

    pub fn rows(&self, evidence: &Evidence) -> Vec<Product> {
        let whole = self.kind.is_product.then(|| product::whole(evidence, self)).flatten();
        whole.map_or_else(Vec::new, |whole| {
            variants::rows(whole, &evidence.claims, &self.price.price, evidence.view.url)
        })
    }
}
