//! Writes and reads workbooks for the tests of lists.

use std::collections::HashMap;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Url, Workbook};

/// A workbook of these rows. A cell `text→address` has a hyperlink, and a date or a number is stored as one.
pub fn workbook(rows: &[Vec<String>]) -> Vec<u8> {
    let (mut workbook, date_format) = (Workbook::new(), Format::new().set_num_format("dd.mm.yyyy"));
    let sheet = workbook.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, text) in (0..).zip(cells).filter(|(_, text)| !text.is_empty()) {
            let date = ExcelDateTime::parse_from_str(text).ok().filter(|_| text.len() == "2026-03-04".len());
            match (text.split_once('→'), date, text.parse::<u64>().ok().filter(|_| !text.starts_with('+'))) {
                (Some((label, address)), ..) => sheet.write_url(row, column, Url::new(address).set_text(label)),
                (_, Some(date), _) => sheet.write_datetime_with_format(row, column, date, &date_format),
                (.., Some(number)) => sheet.write_number(row, column, number as f64),
                _ => sheet.write_string(row, column, text),
            }
            .unwrap();
        }
    }
    workbook.add_worksheet().set_name("Памятка").unwrap().write_string(0, 0, "Звонить с 9 до 18").unwrap();
    workbook.save_to_buffer().unwrap()
}

/// The first sheet's rows. A time is given to the minute, as in `2026-03-04 12:00`.
pub fn rows_of(bytes: &[u8]) -> Vec<Vec<String>> {
    let sheet = Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let text = |cell: &Data| match cell {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        other => other.to_string(),
    };
    sheet.rows().map(|row| row.iter().map(text).collect()).collect()
}

/// The first sheet's rows below the header, by heading.
pub fn records_of(bytes: &[u8]) -> Vec<HashMap<String, String>> {
    let rows = rows_of(bytes);
    rows[1..].iter().map(|row| rows[0].iter().cloned().zip(row.iter().cloned()).collect()).collect()
}
