//! The one rule, for all guests, by which an attribute hides an element from a visitor.

/// Whether the attribute hides its element. `is_page` is true for `html` and `body`, which are never taken for hidden,
/// because a page that hides its whole body shows it by script once it has loaded.
pub fn hides(is_page: bool, attribute: &str, value: &str) -> bool {
    !is_page
        && (attribute.eq_ignore_ascii_case("hidden")
            || attribute.eq_ignore_ascii_case("style") && is_not_displayed(value))
}

/// Of several `display` declarations the last one counts, unless an earlier one is `!important`.
fn is_not_displayed(style: &str) -> bool {
    let declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
    let displays = declarations.filter(|(property, _)| property.trim().eq_ignore_ascii_case("display"));
    let winner = displays.map(|(_, value)| value).max_by_key(|value| value.contains('!'));
    winner.and_then(|value| value.split('!').next()).is_some_and(|value| value.trim().eq_ignore_ascii_case("none"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_style_hides_however_it_is_spelt() {
        let hides = |style: &str| super::hides(false, "STYLE", style);
        for style in [
            "display:none", "DISPLAY:None;", "color: red;\n display : none ! important",
            "display: block; display: none", "display: none !important; display: block",
        ] {
            assert!(hides(style), "{style}");
        }
        for style in ["display: none; display: flex", "--display: none", "border: none; display: block", ""] {
            assert!(!hides(style), "{style}");
        }
    }
}
