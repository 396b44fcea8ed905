//! Groups of offers while they grow, and what may speak against joining two. A group with two shops is a cluster.
//!
//! Two clusters are joined only if their members agree as a whole, so one likely pair cannot join two products.

use std::borrow::Cow;

use foldhash::HashMap;
use model::Gtin;

use super::Scores;
use crate::catalog::title::Amount;
use crate::catalog::{Catalog, OfferIndex, ShopId, TitleId};
use crate::pair::{Conflict, conflicts, scale_odds};

/// A cluster is judged by this many of its listings at most.
const MAX_REPRESENTATIVES: usize = 5;
/// The representatives of two clusters must match with this share of the threshold, on average.
const LEAST_AGREEMENT: f32 = 0.6;
/// One shop in this many is taken to list a product twice under different titles.
const SHOPS_FOR_A_REPEAT: usize = 5;
/// The most by which a cluster's popularity multiplies the odds that an offer belongs to it.
pub const MAX_PULL: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Objection {
    #[strum(to_string = "a reviewer has told two offers of their clusters apart")]
    Answer,
    #[strum(to_string = "their clusters hold {0}")]
    Conflict(Conflict),
    #[strum(to_string = "a shop lists both as different products")]
    ListedApart,
    #[strum(to_string = "their clusters are unlike as a whole")]
    Unlike,
    #[strum(to_string = "one of the titles fits another product as well")]
    Ambiguous,
    #[strum(to_string = "one of the titles is too vague to name a product")]
    Vague,
}

#[derive(Clone, Default)]
pub struct Group {
    /// The size and the first offer of each of the group's largest listings, the largest first.
    pub representatives: Vec<(u32, OfferIndex)>,
    /// Each of its shops with one of the titles that the shop uses.
    pub shops: HashMap<ShopId, TitleId>,
    amounts: Vec<Amount>,
    gtin: Option<Gtin>,
    /// The offers that a reviewer has told apart from one of its own.
    refused: Vec<OfferIndex>,
}

pub struct Groups<'a> {
    catalog: &'a Catalog,
    /// The user's own probabilities, if they replace those of the pair model.
    scores: Option<&'a Scores>,
    /// For each offer, an offer of its group. The one that names itself is the group's root.
    parents: Vec<OfferIndex>,
    /// By root. The group of an offer that is alone is made when it is needed.
    groups: HashMap<OfferIndex, Group>,
}

impl<'a> Groups<'a> {
    pub fn new(catalog: &'a Catalog, scores: Option<&'a Scores>) -> Self {
        let parents = (0..catalog.offers.len() as OfferIndex).collect();
        Self { catalog, scores, parents, groups: HashMap::default() }
    }

    /// None if the user's own model is in charge and has not scored the pair.
    pub fn probability(&self, one: OfferIndex, other: OfferIndex) -> Option<f32> {
        self.scores.map_or_else(|| Some(self.catalog.judge(one, other).probability), |scores| scores.get(one, other))
    }

    pub fn root(&self, mut offer: OfferIndex) -> OfferIndex {
        while self.parents[offer as usize] != offer {
            offer = self.parents[offer as usize];
        }
        offer
    }

