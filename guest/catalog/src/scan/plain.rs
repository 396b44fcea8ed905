//! The scans of `wide`, one byte at a time.

#[derive(Clone, Copy)]
pub struct Block(u8);

impl Block {
    pub fn is(self, byte: u8) -> u32 {
        u32::from(self.0 == byte)
    }

    pub fn within(self, low: u8, high: u8) -> u32 {
        u32::from((low..=high).contains(&self.0))
    }

    pub fn is_blank(self) -> u32 {
        self.within(0, b' ')
    }
}

pub fn find(bytes: &[u8], start: usize, test: impl Fn(Block) -> u32) -> usize {
    find_pair(bytes, start, |first, _| test(first))
}

pub fn find_pair(bytes: &[u8], start: usize, test: impl Fn(Block, Block) -> u32) -> usize {
    let block = |at: usize| Block(bytes.get(at).copied().unwrap_or_default());
    (start..bytes.len()).find(|&at| test(block(at), block(at + 1)) & 1 == 1).unwrap_or(bytes.len())
}

pub fn contains(text: &str, needle: &str) -> bool {
    text.contains(needle)
}
