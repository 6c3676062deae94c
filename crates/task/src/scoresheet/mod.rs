//! Working out every group's points and verdict from its tests' results.

mod outcome;

use std::collections::{BTreeSet, HashMap};

use self::outcome::{Failure, Outcome, combine, round_down, share_of, shown_verdict};
use crate::group::{Fraction, Group, Scoring, VerdictRule};
use crate::test::TestSet;
use crate::verdict::Verdict;

/// What scoring needs to know of one test's result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The test's verdict.
    pub verdict: Verdict,
    /// The share of the test's worth that was earned.
    pub fraction: Fraction,
    /// The points that its checker gave outright, in place of that share.
    pub points: Option<f64>,
}

impl Mark {
    /// Gathers a test's result.
    pub fn new(verdict: Verdict, fraction: Fraction, points: Option<f64>) -> Self {
        Self { verdict, fraction, points }
    }
}

/// How a solution did on one group, or on the whole problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupScore {
    /// The verdict by the group's [`VerdictRule`]. But a failed test that may have cost points is
    /// never hidden behind AC, and a JE in any test makes it JE.
    pub verdict: Verdict,
    /// The points earned, not rounded.
    pub points: f64,
    /// The position of a group that this one needs, perhaps through others, and in which a test
    /// failed.
    pub blocked_by: Option<usize>,
    /// The position of the group whose smaller share lowered this one's points.
    pub capped_by: Option<usize>,
    /// Whether it earns nothing because a group around it had stopped at an earlier failure.
    pub is_skipped: bool,
    /// The position of the failed test after which the rest of its members do not count.
    pub stopped_at: Option<usize>,
}

/// The points and verdicts of a solution, for each group and in all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scoresheet {
    /// One for each of [`TestSet::groups`].
    pub groups: Vec<GroupScore>,
    /// That of the whole problem.
    pub whole: GroupScore,
}

impl Scoresheet {
    /// Scores `marks`, which are in the order of `tests`. A test that has none earns nothing.
    pub fn new(tests: &TestSet, marks: &[Option<Mark>]) -> Self {
        let mut scorer = Scorer::new(tests, marks);
        let root = tests.groups().len();
        scorer.score_group(root, &tests.whole(), false);
        let mut groups: Vec<_> = scorer.scores.into_iter().flatten().collect();
        let whole = groups.pop().expect("the whole problem has been scored");
        Self { groups, whole }
    }
}

/// A test or a subgroup, by its position.
#[derive(Clone, Copy)]
enum Member {
    Test(usize),
    Group(usize),
}

/// What a judge has learnt from the members of a group so far.
#[derive(Default)]
struct Progress {
    /// Whether no later member can change the group's points.
    is_settled: bool,
    /// The positions of the subgroups that were run, and failed.
    failed_groups: BTreeSet<usize>,
}

/// The state of one scoring. Its lists have a place for each group, and a last for the problem.
struct Scorer<'a> {
    tests: &'a TestSet,
    marks: &'a [Option<Mark>],
    positions_by_name: HashMap<&'a str, usize>,
    members: Vec<Vec<Member>>,
    /// The first group with a failed test, of the group itself, those in it and all that it needs.
    failed_through: Vec<Option<usize>>,
    scores: Vec<Option<GroupScore>>,
    /// The share of its score that each group has earned, by which it caps later ones.
    shares: Vec<Option<f64>>,
}

impl<'a> Scorer<'a> {
    fn new(tests: &'a TestSet, marks: &'a [Option<Mark>]) -> Self {
        let names = tests.groups().iter().map(|group| group.name.as_str());
        let mut scorer = Self {
            tests,
            marks,
            positions_by_name: names.zip(0..).collect(),
            members: members_in_order(tests),
            failed_through: vec![None; tests.groups().len()],
            scores: vec![None; tests.groups().len() + 1],
            shares: vec![None; tests.groups().len() + 1],
        };
        scorer.find_failed_groups();
        scorer
    }

    fn mark(&self, position: usize) -> Option<Mark> {
        self.marks.get(position).copied().flatten()
    }

    /// The positions of the groups with these names.
    fn positions_of(&self, names: &[String]) -> Vec<usize> {
        names.iter().filter_map(|name| self.positions_by_name.get(name.as_str()).copied()).collect()
    }

