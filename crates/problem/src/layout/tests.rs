use super::*;

/// The tests among the files, as `INPUT>ANSWER`, and the doubts about them.
fn read(files: &str) -> (String, Vec<Doubt>) {
    let names = words(files);
    let layout = Layout::of(&names);
    let describe = |pair: &Pair| {
        format!("{}>{}", names[pair.input], pair.answer.map_or("", |answer| &names[answer]))
    };
    (layout.pairs.iter().map(describe).collect::<Vec<_>>().join(" "), layout.doubts)
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn the_usual_layouts_are_paired_in_any_letter_case() {
    let layouts = [
        "input1.txt>output1.txt Input2.TXT>OUTPUT2.txt",
        "input/1.in>output/1.out input/2.in>output/2.ans",
        "in/a.txt>out/a.txt",
        "input/input00.txt>output/output00.txt",
        "p.in.1>p.out.1 p.in.1a>p.out.1a p.dummy.in.1>p.dummy.out.1",
        "p.in1>p.out1 p.in2>p.ou2",
        "I.1>O.1 I.10>O.10",
        "1.in>1.sol 2.in>2.ok 3.inp>3.out 4.input>4.output 5.in>5.expected",
        "tests/01>tests/01.a 2.txt>2.ans 3.dat>3.out",
        "1.in.txt>1.out.txt 2_in.txt>2_out.txt in3>ans3 input.4>output.4 in5.in>out5.out",
        "test1/input.txt>test1/output.txt test2/in>test2/out",
        "Sum1.IN>sum1.out",
        "input.txt>output.txt",
    ];
    for layout in layouts {
        let files = layout.replace('>', " ") + " input.cpp README.md notes.txt Makefile a.out";
        assert_eq!(read(&files), (layout.to_owned(), Vec::new()));
    }
}

#[test]
fn the_jurys_answer_goes_before_an_output() {
    assert_eq!(read("1.in 1.out 1.ans"), ("1.in>1.ans".into(), Vec::new()));
    assert_eq!(
        read("input1.txt output1.txt expected1.txt"),
        ("input1.txt>expected1.txt".into(), vec![Doubt::PassedOver(words("output1.txt"))])
    );
}

#[test]
fn an_input_keeps_its_place_without_an_answer() {
    assert_eq!(read("1.in 1.out 2.in").0, "1.in>1.out 2.in>");
    assert_eq!(read("I.1 O.1 I.2").0, "I.1>O.1 I.2>");
    assert_eq!(read("1.in input/1.in output/1.out").0, "1.in> input/1.in>");
}

#[test]
fn what_is_not_judged_is_named() {
    let (tests, doubts) = read("1.in 1.out 2.out 3.in.gz input.txt output.txt");
    assert_eq!(tests, "1.in>1.out");
    let lone = Doubt::AnswersWithoutInputs(words("2.out output.txt"));
    assert_eq!(doubts, [lone, Doubt::PassedOver(words("3.in.gz input.txt"))]);
    assert_eq!(read("01 01.a 02").1, [Doubt::PassedOver(words("02"))]);
    assert_eq!(listed(&words("a b c d e f g")), "a, b, c, d, e and 2 more");
}

#[test]
fn several_problems_are_told_from_kinds_of_test() {
    for (files, families) in [
        ("sum1.in sum2.in mul1.in sample1.in", "mul sum"),
        ("data/sum/1.in data/mul/1.in", "mul sum"),
        ("T1/1.in T2/1.in", "t1 t2"),
    ] {
        assert_eq!(read(files).1, [Doubt::SeveralProblems(words(families))]);
    }
    for files in [
        "sample1.in test1.in hack1.in 1.in",
        "sum1.in ex_sum1.in sum_large1.in large/sum1.in",
        "subtask1_line.in subtask2/star.in 01-chain.in 02-tree.in",
    ] {
        assert_eq!(read(files).1, []);
    }
}
