//! Finding the problem that a user means, where it must be one with a `problem.toml`.

use std::path::Path;

use fewest_files::Cache;
use fewest_problem::{DEFINITION_FILE, Import, Problem};

use crate::error::AppError;
use crate::problems::shipped;

/// Reads the definition that `name` stands for: a problem's directory, its `problem.toml`, or the
/// id of a shipped problem. A shipped problem's other files are not unpacked, which saves time.
pub(crate) fn definition(cache: &Cache, name: &Path) -> Result<Problem, AppError> {
    if name.join(DEFINITION_FILE).exists() {
        return Ok(Problem::load(name)?);
    }
    if name.is_file() && name.ends_with(DEFINITION_FILE) {
        // The parent of a bare file name is the empty path, which is no directory.
        let dir = name.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."));
        return Ok(Problem::load(dir)?);
    }
    shipped::definition(cache, &name.to_string_lossy())?.ok_or_else(|| why_not_found(name))
}

/// Like [`definition`], but the problem's samples, statements and solutions are on disk too.
pub(crate) fn with_files(cache: &Cache, name: &Path) -> Result<Problem, AppError> {
    let problem = definition(cache, name)?;
    shipped::unpack_if_shipped(cache, &problem)?;
    Ok(problem)
}

/// Whether `name` is the id of a shipped problem. It may be a path that exists as well.
pub(crate) fn is_shipped_id(name: &Path) -> bool {
    shipped::ids().any(|id| name == Path::new(id))
}

fn why_not_found(name: &Path) -> AppError {
    if Import::is_marked(name) || name.is_file() {
        AppError::NotOwnProblem(name.to_owned())
    } else if name.is_dir() {
        AppError::NoDefinition(name.to_owned())
    } else {
        let similar = shipped::similar_id(&name.to_string_lossy());
        AppError::UnknownProblem { name: name.to_owned(), similar }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_problem_is_named_by_its_directory_its_definition_or_a_shipped_id() {
        let fixture = Fixture::new();
        let id_of = |name: &Path| definition(fixture.app.cache(), name).unwrap().id;
        assert_eq!(id_of(&fixture.ring()), "ring");
        assert_eq!(id_of(&fixture.path("ring/problem.toml")), "ring");
        assert_eq!(id_of(Path::new("eight")), "eight");
    }

    #[test]
    fn each_kind_of_wrong_name_has_its_own_error() {
        let fixture = Fixture::new();
        let error_of = |name: &Path| definition(fixture.app.cache(), name).unwrap_err();
        fixture.write("kattis/problem.yaml", "");
        fixture.write("plain/notes.txt", "");
        assert!(matches!(error_of(&fixture.path("kattis")), AppError::NotOwnProblem(_)));
        assert!(matches!(error_of(&fixture.path("plain")), AppError::NoDefinition(_)));
        assert_eq!(
            error_of(Path::new("slide3x2")).to_string(),
            "slide3x2 is neither a problem's directory nor a shipped problem; \
             did you mean `slide2x3`?"
        );
    }
}
