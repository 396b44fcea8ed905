//! Chooses the availability among what markup, the notices and the buy button say.

use super::evidence::Evidence;
use super::priced::Price;
use crate::page::claim::Claim;
use crate::page::view::notices::Notice;
use crate::page::view::place::closeness;
use crate::row::Stock;
use crate::scorer::{Candidate, MARKUP_AGREES, Question, Scorer};
use crate::words::classes::Marks;

pub struct Finding {
    pub stock: Option<Stock>,
    pub overrules_markup: bool,
}

/// A product can be had if any of its offers can.
fn of_claim(claim: &Claim) -> Option<Stock> {
    let order = [Stock::InStock, Stock::Backorder, Stock::Preorder, Stock::OutOfStock];
    order.into_iter().find(|&stock| claim.offers.iter().any(|offer| offer.stock == Some(stock)))
}

pub fn marked<'e>(evidence: &'e Evidence) -> Option<(&'e Claim, Stock)> {
    evidence.claims.all.iter().find_map(|claim| Some((claim, of_claim(claim)?)))
}

pub fn decide(evidence: &Evidence, price: &Price, scorer: &Scorer) -> Finding {
    let marked = marked(evidence);
    // WooCommerce and PrestaShop write these from their own records.
    if let Some((_, stock)) = marked.filter(|(claim, _)| matches!(claim.source, "woocommerce-page" | "prestashop-page"))
    {
        return Finding { stock: Some(stock), overrules_markup: false };
    }
    let case = Case { evidence, price, marked: marked.map(|(_, stock)| stock) };
    let mut options: Vec<_> =
        marked.map(|(claim, stock)| (Some(stock), case.of_markup(claim, stock))).into_iter().collect();
    options.extend(evidence.notices.iter().map(|notice| (Some(notice.stock), case.of_notice(notice))));
    options.extend(case.of_button());
    options.push((None, Candidate::new(None, "unknown")));
    let (stocks, candidates): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let stock = stocks[scorer.decide(Question::Stock, candidates).winner].or(case.marked);
    let is_out = |stock| stock == Some(Stock::OutOfStock);
    Finding { stock, overrules_markup: case.marked.is_some() && is_out(stock) != is_out(case.marked) }
}

struct Case<'a, 'page> {
    evidence: &'a Evidence<'page>,
    price: &'a Price<'a>,
    marked: Option<Stock>,
}

impl Case<'_, '_> {
    fn can_buy(&self) -> bool {
        self.price.amount.is_some() && self.evidence.has_live_button()
    }

    fn of_markup(&self, claim: &Claim, stock: Stock) -> Candidate {
        let source = if stock == Stock::OutOfStock { "markup says sold out" } else { "markup says it can be had" };
        let mut candidate = Candidate::new(Some(stock.word().into()), source);
        candidate.against("only the page's data say so", !claim.is_published());
        candidate.favour("markup and a live buy button", stock != Stock::OutOfStock && self.can_buy());
        let is_shown_sold_out =
            self.evidence.notices.iter().any(|it| it.stock == Stock::OutOfStock && !it.is_offer_to_notify);
        candidate.against(
            "markup alone says sold out, and a live buy button",
            stock == Stock::OutOfStock && self.can_buy() && self.price.shown.is_some() && !is_shown_sold_out,
        );
        candidate
    }

    fn of_notice(&self, notice: &Notice) -> Candidate {
        let source = match notice.stock {
            Stock::OutOfStock if notice.is_offer_to_notify => "an offer to notify",
            Stock::OutOfStock => "a sold-out notice",
            Stock::InStock => "an in-stock notice",
            Stock::Backorder | Stock::Preorder => "an order notice",
        };
        let mut candidate = Candidate::new(Some(notice.stock.word().into()), source);
        let is_out = notice.stock == Stock::OutOfStock;
        let anchors = [self.price.shown.map(|shown| shown.figure.digits), self.evidence.cart.map(|cart| cart.offset)];
        let distance = anchors.into_iter().flatten().map(|anchor| anchor.abs_diff(notice.offset)).min();
        let is_opposed = |other: &Notice| (other.stock == Stock::OutOfStock) != is_out && !other.is_offer_to_notify;
        candidate.favour_by("near the heading", notice.place.nearness);
        candidate
            .favour_by("near the price or the buy button", distance.map_or(0.0, |distance| closeness(distance, 150)));
        candidate.favour("stock class", notice.is_marked);
        candidate.favour("after a stock label", notice.is_labelled);
        candidate.favour("stands alone", notice.is_short);
        candidate.against("one word", notice.is_one_word);
        candidate.favour("on a button", notice.is_in_button);
        candidate.against("a badge", notice.place.close.intersects(Marks::BADGE));
        candidate.against("sold out, and a live buy button", is_out && self.can_buy());
        candidate.favour("sold out, and no price", is_out && self.price.amount.is_none());
        candidate
            .against("sold out, and a notice says otherwise", is_out && self.evidence.notices.iter().any(is_opposed));
        candidate.against(
            "sold out, against markup and a live buy button",
            is_out && self.marked == Some(Stock::InStock) && self.can_buy(),
        );
        candidate.favour(MARKUP_AGREES, self.marked == Some(notice.stock));
        candidate
    }

    fn of_button(&self) -> Option<(Option<Stock>, Candidate)> {
        let cart = self.evidence.cart.filter(|cart| cart.is_enabled)?;
        let mut candidate = Candidate::new(Some(Stock::InStock.word().into()), "a live buy button");
        candidate.against("a buy button, and no price", self.price.amount.is_none());
        candidate.favour_by("a buy button near the heading", cart.nearness);
        candidate.favour(MARKUP_AGREES, self.marked == Some(Stock::InStock));
        Some((Some(Stock::InStock), candidate))
    }
}
