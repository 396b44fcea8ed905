//! The benchmarks of understanding: from a title to the brand or the category that its shop gave it.

use std::collections::{BTreeMap, BinaryHeap};
use std::path::Path;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::folder::Folder;
use super::{Options, Part, SPELLINGS, Task, Written, fills_test, tfidf};
use crate::Selection;
use matching::reading::read_titles;
use matching::stored::StoredCatalog;
use model::matching::WrittenOffer;
use model::text::{counted, folded_words};
use model::{Masked, Product, Shop, StoredProduct, digest};
use store::matching::LabelledTitle;

/// The maximum number of one shop's titles in the test set, so that a large shop does not decide the score.
const TEST_TITLES_OF_A_SHOP: usize = 200;
/// With fewer shops in the test, the intervals of a score are too wide to be of use.
const LEAST_TEST_SHOPS: usize = 8;
/// The TF-IDF baseline searches among this many training titles.
const BASELINE_TITLES: usize = 50_000;
/// What shops and their platforms write where they have no brand or category to give, as `spelling_key` spells it.
const PLACEHOLDERS: [&str; 24] = [
    "", "متفرقه", "سایر", "سایربرندها", "بدونبرند", "نامشخص", "ندارد", "other", "others", "generic", "nobrand",
    "unbranded", "دستهبندینشده", "بدوندستهبندی", "uncategorized", "محصولات", "همهمحصولات", "فروشگاه", "products", "shop",
    "خانه", "فروشویژه", "پیشنهادویژه", "حراج",
];

/// A label without case, spaces or punctuation, so that two ways of typing it are equal.
pub fn spelling_key(label: &str) -> String {
    folded_words(label).concat()
}

struct Labeller<'a> {
    selection: &'a Selection<'a>,
    task: Task,
    /// The shops of the stored test. They stay there, whatever the ratios and the seed are now.
    test_shops: HashSet<String>,
    /// The category names that a model can learn and be tested on: two shops use each, and one of those is for training.
    shared_categories: HashSet<String>,
}

pub async fn write(selection: &Selection<'_>, options: &Options, path: &Path) -> Result<Written> {
    let (store, task) = (selection.store, options.task);
    let stored_test = async || match selection.splits.has_test() {
        true => store.benchmarks.test_titles(task.into()).await,
        false => Ok(Vec::new()),
    };
    let test_shops = stored_test().await?.into_iter().map(|title| title.shop.into_inner()).collect();
    let mut labeller = Labeller { selection, task, test_shops, shared_categories: HashSet::default() };
    if task == Task::Category {
        labeller.shared_categories = labeller.find_shared_categories().await?;
    }
    let mut folder = Folder::create(path, options)?;
    if fills_test(selection, options).await? {
        labeller.fill_test().await?;
    }
    let mut test = stored_test().await?;
    test.retain(|title| selection.takes_shop(&title.shop));
    // Shops copy each other's titles, and a model must not meet in the test a title that it has been trained on.
    let test_titles: HashSet<_> = test.iter().map(|title| spelling_key(&title.title)).collect();
    let (mut labels, mut examples) =
        (test.iter().map(|title| title.label.to_string()).collect::<HashSet<_>>(), BinaryHeap::new());
    let add_shop = async |shop: &Shop| {
        let part = labeller.part(&shop.name);
        if part == Part::Test {
            return Ok(());
        }
        for title in
            labeller.titles_of(shop).await?.into_iter().filter(|it| !test_titles.contains(&spelling_key(&it.title)))
        {
            folder.add_row(part, row(task, &title))?;
            labels.insert(title.label.to_string());
            // The heap keeps the titles with the lowest digests, which are a random sample.
            let example = (digest(title.title.as_bytes()), title.title.into_inner(), title.label.into_inner());
            examples.extend((part == Part::Train).then_some(example));
            if examples.len() > BASELINE_TITLES {
                examples.pop();
            }
        }
        Ok(())
    };
    selection.each_shop(add_shop).await?;
    let need = if task == Task::Brand { "a brand field" } else { "a category whose name another shop uses too" };
    ensure!(!labels.is_empty(), "no stored product has {need}; crawl more shops, or check --db");
    test.iter().try_for_each(|title| folder.add_row(Part::Test, row(task, title)))?;

    let examples = examples.into_sorted_vec();
    let titles: (Vec<_>, Vec<_>) =
        (examples.iter().map(|it| &it.1).collect(), test.iter().map(|it| &*it.title).collect());
    let nearest = test.iter().zip(tfidf::nearest(&titles.0, &titles.1)).map(|(title, nearest)| {
        json!({"id": id(title), "label": nearest.map(|(index, _)| &examples[index].2), "probability": nearest.map_or(0.0, |it| it.1)})
    });
    folder.add_baseline("tfidf", nearest)?;
    if task == Task::Brand {
        labeller.add_own_brands(&mut folder, &test, labels).await?;
    }
    let manifest = folder.finish(store, &[]).await?;
    let mut warnings = Vec::new();
    let test_shops = test.chunk_by(|one, other| one.shop == other.shop).count();
    if test_shops < LEAST_TEST_SHOPS && selection.splits.has_test() {
        warnings.push(format!(
            "The test has {}, too few to tell how a model does on others. Add some with --ratios 60,10,30 --grow-test.",
            counted(test_shops, "shop")
        ));
    }
    for summary in manifest.parts.iter().filter(|summary| summary.rows == 0 && !summary.part.is_test()) {
        warnings.push(format!(
            "No shop with labels fell to {}. Try other --ratios or --seed; the test stays as it is.",
            summary.part
        ));
    }
    Ok(Written { manifest, notes: Vec::new(), warnings })
}

