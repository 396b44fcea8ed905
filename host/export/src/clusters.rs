//! The rows of `export clusters` and `export links`.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::json;

use super::Selection;
use super::sink::Writer;
use matching::blocks::{distinct, offers_by_id};
use model::Product;
use model::matching::{OfferId, StoredOffer, WrittenOffer};
use store::Store;

/// Visits the members of a few clusters at a time, by cluster.
pub async fn each_batch(store: &Store, mut visit: impl AsyncFnMut(Vec<StoredOffer>) -> Result<()>) -> Result<()> {
    let mut clusters = store.clusters.after(0).await?;
    while let Some(&last) = clusters.last() {
        visit(store.clusters.members(&clusters).await?).await?;
        clusters = store.clusters.after(last).await?;
    }
    Ok(())
}

pub async fn products_by_offer(
    store: &Store,
    ids: impl IntoIterator<Item = OfferId>,
) -> Result<HashMap<OfferId, Product>> {
    Ok(store.offers.products(&distinct(ids)).await?.into_iter().collect())
}

/// A product's title as it was matched, which includes a variant's attributes.
pub fn title(product: &Product) -> String {
    WrittenOffer::of(product).name
}

pub fn rials(product: &Product) -> Option<String> {
    product.terms.price_in_rials().map(|rials| rials.to_string())
}

pub fn rounded(probability: f32) -> f64 {
    (1000.0 * f64::from(probability)).round() / 1000.0
}

pub async fn members(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let write_batch = async |members: Vec<StoredOffer>| {
        let products = products_by_offer(selection.store, members.iter().map(|member| member.id)).await?;
        for cluster in members.chunk_by(|one, other| one.cluster == other.cluster) {
            for member in cluster.iter().filter(|member| selection.takes_shop(&member.shop)) {
                let Some(product) = products.get(&member.id) else { continue };
                write(json!({
                    "cluster": member.cluster, "size": cluster.len(), "shop": member.shop, "id": member.product,
                    "name": title(product), "brand": product.brand, "gtin": product.gtin, "price_irr": rials(product), "url": product.url,
                    "flags": Vec::from_iter(member.price_check.and_then(|check| check.flag())),
                    "split": member.cluster.map(|id| selection.splits.of_cluster(id)),
                }))?;
            }
        }
        Ok(())
    };
    each_batch(selection.store, write_batch).await
}

/// Writes the links that joined clusters and whose two offers are still in one cluster.
pub async fn links(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let store = selection.store;
    let mut links = store.clusters.links_after(0).await?;
    while let Some(&(last, _)) = links.last() {
        links.retain(|(_, link)| link.has_joined);
        let offers =
            offers_by_id(store, links.iter().flat_map(|(_, link)| [link.offers.0, link.offers.1]).collect()).await?;
        let products = products_by_offer(store, offers.keys().copied()).await?;
        let side = |id| offers.get(&id).zip(products.get(&id));
        for (_, link) in links {
            let Some(((a, product_a), (b, product_b))) = side(link.offers.0).zip(side(link.offers.1)) else { continue };
            if a.cluster == b.cluster && (selection.takes_shop(&a.shop) || selection.takes_shop(&b.shop)) {
                write(json!({
                    "shop_a": a.shop, "id_a": a.product, "name_a": title(product_a),
                    "shop_b": b.shop, "id_b": b.product, "name_b": title(product_b),
                    "probability": rounded(link.probability), "evidence": link.evidence, "cluster": a.cluster,
                }))?;
            }
        }
        links = store.clusters.links_after(last).await?;
    }
    Ok(())
}
