//! How shop platforms give themselves away.

/// The relation of the link to a WordPress site's API.
pub const WORDPRESS_API_RELATION: &str = "https://api.w.org/";

pub struct Platform {
    pub name: &'static str,
    /// Parts of a header's name or value, or of a meta tag's name or generator, in lower case.
    pub labels: &'static [&'static str],
    /// Parts of the page's source.
    pub traces: &'static [&'static str],
}

const fn platform(name: &'static str, labels: &'static [&'static str], traces: &'static [&'static str]) -> Platform {
    Platform { name, labels, traces }
}

/// The first that matches wins, so WordPress comes after its shop.
pub const PLATFORMS: &[Platform] = &[
    platform(
        "woocommerce",
        &["woocommerce"],
        &[
            "/plugins/woocommerce/", "woocommerce-no-js", "woocommerce-Price-amount", "wc_add_to_cart_params",
            "wc-block-",
        ],
    ),
    platform("shopify", &["shopify", "x-shopid"], &["Shopify.shop", "Shopify.theme", "/cdn/shop/t/"]),
    platform("prestashop", &["prestashop", "ipresta"], &["/modules/ps_", "var prestashop"]),
    platform("magento", &["x-magento"], &["text/x-magento-init", "js/mage/", "skin/frontend/"]),
    platform("opencart", &["ocsessid"], &["catalog/view/theme", "route=common/home"]),
    platform("nopcommerce", &["nopcommerce", "nop.customer"], &["Powered by nopCommerce"]),
    platform("sazito", &["sazito"], &[]),
    platform("mixin", &["mixin_hash_id"], &[]),
    platform("portal", &["portal site builder"], &[]),
    platform("shopfa", &["shopfa"], &[]),
    platform("kamva", &["kamva"], &[]),
    platform("webzi", &["webzi.ir"], &[]),
    platform("highstore", &["highstore.ir"], &[]),
    platform("behzi", &["behzi"], &[]),
    platform("bdok", &["bdok"], &[]),
    platform("bitrix", &["bitrix"], &["/bitrix/"]),
    platform("insales", &["insales"], &[]),
    platform("satu", &[], &["my.satu.kz"]),
    platform("tilda", &[], &["tildacdn", "tilda.ws", "tilda-blocks"]),
    platform("wordpress", &["wordpress", "api.w.org"], &["/wp-content/"]),
];
