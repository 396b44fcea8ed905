//! A site as a user names it, and the addresses that belong to it.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use url::{Host, Url};

use super::Link;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Site {
    /// The home address to try first. Without a given scheme, this is the https one.
    root: Link,
    has_scheme: bool,
    /// The path of a shop that lives in a folder of its site, as `/store/`.
    folder: Option<String>,
}

/// A site's name is stored unmasked: either the operator gave it, or a redirect led to it and the guard passed it.
impl crate::SafeToStore for Site {}

/// Path segments that mark an address as one of a shop's pages, as lists often give, and not as the shop's own folder.
const PAGE_FOLDERS: [&str; 9] =
    ["product", "products", "product-category", "category", "collections", "p", "item", "blog", "page"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadSite {
    #[error("only http and https addresses are read")]
    Scheme,
    #[error("it is an e-mail address, or holds a login")]
    Login,
    #[error("it is neither a site's name nor a URL")]
    Name,
    #[error("it is too long for an address")]
    Length,
}

impl FromStr for Site {
    type Err = BadSite;

    fn from_str(text: &str) -> Result<Self, BadSite> {
        let is_padding = |c: char| c.is_whitespace() || crate::text::is_direction_mark(c) || "\"'«»<>,;".contains(c);
        let text = text.trim_matches(is_padding);
        // Whitespace is refused, because the URL parser would join two sites on two lines into one name, or take the
        // second for a path.
        if text.contains(char::is_whitespace) {
            return Err(BadSite::Name);
        }
        let has_scheme = text.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?', '.']));
        let address = if has_scheme { text.into() } else { format!("https://{}", text.trim_start_matches("//")) };
        let mut url = Url::parse(&address).map_err(|_| BadSite::Name)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(BadSite::Scheme);
        }
        match url.host().map(|host| host.to_owned()) {
            Some(Host::Domain(name)) if is_host_name(name.trim_end_matches('.')) => {
                url.set_host(Some(name.trim_end_matches('.'))).map_err(|_| BadSite::Name)?;
            }
            // An IPv4 address without a scheme must be written in full, because a date or a price parses as a short
            // form.
            Some(Host::Ipv4(address)) if has_scheme || text.starts_with(&address.to_string()) => {}
            Some(Host::Ipv6(_)) => {}
            _ => return Err(BadSite::Name),
        }
        if crate::link::has_login(&url) {
            return Err(BadSite::Login);
        }
        let folder = folder_of(&url);
        Ok(Self { root: Link::new(url).ok_or(BadSite::Length)?.at("/"), has_scheme, folder })
    }
}

impl TryFrom<String> for Site {
    type Error = BadSite;

    fn try_from(text: String) -> Result<Self, BadSite> {
        text.parse()
    }
}

impl From<Site> for String {
    fn from(site: Site) -> Self {
        site.to_string()
    }
}

/// The URL's path as a shop's folder, if it is one or two plain words. A file name, a number or a query marks the
/// address of a page instead.
fn folder_of(url: &Url) -> Option<String> {
    let segments: Vec<_> = url.path().split('/').filter(|segment| !segment.is_empty()).collect();
    let is_word = |segment: &&str| {
        let word = percent_encoding::percent_decode_str(segment).decode_utf8_lossy();
        word.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_') && !PAGE_FOLDERS.contains(segment)
    };
    let is_folder = (1..=2).contains(&segments.len()) && segments.iter().all(is_word) && url.query().is_none();
    is_folder.then(|| format!("/{}/", segments.join("/")))
}

fn is_host_name(name: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let has_ending =
        name.rsplit_once('.').is_some_and(|(_, ending)| idna::domain_to_unicode(ending).0.chars().count() > 1);
    (has_ending || name == "localhost") && name.len() <= 253 && name.split('.').all(is_label)
}

impl Site {
    pub fn of(link: &Link) -> Self {
        Self { root: link.at("/"), has_scheme: true, folder: None }
    }

    pub fn folder(&self) -> Option<&str> {
        self.folder.as_deref()
    }

    /// Drops the folder, because an audit covers a whole site.
    pub fn without_folder(self) -> Self {
        Self { folder: None, ..self }
    }

    /// Whether the address is a firm's page on a social network, a link service, a map or a marketplace.
    pub fn is_profile(&self) -> bool {
        crate::profile_hosts::includes(self.root.host())
    }

    /// Whether a typed address has a path or a query, which a check ignores.
    pub fn is_typed_with_path(text: &str) -> bool {
        let address = text.trim().split_once("://").map_or(text.trim(), |(_, rest)| rest);
        address.trim_matches('/').contains(['/', '?'])
    }

    /// Takes the folder of `earlier` if this site has none, so that a shop keeps its folder when it is later named
    /// without it.
    pub fn or_folder_of(self, earlier: &Self) -> Self {
        Self { folder: self.folder.or_else(|| earlier.folder.clone()), ..self }
    }

    /// The host, with its port if it has one.
    pub fn name(&self) -> String {
        with_port(self.root.host(), self.root.port())
    }

    /// The name without `www`.
    pub fn shop_name(&self) -> String {
        with_port(without_www(self.root.host()), self.root.port())
    }

    pub fn domain(&self) -> String {
        domain(&self.root)
    }

    pub fn root(&self) -> &Link {
        &self.root
    }

    /// The home addresses to try, in order.
    pub fn roots(&self) -> Vec<Link> {
        let plain = (!self.has_scheme).then(|| self.root_with("http", self.root.host()));
        [self.root.clone()].into_iter().chain(plain.flatten()).collect()
    }

