//! A definition's groups, with their defaults filled in and held to what the puzzle has.

use fewest_check::Solved;
use fewest_problem::{Cases, Fault, Group, Pick, Problem, Scoring, Span};
use fewest_puzzle::Case;

use crate::GenerateError;
use crate::population::{MAX_WALK, Population, Stratum};
use crate::quota::extremes_first;

const DEFAULT_FILES: usize = 10;
const DEFAULT_UNSOLVABLE_SHARE: f64 = 0.15;
const MAX_GROUP_CASES: usize = 100_000_000;
const MAX_ENUMERATED: u64 = 1 << 24;

/// A group that is ready to be drawn.
pub(crate) struct Recipe {
    pub name: String,
    pub span: Span,
    pub score: f64,
    pub scoring: Scoring,
    pub files: usize,
    /// Cases in each file. With `Pick::All` and no number given, the last files may hold one fewer.
    pub cases: usize,
    pub pick: Pick,
    /// The kinds of case with a distance for an answer, in the order in which they take turns.
    pub answered: Vec<Stratum>,
    /// Likewise those answered as unreachable.
    pub unanswered: Vec<Stratum>,
    pub unanswered_share: f64,
    /// Cases that must be there: those written by hand, or with `Pick::All`, every one.
    pub fixed: Vec<Case>,
    /// Whether `fixed` is all that the files hold.
    pub is_exact: bool,
    /// Whether `files` is only a default, which gives way if no new file can be found.
    pub may_shrink: bool,
    /// Whether the definition sets `unanswered_share`.
    pub is_share_given: bool,
}

impl Recipe {
    /// Every kind of case that it holds, the answered ones first.
    pub fn kinds(&self) -> Vec<Stratum> {
        [self.answered.as_slice(), &self.unanswered].concat()
    }

    /// Each case written by hand that is a file of its own.
    pub fn written_files(&self) -> impl Iterator<Item = &[Case]> {
        self.fixed.chunks(1).filter(|_| self.cases == 1 && self.pick != Pick::All)
    }

    /// Whether a file with these answers keeps to what the group holds.
    pub fn allows(&self, solved: &Solved) -> bool {
        solved.routes.len() <= self.cases
            && solved.routes.iter().all(|route| match route {
                Some(route) => self.answered.contains(&Stratum::Depth(route.distance)),
                None => !self.unanswered.is_empty(),
            })
    }
}

pub(crate) fn recipes(
    problem: &Problem,
    population: &Population,
) -> Result<Vec<Recipe>, GenerateError> {
    let defaults;
    let groups = if problem.plan.groups.is_empty() {
        defaults = default_groups(problem, population);
        &defaults
    } else {
        &problem.plan.groups
    };
    groups.iter().map(|group| recipe(problem, population, group)).collect()
}

/// A file for each distance, and where a file may hold more cases, some full ones.
fn default_groups(problem: &Problem, population: &Population) -> Vec<Group> {
    let input = &population.reference.rules.input;
    let span = problem.source.text.find("[puzzle]").map_or(0..0, |at| at..at + "[puzzle]".len());
    let group = |name: &str, score, cases| Group {
        name: name.to_owned(),
        span: span.clone(),
        score,
        cases: Some(cases),
        ..Group::default()
    };
    let has_variety = population.max_distance() != Some(0);
    if input.cases == Cases::One || input.max_cases == 1 || !has_variety {
        vec![group("main", 100.0, 1)]
    } else {
        vec![group("single", 40.0, 1), group("bulk", 60.0, input.max_cases)]
    }
}

fn recipe(
    problem: &Problem,
    population: &Population,
    group: &Group,
) -> Result<Recipe, GenerateError> {
    let refuse = |fault: Fault| GenerateError::from(problem.source.locate(fault));
    let (answered, unanswered) = strata(population, group).map_err(refuse)?;
    let is_narrow = group.depth.is_some() || group.pick == Pick::Deepest;
    let unanswered_share = match &group.unreachable {
        Some((share, span)) if *share > 0.0 && unanswered.is_empty() => {
            let fault =
                Fault::new(span.clone(), "no case of this puzzle is known to be unsolvable");
            return Err(refuse(fault.help("remove `unreachable`")));
        }
        Some((share, _)) => *share,
        None if is_narrow || unanswered.is_empty() => 0.0,
        None => DEFAULT_UNSOLVABLE_SHARE,
    };
    let written: Vec<_> = group.boards.iter().map(|(case, _)| case.clone()).collect();
    if let Some((index, why)) = population.reference.first_forbidden(&written)? {
        return Err(refuse(Fault::new(group.boards[index].1.clone(), format!("this case {why}"))));
    }
    let mut recipe = Recipe {
        name: group.name.clone(),
        span: group.span.clone(),
        score: group.score,
        scoring: group.scoring,
        files: 0,
        cases: group.cases.unwrap_or(population.reference.rules.input.max_cases),
        pick: group.pick,
        unanswered: if unanswered_share > 0.0 { unanswered } else { Vec::new() },
        answered,
        unanswered_share,
        fixed: written,
        is_exact: false,
        may_shrink: group.files.is_none(),
        is_share_given: group.unreachable.is_some(),
    };
    if group.pick == Pick::All {
        let Some(every) = every_case(population, &recipe)? else {
            let message =
                format!("`pick = \"all\"` is for puzzles of at most {MAX_ENUMERATED} cases");
            return Err(refuse(Fault::new(group.span.clone(), message)));
        };
        recipe.fixed.retain(|case| !every.contains(case));
        recipe.fixed.extend(every);
        recipe.files = group.files.unwrap_or(recipe.fixed.len().div_ceil(recipe.cases));
        recipe.is_exact = group.cases.is_none() && recipe.files <= recipe.fixed.len();
    } else {
        recipe.files = group.files.unwrap_or_else(|| default_files(population, &recipe));
    }
    let room = recipe.files * recipe.cases;
    if recipe.fixed.len() > room {
        let message = format!(
            "this group must hold {} cases, but its files have room for {room}",
            recipe.fixed.len()
        );
        return Err(refuse(
            Fault::new(group.span.clone(), message).help("raise `files` or `cases`"),
        ));
    }
    if (room > MAX_GROUP_CASES && !recipe.is_exact) || recipe.files > 10_000 {
        let message = format!("a group can have at most 10000 files and {MAX_GROUP_CASES} cases");
        return Err(refuse(Fault::new(group.span.clone(), message)));
    }
    Ok(recipe)
}

