//! Whether schema.org markup describes a business.

use serde_json::Value;

/// Organization and LocalBusiness have some 200 subtypes; most share these endings.
const BUSINESS_ENDINGS: &[&str] = &[
    "Organization", "Business", "Store", "Service", "Shop", "Agency", "Agent", "Center", "Salon", "Club", "Clinic",
    "Contractor", "Dealer", "Repair", "Rental", "School", "Establishment", "Company", "Corporation", "Restaurant",
    "Hotel", "Hostel", "Motel", "Resort", "Dentist", "Physician", "Hospital", "Pharmacy", "Optician", "Attorney",
    "Notary", "Bakery", "BarOrPub", "DaySpa", "ExerciseGym", "Electrician", "Plumber", "Locksmith", "Florist",
    "AutoWash", "ChildCare", "Preschool", "NGO", "University", "VeterinaryCare", "DryCleaningOrLaundry",
    "HousePainter", "TattooParlor", "SelfStorage", "GasStation", "Winery", "Brewery",
];
/// The subtypes whose names have none of those endings.
const OTHER_BUSINESSES: &[&str] = &[
    "AdultEntertainment", "Airline", "AmusementPark", "AnimalShelter", "ArtGallery", "AutomatedTeller",
    "BankOrCreditUnion", "BedAndBreakfast", "BowlingAlley", "Campground", "Casino", "CommunityHealth", "Consortium",
    "Cooperative", "CovidTestingFacility", "DanceGroup", "Dermatology", "DiagnosticLab", "DietNutrition", "Distillery",
    "Emergency", "FireStation", "FundingScheme", "Geriatric", "GolfCourse", "GovernmentOffice", "Gynecologic",
    "InternetCafe", "Library", "LibrarySystem", "Midwifery", "MovieTheater", "MusicGroup", "Nursing", "Obstetric",
    "Oncologic", "OnlineMarketplace", "Optometric", "Otolaryngologic", "Pediatric", "PerformingGroup",
    "PhysiciansOffice", "Physiotherapy", "PlasticSurgery", "Podiatric", "PoliceStation", "PoliticalParty",
    "PostOffice", "PrimaryCare", "Project", "Psychiatric", "PublicHealth", "PublicSwimmingPool", "RadioStation",
    "ResearchProject", "SportsActivityLocation", "SportsTeam", "StadiumOrArena", "TelevisionStation", "TennisComplex",
    "TheaterGroup", "WorkersUnion",
];

pub fn is_business(schema_type: &str) -> bool {
    let name = schema_type.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
    OTHER_BUSINESSES.contains(&name)
        || name != "Service" && BUSINESS_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// None if the text is not JSON, even with the slips that lenient readers forgive: a wrapper meant for old
/// browsers, a closing semicolon, a line break inside a string.
pub fn describes_business(json_ld: &str) -> Option<bool> {
    let wrappers = ["/*<![CDATA[*/", "/*]]>*/", "//<![CDATA[", "//]]>", "<![CDATA[", "]]>", "<!--", "-->"];
    let bare = wrappers.iter().fold(json_ld.replace(char::is_control, " "), |text, wrapper| text.replace(wrapper, ""));
    serde_json::from_str(bare.trim_end_matches([';', ' '])).ok().map(|value| holds_business(&value))
}

fn holds_business(value: &Value) -> bool {
    let names_business = |types: &Value| match types {
        Value::Array(types) => types.iter().filter_map(Value::as_str).any(is_business),
        single => single.as_str().is_some_and(is_business),
    };
    match value {
        Value::Array(items) => items.iter().any(holds_business),
        Value::Object(node) => node.get("@type").is_some_and(names_business) || node.values().any(holds_business),
        _ => false,
    }
}
