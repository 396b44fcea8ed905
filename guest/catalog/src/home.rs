//! What a home page tells of its shop.

use url::Url;

use crate::html::{Tag, Tree};
use crate::shop::{links, seal};
use crate::wit::catalog_types::{ShopFacts, ShopSettings};
use crate::wit::common::Document;
use crate::wit::shop_extractor::HomeReading;
use crate::words::platforms::{PLATFORMS, WORDPRESS_API_RELATION};
use crate::{feed, page, row};

/// Headers whose values name software. Others, such as a content security policy, name anything.
const TELLING_HEADERS: [&str; 5] = ["x-powered-by", "powered-by", "x-powered-cms", "set-cookie", "x-generator"];

pub fn read(home: &Document, settings: &ShopSettings) -> Result<HomeReading, String> {
    let url = Url::parse(&home.url).map_err(|error| format!("the page's address is not valid: {error}"))?;
    let encoding = kit::decode::encoding(&home.body, &home.headers);
    let source = encoding.decode(&home.body).0;
    let tree = Tree::parse(&source);
    let platform = platform(home, &tree);
    let feeds = platform.map(|platform| feed::first_requests(platform, home, &tree, &url)).unwrap_or_default();
    let currency = row::currency_code(&settings.currency).or_else(|| page::shop_currency(&tree, &url));
    let shop = ShopFacts {
        platform: platform.map(String::from),
        title: tree.all(Tag::Title).next().and_then(|title| row::clean(&title.text())),
        trust_seal: seal::find(&source),
        currency: currency.map(String::from),
    };
    let follow = links::to_follow(&tree, &url, encoding);
    Ok(HomeReading { shop, feeds, follow })
}

fn platform(home: &Document, tree: &Tree) -> Option<&'static str> {
    let mut labels = String::new();
    for (name, value) in &home.headers {
        let is_telling =
            TELLING_HEADERS.contains(&name.as_str()) || name == "link" && value.contains(WORDPRESS_API_RELATION);
        labels.extend([name.as_str(), " ", if is_telling { value } else { "" }, "\n"]);
    }
    for meta in tree.all(Tag::Meta) {
        let name = meta.raw_attribute("name").unwrap_or_default();
        let is_telling = name.eq_ignore_ascii_case("generator") || name == "designer";
        labels.extend([name, " ", meta.raw_attribute("content").filter(|_| is_telling).unwrap_or_default(), "\n"]);
    }
    labels.make_ascii_lowercase();
    let has_trace = |trace: &&str| memchr::memmem::find(tree.source.as_bytes(), trace.as_bytes()).is_some();
    let labelled = PLATFORMS.iter().find(|platform| kit::text::contains_any(&labels, platform.labels));
    let traced = || PLATFORMS.iter().find(|platform| platform.traces.iter().any(has_trace));
    // WordPress says nothing of the shop that it may hold.
    let labelled_shop = labelled.filter(|platform| platform.name != "wordpress");
    labelled_shop.or_else(traced).or(labelled).map(|platform| platform.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(body: &str) -> HomeReading {
        read(&crate::document("https://shop.test/", body), &ShopSettings::default()).unwrap()
    }

    #[test]
    fn a_page_with_no_sign_of_a_platform_gets_no_feed() {
        let reading =
            home("<title> Tea &amp; Co </title><p>We left Shopify.<a href=/a#top>a</a><a href=tel:1414>b</a>");
        assert_eq!((reading.shop.platform, reading.shop.title.as_deref()), (None, Some("Tea & Co")));
        assert_eq!((reading.feeds.len(), reading.follow), (0, vec!["https://shop.test/a".to_owned()]));
        assert!(home("<meta name=generator content='WordPress 6'>").feeds.is_empty());
    }

    #[test]
    fn plain_permalinks_keep_the_route_in_the_query() {
        let link = "<link rel='https://api.w.org/' href='http://shop.test/index.php?rest_route=/'>";
        let reading = home(&format!("<meta name=generator content='WordPress 6'>{link}<body class=woocommerce-no-js>"));
        assert!(reading.feeds[0].starts_with("https://shop.test/index.php?rest_route=/wc/store/v1/products&per_page"));
    }

    #[test]
    fn a_shopify_home_names_the_currency_that_its_feed_lacks() {
        let reading = home(r#"<script>Shopify.shop = "a"; Shopify.currency = {"active":"AED","rate":"1.0"};</script>"#);
        assert_eq!(reading.shop.currency.as_deref(), Some("AED"));
        assert_eq!(reading.feeds[0], "https://shop.test/products.json?limit=250&page=1");
    }
}
