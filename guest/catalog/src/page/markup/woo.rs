//! What WooCommerce's templates say in classes and in the form of a variable product.

use percent_encoding::percent_decode_str;

use super::schema::MAX_OFFERS;
use crate::html::{Node, Tag, Tree};
use crate::json::Json;
use crate::page::claim::{Claim, Offer};
use crate::row::{self, Stock};

/// Whether WordPress says that the page is, or is not, one product's.
pub fn is_product(tree: &Tree) -> Option<bool> {
    let body = tree
        .all(Tag::Body)
        .take(4)
        .find(|body| body.class().contains("woocommerce") || body.class().contains("wp-"))?;
    if body.has_class("single-product") {
        let is_locked = tree.all(Tag::Form).any(|form| form.has_class("post-password-form"));
        let is_unopened = tree.all(Tag::Meta).any(|meta| meta.raw_attribute("name") == Some("woo-coming-soon-page"));
        return Some(!is_locked && !is_unopened);
    }
    ["archive", "home", "blog", "search", "single-post", "error404"]
        .iter()
        .any(|class| body.has_class(class))
        .then_some(false)
}

/// The product's id, and a claim whose offers are its variants if they have ids.
pub fn read(tree: &Tree) -> Option<(String, Claim)> {
    let body = tree.all(Tag::Body).take(4).find(|body| body.has_class("single-product"))?;
    let id = body.class().split_ascii_whitespace().find_map(|class| class.strip_prefix("postid-"))?;
    let post = format!("post-{id}");
    let product = tree.root().descendants().find(|node| node.class().len() > 20 && node.has_class(&post));
    let stocks = [("outofstock", Stock::OutOfStock), ("onbackorder", Stock::Backorder), ("instock", Stock::InStock)];
    let stock =
        stocks.into_iter().find(|(class, _)| product.is_some_and(|it| it.has_class(class))).map(|(_, stock)| stock);
    let form = tree
        .all(Tag::Form)
        .find(|form| form.has_class("variations_form") && form.raw_attribute("data-product_id") == Some(id));
    let offers = form.map(variants).filter(|variants| !variants.is_empty());
    let terms = product.unwrap_or(body).descendants().find(|node| node.class().starts_with("posted_in"));
    let terms = terms.into_iter().flat_map(Node::descendants).filter(|node| node.tag() == Tag::Anchor);
    let claim = Claim {
        source: "woocommerce-page",
        categories: terms.take(20).map(Node::text).collect(),
        offers: offers.unwrap_or_else(|| vec![Offer { stock, ..Offer::default() }]),
        ..Claim::default()
    };
    Some((id.into(), claim))
}

fn variants(form: Node) -> Vec<Offer> {
    let source = form.attribute("data-product_variations").unwrap_or_default();
    let choices = choices(form);
    let variant = |variant: &Json| {
        let amount = |key| variant.get(key).text()?.parse().ok();
        let is_backorder = variant.get("availability_html").text().is_some_and(|html| html.contains("on-backorder"));
        let stock = variant.get("is_in_stock").text().and_then(Stock::from_markup);
        let attributes = variant.get("attributes").fields().iter().take(8).filter_map(|(key, slug)| {
            let slug = slug.text()?;
            let choice = choices.iter().find(|choice| choice.key == key && choice.slug == slug);
            let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
            let bare = || (decoded(key.trim_start_matches("attribute_").trim_start_matches("pa_")), decoded(slug));
            Some(choice.map_or_else(bare, |choice| (choice.label.clone(), choice.name.clone())))
        });
        Some(Offer {
            id: Some(variant.get("variation_id").text()?.into()),
            price: amount("display_price"),
            regular: amount("display_regular_price"),
            stock: if is_backorder { Some(Stock::Backorder) } else { stock },
            sku: variant.get("sku").text().and_then(row::clean),
            attributes: attributes.collect(),
            ..Offer::default()
        })
    };
    Json::parse(&source).items().iter().take(MAX_OFFERS).filter_map(variant).collect()
}

struct Choice<'a> {
    key: &'a str,
    slug: String,
    label: String,
    name: String,
}

/// The form's options, which give names to the slugs in its data.
fn choices(form: Node<'_>) -> Vec<Choice<'_>> {
    let (mut choices, mut label, mut key) = (Vec::new(), String::new(), "");
    for node in form.descendants() {
        match node.tag() {
            Tag::Label => label = node.text().trim_end_matches([':', ' ']).into(),
            Tag::Select => key = node.raw_attribute("name").unwrap_or_default(),
            Tag::Choice if !label.is_empty() && choices.len() < MAX_OFFERS => {
                let slug = node.attribute("value").unwrap_or_default().into();
                choices.push(Choice { key, slug, label: label.clone(), name: node.text() });
            }
            _ => {}
        }
    }
    choices
}

/// Whether the template's place for the price, just after the heading, is left empty.
pub fn has_blank_price(heading: Node) -> bool {
    const REACH: usize = 80;
    let mut near = heading.following().take(REACH);
    near.find(|it| it.tag() == Tag::Paragraph && it.has_class("price")).is_some_and(|it| it.after() == it.index + 1)
}
