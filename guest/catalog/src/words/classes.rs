//! What the words in an element's class and id say of it.

/// Classes beyond this are not read, so that no element is costly.
const MAX_BYTES: usize = 600;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Marks: u32 {
        const PRICE = 1;
        const OLD = 1 << 1;
        /// Old beside a sale price, and current where it stands alone.
        const REGULAR = 1 << 2;
        const CURRENT = 1 << 3;
        /// Savings, delivery, instalments, unit prices.
        const OTHER_AMOUNT = 1 << 4;
        const OTHER_PRODUCTS = 1 << 5;
        /// The site's header, footer, menus and dialogs.
        const FRAME = 1 << 6;
        const HIDDEN = 1 << 7;
        const PROSE = 1 << 8;
        const STOCK = 1 << 9;
        const SKU = 1 << 10;
        const CHOICE = 1 << 11;
        const CENTS = 1 << 12;
        const BREADCRUMB = 1 << 13;
        const NAME = 1 << 14;
        /// Holds other products, or beside the heading the product's own pictures.
        const SLIDER = 1 << 15;
        /// Named as a card in a list, as some themes also name the page's own product.
        const CARD = 1 << 16;
        const LARGE = 1 << 17;
        const BOLD = 1 << 18;
        /// Small or grey type.
        const MUTED = 1 << 19;
        const PRODUCT = 1 << 20;
        const BADGE = 1 << 21;
        const SPECS = 1 << 22;
    }
}

fn of_word(word: &[u8]) -> Marks {
    match word {
        b"price" | b"prices" | b"pricing" | b"cost" | b"amount" | b"money" | b"preis" | b"prix" | b"precio"
        | b"prezzo" | b"preco" | b"prijs" | b"pris" | b"pret" | b"cena" | b"cijena" | b"tsena" | b"fiyat"
        | b"gheymat" | b"ghimat" => Marks::PRICE,
        b"old" | b"was" | b"strike" | b"striked" | b"strikethrough" | b"through" | b"linethrough" | b"crossed"
        | b"del" | b"compare" | b"before" | b"previous" | b"prev" | b"rrp" | b"msrp" | b"uvp" | b"barre" | b"stara"
        | b"antes" => Marks::OLD,
        b"regular" | b"original" | b"list" | b"retail" | b"standard" | b"normal" | b"base" => Marks::REGULAR,
        b"current" | b"final" | b"now" | b"special" | b"sale" | b"sales" | b"new" | b"our" | b"actual" | b"selling" => {
            Marks::CURRENT
        }
        b"save" | b"saving" | b"savings" | b"economy" | b"shipping" | b"delivery" | b"installment"
        | b"installments" | b"instalment" | b"credit" | b"monthly" | b"month" | b"finance" | b"bonus" | b"cashback"
        | b"warranty" | b"excluding" | b"excl" | b"coupon" | b"progress" | b"deposit" | b"member" | b"members"
        | b"loyalty" => Marks::OTHER_AMOUNT,
        b"related" | b"similar" | b"upsell" | b"upsells" | b"crosssell" | b"sells" | b"recommended" | b"recommend"
        | b"recommendation" | b"recommendations" | b"viewed" | b"recently" | b"accessories" | b"also"
        | b"suggestions" | b"suggested" | b"bestsellers" | b"popular" | b"loop" | b"sponsored" | b"similars"
        | b"suppliers" | b"sellers" | b"vendors" => Marks::OTHER_PRODUCTS,
        b"spec" | b"specs" | b"specification" | b"specifications" | b"attributes" | b"params" | b"parameters"
        | b"props" | b"properties" | b"characteristics" | b"technical" | b"datasheet" => Marks::SPECS,
        b"product" | b"pdp" => Marks::PRODUCT,
        b"badge" | b"badges" | b"ribbon" | b"sticker" => Marks::BADGE,
        b"carousel" | b"swiper" | b"owl" | b"slick" | b"slider" => Marks::SLIDER,
        b"footer" | b"nav" | b"navbar" | b"navigation" | b"menu" | b"megamenu" | b"minicart" | b"mini" | b"modal"
        | b"popup" | b"tooltip" | b"filter" | b"filters" | b"newsletter" | b"cookie" | b"offcanvas" | b"topbar"
        | b"announcement" => Marks::FRAME,
        b"description" | b"review" | b"reviews" | b"comment" | b"comments" | b"faq" => Marks::PROSE,
        b"stock" | b"instock" | b"outofstock" | b"availability" | b"available" | b"avail" | b"soldout" | b"sold"
        | b"inventory" | b"nalichie" => Marks::STOCK,
        b"sku" | b"articul" | b"artikul" | b"artnumber" | b"article" => Marks::SKU,
        b"swatch" | b"swatches" | b"size" | b"sizes" | b"option" | b"store" | b"stores" => Marks::CHOICE,
        b"cents" | b"cent" | b"decimal" | b"decimals" | b"dec" | b"fraction" | b"penny" | b"pence" => Marks::CENTS,
        b"breadcrumb" | b"breadcrumbs" | b"breadcrum" | b"breadcrump" | b"crumb" | b"crumbs" => Marks::BREADCRUMB,
        b"name" | b"title" | b"heading" => Marks::NAME,
        _ => match (word.strip_prefix(b"price"), word.strip_suffix(b"price")) {
            (Some(rest), _) | (_, Some(rest)) => Marks::PRICE | of_word(rest),
            _ => Marks::empty(),
        },
    }
}

