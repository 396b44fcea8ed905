//! Merges a list into the firms that are known already.
//!
//! A duplicate is quickly deleted, but a wrong merge loses a prospect. So rows stay apart if they have two different
//! names, sites, profiles, phones or street addresses, and two rows of one list are joined only if none of their cells
//! disagree.

use std::collections::HashMap;

use super::cells::{self, bare_address, folded};
use super::{Firm, Origin, absorb};

/// A name is the same with or without these.
const LEGAL_FORMS: [&str; 9] = ["тоо", "ип", "ао", "ооо", "жшс", "жк", "too", "llp", "ltd"];
/// Headings of a column that only numbers the rows, in which two lists always disagree.
const ROW_NUMBER_HEADINGS: [&str; 5] = ["№", "#", "n", "№ п/п", "no"];
/// How many firms with one key a row is compared with. It bounds the time for a list of thousands with one name.
const CANDIDATES: usize = 50;

#[derive(Default)]
pub struct Merge {
    /// For each row of the list, the index of its firm.
    pub places: Vec<usize>,
    /// How many rows became new firms. The other rows were merged into known ones.
    pub added: usize,
    /// How many filled cells got another text.
    pub replaced_cells: usize,
}

/// What tells firms apart.
struct Identity {
    name: Option<String>,
    site: Option<String>,
    profile: Option<String>,
    phones: Vec<String>,
    /// Each filled cell, by its folded heading, in a form that ignores spelling.
    cells: HashMap<String, String>,
}

impl Identity {
    fn of(firm: &Firm) -> Self {
        let name = firm.name().map(|name| {
            cells::words(name).into_iter().filter(|word| !LEGAL_FORMS.contains(&word.as_str())).collect::<String>()
        });
        let comparable = |cell: &(String, String)| {
            let is_phones = !cell.1.contains(char::is_alphabetic);
            let phones: String = cells::phones(std::slice::from_ref(cell)).map(|phone| phone.dialled).collect();
            match &name {
                Some(name) if Some(cell.1.as_str()) == firm.name() => name.clone(),
                _ if is_phones && !phones.is_empty() => phones,
                _ => folded(&cell.1),
            }
        };
        let filled = firm
            .cells
            .iter()
            .filter(|(heading, text)| !text.is_empty() && !ROW_NUMBER_HEADINGS.contains(&folded(heading).as_str()));
        Self {
            site: firm.site.as_ref().map(|site| site.shop_name()),
            profile: cells::profile_in(&firm.typed)
                .filter(|_| firm.site.is_none())
                .map(|it| bare_address(&folded(it)).into()),
            phones: firm.phones().map(|phone| phone.dialled).collect(),
            cells: filled.map(|cell| (folded(&cell.0), comparable(cell))).collect(),
            name,
        }
    }

    fn whole_row(&self) -> String {
        let mut cells: Vec<_> = self.cells.iter().collect();
        cells.sort();
        format!("row {:?} {:?} {cells:?}", self.site, self.profile)
    }

    /// The keys under which the firm is looked up, from the most telling to the least.
    fn keys(&self) -> Vec<String> {
        let marks = self.phones.iter().chain(&self.site).chain(&self.profile);
        let with_name = marks.clone().map(|mark| format!("{:?} {mark}", self.name));
        [self.whole_row()].into_iter().chain(with_name).chain(marks.chain(&self.name).cloned()).collect()
    }

    fn shares_phone(&self, other: &Self) -> bool {
        self.phones.iter().any(|phone| other.phones.contains(phone))
    }

    /// Whether more than a name shows the two to be one firm.
    fn shares_mark(&self, other: &Self) -> bool {
        agree(&self.site, &other.site) || agree(&self.profile, &other.profile) || self.shares_phone(other)
    }

    fn may_be(&self, other: &Self) -> bool {
        let phones_differ = !self.phones.is_empty() && !other.phones.is_empty() && !self.shares_phone(other);
        let differs =
            differ(&self.name, &other.name) || differ(&self.site, &other.site) || differ(&self.profile, &other.profile);
        let is_tied = agree(&self.name, &other.name) || self.shares_mark(other) || self.cells == other.cells;
        let is_elsewhere = |(heading, text): (&String, &String)| {
            other.cells.get(heading).is_some_and(|other_text| other_text != text) && cells::is_place_heading(heading)
        };
        is_tied && !differs && !phones_differ && !self.cells.iter().any(is_elsewhere)
    }

    /// How many cells that both have are equal, and how many are not.
    fn compare_cells(&self, other: &Self) -> (usize, usize) {
        let shared = self.cells.iter().filter_map(|(heading, text)| Some(other.cells.get(heading)? == text));
        shared.fold((0, 0), |(equal, unequal), is_equal| {
            (equal + usize::from(is_equal), unequal + usize::from(!is_equal))
        })
    }
}

