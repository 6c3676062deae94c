//! Finding a language's compiler or interpreter, and the folders that it needs.

use std::ffi::OsString;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fewest_files::{Cache, CachePart, excerpt, hash_parts, read_sealed, write_sealed};

use crate::language::definition::Language;
use crate::template::Placeholders;
use crate::wildcard::matching_paths;

/// Folders that hold far more than one toolchain, so that programs must not be given them.
const SHARED_FOLDERS: [&str; 4] = ["/usr", "/usr/local", "/opt", "/tmp"];
/// What follows the tool's own folder in a program's `PATH`.
const SYSTEM_PATH: &str = ":/usr/local/bin:/usr/bin:/bin";
const VERSION_CHARACTERS: usize = 100;
const COMPLAINT_CHARACTERS: usize = 200;

/// A language's tool, as found on this machine.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The compiler or interpreter.
    pub tool: PathBuf,
    /// The first line of what it says of its version.
    pub version: String,
    /// Changes whenever the tool does.
    pub(crate) identity: String,
    /// The folder of the real executable, behind any links.
    bin: PathBuf,
    /// What a sandbox must let the tool and its programs read.
    pub(crate) readable: Vec<PathBuf>,
}

/// None of a language's tools can be used. The message says what to install.
#[derive(Debug, thiserror::Error)]
#[error("cannot judge {language}: {cause}; {advice}")]
pub struct MissingToolchain {
    language: String,
    #[source]
    cause: ToolError,
    advice: String,
}

/// Why a tool cannot be used.
#[derive(Debug, thiserror::Error)]
enum ToolError {
    #[error("{} is not on PATH", names.join(" or "))]
    NotOnPath { names: Vec<String> },
    #[error("{program} does not start: {source}")]
    DoesNotStart { program: String, source: io::Error },
    #[error("{program} does not work: {}", excerpt(stderr.trim_ascii(), COMPLAINT_CHARACTERS))]
    Fails { program: String, stderr: Vec<u8> },
    #[error("{}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
}

impl Toolchain {
    /// Takes the first of the language's tools that is on `PATH` and works.
    pub fn locate(language: &Language, cache: &Cache) -> Result<Self, MissingToolchain> {
        let mut cause = ToolError::NotOnPath { names: language.tools.clone() };
        for tool in language.tools.iter().filter_map(|name| on_path(name)) {
            match Self::examine(language, tool, cache) {
                Ok(toolchain) => return Ok(toolchain),
                Err(error) => cause = error,
            }
        }
        let advice = if language.install.is_empty() { "install it" } else { &language.install };
        Err(MissingToolchain { language: language.name.clone(), cause, advice: advice.to_owned() })
    }

    /// Follows `launcher` to the real tool, and works out what that needs to read.
    fn examine(language: &Language, launcher: PathBuf, cache: &Cache) -> Result<Self, ToolError> {
        let mut readable = reported_paths(language, &launcher)?;
        let tool = tool_behind(&launcher, &readable).unwrap_or(launcher);
        let unreadable = |source| ToolError::Unreadable { path: tool.clone(), source };
        let executable = tool.canonicalize().map_err(unreadable)?;
        let metadata = executable.metadata().map_err(unreadable)?;

        let bin = executable.parent().unwrap_or(&executable).to_owned();
        if bin.ends_with("bin")
            && let Some(installation) = bin.parent()
        {
            readable.push(installation.to_owned());
        }
        readable.retain(|folder| !is_shared(folder));
        readable.extend([tool.clone(), executable.clone()]);
        readable.extend(language.readable.iter().flat_map(|pattern| matching_paths(pattern)));

        let identity = hash_parts([format!(
            "{tool:?} {executable:?} {} {} {}",
            metadata.len(),
            metadata.mtime(),
            metadata.mtime_nsec()
        )]);
        let version = version_of(language, &tool, &cache.dir(CachePart::Tools).join(&identity));
        Ok(Self { tool, version, identity, bin, readable })
    }

    /// The placeholders that every command of the language may use.
    pub(crate) fn placeholders(&self, language: &Language) -> Placeholders {
        let mut placeholders = Placeholders::default();
        placeholders.set("{tool}", self.tool.display());
        placeholders.set("{bin}", self.bin.display());
        placeholders.set_list("{flags}", language.flags.clone());
        placeholders
    }

