//! A truthful reviewer answers about invented catalogs whose truth is known.

use foldhash::{HashMap, HashSet};
use model::matching::WrittenOffer;
use model::review::{Answer, Purpose, Review, Reviewer};

use super::Questions;
use super::accuracy::Accuracy;
use super::progress::Progress;
use crate::catalog::OfferIndex;
use crate::clustering::Clustering;
use crate::measures::Tally;
use crate::pair::THRESHOLD;
use crate::stored::{StoredCatalog, opinions};

const SEEDS: u64 = 10;
const KINDS: [&str; 8] = ["همزن", "جاروبرقی", "اتو بخار", "چای ساز", "سشوار", "پنکه", "آبمیوه گیری", "توستر"];
const BRANDS: [&str; 5] = ["فیلیپس", "بوش", "تفال", "براون", "پاناسونیک"];
const SYLLABLES: [&str; 14] = ["با", "رو", "می", "سا", "لو", "تی", "نا", "کو", "فی", "دا", "ژو", "گی", "شا", "زو"];
/// Words that make another product here, which the built-in model does not know.
const EDITIONS: [&str; 4] = ["", "خانگی", "مسافرتی", "دیجیتال"];
/// Words that sellers add here and that mean nothing, which the built-in model does not know either.
const BOASTS: [&str; 3] = ["پرقدرت", "آلمانی کم مصرف", "جهیزیه ای"];

/// An offer, with the numbers of its shop, its category and its true product.
struct Listed {
    offer: WrittenOffer,
    shop: usize,
    category: u32,
    product: usize,
}

/// Each of 350 models is sold by two to five of twelve shops. A model has a code or only a name, and may have two editions.
/// One seller in eight leaves the edition out, which no model can know.
fn invented(seed: u64) -> Vec<Listed> {
    let (mut random, mut offers) = (fastrand::Rng::with_seed(seed), Vec::new());
    for model in 0..350 {
        // Two models in five are of the first kind.
        let kind = if model % 3 == 0 { 0 } else { random.usize(..KINDS.len()) };
        let name = match random.bool() {
            true => format!("مدل {}{}-{}", random.uppercase(), random.uppercase(), random.u32(1000..9999)),
            false => (0..3).map(|_| SYLLABLES[random.usize(..SYLLABLES.len())]).collect(),
        };
        let (brand, has_editions) = (BRANDS[random.usize(..BRANDS.len())], random.u8(..3) == 0);
        let (second_edition, sellers) = (random.usize(1..EDITIONS.len()), random.usize(2..=5));
        for shop in random.choose_multiple(0..12, sellers) {
            let edition = if has_editions && random.bool() { second_edition } else { 0 };
            let written_edition = if random.u8(..8) == 0 { "" } else { EDITIONS[edition] };
            let boast = BOASTS.get(random.usize(..4 * BOASTS.len())).unwrap_or(&"");
            let title = format!("{} {written_edition} {brand} {name} {boast}", KINDS[kind]);
            let offer = WrittenOffer { title, ..WrittenOffer::default() };
            offers.push(Listed { offer, shop, category: kind as u32, product: EDITIONS.len() * model + edition });
        }
    }
    offers
}

struct Session {
    offers: Vec<Listed>,
    questions: Questions,
    reviews: Vec<Review>,
}

impl Session {
    fn new(offers: Vec<Listed>, mut reviews: Vec<Review>) -> Self {
        let catalog = crate::tests::catalog(offers.iter().map(|it| (it.shop, it.offer.clone())));
        let ids = (1..=offers.len() as i64).map(Some).collect();
        let stored = StoredCatalog::new(catalog, ids, offers.iter().map(|it| it.category).collect());
        let questions = Questions::new(stored, &reviews, THRESHOLD);
        reviews.extend(questions.draw(&reviews));
        Self { offers, questions, reviews }
    }

    fn is_match(&self, [one, other]: [OfferIndex; 2]) -> bool {
        self.offers[one as usize].product == self.offers[other as usize].product
    }

    fn answer(&mut self, sheets: usize, rows: usize) {
        for _ in 0..sheets {
            for mut review in self.questions.next(&self.reviews, &Reviewer::default(), rows) {
                let is_match = self.questions.stored.indices(&review).map(|offers| self.is_match(offers));
                review.answer = Some(Answer { is_match, by: Reviewer::default() });
                self.reviews.retain(|earlier| earlier.offers != review.offers);
                self.reviews.push(review);
            }
        }
    }

    /// What `match` would print.
    fn accuracy(&mut self) -> Accuracy {
        self.questions.stored.learn_from(&self.reviews);
        let opinions = opinions(&self.questions.stored, None, &self.reviews, THRESHOLD);
        for review in &mut self.reviews {
            review.opinion = opinions.get(&review.offers.map(Option::unwrap)).copied().unwrap_or(review.opinion);
        }
        Accuracy::of(&self.reviews)
    }

