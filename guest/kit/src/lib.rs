//! What the guests share: decoding, the HTML walk, text helpers and the contact finder.

pub mod contacts;
pub mod decode;
pub mod gtin;
pub mod headers;
pub mod html;
pub mod links;
pub mod text;

/// Unlike the standard library's copy, it uses the heap that a guest starts with (see `host/sandbox/build.rs`).
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// The first value under `name` in a list of pairs, such as a document's headers.
pub fn lookup<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    pairs.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}
