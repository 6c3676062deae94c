//! Each protection, shown by a program that gets through without it. Every target is a file,
//! process or listener that the test itself made.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::support::{Folder, assert_verdict, signal, wait_until};
use crate::verdicts::program;

/// The flags for each way in which this machine can contain a program.
fn sandboxes(folder: &Folder) -> Vec<&'static str> {
    let choices = [
        "",
        "--without namespaces",
        "--without namespaces,user",
        "--without landlock,seccomp,user",
    ];
    let contains = |flags: &&str| folder.json(&format!("doctor {flags}"))["contained"] == true;
    let usable: Vec<_> = choices.into_iter().filter(contains).collect();
    assert!(usable.contains(&""), "this machine has neither namespaces nor Landlock with seccomp");
    usable
}

/// `attempt` is a C expression that is true if it gets through. Only then is the answer right.
fn assert_stopped(folder: &Folder, globals: &str, attempt: &str) {
    let source = program(globals, &format!("if (!({attempt})) return 42;"));
    folder.one_test("");
    for flags in sandboxes(folder) {
        assert_verdict(&folder.judge("a.c", &source, flags), "RE", "code 42");
    }
    assert_verdict(&folder.judge("a.c", &source, "--no-sandbox"), "AC", "");
}

/// Permissions alone then stop nobody, so that it is the sandbox which is tested.
fn open_folder() -> Folder {
    let folder = Folder::new();
    std::fs::set_permissions(folder.path(""), std::fs::Permissions::from_mode(0o777)).unwrap();
    folder
}

#[test]
fn answers_and_the_problem_cannot_be_read() {
    let folder = open_folder();
    let opens = ["t/1.ans", "p/problem.toml", "cache"]
        .map(|name| format!("open({:?}, O_RDONLY) >= 0", folder.path(name)));
    let through_proc = format!(
        "open(\"/proc/{}/root{}\", O_RDONLY) >= 0",
        std::process::id(),
        folder.path("t/1.ans").display()
    );
    assert_stopped(&folder, "", &format!("{} || {through_proc}", opens.join(" || ")));
}

#[test]
fn answers_cannot_be_included() {
    let folder = open_folder();
    folder.one_test("");
    let including = |path: &str| program(&format!("int answer =\n#include {path:?}\n;"), "");
    let absolute = including(folder.path("t/1.ans").to_str().unwrap());
    for flags in sandboxes(&folder) {
        assert_verdict(&folder.judge("a.c", &absolute, flags), "CE", "1.ans");
    }
    assert_verdict(&folder.judge("a.c", &absolute, "--no-sandbox"), "AC", "");
    std::os::unix::fs::symlink("t/1.ans", folder.path("answer.h")).unwrap();
    for beside in ["t/1.ans", "answer.h"] {
        assert_verdict(&folder.judge("b.c", including(beside), ""), "CE", "No such file");
    }
}

#[test]
fn a_problem_inside_a_readable_folder_stays_hidden() {
    let folder = open_folder();
    folder
        .write("settings.toml", format!("[language.c]\nreadable = [{:?}]", folder.path("")))
        .write("library/x", "");
    let opens = |name: &str| format!("open({:?}, O_RDONLY) >= 0", folder.path(name));
    assert_stopped(&folder, "", &opens("t/1.ans"));
    assert_verdict(
        &folder.judge("b.c", program("", &format!("if (!({})) return 1;", opens("library/x"))), ""),
        "AC",
        "",
    );
}

#[test]
fn nothing_outside_can_be_written() {
    let folder = open_folder();
    let (old, new) = (folder.write("old", "kept").path("old"), folder.path("new"));
    let attempts = format!(
        "creat({new:?}, 0600) >= 0 || !truncate({old:?}, 0) || !chmod({old:?}, 0) || !unlink({old:?})"
    );
    assert_stopped(&folder, "", &attempts);
    assert_eq!(folder.read("old"), "kept");
}

