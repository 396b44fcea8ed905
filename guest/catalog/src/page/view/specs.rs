//! The rows of a product's tables of specifications.

use super::View;
use crate::html::{Node, Tag};
use crate::row;
use crate::words::classes::Marks;
use crate::words::phrases::Meaning;

const MAX_ROWS: usize = 80;
/// A row with more nodes than this holds more than a name and a value.
const MAX_ROW_NODES: usize = 24;
/// How far above a row the element that is named for specifications may be.
const MAX_LEVELS: usize = 6;
/// How far before a table its heading may be, in bytes of text.
const HEADING_REACH: usize = 120;

pub fn find(view: &View) -> Vec<(String, String)> {
    let mut specs = Vec::<(String, String)>::new();
    let first = view.heading.unwrap_or(view.tree.root());
    let rows = (first.index + 1..view.tree.root().after()).map(|index| view.tree.node(index));
    for (row, name, value) in rows.filter_map(pair) {
        if specs.len() == MAX_ROWS {
            break;
        }
        let place = || {
            Some(view.place(row)).filter(|it| !it.is_foreign() && !it.around.intersects(Marks::FRAME | Marks::CHOICE))
        };
        if !is_in_table_of_specs(view, row) || place().is_none() {
            continue;
        }
        let name =
            row::clean(name.text().trim_end_matches([':', ' '])).filter(|name| name.contains(char::is_alphabetic));
        let spec = name.zip(row::clean(&value.text()));
        let is_new = |(name, _): &(String, String)| specs.iter().all(|(known, _)| known != name);
        let has_amount =
            |(_, value): &(String, String)| crate::money::first_price(value).is_some_and(|it| it.sign.is_some());
        specs.extend(spec.filter(|spec| is_new(spec) && !has_amount(spec)));
    }
    specs
}

/// A row of two cells, an item of two elements, or a term with its definition.
fn pair(node: Node<'_>) -> Option<(Node<'_>, Node<'_>, Node<'_>)> {
    let size = node.after() - node.index;
    if node.tag() == Tag::Definition {
        let terms = node.parent()?.children().take(2 * MAX_ROWS).take_while(|it| it.index < node.index).count();
        let value = node.following().next().filter(|it| it.tag() == Tag::Definition && terms.is_multiple_of(2))?;
        return Some((node, node, value));
    }
    if !matches!(node.tag(), Tag::Row | Tag::Item | Tag::Block) || !(5..=MAX_ROW_NODES).contains(&size) {
        return None;
    }
    let mut children = node.children();
    let (name, value) = (children.next()?, children.next()?);
    let texts = |node: Node| node.descendants().filter(|it| it.tag() == Tag::Text).count();
    // A block of two rows also has two children, but its first holds two texts.
    let is_pair = children.next().is_none()
        && texts(name) == 1
        && texts(value) > 0
        && !matches!(name.tag(), Tag::H2 | Tag::Heading);
    is_pair.then_some((node, name, value))
}

fn is_in_table_of_specs(view: &View, row: Node) -> bool {
    let holds_heading = |it: &Node| view.heading.is_some_and(|heading| it.contains(heading));
    let is_named = row
        .lineage()
        .take(MAX_LEVELS)
        .take_while(|it| !holds_heading(it))
        .any(|it| view.marks(it).intersects(Marks::SPECS));
    let table = row.lineage().skip(1).take(2).find(|it| it.tag() == Tag::Table).or(row.parent());
    is_named
        || table.is_some_and(|table| {
            let span = view.text.span_of(table);
            let before = view.phrases_in(span.start.saturating_sub(HEADING_REACH)..span.start + 1);
            !span.is_empty() && before.iter().any(|phrase| phrase.meaning == Meaning::Specifications)
        })
}
