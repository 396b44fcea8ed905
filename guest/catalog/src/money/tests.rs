use proptest::prelude::*;

use super::*;

fn read(text: &str) -> String {
    let show =
        |figure: Figure| format!("{} {}", plain(figure.value), figure.sign.map_or("-", |sign| sign.resolve(&[])));
    figures_and_words(text, 0).map(show).collect::<Vec<_>>().join("; ")
}

#[test]
fn amounts_and_units_are_read_in_many_conventions() {
    for (text, expected) in [
        ("۱٬۲۴۶٬۰۰۰ تومان", "1246000 IRT"),
        ("٤٥٠٠٠ ريال", "45000 IRR"),
        ("31.700تومان", "31700 IRT"),
        ("۱/۲۵۰/۰۰۰ تومان", "1250000 IRT"),
        ("850 هزار تومان", "850 IRHT"),
        ("۲٫۵ میلیون تومان", "2500000 IRT"),
        ("۲ میلیون و ۳۰۰ هزار تومان", "2300000 IRT"),
        ("۲/۵ میلیون تومان", "2500000 IRT"),
        ("1403/09/12", "1403 -; 9 -; 12 -"),
        ("3200.000 تومان", "3200000 IRT"),
        ("فقط يک میلیون و دویست و سی و پنج هزار تومان یا 9 €", "1235000 IRT; 9 EUR"),
        ("$.75 $.05", "0.75 USD; 0.05 USD"),
        ("1,345,678.250 KWD", "1345678.25 KWD"),
        ("от 12 490 ₸", "12490 KZT"),
        ("1 299,90 руб.", "1299.9 RUB"),
        ("7041 530 руб", "7041 -; 530 RUB"),
        ("CHF 1'049.50", "1049.5 CHF"),
        ("₹1,23,456", "123456 INR"),
        ("4.750 KD", "4.75 KWD"),
        ("27€45", "27.45 EUR"),
        ("$14 $19", "14 USD; 19 USD"),
        ("$14 CAD", "14 CAD"),
        ("-15% 20 € 3 kg", "20 EUR; 3 -"),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_written_amount_is_read_back(whole in 1u64..100_000_000_000, cents in proptest::option::of(0u64..100), style in 0usize..5) {
        let (thousands, point, zero) = [(",", ".", '0'), (".", ",", '0'), (" ", ",", '0'), ("'", ".", '0'), ("٬", "٫", '۰')][style];
        let digits = whole.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let text = groups.join(thousands) + &cents.map(|cents| format!("{point}{cents:02}")).unwrap_or_default();
        let text: String = text.chars().map(|c| c.to_digit(10).and_then(|n| char::from_u32(zero as u32 + n)).unwrap_or(c)).collect();
        prop_assert_eq!(amount(&text), Some(Decimal::new((whole * 100 + cents.unwrap_or(0)) as i64, 2)));
    }

    #[test]
    fn figures_never_overlap(text in "([0-9۵.,/ $€%\n\u{1f}-]|US|S|تومان|هزار|млн){0,40}") {
        let spans: Vec<_> = figures(&text, 0).map(|figure| figure.span).collect();
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}
