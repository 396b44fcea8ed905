//! The words that say what kind of amount a number is.

use std::ops::Range;

use super::View;
use crate::money::{Figure, SEAM, Sign, unit};
use crate::words::lexicon::Phrase;
use crate::words::phrases::Meaning;

/// How far before an amount its label may start, in bytes.
const LABEL_REACH: usize = 70;
/// The most text in the box of an add-on, in bytes.
const MAX_BOX_BYTES: usize = 240;

/// The meaning of the label in `gap`, which runs from the amount before to this one.
/// A label stands on the amount's line, or alone on the line above.
pub fn label_before(view: &View, gap: Range<usize>) -> Option<Meaning> {
    let from = gap.start.max(gap.end.saturating_sub(LABEL_REACH));
    let is_label =
        |meaning| matches!(meaning, Meaning::Price | Meaning::OldPrice | Meaning::UnitPrice | Meaning::OtherAmount);
    let mut labels = view.phrases_in(from..gap.end).iter().rev().filter(|phrase| is_label(phrase.meaning));
    let label = labels.next().filter(|label| !view.heading_span.contains(&label.span.start))?;
    let between = view.text.all.get(label.span.end..gap.end)?;
    let is_above = |rest: &str| {
        let is_alone = || view.text.line_around(&label.span).len() <= label.span.len() + 2;
        rest.len() < 24
            && !rest.contains('\n')
            && (label.meaning == Meaning::Price || rest.ends_with(':') || is_alone())
    };
    let is_attached = !between.contains('\n') || between.strip_suffix('\n').is_some_and(is_above);
    let is_of_percentage =
        between.contains(['%', '٪']) || view.text.all[..label.span.start].trim_end().ends_with(['%', '٪']);
    let is_of_last =
        label.meaning == Meaning::OtherAmount && label.span.start - gap.start <= 2 && !opens_amount(view, label);
    if !is_attached || is_of_percentage || is_of_last {
        return None;
    }
    // In "shipping price" the first word decides.
    let is_qualifier = |it: &&Phrase| view.text.all.get(it.span.end..label.span.start) == Some(" ");
    Some(labels.next().filter(is_qualifier).filter(|_| label.meaning == Meaning::Price).unwrap_or(label).meaning)
}

/// The unit in a label such as "Price (rials):", which ends `gap`.
pub fn sign_in_label(view: &View, gap: Range<usize>) -> Option<Sign> {
    Some(unit::sign_before(view.text.all.get(gap)?.trim_end_matches([' ', '\n', SEAM, ':', ')', ']']))?.0)
}

/// Whether the amount that ends `gap` stands in a small box whose first line offers instalments or insurance.
pub fn is_in_add_on(view: &View, gap: Range<usize>, cart: Option<usize>) -> bool {
    let phrases = view.phrases_in(gap.start.max(gap.end.saturating_sub(MAX_BOX_BYTES))..gap.end);
    phrases.iter().rfind(|it| it.meaning == Meaning::AddOn).is_some_and(|phrase| {
        let mut boxes = view.node_at(phrase.span.start).lineage().take(5).map(|it| view.text.span_of(it));
        boxes.find(|span| span.contains(&gap.end)).is_some_and(|span| {
            span.len() <= MAX_BOX_BYTES
                && span.start >= view.heading_span.end.max(view.text.line_around(&phrase.span).start)
                && cart.is_none_or(|cart| !span.contains(&cart))
        })
    })
}

/// Whether all that parts two amounts is a label such as "Your price:".
pub fn is_price_label(view: &View, between: Range<usize>) -> bool {
    let is_bare = |span| view.text.all.get(span).is_some_and(|it: &str| !it.contains(char::is_alphanumeric));
    view.phrases_in(between.clone()).first().is_some_and(|label| {
        label.meaning == Meaning::Price
            && is_bare(between.start..label.span.start)
            && is_bare(label.span.end..between.end)
    })
}

/// Whether words such as "a month" follow the amount, and are not the next amount's label.
pub fn is_qualified(view: &View, figure: &Figure) -> bool {
    let end = figure.span.end;
    view.phrases_in(end..end + 6).iter().any(|phrase| {
        let between = &view.text.all[end..phrase.span.start];
        phrase.meaning == Meaning::OtherAmountAfter && !between.contains(['\n', '+']) && !opens_amount(view, phrase)
    })
}

/// Whether a phrase between two amounts belongs to the second: it has a colon, or they share an element of their own.
fn opens_amount(view: &View, phrase: &Phrase) -> bool {
    let text = &view.text.all;
    let element = view.node_at(phrase.span.start).parent().map(|parent| view.text.span_of(parent));
    let holds_amount = |span: Range<usize>| {
        let rest = text.get(phrase.span.end..text.floor_char_boundary(span.end.min(phrase.span.end + LABEL_REACH)));
        span.start + 2 >= phrase.span.start && rest.is_some_and(|rest| rest.contains(char::is_numeric))
    };
    text[phrase.span.end..].trim_start_matches([' ', SEAM]).starts_with(':') || element.is_some_and(holds_amount)
}

/// Surcharges, instalments such as `3 x 40 €` or `40 € x 3`, and prices by weight or volume.
pub fn is_rate(before: &str, after: &str) -> bool {
    // The last is Cyrillic.
    const TIMES: [char; 3] = ['x', '×', 'х'];
    let (before, after) = (before.trim_end_matches([' ', SEAM]), after.trim_start_matches([' ', SEAM]));
    let times = before.strip_suffix(" de").unwrap_or(before).trim_end_matches(SEAM).strip_suffix(TIMES);
    let is_counted = times.is_some_and(|it| it.trim_end_matches([' ', SEAM]).ends_with(|c: char| c.is_ascii_digit()));
    let count = after.strip_prefix(TIMES).and_then(|rest| {
        rest.trim_start_matches([' ', SEAM]).split(|c: char| !c.is_ascii_digit()).next()?.parse::<u8>().ok()
    });
    let measure = after.strip_prefix('/').map(|rest| rest.trim_start_matches([' ', '1', '0']));
    let measure = measure.and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    is_counted
        || matches!(count, Some(3..=60))
        || before.ends_with('+')
        || matches!(measure, Some("kg" | "g" | "l" | "ml" | "oz" | "mo" | "кг" | "л"))
}

/// Whether a number is a part of a date such as `1403/09/12`, which shops give for the price's last change.
pub fn is_in_date(before: &str, after: &str) -> bool {
    after.strip_prefix(['/', '.']).is_some_and(|rest| rest.starts_with(char::is_numeric))
        || before.strip_suffix(['/', '.']).is_some_and(|rest| rest.ends_with(char::is_numeric))
}

/// Whether the amount's own sentence speaks of delivery, a saving or the like.
pub fn has_other_words(view: &View, amount: &Range<usize>, line: Range<usize>) -> bool {
    let from = line.start.max(amount.start.saturating_sub(LABEL_REACH));
    let phrases = view.phrases_in(from..line.end.min(amount.end + LABEL_REACH));
    phrases.iter().any(|phrase| {
        let between = phrase.span.end.min(amount.end)..phrase.span.start.max(amount.start);
        let between = view.text.all.get(between).unwrap_or_default();
        // Words beyond another number, or in a badge of their own, are not about this amount.
        phrase.meaning == Meaning::OtherAmount
            && !between.contains(|character: char| character.is_numeric() || matches!(character, '%' | '٪'))
            && view.text.span_of(view.node_at(phrase.span.start)).len() > phrase.span.len() + 2
    })
}
