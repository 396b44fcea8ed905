//! The format of a weights file: a question, a feature and its weight on each line.

pub type Row<'a> = (&'a str, &'a str, f32);

/// Blank lines and lines that start with `#` are skipped.
pub fn rows(text: &str) -> Result<Vec<Row<'_>>, String> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let fault = |number: usize| format!("line {number} is not a question, a feature and a weight");
    lines.map(|(line, number)| row(line).ok_or_else(|| fault(number))).collect()
}

fn row(line: &str) -> Option<Row<'_>> {
    let (question, rest) = line.split_once(char::is_whitespace)?;
    let (feature, weight) = rest.rsplit_once(char::is_whitespace)?;
    Some((question, feature.trim(), weight.parse().ok().filter(|weight: &f32| weight.is_finite())?))
}
