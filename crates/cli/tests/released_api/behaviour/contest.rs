//! What `fewest_contest` does.

use fewest_contest::{Contest, ContestError, Handed, Roster};
use fewest_judge::General;
use fewest_problem::{ProblemError, Verdict};

use super::fixtures::{RIGHT_DOUBLING, folder, judge};
use super::judge::doubling_task;

pub fn a_contest_is_judged_once() {
    let judge = judge();
    let submissions = folder(&[
        ("ada/doubling.py", RIGHT_DOUBLING),
        ("bob/doubling.py", "print(4)\n"),
        ("cy/notes.txt", "nothing"),
    ]);
    let roster = Roster::read(submissions.path(), &["doubling"], judge.languages()).unwrap();
    let [ada, bob, cy] = roster.entrants.as_slice() else { panic!("there are three entrants") };
    assert_eq!(ada.name, "ada");
    assert!(matches!(&ada.handed[0], Handed::File(path) if path.ends_with("ada/doubling.py")));
    assert!(matches!(cy.handed[0], Handed::Missing));
    assert_eq!(cy.strays, ["notes.txt"]);

    let out = folder(&[]);
    let tasks = [doubling_task(General::default())];
    let contest = Contest::open(&judge, &tasks, &roster, out.path()).unwrap();
    let tally = contest.judge_here(&|_, _| {}).unwrap();
    assert_eq!(tally.submissions, 2);
    assert_eq!(tally.tests, 4);
    assert_eq!(contest.judge_here(&|_, _| {}).unwrap().tests, 0);
    assert_eq!(contest.entry(ada, 0).unwrap().unwrap().result.verdict, Verdict::Accepted);
    assert_eq!(contest.entry(bob, 0).unwrap().unwrap().result.score, 50.0);
    assert!(contest.entry(cy, 0).unwrap().is_none());

    let locked = Contest::open(&judge, &tasks, &roster, out.path());
    assert!(matches!(locked, Err(ContestError::Problem(ProblemError::Whole(..)))));
}