/// The firm with the texts that its user has corrected put back. None if nothing was corrected.
fn before_corrections(firm: &Firm) -> Option<Firm> {
    let corrections = || firm.replaced.iter().filter(|old| old.is_corrected);
    corrections().next()?;
    let mut before = firm.clone();
    for (heading, text) in &mut before.cells {
        if let Some(first) = corrections().find(|old| folded(&old.heading) == folded(heading)) {
            text.clone_from(&first.text);
        }
    }
    Some(before)
}

fn agree(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_some() && one == other
}

fn differ(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_some() && other.is_some() && one != other
}

#[derive(Default)]
struct Register {
    identities: Vec<Identity>,
    by_key: HashMap<String, Vec<usize>>,
    by_origin: HashMap<i64, Vec<usize>>,
    /// The firms that their user has corrected, as they were before. An older list still has them so.
    uncorrected: HashMap<usize, Identity>,
    /// For each firm, whether a row of this list has gone into it.
    is_taken: Vec<bool>,
}

impl Register {
    fn index_by_keys(&mut self, index: usize, firm: &Firm) -> Identity {
        let identity = Identity::of(firm);
        for key in identity.keys() {
            let firms = self.by_key.entry(key).or_default();
            if firms.len() < CANDIDATES && !firms.contains(&index) {
                firms.push(index);
            }
        }
        identity
    }

    fn enter_uncorrected(&mut self, index: usize, firm: &Firm) {
        let identity = self.index_by_keys(index, firm);
        self.uncorrected.insert(index, identity);
    }

    fn enter(&mut self, index: usize, firm: &Firm, is_taken: bool) {
        let identity = self.index_by_keys(index, firm);
        if index == self.identities.len() {
            self.identities.push(identity);
            self.is_taken.push(is_taken);
        } else {
            (self.identities[index], self.is_taken[index]) = (identity, is_taken);
        }
    }

    /// The firm from which a row of Mehman's workbook was written, if that firm is unchanged since. A row that was copied
    /// and given another site is a new firm.
    fn find_origin(&self, row: &Identity, origin: Origin) -> Option<usize> {
        let is_free = |index: &usize| !self.is_taken[*index] && !differ(&row.site, &self.identities[*index].site);
        self.by_origin.get(&origin.digest)?.iter().copied().find(is_free)
    }

    /// The firm that the row belongs to.
    fn find(&self, row: &Identity, may_replace: bool) -> Option<usize> {
        let keys = row.keys();
        let candidates = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let forms = candidates.flat_map(|&index| {
            [&self.identities[index]].into_iter().chain(self.uncorrected.get(&index)).map(move |known| (index, known))
        });
        let fitting = forms.filter(|(_, known)| row.may_be(known)).filter_map(|(index, known)| {
            let (equal, unequal) = row.compare_cells(known);
            let is_update = may_replace && !self.is_taken[index] && row.shares_mark(known);
            (unequal == 0 || is_update).then_some((unequal, std::cmp::Reverse(equal), self.is_taken[index], index))
        });
        fitting.min().map(|(.., index)| index)
    }
}

