//! Texts in a reader's language, from the Fluent files in `host/messages`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use model::Language;
use model::clock::{Millis, in_kazakhstan};

/// Embeds the Fluent files of the given language code and names as one `Messages`.
macro_rules! messages {
    ($code:literal, $($name:literal),+) => {
        Messages::new(
            $code,
            concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $code, "/", $name, ".ftl"))),+),
        )
    };
}

pub struct Messages {
    pub code: &'static str,
    source: &'static str,
    bundle: FluentBundle<FluentResource>,
}

impl Messages {
    fn new(code: &'static str, source: &'static str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect("the language code is valid")]);
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(source.into()).expect("the message file is valid"));
        Self { code, source, bundle }
    }

    pub fn of_web_app(language: Language) -> &'static Self {
        static ALL: LazyLock<[Messages; 3]> = LazyLock::new(|| {
            [
                messages!("ru", "web", "leads", "watch", "preview"),
                messages!("kk", "web", "leads", "watch", "preview"),
                messages!("en", "web", "leads", "watch", "preview"),
            ]
        });
        &ALL[language as usize]
    }

    /// The texts of the audit bot's public page. None if the page is not translated into this language.
    pub fn of_audit_policy(code: &str) -> Option<Self> {
        match code {
            "ru" => Some(messages!("ru", "audit-policy")),
            "kk" => Some(messages!("kk", "audit-policy")),
            "en" => Some(messages!("en", "audit-policy")),
            _ => None,
        }
    }

    /// The texts of the catalog bot's public page. None if the page is not translated into this language.
    pub fn of_catalog_policy(code: &str) -> Option<Self> {
        match code {
            "fa" => Some(messages!("fa", "catalog-policy")),
            "en" => Some(messages!("en", "catalog-policy")),
            _ => None,
        }
    }

    /// The ids of all messages, in the order of the file.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.source
            .lines()
            .filter_map(|line| line.split_once(" ="))
            .map(|(id, _)| id)
            .filter(|id| self.bundle.has_message(id))
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// The message, if this id has one.
    pub fn find(&self, id: &str) -> Option<String> {
        self.bundle.has_message(id).then(|| self.get(id))
    }

    /// A note for a reused check, which says when it was made and when a new one can be made.
    pub fn reuse_note(&self, checked_at: Millis, kept_for: Millis) -> String {
        self.with(
            "reused",
            &[("then", in_kazakhstan(checked_at).into()), ("next", in_kazakhstan(checked_at + kept_for).into())],
        )
    }

    pub fn with(&self, id: &str, values: &[(&'static str, FluentValue<'static>)]) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else { return id.into() };
        self.bundle
            .format_pattern(pattern, Some(&FluentArgs::from_iter(values.iter().cloned())), &mut Vec::new())
            .into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_the_same_messages() {
        let ids = |messages: Messages| messages.ids().collect::<Vec<_>>();
        assert!(!ids(messages!("en", "web", "leads", "watch", "preview")).is_empty());
        assert_eq!(
            ids(messages!("ru", "web", "leads", "watch", "preview")),
            ids(messages!("en", "web", "leads", "watch", "preview"))
        );
        assert_eq!(
            ids(messages!("kk", "web", "leads", "watch", "preview")),
            ids(messages!("en", "web", "leads", "watch", "preview"))
        );
        assert_eq!(ids(messages!("ru", "audit-policy")), ids(messages!("en", "audit-policy")));
        assert_eq!(ids(messages!("kk", "audit-policy")), ids(messages!("en", "audit-policy")));
        assert_eq!(ids(messages!("fa", "catalog-policy")), ids(messages!("en", "catalog-policy")));
    }
}
