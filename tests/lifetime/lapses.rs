use serde_json::json;

use super::{Shop, live};
use crate::support::sites::{at, changing, links, page, shop, shop_answer, sitemap};
use crate::support::{Reply, Witness, Workspace, column, tally};

#[test]
fn goods_that_no_visit_has_seen_for_sixty_days_are_gone_until_they_return() {
    let lapses: [fn(&Shop); 3] = [
        |shop| shop.stock().stand_in = Some(|visit| (visit.path == "/").then(|| page("For sale", ""))),
        |shop| shop.stock().stand_in = Some(|_| Some(Reply::status(403))),
        |shop| shop.stock().goods.clear(),
    ];
    for lapse in lapses {
        let (space, shop) = (Workspace::new(), Shop::new("a.test"));
        let goods = shop.stock().goods.clone();
        space.catalog(&shop.site);
        lapse(&shop);
        for (day, products) in [(100, 3), (159, 3), (161, 0)] {
            space.move_clock(24 * day);
            assert_eq!(space.catalog(&shop.site)["products"], products, "day {day}");
        }
        shop.stock().goods = goods;
        shop.stock().stand_in = None;
        space.catalog(&shop.site);
        assert_eq!(live(&space, "id"), ["1", "2", "3"]);
    }
}

#[test]
fn a_page_that_fails_for_sixty_days_loses_its_product_and_a_trial_loses_none() {
    let site = changing(20, |visit, crawl| (visit.path == "/product/0" && crawl > 3).then(|| Reply::status(500)));
    let space = Workspace::new();
    for (day, options, products) in
        [(0, "", 20), (10, "--max-products 1", 20), (80, "--max-products 1", 20), (90, "", 20), (151, "", 19)]
    {
        space.move_clock(24 * day);
        assert_eq!(
            space.json(&format!("catalog {} --pause 0 {options}", site.target()))[0]["products"],
            products,
            "day {day}"
        );
    }
}

#[test]
fn c18_lapsed_shops_are_not_their_hoster_nor_each_other() {
    let (space, shops) = (Workspace::new(), ["a.test", "b.test"].map(Shop::new));
    let hoster = Witness::new("hoster.test", |visit| shop_answer(visit, 1));
    let crawl = |shop: &Shop| space.json(&format!("catalog {} {} --pause 0", shop.site.target(), hoster.pin)).remove(0);
    for shop in &shops {
        crawl(shop);
        shop.stock().redirect = Some(Reply::redirect(&hoster.origin));
        let result = crawl(shop);
        assert_eq!((tally(&result), &result["shop"]), (("empty", 0), &result["site"]));
        assert!(space.json(&format!("export products --live --shop {}", shop.site.origin)).is_empty());
    }
    let forgotten = space.json("forget a.test").remove(0);
    assert_eq!((&forgotten["domains"], &forgotten["kept"][0]), (&json!(["a.test"]), &json!(&hoster.origin[7..])));
    assert_eq!(space.products().len(), 4);

    shops[1].stock().redirect = None;
    space.write("mehman.toml", "[worker]\nrecrawl_days = 7");
    space.move_clock(8 * 24);
    space.run(&format!("worker {} {} --pause 0 --concurrency 2 --until-empty", shops[1].site.pin, hoster.pin));
    assert_eq!(live(&space, "shop").iter().filter(|shop| shop.starts_with("b.test")).count(), 3);
}

#[test]
fn c18_a_shop_that_has_moved_with_its_goods_is_forgotten_under_both_names() {
    let (space, [old, new]) = (Workspace::new(), ["old.test", "new.test"].map(Shop::new));
    space.catalog(&old.site);
    old.stock().redirect = Some(Reply::redirect(&new.site.origin));
    let result = space.json(&format!("catalog {} {} --pause 0", old.site.target(), new.site.pin)).remove(0);
    assert_eq!(
        (tally(&result), space.json(&format!("export products --live --shop {}", old.site.origin)).len()),
        (("complete", 3), 3)
    );
    // The old domain lapses later, which does not change whose shop the new one is.
    old.stock().stand_in = Some(|_| Some(Reply::status(403)));
    space.catalog(&old.site);
    assert_eq!(space.json("forget new.test")[0]["domains"], json!(["new.test", "old.test"]));
    assert!(space.products().is_empty());
}

#[test]
fn c18_a_rival_that_buys_the_domain_is_not_forgotten_with_it() {
    let (space, [rival, bought]) = (Workspace::new(), ["rival.test", "bought.test"].map(Shop::new));
    space.catalog(&rival.site);
    space.catalog(&bought.site);
    bought.stock().redirect = Some(Reply::redirect(&rival.site.origin));
    space.json(&format!("catalog {} {} --pause 0", bought.site.target(), rival.site.pin));
    assert_eq!(column(&space.json("export shops"), "outcome"), ["complete", "empty"]);
    assert!(space.run("forget bought.test").out.contains("links it with rival.test") && space.products().len() == 3);
}

#[test]
fn a_sitemap_with_a_closed_page_and_no_product_leaves_the_links_to_be_tried() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/robots.txt" => Some(Reply::text("User-agent: *\nDisallow: /private")),
        "/sitemap.xml" => Some(sitemap(visit, ["/private-offer".into()])),
        _ => at("/", Reply::html(links("/product/", 2)))(visit),
    });
    assert_eq!(column(&[Workspace::new().catalog(&site)], "products"), ["2"]);
}
