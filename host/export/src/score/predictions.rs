//! Reads a table of a model's predictions, for `score` and for `match --scores`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use files::records::{Record, RecordFile};
use matching::stored::ScoredPairs;
use model::matching::OfferId;

pub struct Prediction {
    pub line: u64,
    pub id: String,
    pub label: Option<String>,
    pub probability: Option<f64>,
    /// Whether the row has a `label` column at all. An empty one declines to name a brand or a category.
    pub has_label_column: bool,
    /// Whether the row has more than an id, a label and a probability, as a copy of the benchmark's own rows does.
    pub has_other_columns: bool,
}

impl Prediction {
    /// The probability of a match that the label stands for.
    pub fn label_as_probability(&self) -> Result<f64> {
        let label = self.label.as_deref().context("it has neither a `probability` nor a `label`")?;
        match label.to_lowercase().trim_end_matches(".0") {
            "1" | "true" | "yes" => Ok(1.0),
            "0" | "false" | "no" => Ok(0.0),
            _ => bail!("the `label` {label} is neither 1 nor 0; a number between them goes in a column `probability`"),
        }
    }
}

/// A field as text, whether the file holds it as text, as a number or as true or false.
pub(super) fn text(fields: &Value, name: &str) -> Option<String> {
    match &fields[name] {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

/// Visits each row. One bad row refuses the file, since a figure from the other rows would mislead.
pub(super) fn each(path: &Path, id_column: &str, mut visit: impl FnMut(Prediction) -> Result<()>) -> Result<()> {
    for record in RecordFile::open(path, &[id_column])?.records() {
        let Record { line, fields } = record?;
        let prediction = |fields: Value| {
            let columns = fields.as_object().into_iter().flat_map(|fields| fields.keys());
            // A data frame's index has no name, or one of these.
            let is_known = |name: &&String| {
                [id_column, "label", "probability", "", "index", "__index_level_0__"].contains(&name.as_str())
            };
            let others: Vec<_> = columns.filter(|name| !is_known(name)).collect();
            let misnamed = others.iter().find(|name| ["pred", "prob", "score"].iter().any(|word| name.contains(word)));
            if let Some(name) =
                misnamed.filter(|_| text(&fields, "probability").is_none() && fields.get("label").is_some())
            {
                bail!(
                    "it has both `label` and `{name}`; put your model's answer into `label` or `probability`, and drop the other"
                );
            }
            Ok(Prediction {
                line,
                id: text(&fields, id_column).with_context(|| format!("it has no `{id_column}`"))?,
                label: text(&fields, "label"),
                probability: text(&fields, "probability").as_deref().map(probability).transpose()?,
                has_label_column: fields.get("label").is_some(),
                has_other_columns: !others.is_empty(),
            })
        };
        fields.and_then(prediction).and_then(&mut visit).with_context(|| format!("{}, line {line}", path.display()))?;
    }
    Ok(())
}

fn probability(written: &str) -> Result<f64> {
    /// A cosine or a sum of shares may pass its bounds by this much through rounding.
    const ROUNDING: f64 = 1e-4;
    let plain = model::text::with_ascii_digits(written).replace([',', '٫'], ".");
    let (number, scale) = plain.strip_suffix(['%', '٪']).map_or((&*plain, 1.0), |number| (number.trim_end(), 100.0));
    let number =
        number.parse::<f64>().ok().map(|number| number / scale).filter(|it| (-ROUNDING..=1.0 + ROUNDING).contains(it));
    Ok(number.with_context(|| format!("the `probability` {written} is not a number from 0 to 1"))?.clamp(0.0, 1.0))
}

/// The two offers that a `pair_id` names, the lower id first.
pub(super) fn pair_offers(id: &str) -> Option<[OfferId; 2]> {
    let (one, other) = id.split_once('#')?;
    let (one, other): (OfferId, OfferId) = (one.parse().ok()?, other.parse().ok()?);
    Some([one.min(other), one.max(other)])
}

/// The file of `match --scores`.
pub fn scored_pairs(path: &Path) -> Result<ScoredPairs> {
    let mut pairs = Vec::new();
    each(path, "pair_id", |row| {
        let offers = pair_offers(&row.id)
            .with_context(|| format!("{} is no `pair_id` of `mehman export candidates`", row.id))?;
        pairs.push((offers, row.probability.map_or_else(|| row.label_as_probability(), Ok)? as f32));
        Ok(())
    })?;
    ensure!(!pairs.is_empty(), "{} has no row", path.display());
    pairs.sort_by_key(|(offers, _)| *offers);
    pairs.dedup();
    if let Some([([one, other], _), _]) = pairs.array_windows().find(|[one, other]| one.0 == other.0) {
        bail!("{} has two different scores for the pair {one}#{other}", path.display());
    }
    Ok(pairs)
}