/// Enough for every kind of case to appear, but no more than can differ.
fn default_files(population: &Population, recipe: &Recipe) -> usize {
    let kinds = recipe.answered.iter().chain(&recipe.unanswered);
    let distinct = kinds
        .fold(recipe.fixed.len() as u64, |sum, &it| sum.saturating_add(population.capacity(it)));
    let covering = recipe.answered.len() as f64 / (1.0 - recipe.unanswered_share).max(0.1);
    let covering = (covering.ceil() as usize
        + usize::from(!recipe.unanswered.is_empty())
        + recipe.fixed.len())
    .div_ceil(recipe.cases);
    let least = if recipe.cases == 1 { 2 * DEFAULT_FILES } else { DEFAULT_FILES / 2 };
    covering
        .clamp(least, 100)
        .min(distinct.try_into().unwrap_or(usize::MAX))
        .max(recipe.fixed.len().div_ceil(recipe.cases))
}

fn strata(population: &Population, group: &Group) -> Result<(Vec<Stratum>, Vec<Stratum>), Fault> {
    let rules = &population.reference.rules;
    let (known, promise, horizon) =
        (population.max_distance(), rules.input.max_distance, rules.output.max_distance);
    let bounds = [
        (known, "the greatest distance"),
        (promise, "`max-distance` in [input]"),
        (horizon, "`max-distance` in [output]"),
    ];
    let tightest = bounds.into_iter().filter_map(|(bound, what)| Some((bound?, what))).min();
    let (least, most) = match (&group.depth, tightest) {
        (Some((least, most, span)), Some((bound, what))) if *most > bound => {
            let fault =
                Fault::new(span.clone(), format!("no case needs {most} moves: {what} is {bound}"));
            return Err(fault.help(format!("write depth = [{}, {bound}]", bound.min(*least))));
        }
        (Some((least, most, _)), _) => (*least, *most),
        (None, Some((bound, _))) => (0, bound),
        (None, None) => {
            let message = format!(
                "the puzzle has {} boards, too many to search for the deepest",
                rules.puzzle.boards()
            );
            let help =
                "bound the distances: set `max-distance` in [input], or `depth` in every group";
            return Err(Fault::new(group.span.clone(), message).help(help));
        }
    };
    if known.is_none() && most > MAX_WALK {
        return Err(Fault::new(
            group.span.clone(),
            format!("without a table, distances can be at most {MAX_WALK}"),
        ));
    }
    let order = if group.pick == Pick::Deepest {
        (least..=most).rev().collect()
    } else {
        extremes_first(least, most)
    };
    let mut unanswered = Vec::new();
    if let Some(horizon) = horizon {
        // Just past the limit is where solutions go wrong.
        let deepest = known
            .unwrap_or(horizon.saturating_add(1).min(MAX_WALK))
            .min(promise.unwrap_or(u32::MAX));
        unanswered.extend((horizon..deepest).map(|depth| Stratum::Depth(depth + 1)));
    }
    if rules.output.unreachable.is_some() && population.capacity(Stratum::Unsolvable) > 0 {
        unanswered.insert(unanswered.len().min(1), Stratum::Unsolvable);
    }
    Ok((order.into_iter().map(Stratum::Depth).collect(), unanswered))
}

/// Every case of the recipe's kinds, in order, unless there are too many.
fn every_case(
    population: &Population,
    recipe: &Recipe,
) -> Result<Option<Vec<Case>>, GenerateError> {
    let mut kinds = recipe.kinds();
    kinds.sort();
    let is_own = |kind| kinds.binary_search(&kind).is_ok();
    if let Some(cases) = population.cases_where(MAX_ENUMERATED, is_own)? {
        return Ok(Some(cases));
    }
    let listed = |kind: &Stratum| match kind {
        Stratum::Depth(depth) => population.listed(*depth),
        Stratum::Unsolvable => None,
    };
    let total = kinds.iter().fold(0u64, |sum, &it| sum.saturating_add(population.capacity(it)));
    let layers =
        kinds.iter().map(listed).collect::<Option<Vec<_>>>().filter(|_| total <= MAX_ENUMERATED);
    Ok(layers.map(|layers| layers.into_iter().flatten().collect()))
}
