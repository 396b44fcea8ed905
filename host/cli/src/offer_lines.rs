//! Offers as the JSON Lines that `match --offers` and `match --pairs` read.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use model::matching::{WrittenOffer, comparable_price};

const MAX_LINE_BYTES: u64 = 1 << 20;
const LINES_AT_ONCE: usize = 2000;

/// A line's number, and what it holds or why it cannot be read.
pub type Line<T> = (u64, Result<T>);

/// Reads a file, or standard input for `-`, a batch at a time. Empty lines are passed over.
pub fn batches<T>(path: &Path, parse: fn(&Value) -> Result<T>) -> Result<impl Iterator<Item = Result<Vec<Line<T>>>>> {
    let cannot_read = move || format!("cannot read {}", path.display());
    let source = files::open(path).with_context(cannot_read)?;
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source));
    let mut number = 0;
    let mut read_batch = move || {
        let (mut batch, mut line) = (Vec::new(), Vec::new());
        while batch.len() < LINES_AT_ONCE && reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
            number += 1;
            ensure!(
                (line.len() as u64) < MAX_LINE_BYTES,
                "line {number} is longer than 1 MiB; put one JSON object on each line"
            );
            if !line.trim_ascii().is_empty() {
                batch.push((number, json(&line).and_then(|json| parse(&json))));
            }
            line.clear();
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    };
    Ok(std::iter::from_fn(move || read_batch().with_context(cannot_read).transpose()))
}

fn json(line: &[u8]) -> Result<Value> {
    let text = str::from_utf8(line).ok().context("it is not UTF-8")?;
    serde_json::from_str(text).ok().filter(Value::is_object).context("it is not one JSON object")
}

/// A field that may be written as text or as a number.
pub fn text(object: &Value, field: &str) -> Result<Option<String>> {
    match &object[field] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
        // A trailing `.0` is dropped, because data frames write 123 as 123.0 in a column with missing values.
        Value::Number(number) => Ok(Some(number.to_string().trim_end_matches(".0").into())),
        _ => bail!("`{field}` is neither text nor a number"),
    }
}

/// Reads one offer. A price that is not a plain number is ignored, because a price is only supporting evidence.
pub fn offer(object: &Value) -> Result<WrittenOffer> {
    let amount = text(object, "price")?.and_then(|price| price.parse().ok());
    Ok(WrittenOffer {
        name: text(object, "name")?.context("an offer has no `name`")?,
        brand: text(object, "brand")?,
        gtin: text(object, "gtin")?,
        mpn: text(object, "mpn")?,
        price: comparable_price(amount, text(object, "currency")?.as_deref()),
    })
}
