//! Makes a page fit to keep as a sample (C16): markup and short texts stay; descriptions, reviews, addresses,
//! people's names and contacts go.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use kit::contacts::{self, Kind, mask};
use kit::links::{Target, classify};
use kit::text::contains_any;
use lol_html::html_content::{ContentType, Element, TextType};
use lol_html::{HtmlRewriter, Settings, doc_comments, doc_text, element, end_tag};
use serde_json::Value;

/// Room for a product's name.
const SHORT_CHARS: usize = 120;
/// Outside titles, a block may hold a label or a line about a price, and no sentence.
const BLOCK_WORDS: usize = 5;
/// In an element's class, id, itemprop or name, or in a JSON key.
const PRIVATE_WORDS: [&str; 28] = [
    "desc", "review", "comment", "testimonial", "author", "address", "adres", "contact", "phone", "mobile", "email",
    "seller", "vendor", "owner", "founder", "person", "customer", "user", "excerpt", "question", "answer", "footer",
    "feedback", "opinion", "nazar", "didgah", "otzyv", "fax",
];
const PRIVATE_TAGS: [&str; 11] =
    ["address", "footer", "blockquote", "textarea", "style", "svg", "noscript", "iframe", "noembed", "noframes", "xmp"];
/// A short text with one of these is a street address, or names a person.
const PRIVATE_SIGNS: [&str; 22] = [
    "آدرس", "نشانی", "خیابان", "بلوار", "کوچه", "پلاک", "میدان", "پاساژ", "کد پستی", "کدپستی", "آقای", "خانم", "مدیریت",
    "مدیر ", "نویسنده", "адрес", "улица", "ул.", "проспект", "көшесі", "address", " street",
];
/// Other attributes can hold anything.
const KEPT_ATTRIBUTES: [&str; 22] = [
    "class", "id", "itemprop", "itemscope", "itemtype", "property", "typeof", "name", "type", "rel", "lang", "dir",
    "role", "hidden", "disabled", "selected", "style", "content", "href", "value", "action", "for",
];
const KEPT_DATA: [&str; 8] = ["price", "sku", "stock", "product-id", "product_id", "currency", "variant", "availab"];

/// Stands on both sides of a text node's number in the markup, until the page's whole text has been masked.
const PLACEHOLDER: char = '\0';

#[derive(Default)]
struct State {
    node: String,
    is_json_ld: bool,
    /// How many words the present block has had so far. A long block can come in many short text nodes.
    block_words: usize,
    is_in_title: bool,
    /// All text of the page, be it shown or hidden, kept or dropped. A phone may be spread over any of it.
    text: String,
    /// Where each text node stands in `text`.
    nodes: Vec<Range<usize>>,
}

pub fn scrub(html: &str) -> Result<String, String> {
    let (state, mut scrubbed) = (Rc::new(RefCell::new(State::default())), Vec::new());
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| {
            scrub_element(&mut state.borrow_mut(), element);
            if !kit::html::is_inline(&element.tag_name()) {
                let state = state.clone();
                // An element that cannot have an end tag refuses the handler.
                _ = element.on_end_tag(end_tag!(move |_| {
                    state.borrow_mut().text.push(' ');
                    Ok(())
                }));
            }
            Ok(())
        }))
        .append_document_content_handler(doc_comments!(|comment| {
            comment.remove();
            Ok(())
        }))
        .append_document_content_handler(doc_text!(|chunk| {
            let mut state = state.borrow_mut();
            state.node.push_str(chunk.as_str());
            let node = if chunk.last_in_text_node() { std::mem::take(&mut state.node) } else { String::new() };
            match chunk.text_type() {
                TextType::ScriptData if state.is_json_ld => chunk.replace(&json_ld(&node), ContentType::Html),
                TextType::Data | TextType::RCData => chunk.replace(&state.take_text(&node), ContentType::Html),
                _ => chunk.remove(),
            }
            Ok(())
        }));
    let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| scrubbed.extend_from_slice(bytes));
    let html = html.replace(PLACEHOLDER, "");
    rewriter.write(html.as_bytes()).and_then(|()| rewriter.end()).map_err(|error| error.to_string())?;
    Ok(state.borrow().fill_in(&String::from_utf8(scrubbed).map_err(|error| error.to_string())?))
}

