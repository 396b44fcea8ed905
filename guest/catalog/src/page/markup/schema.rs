//! schema.org's products, whether JSON-LD, microdata or RDFa carried them.

use std::collections::BTreeMap;

use crate::json::Json;
use crate::page::claim::{Claim, Offer};
use crate::row::{self, Stock};

const PRODUCT_TYPES: [&str; 9] = [
    "Product", "ProductGroup", "ProductModel", "IndividualProduct", "SomeProducts", "Book", "Vehicle", "Car", "Course",
];
const ARTICLE_TYPES: [&str; 6] =
    ["Article", "NewsArticle", "BlogPosting", "TechArticle", "DiscussionForumPosting", "QAPage"];
const LIST_TYPES: [&str; 3] = ["ItemList", "OfferCatalog", "CollectionPage"];
const VARIANT_PROPERTIES: [&str; 4] = ["color", "size", "material", "pattern"];
const GTIN_PROPERTIES: [&str; 7] = ["gtin13", "gtin", "gtin12", "gtin14", "gtin8", "ean", "isbn"];
/// References let a small page stand for a huge one, so what is read through them is bounded.
const MAX_CLAIMS: usize = 100;
/// The most variants that a page gives. Shopify allows a product 2,048.
pub const MAX_VARIANTS: usize = 2500;
/// The readers take one offer past `MAX_VARIANTS`, so that a page over the limit can be flagged.
pub const MAX_OFFERS: usize = MAX_VARIANTS + 1;
const MAX_TRAILS: usize = 4;
const MAX_FIELDS: usize = 200;

#[derive(Default)]
pub struct Things {
    pub products: Vec<Claim>,
    /// Each breadcrumb trail. Some shops give one by category and one by brand.
    pub trails: Vec<Vec<String>>,
    pub has_article: bool,
    pub has_list: bool,
    /// What properties say that stand in no item.
    pub loose: Option<Claim>,
}

#[derive(Default)]
struct Graph<'a> {
    by_id: BTreeMap<&'a str, &'a Json<'a>>,
    /// The products that stand beside their group, each with the id by which it names that group.
    members: Vec<(&'a str, &'a Json<'a>)>,
    /// Each `@id` and `productGroupID` of a ProductGroup.
    groups: Vec<&'a str>,
    source: &'static str,
}

pub fn read(roots: &[Json], source: &'static str, things: &mut Things) {
    let mut graph = Graph { source, ..Graph::default() };
    roots.iter().for_each(|root| graph.index(root));
    roots.iter().for_each(|root| graph.visit(root, things));
}

/// Loose properties are of the page's own product only if there is one price among them.
pub fn loose(properties: &Json) -> Option<Claim> {
    let graph = Graph { source: "microdata", ..Graph::default() };
    let is_single = properties.get("price").items().len() <= 1 && properties.get("sku").items().len() <= 1;
    is_single.then(|| Claim { name: None, url: None, ..graph.product(properties) })
}

