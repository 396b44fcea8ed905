//! What is taken from one page.

use crate::site::read;

const PAGE: &str = "https://zhaina.example/a/";

#[test]
fn a_contact_link_keeps_its_kind_and_no_address() {
    let html = "<base href=/b/><a href='c#top' rel=nofollow>Ткани<br>и кожа</a><a href=tel:+77010001122></a>\
                <a href=mailto:a@b.example></a><a href='//wa.me/77010001122'></a><a href='/{{ path }}'></a>";
    let links = read(PAGE, html.as_bytes()).facts.links;
    let kinds: Vec<_> = links.iter().map(|link| (link.kind.as_ref(), link.url.as_deref())).collect();
    let web = ("web", Some("https://zhaina.example/b/c"));
    assert_eq!(kinds, [web, ("phone", None), ("email", None), ("whatsapp", None), ("other", None)]);
    assert_eq!((links[0].text.as_str(), links[0].nofollow), ("Ткани и кожа", true));
}

#[test]
fn a_form_keeps_its_destination_and_field_types_but_no_value() {
    let html = "<form method=POST action='https://forms.example/send?key=secret'><input name=who value=secret>\
                <input type=tel><textarea>secret</textarea></form>";
    let facts = read(PAGE, html.as_bytes()).facts;
    let form = &facts.forms[0];
    assert_eq!(
        (form.method, form.destination.as_deref()),
        (mehman_audit::wit::page_types::FormMethod::Post, Some("https://forms.example"))
    );
    assert_eq!(form.fields, ["text", "tel", "textarea"]);
    assert!(!format!("{facts:?}").contains("secret"));
}

#[test]
fn windows_1251_and_its_entities_for_kazakh_letters_are_decoded() {
    let facts = read(PAGE, b"<meta charset=windows-1251><title>\xc6\xe8&#1211;\xe0\xe7</title>").facts;
    assert_eq!(facts.title.as_deref(), Some("Жиһаз"));
    assert!(facts.counts.contains(&("title_chars".into(), 5)));
}

#[test]
fn the_pages_that_tell_most_are_followed_first() {
    let paths = "/privacy /blog/1 /blog/2 /works/1 /kk /zayavka /cart /about /kontakty //other.example/contacts";
    let html: String = paths.split(' ').map(|path| format!("<a href={path}></a>")).collect();
    let follow = read(PAGE, html.as_bytes()).follow.join(" ").replace("https://zhaina.example", "");
    assert_eq!(follow, "/kontakty /about /zayavka /kk /blog/1 /works/1 /blog/2 /privacy");
}

#[test]
fn a_long_menu_of_categories_leaves_room_for_products_and_contacts() {
    let menu = |href: &dyn Fn(usize) -> String| (0..200).map(|n| format!("<a href='{}'>{n}</a>", href(n))).collect();
    let routed: String = menu(&|n| format!("/index.php?route=product/category&path={n}"));
    let flat: String = menu(&|n| format!("/shelf-{n}"));
    for (menu, product, contacts) in
        [(routed, "/index.php?route=product/product&product_id=7", "/index.php?id=4"), (flat, "/sofa-oslo", "/page-4")]
    {
        let html = format!(
            "<header>{menu}<a href='{contacts}'></a></header><a href='{product}'>Диван</a><a href='{contacts}'>Контакты</a>"
        );
        let follow = read(PAGE, html.as_bytes()).follow;
        for wanted in [product, contacts] {
            assert!(follow[..12].contains(&format!("https://zhaina.example{wanted}")), "{wanted}");
        }
    }
}
