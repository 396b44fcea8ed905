//! Undoes a body's `Content-Encoding`.

use std::io::{BufRead, BufReader, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};

use model::Pairs;

/// Servers disagree on what `deflate` means, so it is read but not offered.
pub const OFFERED_CODINGS: &str = "gzip, br";
const MAX_CODINGS: usize = 3;
/// The expansion ratio that sizes the output buffer. Few pages unpack to more than this many times their size.
const USUAL_RATIO: usize = 8;

#[derive(Clone, Copy, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Coding {
    #[strum(serialize = "gzip", serialize = "x-gzip")]
    Gzip,
    #[strum(serialize = "br")]
    Brotli,
    Deflate,
    #[strum(serialize = "zstd", serialize = "compress")]
    Unsupported,
}

pub struct Unpacked {
    /// The unpacked body. If it exceeds the limit, it is cut to one byte more than the limit.
    pub bytes: Vec<u8>,
    /// Whether the compressed stream reached its proper end. What follows that end is ignored.
    pub is_whole: bool,
}

/// The body's codings, in the order in which they were applied. Unknown words, such as `none` or a charset, are
/// skipped, as browsers skip them.
pub fn codings_of(headers: &Pairs) -> Vec<Coding> {
    let words = headers.iter().filter(|(name, _)| name == "content-encoding").flat_map(|(_, value)| value.split(','));
    words.filter_map(|word| word.trim().parse().ok()).take(MAX_CODINGS).collect()
}

pub fn unpack(codings: &[Coding], packed: &[u8], most_bytes: usize) -> Unpacked {
    if let [Coding::Gzip] = codings
        && let Some(bytes) = unpack_sound_gzip(packed, most_bytes)
    {
        return Unpacked { bytes, is_whole: true };
    }
    let has_zlib_header = packed.first().is_some_and(|byte| byte & 0x0f == 8);
    let mut reader: Box<dyn BufRead> = Box::new(packed);
    for coding in codings.iter().rev() {
        let decoder: Box<dyn Read> = match coding {
            Coding::Gzip => Box::new(GzDecoder::new(reader)),
            Coding::Brotli => Box::new(brotli_decompressor::Decompressor::new(reader, 32 << 10)),
            Coding::Deflate if has_zlib_header => Box::new(ZlibDecoder::new(reader)),
            Coding::Deflate => Box::new(DeflateDecoder::new(reader)),
            Coding::Unsupported => return Unpacked { bytes: Vec::new(), is_whole: false },
        };
        reader = Box::new(BufReader::new(decoder));
    }
    let mut bytes = Vec::with_capacity((USUAL_RATIO * packed.len()).min(most_bytes));
    let is_whole = reader.take(most_bytes as u64 + 1).read_to_end(&mut bytes).is_ok();
    bytes.shrink_to_fit();
    Unpacked { bytes, is_whole }
}

/// The fast path for an intact gzip stream: libdeflate takes half the time of a streaming decoder. It needs the size
/// that the stream gives at its end, and gives no output for a stream that is cut or too large.
fn unpack_sound_gzip(packed: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    let size = u32::from_le_bytes(*packed.last_chunk()?) as usize;
    let mut bytes = (size <= most_bytes).then(|| vec![0; size])?;
    let written = libdeflater::Decompressor::new().gzip_decompress(packed, &mut bytes).ok()?;
    (written == size).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::bufread::GzEncoder;

    use super::*;

    #[test]
    fn what_follows_or_is_missing_from_a_gzip_stream_is_not_taken_for_its_size() {
        let (page, mut sound) = ("<p>price</p>".repeat(100).into_bytes(), Vec::new());
        GzEncoder::new(&page[..], Compression::default()).read_to_end(&mut sound).unwrap();
        let read = |packed: &[u8], most_bytes| {
            let Unpacked { bytes, is_whole } = unpack(&[Coding::Gzip], packed, most_bytes);
            assert!(page.starts_with(&bytes));
            (bytes.len(), is_whole)
        };
        for tail in [&[][..], &[0; 4], &[9, 0, 0, 0], &[0, 9, 0, 0], b"<!-- cached -->"] {
            assert_eq!(read(&[&sound, tail].concat(), 5000), (1200, true), "{tail:?}");
        }
        assert_eq!(read(&sound[..sound.len() - 4], 5000), (1200, false));
        assert_eq!(read(&sound, 1000).0, 1001);
    }
}
