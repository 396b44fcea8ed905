//! The page's head: its titles, Open Graph, and the meta tags that shops write for Torob.

use crate::html::{Tag, Tree};
use crate::page::claim::{Claim, Offer};
use crate::row::{self, Stock};
use crate::scan;

const MAX_TAGS: usize = 300;

pub struct Head<'a> {
    tags: Vec<(&'a str, &'a str)>,
    pub title: Option<String>,
    pub canonical: Option<String>,
}

impl<'a> Head<'a> {
    pub fn read(tree: &'a Tree) -> Self {
        let tags = tree.all(Tag::Meta).filter_map(|meta| {
            let [property, name, content] = meta.raw_attributes(["property", "name", "content"]);
            Some((property.or(name)?, content?))
        });
        let canonical = tree
            .all(Tag::Link)
            .find(|link| scan::contains(link.source(), "canonical") && link.raw_attribute("rel") == Some("canonical"));
        Head {
            tags: tags.take(MAX_TAGS).collect(),
            title: tree.all(Tag::Title).next().and_then(|title| row::clean(&title.text())),
            canonical: canonical.and_then(|link| link.attribute("href")).map(String::from),
        }
    }

    /// The first of these tags that the page has.
    pub fn get(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| row::clean(self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1))
    }

    pub fn has(&self, name: &str) -> bool {
        self.tags.iter().any(|&(key, _)| key == name)
    }

    pub fn says_product(&self) -> bool {
        self.get(&["twitter:card"]).is_some_and(|card| card == "product")
            || self
                .get(&["og:type"])
                .is_some_and(|kind| kind.to_ascii_lowercase().contains("product") && !kind.contains("group"))
    }

    pub fn open_graph(&self) -> Claim {
        let currency = self.get(&["product:price:currency", "og:price:currency", "product:sale_price:currency"]);
        let priced = |names| Offer::priced(self.get(names).as_deref(), currency.as_deref());
        let (sale, usual) =
            (priced(&["product:sale_price:amount"]), priced(&["product:price:amount", "og:price:amount"]));
        let offer = match sale.price {
            Some(price) if !price.is_zero() => Offer { regular: usual.price, ..sale },
            _ => {
                Offer { regular: priced(&["product:original_price:amount", "og:price:standard_amount"]).price, ..usual }
            }
        };
        let stock = self.get(&["product:availability", "og:availability"]).and_then(|it| Stock::from_markup(&it));
        Claim {
            source: "open-graph",
            name: self.get(&["og:title"]),
            code: self.get(&["product:retailer_item_id", "product:sku", "product:retailer_part_no"]),
            gtin: self.get(&["product:ean", "product:gtin", "product:upc", "og:upc"]).and_then(|it| row::gtin(&it)),
            brand: self.get(&["product:brand", "og:brand"]),
            offers: vec![Offer { stock, ..offer }],
            ..Claim::default()
        }
    }

    /// These tags name no unit, but their numbers are written as Iranian ones are.
    pub fn torob(&self) -> Option<Claim> {
        let priced = |name| self.get(&[name]).map(|written| Offer::priced(Some(&written), Some("IRT")));
        let (price, regular) = (priced("product_price"), priced("product_old_price").and_then(|old| old.price));
        let (name, stock) =
            (self.get(&["product_name"]), self.get(&["availability"]).and_then(|it| Stock::from_markup(&it)));
        (price.is_some() || name.is_some() && stock.is_some()).then(|| Claim {
            source: "meta-tags",
            name,
            code: self.get(&["product_id"]),
            offers: vec![Offer { currency: None, regular, stock, ..price.unwrap_or_default() }],
            ..Claim::default()
        })
    }
}
