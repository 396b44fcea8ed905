//! What a site offers its visitors, for the grid of a comparison. It is noted in the judgement, which outlives the record.

use strum::VariantArray;

use super::checks::{language, lead};
use super::page::Page;
use super::site::Site;
use crate::topics::{self, Topic};
use crate::wit::audit_types::{CheckState, Judgement};
use crate::wit::page_types::LinkKind;

#[derive(Clone, Copy, PartialEq, strum::AsRefStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Feature {
    Whatsapp,
    Form,
    Prices,
    Kazakh,
    Map,
    Reviews,
}

impl Feature {
    /// Whether the judged site has the feature. None if too little was seen to tell.
    pub fn is_in(self, judgement: &Judgement) -> Option<bool> {
        kit::lookup(&judgement.extra, &self.key()).map(|answer| answer == "yes")
    }

    /// The check that reports the feature's absence, if one does.
    pub fn check(self) -> Option<&'static str> {
        match self {
            Self::Whatsapp => Some("lead.no-messenger"),
            Self::Form => Some("lead.no-form"),
            Self::Map => Some("lead.no-map"),
            Self::Prices | Self::Kazakh | Self::Reviews => None,
        }
    }

    fn key(self) -> String {
        format!("has_{}", self.as_ref())
    }

    fn is_on(self, site: &Site, judgement: &Judgement) -> Option<bool> {
        let somewhere = |has: &dyn Fn(&Page) -> bool| site.read().any(has);
        let is_linked = |topic: Topic| {
            somewhere(&|page| page.own_links().any(|(link, _, place)| topics::is_about(topic, place, &link.text)))
        };
        // A record from an older module has no such count, and so proves no absence.
        let lacks_count = |name: &str| site.home().counted(name).is_none();
        let is_check_unknown = judgement
            .checks
            .iter()
            .any(|(id, state)| Some(id.as_str()) == self.check() && *state == CheckState::Unknown);
        let (is_seen, may_be_unseen) = match self {
            Self::Whatsapp => (
                somewhere(&|page| page.links_of(&[LinkKind::Whatsapp]).any(|link| link.well_formed)),
                lead::may_hide_whatsapp(site),
            ),
            Self::Form => (somewhere(&lead::has_form), is_check_unknown),
            Self::Map => (somewhere(&lead::has_map), is_check_unknown),
            Self::Kazakh => (somewhere(&language::offers_kazakh), site.has_scripted_layout()),
            Self::Prices => (
                somewhere(&|page| page.count("prices") >= LEAST_PRICES) || is_linked(PRICE_LISTS),
                lacks_count("prices") || site.has_unread(topics::SERVICES),
            ),
            Self::Reviews => (
                somewhere(&|page| page.count("review_mentions") > 0) || is_linked(topics::REVIEWS),
                lacks_count("review_mentions"),
            ),
        };
        (is_seen || !may_be_unseen).then_some(is_seen)
    }
}

/// One sum on a page may be a free-delivery limit or a cart's total, so a page shows prices only with this many.
const LEAST_PRICES: u32 = 2;
/// Words that name a price list. The wider `topics::PRICES` also fits «центр» and «оценка».
const PRICE_LISTS: Topic = &["прайс", "pricelist", "price-list", "prays", "prajs"];

pub fn note(site: &Site, judgement: &mut Judgement) {
    for feature in Feature::VARIANTS {
        if let Some(is_there) = feature.is_on(site, judgement) {
            judgement.extra.push((feature.key(), if is_there { "yes" } else { "no" }.into()));
        }
    }
}
