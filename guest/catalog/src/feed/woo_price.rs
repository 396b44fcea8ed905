//! The price of an item of the Store API. Plugins change what a buyer sees, and leave the API's numbers alone.

use rust_decimal::Decimal;
use serde_json::Value;

use super::answer::text;
use crate::html::Tree;
use crate::money::{self, unit};
use crate::words::lexicon;
use crate::words::phrases::Meaning;

pub struct Price {
    pub amount: Option<Decimal>,
    pub regular: Option<Decimal>,
    pub currency: Option<String>,
}

/// None if the item's prices are malformed.
pub fn read(item: &Value) -> Option<Price> {
    let prices = item.get("prices").filter(|prices| prices.is_object())?;
    let shown = item["price_html"].as_str().map(|html| Tree::parse(html).root().text()).unwrap_or_default();
    // No price and free both read "0"; only what is free can be bought.
    let can_be_bought = item["is_purchasable"] == true && item["is_in_stock"] != false;
    let amount = amount(prices, "price")?.filter(|amount| if amount.is_zero() { can_be_bought } else { true });
    let amount = amount.filter(|&amount| !is_hidden(amount, &shown));
    let regular =
        self::amount(prices, "regular_price").flatten().filter(|&regular| amount.is_some_and(|it| regular >= it));
    let written = text(&prices["currency_code"]);
    let code = written.as_deref().and_then(unit::code).map(|code| shown_unit(prices, code, amount, &shown));
    Some(Price { amount, regular, currency: code.map(String::from).or(written) })
}

/// None if the field is malformed, and `Some(None)` if it is blank.
fn amount(prices: &Value, field: &str) -> Option<Option<Decimal>> {
    let Some(written) = text(&prices[field]) else { return Some(None) };
    let decimals = text(&prices["currency_minor_unit"])?.parse().ok()?;
    let minor = written.parse::<Decimal>().ok().filter(Decimal::is_sign_positive)?;
    minor.checked_mul(Decimal::try_new(1, decimals).ok()?).map(Some)
}

/// Whether words stand in the price's place. A phone number may follow "call us".
fn is_hidden(amount: Decimal, shown: &str) -> bool {
    let asks_to_call = lexicon::find(shown).iter().any(|phrase| phrase.meaning == Meaning::CallForPrice);
    let shows_amount = money::figures(shown, 0).any(|figure| figure.sign.is_some() || figure.value == amount);
    let has_only_words = !shown.is_empty() && !amount.is_zero() && money::figures(shown, 0).next().is_none();
    has_only_words || asks_to_call && !shows_amount
}

/// Iranian shops keep the code `IRR` for their bank, and change only the sign.
fn shown_unit(prices: &Value, code: &'static str, amount: Option<Decimal>, shown: &str) -> &'static str {
    let Some(coded) = unit::rials(code) else { return code };
    let is_iranian = |code: &&str| unit::rials(code).is_some();
    for figure in money::figures(shown, 0) {
        let Some(seen) = figure.sign.map(|sign| sign.resolve(&[])).filter(is_iranian) else { continue };
        let in_rials = unit::rials(seen).and_then(|rials| figure.value.checked_mul(rials));
        if Some(figure.value) == amount {
            return seen;
        } else if in_rials == amount.and_then(|amount| amount.checked_mul(coded)) {
            // A plugin converts the number too, so the code is right.
            return code;
        }
    }
    text(&prices["currency_symbol"]).as_deref().and_then(unit::code).filter(is_iranian).unwrap_or(code)
}
