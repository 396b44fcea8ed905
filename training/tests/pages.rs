use std::fs;
use std::process::Command;

fn train(folder: &std::path::Path) -> std::process::Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mehman-training"));
    command.args(["pages", "--folds", "2", "--out"]).arg(folder.join("own.tsv")).arg(folder).output().unwrap()
}

#[test]
fn an_operators_pages_are_scored_and_fitted_and_a_bad_label_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut labels = String::from("\u{feff}");
    for shop in ["one", "two"] {
        let page =
            "<title>Green teapot</title><h1>Green teapot</h1><p class=price>24,50 €</p><button>Add to cart</button>";
        fs::write(folder.path().join(format!("{shop}.html")), page).unwrap();
        labels +=
            &format!(r#"{{"file": "{shop}.html", "url": "https://{shop}.test/pot", "set": "mine", "price": 24.50}}"#);
        labels += "\r\n";
    }
    fs::write(folder.path().join("labels.jsonl"), &labels).unwrap();
    let printed = String::from_utf8(train(folder.path()).stdout).unwrap();
    assert!(printed.contains("| mine | 2/2 |  |  | 2/2, F1 1.000 |"), "{printed}");
    let weights = fs::read_to_string(folder.path().join("own.tsv")).unwrap();
    assert!(weights.parse::<mehman_catalog::scorer::Weights>().is_ok());

    fs::write(folder.path().join("labels.jsonl"), labels.replace("24.50", r#""24,50 €""#)).unwrap();
    let complaint = String::from_utf8(train(folder.path()).stderr).unwrap();
    assert!(complaint.contains("line 1") && complaint.contains("not a plain decimal"), "{complaint}");
}
