//! What `gen` hunts for, beyond what it draws.

use fewest_problem::Problem;
use fewest_task::Oracle;

use crate::support::{
    Test, generate, generate_again, oracle, problem, real_problem, real_problem_with, test_set,
    with_effort,
};

fn greatest_distance(problem: &Problem) -> u32 {
    let (_, coverage) = generate(&oracle(problem), 0).unwrap();
    coverage.distances.into_keys().max().flatten().unwrap()
}

fn with_purpose<'a>(tests: &'a [Test], words: &str) -> Vec<&'a Test> {
    tests.iter().filter(|test| test.purpose.contains(words)).collect()
}

#[test]
fn a_low_effort_already_goes_far_beyond_what_is_drawn() {
    for (id, least) in [("keys", 800), ("pots", 150), ("tour", 14)] {
        let greatest = greatest_distance(&with_effort(real_problem(id), 0.03));
        assert!(greatest >= least, "{id}: {greatest}");
    }
}

#[test]
#[ignore = "slow"]
fn the_default_effort_reaches_its_targets() {
    // The last four are three quarters of the greatest that there is.
    let targets = [
        ("labyrinth", 400_000),
        ("keys", 800),
        ("sokoban", 60),
        ("pots", 180),
        ("cow", 75_000),
        ("editing", 4),
        ("plate", 17),
        ("tour", 15),
    ];
    for (id, least) in targets {
        let greatest = greatest_distance(&with_effort(real_problem(id), 1.0));
        assert!(greatest >= least, "{id}: {greatest}");
    }
}

#[test]
fn a_large_grid_gets_a_shape_and_each_aim_gets_a_test_with_a_short_recipe() {
    let group = "[[tests.group]]\nname = 'g'\nbounds = { n = '1..120', m = '1..120' }";
    let (tests, _) =
        generate(&oracle(&with_effort(real_problem_with("labyrinth", group), 0.03)), 0).unwrap();
    let distance =
        |test: &Test| test.answer.lines().nth(1).map(|line| line.parse::<u32>().unwrap());
    let greatest = distance(with_purpose(&tests, "the greatest answer found")[0]).unwrap();
    assert!(greatest > 120 * 120 / 2, "{greatest}");
    assert_eq!(tests.iter().filter_map(distance).max(), Some(greatest));

    let mut between: Vec<_> =
        with_purpose(&tests, "an answer between").into_iter().filter_map(distance).collect();
    between.sort_unstable();
    assert_eq!(between, [1, 4, 8, 12].map(|sixteenths| greatest * sixteenths / 16));
    let hopeless = with_purpose(&tests, "ends with no solution")[0];
    assert!(hopeless.answer == "NO\n" && hopeless.input.matches('.').count() > 5000);
    assert!(tests.iter().any(|test| test.input.len() == "1 2\nAB\n".len()));
    assert!(
        tests.iter().filter(|test| test.input.len() > 14_000).all(|test| test.recipe.len() < 7000)
    );
    assert!(tests.is_sorted_by_key(|test| test.input.len()));
}

#[test]
fn a_depth_that_drawing_does_not_reach_is_climbed_to() {
    let group = "[[tests.group]]\nname = 'g'\nfiles = 3\ndepth = [150, 160]\nbounds = { n = '1..12', m = '1..12' }";
    let (tests, _) =
        generate(&oracle(&with_effort(real_problem_with("keys", group), 0.02)), 0).unwrap();
    let distances: Vec<u32> =
        tests.iter().map(|test| test.answer.trim().parse().unwrap()).collect();
    assert!(
        distances.len() == 3 && distances.iter().all(|distance| (150..=160).contains(distance)),
        "{distances:?}"
    );
}

#[test]
fn each_group_catches_every_mistake_or_says_that_it_has_no_room() {
    let groups = "[[tests.group]]\nname = 'small'\nbounds = { n = '1..5', m = '1..5' }\n\
                  [[tests.group]]\nname = 'large'\nbounds = { n = '9..12', m = '9..12' }\n\
                  [[tests.group]]\nname = 'cramped'\nfiles = 1\nbounds = { n = '1..5', m = '1..5' }";
    let problem = with_effort(real_problem_with("labyrinth", groups), 0.05);
    let (tests, coverage) = generate(&oracle(&problem), 0).unwrap();
    let auditor = oracle(&with_effort(problem, 0.01));
    let survivors = |group: &str| {
        let inputs = tests.iter().filter(|test| test.group == group).map(|test| &test.input);
        let mutants = auditor.auditor().unwrap().audit(&test_set(inputs)).unwrap().mutants;
        // No small grid has the longest paths.
        let survivors = mutants
            .into_iter()
            .filter(|mutant| mutant.survives() && !mutant.name.contains("cut off"));
        survivors.map(|mutant| mutant.name).collect::<Vec<_>>()
    };
    assert_eq!([survivors("small"), survivors("large")], [[""; 0]; 2]);
    assert!(!survivors("cramped").is_empty());
    let without_room: Vec<_> =
        coverage.caveats.iter().filter(|caveat| caveat.contains("no room")).collect();
    assert!(
        without_room.len() == 1 && without_room[0].starts_with("group cramped"),
        "{without_room:?}"
    );
}

/// A step goes to either side, and a flight to any place with the same number.
const FLIGHTS: &str = "
same = {}
for i in range(n):
    same.setdefault(a[i], []).append(i)
start, target = (0, False), (n - 1, False)
def moves(i, flying):
    if flying:
        for j in same[a[i]]:
            yield 'land', (j, False), 0
    else:
        if i + 1 < n:
            yield 'right', (i + 1, False), 1
        if i > 0:
            yield 'left', (i - 1, False), 1
        yield 'fly', (same[a[i]][0], True), 1
