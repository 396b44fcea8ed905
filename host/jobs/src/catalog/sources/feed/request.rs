//! One request to a feed, and the extractor's reading of what came of it.

use crate::catalog::shop_visit::{ShopVisit, Stop};
use gate::{Failure, Fetch, TRIES, Want};
use model::own_words;
use model::{Halt, Link, Masked, Outcome};
use sandbox::{Document, FeedAnswer, FeedContext, FeedReading, FeedRequest, RequestPurpose};

/// Why a request gave no reading.
pub enum Fault {
    /// The shop denies access to this feed, or has none at this address.
    Refused(Masked),
    /// The server kept refusing, or did not answer.
    Overloaded(Masked),
    /// The request or its reading failed, for a reason other than refusal or overload.
    Broken(Masked),
}

/// `is_retry` says that the same items have just been asked for in another way, and `may_wait` that the crawl would
/// rather be deferred than go without them.
pub async fn send(
    shop: &mut ShopVisit<'_>,
    request: &FeedRequest,
    notes: &str,
    is_retry: bool,
    may_wait: bool,
) -> Result<Result<FeedReading, Fault>, Stop> {
    let context =
        FeedContext { settings: shop.settings.clone(), memo: request.memo.clone(), notes: Some(notes.into()) };
    let link = Link::parse(&request.url).and_then(|link| shop.adopt(&link));
    if request.purpose == RequestPurpose::Optional {
        return send_optional(shop, link, request.url.clone(), context).await;
    }
    let Some(link) = link else {
        return Ok(Err(Fault::Refused("its address is not one that this bot asks for".into())));
    };
    let mut fetch = shop.get(&link, Want::Feed).await?;
    for tries in 1.. {
        if tries >= tries_for(&fetch, is_retry) {
            break;
        }
        fetch = shop.get(&link, Want::Feed).await?;
    }
    let answer = match fetch.answer {
        Ok(answer) => answer,
        Err(failure) => return without_answer(shop, link, failure, context).await,
    };
    let (status, is_json, is_refusal) = (answer.status, answer.is_json(), answer.is_refusal());
    let overload = own_words!("the feed keeps answering {}", status);
    // A rate-limited feed defers the crawl, because falling back to product pages would get round the limit (C15).
    if answer.is_rate_limit() {
        return Err(Halt::from(Outcome::Deferred.because(overload)).into());
    }
    Ok(
        match shop
            .with_module(move |sandbox, module| {
                sandbox.read_feed(module, FeedAnswer::Received(answer.document()), &context)
            })
            .await
        {
            Ok(reading) if reading.is_retry() => Ok(reading),
            // A reading of an error answer means that the extractor gave whole products in place of unread variants.
            Ok(reading) if !(is_refusal && may_wait) => {
                Ok(FeedReading { has_unread_variants: reading.has_unread_variants || status != 200, ..reading })
            }
            Err(error) if (400..500).contains(&status) || status < 400 && !is_json => {
                Err(Fault::Refused(own_words!("{}", error)))
            }
            Err(error) if !is_refusal => Err(Fault::Broken(own_words!("{}", error))),
            _ => Err(Fault::Overloaded(overload)),
        },
    )
}

/// Sends an optional request once. If it fails, the extractor goes on without the answer.
async fn send_optional(
    shop: &mut ShopVisit<'_>,
    link: Option<Link>,
    url: String,
    context: FeedContext,
) -> Result<Result<FeedReading, Fault>, Stop> {
    let answer = match link {
        Some(link) => shop.get(&link, Want::Feed).await?.success().ok().cloned(),
        None => None,
    };
    let reading = shop.with_module(move |sandbox, module| {
        let answer = match &answer {
            // The extractor gets the requested URL, so that a redirect does not look like the answer to another
            // request.
            Some(answer) => FeedAnswer::Received(Document { url: &url, ..answer.document() }),
            None => FeedAnswer::Unanswered { url: &url, allowed: None },
        };
        sandbox.read_feed(module, answer, &context)
    });
    Ok(reading.await.map_err(|error| Fault::Broken(own_words!("{}", error))))
}

/// How often to try a feed request. Failures that a smaller page size may cure get fewer tries at each size.
fn tries_for(fetch: &Fetch, is_retry: bool) -> i64 {
    match fetch.answer.as_ref().map(|answer| (answer.status, answer.is_gateway_error())) {
        Ok((500, _) | (_, true)) | Err(Failure::Timeout(_)) if is_retry => 1,
        Ok((500, _)) | Err(Failure::Timeout(_)) => 2,
        Ok((_, true)) => 3,
        _ if fetch.is_retryable() => TRIES,
        _ => 1,
    }
}

/// Handles a request that got no answer. If it was disallowed, too slow or too large, the extractor may offer a plainer
/// or smaller one.
async fn without_answer(
    shop: &mut ShopVisit<'_>,
    link: Link,
    failure: Failure,
    context: FeedContext,
) -> Result<Result<FeedReading, Fault>, Stop> {
    let fault = match failure {
        _ if failure.is_ours() => Fault::Refused(own_words!("{}", failure)),
        _ if failure.is_retryable() => Fault::Overloaded(own_words!("{}", failure)),
        _ => Fault::Broken(own_words!("{}", failure)),
    };
    let allowed = match failure {
        Failure::Closed => shop.visit.robots(&link).await?.open_part_of(&link),
        _ => None,
    };
    if allowed.is_none() && !matches!(failure, Failure::Timeout(_) | Failure::TooLarge(_)) {
        return Ok(Err(fault));
    }
    let reading = shop.with_module(move |sandbox, module| {
        let answer = FeedAnswer::Unanswered { url: link.unmasked().as_str(), allowed: allowed.as_ref() };
        sandbox.read_feed(module, answer, &context)
    });
    Ok(reading.await.ok().filter(FeedReading::is_retry).ok_or(fault))
}
