//! Finds bytes in a page, sixteen at a time.
//!
//! The sandbox checks its deadline at every turn of a loop and at every call, so a loop over single bytes is slow, and so
//! is a call to `memchr` for a short run. The feature `plain-scans` swaps in such loops, so that the benchmark can show
//! what the wide scans save.

#[cfg(any(test, feature = "plain-scans"))]
mod plain;
#[cfg(any(test, not(feature = "plain-scans")))]
mod wide;

#[cfg(feature = "plain-scans")]
pub use plain::*;
#[cfg(not(feature = "plain-scans"))]
pub use wide::*;

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn wide_scans_agree_with_plain_ones(text in "[abя]{0,90}[ab я]{0,50}", needle in "[abя]{2,3}", start in 0usize..60) {
        let bytes = text.as_bytes();
        assert_eq!(wide::find(bytes, start, wide::Block::is_blank), plain::find(bytes, start, plain::Block::is_blank));
        assert_eq!(
            wide::find_pair(bytes, start, |first, second| first.is(b'b') & second.within(b' ', b'a')),
            plain::find_pair(bytes, start, |first, second| first.is(b'b') & second.within(b' ', b'a'))
        );
        assert_eq!(wide::contains(&text, &needle), plain::contains(&text, &needle));
    }
}
