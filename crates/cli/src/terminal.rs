//! Writing to standard output and standard error, without tearing the progress line.

use std::io::{self, ErrorKind, Write};

use fewest_files::printable;

use crate::exit::{self, Exit};
use crate::progress;
use crate::show::style::{BAD, WARNING, paint};
use crate::wording::say;

/// Writes text for people to standard output. Colour is dropped where it is not wanted.
pub fn print(text: &str) {
    write_or_exit(anstream::stdout().lock(), text.as_bytes());
}

/// Writes bytes for programs to standard output, as they are.
pub fn print_raw(bytes: &[u8]) {
    write_or_exit(io::stdout().lock(), bytes);
}

fn write_or_exit(mut stdout: impl Write, bytes: &[u8]) {
    let _pause = progress::pause();
    let Err(cause) = stdout.write_all(bytes).and_then(|()| stdout.flush()) else { return };
    // A closed pipe means that a reader such as `head` has seen enough. The exit code still counts.
    if cause.kind() != ErrorKind::BrokenPipe {
        error(&format!("cannot write the output: {cause}"));
        exit::immediately(Exit::Fault);
    }
}

/// Writes a line to standard error. Any text of users' in it must already be escaped.
pub fn eprint_line(text: &str) {
    let _pause = progress::pause();
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Escapes a message, and writes it to standard error after `error:`.
pub fn error(message: &str) {
    eprint_line(&format!("{} {}", paint(BAD, "error:"), printable(message)));
}

/// Escapes a message, and writes it to standard error after `warning:`.
pub fn warn(message: &str) {
    eprint_line(&format!("{} {}", paint(WARNING, say("warning:")), say(printable(message))));
}
