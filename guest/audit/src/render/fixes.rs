//! Fixes for the developer's page, filled in from what the check saw. What only the owner knows is left blank.

use std::collections::BTreeSet;

use askama::filters::{Html, escape};
use kit::contacts::{EMAIL_MASK, PHONE_MASK};
use kit::lookup;
use kit::text::contains_any;
use serde_json::Value;
use url::Url;

use super::finding::Finding;
use super::view::View;
use crate::cities;

const VIEWPORT: &str = r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#;
/// A template sets these lines for all pages at once, so a few examples are enough.
const MAX_EXAMPLES: usize = 5;

pub struct Fix<'a> {
    pub finding: Finding<'a>,
    /// Where the code goes.
    pub instruction: String,
    pub code: String,
}

/// Findings that one change mends share a single fix.
pub fn all<'a>(view: &View<'a>) -> Vec<Fix<'a>> {
    let mut kinds = BTreeSet::new();
    let fix = |&finding: &Finding<'a>| {
        let (kind, lines) = Writer { view, finding }.write()?;
        let is_wanted = !lines.is_empty() && kinds.insert(kind);
        is_wanted.then(|| Fix { finding, instruction: view.messages.word("paste", kind), code: lines.join("\n") })
    };
    view.faults().filter_map(fix).collect()
}

struct Writer<'v, 'a> {
    view: &'v View<'a>,
    finding: Finding<'a>,
}

impl Writer<'_, '_> {
    /// The kind of fix, and its lines.
    fn write(&self) -> Option<(&'static str, Vec<String>)> {
        Some(match self.finding.record.id.as_str() {
            "robots.blocks-yandex" | "robots.blocks-google" if self.has_no_other_rules() => {
                ("robots-file", self.robots_file())
            }
            "robots.is-html" => ("robots-new", self.robots_file()),
            "robots.blocks-key-page" => ("robots-pages", self.allowances()),
            "robots.blocks-scripts" => ("robots-scripts", self.allowances()),
            "robots.blocks-ai-search" => ("robots-groups", self.assistant_groups()),
            "sitemap.not-in-robots" => ("robots-sitemap", self.sitemap_line().into_iter().collect()),
            "mobile.no-viewport" => ("viewport", vec![VIEWPORT.into()]),
            "canonical.missing"
            | "canonical.foreign"
            | "canonical.all-home"
            | "canonical.shared"
            | "canonical.other-language"
            | "canonical.wrong-origin" => ("canonical", self.canonicals()),
            "hreflang.missing" => ("hreflang", self.alternates()?),
            "og.missing" => ("open-graph", self.open_graph()),
            "schema.no-business" => ("business", self.business()),
            _ => return None,
        })
    }

    fn blank(&self, name: &str) -> String {
        self.view.messages.word("blank", name)
    }

    fn noted(&self, name: &str) -> Option<&str> {
        lookup(&self.view.report.judgement.extra, name)
    }

    /// A text of the home page, unless a contact was hidden in it.
    fn previewed(&self, name: &str) -> Option<&str> {
        lookup(&self.view.report.judgement.preview, name).filter(|text| is_whole(text))
    }

    fn home(&self) -> String {
        let home = self.previewed("url").and_then(|url| web_address(url)?.join("/").ok());
        home.map_or_else(|| self.blank("address"), String::from)
    }

    fn pages(&self) -> impl Iterator<Item = Url> {
        self.finding.record.pages.iter().filter_map(|page| web_address(page)).take(MAX_EXAMPLES)
    }

    fn sitemap_line(&self) -> Option<String> {
        Some(format!("Sitemap: {}", web_address(self.noted("sitemap")?)?))
    }

    fn has_no_other_rules(&self) -> bool {
        self.finding.record.evidence.iter().all(|evidence| lookup(&evidence.extra, "other_rules") == Some("none"))
    }

