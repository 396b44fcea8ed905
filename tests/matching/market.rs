//! Loopback shops that sell from one range of flash drives, and a reviewer who knows the truth.

use serde_json::Value;

use super::Shop;
use crate::support::{Output, Workspace};

const NOISE: [&str; 6] = ["", "اصل", "مشکی", "سفید\tCOL", "ارسال رایگان", "<b>نو</b>"];
/// How many models there are. Each has two capacities.
pub const MODELS: usize = 150;

/// Crawls a shop that has two in three of the products.
pub fn crawl_shop(space: &Workspace, number: usize) -> Shop {
    let is_sold = |product: &usize| !(product / 2 + product * number + number).is_multiple_of(3);
    let title = |product: usize| {
        let (model, size) = (1000 + 7 * (product / 2), 128 << (product % 2));
        (format!("فلش سن دیسک مدل CZ{model} ظرفیت {size} گیگابایت {}", NOISE[number]), 1000)
    };
    Shop::crawled(
        space,
        &format!("{}.test", ["a", "b", "c", "d", "e", "f"][number]),
        (0..2 * MODELS).filter(is_sold).map(title),
    )
}

/// Five shops, crawled and matched.
pub fn matched_market(space: &Workspace) -> Vec<Shop> {
    let shops = (0..5).map(|number| crawl_shop(space, number)).collect();
    space.run("match");
    shops
}

/// The words of a title that name its product.
pub fn product(title: &str) -> &str {
    title.split("گیگابایت").next().unwrap()
}

/// Exports a sheet, answers all of it truthfully, and has `match` take it. `options` go to the export.
pub fn answer_sheet(space: &Workspace, rows: usize, options: &str) -> Output {
    _ = std::fs::remove_file(space.path("sheet.csv"));
    assert_eq!(space.run(&format!("export review --out sheet.csv --rows {rows} {options}")).code, 0);
    let mut answers = "pair,by,same\n".to_owned();
    for row in csv::Reader::from_path(space.path("sheet.csv")).unwrap().records().flatten() {
        answers +=
            &format!("{},{},{}\n", &row[7], &row[8], if product(&row[1]) == product(&row[2]) { "yes" } else { "no" });
    }
    space.write("answers.csv", answers);
    space.run("match --answers answers.csv --json")
}

pub fn rows(space: &Workspace, file: &str) -> Vec<Value> {
    space.read(file).lines().map(|line| line.parse().unwrap()).collect()
}

/// The rows of both test parts of the folder `benchmark`.
pub fn test_rows(space: &Workspace) -> Vec<Value> {
    ["test-seen", "test-unseen"].iter().flat_map(|part| rows(space, &format!("benchmark/{part}.jsonl"))).collect()
}
