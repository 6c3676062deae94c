//! Running many exported validators on many inputs, with one compilation and one process.

use std::fs;
use std::process::Command;

/// Each validator is included in a namespace of its own, where its `main` is a plain function.
/// Trial `k` is the file `k.in`.
const DRIVER: &str = r#"
int main() {
    std::ifstream trials("trials");
    std::string group;
    for (int trial = 0, validator; trials >> validator >> group; trial++) {
        if (!freopen((std::to_string(trial) + ".in").c_str(), "rb", stdin)) return 1;
        char name[] = "validator", flag[] = "--group";
        char* arguments[] = {name, flag, &group[0]};
        printf("%d\n", validators[validator](3, arguments));
    }
}
"#;

pub struct Trial {
    /// The position of its validator.
    pub validator: usize,
    pub group: &'static str,
    pub input: Vec<u8>,
}

/// The exit code of each trial.
pub fn exit_codes(validators: &[String], trials: &[Trial]) -> Vec<i32> {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(dir.path().join(name), bytes).unwrap();
    let mut program = "#include <bits/stdc++.h>\n".to_owned();
    let mut mains = String::new();
    for (number, validator) in validators.iter().enumerate() {
        program += &format!("namespace v{number} {{\n{validator}}}\n");
        mains += &format!("v{number}::main, ");
    }
    program += &format!("int (*validators[])(int, char**) = {{{mains}}};\n{DRIVER}");
    write("all.cpp", program.as_bytes());
    let mut list = String::new();
    for (number, trial) in trials.iter().enumerate() {
        write(&format!("{number}.in"), &trial.input);
        list += &format!("{} {}\n", trial.validator, trial.group);
    }
    write("trials", list.as_bytes());

    // A validator names each value for its reader's sake, even one that nothing uses.
    let script = "g++ -std=c++14 -Wall -Werror -Wno-unused-variable -D_GLIBCXX_ASSERTIONS \
                  -o all all.cpp && ./all 2>log";
    let output = Command::new("sh").args(["-c", script]).current_dir(&dir).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|code| code.parse().unwrap()).collect()
}
