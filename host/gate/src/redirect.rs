//! One step along a chain of redirects.

use super::failure::MAX_REDIRECTS;
use super::{Answer, Failure};
use model::Link;

/// Moves `link` on to the `target` that `answer` names.
pub(super) fn follow(
    answer: &Answer,
    target: Option<&str>,
    link: &mut Link,
    redirects: &mut Vec<(Link, u16)>,
) -> Result<(), Failure> {
    let target = target.and_then(|target| link.join(target)).ok_or(Failure::BadRedirect)?;
    redirects.push((std::mem::replace(link, target), answer.status));
    if redirects.iter().any(|(earlier, _)| earlier == link) {
        Err(Failure::RedirectLoop)
    } else if redirects.len() > MAX_REDIRECTS {
        Err(Failure::TooManyRedirects)
    } else {
        Ok(())
    }
}
