//! Holds the exported products and history to what the shops really sold. It knows nothing of how they are crawled.

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::Value;

use super::shop::{Good, Shop, State};

/// The limits that the manual gives: for a product that no visit sees, and for a code that a feed's page corrects.
const DAYS_UNTIL_GONE: u32 = 60;
const DAYS_UNTIL_CORRECTED: u32 = 29;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

struct Step {
    day: u32,
    shops: Vec<Shop>,
    /// Whether every shop had one whole crawl at this step.
    is_whole: bool,
}

pub struct Judge {
    seed: u64,
    began: Timestamp,
    steps: Vec<Step>,
    /// The good that each row, by shop and id, stood for when it first appeared.
    models: HashMap<(String, String), u32>,
    periods_checked: usize,
    /// How many rows are not the first of their good.
    split_histories: usize,
}

/// One good of one shop, with the rows that stand for it.
struct Case<'a> {
    steps: &'a [Step],
    shop: usize,
    model: u32,
    rows: Vec<&'a Value>,
    periods: Vec<&'a Value>,
}

impl Judge {
    pub fn new(seed: u64) -> Self {
        let (steps, models) = Default::default();
        Self { seed, began: Timestamp::now(), steps, models, periods_checked: 0, split_histories: 0 }
    }

    pub fn note_step(&mut self, day: u32, shops: &[Shop], is_whole: bool) {
        self.steps.push(Step { day, shops: shops.to_vec(), is_whole });
    }

    pub fn tally(&self) -> String {
        let (steps, rows) = (self.steps.len(), self.models.len());
        format!(
            "{steps} steps, {rows} rows, {} periods, {} split histories",
            self.periods_checked, self.split_histories
        )
    }

