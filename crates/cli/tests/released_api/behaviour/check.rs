//! What `fewest_check` does.

use std::path::Path;

use fewest_check::{CheckError, Tolerance, compare_tokens};

use super::fixtures::{board, reference};

const INPUT: &[u8] = b"2\n2 1 3\n1 3 2\n";

pub fn inputs_are_answered_and_validated() {
    let reference = reference();
    let path = Path::new("1.in");
    assert_eq!(reference.answer(path, INPUT).unwrap(), ("1\n3\n".to_owned(), 2));
    assert_eq!(reference.validate(path, INPUT).unwrap().len(), 2);

    let invalid = reference.validate(path, b"1\n1 2 4\n");
    let Err(CheckError::Invalid(diagnostic)) = invalid else { panic!("{invalid:?}") };
    assert_eq!(diagnostic.place(), (2, 5));

    let analysis = reference.analyze();
    assert_eq!(analysis.layers, Ok(vec![1, 2, 2, 1]));
    assert_eq!(analysis.hardest, [board(&[0, 2, 1])]);
}

pub fn a_wrong_output_gets_a_counterexample() {
    let reference = reference();
    let solved = reference.solve(Path::new("1.in"), INPUT).unwrap();
    assert_eq!(reference.write_answers(&solved), "1\n3\n");
    reference.check(&solved, b"1\r\n3").unwrap();

    let rejection = reference.check(&solved, b"1\n2\n").unwrap_err();
    assert_eq!(rejection.message, "you printed 2, the answer is 3");
    let counterexample = reference.counterexample(&rejection.case.unwrap());
    assert_eq!(counterexample.input, "1\n1 3 2\n");
    assert_eq!(counterexample.case, Some((2, 2)));
    let proof = counterexample.proof.unwrap();
    assert_eq!(proof.distance, Some(3));
    assert_eq!(proof.frames[3].rows, [["1", "2", "3"]]);
}

pub fn tokens_are_compared() {
    let loose = Tolerance { absolute: Some(0.1), ..Tolerance::default() };
    compare_tokens(b"1.05", b"1", loose).unwrap();
    let rejection = compare_tokens(b"1.05", b"1", Tolerance::default()).unwrap_err();
    assert_eq!(rejection.message, "line 1: you printed `1.05`, the answer is 1");
}
