//! What `fewest_generate` does.

use std::path::Path;

use fewest_generate::{
    AuditedTest, GenerateError, Hunt, MANIFEST_FILE, Manifest, Staging, Stream, altered_files,
    audit, generate,
};
use fewest_problem::{Problem, ProblemError};

use super::fixtures::{PANCAKES, folder, pancakes, reference};

pub fn a_set_is_generated_and_stored() {
    let folder = folder(&[]);
    let target = folder.path().join("tests");
    let staging = Staging::new(&target).unwrap();
    let (manifest, coverage) =
        generate(&pancakes(), &reference(), 7, &mut |test, input, answer| {
            staging.add(test, input, answer)
        })
        .unwrap();
    staging.commit(&manifest).unwrap();
    assert_eq!(coverage.max_distance, Some(3));
    assert_eq!(altered_files(&target, &manifest), []);
    assert_eq!(Manifest::read(&target.join(MANIFEST_FILE)).unwrap().as_ref(), Some(&manifest));

    let [(input_name, _), _] = manifest.tests[0].files();
    assert_eq!(
        std::fs::read_to_string(target.join(&input_name)).unwrap(),
        "6\n3 2 1\n2 3 1\n3 1 2\n1 3 2\n1 2 3\n2 1 3\n"
    );
    std::fs::write(target.join(&input_name), "edited").unwrap();
    assert_eq!(altered_files(&target, &manifest), [(input_name, true)]);
}

pub fn an_impossible_plan_is_the_problems_fault() {
    let text = PANCAKES.replace(r#"pick = "all""#, "depth = [7, 9]");
    let problem = Problem::parse("pancakes", Path::new("pancakes"), text).unwrap();
    let result = generate(&problem, &reference(), 7, &mut |_, _, _| Ok(()));
    assert!(matches!(result, Err(GenerateError::Problem(ProblemError::At(_)))), "{result:?}");
}

pub fn weak_tests_are_audited() {
    let reference = reference();
    let solved = reference.solve(Path::new("1.in"), b"1\n2 1 3\n").unwrap();
    let test = AuditedTest { name: "1".into(), group: "all".into(), solved };
    let audit = audit::<GenerateError>(&reference, [Ok(test)].into_iter(), &|_| {}).unwrap();
    assert!(audit.exhaustive);
    assert_eq!(audit.cases_compared, 6);
    assert_eq!(audit.mutants.iter().filter(|mutant| mutant.survives()).count(), 3);
}

pub fn draws_follow_from_the_seed() {
    assert_eq!(Stream::new(1, "all", 0).below(1_000_000), 659_956);
    assert_eq!(Hunt::new(&reference(), 1).unwrap().total(), Some(6));
}
