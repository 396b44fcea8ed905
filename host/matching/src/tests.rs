//! The pure steps, from titles as sellers write them, with the real reader and the built-in model.

use std::sync::{Arc, LazyLock};

use model::matching::WrittenOffer;
use model::review::LabelSource;
use sandbox::Sandbox;

use crate::catalog::counts::Tally;
use crate::catalog::{Catalog, Intake};
use crate::clustering::{Answer, Clustering};
use crate::fitted::BUILT_IN;
use crate::pair::{Basis, Conflict, THRESHOLD};
use crate::stored::explanation::{Cause, verdict};
use crate::titles::TitleFacts;

static SANDBOX: LazyLock<Arc<Sandbox>> = LazyLock::new(|| Sandbox::new(&Default::default()).unwrap());

const PHONE: &str = "گوشی موبایل سامسونگ مدل Galaxy A55";
const GTINS: [&str; 2] = ["6260123450012", "6260123450029"];

fn offer(title: impl Into<String>) -> WrittenOffer {
    WrittenOffer { title: title.into(), ..WrittenOffer::default() }
}

fn with_gtin(title: &str, gtin: &str) -> WrittenOffer {
    WrittenOffer { gtin: Some(gtin.into()), ..offer(title) }
}

fn with_brand(title: &str, brand: &str) -> WrittenOffer {
    WrittenOffer { brand: Some(brand.into()), ..offer(title) }
}

/// A catalog of offers, each after its shop's number.
pub fn catalog(offers: impl IntoIterator<Item = (usize, WrittenOffer)>) -> Catalog {
    let ((shops, offers), mut intake): ((Vec<_>, Vec<_>), _) = (offers.into_iter().unzip(), Intake::default());
    for ((shop, offer), reading) in shops.iter().zip(&offers).zip(SANDBOX.read_titles(&offers).unwrap()) {
        intake.add(&shop.to_string(), offer, &reading);
    }
    Catalog::study(intake, BUILT_IN.clone())
}

fn one_shop_each(titles: impl IntoIterator<Item = impl Into<String>>) -> Catalog {
    catalog(titles.into_iter().map(offer).enumerate())
}

fn clusters(catalog: &Catalog) -> Vec<Vec<u32>> {
    Clustering::new(catalog, &[], THRESHOLD).clusters()
}

fn facts(shop: usize, catalog: &mut Catalog, offer: WrittenOffer) -> TitleFacts {
    let reading = SANDBOX.read_titles(std::slice::from_ref(&offer)).unwrap().remove(0);
    catalog.title_facts(&shop.to_string(), &offer.title, reading)
}

#[test]
fn sellers_titles_for_one_product_match_in_either_order() {
    for pair in [
        ["همزن برقی فیلیپس مدل HR3740", "خرید همزن Philips HR-3740 سفید با گارانتی"],
        ["ماشین ظرفشویی دوو مدل DW-160W", "ظرفشویی ۱۴ نفره دوو DW160 نقره ای"],
        ["شامپو سر صحت مدل حنا حجم 1000 میلی لیتر", "شامپو سر حنا صحت یک لیتری"],
        ["گوشی شیائومی مدل Redmi 13C ظرفیت 256 گیگابایت رم 8", "گوشی ردمی 13C شیائومی 256/8"],
        ["سال‌های ابری", "سالهای ابری"],
    ] {
        let catalog = one_shop_each(pair);
        let [forth, back] = [catalog.judge(0, 1), catalog.judge(1, 0)].map(|judgement| judgement.probability);
        assert!(forth >= THRESHOLD && (forth - back).abs() < 1e-4, "{forth} {back} {pair:?}");
    }
}

