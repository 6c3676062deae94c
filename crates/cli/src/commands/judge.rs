//! `fewest judge`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use fewest_app::{App, Change, JudgeRequest, JudgeSession, SolutionResult};
use fewest_files::{printable_path, shell_quote};
use fewest_task::Verdict;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::results::{self, Detail};
use crate::show::style::{DIM, paint};
use crate::wording::say;
use crate::{args, convert, progress, terminal};

/// How often `--watch` looks at the files.
const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// A first failure is shown on its own if the whole result does not follow within this time.
const PATIENCE: Duration = Duration::from_millis(400);

pub fn run(app: &App, output: Output, arguments: &args::Judge) -> Result<Exit, CliError> {
    let mut request = JudgeRequest::new(&arguments.problem, arguments.solutions.clone());
    request.tests = arguments.tests.clone();
    request.language = arguments.lang.clone();
    request.overrides = convert::limit_overrides(&arguments.overrides);
    request.rules = convert::problem_rules(&arguments.rules);
    request.only = arguments.only.clone();
    request.fails_fast = arguments.fail_fast;
    request.debug = arguments.debug;
    request.running = convert::run_options(&arguments.running);

    let mut session = JudgeSession::prepare(app, request)?;
    let first_round = judge_once(&session, output, arguments);
    if !arguments.watch || first_round.is_err() {
        return first_round;
    }
    loop {
        terminal::eprint_line(&paint(DIM, "\nwatching for changes; Ctrl-C ends it\n"));
        let change = wait_for_change(&mut session);
        match session.apply(change) {
            Ok(()) => _ = judge_once(&session, output, arguments)?,
            Err(error) => output.error(&error.into()),
        }
    }
}

fn wait_for_change(session: &mut JudgeSession) -> Change {
    let _pause = progress::pause();
    loop {
        std::thread::sleep(POLL_INTERVAL);
        if let Some(change) = session.poll() {
            return change;
        }
    }
}

/// Judges every solution, and gives the exit code of the worst verdict.
fn judge_once(
    session: &JudgeSession,
    output: Output,
    arguments: &args::Judge,
) -> Result<Exit, CliError> {
    let (sender, news) = mpsc::channel();
    let report = std::thread::scope(|scope| {
        scope.spawn(move || print_news(&news, output, arguments));
        // Sending fails only if the printing thread has ended the program.
        let send = move |news| _ = sender.send(news);
        session.run_announcing(&|failure| send(News::FirstFailure(failure)), |path, result| {
            send(News::Result(path.to_owned(), result.clone()));
        })
    })?;
    let save = || arguments.html.iter().try_for_each(|path| report.write_page(path));
    output.print_and_save(&report, |_| String::new(), save)?;
    let exits = report.results.iter().map(|result| Exit::of_verdict(result.verdict));
    Ok(exits.max().unwrap_or(Exit::Success))
}

/// What judging has found out about a solution.
enum News {
    /// It has failed a test, and later ones may still be running.
    FirstFailure(SolutionResult),
    Result(PathBuf, SolutionResult),
}

/// Prints each result, and before it the first failure if the result keeps the user waiting.
fn print_news(news: &Receiver<News>, output: Output, arguments: &args::Judge) {
    let mut separator = "";
    let mut explained = None;
    let mut next = news.recv().ok();
    while let Some(current) = next.take() {
        match current {
            News::FirstFailure(failure) => {
                next = news.recv_timeout(PATIENCE).ok();
                if next.is_some() {
                    continue;
                }
                output.print_part(&failure, |failure| {
                    format!("{separator}{}", results::early_failure(failure))
                });
                // A file or a pipe gets the same last part however long the tests take.
                explained = failure.tests.into_iter().next().filter(|_| io::stdout().is_terminal());
            }
            News::Result(path, result) => {
                let explained = explained.take();
                let is_explained = explained.is_some()
                    && explained.as_ref().map(|test| &test.name)
                        == result.test_to_explain().map(|test| &test.name);
                output.print_part(&result, |result| {
                    format!("{separator}{}", to_text(arguments, &path, result, is_explained))
                });
            }
        }
        separator = "\n";
        next = news.recv().ok();
    }
}

fn to_text(
    arguments: &args::Judge,
    solution: &Path,
    result: &SolutionResult,
    is_explained: bool,
) -> String {
    let mut text =
        results::solution(result, Detail { lists_every_test: arguments.verbose, is_explained });
    if let Some(input) = &result.failing_input {
        let command = repeat_command(arguments, solution, input);
        text += &format!("\n  {}  {}\n", paint(DIM, say("input:")), printable_path(input));
        text += &format!("  {} {command}\n", paint(DIM, say("repeat:")));
    }
    // Other runtimes name the line by themselves.
    let is_native = result.language.starts_with('C') || result.language == "Pascal";
    if result.verdict == Verdict::RunTimeError && is_native && !arguments.debug {
        text += &format!("  {}\n", paint(DIM, say("--debug looks for the line at fault")));
    }
    text
}

/// The `fewest run` command that runs a solution on one input again, under the same limits and rules.
fn repeat_command(arguments: &args::Judge, solution: &Path, input: &Path) -> String {
    let paths = [&arguments.problem, solution, input].map(path_argument);
    let mut command = format!("fewest run {}", paths.join(" "));
    if let Some(id) = &arguments.lang {
        command += &format!(" --lang {}", shell_quote(id));
    }
    if arguments.running.time_scale != 1.0 {
        command += &format!(" --time-scale {}", arguments.running.time_scale);
    }
    if let Some(time) = arguments.overrides.time_limit {
        command += &format!(" --time-limit {}ms", time.as_millis());
    }
    if let Some(bytes) = arguments.overrides.memory_limit {
        command += &format!(" --memory-limit {}KiB", bytes >> 10);
    }
    let args::ProblemRules { io, rules } = &arguments.rules;
    if let Some(name) = io {
        command += &format!(" --io {}", shell_quote(name));
    }
    if let Some(args::Rulebook::Noi) = rules.rulebook {
        command += " --rules noi";
    }
    if let Some(error) = rules.tolerance {
        command += &format!(" --tolerance {error:e}");
    }
    if rules.ignore_case {
        command += " --ignore-case";
    }
    command
}

/// A path quoted for the shell, and spelled so that it cannot be taken for an option.
fn path_argument(path: &Path) -> String {
    if path.to_string_lossy().starts_with('-') {
        shell_quote(Path::new(".").join(path))
    } else {
        shell_quote(path)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::args::{Arguments, Command};

    #[test]
    fn the_repeat_command_keeps_the_limits_and_quotes_the_paths() {
        let line = "fewest judge eight a.cpp --lang cpp11 --time-limit 2s --memory-limit 1MiB -v";
        let Command::Judge(arguments) = Arguments::parse_from(line.split(' ')).command else {
            panic!("the command is judge");
        };
        assert_eq!(
            repeat_command(&arguments, Path::new("-a.cpp"), Path::new("my tests/1.in")),
            "fewest run eight ./-a.cpp 'my tests/1.in' --lang cpp11 --time-limit 2000ms \
             --memory-limit 1024KiB"
        );
    }
}
