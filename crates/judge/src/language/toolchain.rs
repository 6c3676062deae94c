//! Finding a language's compiler or interpreter, and the folders that it needs.

use std::ffi::OsString;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fewest_files::{cache_dir, excerpt, hash_parts, write_atomic};

use super::{Language, expand};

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
    pub(crate) readable: Vec<PathBuf>,
}

fn on_path(name: &str) -> Option<PathBuf> {
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|folder| folder.join(name)).find(is_program)?;
    std::path::absolute(found).ok()
}

fn ask(command: &[String]) -> Result<String, String> {
    let output = Command::new(&command[0]).args(&command[1..]).stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("{} does not start: {error}", command[0]))?;
    let said = if output.stdout.is_empty() { &output.stderr } else { &output.stdout };
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(said).into_owned()),
        false => Err(format!(
            "{} does not work: {}",
            command[0],
            excerpt(output.stderr.trim_ascii(), 200)
        )),
    }
}

/// Whether a folder holds far more than one toolchain, so that programs must not be given it.
fn is_shared(folder: &Path) -> bool {
    let home = std::env::home_dir().unwrap_or_default();
    ["/usr", "/usr/local", "/opt", "/tmp"].iter().any(|it| folder == Path::new(it))
        || home.join(".local").starts_with(folder)
}

/// The paths that match a pattern which may end in `*`.
fn matching(pattern: &str) -> Vec<PathBuf> {
    let Some(prefix) = pattern.strip_suffix('*') else { return vec![pattern.into()] };
    let entries = Path::new(prefix)
        .parent()
        .and_then(|dir| dir.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.to_string_lossy().starts_with(prefix))
        .collect()
}

impl Toolchain {
    /// Looks for the language's tools in turn. The error says what to install.
    pub fn find(language: &Language) -> Result<Self, String> {
        let mut cause = format!("{} is not on PATH", language.tools.join(" or "));
        for tool in language.tools.iter().filter_map(|name| on_path(name)) {
            match Self::examine(language, tool) {
                Ok(toolchain) => return Ok(toolchain),
                Err(why) => cause = why,
            }
        }
        let advice = if language.install.is_empty() { "install it" } else { &language.install };
        Err(format!("cannot judge {}: {cause}; {advice}", language.name))
    }

    fn examine(language: &Language, mut tool: PathBuf) -> Result<Self, String> {
        let mut roots = Vec::new();
        if !language.locate.is_empty() {
            let said =
                ask(&expand(&language.locate, &[], &[("{tool}", tool.display().to_string())]))?;
            roots.extend(said.lines().map(PathBuf::from));
            let inside =
                |root: &PathBuf| root.join("bin").join(tool.file_name().unwrap_or_default());
            let real = roots
                .first()
                .map(|first| if first.is_dir() { inside(first) } else { first.clone() });
            tool = real.filter(|it| it.is_file()).unwrap_or(tool);
        }
        let real = tool.canonicalize().map_err(|error| format!("{}: {error}", tool.display()))?;
        let bin = real.parent().unwrap_or(&real).to_owned();
        roots.extend(bin.parent().filter(|_| bin.ends_with("bin")).map(Path::to_owned));
        roots.retain(|root| !is_shared(root));
        roots.extend([tool.clone(), real.clone()]);
        roots.extend(language.readable.iter().flat_map(|pattern| matching(pattern)));

        let file = real.metadata().map_err(|error| error.to_string())?;
        let identity = hash_parts([format!(
            "{tool:?} {real:?} {} {} {}",
            file.len(),
            file.mtime(),
            file.mtime_nsec()
        )]);
        // Some tools take longer to say their version than to judge a small problem.
        let remembered = cache_dir().join("tools").join(&identity);
        let version = std::fs::read_to_string(&remembered).unwrap_or_else(|_| {
            let flags = language.version.clone().unwrap_or_else(|| vec!["--version".into()]);
            let said = ask(&[vec![tool.display().to_string()], flags].concat()).unwrap_or_default();
            let version = excerpt(
                said.lines().find(|line| !line.trim().is_empty()).unwrap_or("unknown version"),
                100,
            );
            let _ = write_atomic(&remembered, version.as_bytes());
            version
        });
        Ok(Self { tool, version, identity, bin, readable: roots })
    }

    /// What commands may refer to.
    pub(crate) fn values(&self) -> [(&'static str, String); 2] {
        [("{tool}", self.tool.display().to_string()), ("{bin}", self.bin.display().to_string())]
    }

    /// The whole environment of a compiler or a program.
    pub(crate) fn environment(&self, language: &Language) -> Vec<(String, OsString)> {
        let mut path = self.bin.clone().into_os_string();
        path.push(":/usr/local/bin:/usr/bin:/bin");
        let fixed = [("PATH", path), ("LANG", "C.UTF-8".into()), ("ONLINE_JUDGE", "1".into())];
        let own = language.environment.iter().map(|(name, value)| (name.clone(), value.into()));
        fixed.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(own).collect()
    }
}
