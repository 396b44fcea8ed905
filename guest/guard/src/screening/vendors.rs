//! Recognises bot challenges and shop-wide passwords by their vendors' marks.
//!
//! A vendor's mark in the body is not enough: an article may quote it. The page must also have
//! little else to say. CAPTCHA widgets in forms and vendors' beacons on normal pages are no challenges.

use kit::lookup;
use memchr::memmem;

use super::bare_page::is_long_with_links;
use crate::wit::common::Document;
use crate::wit::screening::Challenge;

const CHALLENGE_HEADERS: [(&str, &str, &str); 5] = [
    ("cf-mitigated", "challenge", "Cloudflare"),
    ("x-yandex-captcha", "", "Yandex"),
    ("x-amzn-waf-action", "challenge", "AWS WAF"),
    ("x-amzn-waf-action", "captcha", "AWS WAF"),
    ("x-vercel-mitigated", "challenge", "Vercel"),
];
const CHALLENGE_MARKS: [(&str, &str); 24] = [
    ("__arcsjs", "ArvanCloud"),
    ("Transferring to the website", "ArvanCloud"),
    ("_cf_chl_opt", "Cloudflare"),
    ("jschl_vc", "Cloudflare"),
    ("jschl-answer", "Cloudflare"),
    ("Attention Required! | Cloudflare", "Cloudflare"),
    ("/.well-known/ddos-guard/js-challenge/", "DDoS-Guard"),
    ("sucuri_cloudproxy_js", "Sucuri"),
    ("<title>Sucuri WebSite Firewall", "Sucuri"),
    ("captcha-delivery.com/c.js", "DataDome"),
    ("wsidchk", "Imunify360"),
    ("<title>Visitor anti-robot validation", "BitNinja"),
    ("anubis_challenge", "Anubis"),
    ("/_Incapsula_Resource?CWUDNSAI", "Imperva"),
    ("action=\"/checkcaptcha", "Yandex"),
    ("lsrecaptcha", "LiteSpeed"),
    ("/.lsrecap/", "LiteSpeed"),
    ("beget=begetok", "Beget"),
    ("slowAES.decrypt", "nginx testcookie"),
    ("/.well-known/sgcaptcha/", "SiteGround"),
    ("/__qrator/qauth", "Qrator"),
    ("px-captcha", "HUMAN"),
    ("AwsWafIntegration.getToken", "AWS WAF"),
    ("killbot.ru/", "KillBot"),
];
/// On an ordinary page these guard a form; on a refusal they are the way in.
const CAPTCHA_WIDGETS: [(&str, &str); 5] = [
    ("g-recaptcha", "reCAPTCHA"),
    ("h-captcha", "hCaptcha"),
    ("cf-turnstile", "Cloudflare"),
    ("smart-captcha", "Yandex"),
    ("arcaptcha", "ARCaptcha"),
];
const SHOPIFY_SECURITY_REJECTION: u16 = 430;
/// Visible characters up to which a marked page is a challenge. An error page may explain itself at length.
pub const BARE_PAGE_CHARS: usize = 600;
const ERROR_PAGE_CHARS: usize = 4000;

pub fn find(answer: &Document) -> Option<Challenge> {
    let challenge = |is_login, vendor: &str| Challenge { is_login, vendor: vendor.into() };
    challenge_vendor(answer)
        .map(|vendor| challenge(false, vendor))
        .or_else(|| asks_for_shop_password(answer).then(|| challenge(true, "Shopify")))
}

