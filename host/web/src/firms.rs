//! One firm of an account's list: finding it, and changing its stage, its site's settings and its rivals.

use serde::{Deserialize, Deserializer};

use super::account::tidy;
use super::notice::Refusal;
use super::{App, Problem, orders};
use jobs::watch;
use model::Site;
use model::agency::{Client, MAX_RIVALS, Watch};
use model::firm::{self, Firm, Stage};
use store::firms::ListedFirm;
use store::{Lane, WatchState};

const MAX_NOTE_CHARS: usize = 2000;
const MAX_HIDDEN: usize = 200;
const MAX_ID_BYTES: usize = 64;

/// A change to a firm. A field that is left out stays as it is, and `null` clears `watch` or `note`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub stage: Option<Stage>,
    /// The site of a firm that had none.
    pub site: Option<String>,
    #[serde(deserialize_with = "given")]
    pub watch: Option<Option<Watch>>,
    #[serde(deserialize_with = "given")]
    pub note: Option<Option<String>>,
    pub hidden: Option<Vec<String>>,
    /// The rivals' addresses, one or more to a line.
    pub rivals: Option<Vec<String>>,
}

fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// A change of which every part is valid.
pub struct ValidChange {
    stage: Option<Stage>,
    /// The firm with the site that it gains.
    with_site: Option<Firm>,
    /// The site's settings as they are to be, but for the watch.
    client: Option<Client>,
    watch: Option<Option<Watch>>,
    rivals: Option<Vec<Site>>,
}

/// Which rivals a change orders checks of.
#[derive(Clone, Copy, PartialEq)]
pub enum RivalChecks {
    All,
    NewlyNamed,
}

impl Change {
    pub fn validate(self, listed: &ListedFirm) -> Result<ValidChange, Refusal> {
        let Self { stage, site, watch, note, hidden, rivals } = self;
        let has_settings = watch.is_some() || note.is_some() || hidden.is_some() || rivals.is_some();
        let Some(mut client) = listed.client.clone() else {
            let with_site = site
                .filter(|typed| !typed.trim().is_empty())
                .map(|typed| with_site(&listed.firm, &typed))
                .transpose()?;
            let change = ValidChange { stage, with_site, client: None, watch: None, rivals: None };
            return if has_settings { Err(Problem::BadRequest.at("site")) } else { Ok(change) };
        };
        if let Some(note) = note {
            client.note = tidy(note, MAX_NOTE_CHARS).map_err(|problem| problem.at("note"))?;
        }
        let is_id = |id: &String| id.len() <= MAX_ID_BYTES && !id.contains(char::is_control);
        if site.is_some() || hidden.as_ref().is_some_and(|ids| ids.len() > MAX_HIDDEN || !ids.iter().all(is_id)) {
            return Err(Problem::BadRequest.at("note"));
        }
        client.hidden = hidden.unwrap_or(client.hidden);
        let rivals = rivals.map(|lines| rivals_of(&client.site, &lines)).transpose()?;
        Ok(ValidChange { stage, with_site: None, client: has_settings.then_some(client), watch, rivals })
    }
}

fn with_site(firm: &Firm, typed: &str) -> Result<Firm, Refusal> {
    let mut firm = firm.clone();
    firm::absorb(&mut firm, Firm::at(typed, typed.parse().map_err(|_| Problem::BadSite.at("site"))?), false);
    Ok(firm)
}

fn rivals_of(own: &Site, lines: &[String]) -> Result<Vec<Site>, Refusal> {
    let mut rivals: Vec<Site> = Vec::new();
    for (text, number) in lines.iter().zip(1..) {
        let refusal = |problem: Problem| Refusal { line: Some(number), ..problem.at("rivals") };
        for name in text.split([',', ';', ' ', '\t']).filter(|name| !name.trim().is_empty()) {
            let site = orders::site(name).map_err(refusal)?;
            if rivals.iter().chain([own]).all(|known| known.shop_name() != site.shop_name()) {
                rivals.push(site);
            }
            if rivals.len() > MAX_RIVALS {
                return Err(refusal(Problem::TooManyRivals));
            }
        }
    }
    Ok(rivals)
}

impl App {
    /// The firm with this id, or the firms with this site. Another account's firm is `NotFound`, like one that does not
    /// exist.
    pub(super) async fn own_firms(&self, account: &str, id_or_site: &str) -> Result<Vec<ListedFirm>, Problem> {
        let ids = match id_or_site.parse() {
            Ok(id) => vec![id],
            Err(_) => self.store.firms.with_site(account, &id_or_site.parse().map_err(|_| Problem::NotFound)?).await?,
        };
        Some(self.store.firms.by_ids(account, &ids).await?).filter(|firms| !firms.is_empty()).ok_or(Problem::NotFound)
    }

    pub(super) async fn own_firm(&self, account: &str, id_or_site: &str) -> Result<ListedFirm, Problem> {
        Ok(self.own_firms(account, id_or_site).await?.swap_remove(0))
    }

    pub(super) async fn own_client(&self, account: &str, id_or_site: &str) -> Result<Client, Problem> {
        self.own_firm(account, id_or_site).await?.client.ok_or(Problem::NotFound)
    }

    pub(super) async fn change_firm(
        &self,
        account: &str,
        id: i64,
        change: ValidChange,
        rival_checks: RivalChecks,
    ) -> Result<(), Problem> {
        if let Some(firm) = &change.with_site {
            self.store.firms.give_site(account, id, firm).await?;
            self.runner.order(account, firm.site.as_slice(), Lane::Typed).await?;
        }
        if let Some(stage) = change.stage {
            self.store.firms.set_stage(account, id, stage).await?;
        }
        let Some(mut client) = change.client else { return Ok(()) };
        let is_watch_new = change.watch.is_some_and(|watch| watch != client.watch);
        client.watch = change.watch.unwrap_or(client.watch);
        let timeline = watch::timeline(&self.runner.services, &client, None).await?;
        let state = watch::state(&timeline, &client, self.store.clock.now());
        // A watch that stays as it is keeps its due time, since its check may have been ordered already.
        let due_at = client.due_at.filter(|_| !is_watch_new);
        self.store
            .clients
            .save(&client, state.map(|state| WatchState { due_at: due_at.unwrap_or(state.due_at), ..state }))
            .await?;
        if let Some(mut rivals) = change.rivals {
            let known = self.store.clients.rivals(&client).await?;
            self.store.clients.set_rivals(&client, &rivals).await?;
            rivals.retain(|rival| rival_checks == RivalChecks::All || !known.contains(rival));
            self.runner.order(account, &rivals, Lane::Typed).await?;
        }
        Ok(())
    }
}
