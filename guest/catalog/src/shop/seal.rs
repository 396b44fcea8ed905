//! The link of a shop's eNamad seal.

use crate::html::unescape;

const HOST: &str = "trustseal.enamad.ir";
const MAX_LENGTH: usize = 300;

/// Looks at the source, since the address may stand in an `href`, an `onclick` or a script's data.
pub fn find(source: &str) -> Option<String> {
    let mut logo = None;
    for (start, _) in source.match_indices(HOST) {
        let rest = &source[start + HOST.len()..];
        let written =
            unescape(&rest[..rest.floor_char_boundary(MAX_LENGTH)]).replace("\\u0026", "&").replace("\\/", "/");
        let Some(written) = written.strip_prefix('/') else { continue };
        let address = written.split(|c: char| !c.is_ascii_alphanumeric() && !"?&=./_-%".contains(c)).next()?;
        let Some((path, query)) = address.split_once('?').filter(|(_, query)| has_id(query)) else { continue };
        if !path.eq_ignore_ascii_case("logo.aspx") {
            return Some(format!("https://{HOST}/{address}"));
        }
        // Today's logo has its link's code; the old one had a token of its own.
        if query.contains("Code=") {
            logo.get_or_insert(format!("https://{HOST}/?{query}"));
        }
    }
    logo
}

fn has_id(query: &str) -> bool {
    query.split('&').filter_map(|pair| pair.strip_prefix("id=")).any(|id| id.parse::<u64>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn the_link_is_found_wherever_it_stands() {
        let old = "<img src='https://trustseal.enamad.ir/logo.aspx?id=7&amp;p=img' \
                   onclick='window.open(&quot;https://trustseal.enamad.ir/Verify.aspx?id=7&amp;p=link&quot;)'>";
        assert_eq!(find(old).unwrap(), "https://trustseal.enamad.ir/Verify.aspx?id=7&p=link");
        assert_eq!(
            find(r#"{"a": "https:\/\/trustseal.enamad.ir\/?id=7"}"#).unwrap(),
            "https://trustseal.enamad.ir/?id=7"
        );
        let logo = "<img src=//trustseal.enamad.ir/logo.aspx?id=7&Code=Ab>";
        assert_eq!(find(logo).unwrap(), "https://trustseal.enamad.ir/?id=7&Code=Ab");
        assert_eq!(find("<a href='https://trustseal.enamad.ir/'><img src=/enamad.png></a>"), None);
    }
}
