//! Writing a package as a zip or a folder: whole or not at all, and only over its own.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use fewest_files::{FileError, Scratch, hash, read, uninterrupted, write_atomic};
use fewest_problem::{ProblemError, format_bytes};
use zip::write::SimpleFileOptions;

use crate::{Export, ExportError};

/// A zip's comment, which is its last bytes.
const ZIP_MARK: &str = "exported by fewest";
/// In a folder: the hash and the path of each file.
const LISTING: &str = "fewest-export.txt";

fn is_own_zip(path: &Path) -> bool {
    let mut tail = String::new();
    let read = File::open(path).and_then(|mut file| {
        file.seek(io::SeekFrom::End(-(ZIP_MARK.len() as i64)))
            .and_then(|_| file.read_to_string(&mut tail))
    });
    read.is_ok() && tail == ZIP_MARK
}

/// Whether every file below `dir` is still as an export left it.
fn is_own_folder(dir: &Path, below: &Path, listing: &str) -> bool {
    let is_own = |entry: io::Result<fs::DirEntry>| {
        let Ok((kind, name)) =
            entry.and_then(|it| Ok((it.file_type()?, below.join(it.file_name()))))
        else {
            return false;
        };
        let is_listed = |contents: Vec<u8>| {
            listing.contains(&format!("{} {}\n", hash(&contents), name.display()))
        };
        name == Path::new(LISTING)
            || (kind.is_dir() && is_own_folder(dir, &name, listing))
            || (kind.is_file() && read(&dir.join(&name)).is_ok_and(is_listed))
    };
    dir.join(below).read_dir().is_ok_and(|mut entries| entries.all(is_own))
}

impl Export {
    /// Writes a zip if `path` ends in `.zip`, and otherwise a folder.
    pub fn write(&mut self, path: &Path) -> Result<(), ExportError> {
        let path = std::path::absolute(path).map_err(FileError::of("write", path))?;
        let is_zip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let listing = fs::read_to_string(path.join(LISTING)).unwrap_or_default();
        let is_ours = !path.is_symlink()
            && if is_zip {
                is_own_zip(&path)
            } else {
                is_own_folder(&path, Path::new(""), &listing)
            };
        if path.symlink_metadata().is_ok() && !is_ours {
            let cause =
                "it holds something that fewest did not write; remove it, or choose another path";
            return Err(ProblemError::Whole(path, cause.into()).into());
        }
        let scratch = Scratch::inside(path.parent().unwrap_or(&path))?;
        let staged = scratch.path().join("new");
        if is_zip { self.write_zip(&staged) } else { self.write_folder(&staged) }?;
        let replace = || {
            if path.is_dir() {
                fs::rename(&path, scratch.path().join("old"))?;
            }
            fs::rename(&staged, &path)
        };
        Ok(uninterrupted(replace).map_err(FileError::of("write", &path))?)
    }

    fn write_folder(&self, dir: &Path) -> Result<(), FileError> {
        let mut listing = String::new();
        for (name, (contents, is_script)) in &self.files {
            let (path, bytes) = (dir.join(name), contents.read()?);
            write_atomic(&path, &bytes)?;
            if *is_script {
                fs::set_permissions(&path, fs::Permissions::from_mode(0o755))
                    .map_err(FileError::of("write", &path))?;
            }
            listing += &format!("{} {name}\n", hash(&bytes));
        }
        write_atomic(&dir.join(LISTING), listing.as_bytes())
    }

    fn write_zip(&mut self, path: &Path) -> Result<(), FileError> {
        let write = || -> io::Result<u64> {
            let mut zip = zip::ZipWriter::new(io::BufWriter::new(File::create(path)?));
            for (name, (contents, is_script)) in &self.files {
                let options = SimpleFileOptions::default()
                    .compression_method(zip::CompressionMethod::Deflated)
                    .last_modified_time(zip::DateTime::default())
                    .unix_permissions(if *is_script { 0o755 } else { 0o644 });
                zip.start_file(format!("{}{name}", self.zip_prefix), options)?;
                zip.write_all(&contents.read().map_err(io::Error::other)?)?;
            }
            zip.set_comment(ZIP_MARK)?;
            let mut file = zip.finish()?;
            file.flush()?;
            file.stream_position()
        };
        let size = write().map_err(FileError::of("write", path))?;
        if let Some(most) = self.max_zip_bytes.filter(|&most| size > most) {
            self.note(format!(
                "the zip is {}, over the target's cap of {}",
                format_bytes(size),
                format_bytes(most)
            ));
        }
        Ok(())
    }
}
