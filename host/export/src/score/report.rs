//! The scores as text and as JSON.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::figures::{Slice, average_precision, curve};
use super::{ScoredPart, Scores};
use crate::benchmark::Task;
use matching::measures::{Interval, Measures};
use model::text::counted;

/// The width of a figure with its interval, and of the gap after it.
const FIGURE_WIDTH: usize = 24;

impl Scores {
    /// Each part's line of JSON, and its text.
    pub fn lines(&self) -> impl Iterator<Item = (Value, String)> {
        self.parts.iter().map(|part| {
            let slices = part.slices();
            (self.json(part, &slices), self.text(part, &slices))
        })
    }

    pub(super) fn heading(&self, part: &ScoredPart) -> String {
        let task = self.manifest.task;
        let groups = part.cases.iter().map(|case| &case.group).collect::<HashSet<_>>().len();
        let detail = match task {
            Task::Matching => format!(", {}", counted(matches(part), "match")),
            Task::Brand | Task::Category => format!(" of {}", counted(groups, "shop")),
        };
        let version = self.manifest.name().map(|name| format!(" of {name}")).unwrap_or_default();
        format!("{}{version}: {}{detail}", part.part, counted(part.cases.len(), task.row_noun()))
    }

    fn json(&self, part: &ScoredPart, slices: &[Slice]) -> Value {
        let of_model = |model: usize| {
            let of_slice = |slice: &Slice| {
                let mut line = measures_json(slice.models[model]);
                (line["by"], line["name"], line["rows"]) = (json!(slice.by), json!(slice.name), json!(slice.rows));
                line
            };
            let mut line = measures_json(slices[0].models[model]);
            line["rows"] = json!(part.predictions[model].iter().flatten().count());
            line["average_precision"] = json!(average_precision(&curve(&part.predictions[model])));
            line["slices"] = slices[1..].iter().map(of_slice).collect();
            line
        };
        let mut line = of_model(0);
        (line["part"], line["task"]) = (json!(part.part), json!(self.manifest.task));
        (line["version"], line["digest"]) = (json!(self.manifest.version), json!(self.manifest.digest));
        line["baselines"] =
            self.models.iter().enumerate().skip(1).map(|(model, name)| (name, of_model(model))).collect();
        line
    }

    fn text(&self, part: &ScoredPart, slices: &[Slice]) -> String {
        let name_width = self.models.iter().map(|name| name.chars().count() + 2).max().unwrap_or_default();
        let row = |first: &str, figures: &[String], last: &str| {
            let figures: String = figures.iter().map(|figure| format!("{figure:FIGURE_WIDTH$}")).collect();
            format!("  {first:name_width$}{figures}{last}").trim_end().to_owned()
        };
        let mut lines =
            vec![self.heading(part), row("", &["precision", "recall", "F1"].map(String::from), "average precision")];
        for (model, (name, predictions)) in self.models.iter().zip(&part.predictions).enumerate() {
            let area = average_precision(&curve(predictions)).map_or("-".into(), |area| format!("{area:.3}"));
            lines.push(row(name, &slices[0].figures(model), &area));
        }
        // A slice's name ends its line, because a terminal would move the figures around a Persian one.
        lines.push(row("rows", &self.models.iter().map(|name| format!("F1 of {name}")).collect::<Vec<_>>(), ""));
        for slice in &slices[1..] {
            lines.push(row(&slice.rows.to_string(), &slice.f1s(), &slice.title()));
        }
        lines.join("\n")
    }
}

impl Slice {
    /// One model's precision, recall and F1.
    pub fn figures(&self, model: usize) -> [String; 3] {
        let Measures { precision, recall, f1 } = self.models[model];
        [precision, recall, f1].map(figure)
    }

    /// Each model's F1.
    pub fn f1s(&self) -> Vec<String> {
        self.models.iter().map(|measures| figure(measures.f1)).collect()
    }

    pub fn title(&self) -> String {
        if self.by == "label_source" { format!("labelled by {}", self.name) } else { self.name.clone() }
    }
}

fn matches(part: &ScoredPart) -> usize {
    part.predictions[0].iter().flatten().filter(|judged| judged.is_wanted).count()
}

fn figure(interval: Option<Interval>) -> String {
    interval.map_or("-".into(), |interval| interval.to_string())
}

fn measures_json(Measures { precision, recall, f1 }: Measures) -> Value {
    let mut line = json!({});
    for (name, interval) in [("precision", precision), ("recall", recall), ("f1", f1)] {
        line[name] = json!(interval.map(|it| it.share));
        line[format!("{name}_interval")] = json!(interval.map(|it| [it.low, it.high]));
    }
    line
}
