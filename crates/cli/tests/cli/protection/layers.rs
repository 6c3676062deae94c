//! What single layers of protection do, and what happens when some are missing.

use std::os::unix::process::CommandExt;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::protection::attempts::{Attempt, open_folder, which_get_through};
use crate::support::c_program::c_program;
use crate::support::folder::Folder;
use crate::support::judged::{Judged, items};
use crate::support::output::Output;

#[test]
fn seccomp_alone_lets_a_program_signal_only_itself() {
    let folder = open_folder();
    // `abort` signals the program itself.
    let source = c_program("if (kill(getppid(), 0)) abort();");
    let only_seccomp = "--without landlock,namespaces,user";
    folder.judge_with_flags("a.c", &source, only_seccomp).assert_fails("RE", "SIGABRT");
    folder.judge_with_flags("a.c", &source, "--no-sandbox").assert_accepted();
}

#[test]
fn seccomp_keeps_a_files_mode_from_being_changed_through_a_descriptor() {
    let folder = open_folder();
    let attempts = [Attempt::new("fchmod", r#"fchmod(creat("own", 0600), 0644) == 0"#)];
    assert_eq!(which_get_through(&folder, &attempts, ""), Vec::<String>::new());
    assert_eq!(which_get_through(&folder, &attempts, "--without seccomp"), ["fchmod"]);
}

#[test]
fn a_required_sandbox_refuses_to_run_without_one() {
    let folder = Folder::with_swap_problem("");
    folder.write("a.c", c_program(""));
    let judge = "judge p a.c --tests t --require-sandbox";
    folder.run(judge).assert_success("AC");
    let refusal = folder.run(&format!("{judge} --without namespaces,landlock"));
    refusal.assert_code(3).assert_stdout_has("the sandbox is required");
    folder.run("doctor --no-sandbox").assert_success("NOT contained");
}

/// Makes a system call fail with `EPERM` in the command and its children, as Docker does.
fn refuse_system_call(command: &mut Command, call: i64) {
    let always = [(call, Vec::new())].into();
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(always, SeccompAction::Allow, refusal, processor).unwrap();
    let filter: BpfProgram = filter.try_into().unwrap();
    let apply =
        move || seccompiler::apply_filter(&filter).map_err(|_| std::io::ErrorKind::Other.into());
    // SAFETY: applying a compiled filter makes two system calls and allocates nothing.
    unsafe { command.pre_exec(apply) };
}

#[test]
fn a_layer_that_the_machine_refuses_is_left_out_and_said_so_once() {
    let refusals = [
        (libc::SYS_unshare, "namespaces"),
        (libc::SYS_pivot_root, "namespaces"),
        (libc::SYS_landlock_create_ruleset, "landlock"),
        (libc::SYS_seccomp, "seccomp"),
    ];
    // With an empty cache, the first builds too are made without the layer.
    let folder = Folder::with_own_cache();
    folder.write_swap_problem("");
    folder.write("a.py", "print(1)");
    folder.write("b.c", c_program(""));
    for (call, layer) in refusals {
        let mut command = folder.command("judge p a.py b.c --tests t --json");
        command.env_remove("FEWEST_WITHOUT");
        refuse_system_call(&mut command, call);
        let output = Output::of(command, "");

        output.assert_code(0).assert_stderr_has(layer);
        assert_eq!(output.stderr.matches("warning").count(), 1, "{output}");
        let results = Judged::all_in(&output.json());
        assert_eq!(results.len(), 2);
        for result in results {
            assert!(items(&result["protection"]).iter().all(|name| name != layer), "{result}");
        }
        assert!(folder.list("tmp").is_empty());
    }
}
