//! The words by which intruders advertise on a site that they have broken into.

use kit::text::contains_any;

/// Trades that are advertised this way, by the starts of their words.
const TRADE_STARTS: [&str; 30] = [
    "казино", "casino", "kazino", "букмекер", "1xbet", "1хбет", "mostbet", "мостбет", "melbet", "мелбет", "vavada",
    "вавада", "pinco", "пинко", "gacor", "togel", "bahis", "jojobet", "casibom", "sbobet", "viagra", "cialis",
    "levitra", "kamagra", "porno", "порно", "эскорт", "проститутк", "индивидуалки", "sportsbook",
];
/// These are whole words, because harmless words start with them.
const TRADE_WORDS: [&str; 6] = ["porn", "judi", "1win", "betting", "gambling", "bonusu"];
const TRADE_PHRASES: [&str; 10] = [
    "игра на деньги",
    "игровые автоматы на деньги",
    "ставки на спорт",
    "slot online",
    "situs slot",
    "online slots",
    "payday loan",
    "replica watches",
    "essay writing",
    "escort bayan",
];
/// What tells an advert from an article about the trade.
const LURES: [&str; 17] = [
    "зеркало", "бонус", "официальный сайт", "играть", "на деньги", "фриспин", "промокод", "ресми сайт", "bonus",
    "real money", "free spins", "without prescription", "no prescription", "terpercaya", "maxwin", "giriş", "cheap",
];
/// A hotel's own casino has an official site and bonuses too, so with these words alone a lure proves nothing.
const PLACE_WORDS: [&str; 4] = ["казино", "casino", "kazino", "букмекер"];
const ONLINE_WORDS: [&str; 8] =
    ["онлайн", "online", "зеркало", "фриспин", "на деньги", "real money", "free spins", "giriş"];
/// An article that warns of the trade, or offers help against it, may quote its lures.
const WARNINGS: [&str; 12] = [
    "закон", " ли ", "?", "вернуть", "возврат", "зависимост", "лудоман", "мошенни", "обман", "запрет", "штраф",
    "блокиров",
];
/// A title with this many Japanese syllables and no Cyrillic is written for Japanese search.
const LEAST_KANA: usize = 10;

/// Whether the text or the address names such a trade.
pub fn names_trade(text: &str) -> bool {
    let lower = text.to_lowercase();
    let is_trade = |word: &str| TRADE_WORDS.contains(&word) || TRADE_STARTS.iter().any(|start| word.starts_with(start));
    lower.split(|c: char| !c.is_alphanumeric()).any(is_trade) || contains_any(&lower, &TRADE_PHRASES)
}

pub fn is_advert(title: &str) -> bool {
    let lower = title.to_lowercase();
    let without_places = PLACE_WORDS.iter().fold(lower.clone(), |text, word| text.replace(word, ""));
    let is_online_trade = names_trade(&without_places) || names_trade(&lower) && contains_any(&lower, &ONLINE_WORDS);
    is_online_trade && contains_any(&lower, &LURES) && !contains_any(&lower, &WARNINGS)
}

/// Whether the title offers goods in Japanese, as the pages that one common break-in creates do.
pub fn is_japanese_advert(title: &str) -> bool {
    let kana = title.chars().filter(|c| matches!(c, '\u{3040}'..='\u{30ff}')).count();
    let has_cyrillic = title.contains(|c| matches!(c, '\u{400}'..='\u{4ff}'));
    kana >= LEAST_KANA
        && !has_cyrillic
        && contains_any(title, &["送料", "激安", "通販", "新品", "中古", "人気", "セール"])
}
