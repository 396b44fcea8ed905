//! The rows of `export titles`, and the columns that a dataset's products take from their titles.

use anyhow::Result;
use serde_json::{Value, json};

use super::Selection;
use matching::reading::read_titles;
use matching::stored::StoredCatalog;
use matching::titles::TitleFacts;
use model::matching::WrittenOffer;
use model::{Shop, StoredProduct};

/// Visits the selected products of a shop, each with the facts of its title.
pub struct Titles(StoredCatalog);

impl Titles {
    /// Brands and kinds are learnt from all stored titles, whichever of them are selected.
    pub async fn learn(selection: &Selection<'_>) -> Result<Self> {
        Ok(Self(StoredCatalog::load(selection.store, selection.sandbox).await?))
    }

    pub async fn each_of(
        &mut self,
        selection: &Selection<'_>,
        shop: &Shop,
        mut visit: impl FnMut(&StoredProduct, TitleFacts) -> Result<()>,
    ) -> Result<()> {
        let mut products = selection.store.products.after(&shop.name, "").await?;
        while let Some(last) = products.last() {
            let taken: Vec<_> = products.iter().filter(|stored| selection.takes(stored)).collect();
            let offers: Vec<_> = taken.iter().map(|stored| WrittenOffer::of(&stored.product)).collect();
            for ((stored, offer), reading) in
                taken.iter().zip(&offers).zip(read_titles(selection.sandbox, &offers).await?)
            {
                visit(stored, self.0.catalog.title_facts(&shop.name, &offer.title, reading))?;
            }
            products = selection.store.products.after(&shop.name, &last.id).await?;
        }
        Ok(())
    }
}

pub fn row(selection: &Selection<'_>, stored: &StoredProduct, facts: &TitleFacts) -> Value {
    let mut row = json!(facts);
    (row["shop"], row["id"]) = (json!(stored.shop), json!(stored.id));
    (row["name"], row["split"]) = (json!(stored.product.title()), json!(selection.splits.of(&stored.shop)));
    row
}

/// A product's own `brand` is the shop's field, so the title's goes by another name beside it.
pub fn add_columns(product: &mut Value, facts: &TitleFacts) {
    for (name, value) in json!(facts).as_object_mut().map(std::mem::take).unwrap_or_default() {
        product[if name == "brand" { "title_brand" } else { &name }] = value;
    }
}
