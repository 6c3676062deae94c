//! Processes that run beside a test, and waiting for them.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

const POLL_EVERY: Duration = Duration::from_millis(10);
/// This bound only keeps a failure from hanging the suite.
const GIVE_UP_AFTER: Duration = Duration::from_secs(180);

/// The exit code of a `fewest` that was interrupted.
pub const INTERRUPTED: i32 = 130;

/// A child process that is killed when this is dropped, also when the test fails.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self(child),
            Err(error) => panic!("{command:?}: {error}; scripts/setup installs what tests need"),
        }
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Waits for its end. Gives its exit code, or `None` if a signal ended it.
    pub fn wait(&mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }

    /// Sends it a signal, and then does as [`Self::wait`].
    pub fn end_with(mut self, signal: i32) -> Option<i32> {
        // SAFETY: the call takes no pointer, and the process is this test's own child.
        let status = unsafe { libc::kill(self.id() as i32, signal) };
        assert_eq!(status, 0);
        self.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Polls until `is_done` holds.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < GIVE_UP_AFTER, "what the test waits for never happened");
        std::thread::sleep(POLL_EVERY);
    }
}

/// Runs a tool that the test needs, which must succeed, and gives its standard output.
#[track_caller]
pub fn run_tool(command: &mut Command) -> String {
    let output = match command.output() {
        Ok(output) => output,
        Err(error) => panic!("{command:?}: {error}; scripts/setup installs what tests need"),
    };
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
