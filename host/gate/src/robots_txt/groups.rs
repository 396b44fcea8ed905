//! Splits robots.txt into groups. Works on bytes, since a rule in windows-1251 is still a rule.

use std::borrow::Cow;
use std::time::Duration;

use encoding_rs::Encoding;

use super::MAX_BYTES;

pub const MAX_CRAWL_DELAY_SECONDS: f64 = 60.0;
const DISALLOW_SPELLINGS: [&str; 6] = ["disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"];

pub struct Rule {
    pub allows: bool,
    pub pattern: Vec<u8>,
}

#[derive(Default)]
struct Group {
    agents: Vec<String>,
    /// Each Crawl-delay, with the number of the group's agents that were named before it.
    delays: Vec<(usize, Duration)>,
    rules: Vec<Rule>,
}

#[derive(Default)]
pub struct File {
    groups: Vec<Group>,
    /// A delay above the first group is meant for everyone.
    common_delay: Duration,
    pub sitemaps: Vec<String>,
}

impl File {
    /// Reads the file by RFC 9309, in which only `Allow` and `Disallow` end a list of agents.
    pub fn parse(body: &[u8]) -> Self {
        Self::read(body, false)
    }

    /// Reads the file as Yandex does, for which any directive, such as `Clean-param`, ends a list of agents.
    pub fn parse_like_yandex(body: &[u8]) -> Self {
        Self::read(body, true)
    }

    fn read(body: &[u8], any_directive_ends_agents: bool) -> Self {
        let text = whole_lines(body);
        let (mut file, mut lists_agents) = (Self::default(), false);
        for (key, value) in text.split(|byte| b"\r\n\0".contains(byte)).filter_map(field) {
            let words = String::from_utf8_lossy(value);
            // Each PHP file that writes a group may put a byte order mark before it.
            let key = if key.trim_start_matches('\u{feff}') == "useragent" { "useragent" } else { &key };
            lists_agents &= key == "useragent" || !any_directive_ends_agents;
            match (key, file.groups.last_mut()) {
                ("useragent", Some(group)) if lists_agents => group.agents.extend(agents(&words)),
                ("useragent", _) => {
                    file.groups.push(Group { agents: agents(&words).collect(), ..Group::default() });
                    lists_agents = true;
                }
                ("sitemap", _) => file.sitemaps.push(words.into()),
                ("crawldelay", Some(group)) => group.delays.push((group.agents.len(), delay(&words))),
                ("crawldelay", None) => file.common_delay = delay(&words),
                (key, Some(group)) if key == "allow" || DISALLOW_SPELLINGS.contains(&key) => {
                    lists_agents = false;
                    group
                        .rules
                        .extend((!value.is_empty()).then(|| Rule { allows: key == "allow", pattern: value.into() }));
                }
                _ => {}
            }
        }
        file
    }

    pub(super) fn group(&self, tokens: &[&str]) -> (impl Iterator<Item = &Rule>, Duration) {
        let naming = |token: &str| -> Vec<(usize, &Group)> {
            let place = |group: &Group| group.agents.iter().position(|agent| names(agent, token));
            self.groups.iter().filter_map(|group| Some((place(group)?, group))).collect()
        };
        let ours = tokens.iter().map(|token| naming(token)).find(|groups| !groups.is_empty());
        let ours = ours.unwrap_or_else(|| naming("*"));
        let delays = ours.iter().flat_map(|(place, group)| group.delays.iter().filter(move |(named, _)| place < named));
        let delay = delays.fold(self.common_delay, |longest, (_, delay)| longest.max(*delay));
        (ours.into_iter().flat_map(|(_, group)| &group.rules), delay)
    }
}

/// The body without its byte order mark, and without a last line that the size limit has cut.
fn whole_lines(body: &[u8]) -> Cow<'_, [u8]> {
    let kept = &body[..body.len().min(MAX_BYTES)];
    let mut text = match Encoding::for_bom(kept) {
        Some((encoding, _)) if encoding != encoding_rs::UTF_8 => Cow::Owned(files::decode(kept).into_bytes()),
        _ => Cow::Borrowed(&kept[kept.iter().zip(b"\xef\xbb\xbf").take_while(|(byte, mark)| byte == mark).count()..]),
    };
    if body.len() > MAX_BYTES {
        let end = text.iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        text.to_mut().truncate(end);
    }
    text
}

/// A line's key, in lower case and without hyphens, and its value. Whitespace may separate the two, because site owners
/// forget the colon.
fn field(line: &[u8]) -> Option<(String, &[u8])> {
    let line = trim(line.split(|&byte| byte == b'#').next()?);
    let split = line.iter().position(|&byte| byte == b':').or_else(|| line.iter().position(u8::is_ascii_whitespace))?;
    let key = String::from_utf8_lossy(trim(&line[..split])).to_lowercase().replace(['-', '_', ' '], "");
    Some((key, trim(&line[split + 1..])))
}

fn trim(bytes: &[u8]) -> &[u8] {
    let is_padding = |c: char| c.is_whitespace() || model::text::is_direction_mark(c);
    str::from_utf8(bytes).map_or(bytes.trim_ascii(), |text| text.trim_matches(is_padding).as_bytes())
}

fn agents(value: &str) -> impl Iterator<Item = String> {
    value.split(',').map(str::trim).map(|agent| match agent.split_whitespace().next() {
        Some("*") => "*".into(),
        _ => model::user_agent::token(agent).into(),
    })
}

/// Whether a User-agent value names the bot. A product token has no digits, so `Bot2` names `Bot` too.
fn names(agent: &str, token: &str) -> bool {
    let before_digits = agent.split(|c: char| c.is_ascii_digit()).next().unwrap_or(agent);
    agent.eq_ignore_ascii_case(token) || before_digits.eq_ignore_ascii_case(token)
}

fn delay(value: &str) -> Duration {
    let ascii = |c: char| match c {
        ',' | '٫' => '.',
        '۰'..='۹' | '٠'..='٩' => char::from(b'0' + (c as u32 & 15) as u8),
        _ => c,
    };
    let value: String = value.chars().map(ascii).collect();
    let number = value.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
    let seconds = value.parse().or_else(|_| number.parse()).unwrap_or(0.0_f64);
    Duration::try_from_secs_f64(seconds.clamp(0.0, MAX_CRAWL_DELAY_SECONDS)).unwrap_or_default()
}
