//! Whether a visitor can become a customer: calls, messengers, forms and a map.

use super::prelude::*;
use super::tls;
use crate::topics::{CONTACTS, ENQUIRY};

const CONTACT_KINDS: &[LinkKind] =
    &[LinkKind::Phone, LinkKind::Sms, LinkKind::Email, LinkKind::Whatsapp, LinkKind::Viber, LinkKind::Telegram];
const NETWORKS: [&str; 11] = [
    "instagram.com", "facebook.com", "vk.com", "youtube.com", "tiktok.com", "twitter.com", "x.com", "ok.ru",
    "linkedin.com", "t.me", "telegram.me",
];

pub const CHECKS: &[Check] = &[
    Check::new("lead.no-contact", Critical, Customers, |site| no_contact(site).doubted(may_hide_contacts(site))),
    Check::new("lead.phone-not-clickable", High, Customers, phone_not_clickable),
    Check::new("lead.no-call-link", High, Customers, no_call_link).proving(Strength::Call),
    Check::new("lead.no-messenger", High, Customers, no_messenger).proving(Strength::Whatsapp),
    Check::new("lead.form-insecure", High, Customers, form_insecure).of(KnownAddress).gainsaying(&[Strength::Https]),
    Check::new("lead.no-form", Medium, Customers, no_form),
    Check::new("lead.form-no-consent", Medium, Customers, form_no_consent),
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
    let written = site.read().filter(|page| page.count("phones_in_text") > 0 && !site.read().any(has_call_link));
    Verdict::of(written.map(|page| at(&page.url).value(page.count("phones_in_text"))))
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
    one_way(site, verdict.doubted(has_scripted_messenger(site)))
}

fn no_form(site: &Site) -> Verdict {
    let may_be_scripted = site.uses(Role::Chat) || site.read().any(|page| page.has("bundle"));
    let may_be_elsewhere = site.has_unread(CONTACTS) || site.has_unread(ENQUIRY);
    let is_easy_to_reach = site.read().any(has_call_link) && site.read().any(has_messenger_link);
    one_way(site, site.somewhere(has_form).graded(is_easy_to_reach, Low).doubted(may_be_scripted || may_be_elsewhere))
}

fn form_insecure(site: &Site) -> Verdict {
    let insecure = site.read().filter_map(|page| {
        let mut destinations = page
            .lead_forms()
            .map(|form| form.destination.clone().unwrap_or_else(|| page.url.origin().ascii_serialization()));
        Some(at(&page.url).value(destinations.find(|origin| origin.starts_with("http:") || !page.is_secure())?))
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
            Verdict::of(pages.iter().map(|page| at(&page.url)))
                .sitewide()
                .doubted(is_unseen || site.has_scripted_layout())
        }
    }
}

fn social_placeholder(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        let (_, url, _) = page.web_links.iter().find(|(link, _, place)| {
            place.is_root()
                && NETWORKS.contains(&place.domain.as_str())
                && kit::lookup(&link.extra, "fragment").is_none()
        })?;
        Some(at(&page.url).value(url))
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
