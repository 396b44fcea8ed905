//! Takes the quantities out of a title's tokens, each in its dimension's one unit.

use crate::wit::title_reader::Quantity;
use crate::words::titles::{number, unit};

/// The quantities at the start of `tokens`, and how many tokens they take. `before` is the token before them.
pub fn read(before: &str, tokens: &[String]) -> Option<(Vec<Quantity>, usize)> {
    let token = |index: usize| tokens.get(index).map_or("", String::as_str);
    // The unit may be written onto the number, as in `256gb`, `3-pack` and `16-35mm`.
    let (digits, attached) = token(0)
        .split_at(token(0).find(|c: char| !c.is_ascii_digit() && !".,/-x".contains(c)).unwrap_or(token(0).len()));
    let amounts = if digits.is_empty() { vec![number(attached)?] } else { amounts(digits.trim_end_matches('-'))? };
    let ((dimension, factor), length) = if digits.is_empty() || attached.is_empty() {
        let of_two_words =
            unit(&format!("{}{}", token(1), token(2))).filter(|_| !token(2).is_empty()).map(|unit| (unit, 3));
        let is_pack_of = matches!(before, "بسته" | "پک").then_some((("pieces", 1.0), 1));
        // A lone letter after a number is mostly a part of a model's code.
        let of_one_word = unit(token(1))
            .filter(|_| token(1).len() > 1 || token(1) == "\"" || token(1) == "w" && is_wattage(&amounts));
        of_two_words.or(of_one_word.filter(|_| token(1) != "to").map(|unit| (unit, 2))).or(is_pack_of)?
    } else {
        // "5G" is a network, and "315W" a white model.
        let is_code = attached == "g" && amounts[0] < 10.0 || attached == "w" && !is_wattage(&amounts);
        (unit(attached).filter(|_| !is_code)?, 1)
    };
    // A phone has two sizes in gigabytes, and a title may give either.
    let is_memory = dimension == "gigabytes"
        && (matches!(before, "رم" | "ram")
            || token(length) == "ram" && !token(length + 1).starts_with(char::is_numeric));
    let dimension = if is_memory { "gigabytes-of-memory" } else { dimension };
    let half = if token(length) == "و" && token(length + 1) == "نیم" { 0.5 } else { 0.0 };
    let quantities =
        amounts.iter().map(|amount| Quantity { dimension: dimension.into(), amount: (amount + half) * factor });
    Some((quantities.collect(), length + if half > 0.0 { 2 } else { 0 }))
}

fn is_wattage(amounts: &[f64]) -> bool {
    amounts[0] < 100.0 || amounts[0] % 50.0 == 0.0
}

/// One number, or those of a range or of sizes such as `13x18`.
fn amounts(digits: &str) -> Option<Vec<f64>> {
    let is_fraction = |(whole, part): (&str, &str)| whole.len() <= 2 && part.len() == 1 && part == "5";
    let amount = |number: &str| match number.split_once(',') {
        Some((_, rest)) if rest.len() == 3 => number.replace(',', "").parse().ok(),
        _ => number.replace(',', ".").parse().ok(),
    };
    // Persian writes one and a half as 1/5.
    let digits = if digits.split_once('/').is_some_and(is_fraction) { digits.replace('/', ".") } else { digits.into() };
    digits.split(['-', 'x', '/']).map(amount).collect()
}
