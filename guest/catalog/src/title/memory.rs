//! Tells what an amount of gigabytes measures: RAM, a disk or a graphics card's memory.

use super::quantities::{Reading, quantity};
use super::tokens::{Gap, Token, text_at};
use crate::wit::title_reader::{Quantity, QuantityRole, Word};
use crate::words::quantities::GIGABYTES;

/// The most RAM that a phone's or a laptop's title is taken to give without a label.
const MOST_RAM: f64 = 64.0;
/// A disk is at least so many times as large as the RAM beside it.
const DISK_TO_RAM: f64 = 4.0;

pub fn is_disk(word: &str) -> bool {
    matches!(word, "ssd" | "hdd" | "nvme" | "emmc" | "هارد")
}

fn is_ram(word: &str) -> bool {
    matches!(word, "رم" | "رام" | "ram")
}

/// Reads a number whose label or partner makes it gigabytes, as in «رم 8», «حافظه 128» and 256/8.
pub fn without_unit(before: &[Token], tokens: &[Token]) -> Option<Reading> {
    let amount = |index: usize| text_at(tokens, index).parse::<u32>().ok();
    let is_disk_size = |amount: u32| amount.is_power_of_two() && (32..=1024).contains(&amount);
    let is_ram_size = |amount: u32| matches!(amount, 1..=4 | 6 | 8 | 12 | 16 | 24 | 32 | 64);
    let gigabytes = |amount: u32| quantity(amount.into(), (GIGABYTES, 1.0));
    let first = amount(0)?;
    if let Some(second) = amount(1).filter(|_| tokens[1].gap == Gap::Joint('/')) {
        let (low, high) = (first.min(second), first.max(second));
        return (is_ram_size(low) && is_disk_size(high) && high >= 8 * low)
            .then(|| (vec![gigabytes(high), gigabytes(low)], 2));
    }
    let label = before.last()?.text.as_str();
    let is_memory =
        is_ram(label) && is_ram_size(first) || matches!(label, "حافظه" | "ظرفیت" | "داخلی") && is_disk_size(first);
    is_memory.then(|| (vec![gigabytes(first)], 1))
}

/// The role that the words around an amount of gigabytes give it. `own` are the amount's own tokens.
pub fn role(before: &[Token], own: &[Token], after: &[Token]) -> QuantityRole {
    let back = |steps: usize| text_at(before, before.len().wrapping_sub(steps));
    let is_chip = |word: &str| ["rtx", "gtx", "mx", "rx", "gt"].iter().any(|series| word.starts_with(series));
    let has_digit = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let next = text_at(after, 0);
    // A RAM label after this amount belongs to it only if no number follows the label.
    let is_next_free = !text_at(after, 1).starts_with(|letter: char| letter.is_ascii_digit());
    let ends_as_disk =
        own.last().is_some_and(|last| is_disk(last.text.trim_start_matches(|c: char| !c.is_alphabetic())));
    if own.len() > 1 && own[1].gap == Gap::Joint('/') {
        QuantityRole::Plain
    } else if ends_as_disk {
        QuantityRole::Disk
    } else if is_ram(back(1)) || is_ram(next) && is_next_free || next.starts_with("ddr") {
        QuantityRole::Ram
    } else if is_disk(back(1)) || is_disk(next) {
        QuantityRole::Disk
    } else if back(1) == "گرافیک"
        || next.starts_with("gddr")
        || is_chip(back(1)) && has_digit(back(1))
        || is_chip(back(2)) && has_digit(back(1))
    {
        QuantityRole::Graphics
    } else {
        QuantityRole::Plain
    }
}

/// Gives a role to the amounts of gigabytes that have no label, by the kind of thing and by their sizes.
pub fn settle_roles(words: &[Word], quantities: &mut [Quantity]) {
    let opens_with = |names: &[&str]| words.iter().take(2).any(|word| names.contains(&word.text.as_str()));
    let is_open = |quantity: &Quantity| quantity.unit == GIGABYTES && quantity.role == QuantityRole::Plain;
    let stored = |quantity: &&Quantity| quantity.unit == GIGABYTES && quantity.role != QuantityRole::Graphics;
    let amounts = || quantities.iter().filter(stored).map(|quantity| quantity.amount);
    let (least, most) = (amounts().fold(f64::MAX, f64::min), amounts().fold(0.0, f64::max));
    let has = |role: QuantityRole| quantities.iter().any(|quantity| quantity.role == role);
    let (has_ram, has_both) = (has(QuantityRole::Ram), most >= DISK_TO_RAM * least && least <= MOST_RAM);
    for quantity in quantities.iter_mut().filter(|quantity| is_open(quantity)) {
        quantity.role = match quantity.amount {
            _ if opens_with(&["رم", "ram"]) => QuantityRole::Ram,
            _ if opens_with(&["گرافیک"]) => QuantityRole::Graphics,
            amount if has_both && amount == most => QuantityRole::Disk,
            amount if has_both && amount == least && !has_ram => QuantityRole::Ram,
            _ if opens_with(&["هارد", "فلش", "ssd", "hdd"]) => QuantityRole::Disk,
            amount if amount > MOST_RAM && opens_with(&["گوشی", "تبلت", "لپ", "لپتاپ", "آیفون", "ایفون", "کنسول"]) => {
                QuantityRole::Disk
            }
            _ => QuantityRole::Plain,
        };
    }
}
