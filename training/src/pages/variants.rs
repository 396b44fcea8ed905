//! A labelled page with parts taken away, which is as good as a page of a plainer shop.

use anyhow::Result;
use lol_html::html_content::{ContentType, Element};
use lol_html::{RewriteStrSettings, element, rewrite_str};

use super::labels::Page;

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    AsSaved,
    /// No schema.org markup, product meta tags, scripts or data attributes.
    NoMarkup,
    /// Also no class or id, but for those that hide or strike out.
    NoClasses,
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
            _ if variant == Variant::NoClasses => hide_classes(element)?,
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

fn hide_classes(element: &mut Element) -> Result<()> {
    const KEPT: [&str; 9] = ["hid", "none", "invisible", "sr-only", "through", "strike", "old", "cents", "decimal"];
    element.remove_attribute("id");
    if let Some(classes) = element.get_attribute("class") {
        let is_kept = |class: &&str| KEPT.iter().any(|part| class.contains(part)) || class.contains(':');
        element.set_attribute("class", &classes.split_whitespace().filter(is_kept).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

/// `page` without the digits of `price` in their usual spellings.
pub fn without_price(page: &Page, price: &str) -> Page {
    let (whole, cents) = price.split_once('.').unwrap_or((price, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let to_persian = |c: char| c.to_digit(10).and_then(|digit| char::from_u32('۰' as u32 + digit)).unwrap_or(c);
    let mut html = page.html.clone();
    for (thousands, point) in
        [(",", "."), (".", ","), (" ", ","), ("&nbsp;", ","), ("\u{a0}", ","), ("٬", "."), ("", "."), ("", ",")]
    {
        let whole = groups.join(thousands);
        let spellings =
            [Some(format!("{whole}{point}{cents:0<2}")), Some(whole).filter(|it| cents.is_empty() && it.len() > 3)];
        for spelling in spellings.into_iter().flatten() {
            html = html.replace(&spelling, "").replace(&spelling.chars().map(to_persian).collect::<String>(), "");
        }
    }
    let mut page = Page { html, ..page.clone() };
    page.label.price = Some(Vec::new());
    page
}
