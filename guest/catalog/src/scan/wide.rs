//! Scans with SIMD instructions.

use wide::u8x16;

const WIDTH: usize = 16;

/// Sixteen bytes. Its tests give one bit for each byte that passes.
#[derive(Clone, Copy)]
pub struct Block(u8x16);

impl Block {
    #[inline(always)]
    fn at(bytes: &[u8], start: usize) -> Block {
        match bytes.get(start..).and_then(<[u8]>::first_chunk) {
            Some(&chunk) => Block(u8x16::from_array(chunk)),
            None => Block::padded(bytes.get(start..).unwrap_or_default()),
        }
    }

    fn padded(rest: &[u8]) -> Block {
        let (low, high) = match (rest.first_chunk(), rest.last_chunk()) {
            (Some(&low), Some(&last)) => {
                (u64::from_le_bytes(low), u64::from_le_bytes(last).unbounded_shr(8 * (WIDTH - rest.len()) as u32))
            }
            _ => (rest.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)), 0),
        };
        Block(u8x16::from_array((u128::from(high) << 64 | u128::from(low)).to_le_bytes()))
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> u32 {
        self.0.simd_eq(u8x16::splat(byte)).to_bitmask()
    }

    #[inline(always)]
    pub fn within(self, low: u8, high: u8) -> u32 {
        let offset = self.0 - u8x16::splat(low);
        offset.min(u8x16::splat(high - low)).simd_eq(offset).to_bitmask()
    }

    /// White space and control characters.
    #[inline(always)]
    pub fn is_blank(self) -> u32 {
        self.within(0, b' ')
    }
}

/// The first place from `start` on that passes, or else the length.
#[inline(always)]
pub fn find(bytes: &[u8], start: usize, test: impl Fn(Block) -> u32) -> usize {
    // Most runs end in their first block, which then needs no loop.
    if let Some(&chunk) = bytes.get(start..).and_then(<[u8]>::first_chunk)
        && let found @ 1.. = test(Block(u8x16::from_array(chunk))) as u16
    {
        return start + found.trailing_zeros() as usize;
    }
    find_far(bytes, start, test)
}

#[inline(never)]
fn find_far(bytes: &[u8], mut start: usize, test: impl Fn(Block) -> u32) -> usize {
    while let Some(run) = bytes.get(start..).and_then(<[u8]>::first_chunk::<{ 4 * WIDTH }>) {
        let passes = |block: usize| u64::from(test(Block::at(run, block * WIDTH)) as u16) << (block * WIDTH);
        if let found @ 1.. = passes(0) | passes(1) | passes(2) | passes(3) {
            return start + found.trailing_zeros() as usize;
        }
        start += run.len();
    }
    search(bytes.len(), start, |at| test(Block::at(bytes, at)))
}

/// As `find`, where the test also sees the bytes that follow.
#[inline(always)]
pub fn find_pair(bytes: &[u8], start: usize, test: impl Fn(Block, Block) -> u32) -> usize {
    search(bytes.len(), start, |at| test(Block::at(bytes, at), Block::at(bytes, at + 1)))
}

#[inline(always)]
fn search(length: usize, mut at: usize, passes: impl Fn(usize) -> u32) -> usize {
    while at < length {
        let found = passes(at) as u16;
        if found != 0 {
            return length.min(at + found.trailing_zeros() as usize);
        }
        at += WIDTH;
    }
    length
}

/// `str::contains` without the cost of preparing a search, for a needle of two bytes or more.
pub fn contains(text: &str, needle: &str) -> bool {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    let mut at = 0;
    while at + needle.len() <= text.len() {
        // One block serves both bytes, so blocks overlap by one.
        let block = Block::at(text, at);
        match block.is(needle[0]) & block.is(needle[1]) >> 1 {
            0 => at += WIDTH - 1,
            found => {
                at += found.trailing_zeros() as usize;
                if text.get(at..).is_some_and(|rest| rest.starts_with(needle)) {
                    return true;
                }
                at += 1;
            }
        }
    }
    false
}
