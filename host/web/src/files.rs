//! What can be opened or downloaded: a report in its formats, a comparison, and the sheet of a list.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::summary::Month;
use super::visitor::Visitor;
use super::{App, Problem};
use export::leads;
use model::Language;
use model::agency::Client;
use model::site::{file_stem, readable};
use sandbox::{Layout, ReportFormat, Style};
use store::Order;
use store::firms::View;

/// The report's Content-Security-Policy. A module renders the report, so it gets no origin, script or request.
const REPORT_POLICY: &str = "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; \
    style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

#[derive(serde::Deserialize)]
pub struct MonthQuery {
    month: Option<String>,
}

impl App {
    /// Serves an order's report. The name `report` is shown in the browser, and a name with an extension is a download.
    pub(super) async fn report_file(&self, order: &Order, file: &str, visitor: &Visitor) -> Result<Response, Problem> {
        if file == "record.json" {
            let (audit, client) = self.audit(order, &[]).await?.ok_or(Problem::NotFound)?;
            let record =
                export::json::audit::record(&audit, &self.hidden_for(client.as_ref())).ok_or(Problem::NotFound)?;
            return Ok(answer(&order.site, file, record.to_string().into()));
        }
        let (format, layout) = match file {
            "report" | "report.html" | "report.pdf" => (ReportFormat::Html, Layout::Usual),
            "owner.html" | "owner.pdf" => (ReportFormat::Html, Layout::OwnersPage),
            "report.txt" => (ReportFormat::Text, Layout::Usual),
            _ => return Err(Problem::NotFound),
        };
        let content = self.rendered(order, format, layout, visitor).await?;
        Ok(answer(&order.site, file, self.printed_if_asked(file, content).await?))
    }

    /// An order's report with today's note. Its text for a messenger carries its link, if it has one.
    pub(super) async fn rendered(
        &self,
        order: &Order,
        format: ReportFormat,
        layout: Layout,
        visitor: &Visitor,
    ) -> Result<String, Problem> {
        let (audit, client) = self.audit(order, &[]).await?.ok_or(Problem::NotFound)?;
        let style = Style {
            layout,
            note: client.and_then(|client| client.note),
            link: order.link.as_ref().map(|link| visitor.address_of(link)),
            ..Style::new(format, visitor.language, &self.branding_of(&order.account).await?)
        };
        Ok(self.sandbox.run(move |sandbox| sandbox.render(&audit, &style)).await?)
    }

    /// Serves the report that a link leads to. It has the note that it had when the link was made, and shows no finding
    /// that was hidden then or is hidden now.
    pub(super) async fn linked_report(&self, order: &Order, language: Language) -> Result<Response, Problem> {
        let links = self.store.reports.links(&order.account, &order.address.parse()?).await?;
        let link = links.into_iter().find(|link| link.order == order.id).ok_or(Problem::NotFound)?;
        let (audit, _) = self.audit(order, &link.hidden).await?.ok_or(Problem::NotFound)?;
        let style = Style {
            note: link.note,
            ..Style::new(ReportFormat::Html, language, &self.branding_of(&order.account).await?)
        };
        Ok(answer(&order.site, "report", self.sandbox.run(move |sandbox| sandbox.render(&audit, &style)).await?.into()))
    }

    /// Serves a site's comparison or its month's summary.
    pub(super) async fn site_file(
        &self,
        client: &Client,
        file: &str,
        query: &MonthQuery,
        language: Language,
    ) -> Result<Response, Problem> {
        if !matches!(file, "summary" | "summary.html" | "summary.pdf") {
            return self.comparison_file(client, file, language).await;
        }
        let month = query.month.as_deref().map(|text| Month::parse(text).ok_or(Problem::BadRequest)).transpose()?;
        let (month, content) = self.summary(client, month, language).await?;
        Ok(answer(&client.site.shop_name(), &format!("{month}-{file}"), self.printed_if_asked(file, content).await?))
    }

    /// Serves a comparison of the latest checks. It orders no check, and leaves out a rival that has none yet.
    async fn comparison_file(&self, client: &Client, file: &str, language: Language) -> Result<Response, Problem> {
        let mut reports = Vec::new();
        for site in [client.site.clone()].into_iter().chain(self.store.clients.rivals(client).await?) {
            // Checks that are hidden for the client's site still lower its rivals' scores.
            let hidden = self.hidden_for(Some(client).filter(|_| site == client.site));
            if let Some(order) = self.orders_of(&client.account, &site).await?.1.first() {
                reports.extend(self.report_without(order, &hidden).await?.map(|report| (site, report)));
            }
        }
        let is_ready = reports.len() > 1 && reports[0].0 == client.site;
        if !is_ready || !matches!(file, "comparison" | "comparison.html" | "comparison.pdf") {
            return Err(Problem::NotFound);
        }
        let style = Style::new(ReportFormat::Html, language, &self.branding_of(&client.account).await?);
        let content = self.sandbox.run(move |sandbox| sandbox.render_comparison(&reports, &style)).await?;
        Ok(answer(&client.site.shop_name(), file, self.printed_if_asked(file, content).await?))
    }

    /// Serves all firms of a view as `sites.xlsx` or `sites.csv`.
    pub(super) async fn sheet_file(
        &self,
        account: &str,
        view: &View,
        file: &str,
        visitor: &Visitor,
    ) -> Result<Response, Problem> {
        let (count, language) = (self.count_firms(account, view).await?, visitor.language);
        let firms = self.store.firms.by_ids(account, &self.store.firms.ids(account, view, 0..count).await?).await?;
        let (leads, is_csv) = (self.leads(&firms, &visitor.origin, language).await?, file.ends_with(".csv"));
        let write = move || match is_csv {
            true => leads::csv(&leads, |site| readable(&site.shop_name())),
            false => leads::workbook(&leads, language),
        };
        Ok(answer("mehman", file, tokio::task::spawn_blocking(write).await??))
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
