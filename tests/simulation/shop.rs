//! The truth: what a shop sells, and what happens to it from step to step.

use fastrand::Rng;

const KINDS: [&str; 3] = ["کتری برقی", "اتو بخار", "جارو شارژی"];
const BRANDS: [&str; 3] = ["پارس", "بوش", "فیلیپس"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    WooCommerce,
    Shopify,
    /// It has a sitemap and markup, and neither a feed nor ids.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Toman,
    Rials,
    /// Buyers see toman, and the feed calls the same numbers rials.
    TomanCalledRials,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Open,
    Parked,
    Emptied,
    Forbidden,
    /// Every address answers 301 to the hoster's own shop.
    AtTheHoster,
}

#[derive(Clone, Debug)]
pub struct Good {
    /// The model number in its name, which never changes. The judge knows a row's good by it.
    pub model: u32,
    pub name: String,
    pub id: u32,
    /// Counts up when its GTIN is corrected.
    pub gtin_version: u32,
    pub toman: u64,
    pub is_in_stock: bool,
    pub is_listed: bool,
}

#[derive(Clone, Debug)]
pub struct Shop {
    pub name: String,
    pub platform: Platform,
    pub unit: Unit,
    pub state: State,
    pub has_skus: bool,
    pub has_gtins: bool,
    /// Whether a page's address is made from the product's id, and so changes with it.
    pub has_numbered_pages: bool,
    pub goods: Vec<Good>,
    /// Whether its ids have been dealt anew, or its platform has changed, since the last step.
    pub is_rebuilt: bool,
    pub next_id: u32,
}

impl Shop {
    pub fn new(number: usize, rng: &mut Rng) -> Self {
        let mut shop = Self {
            name: format!("shop-{number}.test"),
            platform: any_platform(rng),
            unit: any_unit(rng),
            state: State::Open,
            has_skus: rng.bool(),
            has_gtins: rng.u32(..3) == 0,
            has_numbered_pages: rng.bool(),
            goods: Vec::new(),
            is_rebuilt: false,
            next_id: 10,
        };
        (0..rng.usize(6..14)).for_each(|_| shop.add_good(rng, None));
        shop
    }

    pub fn listed(&self) -> impl Iterator<Item = &Good> {
        self.goods.iter().filter(|good| good.is_listed && self.state == State::Open)
    }

    fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    /// Names differ in little but the model and prices are close, so the goods are easy to mistake for each other.
    fn add_good(&mut self, rng: &mut Rng, reused_id: Option<u32>) {
        let model = 100 + self.goods.len() as u32;
        let name = format!("{} {} مدل TK-{model}", rng.choice(KINDS).unwrap(), rng.choice(BRANDS).unwrap());
        let (id, toman) = (reused_id.unwrap_or_else(|| self.new_id()), 1000 * rng.u64(900..2000) + u64::from(model));
        self.goods.push(Good { model, name, id, gtin_version: 0, toman, is_in_stock: true, is_listed: true });
    }

    /// One step of the shop's life. `is_crawled_whole` is false around a worker's long outage.
    pub fn live_on(&mut self, rng: &mut Rng, is_crawled_whole: bool) {
        self.is_rebuilt = false;
        for good in &mut self.goods {
            if rng.bool() {
                good.toman += 1000 * (good.toman * rng.u64(1..15) / 100_000);
            }
            good.is_in_stock ^= rng.u32(..10) == 0;
        }
        if self.state != State::Open {
            if rng.u32(..4) == 0 {
                self.state = State::Open;
            }
            return;
        }
        self.change_goods(rng);
        match rng.u32(..30) {
            0 => self.import_again(),
            1 => self.deal_ids_anew(rng),
            2 => {
                (self.platform, self.has_numbered_pages) = (any_platform(rng), rng.bool());
                self.deal_ids_anew(rng);
            }
            // A feed's unit is known only from pages of the same crawl, and a crawl that is cut short reads none.
            3 | 4 if is_crawled_whole => self.unit = any_unit(rng),
            5 => self.state = rng.choice([State::Parked, State::Emptied, State::AtTheHoster]).unwrap(),
            // A shop turns `Forbidden` only between whole crawls, because a refusal in mid-crawl is retried for days.
            6 if is_crawled_whole => self.state = State::Forbidden,
            _ => {}
        }
    }

    fn change_goods(&mut self, rng: &mut Rng) {
        let (index, has_enough) = (rng.usize(..self.goods.len()), self.listed().count() > 5);
        let good = &mut self.goods[index];
        match rng.u32(..10) {
            0 | 1 if has_enough => good.is_listed = false,
            2 => good.is_listed = true,
            3 => self.add_good(rng, None),
            4 if good.is_listed => {
                // The seller overwrites the listing with other goods.
                let reused_id = good.id;
                (self.goods[index].id, self.goods[index].is_listed) = (self.new_id(), false);
                self.add_good(rng, Some(reused_id));
            }
            5 if good.is_listed && !good.name.ends_with("اصل") => good.name += " اصل",
            6 => good.gtin_version += 1,
            _ => {}
        }
    }

    fn import_again(&mut self) {
        self.is_rebuilt = true;
        for index in 0..self.goods.len() {
            self.goods[index].id = self.new_id();
        }
    }

    fn deal_ids_anew(&mut self, rng: &mut Rng) {
        self.is_rebuilt = true;
        let mut ids: Vec<_> = self.goods.iter().map(|good| good.id).collect();
        rng.shuffle(&mut ids);
        self.goods.iter_mut().zip(ids).for_each(|(good, id)| good.id = id);
    }
}

impl Good {
    pub fn gtin(&self, version: u32) -> String {
        let digits = format!("626{:06}{version:03}", self.model);
        let sum: u32 =
            digits.bytes().zip([1, 3].iter().cycle()).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
        format!("{digits}{}", (10 - sum % 10) % 10)
    }
}

fn any_platform(rng: &mut Rng) -> Platform {
    rng.choice([Platform::WooCommerce, Platform::WooCommerce, Platform::Shopify, Platform::Plain]).unwrap()
}

fn any_unit(rng: &mut Rng) -> Unit {
    rng.choice([Unit::Toman, Unit::Rials, Unit::TomanCalledRials]).unwrap()
}
