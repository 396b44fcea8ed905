//! Contacts and buttons that are there and do not work.

use super::{Case, check};

pub fn cases() -> Vec<Case> {
    vec![
        check("lead.contact-mismatch")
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
            .is("high", |s| s.edit("/", "wa.me/7", "wa.me/8"))
            .is("pass", |s| s.edit("/", "wa.me/77010001122", "wa.me/message/AB12")),
        check("lead.dead-button")
            .is("high", |s| s.body("/", "<a href=#>Написать в WhatsApp</a>"))
            .is("high", |s| s.body("/", "<a href=#><i class='fa fa-instagram'></i></a>"))
            .is("medium", |s| s.body("/", "<a href=#>RU</a> <a href=#>ҚАЗ</a>"))
            .is("pass", |s| s.body("/", "<a href=#>RU</a> <a href=/kk>ҚАЗ</a> <a href=#>Наверх</a>"))
            .is("pass", |s| {
                s.body("/", "<a href=# data-toggle=modal>Заказать звонок</a> <a href=# class=share-link>Telegram</a>")
            })
            .is("unknown", |s| s.body("/", "<a href=#>Заказать звонок</a>"))
            .is("unknown", |s| s.body("/", "<a href=#>ҚАЗ</a><p data-i18n=hello></p>")),
        check("link.anchor-missing")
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
        check("lead.form-no-consent")
            .is("medium", |s| s.swap_all("class=consent", ""))
            .is("pass", |s| s.swap_all("class=consent", "<div hidden>Дербес деректерді өңдеуге келісемін</div>"))
            .is("pass", |s| s.swap_all("class=consent", "<a href=/privacy>Условия</a>"))
            .is("not-applicable", |s| s.swap_all("class=consent", "").swap_all("<form", "<form><input name=q></form>")),
    ]
}
