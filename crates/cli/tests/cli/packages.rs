//! Other systems' packages, judged as they stand.

use std::io::Write;
use std::process::Command;

use crate::support::Folder;

fn zip(
    folder: &Folder,
    fill: impl FnOnce(&mut zip::ZipWriter<std::fs::File>, zip::write::SimpleFileOptions),
) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("a.zip")).unwrap());
    for name in ["题/1.in", "题/1.out"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"7\r\n").unwrap();
    }
    fill(&mut zip, Default::default());
    zip.finish().unwrap();
}

#[test]
fn a_hostile_archive_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("a.py", "print(input())");
    for name in ["../out", "/out", "a\\..\\..\\out", "C:/out"] {
        zip(&folder, |zip, options| zip.start_file(name, options).unwrap());
        folder.run("judge a.zip a.py").says(2, "leaves the archive's folder");
    }
    zip(&folder, |zip, options| zip.add_symlink("link", "../a.py", options).unwrap());
    folder.run("judge a.zip a.py").says(2, "is a link");
    zip(&folder, |_, _| {});
    let whole = std::fs::read(folder.path("a.zip")).unwrap();
    let (mut huge, size) =
        (whole.clone(), whole.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24);
    huge[size..size + 4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    folder.write("a.zip", huge).run("judge a.zip a.py").says(2, "passes the limits");
    folder.write("a.zip", &whole[..40]).run("judge a.zip a.py").says(2, "zip archive");
    assert!(!folder.path("cache/packages").exists());
    folder.write("a.zip", whole).run("judge a.zip a.py").says(0, "AC");
}

#[test]
fn a_polygon_package_is_read_as_it_stands() {
    let folder = Folder::new();
    let xml = r#"<problem><names><name language="english" value="Echo"/></names><judging input-file="" output-file=""><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test points="30.0" group="a"/><test points="70.0" group="b"/></tests>
        <groups><group name="b" points-policy="complete-group"/></groups></testset></judging><assets><checker><source path="files/check.py"/></checker>
        <solutions><solution tag="main"><source path="solutions/ok.py"/></solution><solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution><solution tag="wrong-answer"><source path="solutions/no.py"/></solution></solutions></assets></problem>"#;
    folder.write("p/problem.xml", xml).write(
        "p/files/check.py",
        "import sys\nexit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))",
    );
    folder
        .write("p/solutions/ok.py", "print('0' + input())")
        .write("p/solutions/old.py", "print raw_input()")
        .write("p/solutions/no.py", "print(1)")
        .write("p/tests/01", "1\r\n")
        .write("p/tests/01.a", "1");
    folder.run("verify p").says(2, "download the full one");
    folder
        .write("p/tests/02", "2\r\n")
        .write("p/tests/02.a", "2")
        .run("verify p")
        .says(0, "1 of 1 problem verified");
    folder.run("judge p p/solutions/no.py").says(1, "30/100");
    folder.edit("p/problem.xml", "files/check.py", "../check.py");
    folder.run("verify p").says(2, "outside the package");
}

#[test]
fn a_kattis_package_gives_its_flags_and_what_is_unsupported_is_named() {
    let folder = Folder::new();
    folder
        .write("k/problem.yaml", "name: Echo\n")
        .write("k/data/secret/1.in", "")
        .write("k/data/secret/1.ans", "Yes 1.0\n");
    folder
        .write("k/submissions/accepted/a.py", "print('YES 1.0')")
        .write("k/submissions/accepted/a.hs", "")
        .write("b.py", "print('Yes 1.001')");
    folder.run("verify k").says(0, "accepted/a.hs: not in a known language");
    folder.run("judge k b.py").says(1, "WA");
    folder
        .write(
            "k/data/testdata.yaml",
            "output_validator_flags: case_sensitive float_tolerance 1e-2",
        )
        .run("judge k b.py")
        .says(0, "AC");
    folder.run("verify k").says(1, "expected AC, got WA");
    folder
        .write("k/problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass")
        .run("judge k b.py")
        .says(2, "does not support multi-pass");
    folder
        .write("h/config.yaml", "checker_type: lemon")
        .run("judge h b.py")
        .says(2, "checkers of type `lemon`");
}

#[test]
fn a_group_earns_nothing_unless_all_that_it_depends_on_is_passed() {
    let folder = Folder::new();
    for number in 1..=4 {
        let stems = ["hydro/", "dmoj/", "polygon/", &format!("kattis/data/secret/{number}/")];
        for name in
            stems.iter().flat_map(|it| ["in", "ans"].map(|end| format!("{it}{number}.{end}")))
        {
            folder.write(&name, format!("{number}\n"));
        }
    }
    // Group 3 needs 2, which needs 1, which fails. Group 4 stands alone.
    let each = |entry: fn(usize, &str) -> String| -> String {
        ["", "1", "2", ""].iter().zip(1..).map(|(needed, number)| entry(number, needed)).collect()
    };
    let subtasks = each(|it, needed| {
        format!("- {{id: {it}, if: [{needed}], cases: [{{input: {it}.in, output: {it}.ans}}]}}\n")
    });
    let batches = each(|it, needed| {
        format!(
            "- {{points: 25, dependencies: [{needed}], batched: [{{in: {it}.in, out: {it}.ans}}]}}\n"
        )
    });
    let tests = each(|it, _| format!("<test points='25' group='{it}'/>"));
    let groups = each(|it, needed| {
        format!(
            "<group name='{it}'><dependencies><dependency group='{needed}'/></dependencies></group>"
        )
    });
    let limits = "<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>";
    let paths = "<input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>";
    folder
        .write("hydro/config.yaml", format!("subtasks:\n{subtasks}"))
        .write("dmoj/init.yml", format!("test_cases:\n{batches}"))
        .write("polygon/problem.xml", format!("<problem><judging><testset>{limits}{paths}{tests}{groups}</testset></judging></problem>"))
        .write("kattis/problem.yaml", "problem_format_version: 2025-09\ntype: scoring")
        .write("a.py", "print(max(2, int(input())))");
    for (needed, number) in ["[]", "secret/1", "[secret/2]", "[]"].iter().zip(1..) {
        let settings = format!("max_score: 25\nrequire_pass: {needed}");
        folder.write(&format!("kattis/data/secret/{number}/test_group.yaml"), settings);
    }
    for package in ["hydro", "dmoj", "polygon", "kattis"] {
        let ran = folder.run(&format!("judge {package} a.py"));
        assert_eq!(ran.says(1, " 25/100").out.matches("needs group 1").count(), 2, "{}", ran.out);
    }
}