impl State {
    /// Notes a text node, and gives what stands for it in the markup.
    fn take_text(&mut self, raw: &str) -> String {
        let text = htmlize::unescape(raw);
        // Two numbers in neighbouring nodes must not fuse into one that no longer looks like a phone.
        let follows_number = self.nodes.last().is_some_and(|last| self.text[last.clone()].chars().nth(1).is_some());
        if follows_number && self.text.ends_with(char::is_numeric) && text.starts_with(char::is_numeric) {
            self.text.push(' ');
        }
        let start = self.text.len();
        self.text.push_str(&text);
        if text.trim().is_empty() {
            return text.chars().take(1).collect();
        }
        self.nodes.push(start..self.text.len());
        self.block_words += text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        // An address is a list of places.
        let is_list = text.matches('،').count() + text.matches(", ").count() > 1;
        let is_kept = is_short(&text) && (self.is_in_title || self.block_words <= BLOCK_WORDS && !is_list);
        if is_kept { format!("{PLACEHOLDER}{}{PLACEHOLDER}", self.nodes.len() - 1) } else { String::new() }
    }

    /// Puts each kept text node in its place, with a mask for whatever part of a contact it holds.
    fn fill_in(&self, markup: &str) -> String {
        let found = contacts::find(&self.text, Kind::Prose);
        let masked_node = |node: &Range<usize>| {
            let overlapping = &found[found.partition_point(|(contact, _)| contact.end <= node.start)..];
            let (mut masked, mut copied) = (String::new(), node.start);
            for (contact, mask) in overlapping.iter().take_while(|(contact, _)| contact.start < node.end) {
                masked.push_str(&self.text[copied..contact.start.max(copied)]);
                masked.push_str(mask);
                copied = contact.end.min(node.end);
            }
            masked.push_str(&self.text[copied..node.end]);
            // Each node is also masked alone, because digits in the next node can hide a phone from the search of the
            // whole page.
            htmlize::escape_text(mask(&masked, Kind::Prose)).into_owned()
        };
        let piece = |(index, piece): (usize, &str)| match piece.parse::<usize>() {
            Ok(number) if index % 2 == 1 => masked_node(&self.nodes[number]),
            _ => piece.to_owned(),
        };
        markup.split(PLACEHOLDER).enumerate().map(piece).collect()
    }
}

fn is_short(text: &str) -> bool {
    text.trim().chars().count() <= SHORT_CHARS && !contains_any(&text.to_lowercase().replace('ي', "ی"), &PRIVATE_SIGNS)
}

fn short(text: &str) -> Option<String> {
    is_short(text).then(|| mask(text, Kind::Prose).into_owned())
}

fn scrub_element(state: &mut State, element: &mut Element) {
    let tag = element.tag_name();
    let labels =
        ["class", "id", "itemprop", "property", "name"].map(|name| element.get_attribute(name).unwrap_or_default());
    let labels = labels.join(" ").to_lowercase();
    // The classes of these speak of the whole page, as in `has-footer`.
    let is_private = !["html", "body", "main"].contains(&tag.as_str()) && contains_any(&labels, &PRIVATE_WORDS);
    state.is_json_ld = tag == "script" && element.get_attribute("type").is_some_and(|kind| kind.contains("ld+json"));
    if !kit::html::is_inline(&tag) {
        (state.block_words, state.is_in_title) = (0, tag == "title" || tag == "h1");
        state.text.push(' ');
    }
    let attributes: Vec<_> =
        element.attributes().iter().map(|attribute| (attribute.name(), attribute.value())).collect();
    for (name, raw) in attributes {
        let (value, is_label) = (htmlize::unescape_attribute(&raw), ["class", "id"].contains(&name.as_str()));
        let is_wanted =
            KEPT_ATTRIBUTES.contains(&name.as_str()) || name.starts_with("data-") && contains_any(&name, &KEPT_DATA);
        let kept = match name.as_str() {
            _ if !is_wanted => None,
            "content" | "value" | "href" if is_private => None,
            "href" | "action" => address(&value),
            "content" if value.starts_with("http") => address(&value),
            _ if is_label => Some(mask(&value, Kind::Address).into_owned()),
            _ => short(&value),
        };
        element.remove_attribute(&name);
        if let Some(value) = kept {
            _ = element.set_attribute(&name, &value.replace('&', "&amp;"));
        }
    }
    if is_private || PRIVATE_TAGS.contains(&tag.as_str()) {
        element.set_inner_content("", ContentType::Text);
    }
}

