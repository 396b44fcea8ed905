//! The records of `wit/catalog.wit`.

use model::title::{Place, QuantityRole, Role};
use model::{Availability, Product, ProductFlag, Terms};
use rust_decimal::Decimal;

use super::{Convert, enums};
use crate::wit::{catalog_types as wit, title_reader};

enums! {
    (Availability) <=> (wit::Availability) { InStock OutOfStock Backorder Preorder }
    (ProductFlag) <=> (wit::ProductFlag) {
        MarkupDisagrees StockMarkupDisagrees UnitUnverified PriceUncertain PriceRange SkuInferred VariantsUnread
    }
    (Role) <=> (title_reader::WordRole) { Plain Kind Accessory Brand Model Edition Opposite }
    (Place) <=> (title_reader::WordPlace) { Name Fits Bundle Aside Translation }
    (QuantityRole) <=> (title_reader::QuantityRole) { Plain Ram Disk Graphics Pack }
}

/// A product that the guard has returned. Nothing else turns a guest's product into the model's.
pub struct FromGuard(pub wit::Product);

impl Convert<Product> for FromGuard {
    fn convert(self) -> Product {
        let (product, text) = (self.0, masked::from_guard);
        let texts = |texts: Vec<String>| texts.into_iter().map(text).collect();
        let pairs = |pairs: model::Pairs| pairs.into_iter().map(|(name, value)| (text(name), text(value))).collect();
        let amount = |amount: Option<String>| amount?.parse().ok();
        Product {
            platform_id: product.id.map(text),
            parent_id: product.parent_id.map(text),
            sku: product.sku.map(text),
            name: text(product.name),
            normal_name: product.normal_name.map(text),
            terms: Terms {
                price: amount(product.price),
                regular_price: amount(product.regular_price),
                currency: product.currency.map(text),
                availability: product.availability.convert(),
            },
            categories: texts(product.categories),
            category_path: texts(product.category_path),
            brand: product.brand.map(text),
            gtin: product.gtin.map(text),
            mpn: product.mpn.map(text),
            attributes: pairs(product.attributes),
            specs: pairs(product.specs),
            url: product.url.map(text),
            source: text(product.source),
            confidence: product.confidence,
            flags: product.flags.convert(),
            extra: pairs(product.extra),
        }
    }
}

impl Convert<wit::Product> for Product {
    fn convert(self) -> wit::Product {
        let amount = |amount: Option<Decimal>| amount.map(|amount| amount.to_string());
        wit::Product {
            id: self.platform_id.convert(),
            parent_id: self.parent_id.convert(),
            sku: self.sku.convert(),
            name: self.name.into_inner(),
            normal_name: self.normal_name.convert(),
            price: amount(self.terms.price),
            regular_price: amount(self.terms.regular_price),
            currency: self.terms.currency.convert(),
            availability: self.terms.availability.convert(),
            categories: self.categories.convert(),
            category_path: self.category_path.convert(),
            brand: self.brand.convert(),
            gtin: self.gtin.convert(),
            mpn: self.mpn.convert(),
            attributes: self.attributes.convert(),
            specs: self.specs.convert(),
            url: self.url.convert(),
            source: self.source.into_inner(),
            confidence: self.confidence,
            flags: self.flags.convert(),
            extra: self.extra.convert(),
        }
    }
}
