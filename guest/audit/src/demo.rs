//! What platforms and themes come with, and an owner is meant to remove.

use kit::text::{contains, is_within};

/// The goods of the sample shops of OpenCart, PrestaShop, WooCommerce and 1C-Bitrix. A real shop may sell one of them.
const SAMPLE_GOODS: [&str; 18] = [
    "Apple Cinema 30", "Palm Treo Pro", "HTC Touch HD", "Samsung SyncMaster 941BW", "HP LP3065",
    "Hummingbird printed t-shirt", "Hummingbird printed sweater", "The best is yet to come' Framed poster",
    "Mug The adventure begins", "Mountain fox cushion", "Beanie with Logo", "Hoodie with Zipper", "WordPress Pennant",
    "Штаны Полосатый Рейс", "Штаны Цветочная Поляна", "Платье Весенняя Легкость", "Платье Красная Фея",
    "Пантолеты Кости на Пляже",
];
const LEAST_GOODS: usize = 2;
/// The titles of WordPress's first post and first page, and the paths that they get.
const SAMPLE_POSTS: [&str; 6] =
    ["привет, мир!", "hello world!", "пример страницы", "sample page", "سلام دنیا!", "برگه نمونه"];
const SAMPLE_PATHS: [&str; 5] = ["hello-world", "привет-мир", "privet-mir", "sample-page", "пример-страницы"];
const STOCK_TAGLINES: [&str; 4] =
    ["ещё один сайт на wordpress", "еще один сайт на wordpress", "just another wordpress site", "my wordpress blog"];
const STOCK_TITLES: [&str; 4] = ["your store", "my store", "ваш магазин", "мой магазин"];
/// Where makers of themes show them. A link to a maker's front page is only a credit.
const SHOWROOMS: [&str; 12] = [
    "websitedemos.net", "woodmart.xtemos.com", "demo.xtemos.com", "themerex.net", "qodeinteractive.com",
    "demo.theme-sky.com", "flatsome3.uxthemes.com", "demo.madrasthemes.com", "electro.madrasthemes.com", "kriesi.at",
    "avada.website", "demosites.io",
];

/// The name of one sample product, if the text has several. `lower` is the text in lower case.
pub fn sample_goods(lower: &str) -> Option<&'static str> {
    let found: Vec<_> = SAMPLE_GOODS.into_iter().filter(|name| contains(lower, &name.to_lowercase())).collect();
    found.first().copied().filter(|_| found.len() >= LEAST_GOODS)
}

/// An owner may keep the first post's path for a real post, so its title must be the stock one too.
pub fn is_sample_post(title: &str, path: &str, query: &str) -> bool {
    let is_stock_path = path.split('/').any(|segment| SAMPLE_PATHS.contains(&segment));
    SAMPLE_POSTS.contains(&title.to_lowercase().as_str()) && (is_stock_path || ["p=1", "page_id=2"].contains(&query))
}

pub fn is_stock_title(title: &str) -> bool {
    let lower = title.to_lowercase();
    STOCK_TITLES.contains(&lower.as_str()) || STOCK_TAGLINES.iter().any(|tagline| lower.contains(tagline))
}

pub fn is_showroom(domain: &str) -> bool {
    SHOWROOMS.iter().any(|showroom| is_within(domain, showroom))
}
