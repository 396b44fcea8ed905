//! The stored form of a report.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::clock::Millis;
use crate::model::mirror::{Convert, convert_fields};
use crate::model::record::Certificate;
use crate::model::report::{Evidence, Finding, Judgement, PageLine};
use crate::model::{Ending, Outcome, Pairs, Report};

/// Declares the JSON of a model type that has the same fields, and the conversions both ways.
macro_rules! stored {
    ($(struct $name:ident for $model:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $name { $($field: $type),* }

        convert_fields!($name => $model { $($field)* });
        convert_fields!($model => $name { $($field)* });
    )*};
}

stored! {
    struct ReportJson for Report {
        checked_at: Millis,
        ending: EndingJson,
        cached: bool,
        certificate: Option<Certificate>,
        judgement: JudgementJson,
        module: String,
    }

    struct JudgementJson for Judgement {
        score: Option<u8>,
        scores: Vec<(String, u8)>,
        findings: Vec<FindingJson>,
        checks: Pairs,
        preview: Pairs,
        pages: Vec<PageLineJson>,
        extra: Pairs,
    }

    struct FindingJson for Finding {
        id: String,
        severity: String,
        count: u32,
        pages: Vec<String>,
        evidence: Vec<EvidenceJson>,
        extra: Pairs,
    }

    struct EvidenceJson for Evidence { page: Option<String>, value: Option<String>, limit: Option<String>, extra: Pairs }

    struct PageLineJson for PageLine { url: String, status: Option<u16>, title: Option<String>, extra: Pairs }
}

#[derive(Serialize, Deserialize)]
struct EndingJson {
    outcome: Outcome,
    reason: Option<String>,
}

impl Convert<EndingJson> for Ending {
    fn convert(self) -> EndingJson {
        EndingJson { outcome: self.outcome, reason: self.reason }
    }
}

impl Convert<Ending> for EndingJson {
    fn convert(self) -> Ending {
        Ending::new(self.outcome, self.reason)
    }
}

impl Stored for Report {
    type Json = ReportJson;

    fn to_stored(&self) -> ReportJson {
        self.clone().convert()
    }

    fn from_stored(json: ReportJson) -> Self {
        json.convert()
    }
}
