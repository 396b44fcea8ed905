//! What the host would record of a sound site, apart from its pages.

use mehman_audit::wit::audit_types::*;

use crate::markup::url;

pub const TWIN: &str = "https://www.zhaina.example/";
pub const PLAIN: &str = "http://zhaina.example/";
pub const MADE_UP: &str = "/no-such-page";

pub fn sound_record() -> SiteRecord {
    let sent_home = |role, from: &str| Page {
        redirects: vec![Redirect { url: from.into(), status: 301 }],
        failure: failure("repeat"),
        ..answer(&url("/"), role, None)
    };
    let rules = format!("User-agent: *\nDisallow: /cart\nSitemap: {}\n", url("/sitemap.xml"));
    SiteRecord {
        site: "zhaina.example".into(),
        url: url("/"),
        checked_at: "2026-03-10T08:00:00Z".into(),
        outcome: "complete".parse().unwrap(),
        reason: None,
        certificate: Some(certificate("2026-02-01", "2026-05-01", None)),
        tls_failure: None,
        robots: Some(RobotsFile {
            url: url("/robots.txt"),
            status: Some(200),
            failure: None,
            bytes: rules.len() as u32,
            text: rules,
            closed: Vec::new(),
        }),
        sitemaps: vec![SitemapFile {
            url: url("/sitemap.xml"),
            found_by: FoundBy::Robots,
            status: Some(200),
            failure: None,
            is_index: false,
            count: 0,
            urls: Vec::new(),
            newest: Some("2026-02-20".into()),
            flaw: None,
        }],
        pages: Vec::new(),
        probes: vec![answer(&url(MADE_UP), "missing", Some(404)), sent_home("http", PLAIN), sent_home("twin", TWIN)],
        speed: Vec::new(),
        saved_page: None,
    }
}

pub fn answer(url: &str, role: &str, status: Option<u16>) -> Page {
    Page {
        url: url.into(),
        role: role.parse().unwrap(),
        redirects: Vec::new(),
        status,
        failure: None,
        headers: Vec::new(),
        facts: None,
    }
}

pub fn failure(code: &str) -> Option<Failure> {
    Some(Failure { code: code.into(), reason: format!("the test says {code}") })
}

pub fn certificate(from: &str, until: &str, problem: Option<&str>) -> Certificate {
    Certificate {
        not_before: format!("{from}T12:00:00Z"),
        not_after: format!("{until}T12:00:00Z"),
        ends_with_issuer: false,
        valid: problem.is_none(),
        problem: problem.map(|word| word.parse().unwrap()),
        outdated: None,
    }
}