#[test]
fn the_product_beside_it_on_the_shelf_does_not_match() {
    for pair in [
        ["لپ تاپ ایسر Aspire 5 A515 i5 16GB 512SSD", "لپ تاپ ایسر Aspire 5 A515 i7 16GB 512SSD"],
        ["لپ تاپ ایسر Aspire 5 A515 i5 16GB 1SSD", "لپ تاپ ایسر Aspire 5 A515 i5 16GB 1HDD"],
        ["مادربرد گیگابایت مدل B550M", "مادربرد ایسوس مدل B550M"],
        ["زیرپایی اداری مدل X2", "اس اس دی تیم گروپ مدل GX2"],
        ["گوشی سامسونگ Galaxy A16 128GB", "گوشی سامسونگ Galaxy A06 128GB"],
        ["واتر پمپ پژو 405 ایساکو", "دینام پژو 405 ایساکو"],
        ["آینه بغل چپ تیبا کروز", "آینه بغل راست تیبا کروز"],
        ["کارت گرافیک زوتک RTX 4070", "کارت گرافیک زوتک RTX 4070 Ti"],
        ["بازی Far Cry برای PS4", "بازی Far Cry 4 برای PS4"],
        ["پنیر کاله 400 گرمی", "پنیر گردویی کاله 400 گرمی"],
        ["صابون لوکس 90 گرمی", "صابون لوکس 90 گرمی بسته 6 عددی"],
        ["جاروبرقی پارس خزر مدل VC2500", "کیسه جاروبرقی پارس خزر مدل VC2500"],
        ["همزن فیلیپس مدل HR3740", "پره همزن فیلیپس مدل HR3740"],
        ["ادو پرفیوم مردانه شنل مدل Bleu حجم 100 میل", "ادو تویلت مردانه شنل مدل Bleu حجم 100 میل"],
        ["کنسول Xbox Series S", "کنسول Xbox Series S به همراه دسته اضافه"],
        ["اجاق سفری کووآ مدل KB-120", "اجاق سفری کووآ مدل KB-105"],
        ["ژل مو نیوآ مدل 04 وزن 100 گرم", "ژل مو نیوآ مدل 04 حجم 250 میل"],
        ["محصول آزمایشی", "محصول آزمایشی"],
        ["تیشرت مردانه", "تیشرت مردانه"],
    ] {
        let probability = one_shop_each(pair).judge(0, 1).probability;
        assert!(probability < THRESHOLD, "{probability} {pair:?}");
    }
}

#[test]
fn a_barcode_counts_unless_one_shop_gives_it_to_different_products() {
    let offers = [
        (0, with_gtin("کتری برقی بهار", GTINS[0])),
        (1, with_gtin("Electric kettle", GTINS[0])),
        (2, with_gtin("کتری برقی بهار", GTINS[1])),
        (3, with_gtin("جوراب نخی", GTINS[0])),
        (3, with_gtin("پنیر لیقوان", GTINS[0])),
        (4, with_gtin("کتری برقی بهار کارکرده", GTINS[0])),
    ];
    let catalog = catalog(offers);
    assert_eq!(clusters(&catalog), [[0, 1]]);
    assert!(matches!(catalog.judge(0, 2).basis, Basis::Conflict(Conflict::Gtin)));
}

#[test]
fn a_title_that_fits_two_products_joins_neither() {
    let sizes = ["128 گیگ", "128GB", "", "256 گیگابایت", "256GB"];
    assert_eq!(clusters(&one_shop_each(sizes.map(|size| format!("{PHONE} {size}")))), [[0, 1], [3, 4]]);
}

#[test]
fn one_sellers_slip_does_not_break_a_popular_product() {
    let sizes = ["256GB"; 9].into_iter().chain([""; 3]).chain(["265GB"]);
    let found = clusters(&one_shop_each(sizes.map(|size| format!("{PHONE} {size}"))));
    assert_eq!(found, [Vec::from_iter(0..12)]);
}

#[test]
fn a_product_in_hundreds_of_shops_and_many_wordings_is_one_cluster() {
    let parts = [
        ["گوشی", "گوشی موبایل"],
        ["سامسونگ", "Samsung"],
        ["", "مدل"],
        ["Galaxy", "گلکسی"],
        ["A55", "A55 5G"],
        ["256GB", "256/8"],
    ];
    let wording =
        |index: usize| parts.iter().enumerate().map(|(bit, part)| part[index >> bit & 1]).collect::<Vec<_>>().join(" ");
    let offers = (0..1200)
        .map(|index| (index / 3, offer(format!("{} {}", wording(index / 3), ["مشکی", "آبی", "سفید"][index % 3]))));
    assert_eq!(clusters(&catalog(offers)).iter().map(Vec::len).collect::<Vec<_>>(), [1200]);
}

#[test]
fn two_listings_of_one_shop_are_two_products_but_its_colours_are_one() {
    let name = "جارو برقی پاکشوما مدل PVC-25502";
    let offers =
        [(0, ""), (0, "سفید"), (0, "خانگی"), (1, "")].map(|(shop, more)| (shop, offer(format!("{name} {more}"))));
    let catalog = catalog(offers);
    assert!(catalog.judge(2, 3).probability >= THRESHOLD);
    assert_eq!(clusters(&catalog), [[0, 1, 3]]);
}

