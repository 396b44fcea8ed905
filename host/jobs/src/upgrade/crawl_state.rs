//! Converts the JSON of a shop's crawl from the form of the first schema, so that an unfinished crawl goes on.

use serde_json::{Value, json};

/// Merges counts that the first schema kept apart: listed pages into `claimed`, off-limits pages into `pages_closed`.
pub fn convert_counts(counts: &mut Value) {
    let Some(fields) = counts.as_object_mut() else { return };
    let [listed, off_limits] =
        ["listed", "pages_off_limits"].map(|name| fields.remove(name).and_then(|it| it.as_u64()));
    if counts["claimed"].is_null() && listed > Some(0) {
        counts["claimed"] = json!(listed);
    }
    if let Some(off_limits) = off_limits {
        counts["pages_closed"] = json!(counts["pages_closed"].as_u64().unwrap_or_default() + off_limits);
    }
}

/// Converts a crawl's state. None for the blank state that the first schema stored for an alias.
pub fn convert_state(state: Value) -> Option<Value> {
    let mut state = if state.get("stage").is_some() { by_sources(&state) } else { state };
    // The first schema kept only the words of a gap. It becomes the most general gap of its source.
    for source in ["feed", "sitemaps", "links"] {
        if let Some(words) = state[source]["gap"]["other"].as_str() {
            state[source]["gap"] = match source {
                "feed" => json!({"feed-broke": words.trim_start_matches("the feed broke off: ")}),
                "sitemaps" => json!({"sitemap-in-part": words}),
                _ => json!("listing-unreadable"),
            };
        }
    }
    state["origin"].as_str().is_some_and(|origin| !origin.is_empty()).then_some(state)
}

/// The first schema had one flat state with a `stage`, where each source now has a part of its own.
fn by_sources(old: &Value) -> Value {
    let count = |name: &str| old[name].as_u64().unwrap_or_default();
    let flag = |name: &str| old[name] == true;
    let gap = |name: &str| old[name].as_str().map(|words| json!({"other": words}));
    let source = match old["stage"].as_str() {
        Some("feeds") => "feed",
        Some("links") => "links",
        _ => "sitemaps",
    };
    // `fetched` counted the feed's items and the pages with products together.
    let pages_with_products = count("fetched").min(count("pages_read"));
    let mut state = json!({
        "origin": old["origin"],
        "first_origin": old["origin"],
        "source": source,
        "feed": {
            "cursors": old["feeds"].as_array().cloned().unwrap_or_default(),
            "items": count("fetched") - pages_with_products,
            "answers": count("served"),
            "claimed": old["claimed"],
            "malformed": count("malformed"),
            "gap": gap("feed_gap"),
            "has_unread_variants": source == "feed" && gap("gap").is_some(),
        },
        "sitemaps": {},
        "links": {"has_begun": source == "links", "followed": count("links_followed")},
        "next_position": count("turn") + 1,
        "pages_waiting": count("pages_waiting"),
        "has_previous_crawl": flag("has_forerunner"),
        "baseline": {"source": (count("fetched") > 0).then_some(source), "malformed": count("malformed")},
    });
    if source != "feed" {
        state["sitemaps"] = json!({
            "has_begun": true,
            "guesses": old["stage"]["sitemaps"].as_u64().unwrap_or_default(),
            "has_pages": flag("has_sitemap"),
            "listed": count("listed"),
            "gap": gap("gap"),
            "barren_products": count("barren_products"),
            "barren_doubtful": count("barren_doubtful"),
            "has_doubtful_yield": flag("has_doubtful_yield"),
        });
    }
    state[if source == "links" { "links" } else { "sitemaps" }]["pages"] = json!({
        "read": count("pages_read"),
        "with_products": pages_with_products,
        "failed": count("pages_failed"),
        "emptied": count("pages_emptied"),
        "closed": count("pages_closed"),
        "off_limits": count("pages_off_limits"),
    });
    state
}
