//! What pages show, say of themselves, and are written in.

use super::{Case, check};
use crate::markup::{KAZAKH, RUSSIAN};
use crate::site::Site;

const INSECURE_SCRIPT: &str = "<script src=http://other.example/a.js></script>";
const ALTERNATES: &str = "<link rel=alternate hreflang=ru href='/'><link rel=alternate hreflang=kk href=/kk>";
const SOUND_DESCRIPTION: &str = "Обновим диван или кресло за неделю, сами заберём и привезём.";

fn in_kazakh<'s>(site: &'s mut Site, language: &str) -> &'s mut Site {
    site.add("/kk").edit("/kk", RUSSIAN, KAZAKH).edit("/kk", "lang=ru", &format!("lang={language}"))
}

fn markup<'s>(site: &'s mut Site, json: &str) -> &'s mut Site {
    site.swap_all("ld+json", &format!("<script type=application/ld+json>{json}</script>"))
}

pub fn cases() -> Vec<Case> {
    [visible_faults(), snippets(), text(), languages()].into_iter().flatten().collect()
}

fn visible_faults() -> Vec<Case> {
    vec![
        check("page.mojibake")
            .is("high", |s| s.title("/", "РџРµСЂРµС‚СЏР¶РєР° РјРµР±РµР»Рё"))
            .is("pass", |s| s.title("/", "СҰРАҚ, РӘСІМ, СӘН, РҰҚСАТ, СӨЗ")),
        check("page.no-charset")
            .is("medium", |s| s.edit("/", "<meta charset=utf-8>", ""))
            .is("pass", |s| s.edit("/", "charset=utf-8", "http-equiv=Content-Type content='text/html; charset=utf-8'")),
        check("mobile.no-viewport")
            .is("high", |s| s.edit("/", "width=device-width, initial-scale=1", "width=1200"))
            .is("pass", |s| s.edit("/", "width=device-width, ", ""))
            .is("not-applicable", |s| s.swap_all("viewport", "").body("/", "<a href=//m.zhaina.example></a>")),
        check("page.error-text")
            .is("high", |s| s.body("/", "<p>لورم ایپسوم متن ساختگی</p>"))
            .is("high", |s| s.body("/", "<b>Warning</b>: no such key in <b>/www/a.php</b> on line 3"))
            .is("high", |s| s.edit("/", "</body>", "<p>lorem ipsum, consectetur</p>"))
            .is("pass", |s| s.body("/", "<div hidden>Lorem ipsum dolor</div>"))
            .is("pass", |s| s.title("/", "Что значит Fatal error").body("/", "Fatal error: см. a.php")),
        check("page.mixed-active")
            .is("high", |s| s.head("/", INSECURE_SCRIPT))
            .is("pass", |s| s.head("/", &format!("<!--[if IE]>{INSECURE_SCRIPT}<![endif]-->")))
            .is("pass", |s| s.head("/", "<script src=//other.example/a.js></script>"))
            .is("pass", |s| {
                s.head("/", INSECURE_SCRIPT).header("/", "content-security-policy", "upgrade-insecure-requests")
            }),
        check("page.soft-404")
            .is("medium", |s| s.title("/services", "Жайна | Ошибка 404: страница не найдена"))
            .is("medium", |s| s.title("/services", "Бет табылмады"))
            .is("medium", |s| s.title("/services", "404 - Жайна"))
            .is("pass", |s| s.title("/services", "404-К: кресло").title("/contacts", "Диван — 404"))
            .is("pass", |s| s.title("/services", "Ошибка 404: как её исправить")),
    ]
}

