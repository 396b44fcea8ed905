//! Text that no owner meant to publish: a program's error message, or a template's filler.

/// The two parts of an error message stand within so many bytes.
const MESSAGE_BYTES: usize = 600;
/// Pairs of phrases that stand together only in a real error message.
const ERRORS: [(&str, &str); 8] = [
    ("Fatal error:", ".php"),
    ("Parse error:", ".php"),
    ("Warning:", ".php on line"),
    ("Notice:", ".php on line"),
    ("Deprecated:", ".php on line"),
    ("MySQL Query Error", ""),
    ("SQLSTATE[", ""),
    ("Error establishing a database connection", ""),
];
/// Lorem ipsum, and what WordPress, Elementor, Divi, Wix and Tilda put in a new block.
const FILLERS: [&str; 22] = [
    "Добавьте сюда заголовок",
    "لورم ایپسوم",
    "Your content goes here. Edit or remove this text",
    "I'm a paragraph. Click here to add your own text",
    "Это текст. Нажмите один раз и выберите",
    "Это текст. Кликните дважды, чтобы отредактировать",
    "Нажмите кнопку редактирования, чтобы изменить этот текст",
    "Far far away, behind the word mountains",
    "Lorem ipsum",
    "dolor sit amet",
    "Лорем ипсум",
    "Здесь будет текст",
    "Здесь будет ваш текст",
    "Ваш текст здесь",
    "Это пример страницы",
    "Это ваша первая запись",
    "This is your first post",
    "Add your heading text here",
    "Добавьте здесь текст заголовка",
    "Click edit button to change this text",
    "Book design is the art of incorporating",
    "Your text here",
];

/// The phrase, from the lists above, that shows a mishap. `lower` is the text in lower case.
pub fn find(text: &str, lower: &str) -> Option<&'static str> {
    let has_message = |(first, second): &&(&str, &str)| {
        memchr::memmem::find_iter(text.as_bytes(), first)
            .any(|start| text[start..text.floor_char_boundary(start + MESSAGE_BYTES)].contains(second))
    };
    let error = ERRORS.iter().find(has_message).map(|(first, _)| first.trim_end_matches([':', '[']));
    error.or_else(|| FILLERS.into_iter().find(|phrase| kit::text::contains(lower, &phrase.to_lowercase())))
}

pub fn is_filler(phrase: &str) -> bool {
    FILLERS.contains(&phrase)
}

/// Whether the phrase is from WordPress's first post or first page.
pub fn is_sample_post(phrase: &str) -> bool {
    matches!(phrase, "Это пример страницы" | "Это ваша первая запись" | "This is your first post")
}
