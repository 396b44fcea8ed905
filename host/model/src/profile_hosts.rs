//! Hosts on which a firm has only a page: social networks, link services, maps and marketplaces. Such a page is not a
//! site, and the audit does not fetch it (A6).

use crate::site::{is_within, without_www};

/// Each of these counts with all its subdomains.
const SERVICES: &[&str] = &[
    "instagram.com", "instagr.am", "facebook.com", "fb.com", "fb.me", "vk.com", "vk.ru", "vk.link", "ok.ru",
    "tiktok.com", "youtube.com", "youtu.be", "twitter.com", "x.com", "threads.net", "threads.com", "linkedin.com",
    "t.me", "telegram.me", "wa.me", "wa.link", "whatsapp.com", "taplink.cc", "taplink.ws", "taplink.ru", "taplink.kz",
    "linktr.ee", "hipolink.me", "hipolink.net", "mssg.me", "2gis.kz", "2gis.ru", "2gis.com", "2gis.kg", "2gis.uz",
    "yandex.kz", "yandex.ru", "yandex.com", "google.com", "google.kz", "goo.gl", "g.page", "zoon.kz", "kaspi.kz",
    "olx.kz", "krisha.kz", "kolesa.kz", "wildberries.ru", "wildberries.kz", "ozon.ru", "ozon.kz", "wolt.com",
    "glovoapp.com", "chocofood.kz", "booking.com", "naimi.kz", "dikidi.net", "dikidi.ru", "alteg.io", "yclients.com",
    "zapis.kz",
];
/// These marketplaces also give a firm a whole site on a subdomain, so only the marketplace's own host counts.
const SITE_BUILDING_MARKETPLACES: [&str; 2] = ["satu.kz", "tomas.kz"];

pub fn includes(host: &str) -> bool {
    SERVICES.iter().any(|service| is_within(host, service)) || SITE_BUILDING_MARKETPLACES.contains(&without_www(host))
}
