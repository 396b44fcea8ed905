use serde_json::{Value, json};

use super::{GTINS, Good, NAMES, Shop, live};
use crate::support::sites::{at, changing};
use crate::support::woo::{WOOCOMMERCE, item, listing, query};
use crate::support::{Reply, Workspace, column};

/// The id, the name and the GTIN of each row.
fn identities(space: &Workspace) -> Vec<[Value; 3]> {
    space.products().iter().map(|row| ["id", "name", "gtin"].map(|field| row[field].clone())).collect()
}

#[test]
fn goods_keep_their_rows_when_their_ids_are_dealt_anew_or_replaced() {
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    space.catalog(&shop.site);
    let before = identities(&space);
    for ids in [[2, 3, 1], [101, 102, 103]] {
        shop.stock().goods.iter_mut().zip(ids).for_each(|(good, id)| good.id = id);
        assert_eq!(space.catalog(&shop.site)["outcome"], "complete");
        assert_eq!((identities(&space), space.json("export history").len()), (before.clone(), 3));
    }
}

#[test]
fn other_goods_under_an_old_id_inherit_nothing() {
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    space.catalog(&shop.site);
    shop.stock().goods[0] = Good { id: 1, name: "یخچال اسنوا مدل S8", toman: 150_000, gtin: GTINS[3] };
    for _ in 0..2 {
        space.catalog(&shop.site);
        let rows = space.products();
        let [old, new] =
            [NAMES[0], "یخچال اسنوا مدل S8"].map(|name| rows.iter().find(|row| row["name"] == name).unwrap());
        assert_eq!([&old["id"], &old["gone"], &new["gtin"]], [&json!("1"), &json!(true), &json!(GTINS[3])]);
        assert_eq!((rows.len(), space.json("export history").len()), (4, 4));
    }
}

#[test]
fn a_whole_product_keeps_its_id_and_its_withdrawn_variants_when_parents_change_ids() {
    let site = changing(0, |visit, crawl| {
        // Each is the parent's id, its name and its colours. The second crawl finds the ids shifted, and a newcomer.
        let parents: &[(usize, &str, &[&str])] = match crawl {
            ..=1 => &[(1, NAMES[0], &["آبی", "سبز"]), (2, NAMES[1], &["آبی"])],
            _ => &[(1, NAMES[2], &["آبی"]), (2, NAMES[0], &["آبی", "زرد"]), (3, NAMES[1], &["آبی"])],
        };
        let mut items = Vec::new();
        for &(id, name, colours) in parents {
            let mut parent = item(visit, id);
            (parent["name"], parent["type"]) = (json!(name), json!("variable"));
            for (number, colour) in colours.iter().enumerate().filter(|_| query(visit).contains_key("parent")) {
                let mut variant = parent.clone();
                (variant["id"], variant["parent"]) = (json!(100 * id + number), json!(id));
                variant["variation"] = json!(format!("رنگ: {colour}"));
                items.push(variant);
            }
            items.extend((!query(visit).contains_key("parent")).then_some(parent));
        }
        at("/", Reply::html(WOOCOMMERCE))(visit)
            .or_else(|| visit.path.contains("/products?").then(|| listing(items, visit)))
    });
    let space = Workspace::new();
    space.write("mehman.toml", "[catalog]\nfeed_pages = 'none'");
    space.catalog(&site);
    for _ in 0..2 {
        space.catalog(&site);
        let wholes = space.json("export whole-products");
        let id_of = |name| {
            wholes.iter().find(|whole| whole["name"] == name && whole["gone"] == false).unwrap()["id"].to_string()
        };
        assert_eq!((wholes.len(), id_of(NAMES[0]), id_of(NAMES[1])), (3, r#""1""#.into(), r#""2""#.into()));
        assert!(id_of(NAMES[2]).starts_with(r#""1-"#) && space.products().len() == 5);
    }
}

#[test]
fn an_answer_outlasts_a_reset_only_for_the_same_goods() {
    for (ids, kept_answers) in [([1, 2, 3], 3), ([2, 3, 1], 0)] {
        let (space, shops) = (Workspace::new(), ["a.test", "b.test"].map(Shop::new));
        space.write("mehman.toml", "[catalog]\nfeed_pages = 'none'");
        shops.iter().for_each(|shop| _ = space.catalog(&shop.site));
        space.run("match");
        space.run("export review");
        space.write("review.csv", space.read("review.csv").replace("\n\"\"", "\nyes"));
        space.run("match --answers review.csv");
        space.run(&format!("reset {}", shops[0].site.origin));
        shops[0].stock().goods.iter_mut().zip(ids).for_each(|(good, id)| good.id = id);
        space.catalog(&shops[0].site);
        assert_eq!(space.json("match")[0]["clusters"], 3);
        space.run("export benchmark --ratios 1,0,0");
        assert_eq!(space.read("benchmark/train.jsonl").matches(r#""label_source":"person""#).count(), kept_answers);

        space.run(&format!("reset {}", shops[0].site.origin));
        space.run("forget a.test");
        let naming_it = space.tables().into_iter().filter(|(_, rows)| rows.contains("a.test")).map(|(table, _)| table);
        assert_eq!((naming_it.collect::<Vec<_>>(), space.tables()["members"].as_str()), (vec!["sites".into()], ""));
    }
}

#[test]
fn a_code_that_a_page_corrects_is_taken_within_four_weeks() {
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    shop.stock().goods.extend((4..=12).map(|id| Good { id, name: "کتری", toman: 5000, gtin: GTINS[0] }));
    space.catalog(&shop.site);
    for index in 0..2 {
        shop.stock().goods[index].gtin = GTINS[3];
        space.move_clock(29 * 24 * (index as u32 + 1));
        space.catalog(&shop.site);
        assert_eq!(live(&space, "gtin").iter().filter(|gtin| *gtin == GTINS[3]).count(), index + 1);
    }
    let requests = shop.site.count("/product/");
    space.catalog(&shop.site);
    assert_eq!(shop.site.count("/product/"), requests + 5, "fresh pages are only sampled");
}

#[test]
fn variants_past_a_pages_limit_are_flagged_and_never_marked_gone() {
    let site = changing(1, |visit, crawl| {
        let variant =
            |size| json!({"sku": format!("S{size}"), "size": size, "offers": {"price": 9000, "priceCurrency": "IRT"}});
        let mut variants: Vec<_> = (0..2510).map(variant).collect();
        variants.rotate_left(10 * (crawl.max(1) - 1));
        let group = json!({"@type": "ProductGroup", "name": "Shoe", "productGroupID": "G", "hasVariant": variants});
        (visit.path == "/product/0")
            .then(|| Reply::html(format!("<h1>Shoe</h1><script type=application/ld+json>{group}</script>")))
    });
    let space = Workspace::new();
    assert_eq!([(); 2].map(|()| space.catalog(&site)["products"].clone()), [2500, 2510]);
    assert!(column(&space.products(), "flags").iter().all(|flags| flags.contains("variants-unread")));
}
