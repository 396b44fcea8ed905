use super::*;
use crate::wit::title_reader::{QuantityRole, WordPlace};

fn facts(text: &str) -> TitleFacts {
    read(&OfferTitle { text: text.into(), brand: None, category: None })
}

fn words(text: &str, is_taken: impl Fn(WordRole, WordPlace) -> bool) -> String {
    let words = facts(text).words.into_iter().filter(|word| is_taken(word.role, word.place));
    words.map(|word| word.text).collect::<Vec<_>>().join(" ")
}

fn all_words(text: &str) -> String {
    words(text, |_, _| true)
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
        assert!(!one.sound.is_empty() && [&other.sound, &other.text].contains(&&one.sound), "{one:?} {other:?}");
    }
}

#[test]
fn quantities_come_in_one_unit() {
    for (name, unit, amount) in [
        ("هارد یک ترابایت", "gigabytes", 1000.0),
        ("شامپو ۴۰۰ میلی‌لیتر", "millilitres", 400.0),
        ("روغن 1/5 لیتری", "millilitres", 1500.0),
        ("دوغ یک و نیم لیتری", "millilitres", 1500.0),
        ("برنج دو کیلو و نیم", "grams", 2500.0),
        ("پاوربانک ۱۰٬۰۰۰ میلی آمپر ساعت", "milliamp-hours", 10_000.0),
        ("صابون بسته ۶ عددی", "pieces", 6.0),
        ("لاستیک دو حلقه", "pieces", 2.0),
        ("Cable, pack of 5", "pieces", 5.0),
        ("کلیدر جلد دوم", "volume", 2.0),
        ("TV 55\"", "inches", 55.0),
    ] {
        let found: Vec<_> = facts(name).quantities.into_iter().map(|it| (it.unit, it.amount)).collect();
        assert_eq!(found, [(unit.to_owned(), amount)], "{name}");
    }
}

#[test]
fn a_number_in_a_name_is_no_quantity() {
    for name in ["موتور پرواز مدل 150 سال 1401", "تاپ کد 4 رنگ قرمز", "Charger 3 in 1", "ظرفشویی کندی PFD 315 W"]
    {
        assert!(facts(name).quantities.is_empty(), "{name}");
    }
}

#[test]
fn gigabytes_get_their_roles() {
    use QuantityRole::{Disk, Graphics, Pack, Ram};
    for (name, expected) in [
        ("گوشی A54 ظرفیت 256 گیگابایت رم 8", vec![(8.0, Ram), (256.0, Disk)]),
        ("گوشی A54 256/8", vec![(8.0, Ram), (256.0, Disk)]),
        ("لپ تاپ i7 16GB 1SSD RTX4060 8GB", vec![(8.0, Graphics), (16.0, Ram), (1000.0, Disk)]),
        ("رم کورسیر 32GB (2x16GB)", vec![(2.0, Pack), (32.0, Ram)]),
    ] {
        let mut found: Vec<_> = facts(name).quantities.into_iter().map(|it| (it.amount, it.role)).collect();
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn sellers_noise_and_spellings_leave_the_same_words() {
    for (plain, noisy) in [
        ("کتری برقی پارس خزر", "خرید ﮐﺘﺮﯼ بـــرقي پارس‌خزر مشکی مات اصل (ارسال رایگان به سراسر کشور)"),
        ("اسپیکر Stanmore 3", "اسپیکر مدل Stanmore III"),
        ("تبلت Tab A9 Plus", "تبلت +Tab A9"),
        ("تبلت Tab A9 Plus", "تبلت Tab A9+"),
        ("گوشی iPhone 13 Pro Max CH", "گوشی iPhone ۱۳ پرومکس CH/A ساخت ویتنام"),
        ("کاور A54", "قاب A54"),
        ("کفش نایک", "کفش نایک\nسایز 42\nرنگ سفید"),
    ] {
        assert_eq!(all_words(noisy), all_words(plain));
    }
}

#[test]
fn a_word_knows_the_part_of_the_title_that_it_stands_in() {
    let title = "شارژر انکر مدل Nano مناسب برای iPhone 15 به همراه کابل (کارتنی) ا Anker Wall Charger";
    let in_place = |wanted| words(title, |_, place| place == wanted);
    assert_eq!(in_place(WordPlace::Name), "شارژر انکر nano");
    assert_eq!(in_place(WordPlace::Fits), "iphone 15");
    assert_eq!(in_place(WordPlace::Bundle), "کابل");
    assert_eq!(in_place(WordPlace::Aside), "کارتنی");
    assert_eq!(in_place(WordPlace::Translation), "anker wall charger");
    assert_eq!(words(title, |role, _| role == WordRole::Accessory), "شارژر");
    assert_eq!(words("فر مدل IO 201 توکار", |role, _| role == WordRole::Model), "io 201");
}

#[test]
fn a_colour_is_a_choice_unless_it_names_the_product() {
    assert_eq!(facts("اتو بخار تفال FV5718 آبی کارکرده").colours, ["blue"]);
    assert_eq!(facts("اتو بخار تفال FV5718 آبی کارکرده").condition.as_deref(), Some("used"));
    assert!(["چای سبز گلستان 100 گرمی", "شب های سفید"].iter().all(|name| facts(name).colours.is_empty()));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 3000,
        ..Default::default()
    })]

    #[test]
    fn any_title_is_read_and_its_words_lie_within_it(
        text in "(مدل|رم|و نیم|سال|جلد|بسته|ال|جی|اس|برای|مشکی|x|gb|ssd|pack of|in|ﷺ|ﮐ|İ|[0-9۴]{1,3}|[-+/.,()\"'*\n ]| ){0,14}"
    ) {
        for word in facts(&text).words {
            assert!(text.get(word.start as usize..word.end as usize).is_some(), "{word:?}");
        }
    }
}
