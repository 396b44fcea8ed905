//! What a page says of itself in `meta` and `link` tags.

use kit::html::Tag;
use kit::text::{collapse, contains_any};

use url::Url;

use super::elements::{Elements, filled};

const ROBOTS_NAMES: [&str; 3] = ["robots", "yandex", "googlebot"];

impl Elements {
    pub(super) fn meta(&mut self, tag: &Tag) {
        let Some(content) = filled(tag, "content").map(|content| collapse(&content)) else { return };
        let (name, property, lower) = (tag.lowercase("name"), tag.lowercase("property"), content.to_lowercase());
        match (name.as_str(), tag.lowercase("http-equiv").as_str()) {
            ("description", _) if self.description.is_none() => self.description = Some(content.clone()),
            (bot, _) if ROBOTS_NAMES.contains(&bot) => self.robots.push((name.clone(), lower)),
            ("viewport", _) => self.sign("viewport", contains_any(&lower, &["device-width", "initial-scale"])),
            ("generator", _) => self.load(Some(&format!("generator:{content}"))),
            (_, "content-security-policy") => {
                self.sign("upgrades-requests", lower.contains("upgrade-insecure-requests"))
            }
            (_, "refresh") => {
                self.refresh = content.split_once('=').map(|(_, target)| target.trim_matches([' ', '\'', '"']).into());
                self.sign("meta-refresh", self.refresh.is_some());
            }
            _ => {}
        }
        if let Some(property) = [property, name].into_iter().find(|key| key.starts_with("og:")) {
            self.open_graph.push((property, content));
        }
    }

    /// These are relative to the page's own address, whatever its `base`.
    pub(super) fn add_header_links(&mut self, headers: &[(String, String)], page: &Url) {
        for link in kit::headers::links(headers) {
            let Ok(url) = page.join(link.href).map(String::from) else { continue };
            if link.has_relation("canonical") {
                self.canonicals.push(url);
            } else if let Some(code) = link.parameter("hreflang").filter(|_| link.has_relation("alternate")) {
                let alternate = (code.to_owned(), url);
                self.alternates.extend(Some(alternate).filter(|alternate| !self.alternates.contains(alternate)));
            }
        }
    }

    pub(super) fn link(&mut self, tag: &Tag) {
        let Some(href) = filled(tag, "href") else { return };
        for relation in tag.lowercase("rel").split_whitespace() {
            match relation {
                "canonical" => self.canonicals.push(href.clone()),
                "alternate" => {
                    self.alternates.extend(filled(tag, "hreflang").map(|code| (code, href.clone())));
                    self.sign("mobile-version", tag.lowercase("media").contains("max-width"));
                }
                "icon" | "apple-touch-icon" => self.sign("icon", true),
                "stylesheet" => self.load(Some(&href)),
                _ => {}
            }
        }
    }
}
