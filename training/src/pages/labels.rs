//! A folder of saved pages, with `labels.jsonl`.

use std::path::Path;

use anyhow::{Context, Result};
use mehman_catalog::wit::common::Document;
use rust_decimal::Decimal;
use serde::{Deserialize, Deserializer};
use url::Url;

/// None where the label is silent. Otherwise every answer that counts as right; none if the page gives no answer.
pub type Answers = Option<Vec<String>>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Label {
    pub is_product: Option<bool>,
    #[serde(deserialize_with = "answers")]
    pub name: Answers,
    #[serde(deserialize_with = "answers")]
    pub price: Answers,
    pub currency: Option<String>,
    #[serde(deserialize_with = "answers")]
    pub availability: Answers,
    #[serde(deserialize_with = "answers")]
    pub sku: Answers,
}

#[derive(Deserialize)]
struct Line {
    file: String,
    url: String,
    shop: Option<String>,
    set: Option<String>,
    /// In place of `is_product`: `product`, or any other word.
    kind: Option<String>,
    #[serde(flatten)]
    label: Label,
}

#[derive(Clone)]
pub struct Page {
    pub file: String,
    /// Pages of one shop are held out together. The project's own examples have no shop, and are never held out.
    pub shop: Option<String>,
    /// Figures are given for each set.
    pub set: String,
    pub url: String,
    pub html: String,
    pub label: Label,
}

impl Page {
    pub fn document(&self) -> Document {
        let headers = vec![("content-type".into(), "text/html; charset=utf-8".into())];
        Document { url: self.url.clone(), status: 200, headers, body: self.html.clone().into() }
    }
}

fn answers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Answers, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Written {
        Text(String),
        Number(serde_json::Number),
        Several(Vec<String>),
    }
    Ok(Some(match Option::deserialize(deserializer)? {
        None => Vec::new(),
        Some(Written::Text(answer)) => vec![answer],
        Some(Written::Number(answer)) => vec![answer.to_string()],
        Some(Written::Several(answers)) => answers,
    }))
}

pub fn read_folder(folder: &Path) -> Result<Vec<Page>> {
    let path = folder.join("labels.jsonl");
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    crate::files::lines(&text)
        .map(|(line, number)| read_page(folder, line).with_context(|| format!("{}, line {number}", path.display())))
        .collect()
}

fn read_page(folder: &Path, line: &str) -> Result<Page> {
    let Line { file, url, shop, set, kind, mut label } = serde_json::from_str(line)?;
    let url = Url::parse(&url).context("its url is not a web address")?;
    let body = crate::files::read(&folder.join(&file))?;
    for price in label.price.iter_mut().flatten() {
        let amount: Decimal =
            price.parse().ok().with_context(|| format!("the price {price} is not a plain decimal"))?;
        *price = amount.normalize().to_string();
    }
    label.is_product = label.is_product.or(Some(kind.is_none_or(|kind| kind == "product")));
    let shop = shop.unwrap_or_else(|| url.host_str().unwrap_or_default().into());
    // A shop's subdomains share its templates.
    let domain = psl::domain_str(&shop).filter(|_| !shop.contains('/')).unwrap_or(&shop);
    // Browsers save a page as UTF-8, and leave its old charset tag in it.
    let html = String::from_utf8(body).unwrap_or_else(|error| kit::decode::html(error.as_bytes(), &[]).into_owned());
    let set = set.unwrap_or_else(|| folder.file_name().unwrap_or_default().to_string_lossy().into());
    Ok(Page { file, shop: Some(domain.into()), set, url: url.into(), html, label })
}
