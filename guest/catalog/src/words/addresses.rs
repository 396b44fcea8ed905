//! Words in addresses, parted by white space.

/// In a sitemap's name.
pub const PRODUCT_SITEMAPS: &str = "product products produkt produkte produit produits goods tovar tovary items offers";
pub const OTHER_SITEMAPS: &str = "user users author authors tag tags cat category categories taxonomies taxonomy \
    pa brand brands manufacturer manufacturers collection collections attribute attributes image images video videos \
    attachment blog blogs news article articles mag magazine portfolio faq forum comments reviews";
/// These name other things only where no product is named too: `wp-sitemap-posts-product-1.xml` lists products.
pub const POST_SITEMAPS: &str = "post posts page pages local block blocks slider slide layout";

/// Whole segments of a path.
pub const PRODUCT_FOLDERS: &str = "product products p item dp goods good tovar produkt produit producto produto \
    prodotto urun kala itm tproduct product-page محصول کالا товар";
pub const LISTING_FOLDERS: &str = "product-category product_cat category categories collections cat page brand \
    brands product-brand manufacturer list دسته دسته-بندی";
pub const ARTICLE_FOLDERS: &str = "blog blogs news article articles mag magazine post posts stati novosti wiki \
    forum weblog وبلاگ مقالات مقاله اخبار بلاگ مجله";
pub const OTHER_FOLDERS: &str = "tag tags product-tag author authors user users profile cart basket checkout \
    my-account account login logout register signin signup auth wishlist compare search feed comments wp-admin \
    wp-json wp-content wp-includes cdn-cgi personal about about-us contact contact-us contacts terms privacy \
    privacy-policy policies faq درباره-ما تماس-با-ما سبد-خرید حساب-کاربری قوانین";

/// The whole text of a link, in letters only.
pub const ACCOUNT_LINKS: &str = "cart viewcart shoppingcart checkout account myaccount login signin register سبدخرید \
    مشاهدهسبدخرید تسویهحساب پرداخت حسابکاربری حسابکاربریمن ورود ثبتنام ورودثبتنام ورودعضویت корзина личныйкабинет войти \
    оформлениезаказа себет";

/// Keys of a query.
pub const PRODUCT_KEYS: &str = "product product_id productid id_product products_id element_id";
pub const ID_KEYS: &str = "sku pid product_id productid id_product products_id item_id itemid";
pub const OTHER_KEYS: &str = "add-to-cart add_to_wishlist remove_item action replytocom \
    filter s q min_price max_price share print author attachment_id feed";
pub const ORDER_KEYS: &str = "orderby order sort";
pub const PAGE_KEYS: &str = "page paged p pg pagenumber start offset";

pub const FILE_ENDINGS: &str = "jpg jpeg png gif webp avif svg ico css js json pdf zip rar mp3 mp4 webm woff \
    woff2 ttf doc docx xls xlsx apk";

/// Hosts where a shop has a profile, not a site.
pub const PROFILE_HOSTS: &str = "instagram.com instagr.am t.me telegram.me telegram.org wa.me whatsapp.com \
    facebook.com twitter.com x.com linkedin.com youtube.com aparat.com eitaa.com eitaa.ir rubika.ir ble.ir bale.ai \
    splus.ir sapp.ir igap.net gap.im zil.ink linktr.ee yek.link divar.ir sheypoor.com google.com goo.gl bit.ly";
