//! Contacts and buttons that are there and do not work.

use super::{Case, check};
use crate::site::Site;

const BUILDER_BUTTON: &str = "<a href=# class=elementor-button-link>Заказать</a><script src=/frontend.js></script>";

fn citing<'s>(site: &'s mut Site, words: &str) -> &'s mut Site {
    site.swap_all("class=consent", "").edit("/", "</form>", &format!("Я принимаю {words}</form>"))
}

pub fn cases() -> Vec<Case> {
    vec![
        check("lead.contact-mismatch")
            .is("pass", |s| s.body("/", "<a href=mailto:a@zhaina.example><b>Email</b><i>a@zhaina.example</i></a>"))
            .is("high", |s| s.body("/", "<a href=mailto:a@zhaina.example>olga@zhaina.example</a>"))
            .is("pass", |s| s.body("/", "<a href=tel:+77011234567>+7 701 000 11 22</a>"))
            .is("pass", |s| s.body("/", "<a href=https://wa.me/zhaina.202401>+7 701 000 11 22</a>"))
            .is("high", |s| s.edit("/", "Позвонить", "8 (777) 555-01-99"))
            .is("high", |s| s.edit("/", "Позвонить", "8 (707) 000-11-22"))
            .is("high", |s| s.edit("/", "Написать", "WhatsApp: +7 701 000 11 23"))
            .is("high", |s| s.body("/", "<a href=mailto:a@other.test>info@zhaina.example</a>"))
            .is("pass", |s| s.edit("/", "Позвонить", "8 (701) 000-11-22, доб. 4").edit("/", "Написать", "000-11-22"))
            .is("pass", |s| {
                s.edit("/", "Позвонить", "+7 701 000 XX XX").edit("/", "Написать", "Пишите с 09:00 до 18:00")
            })
            .is("pass", |s| {
                s.body("/", "<a href='mailto:Info@zhaina.example?subject=1'>Почта: info@Zhaina.example</a>")
            })
            .is("pass", |s| s.body("/", "<a href=https://wa.me/message/1234567A>+7 701 000 11 22</a>")),
        check("lead.contact-placeholder")
            .is("pass", |s| s.body("/", "<input placeholder='+7(999)999-9999'><div>+7(999)999-9999</div>"))
            .is("critical", |s| s.edit_all("77010001122", "77000000000"))
            .is("critical", |s| s.edit_all("77010001122", "71234567890"))
            .is("high", |s| s.edit_all("77010001122", "77010000000"))
            .is("high", |s| s.body("/", "<p>Звоните: +7 (777) 123-45-67</p>"))
            .is("medium", |s| s.body("/", "<a href=mailto:info@example.com>Почта</a>"))
            .is("pass", |s| s.edit_all("77010001122", "77017777777"))
            .is("pass", |s| s.body("/", "<input placeholder='+7 700 000 00 00'>Телефон в формате +7 777 123 45 67")),
        check("lead.call-link-broken")
            .is("high", |s| s.edit("/", "tel:", "tel.:"))
            .is("high", |s| s.edit("/", "tel:+7701", "tel:+7101"))
            .is("pass", |s| s.edit("/", "tel:+7701", "tel: +7%20701 ").body("/", "<a href=tel:1414>1414</a>")),
        check("lead.whatsapp-broken")
            .is("high", |s| s.body("/", "<a href=tel:+77010001122>WhatsApp</a>"))
            .is("high", |s| s.body("/", "<a href=tel:+77010001122><i class='fab fa-whatsapp'></i></a>"))
            .is("pass", |s| s.body("/", "<a href=tel:+77010001122><i class=fa-whatsapp></i>+7 701 000 11 22</a>"))
            .is("pass", |s| s.body("/", "<a href=tel:+77010001122>Звонок или WhatsApp</a>"))
            .is("pass", |s| s.edit("/", "wa.me/77010001122", "wa.me/zhaina.kz24"))
            .is("not-applicable", |s| s.edit_all("77010001122", "7701000112"))
            .is("high", |s| s.edit("/", "wa.me/7", "wa.me/8"))
            .is("pass", |s| s.edit("/", "wa.me/77010001122", "wa.me/message/AB12")),
        check("lead.dead-button")
            .is("pass", |s| s.body("/", "<ul class=post-share><li><a href=#><i class=fa-facebook></i></a></ul>"))
            .is("pass", |s| s.body("/", "<a href=#>Войти через Facebook</a>"))
            .is("high", |s| s.body("/", "<a href=#>Написать в WhatsApp</a>"))
            .is("high", |s| s.body("/", "<a href=#><i class='fa fa-instagram'></i></a>"))
            .is("medium", |s| s.body("/", "<a href=#>RU</a> <a href=#>ҚАЗ</a>"))
            .is("pass", |s| s.body("/", "<a href=#>RU</a> <a href=/kk>ҚАЗ</a> <a href=#>Наверх</a>"))
            .is("pass", |s| {
                s.body("/", "<a href=# data-toggle=modal>Заказать звонок</a> <a href=# class=share-link>Telegram</a>")
            })
            .is("high", |s| s.body("/", "<a href=#>Заказать</a><script src=/js/jquery.min.js></script>"))
            .is("high", |s| s.swap_all("<form", "").body("/", BUILDER_BUTTON))
            .is("unknown", |s| s.body("/", BUILDER_BUTTON))
            .is("unknown", |s| s.body("/", "<a href=#>Купить</a><script>$('a').on('click', buy)</script>"))
            .is("unknown", |s| s.body("/", "<a href=#>Заказать звонок</a><script src=/js/main.js></script>"))
            .is("unknown", |s| s.body("/", "<a href=#>ҚАЗ</a><p data-i18n=hello></p>")),
        check("link.malformed")
            .is("medium", |s| s.body("/", "<a href=https://https://instagram.com/zhaina>Instagram</a>"))
            .is("medium", |s| s.body("/", "<a href=https//zhaina.example/a></a>"))
            .is("medium", |s| s.body("/", "<a href=www.other.example>Партнёр</a>"))
            .is("medium", |s| s.body("/", "<a href=http://>Цены</a>"))
            .is("pass", |s| s.body("/", "<a href=https://archive.example/2020/https://zhaina.example/>Архив</a>"))
            .is("pass", |s| s.body("/", "<a href=/www.html>Сайты</a><a href=http:// hidden>Шаблон</a>")),
        check("link.anchor-missing")
            .is("pass", |s| s.body("/", "<a href=#site-navigation class=skip-link>К меню</a>"))
            .is("pass", |s| s.body("/", "<a href=#%d1%86%d0%b5>Цены</a><p id=%d1%86%d0%b5>"))
            .is("medium", |s| s.body("/", "<a href=#prices>Цены</a>"))
            .is("pass", |s| s.body("/", "<a href=#%D1%86%D0%B5%D0%BD%D1%8B>Цены</a><p id=цены>"))
            .is("pass", |s| {
                s.body("/", "<a href=#popup:form>Заявка</a><a href=#top>Наверх</a><a href=#/cart>Корзина</a>")
            })
            .is("pass", |s| {
                s.body("/", "<a href=#callbackwidget>Заказать звонок</a><a href=#news class=active>Новости</a>")
            })
            .is("pass", |s| s.body("/", "<a href=#quiz>Расчёт</a><div data-tooltip-hook=#quiz></div>"))
            .is("unknown", |s| s.body("/", "<a href=#prices>Цены</a><div id=app></div>")),
        check("lead.policy-missing")
            .is("medium", |s| citing(s, "<a href=#>политику конфиденциальности</a>"))
            .is("medium", |s| citing(s, "политику <b>обработки персональных данных</b>"))
            .is("pass", |s| citing(s, "<a href=/doc.pdf>политику конфиденциальности</a>"))
            .is("pass", |s| citing(s, "политику конфиденциальности, она <a href=/doc.pdf>здесь</a>"))
            .is("pass", |s| citing(s, "<span data-modal=terms>политику конфиденциальности</span>"))
            .is("pass", |s| {
                citing(s, "политику конфиденциальности").body("/contacts", "<a href=/privacy>Документы</a>")
            })
            .is("pass", |s| citing(s, "<a href=#>политику конфиденциальности</a><div hidden>1. Общие положения</div>"))
            .is("not-applicable", |s| citing(s, "ценовую политику фирмы")),
        check("lead.form-no-consent")
            .is("medium", |s| s.swap_all("class=consent", ""))
            .is("pass", |s| s.swap_all("class=consent", "<div hidden>Дербес деректерді өңдеуге келісемін</div>"))
            .is("pass", |s| s.swap_all("class=consent", "<a href=/privacy>Условия</a>"))
            .is("not-applicable", |s| s.swap_all("class=consent", "").swap_all("<form", "<form><input name=q></form>")),
    ]
}
