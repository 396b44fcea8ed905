//! The operator's settings for one shop, which outrank everything that the page says.

use std::cell::{Cell, RefCell};

use lol_html::{HtmlRewriter, Selector, Settings, element, text};

use super::view::notices;
use crate::money;
use crate::row::{self, Stock};
use crate::wit::catalog_types::{Product, ProductFlag, ShopSettings};
use crate::words::lexicon;
use crate::words::phrases::Meaning;

const MAX_MATCHES: usize = 10;
const MAX_TEXT_BYTES: usize = 4000;

/// For each selector that is set, the text that it selects, which is empty if it matches nothing.
pub struct Overrides {
    pub name: Option<String>,
    price: Option<String>,
    sku: Option<String>,
    availability: Option<String>,
    brand: Option<String>,
    gtin: Option<String>,
    /// The text of each match.
    pub category_path: Option<Vec<String>>,
    currency: Option<&'static str>,
}

impl Overrides {
    pub fn read(settings: &ShopSettings, source: &str) -> Result<Self, String> {
        let all_selected = |field: &str, selector: &Option<String>| {
            let texts = selector.as_ref().map(|selector| select(source, selector)).transpose();
            texts.map_err(|error| format!("{field}-selector: {error}"))
        };
        let selected = |field: &str, selector: &Option<String>| {
            Ok::<_, String>(all_selected(field, selector)?.map(|texts| texts.into_iter().next().unwrap_or_default()))
        };
        let (selectors, currency) = (&settings.selectors, settings.currency.as_deref());
        let currency = currency.map(|name| money::unit::code(name).ok_or(format!("currency: {name} is not known")));
        Ok(Overrides {
            name: selected("name", &selectors.name)?.filter(|name| !name.is_empty()),
            price: selected("price", &selectors.price)?,
            sku: selected("sku", &selectors.sku)?,
            availability: selected("availability", &selectors.availability)?,
            brand: selected("brand", &selectors.brand)?,
            gtin: selected("gtin", &selectors.gtin)?,
            category_path: all_selected("category", &selectors.category)?
                .map(|names| crate::categories::path(names, None)),
            currency: currency.transpose()?,
        })
    }

    pub fn finds_price(&self) -> bool {
        self.price.as_deref().and_then(money::amount).is_some()
    }

    pub fn apply(&self, rows: &mut Vec<Product>) {
        // One selected price, SKU or GTIN cannot be every variant's.
        if self.price.is_some() || self.sku.is_some() || self.gtin.is_some() {
            rows.truncate(1);
        }
        for product in rows {
            if let Some(name) = &self.name {
                (product.name, product.normal_name) = (name.clone(), Some(row::normal_name(name)));
            }
            if let Some(text) = &self.price {
                set_price(product, text);
            }
            if let Some(text) = &self.sku {
                product.sku = text.rsplit(':').next().and_then(row::clean);
                product.flags.retain(|flag| *flag != ProductFlag::SkuInferred);
            }
            if let Some(text) = &self.availability {
                product.availability = stock(text);
            }
            if let Some(text) = &self.brand {
                product.brand = text.rsplit(':').next().and_then(row::clean);
            }
            if let Some(text) = &self.gtin {
                product.gtin = text.rsplit(':').next().and_then(row::gtin);
            }
            if let Some(path) = &self.category_path {
                product.categories = path.clone();
            }
            if let Some(currency) = self.currency {
                // The page's doubt about the unit had halved it.
                if product.flags.contains(&ProductFlag::UnitUnverified) {
                    product.confidence = product.confidence.map(|confidence| (2.0 * confidence).min(1.0));
                }
                product.currency = Some(currency.into());
                product.flags.retain(|flag| *flag != ProductFlag::UnitUnverified);
            }
        }
    }
}

fn set_price(product: &mut Product, text: &str) {
    let figure = money::first_price(text).filter(|figure| !figure.value.is_zero());
    let price = figure.as_ref().map(|figure| money::plain(figure.value));
    if let Some(sign) = figure.and_then(|figure| figure.sign).filter(|sign| !sign.0.is_empty()) {
        product.currency = Some(sign.resolve(&[product.currency.as_deref().and_then(money::unit::code)]).into());
    }
    if price != product.price {
        product.regular_price = None;
    }
    (product.price, product.source, product.confidence) = (price, "selector".into(), Some(1.0));
}

fn stock(text: &str) -> Option<Stock> {
    Stock::from_markup(text).or_else(|| {
        lexicon::find(text).into_iter().find_map(|phrase| match phrase.meaning {
            Meaning::Cart => Some(Stock::InStock),
            meaning => notices::meant_by(meaning),
        })
    })
}

/// The `content` of each of the first few elements that match, else its text.
fn select(source: &str, selector: &str) -> Result<Vec<String>, String> {
    selector.parse::<Selector>().map_err(|error| error.to_string())?;
    let (found, takes_text) = (RefCell::new(Vec::<String>::new()), Cell::new(false));
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!(selector, |element| {
            let (content, has_room) = (element.get_attribute("content"), found.borrow().len() < MAX_MATCHES);
            takes_text.set(has_room && content.is_none());
            found.borrow_mut().extend(has_room.then(|| content.unwrap_or_default()));
            Ok(())
        }))
        .append_element_content_handler(text!(selector, |chunk| {
            if let Some(text) =
                found.borrow_mut().last_mut().filter(|text| takes_text.get() && text.len() < MAX_TEXT_BYTES)
            {
                text.push_str(chunk.as_str());
            }
            Ok(())
        }));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(source.as_bytes()).and_then(|()| rewriter.end()).map_err(|error| error.to_string())?;
    Ok(found.borrow().iter().map(|text| row::clean(text).unwrap_or_default()).collect())
}