/// Without the query, where share buttons carry a page's text.
fn address(url: &str) -> Option<String> {
    let path = url.split(['?', '#']).next()?;
    let is_personal = matches!(classify(url, None), Target::Contact { .. })
        || contains_any(path, &["/author/", "/user/", "javascript:", "data:"]);
    (!is_personal).then(|| crate::fields::address(path))
}

fn json_ld(source: &str) -> String {
    serde_json::from_str(source)
        .ok()
        .and_then(|value| json("", value))
        .map(|value| value.to_string().replace('<', "\\u003c"))
        .unwrap_or_default()
}

/// `key` is the name that the value stands under. It tells the masking what a number is, as in `"tel": 5550123`.
fn json(key: &str, value: Value) -> Option<Value> {
    let is_contact = |text: &str| contacts::count(&format!("{key}: {text}")) != (0, 0);
    Some(match value {
        Value::String(text) if text.starts_with("http") => address(&text)?.into(),
        Value::String(text) => short(&text).filter(|masked| !is_contact(masked))?.into(),
        Value::Number(number) if is_contact(&number.as_f64()?.to_string()) => return None,
        Value::Array(items) => items.into_iter().filter_map(|item| json(key, item)).collect(),
        Value::Object(fields) => {
            let kind = fields.get("@type").map(|kind| kind.to_string().to_lowercase()).unwrap_or_default();
            if contains_any(&kind, &PRIVATE_WORDS) {
                return None;
            }
            let is_kept = |key: &str| {
                !contains_any(&key.to_lowercase(), &PRIVATE_WORDS) && !["text", "articleBody", "geo"].contains(&key)
            };
            Value::Object(
                fields
                    .into_iter()
                    .filter(|(key, _)| is_kept(key))
                    .filter_map(|(key, value)| Some((short(&key)?, json(&key, value)?)))
                    .collect(),
            )
        }
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn c16_a_sample_keeps_markup_and_short_texts_only() {
        let page = format!(
            r#"<meta name=description content="SECRET"><!-- SECRET --><script>var a = "SECRET"</script>
            <script type="application/ld+json">{{"@type":"Product","name":"Kettle","description":"SECRET",
                "review":[{{"reviewBody":"SECRET"}}],"brand":{{"@type":"Person","name":"SECRET"}},"offers":{{"price":"900"}}}}</script>
            <h1 class="title">Kettle &amp; lid</h1><p class="price" data-price="900" title="SECRET">900</p>
            <div class="product-description"><p>SECRET</p></div><ol id="comments"><li>SECRET</ol>
            <p>This SECRET kettle boils water very <b>SECRET</b></p><p>تهران، SECRET، پ ۱۲</p><ul class="nazarat"><li>SECRET</ul>
            <p>{}</p><p>آدرس: SECRET</p><a href="tel:09120000000">0912 000 0000</a><a href="/share?text=SECRET">x</a>"#,
            "SECRET ".repeat(30)
        );
        let sample = scrub(&page).unwrap();
        assert!(!sample.contains("SECRET") && !sample.contains("0912"), "{sample}");
        for kept in [r#"<h1 class="title">Kettle &amp; lid</h1>"#, r#"data-price="900""#, r#""price":"900""#] {
            assert!(sample.contains(kept), "{kept} in {sample}");
        }
    }

    #[test]
    fn c16_a_sample_keeps_no_part_of_a_phone_however_the_markup_holds_it() {
        for markup in [
            "<p>Call <b>0912</b> 555 <i>0123</i></p>",
            r#"<div style="display:none"><span>0912</span><span>555</span><span>0123</span></div>"#,
            "<template><p>0912 <b>555 0123</b></p></template>",
            "<table><td>0912<td>555<td>0123</table>",
            "<p><b>0912 555</b> 0123 is the number that we would like you to call",
            "<dl><dt>Тел.<dd>55-50-123</dl>",
            r#"<script type="application/ld+json">{"faxNumber":982155550123,"whatsapp":[9125550123.0],"tel":"5550123"}</script>"#,
            r#"<script type="application/ld+json">{"09125550123":true}</script>"#,
        ] {
            let sample = scrub(&format!("<h1>Kettle &lt;2&gt;</h1>{markup}<p>قیمت 1,900,000 تومان")).unwrap();
            assert!(["0912", "55", "123"].iter().all(|digits| !sample.contains(digits)), "{sample}");
            assert!(sample.starts_with("<h1>Kettle &lt;2&gt;</h1>") && sample.ends_with("1,900,000 تومان"), "{sample}");
        }
    }
}
