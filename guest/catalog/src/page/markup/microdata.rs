//! Microdata and RDFa, turned into the shape of JSON-LD so that one reader serves all three.

use std::borrow::Cow;

use crate::html::{Has, Node, Tag, Tree};
use crate::json::{Json, MAX_DEPTH};

/// Only these are read: a description's text would cost time, and must not be kept.
fn is_wanted(property: &str) -> bool {
    const WANTED: [&str; 21] = [
        "name", "url", "sku", "mpn", "productID", "identifier", "isbn", "brand", "manufacturer", "category", "color",
        "size", "price", "lowPrice", "highPrice", "priceCurrency", "currency", "priceType", "availability", "item",
        "offers",
    ];
    property.starts_with("gtin") || WANTED.iter().any(|wanted| wanted.eq_ignore_ascii_case(property))
}

type Fields<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

struct Scope<'a> {
    after: usize,
    property: Option<&'a str>,
    fields: Fields<'a>,
}

/// The page's items, and apart from them the properties that stand in no item.
pub fn read<'a>(tree: &'a Tree) -> (Vec<Json<'a>>, Json<'a>) {
    let (mut items, mut loose) = (Vec::new(), Fields::new());
    let mut open: Vec<Scope> = Vec::new();
    for node in tree.root().descendants().filter(|node| node.has(Has::PROPERTY | Has::SCOPE)) {
        close(&mut open, node.index, &mut items);
        let property = node.raw_attribute("itemprop").or_else(|| {
            node.raw_attribute("property").filter(|it| !it.starts_with("og:") && !it.starts_with("product:"))
        });
        let property = property.and_then(|names| names.split_ascii_whitespace().next()?.rsplit([':', '/']).next());
        if node.has(Has::SCOPE) && open.len() < MAX_DEPTH / 2 {
            let kind = node.raw_attribute("itemtype").or_else(|| node.raw_attribute("typeof")).unwrap_or_default();
            let fields = vec![
                ("@type".into(), Json::Text(kind.into())),
                ("@node".into(), Json::Text(node.index.to_string().into())),
            ];
            open.push(Scope { after: node.after(), property, fields });
        } else if let Some(property) = property.filter(|property| is_wanted(property)) {
            let value = Json::Text(value(node, property));
            let is_of_page = |scope: &&mut Scope| scope.fields[0].1.text().is_none_or(|kind| kind.ends_with("Page"));
            let scope = open.last_mut().filter(|scope| !is_of_page(scope));
            add(scope.map_or(&mut loose, |scope| &mut scope.fields), property, value);
        }
    }
    close(&mut open, usize::MAX, &mut items);
    (items, Json::Object(loose))
}

fn close<'a>(open: &mut Vec<Scope<'a>>, index: usize, items: &mut Vec<Json<'a>>) {
    while let Some(scope) = open.pop_if(|scope| scope.after <= index) {
        let is_offer = scope.fields[0].1.text().is_some_and(|kind| kind.ends_with("Offer"));
        match (open.last_mut(), scope.property.or(is_offer.then_some("offers"))) {
            (Some(parent), Some(property))
                if !is_offer || parent.fields[0].1.text().is_some_and(|it| !it.ends_with("Page")) =>
            {
                add(&mut parent.fields, property, Json::Object(scope.fields));
            }
            _ => items.push(Json::Object(scope.fields)),
        }
    }
}

fn add<'a>(fields: &mut Fields<'a>, property: &'a str, value: Json<'a>) {
    const MAX_PROPERTIES: usize = 64;
    let has_room = fields.len() < MAX_PROPERTIES;
    match fields.iter_mut().find(|(name, _)| name == property) {
        Some((_, Json::List(values))) => values.push(value),
        Some((_, first)) => *first = Json::List(vec![std::mem::replace(first, Json::Null), value]),
        None if has_room => fields.push((property.into(), value)),
        None => {}
    }
}

fn value<'a>(node: Node<'a>, property: &str) -> Cow<'a, str> {
    let is_address = node.tag() == Tag::Link || matches!(property, "url" | "availability");
    let address = || node.attribute("href").or_else(|| node.attribute("resource")).filter(|_| is_address);
    let given =
        node.attribute("content").filter(|it| !it.is_empty()).or_else(address).or_else(|| node.attribute("value"));
    given.unwrap_or_else(|| node.text().into())
}
