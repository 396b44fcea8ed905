//! Whether a visitor can become a customer: calls, messengers, forms and a map.

use kit::lookup;

use super::prelude::*;
use super::{contact, tls};
use crate::topics::{CONTACTS, ENQUIRY};
use crate::wit::audit_types::Evidence;
use crate::wit::page_types::Link;

const CONTACT_KINDS: &[LinkKind] =
    &[LinkKind::Phone, LinkKind::Sms, LinkKind::Email, LinkKind::Whatsapp, LinkKind::Viber, LinkKind::Telegram];
const NETWORKS: [&str; 11] = [
    "instagram.com", "facebook.com", "vk.com", "youtube.com", "tiktok.com", "twitter.com", "x.com", "ok.ru",
    "linkedin.com", "t.me", "telegram.me",
];
const DIRECTORIES: [&str; 3] = ["2gis.kz", "2gis.ru", "2gis.com"];
/// The profiles of the makers of builders and themes, and the names that templates put in place of a profile's.
const STOCK_PROFILES: [&str; 34] = [
    "wix", "wixcom", "wixrussia", "tilda", "tildapublishing", "tildapublishing_ru", "envato", "themeforest", "shopify",
    "squarespace", "elementor", "elemntor", "wordpress", "wordpresscom", "opencart", "prestashop", "joomla",
    "colorlib", "mobirise", "nicepage", "xtemos", "xtemos.studio", "webflow", "weebly", "1cbitrix", "bitrix24",
    "aspro_ru", "username", "yourusername", "your_username", "yourpage", "yourprofile", "your_profile", "yourcompany",
];
/// A link with more words cites the profile in a text, and does not pose as the firm's own.
const BUTTON_WORDS: usize = 1;

pub const CHECKS: &[Check] = &[
    Check::new("lead.no-contact", Critical, Customers, |site| {
        let has_profile = site.uses(Role::Network) || site.uses(Role::Market);
        no_contact(site).graded(has_profile, High).doubted(may_hide_contacts(site))
    }),
    Check::new("lead.phone-not-clickable", High, Customers, phone_not_clickable).gainsaying(&[Strength::Call]),
    Check::new("lead.no-call-link", High, Customers, no_call_link).proving(Strength::Call),
    Check::new("lead.no-messenger", High, Customers, no_messenger).proving(Strength::Whatsapp),
    Check::new("lead.form-insecure", High, Customers, form_insecure).of(KnownAddress).gainsaying(&[Strength::Https]),
    Check::new("lead.no-form", Medium, Customers, no_form),
    Check::new("lead.form-no-consent", Medium, Customers, form_no_consent),
    Check::new("lead.policy-missing", Medium, Customers, policy_missing),
    Check::new("lead.social-placeholder", Medium, Customers, social_placeholder),
    Check::new("lead.page-no-contact", Low, Customers, page_no_contact),
    Check::new("lead.no-map", Low, Customers, no_map),
];

fn has_call_link(page: &Page) -> bool {
    page.links_of(&[LinkKind::Phone]).next().is_some() || page.has("scripted-call")
}

fn has_messenger_link(page: &Page) -> bool {
    page.links_of(&[LinkKind::Whatsapp, LinkKind::Telegram]).next().is_some()
}

pub fn has_map(page: &Page) -> bool {
    !vendors_of(page, Role::Map).is_empty()
}

pub fn has_form(page: &Page) -> bool {
    page.lead_forms().next().is_some() || page.has("loose-contact-field") || !vendors_of(page, Role::Form).is_empty()
}

fn has_contact(page: &Page) -> bool {
    page.links_of(CONTACT_KINDS).next().is_some()
        || page.count("phones_in_text") + page.count("emails_in_text") > 0
        || has_call_link(page)
        || page.has("scripted-messenger")
        || has_form(page)
        || !vendors_of(page, Role::Chat).is_empty()
}

