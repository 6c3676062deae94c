//! From arguments to ready-to-use problems, solvers and judges.

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use fewest_check::Reference;
use fewest_files::{MAX_FILE_BYTES, printable_path};
use fewest_generate::{MANIFEST_FILE, Manifest};
use fewest_judge::{Event, Judge, JudgeFault, Languages, Setter, Settings, Source, settings_path};
use fewest_problem::{DEFINITION_FILE, Problem, nearest};
use fewest_sandbox::Layers;
use fewest_search::{Method, Options, Progress};

use crate::args::{self, Common, Layer, Running};
use crate::show::grouped;
use crate::tables::DiskTables;
use crate::{shipped, terminal};

pub struct Context {
    pub json: bool,
    jobs: usize,
    common: Common,
}

impl Context {
    pub fn new(common: Common) -> Result<Self> {
        let jobs = common.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .build_global()
            .map_err(JudgeFault::new)?;
        Ok(Self { json: common.json, jobs, common })
    }

    pub fn search_options(&self) -> Options {
        let max_memory =
            self.common.max_memory.or_else(|| Some(fewest_sandbox::available_memory()? / 2));
        Options {
            max_memory: max_memory.unwrap_or(Options::default().max_memory),
            method: match self.common.method {
                args::Method::Auto => Method::Auto,
                args::Method::Table => Method::Table,
                args::Method::Bidirectional => Method::Bidirectional,
                args::Method::Ida => Method::Deepening,
            },
            store: Some(Arc::new(DiskTables::new())),
            progress: Arc::new(show_search),
        }
    }

    /// The solver, for what only a puzzle can do.
    pub fn reference(&self, problem: &Problem) -> Result<Reference> {
        Ok(Reference::new(problem.rules()?.clone(), self.search_options()))
    }

    pub fn setter<'a>(&self, judge: &'a Judge, problem: Problem) -> Result<Setter<'a>> {
        if shipped::is_unpacked_in(&problem.dir) && problem.rules().is_err() {
            shipped::unpack(&problem.id).map_err(JudgeFault::new)?;
        }
        Ok(Setter::new(judge, problem, self.search_options())?)
    }

    pub fn judge(&self, running: &Running) -> Result<Judge> {
        let wanted = |layer| !running.no_sandbox && !running.without.contains(&layer);
        let layers = Layers {
            other_user: wanted(Layer::User),
            landlock: wanted(Layer::Landlock),
            seccomp: wanted(Layer::Seccomp),
            namespaces: wanted(Layer::Namespaces),
        };
        let settings = Settings {
            jobs: self.jobs,
            time_scale: running.time_scale,
            layers,
            require_sandbox: running.require_sandbox,
        };
        let listener = move |event: Event| match event {
            Event::Step(step) => terminal::progress(|| step.to_owned(), None),
            Event::Judged { solution, verdict, done, total } => {
                terminal::progress(
                    || format!("{solution}: test {done} of {total}, {verdict}"),
                    Some((done as u64, total as u64)),
                );
            }
            Event::Protected(found) => warn_of_missing(layers, found),
        };
        Ok(Judge::new(Languages::load(&settings_path())?, settings, Box::new(listener)))
    }

    /// The problem with the tests in `given`, or else with its samples and its own tests.
    pub fn with_tests<'a>(
        &self,
        judge: &'a Judge,
        problem: Problem,
        given: Option<&Path>,
    ) -> Result<Setter<'a>> {
        let (seed, mut setter) = (recorded_seed(&problem), self.setter(judge, problem)?);
        if let Some(dir) = given {
            setter.add_folder(dir)?;
        } else {
            setter.add_samples()?;
            setter.add_generated(seed, false)?;
        }
        Ok(setter)
    }
}

fn show_search(progress: Progress) {
    match progress {
        Progress::Layer { depth, found, expected } => {
            let message = || format!("searching: {} boards within {depth} moves", grouped(found));
            terminal::progress(message, Some((found, expected.unwrap_or(u64::MAX))));
        }
        Progress::Patterns => terminal::progress(|| "building pattern databases".into(), None),
        Progress::Cases { done, total } => terminal::progress(
            || format!("solving: case {done} of {total}"),
            Some((done as u64, total as u64)),
        ),
    }
}

