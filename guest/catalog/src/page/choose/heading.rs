//! Chooses the element that names the product.

use url::Url;

use crate::html::{Node, Tag, Tree};
use crate::page::address;
use crate::page::names::Words;
use crate::page::profile::Profile;
use crate::page::view::place::{closeness, common_box, signature};
use crate::page::view::shown::Shown;
use crate::page::view::{View, amounts, cart, headings};
use crate::scorer::{Candidate, Question, Scorer};
use crate::words::classes::Marks;
use crate::words::phrases::Meaning;

/// How far from a name its repetitions are looked for, in bytes of text.
const ECHO_REACH: usize = 6_000;
const MAX_PICTURES: usize = 80;

/// The visible page, with its heading. `titles` are what the page's head and markup call the product.
pub fn view<'a>(tree: &'a Tree, url: &'a Url, titles: &[String], profile: &Profile, scorer: &Scorer) -> View<'a> {
    let obvious = headings::obvious(tree, titles).and_then(|heading| View::around(tree, url, heading));
    if let Some(view) = obvious.filter(|view| view.name().is_some_and(|name| !profile.is_frame_name(&name))) {
        return view;
    }
    let mut view = View::whole(tree, url);
    let page = Page::survey(&view, titles);
    let (framed, rest): (Vec<_>, Vec<_>) = page.names.iter().partition(|it| profile.is_frame_name(&it.text));
    let choose = |names: &[&Name<'a>]| {
        let candidates = names.iter().map(|name| page.candidate(&view, name)).chain([Candidate::new(None, "no name")]);
        names.get(scorer.decide(Question::Name, candidates.collect()).winner).map(|name| name.node)
    };
    let heading = choose(&rest).or(framed.first().map(|name| name.node));
    view.has_frame_name = !framed.is_empty();
    heading.into_iter().for_each(|heading| view.set_heading(heading));
    view
}

struct Name<'a> {
    node: Node<'a>,
    text: String,
    signature: u32,
}

/// What the candidates are measured against.
struct Page<'a> {
    titles: Vec<Words>,
    slug: Words,
    names: Vec<Name<'a>>,
    button: Option<Node<'a>>,
    /// The offsets of the price tags outside cards and the frame.
    prices: Vec<usize>,
    /// The pictures' descriptions.
    captions: Vec<&'a str>,
    is_latin: bool,
}

impl<'a> Page<'a> {
    fn survey(view: &View<'a>, titles: &[String]) -> Self {
        let cart = cart::own(view);
        let is_price = |shown: &Shown| shown.is_own_tag() && !shown.figure.value.is_zero();
        let prices: Vec<_> =
            amounts::find(view, None).iter().filter(|it| is_price(it)).map(|it| it.figure.digits).collect();
        let notice = view.phrases_of(Meaning::OutOfStock).next().map(|phrase| phrase.span.start);
        let anchors: Vec<_> =
            [cart.map(|cart| cart.offset).or(notice), prices.first().copied()].into_iter().flatten().collect();
        let named = |node| {
            Some(Name {
                node,
                text: headings::name(view, node)?,
                signature: signature(node.descendants().next().unwrap_or(node)),
            })
        };
        let names: Vec<_> = headings::candidates(view, titles, &anchors).into_iter().filter_map(named).collect();
        Self {
            titles: titles.iter().map(|title| Words::of(title)).collect(),
            slug: Words::of(&address::last_segment(view.url)),
            is_latin: 2 * names.iter().filter(|name| name.text.is_ascii()).count() > names.len(),
            names,
            button: cart.map(|cart| view.tree.node(cart.node)),
            prices,
            captions: view
                .tree
                .all(Tag::Image)
                .take(MAX_PICTURES)
                .filter_map(|image| image.raw_attribute("alt"))
                .collect(),
        }
    }

    fn candidate(&self, view: &View, name: &Name) -> Candidate {
        let mut candidate = Candidate::new(Some(name.text.clone()), "a text");
        self.add_wording(&mut candidate, view, name);
        self.add_setting(&mut candidate, view, name);
        self.add_position(&mut candidate, view, name);
        candidate
    }

