//! Joins the pieces of text that tags have parted.

use super::kinds::is_inline;

/// The text as a reader sees it.
#[derive(Default)]
pub struct Prose {
    text: String,
    last_piece_chars: usize,
}

impl Prose {
    pub fn push(&mut self, piece: &str) {
        // Two numbers in neighbouring spans must not fuse into one that no longer looks like a phone.
        let is_digit = |c| crate::text::digit(c).is_some();
        if self.last_piece_chars > 1 && self.text.ends_with(is_digit) && piece.starts_with(is_digit) {
            self.text.push(' ');
        }
        self.last_piece_chars = piece.chars().take(2).count();
        self.text.push_str(piece);
    }

    pub fn pass_tag(&mut self, name: &str) {
        if !self.text.ends_with(' ') && !is_inline(name) {
            self.text.push(' ');
        }
    }

    pub fn finish(self) -> String {
        crate::text::collapse(&self.text)
    }
}
