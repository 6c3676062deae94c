//! The layout of each target, and what they share.

pub mod flat;
pub mod hydro;
pub mod kattis;

use fewest_judge::{Source, TaskGroup, Test};
use fewest_problem::{
    Convention, FUNCTION_COMMENT, ProblemError, SAMPLE_GROUP, Statement, Streams,
};

use crate::{Bundle, Export, ExportError, cpp};

/// A YAML string. JSON's are valid YAML, whatever they hold.
fn quoted(text: &str) -> String {
    serde_json::Value::from(fewest_files::printable(text)).to_string()
}

/// `total` in whole points for `count` tests, the later ones getting any that are left over.
fn whole_shares(total: f64, count: usize) -> Vec<u64> {
    let (total, count) = (total.round() as u64, count as u64);
    (0..count).map(|index| total / count + u64::from(index >= count - total % count)).collect()
}

/// A program's extension, from its language.
fn extension(source: &Source) -> &str {
    source.name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

impl Bundle<'_> {
    pub(crate) fn refuse(&self, cause: &str) -> ExportError {
        ProblemError::Whole(self.problem.dir.clone(), cause.to_owned()).into()
    }

    fn tests_of(&self, wanted: impl Fn(&TaskGroup) -> bool) -> Vec<(&TaskGroup, Vec<&Test>)> {
        let groups = self.task.groups.iter().enumerate().filter(|(_, group)| wanted(group));
        groups
            .map(|(index, group)| {
                (group, self.task.tests.iter().filter(|test| test.group == index).collect())
            })
            .collect()
    }

    fn samples(&self) -> Vec<&Test> {
        self.tests_of(|group| group.name == SAMPLE_GROUP)
            .into_iter()
            .flat_map(|(_, tests)| tests)
            .collect()
    }

    fn secret_groups(&self) -> Vec<(&TaskGroup, Vec<&Test>)> {
        self.tests_of(|group| group.name != SAMPLE_GROUP)
    }

    fn interactor(&self) -> Option<&Source> {
        self.task.checker.general()?.interactor.as_ref()
    }

    /// Lets fewest judge bare functions on the package; other systems see a comment.
    fn function_comment(&self) -> String {
        let signature = self.task.function.as_ref().and_then(|it| serde_json::to_string(it).ok());
        signature.map(|it| format!("{FUNCTION_COMMENT}{it}\n")).unwrap_or_default()
    }

    fn note_streams(&self, export: &mut Export) {
        if self.task.streams != Streams::default() {
            export.note(
                "the target has no named files here: solutions must use standard input and output",
            );
        }
    }

    fn note_fractions(&self, export: &mut Export) {
        if self.task.groups.iter().any(|group| group.score.fract() != 0.0) {
            export.note("scores are rounded to whole points");
        }
    }

    /// Markdown with boards as plain code blocks, and the samples at its end.
    pub(crate) fn markdown(
        &self,
        statement: &Statement,
        fences: impl Fn(usize) -> [String; 2],
    ) -> Result<String, ExportError> {
        let mut markdown =
            statement.markdown.replace("```board\n", "```\n").trim_end().to_owned() + "\n";
        let samples = if self.interactor().is_some() { Vec::new() } else { self.samples() };
        if !samples.is_empty() {
            markdown += if statement.language.starts_with("zh") {
                "\n## 样例\n"
            } else {
                "\n## Samples\n"
            };
        }
        for (index, test) in samples.iter().enumerate() {
            for (label, contents) in fences(index + 1).iter().zip([&test.input, &test.answer]) {
                let text = String::from_utf8_lossy(&contents.read()?).into_owned();
                let fence = "`"
                    .repeat(text.split(|it| it != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
                markdown += &format!(
                    "\n{fence}{label}\n{}\n{fence}\n",
                    text.strip_suffix('\n').unwrap_or(&text)
                );
            }
        }
        Ok(markdown)
    }

    /// Adds a program of the problem under `stem`, with its headers. Returns their names, its first.
    fn add_program(
        &self,
        export: &mut Export,
        dir: &str,
        stem: &str,
        source: &Source,
    ) -> Vec<String> {
        let files =
            std::iter::once((format!("{stem}.{}", extension(source).to_lowercase()), &source.text));
        let files = files.chain(source.headers.iter().map(|(name, text)| (name.clone(), text)));
        files.map(|(name, text)| (export.add(format!("{dir}{name}"), text), name).1).collect()
    }

    /// Adds a checker in testlib's convention, if the default comparison will not do.
    fn add_testlib_checker(&self, export: &mut Export, dir: &str) -> Vec<String> {
        let general = self.task.checker.general();
        if let Some(source) = general.and_then(|it| it.checker.as_ref()) {
            return self.add_program(export, dir, "checker", source);
        }
        let rules = self.problem.rules().ok().filter(|rules| !rules.output.is_unique());
        let derived = rules
            .map(|rules| cpp::checker(rules, Convention::Testlib))
            .or_else(|| general?.tolerance.absolute.map(cpp::tolerance_checker));
        Vec::from_iter(derived.map(|text| {
            (export.add(format!("{dir}checker.cpp"), text), "checker.cpp".to_owned()).1
        }))
    }

    /// The model solution, or else a note that there is none.
    fn model_solution(&self, export: &mut Export) -> Option<String> {
        let reference = self.task.checker.reference()?;
        if !crate::fits_table(&reference.solver) {
            export.note("the puzzle does not fit a table, so no model solution is derived");
            return None;
        }
        let puzzle = &reference.rules.puzzle;
        let is_large =
            reference.solver.reach().count(puzzle.origins()).unwrap_or_else(|| puzzle.boards())
                > (1u32 << 21).into();
        if is_large && reference.rules.input.max_cases > 10 {
            export.note("the model solution is a general one, and on a puzzle this large it may pass the limits; `fewest verify` on the package shows");
        }
        Some(cpp::model_solution(&reference.rules))
    }
}
