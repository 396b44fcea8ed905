//! robots.txt by RFC 9309.
//!
//! Given a whole file, texting_robots loses real opt-outs: an empty `Disallow:` outranks
//! `Disallow: /`, `%d8` does not match `%D8`, and one long rule with `$` voids the file. So we pick
//! the group and spell rules and address alike, and leave only the matching to the crate.

mod groups;
mod spelling;

use std::time::Duration;

pub use groups::{File, MAX_CRAWL_DELAY_SECONDS};
use texting_robots::Robot;
use url::{Position, Url};

pub const MAX_BYTES: usize = model::record::RobotsFile::MAX_BYTES;

/// What one bot may do.
pub struct Rules {
    /// None if texting_robots refused the rules, in which case nothing is allowed.
    matcher: Option<Robot>,
    pub crawl_delay: Duration,
}

impl File {
    /// The rules for the first of `tokens` that the file names, else those for `*`.
    pub fn rules(&self, tokens: &[&str]) -> Rules {
        let (rules, crawl_delay) = self.group(tokens);
        let mut clean = String::from("User-agent: *\n");
        for rule in rules {
            clean += if rule.allows { "Allow: " } else { "Disallow: " };
            clean += &spelling::of_rule(&rule.pattern);
            clean.push('\n');
        }
        Rules { matcher: Robot::new("*", clean.as_bytes()).ok(), crawl_delay }
    }
}

impl Rules {
    pub fn allow(&self, url: &Url) -> bool {
        let target = &url[Position::BeforePath..Position::AfterQuery];
        target == "/robots.txt"
            || self.matcher.as_ref().is_some_and(|rules| rules.allowed(&spelling::of_target(target)))
    }
}

/// The text of robots.txt that the audit keeps. Of an HTML page that is served in its place, only the marker `<html>`
/// and any lines that are rules are kept.
pub fn recorded_text(body: &[u8]) -> String {
    let text = files::decode(body).replace('\u{feff}', "");
    if !text.trim_start().starts_with('<') {
        return text;
    }
    let is_rule = |line: &&str| {
        let key = line.split(':').next().unwrap_or_default().trim().to_lowercase();
        ["user-agent", "allow", "disallow", "sitemap"].contains(&key.as_str()) && line.len() <= 300
    };
    ["<html>"].into_iter().chain(text.lines().filter(is_rule)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn allows(file: impl AsRef<[u8]>, path: &str) -> bool {
        File::parse(file.as_ref()).rules(&["OurBot"]).allow(&Url::parse(&format!("https://a.test{path}")).unwrap())
    }

    #[test]
    fn an_opt_out_holds_however_it_is_written() {
        let utf16: Vec<u8> =
            "\u{feff}User-agent: OurBot\nDisallow: /".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(!allows(utf16, "/a"));
        for file in [
            "User-agent: ourbot\nDisallow:\nDisallow: /",
            "User-agent: *\nAllow: /\nUser-agent: OurBot/2.0 (+https://a.test)\nDisallow: /",
            "User-agent: Other, OurBot\rDisallow: *",
            "\u{200f}User-agent : * everyone\n\u{200f}Disallow: /\u{200e} # all",
            "User-agent: OurBot\nCrawl-delay: 5\n\nUser-agent: Other\ndisalow /",
            &format!("User-agent: *\nDisallow: /{}$\nDisallow: /", "я*".repeat(500)),
        ] {
            assert!(!allows(file, "/a"), "{file}");
        }
    }

    #[test]
    fn the_longest_rule_wins_and_allow_wins_a_tie() {
        let file = "User-agent: *\nDisallow: /a\nAllow: /a/b$\nDisallow: /c\nAllow: /c\nDisallow: /*route=x/y\nDisallow: /*%2F";
        for (path, allowed) in
            [("/a/b", true), ("/a/b#c", true), ("/a/bc", false), ("/c", true), ("/d/e", true), ("/?route=x%2Fy", false)]
        {
            assert_eq!(allows(file, path), allowed, "{path}");
        }
    }

    #[test]
    fn a_cut_file_loses_its_torn_line() {
        let start = "User-agent: *\nDisallow: /\n";
        let file = format!("{start}{}\nAllow: /public", "#".repeat(MAX_BYTES - start.len() - "\nAllow: /p".len()));
        assert!(!allows(file, "/private"));
    }

    #[test]
    fn crawl_delay_is_read_leniently_and_capped() {
        for (value, seconds) in [("1,5", 1.5), ("10s", 10.0), ("۱۲", 12.0), ("1e30", 60.0), ("inf", 60.0), ("-5", 0.0)]
        {
            let file = File::parse(format!("User-agent: *\nCrawl-delay: {value}").as_bytes());
            assert_eq!(file.rules(&["OurBot"]).crawl_delay.as_secs_f64(), seconds, "{value}");
        }
        let file = File::parse(b"User-agent: Other\nCrawl-delay: 50\nUser-agent: *\nCrawl-delay: 2\nCrawl-delay: 4");
        assert_eq!(file.rules(&["OurBot"]).crawl_delay.as_secs(), 4);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_rule_closes_its_path_in_every_spelling(name in "[a-zа-яا-ی~\\[\\]{}'|]{1,12}", spellings: [u8; 2]) {
            let spelled = |way: u8| match way % 3 {
                0 => name.clone(),
                1 => name.bytes().map(|byte| format!("%{byte:02x}")).collect(),
                _ => name.bytes().map(|byte| format!("%{byte:02X}")).collect(),
            };
            let file = format!("User-agent: *\nDisallow: /{}$", spelled(spellings[0]));
            let path = format!("/{}", spelled(spellings[1]));
            prop_assert!(!allows(&file, &path));
            prop_assert!(allows(&file, &(path + "x")));
        }

        #[test]
        fn no_bytes_before_an_opt_out_undo_it(noise: Vec<u8>) {
            let file = [b"#", noise.as_slice(), b"\nUser-agent: OurBot\nDisallow: /"].concat();
            prop_assert!(!allows(file, "/a"));
        }
    }
}
