//! Comparing, sorting and showing addresses.

use kit::text::contains_any;
use percent_encoding::percent_decode_str;
use url::Url;

const UTILITY_PARAMETERS: &[&str] = &[
    "s", "q", "search", "action", "add-to-cart", "logout", "login", "set_filter", "sort", "orderby", "replytocom",
    "print",
];
pub const POLICY_WORDS: &[&str] = &[
    "privacy", "policy", "politika", "policies", "konfidenc", "confiden", "oferta", "terms", "agreement", "soglas",
    "cookie", "consent", "personal-data", "personal_data", "personalnyh", "personalnykh", "политика", "оферта",
    "соглас",
];

const LANGUAGE_CODES: [&str; 12] =
    ["ru", "rus", "kk", "kz", "kaz", "qaz", "en", "eng", "ru-ru", "ru-kz", "kk-kz", "en-gb"];
const LANGUAGE_PARAMETERS: [&str; 4] = ["lang", "language", "lng", "locale"];
const INDEX_FILES: [&str; 3] = ["/index.html", "/index.htm", "/index.php"];

/// An address with spelling, scheme, `www` and a closing `index.html` set aside, so that equal places are one page.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub domain: String,
    pub path: String,
    pub query: String,
}

impl Place {
    pub fn of(url: &Url) -> Self {
        Self::new(domain(url), url.path(), url.query().unwrap_or_default())
    }

    /// The place of an address that a parser wrote, if it is at this place's `origin`. It needs no second parsing.
    pub fn neighbour(&self, origin: &str, url: &str) -> Option<Self> {
        let rest = url.strip_prefix(origin).filter(|rest| rest.starts_with('/'))?;
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        Some(Self::new(&self.domain, path, query))
    }

    fn new(domain: &str, path: &str, query: &str) -> Self {
        // What is not UTF-8 stays encoded, or all words of one length would be equal.
        let decoded = |text: &str| match text.contains('%') {
            true => percent_decode_str(text).decode_utf8().map_or_else(|_| text.to_lowercase(), String::from),
            false => text.into(),
        };
        let folder = INDEX_FILES.iter().find_map(|file| path.strip_suffix(file));
        Self {
            domain: domain.into(),
            path: folder.map_or_else(|| decoded(path), |folder| decoded(folder) + "/"),
            query: decoded(query),
        }
    }

    pub fn parse(url: &str) -> Option<Self> {
        Url::parse(url).ok().map(|url| Self::of(&url))
    }

    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.query.split(['&']).filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }

    /// What names the page on OpenCart, where all pages share the path `/index.php`.
    pub fn route(&self) -> &str {
        self.parameters().find(|(name, _)| *name == "route").map_or("", |(_, route)| route)
    }

    /// The language that the first folder, a parameter or a subdomain names, as it is written there.
    pub fn language(&self) -> Option<&str> {
        let folder = self.path.split('/').nth(1);
        let parameters = self.parameters().filter(|(name, _)| LANGUAGE_PARAMETERS.contains(name));
        let subdomain = self.domain.split_once('.').filter(|(_, rest)| rest.contains('.')).map(|(label, _)| label);
        let mut names = folder.into_iter().chain(parameters.map(|(_, code)| code)).chain(subdomain);
        names.find(|name| LANGUAGE_CODES.contains(name))
    }

    /// The path's segments, without the language's folder.
    pub fn segments(&self) -> impl Iterator<Item = &str> {
        self.path
            .split('/')
            .filter(|segment| !segment.is_empty())
            .skip_while(|segment| LANGUAGE_CODES.contains(segment))
    }

    /// Whether it is the home page of the site, or of one of its languages.
    pub fn is_front(&self) -> bool {
        self.segments().next().is_none() && self.parameters().all(|(name, _)| LANGUAGE_PARAMETERS.contains(&name))
    }

    /// Cart, login, search, thanks and filter pages: rightly closed to search engines.
    pub fn is_utility(&self) -> bool {
        let names_utility = |path: &str| {
            path.to_lowercase().split(['/']).filter_map(|segment| segment.split(['.']).next()).any(is_utility_segment)
        };
        [self.route(), &self.path].into_iter().any(names_utility)
            || self.parameters().any(|(name, _)| UTILITY_PARAMETERS.contains(&name))
    }

    pub fn is_policy(&self) -> bool {
        contains_any(&self.path.to_lowercase(), POLICY_WORDS)
    }

    /// A further page of a list, or an archive by tag or author.
    pub fn is_listing_variant(&self) -> bool {
        let is_page_number = |(name, value): (&str, &str)| {
            (name.starts_with("PAGEN") || ["page", "paged", "start"].contains(&name)) && value.parse::<u32>().is_ok()
        };
        self.parameters().any(is_page_number) || kit::text::contains_any(&self.path, &["/page/", "/tag/", "/author/"])
    }

    pub fn is_root(&self) -> bool {
        self.query.is_empty() && self.path == "/"
    }

    /// A document, an image or the like, by its ending.
    pub fn is_file(&self) -> bool {
        let ending = self
            .path
            .rsplit('/')
            .next()
            .and_then(|name| name.rsplit_once('.'))
            .map(|(_, ending)| ending.to_lowercase());
        ending.is_some_and(|ending| {
            (2..=4).contains(&ending.len()) && !["html", "htm", "php", "asp", "aspx", "jsp"].contains(&ending.as_str())
        })
    }
}

