//! Takes a list's row into the firm that it belongs to.

use super::cells::{self, bare_address, folded};
use super::{Firm, ReplacedCell, Stage};

/// How many replaced texts a firm keeps.
const REPLACED_KEPT: usize = 20;

/// Takes the row's filled cells into the firm, and gives how many texts that has replaced.
///
/// If `is_correction`, the row is this very firm as its user has edited it, and so an empty cell erases the firm's.
pub fn absorb(firm: &mut Firm, mut row: Firm, is_correction: bool) -> usize {
    let (is_bare_address, mut replaced, mut is_stage_cell_new) = (row.cells.is_empty(), 0, false);
    for (heading, text) in std::mem::take(&mut row.cells) {
        let Some(index) = firm.cells.iter().position(|(known, _)| folded(known) == folded(&heading)) else {
            is_stage_cell_new |= cells::is_stage_heading(&heading);
            firm.cells.push((heading, text));
            continue;
        };
        let is_outdated = |old: &ReplacedCell| {
            (old.is_corrected || row.origin.is_some()) && old.text == text && folded(&old.heading) == folded(&heading)
        };
        if firm.cells[index].1 == text || !is_correction && (text.is_empty() || firm.replaced.iter().any(is_outdated)) {
            continue;
        }
        is_stage_cell_new |= cells::is_stage_heading(&heading);
        let old_text = std::mem::replace(&mut firm.cells[index].1, text);
        if !old_text.is_empty() {
            replaced += 1;
            firm.replaced.push(ReplacedCell { heading, text: old_text, is_corrected: is_correction });
        }
    }
    firm.replaced.drain(..firm.replaced.len().saturating_sub(REPLACED_KEPT));
    // Importing an unchanged stage again must not overwrite the stage that the user has chosen since.
    let is_stage_set = match row.origin {
        Some(origin) => row.stage != origin.stage,
        None => row.stage != Stage::New && (firm.stage == Stage::New || is_stage_cell_new),
    };
    if is_stage_set {
        firm.stage = row.stage;
    }
    absorb_address(firm, row, is_bare_address);
    replaced
}

fn absorb_address(firm: &mut Firm, row: Firm, is_bare_address: bool) {
    let row_has_site = row.site.is_some();
    let is_row_address_better = match firm.site {
        Some(_) => row_has_site && !is_bare_address,
        None => row_has_site || !cells::says_none(&row.typed) || firm.typed.is_empty(),
    };
    let dropped = if is_row_address_better { std::mem::replace(&mut firm.typed, row.typed) } else { row.typed };
    // A profile that gives way to a site gets a column of its own, named after its service.
    if let Some(profile) = cells::profile_in(&dropped).filter(|_| firm.site.is_some() != row_has_site) {
        let service =
            bare_address(profile).split('/').next().filter(|host| !host.starts_with('@')).unwrap_or("instagram.com");
        firm.cells.extend(crate::lookup(&firm.cells, service).is_none().then(|| (service.into(), dropped.clone())));
    }
    firm.site = row.site.or(firm.site.take());
}