fn id(title: &LabelledTitle) -> String {
    format!("{}/{}", title.shop, title.product)
}

/// A title is hard if it does not spell its label out.
fn row(task: Task, title: &LabelledTitle) -> Value {
    let is_hard = !spelling_key(&title.title).contains(&spelling_key(&title.label));
    let category = if task == Task::Category { &title.label } else { &title.category };
    json!({"id": id(title), "title": title.title, "label": title.label, "shop": title.shop, "category": category, "is_hard": is_hard})
}

/// The product's category names from the widest to the narrowest, without placeholders.
fn categories(product: &Product) -> impl DoubleEndedIterator<Item = &Masked> {
    let names = if product.category_path.is_empty() { &product.categories } else { &product.category_path };
    names.iter().filter(|name| !PLACEHOLDERS.contains(&spelling_key(name).as_str()))
}

impl Labeller<'_> {
    fn part(&self, shop: &str) -> Part {
        match self.selection.splits.of(shop) {
            _ if self.test_shops.contains(shop) => Part::Test,
            "train" => Part::Train,
            "validation" => Part::Validation,
            _ => Part::Test,
        }
    }

    /// Stores the titles of the shops that are dealt to the test, and are not in it yet.
    async fn fill_test(&self) -> Result<()> {
        let store = self.selection.store;
        let add_shop = async |shop: &Shop| {
            if self.part(&shop.name) == Part::Test && !self.test_shops.contains(shop.name.as_str()) {
                let mut titles = self.titles_of(shop).await?;
                titles.truncate(TEST_TITLES_OF_A_SHOP);
                store.benchmarks.add_test_titles(self.task.into(), shop, &titles).await?;
            }
            Ok(())
        };
        store.shops.each(add_shop).await
    }

    async fn find_shared_categories(&self) -> Result<HashSet<String>> {
        let mut users = HashMap::<String, (usize, bool)>::default();
        let count_shop = async |shop: &Shop| {
            let mut names = HashSet::default();
            let mut add = |stored: &StoredProduct| {
                names.extend(categories(&stored.product).map(|name| spelling_key(name)));
                anyhow::Ok(())
            };
            self.selection.store.products.each_of(&shop.name, &mut add).await?;
            for name in names {
                let (shops, is_trained_on) = users.entry(name).or_default();
                (*shops, *is_trained_on) = (*shops + 1, *is_trained_on || self.part(&shop.name) == Part::Train);
            }
            Ok(())
        };
        self.selection.store.shops.each(count_shop).await?;
        Ok(users
            .into_iter()
            .filter(|(_, (shops, is_trained_on))| *shops > 1 && *is_trained_on)
            .map(|(name, _)| name)
            .collect())
    }

    /// The shop's titles that have a label, each once, in a random order.
    async fn titles_of(&self, shop: &Shop) -> Result<Vec<LabelledTitle>> {
        let mut titles = BTreeMap::new();
        let mut add = |StoredProduct { id, product, .. }: &StoredProduct| {
            let label = match self.task {
                Task::Category => {
                    categories(product).rfind(|name| self.shared_categories.contains(&spelling_key(name)))
                }
                _ => product.brand.as_ref().filter(|brand| !PLACEHOLDERS.contains(&spelling_key(brand).as_str())),
            };
            if let Some(label) = label.cloned() {
                let category = categories(product).next().cloned().unwrap_or_default();
                let title = LabelledTitle {
                    shop: shop.name.clone(),
                    product: id.clone(),
                    title: product.name.clone(),
                    label,
                    category,
                };
                titles.entry(digest(product.name.as_bytes())).or_insert(title);
            }
            anyhow::Ok(())
        };
        self.selection.store.products.each_of(&shop.name, &mut add).await?;
        let titles: Vec<_> = titles.into_values().collect();
        Ok(if self.task == Task::Brand && is_signed_as_brand(&titles) { Vec::new() } else { titles })
    }

    /// Adds the brands that Mehman reads in the test's titles, and the id of each spelling of a brand. It learns only from
    /// the training shops' brand fields, as the user's model does.
    async fn add_own_brands(&self, folder: &mut Folder, test: &[LabelledTitle], labels: HashSet<String>) -> Result<()> {
        let Selection { store, sandbox, .. } = self.selection;
        let hide = |stored: &mut StoredProduct, _, _| {
            _ = stored.product.brand.take_if(|_| self.part(&stored.shop) != Part::Train)
        };
        let mut catalog = StoredCatalog::load_with(store, sandbox, hide).await?.catalog;
        let titles = test.iter().map(|it| WrittenOffer { title: it.title.to_string(), ..Default::default() });
        let labels = labels.into_iter().map(|label| WrittenOffer {
            title: label.clone(),
            brand: Some(label),
            ..Default::default()
        });
        let offers: Vec<_> = titles.chain(labels).collect();
        let (mut spellings, mut predictions) = (BTreeMap::new(), Vec::new());
        for (index, (offer, reading)) in offers.iter().zip(read_titles(sandbox, &offers).await?).enumerate() {
            let facts = catalog.title_facts(test.get(index).map_or("", |it| &it.shop), &offer.title, reading);
            predictions.extend(test.get(index).map(|title| json!({"id": id(title), "label": facts.brand})));
            spellings.extend(offer.brand.clone().or(facts.brand).zip(facts.brand_id));
        }
        folder.add_baseline("mehman", predictions)?;
        folder.add_lines(SPELLINGS.into(), [json!(spellings)])
    }
}

/// Whether the shop puts one name, such as its own, into the brand field of nearly every product, though few titles have it.
fn is_signed_as_brand(titles: &[LabelledTitle]) -> bool {
    const LEAST_TITLES: usize = 10;
    let mut unspelt = HashMap::<String, usize>::default();
    for (title, label) in titles.iter().map(|it| (spelling_key(&it.title), spelling_key(&it.label))) {
        *unspelt.entry(label.clone()).or_default() += usize::from(!title.contains(&label));
    }
    titles.len() >= LEAST_TITLES && unspelt.into_values().any(|count| 10 * count >= 9 * titles.len())
}
