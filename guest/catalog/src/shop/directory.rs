//! A shop's page on Emalls. Only the link to the shop's own site is read.

use kit::text::{is_invisible, is_within};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use crate::html::{Tag, Tree};
use crate::wit::common::Document;
use crate::words::addresses::PROFILE_HOSTS;

pub fn read(page: &Document, link_id: &str) -> Result<String, String> {
    let source = kit::decode::html(&page.body, &page.headers);
    let tree = Tree::parse(&source);
    let link = tree.all(Tag::Anchor).find(|link| link.id().ends_with(link_id));
    let site = site(&link.ok_or("the page has no link to a shop's site")?.attribute("href").unwrap_or_default())?;
    let host = site.host_str().unwrap_or_default();
    let directory = Url::parse(&page.url).ok();
    if directory.as_ref().and_then(Url::host_str).is_some_and(|it| is_within(host, it.trim_start_matches("www."))) {
        return Err("the link leads back to the directory".into());
    }
    if PROFILE_HOSTS.split_ascii_whitespace().any(|domain| is_within(host, domain)) {
        return Err("the link leads to a profile on another service".into());
    }
    Ok(site.origin().ascii_serialization())
}

/// Shops type their own addresses: with no scheme, with letters before it, with padding.
fn site(href: &str) -> Result<Url, &'static str> {
    let decoded = percent_decode_str(href).decode_utf8_lossy().to_lowercase();
    let typed: String = decoded.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).collect();
    let (before, address) =
        typed.split_at(typed.split('?').next().and_then(|it| it.rfind("://")).map_or(0, |at| at + 3));
    let scheme = if before.ends_with("http://") { "http" } else { "https" };
    let address = address.trim_start_matches('/');
    if address.is_empty() {
        return Err("the shop lists no site");
    }
    let url = Url::parse(&format!("{scheme}://{address}")).ok().filter(|url| url.username().is_empty());
    let is_site = |url: &Url| match url.host() {
        Some(Host::Domain(name)) => name.rsplit_once('.').is_some_and(|(name, top)| !name.is_empty() && top.len() > 1),
        _ => before.ends_with("://"),
    };
    url.filter(is_site).ok_or("the link is not a site's address")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(href: &str) -> Result<String, String> {
        let page = format!("<a href='https://ad.test'>ad</a><a ID='Main_HlkWebsite1' href='{href}'>site</a>");
        read(&crate::document("https://www.directory.test/Shop/1/", &page), "HlkWebsite1")
    }

    #[test]
    fn mistyped_addresses_give_their_origin() {
        for href in
            ["Tea.test", "Https://tea.test/fa/", "xhttps://tea.test", "http://https://tea.test%09", "//tea.test"]
        {
            assert_eq!(listed(href).as_deref(), Ok("https://tea.test"), "{href}");
        }
        assert_eq!(listed("http://tea.test:8080/shop").as_deref(), Ok("http://tea.test:8080"));
    }

    #[test]
    fn what_is_no_site_gives_a_reason() {
        for (href, reason) in [
            ("", "no site"),
            ("dealer/12", "not a site"),
            ("me@tea.test", "not a site"),
            ("https://www.instagram.com/tea", "profile"),
            ("https://directory.test/Shop/1", "directory"),
        ] {
            assert!(listed(href).unwrap_err().contains(reason), "{href}");
        }
    }
}