fn warn_of_missing(wanted: Layers, found: Layers) {
    let missing: Vec<_> = wanted
        .names()
        .into_iter()
        .filter(|it| *it != "user" && !found.names().contains(it))
        .collect();
    if !missing.is_empty() {
        let effect = if found.contains_programs() {
            "the other layers still contain programs"
        } else {
            "programs are not contained"
        };
        terminal::warn(&format!(
            "this machine refuses {}; {effect}. `fewest doctor` says more",
            missing.join(" and ")
        ));
    }
}

/// Reads a problem's definition. A shipped problem's other files are not unpacked.
pub fn definition(argument: &Path) -> Result<Problem> {
    if argument.join(DEFINITION_FILE).exists() {
        return Ok(Problem::load(argument)?);
    }
    if argument.is_file() && argument.ends_with(DEFINITION_FILE) {
        return Ok(Problem::load(
            argument.parent().filter(|it| it.is_dir()).unwrap_or(Path::new(".")),
        )?);
    }
    let id = argument.to_string_lossy();
    if let Some(problem) = shipped::definition(&id) {
        return Ok(problem?);
    }
    let shown = printable_path(argument);
    if fewest_problem::Package::is_marked(argument) || argument.is_file() {
        bail!(
            "{shown} is not a directory with a {DEFINITION_FILE}; other systems' packages work with judge, run, verify and contest"
        );
    } else if argument.is_dir() {
        bail!("{shown} has no {DEFINITION_FILE}; `fewest new` starts a problem");
    }
    let advice = nearest(&id, shipped::ids())
        .map_or("`fewest list` shows those".into(), |it| format!("did you mean `{it}`?"));
    bail!("{shown} is neither a problem's directory nor a shipped problem; {advice}")
}

/// Reads a problem, with all of its files on disk.
pub fn problem(argument: &Path) -> Result<Problem> {
    let problem = definition(argument)?;
    if shipped::is_unpacked_in(&problem.dir) {
        shipped::unpack(&problem.id).map_err(JudgeFault::new)?;
    }
    Ok(problem)
}

/// The folder with the problem's manifest: `testdata/ID` in the current directory, or in the
/// problem's own or one of the two above it. If none has one, the first of these.
pub fn testdata_dir(problem: &Problem) -> PathBuf {
    let own = Path::new("testdata").join(&problem.id);
    let near = ["../..", "..", "."].map(|up| problem.dir.join(up).join(&own));
    let here = Some(own.clone()).filter(|_| !shipped::is_unpacked_in(&problem.dir));
    here.into_iter().chain(near).find(|dir| dir.join(MANIFEST_FILE).is_file()).unwrap_or(own)
}

/// The seed of the problem's recorded tests, so that every command works on the same ones.
pub fn recorded_seed(problem: &Problem) -> u64 {
    let recorded = Manifest::read(&testdata_dir(problem).join(MANIFEST_FILE));
    recorded.ok().flatten().map_or(problem.plan.seed, |manifest| manifest.seed_for(problem))
}

pub fn source(judge: &Judge, path: &Path, language: Option<&str>) -> Result<Source> {
    let language = match language {
        Some(id) => judge.languages().named(id).map_err(|it| anyhow!(it))?,
        None => judge.languages().of(path).ok_or_else(|| {
            let known: Vec<_> = judge
                .languages()
                .all()
                .iter()
                .flat_map(|it| it.extensions.first())
                .map(|it| format!(".{it}"))
                .collect();
            anyhow!(
                "{}: its extension names no language; use --lang, or one of {}",
                printable_path(path),
                known.join(" ")
            )
        })?,
    };
    Ok(Source::read(path, language)?)
}

/// A file's bytes, or standard input's, and what to call them.
pub fn read_input(path: Option<&Path>) -> Result<(PathBuf, Vec<u8>)> {
    if let Some(path) = path.filter(|it| *it != Path::new("-")) {
        return Ok((path.to_owned(), fewest_files::read(path)?));
    }
    if std::io::stdin().is_terminal() {
        terminal::aside("reading standard input; end it with Ctrl-D");
    }
    let mut bytes = Vec::new();
    std::io::stdin()
        .lock()
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|it| anyhow!("cannot read standard input: {it}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        bail!("standard input is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    Ok(("<stdin>".into(), bytes))
}
