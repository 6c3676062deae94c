//! What `fewest_report` does.

use std::collections::BTreeMap;

use fewest_problem::Verdict;
use fewest_report::{Layers, Page, Scoreboard, Standing, is_junit, is_page, junit};

use super::fixtures::reference;

fn standing(name: &str, score: Result<(f64, Verdict), &'static str>) -> Standing {
    Standing { name: name.into(), page: format!("{name}.html"), scores: vec![score], notes: vec![] }
}

pub fn a_scoreboard_ranks_its_rows() {
    let standings =
        vec![standing("ada", Err("missing")), standing("bob", Ok((50.0, Verdict::WrongAnswer)))];
    let scoreboard = Scoreboard::new(vec!["doubling".into()], standings);
    let (rank, first) = &scoreboard.rows()[0];
    assert_eq!(*rank, 1);
    assert_eq!(first.total(), 50.0);
    assert_eq!(
        String::from_utf8(scoreboard.csv()).unwrap(),
        "\u{feff}rank,name,total,doubling,notes\r\n1,bob,50,50,\r\n2,ada,0,,\r\n"
    );
}

pub fn a_page_escapes_its_text() {
    let mut page = Page::new("Pancakes", "Results");
    page.remarks("Notes", &["<odd> remark".into()])
        .analysis(&reference().analyze(), None)
        .layers(Layers { boards: vec![1, 2, 2, 1], cases: BTreeMap::new() });
    let html = page.to_string();
    assert!(is_page(html.as_bytes()));
    assert!(!is_page(b"<html></html>"));
    assert_eq!(html.matches("&#60;odd&#62; remark").count(), 1);
}

pub fn junit_reports_a_broken_problem() {
    let xml = junit(&[], &[("pancakes".into(), "it has no goal".into())]);
    assert!(is_junit(xml.as_bytes()));
    assert!(!is_junit(b"<testsuites/>"));
    assert_eq!(xml.matches("<testcase ").count(), 1);
    assert!(xml.contains("it has no goal"), "{xml}");
}
