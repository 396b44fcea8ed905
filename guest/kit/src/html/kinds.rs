//! What an element's name says of it.

/// Whether the element does not part words.
pub fn is_inline(name: &str) -> bool {
    matches!(
        name,
        "b" | "i"
            | "u"
            | "s"
            | "em"
            | "strong"
            | "span"
            | "font"
            | "small"
            | "big"
            | "sub"
            | "sup"
            | "mark"
            | "bdi"
            | "bdo"
            | "nobr"
            | "wbr"
    )
}

/// Whether a visitor of the page does not see the element's text.
pub fn is_unseen(name: &str) -> bool {
    matches!(
        name,
        "script"
            | "style"
            | "title"
            | "noscript"
            | "template"
            | "svg"
            | "textarea"
            | "iframe"
            | "noframes"
            | "noembed"
            | "select"
    )
}