    /// Spreads each failure to the groups around it and to those that need it. Needs may form a
    /// long chain or a circle, so this does not recurse.
    fn find_failed_groups(&mut self) {
        let mut dependants = vec![Vec::new(); self.tests.groups().len()];
        for (position, group) in self.tests.groups().iter().enumerate() {
            dependants[position].extend(group.parent);
            for needed in self.positions_of(&group.needs) {
                dependants[needed].push(position);
            }
        }
        let mut failed_groups = BTreeSet::new();
        for (position, test) in self.tests.all().iter().enumerate() {
            if self.mark(position).is_some_and(|mark| mark.verdict != Verdict::Accepted) {
                failed_groups.insert(test.group);
            }
        }
        for failed in failed_groups {
            let mut pending = vec![failed];
            while let Some(position) = pending.pop() {
                if self.failed_through[position].is_none() {
                    self.failed_through[position] = Some(failed);
                    pending.extend(&dependants[position]);
                }
            }
        }
    }

    /// Scores the group at `position` and all that are in it.
    fn score_group(&mut self, position: usize, group: &Group, is_skipped: bool) -> Outcome {
        let members = std::mem::take(&mut self.members[position]);
        let test_count = members.iter().filter(|member| matches!(member, Member::Test(_))).count();
        let mut counted = Vec::new();
        let mut stop = None;
        let mut last_counted = None;
        let mut is_stopped_by_ignored = false;
        let mut has_judge_error = false;
        let mut progress = Progress::default();
        for member in members {
            let (mut outcome, is_ignored) = match member {
                Member::Test(test) => (self.score_test(test, group, test_count), false),
                Member::Group(inner) => {
                    let inner_group = &self.tests.groups()[inner];
                    let is_skipped = is_skipped || stop.is_some();
                    (self.score_group(inner, inner_group, is_skipped), inner_group.is_ignored)
                }
            };
            has_judge_error |= outcome.has_judge_error;
            if matches!(group.verdict_rule, VerdictRule::WorstOfNeeded(_)) {
                self.forgive_if_unneeded(group, member, &mut outcome, &mut progress);
            }
            if stop.is_some() {
                last_counted = stop;
                continue;
            }
            if group.stops_at_failure {
                stop = outcome.failure;
                is_stopped_by_ignored = is_ignored && stop.is_some();
            }
            if !is_ignored {
                counted.push(outcome);
            }
        }

        let needs = self.positions_of(&group.needs);
        let blocked_by = needs.into_iter().filter_map(|needed| self.failed_through[needed]).min();
        let mut outcome = combine(group, &counted);
        outcome.has_judge_error = has_judge_error;
        outcome.is_blocked = blocked_by.is_some();
        // A failure that cuts the group short costs points, even if it is in an ignored member.
        outcome.first_failure = outcome.first_failure.or(last_counted);
        if is_stopped_by_ignored {
            outcome.failure = outcome.failure.or(last_counted);
        }
        let mut capped_by = None;
        if blocked_by.is_some() || is_skipped {
            outcome.points = 0.0;
            outcome.is_passed = false;
        } else if let Some((capping, share)) = self.capping_share(group) {
            let cap = group.score * share;
            let is_rounded = group.rounds_down && cap != group.score;
            let cap = if is_rounded { round_down(cap) } else { cap };
            capped_by = (cap < outcome.points).then_some(capping);
            outcome.points = outcome.points.min(cap);
        }
        self.shares[position] = Some(self.share_before_rounding(group, &outcome, &counted));
        let verdict = shown_verdict(&outcome);
        let points = outcome.points;
        let stopped_at = last_counted.map(|failure| failure.position);
        self.scores[position] =
            Some(GroupScore { verdict, points, blocked_by, capped_by, is_skipped, stopped_at });
        outcome
    }