pub fn merge(known: &mut Vec<Firm>, rows: Vec<Firm>) -> Merge {
    let (mut register, mut merge) = (Register::default(), Merge { places: vec![0; rows.len()], ..Merge::default() });
    for (index, firm) in known.iter().enumerate() {
        register.enter(index, firm, false);
        if let Some(uncorrected) = before_corrections(firm) {
            register.enter_uncorrected(index, &uncorrected);
        }
        register.by_origin.entry(Origin::of(firm).digest).or_default().push(index);
    }
    let mut left: Vec<_> = rows.into_iter().map(|row| (Identity::of(&row), row)).enumerate().collect();
    // Rows that contradict nothing go first, so that an edited row cannot take the firm that another row repeats.
    for is_last_pass in [false, true] {
        for (number, (identity, row)) in std::mem::take(&mut left) {
            let origin = row.origin.and_then(|origin| register.find_origin(&identity, origin));
            let found = origin.filter(|_| is_last_pass).or_else(|| register.find(&identity, is_last_pass));
            let index = match found {
                Some(index) => {
                    merge.replaced_cells += absorb(&mut known[index], row, origin == Some(index));
                    index
                }
                None if is_last_pass => {
                    merge.added += 1;
                    known.push(Firm { origin: None, ..row });
                    known.len() - 1
                }
                None => {
                    left.push((number, (identity, row)));
                    continue;
                }
            };
            register.enter(index, &known[index], true);
            merge.places[number] = index;
        }
    }
    merge
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::firm::Stage;

    /// Rows are separated by `|`, and have a name, a site, a phone, a note and an address.
    fn sheet(rows: &str) -> Vec<Firm> {
        let firm = |row: &str| {
            let cells: Vec<_> = row.split(';').collect();
            let mut firm = cells[1].parse().map(|site| Firm::at(cells[1], site)).unwrap_or_default();
            let headed = [("Фирма", 0), ("Телефон", 2), ("Заметка", 3), ("Адрес", 4)];
            firm.cells = headed
                .iter()
                .filter_map(|(heading, at)| Some((heading.to_string(), cells.get(*at)?.to_string())))
                .collect();
            firm
        };
        rows.split('|').map(firm).collect()
    }

    #[test]
    fn rows_join_only_where_nothing_tells_them_apart() {
        for (first, second, places, replaced_cells) in [
            ("Окна;a.kz", "ТОО «Окна»;https://www.a.kz/", vec![0], 1),
            ("Окна Алматы;a.kz", "Окна Астана;a.kz", vec![1], 0),
            (";a.kz", "Окна Алматы;a.kz|Окна Астана;a.kz", vec![0, 1], 0),
            ("Окна;a.kz;87015550142", "Окна;a.kz;+7 701 555 01 42|Окна;a.kz;87015550143", vec![0, 1], 1),
            ("Окна;a.kz;;;Абая 1", "Окна;a.kz;;;Кенесары 40", vec![1], 0),
            ("Окна;a.kz;;звонить", "Окна;a.kz;;не звонить", vec![0], 1),
            ("Окна;a.kz;;Абая", "Окна;a.kz;;Сатпаева|Окна;a.kz;;Абая", vec![1, 0], 0),
            ("Шины;;;Абая", "Шины;;;Сатпаева", vec![1], 0),
            ("Шины;;87015550142", "Шины;shiny.kz", vec![0], 0),
            ("Торты;instagram.com/a", "Торты;instagram.com/b|Торты;https://www.instagram.com/A/", vec![1, 0], 0),
            ("Окна;a.kz", "Двери;b.kz|Двери;www.b.kz", vec![1, 1], 0),
        ] {
            let mut known = sheet(first);
            let merge = merge(&mut known, sheet(second));
            assert_eq!((merge.places, merge.replaced_cells), (places, replaced_cells), "{second}");
        }
    }

    #[test]
    fn a_later_list_erases_nothing() {
        let mut known = sheet("Торты;instagram.com/torty;87015550142;звонить");
        known[0].stage = Stage::Client;
        merge(&mut known, sheet("Торты;torty.kz;;"));
        merge(&mut known, sheet("Торты;"));
        let texts: Vec<_> = known[0].cells.iter().map(|(_, text)| text.as_str()).collect();
        assert_eq!(texts, ["Торты", "87015550142", "звонить", "instagram.com/torty"]);
        assert_eq!((known.len(), known[0].address(), known[0].stage), (1, "torty.kz".into(), Stage::Client));
    }

    #[test]
    fn an_edited_workbook_corrects_its_firms_and_an_older_list_undoes_nothing() {
        let original = || sheet("Лотос;;;звонить;Абая 3|Дента;a.kz;87015550142;звонить");
        let mut known = original();
        let downloaded: Vec<_> =
            known.iter().map(|firm| Firm { origin: Some(Origin::of(firm)), ..firm.clone() }).collect();
        let mut edited = sheet("Лотос;;;отказ;Абая 5|Дента;a.kz;87015550143;");
        edited.iter_mut().zip(&downloaded).for_each(|(row, written)| row.origin = written.origin);
        edited[0].stage = Stage::Declined;
        known[1].stage = Stage::Client;
        assert_eq!(merge(&mut known, edited).places, [0, 1]);
        let corrected = known.clone();
        assert_eq!(
            (known[0].stage, known[1].stage, known[1].cells[2].1.as_str()),
            (Stage::Declined, Stage::Client, "")
        );
        for older in [downloaded, original()] {
            assert_eq!(merge(&mut known, older).places, [0, 1]);
            assert!(known == corrected);
        }
    }

    #[test]
    fn a_list_with_hundreds_of_one_name_is_merged_with_itself() {
        let rows: Vec<_> = (0..400).map(|number| format!("Шины;{};;дом {number}", ["", "a.kz"][number % 2])).collect();
        let mut known = Vec::new();
        assert_eq!([(); 2].map(|()| merge(&mut known, sheet(&rows.join("|"))).added), [400, 0]);
    }
}
