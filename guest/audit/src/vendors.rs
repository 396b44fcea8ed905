//! The products that a page is built with or loads, known by marks in its scripts and addresses.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Platform,
    Counter,
    /// A platform's own count of visits. It cannot tell which advert or search brought a customer.
    Statistics,
    /// May load anything else, out of our sight.
    TagManager,
    Pixel,
    CallTracking,
    Chat,
    Form,
    Map,
    /// A marketplace through which the firm takes orders.
    Market,
    Payment,
    Network,
}

pub struct Vendor {
    pub id: &'static str,
    pub name: &'static str,
    pub role: Role,
    /// Lower case.
    marks: &'static [&'static str],
}

const fn vendor(id: &'static str, name: &'static str, role: Role, marks: &'static [&'static str]) -> Vendor {
    Vendor { id, name, role, marks }
}

#[rustfmt::skip]
const VENDORS: &[Vendor] = &[
    vendor("tilda", "Tilda", Role::Platform, &["tildacdn.", "tilda-blocks", "tilda-scripts"]),
    vendor("wordpress", "WordPress", Role::Platform, &["/wp-content/", "/wp-includes/", "generator:wordpress"]),
    vendor("bitrix", "1C-Bitrix", Role::Platform, &["/bitrix/js/", "/bitrix/templates/", "/bitrix/cache/"]),
    vendor("wix", "Wix", Role::Platform, &["static.parastorage.com", "generator:wix"]),
    vendor("joomla", "Joomla", Role::Platform, &["generator:joomla", "/media/system/js/"]),
    vendor("drupal", "Drupal", Role::Platform, &["generator:drupal", "/misc/drupal.js"]),
    vendor("opencart", "OpenCart", Role::Platform, &["catalog/view/theme", "catalog/view/javascript"]),
    vendor("insales", "InSales", Role::Platform, &["insales-cdn.com", "static.insales."]),
    vendor("satu", "Satu.kz", Role::Platform, &["my.satu.kz"]),
    vendor("metrica", "Yandex Metrica", Role::Counter, &["mc.yandex.", "yacounter", "ya.metrika", "yandex_metrika", "(m,e,t,r,i,k,a)", "yandex-metrica-watch"]),
    vendor("ga4", "Google Analytics 4", Role::Counter, &["gtag/js?id=g-", "gtag/js?id=gt-", "'g-", "\"g-"]),
    vendor("universal-analytics", "Universal Analytics", Role::Counter, &["google-analytics.com/analytics.js", "google-analytics.com/ga.js", "gtag/js?id=ua-", "doubleclick.net/dc.js"]),
    vendor("liveinternet", "LiveInternet", Role::Counter, &["yadro.ru"]),
    vendor("top-mail-ru", "Top.Mail.Ru", Role::Counter, &["top-fwz1.mail.ru", "top.mail.ru/counter"]),
    vendor("rambler-top100", "Rambler Top 100", Role::Counter, &["counter.rambler.ru", "st.top100.ru"]),
    vendor("zero-kz", "Zero.kz", Role::Counter, &["c.zero.kz"]),
    vendor("tilda-statistics", "Tilda Statistics", Role::Statistics, &["tilda-stat", "tildastat"]),
    vendor("matomo", "Matomo", Role::Counter, &["matomo.js", "piwik.js"]),
    vendor("plausible", "Plausible", Role::Counter, &["plausible.io/js"]),
    vendor("clarity", "Microsoft Clarity", Role::Counter, &["clarity.ms/tag"]),
    vendor("cloudflare-analytics", "Cloudflare Web Analytics", Role::Counter, &["cloudflareinsights.com"]),
    vendor("jetpack-stats", "Jetpack Stats", Role::Counter, &["stats.wp.com/"]),
    vendor("wp-statistics", "WP Statistics", Role::Counter, &["/plugins/wp-statistics/"]),
    vendor("gtm", "Google Tag Manager", Role::TagManager, &["gtm.start", "googletagmanager.com/gtm.js"]),
    vendor("google-ads", "Google Ads", Role::Pixel, &["gtag/js?id=aw-"]),
    vendor("meta-pixel", "Meta Pixel", Role::Pixel, &["fbevents.js", "fbq(", "(f,b,e,v,n,t,s)"]),
    vendor("tiktok-pixel", "TikTok Pixel", Role::Pixel, &["analytics.tiktok.com"]),
    vendor("vk-pixel", "VK Pixel", Role::Pixel, &["vk.retargeting", "vk.com/rtrg"]),
    vendor("roistat", "Roistat", Role::CallTracking, &["roistatprojectid"]),
    vendor("calltouch", "Calltouch", Role::CallTracking, &["mod.calltouch."]),
    vendor("comagic", "CoMagic", Role::CallTracking, &["app.comagic.ru", "app.uiscom.ru"]),
    vendor("callibri", "Callibri", Role::CallTracking, &["cdn.callibri.ru"]),
    vendor("jivo", "Jivo", Role::Chat, &["jivosite.com", "code.jivo.ru"]),
    vendor("amocrm", "amoCRM", Role::Chat, &["amocrm.ru", "amocrm.com", "gso.kommo.com"]),
    vendor("bitrix24", "Bitrix24", Role::Chat, &["/crm/site_button/"]),
    vendor("chatra", "Chatra", Role::Chat, &["call.chatra.io"]),
    vendor("tawk", "Tawk.to", Role::Chat, &["embed.tawk.to"]),
    vendor("getbutton", "GetButton", Role::Chat, &["getbutton.io", "whatshelp.io"]),
    vendor("wazzup", "Wazzup", Role::Chat, &["wazzup"]),
    vendor("envybox", "Envybox", Role::Chat, &["envybox.io"]),
    vendor("carrot-quest", "Carrot quest", Role::Chat, &["cdn.carrotquest."]),
    vendor("crisp", "Crisp", Role::Chat, &["client.crisp.chat"]),
    vendor("talk-me", "Talk-Me", Role::Chat, &["lcab.talk-me.ru", "admin.verbox.ru", "me-talk.ru"]),
    vendor("redhelper", "RedHelper", Role::Chat, &["redhelper.ru"]),
    vendor("livetex", "LiveTex", Role::Chat, &["livetex.ru"]),
    vendor("cleversite", "Cleversite", Role::Chat, &["cleversite.ru/"]),
    vendor("umnico", "Umnico", Role::Chat, &["umnico.com/"]),
    vendor("chat2desk", "Chat2Desk", Role::Chat, &["chat2desk."]),
    vendor("binotel", "Binotel", Role::Chat, &["widgets.binotel.com"]),
    vendor("callbackhunter", "CallbackHunter", Role::Chat, &["callbackhunter.com"]),
    vendor("tidio", "Tidio", Role::Chat, &["code.tidio.co"]),
    vendor("chat-button", "WordPress chat button", Role::Chat, &["/creame-whatsapp-me/", "/plugins/chaty", "/click-to-chat-for-whatsapp/"]),
    vendor("bitrix24-form", "Bitrix24 form", Role::Form, &["/crm/form/loader", "/crm/form_loader"]),
    vendor("tilda-zero-form", "Tilda form", Role::Form, &["tilda-zero-forms"]),
    vendor("marquiz", "Marquiz", Role::Form, &["marquiz."]),
    vendor("yclients", "YCLIENTS", Role::Form, &["yclients.com"]),
    vendor("altegio", "Altegio", Role::Form, &["alteg.io"]),
    vendor("dikidi", "DIKIDI", Role::Form, &["dikidi."]),
    vendor("zapis", "Zapis.kz", Role::Form, &["//zapis.kz", ".zapis.kz"]),
    vendor("easyweek", "EasyWeek", Role::Form, &["easyweek."]),
    vendor("sonline", "Sonline", Role::Form, &["sonline.su"]),
    vendor("medelement", "MedElement", Role::Form, &["company.medelement.com"]),
    vendor("doq", "DOQ.kz", Role::Form, &["//doq.kz/"]),
    vendor("idoctor", "iDoctor.kz", Role::Form, &["//idoctor.kz/"]),
    vendor("exely", "Exely or TravelLine", Role::Form, &["exely.com", "hopenapi.com", "tlintegration.", "travelline.ru/"]),
    vendor("bnovo", "Bnovo", Role::Form, &["reservationsteps.ru", "bnovo_widget"]),
    vendor("restoplace", "Restoplace", Role::Form, &["restoplace."]),
    vendor("calendly", "Calendly", Role::Form, &["calendly.com"]),
    vendor("hosted-form", "Google or Yandex form", Role::Form, &["docs.google.com/forms", "forms.gle/", "forms.yandex."]),
    vendor("2gis", "2GIS", Role::Map, &["2gis.kz", "2gis.ru", "2gis.com"]),
    vendor("yandex-maps", "Yandex Maps", Role::Map, &["api-maps.yandex.", "maps.yandex.", "yandex.ru/map", "yandex.kz/map", "yandex.com/map"]),
    vendor("google-maps", "Google Maps", Role::Map, &["google.com/maps", "google.kz/maps", "google.ru/maps", "maps.google.", "maps.googleapis.com", "goo.gl/maps", "maps.app.goo.gl"]),
    vendor("tilda-map", "Tilda map", Role::Map, &["tilda-map"]),
    vendor("leaflet", "OpenStreetMap", Role::Map, &["openstreetmap.org", "leaflet.js"]),
    vendor("kaspi", "Kaspi.kz", Role::Market, &["kaspi.kz/kaspibutton", "kaspi.kz/shop/"]),
    vendor("halyk-market", "Halyk Market", Role::Market, &["halykmarket.kz/"]),
    vendor("wolt", "Wolt", Role::Market, &["//wolt.com/"]),
    vendor("glovo", "Glovo", Role::Market, &["glovoapp.com/"]),
    vendor("kaspi-pay", "Kaspi Pay", Role::Payment, &["pay.kaspi.kz/", "kaspi.kz/pay/"]),
    vendor("halyk-epay", "Halyk ePay", Role::Payment, &["epay.homebank.kz"]),
    vendor("freedom-pay", "Freedom Pay", Role::Payment, &["freedompay.kz", "paybox.money"]),
    vendor("tiptop-pay", "TipTop Pay or CloudPayments", Role::Payment, &["widget.tiptoppay.", "widget.cloudpayments."]),
    vendor("instagram", "Instagram", Role::Network, &["instagram.com/"]),
];

