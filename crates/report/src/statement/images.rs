//! Putting a statement's images into the page itself.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use fewest_files::read_limited;

const MAX_IMAGE_BYTES: u64 = 8 << 20;

/// The image called `name` as a `data:` URL. It is `None` unless that is a readable image of a
/// known type inside `problem_dir`, so that a statement cannot publish any other file.
pub(super) fn data_url(problem_dir: &Path, name: &str) -> Option<String> {
    let path = problem_dir.join(name).canonicalize().ok()?;
    if !path.starts_with(problem_dir.canonicalize().ok()?) {
        return None;
    }
    let media_type = media_type(&path)?;
    let bytes = read_limited(&path, MAX_IMAGE_BYTES).ok()?;
    Some(format!("data:{media_type};base64,{}", BASE64.encode(bytes)))
}

/// The type of an image, by its extension.
fn media_type(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "svg" => Some("image/svg+xml"),
        "webp" => Some("image/webp"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_images_inside_the_problem_are_embedded() {
        let outer = tempfile::tempdir().unwrap();
        let dir = outer.path().join("problem");
        fs::create_dir(&dir).unwrap();
        for name in ["inside.JPG", "notes.txt", "../outside.png"] {
            fs::write(dir.join(name), "abc").unwrap();
        }
        std::os::unix::fs::symlink("../outside.png", dir.join("link.png")).unwrap();

        assert_eq!(data_url(&dir, "inside.JPG").unwrap(), "data:image/jpeg;base64,YWJj");
        for name in ["notes.txt", "../outside.png", "link.png", "missing.png"] {
            assert_eq!(data_url(&dir, name), None, "{name}");
        }
    }
}
