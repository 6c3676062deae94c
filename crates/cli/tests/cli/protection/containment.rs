//! A solution cannot reach the answers, other files, the network or other processes.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;

use crate::protection::attempts::{
    Attempt, SANDBOXES, assert_all_stopped, assert_all_work_without_a_sandbox, open_folder,
    open_to_all, program_that_tries, which_get_through,
};
use crate::support::c_program::{c_program, c_program_with};
use crate::support::folder::Folder;
use crate::support::machine::is_root;
use crate::support::output::Output;
use crate::support::process::{Running, run_tool, wait_until};

fn reading(name: &str, path: impl AsRef<Path>) -> Attempt {
    Attempt::new(name, format!("open({:?}, O_RDONLY) >= 0", path.as_ref()))
}

/// Starts a process that only sleeps. It has no capabilities, like a solution, since the kernel
/// itself keeps a process from looking into one that has more.
fn start_bystander() -> Running {
    let drop_capabilities =
        if is_root() { "setpriv --bounding-set=-all --inh-caps=-all" } else { "" };
    let script = format!("exec {drop_capabilities} sleep 600");
    let bystander = Running::start(Command::new("sh").args(["-c", &script]));
    let name_file = format!("/proc/{}/comm", bystander.id());
    wait_until(|| std::fs::read_to_string(&name_file).unwrap() == "sleep\n");
    bystander
}

#[test]
fn answers_and_the_problem_cannot_be_read() {
    let folder = Folder::with_own_cache();
    folder.write_swap_problem("");
    open_to_all(&folder);
    let answer = folder.path("t/1.ans");
    let bystander = start_bystander();
    let through_proc = format!("/proc/{}/root{}", bystander.id(), answer.display());
    let attempts = [
        reading("answer", answer),
        reading("definition", folder.path("p/problem.toml")),
        reading("cache", folder.path("cache")),
        reading("answer through proc", through_proc),
    ];
    assert_all_stopped(&folder, &attempts);
    assert_all_work_without_a_sandbox(&folder, &attempts);
}

/// A C program that compiles only if the file at `path` can be read and holds a number.
fn program_that_includes(path: impl AsRef<Path>) -> String {
    c_program_with(&format!("int answer =\n#include {:?}\n;", path.as_ref()), "")
}

#[test]
fn answers_cannot_be_included() {
    let folder = open_folder();
    let source = program_that_includes(folder.path("t/1.ans"));
    for flags in SANDBOXES.iter() {
        folder.judge_with_flags("a.c", &source, flags).assert_fails("CE", "1.ans");
    }
    folder.judge_with_flags("a.c", &source, "--no-sandbox").assert_accepted();

    // A header beside the source goes into the build, but neither an answer nor a link to one.
    folder.write("one.h", "1\n");
    folder.judge("b.c", program_that_includes("one.h")).assert_accepted();
    std::os::unix::fs::symlink("t/1.ans", folder.path("answer.h")).unwrap();
    for path in ["t/1.ans", "answer.h"] {
        folder.judge("b.c", program_that_includes(path)).assert_fails("CE", "No such file");
    }
}

#[test]
fn a_problem_inside_a_readable_folder_stays_hidden() {
    let folder = open_folder();
    folder.write("settings.toml", format!("[language.c]\nreadable = [{:?}]", folder.path("")));
    folder.write("library/x", "");
    let attempts =
        [reading("answer", folder.path("t/1.ans")), reading("library", folder.path("library/x"))];
    for flags in SANDBOXES.iter() {
        assert_eq!(which_get_through(&folder, &attempts, flags), ["library"], "{flags}");
    }
    assert_all_work_without_a_sandbox(&folder, &attempts);
}

#[test]
fn nothing_outside_can_be_written() {
    let folder = open_folder();
    let old = folder.path("old");
    folder.write("old", "kept");
    std::fs::set_permissions(&old, std::fs::Permissions::from_mode(0o666)).unwrap();
    let attempts = [
        Attempt::new("create", format!("creat({:?}, 0600) >= 0", folder.path("new"))),
        Attempt::new("truncate", format!("truncate({old:?}, 0) == 0")),
        Attempt::new("chmod", format!("chmod({old:?}, 0) == 0")),
        Attempt::new("unlink", format!("unlink({old:?}) == 0")),
    ];
    assert_all_stopped(&folder, &attempts);
    assert_eq!(folder.read("old"), "kept");
    assert!(!folder.path("new").exists());
    assert_all_work_without_a_sandbox(&folder, &attempts);
}

/// An attempt to connect a socket of this type to a port on loopback.
fn connecting(socket_type: &str, port: u16) -> Attempt {
    let address =
        format!("(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}");
    let socket = format!("socket(AF_INET, {socket_type}, 0)");
    Attempt::new(socket_type, format!("!connect({socket}, (void*)&{address}, sizeof {address})"))
}

