//! What a second month brings: rebuilt shops, lapsed domains, changed units, and a schedule that must keep going.

mod identity;
mod lapses;
mod schedule;
mod units;

use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};

use crate::support::woo::{WOOCOMMERCE, item, listing};
use crate::support::{Reply, Visit, Witness, Workspace, column};

const NAMES: [&str; 3] = ["جاروبرقی بوش مدل BGL8PRO5", "اتو بخار فیلیپس مدل GC4909", "چای ساز تفال مدل BJ201"];
const GTINS: [&str; 4] = ["2001234567893", "2001234567886", "2001234567879", "2001234567862"];

#[derive(Clone)]
struct Good {
    id: usize,
    name: &'static str,
    toman: u64,
    /// Only the page shows it.
    gtin: &'static str,
}

struct Stock {
    goods: Vec<Good>,
    /// The code that the feed names, and how many of its numbers make a toman.
    feed_unit: (&'static str, u64),
    /// Answers every request in the shop's place.
    stand_in: Option<fn(&Visit) -> Option<Reply>>,
    redirect: Option<Reply>,
}

/// A WooCommerce shop that can be changed between crawls. Its pages are numbered by id.
struct Shop {
    site: Witness,
    stock: Arc<Mutex<Stock>>,
}

impl Shop {
    fn new(host: &str) -> Self {
        let good = |index: usize| Good {
            id: index + 1,
            name: NAMES[index],
            toman: 100_000 + index as u64,
            gtin: GTINS[index],
        };
        let stock = Stock {
            goods: (0..NAMES.len()).map(good).collect(),
            feed_unit: ("IRT", 1),
            stand_in: None,
            redirect: None,
        };
        let stock = Arc::new(Mutex::new(stock));
        let served = stock.clone();
        Self { site: Witness::new(host, move |visit| served.lock().unwrap().answer(visit)), stock }
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap()
    }
}

impl Stock {
    fn answer(&self, visit: &Visit) -> Option<Reply> {
        if let Some(answer) = self.stand_in {
            return answer(visit);
        }
        match visit.path.as_str() {
            "/" => Some(self.redirect.clone().unwrap_or(Reply::html(WOOCOMMERCE))),
            path if path.contains("/products?") => {
                Some(listing(self.goods.iter().map(|good| self.item(visit, good)).collect(), visit))
            }
            path => {
                let Good { name, toman, gtin, .. } =
                    self.goods.iter().find(|good| path == format!("/product/{}", good.id - 1))?;
                let markup = json!({"@type": "Product", "name": name, "gtin13": gtin, "offers": {"price": toman, "priceCurrency": "IRT"}});
                Some(Reply::html(format!(
                    "<script type=application/ld+json>{markup}</script><h1>{name}</h1><p class=price>{toman} تومان</p>"
                )))
            }
        }
    }

    fn item(&self, visit: &Visit, good: &Good) -> Value {
        let ((code, factor), mut item) = (self.feed_unit, item(visit, good.id));
        item["prices"] =
            json!({"price": (good.toman * factor).to_string(), "currency_code": code, "currency_minor_unit": 0});
        item["name"] = good.name.into();
        item
    }
}

/// One field of the live rows, sorted.
fn live(space: &Workspace, field: &str) -> Vec<String> {
    column(&space.json("export products --live"), field)
}
