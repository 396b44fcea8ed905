//! The words of products' titles, in the spelling of `normal_name`.

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// Says nothing of the product.
    Noise,
    /// Opens a seller's remark, which runs to the next punctuation.
    Remark,
    Colour(&'static str),
    Condition(&'static str),
    /// Makes another product of the same line.
    Edition(&'static str),
    /// The next words are the brand, or the model.
    BrandLabel,
    ModelLabel,
    /// The next words are what the product is made for.
    For,
    /// A kind of thing that is made for another.
    Accessory,
}

pub fn class(word: &str) -> Option<Class> {
    use Class::*;
    Some(match word {
        "خرید" | "قیمت" | "فروش" | "اصل" | "اصلی" | "اورجینال" | "اوریجینال" | "ارجینال" | "شرکتی" | "پلمپ"
        | "پلمب" | "آکبند" | "اکبند" | "نو" | "جدید" | "ارزان" | "ویژه" | "بهترین" | "اینترنتی" | "آنلاین"
        | "رجیستر" | "شده" | "رسمی" | "اقساطی" | "نقدی" | "عمده" | "تخفیف" | "و" | "با" | "به" | "از" | "در" | "ا"
        | "ی" | "های" | "رنگ" | "ظرفیت" | "حجم" | "وزن" | "سایز" | "اندازه" | "مقدار" | "قدرت" | "توان" | "حافظه"
        | "بسته" | "پک" | "مناسب" | "دارای" | "مجهز" | "ماشین" | "دستگاه" | "موبایل" | "buy" | "new" | "genuine"
        | "original" | "sale" | "the" | "and" | "with" | "of" | "in" | "by" | "de" | "color" | "colour" | "size"
        | "series" | "retail" => Noise,
        "ارسال" | "گارانتی" | "ضمانت" | "پرداخت" | "تحویل" | "هدیه" | "تضمین" | "warranty" | "shipping"
        | "delivery" => Remark,
        "مشکی" | "سیاه" | "black" | "schwarz" | "noir" | "negro" | "zwart" | "nero" => Colour("black"),
        "سفید" | "white" | "blanc" | "blanco" | "wit" | "bianco" => Colour("white"),
        "نقره" | "سیلور" | "silver" | "silber" | "zilver" | "کروم" => Colour("silver"),
        "خاکستری" | "طوسی" | "دودی" | "تیتانیوم" | "grey" | "gray" | "gris" => Colour("grey"),
        "طلایی" | "طلائی" | "gold" => Colour("gold"),
        "قرمز" | "زرشکی" | "red" | "rouge" | "rojo" => Colour("red"),
        "آبی" | "سرمه" | "blue" | "bleu" | "azul" | "navy" => Colour("blue"),
        "سبز" | "green" => Colour("green"),
        "زرد" | "yellow" => Colour("yellow"),
        "صورتی" | "رزگلد" | "pink" => Colour("pink"),
        "بنفش" | "purple" => Colour("purple"),
        "نارنجی" | "orange" => Colour("orange"),
        "بژ" | "beige" | "brown" => Colour("brown"),
        "cyan" => Colour("cyan"),
        "magenta" => Colour("magenta"),
        "کارکرده" | "استوک" | "دستدوم" | "used" => Condition("used"),
        "ریفربیش" | "بازسازی" | "ریپک" | "refurbished" | "renewed" => Condition("refurbished"),
        "کپی" | "فیک" | "غیراصل" | "هایکپی" | "replica" => Condition("copy"),
        "پرو" | "pro" => Edition("pro"),
        "پرومکس" | "promax" => Edition("promax"),
        "مکس" | "max" => Edition("max"),
        "پلاس" | "plus" => Edition("plus"),
        "مینی" | "mini" => Edition("mini"),
        "اولترا" | "الترا" | "ultra" => Edition("ultra"),
        "لایت" | "lite" => Edition("lite"),
        "اسلیم" | "slim" => Edition("slim"),
        "ایر" | "air" => Edition("air"),
        "سوپر" | "super" => Edition("super"),
        "نوت" | "note" => Edition("note"),
        "دیجیتالی" | "digitaledition" => Edition("digital"),
        "مردانه" | "men" | "mens" => Edition("men"),
        "زنانه" | "women" | "womens" | "ladies" => Edition("women"),
        "fe" => Edition("fe"),
        "se" => Edition("se"),
        "ti" => Edition("ti"),
        "xt" => Edition("xt"),
        "xl" => Edition("xl"),
        "ii" => Edition("ii"),
        "iii" => Edition("iii"),
        "iv" => Edition("iv"),
        "برند" | "مارک" | "brand" => BrandLabel,
        "مدل" | "کد" | "سری" | "طرح" | "model" => ModelLabel,
        "برای" | "مخصوص" | "سازگار" | "for" | "compatible" | "fits" | "pour" | "für" | "voor" | "para" => {
            For
        }
        "قاب" | "کاور" | "گلس" | "محافظ" | "برچسب" | "بند" | "کیف" | "شارژر" | "کابل" | "آداپتور" | "باتری"
        | "فیلتر" | "کیسه" | "پایه" | "ریموت" | "یدک" | "یدکی" | "کارتریج" | "تونر" | "دسته" | "پارچ" | "تیغه"
        | "روکش" | "case" | "cover" | "protector" | "strap" | "charger" => Accessory,
        _ => return None,
    })
}

/// A unit's dimension, and how many of that dimension's own unit it is. Units of two words are given joined.
pub fn unit(word: &str) -> Option<(&'static str, f64)> {
    Some(match word {
        "مگابایت" | "mb" => ("gigabytes", 0.001),
        "گیگابایت" | "گیگابایتی" | "گیگ" | "گیگا" | "گیگی" | "gb" | "go" => {
            ("gigabytes", 1.0)
        }
        "ترابایت" | "ترابایتی" | "ترا" | "tb" | "to" => ("gigabytes", 1000.0),
        "میلیگرم" | "mg" => ("grams", 0.001),
        "گرم" | "گرمی" | "gr" | "gram" | "g" => ("grams", 1.0),
        "مثقال" | "مثقالی" => ("grams", 4.608),
        "کیلو" | "کیلویی" | "کیلوئی" | "کیلوگرم" | "کیلوگرمی" | "kg" => {
            ("grams", 1000.0)
        }
        "میل" | "میلی" | "میلیلیتر" | "میلیلیتری" | "سیسی" | "ml" | "cc" => {
            ("millilitres", 1.0)
        }
        "لیتر" | "لیتری" | "litre" | "liter" | "lit" => ("millilitres", 1000.0),
        "میلیمتر" | "میلیمتری" | "mm" => ("millimetres", 1.0),
        "سانت" | "سانتی" | "سانتیمتر" | "سانتیمتری" | "cm" => ("millimetres", 10.0),
        "متر" | "متری" | "m" => ("metres", 1.0),
        "اینچ" | "اینچی" | "inch" | "zoll" | "\"" => ("inches", 1.0),
        "فوت" => ("cubic-feet", 1.0),
        "وات" | "واتی" | "w" | "watt" => ("watts", 1.0),
        "کیلووات" | "kw" => ("watts", 1000.0),
        "ولت" | "ولتی" => ("volts", 1.0),
        "میلیآمپر" | "میلیامپر" | "mah" => ("milliamp-hours", 1.0),
        "آمپر" | "آمپری" => ("amperes", 1.0),
        "mhz" | "مگاهرتز" => ("megahertz", 1.0),
        "ghz" => ("megahertz", 1000.0),
        "نفره" | "نفر" => ("persons", 1.0),
        "شعله" => ("burners", 1.0),
        "پارچه" => ("parts", 1.0),
        "عدد" | "عددی" | "تایی" | "pack" | "pk" | "pcs" | "pieces" => ("pieces", 1.0),
        _ => return None,
    })
}

pub fn number(word: &str) -> Option<f64> {
    const WORDS: [&str; 12] = ["یک", "دو", "سه", "چهار", "پنج", "شش", "هفت", "هشت", "نه", "ده", "یازده", "دوازده"];
    let counted = WORDS.iter().position(|known| *known == word).map(|at| at as f64 + 1.0);
    counted.or(match word {
        "نیم" => Some(0.5),
        "بیست" => Some(20.0),
        "پنجاه" => Some(50.0),
        "صد" => Some(100.0),
        _ => None,
    })
}

/// The Latin letter that Persian spells so, as in «ال جی».
pub const LETTER_NAMES: [(&str, char); 24] = [
    ("دبلیو", 'w'),
    ("ایکس", 'x'),
    ("کیو", 'q'),
    ("وای", 'y'),
    ("ای", 'a'),
    ("بی", 'b'),
    ("سی", 'c'),
    ("دی", 'd'),
    ("اف", 'f'),
    ("جی", 'g'),
    ("اچ", 'h'),
    ("آی", 'i'),
    ("کی", 'k'),
    ("ال", 'l'),
    ("ام", 'm'),
    ("ان", 'n'),
    ("او", 'o'),
    ("پی", 'p'),
    ("آر", 'r'),
    ("اس", 's'),
    ("تی", 't'),
    ("یو", 'u'),
    ("وی", 'v'),
    ("زد", 'z'),
];
