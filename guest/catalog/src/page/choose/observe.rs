//! What a product's page shows the shop's profile.

use rust_decimal::Decimal;

use super::evidence::Evidence;
use super::findings::Findings;
use super::priced::Price;
use super::spots::{amount_place, amount_value, is_frame_amount};
use super::stock;
use crate::money::unit;
use crate::page::profile::{NAME_SPOT, Observation, Sight, fingerprint};
use crate::page::view::shown::{Shown, Traits};
use crate::row::Stock;
use crate::wit::catalog_types::{Product, ProductFlag};

const MAX_AMOUNTS: usize = 6;
const MAX_BADGES: usize = 2;

/// `feed_price` is the amount that the shop's feed gives for this page.
pub fn page(evidence: &Evidence, findings: &Findings, row: &Product, feed_price: Option<&str>) -> Observation {
    let price = &findings.price.price;
    let mut sights = vec![name(evidence, row)];
    sights.extend(amounts(evidence, findings, feed_price.and_then(|amount| amount.parse().ok())));
    sights.extend(badges(evidence, findings));
    let shown_unit = price.shown.and_then(|shown| evidence.units.of_sign(shown.figure.sign?));
    Observation {
        sights,
        unit: shown_unit,
        markup_unit: shown_unit.and_then(|unit| markup_unit(price, unit)),
        lacks_unit: price.amount.is_some()
            && (price.currency.is_none()
                || price.shown.is_some() && price.flags.contains(&ProductFlag::UnitUnverified)),
        lacks_markup_unit: price.shown.is_none() && price.flags.contains(&ProductFlag::UnitUnverified),
    }
}

fn name(evidence: &Evidence, row: &Product) -> Sight {
    let is_marked_as_frame = evidence.marked_name().is_some_and(|name| evidence.profile.is_frame_name(name));
    let frame_name =
        evidence.profile.frame_value(NAME_SPOT).filter(|_| evidence.view.has_frame_name || is_marked_as_frame);
    // No shop gives all its products one name, so that needs no other reason for doubt.
    Sight {
        place: NAME_SPOT,
        value: frame_name.unwrap_or(fingerprint(&row.name)),
        is_doubted: true,
        is_used: true,
        ..Sight::default()
    }
}

fn amounts(evidence: &Evidence, findings: &Findings, feed_price: Option<Decimal>) -> Vec<Sight> {
    let price = &findings.price.price;
    let by_markup = price.shown.filter(|_| price.offer.is_some_and(|(claim, _)| claim.is_published()));
    let by_feed =
        feed_price.filter(|&amount| findings.price.odds.iter().any(|(shown, _)| shown.figure.value == amount));
    let witnessed = by_feed.or(by_markup.map(|shown| shown.figure.value));
    let framed =
        evidence.amounts.iter().filter(|shown| is_frame_amount(evidence, shown)).map(|shown| (shown, f32::MAX));
    let mut ranked: Vec<_> =
        findings.price.odds.iter().copied().filter(|(shown, _)| shown.place.is_own()).chain(framed).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut sights = Vec::<Sight>::new();
    for (shown, odds) in ranked.into_iter().take(MAX_AMOUNTS) {
        let is_chosen = price.shown.is_some_and(|chosen| chosen.figure.value == shown.figure.value);
        // A product may cost exactly the free-delivery sum in the site's header. The price from the feed or the
        // structured data then confirms only the likeliest place that shows that amount, and leaves the other places
        // unjudged.
        let is_coincidence = is_frame_amount(evidence, shown) || sights.iter().any(|it| it.is_confirmed == Some(true));
        let is_confirmed =
            witnessed.map(|amount| amount == shown.figure.value).filter(|is_equal| !(*is_equal && is_coincidence));
        // The reading rests on the likeliest place that shows its price, and not on another that shows the same amount.
        let is_first_chosen = is_chosen && sights.iter().all(|earlier| !earlier.is_used);
        let sight = Sight {
            place: amount_place(evidence, shown),
            value: amount_value(shown),
            is_confirmed,
            is_plausible_price: odds > 1.0,
            is_used: is_first_chosen || price.amount.is_none() && odds > 1.0,
            is_doubted: is_chosen && witnessed.is_none() && is_unlike_a_price(evidence, shown),
        };
        if sights.iter().all(|other| other.place != sight.place) {
            sights.push(sight);
        }
    }
    sights
}

/// Whether the chosen amount should be distrusted if it turns out to be the same on every page. A shop that really
/// sells everything at one price shows that price as a tag, beside a buy button.
fn is_unlike_a_price(evidence: &Evidence, shown: &Shown) -> bool {
    const WORDS_BESIDE_A_TAG: usize = 24;
    let line = evidence.view.text.line_around(&shown.figure.span);
    let is_among_words =
        !shown.is(Traits::LABELLED | Traits::UNDERCUTS) && line.len() > shown.figure.span.len() + WORDS_BESIDE_A_TAG;
    let is_not_for_sale = evidence.cart.is_none() && !evidence.looks_sold_out();
    is_among_words || is_not_for_sale || evidence.asks_to_call
}

fn badges(evidence: &Evidence, findings: &Findings) -> Vec<Sight> {
    let is_doubted =
        evidence.has_live_button() || stock::marked(evidence).is_some_and(|(_, stock)| stock == Stock::InStock);
    let is_used = findings.stock.stock.is_none_or(|stock| stock == Stock::OutOfStock);
    let badges =
        evidence.frame_notices.iter().chain(&evidence.notices).filter(|notice| notice.stock == Stock::OutOfStock);
    // A labelled value is the shop's own word, and a run of sold-out products repeats it.
    let mut places: Vec<_> =
        badges.filter(|it| !it.is_labelled).take(MAX_BADGES).map(|it| it.spot(evidence.view)).collect();
    places.dedup();
    places.into_iter().map(|place| Sight { place, is_doubted, is_used, ..Sight::default() }).collect()
}

/// The Iranian unit in which schema.org markup's number is the shown price, which is in `shown_unit`.
fn markup_unit(price: &Price, shown_unit: &str) -> Option<&'static str> {
    let (_, offer) = price.offer.filter(|(claim, _)| claim.is_schema())?;
    let rials: Decimal = price.amount?.checked_mul(unit::rials(shown_unit)?)?;
    let fits = |code: &&str| {
        offer.price.zip(unit::rials(code)).and_then(|(marked, unit)| marked.checked_mul(unit)) == Some(rials)
    };
    ["IRR", "IRT", "IRHR", "IRHT"].into_iter().find(fits)
}
