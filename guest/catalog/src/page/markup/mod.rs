//! What a page says to machines.

mod attributes;
mod meta;
mod microdata;
mod prestashop;
mod schema;
pub mod shopify;
mod state;
pub mod woo;

pub use meta::Head;
pub use schema::MAX_VARIANTS;
use schema::Things;

use super::address::is_same_page;
use super::claim::Claim;
use super::names::likeness;
use super::view::View;
use crate::html::{Tag, Tree};
use crate::json::Json;

/// Names less alike than this are of different things.
const MIN_LIKENESS: f32 = 0.5;

pub struct Markup<'a> {
    pub head: Head<'a>,
    pub things: Things,
}

/// The claims that are about the page's own product, most trusted first.
#[derive(Default)]
pub struct Claims {
    pub all: Vec<Claim>,
    /// The id that the platform's feed gives this product.
    pub platform_id: Option<String>,
    /// schema.org markup says that the page is about one product.
    pub has_schema: bool,
}

impl<'a> Markup<'a> {
    pub fn read(tree: &'a Tree) -> Self {
        let mut things = Things::default();
        let scripts = tree.all(Tag::Script).filter(|script| {
            crate::scan::contains(script.source(), "json")
                && script.raw_attribute("type").is_some_and(|kind| kind.contains("ld"))
        });
        // Some templates escape the whole script as HTML.
        let unescaped =
            |script: &'a str| if script.contains('"') { script.into() } else { crate::html::unescape(script) };
        let sources: Vec<_> = scripts.map(|script| unescaped(script.raw_text())).collect();
        let roots: Vec<_> = sources.iter().flat_map(|source| Json::parse_all(source)).collect();
        schema::read(&roots, "json-ld", &mut things);
        let (items, loose) = microdata::read(tree);
        schema::read(&items, "microdata", &mut things);
        things.loose = schema::loose(&loose);
        Markup { head: Head::read(tree), things }
    }

    /// What the head calls the page, and the markup its product if it has few.
    pub fn titles(&self) -> Vec<String> {
        let products = self.things.products.iter().filter(|_| self.things.products.len() <= 2);
        let names = products.filter_map(|claim| claim.name.clone());
        self.head.get(&["og:title"]).into_iter().chain(self.head.title.clone()).chain(names).collect()
    }

    pub fn claims(&self, view: &View) -> Claims {
        let name = view.name();
        let mut all: Vec<_> =
            ["json-ld", "microdata"].iter().flat_map(|source| self.own(view, name.as_deref(), source)).collect();
        let has_schema = all.iter().any(|claim| claim.is_for_sale() && (claim.name.is_some() || claim.sku.is_some()));
        let is_shopify = || self.head.has("shopify-digital-wallet") || self.head.has("shopify-checkout-api-token");
        let marked = all.first().map_or(&[][..], |claim| &claim.offers);
        let platform = woo::read(view.tree).or_else(|| shopify::read(view.tree, is_shopify().then_some(marked)?));
        let (platform_id, platform) = platform.unzip();
        if platform.is_none() {
            prestashop::correct(view.tree, &mut all);
        }
        all.splice(0..0, platform);
        all.extend([self.head.open_graph()].into_iter().chain(self.head.torob()).chain(self.things.loose.clone()));
        let has_price = all.iter().any(Claim::has_price);
        if !has_price && platform_id.is_none() {
            let titled = || {
                self.head
                    .get(&["og:title"])
                    .or(self.head.title.clone())
                    .map(|it| super::names::without_site(&it).to_owned())
            };
            all.extend(name.or_else(titled).and_then(|name| state::read(view.tree, &name)));
        }
        if platform_id.is_none() && !(has_price && all.iter().any(|claim| claim.sku.is_some())) {
            all.extend(attributes::read(view));
        }
        Claims { all, platform_id, has_schema }
    }

    /// One product may be told in parts: its rating in one item, its offer in another.
    fn own(&self, view: &View, name: Option<&str>, source: &str) -> Vec<Claim> {
        let claims: Vec<_> = self.things.products.iter().filter(|claim| claim.source == source).collect();
        let title = self.head.get(&["og:title"]).or(self.head.title.clone());
        let fit = |claim: &Claim| {
            let node = claim.node.filter(|&index| index < view.tree.root().after()).map(|index| view.tree.node(index));
            let holds_heading = node.zip(view.heading).is_some_and(|(node, heading)| node.contains(heading));
            let is_foreign = node.is_some_and(|node| view.place(node).is_foreign());
            let alike =
                |other: Option<&str>| claim.name.as_deref().zip(other).map_or(0.0, |(one, other)| likeness(one, other));
            let alike = alike(name).max(alike(title.as_deref()) - 0.1);
            let is_here =
                claim.url.as_deref().filter(|url| !url.starts_with('#')).map(|url| is_same_page(view.url, url));
            // Sites put one made-up product on every page, to get stars in search results.
            let is_one_thing = claim.is_for_sale() && (alike > 0.0 || claim.offers.iter().all(|offer| !offer.is_range));
            let is_only = claims.len() == 1 && is_here != Some(false) && is_one_thing
                || claim.name.is_none() && claims.len() <= 3;
            let bonus = |applies: bool, weight: f32| if applies { weight } else { 0.0 };
            alike.max(bonus(is_only, MIN_LIKENESS)) + bonus(holds_heading, 0.6) + bonus(is_here == Some(true), 0.4)
                - bonus(is_foreign, 0.7)
                - bonus(claims.len() > 3 && alike < 0.95 && is_here != Some(true), 0.4)
        };
        let mut fitting: Vec<_> =
            claims.iter().map(|&claim| (fit(claim), claim)).filter(|&(fit, _)| fit >= MIN_LIKENESS).collect();
        fitting.sort_by(|one, other| other.0.total_cmp(&one.0));
        let best = fitting.first().and_then(|(_, claim)| claim.name.clone());
        let parts = fitting
            .into_iter()
            .map(|(_, claim)| claim)
            .filter(|claim| claim.name.is_none() || best.is_none() || claim.name == best);
        parts.take(3).cloned().collect()
    }
}
