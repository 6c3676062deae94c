//! Working out each group's plan from what the definition says and leaves unsaid.

use fewest_problem::{Cases, Fault, Group, Pick, Problem};
use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::error::GenerateError;
use crate::sampler1::plan::depths::{answered_strata, unanswered_strata};
use crate::sampler1::plan::group_plan::GroupPlan;
use crate::sampler1::population::Population;
use crate::sampler1::stratum::Stratum;

/// Unless a group says otherwise, it has at least this many files if each holds one case.
const MIN_DEFAULT_SINGLE_FILES: usize = 20;
/// It has at least this many if each holds several cases.
const MIN_DEFAULT_BULK_FILES: usize = 5;
/// It has at most this many, unless its handwritten cases need more.
const MAX_DEFAULT_FILES: usize = 100;
const DEFAULT_UNANSWERED_SHARE: f64 = 0.15;
/// In counting the files that a group needs, answered cases are taken to have at least this share.
const MIN_ANSWERED_SHARE: f64 = 0.1;

const MAX_GROUP_FILES: usize = 10_000;
const MAX_GROUP_CASES: usize = 100_000_000;
/// The most cases that `pick = "all"` goes through.
const MAX_ENUMERATED: u64 = 1 << 24;

/// The plan of each group of `problem` whose tests are drawn, or of the default groups if it has none.
pub(crate) fn plan_groups(
    problem: &Problem,
    population: &Population,
) -> Result<Vec<GroupPlan>, GenerateError> {
    let planner = Planner { problem, population };
    let groups = if problem.plan.groups.is_empty() {
        planner.default_groups()
    } else {
        let is_drawn =
            |group: &&Group| problem.subtask(&group.name).is_none_or(|subtask| subtask.is_drawn);
        problem.plan.groups.iter().filter(is_drawn).cloned().collect()
    };
    groups.into_iter().map(|group| planner.plan(group)).collect()
}

struct Planner<'a> {
    problem: &'a Problem,
    population: &'a Population<'a>,
}