fn no_contact(site: &Site) -> Verdict {
    site.somewhere(has_contact)
}

fn may_hide_contacts(site: &Site) -> bool {
    site.has_unseen_scripts() || site.has_unread(CONTACTS) || crate::judge::saved::is_inner_page(site)
}

/// One missing way to get in touch is no finding of its own when all are missing.
fn one_way(site: &Site, verdict: Verdict) -> Verdict {
    let has_none = no_contact(site).failed();
    verdict.doubted(site.has_scripted_layout() || has_none && may_hide_contacts(site)).excused(has_none)
}

fn phone_not_clickable(site: &Site) -> Verdict {
    let is_ever_linked = site.read().any(has_call_link);
    let plain_numbers = |page: &Page| {
        let linked = if is_ever_linked { page.count("phones_in_links") } else { 0 };
        if has_call_link(page) { 0 } else { page.count("phones_in_text").saturating_sub(linked) }
    };
    let pages: Vec<_> = site.read().filter(|page| plain_numbers(page) > 0).collect();
    // If the site has call links, a few unlinked numbers may belong to other firms, as in an article.
    let is_in_template = 2 * pages.len() > site.read().count();
    if is_ever_linked && !is_in_template && !pages.first().is_some_and(|page| site.is_home(page)) {
        return Verdict::Pass;
    }
    Verdict::of(pages.iter().map(|page| at(&page.url).value(plain_numbers(page))))
        .graded(is_ever_linked && !is_in_template, Medium)
        .sitewide()
        .doubted(site.uses(Role::CallTracking))
}

fn no_call_link(site: &Site) -> Verdict {
    let verdict = site
        .somewhere(has_call_link)
        .graded(site.read().any(has_messenger_link), Medium)
        .doubted(site.uses(Role::CallTracking))
        .excused(phone_not_clickable(site).failed());
    one_way(site, verdict)
}

/// Whether a short address on the site, such as /whatsapp, redirects to a messenger.
fn forwards_to_messenger(site: &Site) -> bool {
    let is_messenger = |url: &str| kit::text::contains_any(url, &["//wa.me/", "whatsapp.com/", "//t.me/"]);
    site.record.pages.iter().any(|answer| is_messenger(&answer.url))
}

fn has_scripted_messenger(site: &Site) -> bool {
    site.uses(Role::Chat) || site.read().any(|page| page.has("scripted-messenger"))
}

/// Whether the site may lead to WhatsApp by a way that shows as no link.
pub fn may_hide_whatsapp(site: &Site) -> bool {
    forwards_to_messenger(site) || has_scripted_messenger(site) || site.has_scripted_layout()
}

fn no_messenger(site: &Site) -> Verdict {
    let forwards = forwards_to_messenger(site);
    let verdict = site.somewhere(|page| forwards || has_messenger_link(page));
    let verdict = verdict.graded(site.read().any(has_call_link) && site.read().any(has_form), Medium);
    // A WhatsApp button that does not work is reported as such.
    let has_faulty_button = site.read().any(|page| {
        let is_whatsapp = |link: &Link| lookup(&link.extra, "channel") == Some("WhatsApp");
        contact::dialling_chats(page) > 0 || page.flagged_links("dead", "contact").any(is_whatsapp)
    });
    one_way(site, verdict.doubted(has_scripted_messenger(site)).excused(has_faulty_button))
}

fn no_form(site: &Site) -> Verdict {
    let may_be_scripted = site.uses(Role::Chat) || site.read().any(|page| page.has("bundle"));
    let may_be_elsewhere = site.has_unread(CONTACTS) || site.has_unread(ENQUIRY);
    let is_easy_to_reach =
        site.read().any(has_call_link) && site.read().any(has_messenger_link) || site.uses(Role::Market);
    one_way(site, site.somewhere(has_form).graded(is_easy_to_reach, Low).doubted(may_be_scripted || may_be_elsewhere))
}

