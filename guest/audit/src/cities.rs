//! The cities that a local firm may name, in any case ending.

pub struct City {
    pub russian: &'static str,
    pub kazakh: &'static str,
    /// It is also the city's id in a record.
    pub english: &'static str,
    /// Former names and other spellings.
    others: &'static [&'static str],
}

const fn city(
    russian: &'static str,
    kazakh: &'static str,
    english: &'static str,
    others: &'static [&'static str],
) -> City {
    City { russian, kazakh, english, others }
}

/// Kazakhstan's cities of some 50,000 people or more.
#[rustfmt::skip]
const KAZAKHSTAN: &[City] = &[
    city("Алматы", "Алматы", "Almaty", &["Алма-Ата"]), city("Астана", "Астана", "Astana", &["Нур-Султан", "Нұр-Сұлтан", "Nur-Sultan"]),
    city("Шымкент", "Шымкент", "Shymkent", &["Чимкент"]), city("Караганда", "Қарағанды", "Karaganda", &[]),
    city("Актобе", "Ақтөбе", "Aktobe", &["Актюбинск"]), city("Тараз", "Тараз", "Taraz", &[]),
    city("Павлодар", "Павлодар", "Pavlodar", &[]), city("Усть-Каменогорск", "Өскемен", "Oskemen", &["Ust-Kamenogorsk"]),
    city("Семей", "Семей", "Semey", &["Семипалатинск"]), city("Атырау", "Атырау", "Atyrau", &[]),
    city("Костанай", "Қостанай", "Kostanay", &["Кустанай"]), city("Кызылорда", "Қызылорда", "Kyzylorda", &[]),
    city("Уральск", "Орал", "Uralsk", &[]), city("Петропавловск", "Петропавл", "Petropavl", &[]),
    city("Актау", "Ақтау", "Aktau", &[]), city("Темиртау", "Теміртау", "Temirtau", &[]),
    city("Туркестан", "Түркістан", "Turkistan", &[]), city("Кокшетау", "Көкшетау", "Kokshetau", &[]),
    city("Талдыкорган", "Талдықорған", "Taldykorgan", &[]), city("Экибастуз", "Екібастұз", "Ekibastuz", &[]),
    city("Рудный", "Рудный", "Rudny", &["Рудном"]), city("Жанаозен", "Жаңаөзен", "Zhanaozen", &[]),
    city("Жезказган", "Жезқазған", "Zhezkazgan", &[]), city("Балхаш", "Балқаш", "Balkhash", &[]),
    city("Каскелен", "Қаскелең", "Kaskelen", &[]), city("Конаев", "Қонаев", "Konaev", &["Капчагай", "Капшагай"]),
    city("Кентау", "Кентау", "Kentau", &[]), city("Талгар", "Талғар", "Talgar", &[]),
    city("Степногорск", "Степногорск", "Stepnogorsk", &[]), city("Щучинск", "Щучинск", "Shchuchinsk", &[]),
    city("Риддер", "Риддер", "Ridder", &[]),
];
/// The largest cities of its neighbours.
#[rustfmt::skip]
const NEIGHBOURS: &[City] = &[
    city("Бишкек", "Бішкек", "Bishkek", &[]), city("Ташкент", "Ташкент", "Tashkent", &[]),
    city("Минск", "Минск", "Minsk", &[]), city("Москва", "Мәскеу", "Moscow", &["Мск"]),
    city("Санкт-Петербург", "Санкт-Петербург", "Saint Petersburg", &["Петербург", "СПб", "Petersburg"]),
    city("Новосибирск", "Новосибирск", "Novosibirsk", &[]), city("Екатеринбург", "Екатеринбург", "Yekaterinburg", &[]),
    city("Казань", "Қазан", "Kazan", &[]), city("Нижний Новгород", "Нижний Новгород", "Nizhny Novgorod", &["Новгород"]),
    city("Челябинск", "Челябі", "Chelyabinsk", &[]), city("Красноярск", "Красноярск", "Krasnoyarsk", &[]),
    city("Самара", "Самара", "Samara", &[]), city("Уфа", "Уфа", "Ufa", &[]), city("Омск", "Омбы", "Omsk", &[]),
    city("Ростов-на-Дону", "Дондағы Ростов", "Rostov-on-Don", &["Ростов", "Ростове-на-Дону"]),
    city("Краснодар", "Краснодар", "Krasnodar", &[]), city("Воронеж", "Воронеж", "Voronezh", &[]),
    city("Пермь", "Пермь", "Perm", &[]), city("Волгоград", "Волгоград", "Volgograd", &[]),
    city("Саратов", "Саратов", "Saratov", &[]), city("Тюмень", "Түмен", "Tyumen", &[]),
    city("Барнаул", "Барнаул", "Barnaul", &[]), city("Оренбург", "Орынбор", "Orenburg", &[]),
    city("Астрахань", "Астрахан", "Astrakhan", &[]),
];
/// After a name without its last vowel.
const RUSSIAN_ENDINGS: [&str; 13] = ["", "а", "е", "ы", "у", "и", "я", "ю", "й", "ь", "ой", "ом", "ем"];
/// How the endings of place, origin, direction and belonging begin. More may follow, as in Алматыдағы.
const KAZAKH_ENDINGS: [&str; 14] =
    ["да", "де", "та", "те", "ға", "ге", "қа", "ке", "ның", "нің", "дың", "дің", "тың", "тің"];

