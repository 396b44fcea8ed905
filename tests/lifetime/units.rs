use serde_json::json;

use super::Shop;
use crate::support::{Workspace, column};

#[test]
fn a_feed_may_change_its_unit_at_any_time_and_no_price_changes() {
    let (toman_as_rials, rials, toman) = (("IRR", 1), ("IRR", 10), ("IRT", 1));
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    for unit in [toman_as_rials, toman_as_rials, rials, rials, toman_as_rials, toman, rials] {
        shop.stock().feed_unit = unit;
        let result = space.catalog(&shop.site);
        let flags = if unit == toman_as_rials { json!(["unit-corrected"]) } else { json!([]) };
        assert_eq!((&result["flags"], &result["changed"]), (&flags, &json!(0)), "{unit:?}");
        assert_eq!(column(&space.json("export history"), "price_irr"), ["1000000", "1000010", "1000020"], "{unit:?}");
    }
}

#[test]
fn a_product_that_is_renamed_as_its_feed_is_mended_stays_one_row() {
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    shop.stock().feed_unit = ("IRR", 1);
    space.catalog(&shop.site);
    shop.stock().feed_unit = ("IRR", 10);
    shop.stock().goods[0].name = "جاروبرقی بوش مدل BGL8PRO5 اصل";
    space.catalog(&shop.site);
    assert_eq!(column(&space.json("export history"), "price_irr"), ["1000000", "1000010", "1000020"]);
}

#[test]
fn a_tenfold_jump_is_flagged_until_the_operator_settles_the_unit() {
    let (space, shop) = (Workspace::new(), Shop::new("a.test"));
    space.catalog(&shop.site);
    shop.stock().goods.iter_mut().for_each(|good| good.toman *= 10);
    assert_eq!([(); 2].map(|()| space.catalog(&shop.site)["flags"].clone()), [(); 2].map(|()| json!(["off-by-ten"])));
    space.write("mehman.toml", "[catalog.shops.'a.test']\ncurrency = 'IRR'");
    assert_eq!(space.catalog(&shop.site)["flags"], json!([]));
    assert_eq!(column(&space.json("export history"), "price_irr"), ["1000000", "1000010", "1000020"]);
}
