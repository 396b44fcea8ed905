//! A module that was built against WIT 1 is refused with the way out, and no other module does its work unnoticed.

use super::{FIRST, frozen};
use crate::support::Workspace;
use crate::support::sites::shop;

fn with_old_module() -> Workspace {
    let space = Workspace::new();
    space.write("old.wasm", std::fs::read(frozen(FIRST, "modules/product-extractor.wasm")).unwrap());
    space
}

#[test]
fn the_refusal_names_the_step_in_the_changelog() {
    const STEP: &str = "Rebuild your modules";
    let output = with_old_module().run("modules check old.wasm");
    assert!(output.code == 1 && output.out.contains("WIT 1.0.0") && output.out.contains(STEP), "{}", output.out);
    assert!(include_str!("../../CHANGELOG.md").contains(STEP));
}

#[test]
fn a_shop_whose_module_is_refused_is_not_asked_and_keeps_its_rows() {
    let (space, site) = (with_old_module(), shop(2, |_| None));
    space.catalog(&site);
    let (rows, requests) = (space.products(), site.count("/"));
    space.write("modules/catalog.wasm", std::fs::read(space.path("old.wasm")).unwrap());
    for settings in ["[catalog.shops.'shop.test']\nmodule = 'old.wasm'", "modules = 'modules'"] {
        space.write("mehman.toml", settings);
        let result = space.catalog(&site);
        assert_eq!(result["outcome"], "failed");
        assert!(result["reason"].as_str().unwrap().contains(".wasm is refused"), "{result}");
        assert_eq!((&space.products(), site.count("/")), (&rows, requests));
    }
}
