//! What has come of drawing a group's files, and what the setter is told of it.

use std::collections::BTreeMap;

use fewest_files::{Fault, counted};
use fewest_problem::Group;
use fewest_task::OracleError;

use super::sketch::Sketch;
use crate::failure::Failure;
use crate::hunt::{Finding, Picker};

/// With fewer cases, nothing is said if most of them have the same distance.
const FEWEST_CASES_TO_COMPARE: usize = 8;

#[derive(Default)]
pub(super) struct Record {
    /// How many files and cases have been given.
    pub files: usize,
    pub cases: usize,
    /// How many of the cases have each distance, or no solution.
    pub tally: BTreeMap<Option<u64>, usize>,
    /// How many files have got no usable case.
    pub empty: usize,
    /// How many the setter's validator has rejected.
    pub rejected: usize,
    /// How many cases were beyond the budget.
    pub too_hard: usize,
    /// Why the last case that could not be used could not.
    pub last_refusal: Option<Finding>,
}

impl Record {
    pub fn count(&mut self, file: &Sketch) {
        self.files += 1;
        self.cases += file.findings.len();
        for distance in file.findings.iter().filter_map(Finding::distance) {
            *self.tally.entry(distance).or_default() += 1;
        }
    }

    pub fn given_with(&self, distance: Option<u64>) -> usize {
        self.tally.get(&distance).copied().unwrap_or(0)
    }

    /// The error for a group that has got no file.
    pub fn why_none(&self, picker: &Picker<'_>, group: &Group) -> OracleError {
        let name = &group.name;
        let mut help = "change its `bounds` or its `depth`, or give it a `generator`";
        let cause = match &self.last_refusal {
            Some(Finding::Invalid(Failure::Refused(assertion))) => {
                let message = format!(
                    "group `{name}` has no valid case: nothing that was drawn passes this assert"
                );
                let fault = Fault::new(assertion.span(), message)
                    .help("say it in [fields] or `require`, or give the group a `generator`");
                return picker.engine.puzzle.source.locate(fault).into();
            }
            Some(Finding::Invalid(failure)) => {
                format!("the last that was drawn{}", failure.describe())
            }
            Some(Finding::TooHard) => {
                help = "if the moves have no end, bound them, or set `max-distance` in [output]; \
                            otherwise narrow the `bounds`, raise `effort` in [tests], or add a `reference` to [programs]";
                "the search finishes none within its budget".to_owned()
            }
            Some(Finding::NoSolution) => "none that was drawn has a solution".to_owned(),
            Some(Finding::Solved(_)) => "all that were drawn have a solution".to_owned(),
            None => "the validator rejects all that were drawn".to_owned(),
        };
        let fault =
            Fault::new(group.span.clone(), format!("group `{name}` has no usable case: {cause}"));
        picker.engine.problem.source.locate(fault.help(help)).into()
    }

    /// What the `chosen` files cannot promise, each as a sentence. `unplaced` is the number of
    /// mistakes whose witnesses there was no room for.
    pub fn caveats(
        &self,
        picker: &Picker<'_>,
        group: &Group,
        chosen: &[Sketch],
        unplaced: usize,
    ) -> Vec<String> {
        let (name, unsolvable_share) = (&group.name, picker.unsolvable_share);
        let mut given = Self::default();
        chosen.iter().for_each(|file| given.count(file));
        let mut caveats = Vec::new();
        if let Some(wanted) = group.files.filter(|&wanted| given.files < wanted) {
            caveats.push(format!(
                "group {name} has {}, not {wanted}, since no other valid input was found",
                counted(given.files, "drawn file")
            ));
        }
        if unplaced > 0 {
            caveats.push(format!(
                "group {name} has no room for the cases that catch {}; raise its `files`",
                counted(unplaced, "mistake")
            ));
        }
        if self.too_hard > 0 {
            caveats.push(format!(
                "{} drawn for group {name} could not be finished within the budget, and {} left \
                 out; a greater `effort` in [tests] or a `reference` in [programs] lets such cases in",
                counted(self.too_hard, "case"),
                if self.too_hard == 1 { "is" } else { "are" },
            ));
        }
        if self.empty > self.files {
            caveats.push(format!(
                "{} drawn for group {name} had no usable case, so some sizes and shapes may be \
                 missing; a `generator` can add them",
                counted(self.empty, "file")
            ));
        }
        if self.rejected > 0 {
            caveats.push(format!(
                "the validator rejected {} drawn for group {name}, so some sizes and shapes may be \
                 missing; what `require` says is met when drawing",
                counted(self.rejected, "file")
            ));
        }
        if unsolvable_share > 0.0 && given.given_with(None) == 0 {
            caveats.push(format!("no case without a solution was found for group {name}"));
        }
        // In a small space, a hunt keeps coming back to the greatest distance.
        let is_greatest = |distance: &Option<u64>| {
            given.tally.len() > 2 && given.tally.keys().next_back() == Some(distance)
        };
        let was_asked_for = group.depth.is_some() || unsolvable_share > 0.5;
        let commonest = given
            .tally
            .iter()
            .find(|(distance, count)| 2 * **count > given.cases && !is_greatest(distance));
        if let Some((distance, count)) =
            commonest.filter(|_| !was_asked_for && given.cases >= FEWEST_CASES_TO_COMPARE)
        {
            let alike = distance
                .map_or("no solution".to_owned(), |distance| format!("the distance {distance}"));
            caveats.push(format!(
                "{count} of the {} cases of group {name} have {alike}; a `depth` or a `generator` can add others",
                given.cases
            ));
        }
        caveats
    }
}
