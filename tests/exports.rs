//! The dataset's files.

use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use crate::support::sites::{at, shop, shop_answer};
use crate::support::{Reply, Witness, Workspace, column};

fn named(name: &str) -> Reply {
    let markup = json!({"@type": "Product", "name": name, "gtin13": "6260123450012", "category": "خانه", "offers": {"price": "5", "priceCurrency": "IRT"}});
    Reply::html(format!(r#"<script type="application/ld+json">{markup}</script><h1>{name}</h1>"#))
}

#[test]
fn csv_opens_in_excel_and_holds_no_formula() {
    let space = Workspace::new();
    space.catalog(&shop(1, at("/product/0", named(r#"=HYPERLINK("کتری";1)"#))));
    space.run("export products --out products.csv");
    let text = space.read("products.csv");
    assert!(text.starts_with("\u{feff}\"shop\",\"id\"") && text.ends_with("\r\n"));
    assert_eq!(
        &csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap()[4],
        r#"'=HYPERLINK("کتری";1)"#
    );
}

#[test]
fn parquet_has_the_rows_and_columns_of_json() {
    let space = Workspace::new();
    space.catalog(&shop(3, at("/product/0", named("کتری"))));
    for table in ["products", "shops", "history"] {
        space.run(&format!("export {table} --out table.parquet"));
        let reader = SerializedFileReader::new(std::fs::File::open(space.path("table.parquet")).unwrap()).unwrap();
        let (rows, lines) = (
            reader.get_row_iter(None).unwrap().map(Result::unwrap).collect::<Vec<_>>(),
            space.json(&format!("export {table}")),
        );
        assert_eq!(rows.len(), lines.len());
        for (row, line) in rows.iter().zip(&lines) {
            let is_number_of_money = |name: &String| name.ends_with("_rials") || name.ends_with("_amount");
            let shared = row.get_column_iter().filter(|(name, _)| !is_number_of_money(name));
            assert_eq!(shared.count(), line.as_object().unwrap().len());
            for (name, cell) in row
                .get_column_iter()
                .filter(|(name, _)| ["shop", "price", "categories", "products"].contains(&name.as_str()))
            {
                assert_eq!(cell.to_string(), line[name].to_string());
            }
        }
    }
}

#[test]
fn splits_share_no_shop_and_pairs_cross_shops() {
    let (space, site) = (
        Workspace::new(),
        Witness::new("", |visit| at("/product/0", named("کتری"))(visit).or_else(|| shop_answer(visit, 2))),
    );
    let shops: String = (0..30)
        .map(|number| format!("http://s{number}.test --resolve s{number}.test=127.0.0.1:{} ", site.port))
        .collect();
    space.json(&format!("catalog {shops} --pause 0"));
    space.run("export products --split --out sets");
    let sets = ["train", "validation", "test"].map(|set| {
        let rows: Vec<_> = space
            .read(&format!("sets/products.{set}.jsonl"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        column(&rows, "shop")
    });
    assert!(sets.iter().all(|set| !set.is_empty()) && sets.concat().len() == 60);
    assert!(sets.concat().iter().all(|shop| sets.iter().filter(|set| set.contains(shop)).count() == 1));
    let pairs = space.json("export pairs");
    assert!(
        pairs.len() == 30 * 29 / 2
            && pairs.iter().all(|pair| pair["shop_a"] != pair["shop_b"] && pair["gtin"] == "06260123450012")
    );
}

#[test]
fn an_export_that_fails_leaves_no_file_and_spoils_no_earlier_one() {
    let space = Workspace::new();
    space.catalog(&shop(200, |_| None));
    space.write("out/products.jsonl", "earlier");
    for words in ["--out out/products.jsonl", "--out out/sets.jsonl --split"] {
        let failed = space.run_limited("-f 100", &format!("export products {words}"));
        assert!(failed.code == 2 && failed.err.contains("too large"), "{}", failed.err);
    }
    assert_eq!(
        (std::fs::read_dir(space.path("out")).unwrap().count(), space.read("out/products.jsonl")),
        (1, "earlier".into())
    );
}

#[test]
fn no_output_replaces_a_store_or_another_exports_part() {
    let space = Workspace::on(None);
    space.catalog(&crate::support::sites::shop(3, |_| None));
    std::os::unix::fs::symlink("mehman.db", space.path("link.csv")).unwrap();
    for out in ["mehman.db", "./mehman.db-wal", "link.csv"] {
        let refused = space.run(&format!("export products --out {out}"));
        assert!(refused.code == 2 && refused.err.contains("SQLite database"), "{}", refused.err);
    }
    let exports = [(); 6].map(|()| space.start("export products --out rows.jsonl"));
    assert_eq!((exports.map(|export| export.finish().code), space.read("rows.jsonl").lines().count()), ([0; 6], 3));
}
