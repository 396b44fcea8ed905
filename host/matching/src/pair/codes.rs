//! Compares model codes. Sellers cut a code short, space it out, and add a colour's letter to it.

/// A code, cut around its longest number.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub prefix: &'a str,
    pub number: &'a str,
    pub suffix: &'a str,
}

/// How well a word of one title is matched in the other title. The cases go from no match to a full match.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Fate {
    /// The other title lacks the word.
    Own,
    /// The other has the number after other letters, as M54 beside A54.
    OtherPrefix,
    /// The other has the number before other letters, as M428fdn beside M428fdw.
    OtherSuffix,
    /// Only one of the two has the last letters, as 12400 beside 12400F.
    Suffixed,
    /// The two differ only in last letters that makers use for a colour, as LM-811W beside LM-811S.
    ColourSuffix,
    /// The other has the number without the letters before it, or as a quantity.
    Shortened,
    /// The other has the word with a slip of the pen, or with another ending.
    Misspelt,
    Found,
}

impl<'a> Code<'a> {
    /// None for a word without a digit.
    pub fn of(word: &'a str) -> Option<Self> {
        let (mut best, mut start) = (0..0, 0);
        for run in word.as_bytes().chunk_by(|one, other| is_in_number(*one) == is_in_number(*other)) {
            if is_in_number(run[0]) && run.len() > best.len() {
                best = start..start + run.len();
            }
            start += run.len();
        }
        (!best.is_empty()).then(|| Self {
            prefix: &word[..best.start],
            number: &word[best.clone()],
            suffix: &word[best.end..],
        })
    }

    /// The fate of this code beside `other`. The order of the two makes no difference.
    pub fn fate(self, other: Self) -> Fate {
        if self.number != other.number {
            return Fate::Own;
        }
        let is_short = self.number.len() < 3;
        let is_prefix_cut = self.prefix.ends_with(other.prefix) || other.prefix.ends_with(self.prefix);
        let is_suffix_cut = self.suffix.starts_with(other.suffix) || other.suffix.starts_with(self.suffix);
        let shared = self.suffix.chars().zip(other.suffix.chars()).take_while(|(one, other)| one == other);
        let shared: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
        let are_colours = |from: usize| is_colour(&self.suffix[from..]) && is_colour(&other.suffix[from..]);
        match () {
            // A short number is a coincidence unless its letters agree too.
            () if is_short && self.prefix != other.prefix && (self.suffix != other.suffix || self.number.len() < 2) => {
                Fate::Own
            }
            () if !is_prefix_cut => Fate::OtherPrefix,
            () if self.suffix == other.suffix && self.prefix == other.prefix => Fate::Found,
            () if self.suffix == other.suffix => Fate::Shortened,
            () if !is_short && (are_colours(0) || are_colours(shared)) => Fate::ColourSuffix,
            () if is_suffix_cut => Fate::Suffixed,
            () => Fate::OtherSuffix,
        }
    }
}

/// Whether a code is the short form of a whole part number, as T6935 is of C13T693500.
pub fn is_within(short: &str, long: &str) -> bool {
    short.len() >= 5 && long.len() >= short.len() + 3 && long.contains(short)
}

fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

/// Whether the letters are an appliance maker's colour suffix, such as `w` for white. An empty suffix also counts.
pub fn is_colour(letters: &str) -> bool {
    matches!(
        letters,
        "" | "w" | "s" | "b" | "wh" | "bk" | "ss" | "sl" | "gw" | "bs" | "bw" | "ws" | "sw" | "blk" | "wht"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_codes_have_one_fate_in_either_order() {
        for (one, other, fate) in [
            ("a16", "a06", Fate::Own),
            ("x2", "gx2", Fate::Own),
            ("a54", "m54", Fate::OtherPrefix),
            ("m428fdn", "m428fdw", Fate::OtherSuffix),
            ("12400", "12400f", Fate::Suffixed),
            ("a04", "a04s", Fate::Suffixed),
            ("lm811w", "811s", Fate::ColourSuffix),
            ("55ur7800", "ur7800", Fate::Shortened),
        ] {
            let [one, other] = [one, other].map(|word| Code::of(word).unwrap());
            assert_eq!([one.fate(other), other.fate(one)], [fate; 2], "{}", one.number);
        }
    }
}