fn challenge_vendor(answer: &Document) -> Option<&'static str> {
    let is_sent = |name, value| lookup(&answer.headers, name).is_some_and(|sent| sent.to_lowercase().contains(value));
    if let Some((.., vendor)) = CHALLENGE_HEADERS.into_iter().find(|&(name, value, _)| is_sent(name, value)) {
        return Some(vendor);
    }
    if redirect_path(answer).is_some_and(|path| path.ends_with("/showcaptcha")) {
        return Some("Yandex");
    }
    if answer.status == SHOPIFY_SECURITY_REJECTION {
        return Some("Shopify");
    }
    // Searching for each mark takes a pass over the body. JSON, and long pages with status 200 and many links, are
    // skipped because they are common and hardly ever challenges.
    if !may_be_markup(answer) || answer.status == 200 && is_long_with_links(&answer.body) {
        return None;
    }
    let marked =
        |marks: &[(&str, &'static str)]| marks.iter().find(|(mark, _)| holds(answer, mark)).map(|(_, vendor)| *vendor);
    let is_refusal = matches!(answer.status, 403 | 429);
    marked(&CHALLENGE_MARKS)
        .filter(|_| says_little(answer))
        .or_else(|| is_refusal.then(|| marked(&CAPTCHA_WIDGETS))?.filter(|_| says_at_most(answer, BARE_PAGE_CHARS)))
}

fn asks_for_shop_password(answer: &Document) -> bool {
    // Elsewhere `/password` is where an account page sends someone who forgot theirs.
    let own_path = path_of(&answer.url);
    let is_storefront =
        own_path == "/" || ["/products", "/collections", "/sitemap"].iter().any(|start| own_path.starts_with(start));
    is_storefront && redirect_path(answer) == Some("/password")
        || holds(answer, "storefront_password") && says_little(answer)
}

fn redirect_path(answer: &Document) -> Option<&str> {
    lookup(&answer.headers, "location").filter(|_| (300..400).contains(&answer.status)).map(path_of)
}

fn path_of(url: &str) -> &str {
    let url = url.split(['?', '#']).next().unwrap_or(url);
    url.split_once("//").map_or(url, |(_, rest)| rest.find('/').map_or("/", |start| &rest[start..]))
}

fn holds(answer: &Document, mark: &str) -> bool {
    memmem::find(&answer.body, mark.as_bytes()).is_some()
}

fn may_be_markup(answer: &Document) -> bool {
    !matches!(answer.body.first(), Some(b'{' | b'['))
}

fn says_little(answer: &Document) -> bool {
    says_at_most(answer, if answer.status == 200 { BARE_PAGE_CHARS } else { ERROR_PAGE_CHARS })
}

fn says_at_most(answer: &Document, most: usize) -> bool {
    let html = kit::decode::html(&answer.body, &answer.headers);
    html.trim_start().starts_with('<')
        && kit::html::walk::<()>(&html).is_ok_and(|((), text)| text.chars().count() <= most)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(path: &str, status: u16, headers: &[(&str, &str)], body: &str) -> Option<String> {
        let headers = headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let answer = Document { url: format!("https://shop.test{path}"), status, headers, body: body.into() };
        find(&answer).map(|found| format!("{} {}", found.vendor, if found.is_login { "login" } else { "challenge" }))
    }

    #[test]
    fn challenges_are_known_by_header_redirect_or_body() {
        assert_eq!(verdict("/", 403, &[("cf-mitigated", "Challenge")], "").unwrap(), "Cloudflare challenge");
        assert_eq!(verdict("/a", 302, &[("location", "/showcaptcha?k=1")], "").unwrap(), "Yandex challenge");
        assert_eq!(
            verdict("/robots.txt", 200, &[], "<script>set('__arcsjs')</script>").unwrap(),
            "ArvanCloud challenge"
        );
        assert_eq!(verdict("/", 302, &[("location", "https://shop.test/password")], "").unwrap(), "Shopify login");
        assert_eq!(verdict("/", 403, &[], "<p>A robot?<div class=g-recaptcha>").unwrap(), "reCAPTCHA challenge");
    }

    #[test]
    fn a_long_challenge_is_known_unless_it_is_served_as_a_page_full_of_links() {
        let challenge = format!("<div id=px-captcha></div><script>{}</script>", "f();".repeat(50_000));
        let links = "<link rel=preload href=/a.js>".repeat(30);
        assert!(verdict("/", 200, &[], &challenge).is_some());
        assert!(verdict("/", 200, &[], &format!("{links}<div id=px-captcha></div>")).is_some());
        assert!(verdict("/", 403, &[], &format!("{links}{challenge}")).is_some());
        assert!(verdict("/", 200, &[], &format!("{links}{challenge}")).is_none());
    }

    #[test]
    fn pages_that_only_mention_a_challenge_are_none() {
        let article = format!("<h1>What __arcsjs means</h1><p>{}", "It is a cookie. ".repeat(60));
        assert_eq!(verdict("/blog", 200, &[], &article), None);
        assert_eq!(verdict("/robots.txt", 200, &[], "User-agent: *\nDisallow: /*wsidchk"), None);
        assert_eq!(verdict("/api", 200, &[], r#"[{"name":"jschl"}]"#), None);
        assert_eq!(verdict("/", 200, &[], "<script src=/cdn-cgi/challenge-platform/main.js></script>"), None);
        assert_eq!(verdict("/contacts", 200, &[], "<form><div class=g-recaptcha></form>"), None);
        assert_eq!(verdict("/forgot", 302, &[("location", "/password")], ""), None);
        assert_eq!(verdict("/", 503, &[("server", "cloudflare")], "<h1>Back soon</h1>"), None);
    }
}
