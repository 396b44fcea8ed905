//! Signs of a break-in or of neglect, and the sound pages that look most like them.

use super::{Case, check};
use crate::site::Site;

const ADVERT: &str = "Мостбет: рабочее зеркало и бонус за регистрацию";
const SAMPLE_GOODS: &str = "<p>Apple Cinema 30\" $110</p><p>Palm Treo Pro $337</p>";

fn links(count: usize, text: &str) -> String {
    (0..count).map(|number| format!("<a href=https://other-{number}.example/>{text}</a>")).collect()
}

fn block<'s>(site: &'s mut Site, style: &str, count: usize, text: &str) -> &'s mut Site {
    site.body("/", &format!("<div style='{style}'><p>{}</div>", links(count, text)))
}

fn generator<'s>(site: &'s mut Site, name: &str) -> &'s mut Site {
    site.head("/", &format!("<meta name=generator content='{name}'>"))
}

pub fn cases() -> Vec<Case> {
    vec![
        check("site.hidden-spam")
            .is("critical", |s| block(s, "display: none", 3, "Онлайн казино"))
            .is("critical", |s| block(s, "position:absolute; left:-5000px", 2, "slot gacor"))
            .is("critical", |s| block(s, "overflow: hidden; height: 1px", 6, "kredit dengan mudah"))
            .is("critical", |s| {
                let script = "<script>document.getElementById('x7').style.display='none'</script>";
                s.body("/", &format!("<div id=x7>{}</div>{script}", links(3, "cheap viagra")))
            })
            .is("critical", |s| {
                s.head("/", "<style>p{color:red} .q7{position:absolute;left:-9999px}</style>")
                    .body("/", &format!("<div class=q7>{}</div>", links(2, "Вавада казино")))
            })
            .is("pass", |s| s.body("/", &format!("<div class=tab-pane hidden>{}</div>", links(3, "Закон о казино"))))
            .is("pass", |s| s.body("/", &format!("<div class=slide style=left:-9999px>{}</div>", links(1, "Казино"))))
            .is("pass", |s| block(s, "display: none", 3, "Закон о казино").body("/", "Споры с казино"))
            .is("pass", |s| {
                s.body("/", &format!("<p hidden>{}</p>", links(3, "Производитель").replace("other", "viagra")))
            })
            .is("high", |s| block(s, "font-size:1px", 1, "1xbet"))
            .is("pass", |s| block(s, "color: grey", 8, "Казино «Оазис»"))
            .is("pass", |s| block(s, "display: none", 1, "Казино «Оазис»"))
            .is("pass", |s| block(s, "display: none", 12, "Наш партнёр"))
            .is("pass", |s| block(s, "overflow: hidden; height: 0", 12, "Наш партнёр"))
            .is("pass", |s| block(s, "left: -1200px", 12, "<img src=/logo.png alt=Партнёр>"))
            .is("pass", |s| block(s, "left: -9999px", 2, "Specialist, socialist and Judith"))
            .is("pass", |s| s.body("/", &format!("<div hidden><p>Меню</div>{}", links(4, "Казино «Оазис»"))))
            .is("not-applicable", |s| {
                block(s, "display: none", 5, "Зеркало казино").title("/", "Рейтинг казино").body("/", "Казино")
            }),
        check("site.spam-title")
            .is("critical", |s| s.title("/", ADVERT))
            .is("critical", |s| s.title("/services", ADVERT).body("/services", ADVERT))
            .is("critical", |s| s.title("/services", "【送料無料】ナイキ エアマックス スニーカー"))
            .is("pass", |s| s.title("/", ADVERT).body("/", ADVERT).title("/services", ADVERT))
            .is("critical", |s| s.title("/services", "Авиатор: игра на деньги, скачать"))
            .is("critical", |s| s.title("/services", "Лучшие онлайн казино с бонусом"))
            .is("pass", |s| s.title("/services", "Казино и покер: бонус гостям отеля"))
            .is("pass", |s| s.title("/services", "Зеркало 1xBet: законно ли это в Казахстане"))
            .is("pass", |s| s.title("/services", "Мебель для казино и ресторанов"))
            .is("pass", |s| s.title("/services", "Как вернуть деньги, если казино не отдаёт бонус"))
            .is("pass", |s| s.title("/services", "Зеркало в подарок и бонус за заказ"))
            .is("pass", |s| s.title("/services", "にほんごのべんきょうをはじめましょう")),
        check("page.dangerous-script")
            .is("high", |s| s.head("/services", "<script src=//cdn.polyfill.io/v2/polyfill.js></script>"))
            .is("pass", |s| s.head("/", "<script src=https://cdnjs.cloudflare.com/polyfill/v3/polyfill.js></script>"))
            .is("pass", |s| s.head("/", "<script src=/vendor/polyfill.io/a.js></script>"))
            .is("pass", |s| s.body("/", "<a href=https://polyfill.io/>Статья о polyfill.io</a>")),
        check("content.demo")
            .is("critical", |s| s.title("/", "Your Store").body("/", SAMPLE_GOODS))
            .is("high", |s| s.body("/", SAMPLE_GOODS))
            .is("high", |s| s.body("/", &links(3, "Shop now").replace("https://", "https://woodmart.xtemos.com/")))
            .is("medium", |s| s.body("/", "<a href=/2021/03/hello-world/>Привет, мир!</a>"))
            .is("pass", |s| s.body("/", "<a href=/hello-world/>Привет, мир!</a> Это ваша первая запись"))
            .is("medium", |s| s.title("/", "Жайна — Ещё один сайт на WordPress"))
            .is("pass", |s| s.body("/", "<p>Чиним Palm Treo Pro</p><a href=https://woodmart.xtemos.com/>Тема</a>"))
            .is("pass", |s| s.body("/", "<a href=/hello-world/>Мы открылись</a><a href=/lesson-1/>Hello world!</a>")),
        check("stack.outdated")
            .is("medium", |s| generator(s, "WordPress 4.6.29"))
            .is("medium", |s| generator(s, "Drupal 7 (https://www.drupal.org)"))
            .is("medium", |s| generator(s, "Joomla! 1.5 - Open Source Content Management"))
            .is("medium", |s| s.head("/", "<script src=/media/jui/js/jquery.min.js></script>"))
            .is("pass", |s| generator(s, "WordPress 4.7"))
            .is("pass", |s| generator(s, "WordPress 4.10"))
            .is("pass", |s| generator(s, "Drupal 11 (https://www.drupal.org)"))
            .is("not-applicable", |s| generator(s, "Joomla! - Open Source Content Management"))
            .is("not-applicable", |s| generator(s, "WordPress Download Manager 3.2"))
            .is("not-applicable", |s| {
                generator(s, "WordPress 3.5").head("/", "<script src=/wp-includes/js/dist/hooks.js></script>")
            }),
    ]
}
