//! What pages say, and how they mark it up.

use kit::text::contains_any;

use super::prelude::*;
use super::snippet;

const THIN_WORDS: u32 = 100;
const GALLERY_IMAGES: u32 = 8;
const SHORT_BY_NATURE: [&str; 8] =
    ["contact", "kontakt", "контакт", "байланыс", "galer", "galler", "feedback", "rekvizit"];

pub const CHECKS: &[Check] = &[
    Check::new("h1.missing", Medium, Found, missing_heading),
    Check::new("content.duplicate", Medium, Found, duplicate),
    Check::new("schema.no-business", Low, Found, no_business_schema),
    Check::new("content.thin", Low, Found, thin),
    Check::new("img.alt-missing", Low, Found, missing_alt),
];

fn missing_heading(site: &Site) -> Verdict {
    site.each(|page| (page.count("h1") == 0).then(|| at(&page.url)))
}

pub fn is_copy<'a>(site: &Site<'a>, page: &Page<'a>) -> bool {
    // Pages that a script fills in are all alike to us.
    page.count("words") >= THIN_WORDS / 2
        && snippet::is_repeated(site, page, |page| kit::lookup(&page.facts.extra, "text_hash"))
}

pub fn duplicate(site: &Site) -> Verdict {
    site.each(|page| is_copy(site, page).then(|| at(&page.url)))
}

fn no_business_schema(site: &Site) -> Verdict {
    let broken = site
        .content()
        .filter(|page| page.count("broken_json_ld") > 0)
        .map(|page| at(&page.url).with("fault", "broken"));
    match Verdict::of(broken) {
        Verdict::Pass => site.somewhere(|page| page.has("business-schema")),
        failed => failed.graded(true, Medium),
    }
}

fn thin(site: &Site) -> Verdict {
    site.each(|page| {
        let is_exempt = page.count("images") >= GALLERY_IMAGES
            || page.has("frameset")
            || page.has("undecoded")
            || contains_any(&format!("{} {}", page.place.path, page.title()).to_lowercase(), &SHORT_BY_NATURE);
        (page.count("words") < THIN_WORDS && !is_exempt)
            .then(|| at(&page.url).value(page.count("words")).limit(THIN_WORDS))
    })
}

fn missing_alt(site: &Site) -> Verdict {
    site.each(|page| {
        let bare = page.count("images_without_alt");
        (bare > 0).then(|| at(&page.url).value(bare).limit(page.count("images")))
    })
}
