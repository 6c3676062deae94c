//! The `[programs]` table of a problem that is not a puzzle.

use std::path::{Component, Path};

use super::raw::{self, At};
use crate::{Fault, Programs};

/// A file inside the problem's directory.
pub fn inside(name: &str) -> Result<(), String> {
    let is_inside = Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if is_inside && !name.is_empty() {
        Ok(())
    } else {
        Err("expected the path of a source file inside the problem's directory".into())
    }
}

pub fn build(
    written: &raw::Programs,
    input: &raw::Input,
    output: &raw::Output,
    dir: &Path,
) -> Result<Programs, Fault> {
    let for_puzzles = [
        input.cases.as_ref().map(At::span),
        input.max_cases.as_ref().map(At::span),
        input.case.as_ref().map(At::span),
        input.board.as_ref().map(At::span),
        input.max_distance.as_ref().map(At::span),
        output.case.as_ref().map(At::span),
        output.unreachable.as_ref().map(At::span),
        output.max_distance.as_ref().map(At::span),
        output.moves.as_ref().map(At::span),
        output.separator.as_ref().map(At::span),
    ];
    if let Some(span) = for_puzzles.into_iter().flatten().next() {
        return Err(Fault::new(span, "this key is for puzzles, and the problem has [programs]"));
    }
    if let Some(file) =
        input.file.as_ref().or(output.file.as_ref()).filter(|_| written.interactor.is_some())
    {
        return Err(file.fault("an interactive problem uses the standard streams"));
    }
    if let Some(tolerance) = &output.tolerance {
        if !(0.0..=1.0).contains(&**tolerance) {
            return Err(tolerance.fault("expected from 0 to 1, such as 1e-6"));
        } else if written.checker.is_some() || written.interactor.is_some() {
            return Err(tolerance.fault(
                "the problem's own checker or interactor decides, so a tolerance has no effect",
            ));
        }
    }
    let path =
        |name: &At<String>| inside(name).map(|()| dir.join(&**name)).map_err(|it| name.fault(it));
    Ok(Programs {
        reference: path(&written.reference)?,
        validator: written.validator.as_ref().map(path).transpose()?,
        checker: written.checker.as_ref().map(path).transpose()?,
        interactor: written.interactor.as_ref().map(path).transpose()?,
        tolerance: output.tolerance.as_deref().copied(),
    })
}
