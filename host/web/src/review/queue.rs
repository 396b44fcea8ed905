//! The pairs that wait for one reviewer.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::view;
use matching::review::Questions;
use matching::review::progress::Progress;
use matching::stored::questions;
use model::review::{Answer, Reviewer, ShownPair};
use sandbox::Sandbox;
use store::Store;

/// The model is refitted after this many answers, and the next pairs are chosen by what it still doubts.
const BATCH: usize = 20;

pub struct Queue {
    store: Store,
    reviewer: Reviewer,
    questions: Questions,
    /// The names of the pairs, the one on the screen first.
    waiting: VecDeque<String>,
}

impl Queue {
    pub async fn open(store: &Store, sandbox: &Arc<Sandbox>, reviewer: Reviewer) -> Result<Self> {
        let questions = questions::prepare(store, sandbox).await?;
        let mut queue = Self { store: store.clone(), reviewer, questions, waiting: VecDeque::new() };
        ensure!(queue.current().await?.is_some(), questions::NOTHING_TO_ASK);
        Ok(queue)
    }

    pub async fn view(&mut self) -> Result<Value> {
        let (pair, reviews) = (self.current().await?, self.store.reviews.all().await?);
        let is_own = |answer: &&Answer| answer.by == self.reviewer;
        let answered = reviews.iter().filter_map(|review| review.answer.as_ref()).filter(is_own).count();
        Ok(view::page(pair.as_ref(), &self.reviewer, answered, Progress::of(&reviews, &self.reviewer)))
    }

    /// An answer about a pair that is gone, as after `forget`, is dropped, and the page moves on.
    pub async fn answer(&mut self, name: &str, is_match: Option<bool>) -> Result<()> {
        self.store.reviews.answer(name, &Answer { is_match, by: self.reviewer.clone() }, true).await?;
        Ok(())
    }

    /// Withdraws the last answer, and asks about its pair again.
    pub async fn undo(&mut self) -> Result<()> {
        if let Some(name) = self.store.reviews.undo(&self.reviewer).await? {
            self.waiting.push_front(name);
        }
        Ok(())
    }

    /// The store is asked each time, because a sheet or another reviewer may have answered the pair meanwhile.
    async fn current(&mut self) -> Result<Option<ShownPair>> {
        while let Some(name) = self.waiting.front() {
            let pair = self.store.reviews.shown(std::slice::from_ref(name)).await?.pop();
            if let Some(pair) = pair.filter(|pair| pair.review.is_open_to(&self.reviewer)) {
                return Ok(Some(pair));
            }
            self.waiting.pop_front();
        }
        let pairs = questions::ask(&self.store, &mut self.questions, &self.reviewer, BATCH).await?;
        self.waiting.extend(pairs.iter().map(|pair| pair.name.clone()));
        Ok(pairs.into_iter().next())
    }
}
