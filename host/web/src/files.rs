//! What can be opened or downloaded: a report in its formats, a comparison, and the sheet of a list.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::listing::View;
use super::{App, Problem};
use model::Language;
use model::agency::Client;
use model::site::{file_stem, readable};
use sandbox::{Layout, RankedReport, ReportFormat, Style};
use store::Order;

/// The report's Content-Security-Policy. A module renders the report, so it gets no origin, script or request.
const REPORT_POLICY: &str = "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; \
    style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

impl App {
    /// Serves an order's report. The name `report` is shown in the browser, and a name with an extension is a download.
    pub(super) async fn report_file(&self, order: &Order, file: &str, language: Language) -> Result<Response, Problem> {
        let (audit, client) = self.audit(order).await?.ok_or(Problem::NotFound)?;
        let (format, layout) = match file {
            "report" | "report.html" | "report.pdf" => (ReportFormat::Html, Layout::Usual),
            "owner.html" | "owner.pdf" => (ReportFormat::Html, Layout::OwnersPage),
            "report.txt" => (ReportFormat::Text, Layout::Usual),
            "record.json" => {
                return Ok(answer(
                    &order.site,
                    file,
                    serde_json::to_vec(audit.record.as_ref().ok_or(Problem::NotFound)?)?,
                ));
            }
            _ => return Err(Problem::NotFound),
        };
        let style = Style {
            layout,
            note: client.and_then(|client| client.note),
            ..Style::new(format, language, &self.branding_of(&order.account).await?)
        };
        let content = self.sandbox.run(move |sandbox| sandbox.render(&audit, &style)).await?;
        Ok(answer(&order.site, file, self.printed_if_asked(file, content).await?))
    }

    /// Serves a comparison of the latest checks. It orders no check, and leaves out a rival that has none yet.
    pub(super) async fn comparison_file(
        &self,
        client: &Client,
        file: &str,
        language: Language,
    ) -> Result<Response, Problem> {
        let (hidden, mut reports) = (self.hidden_for(Some(client)), Vec::new());
        for site in [client.site.clone()].into_iter().chain(self.store.clients.rivals(client).await?) {
            if let Some(order) = self.orders_of(&client.account, &site).await?.1.first() {
                let report = self.report_without(order, &hidden).await?;
                reports.extend(report.map(|report| RankedReport { site: site.shop_name(), report, file: None }));
            }
        }
        let is_ready = reports.len() > 1 && reports[0].site == client.site.shop_name();
        if !is_ready || !matches!(file, "comparison" | "comparison.html" | "comparison.pdf") {
            return Err(Problem::NotFound);
        }
        let style = Style {
            layout: Layout::Comparison,
            ..Style::new(ReportFormat::Html, language, &self.branding_of(&client.account).await?)
        };
        let content = self.sandbox.run(move |sandbox| sandbox.render_index(&reports, &style)).await?;
        Ok(answer(&client.site.shop_name(), file, self.printed_if_asked(file, content).await?))
    }

    /// Serves the list as CSV, with the columns of the command line's `index.csv`. Here `report` holds the report's
    /// URL.
    pub(super) async fn sheet_file(
        &self,
        account: &str,
        view: &View,
        origin: &str,
        language: Language,
    ) -> Result<Response, Problem> {
        let row = |row: super::listing::Row| {
            let mut cells = row.json();
            cells["site"] = row.name().into();
            cells["report"] = row.latest.as_ref().map(|(id, _)| format!("{origin}/audits/{id}")).into();
            (cells, row.client.columns)
        };
        let rows: Vec<_> = self.rows(account, view, language).await?.into_iter().map(row).collect();
        Ok(answer("mehman", "sites.csv", export::audits::sheet(&rows)?))
    }

    async fn printed_if_asked(&self, file: &str, content: String) -> Result<Vec<u8>, Problem> {
        if !file.ends_with(".pdf") {
            return Ok(content.into());
        }
        Ok(self.printer.as_ref().ok_or(Problem::NoPrinter)?.print(content).await?)
    }
}

/// Builds the response for a file. A download's name is sent twice: in ASCII for old clients, and in Unicode.
fn answer(site: &str, file: &str, content: Vec<u8>) -> Response {
    let [plain, own] = [site.into(), readable(site)].map(|site: String| format!("{}-{file}", file_stem(&site)));
    let attachment =
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(&own, NON_ALPHANUMERIC));
    let (download, html) =
        (file.contains('.').then_some([(CONTENT_DISPOSITION, attachment)]), [(CONTENT_SECURITY_POLICY, REPORT_POLICY)]);
    (download, html, super::file(file, content)).into_response()
}
