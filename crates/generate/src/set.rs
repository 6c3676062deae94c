//! Making a whole set: every file drawn, answered, and different from the others.

use std::collections::HashSet;
use std::ops::Range;

use fewest_check::Reference;
use fewest_files::FileError;
use fewest_problem::{Fault, Pick, Problem};
use fewest_puzzle::Case;
use fewest_task::Coverage;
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
    /// The hashes of files that later groups have written by hand.
    reserved: HashSet<blake3::Hash>,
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
        reserved: HashSet::new(),
    };
    maker.reserved =
        recipes.iter().flat_map(Recipe::written_files).map(|it| maker.hash(it)).collect();
    let mistakes = Mistake::all(reference, population.deepest_answer());
    recipes.iter().try_for_each(|recipe| maker.group(recipe, &mistakes))?;
    for test in saved {
        let solved = reference.solve(&test.input, &fewest_files::read(&test.input)?)?;
        reference.validate(&test.input, reference.rules.write_input(&solved.cases).as_bytes())?;
        if maker.is_new(&solved.cases) {
            let (home, last) =
                (recipes.iter().rfind(|it| it.allows(&solved)), &recipes[recipes.len() - 1]);
            maker.coverage.caveats.extend(home.is_none().then(|| {
                let name = fewest_files::printable_path(&test.input);
                format!(
                    "{name} fits no group's `depth`, `cases` and `unreachable`, and joins the last"
                )
            }));
            maker.emit(home.unwrap_or(last), vec![solved.cases])?;
        }
    }
    Ok((maker.manifest, maker.coverage))
}

impl Maker<'_> {
    fn hash(&self, cases: &[Case]) -> blake3::Hash {
        blake3::hash(self.population.reference.rules.write_input(cases).as_bytes())
    }

    fn is_new(&mut self, cases: &[Case]) -> bool {
        let hash = self.hash(cases);
        !self.reserved.contains(&hash) && self.seen.insert(hash)
    }

    fn group(&mut self, recipe: &Recipe, mistakes: &[Mistake]) -> Result<(), GenerateError> {
        self.manifest.groups.push(ManifestGroup {
            name: recipe.name.clone(),
            score: recipe.score,
            scoring: recipe.scoring,
        });
        let (population, drawer) = (self.population, Drawer::new(self.population, recipe));
        recipe.written_files().for_each(|cases| _ = self.reserved.remove(&self.hash(cases)));
        let (examined, before) =
            (EXAMINED.div_ceil(recipe.cases).min(recipe.files), self.manifest.tests.len());
        let (mut first, mut is_spent) = self.draw(recipe, &drawer, 0..examined)?;
        if recipe.pick == Pick::ByDepth && population.max_distance().is_some() {
            let mut stream = Stream::new(self.manifest.seed, &recipe.name, u64::MAX);
            place(population, recipe, mistakes, &mut first, &mut stream, &mut |cases| {
                self.is_new(cases)
            })?;
        }
        self.emit(recipe, first)?;
        let (at_once, mut start) = (rayon::current_num_threads(), examined);
        while start < recipe.files && !is_spent {
            let files;
            (files, is_spent) =
                self.draw(recipe, &drawer, start..recipe.files.min(start + at_once))?;
            self.emit(recipe, files)?;
            start += at_once;
        }
        if self.manifest.tests.len() == before {
            return Err(repeated(self.problem, recipe, 0, false));
        }
        Ok(())
    }

    /// Draws files side by side, and then, in order, draws again any that repeats an earlier one.
    /// It also says whether the group has run out of new files.
    fn draw(
        &mut self,
        recipe: &Recipe,
        drawer: &Drawer,
        indices: Range<usize>,
    ) -> Result<(Vec<Vec<Case>>, bool), GenerateError> {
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
        'files: for (index, cases, mut stream) in drawn {
            let (mut cases, mut number) = (cases?, 1);
            let holds_fixed = index < recipe.fixed.len();
            let is_fixed = holds_fixed && recipe.cases == 1;
            while !self.is_new(&cases) {
                if is_fixed && recipe.pick == Pick::All {
                    let caveat = format!(
                        "group {} leaves out the cases that are other groups' files",
                        recipe.name
                    );
                    if !self.coverage.caveats.contains(&caveat) {
                        self.coverage.caveats.push(caveat);
                    }
                    continue 'files;
                } else if number == MAX_ATTEMPTS && recipe.may_shrink && !holds_fixed {
                    return Ok((files, true));
                } else if number == MAX_ATTEMPTS || is_fixed {
                    return Err(repeated(problem, recipe, index, is_fixed));
                }
                (cases, number) = (attempt(index, number, &mut stream)?, number + 1);
            }
            files.push(cases);
        }
        Ok((files, false))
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
        true => "its case is listed in `boards` twice; list it once",
        false if recipe.may_shrink => "the other groups take every case; give them fewer `files`",
        false => "the puzzle has too few different cases; lower `files`, or widen `depth`",
    };
    problem.source.locate(Fault::new(recipe.span.clone(), message).help(help)).into()
}
