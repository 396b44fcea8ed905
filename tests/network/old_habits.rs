use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::sites::{at, firm, links, page, product, product_paths, shop, sitemap};
use crate::support::{Reply, Visit, Witness, Workspace, column, findings, tally};

fn windows_1251(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1251.encode(text).0.into_owned()
}

/// A shop with no sitemap, whose other pages `answer` gives.
fn linked_shop(answer: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static) -> Witness {
    Witness::new("shop.test", move |visit| match visit.path.strip_prefix("/product/") {
        Some(number) => Some(product(number.split('?').next()?, 1000)),
        None => answer(visit),
    })
}

#[test]
fn a_refresh_or_a_frame_leads_to_the_real_page() {
    for home in ["<meta http-equiv=refresh content='0; url=/main'>", "<frameset><frame src=/main></frameset>"] {
        let site = linked_shop(move |visit| match visit.path.as_str() {
            "/" => Some(Reply::html(home)),
            path => (path == "/main").then(|| page("Магазин", &links("/product/", 2))),
        });
        assert_eq!(tally(&Workspace::new().catalog(&site)), ("complete", 2), "{home}");
        let titles = column(Workspace::new().audit(&site)["pages"].as_array().unwrap(), "title");
        assert!(titles.contains(&"Магазин".into()), "{home}");
    }
}

#[test]
fn session_ids_make_no_further_products() {
    let sessions = AtomicUsize::new(0);
    let site = linked_shop(move |visit| {
        let session = sessions.fetch_add(1, Ordering::SeqCst);
        let body = links(&format!("/category/?PHPSESSID=s{session}&c="), 2)
            + &links("/product/", 3).replace("\">", &format!("?PHPSESSID=s{session}\">"));
        (visit.path == "/" || visit.path.starts_with("/category/")).then(|| page("Магазин", &body))
    });
    assert_eq!((tally(&Workspace::new().catalog(&site)), site.count("/product/")), (("complete", 3), 3));
}

#[test]
fn a_next_page_is_followed_though_its_link_carries_a_sort_order() {
    let site = linked_shop(|visit| match visit.path.as_str() {
        "/" => Some(page("Магазин", "<a href=/category/a>Чайники</a>")),
        "/category/a" => Some(page("Чайники", "<a href=/product/1>1</a><a href='?sort=name&page=2'>2</a>")),
        path => path.contains("page=2").then(|| page("Чайники", "<a href=/product/2>2</a>")),
    });
    assert_eq!(tally(&Workspace::new().catalog(&site)), ("complete", 2));
}

#[test]
fn a_query_on_a_windows_1251_page_is_sent_in_that_encoding() {
    let home = windows_1251("<title>Двери</title><a href='/list?тип=дуб'>Дуб</a>");
    let site = firm(0, at("/", Reply::of("text/html; charset=windows-1251", home)));
    Workspace::new().audit(&site);
    assert_eq!(site.count("/list?%F2%E8%EF=%E4%F3%E1"), 1);
}

#[test]
fn a_late_charset_counts_and_a_missing_one_is_named_as_such() {
    let late = format!("<!--{}--><meta charset=windows-1251><title>Двери и окна</title>", "-".repeat(3000));
    let audit = |html: &str| Workspace::new().audit(&firm(0, at("/", Reply::of("text/html", windows_1251(html)))));
    assert_eq!(audit(&late)["pages"][0]["title"], "Двери и окна");
    let found = findings(&audit(&format!("<title>Двери</title><p>{}", "Двери и окна на заказ. ".repeat(30))));
    assert!(found.contains(&"page.no-charset".into()) && !found.contains(&"page.mojibake".into()), "{found:?}");
}

#[test]
fn c11_holds_after_two_byte_order_marks() {
    let site = shop(1, at("/robots.txt", Reply::text("\u{feff}\u{feff}User-agent: *\nDisallow: /")));
    assert_eq!((tally(&Workspace::new().catalog(&site)), site.count("/")), (("blocked-by-robots", 0), 1));
}

#[test]
fn canonical_and_language_links_are_read_from_headers() {
    let header = r#"</a,b>; rel="canonical", </kk/>; rel=alternate; hreflang="kk""#;
    let site = firm(0, at("/", page("Главная", "").with("Link", header)));
    let home = &Workspace::new().audit(&site)["pages"][0];
    assert_eq!(home["canonical"], json!(format!("{}/a,b", site.origin)));
    assert!(home["alternates"].to_string().contains("/kk/"));
}

#[test]
fn a_sitemap_on_another_host_serves_a_catalog_and_no_audit() {
    let shop_origin = std::sync::Arc::new(std::sync::OnceLock::<String>::new());
    let origin = shop_origin.clone();
    let storage = Witness::new("storage.test", move |visit| {
        let of_shop = Visit { origin: origin.get()?.clone(), ..visit.clone() };
        (visit.path == "/map.xml").then(|| sitemap(&of_shop, product_paths(4)))
    });
    let site = shop(0, at("/robots.txt", Reply::text(format!("Sitemap: {}/map.xml", storage.origin))));
    shop_origin.set(site.origin.clone()).unwrap();
    let run =
        |job: &str| Workspace::new().json(&format!("{job} {} {} --pause 0", site.target(), storage.pin)).remove(0);
    run("audit");
    assert_eq!(storage.connections(), 0);
    assert_eq!(
        (tally(&run("catalog")), storage.paths()),
        (("complete", 4), vec!["/robots.txt".into(), "/map.xml".into()])
    );
}
