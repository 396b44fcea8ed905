//! Converts the JSON that was stored under WIT 1, which kept facts in `extra` and allowed any word in a closed set.

use model::ProductFlag;
use model::report::{CheckState, Severity};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Moves each product flag that is not a known `ProductFlag` to `extra`.
pub fn convert_product(product: &mut Value) {
    let Some(flags) = product["flags"].as_array_mut() else { return };
    let own_flags: Vec<_> = flags.extract_if(.., |flag| !is_a::<ProductFlag>(flag)).collect();
    if let Some(extra) = product["extra"].as_array_mut() {
        extra.extend(own_flags.into_iter().map(|flag| json!([flag, "true"])));
    }
}

pub fn convert_record(record: &mut Value) {
    move_from_extra(record, "module", "gathered_by");
    if take_from_extra(record, |name| name == "https-only").pop().is_some() {
        record["is_https_only"] = json!(true);
    }
    move_from_extra(&mut record["certificate"], "outdated", "outdated");
    each(&mut record["sitemaps"]).for_each(|file| move_from_extra(file, "flaw", "flaw"));
}

pub fn convert_report(report: &mut Value) {
    move_from_extra(&mut report["certificate"], "outdated", "outdated");
    let judgement = &mut report["judgement"];
    move_from_extra(judgement, "platform", "platform");
    let measurement =
        |(name, value): (String, String)| Some((name.strip_prefix("speed.")?.to_owned(), value.parse::<f64>().ok()?));
    let speed = take_from_extra(judgement, |name| name.starts_with("speed.")).into_iter().filter_map(measurement);
    if judgement["speed"].is_null() {
        judgement["speed"] = json!(speed.filter(|(_, value)| value.is_finite()).collect::<Vec<_>>());
    }
    each(&mut judgement["pages"]).for_each(|line| move_from_extra(line, "failure", "failure"));
    // An unknown severity becomes `info`, which is how reports show it.
    for finding in each(&mut judgement["findings"]).filter(|finding| !is_a::<Severity>(&finding["severity"])) {
        finding["severity"] = json!(Severity::Info);
    }
    for check in each(&mut judgement["checks"]).filter(|check| !is_a::<CheckState>(&check[1])) {
        *check = json!([check[0], CheckState::Unknown]);
    }
}

fn is_a<T: DeserializeOwned>(word: &Value) -> bool {
    T::deserialize(word).is_ok()
}

fn each(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn move_from_extra(object: &mut Value, name: &str, field: &str) {
    if let Some((_, value)) = take_from_extra(object, |own| own == name).into_iter().next() {
        object[field] = json!(value);
    }
}

fn take_from_extra(object: &mut Value, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
    let Some(extra) = object.get_mut("extra").and_then(Value::as_array_mut) else { return Vec::new() };
    let taken = extra.extract_if(.., |pair| pair[0].as_str().is_some_and(&is_wanted));
    taken.filter_map(|pair| serde_json::from_value(pair).ok()).collect()
}
