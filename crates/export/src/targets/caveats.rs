//! Notes on what several targets cannot express.

use fewest_task::{Convention, Scoring, Streams, Task};

use crate::export::Export;
use crate::materials::{Materials, Subtask};
use crate::standalone::StandaloneProgram;

/// Warns if solutions are meant to use named files, for a target that cannot give them those.
pub(super) fn note_named_files(task: &Task, export: &mut Export) {
    if task.streams != Streams::default() {
        export.note(
            "the target has no named files here: solutions must use standard input and output",
        );
    }
}

/// Warns if any group's score is not a whole number.
pub(super) fn note_rounded_scores(task: &Task, export: &mut Export) {
    if task.tests.groups().iter().any(|group| group.score.fract() != 0.0) {
        export.note("scores are rounded to whole points");
    }
}

/// The positions among `subtasks` of the groups that the one at `position` needs, directly or not,
/// as far as the target `can_need` them. A warning names each of the others.
pub(super) fn expressible_needs(
    subtasks: &[Subtask<'_>],
    position: usize,
    can_need: impl Fn(usize) -> bool,
    export: &mut Export,
) -> Vec<usize> {
    let mut needed = vec![position];
    let mut next = 0;
    while let Some(&current) = needed.get(next) {
        let needs = &subtasks[current].group.needs;
        let direct: Vec<_> = (0..subtasks.len())
            .filter(|other| needs.contains(&subtasks[*other].group.name) && !needed.contains(other))
            .collect();
        needed.extend(direct);
        next += 1;
    }
    needed.remove(0);
    needed.sort_unstable();
    for lost in needed.extract_if(.., |other| *other > position || !can_need(*other)) {
        let (name, other) = (&subtasks[position].group.name, &subtasks[lost].group.name);
        export.note(format!(
            "group {name} needs group {other} here, but there it earns its points without it"
        ));
    }
    needed
}

/// Warns of each way in which a partly right solution may score differently, on a target that
/// gives each test whole points and scores an all-or-nothing group by its minimum.
pub(super) fn note_whole_points(materials: &Materials<'_>, export: &mut Export) {
    let has_partial_points = may_give_partial_points(materials);
    for subtask in materials.secret_subtasks() {
        let name = &subtask.group.name;
        let shares = subtask.points_per_test();
        if subtask.group.scoring == Scoring::Sum
            && let [least, .., most] = shares[..]
            && least != most
        {
            export.note(format!(
                "the tests of group {name} are worth {least} or {most} points there, not equal shares"
            ));
        }
        if subtask.group.scoring == Scoring::All && has_partial_points {
            export.note(format!(
                "group {name} is all or nothing here, but there it earns its lowest partial score"
            ));
        }
    }
    if has_partial_points {
        export.note("a test's partial score is rounded down to whole points there");
    }
}

/// Whether the setter's checker or interactor has any of the words by which points are given.
pub(super) fn may_give_partial_points(materials: &Materials<'_>) -> bool {
    let source = match materials.programs.checker(Convention::Testlib) {
        Some(StandaloneProgram::Testlib(source)) => Some(source),
        _ => materials.programs.interactor(),
    };
    let signs = ["quitp", "_pc(", "_points", "\"points", "'points", "partially correct"];
    source.is_some_and(|source| signs.iter().any(|sign| source.text.contains(sign)))
}
