//! The hunt for witnesses, held to a run over all the small cases of each shipped problem.

use std::collections::{BTreeMap, BTreeSet};

use fewest_problem::Problem;
use fewest_rules::RulesOracle;
use fewest_task::{Mutant, Oracle, Validity};

use crate::support::{generate, oracle, real_problem, test_set, whole_problem, with_effort};

/// The most cases that are given to one audit.
const MAX_BATCH: usize = 20_000;
/// An audit with this effort hardly hunts, and only runs the mistakes on the tests.
const IDLE_EFFORT: f64 = 0.001;
/// The small cases of every group expose at least this many mistakes. Those of `editing` expose no more.
const FEWEST_EXPOSED: usize = 10;

type Names = BTreeSet<String>;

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
fn names(mutants: &[Mutant], wanted: impl Fn(&Mutant) -> bool) -> Names {
    let mutants =
        mutants.iter().filter(|mutant| wanted(mutant) && !mutant.name.contains("cut off"));
    mutants.map(|mutant| mutant.name.clone()).collect()
}

/// The mistakes that any of `cases` exposes. Each of the others has been run on them all.
fn exposed_by(oracle: &RulesOracle, cases: &[String]) -> Names {
    let mut exposed = Names::new();
    let mut batches: Vec<_> = cases.chunks(MAX_BATCH).collect();
    while let Some(batch) = batches.pop() {
        let mutants = mutants(oracle, batch);
        exposed.extend(names(&mutants, |mutant| mutant.caught));
        // An audit has only so much time for each mistake, so a batch that takes more is halved.
        let untried = &names(&mutants, |mutant| mutant.cases_untried > 0) - &exposed;
        if !untried.is_empty() {
            assert!(batch.len() > 1, "{untried:?} cannot be run on {batch:?}");
            batches.extend(batch.chunks(batch.len().div_ceil(2)));
        }
    }
    exposed
}

/// The mistakes that the small cases of each group expose. Those of the whole problem are under `None`.
fn exposed_by_small_cases(problem: &Problem) -> BTreeMap<Option<&str>, Names> {
    let oracle = oracle(&with_effort(problem.clone(), IDLE_EFFORT));
    let groups = problem.plan.groups.iter().map(|group| Some(group.name.as_str()));
    // Cases are sorted by the groups that allow them, so that none is run twice.
    let mut sorted: BTreeMap<Vec<_>, Vec<_>> = BTreeMap::new();
    for case in small_cases(&problem.id) {
        let allows = |group: &Option<&str>| {
            matches!(oracle.validate(case.as_bytes(), *group), Ok(Validity::Valid))
        };
        if allows(&None) {
            let allowing = groups.clone().filter(allows).chain([None]).collect();
            sorted.entry(allowing).or_default().push(case);
        }
    }
    let mut by_group: BTreeMap<_, Names> = BTreeMap::new();
    for (allowing, cases) in sorted {
        let exposed = exposed_by(&oracle, &cases);
        for group in allowing {
            by_group.entry(group).or_default().extend(exposed.iter().cloned());
        }
    }
    // A group whose small cases expose little or nothing would pass without being checked.
    for group in groups.chain([None]) {
        let exposed = by_group.get(&group).map_or(0, Names::len);
        assert!(exposed >= FEWEST_EXPOSED, "{}, {group:?}: {exposed}", problem.id);
    }
    by_group
}

/// The mistakes for which an audit finds a witness, when it has no tests to learn from.
fn witnessed(problem: &Problem) -> Names {
    names(&mutants(&oracle(problem), &[]), Mutant::survives)
}

#[test]
fn the_hunt_finds_a_witness_wherever_a_small_case_is_one() {
    let problem = with_effort(real_problem("pots"), 0.05);
    assert_eq!(&exposed_by_small_cases(&problem)[&None] - &witnessed(&problem), Names::new());
}

/// Holds a shipped problem's audit, and the tests of each of its groups, to its small cases.
fn assert_no_witness_is_missed(id: &str) {
    let problem = whole_problem(id);
    let (tests, _) = generate(&oracle(&problem), problem.plan.seed).unwrap();
    let idle = oracle(&with_effort(problem.clone(), IDLE_EFFORT));
    for (group, exposed) in exposed_by_small_cases(&problem) {
        let found = match group {
            None => witnessed(&problem),
            Some(group) => {
                let own = tests.iter().filter(|test| test.group == group);
                let inputs: Vec<_> = own.map(|test| test.input.clone()).collect();
                names(&mutants(&idle, &inputs), |mutant| mutant.caught)
            }
        };
        println!(
            "{id}, {group:?}: small cases expose {}, and {} are found",
            exposed.len(),
            found.len()
        );
        assert_eq!(&exposed - &found, Names::new(), "{id}, {group:?}");
    }
}

/// A problem may take minutes, so each has a test of its own.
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
