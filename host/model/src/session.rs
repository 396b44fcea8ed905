//! Removes session ids from addresses. A site gives a visitor without cookies a new id on each page, which would make
//! one page look like many.

use url::Url;

/// Query keys that always hold a session id.
const SESSION_KEYS: [&str; 10] =
    ["phpsessid", "jsessionid", "oscsid", "zenid", "sessionid", "session_id", "sessid", "cfid", "cftoken", "force_sid"];
/// Query keys that may also name a section or a search, so they count only if their value looks random.
const AMBIGUOUS_KEYS: [&str; 4] = ["sid", "s", "sess", "session"];
const LEAST_RANDOM_CHARS: usize = 16;

pub fn remove_from(url: &mut Url) {
    if let Some(query) = url.query().filter(|query| query.split('&').any(is_session)) {
        let kept = query.split('&').filter(|pair| !is_session(pair)).collect::<Vec<_>>().join("&");
        url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    }
    if url.path().contains([';', '(']) {
        // ASP.NET puts the session id in a first segment such as `(S(id))`, and Java puts it after a semicolon.
        let segments = url.path().split('/').filter(|segment| !(segment.starts_with("(S(") && segment.ends_with("))")));
        let cleaned = |segment: &str| segment.split(';').filter(|part| !is_session(part)).collect::<Vec<_>>().join(";");
        url.set_path(&segments.map(cleaned).collect::<Vec<_>>().join("/"));
    }
}

fn is_session(pair: &str) -> bool {
    let Some((key, value)) = pair.split_once('=') else { return false };
    let key = key.trim_start_matches("amp;").to_ascii_lowercase();
    let is_random = value.len() >= LEAST_RANDOM_CHARS
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && value.bytes().filter(u8::is_ascii_digit).count() >= 2
        && value.bytes().any(|byte| byte.is_ascii_alphabetic());
    SESSION_KEYS.contains(&key.as_str())
        || key.starts_with("aspsessionid")
        || is_random && (AMBIGUOUS_KEYS.contains(&key.as_str()) || key.starts_with("sid_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_session_id_is_removed() {
        for (given, expected) in [
            ("/p?PHPSESSID=abc", "/p"),
            ("/p?id=7&osCsid=abc&x=%E0", "/p?id=7&x=%E0"),
            ("/p?sid=0f1e2d3c4b5a69788796a5b4", "/p"),
            ("/p.jsp;jsessionid=AB12?id=7", "/p.jsp?id=7"),
            ("/(S(lit3py55t21z5v55vlm25s55))/p.aspx", "/p.aspx"),
            ("/p?sid=12&s=kettle", "/p?sid=12&s=kettle"),
            ("/kettle;steel/(new)", "/kettle;steel/(new)"),
        ] {
            let mut url = Url::parse(&format!("https://a.test{given}")).unwrap();
            remove_from(&mut url);
            assert_eq!(url.as_str(), format!("https://a.test{expected}"));
        }
    }
}
