//! The clusters and review answers in a frozen store.

use super::sites::GOODS;
use crate::support::{Workspace, column};

/// A reviewer rejects the match of the first good between `east` and `west`, and confirms those of the second. `south`
/// is then reset and forgotten.
pub fn fill(space: &Workspace) {
    space.json("catalog http://east.test http://west.test http://south.test");
    space.json("match");
    space.run("export review --rows 10000");
    let answer = |line: &str| match line {
        _ if line.contains(GOODS[0]) && !line.contains("south.test") => line.replacen(r#""""#, "no", 1),
        _ if line.contains(GOODS[1]) => line.replacen(r#""""#, "yes", 1),
        _ => line.to_owned(),
    };
    space.write("review.csv", space.read("review.csv").lines().map(answer).collect::<Vec<_>>().join("\n"));
    assert_eq!(space.run("match --answers review.csv").code, 0);
    space.json("reset south.test");
    space.json("forget south.test");
}

pub fn assert_answers_hold(space: &Workspace) {
    space.json("catalog http://east.test http://west.test");
    space.json("match");
    let clustered = column(&space.json("export clusters --shop east.test"), "id");
    assert_eq!(clustered, ["2", "3"]);
    space.run("export benchmark --ratios 1,0,0");
    assert!(space.read("benchmark/train.jsonl").contains(r#""label_source":"person""#));
}
