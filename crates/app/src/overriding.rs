//! Judging by other rules than the problem's own: named files, a contest's rules, a looser comparison.

use std::sync::Arc;

use fewest_programs::ProgramsOracle;
use fewest_run::{Languages, Runner};
use fewest_task::compare::LineRule;
use fewest_task::{Comparison, HouseRules, Streams, Task, Tolerance};

use crate::error::AppError;
use crate::problems::subject::Subject;

/// The standard of C++ in the NOI's contests.
const NOI_CPP: &str = "cpp14";

/// Rules to judge by in place of a problem's own. The default replaces none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RuleOverrides {
    /// The files that solutions read and write.
    pub files: Option<NamedFiles>,
    /// The rules of a kind of contest. The other fields take precedence over them.
    pub rulebook: Option<Rulebook>,
    /// The absolute or relative error that numbers may have.
    pub tolerance: Option<f64>,
    /// Whether words may differ in letter case.
    pub ignores_case: bool,
}

/// What the files that replace the standard streams are called, without `.in` and `.out`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NamedFiles {
    /// The problem's id.
    OwnName,
    /// This name.
    Given(String),
}

/// The rules of a kind of contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rulebook {
    /// Those of the NOI, NOIP and CSP: C++14 without `ONLINE_JUDGE`, named files, whole lines
    /// compared, and MLE for static arrays past the limit.
    Noi,
}

impl RuleOverrides {
    /// Changes the task of `subject`, whose tests must be loaded. Where the comparison changes,
    /// the task's oracle can afterwards only check outputs.
    pub(crate) fn apply(
        &self,
        runner: &Runner,
        subject: &Subject,
        task: &mut Task,
    ) -> Result<(), AppError> {
        if self.rulebook == Some(Rulebook::Noi) {
            follow_noi(runner, subject, task)?;
        }
        match &self.files {
            Some(_) if task.oracle.interactor().is_some() => {
                return Err(AppError::FilesInInteraction);
            }
            Some(NamedFiles::OwnName) => task.streams = named_streams(subject.id())?,
            Some(NamedFiles::Given(name)) => task.streams = named_streams(name)?,
            None => {}
        }
        if self.tolerance.is_some() || self.ignores_case {
            self.loosen_comparison(runner, subject, task)?;
        }
        Ok(())
    }

    fn loosen_comparison(
        &self,
        runner: &Runner,
        subject: &Subject,
        task: &mut Task,
    ) -> Result<(), AppError> {
        let (comparison, mut tolerance) = subject.comparison().ok_or(AppError::CheckerDecides)?;
        tolerance.ignore_case |= self.ignores_case;
        tolerance.absolute = self.tolerance.or(tolerance.absolute);
        tolerance.relative = self.tolerance.or(tolerance.relative);
        // A test's own flags would overrule those. Of several flags, the last counts.
        for flags in task.tests.arguments_mut() {
            flags.retain(|flag| {
                comparison == Comparison::Words && !(self.ignores_case && flag == "case_sensitive")
            });
            if let Some(error) = self.tolerance.filter(|_| !flags.is_empty()) {
                flags.extend(["float_tolerance".to_owned(), error.to_string()]);
            }
        }
        task.oracle = Arc::new(ProgramsOracle::for_comparing(runner, Comparison::Words, tolerance));
        Ok(())
    }
}

fn follow_noi(runner: &Runner, subject: &Subject, task: &mut Task) -> Result<(), AppError> {
    task.house_rules = HouseRules::OFFLINE;
    use_variant(runner.languages(), NOI_CPP, task)?;
    if task.streams == Streams::default() && task.oracle.interactor().is_none() {
        task.streams = named_streams(subject.id())?;
    }
    // A problem that allows an error, or has a checker, would have a checker in such a contest too.
    let allows_error = |flag: &String| flag.starts_with("float_");
    let has_tolerance = task.tests.all().iter().flat_map(|test| &test.arguments).any(allows_error);
    if let Some((Comparison::Words | Comparison::Lines(_), tolerance)) = subject.comparison()
        && tolerance.absolute.is_none()
        && !has_tolerance
    {
        let by_lines = Comparison::Lines(LineRule::Trimmed);
        task.oracle =
            Arc::new(ProgramsOracle::for_comparing(runner, by_lines, Tolerance::default()));
    }
    Ok(())
}

/// Has every source of the same language as the variant with this id built as that variant.
pub(crate) fn use_variant(
    languages: &Languages,
    id: &str,
    task: &mut Task,
) -> Result<(), AppError> {
    let variant = languages.find(id)?;
    for relative in languages.family_of(variant) {
        task.usual_variants.insert(relative.id.clone(), variant.id.clone());
    }
    Ok(())
}

/// The files of this name. People also type one of the files' whole names.
fn named_streams(name: &str) -> Result<Streams, AppError> {
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".out")).unwrap_or(name);
    if !Streams::is_plain_name(stem) {
        return Err(AppError::BadFileName(name.to_owned()));
    }
    Ok(Streams::named(stem))
}
