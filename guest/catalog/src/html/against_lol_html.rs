//! The tree has the same tags and scripts as lol_html finds, which follows the HTML standard.

use std::cell::RefCell;

use lol_html::html_content::TextType;
use lol_html::{HtmlRewriter, Settings, doc_text, element};
use proptest::prelude::*;

use super::{Tag, Tree};

const PIECES: &[&str] = &[
    "<", ">", "</", "/>", "<a", "<DIV", " href", " ID", "=", "\"", "'", " ", "x", "я", "<!--", "-->", "--!>", "-",
    "<!", "<?", "<p>", "</p>", "<script>", "</script>", "</SCRIPT ", "<style>", "</style>", "<title>", "</title>",
    "<noscript>", "<br/>",
];

#[derive(Default, Debug, PartialEq)]
struct Seen {
    /// The attributes of each element.
    tags: Vec<Vec<(String, String)>>,
    scripts: String,
}

fn by_tree(html: &str) -> Seen {
    let tree = Tree::parse(html);
    let elements = tree.root().descendants().filter(|node| !matches!(node.tag(), Tag::Text | Tag::Raw));
    let owned = |(name, value): (&str, &str)| (name.to_ascii_lowercase(), value.to_owned());
    Seen {
        tags: elements.map(|element| element.attributes().map(owned).collect()).collect(),
        scripts: tree.all(Tag::Script).map(|script| script.raw_text()).collect(),
    }
}

fn by_lol_html(html: &str) -> Seen {
    let seen = RefCell::new(Seen::default());
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| {
            let attributes = element.attributes().iter().map(|it| (it.name(), it.value())).collect();
            seen.borrow_mut().tags.push(attributes);
            Ok(())
        }))
        .append_document_content_handler(doc_text!(|chunk| {
            seen.borrow_mut().scripts.extend((chunk.text_type() == TextType::ScriptData).then(|| chunk.as_str()));
            Ok(())
        }));
    let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(html.as_bytes()).and_then(|()| rewriter.end()).unwrap();
    seen.into_inner()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..crate::seeded() })]

    #[test]
    fn tags_and_scripts_are_those_of_the_standard(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        // The two differ on what is left of a script's end tag that the page breaks off in.
        let html = pieces.concat() + "'\">";
        prop_assert_eq!(by_tree(&html), by_lol_html(&html), "{}", html);
    }
}
