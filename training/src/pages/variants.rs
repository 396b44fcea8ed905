//! A labelled page with parts taken away, which is as good as a page of a plainer shop.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use lol_html::html_content::{ContentType, Element};
use lol_html::{RewriteStrSettings, element, end_tag, rewrite_str};

use super::labels::Page;

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    AsSaved,
    /// No schema.org markup, product meta tags, scripts or data attributes.
    NoMarkup,
    /// Also no class or id, but for those that hide or strike out.
    NoClasses,
    /// No structured data, half of the class names gone, and misleading class names added.
    OtherClasses,
    /// No structured data, and the column with the price before the one with the heading.
    PriceFirst,
    /// No markup, and a title and an address that say nothing of the product.
    NoTitle,
    /// Also no `h1`.
    NoHeading,
    /// No markup, and the price's digits are gone.
    NoPrice,
}

pub fn apply(page: &Page, variant: Variant) -> Result<Page> {
    let hides_title = matches!(variant, Variant::NoTitle | Variant::NoHeading);
    // Which element takes the heading's place varies from page to page.
    let lesser_heading = ["h2", "div", "h4", "p", "h3", "span"][page.html.len() % 6];
    let edit = |element: &mut Element| {
        hide_markup(element, hides_title);
        match element.tag_name().as_str() {
            "title" if hides_title => element.set_inner_content("Welcome", ContentType::Text),
            "h1" if variant == Variant::NoHeading => element.set_tag_name(lesser_heading)?,
            _ if variant == Variant::NoClasses => hide_classes(element, |_| false)?,
            _ if variant == Variant::OtherClasses => vary_classes(element, page.html.len())?,
            _ => {}
        }
        Ok(())
    };
    let settings = RewriteStrSettings::new().with_strict(false).append_element_content_handler(element!("*", edit));
    let url = if hides_title { "https://shop.example/view.html" } else { &page.url };
    Ok(Page { html: rewrite_str(&page.html, settings)?, url: url.into(), ..page.clone() })
}

fn hide_markup(element: &mut Element, hides_title: bool) {
    let is_title = element.get_attribute("property").is_some_and(|property| property == "og:title");
    match element.tag_name().as_str() {
        "meta" if is_title && !hides_title => return,
        "meta" | "script" => element.remove(),
        "input" if element.get_attribute("type").is_some_and(|kind| kind == "hidden") => element.remove(),
        // WordPress says here what kind of page it is.
        "body" => element.remove_attribute("class"),
        _ => {}
    }
    let is_markup =
        |name: &String| name.starts_with("item") || name.starts_with("data-") || name == "typeof" || name == "property";
    let names: Vec<_> = element.attributes().iter().map(|attribute| attribute.name()).filter(is_markup).collect();
    names.iter().for_each(|name| element.remove_attribute(name));
}

/// `seed` decides which names go, so that a name is gone from the whole of one page and stays in another.
fn vary_classes(element: &mut Element, seed: usize) -> Result<()> {
    const DECOYS: [&str; 5] = ["font-size-lg", "has-product-nav", "size-6", "reviews-location-tabs", "no-related"];
    let lot = |class: &str| class.bytes().fold(seed, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())) >> 3;
    hide_classes(element, |class| lot(class) % 2 == 0)?;
    if let Some(classes) = element.get_attribute("class") {
        element.set_attribute("class", &format!("{classes} {}", DECOYS[lot(&classes) % DECOYS.len()]))?;
    }
    Ok(())
}

/// Removes the id, and each class that neither hides, nor strikes out, nor is `is_spared`.
fn hide_classes(element: &mut Element, is_spared: impl Fn(&str) -> bool) -> Result<()> {
    const KEPT: [&str; 9] = ["hid", "none", "invisible", "sr-only", "through", "strike", "old", "cents", "decimal"];
    element.remove_attribute("id");
    if let Some(classes) = element.get_attribute("class") {
        let is_kept =
            |class: &&str| KEPT.iter().any(|part| class.contains(part)) || class.contains(':') || is_spared(class);
        element.set_attribute("class", &classes.split_whitespace().filter(is_kept).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

/// `page` without the digits of `price` in their usual spellings.
pub fn without_price(page: &Page, price: &str) -> Page {
    let html = spellings(price).iter().fold(page.html.clone(), |html, spelling| html.replace(spelling, ""));
    let mut page = Page { html, ..page.clone() };
    page.label.price = Some(Vec::new());
    page
}

/// Swaps the price's column with the `h1`'s, as right-to-left layouts do. A column is the largest element that holds
/// the one and not the other. None if the two are not in columns of their own.
pub fn with_price_first(page: &Page, price: &str) -> Option<Page> {
    /// An element with shorter HTML than this is too small to be a column.
    const LEAST_COLUMN_BYTES: usize = 200;
    let (html, elements) = (&page.html, element_spans(&page.html));
    let heading = html.find("<h1")?;
    let shown = spellings(price).iter().filter_map(|spelling| html[heading..].find(spelling)).min()? + heading;
    let largest = |own: usize, other: usize| {
        elements
            .iter()
            .filter(|span| span.contains(&own) && !span.contains(&other))
            .max_by_key(|span| span.len())
            .cloned()
    };
    let (first, second) = (largest(heading, shown)?, largest(shown, heading)?);
    let are_columns = first.end <= second.start && first.len().min(second.len()) >= LEAST_COLUMN_BYTES;
    let pieces = [0..first.start, second.clone(), first.end..second.start, first, second.end..html.len()];
    are_columns.then(|| Page { html: pieces.map(|piece| &html[piece]).concat(), ..page.clone() })
}

/// Where each element that has an end tag stands in the source.
fn element_spans(html: &str) -> Vec<Range<usize>> {
    let spans = Rc::new(RefCell::new(Vec::new()));
    let note = |element: &mut Element| {
        let (start, spans) = (element.source_location().bytes().start, spans.clone());
        _ = element.on_end_tag(end_tag!(move |end| {
            spans.borrow_mut().push(start..end.source_location().bytes().end);
            Ok(())
        }));
        Ok(())
    };
    _ = rewrite_str(
        html,
        RewriteStrSettings::new().with_strict(false).append_element_content_handler(element!("*", note)),
    );
    spans.take()
}

/// The usual ways to write the price, in Latin and in Persian digits.
fn spellings(price: &str) -> Vec<String> {
    const SEPARATORS: [(&str, &str); 8] =
        [(",", "."), (".", ","), (" ", ","), ("&nbsp;", ","), ("\u{a0}", ","), ("٬", "."), ("", "."), ("", ",")];
    let (whole, cents) = price.split_once('.').unwrap_or((price, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let to_persian = |c: char| c.to_digit(10).and_then(|digit| char::from_u32('۰' as u32 + digit)).unwrap_or(c);
    let latin = SEPARATORS.into_iter().flat_map(|(thousands, point)| {
        let whole = groups.join(thousands);
        [Some(format!("{whole}{point}{cents:0<2}")), Some(whole).filter(|it| cents.is_empty() && it.len() > 3)]
    });
    latin.flatten().flat_map(|spelling| [spelling.chars().map(to_persian).collect(), spelling]).collect()
}