fn form_insecure(site: &Site) -> Verdict {
    if site.read().all(|page| page.lead_forms().next().is_none()) {
        return Verdict::NotApplicable;
    }
    let insecure = site.read().filter_map(|page| {
        page.lead_forms().find_map(|form| {
            let origin = form.destination.clone().unwrap_or_else(|| page.url.origin().ascii_serialization());
            (origin.starts_with("http:") || !page.is_secure()).then(|| at(&page.url).value(origin).of_form(page, form))
        })
    });
    Verdict::of(insecure).sitewide().excused(tls::explains_http(site))
}

fn form_no_consent(site: &Site) -> Verdict {
    let takes_contact = |page: &&Page| page.lead_forms().next().is_some();
    let has_consent =
        |page: &Page| page.count("consent_mentions") > 0 || page.own_links().any(|(.., place)| place.is_policy());
    match site.read().filter(takes_contact).collect::<Vec<_>>() {
        pages if pages.is_empty() => Verdict::NotApplicable,
        _ if site.read().any(has_consent) => Verdict::Pass,
        pages => {
            let is_unseen = pages.iter().any(|page| page.counted("consent_mentions").is_none() || page.has("mojibake"));
            Verdict::of(pages.into_iter().filter_map(first_form))
                .sitewide()
                .doubted(is_unseen || site.has_scripted_layout())
        }
    }
}

fn first_form(page: &Page) -> Option<Evidence> {
    Some(at(&page.url).of_form(page, page.lead_forms().next()?))
}

fn policy_missing(site: &Site) -> Verdict {
    let has_policy = site.read().any(|page| page.has("policy-reachable") || page.is_formality());
    let citing = site.read().filter(|page| page.has("policy-cited")).filter_map(first_form);
    match Verdict::of(citing) {
        _ if has_policy => Verdict::Pass,
        Verdict::Pass => Verdict::NotApplicable,
        verdict => {
            verdict.sitewide().doubted(site.has_scripted_layout() || site.read().any(|page| page.has("app-root")))
        }
    }
}

pub fn is_network(domain: &str) -> bool {
    NETWORKS.iter().chain(&DIRECTORIES).any(|network| kit::text::is_within(domain, network))
}

fn social_placeholder(site: &Site) -> Verdict {
    let flaw = |link: &Link, place: &Place| {
        let domain = place.domain.as_str();
        let mut segments = place.path.split('/').filter(|part| !matches!(*part, "" | "user" | "c" | "company"));
        let (name, is_deeper) = (segments.next().unwrap_or_default().to_lowercase(), segments.next().is_some());
        let is_button = link.text.split_whitespace().count() <= BUTTON_WORDS;
        match () {
            () if lookup(&link.extra, "fragment").is_some() || is_deeper => None,
            () if NETWORKS.contains(&domain) && place.is_root() => Some("front"),
            // A map's own credit links to the directory too, but with a query.
            () if DIRECTORIES.contains(&domain) && place.query.is_empty() => Some("front"),
            () if NETWORKS.contains(&domain) && is_button => {
                STOCK_PROFILES.contains(&name.trim_start_matches('@')).then_some("stock")
            }
            () => None,
        }
    };
    Verdict::of(site.read().filter_map(|page| {
        let (link, url, flaw) =
            page.web_links.iter().find_map(|(link, url, place)| Some((link, url, flaw(link, place)?)))?;
        Some(at(&page.url).value(url).with("fault", flaw).of_link(page, link))
    }))
}

fn page_no_contact(site: &Site) -> Verdict {
    let verdict = site.each(|page| (!has_contact(page)).then(|| at(&page.url)));
    one_way(site, verdict.doubted(site.has_unseen_scripts()))
}

fn no_map(site: &Site) -> Verdict {
    let has_no_premises = !site.read().any(|page| page.has("street-address"));
    one_way(site, site.somewhere(has_map).graded(has_no_premises, Info).doubted(site.has_unread(CONTACTS)))
}
