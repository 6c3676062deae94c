//! What `fewest_export` does.

use fewest_export::{Bundle, Export, ExportError, Submission, Target, cpp};
use fewest_problem::{Convention, Package, ProblemError, Verdict};

use super::fixtures::{RIGHT_PANCAKES, judge, pancakes_folder, reference, setter};

pub fn every_target_is_written() {
    let judge = judge();
    let folder = pancakes_folder();
    let mut setter = setter(&judge, &folder, "pancakes");
    setter.add_samples().unwrap();
    setter.add_generated(1, false).unwrap();
    let solution = Submission {
        name: "accepted/right.py".into(),
        expected: Verdict::Accepted,
        files: Some(vec![("right.py".into(), RIGHT_PANCAKES.into())]),
    };
    let bundle = Bundle {
        problem: &setter.problem,
        task: &setter.task,
        statements: &setter.problem.statements().unwrap(),
        validator: None,
        solutions: &[solution],
    };
    let kattis = Target::Kattis { scoring: false };
    let targets = [kattis, Target::Domjudge, Target::Hydro, Target::Luogu, Target::Dmoj];
    let file_counts = targets.map(|target| Export::new(&bundle, target).unwrap().file_count());
    assert_eq!(file_counts, [13, 10, 6, 3, 7]);

    let mut export = Export::new(&bundle, kattis).unwrap();
    let out = folder.path().join("out");
    export.write(&out).unwrap();
    assert_eq!(Package::read(&out, &out).unwrap().title, "Pancakes");

    let occupied = export.write(&folder.path().join("pancakes"));
    assert!(matches!(occupied, Err(ExportError::Problem(ProblemError::Whole(..)))), "{occupied:?}");
}

pub fn standalone_programs_are_printed() {
    let reference = reference();
    let (validator, caveat) = cpp::input_validator(&reference.rules, &reference.solver);
    assert_eq!(caveat, None);
    let model = cpp::model_solution(&reference.rules);
    let checker = cpp::checker(&reference.rules, Convention::Kattis);
    for program in [validator, model, checker] {
        assert_eq!(program.matches("int main(").count(), 1);
    }
}
