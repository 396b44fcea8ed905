//! E-mail addresses: plain, spelled out against harvesters, or in Cloudflare's hex.

use std::ops::Range;

use super::glyphs::{Glyphs, ends_with, is_one_of, match_start};

const AT_WORDS: [&str; 5] = ["@", "at", "собака", "собачка", "эт"];
const DOT_WORDS: [&str; 3] = [".", "dot", "точка"];
/// `logo@2x.png` is a file.
const FILE_ENDINGS: [&str; 14] =
    ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "js", "mjs", "css", "json", "woff", "html"];
const MAX_LOCAL_PART: usize = 64;
const MAX_DOMAIN: usize = 255;

pub fn find(glyphs: &Glyphs) -> Vec<Range<usize>> {
    let is_sign = |glyph: char| matches!(glyph, '@' | '(' | '[' | '{' | '#' | '=');
    let (chars, mut found, mut floor) = (&glyphs.chars[..], Vec::new(), 0);
    let mut sign = glyphs.find(0, is_sign);
    while sign < chars.len() {
        let address = match chars[sign] {
            '#' | '=' => cloudflare_hex_after(chars, sign),
            _ => address_at(chars, sign - usize::from(chars[floor..sign].ends_with(&[' '])), floor),
        };
        if let Some(range) = address {
            floor = range.end;
            found.push(range);
        }
        sign = glyphs.find(floor.max(sign + 1), is_sign);
    }
    found
}

/// The address whose at sign starts at `sign`, beginning no earlier than `floor`.
fn address_at(chars: &[char], sign: usize, floor: usize) -> Option<Range<usize>> {
    let rest = &chars[sign..];
    // " @name" is a handle, so a space before the sign needs one after it.
    let sign_length =
        ["@ ", "@", " @ "].iter().find_map(|at| match_start(rest, at)).or_else(|| spelled(rest, &AT_WORDS))?;
    let is_local = |c: &&char| c.is_alphanumeric() || matches!(c, '.' | '_' | '-' | '+');
    let local = chars[floor..sign].iter().rev().take(MAX_LOCAL_PART).take_while(is_local).count();
    let start = (sign - local..sign).find(|&index| chars[index].is_alphanumeric())?;
    let domain = sign + sign_length;
    Some(start..domain + domain_length(&chars[domain..chars.len().min(domain + MAX_DOMAIN)])?)
}

/// The length of a bracketed word such as ` [at] `.
fn spelled(chars: &[char], words: &[&str]) -> Option<usize> {
    let after_space = |index: usize| index + usize::from(chars.get(index) == Some(&' '));
    let open = after_space(0);
    chars.get(open).filter(|c| matches!(c, '(' | '[' | '{'))?;
    let word = after_space(open + 1);
    let close = after_space(word + words.iter().find_map(|spelling| match_start(&chars[word..], spelling))?);
    chars.get(close).filter(|c| matches!(c, ')' | ']' | '}'))?;
    Some(after_space(close + 1))
}

fn domain_length(chars: &[char]) -> Option<usize> {
    let (mut start, mut end) = (0, None);
    loop {
        let label = &chars[start..];
        let label = &label[..label.iter().take_while(|&&c| c.is_alphanumeric() || c == '-').count()];
        if label.is_empty() {
            return end;
        }
        if start > 0 {
            let letters = &label[..label.iter().take_while(|c| c.is_alphabetic()).count()];
            if is_one_of(letters, &FILE_ENDINGS) && chars[0].is_ascii_digit() {
                return None;
            } else if letters.len() >= 2 && !is_one_of(letters, &FILE_ENDINGS) {
                end = Some(start + if match_start(label, "xn--").is_some() { label.len() } else { letters.len() });
            }
        }
        start += label.len();
        match match_start(&chars[start..], ".").or_else(|| spelled(&chars[start..], &DOT_WORDS)) {
            Some(dot) => start += dot,
            None => return end,
        }
    }
}

/// The hex after Cloudflare's marks is the address, under a one-byte XOR. `sign` is where such a mark may end.
fn cloudflare_hex_after(chars: &[char], sign: usize) -> Option<Range<usize>> {
    let (before, rest) = chars.split_at(sign);
    let start = match (before.last()?, rest) {
        ('n', ['#', ..]) if ends_with(before, "email-protection") => sign + 1,
        ('l', ['=', '"' | '\'', ..]) if ends_with(before, "cfemail") => sign + 2,
        _ => return None,
    };
    let length = chars[start..].iter().take_while(|c| c.is_ascii_hexdigit()).count();
    (length > 0).then_some(start..start + length)
}
