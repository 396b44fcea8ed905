//! A pasted or uploaded list: what came of it, or why it was refused.

use serde::Serialize;

use super::visitor::Visitor;
use super::{App, LIST_BYTES, Problem};
use files::site_list::{FirmList, ListError, Place};
use model::firm::Lack;
use store::Lane;
use store::firms::MAX_FIRMS;

/// How many lines or sites a page names. The rest are only counted.
const MOST_NAMED: usize = 30;

/// What came of a list. The API gives it as JSON.
#[derive(Default, Serialize)]
pub struct Upload {
    /// How many rows became new firms, and how many were merged into known ones.
    added: usize,
    merged: usize,
    replaced_cells: usize,
    no_site: usize,
    profile_only: usize,
    /// The ids of the orders, and how many of them reuse a check of the last 24 hours.
    orders: Vec<String>,
    reused: usize,
    /// How many lines and sheets held neither a site nor a firm.
    skipped: usize,
    /// The sites that are listed, but found no room in the queue.
    refused: Vec<String>,
    /// A message in English for each row whose site cannot be read.
    faults: Vec<String>,
    has_paths: bool,
    /// How many of the account's orders now wait their turn.
    waiting: usize,
    #[serde(skip)]
    bad_addresses: Vec<Place>,
    #[serde(skip)]
    skipped_places: Vec<Place>,
}

/// Why a list is refused as a whole.
pub enum BadList {
    Unreadable(anyhow::Error),
    /// The list has no firm. This holds its lines that were skipped.
    Empty(Vec<Place>),
    Other(Problem),
}

impl App {
    pub(super) async fn upload(
        &self,
        account: &str,
        bytes: Vec<u8>,
        column: Option<String>,
    ) -> Result<Result<Upload, BadList>, Problem> {
        if bytes.len() > LIST_BYTES {
            return Ok(Err(BadList::Other(Problem::TooLarge)));
        }
        let list = match self
            .sandbox
            .run(move |_| FirmList::read(bytes, column.as_deref(), &export::leads::own_words()))
            .await
        {
            Ok(list) if list.firms.len() > MAX_FIRMS => return Ok(Err(BadList::Other(Problem::TooManyFirms))),
            Ok(list) => list,
            Err(error) => return Ok(Err(BadList::Unreadable(error))),
        };
        let places = |rows: &[(Place, _)]| rows.iter().map(|(place, _)| place.clone()).collect::<Vec<_>>();
        let skipped_places = [places(&list.skipped_lines), list.left_out.clone()].concat();
        if list.firms.is_empty() {
            return Ok(Err(BadList::Empty(skipped_places)));
        }
        let lacking = |lack: Lack| list.firms.iter().filter(|firm| firm.lack() == Some(lack)).count();
        let upload = Upload {
            no_site: lacking(Lack::NoSite),
            profile_only: lacking(Lack::ProfileOnly),
            skipped: skipped_places.len(),
            faults: list
                .faults()
                .take(files::site_list::MAX_FAULTS)
                .map(|fault| format!("the list, {fault}"))
                .collect(),
            has_paths: list.has_paths,
            bad_addresses: places(&list.bad_addresses),
            skipped_places,
            ..Upload::default()
        };
        let (listed, reused) = match self.runner.list_firms(account, list.firms, Lane::List, true).await? {
            Ok(listed) => listed,
            Err(refusal) => return Ok(Err(BadList::Other(super::orders::problem_of(refusal)))),
        };
        Ok(Ok(Upload {
            added: listed.merge.added,
            merged: listed.merge.places.len() - listed.merge.added,
            replaced_cells: listed.merge.replaced_cells,
            orders: listed.placed.ids,
            reused,
            refused: listed.placed.refused.iter().map(|site| site.name()).collect(),
            waiting: self.waiting_line(account).await?.count(),
            ..upload
        }))
    }
}

impl Upload {
    pub fn in_words(&self, visitor: &Visitor) -> Vec<String> {
        let counts = [
            ("list-merged", self.merged),
            ("list-replaced", self.replaced_cells),
            ("list-ordered", self.orders.len().saturating_sub(self.reused)),
            ("list-reused", self.reused),
            ("list-no-site", self.no_site),
            ("list-profile-only", self.profile_only),
        ];
        let mut lines = vec![visitor.count("list-added", self.added)];
        lines.extend(counts.iter().filter(|(_, count)| *count > 0).map(|(id, count)| visitor.count(id, *count)));
        lines.extend(naming(visitor, "list-bad-addresses", place_names(visitor, &self.bad_addresses)));
        lines.extend(naming(visitor, "list-skipped", place_names(visitor, &self.skipped_places)));
        lines.extend(naming(visitor, "list-refused", self.refused.clone()));
        lines.extend(self.has_paths.then(|| visitor.say("path-dropped")));
        lines
    }
}

impl BadList {
    /// Whether naming the column of sites would get the same list accepted.
    pub fn needs_column(&self) -> bool {
        let Self::Unreadable(error) = self else { return false };
        matches!(error.downcast_ref(), Some(ListError::SeveralColumns(_) | ListError::NoSuchColumn { .. }))
    }

    pub fn in_words(&self, visitor: &Visitor) -> Vec<String> {
        let error = match self {
            Self::Other(problem) => return vec![visitor.explain(*problem)],
            Self::Empty(skipped) => {
                let skipped = naming(visitor, "list-skipped", place_names(visitor, skipped));
                return [visitor.say("list-empty")].into_iter().chain(skipped).collect();
            }
            Self::Unreadable(error) => error,
        };
        vec![match error.downcast_ref() {
            Some(ListError::OldExcel) => visitor.say("list-old-excel"),
            Some(ListError::NoWorkbook | ListError::NoTable) | None => visitor.explain(Problem::BadList),
            Some(ListError::TooLargeUnpacked | ListError::TooMuchText) => visitor.say("list-too-much"),
            Some(ListError::LongRow { line } | ListError::LongCell { line }) => {
                visitor.count("list-long-row", *line as usize)
            }
            Some(ListError::NoSuchColumn { chosen, .. }) => visitor.fill("list-no-such-column", "name", chosen),
            Some(ListError::SeveralColumns(columns)) => {
                let label = |(number, heading): &(usize, Option<String>)| match heading {
                    Some(heading) => format!("{number} ({heading})"),
                    None => number.to_string(),
                };
                visitor.fill(
                    "list-several-columns",
                    "columns",
                    &columns.iter().map(label).collect::<Vec<_>>().join(", "),
                )
            }
        }]
    }
}

fn place_names(visitor: &Visitor, places: &[Place]) -> Vec<String> {
    let name = |place: &Place| {
        let sheet = place.sheet.as_ref().map(|name| visitor.fill("sheet", "name", name));
        Vec::from_iter(sheet.into_iter().chain(place.line.map(|line| visitor.count("line", line)))).join(" ")
    };
    places.iter().map(name).collect()
}

/// A sentence that lists the first of these names, and counts the rest. None if there are none.
fn naming(visitor: &Visitor, id: &str, mut names: Vec<String>) -> Option<String> {
    let unnamed = names.split_off(names.len().min(MOST_NAMED)).len();
    names.extend((unnamed > 0).then(|| visitor.count("and-more", unnamed)));
    (!names.is_empty()).then(|| visitor.fill(id, "names", &names.join(", ")))
}
