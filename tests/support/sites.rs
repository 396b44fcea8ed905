//! Sites that many tests start from. `interfere` may answer in a site's place.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use serde_json::json;

use super::{Reply, Visit, Witness};

pub const CHALLENGE: &str = "<title>One moment</title><script>window._cf_chl_opt = {};</script>";

pub fn page(title: &str, body: &str) -> Reply {
    Reply::html(format!(
        "<!doctype html><html lang=ru><meta charset=utf-8><title>{title}</title><body><h1>{title}</h1>{body}"
    ))
}

pub fn links(start: &str, count: usize) -> String {
    (0..count).map(|number| format!(r#"<a href="{start}{number}">Страница {number}</a> "#)).collect()
}

/// A home page that links to `/service/0` and on.
pub fn firm(services: usize, interfere: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static) -> Witness {
    Witness::new("firm.test", move |visit| {
        let text =
            "<p>Мы чиним стиральные машины на дому, приезжаем в день заказа и даём гарантию на год.</p>".repeat(5);
        interfere(visit).or_else(|| match visit.path.as_str() {
            "/" => Some(page("Ремонт техники", &(links("/service/", services) + &text))),
            path => path.starts_with("/service/").then(|| page(path, &text)),
        })
    })
}

pub fn product(number: &str, price: u32) -> Reply {
    let offer = json!({"@type": "Offer", "price": price.to_string(), "priceCurrency": "IRT", "availability": "https://schema.org/InStock"});
    let markup =
        json!({"@type": "Product", "name": format!("کالا {number}"), "sku": format!("P{number}"), "offers": offer});
    Reply::html(format!(
        r#"<title>کالا {number}</title><script type="application/ld+json">{markup}</script><h1>کالا {number}</h1>"#
    ))
}

pub fn sitemap(visit: &Visit, paths: impl IntoIterator<Item = String>) -> Reply {
    let urls: String = paths.into_iter().map(|path| format!("<url><loc>{}{path}</loc></url>", visit.origin)).collect();
    Reply::of("application/xml", format!("<urlset>{urls}</urlset>"))
}

pub fn product_paths(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|number| format!("/product/{number}"))
}

pub fn shop_answer(visit: &Visit, products: usize) -> Option<Reply> {
    match visit.path.as_str() {
        "/" => Some(Reply::html("<title>فروشگاه</title><h1>فروشگاه</h1>")),
        "/robots.txt" => Some(Reply::text(format!("Sitemap: {}/sitemap.xml", visit.origin))),
        "/sitemap.xml" => Some(sitemap(visit, product_paths(products))),
        path => path.strip_prefix("/product/").map(|number| product(number, 1000)),
    }
}

/// A shop with a sitemap of `/product/0` and on.
pub fn shop(products: usize, interfere: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static) -> Witness {
    Witness::new("shop.test", move |visit| interfere(visit).or_else(|| shop_answer(visit, products)))
}

/// Answers one path.
pub fn at(path: &'static str, reply: Reply) -> impl Fn(&Visit) -> Option<Reply> + Send + Sync {
    move |visit| (visit.path == path).then(|| reply.clone())
}

/// Answers one path, the first time only.
pub fn once_at(path: &'static str, reply: Reply) -> impl Fn(&Visit) -> Option<Reply> + Send + Sync {
    at_first(1, path, reply)
}

/// Answers one path, the first so many times.
pub fn at_first(times: usize, path: &'static str, reply: Reply) -> impl Fn(&Visit) -> Option<Reply> + Send + Sync {
    let asked = AtomicUsize::new(0);
    move |visit| (visit.path == path && asked.fetch_add(1, Ordering::SeqCst) < times).then(|| reply.clone())
}

/// Gives `reply` to every request from the first one for `path` on.
pub fn from_then_on(path: &'static str, reply: Reply) -> impl Fn(&Visit) -> Option<Reply> + Send + Sync {
    let has_begun = AtomicBool::new(false);
    move |visit| {
        has_begun.fetch_or(visit.path == path, Ordering::SeqCst);
        has_begun.load(Ordering::SeqCst).then(|| reply.clone())
    }
}

/// A shop that also knows which crawl this is, counting from 1.
pub fn changing(products: usize, answer: impl Fn(&Visit, usize) -> Option<Reply> + Send + Sync + 'static) -> Witness {
    let crawls = AtomicUsize::new(0);
    shop(products, move |visit| {
        crawls.fetch_add((visit.path == "/").into(), Ordering::SeqCst);
        answer(visit, crawls.load(Ordering::SeqCst))
    })
}