    pub fn check(&mut self, products: &[Value], history: &[Value]) {
        let (now, text) = (self.steps.last().unwrap(), |value: &Value| value.as_str().unwrap().to_owned());
        let key = |row: &Value| (text(&row["shop"]), text(&row["id"]));
        let (mut rows, mut periods) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for row in products.iter().filter(|row| row["shop"] != super::pages::HOSTER) {
            let name = text(&row["name"]);
            let model = name.split_once("TK-").map_or(0, |(_, rest)| rest[..3].parse().unwrap());
            let first_model = *self.models.entry(key(row)).or_insert(model);
            assert!(
                model > 0 && model == first_model,
                "seed {}, day {}: other goods took over {row}",
                self.seed,
                now.day
            );
            rows.entry((text(&row["shop"]), model)).or_default().push(row);
        }
        for period in history.iter().filter(|period| period["shop"] != super::pages::HOSTER) {
            periods.entry((text(&period["shop"]), self.models[&key(period)])).or_default().push(period);
        }
        self.periods_checked = periods.values().map(Vec::len).sum();
        self.split_histories = rows.values().map(|rows| rows.len() - 1).sum();
        for (index, shop) in now.shops.iter().enumerate() {
            for model in shop.goods.iter().map(|good| good.model) {
                let [rows, periods] =
                    [&mut rows, &mut periods].map(|all| all.remove(&(shop.name.clone(), model)).unwrap_or_default());
                let case = Case { steps: &self.steps, shop: index, model, rows, periods };
                if let Err(fault) = case.check_rows().and_then(|()| case.check_history(self.began)) {
                    panic!("seed {}, day {}, {}: {fault}\n{}", self.seed, now.day, shop.name, case.story());
                }
            }
        }
    }
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn has_offer(row: &Value, good: &Good) -> bool {
    row["price_irr"] == (10 * good.toman).to_string().as_str()
        && (row["availability"] == "in_stock") == good.is_in_stock
}

impl Case<'_> {
    fn listing_at<'s>(&self, step: &'s Step) -> Option<&'s Good> {
        step.shops[self.shop].listed().find(|good| good.model == self.model)
    }

    fn check_rows(&self) -> Result<(), String> {
        let (now, live) =
            (self.steps.last().unwrap(), Vec::from_iter(self.rows.iter().filter(|row| row["gone"] == false)));
        let shop = &now.shops[self.shop];
        ensure(self.rows.len() <= 1 + self.times_unrecognisable(), "its history is split among rows")?;
        let Some(good) = self.listing_at(now) else {
            let last_listed = self.steps.iter().rposition(|step| self.listing_at(step).is_some());
            let absent = &self.steps[last_listed.map_or(0, |index| index + 1)..];
            let days_absent = absent.iter().find(|step| step.is_whole).map_or(0, |first| now.day - first.day);
            let is_withdrawn = shop.state == State::Open && !self.may_be_doubted();
            if days_absent > DAYS_UNTIL_GONE || is_withdrawn || shop.state == State::AtTheHoster {
                return ensure(live.is_empty(), "it is not sold, and is still live");
            }
            let is_outage =
                |step: &Step| step.is_whole && matches!(step.shops[self.shop].state, State::Parked | State::Forbidden);
            let was_seen = last_listed.is_some_and(|index| self.steps[index].is_whole);
            let is_awaited = was_seen && absent.iter().all(is_outage) && days_absent < DAYS_UNTIL_GONE;
            return ensure(!is_awaited || !live.is_empty(), "a short outage has marked it gone");
        };
        let newest = live.iter().max_by_key(|row| row["last_seen"].as_str()).ok_or("it is sold, and is not live")?;
        ensure(live.len() == 1 || self.may_be_doubted(), "it is live twice")?;
        ensure(has_offer(newest, good), "its price or stock is wrong")?;
        ensure(newest["name"] == good.name.as_str() || self.had_other_platform_lately(), "its name is stale")?;

        let is_of_this_version = |step: &&Step| {
            step.shops[self.shop].goods.iter().any(|it| it.model == self.model && it.gtin_version == good.gtin_version)
        };
        let is_settled = now.day - self.steps.iter().find(is_of_this_version).unwrap().day >= DAYS_UNTIL_CORRECTED;
        let mut versions = if is_settled { good.gtin_version } else { 0 }..=good.gtin_version;
        ensure(!shop.has_gtins || versions.any(|version| newest["gtin"] == good.gtin(version)), "its GTIN is wrong")
    }

    /// Each period is true at every step that it spans, and each whole step that listed the good is in one.
    fn check_history(&self, began: Timestamp) -> Result<(), String> {
        let day_of = |time: &Value| {
            let seconds = time.as_str().unwrap().parse::<Timestamp>().unwrap().as_second() - began.as_second();
            ((seconds + SECONDS_IN_A_DAY / 2) / SECONDS_IN_A_DAY) as u32
        };
        let mut spans = Vec::new();
        for period in &self.periods {
            let days = day_of(&period["first_seen"])..=day_of(&period["last_seen"]);
            for step in self.steps.iter().filter(|step| days.contains(&step.day)) {
                let is_true = match self.listing_at(step) {
                    _ if step.day != *days.start() && step.day != *days.end() && !step.is_whole => true,
                    Some(good) => has_offer(period, good),
                    None => step.day != *days.start() && step.day != *days.end(),
                };
                ensure(is_true, &format!("on day {} this period is false: {period}", step.day))?;
            }
            spans.push((days, period));
        }
        for step in self.steps.iter().filter(|step| step.is_whole && self.listing_at(step).is_some()) {
            ensure(
                spans.iter().any(|(days, _)| days.contains(&step.day)),
                &format!("no period holds day {}", step.day),
            )?;
        }
        for pair in self.steps.windows(2).filter(|pair| pair.iter().all(|step| step.is_whole)) {
            let ended = spans.iter().find(|(days, _)| *days.end() == pair[0].day);
            let next = spans.iter().find(|(days, _)| *days.start() == pair[1].day);
            if let Some(((_, ended), (_, next))) = ended.zip(next) {
                let is_change = ["id", "price_irr", "availability"].iter().any(|field| ended[field] != next[field]);
                ensure(is_change, &format!("a period begins on day {} with no change", pair[1].day))?;
            }
        }
        Ok(())
    }

    /// How often the good has come back under another id or address, in a shop that gives it no SKU to be known by.
    fn times_unrecognisable(&self) -> usize {
        let has_moved = |pair: &&[Step]| {
            let id_at = |step: &Step| {
                step.shops[self.shop].goods.iter().find(|good| good.model == self.model).map(|good| good.id)
            };
            id_at(&pair[0]).is_some_and(|id| Some(id) != id_at(&pair[1])) || pair[1].shops[self.shop].is_rebuilt
        };
        if self.steps[0].shops[self.shop].has_skus { 0 } else { self.steps.windows(2).filter(has_moved).count() }
    }

    /// A crawl marks nothing gone for 30 days after a shop has lost its feed, nor the first time that most goods are missing.
    fn may_be_doubted(&self) -> bool {
        let [.., before, now] = self.steps else { return false };
        let was_unsettled = !before.is_whole || before.shops[self.shop].state != State::Open;
        self.had_other_platform_lately() || now.shops[self.shop].is_rebuilt || was_unsettled
    }

    fn had_other_platform_lately(&self) -> bool {
        let now = self.steps.last().unwrap();
        let is_other = |step: &Step| step.shops[self.shop].platform != now.shops[self.shop].platform;
        let since = &self.steps[self.steps.iter().rposition(is_other).map_or(0, |index| index + 1)..];
        let first_crawl = since.iter().find(|step| step.is_whole && step.shops[self.shop].state == State::Open);
        since.len() < self.steps.len() && first_crawl.is_none_or(|first| now.day - first.day <= 30)
    }

    /// The truth and the store side by side, for a failure's message.
    fn story(&self) -> String {
        let truth = self.steps.iter().map(|step| {
            let Shop { platform, unit, state, has_skus, has_numbered_pages, goods, .. } = &step.shops[self.shop];
            let good = goods.iter().find(|good| good.model == self.model);
            let setting =
                format!("{platform:?} {unit:?} {state:?}, SKUs {has_skus}, numbered pages {has_numbered_pages}");
            format!("day {}, whole {}: {setting}: {good:?}", step.day, step.is_whole)
        });
        let fields = ["id", "name", "gtin", "price", "currency", "availability", "first_seen", "last_seen", "gone"];
        let stored =
            self.rows.iter().chain(&self.periods).map(|row| fields.map(|field| row[field].to_string()).join(" "));
        truth.chain(stored).collect::<Vec<_>>().join("\n")
    }
}
