//! For each check, changes to the sound site and the state that they must bring it to.

mod addresses;
mod contacts;
mod content;
mod leads;
mod local;
mod neglect;
mod reach;
mod robots;
mod sitemap;

use crate::site::Site;

pub type Change = fn(&mut Site) -> &mut Site;

pub struct Case {
    pub id: &'static str,
    /// A severity if the check must fail, else its state.
    pub expected: Vec<(&'static str, Change)>,
}

fn check(id: &'static str) -> Case {
    Case { id, expected: Vec::new() }
}

impl Case {
    fn is(mut self, expected: &'static str, change: Change) -> Self {
        self.expected.push((expected, change));
        self
    }
}

pub fn all() -> Vec<Case> {
    let groups = [
        reach::cases,
        robots::cases,
        addresses::cases,
        sitemap::cases,
        contacts::cases,
        leads::cases,
        content::cases,
        neglect::cases,
        local::cases,
    ];
    groups.into_iter().flat_map(|cases| cases()).collect()
}

pub fn is_failure(expected: &str) -> bool {
    !matches!(expected, "pass" | "not-applicable" | "unknown")
}
