//! Finds many short texts in a long one, in a single pass.
//!
//! Each call has a fresh instance, so an automaton would be built anew for each page. This index takes microseconds
//! to build. A needle of seven bytes covers one aligned group of four wherever it stands, so only those are looked up.

use memchr::memmem;

const GROUP: usize = 4;
const LONG_NEEDLE: usize = 2 * GROUP - 1;
const STRIDE: usize = 4;
const BUCKET_BITS: u32 = 13;

/// One group of a needle, and the next entry of its bucket. Entries count from 1, and 0 is none.
struct Entry {
    group: [u8; GROUP],
    needle: usize,
    offset: usize,
    next: u16,
}

/// Calls `found` with the needle's index and its start, for each occurrence, in no particular order.
pub fn find_all(text: &[u8], needles: &[&str], mut found: impl FnMut(usize, usize)) {
    let (mut buckets, mut entries) = ([0u16; 1 << BUCKET_BITS], Vec::new());
    for (needle, bytes) in needles.iter().map(|needle| needle.as_bytes()).enumerate() {
        if bytes.len() < LONG_NEEDLE {
            memmem::find_iter(text, bytes).for_each(|start| found(needle, start));
            continue;
        }
        for (offset, &group) in bytes.array_windows().take(GROUP).enumerate() {
            let first = &mut buckets[bucket(group)];
            entries.push(Entry { group, needle, offset, next: *first });
            *first = entries.len() as u16;
        }
    }
    let mut check = |index: usize, group: [u8; GROUP]| {
        let mut next = buckets[bucket(group)];
        while next != 0 {
            let entry = &entries[usize::from(next) - 1];
            if entry.group == group
                && let Some(start) = (index * GROUP).checked_sub(entry.offset)
                && text[start..].starts_with(needles[entry.needle].as_bytes())
            {
                found(entry.needle, start);
            }
            next = entry.next;
        }
    };
    let groups = text.as_chunks::<GROUP>().0;
    let mut index = 0;
    while index < groups.len() {
        // Nearly all buckets are empty, so several are asked at once.
        let are_empty =
            |next: &[[u8; GROUP]; STRIDE]| next.iter().fold(0, |any, &group| any | buckets[bucket(group)]) == 0;
        if !groups[index..].first_chunk().is_some_and(are_empty) {
            (index..groups.len().min(index + STRIDE)).for_each(|index| check(index, groups[index]));
        }
        index += STRIDE;
    }
}

/// The index of the first needle in the list that the text holds.
pub fn first_held(text: &[u8], needles: &[&str]) -> Option<usize> {
    let mut first = usize::MAX;
    find_all(text, needles, |needle, _| first = first.min(needle));
    (first < needles.len()).then_some(first)
}

/// Many short texts, which are searched together.
#[derive(Default)]
pub struct Lines {
    text: String,
    ends: Vec<usize>,
}

impl Lines {
    pub fn push(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
        self.ends.push(self.text.len());
    }

    /// For each line, whether it holds any of the needles.
    pub fn holding(&self, needles: &[&str]) -> Vec<bool> {
        let mut holds = vec![false; self.ends.len()];
        find_all(self.text.as_bytes(), needles, |_, start| {
            holds[self.ends.partition_point(|&end| end <= start)] = true
        });
        holds
    }
}

#[inline(always)]
fn bucket(group: [u8; GROUP]) -> usize {
    (u32::from_le_bytes(group).wrapping_mul(0x9e37_79b1) >> (u32::BITS - BUCKET_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_agrees_with_a_search_for_each(text in "[ab]{0,200}", needles in prop::collection::vec("[ab]{5,10}", 0..6)) {
            let needles: Vec<_> = needles.iter().map(String::as_str).collect();
            prop_assert_eq!(first_held(text.as_bytes(), &needles), needles.iter().position(|needle| text.contains(needle)));
        }

        #[test]
        fn lines_agree_with_a_search_in_each(texts in prop::collection::vec("[ab]{0,20}", 0..9), needle in "[ab]{2,8}") {
            let mut lines = Lines::default();
            texts.iter().for_each(|text| lines.push(text));
            prop_assert_eq!(lines.holding(&[&needle]), texts.iter().map(|text| text.contains(&needle)).collect::<Vec<_>>());
        }
    }
}
