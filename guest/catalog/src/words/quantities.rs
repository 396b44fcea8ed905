//! The units and numbers of products' titles, in the spelling of `normal_name`.

pub const GIGABYTES: &str = "gigabytes";
pub const PIECES: &str = "pieces";
pub const SIZE: &str = "size";

/// The one unit of a dimension, and how many of it a written unit is.
pub type Unit = (&'static str, f64);

/// Units of several words are given joined.
#[rustfmt::skip]
pub fn unit(word: &str) -> Option<Unit> {
    Some(match word {
        "مگابایت" | "mb" => (GIGABYTES, 0.001),
        "گیگابایت" | "گیگابایتی" | "گیگ" | "گیگا" | "گیگی" | "gb" | "go" | "ssd" | "hdd" | "гб" => (GIGABYTES, 1.0),
        "ترابایت" | "ترابایتی" | "ترا" | "tb" | "тб" => (GIGABYTES, 1000.0),
        "میلیگرم" | "میلیگرمی" | "mg" => ("grams", 0.001),
        "گرم" | "گرمی" | "gr" | "gram" | "g" | "гр" | "г" => ("grams", 1.0),
        "مثقال" | "مثقالی" => ("grams", 4.608),
        "کیلو" | "کیلویی" | "کیلوئی" | "کیلوگرم" | "کیلوگرمی" | "kg" | "кг" => ("grams", 1000.0),
        "اونس" | "oz" => ("ounces", 1.0),
        "میل" | "میلی" | "میلیلیتر" | "میلیلیتری" | "سیسی" | "ml" | "cc" | "мл" => ("millilitres", 1.0),
        "لیتر" | "لیتری" | "litre" | "liter" | "lit" | "l" | "л" => ("millilitres", 1000.0),
        "میلیمتر" | "میلیمتری" | "mm" | "мм" => ("millimetres", 1.0),
        "سانت" | "سانتی" | "سانتیمتر" | "سانتیمتری" | "cm" | "см" => ("millimetres", 10.0),
        "متر" | "متری" | "m" => ("millimetres", 1000.0),
        "اینچ" | "اینچی" | "inch" | "inches" | "in" | "zoll" | "\"" => ("inches", 1.0),
        "فوت" => ("cubic-feet", 1.0),
        "وات" | "واتی" | "w" | "watt" | "вт" => ("watts", 1.0),
        "کیلووات" | "kw" => ("watts", 1000.0),
        "ولت" | "ولتی" | "v" => ("volts", 1.0),
        "میلیآمپر" | "میلیامپر" | "میلیآمپری" | "میلیآمپرساعت" | "میلیامپرساعت" | "mah" => ("milliamp-hours", 1.0),
        "آمپر" | "آمپری" | "امپر" => ("amperes", 1.0),
        "هرتز" | "hz" => ("hertz", 1.0),
        "مگاهرتز" | "mhz" => ("megahertz", 1.0),
        "گیگاهرتز" | "ghz" => ("gigahertz", 1.0),
        "مگاپیکسل" | "مگاپیکسلی" => ("megapixels", 1.0),
        "درصد" | "%" => ("percent", 1.0),
        "عیار" => ("carats", 1.0),
        "نفره" | "نفر" => ("persons", 1.0),
        "شعله" => ("burners", 1.0),
        "حالته" | "کاره" => ("functions", 1.0),
        "سرعته" => ("speeds", 1.0),
        "کاناله" => ("channels", 1.0),
        "پورت" | "پورته" => ("ports", 1.0),
        "طبقه" => ("shelves", 1.0),
        "درب" => ("doors", 1.0),
        "کشو" => ("drawers", 1.0),
        "سبد" | "سبده" => ("baskets", 1.0),
        "پره" => ("blades", 1.0),
        "ساعته" => ("hours", 1.0),
        "لایه" => ("layers", 1.0),
        "برگ" | "برگی" => ("sheets", 1.0),
        "رنگ" | "رنگه" => ("colours", 1.0),
        "جلدی" => ("volumes", 1.0),
        "ماه" | "ماهه" => ("months", 1.0),
        "سال" | "ساله" | "year" | "years" => ("months", 12.0),
        "سیم" | "سیمکارت" | "سیمکارته" => ("sim-cards", 1.0),
        "پارچه" | "تکه" | "قطعه" | "قطعهای" => ("parts", 1.0),
        "عدد" | "عددی" | "تایی" | "حلقه" | "جفت" | "جفتی" | "رول" | "رولی" | "pack" | "pk" | "pcs" | "pieces" | "шт" => (PIECES, 1.0),
        _ => return None,
    })
}

/// What the number after this label counts.
pub fn counted_thing(label: &str) -> Option<&'static str> {
    Some(match label {
        "جلد" | "vol" | "volume" => "volume",
        "قسمت" | "فصل" => "part",
        "نسل" | "gen" => "generation",
        "پایه" => "school-year",
        "درجه" => "grade",
        "سایز" | "size" => SIZE,
        "بسته" | "پک" => PIECES,
        "spf" => "spf",
        _ => return None,
    })
}

/// The number that starts a Persian word, and the rest of the word, as in «چهارنفره».
pub fn number(word: &str) -> Option<(f64, &str)> {
    #[rustfmt::skip]
    const NUMBERS: [(&str, f64); 19] = [
        ("یازده", 11.0), ("دوازده", 12.0), ("پانزده", 15.0), ("بیست", 20.0), ("پنجاه", 50.0), ("صد", 100.0), ("نیم", 0.5),
        ("یک", 1.0), ("تک", 1.0), ("دو", 2.0), ("سه", 3.0), ("چهار", 4.0), ("پنج", 5.0), ("شش", 6.0), ("شیش", 6.0),
        ("هفت", 7.0), ("هشت", 8.0), ("نه", 9.0), ("ده", 10.0),
    ];
    NUMBERS.iter().find_map(|(name, amount)| Some((*amount, word.strip_prefix(name)?)))
}

pub fn ordinal(word: &str) -> Option<f64> {
    const ORDINALS: [&str; 12] =
        ["اول", "دوم", "سوم", "چهارم", "پنجم", "ششم", "هفتم", "هشتم", "نهم", "دهم", "یازدهم", "دوازدهم"];
    let place = ORDINALS.iter().position(|known| *known == word).map(|index| index as f64 + 1.0);
    place.or_else(|| number(word).filter(|(_, rest)| rest.is_empty()).map(|(amount, _)| amount))
}

/// The digit for a Roman numeral. V and X are more often letters of a model's name.
pub fn roman_numeral(word: &str) -> Option<&'static str> {
    let numerals = [("ii", "2"), ("iii", "3"), ("iv", "4"), ("vi", "6"), ("vii", "7"), ("viii", "8"), ("ix", "9")];
    numerals.iter().find(|(numeral, _)| *numeral == word).map(|(_, digit)| *digit)
}
