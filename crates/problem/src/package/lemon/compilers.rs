//! The compilers' settings that a LemonLime task names.
//!
//! A `.cdf` file has only the names of compilers and of their settings, and the flags stay on the
//! judging machine. So only the names that LemonLime's own wizard gives can be followed.

use std::collections::BTreeMap;

use fewest_task::HouseRules;

use crate::package::import::Import;
use crate::package::note::Note;

/// The wizard's names for compilers, each with the id of its language.
const COMPILERS: [(&str, &str); 5] =
    [("g++", "cpp"), ("gcc", "c"), ("fpc", "pascal"), ("jdk", "java"), ("python", "python")];
/// The wizard's names for standards, each with the id of its language and of that variant.
const STANDARDS: [(&str, &str, &str); 11] = [
    ("C++98", "cpp", "cpp98"),
    ("C++03", "cpp", "cpp98"),
    ("C++11", "cpp", "cpp11"),
    ("C++14", "cpp", "cpp14"),
    ("C++17", "cpp", "cpp17"),
    ("C++20", "cpp", "cpp20"),
    ("C++23", "cpp", "cpp23"),
    ("C89", "c", "c89"),
    ("C99", "c", "c99"),
    ("C11", "c", "c11"),
    ("C17", "c", "c"),
];
/// The wizard's default names no standard, and versions 11 to 15 of g++ then take this one.
const DEFAULT_CPP: &str = "cpp17";

#[derive(Debug, thiserror::Error)]
#[error(
    "the setting `{setting}` for the compiler `{compiler}` is not followed, \
     since LemonLime keeps its meaning on the judging machine; \
     `--lang` or fewest's settings file picks a standard"
)]
struct UnknownSetting {
    compiler: String,
    setting: String,
}

/// Has `import` built as these settings say, and notes each whose meaning is not known.
pub(super) fn follow(import: &mut Import, settings: &BTreeMap<String, String>) {
    import.house_rules = HouseRules::OFFLINE;
    import.usual_variants.insert("cpp".to_owned(), DEFAULT_CPP.to_owned());
    for (compiler, setting) in settings {
        if !follow_one(import, compiler, setting) {
            let unknown = UnknownSetting { compiler: compiler.clone(), setting: setting.clone() };
            import.notes.push(Note::of(unknown));
        }
    }
}

/// Follows one compiler's setting, and says whether it could.
fn follow_one(import: &mut Import, compiler: &str, setting: &str) -> bool {
    let language = COMPILERS.iter().find(|(name, _)| *name == compiler).map(|(_, id)| *id);
    let (standard, level) = setting.split_once(' ').unwrap_or((setting, ""));
    match (setting, language) {
        ("default", _) | ("O2", Some("pascal")) => return true,
        ("disable", Some(id)) => {
            import.intake.barred_languages.push(id.to_owned());
            return true;
        }
        _ => {}
    }
    let known = STANDARDS.iter().find(|(name, ..)| *name == standard);
    let Some(&(_, language, variant)) = known else { return false };
    import.usual_variants.insert(language.to_owned(), variant.to_owned());
    // One task has one level for all languages, and nearly everyone uses C++.
    if language == "cpp" {
        import.house_rules.is_unoptimised = level.is_empty();
    }
    level == "O2" || (language == "cpp" && level.is_empty())
}
