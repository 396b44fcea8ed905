//! The plain baselines, which compare titles as TF-IDF vectors of their runs of three letters.

use foldhash::HashMap;

use model::text::folded_words;

pub type TitlePair = [String; 2];
type Trigram = [char; 3];
/// A vector of length one, sorted by trigram.
type Vector = Vec<(Trigram, f32)>;

/// The inverse document frequency of each trigram.
struct Rarities {
    counts: HashMap<Trigram, u32>,
    titles: f32,
}

impl Rarities {
    fn of<'a>(titles: impl Iterator<Item = &'a String>) -> Self {
        let mut rarities = Self { counts: HashMap::default(), titles: 0.0 };
        for title in titles {
            trigrams(title).chunk_by(PartialEq::eq).for_each(|same| *rarities.counts.entry(same[0]).or_default() += 1);
            rarities.titles += 1.0;
        }
        rarities
    }

    fn vector(&self, title: &str) -> Vector {
        let rarity = |trigram| 1.0 + ((1.0 + self.titles) / (1 + self.counts.get(trigram).unwrap_or(&0)) as f32).ln();
        let trigrams = trigrams(title);
        let weights = trigrams.chunk_by(PartialEq::eq).map(|same| (same[0], same.len() as f32 * rarity(&same[0])));
        let length = weights.clone().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        weights.map(|(trigram, weight)| (trigram, weight / length)).collect()
    }

    fn cosine(&self, titles: &TitlePair) -> f32 {
        let [one, other] = titles.each_ref().map(|title| self.vector(title));
        let in_other = |trigram| other.binary_search_by_key(trigram, |it| it.0).map_or(0.0, |index| other[index].1);
        one.iter().map(|(trigram, weight)| weight * in_other(trigram)).sum::<f32>().min(1.0)
    }
}

/// The title's trigrams, sorted. Each word has a space on both sides, so that its start and its end count.
fn trigrams(title: &str) -> Vec<Trigram> {
    let padded = folded_words(title).into_iter().map(|word| format!(" {word} ").chars().collect::<Vec<_>>());
    let mut trigrams: Vec<_> =
        padded.flat_map(|letters| letters.array_windows().copied().collect::<Vec<_>>()).collect();
    trigrams.sort_unstable();
    trigrams
}

/// Each test pair's cosine, stretched so that the cut with the best F1 on the training pairs lies at one half.
pub fn match_scores(training: &[(TitlePair, bool)], test: &[&TitlePair]) -> Vec<f32> {
    let rarities = Rarities::of(training.iter().map(|(titles, _)| titles).chain(test.iter().copied()).flatten());
    let mut ranked: Vec<_> = training.iter().map(|(titles, is_match)| (rarities.cosine(titles), *is_match)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    let matches = ranked.iter().filter(|(_, is_match)| *is_match).count();
    let (mut found, mut best_f1, mut cut) = (0, 0.0, 0.5);
    for (taken, (cosine, is_match)) in (1..).zip(ranked) {
        found += usize::from(is_match);
        let f1 = 2.0 * found as f32 / (taken + matches) as f32;
        if f1 > best_f1 {
            (best_f1, cut) = (f1, cosine.clamp(0.01, 0.99));
        }
    }
    let stretched =
        |cosine: f32| if cosine < cut { 0.5 * cosine / cut } else { 0.5 + 0.5 * (cosine - cut) / (1.0 - cut) };
    test.iter().map(|titles| stretched(rarities.cosine(titles))).collect()
}

/// For each test title, the index of the most alike training title and their cosine. None if they share no trigram.
pub fn nearest(training: &[&String], test: &[&String]) -> Vec<Option<(usize, f32)>> {
    /// A trigram that more training titles have than this is ignored. It says little, and would slow the search.
    const MOST_HOLDERS: usize = 2000;
    let (rarities, mut holders) = (Rarities::of(training.iter().copied()), HashMap::<_, Vec<_>>::default());
    for (index, title) in training.iter().enumerate() {
        rarities
            .vector(title)
            .into_iter()
            .for_each(|(trigram, weight)| holders.entry(trigram).or_default().push((index, weight)));
    }
    holders.retain(|_, holders| holders.len() <= MOST_HOLDERS);
    let nearest = |title: &&String| {
        let mut cosines = HashMap::<usize, f32>::default();
        for (trigram, weight) in rarities.vector(title) {
            holders
                .get(&trigram)
                .into_iter()
                .flatten()
                .for_each(|(index, own)| *cosines.entry(*index).or_default() += weight * own);
        }
        let best = cosines.into_iter().max_by(|one, other| one.1.total_cmp(&other.1).then(other.0.cmp(&one.0)));
        best.map(|(index, cosine)| (index, cosine.min(1.0)))
    };
    test.iter().map(nearest).collect()
}
