//! What `fewest_sandbox` does.

use std::io::{Read, Seek};
use std::os::fd::AsFd;
use std::time::Duration;

use fewest_sandbox::{
    Exit, Job, Layers, Limits, Policy, Sandbox, SandboxError, anonymous_file, describe_signal,
    sealed_file,
};

pub fn a_program_runs() {
    let base = tempfile::tempdir().unwrap();
    let policy = Policy {
        base: base.path().to_owned(),
        program: None,
        readable: ["/bin", "/lib", "/lib64", "/usr"].map(Into::into).to_vec(),
        hidden: Vec::new(),
        layers: Layers::default(),
    };
    let mut sandbox = Sandbox::open(&policy).unwrap();
    assert_eq!(sandbox.layers(), Layers::default());
    sandbox.put("greeting", b"hello\n").unwrap();

    let script = "read word < greeting; read name; echo $word $name $MARK; echo oops >&2; exit 3";
    let time = Duration::from_secs(10);
    let job = Job {
        command: ["/bin/sh", "-c", script].map(Into::into).to_vec(),
        environment: vec![("MARK".to_owned(), "!".into())],
        limits: Limits { cpu: time, wall: time, memory: 64 << 20, output: 1 << 20, tasks: 8 },
        ignores_broken_pipe: false,
    };
    let input = sealed_file(b"world\n").unwrap();
    let mut output = anonymous_file().unwrap();
    sandbox.start(&job, input.as_fd(), output.as_fd()).unwrap();
    let usage = sandbox.wait().unwrap();
    assert_eq!(usage.exit, Exit::Code(3));
    assert_eq!(usage.stop, None);
    assert_eq!(usage.stderr, "oops\n");
    assert_eq!(usage.stderr_bytes, 5);

    let mut printed = String::new();
    output.rewind().unwrap();
    output.read_to_string(&mut printed).unwrap();
    assert_eq!(printed, "hello world !\n");
}

pub fn faults_and_layers_have_names() {
    let error = SandboxError::from(std::io::Error::other("no room"));
    assert_eq!(error.to_string(), "the sandbox failed: no room");
    assert_eq!(
        describe_signal(8),
        "SIGFPE, arithmetic error: a division by zero, or an overflow in one"
    );
    assert_eq!(Layers::ALL.names(), ["limits", "user", "landlock", "seccomp", "namespaces"]);
}
