//! Groups a catalog's offers into products: first as reviewers have said, and then along the likeliest pairs.

mod groups;
mod listings;
mod scores;

use foldhash::{HashMap, HashSet};
pub use groups::Objection;
use indexmap::IndexMap;
use model::review::LabelSource;
use rayon::prelude::*;
pub use scores::Scores;

use crate::candidates::Blocks;
use crate::catalog::{Catalog, OfferIndex};
use crate::pair::{Basis, Judgement, scale_odds};
use groups::{Groups, MAX_PULL};

/// A listing is judged against this many of its most alike neighbours in each round.
const JUDGED_NEIGHBOURS: usize = 8;
/// The first round joins a popular product's titles into a few pieces, and the later ones join those pieces.
const MAX_ROUNDS: usize = 5;
/// A second match can make a title ambiguous unless its odds are lower than the chosen match's by over this factor.
const RIVAL_ODDS: f32 = 3.0;
/// Two offers that are less likely than this to match are rivals for a title that matches both.
const RIVAL_PROBABILITY: f32 = 0.05;
/// A cluster with this many times fewer shops than another is taken for a seller's slip, and is no rival of it.
const RIVAL_SHOPS: usize = 4;

/// A reviewer's yes or no about two offers.
#[derive(Clone, Copy)]
pub struct Answer {
    pub offers: [OfferIndex; 2],
    pub is_match: bool,
    pub source: LabelSource,
}

/// Two offers through which their clusters were joined.
#[derive(Clone, Copy)]
pub struct Link {
    pub offers: [OfferIndex; 2],
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Answer(LabelSource),
    /// The user's own model has given the pair this probability.
    Score(f32),
    /// The pair is likely enough in itself.
    Pair,
    /// The pair has this probability only because many shops sell one of its two offers.
    Popularity(f32),
}

impl Link {
    /// The link's probability and its evidence.
    pub fn explain(&self, catalog: &Catalog) -> (f32, Vec<String>) {
        let judgement = catalog.judge(self.offers[0], self.offers[1]);
        let (probability, first) = match self.reason {
            Reason::Answer(LabelSource::Model) => (judgement.probability, Some("+ a model's answer")),
            Reason::Answer(_) => (judgement.probability, Some("+ a person's answer")),
            Reason::Score(score) if !matches!(judgement.basis, Basis::Gtin) => {
                return (score, vec!["+ your model's score".into()]);
            }
            Reason::Score(_) | Reason::Pair => (judgement.probability, None),
            Reason::Popularity(probability) => (probability, Some("+ many shops sell one of the two")),
        };
        (probability, first.map(String::from).into_iter().chain(catalog.evidence(&judgement)).collect())
    }
}

#[derive(Clone, Copy)]
struct Edge {
    offers: [OfferIndex; 2],
    probability: f32,
}

pub struct Clustering<'a> {
    catalog: &'a Catalog,
    threshold: f32,
    is_from_scores: bool,
    groups: Groups<'a>,
    /// For a listing's first offer, the offers that it matches, each with the probability.
    matches: HashMap<OfferIndex, Vec<(OfferIndex, f32)>>,
    /// For each offer, the first offer of its listing.
    leaders: Vec<OfferIndex>,
    links: Vec<Link>,
}

impl<'a> Clustering<'a> {
    pub fn new(catalog: &'a Catalog, answers: &[Answer], threshold: f32) -> Self {
        Self::with_scores(catalog, None, answers, threshold)
    }

    /// With `scores`, only the pairs that they name can join clusters. Answers and conflicts still outrank them.
    pub fn with_scores(catalog: &'a Catalog, scores: Option<&'a Scores>, answers: &[Answer], threshold: f32) -> Self {
        let mut clustering = Self {
            catalog,
            threshold,
            is_from_scores: scores.is_some(),
            groups: Groups::new(catalog, scores),
            matches: HashMap::default(),
            leaders: (0..catalog.offers.len() as OfferIndex).collect(),
            links: Vec::new(),
        };
        if let Some(scores) = scores {
            clustering.follow(answers);
            clustering.join_by_scores(scores);
        } else {
            let listings = clustering.gather_listings(answers);
            clustering.follow(answers);
            clustering.join_in_rounds(listings);
        }
        clustering
    }

    pub fn is_joined(&self, [one, other]: [OfferIndex; 2]) -> bool {
        self.cluster(one).is_some() && self.cluster(one) == self.cluster(other)
    }

    /// None if the user's own model is in charge and has not scored the pair.
    pub fn probability(&self, [one, other]: [OfferIndex; 2]) -> Option<f32> {
        self.groups.probability(one, other)
    }

    /// The same number for all offers of one cluster. None for an offer that matches nothing in another shop.
    pub fn cluster(&self, offer: OfferIndex) -> Option<OfferIndex> {
        self.groups.cluster(offer)
    }