/// The marks of one class or id, whose words are parted by anything but letters, or by a capital.
fn of_name(name: &str) -> Marks {
    let (mut word, mut length, mut marks, mut was_lower) = ([0; 24], 0, Marks::empty(), false);
    for byte in name.bytes().take(MAX_BYTES).chain([b' ']) {
        if length > 0 && (!byte.is_ascii_alphabetic() || was_lower && byte.is_ascii_uppercase()) {
            marks |= if length > 2 { of_word(&word[..length]) } else { Marks::empty() };
            length = 0;
        }
        if byte.is_ascii_alphabetic() && length < word.len() {
            word[length] = byte | 0x20;
            length += 1;
        }
        was_lower = byte.is_ascii_lowercase();
    }
    // `price-list` and `text-base` are not about a regular price.
    if !marks.intersects(Marks::PRICE) || name.ends_with("list") { marks & !Marks::REGULAR } else { marks }
}

/// What a utility class of Tailwind or Bootstrap says of the type. Its colour's name, as in `text-footer`, means nothing.
fn type_style(class: &str) -> Option<Marks> {
    let class = class.split_once(':').filter(|(width, _)| width.len() <= 3).map_or(class, |(_, class)| class);
    let (property, value) = class.split_once('-').unwrap_or((class, ""));
    Some(match (property, value) {
        ("h1" | "h2" | "h3" | "h4" | "h5", "") | ("fs", "1" | "2" | "3" | "4" | "5") => Marks::LARGE,
        ("text", _) if value == "lg" || value.ends_with("xl") => Marks::LARGE,
        ("font" | "fw", _) if value.contains("old") || value == "black" => Marks::BOLD,
        ("font", "size-lg" | "size-xl" | "size-large") => Marks::LARGE,
        ("text", "xs" | "sm" | "muted" | "gray-300" | "gray-400" | "gray-500") | ("small", "") => Marks::MUTED,
        ("text" | "bg" | "border" | "font" | "fs" | "fa" | "icon", _) => of_name(class) & (Marks::PRICE | Marks::OLD),
        _ => return None,
    })
}

/// Whether a class tells how its element is set up or filed, and not what the element is. `has-product-nav` is no menu,
/// `size-4` offers no choice, and `product_cat-accessories` holds no other products.
fn is_setting(class: &str) -> bool {
    const PREFIXES: [&str; 14] = [
        "has-", "is-", "with-", "without-", "no-", "show-", "enable-", "use-", "product_cat-", "product_tag-",
        "category-", "tag-", "pa_", "size-woocommerce",
    ];
    const SUFFIXES: [&str; 5] = ["-enabled", "-disabled", "-on", "-off", "-taxable"];
    PREFIXES.iter().any(|prefix| class.starts_with(prefix))
        || SUFFIXES.iter().any(|suffix| class.ends_with(suffix))
        || class
            .strip_prefix("size-")
            .is_some_and(|size| size == "full" || size.starts_with(|c: char| c.is_ascii_digit()))
        || ["-location-", "-position-", "-layout-"].iter().any(|part| class.contains(part))
}

pub fn marks(classes: &str, id: &str) -> Marks {
    let (mut marks, mut is_shown_when_wide) = (if id.is_empty() { Marks::empty() } else { of_name(id) }, false);
    for class in classes[..classes.floor_char_boundary(MAX_BYTES)].split_ascii_whitespace() {
        let is_prefixed = class.bytes().any(|byte| byte == b':');
        marks |= match class {
            "hidden"
            | "hide"
            | "d-none"
            | "is-hidden"
            | "u-hidden"
            | "ng-hide"
            | "invisible"
            | "sr-only"
            | "visually-hidden"
            | "visuallyhidden"
            | "screen-reader-text"
            | "unvisible"
            | "uk-hidden"
            | "w-condition-invisible" => Marks::HIDDEN,
            // A page is read as a wide screen shows it. Such a block repeats a part of it for phones.
            "md:hidden" | "lg:hidden" | "xl:hidden" | "d-md-none" | "d-lg-none" => Marks::HIDDEN,
            "products" | "product-list" | "products-grid" | "product_list_widget" | "widget_products" => {
                Marks::OTHER_PRODUCTS
            }
            "product-card" | "product-item" | "product-tile" => Marks::CARD,
            // Aspro's name for the stock of the whole shop.
            "store_view" => Marks::STOCK,
            // Tilda builds a product's page from the parts of its pop-up.
            _ if class.starts_with("t-store__prod") || class.starts_with("js-store-prod") => {
                of_name(class) & !(Marks::FRAME | Marks::CHOICE)
            }
            "header-cart" | "cart-dropdown" | "cart-drawer" | "site-header" | "main-header" => Marks::FRAME,
            _ if let Some(style) = type_style(class) => style,
            // Utility classes such as `before:block` name a state, not a meaning.
            _ if is_prefixed => Marks::empty(),
            _ => match of_name(class) {
                marks if !marks.is_empty() && is_setting(class) => marks & (Marks::OLD | Marks::CURRENT | Marks::STOCK),
                marks => marks,
            },
        };
        let is_responsive = is_prefixed || class.starts_with("d-");
        is_shown_when_wide |= is_responsive && ["block", "flex", "inline", "grid"].iter().any(|it| class.ends_with(it));
    }
    if is_shown_when_wide { marks & !Marks::HIDDEN } else { marks }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_inside_a_utility_or_a_setting_says_nothing_of_the_element() {
        for class in [
            "has-product-nav", "font-size-14", "size-6", "reviews-location-tabs", "product_cat-accessories",
            "fa-store", "menu-on",
        ] {
            assert_eq!(marks(class, ""), Marks::empty(), "{class}");
        }
        assert_eq!(marks("is-sold-out size-swatch", ""), Marks::STOCK | Marks::CHOICE);
    }
}
