//! What the templates call to put things in the visitor's language.

use super::Problem;
use super::visitor::Visitor;
use gate::policy::AUDIT_PAGES;
use model::Outcome;
use model::agency::MAX_RIVALS;
use model::clock::{Millis, in_kazakhstan};
use store::alerts::{Delivery, DeliveryState};
use store::firms::MAX_FIRMS;
use store::{Order, OrderStatus, RESULT_AGE, Turn};

impl Visitor {
    pub fn say(&self, id: &str) -> String {
        self.messages().get(id)
    }

    pub fn count(&self, id: &str, count: usize) -> String {
        self.messages().with(id, &[("count", count.into())])
    }

    pub fn fill(&self, id: &str, name: &'static str, text: &str) -> String {
        self.messages().with(id, &[(name, text.to_owned().into())])
    }

    pub fn at(&self, id: &str, time: Millis) -> String {
        self.messages().with(id, &[("time", in_kazakhstan(time).into())])
    }

    /// A problem, with the numbers of the limit that it is about.
    pub fn explain(&self, problem: Problem) -> String {
        let limits = [
            ("per_day", self.config.serve.orders_per_day.into()),
            ("open", self.config.serve.open_orders.into()),
            ("firms", MAX_FIRMS.into()),
            ("megabytes", (super::LIST_BYTES >> 20).into()),
            ("rivals", MAX_RIVALS.into()),
        ];
        self.messages().with(&problem.message_id(), &limits)
    }

    /// When a waiting order starts, in words.
    pub fn start_of(&self, turn: &Turn) -> String {
        let time = match turn.starts_at {
            Some(time) if time > self.now => self.at("starts-at", time),
            Some(_) => self.say("starts-soon"),
            None => self.say("starts-never"),
        };
        format!("{}, {time}", self.count("place-in-queue", turn.place))
    }

    pub fn state_of(&self, order: &Order) -> String {
        let state = match (order.outcome(), order.status()) {
            (Some(outcome), _) => outcome.to_string(),
            (_, OrderStatus::Running) if order.pages_read == 0 => "starting".into(),
            (_, OrderStatus::Queued) if order.not_before > 0 => "put-off".into(),
            (_, OrderStatus::Queued) if order.admitted_at.is_none() => "waiting".into(),
            (_, status) => status.to_string(),
        };
        let values = [
            ("read", order.pages_read.into()),
            ("most", AUDIT_PAGES.into()),
            ("time", in_kazakhstan(order.not_before).into()),
        ];
        self.messages().with(&format!("state-{state}"), &values)
    }

    /// How an alert or a test message has fared on its channel.
    pub fn delivery(&self, delivery: &Delivery) -> String {
        let state = match (delivery.state, &delivery.reason) {
            (DeliveryState::Pending, Some(_)) => "retrying".into(),
            (state, _) => state.to_string(),
        };
        let values = [
            ("channel", self.say(&format!("channel-{}", delivery.channel)).into()),
            ("reason", delivery.reason.clone().unwrap_or_default().into()),
        ];
        self.messages().with(&format!("delivery-{state}"), &values)
    }

    /// The address at which anyone can read a report.
    pub fn address_of(&self, link: &str) -> String {
        format!("{}/r/{link}?lang={}", self.origin, self.language.code())
    }

    /// What the visitor should know beside an order's state.
    pub fn advice_on(&self, order: &Order) -> Vec<String> {
        let reuse =
            order.checked_at.filter(|_| order.is_reused()).map(|time| self.messages().reuse_note(time, RESULT_AGE));
        let bot = model::user_agent::token(&self.config.audit.user_agent.0).to_string();
        let advice = match order.outcome() {
            Some(Outcome::Challenged) => Some(self.messages().with("advice-challenged", &[("bot", bot.into())])),
            Some(Outcome::Deferred) => Some(self.say("advice-deferred")),
            _ => None,
        };
        reuse.into_iter().chain(advice).collect()
    }
}

/// An order as the pages show it.
pub trait ShownOrder {
    fn shown_site(&self) -> String;
    /// The time of its check once there is one, which may be older than the order.
    fn shown_time(&self) -> String;
}

impl ShownOrder for Order {
    fn shown_site(&self) -> String {
        model::site::readable(&self.site)
    }

    fn shown_time(&self) -> String {
        in_kazakhstan(self.checked_at.unwrap_or(self.ordered_at))
    }
}