impl Planner<'_> {
    /// A group with one case in each file, and if a file may hold more, a group of full files.
    fn default_groups(&self) -> Vec<Group> {
        const HEADING: &str = "[puzzle]";
        let heading_start = self.problem.source.text.find(HEADING);
        let span = heading_start.map_or(0..0, |start| start..start + HEADING.len());
        let group = |name: &str, score, cases| Group {
            name: name.to_owned(),
            span: span.clone(),
            score,
            cases: Some(cases),
            ..Group::default()
        };
        let input = &self.population.reference.rules.input;
        let nothing_moves = self.population.max_distance() == Some(0);
        if input.cases == Cases::One || input.max_cases == 1 || nothing_moves {
            vec![group("main", 100.0, 1)]
        } else {
            vec![group("single", 40.0, 1), group("bulk", 60.0, input.max_cases)]
        }
    }

    fn plan(&self, group: Group) -> Result<GroupPlan, GenerateError> {
        let answered =
            answered_strata(self.population, &group).map_err(|fault| self.refuse(fault))?;
        let unanswered = unanswered_strata(self.population);
        let unanswered_share =
            unanswered_share(&group, &unanswered).map_err(|fault| self.refuse(fault))?;
        let mut plan = GroupPlan {
            files: 0,
            cases_per_file: group.cases.unwrap_or(self.population.reference.rules.input.max_cases),
            answered,
            unanswered: if unanswered_share > 0.0 { unanswered } else { Vec::new() },
            unanswered_share,
            fixed: self.handwritten_cases(&group)?,
            holds_only_fixed: false,
            group,
        };
        if plan.group.pick == Pick::All {
            self.include_every_case(&mut plan)?;
        } else {
            plan.files = plan.group.files.unwrap_or_else(|| self.default_files(&plan));
        }
        check_size(&plan).map_err(|fault| self.refuse(fault))?;
        Ok(plan)
    }

    /// The error for a fault in the definition.
    fn refuse(&self, fault: Fault) -> GenerateError {
        self.problem.source.locate(fault).into()
    }

    /// The cases in the group's `boards`. It is an error if the problem forbids one.
    fn handwritten_cases(&self, group: &Group) -> Result<Vec<Case>, GenerateError> {
        let cases: Vec<Case> = group.boards.iter().map(|(case, _)| case.clone()).collect();
        if let Some((index, reason)) = self.population.reference.first_forbidden(&cases)? {
            let (_, span) = &group.boards[index];
            return Err(self.refuse(Fault::new(span.clone(), format!("this case {reason}"))));
        }
        Ok(cases)
    }

    /// Fixes every case of the plan's strata, and gives it enough files for them.
    fn include_every_case(&self, plan: &mut GroupPlan) -> Result<(), GenerateError> {
        let Some(every_case) = self.every_case(plan.strata())? else {
            let message =
                format!("`pick = \"all\"` is for puzzles of at most {MAX_ENUMERATED} cases");
            return Err(self.refuse(Fault::new(plan.group.span.clone(), message)));
        };
        plan.fixed.retain(|case| !every_case.contains(case));
        plan.fixed.extend(every_case);
        plan.files = plan.group.files.unwrap_or(plan.fixed.len().div_ceil(plan.cases_per_file));
        plan.holds_only_fixed = plan.group.cases.is_none() && plan.files <= plan.fixed.len();
        Ok(())
    }

    /// Every case of `strata`, or `None` if they are too many. They come in board order if all
    /// the legal cases can be gone through, and otherwise layer by layer.
    fn every_case(&self, mut strata: Vec<Stratum>) -> Result<Option<Vec<Case>>, SearchError> {
        strata.sort();
        let is_wanted = |stratum| strata.binary_search(&stratum).is_ok();
        if let Some(cases) = self.population.cases_where(MAX_ENUMERATED, is_wanted)? {
            return Ok(Some(cases.iter().collect()));
        }
        if self.population.total_capacity(&strata) > MAX_ENUMERATED {
            return Ok(None);
        }
        let mut cases = Vec::new();
        for stratum in strata {
            let Some(layer) = self.population.listed_cases(stratum)? else { return Ok(None) };
            cases.extend(layer.iter());
        }
        Ok(Some(cases))
    }

    /// Enough files for every stratum to appear, but no more than there are different cases.
    fn default_files(&self, plan: &GroupPlan) -> usize {
        let answered_share = (1.0 - plan.unanswered_share).max(MIN_ANSWERED_SHARE);
        let for_answered = (plan.answered.len() as f64 / answered_share).ceil() as usize;
        let for_unanswered = usize::from(!plan.unanswered.is_empty());
        let cases_needed = for_answered + for_unanswered + plan.fixed.len();
        let min_files = match plan.cases_per_file {
            1 => MIN_DEFAULT_SINGLE_FILES,
            _ => MIN_DEFAULT_BULK_FILES,
        };
        let wanted = cases_needed.div_ceil(plan.cases_per_file).clamp(min_files, MAX_DEFAULT_FILES);

        let drawable = self.population.total_capacity(&plan.strata());
        let different_cases = drawable.saturating_add(plan.fixed.len() as u64);
        let possible = (wanted as u64).min(different_cases) as usize;
        possible.max(plan.fixed.len().div_ceil(plan.cases_per_file))
    }
}

/// The share of the group's cases that are answered as unreachable. By default a group that asks
/// for certain depths has none.
fn unanswered_share(group: &Group, unanswered: &[Stratum]) -> Result<f64, Fault> {
    let asks_for_depths = group.depth.is_some() || group.pick == Pick::Deepest;
    match &group.unreachable {
        Some((share, span)) if *share > 0.0 && unanswered.is_empty() => {
            let message = "no case of this puzzle is known to be unsolvable";
            Err(Fault::new(span.clone(), message).help("remove `unreachable`"))
        }
        Some((share, _)) => Ok(*share),
        None if asks_for_depths || unanswered.is_empty() => Ok(0.0),
        None => Ok(DEFAULT_UNANSWERED_SHARE),
    }
}

/// Refuses a group that is too small for its fixed cases, or too large to be made.
fn check_size(plan: &GroupPlan) -> Result<(), Fault> {
    let room = plan.files * plan.cases_per_file;
    let fixed = plan.fixed.len();
    if fixed > room {
        let message =
            format!("this group must hold {fixed} cases, but its files have room for {room}");
        return Err(Fault::new(plan.group.span.clone(), message).help("raise `files` or `cases`"));
    }
    if plan.files > MAX_GROUP_FILES || (room > MAX_GROUP_CASES && !plan.holds_only_fixed) {
        let message =
            format!("a group can have at most {MAX_GROUP_FILES} files and {MAX_GROUP_CASES} cases");
        return Err(Fault::new(plan.group.span.clone(), message));
    }
    Ok(())
}
