//! What a home page tells of its shop.

use url::Url;

use super::{links, seal};
use crate::html::{Tag, Tree};
use crate::wit::catalog_types::ShopFacts;
use crate::wit::common::Document;
use crate::wit::shop_extractor::HomeReading;
use crate::words::platforms::PLATFORMS;
use crate::{feed, page, row};

const API_RELATION: &str = "https://api.w.org/";
/// Headers whose values name software. Others, such as a content security policy, name anything.
const TELLING_HEADERS: [&str; 5] = ["x-powered-by", "powered-by", "x-powered-cms", "set-cookie", "x-generator"];

pub fn read(home: &Document) -> Result<HomeReading, String> {
    let url = Url::parse(&home.url).map_err(|error| format!("the page's address is not valid: {error}"))?;
    let encoding = kit::decode::encoding(&home.body, &home.headers);
    let source = encoding.decode(&home.body).0;
    let tree = Tree::parse(&source);
    let platform = platform(home, &tree);
    let feeds = match platform {
        Some("woocommerce") => feed::woo::requests(&api_root(home, &tree, &url)),
        Some("shopify") => vec![feed::shopify::request(&url)],
        _ => Vec::new(),
    };
    let currency = row::currency_setting(home, "currency").or_else(|| page::shop_currency(&tree, &url));
    let shop = ShopFacts {
        platform: platform.map(String::from),
        title: tree.all(Tag::Title).next().and_then(|title| row::clean(&title.text())),
        trust_seal: seal::find(&source),
        currency: currency.map(String::from),
        extra: Vec::new(),
    };
    let follow = links::to_follow(&tree, &url, Some(encoding));
    Ok(HomeReading { shop, feeds, follow, extra: Vec::new() })
}

fn platform(home: &Document, tree: &Tree) -> Option<&'static str> {
    let mut labels = String::new();
    for (name, value) in &home.headers {
        let is_telling = TELLING_HEADERS.contains(&name.as_str()) || name == "link" && value.contains(API_RELATION);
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

/// With plain permalinks the root is `/index.php?rest_route=/`, and `/wp-json/` answers with a page.
fn api_root(home: &Document, tree: &Tree, url: &Url) -> String {
    let mut in_headers = kit::headers::links(&home.headers).filter(|link| link.has_relation(API_RELATION));
    let in_header = in_headers.find_map(|link| url.join(link.href).ok());
    let in_page = || {
        let link = tree.all(Tag::Link).find(|link| link.raw_attribute("rel") == Some(API_RELATION))?;
        url.join(&link.attribute("href")?).ok()
    };
    // A shop behind a proxy may name an origin that it does not answer on.
    let origin = url.origin().ascii_serialization();
    match in_header.or_else(in_page) {
        Some(root) => format!("{origin}{}", &root[url::Position::BeforePath..url::Position::AfterQuery]),
        None => format!("{origin}/wp-json/"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(body: &str) -> HomeReading {
        read(&crate::document("https://shop.test/", body, &[])).unwrap()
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
        assert!(
            reading.feeds[0].url.starts_with("https://shop.test/index.php?rest_route=/wc/store/v1/products&per_page")
        );
    }

    #[test]
    fn a_shopify_home_names_the_currency_that_its_feed_lacks() {
        let reading = home(r#"<script>Shopify.shop = "a"; Shopify.currency = {"active":"AED","rate":"1.0"};</script>"#);
        assert_eq!(reading.shop.currency.as_deref(), Some("AED"));
        assert_eq!(reading.feeds[0].url, "https://shop.test/products.json?limit=250&page=1");
    }
}