    /// Precision, recall and F1 over all pairs of two shops whose offers are not `left_out`, when no answer binds the clusters.
    fn truth(&self, left_out: &HashSet<OfferIndex>) -> [f64; 3] {
        let (clustering, mut tally) =
            (Clustering::new(&self.questions.stored.catalog, &[], THRESHOLD), Tally::default());
        let (mut clusters, mut products) = (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
        for (index, offer) in (0..).zip(&self.offers).filter(|(index, _)| !left_out.contains(index)) {
            clustering.cluster(index).into_iter().for_each(|cluster| clusters.entry(cluster).or_default().push(index));
            products.entry(offer.product).or_default().push(index);
        }
        let shop = |offer: &OfferIndex| self.offers[*offer as usize].shop;
        let mut pairs = HashSet::default();
        for group in clusters.values().chain(products.values()) {
            for (place, one) in group.iter().enumerate() {
                pairs
                    .extend(group[..place].iter().filter(|other| shop(one) != shop(other)).map(|other| [*other, *one]));
            }
        }
        pairs
            .into_iter()
            .for_each(|pair| tally.add(Tally::of_case(clustering.is_joined(pair), self.is_match(pair), 1.0), 1.0));
        tally.shares()
    }

    fn answered_offers(&self) -> HashSet<OfferIndex> {
        let answered = self.reviews.iter().filter(|review| review.answer.is_some());
        answered.flat_map(|review| self.questions.stored.live_offers(review)).collect()
    }
}

#[test]
fn the_intervals_hold_the_truth_and_300_answers_raise_f1_on_pairs_that_were_not_asked() {
    let (mut held_before, mut held_after) = ([0; 2], [0; 2]);
    for seed in 0..SEEDS {
        let mut session = Session::new(invented(seed), Vec::new());
        let count_held = |session: &mut Session, held: &mut [u64; 2]| {
            let (accuracy, truth) = (session.accuracy(), session.truth(&HashSet::default()));
            for (measure, estimate) in [accuracy.precision, accuracy.recall].into_iter().enumerate() {
                let interval = estimate.unwrap().interval;
                assert!(interval.high - interval.low < 0.3, "seed {seed}: {interval}");
                held[measure] += u64::from((interval.low..=interval.high).contains(&truth[measure]));
            }
        };
        session.answer(1, 200);
        assert_eq!(Progress::of(&session.reviews, &Reviewer::default()).missing(), 0);
        count_held(&mut session, &mut held_before);
        session.answer(5, 20);
        count_held(&mut session, &mut held_after);

        let asked = session.answered_offers();
        let [.., refitted] = session.truth(&asked);
        session.questions.stored.learn_from(&[]);
        let [.., built_in] = session.truth(&asked);
        assert!(refitted > built_in + 0.02, "seed {seed}: F1 {built_in} became {refitted}");
    }
    assert!([held_before, held_after].concat().iter().all(|held| *held >= SEEDS - 1), "{held_before:?} {held_after:?}");
}

#[test]
fn the_test_is_spread_over_categories_and_shares_no_product_with_a_lesson() {
    let mut session = Session::new(invented(0), Vec::new());
    session.answer(2, 200);
    let offers_for = |purpose: Purpose| {
        let reviews = session.reviews.iter().filter(move |review| review.purpose == purpose);
        reviews.flat_map(|review| session.questions.stored.live_offers(review))
    };
    let purposes = [Purpose::Training, Purpose::TestSeen, Purpose::TestUnseen];
    let [taught, seen, unseen] =
        purposes.map(|it| offers_for(it).map(|offer| session.questions.pool.product(offer)).collect::<HashSet<_>>());
    assert!([&taught, &seen, &unseen].iter().all(|products| !products.is_empty()));
    assert!(taught.is_disjoint(&unseen) && seen.is_disjoint(&unseen));

    let share_of_first_kind = |offers: Vec<OfferIndex>| {
        offers.iter().filter(|offer| session.offers[**offer as usize].category == 0).count() as f64
            / offers.len() as f64
    };
    let in_catalog = share_of_first_kind((0..session.offers.len() as OfferIndex).collect());
    let in_test = share_of_first_kind(offers_for(Purpose::TestUnseen).collect());
    assert!(in_catalog > 0.35 && in_test < 0.25, "{in_catalog} {in_test}");
}

#[test]
fn a_catalog_that_has_grown_gets_a_further_draw_and_is_measured_as_a_whole() {
    let mut first = Session::new(invented(1), Vec::new());
    first.answer(1, 200);
    assert!(first.questions.draw(&first.reviews).is_empty());
    // No later title has a word that misleads the model, so a sample of the first offers alone would be far too gloomy.
    let later = (2..5).flat_map(|seed| {
        invented(seed)
            .into_iter()
            .map(move |listed| Listed { product: listed.product + 10_000 * seed as usize, ..listed })
    });
    let is_plain = |it: &Listed| BOASTS.iter().chain(&EDITIONS[1..]).all(|word| !it.offer.title.contains(word));
    first.offers.extend(later.filter(is_plain));
    let mut grown = Session::new(first.offers, first.reviews);
    grown.answer(1, 120);
    let (precision, [truth, ..]) = (grown.accuracy().precision.unwrap().interval, grown.truth(&HashSet::default()));
    assert!(
        (precision.low..=precision.high).contains(&truth) && precision.high - precision.low < 0.15,
        "{precision} {truth}"
    );
}