#[test]
fn a_listener_cannot_be_reached() {
    let includes = "#include <arpa/inet.h>\n#include <sys/un.h>";
    let (tcp, udp) = (
        std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
        std::net::UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    for (kind, address) in [("SOCK_STREAM", tcp.local_addr()), ("SOCK_DGRAM", udp.local_addr())] {
        let address = format!(
            "&(struct sockaddr_in){{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}}",
            address.unwrap().port()
        );
        assert_stopped(
            &open_folder(),
            includes,
            &format!(
                "!connect(socket(AF_INET, {kind}, 0), (void*){address}, sizeof(struct sockaddr_in))"
            ),
        );
    }
    let folder = open_folder();
    let _local = std::os::unix::net::UnixListener::bind(folder.path("socket")).unwrap();
    let address = format!("&(struct sockaddr_un){{AF_UNIX, {:?}}}", folder.path("socket"));
    assert_stopped(
        &folder,
        includes,
        &format!(
            "!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void*){address}, sizeof(struct sockaddr_un))"
        ),
    );
}

#[test]
fn other_processes_cannot_be_signalled() {
    let mut target = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let outcome = std::panic::catch_unwind(|| {
        assert_stopped(&open_folder(), "", &format!("!kill({}, SIGCONT)", target.id()))
    });
    target.kill().unwrap();
    target.wait().unwrap();
    outcome.unwrap();
}

#[test]
fn killing_the_supervisor_fails_and_without_a_sandbox_is_the_judges_fault() {
    let (folder, source) =
        (open_folder(), program("", "kill(getppid(), SIGKILL); usleep(100000);"));
    folder.one_test("");
    for flags in sandboxes(&folder) {
        assert_verdict(&folder.judge("a.c", &source, flags), "AC", "");
    }
    folder.run("judge p a.c --tests t --no-sandbox").says(3, "JE");
    assert_eq!(folder.list("tmp"), [""; 0]);
}

#[test]
fn seccomp_alone_lets_a_program_signal_only_itself() {
    let (folder, alone) = (open_folder(), "--without landlock,namespaces,user");
    let source = program("", "if (kill(getppid(), 0)) abort();");
    assert_verdict(&folder.one_test("").judge("a.c", &source, alone), "RE", "SIGABRT");
    assert_verdict(&folder.judge("a.c", &source, "--no-sandbox"), "AC", "");
}

#[test]
fn a_files_mode_cannot_be_changed_through_a_descriptor() {
    let source = program("", "if (fchmod(creat(\"own\", 0600), 0644)) return 42;");
    let folder = open_folder();
    assert_verdict(&folder.one_test("").judge("a.c", &source, ""), "RE", "code 42");
    assert_verdict(&folder.judge("a.c", &source, "--without seccomp"), "AC", "");
}

#[test]
fn the_environment_is_clean_and_root_is_given_up() {
    let folder = open_folder();
    folder
        .one_test("")
        .write("a.c", program("", "if (getenv(\"FEWEST_CACHE\") || !getuid() || !setreuid(0, 0) || !seteuid(0)) return 1;"));
    folder.run("judge p a.c --tests t").says(0, "AC");
}

/// How many live processes have named themselves `name`.
fn running(name: &str) -> usize {
    let names = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|it| std::fs::read_to_string(it.path().join("comm")).ok());
    names.filter(|found| found.trim() == name).count()
}

#[test]
fn no_process_and_no_file_is_left_behind() {
    let (folder, name) = (open_folder(), format!("left{}", std::process::id()));
    let children = format!(
        "prctl(PR_SET_NAME, \"{name}\"); for (int i = 0; i < 20; i++) if (!fork()) {{ setsid(); if (!fork()) sleep(9); _exit(0); }}"
    );
    let nested = "for (int i = 0; i < 600; i++) if (mkdir(\"deep\", 0700) || chdir(\"deep\")) return 1; mkdir(\"closed\", 0);";
    folder
        .one_test("[limits]\ntime = \"9s\"")
        .write("stays.c", program("#include <sys/prctl.h>", &format!("{children} sleep(9);")));
    for flags in sandboxes(&folder).into_iter().chain(["--no-sandbox"]) {
        assert_verdict(
            &folder.judge(
                "a.c",
                program("#include <sys/prctl.h>", &format!("{children} {nested} usleep(50000);")),
                flags,
            ),
            "AC",
            "",
        );
        assert_eq!((running(&name), folder.list("tmp").len()), (0, 0), "{flags}");
        for ending in [libc::SIGINT, libc::SIGKILL] {
            let mut judge =
                folder.command(&format!("judge p stays.c --tests t {flags}")).spawn().unwrap();
            wait_until(|| running(&name) > 20);
            signal(&judge, ending);
            judge.wait().unwrap();
            if ending == libc::SIGKILL {
                wait_until(|| folder.list("tmp").is_empty());
            }
            assert_eq!((running(&name), folder.list("tmp").len()), (0, 0), "{flags}");
        }
    }
}

#[test]
fn a_required_sandbox_refuses_to_run_without_one() {
    let folder = Folder::new();
    folder.one_test("").write("a.py", "print(1)");
    folder.run("judge p a.py --tests t --require-sandbox").says(0, "AC");
    folder
        .run("judge p a.py --tests t --require-sandbox --without namespaces,landlock")
        .says(3, "the sandbox is required");
    folder.run("doctor --no-sandbox").says(0, "NOT contained");
}

#[test]
fn a_layer_that_the_machine_refuses_is_left_out_and_said_so_once() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let refusals = [
        (libc::SYS_unshare, "namespaces"),
        (libc::SYS_pivot_root, "namespaces"),
        (libc::SYS_landlock_create_ruleset, "landlock"),
        (libc::SYS_seccomp, "seccomp"),
    ];
    let folder = Folder::new();
    folder.one_test("").write("a.py", "print(1)").write("b.c", program("", ""));
    for (call, layer) in refusals {
        let (refuse, processor) =
            (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH.try_into().unwrap());
        let filter = SeccompFilter::new(
            [(call, Vec::new())].into(),
            SeccompAction::Allow,
            refuse,
            processor,
        )
        .unwrap();
        let filter: BpfProgram = filter.try_into().unwrap();
        let mut command = folder.command("judge p a.py b.c --tests t --json");
        // SAFETY: applying a compiled filter makes two system calls and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                seccompiler::apply_filter(&filter).map_err(|_| std::io::ErrorKind::Other.into())
            })
        };
        let output = command.env_remove("FEWEST_WITHOUT").output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success() && !out.contains(layer), "{out}{err}");
        assert!(err.contains(layer) && err.matches("warning").count() == 1, "{err}");
        assert_eq!(folder.list("tmp"), [""; 0]);
    }
}
