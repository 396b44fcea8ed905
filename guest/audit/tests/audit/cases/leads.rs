//! Ways to get in touch, and counters.

use super::{Case, check};
use crate::site::Site;

const TAG_MANAGER: &str = "<script src=https://www.googletagmanager.com/gtm.js?id=GTM-A1></script>";
const OLD_COUNTER: &str = "<script src=https://www.google-analytics.com/analytics.js></script>";
const NEW_COUNTER: &str = "<script src=https://www.googletagmanager.com/gtag/js?id=G-AB12CD34EF></script>";
const SCRIPTED_FOOTER: &str = "<div id=site-footer> </div><script src=/layout.js></script>";
const NUMBER: &str = "<p>Звоните: +7 701 000 11 22</p>";

fn no_calls(site: &mut Site) -> &mut Site {
    site.swap_all("tel:", "")
}

fn no_contacts(site: &mut Site) -> &mut Site {
    no_calls(site).swap_all("wa.me", "").swap_all("<form", "")
}

pub fn cases() -> Vec<Case> {
    [calls_and_chats(), forms_and_maps(), counters()].into_iter().flatten().collect()
}

fn calls_and_chats() -> Vec<Case> {
    vec![
        check("lead.no-contact")
            .is("high", |s| no_contacts(s).body("/", "<a href=https://instagram.com/zhaina>Instagram</a>"))
            .is("critical", no_contacts)
            .is("pass", |s| no_contacts(s).body("/contacts", "<a href=mailto:a@zhaina.example>Почта</a>"))
            .is("unknown", |s| no_contacts(s).head("/", TAG_MANAGER))
            .is("unknown", |s| no_contacts(s).fails("/contacts", "timeout")),
        check("lead.phone-not-clickable")
            .is("high", |s| s.swap("/", "tel:", NUMBER).swap("/services", "tel:", NUMBER))
            .is("medium", |s| s.swap("/", "tel:", NUMBER))
            .is("pass", |s| s.swap("/services", "tel:", NUMBER))
            .is("pass", |s| s.swap("/", "tel:", "<a href=https://wa.me/77010001122>+7 701 000 11 22</a>"))
            .is("high", |s| no_calls(s).body("/", NUMBER))
            .is("pass", |s| no_calls(s).body("/", "<p>БИН 120340005678, от 1 250 000 ₸</p>"))
            .is("pass", |s| s.body("/", NUMBER)),
        check("lead.no-call-link")
            .is("high", |s| no_calls(s).swap_all("wa.me", ""))
            .is("medium", |s| no_calls(s).body("/", "<footer>© Жайна</footer><script src=/a.js></script>"))
            .is("pass", |s| s.swap("/", "tel:", ""))
            .is("unknown", |s| no_calls(s).head("/", "<script src=https://mod.calltouch.ru/init.js></script>"))
            .is("unknown", |s| no_calls(s).body("/", SCRIPTED_FOOTER))
            .is("unknown", |s| no_calls(s).body("/", "<site-footer></site-footer><script src=/layout.js></script>"))
            .is("not-applicable", |s| no_calls(s).body("/", NUMBER))
            .is("not-applicable", no_contacts),
        check("lead.no-messenger")
            .is("not-applicable", |s| s.edit_all("https://wa.me/77010001122\">Написать", "tel:+77010001122\">WhatsApp"))
            .is("high", |s| s.swap_all("wa.me", "").swap_all("<form", ""))
            .is("medium", |s| s.edit_all("wa.me/77010001122", "wa.me/?text=look"))
            .is("pass", |s| s.edit_all("wa.me/77010001122", "t.me/zhaina"))
            .is("unknown", |s| s.swap_all("wa.me", "<script src=//code.jivo.ru/widget/a></script>"))
            .is("unknown", |s| s.swap_all("wa.me", "<script>s.src = '//a.li'+'vet'+'ex.ru/b.js'</script>")),
        check("lead.page-no-contact")
            .is("low", |s| s.add("/a").serve("/a", "<h1>Ткани</h1>"))
            .is("pass", |s| s.add("/privacy").serve("/privacy", "<h1>Политика</h1>")),
        check("lead.social-placeholder")
            .is("medium", |s| s.body("/", "<a href=https://www.facebook.com/wix></a>"))
            .is("medium", |s| s.body("/", "<a href=https://2gis.kz/almaty>Отзывы о нас</a>"))
            .is("pass", |s| {
                s.body("/", "<a href=https://facebook.com/wix>Что пишет Wix</a><a href=https://vk.com/wix_almaty></a>")
            })
            .is("pass", |s| s.body("/", "<a href=https://2gis.ru/?utm_source=api>2ГИС</a>"))
            .is("medium", |s| s.body("/", "<a href='https://www.instagram.com/#'></a>"))
            .is("pass", |s| s.body("/", "<a href='https://twitter.com/#!/zhaina'></a>"))
            .is("pass", |s| s.body("/", "<a href='https://vk.com/share.php?url=a'></a>")),
    ]
}

