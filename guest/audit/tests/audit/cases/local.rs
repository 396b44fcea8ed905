//! What customers in Kazakhstan expect.

use super::{Case, check};
use crate::markup::KAZAKH;
use crate::site::Site;

const OTHER_MAP: &str = "<a href=https://yandex.kz/maps/org/1>Как добраться</a>";

fn in_almaty(site: &mut Site) -> &mut Site {
    site.body("/contacts", "<p>г. Алматы, ул. Абая, 1</p>")
}

pub fn cases() -> Vec<Case> {
    vec![
        check("lang.no-kazakh")
            .is("low", in_almaty)
            .is("low", |s| s.body("/", "Мастер — Әлия Қасымова").move_to("https://zhaina.kz"))
            .is("pass", |s| in_almaty(s).body("/", "<a href=/kz/><img src=/flag.png alt=''></a>"))
            .is("pass", |s| in_almaty(s).body("/", "<a href=/?lang=kk><img src=/flag.png alt=''></a>"))
            .is("pass", |s| in_almaty(s).body("/", "<a href=//kz.zhaina.example/><img src=/flag.png alt=''></a>"))
            .is("pass", |s| in_almaty(s).body("/", &KAZAKH.repeat(12)))
            .is("unknown", |s| in_almaty(s).body("/", "<select><option>РУС<option>ҚАЗ</select>"))
            .is("unknown", |s| in_almaty(s).head("/", "<script src=//cdn.gtranslate.net/float.js></script>"))
            .is("not-applicable", |s| s.body("/contacts", "<p>г. Уфа, ул. Ленина, 1</p>")),
        check("content.old-city-name")
            .is("low", |s| s.body("/", "<p>г. Нур-Султан, пр. Туран, 5</p>"))
            .is("pass", |s| s.body("/", "<p>г. Астана (Нур-Султан), пр. Туран, 5</p>"))
            .is("pass", |s| s.body("/", "<p>г. Алматы, проспект Нурсултана Назарбаева, 5</p>"))
            .is("pass", |s| s.body("/services", "<p>В 2020 году мы были в г. Нур-Султан, пр. Туран, 5</p>")),
        check("lead.no-2gis")
            .is("info", |s| in_almaty(s).swap_all("2gis.kz", OTHER_MAP))
            .is("pass", in_almaty)
            .is("not-applicable", |s| in_almaty(s).swap_all("2gis.kz", ""))
            .is("not-applicable", |s| s.swap_all("2gis.kz", OTHER_MAP)),
    ]
}
