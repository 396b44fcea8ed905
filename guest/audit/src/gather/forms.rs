//! What a form asks for. Names and hints are read to tell its purpose, and are not recorded.

use kit::html::Tag;
use kit::text::contains_any;
use url::Url;

use super::nesting::Region;
use crate::wit::page_types::{Form, FormMethod};

const CONTACT_HINTS: [&str; 9] = ["phone", "tel", "mail", "телефон", "номер", "нөмір", "почта", "+7", "whatsapp"];
const LABEL_HINTS: [&str; 6] = ["phone", "mail", "телефон", "почта", "пошта", "whatsapp"];

pub struct OpenForm {
    method: FormMethod,
    action: String,
    region: Region,
    fields: Vec<String>,
    asks_for_contact: bool,
    is_labelled_for_contact: bool,
}

impl OpenForm {
    pub fn new(tag: &Tag, region: Region) -> Self {
        let action = tag.attribute("action").unwrap_or_default();
        Self {
            method: if tag.lowercase("method") == "post" { FormMethod::Post } else { FormMethod::Get },
            action,
            region,
            fields: Vec::new(),
            asks_for_contact: false,
            is_labelled_for_contact: false,
        }
    }

    pub fn add_field(&mut self, tag: &Tag) {
        self.fields.push(field_type(tag));
        self.asks_for_contact |= asks_for_contact(tag);
    }

    pub fn add_label(&mut self, text: &str) {
        self.is_labelled_for_contact |= contains_any(&text.to_lowercase(), &LABEL_HINTS);
    }

    pub fn finish(&self, base: &Url) -> Form {
        let has = |kind: &str| self.fields.iter().any(|field| field == kind);
        let is_comment_form = self.action.contains("wp-comments-post");
        let purpose = match () {
            () if has("password") => "login",
            () if (self.asks_for_contact || self.is_labelled_for_contact && has("text")) && !is_comment_form => "lead",
            () => "other",
        };
        let is_sent_by_script = self.action.is_empty() || self.action.starts_with('#');
        let destination = base.join(&self.action).ok().filter(|url| !is_sent_by_script && url.origin().is_tuple());
        Form {
            method: self.method,
            destination: destination.map(|url| url.origin().ascii_serialization()),
            fields: self.fields.clone(),
            extra: vec![("purpose".into(), purpose.into()), ("region".into(), self.region.as_ref().into())],
        }
    }
}

fn field_type(tag: &Tag) -> String {
    match (tag.name, tag.lowercase("type")) {
        ("input", kind) if kind.is_empty() => "text".into(),
        ("input", kind) => kind,
        (name, _) => name.into(),
    }
}

/// Phone fields are often of type `text`.
pub fn asks_for_contact(tag: &Tag) -> bool {
    match field_type(tag).as_str() {
        "tel" | "email" => true,
        // Tilda keeps a block's settings in nameless text areas.
        "textarea" => tag.attribute("name").is_some_and(|name| !name.contains("captcha")),
        "text" | "number" => ["name", "id", "class", "placeholder", "aria-label", "autocomplete"]
            .iter()
            .any(|hint| contains_any(&tag.lowercase(hint), &CONTACT_HINTS)),
        _ => false,
    }
}
