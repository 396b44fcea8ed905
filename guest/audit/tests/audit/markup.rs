//! The pages of an invented workshop. Each feature has a line of its own, so that a test can swap it.

pub const ORIGIN: &str = "https://zhaina.example";
pub const RUSSIAN: &str = "Мы перетягиваем диваны и кресла, меняем пружины и привозим мебель обратно за неделю. ";
pub const KAZAKH: &str = "Біз жиһазды жаңа матамен қаптаймыз, серіппесін ауыстырып, үйіңізге өзіміз жеткіземіз. ";

pub fn url(path: &str) -> String {
    if path.starts_with('/') { format!("{ORIGIN}{path}") } else { path.into() }
}

pub fn page(path: &str) -> String {
    let text = RUSSIAN.repeat(12);
    format!(
        r#"<!doctype html>
<html lang=ru>
<head>
<meta charset=utf-8>
<title>Перетяжка мебели в Алматы, {path}</title>
<meta name=description content="Мастерская «Жайна» обновит диван или кресло за неделю. Раздел {path}">
<meta name=viewport content="width=device-width, initial-scale=1">
<meta property=og:title content="Мастерская «Жайна»">
<meta property=og:image content="{ORIGIN}/sofa.jpg">
<link rel=canonical href="{ORIGIN}{path}">
<link rel=icon href=/icon.png>
<script type=application/ld+json>{{"@type": "LocalBusiness"}}</script>
<script src=https://mc.yandex.ru/metrika/tag.js></script>
</head>
<body>
<nav><a href=/>Главная</a> <a href=/services>Услуги</a> <a href=/contacts>Контакты</a></nav>
<h1>Перетяжка мебели</h1>
<p class=text>{text} {path}</p>
<img src=/sofa.jpg alt="Диван">
<a href="tel:+77010001122">Позвонить</a>
<a href="https://wa.me/77010001122">Написать</a>
<form method=post action=/send><input type=tel name=phone></form>
<p class=consent>Отправляя форму, вы соглашаетесь с условиями.</p>
<a href="https://2gis.kz/almaty/firm/1">Как добраться</a>
</body>
</html>"#
    )
}
