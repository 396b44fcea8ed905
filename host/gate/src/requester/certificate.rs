//! Reads a site's certificate, and fetches the intermediates that its server leaves out (A2).

use std::time::Instant;

use super::Requester;
use crate::failure::TlsFault;
use crate::permit::Permit;
use crate::redirect::follow;
use crate::tls::{Chain, issuers};
use crate::{Failure, Want};
use model::record::{Certificate, CertificateProblem};
use model::{Halt, Link};

impl Requester<'_> {
    /// Reads the certificate of `root`'s host. It needs a permit, but is no request and starts no pause.
    pub async fn certificate(&mut self, root: &Link) -> Result<Result<Certificate, Failure>, Halt> {
        let Some(root) = self.site.root_with("https", root.host()) else { return Ok(Err(Failure::Connect)) };
        let lease = self.lease.clone();
        let probed = {
            let mut pace = lease.pace().await;
            let addresses = match self.look_up(&root, &mut pace).await? {
                Ok(addresses) => addresses,
                Err(failure) => return Ok(Err(failure)),
            };
            let server = self.server_at(&root, addresses[0]);
            let permit = Permit::wait(self.gate, &lease, &mut pace, self.pause_for(&root), server.as_ref()).await?;
            permit.run(self.gate.wire.probe(root.host(), &addresses)).await?
        };
        let (chain, outdated) = match probed {
            Ok(probed) => probed,
            Err(failure) => return Ok(Err(failure)),
        };
        self.usage.count_handshake();
        Ok(self.examine(&chain, &root).await?.map(|certificate| Certificate { outdated, ..certificate }))
    }

    /// Describes the chain that `link`'s host sent, after completing it if that could make it trusted.
    pub(super) async fn examine(&mut self, chain: &Chain, link: &Link) -> Result<Result<Certificate, Failure>, Halt> {
        let verifier = &self.gate.wire.tls.verifier;
        let may_lack_issuer = |certificate: Certificate| {
            !certificate.valid
                && matches!(
                    certificate.problem,
                    Some(CertificateProblem::IncompleteChain | CertificateProblem::Untrusted)
                )
        };
        for _ in 0..issuers::MAX_FETCHES_FOR_A_CHAIN {
            let is_needed = verifier.describe(chain, link.host()).is_some_and(may_lack_issuer);
            let Some((address, download)) = is_needed.then(|| verifier.issuers.next_to_fetch(chain)).flatten() else {
                break;
            };
            let fetch = async { Ok::<_, Halt>(self.fetch_issuer(address).await?.ok_or_else(Instant::now)) };
            download.get_or_try_init(|| fetch).await?;
        }
        Ok(verifier.describe(chain, link.host()).ok_or(Failure::Tls(TlsFault::Handshake)))
    }

    /// Downloads an issuer's certificates. A server can name any address for them, so the request passes the gate's
    /// checks like any other.
    async fn fetch_issuer(&mut self, mut link: Link) -> Result<Option<Chain>, Halt> {
        let mut redirects = Vec::new();
        // A link to the site itself is not followed, because none of its pages may be asked for before its robots.txt.
        while !link.is_secure() && !self.site.holds(&link) && self.policy.admit(&link).is_ok() {
            let Ok(answer) = self.send_to_other_site(&link, Want::Certificate).await? else { break };
            if answer.is_success() {
                return Ok(issuers::parse(&answer.body));
            } else if follow(&answer, answer.location(), &mut link, &mut redirects).is_err() {
                break;
            }
        }
        Ok(None)
    }
}

/// The failure of a request to a server whose chain is not trusted.
pub(super) fn failure(certificate: Result<Certificate, Failure>) -> Failure {
    let problem = certificate.ok().and_then(|certificate| certificate.problem);
    Failure::Tls(problem.map_or(TlsFault::Handshake, TlsFault::Certificate))
}
