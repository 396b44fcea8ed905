//! The `Link` header (RFC 8288), which says what a `link` element would.

pub struct HeaderLink<'a> {
    pub href: &'a str,
    parameters: &'a str,
}

impl<'a> HeaderLink<'a> {
    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        let mut pairs = self.parameters.split(';').filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim_matches([' ', '"', '\'', ',']))
    }

    pub fn has_relation(&self, relation: &str) -> bool {
        self.parameter("rel").is_some_and(|all| all.split(' ').any(|one| one.eq_ignore_ascii_case(relation)))
    }
}

/// An address may hold commas, so links are told apart by their angle brackets.
pub fn links(headers: &[(String, String)]) -> impl Iterator<Item = HeaderLink<'_>> {
    let values = headers.iter().filter(|(name, _)| name == "link");
    let links = values.flat_map(|(_, value)| value.split('<').skip(1)).filter_map(|link| link.split_once('>'));
    links.map(|(href, parameters)| HeaderLink { href: href.trim(), parameters })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_link_keeps_its_own_parameters() {
        let headers = [("link".into(), r#"</a,b>; REL=Canonical, </kk/>; rel="alternate me"; hreflang="kk""#.into())];
        let links: Vec<_> = super::links(&headers)
            .map(|it| (it.href, it.has_relation("canonical"), it.parameter("hreflang")))
            .collect();
        assert_eq!(links, [("/a,b", true, None), ("/kk/", false, Some("kk"))]);
    }
}
