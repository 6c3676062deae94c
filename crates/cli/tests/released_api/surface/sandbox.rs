//! Every public item of `fewest_sandbox`.

use std::error::Error;
use std::ffi::OsString;
use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fewest_sandbox::{
    Exit, Job, Layers, Limits, Policy, Sandbox, SandboxError, Stop, Usage, allows_programs,
    anonymous_file, available_memory, close_all, describe_signal, has_no_writer, host_name,
    open_to_all, read_plain_file, sealed_file, serve_if_asked,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::any;

fn functions_and_constants() {
    let _: fn() = close_all;
    let _: fn(&Path) -> bool = allows_programs;
    let _: fn(&Path, u64) -> Option<Vec<u8>> = read_plain_file;
    let _: fn(BorrowedFd) -> bool = has_no_writer;
    let _: fn() = serve_if_asked;
    let _: fn() -> String = host_name;
    let _: fn() -> io::Result<File> = anonymous_file;
    let _: fn(&[u8]) -> io::Result<File> = sealed_file;
    let _: fn() -> Option<u64> = available_memory;
    let _: fn(i32) -> String = describe_signal;
}

fn sandbox_type() {
    implements!(Sandbox: Send + Sync);
    let _: fn(&Policy) -> Result<Sandbox, SandboxError> = Sandbox::open;
    let _: fn(&Sandbox) -> Layers = Sandbox::layers;
    let _: fn(&Sandbox) -> &[String] = Sandbox::notes;
    let _: fn(&Sandbox) -> PathBuf = Sandbox::work_dir;
    let _: fn(&Sandbox) -> PathBuf = Sandbox::program_dir;
    let _: fn(&Sandbox) -> Result<(), SandboxError> = Sandbox::clear;
    let _: fn(&Sandbox, &str, &[u8]) -> Result<(), SandboxError> = Sandbox::put;
    let _: fn(&mut Sandbox, &Job, BorrowedFd, BorrowedFd) -> Result<(), SandboxError> =
        Sandbox::start;
    let _: fn(&mut Sandbox) -> Result<Usage, SandboxError> = Sandbox::wait;
}

fn layers_type() {
    implements!(Layers: Clone + Copy + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _ = Layers {
        other_user: any::<bool>(),
        landlock: any::<bool>(),
        seccomp: any::<bool>(),
        namespaces: any::<bool>(),
    };
    let _: Layers = Layers::ALL;
    let _: fn(Layers) -> bool = Layers::contains_programs;
    let _: fn(Layers) -> Vec<&'static str> = Layers::names;
}

fn policy_type() {
    implements!(Policy: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _ = Policy {
        base: any::<PathBuf>(),
        program: any::<Option<PathBuf>>(),
        readable: any::<Vec<PathBuf>>(),
        hidden: any::<Vec<PathBuf>>(),
        layers: any::<Layers>(),
    };
}

fn limits_type() {
    implements!(Limits: Clone + Copy + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _ = Limits {
        cpu: any::<Duration>(),
        wall: any::<Duration>(),
        memory: any::<u64>(),
        output: any::<u64>(),
        tasks: any::<u64>(),
    };
}

fn job_type() {
    implements!(Job: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _ = Job {
        command: any::<Vec<OsString>>(),
        environment: any::<Vec<(String, OsString)>>(),
        limits: any::<Limits>(),
        ignores_broken_pipe: any::<bool>(),
    };
}

fn stop_type() {
    implements!(Stop: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: [Stop; 6] =
        [Stop::Cpu, Stop::Wall, Stop::Memory, Stop::Output, Stop::Files, Stop::Tasks];
}

fn exit_type() {
    implements!(Exit: Clone + Copy + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: fn(i32) -> Exit = Exit::Code;
    let _: fn(i32) -> Exit = Exit::Signal;
}

fn usage_type(usage: Usage) {
    implements!(Usage: Clone + Debug + Serialize + DeserializeOwned + Send + Sync);
    let _: Option<Stop> = usage.stop;
    let _: Exit = usage.exit;
    let _: Duration = usage.cpu;
    let _: Duration = usage.wall;
    let _: u64 = usage.memory;
    let _: String = usage.stderr;
    let _: u64 = usage.stderr_bytes;
}

fn sandbox_error_type() {
    implements!(SandboxError: Debug + Error + From<io::Error> + Send + Sync);
}

fn generic_functions<'a>(pipes: impl IntoIterator<Item = BorrowedFd<'a>>) {
    let (): () = open_to_all(pipes);
}
