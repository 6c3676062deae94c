use fewest_task::Convention;

use crate::package::tests::support::{notes, package, program, read, refusal, unsupported};

#[test]
fn a_checker_is_known_by_its_usual_names() {
    for name in ["checker.cpp", "SPJ.cc", "chk.c", "check.py"] {
        let import = read(&package("1", &[(name, ""), ("checker.exe", "")]));
        assert_eq!(program(&import, import.checker.as_deref()), name);
        assert_eq!(import.convention, Convention::Unknown);
    }
}

#[test]
fn a_checker_may_lie_beside_the_tests_or_in_a_folder_of_its_own() {
    let with = |name| package("data/a/1 data/b/1", &[(name, ""), ("std.cpp", "")]);
    for name in ["data/checker.cpp", "SPJ/spj.cpp"] {
        let import = read(&with(name));
        assert_eq!(program(&import, import.checker.as_deref()), name);
    }
    for name in ["data/a/checker.cpp", "data/spj_cpp.cpp", "old/chk.cpp"] {
        let refusal = refusal(&with(name));
        assert!(refusal.starts_with(&format!("{name}: this looks like a checker")), "{refusal}");
    }
}

#[test]
fn a_program_that_would_be_passed_over_is_refused() {
    for name in ["checker.exe", "spj", "check.pas", "sum_checker.cpp", "Interactor.java"] {
        let refusal = refusal(&package("1", &[(name, "")]));
        assert!(refusal.starts_with(&format!("{name}: this looks like a checker")), "{refusal}");
    }
    assert_eq!(
        refusal(&package("1", &[("grader.cpp", "")])),
        unsupported("grader.cpp", "graders that are built with a solution")
    );
    assert_eq!(
        refusal(&package("1", &[("chk.cpp", ""), ("spj.cpp", "")])),
        ": there are several checkers or several interactors here (chk.cpp, spj.cpp); \
         remove all but one"
    );
}

#[test]
fn a_checker_of_any_name_is_known_by_what_it_does() {
    for text in ["registerTestlibCmd(argc, argv);", "FILE *answer = fopen(argv[3], \"r\");"] {
        let refusal = refusal(&package("1", &[("比较器.cpp", text)]));
        assert!(refusal.starts_with("比较器.cpp: this looks like a checker"), "{refusal}");
    }
    assert_eq!(read(&package("1", &[("gen.cpp", "int n = atoi(argv[3]);")])).checker, None);
    let doubtful = read(&package("1", &[("corrector.py", "files = map(open, sys.argv[1:])")]));
    assert_eq!(
        notes(&doubtful)[1],
        "not used, though it looks like a checker, an interactor or a grader: corrector.py"
    );
}

#[test]
fn doubtful_tests_and_answers_are_named() {
    for (stems, file, text, phrase) in [
        ("1", "config.yaml.txt", "", "are not followed: config.yaml.txt"),
        ("1", "big.zip", "", "in these archives are not judged: big.zip"),
        ("1", "1.out", "other", "differ from the .ans files beside them: 1.out"),
        ("1 down/1", "README", "", "copies or handouts: down/1.in"),
        ("1 Sample/1", "README", "", "copies or handouts: Sample/1.in"),
        ("1 1-副本", "README", "", "copies or handouts: 1-副本.in"),
    ] {
        let notes = notes(&read(&package(stems, &[(file, text)])));
        assert!(notes.iter().any(|note| note.ends_with(phrase)), "{notes:?}");
    }
    assert_eq!(notes(&read(&package("1", &[("1.out", "answer\r\n")]))).len(), 1);
    let empty = notes(&read(&package("", &[("1.in", "1"), ("1.ans", "")])));
    assert!(empty[1].starts_with("every answer file is empty"), "{empty:?}");
}

#[test]
fn other_files_that_might_matter_are_named() {
    let files = ["files/check.cpp", "task.yaml", "2.out", "check.sh", "std.cpp"];
    assert_eq!(
        notes(&read(&package("1", &files.map(|name| (name, "")))))[1..],
        [
            "not used, though it looks like a checker, an interactor or a grader: files/check.cpp",
            "not read, so any limits, scores or checker set there are not followed: task.yaml",
            "not judged, since no input was found for these answers: 2.out",
        ]
    );
    assert_eq!(
        refusal(&package("", &[("2.out", "")])),
        ": there are no tests here; not judged, since no input was found for these answers: 2.out"
    );
}

#[test]
fn folders_whose_names_end_in_marks_are_paired() {
    let files = ["in/1.in", "out/1.out", "pub_in/1.in", "pub_out/1.out"].map(|name| (name, name));
    let dir = package("", &files);
    let import = read(&dir);
    let answers: Vec<_> =
        import.tests.all().iter().map(|test| test.answer.read().unwrap()).collect();
    assert_eq!(answers, [&b"out/1.out"[..], b"pub_out/1.out"]);
}
