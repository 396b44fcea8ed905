//! `mehman match`, and what is exported from it.

mod benchmark;
mod files;
mod market;
mod overview;
mod review;
mod score;
mod stored;
mod understanding;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::woo::{WOOCOMMERCE, item, listing};
use crate::support::{Reply, Witness, Workspace};

/// A shop whose offers, each a name and a price in toman, can be changed between crawls.
struct Shop {
    site: Witness,
    offers: Arc<Mutex<Vec<(String, u64)>>>,
}

impl Shop {
    fn crawled(space: &Workspace, name: &str, offers: impl IntoIterator<Item = (impl Into<String>, u64)>) -> Self {
        let offers =
            Arc::new(Mutex::new(offers.into_iter().map(|(name, price)| (name.into(), price)).collect::<Vec<_>>()));
        let served = offers.clone();
        let site = Witness::new(name, move |visit| {
            let with_offer = |((name, price), id): (&(String, u64), usize)| {
                let mut item = item(visit, id);
                (item["name"], item["prices"]["price"]) = (json!(name), json!((100 * price).to_string()));
                item["prices"]["regular_price"] = item["prices"]["price"].clone();
                item
            };
            match visit.path.as_str() {
                "/" => Some(Reply::html(WOOCOMMERCE)),
                path => path
                    .contains("/products?")
                    .then(|| listing(served.lock().unwrap().iter().zip(1..).map(with_offer).collect(), visit)),
            }
        });
        assert_eq!(space.catalog(&site)["products"], offers.lock().unwrap().len());
        Self { site, offers }
    }
}

/// The members of each cluster, as `shop id`.
fn clusters(space: &Workspace) -> BTreeMap<u64, Vec<String>> {
    let mut clusters = BTreeMap::<_, Vec<_>>::new();
    for row in space.json("export clusters") {
        let members = clusters.entry(row["cluster"].as_u64().unwrap()).or_default();
        members.push(format!("{} {}", &row["shop"].as_str().unwrap()[..1], row["id"].as_str().unwrap()));
        members.sort();
    }
    clusters
}

fn groups(space: &Workspace) -> Vec<String> {
    let mut groups: Vec<_> = clusters(space).into_values().map(|members| members.join(", ")).collect();
    groups.sort();
    groups
}

fn matched(space: &Workspace) -> Value {
    space.json("match").remove(0)
}
