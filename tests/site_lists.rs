//! Site lists as people keep them.

use crate::support::{Workspace, column, project_file};

const CLEAN: [&str; 3] = ["alpha.test", "beta.test", "xn--e1afmkfd.test"];

fn sites(space: &Workspace, list: impl AsRef<[u8]>, options: &str) -> (Vec<String>, String) {
    let output = space.pipe(&format!("catalog --list - --json {options}"), list);
    (column(&output.lines(), "site"), output.err)
}

#[test]
fn every_way_of_saving_a_list_gives_the_sites_of_a_clean_one() {
    let utf16: Vec<u8> = "\u{feff}Фирма\tСайт\r\nА\talpha.test\r\nБ\tbeta.test\r\nВ\tпример.test\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        "alpha.test\nbeta.test\nпример.test",
        "\u{feff}# prospects\r\n  ALPHA.test \r\n\r\nhttps://beta.test/about?x=1\r\n\u{200f}Пример.test\u{200e}\r\nalpha.test\r\n",
        "Клиенты на май\n\nНазвание;Сайт;Телефон\n\"А; и сыновья\";alpha.test;1\n;;\nБ;beta.test;2\nВ;пример.test;3\n",
        "نام؛سایت\nبهار؛alpha.test\nپارس؛beta.test\nالبرز؛пример.test\n",
        "1. alpha.test\n- beta.test\n• пример.test\n",
        "sep=;\nname;site\nA;\"alpha.test\nbeta.test\"\nC;пример.test\n",
        "name,url,mail\nA,alpha.test,a@alpha.test\n\"B, \"\"b\"\"\",beta.test,b@beta.test\nC,пример.test,\n",
    ];
    let workbook = std::fs::read(project_file("fixtures/sites.xlsx")).unwrap();
    let space = Workspace::new();
    let by_excel = [
        encoding_rs::WINDOWS_1251
            .encode("Фирма;Сайт\r\nАрман;alpha.test\r\nБереке;beta.test\r\nПример;пример.test\r\n")
            .0
            .into(),
        encoding_rs::WINDOWS_1256
            .encode("نام,سايت\r\nبهار,alpha.test\r\nپارس,beta.test\r\nالبرز,xn--e1afmkfd.test\r\n")
            .0
            .into(),
    ];
    for list in texts.map(Vec::from).into_iter().chain([utf16, workbook]).chain(by_excel) {
        assert_eq!(
            sites(&space, &list, ""),
            (CLEAN.map(String::from).into(), String::new()),
            "{}",
            String::from_utf8_lossy(&list)
        );
    }
}

#[test]
fn two_likely_columns_are_named_and_one_can_be_chosen() {
    let (space, list) = (Workspace::new(), "site,rival\nalpha.test,beta.test\n");
    let refused = space.pipe("catalog --list -", list);
    assert!(refused.code == 2 && refused.err.contains("rival") && refused.err.contains("--column"), "{}", refused.err);
    assert_eq!(sites(&space, list, "--column Rival").0, ["beta.test"]);
    assert_eq!(sites(&space, list, "--column 1").0, ["alpha.test"]);
}

#[test]
fn what_is_skipped_is_named() {
    let space = Workspace::new();
    let (sites, log) = sites(&space, b"alpha,test\nbeta.test\n", "");
    assert!(sites == ["beta.test"] && log.contains("line 1"), "{log}");
    assert!(space.pipe("audit --list -", "site\n").err.contains("holds no site"));
}

#[test]
fn a_list_that_would_swell_in_memory_is_refused() {
    let relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let workbook = |text: String, rows: usize| {
        let cells: String =
            (1..=rows).map(|row| format!(r#"<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>"#)).collect();
        let related = |kind, target| {
            format!(
                r#"<Relationships><Relationship Id="r" Type="{relations}/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, content) in [
            ("_rels/.rels", related("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{relations}"><sheets><sheet name="a" r:id="r"/></sheets></workbook>"#),
            ),
            ("xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/sheet1.xml")),
            ("xl/sharedStrings.xml", format!("<sst><si><t>{text}</t></si></sst>")),
            ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{cells}</sheetData></worksheet>")),
        ] {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    for (list, cause) in [
        (workbook("a".repeat(100_000), 2000), "more than 128 MiB"),
        (format!("alpha.test\nnote{}", ",".repeat(2 << 20)).into(), "line 2 starts a row of more than 1 MiB"),
        (format!("note{}", ",\"\n\"".repeat(1 << 20)).into(), "line 1 starts a row of more than 1 MiB"),
    ] {
        let refused = Workspace::new().pipe("catalog --list -", list);
        assert!(refused.code == 2 && refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn the_fences_of_a_block_of_code_are_no_firms() {
    let space = Workspace::new();
    space.write("firms.csv", "```csv\nФирма,Сайт\nЁлка,\nОкна,instagram.com/okna\n```\n");
    space.run("audit --list firms.csv");
    let index = space.read("reports/index.csv");
    assert!(index.lines().count() == 3 && index.contains("Ёлка") && !index.contains('`'), "{index}");
}
