//! What a catalog module is told about a shop.

use config::Catalog;
use model::Site;

use crate::wit::catalog_types::Selectors;
use crate::{ProductRequest, Settings};

impl Settings {
    /// The operator's settings for all shops, with those for `site` if it has any.
    pub fn of(config: &Catalog, site: Option<&Site>) -> Self {
        let no_settings = config::ShopSettings::default();
        let shop = site.and_then(|site| config.shop(site)).unwrap_or(&no_settings);
        Self {
            currency: shop.currency.clone().map(|currency| currency.0),
            home_currency: None,
            selectors: Selectors::of(shop),
            keeps_specs: config.specs,
            weights: config.weights.as_ref().map(|weights| weights.0.clone()),
        }
    }

    pub fn without_selectors(self) -> Self {
        Self { selectors: Selectors::of(&config::ShopSettings::default()), ..self }
    }
}

impl Selectors {
    fn of(shop: &config::ShopSettings) -> Self {
        Self {
            name: shop.name_selector.clone(),
            price: shop.price_selector.clone(),
            sku: shop.sku_selector.clone(),
            availability: shop.availability_selector.clone(),
            brand: shop.brand_selector.clone(),
            gtin: shop.gtin_selector.clone(),
            category: shop.category_selector.clone(),
        }
    }
}

impl ProductRequest {
    /// Asks for a page's products, and nothing else.
    pub fn new(settings: Settings) -> Self {
        Self { settings, wants_links: false, wants_explanation: false, feed_price: None, profile: None }
    }
}