    fn add_wording(&self, candidate: &mut Candidate, view: &View, Name { node, text, .. }: &Name) {
        let (span, words) = (view.text.span_of(*node), text.split(' ').count());
        let phrases = view.phrases_in(span.clone());
        let says = |meanings: &[Meaning]| phrases.iter().any(|phrase| meanings.contains(&phrase.meaning));
        let is_label = phrases.iter().any(|it| it.span.start <= span.start + 2 && it.meaning != Meaning::NamePart);
        let own_words = Words::of(text);
        let like_title = self.titles.iter().map(|title| own_words.likeness(title)).fold(0.0, f32::max);
        let is_general = says(&[Meaning::Shop, Meaning::Section, Meaning::Related]);
        candidate.favour_by("like a title", if is_general { 0.0 } else { like_title });
        candidate.favour("much like a title", like_title > 0.7 && words > 1 && !is_general);
        candidate.favour_by("like the address", own_words.likeness(&self.slug));
        candidate.favour("describes a picture", self.captions.contains(&text.as_str()));
        let all = &view.text.all;
        let around = &all[all.floor_char_boundary(span.start.saturating_sub(ECHO_REACH))
            ..all.floor_char_boundary(span.end + ECHO_REACH)];
        let is_repeated = || memchr::memmem::find_iter(around.as_bytes(), text).nth(1).is_some();
        candidate.favour("repeated nearby", words > 1 && is_repeated());
        candidate.against("one word", words == 1);
        candidate.against("two words", words == 2);
        candidate.favour("five to twenty words", (5..=20).contains(&words));
        candidate.against("over twenty words", words > 20);
        candidate.favour("has a digit", text.contains(char::is_numeric));
        candidate.against("has a colon", text.contains(':'));
        candidate.against("ends as a sentence", text.ends_with(['.', '!', '?', '؟']));
        candidate.against("Latin on another script's page", !self.is_latin && text.is_ascii());
        candidate.favour("has a word of product names", says(&[Meaning::NamePart]));
        candidate.against("names a shop or a section", is_general);
        candidate.against("opens with a known label", is_label);
        candidate.against("holds a price", self.prices.iter().any(|offset| span.contains(offset)));
    }

    fn add_setting(&self, candidate: &mut Candidate, view: &View, name: &Name) {
        let (node, place) = (name.node, view.place(name.node));
        let marks: Marks = node.lineage().take(2).map(|it| view.marks(it)).collect();
        let is_within = |tags: &[Tag]| node.lineage().take(4).any(|it| tags.contains(&it.tag()));
        let has_h1 = self.names.iter().any(|it| it.node.tag() == Tag::H1);
        candidate.favour("h1", node.tag() == Tag::H1);
        candidate.favour("h2", node.tag() == Tag::H2);
        candidate.favour("h3 to h6", node.tag() == Tag::Heading);
        candidate.against("not the page's h1", has_h1 && node.tag() != Tag::H1);
        candidate.favour("name class", marks.intersects(Marks::NAME));
        candidate.favour("product name class", marks.contains(Marks::NAME | Marks::PRODUCT));
        candidate.favour("in a product block", place.around.intersects(Marks::PRODUCT));
        candidate.favour("large or bold", marks.intersects(Marks::LARGE | Marks::BOLD));
        candidate.against("muted", marks.intersects(Marks::MUTED));
        candidate.against("logo", headings::is_logo(node));
        candidate.against("in a link or a button", is_within(&[Tag::Anchor, Tag::Button, Tag::Label]));
        candidate.against("in a list or a table", is_within(&[Tag::Item, Tag::Cell, Tag::Definition, Tag::Choice]));
        candidate.against("in the breadcrumbs", place.around.intersects(Marks::BREADCRUMB));
        candidate.against("in the frame or hidden", place.around.intersects(Marks::FRAME | Marks::HIDDEN));
        candidate.against("among other products", place.is_foreign());
        candidate.against("in a description", place.is_prose());
        candidate.against(
            "set like several others",
            self.names.iter().filter(|it| it.signature == name.signature).count() > 2,
        );
    }

    fn add_position(&self, candidate: &mut Candidate, view: &View, name: &Name) {
        let span = view.text.span_of(name.node);
        let price = self.prices.iter().find(|&&offset| offset >= span.start);
        candidate.favour_by("near before a price", price.map_or(0.0, |offset| closeness(offset - span.start, 600)));
        candidate.against("after the first price", self.prices.first().is_some_and(|&offset| offset < span.start));
        let Some(goal) = self.button.or(self.prices.first().map(|&offset| view.node_at(offset))) else { return };
        if goal.index < name.node.index {
            return candidate.against("after the buy button", true);
        }
        let shared = common_box(name.node, goal);
        let is_leading = |other: &Name| {
            let is_earlier = other.node.index < name.node.index && shared.contains(other.node);
            is_earlier && other.node.lineage().take(3).all(|it| it.tag() != Tag::Anchor)
        };
        candidate
            .favour_by("near before the buy button", closeness(view.text.offset_of(goal.index) - span.start, 1000));
        candidate.favour_by("in a small box with the buy button", closeness(view.text.span_of(shared).len(), 3000));
        candidate.favour("opens the box with the buy button", !self.names.iter().any(is_leading));
    }
}