    pub fn root_with(&self, scheme: &str, host: &str) -> Option<Link> {
        Link::parse(&format!("{scheme}://{}/", with_port(host, self.root.port())))
    }

    /// The same site under its name with `www` added or removed. None for a subdomain or an IP address.
    pub fn twin(&self) -> Option<Self> {
        Some(Self { root: self.root_with(self.root.unmasked().scheme(), &twin(self.root.host())?)?, ..self.clone() })
    }

    /// The same root with or without `www`, if the site spans both.
    pub fn twin_of(&self, root: &Link) -> Option<Link> {
        self.root_with(root.unmasked().scheme(), &twin(root.host())?).filter(|twin| self.holds(twin))
    }

    /// Whether the link belongs to this site. A site with a port is that origin alone, in either scheme if none was
    /// given. Any other site spans both schemes, with and without `www`.
    pub fn holds(&self, link: &Link) -> bool {
        match self.root.port() {
            None => link.port().is_none() && without_www(link.host()) == without_www(self.root.host()),
            Some(_) if self.has_scheme => link.origin() == self.root.origin(),
            port => link.port() == port && link.host() == self.root.host(),
        }
    }
}

/// The printed form parses back into the same site.
impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.has_scheme { formatter.write_str(self.root.origin()) } else { formatter.write_str(&self.name()) }?;
        formatter.write_str(self.folder().unwrap_or_default())
    }
}

/// The key under which a site's pause, lease and ban are kept: its host without `www`. The ports of a host count as one
/// server, except on this machine.
pub fn domain(link: &Link) -> String {
    let host = without_www(link.host());
    with_port(host, link.port().filter(|_| is_local(host)))
}

/// Whether the host, as it is written, is this machine.
pub fn is_local(host: &str) -> bool {
    host == "localhost" || ip_literal(host).is_some_and(|address| address.is_loopback())
}

/// A site's name as people write it, without punycode.
pub fn readable(name: &str) -> String {
    let (host, rest) = name.split_at(name.find([':', '[']).unwrap_or(name.len()));
    idna::domain_to_unicode(host).0 + rest
}

/// A site's name as part of a file's name.
pub fn file_stem(name: &str) -> String {
    name.replace([':', '[', ']'], "_")
}

pub fn ip_literal(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

pub fn without_www(host: &str) -> &str {
    host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host)
}

/// Whether `host` is `domain` or lies under it.
pub fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
}

/// The host with `www` added or removed. None for a subdomain or an IP address.
pub fn twin(host: &str) -> Option<String> {
    let bare = without_www(host);
    let is_registrable = ip_literal(host).is_none() && psl::domain_str(bare) == Some(bare);
    is_registrable.then(|| if bare == host { format!("www.{bare}") } else { bare.into() })
}

fn with_port(host: &str, port: Option<u16>) -> String {
    port.map_or_else(|| host.into(), |port| format!("{host}:{port}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(text: &str) -> Site {
        text.parse().unwrap()
    }

    #[test]
    fn a_site_is_read_as_people_type_it() {
        for (typed, clean) in [
            (" Example.KZ. ", "example.kz"),
            ("\u{200f}example.kz/page?from=http://a.kz\u{200e}", "example.kz"),
            ("HTTP://www.example.kz:80/a.html", "http://www.example.kz"),
            ("example.kz/fa/store", "example.kz/fa/store/"),
            ("example.kz/product/teapot/", "example.kz"),
            ("«пример.қаз»", "xn--e1afmkfd.xn--80ao21a"),
            ("example.kz:8443", "example.kz:8443"),
            ("http://0x7f.1/", "http://127.0.0.1"),
        ] {
            assert_eq!(site(typed).to_string(), clean);
        }
    }

    #[test]
    fn what_is_no_site_is_refused_with_its_cause() {
        for text in [
            "", "two words.kz", "a.kz\nb.kz", "a.kz/ b.kz", "example", "01.02.2026", "12.5", "a..kz",
            "+7 701 555 01 23", "т.е",
        ] {
            assert_eq!(text.parse::<Site>().err(), Some(BadSite::Name), "{text}");
        }
        assert_eq!("ftp://example.kz".parse::<Site>().err(), Some(BadSite::Scheme));
        assert_eq!("info@example.kz".parse::<Site>().err(), Some(BadSite::Login));
        assert_eq!(format!("example.kz/{}", "a".repeat(10_000)).parse::<Site>().err(), Some(BadSite::Length));
    }

    #[test]
    fn a_port_narrows_a_site_to_its_origin() {
        let holds = |name, address| site(name).holds(&Link::parse(address).unwrap());
        assert!(holds("example.kz", "http://www.example.kz/a"));
        assert!(!holds("example.kz", "https://shop.example.kz/"));
        assert!(!holds("example.kz", "https://example.kz:8443/"));
        assert!(!holds("http://example.kz:81", "http://www.example.kz:81/"));
        assert!(!holds("http://example.kz:81", "https://example.kz:81/"));
    }

    #[test]
    fn only_a_registrable_name_has_a_twin() {
        assert_eq!(twin("firm.com.kz").as_deref(), Some("www.firm.com.kz"));
        assert_eq!(twin("www.firm.kz").as_deref(), Some("firm.kz"));
        assert_eq!(twin("shop.firm.kz"), None);
        assert_eq!(twin("10.0.0.1"), None);
    }
}
