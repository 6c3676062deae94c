//! Making a whole set: every file drawn, answered, and different from the others.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use fewest_check::Reference;
use fewest_files::FileError;
use fewest_problem::{Fault, Pick, Problem};
use fewest_puzzle::Case;
use rayon::prelude::*;

use crate::draw::Drawer;
use crate::placement::{EXAMINED, place};
use crate::plan::{Recipe, recipes};
use crate::population::{Population, Stratum};
use crate::{GenerateError, Manifest, ManifestFile, ManifestGroup, ManifestTest, Stream};
use crate::{Mistake, count_distances};

const MAX_ATTEMPTS: usize = 20_000;

/// Receives each test in order, with its input and its answer.
pub type Sink<'a> = &'a mut dyn FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError>;

/// What a set covers.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// How many cases there are at each distance. `None` counts those answered as unreachable.
    pub distances: BTreeMap<Option<u32>, u64>,
    /// The puzzle's greatest distance, if it is known.
    pub max_distance: Option<u32>,
    /// What the set cannot promise.
    pub caveats: Vec<String>,
}

/// A set as it is being made.
struct Maker<'a> {
    problem: &'a Problem,
    population: &'a Population<'a>,
    sink: Sink<'a>,
    /// Digits in a test's name.
    width: usize,
    manifest: Manifest,
    coverage: Coverage,
    /// The hash of every input so far.
    seen: HashSet<blake3::Hash>,
}

/// Makes the tests of `problem` for `seed`, and passes each to `sink`.
pub fn generate(
    problem: &Problem,
    reference: &Reference,
    seed: u64,
    sink: Sink,
) -> Result<(Manifest, Coverage), GenerateError> {
    let population = Population::new(reference)?;
    let (recipes, saved) = (recipes(problem, &population)?, problem.saved_tests()?);
    let mut maker = Maker {
        problem,
        population: &population,
        sink: &mut |test, input, answer| sink(test, input, answer),
        width: recipes.iter().map(|it| it.files).sum::<usize>().to_string().len().max(2),
        manifest: Manifest::new(problem, seed),
        coverage: Coverage {
            max_distance: population.max_distance(),
            caveats: caveats(&population, &recipes),
            ..Coverage::default()
        },
        seen: HashSet::new(),
    };
    let mistakes = Mistake::all(reference, population.deepest_answer());
    recipes.iter().try_for_each(|recipe| maker.group(recipe, &mistakes))?;
    for test in saved {
        let cases = reference.solve(&test.input, &fewest_files::read(&test.input)?)?.cases;
        reference.validate(&test.input, reference.rules.write_input(&cases).as_bytes())?;
        if maker.is_new(&cases) {
            maker.emit(&recipes[recipes.len() - 1], vec![cases])?;
        }
    }
    Ok((maker.manifest, maker.coverage))
}

impl Maker<'_> {
    fn is_new(&mut self, cases: &[Case]) -> bool {
        self.seen
            .insert(blake3::hash(self.population.reference.rules.write_input(cases).as_bytes()))
    }

    fn group(&mut self, recipe: &Recipe, mistakes: &[Mistake]) -> Result<(), GenerateError> {
        self.manifest.groups.push(ManifestGroup {
            name: recipe.name.clone(),
            score: recipe.score,
            scoring: recipe.scoring,
        });
        let (population, drawer) = (self.population, Drawer::new(self.population, recipe));
        let examined = EXAMINED.div_ceil(recipe.cases).min(recipe.files);
        let mut first = self.draw(recipe, &drawer, 0..examined)?;
        if recipe.pick == Pick::ByDepth && population.max_distance().is_some() {
            let mut stream = Stream::new(self.manifest.seed, &recipe.name, u64::MAX);
            place(population, recipe, mistakes, &mut first, &mut stream, &mut |cases| {
                self.is_new(cases)
            })?;
        }
        self.emit(recipe, first)?;
        let at_once = rayon::current_num_threads();
        for start in (examined..recipe.files).step_by(at_once) {
            let files = self.draw(recipe, &drawer, start..recipe.files.min(start + at_once))?;
            self.emit(recipe, files)?;
        }
        Ok(())
    }

    /// Draws files side by side, and then, in order, draws again any that repeats an earlier one.
    fn draw(
        &mut self,
        recipe: &Recipe,
        drawer: &Drawer,
        indices: Range<usize>,
    ) -> Result<Vec<Vec<Case>>, GenerateError> {
        let (problem, seed) = (self.problem, self.manifest.seed);
        let attempt = |index, number, stream: &mut Stream| {
            drawer.file(index, number, stream)?.map_err(|kind| not_found(problem, recipe, kind))
        };
        let first_attempt = |index: usize| {
            let mut stream = Stream::new(seed, &recipe.name, index as u64);
            (index, attempt(index, 0, &mut stream), stream)
        };
        // Searches without a table use every thread on their own.
        let drawn: Vec<_> = match self.population.max_distance() {
            Some(_) => indices.into_par_iter().map(first_attempt).collect(),
            None => indices.map(first_attempt).collect(),
        };
        let mut files = Vec::new();
        for (index, cases, mut stream) in drawn {
            let (mut cases, mut number) = (cases?, 1);
            let is_by_hand = recipe.cases == 1 && index < recipe.fixed.len();
            while !self.is_new(&cases) {
                if number == MAX_ATTEMPTS || is_by_hand {
                    return Err(repeated(problem, recipe, index, is_by_hand));
                }
                (cases, number) = (attempt(index, number, &mut stream)?, number + 1);
            }
            files.push(cases);
        }
        Ok(files)
    }

    fn emit(&mut self, recipe: &Recipe, files: Vec<Vec<Case>>) -> Result<(), GenerateError> {
        let reference = self.population.reference;
        for cases in files {
            let (input, solved) =
                (reference.rules.write_input(&cases), reference.solve_cases(cases)?);
            let answer = reference.write_answers(&solved);
            let test = ManifestTest {
                name: format!("{:0width$}", self.manifest.tests.len() + 1, width = self.width),
                group: recipe.name.clone(),
                cases: solved.cases.len(),
                input: ManifestFile::of(input.as_bytes()),
                answer: ManifestFile::of(answer.as_bytes()),
            };
            (self.sink)(&test, input.as_bytes(), answer.as_bytes())?;
            self.manifest.tests.push(test);
            count_distances(&mut self.coverage.distances, &solved);
        }
        Ok(())
    }
}

fn caveats(population: &Population, recipes: &[Recipe]) -> Vec<String> {
    let mut caveats = Vec::new();
    if population.max_distance().is_none() {
        caveats.push(format!(
            "{} boards are too many for a table. Each case's distance is exact, but cases come from random walks: \
             the puzzle's deepest boards are not promised, nor an even draw within a distance, nor that every mistake is caught",
            population.reference.rules.puzzle.boards()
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
