//! The sites that the frozen stores were made from. One server answers for all, and knows what day it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;

use crate::support::sites::{CHALLENGE, links, page, product, product_paths, shop_answer, sitemap};
use crate::support::woo::{WOOCOMMERCE, items, listing, query};
use crate::support::{Reply, Visit, Witness, Workspace};

/// On the first two days these ask for a long wait in mid-crawl.
pub const UNFINISHED: &str = "http://half-sitemap.test http://half-feed.test http://half-links.test";
const NAMES: [&str; 16] = [
    "pages", "feed", "half-sitemap", "half-feed", "half-links", "old", "walled", "private", "firm", "later",
    "directory", "east", "west", "south", "leaky", "leaky-firm",
];
/// What `east`, `west` and `south` sell.
pub const GOODS: [&str; 3] = ["جاروبرقی بوش مدل BGL8PRO5", "اتو بخار فیلیپس مدل GC4909", "چای ساز تفال مدل BJ201"];
/// Phones that the release stored in clear: after part of a code's label, with an invisible character, and bare.
pub const LEAKED_PHONES: [&str; 4] = ["021-88776655", "87015551234", "0912\u{fe0f}3456789", "982188776655"];

pub struct Sites {
    pub server: Witness,
    day: Arc<AtomicU32>,
}

impl Sites {
    /// Also pins the names in the workspace's settings.
    pub fn serve(space: &Workspace) -> Self {
        let day = Arc::new(AtomicU32::new(1));
        let today = day.clone();
        let server = Witness::new("", move |visit| answer(visit, today.load(Ordering::SeqCst)));
        let pins = NAMES.map(|name| format!("{name}.test=127.0.0.1:{}", server.port));
        space.write("mehman.toml", format!("pause = 0\nconcurrency = 4\nresolve = {pins:?}"));
        Self { server, day }
    }

    pub fn set_day(&self, day: u32) {
        self.day.store(day, Ordering::SeqCst);
    }

    pub fn paths_of(&self, name: &str) -> Vec<String> {
        let visits = self.server.visits().into_iter();
        visits.filter(|visit| visit.headers["host"] == name).map(|visit| visit.path).collect()
    }
}