    /// The offers of each cluster. The clusters are in the order of their first offers.
    pub fn clusters(&self) -> Vec<Vec<OfferIndex>> {
        let mut clusters = IndexMap::<OfferIndex, Vec<OfferIndex>>::new();
        for offer in 0..self.catalog.offers.len() as OfferIndex {
            self.cluster(offer).into_iter().for_each(|cluster| clusters.entry(cluster).or_default().push(offer));
        }
        clusters.into_values().collect()
    }

    /// The links of each cluster form a tree over its offers.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.links.iter().copied().filter(|link| self.cluster(link.offers[0]).is_some())
    }

    /// What keeps two offers of different clusters apart, besides their own probability.
    pub fn objection(&self, offers: [OfferIndex; 2]) -> Option<Objection> {
        let offers @ [one, other] = offers.map(|offer| self.leaders[offer as usize]);
        let edge = Edge { offers, probability: self.probability(offers)? };
        let is_vague = offers.iter().any(|&offer| self.probability([offer; 2]).is_some_and(|it| it < self.threshold));
        let objection = self.groups.objection(one, other, self.threshold).or(is_vague.then_some(Objection::Vague));
        objection.or_else(|| self.is_ambiguous(edge).then_some(Objection::Ambiguous))
    }

    /// Returns the first offer of each listing that can match anything. A title that does not match its own copy, such
    /// as «تیشرت مردانه», is too vague to.
    fn gather_listings(&mut self, answers: &[Answer]) -> Vec<OfferIndex> {
        let answered = answers.iter().flat_map(|answer| answer.offers).collect();
        let is_telling = |offers: &[OfferIndex]| self.catalog.judge(offers[0], offers[0]).probability >= self.threshold;
        let listings = listings::of(self.catalog, &answered);
        let listings: Vec<_> = listings.into_par_iter().filter(|offers| is_telling(offers)).collect();
        for offers in &listings {
            self.groups.gather(offers);
            // Each offer is linked to one of another shop where the listing has one, as that is the match that counts.
            let shop = |offer: &OfferIndex| self.catalog.offer(*offer).shop;
            let stranger = offers.iter().find(|offer| shop(offer) != shop(&offers[0])).unwrap_or(&offers[0]);
            for offer in &offers[1..] {
                let partner = if shop(offer) == shop(&offers[0]) { *stranger } else { offers[0] };
                self.links.push(Link { offers: [partner, *offer], reason: Reason::Pair });
                self.leaders[*offer as usize] = offers[0];
            }
        }
        listings.iter().map(|offers| offers[0]).collect()
    }

    /// Applies the answers, people's before models'. A "yes" always joins two clusters, unless a "no" of the same or a
    /// higher rank keeps two of their offers apart.
    fn follow(&mut self, answers: &[Answer]) {
        let mut answers = answers.to_vec();
        answers.sort_by_key(|answer| (answer.source, answer.is_match));
        for Answer { offers: offers @ [one, other], is_match, source } in answers {
            if self.groups.root(one) == self.groups.root(other) {
                continue;
            }
            if !is_match {
                self.groups.refuse(one, other);
            } else if !self.groups.is_refused(one, other) {
                self.groups.join(one, other);
                self.links.push(Link { offers, reason: Reason::Answer(source) });
            }
        }
    }

    fn join_by_scores(&mut self, scores: &Scores) {
        let likely = scores.iter().filter(|(_, score)| *score >= self.threshold);
        let mut edges: Vec<_> = likely.map(|(offers, probability)| Edge { offers, probability }).collect();
        sort_likeliest_first(&mut edges);
        for &Edge { offers: [one, other], probability } in &edges {
            self.matches.entry(one).or_default().push((other, probability));
            self.matches.entry(other).or_default().push((one, probability));
        }
        for _ in 0..MAX_ROUNDS {
            edges = self.join_along(edges);
        }
    }

    fn join_in_rounds(&mut self, mut listings: Vec<OfferIndex>) {
        let mut changed: Option<HashSet<OfferIndex>> = None;
        let mut postponed = Vec::new();
        for _ in 0..MAX_ROUNDS {
            let mut edges = self.find_edges(&listings, changed.as_ref());
            edges.append(&mut postponed);
            sort_likeliest_first(&mut edges);
            let earlier_links = self.links.len();
            postponed = self.join_along(edges);
            if self.links.len() == earlier_links {
                return;
            }
            changed = Some(self.links[earlier_links..].iter().map(|link| self.groups.root(link.offers[0])).collect());
            // Later rounds keep only two listings of each cluster, or a listing's neighbours would all be of its own
            // cluster.
            let speaks =
                |offer: &OfferIndex| self.groups.group(*offer).representatives.iter().take(2).any(|it| it.1 == *offer);
            listings.retain(speaks);
        }
    }

    /// Finds likely pairs of listings from different groups. After the first round, it searches only around the groups
    /// in `changed`.
    fn find_edges(&mut self, listings: &[OfferIndex], changed: Option<&HashSet<OfferIndex>>) -> Vec<Edge> {
        let (catalog, groups) = (self.catalog, &self.groups);
        let is_asked = |offer| changed.is_none_or(|changed| changed.contains(&groups.root(offer)));
        let matches_of = |offer: OfferIndex, neighbours: Vec<OfferIndex>| {
            let is_elsewhere = |other: &OfferIndex| {
                let is_one_shop = catalog.offer(offer).shop == catalog.offer(*other).shop
                    && [offer, *other].iter().all(|offer| groups.cluster(*offer).is_none());
                !is_one_shop && groups.root(offer) != groups.root(*other)
            };
            let judged = neighbours.into_iter().filter(is_elsewhere).take(JUDGED_NEIGHBOURS);
            let if_likely = |other: OfferIndex| {
                let Judgement { probability, basis } = catalog.judge(offer, other);
                // Popularity may lift a weak pair only if the titles share a code or a model's name. Otherwise an extra
                // word, such as a flavour, too often means another product.
                let pull = if matches!(basis, Basis::Model { shares_model: true, .. }) { MAX_PULL } else { 1.0 };
                (scale_odds(probability, pull) >= self.threshold).then_some((other, probability))
            };
            (offer, judged.filter_map(if_likely).collect::<Box<[_]>>())
        };
        let mut edges = Vec::new();
        for (offer, found) in Blocks::new(catalog, listings).map(catalog, is_asked, matches_of) {
            edges.extend(found.iter().map(|&(other, probability)| Edge { offers: [offer, other], probability }));
            if !found.is_empty() {
                let known = self.matches.entry(offer).or_default();
                *known = [&known[..], &found].concat();
            }
        }
        edges
    }

    /// Joins groups along the edges, in order. Returns the weak and the ambiguous ones, which larger groups may settle.
    fn join_along(&mut self, edges: Vec<Edge>) -> Vec<Edge> {
        let mut postponed = Vec::new();
        // Two groups that were refused need not be judged again until one of them has grown.
        let mut refused = HashSet::<[(OfferIndex, usize); 2]>::default();
        for edge @ Edge { offers: offers @ [one, other], probability } in edges {
            if self.groups.root(one) == self.groups.root(other) {
                continue;
            }
            let is_weak = probability < self.threshold;
            let probability = if is_weak { scale_odds(probability, self.groups.pull(one, other)) } else { probability };
            if probability < self.threshold {
                postponed.push(edge);
                continue;
            }
            let mut states = offers.map(|offer| (self.groups.root(offer), self.groups.group(offer).shops.len()));
            states.sort_unstable();
            if refused.contains(&states) || self.groups.objection(one, other, self.threshold).is_some() {
                refused.insert(states);
            } else if self.is_ambiguous(edge) {
                postponed.push(edge);
            } else {
                self.groups.join(one, other);
                let reason = match () {
                    () if self.is_from_scores => Reason::Score(probability),
                    () if is_weak => Reason::Popularity(probability),
                    () => Reason::Pair,
                };
                self.links.push(Link { offers, reason });
            }
        }
        postponed
    }

    /// Whether either offer matches another product about as well, as a title without a flavour matches every flavour.
    fn is_ambiguous(&self, Edge { offers: [one, other], probability }: Edge) -> bool {
        let odds = |probability: f32| probability / (1.0 - probability);
        let has_rival = |vague: OfferIndex, chosen: OfferIndex| {
            let chosen_group = self.groups.group(chosen);
            let is_rival = |&(rival, rival_probability): &(OfferIndex, f32)| {
                let is_third = [vague, chosen].iter().all(|offer| self.groups.root(*offer) != self.groups.root(rival));
                is_third && RIVAL_ODDS * odds(rival_probability) >= odds(probability) && {
                    let rival_group = self.groups.group(rival);
                    RIVAL_SHOPS * rival_group.shops.len() > chosen_group.shops.len()
                        && (self.groups.shops_that_list_both(&chosen_group, &rival_group).next().is_some()
                            || self.probability([chosen, rival]).is_some_and(|it| it < RIVAL_PROBABILITY))
                }
            };
            self.matches.get(&vague).is_some_and(|matches| matches.iter().any(is_rival))
        };
        // A shared GTIN leaves no doubt.
        probability < 1.0 && (has_rival(one, other) || has_rival(other, one))
    }
}

fn sort_likeliest_first(edges: &mut [Edge]) {
    edges.par_sort_unstable_by(|one, other| {
        other.probability.total_cmp(&one.probability).then(one.offers.cmp(&other.offers))
    });
}
