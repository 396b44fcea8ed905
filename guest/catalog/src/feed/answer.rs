//! A feed's answer as every platform's reader gets it, and the helpers for its JSON.

use serde_json::Value;
use url::Url;

use crate::row;
use crate::wit::common::Document;
use crate::wit::shop_extractor::{FeedAnswer, FeedContext, FeedRequest, RequestPurpose};

/// How many brackets in a PHP warning are tried as the start of the JSON.
const MAX_FALSE_STARTS: usize = 64;

pub struct Answer<'a> {
    pub url: Url,
    /// None if the request got no answer.
    pub document: Option<&'a Document>,
    /// If robots.txt closes the address, the part of it that is open.
    pub allowed_url: Option<&'a str>,
    pub context: &'a FeedContext,
}

impl<'a> Answer<'a> {
    pub fn new(answer: &'a FeedAnswer, context: &'a FeedContext) -> Result<Self, String> {
        let (url, document, allowed_url) = match answer {
            FeedAnswer::Received(document) => (&document.url, Some(document), None),
            FeedAnswer::Unanswered(request) => (&request.url, None, request.allowed_url.as_deref()),
        };
        let url = Url::parse(url).map_err(|error| format!("the feed's address is not valid: {error}"))?;
        Ok(Self { url, document, allowed_url, context })
    }

    pub fn number_in_header(&self, name: &str) -> Option<u32> {
        kit::lookup(&self.document?.headers, name)?.trim().parse().ok()
    }

    /// The JSON that the answer ends with, whatever a plugin printed before it.
    pub fn json(&self) -> Result<Value, String> {
        let document = self.document.ok_or("the feed did not answer")?;
        if document.status != 200 {
            return Err(format!("the feed answered {}", document.status));
        }
        let body = String::from_utf8_lossy(&document.body);
        let mut position = 0;
        for _ in 0..MAX_FALSE_STARTS {
            let Some(found) = body[position..].find(['[', '{']) else { break };
            position += found;
            let mut values = serde_json::Deserializer::from_str(&body[position..]).into_iter::<Value>();
            match values.next() {
                Some(Ok(value)) => {
                    position += values.byte_offset();
                    let rest = body[position..].trim();
                    if rest.is_empty() || rest.starts_with("<!--") && rest.ends_with("-->") || holds_items(&value) {
                        return Ok(value);
                    }
                }
                Some(Err(error)) if error.is_eof() => return Err("the feed's JSON is cut short".into()),
                _ => position += 1,
            }
        }
        Err("the feed's answer is not JSON".into())
    }
}

fn holds_items(value: &Value) -> bool {
    value[0].get("prices").is_some() || value["products"][0].get("variants").is_some()
}

/// A request for the feed's next items.
pub fn more_items(url: impl Into<String>, memo: Option<&Value>) -> FeedRequest {
    FeedRequest { url: url.into(), purpose: RequestPurpose::MoreItems, memo: memo.map(Value::to_string) }
}

pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => row::clean(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
