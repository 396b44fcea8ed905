//! A profile as text. Half a byte is one of the letters `a` to `p`, so that no run of digits can pass for a phone.

use super::{MAX_SPOTS, Profile, Spot, UnitVote};
use crate::words::currencies;

const VERSION: u8 = 1;

pub(super) fn letters(bytes: &[u8]) -> String {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|half| char::from(b'a' + half)).collect()
}

fn bytes(letters: &str) -> Option<Vec<u8>> {
    let half = |letter: u8| letter.checked_sub(b'a').filter(|half| *half < 16);
    letters.as_bytes().chunks(2).map(|pair| Some(half(pair[0])? << 4 | half(*pair.get(1)?)?)).collect()
}

impl Profile {
    pub(super) fn encode(&self) -> String {
        let mut bytes = vec![VERSION];
        bytes.extend([self.unit, self.markup_unit].into_iter().flat_map(UnitVote::encode));
        bytes.extend(self.spots.iter().flat_map(Spot::encode));
        letters(&bytes)
    }

    /// None for an empty text, and for a profile that another module wrote.
    pub fn decode(text: &str) -> Option<Self> {
        let bytes = bytes(text)?;
        let (unit, rest) = bytes.strip_prefix(&[VERSION])?.split_first_chunk()?;
        let (markup_unit, rest) = rest.split_first_chunk()?;
        let spots = rest.as_chunks().0.iter().take(MAX_SPOTS).map(Spot::decode).collect();
        Some(Self { spots, unit: UnitVote::decode(unit), markup_unit: UnitVote::decode(markup_unit) })
    }
}

impl UnitVote {
    fn encode(self) -> [u8; 5] {
        let mut bytes = [self.lead, b' ', b' ', b' ', b' '];
        bytes[1..].iter_mut().zip(self.code.unwrap_or_default().bytes()).for_each(|(byte, letter)| *byte = letter);
        bytes
    }

    fn decode([lead, code @ ..]: &[u8; 5]) -> Self {
        Self { lead: *lead, code: str::from_utf8(code).ok().and_then(|code| currencies::iso(code.trim_end())) }
    }
}

impl Spot {
    fn encode(&self) -> [u8; 12] {
        let ([p0, p1, p2, p3], [v0, v1]) = (self.place.to_le_bytes(), self.value.to_le_bytes());
        let flags = u8::from(self.is_doubted) | u8::from(self.has_guided) << 1;
        [p0, p1, p2, p3, v0, v1, self.same, self.changed, self.absent, self.confirmed, self.refuted, flags]
    }

    fn decode(&[p0, p1, p2, p3, v0, v1, same, changed, absent, confirmed, refuted, flags]: &[u8; 12]) -> Self {
        let (place, value) = (u32::from_le_bytes([p0, p1, p2, p3]), u16::from_le_bytes([v0, v1]));
        let (is_doubted, has_guided) = (flags & 1 != 0, flags & 2 != 0);
        let mut spot = Self { place, value, same, changed, absent, confirmed, refuted, is_doubted, has_guided };
        // Counts from elsewhere may be too high to add to.
        spot.fade();
        spot
    }
}
