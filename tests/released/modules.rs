//! A module that was built against WIT 1.0.0 still does its part, whichever interface it exports.

use serde_json::json;

use super::sites::Sites;
use super::{FIRST, frozen};
use crate::support::{Workspace, column};

fn with_module(slot: &str, interface: &str) -> (Workspace, Sites) {
    let file = format!("modules/{interface}.wasm");
    let space = Workspace::new();
    let sites = Sites::serve(&space);
    space.write(&format!("modules/{slot}.wasm"), std::fs::read(frozen(FIRST, &file)).unwrap());
    (space, sites)
}

#[test]
fn a_released_page_extractor_reads_pages() {
    let (space, _sites) = with_module("audit", "page-extractor");
    let result = space.json("audit http://firm.test --modules modules").remove(0);
    assert_eq!(result["pages"][0]["title"], "sample title 200");
}

#[test]
fn a_released_judge_judges() {
    let (space, _sites) = with_module("audit", "site-judge");
    let result = space.json("audit http://firm.test --modules modules").remove(0);
    assert_eq!([&result["score"], &result["findings"][0]["id"]], [&json!(42), &json!("sample.complete.home")]);
}

#[test]
fn a_released_renderer_renders() {
    let (space, _sites) = with_module("audit", "report-renderer");
    space.json("audit http://firm.test http://later.test --lang kk --modules modules");
    assert_eq!(space.read("reports/firm.test.html"), "sample html report on firm.test in kk");
    assert_eq!(space.read("reports/index.html"), "sample index of 2");
}

#[test]
fn a_released_product_extractor_reads_products() {
    let (space, _sites) = with_module("catalog", "product-extractor");
    space.json("catalog http://private.test --modules modules");
    assert_eq!(column(&space.products(), "source"), ["sample-page"; 4]);
    assert_eq!(column(&space.products(), "availability"), ["preorder"; 4]);
}

#[test]
fn a_released_shop_extractor_reads_a_feed() {
    let (space, _sites) = with_module("catalog", "shop-extractor");
    assert_eq!(space.json("catalog http://private.test --modules modules")[0]["platform"], "sample");
    assert_eq!(column(&space.products(), "price_irr"), ["420"]);
}

#[test]
fn a_released_directory_extractor_names_shops() {
    let (space, _sites) = with_module("catalog", "directory-extractor");
    assert_eq!(
        space.json("discover http://directory.test --modules modules"),
        [json!({"site": "https://sample.test"})]
    );
}