#[test]
fn hydro_finds_settings_and_subtasks_as_it_does_itself() {
    let folder = Folder::new();
    folder.write("a.py", "print(max(2, int(input())))").write("h/problem.yaml", "title: H");
    for (name, number) in [("1-1", 1), ("1-2", 2), ("2-1", 3), ("2-2", 4)] {
        folder.write(&format!("h/testdata/input{name}.txt"), number.to_string());
        folder.write(&format!("h/testdata/output{name}.txt"), number.to_string());
    }
    let outcome = |package: &str| {
        let result = &folder.json(&format!("judge {package} a.py"))["results"][0];
        [&result["score"], &result["time_limit_ms"]].map(|it| it.as_u64().unwrap())
    };
    assert_eq!(outcome("h"), [50, 1000]);
    folder.write("h/testdata/config.ini", "1\ninput2-1.txt|output2-1.txt|4|30|262144\n");
    assert_eq!(outcome("h"), [30, 4000]);
    let config = "time: 5s\ntime_limit_rate: {py: 2}\nsubtasks: [{id: 1, score: 25, type: sum}]";
    folder.write("h/testdata/config.yml", config).write("notes/h.txt", "");
    assert_eq!([outcome("h"), outcome("h/testdata")], [[88, 5000]; 2]);
    folder.run("judge h a.py").says(1, "`time_limit_rate` is not read");
    folder.write("h/testdata/config.yaml", "time:\u{a0}3s");
    assert_eq!(outcome("h"), [50, 3000]);
    folder
        .write("h/testdata/config.yaml", "time:3s")
        .run("judge h a.py")
        .says(2, "a space after the colon");
}

#[test]
fn each_test_keeps_its_own_limits_unless_they_are_overridden() {
    let folder = Folder::new();
    for name in ["1.in", "1.out", "2.in", "2.out"] {
        folder.write(&format!("l/{name}"), "1\n");
    }
    let config =
        "1.in: {timeLimit: 9000, memoryLimit: 32768}\n2.in: {timeLimit: 9000, memoryLimit: 262144}";
    folder.write("l/config.yml", config).write("a.py", "held = b'x' * (64 << 20)\nprint(1)");
    folder.run("judge l a.py").says(1, "memory limit of 32 MiB").says(1, "50/100");
    folder.run("run l a.py l/1.in").says(1, "MLE");
    folder.run("judge l a.py --memory-limit 256MiB").says(0, "100/100");
}

#[test]
fn a_folder_is_not_judged_as_plain_tests_when_it_is_something_else() {
    let folder = Folder::new();
    folder.write("a.py", "print(1)").write("class/x/one.py", "print(1)");
    for stem in ["all/one/testdata", "all/two/testdata", "d/data/secret", "s"] {
        folder.write(&format!("{stem}/1.in"), "").write(&format!("{stem}/1.ans"), "1");
    }
    folder.write("all/one/testdata/config.yaml", "time: 5s").write("all/two/problem.yaml", "");
    folder.run("judge all a.py").says(2, "several problems (one, two)");
    let zipped = Command::new("python3")
        .args(["-m", "zipfile", "-c", "all.zip", "all"])
        .current_dir(folder.path(""))
        .status();
    assert!(zipped.unwrap().success());
    folder.run("contest all.zip class --out o").says(0, "total one two");

    let limit = |package: &str| {
        folder.json(&format!("judge {package} a.py"))["results"][0]["time_limit_ms"].clone()
    };
    std::fs::remove_dir_all(folder.path("all/two")).unwrap();
    folder.write("all/说明.txt", "").write("d/domjudge-problem.ini", "timelimit='5'");
    assert_eq!([limit("all"), limit("d")], [5000, 5000]);
    folder.write("s/spj.cpp", "").run("judge s a.py").says(2, "name it checker.cpp");
}

#[test]
fn an_answer_saved_as_gbk_or_by_dos_is_the_same_answer() {
    let folder = Folder::new();
    folder.write("g/1.in", "").write("g/1.out", b"\xca\xc7\r\n\x1a");
    folder.write("gbk.c", b"int main() { __builtin_puts(\"\xca\xc7\"); }");
    folder.write("raw.py", "open(1, 'wb').write(b'\\xca\\xc7')").write("no.py", "print('否')");
    folder.run("judge g gbk.c raw.py").says(0, "AC");
    folder.run("judge g no.py").says(1, "you printed `否`, the answer is `是`");
}
