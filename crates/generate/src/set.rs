//! Making a whole set: every file drawn, answered, and different from the others.

use std::collections::{BTreeMap, HashSet};

use fewest_check::Reference;
use fewest_files::FileError;
use fewest_problem::{Fault, Pick, Problem};
use rayon::prelude::*;

use crate::draw::Drawer;
use crate::plan::{Recipe, recipes};
use crate::population::{Population, Stratum};
use crate::{GenerateError, Manifest, ManifestFile, ManifestGroup, ManifestTest, Stream};

const MAX_ATTEMPTS: usize = 20_000;

/// Receives each test in order, with its input and its answer.
pub type Sink<'a> = &'a mut dyn FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError>;

/// What a set covers.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// How many cases there are at each distance.
    pub distances: BTreeMap<u32, u64>,
    /// How many are answered as unreachable.
    pub unreachable: u64,
    /// The puzzle's greatest distance, if it is known.
    pub max_distance: Option<u32>,
    /// What the set cannot promise.
    pub caveats: Vec<String>,
}

struct File {
    input: String,
    answer: String,
    distances: Vec<Option<u32>>,
}

/// Makes the tests of `problem` for `seed`, and passes each to `sink`.
pub fn generate(
    problem: &Problem,
    reference: &Reference,
    seed: u64,
    sink: Sink,
) -> Result<(Manifest, Coverage), GenerateError> {
    let population = Population::new(reference)?;
    let recipes = recipes(problem, &population)?;
    let width = recipes.iter().map(|it| it.files).sum::<usize>().to_string().len().max(2);
    let mut manifest = Manifest::new(problem, seed);
    let mut coverage = Coverage { max_distance: population.max_distance(), ..Coverage::default() };
    let mut seen = HashSet::new();
    // Searches without a table use every thread on their own.
    let at_once =
        if population.max_distance().is_some() { rayon::current_num_threads() } else { 1 };
    for recipe in &recipes {
        manifest.groups.push(ManifestGroup {
            name: recipe.name.clone(),
            score: recipe.score,
            scoring: recipe.scoring,
        });
        let drawer = Drawer::new(&population, recipe);
        let attempt = |index, number, stream: &mut Stream| {
            let cases = drawer
                .file(index, number, stream)?
                .map_err(|kind| not_found(problem, recipe, kind))?;
            let input = reference.rules.write_input(&cases);
            let solved = reference.solve_cases(cases)?;
            let distances =
                solved.routes.iter().map(|route| route.as_ref().map(|it| it.distance)).collect();
            Ok::<_, GenerateError>(File {
                input,
                answer: reference.write_answers(&solved),
                distances,
            })
        };
        for batch in Vec::from_iter(0..recipe.files).chunks(at_once) {
            let first_attempt = |&index: &usize| {
                let mut stream = Stream::new(seed, &recipe.name, index as u64);
                (index, attempt(index, 0, &mut stream), stream)
            };
            for (index, file, mut stream) in batch.par_iter().map(first_attempt).collect::<Vec<_>>()
            {
                let mut file = file?;
                let is_by_hand = recipe.cases == 1 && index < recipe.fixed.len();
                for number in 1.. {
                    if seen.insert(blake3::hash(file.input.as_bytes())) {
                        break;
                    } else if number == MAX_ATTEMPTS || is_by_hand {
                        return Err(repeated(problem, recipe, index, is_by_hand));
                    }
                    file = attempt(index, number, &mut stream)?;
                }
                let test = ManifestTest {
                    name: format!("{:0width$}", manifest.tests.len() + 1),
                    group: recipe.name.clone(),
                    cases: file.distances.len(),
                    input: ManifestFile::of(file.input.as_bytes()),
                    answer: ManifestFile::of(file.answer.as_bytes()),
                };
                sink(&test, file.input.as_bytes(), file.answer.as_bytes())?;
                manifest.tests.push(test);
                for distance in file.distances {
                    *distance.map_or(&mut coverage.unreachable, |it| {
                        coverage.distances.entry(it).or_default()
                    }) += 1;
                }
            }
        }
    }
    coverage.caveats = caveats(problem, &population, &recipes);
    Ok((manifest, coverage))
}

fn caveats(problem: &Problem, population: &Population, recipes: &[Recipe]) -> Vec<String> {
    let mut caveats = Vec::new();
    if population.max_distance().is_none() {
        caveats.push(format!(
            "{} boards are too many for a table. Each case's distance is exact, but cases come from random walks: \
             the puzzle's deepest boards are not promised, nor an even draw within a distance",
            problem.rules.puzzle.boards()
        ));
        if recipes.iter().any(|recipe| recipe.pick == Pick::Uniform) {
            caveats.push(
                "without a table, \"uniform\" is even over the distances, not over the boards"
                    .into(),
            );
        }
    }
    caveats
}

fn not_found(problem: &Problem, recipe: &Recipe, kind: Stratum) -> GenerateError {
    let (sought, help) = match kind {
        Stratum::Depth(depth) => (
            format!("case at distance {depth}"),
            "it may not exist; lower `depth` or `max-distance`",
        ),
        Stratum::Unsolvable => ("unsolvable case".to_owned(), "set `unreachable = 0` in the group"),
    };
    problem
        .source
        .locate(Fault::new(recipe.span.clone(), format!("found no {sought}")).help(help))
        .into()
}

fn repeated(problem: &Problem, recipe: &Recipe, index: usize, is_by_hand: bool) -> GenerateError {
    let message = format!("file {} of this group would be the same as an earlier one", index + 1);
    let help = match is_by_hand {
        true => {
            "its case is already a file of its own; list a board once, and put this group before the others"
        }
        false => "the puzzle has too few different cases; lower `files`, or widen `depth`",
    };
    problem.source.locate(Fault::new(recipe.span.clone(), message).help(help)).into()
}
