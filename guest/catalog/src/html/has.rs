//! What the parser noticed of an element, so that readers pass over the others without looking again.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Has: u8 {
        const PROPERTY = 1;
        const SCOPE = 1 << 1;
        const ID = 1 << 2;
        const DATA = 1 << 3;
        const STYLE = 1 << 4;
        const HIDDEN = 1 << 5;
        /// White space stands between this node's start and the next node.
        const SPACE_AFTER = 1 << 6;
    }
}

/// Most attributes are none of these, which their first letter tells without a call.
#[inline(always)]
pub(super) fn bit(is_page: bool, name: &str, value: &str) -> Has {
    match name.as_bytes() {
        [b'd', b'a', b't', b'a', b'-', ..] => Has::DATA,
        [b'i', b'd'] => Has::ID,
        [first, ..] => match (first | 0x20, name.len()) {
            (b'i', 2 | 8 | 9) | (b'p', 8) | (b't' | b'h', 6) | (b's', 5) => rare_bit(is_page, name, value),
            _ => Has::empty(),
        },
        [] => Has::empty(),
    }
}

#[inline(never)]
fn rare_bit(is_page: bool, name: &str, value: &str) -> Has {
    let is = |known: &str| name.eq_ignore_ascii_case(known);
    match () {
        () if kit::html::visibility::hides(is_page, name, value) => Has::HIDDEN,
        () if is("style") => Has::STYLE,
        () if is("itemprop") || is("property") => Has::PROPERTY,
        () if is("itemscope") || is("itemtype") || is("typeof") => Has::SCOPE,
        () if is("id") => Has::ID,
        () => Has::empty(),
    }
}
