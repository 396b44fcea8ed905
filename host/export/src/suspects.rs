//! The shops that a person should look at first.

use model::Shop;

const SHOWN: usize = 20;

#[derive(Default)]
pub struct Suspects {
    /// The number of flagged shops, including those not in `worst`.
    pub count: u64,
    /// The most suspicious shops, the worst first. In a tie, the shop with more products comes first.
    pub worst: Vec<Suspect>,
}

pub struct Suspect {
    pub name: String,
    pub flags: String,
    pub products: u64,
    suspicion: u32,
}

impl Suspects {
    pub fn add(&mut self, shop: &Shop) {
        let Some(summary) = shop.summary.as_ref().filter(|it| !it.flags.is_empty() && shop.alias_of.is_none()) else {
            return;
        };
        let flags = summary.flags.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        self.count += 1;
        self.worst.push(Suspect {
            name: shop.name.to_string(),
            flags,
            products: shop.counts.fetched,
            suspicion: summary.suspicion(),
        });
        self.worst.sort_by_key(|suspect| std::cmp::Reverse((suspect.suspicion, suspect.products)));
        self.worst.truncate(SHOWN);
    }
}