";

#[test]
fn a_test_is_small_and_catches_the_mistakes_that_its_purpose_names() {
    let fields = "fields = { n = '1..5000', a = { list = 'n', of = '0..10**7' } }";
    let flights = problem(fields, FLIGHTS);
    let (tests, _) = generate(&oracle(&with_effort(flights.clone(), 0.3)), 2).unwrap();
    assert!(!with_purpose(&tests, "with the moves in another order").is_empty());
    let auditor = oracle(&with_effort(flights, 0.001));
    for test in with_purpose(&tests, "to catch: ") {
        assert!(test.input.split_whitespace().count() <= 2000, "{}", test.purpose);
        let mutants = auditor.auditor().unwrap().audit(&test_set([&test.input])).unwrap().mutants;
        let (_, named) = test.purpose.split_once("to catch: ").unwrap();
        for mutant in mutants.iter().filter(|mutant| !mutant.caught) {
            assert!(named.split("; ").all(|name| name != mutant.name), "{}", test.purpose);
        }
    }
}

#[test]
fn a_wall_that_takes_six_lines_in_a_row_is_found() {
    let tables = "output.unreachable = '-1'\n\
                  input.require = ['len({u for u, v in jumps} | {v for u, v in jumps}) == 2 * m']\n\
                  fields = { n = '4..400', m = '0..n // 4', jumps = { lines = 'm', of = ['2..n - 1', '2..n - 1'] } }";
    let rules = "to = {u: v for u, v in jumps}\nstart, target = 1, n\ndef moves(p):\n    \
                 for q in range(p + 1, min(p + 6, n) + 1):\n        yield 'throw', to.get(q, q)";
    let (tests, _) = generate(&oracle(&with_effort(problem(tables, rules), 0.3)), 0).unwrap();
    assert!(tests.iter().any(|test| test.answer == "-1\n"));
}

#[test]
fn stated_numbers_of_cases_and_shares_are_kept() {
    let rules = "start, target = a, b\ndef moves(x):\n    if x > 0:\n        yield 'down', x - 1";
    let fields = "fields = { a = '0..99', b = '0..99' }\noutput.unreachable = '-1'";
    let several = format!(
        "{fields}\ninput = {{ cases = 'count', max-cases = 50 }}\n[[tests.group]]\nname = 'g'\nfiles = 9\ncases = 7"
    );
    let (tests, _) = generate(&oracle(&problem(&several, rules)), 0).unwrap();
    assert_eq!(tests.iter().map(|test| test.answer.lines().count()).collect::<Vec<_>>(), [7; 9]);

    let half = format!("{fields}\n[[tests.group]]\nname = 'g'\nfiles = 10\nunreachable = 0.5");
    let (tests, _) = generate(&oracle(&problem(&half, rules)), 0).unwrap();
    assert_eq!(tests.iter().filter(|test| test.answer == "-1\n").count(), 5);
}

#[test]
fn a_fault_that_only_a_hunted_case_meets_is_an_error_that_quotes_it() {
    let rules = "start, target = 0, a + b\ndef moves(x):\n    yield 'on', x + 1 + 0 // (x - 1900)";
    let fields = "fields = { a = '0..999', b = '0..999' }\ninput.require = ['a % 7 == 3', 'b % 5 == 1', 'a + b != 1993']";
    let error = generate(&oracle(&problem(fields, rules)), 0).unwrap_err().to_string();
    assert!(error.contains("divides by zero") && error.contains("the input is:"), "{error}");
}

#[test]
fn a_recipe_that_is_damaged_makes_no_test() {
    let oracle = oracle(&problem(
        "fields.n = '1..9'",
        "start, target = n, 0\ndef moves(x):\n    yield '-', x - 1",
    ));
    let (tests, _) = generate(&oracle, 0).unwrap();
    let with_recipe = |recipe: &str| {
        generate_again(&oracle, 0, &[Test { recipe: recipe.into(), ..tests[0].clone() }])
    };
    assert_eq!(with_recipe("[").unwrap(), None);
    for recipe in [
        r#"[{"root":{"text":"10\n"}}]"#,
        r#"[{"root":{"drawn":[[0,0,0,0],3,99]}}]"#,
        r#"[{"root":{"text":"9\n"},"steps":[{"fill":[7,1]}]}]"#,
        r#"[{"root":{"text":"9\n"}},{"root":{"text":"8\n"}}]"#,
        "[]",
    ] {
        assert!(with_recipe(recipe).is_err(), "{recipe}");
    }
}

#[test]
fn a_total_beyond_64_bits_is_never_taken_for_no_solution() {
    let line = "start, target = 0, n\ndef moves(x):\n    for y in (x - 1, x + 1):\n        if 0 <= y <= 20:\n            yield 'to', y, 10**18\n";
    for more in ["", "reversible = True"] {
        let problem =
            problem("fields.n = '0..20'\noutput.unreachable = '-1'", &format!("{line}{more}"));
        let (tests, _) = generate(&oracle(&problem), 0).unwrap();
        let answers: Vec<i64> =
            tests.iter().map(|test| test.answer.trim().parse().unwrap()).collect();
        assert_eq!(
            (answers.iter().min(), answers.iter().max()),
            (Some(&0), Some(&(9 * 10_i64.pow(18))))
        );
    }
}

#[test]
fn a_group_of_the_deepest_has_no_shallow_case() {
    let group = "[[tests.group]]\nname = 'g'\nfiles = 4\npick = 'deepest'";
    let (tests, _) = generate(&oracle(&real_problem_with("pots", group)), 0).unwrap();
    assert!(tests.len() == 4 && tests.iter().all(|test| test.answer.lines().count() > 120));
}
