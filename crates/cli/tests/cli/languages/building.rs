//! Sources as people bring them, compilers that misbehave, and the build cache.

use std::process::Command;

use crate::support::c_program::c_program_with;
use crate::support::folder::{Folder, SHELL_LANGUAGE, utf16};
use crate::support::process::run_tool;

#[test]
fn pasted_characters_are_named() {
    let folder = Folder::with_swap_problem("");
    let result = folder.judge("a.cpp", "// 你好，\nint\u{a0}main() {}");
    result.assert_fails("CE", "line 2 has a no-break space (U+00A0)");
    folder.judge("a.py", "print（1)").assert_fails("CE", "line 1 has a full-width character （");
}

#[test]
fn sources_build_as_people_save_them() {
    let source = "#include <cstdio>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"1\");\n#endif\n}\n";
    let folder = Folder::with_swap_problem("");
    // In GBK the last byte of this comment is a backslash, which would swallow the next line.
    let gbk = [b"// \xd5\x5c\r\n".as_slice(), source.as_bytes()].concat();
    folder.judge("题 解/A.CPP", gbk).assert_accepted();
    folder.judge("b.cc", utf16(source)).assert_accepted();
    folder.judge("c.cxx", format!("\u{feff}{}", source.replace('\n', "\r\n"))).assert_accepted();
    folder.judge("a.py", b"# coding: gbk\r\nprint(len('\xd6\xd0'))\r\n").assert_accepted();

    folder.write("a.txt", "");
    folder.run("judge p a.txt").assert_user_error("use --lang");
}

#[test]
fn the_standard_is_the_newest_common_one_unless_another_is_picked() {
    let needs_cpp20 = r#"#include <cstdio>
        consteval int one() { return 1; }
        int main() { printf("%d", one()); }"#;
    let uses_a_later_keyword = r#"#include <cstdio>
        int requires = 1;
        int main() { printf("%d", requires); }"#;
    let folder = Folder::with_swap_problem("");

    let result = folder.judge("a.cpp", needs_cpp20);
    result.assert_accepted();
    assert_eq!(result["language"], "C++20");

    folder.judge("b.cpp", uses_a_later_keyword).assert_fails("CE", "requires");
    let result = folder.judge_with_flags("b.cpp", uses_a_later_keyword, "--lang c++11");
    result.assert_accepted();
    assert_eq!(result["language"], "C++11");

    folder.run("judge p a.cpp --lang cpp12").assert_user_error("unknown language");
}

#[test]
fn a_compilers_log_is_cut_short() {
    // The compiler prints each line twice, which makes a log of two megabytes.
    let noise = format!("#error {}\n", "noise ".repeat(50)).repeat(3000);
    let result = Folder::with_swap_problem("").judge("a.c", noise);
    result.assert_fails("CE", "the rest of the log is cut");
    assert!(result.to_string().len() < 8000, "{result}");
}

#[test]
fn a_compiler_is_stopped_at_its_limit() {
    // Each macro is twelve of the one before, so the last takes minutes to expand to nothing.
    let mut source = String::from("#define M0\n");
    for level in 1..=8 {
        source += &format!("#define M{level} {}\n", format!("M{} ", level - 1).repeat(12));
    }
    source += "M8";
    let folder = Folder::with_swap_problem("");
    folder.write("settings.toml", "[language.c]\ncompile-time = \"1s\"");
    folder.judge("a.c", source).assert_fails("CE", "the compiler was stopped at its limit");
}

/// Writes the compiler `cc`, a script that runs gcc with the macro `EXTRA` set to this value.
fn write_compiler(folder: &Folder, extra: u32) {
    folder.write("cc.txt", format!("#!/bin/sh\nexec gcc -DEXTRA={extra} \"$@\"\n"));
    // A file cannot be run while it is open for writing, and another thread's fork could keep it
    // so. A child process therefore writes it.
    let mut install = Command::new("install");
    run_tool(install.args(["-m", "755", "cc.txt", "cc"]).current_dir(folder.path("")));
}

#[test]
fn a_build_is_kept_until_its_source_header_or_compiler_changes() {
    let folder = Folder::with_own_cache();
    folder.write_swap_problem("");
    write_compiler(&folder, 0);
    folder.write("settings.toml", format!("[language.c]\ntools = [{:?}]", folder.path("cc")));
    folder.write("lib/one.h", "#include \"../zero.h\"");
    folder.write("zero.h", "#define ZERO 0");
    let source = c_program_with("#include \"lib/one.h\"", "if (ZERO + EXTRA) return ZERO + EXTRA;");
    let count_builds = || folder.list("cache/builds").len();

    folder.judge("a.c", &source).assert_accepted();
    let executable = format!("cache/builds/{}/program/main", folder.list("cache/builds")[0]);
    let built_at = folder.path(&executable).metadata().unwrap().modified().unwrap();
    folder.judge("a.c", &source).assert_accepted();
    assert_eq!(folder.path(&executable).metadata().unwrap().modified().unwrap(), built_at);
    assert_eq!(count_builds(), 1);

    folder.write(&executable, "damaged");
    folder.judge("a.c", &source).assert_accepted();
    assert_eq!(count_builds(), 1);

    folder.judge("a.c", source.replace("\"1\"", "\"2\"")).assert_fails("WA", "you printed 2");
    assert_eq!(count_builds(), 2);

    folder.write("zero.h", "#define ZERO 4");
    folder.judge("a.c", &source).assert_fails("RE", "code 4");
    assert_eq!(count_builds(), 3);

    write_compiler(&folder, 10);
    folder.judge("a.c", &source).assert_fails("RE", "code 14");
    assert_eq!(count_builds(), 4);
}

#[test]
fn settings_add_languages_and_are_checked() {
    let folder = Folder::with_swap_problem("");
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.judge("a.sh", "read first second; echo $second").assert_accepted();

    folder.write("settings.toml", "[language.c]\nflag = []");
    let output = folder.run("doctor");
    output.assert_user_error("settings.toml:2:1").assert_stderr_has("did you mean `flags`?");
}

#[test]
fn a_missing_or_broken_compiler_is_the_judges_fault() {
    let folder = Folder::with_swap_problem("");
    folder.write("a.cpp", "");
    folder.write("settings.toml", "[language.cpp]\ntools = [\"no-such-compiler\"]");
    let output = folder.run("judge p a.cpp --tests t");
    output.assert_code(3).assert_stdout_has("JE").assert_stdout_has("apt install g++");

    folder.write("a.c", "");
    folder.write("settings.toml", "[language.c]\nflags = [\"--no-such-flag\"]");
    let output = folder.run("judge p a.c --tests t");
    output.assert_code(3).assert_stdout_has("fails on an empty program");
}
