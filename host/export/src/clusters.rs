//! The rows of `export clusters` and `export links`.

use anyhow::Result;
use serde_json::json;

use super::Selection;
use super::sink::Writer;
use model::Product;

pub fn rials(product: &Product) -> Option<String> {
    product.terms.price_in_rials().map(|rials| rials.to_string())
}

pub async fn members(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let store = selection.store;
    let mut clusters = store.clusters.after(0).await?;
    while let Some(&last) = clusters.last() {
        let members = store.clusters.members(&clusters).await?;
        let products = store.offers.products(members.iter().map(|member| member.id)).await?;
        for cluster in members.chunk_by(|one, other| one.cluster == other.cluster) {
            for member in cluster.iter().filter(|member| selection.takes_shop(&member.shop)) {
                let Some(product) = products.get(&member.id) else { continue };
                write(json!({
                    "cluster": member.cluster, "size": cluster.len(), "shop": member.shop, "id": member.product,
                    "name": product.title(), "brand": product.brand, "gtin": product.gtin, "price_irr": rials(product), "url": product.url,
                    "flags": Vec::from_iter(member.price_check.and_then(|check| check.flag())),
                    "split": member.cluster.map(|id| selection.splits.of_cluster(id)),
                }))?;
            }
        }
        clusters = store.clusters.after(last).await?;
    }
    Ok(())
}

/// Writes the links that joined clusters and whose two offers are still in one cluster.
pub async fn links(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let store = selection.store;
    let mut links = store.links.after(0).await?;
    while let Some(&(last, _)) = links.last() {
        let offers = store.offers.get(links.iter().flat_map(|(_, link)| [link.offers.0, link.offers.1])).await?;
        let products = store.offers.products(offers.keys().copied()).await?;
        let side = |id| offers.get(&id).zip(products.get(&id));
        for (_, link) in links {
            let Some(((a, product_a), (b, product_b))) = side(link.offers.0).zip(side(link.offers.1)) else { continue };
            if a.cluster.is_some()
                && a.cluster == b.cluster
                && (selection.takes_shop(&a.shop) || selection.takes_shop(&b.shop))
            {
                write(json!({
                    "shop_a": a.shop, "id_a": a.product, "name_a": product_a.title(),
                    "shop_b": b.shop, "id_b": b.product, "name_b": product_b.title(),
                    "probability": f64::from(link.thousandths) / 1000.0, "evidence": link.evidence, "cluster": a.cluster,
                }))?;
            }
        }
        links = store.links.after(last).await?;
    }
    Ok(())
}
