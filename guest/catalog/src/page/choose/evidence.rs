//! The evidence that every question about a page is decided from.

use super::units::{self, Units};
use crate::page::address;
use crate::page::markup::{Claims, Markup};
use crate::page::profile::Profile;
use crate::page::view::cart::{self, Cart};
use crate::page::view::notices::{self, Notice};
use crate::page::view::shown::Shown;
use crate::page::view::{View, amounts};
use crate::row::Stock;

/// All that the page shows and says, before anything is weighed.
pub struct Evidence<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) markup: &'a Markup<'a>,
    pub(super) profile: &'a Profile,
    pub(super) claims: Claims,
    pub(super) amounts: Vec<Shown>,
    pub(super) units: Units,
    pub(super) cart: Option<Cart>,
    /// The stock notices, without the sold-out badges that the shop shows on every page. Those are `frame_notices`.
    pub(super) notices: Vec<Notice>,
    pub(super) frame_notices: Vec<Notice>,
    pub(super) asks_to_call: bool,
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
        let is_frame = |notice: &Notice| notice.stock == Stock::OutOfStock && profile.is_frame(notice.spot(view), 0);
        let (frame_notices, notices) =
            notices::find(view, cart.map(|cart| cart.offset)).into_iter().partition(is_frame);
        let asks_to_call = notices::asks_to_call(view);
        Evidence { view, markup, profile, claims, amounts, units, cart, notices, frame_notices, asks_to_call }
    }

    pub(super) fn has_live_button(&self) -> bool {
        self.cart.is_some_and(|cart| cart.is_enabled)
    }

    pub(super) fn looks_sold_out(&self) -> bool {
        !self.has_live_button() && self.notices.iter().any(|notice| notice.stock == Stock::OutOfStock)
    }

    /// The product's name in the first markup that gives one, Open Graph aside.
    pub(super) fn marked_name(&self) -> Option<&String> {
        self.claims.all.iter().filter(|claim| claim.source != "open-graph").find_map(|claim| claim.name.as_ref())
    }
}