fn is_any(thing: &Json, types: &[&str]) -> bool {
    let names = thing.get("@type").items().iter().chain(thing.get("type").items()).filter_map(Json::text);
    let mut names = names
        .flat_map(str::split_ascii_whitespace)
        .filter_map(|it| it.trim_end_matches('/').rsplit(['/', ':', '#']).next());
    names.any(|name| types.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// A person's name is never kept (C7), not even as a brand.
fn is_person(thing: &Json) -> bool {
    is_any(thing, &["Person"])
}

fn text(thing: &Json, key: &str) -> Option<String> {
    thing.get(key).text().or_else(|| thing.get(key).get("@value").text()).and_then(row::clean)
}

fn gtin(thing: &Json) -> Option<String> {
    let stated = GTIN_PROPERTIES.iter().find_map(|key| row::gtin(thing.get(key).text()?));
    stated.or_else(|| row::isbn_10(thing.get("isbn").text()?))
}

fn group_ids<'a>(group: &'a Json<'a>) -> impl Iterator<Item = &'a str> {
    ["@id", "productGroupID"].into_iter().filter_map(|key| group.get(key).text())
}

/// The id of the group that a variant refers to. None for a variant that describes its group in place.
fn group_named_by<'a>(variant: &'a Json<'a>) -> Option<&'a str> {
    let group = variant.get("isVariantOf");
    let reference = group.get("@id").text().filter(|_| group.fields().len() <= 2).or(group.text());
    reference.or(variant.get("inProductGroupWithID").text().filter(|_| group.fields().len() <= 2))
}

impl<'a> Graph<'a> {
    fn index(&mut self, value: &'a Json<'a>) {
        match value {
            Json::List(items) => items.iter().for_each(|item| self.index(item)),
            Json::Object(fields) => {
                if let Some(id) = value.get("@id").text().filter(|_| (3..MAX_FIELDS).contains(&fields.len())) {
                    self.by_id.entry(id).or_insert(value);
                }
                if is_any(value, &["ProductGroup"])
                    && !value.get("name").items().is_empty()
                    && self.groups.len() < MAX_CLAIMS
                {
                    self.groups.extend(group_ids(value));
                }
                self.members
                    .extend(group_named_by(value).filter(|_| self.members.len() < MAX_OFFERS).map(|id| (id, value)));
                fields.iter().for_each(|(_, field)| self.index(field));
            }
            _ => {}
        }
    }

    /// The things under `key`, with references followed.
    fn linked(&self, thing: &'a Json<'a>, key: &str) -> impl Iterator<Item = &'a Json<'a>> {
        thing.get(key).items().iter().flat_map(Json::items).take(MAX_OFFERS).map(|item| {
            let id = item.get("@id").text().filter(|_| item.fields().len() <= 2).or(item.text());
            id.and_then(|id| self.by_id.get(id).copied()).unwrap_or(item)
        })
    }

    fn name_of(&self, thing: &'a Json<'a>, key: &str) -> Option<String> {
        let name =
            self.linked(thing, key).filter(|it| !is_person(it)).find_map(|it| it.text().or(it.get("name").text()))?;
        row::clean(name).filter(|name| !name.starts_with("http") && !name.starts_with(['$', '{']))
    }

    fn visit(&self, value: &'a Json<'a>, things: &mut Things) {
        if let Json::List(items) = value {
            return items.iter().for_each(|item| self.visit(item, things));
        }
        let offers = || things.products.iter().map(|claim| claim.offers.len()).sum::<usize>();
        if value.fields().is_empty() || things.products.len() >= MAX_CLAIMS || offers() >= 2 * MAX_OFFERS {
            return;
        }
        things.has_list |= is_any(value, &LIST_TYPES);
        let is_sold =
            !value.get("offers").items().is_empty() && !is_any(value, &["Organization", "Person", "Store", "WebPage"]);
        if group_named_by(value).is_some_and(|id| self.groups.contains(&id)) {
            // The variant is read as an offer of its group.
        } else if is_sold || is_any(value, &PRODUCT_TYPES) {
            things.products.push(self.product(value));
        } else if is_any(value, &["Offer", "AggregateOffer"]) {
            let offered = self.linked(value, "itemOffered").next().unwrap_or(value);
            things.products.push(Claim { offers: vec![self.offer(value)], ..self.product(offered) });
        } else if is_any(value, &["BreadcrumbList"]) && things.trails.len() < MAX_TRAILS {
            // A breadcrumb's own name is preferred, because in Yoast's markup its `@id` leads to a node that has the
            // page's title.
            let name = |crumb: &'a Json<'a>| {
                text(crumb, "name").or_else(|| text(crumb.get("item"), "name")).or_else(|| self.name_of(crumb, "item"))
            };
            things.trails.push(self.linked(value, "itemListElement").filter_map(name).collect());
        } else if !is_any(value, &["ItemList", "OfferCatalog", "Review"]) {
            things.has_article |= is_any(value, &ARTICLE_TYPES);
            value.fields().iter().for_each(|(_, field)| self.visit(field, things));
        }
    }

    fn product(&self, product: &'a Json<'a>) -> Claim {
        let beside = self
            .members
            .iter()
            .filter(|(group, _)| group_ids(product).any(|id| id == *group))
            .map(|(_, variant)| *variant);
        let listed = self.linked(product, "hasVariant");
        let variants: Vec<_> =
            if product.get("hasVariant").items().is_empty() { beside.collect() } else { listed.collect() };
        // A variant that is only a URL is skipped, because its row comes from its own page.
        let is_described = |offer: &Offer| {
            offer.price.is_some() || offer.stock.is_some() || offer.sku.is_some() || !offer.attributes.is_empty()
        };
        let mut offers: Vec<_> =
            variants.into_iter().map(|variant| self.variant(variant)).filter(is_described).collect();
        if offers.iter().all(|offer| offer.price.is_none()) {
            offers = self.offers(product).take(MAX_OFFERS).map(|offer| self.offer(offer)).collect();
        }
        if offers.is_empty() {
            offers.extend(Some(self.offer(product)).filter(|own| own.price.is_some() || own.stock.is_some()));
        }
        let makers = || self.linked(product, "brand").chain(self.linked(product, "manufacturer"));
        let path = self.name_of(product, "category").unwrap_or_default();
        Claim {
            source: self.source,
            node: product.get("@node").text().and_then(|index| index.parse().ok()),
            name: text(product, "name"),
            url: text(product, "url").or_else(|| text(product, "@id")),
            sku: text(product, "sku"),
            code: ["productID", "productGroupID", "identifier", "mpn"].iter().find_map(|key| text(product, key)),
            mpn: text(product, "mpn"),
            specs: self
                .linked(product, "additionalProperty")
                .filter_map(|it| text(it, "name").zip(text(it, "value")))
                .collect(),
            gtin: gtin(product),
            brand: self.name_of(product, "brand").or_else(|| self.name_of(product, "manufacturer")),
            people: makers().filter(|it| is_person(it)).filter_map(|person| text(person, "name")).collect(),
            categories: path.split('>').filter_map(row::clean).collect(),
            offers,
        }
    }

    /// An AggregateOffer stands for its offers, where it lists them.
    fn offers(&self, product: &'a Json<'a>) -> impl Iterator<Item = &'a Json<'a>> {
        self.linked(product, "offers").chain(self.linked(product, "offerDetails")).flat_map(|offer| {
            let mut inner = self.linked(offer, "offers").filter(|inner| inner.get("price").text().is_some()).peekable();
            inner.peek().is_none().then_some(offer).into_iter().chain(inner)
        })
    }

    fn variant(&self, variant: &'a Json<'a>) -> Offer {
        let offer = self.offers(variant).next().map(|offer| self.offer(offer)).unwrap_or_default();
        let property = |key: &&str| Some((key.to_string(), self.name_of(variant, key)?));
        Offer {
            name: text(variant, "name"),
            sku: text(variant, "sku").or(offer.sku),
            gtin: gtin(variant).or(offer.gtin),
            url: offer.url.or_else(|| text(variant, "url")),
            attributes: VARIANT_PROPERTIES.iter().filter_map(property).collect(),
            ..offer
        }
    }

    fn offer(&self, offer: &'a Json<'a>) -> Offer {
        // WooCommerce once wrote its list of specifications as an object with the key "0".
        let specifications =
            || self.linked(offer, "priceSpecification").take(8).map(|it| it.get("0").items().first().unwrap_or(it));
        let is_old = |it: &&Json| {
            it.get("priceType")
                .text()
                .is_some_and(|kind| kit::text::contains_any(kind, &["ListPrice", "Strikethrough", "MSRP"]))
        };
        let for_anyone =
            || specifications().filter(|it| !is_old(it) && it.get("validForMemberTier").items().is_empty());
        // A price per quantity, such as per kilo, is the product's price only if the offer has no other.
        let current =
            for_anyone().find(|it| it.get("referenceQuantity").items().is_empty()).or_else(|| for_anyone().next());
        let current = current.unwrap_or(&Json::Null);
        let currency = [offer.get("priceCurrency"), current.get("priceCurrency"), offer.get("currency")];
        let currency = currency.into_iter().find_map(Json::text);
        let exact = offer.get("price").text().or(current.get("price").text());
        let (low, high) = (offer.get("lowPrice").text(), offer.get("highPrice").text());
        let old = specifications().find(is_old).and_then(|old| old.get("price").text());
        let availability = offer.get("availability");
        Offer {
            regular: Offer::priced(old, currency).price,
            stock: availability.text().or(availability.get("@id").text()).and_then(Stock::from_markup),
            is_range: exact.is_none() && high.is_some() && low != high,
            name: text(offer, "name"),
            url: text(offer, "url"),
            sku: text(offer, "sku").or_else(|| text(offer.get("itemOffered"), "sku")),
            gtin: gtin(offer),
            ..Offer::priced(exact.or(low).or(current.get("minPrice").text()), currency)
        }
    }
}