    fn robots_file(&self) -> Vec<String> {
        let rules: &[&str] = match self.view.report.judgement.platform.as_deref() {
            Some("wordpress") => &["Disallow: /wp-admin/", "Allow: /wp-admin/admin-ajax.php"],
            Some("bitrix") => &["Disallow: /bitrix/admin/", "Disallow: /personal/"],
            _ => &["Disallow:"],
        };
        ["User-agent: *"].iter().chain(rules).map(|line| line.to_string()).chain(self.sitemap_line()).collect()
    }

    fn allowances(&self) -> Vec<String> {
        self.pages().map(|url| format!("Allow: {}", url.path())).collect()
    }

    fn assistant_groups(&self) -> Vec<String> {
        let bots = self.finding.record.evidence.iter().filter_map(|evidence| evidence.value.as_deref());
        let agents =
            bots.flat_map(|bots| bots.split(", ")).map(|bot| format!("User-agent: {}", super::shown::line(bot)));
        agents.chain(["Allow: /".into()]).collect()
    }

    fn canonicals(&self) -> Vec<String> {
        self.pages().map(|url| format!(r#"<link rel="canonical" href="{}">"#, attribute(url.as_str()))).collect()
    }

    fn alternates(&self) -> Option<Vec<String>> {
        let evidence = self.finding.record.evidence.first()?;
        let russian = lookup(&evidence.extra, "russian").and_then(web_address);
        let russian = russian.map_or_else(|| self.blank("russian"), String::from);
        let kazakh = String::from(self.pages().next()?);
        let tag = |(code, url): (&str, &str)| {
            format!(r#"<link rel="alternate" hreflang="{code}" href="{}">"#, attribute(url))
        };
        Some([("ru", &*russian), ("kk", &*kazakh), ("x-default", &*russian)].map(tag).into())
    }

    fn open_graph(&self) -> Vec<String> {
        let known = |names: &[&str], blank: &str| {
            names.iter().find_map(|name| self.previewed(name)).map_or_else(|| self.blank(blank), String::from)
        };
        let properties = [
            ("title", known(&["og:title", "title"], "name")),
            ("description", known(&["og:description", "description"], "description")),
            ("url", known(&["url"], "address")),
            ("image", known(&["og:image"], "picture")),
        ];
        let tag =
            |(name, text): (&str, String)| format!(r#"<meta property="og:{name}" content="{}">"#, attribute(&text));
        properties.map(tag).into()
    }

    fn business(&self) -> Vec<String> {
        let city = self.noted("city").and_then(cities::with_id);
        let locality = city.map_or_else(|| self.blank("city"), |city| city.russian.into());
        let field = |name: &str, text: String| format!("\"{name}\": {}", Value::from(text));
        vec![
            r#"<script type="application/ld+json">"#.into(),
            "{".into(),
            r#"  "@context": "https://schema.org","#.into(),
            r#"  "@type": "LocalBusiness","#.into(),
            format!("  {},", field("name", self.blank("name"))),
            format!("  {},", field("url", self.home())),
            format!("  {},", field("telephone", self.blank("phone"))),
            r#"  "address": {"#.into(),
            r#"    "@type": "PostalAddress","#.into(),
            format!("    {},", field("streetAddress", self.blank("street"))),
            format!("    {}", field("addressLocality", locality)),
            "  }".into(),
            "}".into(),
            "</script>".into(),
        ]
    }
}

fn is_whole(text: &str) -> bool {
    !contains_any(text, &[PHONE_MASK, EMAIL_MASK])
}

fn web_address(url: &str) -> Option<Url> {
    Url::parse(url).ok().filter(|parsed| matches!(parsed.scheme(), "http" | "https") && is_whole(url))
}

/// The site's text must stay text in the page that the code is pasted into, too.
fn attribute(text: &str) -> String {
    let Ok(escaped) = escape(super::shown::line(text), Html);
    escaped.to_string()
}
