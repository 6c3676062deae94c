//! Programs that try what they should not, in each sandbox that this machine can make.

use std::os::unix::fs::PermissionsExt;
use std::sync::LazyLock;

use crate::support::c_program::c_program;
use crate::support::folder::Folder;
use crate::support::output::Output;

/// The flags for each way in which this machine can contain a program.
pub static SANDBOXES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let choices = [
        "",
        "--without namespaces",
        "--without namespaces,user",
        "--without landlock,seccomp,user",
    ];
    let usable: Vec<&str> = choices.into_iter().filter(|flags| contains_programs(flags)).collect();
    assert!(usable.contains(&""), "this machine has neither namespaces nor Landlock with seccomp");
    usable
});

fn contains_programs(flags: &str) -> bool {
    let folder = Folder::new();
    let mut doctor = folder.command(&format!("doctor {flags} --json"));
    // The doctor then finds no compiler, and spends no time on asking for their versions.
    doctor.env("PATH", "/nonexistent");
    Output::of(doctor, "").json()["contained"] == true
}

/// A folder with the swap problem that every user may write to. Permissions alone then stop
/// nobody, so that it is the sandbox which is tested.
pub fn open_folder() -> Folder {
    let folder = Folder::with_swap_problem("");
    open_to_all(&folder);
    folder
}

pub fn open_to_all(folder: &Folder) {
    std::fs::set_permissions(folder.path(""), std::fs::Permissions::from_mode(0o777)).unwrap();
}

/// Something that a program tries.
pub struct Attempt {
    name: String,
    /// A C expression that is true if the attempt gets through.
    expression: String,
}

impl Attempt {
    pub fn new(name: &str, expression: impl Into<String>) -> Self {
        Self { name: name.to_owned(), expression: expression.into() }
    }
}

/// A C program that makes every attempt, names on standard error each one that gets through,
/// and exits with 42.
pub fn program_that_tries(attempts: &[Attempt]) -> String {
    let mut body = String::new();
    for Attempt { name, expression } in attempts {
        body += &format!("if ({expression}) fputs(\"{name}\\n\", stderr);\n");
    }
    c_program(&(body + "return 42;"))
}

/// Judges a program that makes the attempts, and gives the names of those that get through.
#[track_caller]
pub fn which_get_through(folder: &Folder, attempts: &[Attempt], flags: &str) -> Vec<String> {
    let result = folder.judge_with_flags("a.c", program_that_tries(attempts), flags);
    result.assert_fails("RE", "code 42");
    result.stderr().lines().map(str::to_owned).collect()
}

#[track_caller]
pub fn assert_all_stopped(folder: &Folder, attempts: &[Attempt]) {
    for flags in SANDBOXES.iter() {
        let through = which_get_through(folder, attempts, flags);
        assert!(through.is_empty(), "{through:?} got through with the flags `{flags}`");
    }
}

/// The control: an attempt that fails even without a sandbox would prove nothing.
#[track_caller]
pub fn assert_all_work_without_a_sandbox(folder: &Folder, attempts: &[Attempt]) {
    let names: Vec<&str> = attempts.iter().map(|attempt| attempt.name.as_str()).collect();
    assert_eq!(which_get_through(folder, attempts, "--no-sandbox"), names);
}
