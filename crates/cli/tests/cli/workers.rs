//! `contest` and `worker` through a real NATS server on loopback.

use std::fs::File;
use std::process::{Child, Command, Stdio};

use crate::contests::{COMMAND, class, journalled};
use crate::support::{Folder, wait_until};

/// A child that is killed when it goes out of scope.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts a server, on any free port if `port` is -1, and gives its port.
fn server(folder: &Folder, port: i32, options: &str) -> (Running, i32) {
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
    let mut command = Command::new("nats-server");
    let login = if options.starts_with("-c") { "" } else { "--user judge --pass s3cret!" };
    command
        .args(format!("-js -sd store -a 127.0.0.1 -p {port} {login} {options}").split_whitespace());
    let child = command
        .env("PATH", path)
        .current_dir(folder.path(""))
        .stderr(File::create(folder.path("server.log")).unwrap())
        .spawn();
    let running = Running(child.expect("scripts/setup installs nats-server"));
    wait_until(|| folder.read("server.log").contains("Server is ready"));
    let log = folder.read("server.log");
    (
        running,
        log.split_once("client connections on 127.0.0.1:")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap()
            .parse()
            .unwrap(),
    )
}

fn url(port: i32) -> String {
    format!("nats://judge:s3cret%21@127.0.0.1:{port}")
}

fn worker(folder: &Folder, name: &str, flags: &str) -> Running {
    let mut command = folder.command(&format!("worker --name {name} -j 1 {flags}"));
    let log = File::create(folder.path(&format!("{name}.log"))).unwrap();
    let running =
        Running(command.env("FEWEST_CACHE", folder.path(name)).stderr(log).spawn().unwrap());
    wait_until(|| folder.read(&format!("{name}.log")).contains("is ready"));
    running
}

fn is_in_mid_job(folder: &Folder, name: &str) -> bool {
    folder.read(&format!("{name}.log")).ends_with("taken\n")
}

#[test]
fn nothing_is_lost_or_counted_twice_when_any_part_is_killed() {
    let folder = class(20, "sleep 0.2");
    folder.run(&format!("{COMMAND} local")).says(0, "40 submissions");
    let (first_server, port) = server(&folder, -1, "");
    let nats = format!("--nats {}", url(port));
    let coordinator = || {
        Running(
            folder
                .command(&format!("{COMMAND} out {nats}"))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let (doomed, _steady, first_coordinator) =
        (worker(&folder, "a", &nats), worker(&folder, "b", &nats), coordinator());

    wait_until(|| journalled(&folder, "out") >= 4 && is_in_mid_job(&folder, "a"));
    drop(doomed);
    let _replacement = worker(&folder, "c", &nats);
    wait_until(|| journalled(&folder, "out") >= 12);
    drop(first_server);
    let _second_server = server(&folder, port, "");
    wait_until(|| journalled(&folder, "out") >= 22);
    drop(first_coordinator);
    assert!(journalled(&folder, "out") < 40);
    assert!(coordinator().0.wait().unwrap().success());

    assert_eq!(
        (folder.read("out/scoreboard.csv"), journalled(&folder, "out")),
        (folder.read("local/scoreboard.csv"), 40)
    );
    let journal = folder.read("out/journal.jsonl");
    assert!(
        ["\"worker\":\"a\"", "\"worker\":\"b\"", "\"compiler\":"]
            .iter()
            .all(|it| journal.contains(it))
    );
}

#[test]
fn a_job_that_keeps_failing_ends_as_a_judge_error_and_is_judged_later() {
    let folder = class(1, "");
    let ((_server, port), settings) = (server(&folder, -1, ""), folder.read("settings.toml"));
    let nats = format!("--nats {}", url(port));
    let lacking = worker(folder.write("settings.toml", ""), "a", &nats);
    folder
        .write("settings.toml", settings)
        .run(&format!("{COMMAND} out {nats}"))
        .says(3, "swap: JE (unknown language `shell`");
    assert_eq!(folder.read("a.log").matches("given back").count(), 8);
    drop(lacking);
    let _able = worker(&folder, "b", &nats);
    folder.run(&format!("{COMMAND} out {nats}")).says(0, "1 e0 100");
}

#[test]
fn a_wrong_credential_or_certificate_is_refused() {
    let folder = class(1, "");
    let make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2";
    let leaf = "-subj /CN=leaf -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    for (name, more) in [("ca", "-subj /CN=ca"), ("other", "-subj /CN=other"), ("leaf", leaf)] {
        let arguments = format!("{make} -keyout {name}.key -out {name}.pem {more}");
        assert!(
            Command::new("openssl")
                .args(arguments.split(' '))
                .current_dir(folder.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let (_server, port) =
        server(&folder, -1, "--tlsverify --tlscert leaf.pem --tlskey leaf.key --tlscacert ca.pem");
    let right =
        format!("--nats {} --nats-ca ca.pem --nats-cert leaf.pem --nats-key leaf.key", url(port));
    let wrong = [
        right.replace("s3cret", "guess"),
        right.replace("ca.pem", "other.pem"),
        right.replace("leaf.", "other."),
    ];
    for flags in wrong {
        for command in [format!("{COMMAND} out {flags}"), format!("worker {flags}")] {
            let said =
                folder.run(&command).says(2, "cannot connect to NATS at 127.0.0.1").err.clone();
            assert!(!said.contains("s3cret") && !said.contains("guess"), "{said}");
        }
    }
    let _worker = worker(&folder, "a", &right);
    folder.run(&format!("{COMMAND} out {right}")).says(0, "1 e0 100");
}

#[test]
fn a_worker_needs_the_sandbox_unless_told_otherwise() {
    let folder = Folder::new();
    let (_server, port) = server(&folder, -1, "");
    let flags = format!("--nats {} --without landlock,namespaces", url(port));
    folder.run(&format!("worker {flags}")).says(3, "--allow-unsandboxed");
    worker(&folder, "a", &format!("{flags} --allow-unsandboxed"));
}

#[test]
fn an_nkey_logs_in_and_a_coordinator_says_when_it_has_no_worker() {
    let (folder, [known, other]) = (class(1, ""), [(); 2].map(|()| nkeys::KeyPair::new_user()));
    folder.write(
        "users.conf",
        format!("authorization {{ users = [{{ nkey: {} }}] }}", known.public_key()),
    );
    folder.write("known.nk", format!("{}\r\n{}\r\n", known.seed().unwrap(), known.public_key()));
    folder.write("other.nk", other.seed().unwrap()).write("public.nk", known.public_key());
    let (_server, port) = server(&folder, -1, "-c users.conf");
    let flags = |file: &str| format!("--nats nats://127.0.0.1:{port} --nats-creds {file}");
    folder.run(&format!("worker {}", flags("other.nk"))).says(2, "cannot connect");
    folder.run(&format!("worker {}", flags("public.nk"))).says(2, "public.nk: it holds no");

    let mut command = folder.command(&format!("{COMMAND} out {}", flags("known.nk")));
    let log = File::create(folder.path("coordinator.log")).unwrap();
    let mut coordinator = Running(command.stdout(Stdio::null()).stderr(log).spawn().unwrap());
    wait_until(|| folder.read("coordinator.log").contains("no worker is connected"));
    let _worker = worker(&folder, "a", &flags("known.nk"));
    assert!(coordinator.0.wait().unwrap().success());
    assert!(folder.read("out/scoreboard.csv").contains("1,e0,100,"));
}
