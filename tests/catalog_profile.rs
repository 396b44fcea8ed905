//! What a crawl learns of a shop from its pages, and the operator's own weights.

use serde_json::{Value, json};

use crate::support::sites::shop;
use crate::support::{Reply, Witness, Workspace, column, project_file, tally};

const PRODUCTS: usize = 14;

fn misleading_shop() -> Witness {
    shop_with_markup_on([5, 9])
}

/// Every page shows a club's price more boldly than its own, and only two pages have markup.
fn shop_with_markup_on(pages: [u32; 2]) -> Witness {
    shop(PRODUCTS, move |visit| {
        let number: u32 = visit.path.strip_prefix("/product/")?.parse().ok()?;
        let (price, club_price) = (500_000 + 1000 * number, 90_000 + 700 * number);
        let markup = json!({"@type": "Product", "name": format!("کتری مدل {number}"), "offers": {"price": price, "priceCurrency": "IRT"}});
        let markup = if pages.contains(&number) {
            format!("<script type=application/ld+json>{markup}</script>")
        } else {
            String::new()
        };
        let page = format!(
            "<title>کتری مدل {number}</title>{markup}<h1>کتری مدل {number}</h1><p class=price>قیمت: <b>{club_price} تومان</b></p>
             <div class=own><span>{price} تومان</span></div><button>افزودن به سبد</button>"
        );
        Some(Reply::html(page).with("ETag", "\"1\""))
    })
}

fn true_prices() -> Vec<String> {
    (0..PRODUCTS).map(|number| (500_000 + 1000 * number).to_string()).collect()
}

fn page_requests(site: &Witness) -> usize {
    site.visits().iter().filter(|visit| visit.path.starts_with("/product/")).count()
}

#[test]
fn the_place_that_markup_confirms_is_the_price_on_every_page_and_first_pages_are_read_again() {
    let (space, site) = (Workspace::new(), misleading_shop());
    assert_eq!(tally(&space.catalog(&site)), ("complete", PRODUCTS as u64));
    assert_eq!(column(&space.products(), "price"), true_prices());
    assert_eq!(space.json("export history").len(), PRODUCTS);
    // Of the pages before the second one with markup, those without it are read twice.
    assert_eq!(page_requests(&site), PRODUCTS + 8);

    // The next crawl starts with the profile.
    assert_eq!(space.catalog(&site)["changed"], 0);
    assert_eq!((column(&space.products(), "price"), page_requests(&site)), (true_prices(), 2 * PRODUCTS + 8));
    assert!(!space.sql("SELECT state FROM shops")[0].contains("کتری"));
}

#[test]
fn a_worker_in_short_batches_learns_the_same() {
    let (space, site) = (Workspace::new(), misleading_shop());
    space.write("mehman.toml", "[worker]\nbatch = 3");
    space.json(&format!("catalog {} --enqueue", site.target()));
    space.run(&format!("worker --until-empty --pause 0 {}", site.pin));
    assert_eq!(column(&space.products(), "price"), true_prices());
}

#[test]
fn a_trial_that_stops_early_still_corrects_its_first_pages() {
    let (space, site) = (Workspace::new(), shop_with_markup_on([1, 3]));
    space.json(&format!("catalog {} --pause 0 --max-products 7", site.target()));
    assert_eq!(column(&space.products(), "price"), true_prices()[..7]);
}

#[test]
fn the_operators_weights_replace_the_built_in_ones() {
    let space = Workspace::new();
    space.write("page.html", "<title>Green teapot</title><h1>Green teapot</h1><p class=price>24 €<p>SKU: K-12<p><button>Add to cart</button>");
    let sku = || space.json("extract product page.html").remove(0)["product"]["sku"].clone();
    assert_eq!(sku(), "K-12");
    let built_in = std::fs::read_to_string(project_file("guest/catalog/weights.tsv")).unwrap();
    space.write("own.tsv", built_in + "sku\tno SKU\t50\n");
    space.write("mehman.toml", "[catalog]\nweights = 'own.tsv'");
    assert_eq!(sku(), Value::Null);
}
