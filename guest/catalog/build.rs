//! Turns `weights.tsv` into a `match`, so that a fresh instance of the guest has no table to parse.

#[path = "src/scorer/table.rs"]
mod table;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=weights.tsv");
    let text = fs::read_to_string("weights.tsv")?;
    let arm = |(question, feature, weight): table::Row| format!("({question:?}, {feature:?}) => {weight:?},\n");
    let arms: String = table::rows(&text)?.into_iter().map(arm).collect();
    let function = format!(
        "fn built_in(question: &str, feature: &str) -> f32 {{ match (question, feature) {{\n{arms}_ => 0.0 }} }}"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("weights.rs"), function)?)
}
