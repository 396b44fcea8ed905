//! The words of products' titles, in the spelling of `normal_name`.

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// Says nothing of the product.
    Noise,
    /// An ending that is typed apart from its word, such as that of the plural.
    Ending,
    /// Names a quantity or a colour that follows. As a title's first word it is a kind of thing, as in «رنگ مو».
    Measure,
    /// Opens a seller's remark, which runs to the next punctuation.
    Remark,
    Colour(&'static str),
    Condition(&'static str),
    /// Where the product was made. Like a colour, it is a choice within one product.
    Origin,
    /// Makes another product of the same line.
    Edition(&'static str),
    /// One of a set of words that exclude each other: the set, and the word in its usual spelling.
    Opposite(&'static str, &'static str),
    /// The next words are the brand, or the model.
    BrandLabel,
    ModelLabel,
    /// The next words are what the product is made for.
    For,
    /// The next words are what comes with the product.
    With,
    /// The next words name a book's author or publisher, or the shop.
    By,
}

/// Phrases of two words are given joined by a space.
#[rustfmt::skip]
pub fn class(word: &str) -> Option<Class> {
    use Class::*;
    Some(match word {
        "خرید" | "قیمت" | "فروش" | "اصل" | "اصلی" | "اورجینال" | "اوریجینال" | "ارجینال" | "شرکتی" | "پلمپ" | "پلمب"
        | "آکبند" | "اکبند" | "ارزان" | "بهترین" | "اینترنتی" | "آنلاین" | "رجیستر" | "شده" | "اقساطی" | "نقدی"
        | "عمده" | "تخفیف" | "فروش ویژه" | "و" | "با" | "به" | "از" | "در" | "دارای"
        | "مجهز" | "حاوی" | "نات اکتیو" | "not active" | "dual sim" | "esim" | "buy" | "new" | "genuine" | "original" | "sale" | "the" | "and" | "with" | "of"
        | "in" | "by" | "de" | "series" | "retail" => Noise,
        "محصول تست" | "محصول تستی" | "محصول آزمایشی" | "محصول نمونه" | "test product" | "sample product" => Noise,
        "ی" | "های" | "ها" | "ای" => Ending,
        "رنگ" | "ظرفیت" | "حجم" | "وزن" | "سایز" | "اندازه" | "مقدار" | "قدرت" | "توان" | "حافظه" | "حافظه داخلی" | "بسته"
        | "گنجایش" | "قطر" | "عرض" | "ارتفاع" | "ضخامت" | "تعداد" | "متراژ"
        | "پک" | "مجموعه" | "طول" | "ابعاد" | "رم" | "رام" | "ram" | "color" | "colour" | "size" => Measure,
        "ارسال" | "زمان ارسال" | "گارانتی" | "ضمانت" | "پرداخت" | "تحویل" | "تضمین" | "warranty" | "shipping"
        | "delivery" => Remark,
        "مشکی" | "سیاه" | "black" | "schwarz" | "noir" | "negro" | "zwart" | "nero" => Colour("black"),
        "سفید" | "white" | "blanc" | "blanco" | "wit" | "bianco" => Colour("white"),
        "نقره ای" | "سیلور" | "silver" | "silber" | "zilver" | "کروم" => Colour("silver"),
        "خاکستری" | "طوسی" | "دودی" | "زغالی" | "ذغالی" | "نوک مدادی" | "grey" | "gray" | "gris" => Colour("grey"),
        "طلایی" | "طلائی" | "gold" => Colour("gold"),
        "قرمز" | "زرشکی" | "red" | "rouge" | "rojo" => Colour("red"),
        "آبی" | "ابی" | "سرمه ای" | "سورمه ای" | "فیروزه ای" | "blue" | "bleu" | "azul" | "navy" => Colour("blue"),
        "سبز" | "یشمی" | "green" => Colour("green"),
        "زرد" | "خردلی" | "yellow" => Colour("yellow"),
        "صورتی" | "رزگلد" | "رز گلد" | "گلبهی" | "pink" => Colour("pink"),
        "بنفش" | "یاسی" | "purple" => Colour("purple"),
        "نارنجی" | "orange" => Colour("orange"),
        "قهوه ای" | "بژ" | "رنگ کرم" | "beige" | "brown" => Colour("brown"),
        "cyan" => Colour("cyan"),
        "magenta" => Colour("magenta"),
        "کارکرده" | "استوک" | "دست دوم" | "used" => Condition("used"),
        "ریفربیش" | "بازسازی شده" | "ریپک" | "اپن باکس" | "refurbished" | "renewed" | "remanufactured" => Condition("refurbished"),
        "تستر عطر" | "تستر ادکلن" | "تستر ادو" | "تستر ادوپرفیوم" | "تستر ادوتویلت" | "دکانت" | "سمپل" => Condition("tester"),
        "فیک" | "غیراصل" | "غیر اصل" | "هایکپی" | "های کپی" | "طرح اصل" | "replica" => Condition("copy"),
        "ویتنام" | "ویتنامی" | "سفارش ویتنام" | "vietnam" | "china" | "ساخت ویتنام" | "ساخت هند" | "پک چین" | "پک هند"
        | "ساخت چین" | "ساخت ایران" | "ساخت ترکیه" | "ساخت آلمان" | "مونتاژ ایران" => Origin,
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
        "digital edition" => Edition("digital"),
        "duo" => Edition("duo"),
        "mono" => Edition("mono"),
        "fe" => Edition("fe"),
        "se" => Edition("se"),
        "ti" => Edition("ti"),
        "xt" => Edition("xt"),
        "xtx" => Edition("xtx"),
        "gt" => Edition("gt"),
        "چپ" => Opposite("side", "چپ"),
        "راست" => Opposite("side", "راست"),
        "جلو" => Opposite("end", "جلو"),
        "عقب" => Opposite("end", "عقب"),
        "مردانه" => Opposite("wearer", "مردانه"),
        "زنانه" => Opposite("wearer", "زنانه"),
        "پسرانه" => Opposite("wearer", "پسرانه"),
        "دخترانه" => Opposite("wearer", "دخترانه"),
        "ادوپرفیوم" | "ادو پرفیوم" | "ادوپرفوم" | "edp" => Opposite("strength", "ادوپرفیوم"),
        "ادوتویلت" | "ادو تویلت" | "ادو توالت" | "ادوتوالت" | "edt" => Opposite("strength", "ادوتویلت"),
        "برند" | "مارک" | "brand" => BrandLabel,
        "مدل" | "کد" | "سری" | "طرح" | "شماره" | "model" | "no" => ModelLabel,
        "برای" | "مناسب" | "مخصوص" | "سازگار" | "for" | "compatible" | "fits" | "pour" | "für" | "voor" | "para" => For,
        "به همراه" | "بهمراه" | "همراه با" | "به اضافه" | "باندل" | "bundle" => With,
        "اثر" | "نوشته" | "نویسنده" | "ترجمه" | "مترجم" | "نشر" | "انتشارات" | "فروشگاه" => By,
        _ => return None,
    })
}

/// The usual name for a kind of thing that is made for another, which its title then names too.
#[rustfmt::skip]
pub fn accessory(word: &str) -> Option<&str> {
    Some(match word {
        "قاب" | "کاور" | "گارد" => "کاور",
        "گلس" | "محافظ" => "محافظ",
        "شارژر" | "اداپتور" => "شارژر",
        "باتری" | "باطری" => "باتری",
        "پایه" | "استند" | "هولدر" => "پایه",
        "برچسب" | "اسکین" => "برچسب",
        "کارتریج" | "تونر" => "کارتریج",
        "یدک" | "یدکی" => "یدک",
        "ریموت" | "کنترل" => "ریموت",
        "تیغ" | "تیغه" => "تیغه",
        "case" | "cover" => "case",
        "بند" | "کیف" | "کابل" | "فیلتر" | "کیسه" | "سبد" | "دسته" | "پارچ" | "المنت" | "روکش" | "پد" | "جعبه" | "درب"
        | "لوله" | "خرطومی" | "مخزن" | "برد" | "تاچ" | "نازل" | "واشر" | "ماکت" | "protector" | "strap" | "charger" => word,
        _ => return None,
    })
}

/// Whether a number after «سایز» is a wearer's size for this kind of thing, and so a choice within one product.
#[rustfmt::skip]
pub fn is_worn(word: &str) -> bool {
    matches!(word,
        "کفش" | "کتانی" | "کتونی" | "صندل" | "دمپایی" | "بوت" | "پوتین" | "چکمه" | "شلوار" | "شلوارک" | "پیراهن"
        | "تیشرت" | "شرت" | "مانتو" | "کت" | "کاپشن" | "پالتو" | "دامن" | "لباس" | "بلوز" | "شومیز" | "هودی" | "سویشرت"
        | "سوتین" | "شورت" | "انگشتر" | "shoes" | "shirt" | "jeans")
}

/// Whether these are the letters for a market in Apple's part numbers, which may go on with "/A".
pub fn is_market(word: &str) -> bool {
    matches!(word, "ch" | "za" | "zp" | "ll" | "hn" | "th")
}

/// Whether a word after a colour only names its shade.
pub fn is_shade(word: &str) -> bool {
    matches!(word, "روشن" | "تیره" | "مات" | "براق" | "متالیک" | "ساده" | "آسمانی" | "صدفی")
}

pub fn is_clothing_size(word: &str) -> bool {
    matches!(word, "xs" | "s" | "m" | "l" | "xl" | "xxl" | "xxxl" | "2xl" | "3xl" | "4xl" | "5xl")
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
