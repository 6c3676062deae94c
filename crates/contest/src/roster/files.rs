//! The files in one entrant's folder, and in the archives there.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_problem::unpack_small_archive;
use fewest_task::ProblemError;

use super::listing::list;

/// How many folders deep files are looked for.
const MAX_DEPTH: usize = 5;
/// The most that an entrant's archive may unpack to. It may hold executables and large samples.
const MAX_ARCHIVE_BYTES: u64 = 256 << 20;
/// What compiling and trying a program leave beside it: executables, test data and editors' files.
const LITTER_EXTENSIONS: [&str; 24] = [
    "exe",
    "o",
    "obj",
    "class",
    "pyc",
    "ppu",
    "gch",
    "pdb",
    "ilk",
    "stackdump",
    "in",
    "out",
    "ans",
    "err",
    "log",
    "bak",
    "tmp",
    "swp",
    "dev",
    "layout",
    "win",
    "cbp",
    "depend",
    "lnk",
];
/// How an executable that has no extension begins, on Linux and on macOS.
const EXECUTABLE_STARTS: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];

/// Something that an entrant handed in.
#[derive(Clone)]
pub(super) struct Handed {
    /// The names of the folders, and of any archive, that lead to it from the entrant's own.
    pub folders: Vec<String>,
    pub file_name: String,
    pub path: PathBuf,
    /// A link is no file here, as it could lead to somebody else's solution or to the answers.
    pub is_file: bool,
}

impl Handed {
    /// Its path in the entrant's folder.
    pub fn name(&self) -> String {
        [&self.folders[..], std::slice::from_ref(&self.file_name)].concat().join("/")
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Whether nobody could have meant it to be judged.
    pub fn is_litter(&self) -> bool {
        self.has_extension(&LITTER_EXTENSIONS)
            || self.file_name.ends_with('~')
            || (self.is_file && self.path.extension().is_none() && is_executable(&self.path))
    }

    /// The files in this zip archive.
    pub fn unpack(&self, cache: &Cache) -> Result<Contents, ProblemError> {
        let dir = unpack_small_archive(&self.path, cache, MAX_ARCHIVE_BYTES)?;
        let mut contents = Contents::of(&dir);
        for file in &mut contents.files {
            file.folders.insert(0, self.name());
        }
        Ok(contents)
    }
}

fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && EXECUTABLE_STARTS.contains(&&start[..])
}

/// All that lies below a folder.
#[derive(Default)]
pub(super) struct Contents {
    pub files: Vec<Handed>,
    /// Why a folder could not be listed, for each such folder.
    pub errors: Vec<String>,
}

impl Contents {
    pub fn of(dir: &Path) -> Self {
        let mut contents = Self::default();
        contents.add_folder(dir, &[]);
        contents
    }

    fn add_folder(&mut self, dir: &Path, folders: &[String]) {
        let items = match list(dir) {
            Ok(items) => items,
            Err(error) => return self.errors.push(error.to_string()),
        };
        for item in items {
            if item.kind.is_dir() && folders.len() < MAX_DEPTH {
                self.add_folder(&item.path, &[folders, &[item.name]].concat());
            } else {
                let is_file = item.kind.is_file();
                let folders = folders.to_vec();
                self.files.push(Handed { folders, file_name: item.name, path: item.path, is_file });
            }
        }
    }
}
