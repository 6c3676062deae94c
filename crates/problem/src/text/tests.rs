use std::sync::Arc;

use fewest_files::Span;
use fewest_puzzle::MoveId;

use crate::model::Rules;
use crate::testing::{SLIDING, parse};
use crate::text::reader::Strictness::{self, Exact, Lenient};

fn rules(tables: &str) -> Arc<Rules> {
    parse(tables).unwrap().rules().unwrap().clone()
}

/// The sliding puzzle, with at most two cases after their count.
fn counted() -> Arc<Rules> {
    rules(&format!("{SLIDING}[input]\ncases = 'count'\nmax-cases = 2"))
}

#[track_caller]
fn read(rules: &Rules, text: &str, strictness: Strictness) -> Vec<String> {
    let input = rules.read_input(text.as_bytes(), strictness).unwrap();
    input.cases.iter().map(|case| rules.write_typed(case)).collect()
}

#[track_caller]
fn assert_fault(text: &[u8], strictness: Strictness, span: Span, message: &str) {
    let fault = counted().read_input(text, strictness).unwrap_err();
    assert_eq!((fault.span, fault.message.as_str()), (span, message));
}

#[test]
fn each_form_is_read_and_written_back() {
    let forms = [
        ("grid", "2 1\n0 3\n"),
        ("line", "2 1 0 3\n"),
        ("packed-grid", "21\n03\n"),
        ("packed-line", "2103\n"),
    ];
    for (form, board) in forms {
        let rules = rules(&format!("{SLIDING}[input]\ncases = 'until-eof'\nboard = '{form}'"));
        let text = board.repeat(2);
        assert_eq!(read(&rules, &text, Exact), ["2 1 / 0 3"; 2]);
        let input = rules.read_input(text.as_bytes(), Exact).unwrap();
        assert_eq!(input.offsets, [0, board.len()]);
        assert_eq!(rules.write_input(&input.cases), text);
    }
}

#[test]
fn a_long_name_ends_where_the_template_goes_on() {
    let rules = rules(
        "[puzzle]\ntiles = '10 黑'\nmoves = [{ swap = 'orthogonal' }]\n\
         [input]\ncase = 'to {goal};{start}.'",
    );
    assert_eq!(read(&rules, "to 10 黑;黑 10.\n", Exact), ["黑 10 -> 10 黑"]);
}

#[test]
fn lenient_reading_takes_any_white_space_and_any_number_of_cases() {
    let text = "\u{feff}03\r\n1 2 3 0\u{a0}1\t2\u{3000}3 0\n\n 0 1\n2 3";
    assert_eq!(read(&counted(), text, Lenient), ["1 2 / 3 0", "1 2 / 3 0", "0 1 / 2 3"]);
}

#[test]
fn exact_reading_takes_only_the_format() {
    assert_fault(b"1\n1 2 3 0\n", Exact, 5..6, "expected a line break, found a space");
    assert_fault(b"1\r\n", Exact, 1..2, "expected a line break, found a carriage return");
    assert_fault(b"1\n1 2\n3 0", Exact, 9..9, "expected a line break, found the end of the file");
    assert_fault(b"01\n", Exact, 0..2, "expected the number of cases, in plain digits, found `01`");
    assert_fault(b"3\n", Exact, 0..1, "the number of cases must be from 1 to 2");
}

#[test]
fn a_fault_points_at_its_cause() {
    assert_fault(b"1\n1 2\n33 0\n", Lenient, 6..8, "`33` is not a tile; the tiles are 1 2 3 0");
    let surplus = "one `1` too many: a board has 1, and this one lacks a `3`";
    assert_fault(b"1\n1 2\n1 0\n", Lenient, 6..7, surplus);
    let short = "the first line promises 2 cases, but the file ends after 1";
    assert_fault(b"2\n1 2\n3 0\n", Lenient, 10..10, short);
    let long = "expected the end of the file after case 1, found `1`";
    assert_fault(b"1\n1 2\n3 0\n1", Lenient, 10..11, long);
    let utf16 = "expected the number of cases, in plain digits, found a UTF-16 byte-order mark";
    assert_fault(b"\xff\xfe1\0\n\0", Lenient, 0..4, utf16);
}

#[test]
fn batches_end_with_the_file_or_with_a_fault() {
    let sizes = |text: &str| -> Vec<_> {
        let rules = counted();
        let batches = rules.read_batches(text.as_bytes(), 2);
        batches.map(|batch| batch.ok().map(|input| input.cases.len())).collect()
    };
    let boards = "1 2\n3 0\n".repeat(3);
    assert_eq!(sizes(&format!("3\n{boards}")), [Some(2), Some(1)]);
    assert_eq!(sizes(&format!("4\n{boards}")), [Some(2), None]);
}

#[test]
fn a_board_may_be_typed_in_many_ways() {
    let rules = rules(SLIDING);
    for text in ["2 1 / 0 3", "2103", "[[2,1],[0,3]]", "21|03", "2，1；0，3"] {
        assert_eq!(rules.write_typed(&rules.read_typed(text).unwrap()), "2 1 / 0 3", "{text}");
    }
    let fault = rules.read_typed("210/3").unwrap_err();
    assert_eq!((fault.span, &*fault.message), (2..3, "a row ends here, but rows have 2 tiles"));
}

#[test]
fn punctuation_that_names_a_tile_is_a_tile() {
    let rules = rules("[puzzle]\ntiles = '- >'\nmoves = [{ swap = 'orthogonal' }]");
    assert_eq!(rules.write_typed(&rules.read_typed("-> -> >-").unwrap()), "- > -> > -");
}

#[test]
fn answers_follow_their_templates() {
    let rules = rules(
        "[puzzle]\ngoal = 'a b c'\nmoves = [{ reverse = 'prefixes', names = ['X', 'Y'] }]\n\
         [output]\ncase = '#{n}: {distance} {moves}'\nunreachable = '#{n}: no'\nseparator = ','",
    );
    let mut text = String::new();
    rules.write_answer(&mut text, 1, Some((2, &[MoveId(1), MoveId(0)])));
    rules.write_answer(&mut text, 2, None);
    assert_eq!(text, "#1: 2 Y,X\n#2: no\n");
}