fn answer(visit: &Visit, day: u32) -> Option<Reply> {
    let wait = Reply::status(429).with("Retry-After", 3600);
    let is_feed = visit.path.starts_with("/wp-json/");
    match (visit.headers["host"].strip_suffix(".test")?, visit.path.as_str()) {
        ("pages", "/product/0") => Some(barcoded(if day == 1 { 1000 } else { 1500 })),
        ("pages", _) => shop_answer(visit, if day == 1 { 51 } else { 50 }),
        ("feed" | "half-feed", "/") => Some(Reply::html(WOOCOMMERCE)),
        ("feed" | "half-feed", "/robots.txt") => None,
        ("feed", _) if is_feed => Some(feed_with_variants(visit)),
        ("half-feed", _) if is_feed => Some(match query(visit)["page"].as_str() {
            "1" => Reply::json(items(visit, 2).into()).with("X-WP-Total", 4).with("X-WP-TotalPages", 2),
            _ if day < 3 => wait,
            _ => Reply::json(items(visit, 4).split_off(2).into()).with("X-WP-Total", 4).with("X-WP-TotalPages", 2),
        }),
        ("half-sitemap", "/product/0") => Some(barcoded(900)),
        ("half-sitemap", "/product/2") | ("half-links", "/category/1") if day < 3 => Some(wait),
        ("half-sitemap" | "private", _) => shop_answer(visit, 4),
        ("half-links", "/") => Some(Reply::html(links("/category/", 2))),
        ("half-links", "/category/0") => Some(Reply::html(links("/product/", 2))),
        ("half-links", "/category/1") => Some(Reply::html(links("/product/", 4))),
        ("half-links", path) => Some(product(path.strip_prefix("/product/")?, 700)),
        ("old", "/") => Some(Reply::redirect("http://pages.test/")),
        ("walled", "/") => Some(Reply::html(CHALLENGE)),
        ("firm" | "later", _) => firm(visit, day),
        ("east" | "west" | "south", "/") => Some(Reply::html(WOOCOMMERCE)),
        ("east" | "west" | "south", _) if is_feed => Some(feed_of_goods(visit)),
        ("leaky" | "leaky-firm", _) => leaky(visit),
        ("directory", "/sitemap.xml") => Some(sitemap(visit, ["/Shop/1/".into()])),
        ("directory", "/Shop/1/") => Some(Reply::html(r#"<a id="HlkWebsite1" href="http://pages.test">سایت</a>"#)),
        _ => None,
    }
}

fn barcoded(price: u32) -> Reply {
    let offer = json!({"@type": "Offer", "price": price, "priceCurrency": "IRT", "availability": "InStock"});
    let markup = json!({
        "@type": "Product", "name": "کتری", "sku": "K-1", "gtin13": "2001234567893", "brand": "بهار", "category": "خانه",
        "offers": offer,
    });
    Reply::html(format!(r#"<script type="application/ld+json">{markup}</script><h1>کتری</h1>"#))
}

fn feed_with_variants(visit: &Visit) -> Reply {
    let mut products = items(visit, 4);
    let mut variants = products.split_off(2);
    if query(visit).contains_key("parent") {
        for (variant, colour) in variants.iter_mut().zip(["رنگ: آبی", "رنگ: سبز"]) {
            (variant["parent"], variant["variation"]) = (json!(1), json!(colour));
        }
        return Reply::json(variants.into());
    }
    products[0]["variations"] = json!([{"id": 3, "attributes": []}, {"id": 4, "attributes": []}]);
    Reply::json(products.into()).with("X-WP-Total", 2)
}

fn feed_of_goods(visit: &Visit) -> Reply {
    let mut products = items(visit, GOODS.len());
    products.iter_mut().zip(GOODS).for_each(|(product, name)| product["name"] = name.into());
    // The kettle's barcode is from the range for use within a shop, and so makes no pair.
    products[2]["attributes"] = json!([{"name": "GTIN", "terms": [{"name": "6260123450012"}]}]);
    products[2]["brands"] = json!([{"name": "تفال"}]);
    listing(products, visit)
}

fn leaky(visit: &Visit) -> Option<Reply> {
    let [iranian, kazakh, with_invisible, _] = LEAKED_PHONES;
    let hidden = r#"<div hidden><span>0912</span> <b>345</b> <b>6789</b></div>
        <script type="application/ld+json">{"@type":"Store","faxNumber":982188776655}</script>"#;
    let mut reply = match visit.path.as_str() {
        "/" => {
            let text = format!("<p>Звоните по наличию товара: {kazakh}</p><a href=/about>{with_invisible}</a>");
            return Some(page(&format!("پشتیبانی فنی: {iranian}"), &text.repeat(10)));
        }
        "/product/0" => product(&format!("برای سفارش محصول {iranian}"), 1000),
        _ => shop_answer(visit, 50)?,
    };
    if visit.path.starts_with("/product/") {
        reply.body = String::from_utf8(reply.body).unwrap().replace("Pبرای سفارش محصول 021-88776655", "P0").into();
        reply.body.extend(hidden.bytes());
    }
    Some(reply)
}

fn firm(visit: &Visit, day: u32) -> Option<Reply> {
    let text = "<p>Мы чиним стиральные машины на дому, приезжаем в день заказа и даём гарантию на год.</p>".repeat(5);
    let call = if day == 1 { "" } else { r#"<a href="tel:+77710009998">Позвонить</a>"# };
    let form = "<form method=post action=/send><input type=tel></form>";
    match visit.path.as_str() {
        "/" => Some(page("Ремонт техники", &[&links("/service/", 3), call, form, &text].concat())),
        "/robots.txt" => Some(Reply::text("User-agent: *\nDisallow: /admin")),
        "/sitemap.xml" => Some(sitemap(visit, product_paths(1))),
        "/service/0" => Some(page("Стиральные машины", &text)),
        "/service/1" => Some(Reply::redirect("/service/0")),
        _ => None,
    }
}