fn forms_and_maps() -> Vec<Case> {
    vec![
        check("lead.no-form")
            .is("low", |s| s.swap_all("<form", "").body("/", "<a href=/en/contacts>Contacts</a>"))
            .is("unknown", |s| s.swap_all("<form", "").body("/", "<a href=/contacts-astana>Контакты в Астане</a>"))
            .is("medium", |s| s.swap_all("<form", "<form><input name=q></form>").swap_all("wa.me", ""))
            .is("pass", |s| s.swap_all("<form", "<form><label>E-mail</label><input></form>"))
            .is("low", |s| s.swap_all("<form", "<form><input type=email><input type=password></form>"))
            .is("pass", |s| s.swap_all("<form", "<form><input placeholder='Ваш телефон'></form>"))
            .is("pass", |s| s.swap_all("<form", "<a href=https://n1.alteg.io>Записаться</a>"))
            .is("unknown", |s| s.swap_all("<form", "<a href=/order>Оставить заявку</a>")),
        check("lead.form-insecure")
            .is("not-applicable", |s| s.swap_all("<form", ""))
            .is("high", |s| s.edit("/", "action=/send", "action=http://zhaina.example/send"))
            .is("pass", |s| s.edit("/", "action=/send", "action=''"))
            .is("pass", |s| s.body("/", "<form action=http://other.example><input name=q></form>")),
        check("lead.no-map")
            .is("low", |s| s.swap_all("2gis", "Мы здесь: ул. Абая, 1"))
            .is("info", |s| s.swap_all("2gis", ""))
            .is("pass", |s| s.swap_all("2gis", "<div class=t-map data-map-x=76.9></div>"))
            .is("pass", |s| s.swap_all("2gis", "<iframe data-src=https://yandex.kz/map-widget/v1></iframe>"))
            .is("unknown", |s| s.swap_all("2gis", "").with(|record| record.pages.truncate(2))),
    ]
}

fn counters() -> Vec<Case> {
    vec![
        check("analytics.none")
            .is("pass", |s| {
                s.swap_all(
                    "mc.yandex",
                    "<script src='data:text/javascript;base64,eW0oNTEyMzAwMDAsImluaXQiKQ=='></script>",
                )
            })
            .is("medium", |s| {
                s.swap_all("mc.yandex", "<script src=/a.js></script>").body("/", "<article><header></header></article>")
            })
            .is("medium", |s| s.swap_all("mc.yandex", "<script>find('g-recaptcha')</script>"))
            .is("medium", |s| {
                s.swap_all(
                    "mc.yandex",
                    "<script src=/js/slider.bundle.js></script><script src=/tilda-stat-1.0.js></script>",
                )
            })
            .is("unknown", |s| s.swap_all("mc.yandex", "<script src=/js/bundle.js></script>"))
            .is("pass", |s| s.swap_all("mc.yandex", &format!("<script>{} ym(1234567)</script>", "a();".repeat(200))))
            .is("unknown", |s| s.swap_all("mc.yandex", TAG_MANAGER))
            .is("unknown", |s| s.swap_all("mc.yandex", "").body("/", SCRIPTED_FOOTER)),
        check("analytics.dead-ua")
            .is("medium", |s| s.swap_all("mc.yandex", OLD_COUNTER))
            .is("low", |s| s.head("/", OLD_COUNTER))
            .is("pass", |s| s.head("/", OLD_COUNTER).head("/", NEW_COUNTER))
            .is("unknown", |s| s.head("/", OLD_COUNTER).head("/", TAG_MANAGER)),
        check("analytics.partial")
            .is("medium", |s| s.swap("/services", "mc.yandex", ""))
            .is("pass", |s| s.add("/cart").swap("/cart", "mc.yandex", "")),
        check("stack.detected")
            .is("info", |s| s.head("/", "<meta name=generator content='WordPress 6'>"))
            .is("pass", |s| {
                s.swap_all("2gis", "").swap_all("mc.yandex", "<link rel=stylesheet href=//fonts.bitrix24.ru>")
            }),
    ]
}
