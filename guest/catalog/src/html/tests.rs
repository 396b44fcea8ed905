use proptest::prelude::*;

use super::*;

fn texts(html: &str, tag: Tag) -> Vec<String> {
    Tree::parse(html).all(tag).map(Node::text).collect()
}

#[test]
fn text_is_decoded_and_leaves_out_scripts_styles_and_comments() {
    let page =
        "<DIV> a&nbsp;&amp;\n b<script>if (1<2) '</p>'</SCRIPT><style>p{}</style><!-- <p>x --><b>c</b> 1 < 2</div>d";
    assert_eq!(texts(page, Tag::Block), ["a & b c 1 < 2"]);
}

#[test]
fn attributes_are_read_with_any_quotes() {
    let tree = Tree::parse("<a HREF = '/a?b>c&amp;d' class=x title=\"it's\" hidden>t</a>");
    let link = tree.all(Tag::Anchor).next().unwrap();
    assert_eq!(link.attribute("href").unwrap(), "/a?b>c&d");
    assert_eq!((link.class(), link.raw_attribute("title"), link.has(Has::HIDDEN)), ("x", Some("it's"), true));
}

#[test]
fn end_tags_are_implied_and_stray_ones_ignored() {
    assert_eq!(texts("<ul><li>a<li>b</span></ul>c", Tag::Item), ["a", "b"]);
    assert_eq!(texts("<div><table><tr><td>a</div><td>b<tr><td>c</table>", Tag::Row), ["a b", "c"]);
    assert_eq!(texts("<svg><p>after an image that never ends", Tag::Paragraph), ["after an image that never ends"]);
}

#[test]
fn nesting_is_capped() {
    let page = "<div>".repeat(100_000) + "end";
    let tree = Tree::parse(&page);
    assert_eq!(tree.all(Tag::Text).next().unwrap().lineage().count(), parse::MAX_DEPTH + 1);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_node_lies_within_its_parent(page in "(<|>|/|=|\"|'| |!--|--|a|p|td|svg|script|class|я|&|#){0,60}") {
        let tree = Tree::parse(&page);
        for node in tree.root().descendants() {
            let parent = node.parent().unwrap();
            prop_assert!(parent.contains(node) && node.after() <= parent.after());
            prop_assert!(node.text().len() <= 3 * page.len() && page.contains(node.class()));
        }
    }
}
