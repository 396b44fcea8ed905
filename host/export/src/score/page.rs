//! The scores as one self-contained HTML page, with the precision-recall curves and the worst mistakes.

use anyhow::Result;
use askama::Template;

use super::figures::{Judged, Slice, average_precision, curve};
use super::test_set::Case;
use super::{ScoredPart, Scores};
use crate::benchmark::Task;

const MISTAKES_OF_A_KIND: usize = 10;
const MOST_POINTS: usize = 400;
/// The side of the plot in the units of its SVG.
const PLOT_SIZE: f64 = 300.0;

#[derive(Template)]
#[template(path = "score.html")]
struct Page<'a> {
    task: Task,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    heading: String,
    models: Vec<Model<'a>>,
    slices: Vec<Slice>,
    /// Each kind of mistake with its title.
    mistakes: [(String, Vec<(&'a Case, &'a Judged)>); 2],
}

struct Model<'a> {
    name: &'a str,
    figures: [String; 3],
    /// The curve as the `points` of an SVG polyline.
    points: String,
    average_precision: String,
}

impl Scores {
    pub fn page(&self) -> Result<String> {
        let sections = self.parts.iter().map(|part| self.section(part)).collect();
        Ok(Page { task: self.manifest.task, sections }.render()?)
    }

    fn section<'a>(&'a self, part: &'a ScoredPart) -> Section<'a> {
        let slices = part.slices();
        let model = |(index, name): (usize, &'a String)| {
            let curve = curve(&part.predictions[index]);
            let start = curve.first().map(|&(_, precision)| (0.0, precision));
            let thinned = curve.iter().step_by(curve.len().div_ceil(MOST_POINTS).max(1)).chain(curve.last()).copied();
            let point = |(recall, precision): (f64, f64)| {
                format!("{:.1},{:.1} ", PLOT_SIZE * recall, PLOT_SIZE * (1.0 - precision))
            };
            let average_precision = average_precision(&curve).map_or("-".into(), |area| format!("{area:.3}"));
            Model {
                name,
                figures: slices[0].figures(index),
                points: start.into_iter().chain(thinned).map(point).collect(),
                average_precision,
            }
        };
        let titles = match self.manifest.task {
            Task::Matching => ["Non-matches that you joined", "Matches that you missed"],
            _ => ["Wrong labels", "Titles that you gave no label"],
        };
        let mistakes = [(titles[0], true), (titles[1], false)].map(|(title, is_claimed)| {
            let judged =
                part.cases.iter().zip(&part.predictions[0]).filter_map(|(case, judged)| Some((case, judged.as_ref()?)));
            let mut mistakes: Vec<_> =
                judged.filter(|(_, it)| it.is_mistake() && it.is_claimed == is_claimed).collect();
            // The worst mistake is the one that the model was surest of.
            let doubt = |judged: &Judged| judged.confidence.unwrap_or_default() * if is_claimed { -1.0 } else { 1.0 };
            mistakes.sort_by(|one, other| doubt(one.1).total_cmp(&doubt(other.1)));
            let title = format!("{title}: the worst {} of {}", mistakes.len().min(MISTAKES_OF_A_KIND), mistakes.len());
            mistakes.truncate(MISTAKES_OF_A_KIND);
            (title, mistakes)
        });
        let models = self.models.iter().enumerate().map(model).collect();
        Section { heading: self.heading(part), models, slices, mistakes }
    }
}
