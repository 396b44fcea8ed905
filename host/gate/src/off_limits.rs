//! Recognises, from the URL alone, the assets, actions and account pages that a bot leaves alone (A6, C8, C9).

use percent_encoding::percent_decode_str;

use model::Link;

const ASSET_ENDINGS: &str = "jpg jpeg jfif png gif webp avif svg ico bmp tif tiff heic mp4 m4v webm avi mov mkv flv wmv mp3 \
    ogg wav m4a woff woff2 ttf otf eot css js mjs map wasm swf pdf doc docx xls xlsx ppt pptx rtf odt zip rar 7z tar exe \
    dmg apk iso";
/// Query keys, and values of `action`, with which a GET changes something.
const ACTIONS: &str = "add-to-cart addtocart add2cart add2basket add-to-basket buy remove-item removed-item add-to-wishlist \
    add-to-compare add-to-compare-list delete-from-compare-list logout unsubscribe replytocom wc-ajax";
/// Path segments that mark an account or cart page, written without their hyphens.
const ACCOUNT_WORDS: &str = "cart basket shoppingcart checkout checkouts onepagecheckout order orders payment account \
    accounts myaccount customer customers profile profiles user users comusers author authors personal dashboard panel \
    login signin signup register registration auth authentication wishlist lostpassword forgotpassword passwordrecovery \
    wplogin wpadmin admin administrator سبدخرید تسویهحساب پرداخت حسابکاربری حسابکاربریمن حسابمن ورود ثبتنام ورودوعضویت \
    پروفایل korzina корзина";
/// Query keys whose value is a platform's route.
const ROUTE_KEYS: &str = "route controller pagename dispatch option view";

fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

fn plain(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().to_lowercase().replace(['_', ' ', '\u{200c}'], "-")
}

pub fn is_asset(link: &Link) -> bool {
    link.unmasked().path().rsplit_once('.').is_some_and(|(_, ending)| is_listed(ASSET_ENDINGS, &plain(ending)))
}

pub fn is_action(link: &Link) -> bool {
    let (url, path) = (link.unmasked(), plain(link.unmasked().path()));
    let by_key =
        url.query_pairs().any(|(key, value)| is_listed(ACTIONS, &plain(if key == "action" { &value } else { &key })));
    by_key
        || path.starts_with("/cdn-cgi/")
        || path.contains("/cart/add")
        || path.split('/').any(|part| part == "logout")
}

pub fn is_account(link: &Link) -> bool {
    let url = link.unmasked();
    let routes = url.query_pairs().filter(|(key, _)| is_listed(ROUTE_KEYS, key));
    let mut paths = routes.map(|(_, route)| plain(&route)).chain([plain(url.path())]);
    let is_account_word = |part: &str| {
        let stem = part.split('.').next().unwrap_or(part);
        // The suffix `-2` is dropped, because WordPress adds it to a second page of the same name.
        is_listed(
            ACCOUNT_WORDS,
            &stem.strip_suffix("-2").unwrap_or(stem).replace('-', "").replace('ي', "ی").replace('ك', "ک"),
        )
    };
    // What follows `product` is a product's own name, even if that is "basket".
    let is_before_name = |part: &&str| !["product", "products", "product-category"].contains(part);
    paths.any(|path| path.split('/').take_while(is_before_name).any(is_account_word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(test: fn(&Link) -> bool, paths: &str, expected: bool) {
        for path in paths.split(' ') {
            assert_eq!(test(&Link::parse(&format!("https://a.test{path}")).unwrap()), expected, "{path}");
        }
    }

    #[test]
    fn c8_accounts_and_carts_are_known_by_whole_words() {
        holds(is_account, "/cart/ /fa/My-Account/orders /wp-login.php /?route=checkout/cart /سبد-خرید/ /cart-2/", true);
        holds(is_account, "/?dispatch=auth.login_form /?option=com_users /سبدخرید /تسويه-حساب /passwordrecovery", true);
        holds(is_account, "/cartridge /product/basket/ /solar-panel /?route=product/product /wp-sitemap.xml", false);
    }

    #[test]
    fn a6_assets_and_actions_are_known() {
        holds(is_asset, "/a.JPG /app.js?v=2 /price.pdf", true);
        holds(is_asset, "/ /node.js/ /products.json /sitemap.xml.gz /a?file=b.png", false);
        holds(is_action, "/?add-to-cart=5 /a?action=ADD2BASKET&id=1 /cart/add/5 /logout/", true);
        holds(is_action, "/buy /a?page=2 /a?q=logout", false);
    }
}
