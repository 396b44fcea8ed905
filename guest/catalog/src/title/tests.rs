use super::*;

fn facts(name: &str) -> TitleFacts {
    read(&OfferTitle { name: name.into(), brand: None })
}

#[test]
fn persian_and_latin_spellings_sound_alike() {
    for (persian, latin) in [
        ("آیفون", "iPhone"),
        ("سامسونگ", "Samsung"),
        ("شیائومی", "Xiaomi"),
        ("بوش", "Bosch"),
        ("فیلیپس", "Philips"),
        ("گلکسی", "Galaxy"),
        ("ال جی", "LG"),
        ("اچ‌پی", "HP"),
    ] {
        let [one, other] = [persian, latin].map(|name| facts(name).words.remove(0));
        assert!(one.text == other.text || one.sound == other.sound && !one.sound.is_empty(), "{one:?} {other:?}");
    }
}

#[test]
fn quantities_come_in_one_unit() {
    for (name, dimension, amount) in [
        ("هارد یک ترابایت", "gigabytes", 1000.0),
        ("SSD 512GB", "gigabytes", 512.0),
        ("رم ۸ گیگ", "gigabytes-of-memory", 8.0),
        ("شامپو ۴۰۰ میلی‌لیتر", "millilitres", 400.0),
        ("روغن 1/5 لیتری", "millilitres", 1500.0),
        ("برنج دو کیلو و نیم", "grams", 2500.0),
        ("صابون بسته ۶ عددی", "pieces", 6.0),
        ("TV 55\"", "inches", 55.0),
    ] {
        let found: Vec<_> = facts(name).quantities.into_iter().map(|it| (it.dimension, it.amount)).collect();
        assert_eq!(found, [(dimension.to_owned(), amount)], "{name}");
    }
}

#[test]
fn noise_drops_out_and_each_word_has_its_role() {
    let found = facts("خرید جارو شارژی بوش مدل BCH-۶۲۵ پرو مشکی کارکرده (ارسال رایگان به سراسر کشور)");
    let words: Vec<_> = found
        .words
        .iter()
        .map(|word| format!("{:?} {}", word.role, word.text).replace("WordRole::", "").to_lowercase())
        .collect();
    assert_eq!(words, ["kind جارو", "other شارژی", "brand بوش", "code bch625", "edition pro"]);
    assert_eq!((found.colours, found.condition.as_deref()), (vec!["black".to_owned()], Some("used")));
    let accessories = ["قاب مناسب برای گوشی A54", "Leather case for Pixel 8", "گوشی A54 با قاب", "Paper for inkjets"];
    assert_eq!(accessories.map(|name| facts(name).is_accessory), [true, true, false, false]);
}

proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_title_gives_finite_amounts_and_no_empty_word(name in "([0-9۵.,/x\"+ _-]|gb|w|é|مدل|ال|ارسال|برای|بسته|نیم|لیتر){0,30}") {
        let found = facts(&name);
        assert!(found.quantities.iter().all(|it| it.amount.is_finite()) && found.words.iter().all(|it| !it.text.is_empty()));
    }
}
