//! What the simulated shops answer.

use serde_json::{Value, json};

use super::shop::{Good, Platform, Shop, State, Unit};
use crate::support::sites::{shop_answer, sitemap};
use crate::support::woo::{WOOCOMMERCE, listing, query};
use crate::support::{Reply, Visit};

pub const HOSTER: &str = "hoster.test";

pub fn answer(shops: &[Shop], visit: &Visit) -> Option<Reply> {
    let Some(shop) = shops.iter().find(|shop| shop.name == visit.headers["host"]) else { return shop_answer(visit, 2) };
    let path = visit.path.split('?').next()?;
    match (shop.state, shop.platform, path) {
        (State::Forbidden, ..) => Some(Reply::status(403)),
        (State::AtTheHoster, ..) => Some(Reply::redirect(&format!("http://{HOSTER}/"))),
        (State::Parked, _, "/") => Some(Reply::html("<title>For sale</title><h1>Buy this domain</h1>")),
        (State::Parked, ..) => None,
        (_, _, "/") => Some(home_page(shop)),
        (_, _, "/sitemap.xml") => Some(sitemap(visit, shop.listed().map(|good| path_of(shop, good)))),
        (_, Platform::WooCommerce, "/wp-json/wc/store/v1/products") => {
            let mut goods: Vec<_> = shop.listed().collect();
            goods.sort_by_key(|good| good.id);
            Some(listing(goods.into_iter().map(|good| woo_item(shop, good, visit)).collect(), visit))
        }
        (_, Platform::Shopify, "/products.json") => {
            let goods = shop.listed().filter(|_| query(visit)["page"] == "1");
            Some(Reply::json(json!({"products": goods.map(|good| shopify_item(shop, good)).collect::<Vec<_>>()})))
        }
        _ => shop.listed().find(|good| path_of(shop, good) == path).map(|good| product_page(shop, good)),
    }
}

fn home_page(shop: &Shop) -> Reply {
    Reply::html(match shop.platform {
        Platform::WooCommerce => WOOCOMMERCE.into(),
        Platform::Shopify => {
            format!(r#"<script>Shopify.shop = "a"; Shopify.currency = {{"active":"{}"}};</script>"#, feed_unit(shop))
        }
        Platform::Plain => "<title>فروشگاه</title><h1>فروشگاه</h1>".into(),
    })
}

fn slug_of(shop: &Shop, good: &Good) -> String {
    if shop.has_numbered_pages { format!("p{}", good.id) } else { format!("tk-{}", good.model) }
}

fn path_of(shop: &Shop, good: &Good) -> String {
    format!("/{}/{}", if shop.platform == Platform::Shopify { "products" } else { "product" }, slug_of(shop, good))
}

fn amount_of(shop: &Shop, good: &Good) -> String {
    (good.toman * if shop.unit == Unit::Rials { 10 } else { 1 }).to_string()
}

fn feed_unit(shop: &Shop) -> &'static str {
    if shop.unit == Unit::Toman { "IRT" } else { "IRR" }
}

fn sku_of(shop: &Shop, good: &Good) -> Option<String> {
    shop.has_skus.then(|| format!("S-{}-X", good.model))
}

fn woo_item(shop: &Shop, good: &Good, visit: &Visit) -> Value {
    json!({
        "id": good.id, "name": good.name, "type": "simple", "parent": 0, "sku": sku_of(shop, good),
        "permalink": format!("{}{}", visit.origin, path_of(shop, good)), "is_purchasable": true, "is_in_stock": good.is_in_stock,
        "prices": {"price": amount_of(shop, good), "currency_code": feed_unit(shop), "currency_minor_unit": 0},
    })
}

fn shopify_item(shop: &Shop, good: &Good) -> Value {
    let variant = json!({
        "id": 9000 + good.id, "title": "Default Title", "sku": sku_of(shop, good), "price": amount_of(shop, good),
        "available": good.is_in_stock,
    });
    json!({"id": good.id, "title": good.name, "handle": slug_of(shop, good), "variants": [variant]})
}

fn product_page(shop: &Shop, good: &Good) -> Reply {
    let (code, word) = if shop.unit == Unit::Rials { ("IRR", "ریال") } else { ("IRT", "تومان") };
    let (stock, notice) = if good.is_in_stock {
        ("InStock", "<button>افزودن به سبد خرید</button>")
    } else {
        ("OutOfStock", "<p>ناموجود</p>")
    };
    let (name, amount) = (&good.name, amount_of(shop, good));
    let markup = json!({
        "@type": "Product", "name": name, "sku": sku_of(shop, good), "gtin13": shop.has_gtins.then(|| good.gtin(good.gtin_version)),
        "offers": {"@type": "Offer", "price": amount, "priceCurrency": code, "availability": stock},
    });
    Reply::html(format!(
        r#"<html lang=fa><title>{name}</title><script type="application/ld+json">{markup}</script>
        <h1>{name}</h1><p class=price>{amount} {word}</p>{notice}"#
    ))
}
