//! FNV-1a. Its values are stored in shops' profiles, so they must not change with the compiler, as `std`'s may.

#[derive(Clone, Copy)]
pub struct Hash(u32);

impl Hash {
    pub fn new() -> Self {
        Self(0x811c_9dc5)
    }

    pub fn add(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        Self(bytes.into_iter().fold(self.0, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
    }

    pub fn get(self) -> u32 {
        self.0
    }
}
