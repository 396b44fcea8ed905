//! The words of one language.

use std::cell::OnceCell;

use crate::wit::audit_types::Language;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use jiff::Timestamp;
use jiff::tz::{Offset, offset};

macro_rules! language {
    ($code:literal) => {
        (
            $code,
            [
                include_str!(concat!("../../messages/", $code, "/checks.ftl")),
                include_str!(concat!("../../messages/", $code, "/report.ftl")),
            ],
        )
    };
}

/// All of Kazakhstan keeps this time, the year round.
const READERS_OFFSET: Offset = offset(5);

pub struct Messages {
    pub language: &'static str,
    bundle: FluentBundle<FluentResource>,
    first_broken: OnceCell<String>,
}

impl Messages {
    pub fn load(language: Language) -> Result<Self, String> {
        let (language, files) = match language {
            Language::Ru => language!("ru"),
            Language::Kk => language!("kk"),
            Language::En => language!("en"),
        };
        let mut bundle = FluentBundle::new(language.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        for file in files {
            let resource = FluentResource::try_new(file.into()).ok();
            resource
                .and_then(|resource| bundle.add_resource(resource).ok())
                .ok_or_else(|| format!("the messages in {language} do not parse"))?;
        }
        Ok(Self { language, bundle, first_broken: OnceCell::new() })
    }

    /// The message `id`, or `id.attribute`. None if there is none, or if it needs more than `arguments`.
    pub fn find(&self, key: &str, arguments: &[(&str, &str)]) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((id, attribute)) => self.bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(key)?.value()?,
        };
        let arguments: FluentArgs = arguments.iter().map(|&(name, text)| (name, value(text))).collect();
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        errors.is_empty().then_some(text)
    }

    /// A message that the report cannot do without; `vouch_for` fails if it is broken.
    pub fn fill(&self, key: &str, arguments: &[(&str, &str)]) -> String {
        self.find(key, arguments).unwrap_or_else(|| self.first_broken.get_or_init(|| key.into()).clone())
    }

    pub fn say(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    pub fn count(&self, key: &str, count: impl ToString) -> String {
        self.fill(key, &[("count", &count.to_string())])
    }

    /// The message for a word of an open vocabulary, or else the word itself.
    pub fn word(&self, vocabulary: &str, word: &str) -> String {
        self.find(&format!("{vocabulary}-{word}"), &[]).unwrap_or_else(|| super::shown::line(word))
    }

    /// The day that an RFC 3339 time falls on in Kazakhstan, in words.
    pub fn date(&self, time: &str) -> String {
        let Ok(date) = time.parse::<Timestamp>().map(|time| READERS_OFFSET.to_datetime(time)) else {
            return super::shown::line(time);
        };
        let [day, month, year] = [date.day().into(), date.month().into(), date.year()].map(|part| part.to_string());
        self.fill("date", &[("day", &day), ("month", &month), ("year", &year)])
    }

    pub fn decimal(&self, number: f64, places: usize) -> String {
        format!("{number:.places$}").replace('.', &self.say("decimal-separator"))
    }

    pub fn vouch_for<T>(&self, output: T) -> Result<T, String> {
        match self.first_broken.get() {
            Some(key) => Err(format!("the message {key} is missing or broken in {}", self.language)),
            None => Ok(output),
        }
    }
}

/// Whole numbers choose plural forms; "007" stays as it was written.
fn value(text: &str) -> FluentValue<'_> {
    text.parse::<u32>().ok().filter(|number| number.to_string() == text).map_or(text.into(), Into::into)
}