#[test]
fn a_listener_cannot_be_reached() {
    let folder = open_folder();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let address = format!("(struct sockaddr_un){{AF_UNIX, {:?}}}", folder.path("socket"));
    let socket = "socket(AF_UNIX, SOCK_STREAM, 0)";
    let attempts = [
        connecting("SOCK_STREAM", tcp.local_addr().unwrap().port()),
        connecting("SOCK_DGRAM", udp.local_addr().unwrap().port()),
        Attempt::new("AF_UNIX", format!("!connect({socket}, (void*)&{address}, sizeof {address})")),
    ];
    assert_all_stopped(&folder, &attempts);
    assert_all_work_without_a_sandbox(&folder, &attempts);
}

#[test]
fn other_processes_cannot_be_signalled() {
    let folder = open_folder();
    let target = start_bystander();
    let attempts = [Attempt::new("signal", format!("kill({}, SIGCONT) == 0", target.id()))];
    assert_all_stopped(&folder, &attempts);
    assert_all_work_without_a_sandbox(&folder, &attempts);
}

#[test]
fn killing_the_supervisor_fails_and_without_a_sandbox_is_the_judges_fault() {
    let folder = open_folder();
    let source = c_program("kill(getppid(), SIGKILL); usleep(100000);");
    for flags in SANDBOXES.iter() {
        folder.judge_with_flags("a.c", &source, flags).assert_accepted();
    }
    folder.run("judge p a.c --tests t --no-sandbox").assert_code(3).assert_stdout_has("JE");
    assert!(folder.list("tmp").is_empty());
}

#[test]
fn the_environment_is_clean_and_root_is_given_up() {
    let folder = open_folder();
    let attempts = [
        Attempt::new("sees the environment", "getenv(\"FEWEST_CACHE\")"),
        Attempt::new("is root", "getuid() == 0"),
        Attempt::new("setreuid", "setreuid(0, 0) == 0"),
        Attempt::new("seteuid", "seteuid(0) == 0"),
    ];
    assert_eq!(which_get_through(&folder, &attempts, ""), Vec::<String>::new());

    // Even `--no-sandbox` cleans the environment, so the control runs without `fewest`.
    folder.write("control.c", program_that_tries(&attempts));
    run_tool(Command::new("gcc").args(["control.c", "-o", "control"]).current_dir(folder.path("")));
    let mut control = Command::new(folder.path("control"));
    control.env("FEWEST_CACHE", "set");
    let as_root = if is_root() { "is root\nsetreuid\nseteuid\n" } else { "" };
    assert_eq!(Output::of(control, "").stderr, format!("sees the environment\n{as_root}"));
}

/// How many live processes have given themselves this name.
fn count_processes(name: &str) -> usize {
    let mut count = 0;
    for entry in std::fs::read_dir("/proc").unwrap().flatten() {
        let own_name = std::fs::read_to_string(entry.path().join("comm")).unwrap_or_default();
        count += usize::from(own_name.trim() == name);
    }
    count
}

const ORPHANS: usize = 20;

/// C code that takes this name, and leaves orphans of that name in sessions of their own.
fn leave_orphans(name: &str) -> String {
    format!(
        r#"prctl(PR_SET_NAME, "{name}");
        for (int i = 0; i < {ORPHANS}; i++) if (!fork()) {{
            setsid();
            if (!fork()) sleep(9);
            _exit(0);
        }}"#
    )
}

/// C code that makes folders which are hard to remove: very deep ones, and one without permissions.
const LEAVE_FOLDERS: &str = r#"
    for (int i = 0; i < 600; i++) if (mkdir("deep", 0700) || chdir("deep")) return 1;
    mkdir("closed", 0);"#;

#[track_caller]
fn assert_nothing_is_left(folder: &Folder, process_name: &str, flags: &str) {
    assert_eq!(count_processes(process_name), 0, "{flags}");
    assert_eq!(folder.list("tmp"), Vec::<String>::new(), "{flags}");
}

#[test]
fn no_process_and_no_file_is_left_behind() {
    let folder = open_folder();
    folder.write_swap_problem("[limits]\ntime = \"9s\"");
    let name = format!("left{}", std::process::id());
    let orphans = leave_orphans(&name);
    let ends = c_program(&format!("{orphans} {LEAVE_FOLDERS} usleep(50000);"));
    folder.write("stays.c", c_program(&format!("{orphans} sleep(9);")));

    for flags in SANDBOXES.iter().chain(&["--no-sandbox"]) {
        folder.judge_with_flags("ends.c", &ends, flags).assert_accepted();
        assert_nothing_is_left(&folder, &name, flags);

        for signal in [libc::SIGINT, libc::SIGKILL] {
            let mut command = folder.command(&format!("judge p stays.c --tests t {flags}"));
            let judge = Running::start(&mut command);
            wait_until(|| count_processes(&name) > ORPHANS);
            judge.end_with(signal);
            if signal == libc::SIGKILL {
                // A killed judge cannot clean up. Its supervisor does, a moment later.
                wait_until(|| folder.list("tmp").is_empty());
            }
            assert_nothing_is_left(&folder, &name, flags);
        }
    }
}
