//! What the operator should know of the stored shops: which to doubt, which gave nothing, and how well pages are read.

mod assessment;
pub mod reader_accuracy;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub use assessment::Assessment;
use model::{Outcome, Shop, ShopFlag};
use reader_accuracy::ReaderAccuracy;

#[derive(Default)]
pub struct Survey {
    flagged: Vec<Assessment>,
    /// The shops whose last visit failed or found no product, by the name of its outcome.
    pub unread: BTreeMap<String, Unread>,
    pub reader: ReaderAccuracy,
}

pub struct Unread {
    pub advice: &'static str,
    pub shops: Vec<UnreadShop>,
}

pub struct UnreadShop {
    pub name: String,
    pub reason: String,
    /// The rows that earlier crawls have left.
    pub products: i64,
}

impl Survey {
    pub fn add(&mut self, shop: &Shop, assessment: Assessment) {
        if shop.alias_of.is_some() {
            return;
        }
        self.reader.add(shop);
        if let Some(ending) = &shop.ending
            && let Some(advice) = advice(ending.outcome, assessment.products)
        {
            let unread = self.unread.entry(ending.outcome.to_string()).or_insert(Unread { advice, shops: Vec::new() });
            let reason = ending.reason.as_ref().map(ToString::to_string).unwrap_or_default();
            unread.shops.push(UnreadShop { name: assessment.name.clone(), reason, products: assessment.products });
        }
        if !assessment.flags.is_empty() {
            self.flagged.push(assessment);
        }
    }

    /// The flagged shops, the most suspicious first, and those that need nothing done last. In a tie, the shop with
    /// more products comes first.
    pub fn flagged(&self) -> Vec<&Assessment> {
        let mut flagged: Vec<_> = self.flagged.iter().collect();
        flagged.sort_by_key(|shop| Reverse((shop.flags != [ShopFlag::UnitCorrected], shop.suspicion(), shop.products)));
        flagged
    }

    /// Each flag that some shop has.
    pub fn flags(&self) -> BTreeSet<ShopFlag> {
        self.flagged.iter().flat_map(|shop| &shop.flags).copied().collect()
    }
}

/// What to do about a shop whose last visit ended with `outcome`. None if that visit gave products.
fn advice(outcome: Outcome, products: i64) -> Option<&'static str> {
    Some(match outcome {
        Outcome::Complete | Outcome::Truncated if products > 0 => return None,
        Outcome::Complete | Outcome::Truncated | Outcome::Empty => {
            "No product was found. If the shop has goods, save a page and run `mehman extract product FILE --explain`."
        }
        Outcome::Deferred | Outcome::RobotsUnavailable => "The shop cannot be read just now. Crawl it again later.",
        Outcome::BlockedByRobots => "Its robots.txt keeps this bot out. Only its owner can change that.",
        Outcome::Challenged => {
            "It showed a CAPTCHA or a script test. Ask its owner to let the bot in, then run `mehman unblock SITE`."
        }
        Outcome::Excluded | Outcome::Forgotten => "It is left alone on purpose. Drop it from your list.",
        Outcome::Refused => "Its name leads to a private address, as some filters make it. Try another `--nameserver`.",
        Outcome::Unreachable => "It gave no answer. Check its name, or use a proxy if it answers only inside Iran.",
        Outcome::Failed => "The crawl broke off. `mehman catalog SITE -v` shows each request.",
    })
}
