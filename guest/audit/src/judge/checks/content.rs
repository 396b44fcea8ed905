//! What pages say, and how they mark it up.

use kit::text::contains_any;

use super::prelude::*;

const THIN_WORDS: u32 = 100;
/// Last year's notice is no sign of neglect.
const STALE_YEARS: u32 = 2;
/// If fewer than one image in so many has no text, those are most likely decoration.
const FEW_IMAGES: u32 = 4;
const GALLERY_IMAGES: u32 = 8;
const SHORT_BY_NATURE: [&str; 8] =
    ["contact", "kontakt", "контакт", "байланыс", "galer", "galler", "feedback", "rekvizit"];
/// Whole words that name a gallery. «Видеонаблюдение» and «сварочные работы» are services.
const GALLERY_WORDS: [&str; 22] = [
    "video", "videos", "видео", "foto", "photo", "photos", "фото", "галерея", "фотогалерея", "видеогалерея",
    "portfolio", "портфолио", "works", "сертификаты", "sertifikaty", "certificates", "лицензии", "отзывы", "otzyvy",
    "reviews", "жұмыстарымыз", "пікірлер",
];
const GALLERY_PHRASES: [&str; 5] = ["наши работы", "nashi-raboty", "примеры работ", "наши проекты", "наши объекты"];
const VIDEO_HOSTS: [&str; 5] = ["youtube", "youtu.be", "vimeo.com", "rutube.ru", "video_ext.php"];

pub const CHECKS: &[Check] = &[
    Check::new("h1.missing", Medium, Found, missing_heading),
    Check::new("content.duplicate", Medium, Found, duplicate).of(WholeSite),
    Check::new("content.stale-year", Low, Customers, stale_year),
    Check::new("schema.no-business", Low, Found, no_business_schema),
    Check::new("content.thin", Low, Found, thin),
    Check::new("img.alt-missing", Low, Found, missing_alt),
];

fn missing_heading(site: &Site) -> Verdict {
    site.each(|page| (page.count("h1") == 0).then(|| at(&page.url)))
}

/// Whether another page of the content has the same `text`. Later pages of a listing do not count, nor do pages
/// with the same canonical address, because both are expected to repeat text.
pub fn is_repeated<'a>(site: &Site<'a>, page: &Page<'a>, text: fn(&Page<'a>) -> Option<&'a str>) -> bool {
    let original = |page: &Page| page.canonical().map_or_else(|| page.place.clone(), |url| Place::of(&url));
    let mut others =
        site.content().filter(|other| original(other) != original(page) && !other.place.is_listing_variant());
    text(page).is_some() && !page.place.is_listing_variant() && others.any(|other| text(other) == text(page))
}

pub fn is_copy<'a>(site: &Site<'a>, page: &Page<'a>) -> bool {
    // Pages that a script fills in are all alike to us.
    page.count("words") >= THIN_WORDS / 2 && is_repeated(site, page, |page| kit::lookup(&page.facts.extra, "text_hash"))
}

pub fn duplicate(site: &Site) -> Verdict {
    site.each(|page| is_copy(site, page).then(|| at(&page.url))).graded_by_extent(site.content().count(), High)
}

fn stale_year(site: &Site) -> Verdict {
    let notices = site.read().filter_map(|page| Some((page.counted("copyright_year")?, page)));
    let newest = notices.min_by_key(|(year, _)| std::cmp::Reverse(*year));
    let (Some((year, page)), Some(Ok(this_year))) = (newest, site.record.checked_at.get(..4).map(str::parse::<u32>))
    else {
        return Verdict::NotApplicable;
    };
    Verdict::fails_if(year.saturating_add(STALE_YEARS) <= this_year, at(&page.url).value(year))
        .sitewide()
        .doubted(page.has("scripted-year"))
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

fn is_gallery(page: &Page) -> bool {
    let name = format!("{} {}", page.place.path, page.title_parts().next().unwrap_or_default()).to_lowercase();
    page.count("images") >= GALLERY_IMAGES
        || page.has("video")
        || page.facts.frames.iter().any(|url| contains_any(url, &VIDEO_HOSTS))
        || contains_any(&name, &GALLERY_PHRASES)
        || name.split(|c: char| !c.is_alphabetic()).any(|word| GALLERY_WORDS.contains(&word))
}

fn thin(site: &Site) -> Verdict {
    site.each(|page| {
        let is_exempt = is_gallery(page)
            || page.has("frameset")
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
    .graded(
        site.content()
            .all(|page| page.count("images_without_alt").saturating_mul(FEW_IMAGES) < page.count("images").max(1)),
        Info,
    )
}
