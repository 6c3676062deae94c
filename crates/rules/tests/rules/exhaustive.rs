//! The hunt for witnesses, held to a run over all the small cases of each shipped problem.

use std::collections::BTreeSet;

use fewest_rules::RulesOracle;
use fewest_task::{Mutant, Oracle, Validity};

use crate::support::{generate, oracle, real_problem, test_set, whole_problem, with_effort};

/// Every word of this length.
fn words(chars: &str, length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |words, _| {
        words
            .iter()
            .flat_map(|word| chars.chars().map(move |last| format!("{word}{last}")))
            .collect()
    })
}

/// Every grid of up to so many `cells`, after its height, its width and `more`.
fn grids(chars: &str, marks: &str, cells: usize, more: &str) -> Vec<String> {
    let mut all = Vec::new();
    for count in marks.len()..=cells {
        let mut filled = words(chars, count - marks.len());
        for mark in marks.chars() {
            let with_mark = |word: &String| {
                (0..=word.len())
                    .map(|place| format!("{}{mark}{}", &word[..place], &word[place..]))
                    .collect::<Vec<_>>()
            };
            filled = filled.iter().flat_map(with_mark).collect();
        }
        for width in (1..=count).filter(|width| count % width == 0) {
            for word in &filled {
                let rows: Vec<_> =
                    (0..count).step_by(width).map(|start| &word[start..start + width]).collect();
                all.push(format!("{} {width}{more}\n{}\n", rows.len(), rows.join("\n")));
            }
        }
    }
    all
}

fn small_cases(id: &str) -> Vec<String> {
    let pairs =
        |most: u32| (0..=most).flat_map(move |first| (0..=most).map(move |second| (first, second)));
    match id {
        "labyrinth" => grids(".#", "AB", 9, ""),
        "sokoban" => grids(".#", "SBT", 9, ""),
        "keys" => [grids(".#", "@aA", 8, " 1"), grids(".#", "@aAbB", 6, " 2")].concat(),
        "fire" => grids(".#F", "J", 9, "").iter().map(|case| format!("1\n{case}")).collect(),
        "cow" => pairs(30).map(|(start, cow)| format!("{start} {cow}\n")).collect(),
        "pots" => pairs(20)
            .flat_map(|(a, b)| (1..=a.max(b)).map(move |c| format!("{a} {b} {c}\n")))
            .collect(),
        "editing" => {
            let orders = (2..=6).flat_map(|count| words(&"123456"[..count], count));
            let spaced =
                |order: String| order.chars().map(String::from).collect::<Vec<_>>().join(" ");
            orders.map(|order| format!("{}\n{}\n0\n", order.len(), spaced(order))).collect()
        }
        _ => {
            let patches = |bugs: usize| {
                let halves = words("+0-", 2 * bugs)
                    .into_iter()
                    .map(|word| format!("{} {}", &word[..bugs], &word[bugs..]));
                halves
                    .flat_map(|halves| [1, 3].map(|cost| format!("{cost} {halves}\n")))
                    .collect::<Vec<_>>()
            };
            let mut all = Vec::new();
            for (bugs, most) in [(1, 3), (2, 2), (3, 1)] {
                let mut lists = vec![String::new()];
                for count in 1..=most {
                    lists = lists
                        .iter()
                        .flat_map(|list| {
                            patches(bugs).into_iter().map(move |patch| format!("{list}{patch}"))
                        })
                        .collect();
                    all.extend(lists.iter().map(|list| format!("{bugs} {count}\n{list}")));
                }
            }
            all
        }
    }
}

fn mutants(oracle: &RulesOracle, inputs: &[String]) -> Vec<Mutant> {
    oracle.auditor().unwrap().audit(&test_set(inputs)).unwrap().mutants
}

/// The names of those that are `wanted`. Where a search is cut off depends on the tests, so that is left out.
fn names(mutants: &[Mutant], wanted: impl Fn(&Mutant) -> bool) -> BTreeSet<String> {
    let mutants =
        mutants.iter().filter(|mutant| wanted(mutant) && !mutant.name.contains("cut off"));
    mutants.map(|mutant| mutant.name.clone()).collect()
}

fn valid_small_cases(oracle: &RulesOracle, id: &str, group: Option<&str>) -> Vec<String> {
    let is_valid =
        |case: &String| matches!(oracle.validate(case.as_bytes(), group), Ok(Validity::Valid));
    small_cases(id).into_iter().filter(is_valid).collect()
}

/// The mistakes that any small case exposes. Each of the others has been run on them all.
fn exposed_by_small_cases(id: &str, group: Option<&str>) -> BTreeSet<String> {
    let oracle = oracle(&with_effort(whole_problem(id), 0.01));
    let cases = valid_small_cases(&oracle, id, group);
    let mut exposed = BTreeSet::new();
    // A batch must be quick to solve, or some of it is left untried.
    let batch_size = if matches!(id, "cow" | "editing") { 40 } else { 10_000 };
    for batch in cases.chunks(batch_size) {
        let mutants = mutants(&oracle, batch);
        assert_eq!(names(&mutants, |mutant| mutant.cases_untried > 0), BTreeSet::new(), "{id}");
        exposed.extend(names(&mutants, |mutant| mutant.caught));
    }
    assert!(exposed.len() >= 10, "{id}: {exposed:?}");
    exposed
}

fn assert_all_are_among(id: &str, exposed: &BTreeSet<String>, found: &BTreeSet<String>) {
    assert_eq!(exposed.difference(found).collect::<Vec<_>>(), [""; 0], "{id}");
}

#[test]
fn the_hunt_finds_a_witness_wherever_a_small_case_is_one() {
    let found =
        names(&mutants(&oracle(&with_effort(real_problem("pots"), 0.05)), &[]), Mutant::survives);
    assert_all_are_among("pots", &exposed_by_small_cases("pots", None), &found);
}

/// Holds a shipped problem's audit, and the tests of each of its groups, to its small cases.
fn assert_no_witness_is_missed(id: &str) {
    let found = names(&mutants(&oracle(&whole_problem(id)), &[]), Mutant::survives);
    assert_all_are_among(id, &exposed_by_small_cases(id, None), &found);

    let problem = whole_problem(id);
    let (tests, _) = generate(&oracle(&problem), problem.plan.seed).unwrap();
    let quick = oracle(&with_effort(problem.clone(), 0.01));
    for group in &problem.plan.groups {
        let inputs: Vec<_> = tests
            .iter()
            .filter(|test| test.group == group.name)
            .map(|test| test.input.clone())
            .collect();
        let caught = names(&mutants(&quick, &inputs), |mutant| mutant.caught);
        assert_all_are_among(
            &format!("{id}, {}", group.name),
            &exposed_by_small_cases(id, Some(&group.name)),
            &caught,
        );
    }
}

/// Each problem takes minutes, so each has a test of its own.
macro_rules! slow_tests {
    ($($id:ident),*) => {$(
        #[test]
        #[ignore = "slow"]
        fn $id() {
            assert_no_witness_is_missed(stringify!($id));
        }
    )*};
}

slow_tests!(labyrinth, cow, pots, keys, sokoban, patches, fire, editing);
