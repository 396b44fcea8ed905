//! Offers as the records that `match --offers`, `match --pairs` and `extract title` read.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use model::matching::{WrittenOffer, comparable_price};

/// A field that may be written as text or as a number.
pub fn text(object: &Value, field: &str) -> Result<Option<String>> {
    match &object[field] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
        // A trailing `.0` is dropped, because data frames write 123 as 123.0 in a column with missing values.
        Value::Number(number) => Ok(Some(number.to_string().trim_end_matches(".0").into())),
        _ => bail!("`{field}` is neither text nor a number"),
    }
}

pub fn offer(object: &Value) -> Result<WrittenOffer> {
    let name = text(object, "name")?.context("an offer has no `name`")?;
    let amount = text(object, "price")?.as_deref().and_then(amount);
    let gtin = text(object, "gtin")?.or(text(object, "barcode")?);
    Ok(WrittenOffer {
        // Line breaks in the name become spaces, because the title reader takes each further line for a variant's
        // option.
        title: name.replace('\n', " ") + &options(&object["attributes"]),
        brand: text(object, "brand")?,
        category: text(object, "category")?,
        // A spreadsheet may group a barcode's digits as it does any number's.
        gtin: gtin.map(|gtin| gtin.trim_end_matches(".0").replace([',', '.', '٬'], "")),
        mpn: text(object, "mpn")?,
        price: comparable_price(amount, text(object, "currency")?.as_deref()),
    })
}

/// A price as a spreadsheet shows it. Any other is ignored, because a price is only supporting evidence.
fn amount(written: &str) -> Option<f64> {
    // A comma before the last two digits is a decimal one.
    let is_decimal_comma = written.rsplit_once(',').is_some_and(|(_, cents)| cents.chars().count() < 3);
    let written = if is_decimal_comma { &written.replace('.', "").replace(',', ".") } else { written };
    let written = if written.matches('.').count() > 1 { &written.replace('.', "") } else { written };
    model::text::with_ascii_digits(written).replace([',', '٬', ' ', '\u{a0}'], "").parse().ok()
}

/// A variant's options as lines of its title. `export products` writes them as an object, which a table holds as JSON.
fn options(attributes: &Value) -> String {
    let parsed = attributes.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let options = parsed.as_ref().unwrap_or(attributes).as_object().into_iter().flatten();
    options.filter_map(|(name, value)| Some(format!("\n{name} {}", value.as_str()?))).collect()
}
