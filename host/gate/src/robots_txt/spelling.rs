//! One spelling for rules and addresses, so that equal paths are equal bytes.

use percent_encoding::{percent_decode, percent_encode_byte};

/// Replaces a rule's final `$`, and is appended to every address. With no `$` in a rule, texting_robots builds no
/// regex.
const END: char = '|';

pub fn of_rule(pattern: &[u8]) -> String {
    let anchored = pattern.strip_suffix(b"$");
    let mut rule = spell(anchored.unwrap_or(pattern), true);
    rule.extend(anchored.map(|_| END));
    rule
}

pub fn of_target(path_and_query: &str) -> String {
    format!("{}{END}", spell(path_and_query.as_bytes(), false))
}

fn spell(mut rest: &[u8], has_wildcards: bool) -> String {
    let (mut spelled, mut in_query) = (String::with_capacity(rest.len()), false);
    while let [first, ..] = *rest {
        let is_escape = matches!(rest, [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit());
        let byte = if is_escape { percent_decode(rest).next().unwrap_or(first) } else { first };
        let is_plain = match byte {
            b'*' => has_wildcards && !is_escape,
            // These delimiters stay escaped if they came escaped, because they are then data and not URL structure.
            b'?' | b'&' | b'=' => !is_escape,
            b'/' => !is_escape || in_query,
            b'%' | b'$' | b'#' | b'|' | b'"' | b'<' | b'>' | b'`' => false,
            _ => byte.is_ascii_graphic(),
        };
        in_query |= !is_escape && matches!(byte, b'?' | b'=');
        if is_plain {
            spelled.push(byte.into());
        } else {
            spelled.push_str(percent_encode_byte(byte));
        }
        rest = &rest[if is_escape { 3 } else { 1 }..];
    }
    spelled
}