    /// The whole environment of a compiler or a program.
    pub(crate) fn environment(&self, language: &Language) -> Vec<(String, OsString)> {
        let mut path = self.bin.clone().into_os_string();
        path.push(SYSTEM_PATH);
        let mut environment =
            vec![("PATH".to_owned(), path), ("LANG".to_owned(), "C.UTF-8".into())];
        if !language.hides_online_judge {
            environment.push(("ONLINE_JUDGE".to_owned(), "1".into()));
        }
        for (name, value) in &language.environment {
            environment.push((name.clone(), value.into()));
        }
        environment
    }
}

/// The absolute path of the program `name`, which is not looked for in the current directory.
fn on_path(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which_global(name).ok()?).ok()
}

/// The paths that the language's `locate` command prints. There are none if it has no such command.
fn reported_paths(language: &Language, launcher: &Path) -> Result<Vec<PathBuf>, ToolError> {
    let mut placeholders = Placeholders::default();
    placeholders.set("{tool}", launcher.display());
    let command = placeholders.fill_command(&language.locate);
    let Some((program, arguments)) = command.split_first() else {
        return Ok(Vec::new());
    };
    Ok(output_of(program, arguments)?.lines().map(PathBuf::from).collect())
}

/// The tool that a launcher such as pyenv's or rustup's stands for. The first path that it reported
/// is either that tool or the folder where it is installed.
fn tool_behind(launcher: &Path, reported: &[PathBuf]) -> Option<PathBuf> {
    let first = reported.first()?;
    let tool =
        if first.is_dir() { first.join("bin").join(launcher.file_name()?) } else { first.clone() };
    tool.is_file().then_some(tool)
}

/// Whether `folder` is a system folder, or holds the user's home or all that is installed there.
fn is_shared(folder: &Path) -> bool {
    let user_installations = std::env::home_dir().unwrap_or_default().join(".local");
    SHARED_FOLDERS.iter().any(|shared| folder == Path::new(shared))
        || user_installations.starts_with(folder)
}

/// The tool's version. It is kept in `cache_file`, since some tools take longer to print it than a
/// small problem takes to judge.
fn version_of(language: &Language, tool: &Path, cache_file: &Path) -> String {
    if let Some(version) = read_sealed(cache_file) {
        return String::from_utf8_lossy(&version).into_owned();
    }
    let arguments = language.version.clone().unwrap_or_else(|| vec!["--version".to_owned()]);
    let output = output_of(&tool.display().to_string(), &arguments).unwrap_or_default();
    let first_line = output.lines().find(|line| !line.trim().is_empty());
    let version = excerpt(first_line.unwrap_or("unknown version"), VERSION_CHARACTERS);
    // If it cannot be kept, the tool is simply asked again next time.
    let _ = write_sealed(cache_file, version.as_bytes());
    version
}

/// Runs a tool outside the sandbox. Gives its standard output, or its standard error if it prints
/// only there.
fn output_of(program: &str, arguments: &[String]) -> Result<String, ToolError> {
    let output = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .map_err(|source| ToolError::DoesNotStart { program: program.to_owned(), source })?;
    if !output.status.success() {
        return Err(ToolError::Fails { program: program.to_owned(), stderr: output.stderr });
    }
    let printed = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    Ok(String::from_utf8_lossy(&printed).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(tools: &[&str], locate: &[&str]) -> String {
        let language = Language {
            name: "Mine".to_owned(),
            tools: tools.iter().map(|tool| tool.to_string()).collect(),
            locate: locate.iter().map(|word| word.to_string()).collect(),
            ..Language::default()
        };
        Toolchain::locate(&language, &Cache::at("unused")).unwrap_err().to_string()
    }

    #[test]
    fn a_missing_tool_is_told_from_one_that_fails() {
        assert_eq!(
            refusal(&["fewest-none", "fewest-other"], &[]),
            "cannot judge Mine: fewest-none or fewest-other is not on PATH; install it"
        );
        assert_eq!(
            refusal(&["/bin/sh"], &["{tool}", "-c", "echo no version set >&2; exit 1"]),
            "cannot judge Mine: /bin/sh does not work: no version set; install it"
        );
    }

    #[test]
    fn only_a_folder_of_its_own_counts_as_a_toolchain() {
        assert!(is_shared(Path::new("/")));
        assert!(is_shared(Path::new("/usr/local")));
        assert!(!is_shared(Path::new("/opt/jdk")));
    }
}
