//! Pipes between the judge and sandboxed programs.

use std::os::fd::BorrowedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, fchmod};

/// Lets a program that runs as another user open these pipes again by name, as `/dev/stdin`.
pub fn open_to_all<'a>(pipes: impl IntoIterator<Item = BorrowedFd<'a>>) {
    for pipe in pipes {
        // If this fails, the program can still use the descriptor that it inherits.
        let _ = fchmod(pipe, Mode::from_raw_mode(0o666));
    }
}

/// Whether every writing end of this pipe has been closed. It does not wait.
pub fn has_no_writer(pipe: BorrowedFd) -> bool {
    let mut watched = [PollFd::from_borrowed_fd(pipe, PollFlags::IN)];
    let no_wait = Timespec::default();
    poll(&mut watched, Some(&no_wait)).is_ok() && watched[0].revents().contains(PollFlags::HUP)
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsFd;

    use super::*;

    #[test]
    fn a_pipe_has_no_writer_once_the_last_is_closed() {
        let (reader, writer) = std::io::pipe().unwrap();
        assert!(!has_no_writer(reader.as_fd()));
        drop(writer);
        assert!(has_no_writer(reader.as_fd()));
    }
}