fn snippets() -> Vec<Case> {
    vec![
        check("title.missing")
            .is("high", |s| s.swap("/", "<title>", "").body("/", "<svg><title>Логотип</title></svg>"))
            .is("pass", |s| s.add("/cart").title("/cart", " ")),
        check("title.generic")
            .is("medium", |s| s.title("/", "Главная - Жайна"))
            .is("medium", |s| s.title("/", "ТОО «Жайна Мебель» | Главная страница"))
            .is("pass", |s| s.title("/", "Главная - Мебель Алматы"))
            .is("high", |s| s.title("/", "Басты бет"))
            .is("low", |s| s.title("/contacts", "Контакты"))
            .is("pass", |s| s.title("/", "Главная — мастерская «Жайна»")),
        check("title.no-city")
            .is("medium", |s| s.title("/", "Перетяжка мебели").body("/", "Выезд по Таразу. Мы из Тараза."))
            .is("not-applicable", |s| {
                s.title("/", "Перетяжка мебели").body("/", "г. Тараз, ул. Абая, 1. Возим в страны СНГ")
            })
            .is("not-applicable", |s| s.title("/", "Мебельная ткань оптом").body("/", "г. Тараз, ул. Абая, 1"))
            .is("medium", |s| s.title("/", "Перетяжка мебели").body("/contacts", "г. Караганда, ул. Абая, 1"))
            .is("medium", |s| s.title("/", "Жиһаз қаптау").body("/", "Шымкентте, Абай көшесі, 1"))
            .is("pass", |s| s.title("/", "Перетяжка мебели в Караганде").body("/", "г. Караганда, ул. Абая, 1"))
            .is("pass", |s| s.title("/", "Оралдағы шеберхана").body("/", "г. Уральск, ул. Абая, 1"))
            .is("not-applicable", |s| s.title("/", "Перетяжка мебели").body("/", "Для молодых семей: ул. Абая, 1"))
            .is("not-applicable", |s| {
                s.title("/", "Перетяжка мебели").body("/", "Алматы, Астана и Тараз, ул. Абая, 1")
            }),
        check("title.duplicate")
            .is("high", |s| {
                ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.add(path).title(path, "Мастерская «Жайна»"))
            })
            .is("medium", |s| s.title("/", "Мастерская «Жайна»").title("/services", "Мастерская «Жайна»"))
            .is("pass", |s| {
                s.add("/a?page=2").title("/a?page=2", "Каталог тканей").title("/services", "Каталог тканей")
            }),
        check("title.length")
            .is("low", |s| s.title("/", &"я".repeat(91)))
            .is("info", |s| s.title("/", &"я".repeat(71)))
            .is("low", |s| s.title("/", "Жайна"))
            .is("pass", |s| s.title("/", &"&#1241;".repeat(70))),
        check("description.missing")
            .is("medium", |s| s.description("/", " "))
            .is("pass", |s| s.edit("/", "name=description", "NAME=Description")),
        check("description.duplicate")
            .is("low", |s| s.description("/", SOUND_DESCRIPTION).description("/services", SOUND_DESCRIPTION))
            .is("low", |s| s.description("/", SOUND_DESCRIPTION).title("/", SOUND_DESCRIPTION))
            .is("pass", |s| {
                s.description("/", SOUND_DESCRIPTION)
                    .description("/services", SOUND_DESCRIPTION)
                    .canonical("/services", "/")
            }),
        check("description.length")
            .is("low", |s| s.description("/", &"я".repeat(49)))
            .is("info", |s| s.description("/", &"я".repeat(201)))
            .is("pass", |s| s.description("/", &"я".repeat(200))),
        check("og.missing")
            .is("medium", |s| s.swap("/", "og:image", ""))
            .is("pass", |s| s.edit("/", "property=og:", "name=og:")),
        check("og.image-url")
            .is("low", |s| s.swap("/", "og:image", "<meta property=og:image content=/sofa.jpg>"))
            .is("pass", |s| s.move_to("http://zhaina.example")),
        check("icon.missing")
            .is("info", |s| s.swap("/", "rel=icon", ""))
            .is("pass", |s| s.edit("/", "rel=icon", "rel='Shortcut Icon'")),
    ]
}