    /// Takes the failure out of the `outcome` of the next `member` of `group`, if a judge that has
    /// made this `progress` would not run it. See [`VerdictRule::WorstOfNeeded`].
    fn forgive_if_unneeded(
        &self,
        group: &Group,
        member: Member,
        outcome: &mut Outcome,
        progress: &mut Progress,
    ) {
        let mut is_needed = !progress.is_settled;
        if let Member::Group(inner) = member {
            let needs = self.positions_of(&self.tests.groups()[inner].needs);
            is_needed &= !needs.iter().any(|needed| progress.failed_groups.contains(needed));
            if is_needed && outcome.failure.is_some() {
                progress.failed_groups.insert(inner);
            }
        }
        // Such a judge runs a group whose needs have failed only through others.
        outcome.is_blocked = !is_needed;
        if !is_needed {
            outcome.failure = None;
            outcome.first_failure = None;
        }
        progress.is_settled |= match group.scoring {
            Scoring::Min => outcome.points == 0.0 && outcome.failure.is_some(),
            Scoring::Max => outcome.points == group.score,
            _ => false,
        };
    }

    /// What the test at `position` brings to `group`, which has `test_count` tests of its own.
    fn score_test(&self, position: usize, group: &Group, test_count: usize) -> Outcome {
        let test = &self.tests.all()[position];
        let worth = test.worth.unwrap_or(match group.scoring {
            Scoring::Sum => group.score / test_count as f64,
            _ => group.score,
        });
        let mut outcome = Outcome {
            points: 0.0,
            worth,
            share: 0.0,
            equal_share: test.worth.is_none().then_some(Fraction::ZERO),
            is_passed: false,
            is_blocked: false,
            failure: None,
            first_failure: None,
            has_judge_error: false,
        };
        let Some(Mark { verdict, fraction, points }) = self.mark(position) else {
            return outcome;
        };
        outcome.is_passed = verdict == Verdict::Accepted;
        outcome.failure = (!outcome.is_passed).then_some(Failure { position, verdict });
        outcome.first_failure = outcome.failure;
        outcome.has_judge_error = verdict == Verdict::JudgeError;

        let earns_nothing = !outcome.is_passed && fraction == Fraction::ZERO;
        let outright = points.or(test.points_if_failed.filter(|_| earns_nothing));
        outcome.points = outright.unwrap_or(fraction.get() * worth);
        outcome.share = if outright.is_some() {
            share_of(outcome.points, worth, outcome.is_passed)
        } else {
            fraction.get()
        };
        if group.rounds_down && outcome.points != worth {
            outcome.points = round_down(outcome.points);
        }
        let is_equal_share = test.worth.is_none() && outright.is_none() && !group.rounds_down;
        outcome.equal_share = is_equal_share.then_some(fraction);
        outcome
    }

    /// Of the earlier groups that cap `group`, the position and the share of the one that earned least.
    fn capping_share(&self, group: &Group) -> Option<(usize, f64)> {
        let positions = self.positions_of(&group.capped_by).into_iter();
        let shares = positions.filter_map(|position| Some((position, self.shares[position]?)));
        shares.min_by(|left, right| left.1.total_cmp(&right.1))
    }

    /// The share that `group` earned. That of a minimum is exact even if its points are rounded.
    fn share_before_rounding(&self, group: &Group, outcome: &Outcome, members: &[Outcome]) -> f64 {
        if group.scoring == Scoring::Min && group.rounds_down && group.needs.is_empty() {
            let cap = self.capping_share(group).map(|(_, share)| share);
            let shares = members.iter().map(|member| member.share).chain(cap);
            return shares.reduce(f64::min).unwrap_or(0.0);
        }
        share_of(outcome.points, group.score, outcome.is_passed && outcome.failure.is_none())
    }
}

/// The members of each group, and last those of the problem, in the order of their first tests.
fn members_in_order(tests: &TestSet) -> Vec<Vec<Member>> {
    let groups = tests.groups();
    let mut members = vec![Vec::new(); groups.len() + 1];
    let mut is_placed = vec![false; groups.len()];
    let mut place = |members: &mut Vec<Vec<Member>>, mut position: usize| {
        while position < groups.len() && !is_placed[position] {
            is_placed[position] = true;
            let parent = groups[position].parent.unwrap_or(groups.len());
            members[parent].push(Member::Group(position));
            position = parent;
        }
    };
    for (position, test) in tests.all().iter().enumerate() {
        members[test.group].push(Member::Test(position));
        place(&mut members, test.group);
    }
    for position in 0..groups.len() {
        place(&mut members, position);
    }
    members
}

#[cfg(test)]
mod tests;
