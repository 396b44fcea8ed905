//! The guest as the host meets it: pages into `read_page`, a record into `judge`, a report into `render`.

mod cases;
mod checks;
mod comparison;
mod edits;
mod fixes;
mod gathering;
mod html;
mod judgement;
mod markup;
mod messages;
mod pitches;
mod plain;
mod record;
mod rendering;
mod site;