pub fn with_id(id: &str) -> Option<&'static City> {
    KAZAKHSTAN.iter().chain(NEIGHBOURS).find(|city| city.english == id)
}

/// Knows the cities' names in lower case.
impl City {
    pub fn is_in_kazakhstan(&self) -> bool {
        KAZAKHSTAN.iter().any(|city| city.english == self.english)
    }
}

pub struct Gazetteer(Vec<(String, &'static City)>);

impl Gazetteer {
    pub fn new() -> Self {
        let names = |city: &'static City| {
            [city.russian, city.kazakh, city.english]
                .into_iter()
                .chain(city.others.iter().copied())
                .map(move |name| (name.to_lowercase(), city))
        };
        let mut names: Vec<_> = KAZAKHSTAN.iter().chain(NEIGHBOURS).flat_map(names).collect();
        names.sort_by_key(|(name, _)| start_of(name));
        Self(names)
    }

    /// Each mention in running text. A name starts with a capital there, which tells Семей from «семей».
    pub fn mentions<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'static City> + 'a {
        words(text)
            .filter(|word| word.starts_with(char::is_uppercase))
            .filter_map(|word| self.city(&word.to_lowercase()))
    }

    /// A title may also have a name in lower case, in an adjective, or joined to the firm's own.
    pub fn is_in_title(&self, title: &str) -> bool {
        const LONG_STEM: usize = 5;
        let title = title.to_lowercase();
        let is_within = |name: &str| stem(name).chars().count() >= LONG_STEM && title.contains(stem(name));
        words(&title).any(|word| self.city(word).is_some()) || self.0.iter().any(|(name, _)| is_within(name))
    }

    fn city(&self, word: &str) -> Option<&'static City> {
        let start = start_of(word);
        let first = self.0.partition_point(|(name, _)| start_of(name) < start);
        let mut alike = self.0[first..].iter().take_while(|(name, _)| start_of(name) == start);
        let is_form_of = |name: &str| {
            word == name
                || word.strip_prefix(stem(name)).is_some_and(|ending| RUSSIAN_ENDINGS.contains(&ending))
                || word
                    .strip_prefix(name)
                    .is_some_and(|ending| KAZAKH_ENDINGS.iter().any(|start| ending.starts_with(start)))
        };
        alike.find(|(name, _)| is_form_of(name)).map(|(_, city)| *city)
    }
}

/// The first two Cyrillic letters, which no ending changes. The names are sorted by them.
fn start_of(word: &str) -> u32 {
    word.as_bytes().first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !char::is_alphabetic(c) && c != '-').map(|word| word.trim_matches('-'))
}

fn stem(name: &str) -> &str {
    name.strip_suffix(['а', 'ы', 'й', 'ь']).unwrap_or(name)
}