pub fn named(id: &str) -> Option<&'static Vendor> {
    VENDORS.iter().find(|vendor| vendor.id == id)
}

/// Finds the vendors in the code and the addresses that a page loads, which are in lower case.
pub fn loaded_in(loaded: &str) -> Vec<&'static Vendor> {
    let marked = marked_in(loaded);
    let is_loaded = |vendor: &&Vendor| {
        marked.contains(vendor.id) && (vendor.id != "bitrix" || has_own_bitrix(vendor, loaded))
            || vendor.id == "metrica" && calls_ym(loaded)
    };
    VENDORS.iter().filter(is_loaded).collect()
}

/// The ids of the loaded vendors, and of the services in the page's lower-case links that need only a link.
pub fn used(loaded: &[&Vendor], linked: &str) -> Vec<String> {
    let in_linked = marked_in(linked);
    let is_used = |vendor: &&Vendor| {
        loaded.iter().any(|other| other.id == vendor.id)
            || matches!(vendor.role, Role::Map | Role::Form | Role::Market | Role::Payment | Role::Network)
                && in_linked.contains(vendor.id)
    };
    VENDORS.iter().filter(is_used).map(|vendor| vendor.id.into()).collect()
}

fn marked_in(text: &str) -> BTreeSet<&'static str> {
    let is_marked = |mark: &&str| {
        let mut tails =
            memchr::memmem::find_iter(text.as_bytes(), mark).map(|start| &text.as_bytes()[start + mark.len()..]);
        tails.any(|tail| &mark[1..] != "g-" || is_measurement_id(tail))
    };
    VENDORS.iter().filter(|vendor| vendor.marks.iter().any(is_marked)).map(|vendor| vendor.id).collect()
}

/// A quoted "g-" is a measurement id only with its ten characters; "g-recaptcha" has nine and no digit.
fn is_measurement_id(tail: &[u8]) -> bool {
    let id = &tail[..tail.iter().take(12).take_while(|byte| byte.is_ascii_alphanumeric()).count()];
    id.len() == 10 && id.iter().any(u8::is_ascii_digit)
}

/// Bitrix24, a hosted CRM, serves its forms and its landing pages from the same paths as 1C-Bitrix.
fn has_own_bitrix(vendor: &Vendor, loaded: &str) -> bool {
    let is_own = |(start, _): (usize, &str)| {
        let address_start = loaded[..start].rsplit(['"', '\'', '\n', '(', ' ']).next().unwrap_or_default();
        !address_start.contains("bitrix24") && !loaded[start..].starts_with("/bitrix/js/crm/")
    };
    !loaded.contains("/templates/landing24")
        && vendor.marks.iter().any(|mark| loaded.match_indices(mark).take(20).any(is_own))
}

fn calls_ym(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "ym(")
        .any(|start| text.as_bytes()[start + 3..].iter().take_while(|byte| byte.is_ascii_digit()).count() >= 6)
}