fn text() -> Vec<Case> {
    vec![
        check("h1.missing")
            .is("medium", |s| s.swap("/", "<h1>", "<h1> </h1>"))
            .is("pass", |s| s.swap("/", "<h1>", "<h1></h1><h1><img src=/logo.png alt=Жайна></h1>")),
        check("content.duplicate")
            .is("high", |s| {
                ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.add(path).edit(path, &format!(" {path}</p>"), ""))
            })
            .is("medium", |s| s.edit("/services", " /services</p>", " /contacts</p>"))
            .is("pass", |s| s.edit("/services", " /services</p>", " /</p>").canonical("/", "/services"))
            .is("pass", |s| s.edit("/services", " /services</p>", " /contacts и ещё слово</p>")),
        check("content.stale-year")
            .is("low", |s| s.body("/", "<p>© 2016–2019 Жайна</p>"))
            .is("low", |s| s.body("/", "<p>2024 © Жайна</p>"))
            .is("pass", |s| s.body("/", "<p>© Жайна, 2016 — 2025</p>"))
            .is("pass", |s| s.body("/", "<p>© 2016–26</p>"))
            .is("unknown", |s| s.body("/", "<p>© 2019</p><script>year(new Date().getFullYear())</script>"))
            .is("not-applicable", |s| s.body("/", "<p>© Жайна, работаем с 2009 года</p>"))
            .is("not-applicable", |s| s.body("/", "<p>© 2009 — настоящее время</p>")),
        check("content.thin")
            .is("pass", |s| s.swap("/services", "class=text", "<iframe src=https://www.youtube.com/embed/a></iframe>"))
            .is("pass", |s| s.swap("/services", "class=text", RUSSIAN).title("/services", "Наши работы"))
            .is("low", |s| {
                s.swap("/services", "class=text", RUSSIAN).title("/services", "Видеонаблюдение и сварочные работы")
            })
            .is("pass", |s| s.swap("/services", "class=text", RUSSIAN).title("/services", "Корзина – Жайна"))
            .is("low", |s| s.swap("/services", "class=text", RUSSIAN))
            .is("pass", |s| s.swap("/contacts", "class=text", RUSSIAN))
            .is("pass", |s| s.add("/404.html").serve("/404.html", "<title>Document</title>Страница не найдена"))
            .is("pass", |s| {
                s.swap("/services", "class=text", RUSSIAN).title("/services", "Согласие на обработку данных")
            })
            .is("pass", |s| s.swap("/services", "class=text", &"<img src=/a.jpg alt=''>".repeat(8))),
        check("schema.no-business")
            .is("pass", |s| markup(s, r#"{"@type": "BedAndBreakfast"}"#))
            .is("low", |s| markup(s, r#"{"@type": "WebSite"}"#))
            .is("medium", |s| markup(s, r#"{"@type": "Store" "name": "Жайна"}"#))
            .is("pass", |s| markup(s, r#"{"@graph": [{"@type": ["Thing", "FurnitureStore"]}]}"#))
            .is("pass", |s| markup(s, "//<![CDATA[\n{\"@type\": \"Store\", \"name\": \"a\nb\"};\n//]]>"))
            .is("pass", |s| markup(s, "{}").body("/", "<p itemscope itemtype=https://schema.org/Dentist>")),
        check("img.alt-missing")
            .is("low", |s| s.body("/", "<img src=/a.jpg>"))
            .is("info", |s| s.body("/", "<img src=/a.jpg>").body("/", &"<img src=/b.jpg alt=Кресло>".repeat(4)))
            .is("pass", |s| s.body("/", "<img src=/a.jpg alt=''><img src=/hit.gif width=1>")),
    ]
}

fn languages() -> Vec<Case> {
    vec![
        check("lang.kz")
            .is("medium", |s| in_kazakh(s, "kz"))
            .is("medium", |s| s.head("/", "<link rel=alternate hreflang=kz-KZ href=/kz>"))
            .is("pass", |s| in_kazakh(s, "kk-KZ").add("/kz/").edit("/", "lang=ru", "lang=ru-KZ")),
        check("lang.missing")
            .is("info", |s| s.edit("/", " lang=ru", ""))
            .is("pass", |s| s.edit("/", " lang=ru", " xml:lang=ru")),
        check("lang.mismatch")
            .is("low", |s| in_kazakh(s, "ru"))
            .is("low", |s| s.edit("/", "lang=ru", "lang=en"))
            .is("pass", |s| s.body("/", &KAZAKH.repeat(8))),
        check("hreflang.missing")
            .is("medium", |s| in_kazakh(s, "kz").body("/kk", &RUSSIAN.repeat(24)))
            .is("medium", |s| in_kazakh(s, "kk"))
            .is("pass", |s| in_kazakh(s, "kk").head("/", ALTERNATES))
            .is("not-applicable", |s| s.body("/", "<button onclick=translate()>Қазақша</button>")),
        check("hreflang.no-return")
            .is("medium", |s| in_kazakh(s, "kk").head("/", ALTERNATES))
            .is("pass", |s| in_kazakh(s, "kk").head("/", ALTERNATES).head("/kk", ALTERNATES))
            .is("unknown", |s| s.head("/", ALTERNATES)),
    ]
}
