//! `mehman demo`

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use serde_json::{Value, json};

use super::options::one_of;
use super::sites::Sites;
use super::{Completeness, Context, audit, catalog, export_command, match_command};
use config::{Config, Pin, Seconds};
use export::{Filter, Selection, Splits, Table};
use matching::pair::THRESHOLD;
use matching::stored::Method;
use matching::stored::explanation::explain;
use model::Language;

macro_rules! site {
    ($folder:literal: $($path:literal => $file:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../fixtures/", $folder, "/", $file)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

const CLINIC: Files = site!("clinic":
    "/" => "index.html", "/robots.txt" => "robots.txt", "/sitemap.xml" => "sitemap.xml", "/services" => "services.html",
    "/prices" => "prices.html", "/contacts" => "contacts.html",
);
const SHOP: Files = site!("shop":
    "/" => "index.html", "/robots.txt" => "robots.txt", "/sitemap.xml" => "sitemap.xml", "/product/kettle" => "kettle.html",
    "/product/saffron" => "saffron.html", "/product/headphones" => "headphones.html",
);
const BAZAAR: Files = site!("bazaar":
    "/" => "index.html", "/robots.txt" => "robots.txt", "/sitemap.xml" => "sitemap.xml",
    "/product/1" => "kettle.html", "/product/2" => "small-kettle.html", "/product/3" => "headphones.html",
);

/// Two kettles of one brand, which differ in capacity.
const NEAR_MISS: [&str; 2] = ["http://bazaar.test/product/2", "http://shop.test/product/kettle"];

#[derive(clap::Args)]
pub struct Args {
    /// The report's language [default: ru]
    #[arg(long, value_parser = one_of::<Language>())]
    lang: Option<Language>,
    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "mehman-demo")]
    out: PathBuf,
}

pub async fn run(outer: &Context, Args { lang, out }: Args) -> Result<Completeness> {
    std::fs::create_dir_all(&out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let db = out.join("mehman.db").display().to_string();
    let context = Context::new(Config {
        db: db.clone(),
        json: outer.config.json,
        modules: outer.config.modules.clone(),
        resolve: [
            serve("clinic.test", CLINIC).await?,
            serve("shop.test", SHOP).await?,
            serve("bazaar.test", BAZAAR).await?,
        ]
        .concat(),
        pause: Some(Seconds(std::time::Duration::from_millis(100))),
        ..Config::default()
    });
    let (products, clusters) = (out.join("products.csv"), out.join("clusters.csv"));
    let jobs = async {
        let sites = Sites::one("http://clinic.test");
        let check = audit::Args { sites, lang, out: Some(out.clone()), ..Default::default() };
        let audited = audit::run(&context, check).await?;
        let mut is_whole = audited == Completeness::Whole;
        for shop in ["http://shop.test", "http://bazaar.test"] {
            let collected =
                catalog::run(&context, catalog::Args { sites: Sites::one(shop), ..Default::default() }).await?;
            is_whole &= collected == Completeness::Whole;
        }
        match_command::run(&context, match_command::Args::default()).await?;
        show_matches(&context).await?;
        show_near_miss(&context).await?;
        show_title(&context).await?;
        for (table, file) in
            [(export_command::Subject::Products, &products), (export_command::Subject::Clusters, &clusters)]
        {
            export_command::run(
                &context,
                export_command::Args { table, out: Some(file.clone()), ..Default::default() },
            )
            .await?;
        }
        anyhow::Ok(Completeness::of(is_whole))
    };
    let completeness = jobs.await;
    context.close().await;
    let completeness = completeness?;
    tracing::info!(
        "\nThe report is {}, the products are in {}, and their matches in {}.\nNext, try `mehman status --db {db}`. Before a run on real sites, run `mehman doctor`.",
        out.join("clinic.test.html").display(),
        products.display(),
        clusters.display()
    );
    Ok(completeness)
}

async fn show_matches(context: &Context) -> Result<()> {
    let mut show = |link: Value| {
        let text = |field: &str| link[field].as_str().unwrap_or_default();
        context.show(&link, || {
            format!(
                "  {:.2}  {}: {}\n        {}: {}",
                link["probability"].as_f64().unwrap_or_default(),
                text("shop_a"),
                text("name_a"),
                text("shop_b"),
                text("name_b")
            )
        })
    };
    Table::Links.read(&everything(context).await?, &mut show).await
}

async fn show_near_miss(context: &Context) -> Result<()> {
    let method = Method { threshold: THRESHOLD, scores: None };
    let pair = explain(context.store().await?, context.sandbox()?, NEAR_MISS, method).await?;
    context.show(&json!(pair), || {
        let verdict = if pair.verdict.is_joined { "Joined" } else { "Apart" };
        format!(
            "{verdict}. {}\n        {}: {}\n        {}: {}",
            pair.verdict.why, pair.a.shop, pair.a.name, pair.b.shop, pair.b.name
        )
    })
}

/// Shows the facts of the first title that has a brand and a quantity.
async fn show_title(context: &Context) -> Result<()> {
    let mut example = None;
    let mut choose = |title: Value| {
        if example.is_none() && title["brand"].is_string() && title["quantities"][0].is_object() {
            example = Some(title);
        }
        Ok(())
    };
    Table::Titles.read(&everything(context).await?, &mut choose).await?;
    let Some(title) = example else { return Ok(()) };
    let (text, quantity) = (|field: &str| title[field].as_str().unwrap_or_default(), &title["quantities"][0]);
    context.show(&title, || {
        format!(
            "The facts in a title: {}\n        kind: {}\n        brand: {}\n        quantity: {} {}",
            text("name"),
            text("kind"),
            text("brand"),
            quantity["amount"].as_f64().unwrap_or_default(),
            quantity["unit"].as_str().unwrap_or_default()
        )
    })
}

async fn everything(context: &Context) -> Result<Selection<'_>> {
    Selection::new(context.store().await?, context.sandbox()?, Filter::default(), Splits::default()).await
}

/// Serves a site on loopback, and pins its name there, with and without `www`.
async fn serve(host: &str, files: Files) -> Result<[Pin; 2]> {
    let mut router = Router::new();
    for &(path, text) in files {
        router = router.route(path, get(async move || ([(CONTENT_TYPE, web::media_type(path))], text)));
    }
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok([host.into(), format!("www.{host}")].map(|host| Pin { host, address }))
}