#[rustfmt::skip]
fn is_utility_segment(stem: &str) -> bool {
    // WordPress adds a number to the path of a page that was created twice.
    matches!(
        stem.strip_suffix("-2").unwrap_or(stem),
        "cart" | "basket" | "korzina" | "корзина" | "checkout" | "order" | "orders" | "login" | "logout" | "signin"
        | "sign-in" | "signup" | "sign-up" | "register" | "registration" | "auth" | "account" | "my-account"
        | "personal" | "profile" | "cabinet" | "kabinet" | "lk" | "user" | "search" | "poisk" | "поиск" | "thanks"
        | "thank-you" | "thankyou" | "spasibo" | "спасибо" | "success" | "filter" | "compare" | "wishlist"
        | "favorites" | "favorite" | "admin" | "wp-admin" | "wp-login" | "wp-json" | "administrator" | "bitrix"
        | "cdn-cgi" | "feed" | "rss" | "members" | "private" | "print" | "forgot-password" | "password"
        | "shopping-cart" | "simplecheckout" | "wish-list" | "lost-password" | "order-tracking" | "track-order"
        | "oformlenie-zakaza" | "оформление-заказа" | "moj-akkaunt" | "moy-akkaunt" | "мой-аккаунт"
        | "lichnyj-kabinet" | "lichnyy-kabinet" | "lichniy-kabinet" | "личный-кабинет" | "izbrannoe" | "избранное"
        | "sravnenie" | "сравнение" | "vhod" | "вход" | "registraciya" | "registratsiya" | "регистрация" | "себет"
        | "compare-products" | "cart_items" | "client_account" | "shopping_cart"
    )
}

/// The host without `www`.
pub fn domain(url: &Url) -> &str {
    let host = url.host_str().unwrap_or_default();
    host.strip_prefix("www.").unwrap_or(host)
}

pub fn readable_host(host: &str) -> String {
    idna::domain_to_unicode(host).0
}

/// As a browser's address bar shows it.
pub fn readable(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://").filter(|(scheme, _)| matches!(*scheme, "http" | "https")) else {
        return url.into();
    };
    let (host, rest) = rest.split_at(rest.find(['/', ':', '?']).unwrap_or(rest.len()));
    let is_safe = |text: &str| !text.contains(|c: char| c.is_control() || kit::text::is_invisible(c));
    let decoded = percent_decode_str(rest).decode_utf8().ok().filter(|text| is_safe(text));
    format!("{scheme}://{}{}", readable_host(host), decoded.as_deref().unwrap_or(rest))
}