#[test]
fn shops_teach_which_words_part_products_and_gtins_which_do_not() {
    let title = |model: usize, word: &str| format!("همزن برقی فیلیپس مدل HR{} {word}", 3000 + model);
    let probability = |teachers: Vec<(usize, WrittenOffer)>| {
        let catalog = catalog([(0, offer(title(0, ""))), (1, offer(title(0, "زرنگار")))].into_iter().chain(teachers));
        let word = catalog.knowledge.vocabulary.find("زرنگار").unwrap();
        (
            catalog.judge(0, 1).probability,
            [Tally::Parting, Tally::Spared].map(|it| catalog.knowledge.counts.get(word, it)),
        )
    };
    let gtin = |model: usize| {
        (0..10).map(|check| format!("62601234{model:04}{check}")).find(|it| model::Gtin::parse(it).is_some())
    };
    let both = |model: usize| [title(model, ""), title(model, "زرنگار")];
    let in_one_shop = (1..=20).flat_map(|model| both(model).map(|title| (2, offer(title))));
    let with_one_gtin =
        (1..=20).flat_map(|model| (2..).zip(both(model).map(|it| with_gtin(&it, &gtin(model).unwrap()))));
    let (parted, spared) = (probability(in_one_shop.collect()), probability(with_one_gtin.collect()));
    assert_eq!((parted.1, spared.1), ([20.0, 0.0], [0.0, 20.0]));
    assert!(parted.0 < THRESHOLD && spared.0 > THRESHOLD, "{parted:?} {spared:?}");
}

#[test]
fn a_yes_joins_and_a_no_parts_only_its_own_pair() {
    let catalog = one_shop_each([PHONE, PHONE, PHONE, PHONE, "دفتر نقاشی", "دفتر طراحی"]);
    let answers = [([0, 1], false), ([2, 3], true), ([4, 5], true)].map(|(offers, is_match)| Answer {
        offers,
        is_match,
        source: LabelSource::Person,
    });
    let clustering = Clustering::new(&catalog, &answers, THRESHOLD);
    let is_together =
        |one, other| clustering.cluster(one).is_some() && clustering.cluster(one) == clustering.cluster(other);
    assert!(!is_together(0, 1) && is_together(2, 3) && is_together(4, 5));
}

#[test]
fn the_order_of_the_offers_does_not_change_the_clusters() {
    let sizes = ["64", "128", "256"];
    let titles: Vec<_> = (0..60)
        .map(|it| format!("{} فلش سن دیسک CZ{} {} گیگ", ["", "خرید"][it % 2], 40 + it % 5, sizes[it % 3]))
        .collect();
    let mut reversed = clusters(&one_shop_each(titles.iter().rev()));
    reversed.iter_mut().for_each(|members| *members = members.iter().rev().map(|index| 59 - index).collect());
    reversed.sort();
    assert_eq!((clusters(&one_shop_each(&titles)), reversed.len()), (reversed, 15));
}

#[test]
fn an_explanation_names_the_step_that_decided() {
    let sizes = ["128 گیگ", "128GB", "", "256 گیگابایت", "256GB"].map(|size| format!("{PHONE} {size}"));
    let catalog = one_shop_each(sizes.into_iter().chain(["دفتر نقاشی فیلی".into()]));
    let reason = |offers| {
        let (verdict, _) = verdict(&catalog, None, &[], offers, THRESHOLD);
        (verdict.is_joined, verdict.reason)
    };
    let expected = [(true, Cause::Score), (false, Cause::Conflict), (false, Cause::Cluster), (false, Cause::Score)];
    assert_eq!([[0, 1], [0, 3], [0, 2], [0, 5]].map(reason), expected);
}

#[test]
fn a_title_gives_its_parts_as_the_seller_spelt_them() {
    let title = "شارژر دیواری انکر مدل Nano A2637 توان 20 وات مناسب برای iPhone 15 سفید به همراه کابل";
    let found = facts(0, &mut one_shop_each([title]), offer(title));
    let texts = [&found.brand, &found.brand_id, &found.model, &found.fits, &found.comes_with].map(Option::as_deref);
    assert_eq!(texts, ["انکر", "anker", "Nano A2637", "iPhone 15", "کابل"].map(Some));
    assert!(found.kind.unwrap().starts_with("شارژر") && found.codes == ["A2637"] && found.colours == ["white"]);
    for title in ["پیراهن آستین بلند مردانه", "دستمال کاغذی 200 برگ"] {
        assert_eq!(facts(0, &mut one_shop_each([title]), offer(title)).brand, None, "{title}");
    }
}

#[test]
fn brands_and_their_spellings_are_learnt_from_the_shops_but_a_shops_own_name_is_none() {
    let signed = |kind: &str| with_brand(&format!("{kind} رومیزی - آفتاب مارکت"), "آفتاب مارکت");
    let kinds = ["چراغ", "ساعت", "پنکه"];
    let teachers = kinds.map(|kind| (0, with_brand(&format!("{kind} سقفی سپیدان مدل 12"), "Sepidan سپیدان")));
    let mut catalog = catalog(teachers.into_iter().chain(kinds.map(|kind| (1, signed(kind)))));
    let ids = ["اتو سپیدان مسافرتی", "اتو Sepidan مسافرتی"].map(|title| facts(2, &mut catalog, offer(title)).brand_id);
    assert_eq!(ids, [Some("sepidan".into()), Some("sepidan".into())]);
    let own = facts(1, &mut catalog, signed("چراغ"));
    assert_eq!((own.brand, own.brand_id), (None, None));
}