    pub fn group(&self, offer: OfferIndex) -> Cow<'_, Group> {
        self.groups.get(&self.root(offer)).map_or_else(|| Cow::Owned(self.group_of_listing(&[offer])), Cow::Borrowed)
    }

    fn group_of_listing(&self, offers: &[OfferIndex]) -> Group {
        let listed = offers.iter().map(|&offer| self.catalog.offer(offer));
        Group {
            representatives: vec![(offers.len() as u32, offers[0])],
            shops: listed.map(|offer| (offer.shop, offer.title)).collect(),
            amounts: self.catalog.title_of(offers[0]).amounts.to_vec(),
            gtin: self.catalog.offer(offers[0]).gtin,
            refused: Vec::new(),
        }
    }

    /// Makes one group of a listing's offers, which must all be alone.
    pub fn gather(&mut self, offers: &[OfferIndex]) {
        if offers.len() > 1 {
            offers.iter().for_each(|&offer| self.parents[offer as usize] = offers[0]);
            self.groups.insert(offers[0], self.group_of_listing(offers));
        }
    }

    pub fn refuse(&mut self, one: OfferIndex, other: OfferIndex) {
        for (own, refused) in [(one, other), (other, one)] {
            let mut group = self.take(own);
            group.refused.push(refused);
            self.groups.insert(self.root(own), group);
        }
    }

    pub fn is_refused(&self, one: OfferIndex, other: OfferIndex) -> bool {
        let refused = self.groups.get(&self.root(one)).map_or(&[][..], |group| &group.refused);
        refused.iter().any(|&refused| self.root(refused) == self.root(other))
    }

    /// What speaks against joining the groups of two offers, if anything does.
    pub fn objection(&self, one: OfferIndex, other: OfferIndex, threshold: f32) -> Option<Objection> {
        let (own, others) = (self.group(one), self.group(other));
        let vocabulary = &self.catalog.knowledge.vocabulary;
        match () {
            () if self.is_refused(one, other) => Some(Objection::Answer),
            () if own.gtin.is_some() && own.gtin == others.gtin => None,
            () if own.gtin.is_some() && others.gtin.is_some() => Some(Objection::Conflict(Conflict::Gtin)),
            () if conflicts::has_other_quantity(vocabulary, &own.amounts, &others.amounts) => {
                Some(Objection::Conflict(Conflict::Quantity))
            }
            () if self.are_listed_apart(&own, &others) => Some(Objection::ListedApart),
            () if scale_odds(self.agreement(&own, &others), self.pull(one, other)) < LEAST_AGREEMENT * threshold => {
                Some(Objection::Unlike)
            }
            () => None,
        }
    }

    /// Whether enough shops sell both groups under different titles to show that they are two products. A few such
    /// shops are tolerated, because some list one product twice.
    fn are_listed_apart(&self, one: &Group, other: &Group) -> bool {
        let (fewer, more) = (one.shops.len().min(other.shops.len()), one.shops.len().max(other.shops.len()));
        let slips = (fewer / SHOPS_FOR_A_REPEAT).max(usize::from(more >= SHOPS_FOR_A_REPEAT));
        self.shops_that_list_both(one, other).nth(slips).is_some()
    }

    /// The shops that are in both groups, with titles that are no plain repeats.
    pub fn shops_that_list_both<'g>(&self, one: &'g Group, other: &'g Group) -> impl Iterator<Item = ShopId> {
        let (fewer, more) = if one.shops.len() <= other.shops.len() { (one, other) } else { (other, one) };
        let lists_both = |(shop, title): &(&ShopId, &TitleId)| {
            more.shops.get(shop).is_some_and(|other_title| !self.catalog.is_plain_repeat(**title, *other_title))
        };
        fewer.shops.iter().filter(lists_both).map(|(shop, _)| *shop)
    }

    /// The factor for the odds that two groups are one product. An odd title beside a product that many shops sell is
    /// more likely that product than one which no other shop sells. Two popular products do not pull each other.
    pub fn pull(&self, one: OfferIndex, other: OfferIndex) -> f32 {
        let (own, others) = (self.group(one), self.group(other));
        let (own_shops, other_shops) = (own.shops.len() as f32, others.shops.len() as f32);
        let pull = ((own_shops.max(other_shops) - 1.0) / own_shops.min(other_shops)).clamp(1.0, MAX_PULL);
        if pull > 1.0 && self.shops_that_list_both(&own, &others).next().is_none() { pull } else { 1.0 }
    }

    /// The mean probability over the pairs of their representatives. It is 1 if none of those pairs has a probability.
    fn agreement(&self, one: &Group, other: &Group) -> f32 {
        let (own, others) = (&one.representatives, &other.representatives);
        let pairs = own.iter().flat_map(|own| others.iter().map(move |other| (own.1, other.1)));
        let probabilities = pairs.filter_map(|(own, other)| self.probability(own, other));
        let (sum, count) = probabilities.fold((0.0, 0.0), |(sum, count), probability| (sum + probability, count + 1.0));
        if count > 0.0 { sum / count } else { 1.0 }
    }

    pub fn join(&mut self, one: OfferIndex, other: OfferIndex) {
        let mut both = [one, other].map(|offer| (self.root(offer), self.take(offer)));
        both.sort_by_key(|(_, group)| group.shops.len());
        let [(taken_root, taken), (root, mut group)] = both;
        self.parents[taken_root as usize] = root;
        group.representatives.extend(taken.representatives);
        group.representatives.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        group.representatives.truncate(MAX_REPRESENTATIVES);
        for (shop, title) in taken.shops {
            group.shops.entry(shop).or_insert(title);
        }
        group.amounts.extend(taken.amounts);
        group.amounts.sort_unstable();
        group.amounts.dedup();
        group.gtin = group.gtin.or(taken.gtin);
        group.refused.extend(taken.refused);
        self.groups.insert(root, group);
    }

    fn take(&mut self, offer: OfferIndex) -> Group {
        self.groups.remove(&self.root(offer)).unwrap_or_else(|| self.group_of_listing(&[offer]))
    }

    /// The root of the offer's group, if that has offers of two shops or more.
    pub fn cluster(&self, offer: OfferIndex) -> Option<OfferIndex> {
        Some(self.root(offer)).filter(|root| self.groups.get(root).is_some_and(|group| group.shops.len() > 1))
    }
}
