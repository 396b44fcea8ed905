//! Recognises a CDN's address by the headers of its answers.
//!
//! One tenant of a shared host can send any header, so several sites must agree, and outnumber those that do not.

use std::collections::HashSet;

use super::Answer;

/// A header that a CDN adds, and a word in its value.
const MARKS: [(&str, &str); 18] = [
    ("cf-ray", ""),
    ("server", "cloudflare"),
    ("server", "arvancloud"),
    ("ar-request-id", ""),
    ("server", "derak"),
    ("server", "sotoon"),
    ("server", "wcdn"),
    ("wcdn-edge", ""),
    ("server", "ddos-guard"),
    ("server", "qrator"),
    ("server", "bunnycdn"),
    ("x-amz-cf-id", ""),
    ("x-fastly-request-id", ""),
    ("x-served-by", "cache-"),
    ("x-akamai-transformed", ""),
    ("x-sucuri-id", ""),
    ("x-vercel-id", ""),
    ("x-nf-request-id", ""),
];
const SITES_NEEDED: usize = 3;
/// Once this many sites have answered without a CDN's header, the address is taken not to be a CDN's.
const MAX_PLAIN_SITES: usize = 100;

#[derive(Default)]
pub struct CdnEvidence {
    marked_sites: HashSet<String>,
    plain_sites: HashSet<String>,
    is_settled: bool,
}

impl CdnEvidence {
    /// Adds the answer to the evidence. True only once, for the answer that proves the address to be a CDN's.
    pub fn is_proved_by(&mut self, answer: &Answer) -> bool {
        if self.is_settled {
            return false;
        }
        let has = |(name, word): &(&str, &str)| answer.header(name).is_some_and(|it| it.to_lowercase().contains(word));
        let sites = if MARKS.iter().any(has) { &mut self.marked_sites } else { &mut self.plain_sites };
        let host = answer.link.host();
        sites.insert(psl::domain_str(host).unwrap_or(host).into());
        let is_cdn = self.marked_sites.len() >= SITES_NEEDED.max(self.plain_sites.len() + 1);
        self.is_settled = is_cdn || self.plain_sites.len() >= MAX_PLAIN_SITES;
        is_cdn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::Link;

    /// After how many of the answers the address counts as a CDN's. A `+` marks an answer with a CDN's header.
    fn answers_needed(hosts: &str) -> Option<usize> {
        let mut evidence = CdnEvidence::default();
        let proves = |host: &str| {
            let server = if host.starts_with('+') { "ArvanCloud" } else { "nginx" };
            let link = Link::parse(&format!("https://{}.test/", host.trim_start_matches('+'))).unwrap();
            evidence.is_proved_by(&Answer::new(link, 200, vec![("server".into(), server.into())]))
        };
        hosts.split(' ').position(proves).map(|index| index + 1)
    }

    #[test]
    fn a_few_tenants_cannot_make_their_host_a_cdn() {
        assert_eq!(answers_needed("+a +b +c"), Some(3));
        assert_eq!(answers_needed("+a +www.a +shop.a +a"), None);
        assert_eq!(answers_needed("p q r s +a +b +c"), None);
    }
}
