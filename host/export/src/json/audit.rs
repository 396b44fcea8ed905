//! An audit as the JSON of `docs/formats.md`.

use serde_json::{Map, Value, json};

use super::object;
use model::Audit;
use model::clock::rfc3339;
use model::record::{Page, PageFacts};
use model::report::{Finding, Judgement, PageLine, Severity};

pub fn result(audit: &Audit) -> Value {
    let (report, record) = (&audit.report, audit.record.as_deref());
    let judgement = &report.judgement;
    let pages: Vec<_> = match record {
        Some(record) => record.pages.iter().map(page).collect(),
        None => judgement.pages.iter().map(page_line).collect(),
    };
    let certificate = report.certificate.as_ref().map(|certificate| {
        json!({
            "not_before": certificate.not_before,
            "not_after": certificate.not_after,
            "valid": certificate.valid,
            "problem": certificate.problem,
        })
    });
    let robots = record
        .and_then(|record| record.robots.as_ref())
        .map(|file| json!({"url": file.url, "status": file.status, "failure": file.failure, "text": file.text}));
    let sitemaps = record.iter().flat_map(|record| &record.sitemaps).map(|file| {
        json!({"url": file.url, "status": file.status, "failure": file.failure, "is_index": file.is_index, "count": file.count})
    });
    let speed = object(&judgement.speed);
    json!({
        "site": audit.site.name(),
        "outcome": report.ending.outcome,
        "reason": report.ending.reason,
        "cached": report.cached,
        "checked_at": rfc3339(report.checked_at),
        "score": judgement.score,
        "scores": object(&judgement.scores),
        "certificate": certificate,
        "findings": judgement.findings.iter().map(finding).collect::<Vec<_>>(),
        "checks": object(&judgement.checks),
        "changes": changes(audit),
        "speed": (!speed.is_empty()).then_some(speed),
        "pages": pages,
        "robots": robots,
        "sitemaps": sitemaps.collect::<Vec<_>>(),
        "module": report.module,
        "gathered_by": record.and_then(|record| record.gathered_by.as_ref()),
    })
}

/// The audit's record for the preview, with the checks that its report leaves out. None once the record is deleted.
pub fn record(audit: &Audit, ignored: &[String]) -> Option<Value> {
    let mut record = json!(audit.record.as_ref()?);
    record["ignored"] = json!(ignored);
    Some(record)
}

/// A finding counts as fixed only if its check now passes, and as new only if it passed before.
fn changes(audit: &Audit) -> Option<Value> {
    let (previous, now) = (audit.previous.as_ref()?, &audit.report.judgement);
    let passing = |findings: &[Finding], judgement: &Judgement| -> Vec<String> {
        let passes = |finding: &&Finding| finding.severity != Severity::Info && judgement.shows_mended(&finding.id);
        findings.iter().filter(passes).map(|finding| finding.id.clone()).collect()
    };
    Some(json!({
        "since": rfc3339(previous.checked_at),
        "fixed": passing(&previous.judgement.findings, now),
        "new": passing(&now.findings, &previous.judgement),
    }))
}

fn finding(finding: &Finding) -> Value {
    let evidence = finding.evidence.iter().map(|evidence| {
        json!({"page": evidence.page, "value": evidence.value, "limit": evidence.limit, "extra": object(&evidence.extra)})
    });
    json!({
        "id": finding.id,
        "severity": finding.severity,
        "count": finding.count,
        "pages": finding.pages,
        "evidence": evidence.collect::<Vec<_>>(),
    })
}

fn page_line(line: &PageLine) -> Value {
    let facts = PageFacts { title: line.title.clone(), ..PageFacts::default() };
    page_without_role(&Page { url: line.url.clone(), status: line.status, ..Page::default() }, &facts)
}

fn page(page: &Page) -> Value {
    let mut line = page_without_role(page, page.facts.as_deref().unwrap_or(&PageFacts::default()));
    line["role"] = json!(page.role);
    line
}

/// The JSON of a page that is not part of an audit record, and so has no role.
pub fn page_without_role(page: &Page, facts: &PageFacts) -> Value {
    let links = facts.links.iter().map(|link| {
        json!({"kind": link.kind, "url": link.url, "text": link.text, "nofollow": link.nofollow, "well_formed": link.well_formed})
    });
    let forms = facts
        .forms
        .iter()
        .map(|form| json!({"method": form.method, "destination": form.destination, "fields": form.fields}));
    let mut line = json!({
        "url": page.url,
        "status": page.status,
        "role": null,
        "redirects": page.redirects,
        "failure": page.failure,
        "headers": joined(&page.headers),
        "title": facts.title,
        "description": facts.description,
        "canonical": facts.canonicals.first(),
        "canonicals": facts.canonicals,
        "open_graph": object(&facts.open_graph),
        "robots": joined(&facts.robots),
        "language": facts.language,
        "alternates": object(&facts.alternates),
        "forms": forms.collect::<Vec<_>>(),
        "frames": facts.frames,
        "scripts": facts.scripts,
        "inline_scripts": facts.inline_scripts,
        "text": facts.text,
        "counts": object(&facts.counts),
        "signs": facts.signs,
        "vendors": facts.vendors,
        "extra": object(&facts.extra),
    });
    // The links are added afterwards, because `json!` copies its input and they are most of a page's data.
    line["links"] = links.collect();
    line
}

/// An object with all values of each name joined by commas, as HTTP joins repeated headers.
fn joined(pairs: &[(String, String)]) -> Map<String, Value> {
    let values =
        |name: &String| pairs.iter().filter(|pair| pair.0 == *name).map(|pair| pair.1.as_str()).collect::<Vec<_>>();
    pairs.iter().map(|(name, _)| (name.clone(), values(name).join(", ").into())).collect()
}
